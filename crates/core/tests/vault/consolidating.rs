use serde_json::json;
use vouchsafe_core::agent::{Connection, Turn};
use vouchsafe_core::background::consolidation::{Consolidated, Trigger};
use vouchsafe_core::crdt::{JournalKind, Level, MemoryType, ProjectId, Scope, Speaker};
use vouchsafe_core::memory::{Draft, Record, State};
use vouchsafe_core::owner::agents::GrantChange;
use vouchsafe_core::owner::decide::Decision;
use vouchsafe_core::owner::import::{ImportOptions, ImportRow};
use vouchsafe_core::owner::journal::{Episode, JournalListing};
use vouchsafe_wire::{Arguments, draft_from};

use crate::laptop::{Clock, Laptop};

const DAY: i64 = 24 * 60 * 60;

impl Laptop {
    fn say(&mut self, project: &str, text: &str) -> Record {
        let episode =
            Episode { text: text.into(), project_id: Some(project.into()), ..Episode::default() };
        self.owner().add_episode(&episode).unwrap()
    }

    /// Says each on a day of its own.
    fn repeat(&mut self, project: &str, texts: &[&str]) {
        for text in texts {
            self.clock.advance(DAY);
            self.say(project, text);
        }
    }

    fn consolidate(&mut self) -> Consolidated {
        self.vault.consolidator().run(Trigger::Night, |_, _| unreachable!()).unwrap()
    }

    fn summaries(&mut self) -> Vec<Record> {
        let listing =
            JournalListing { kind: Some(JournalKind::Summary), ..JournalListing::default() };
        self.owner().journal(&listing).unwrap().items
    }

    fn proposal(&mut self) -> Record {
        let mut waiting = self.records(Some(State::Candidate));
        assert_eq!(waiting.len(), 1, "{waiting:#?}");
        waiting.remove(0)
    }
}

const PNPM: [&str; 2] =
    ["Add a page. Always use pnpm, never npm.", "I told you: use pnpm, not npm"];

#[test]
fn a_rule_keeps_to_its_project_until_it_is_said_in_another() {
    let mut laptop = Laptop::new();
    laptop.repeat("app", &PNPM);
    laptop.consolidate();
    let proposal = laptop.proposal();
    assert_eq!(
        (&*proposal.fact, &*proposal.author),
        ("Always use pnpm, never npm.", "consolidation")
    );
    assert_eq!(proposal.memory_type, MemoryType::WorkflowRule);
    assert_eq!(proposal.scope.project().unwrap().as_str(), "app");

    let mut laptop = Laptop::new();
    laptop.repeat("app", &["Keep your answers short."]);
    laptop.repeat("site", &["Please keep replies brief."]);
    laptop.consolidate();
    let proposal = laptop.proposal();
    assert_eq!((proposal.scope, proposal.memory_type), (Scope::GlobalUser, MemoryType::Preference));
}

#[test]
fn what_hooks_record_is_read_as_conversations() {
    let mut laptop = Laptop::new();
    let grant =
        GrantChange { journal: Some(true), ..GrantChange::to_level("editor", Level::Propose) };
    laptop.owner().grant(&grant).unwrap();
    let mut record = |conversation, speaker, text| {
        let turn = Turn { conversation: Some(conversation), speaker, text };
        laptop.vault.agent(&mut Connection::new("editor")).record(&turn).unwrap();
        laptop.clock.advance(1);
        laptop.consolidate();
        laptop.facts(State::Candidate)
    };
    record("morning", Speaker::Owner, PNPM[0]);
    record("morning", Speaker::Owner, PNPM[1]);
    let own_step = "I decided to use a regex because the parser is slow.";
    assert_eq!(record("morning", Speaker::Agent, own_step), [""; 0]);
    assert_eq!(record("noon", Speaker::Owner, PNPM[1]), ["Always use pnpm, never npm."]);
}

#[test]
fn what_the_owner_has_dealt_with_does_not_come_back_reworded() {
    let actions: [fn(&mut Laptop, Record); 4] = [
        |laptop, it| drop(laptop.decide(it.memory_id, Decision::Approve)),
        |laptop, it| drop(laptop.decide(it.memory_id, Decision::Reject { reason: None })),
        |laptop, it| laptop.owner().forget(it.memory_id, false).unwrap(),
        |_, _| {},
    ];
    for action in actions {
        let mut laptop = Laptop::new();
        laptop.repeat("app", &PNPM);
        laptop.consolidate();
        let proposal = laptop.proposal();
        action(&mut laptop, proposal);
        laptop.repeat("app", &["Remember that we use pnpm and never npm.", "pnpm, not npm!"]);
        assert_eq!(laptop.consolidate().proposed, 0);
    }
}

#[test]
fn a_change_of_mind_replaces_a_fact_and_withdraws_a_proposal() {
    for is_approved in [true, false] {
        let mut laptop = Laptop::new();
        laptop.repeat("app", &PNPM);
        laptop.consolidate();
        let old = laptop.proposal().memory_id;
        if is_approved {
            laptop.decide(old, Decision::Approve);
        }
        laptop.repeat("app", &["Don't use pnpm any more."]);
        laptop.consolidate();
        let new = laptop.proposal();
        laptop.decide(new.memory_id, Decision::Approve);
        assert_eq!(laptop.facts(State::Current), ["Don't use pnpm any more."]);
    }
}

#[test]
fn a_change_of_mind_replaces_the_fact_whatever_else_waits() {
    let mut laptop = Laptop::new();
    laptop.propose("Use pnpm for installs.");
    let draft = Draft { project_id: Some("app".into()), ..Draft::of("Always use pnpm.") };
    laptop.owner().add(&draft).unwrap();
    laptop.propose("Use pnpm for scripts.");
    laptop.repeat("app", &["From now on, don't use pnpm."]);
    laptop.consolidate();
    let mut waiting = laptop.records(Some(State::Candidate)).into_iter();
    let new = waiting.find(|record| record.author == "consolidation").unwrap();
    laptop.decide(new.memory_id, Decision::Approve);
    assert_eq!(laptop.facts(State::Current), [new.fact]);
}

#[test]
fn older_words_take_back_no_newer_proposal() {
    let mut laptop = Laptop::new();
    laptop.repeat("app", &["From now on, don't use pnpm."]);
    laptop.clock.advance(DAY);
    let text = "From now on, always use pnpm.".into();
    laptop.owner().add_episode(&Episode { text, ..Episode::default() }).unwrap();
    for _ in 0..2 {
        laptop.consolidate();
        assert!(laptop.facts(State::Candidate).contains(&"Always use pnpm.".into()));
        laptop.repeat("site", &["Built the invoice export."]);
    }
}

#[test]
fn merging_projects_keeps_one_of_two_like_proposals() {
    let mut laptop = Laptop::new();
    laptop.say("app", "We chose Postgres because invoices need transactions.");
    laptop.say("site", "We chose Postgres because the invoices need transactions.");
    assert_eq!(laptop.consolidate().proposed, 2);
    laptop.owner().merge_projects(&ProjectId::new("site"), &ProjectId::new("app")).unwrap();
    laptop.consolidate();
    assert!(laptop.proposal().fact.contains("Postgres"));
}

#[test]
fn an_episode_for_every_project_gives_a_rule() {
    let mut laptop = Laptop::new();
    let row = json!({
        "fact": "Remember that the office closes at noon.",
        "tier": "JOURNAL", "scope": "CROSS_PROJECT_WORKFLOW",
    });
    let arguments = Arguments::new(serde_json::from_value(row).unwrap());
    let date = Some(laptop.clock.now());
    let row = ImportRow {
        place: "log:1".into(),
        date,
        draft: draft_from(&arguments).unwrap(),
        journal: Some(JournalKind::Episode),
        ..ImportRow::default()
    };
    laptop.owner().import(vec![row], &ImportOptions::default()).unwrap();
    laptop.consolidate();
    assert_eq!(laptop.proposal().memory_type, MemoryType::WorkflowRule);
}

#[test]
fn ten_are_proposed_each_night_and_rejections_lower_their_kind() {
    let mut laptop = Laptop::new();
    for n in 0..20 {
        laptop.say("app", &format!("Remember that host{n} is in rack{n}."));
    }
    laptop.say("app", "We chose Postgres because invoices need transactions.");
    let done = laptop.consolidate();
    assert_eq!((done.proposed, done.held_back), (10, 11));
    for proposal in laptop.records(Some(State::Candidate)) {
        assert!(proposal.fact.contains("rack"));
        laptop.decide(proposal.memory_id, Decision::Reject { reason: None });
    }
    assert_eq!(laptop.consolidate().proposed, 0);

    laptop.clock.advance(DAY);
    assert_eq!(laptop.consolidate().held_back, 1);
    assert!(laptop.facts(State::Candidate).concat().contains("Postgres"));
}

#[test]
fn two_laptops_show_nothing_twice() {
    let clock = Clock::new();
    let [mut home, mut work] = [(); 2].map(|()| Laptop::with_clock(&clock));
    for (laptop, rule) in
        [(&mut home, "Always use pnpm, never npm."), (&mut work, "Use pnpm, not npm.")]
    {
        laptop.say("app", "Remember that the office closes at noon.");
        laptop.say("app", &format!("From now on: {rule}"));
        laptop.consolidate();
    }
    for _ in 0..2 {
        home.meet(&mut work);
        home.consolidate();
        work.consolidate();
    }
    home.meet(&mut work);
    assert_eq!(home.facts(State::Candidate).len(), 2);
    assert_eq!(home.facts(State::Candidate), work.facts(State::Candidate));
    assert_eq!([home.summaries().len(), work.summaries().len()], [1, 1]);
    assert_eq!(home.facts(State::Conflict), [""; 0]);
    assert_eq!([home.consolidate(), work.consolidate()], [(); 2].map(|()| Consolidated::default()));
}

#[test]
fn a_summary_outlives_its_episodes_and_is_then_only_added_to() {
    let mut laptop = Laptop::new();
    let first = laptop.say("app", "Built the invoice export for the accountants.");
    laptop.clock.advance(199 * DAY);
    assert_eq!(laptop.consolidate().summaries, 1);
    laptop.clock.advance(DAY);
    laptop.consolidate();
    assert_eq!(laptop.owner().journal(&JournalListing::default()).unwrap().items.len(), 1);

    laptop.clock.advance(-200 * DAY);
    assert_eq!(laptop.consolidate().summaries, 0);
    laptop.say("app", "Moved the search index to its own disk.");
    assert_eq!(laptop.consolidate().summaries, 1);
    let [summary] = laptop.summaries().try_into().unwrap();
    assert_eq!(
        summary.fact,
        format!("- {}\n- Moved the search index to its own disk.", first.fact)
    );
}

#[test]
fn a_summary_is_made_again_without_a_forgotten_episode_but_not_if_it_was_itself_forgotten() {
    let mut laptop = Laptop::new();
    laptop.say("app", "Built the invoice export for the accountants.");
    let private = laptop.say("app", "Remember that Quillon is leaving the company.");
    laptop.consolidate();
    laptop.owner().forget(private.memory_id, false).unwrap();
    laptop.consolidate();
    assert!(!laptop.any_file_holds("Quillon"));

    let [summary] = laptop.summaries().try_into().unwrap();
    laptop.owner().forget(summary.memory_id, false).unwrap();
    laptop.say("app", "Moved the search index to its own disk.");
    assert_eq!(laptop.consolidate().summaries, 0);
}

#[test]
fn a_night_is_due_once_and_never_without_a_journal() {
    let mut laptop = Laptop::new();
    assert_eq!(laptop.vault.consolidator().due_at().unwrap(), None);
    laptop.say("app", "Built the invoice export.");
    assert!(laptop.vault.consolidator().due_at().unwrap() > Some(laptop.clock.now()));
    for days in [1, 3, 4000, -4000] {
        laptop.clock.advance(days * DAY);
        let now = laptop.clock.now();
        assert_eq!(laptop.vault.consolidator().due_at().unwrap(), Some(now));
        laptop.consolidate();
        let wait = laptop.vault.consolidator().due_at().unwrap().unwrap() - now;
        assert!((1..=25 * 60 * 60 * 1000).contains(&wait));
    }
}

#[test]
fn switched_off_a_night_only_drops_what_has_expired() {
    let mut laptop = Laptop::new();
    laptop.owner().set_nightly_consolidation(false).unwrap();
    laptop.say("app", "Built the invoice export for the accountants.");
    laptop.clock.advance(199 * DAY);
    laptop.consolidate();
    laptop.clock.advance(DAY);
    laptop.say("app", "Remember that the office closes at noon.");
    assert_eq!(laptop.consolidate(), Consolidated::default());
    assert!(!laptop.any_file_holds("accountants"));
    assert_eq!(laptop.vault.consolidator().last_run().unwrap(), None);
    assert!(laptop.vault.consolidator().due_at().unwrap() > Some(laptop.clock.now()));

    let asked = laptop.vault.consolidator().run(Trigger::Request, |_, _| unreachable!()).unwrap();
    assert_eq!((asked.summaries, asked.proposed), (1, 1));
    laptop.owner().set_nightly_consolidation(true).unwrap();
    laptop.repeat("app", &["Remember that the lift is closed in August."]);
    assert_eq!(laptop.consolidate().proposed, 1);
}

#[test]
fn an_episode_is_not_injected_once_its_fact_is_out_of_date() {
    for decision in [Decision::MarkStale, Decision::Retire] {
        let mut laptop = Laptop::new();
        let grant = GrantChange::to_level("coder", Level::Propose);
        laptop.owner().grant(&GrantChange { journal: Some(true), ..grant }).unwrap();
        let said = |conversation, text| Turn { conversation, speaker: Speaker::Owner, text };
        let mut coder = Connection::new("coder");
        let request = said(Some("first"), "Remember that billing listens on port 8081.");
        laptop.vault.agent(&mut coder).record(&request).unwrap();
        laptop.consolidate();
        let mut injected = |laptop: &mut Laptop| {
            laptop
                .vault
                .agent(&mut coder)
                .context(Some("Which port is billing on?"), None)
                .unwrap()
                .text
        };
        assert!(injected(&mut laptop).contains("Remember that billing"));
        let fact = laptop.proposal().memory_id;
        laptop.decide(fact, Decision::Approve);
        laptop.decide(fact, decision);
        assert!(!injected(&mut laptop).contains("Remember that billing"));
    }
}

#[test]
fn in_a_large_journal_a_night_reads_what_is_new_and_still_finds_what_it_repeats() {
    let mut laptop = Laptop::new();
    laptop.say("app", PNPM[0]);
    laptop.clock.advance(7 * DAY);
    let date = Some(laptop.clock.now());
    let row = |n| ImportRow {
        place: format!("log:{n}"),
        date,
        draft: Draft {
            project_id: Some("app".into()),
            ..Draft::of(format!("Drew icon{n} for panel{n}."))
        },
        journal: Some(JournalKind::Episode),
        ..ImportRow::default()
    };
    laptop.owner().import((0..600).map(row).collect(), &ImportOptions::default()).unwrap();
    assert_eq!(laptop.consolidate().summaries, 2);

    laptop.say("app", PNPM[1]);
    for n in 0..12 {
        laptop.say("app", &format!("Remember that host{n} is in rack{n}."));
    }
    let done = laptop.consolidate();
    assert_eq!((done.summaries, done.proposed, done.held_back), (1, 10, 3));
    assert!(laptop.summaries()[0].fact.contains("rack"));
    laptop.clock.advance(DAY);
    assert_eq!(laptop.consolidate(), Consolidated { proposed: 3, ..Consolidated::default() });

    laptop.repeat("app", &["Please use pnpm, never npm."]);
    assert_eq!(laptop.consolidate().proposed, 0);
    let waiting = laptop.records(Some(State::Candidate));
    assert_eq!(waiting.iter().find(|it| it.fact.contains("pnpm")).unwrap().episodes.len(), 3);
}
