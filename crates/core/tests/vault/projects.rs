//! Changes of remote, merges and splits, on checkouts whose git files the tests write.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::{Duration, UNIX_EPOCH};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use tempfile::TempDir;
use vouchsafe_core::agent::Connection;
use vouchsafe_core::crdt::{Kinship, Level, MemoryId, ProjectId};
use vouchsafe_core::memory::{Draft, State};
use vouchsafe_core::owner::agents::GrantChange;
use vouchsafe_core::owner::decide::Decision;
use vouchsafe_core::owner::projects::ProjectMatch;
use vouchsafe_core::project::Workspace;

use crate::laptop::Laptop;

const NOTHING: [&str; 0] = [];

fn id(name: &str) -> ProjectId {
    ProjectId::new(format!("example.org/{name}"))
}

struct Checkout(TempDir);

impl Checkout {
    fn of(laptop: &Laptop, remote: &str) -> Self {
        let checkout = Self(TempDir::new().unwrap());
        fs::create_dir(checkout.path().join(".git")).unwrap();
        fs::write(checkout.path().join(".git/HEAD"), "").unwrap();
        checkout.point_at(laptop, remote);
        checkout
    }

    fn path(&self) -> PathBuf {
        self.0.path().into()
    }

    fn point_at(&self, laptop: &Laptop, remote: &str) {
        self.configure(&format!("[remote \"origin\"]\nurl = https://{}\n", id(remote)));
        self.touch(laptop);
    }

    fn configure(&self, text: &str) {
        fs::write(self.path().join(".git/config"), text).unwrap();
    }

    /// Dates its configuration, if it has one, by the laptop's clock.
    fn touch(&self, laptop: &Laptop) {
        laptop.clock.advance(1);
        let now = UNIX_EPOCH + Duration::from_millis(laptop.clock.now() as u64);
        if let Ok(config) = fs::File::options().write(true).open(self.path().join(".git/config")) {
            config.set_modified(now).unwrap();
        }
        laptop.clock.advance(1);
    }

    fn add(&self, laptop: &mut Laptop, fact: &str) -> MemoryId {
        add(laptop, self.path().to_str().unwrap(), Draft::of(fact))
    }

    fn call(&self, laptop: &mut Laptop, agent: &str, tool: &str, arguments: Value) -> Value {
        let mut workspace =
            Workspace::named(&mut laptop.vault, self.path().to_str().unwrap()).unwrap();
        let mut connection = Connection::new(agent);
        connection.bind_projects(workspace.projects(&mut laptop.vault).unwrap());
        laptop.call(connection, tool, arguments)
    }

    fn served_to(&self, laptop: &mut Laptop, agent: &str) -> Vec<String> {
        let everything = json!({"query": "", "top_k": 50, "max_bytes": 100_000, "tier": "ALL"});
        let answer = self.call(laptop, agent, "search", everything);
        let results = answer["results"].as_array().unwrap().iter();
        let facts = BTreeSet::from_iter(results.map(|it| it["fact"].as_str().unwrap().to_owned()));
        Vec::from_iter(facts)
    }

    fn served(&self, laptop: &mut Laptop) -> Vec<String> {
        self.served_to(laptop, "coder")
    }

    /// Stores as an agent, and approves what that makes.
    fn store(&self, laptop: &mut Laptop, arguments: Value) {
        let grant = GrantChange::to_level("coder", Level::Propose);
        laptop.owner().grant(&GrantChange { journal: Some(true), ..grant }).unwrap();
        let stored = &self.call(laptop, "coder", "store", arguments)["results"][0];
        if stored["lifecycle_state"] == "CANDIDATE" {
            laptop
                .decide(stored["memory_id"].as_str().unwrap().parse().unwrap(), Decision::Approve);
        }
    }

    fn rules(&self, laptop: &mut Laptop, written_for: &str) -> Vec<String> {
        let (file, mut facts) = (self.path().join("AGENTS.md"), BTreeSet::new());
        let project = id(written_for);
        let sources = laptop.owner().visit_rule_facts(&file, Some(&project), |record| {
            facts.insert(record.fact);
            ControlFlow::Continue(())
        });
        sources.unwrap();
        Vec::from_iter(facts)
    }
}

fn add(laptop: &mut Laptop, project: &str, draft: Draft) -> MemoryId {
    laptop.owner().add(&Draft { project_id: Some(project.into()), ..draft }).unwrap().memory_id
}

fn limit(laptop: &mut Laptop, agent: &str, project: &str) {
    let projects = Some(vec![id(project).to_string()]);
    let grant = GrantChange { projects, ..GrantChange::to_level(agent, Level::ReadOnly) };
    laptop.owner().grant(&grant).unwrap();
}

fn questions(laptop: &mut Laptop) -> Vec<(ProjectId, ProjectId)> {
    laptop.owner().project_questions().unwrap().into_iter().map(|it| (it.from, it.to)).collect()
}

fn answer(laptop: &mut Laptop, from: &str, to: &str, kinship: Kinship) {
    laptop.owner().answer_project_question(&id(from), &id(to), kinship).unwrap();
}

/// Two checkouts of `kit`, of which the second has become `fork`, and the fact that both knew.
fn forked() -> (Laptop, Checkout, Checkout, MemoryId) {
    let mut laptop = Laptop::new();
    let [kit, fork] = ["kit"; 2].map(|remote| Checkout::of(&laptop, remote));
    let before = fork.add(&mut laptop, "Before.");
    fork.point_at(&laptop, "fork");
    (laptop, kit, fork, before)
}

#[test]
fn nothing_written_after_a_change_of_remote_flows_either_way() {
    let (mut laptop, kit, fork, _) = forked();
    // Before anything has looked at the fork's new remote.
    let later = kit.add(&mut laptop, "Kit fact.");
    kit.store(&mut laptop, json!({"fact": "Kit episode.", "tier": "JOURNAL"}));
    fork.add(&mut laptop, "Fork fact.");
    fork.store(&mut laptop, json!({"fact": "Fork episode.", "tier": "JOURNAL"}));
    for _ in 0..2 {
        assert_eq!(kit.served(&mut laptop), ["Before.", "Kit episode.", "Kit fact."]);
        assert_eq!(fork.served(&mut laptop), ["Before.", "Fork episode.", "Fork fact."]);
        assert_eq!(fork.rules(&mut laptop, "kit"), ["Before.", "Fork fact."]);
        let fetched = fork.call(&mut laptop, "coder", "get", json!({"memory_id": later}));
        assert_eq!(fetched["error_code"], "NOT_FOUND");
        assert_eq!(fork.call(&mut laptop, "coder", "status", json!({}))["counts"]["current"], 2);
        if laptop.owner().overview().unwrap().waiting == 1 {
            answer(&mut laptop, "kit", "fork", Kinship::Forked);
        }
    }
    assert_eq!(questions(&mut laptop), []);
    assert_eq!(Checkout::of(&laptop, "fork").served(&mut laptop), ["Fork episode.", "Fork fact."]);
    laptop.owner().stop_inheriting(&id("fork")).unwrap();
    assert_eq!(fork.served(&mut laptop), ["Fork episode.", "Fork fact."]);
    assert_eq!(fork.rules(&mut laptop, "kit"), ["Fork fact."]);
}

#[test]
fn a_correction_stays_on_its_side_until_the_repository_is_said_to_have_moved() {
    let (mut laptop, kit, fork, before) = forked();
    fork.store(&mut laptop, json!({"fact": "Corrected.", "replaces": before}));
    assert_eq!(kit.served(&mut laptop), ["Before."]);
    assert_eq!(fork.served(&mut laptop), ["Corrected."]);
    answer(&mut laptop, "kit", "fork", Kinship::Moved);
    for checkout in [kit, fork] {
        assert_eq!(checkout.served(&mut laptop), ["Corrected."]);
    }

    let (mut laptop, kit, fork, before) = forked();
    kit.store(&mut laptop, json!({"fact": "Corrected.", "replaces": before}));
    assert_eq!(fork.served(&mut laptop), NOTHING);
}

#[test]
fn a_proposal_that_is_reworded_after_the_change_does_not_pass() {
    let mut laptop = Laptop::new();
    let checkout = Checkout::of(&laptop, "kit");
    laptop.owner().grant(&GrantChange::to_level("coder", Level::Propose)).unwrap();
    let [kept, reworded]: [MemoryId; 2] = ["Kept.", "Draft."].map(|fact| {
        let answer = checkout.call(&mut laptop, "coder", "store", json!({"fact": fact}));
        answer["results"][0]["memory_id"].as_str().unwrap().parse().unwrap()
    });
    checkout.point_at(&laptop, "fork");
    laptop.decide(kept, Decision::Approve);
    laptop.owner().edit(reworded.into(), &Draft::of("New words."), true).unwrap();
    assert_eq!(checkout.served(&mut laptop), ["Kept."]);
}

#[test]
fn a_limited_agent_keeps_what_it_had_and_gains_nothing() {
    let (mut laptop, _kit, fork, _) = forked();
    limit(&mut laptop, "old", "kit");
    limit(&mut laptop, "new", "fork");
    fork.add(&mut laptop, "After.");
    assert_eq!(fork.served_to(&mut laptop, "old"), ["Before."]);
    assert_eq!(fork.served_to(&mut laptop, "new"), ["After."]);
    assert_eq!(laptop.owner().preview_merge(&id("fork"), &id("kit")).unwrap().widened.len(), 2);
}

#[test]
fn a_mistyped_remote_leaves_no_trace() {
    for (typo, meant) in [("secret", "app"), ("ap", "app"), ("secret", "new"), ("nwe", "new")] {
        let mut laptop = Laptop::new();
        let app = Checkout::of(&laptop, "app");
        app.add(&mut laptop, "App.");
        add(&mut laptop, id("secret").as_str(), Draft::of("Secret."));
        app.point_at(&laptop, typo);
        assert_eq!(app.rules(&mut laptop, "app"), ["App."]);
        app.point_at(&laptop, meant);
        assert_eq!(app.served(&mut laptop), ["App."], "{typo}, then {meant}");
        assert!(!app.rules(&mut laptop, typo).contains(&"Secret.".into()));
        let asked = Vec::from_iter((meant != "app").then(|| (id("app"), id(meant))));
        assert_eq!(questions(&mut laptop), asked);
    }
}

#[test]
fn a_checkout_that_cuts_its_tie_to_a_project_is_one_of_its_own() {
    let cuts: [fn(&Checkout); 3] = [
        |it| it.configure(""),
        |it| fs::remove_dir_all(it.path().join(".git")).unwrap(),
        |it| {
            fs::create_dir(it.path().join("bare.git")).unwrap();
            fs::write(it.path().join("bare.git/HEAD"), "").unwrap();
            it.configure("[remote \"origin\"]\nurl = bare.git\n");
        },
    ];
    for cut in cuts {
        let mut laptop = Laptop::new();
        let [one, other] = ["kit"; 2].map(|remote| Checkout::of(&laptop, remote));
        for checkout in [&one, &other] {
            checkout.add(&mut laptop, "Before.");
        }
        for checkout in [&one, &other] {
            cut(checkout);
            checkout.touch(&laptop);
        }
        one.add(&mut laptop, "One.");
        other.add(&mut laptop, "Other.");
        assert_eq!(one.served(&mut laptop), ["Before.", "One."]);
        assert_eq!(other.served(&mut laptop), ["Before.", "Other."]);
        assert_eq!(Checkout::of(&laptop, "kit").served(&mut laptop), ["Before."]);
        assert_eq!(questions(&mut laptop).len(), 2);
    }
}

#[test]
fn a_repository_that_is_started_anew_leaves_its_template() {
    let mut laptop = Laptop::new();
    let [template, copy] = [(); 2].map(|()| Checkout(TempDir::new().unwrap()));
    let git = |checkout: &Checkout, arguments: &[&str]| {
        let mut git = std::process::Command::new("git");
        git.current_dir(checkout.path()).env("HOME", checkout.path());
        git.args(["-c", "user.name=a", "-c", "user.email=a@example.org"]);
        assert!(git.args(arguments).output().unwrap().status.success());
    };
    let start = |checkout: &Checkout, message| {
        git(checkout, &["init"]);
        git(checkout, &["commit", "--allow-empty", "-m", message]);
    };
    start(&template, "Template");
    git(&copy, &["clone", template.path().to_str().unwrap(), "."]);
    template.add(&mut laptop, "Before.");
    assert_eq!(copy.served(&mut laptop), ["Before."]);

    fs::rename(copy.path().join(".git"), copy.path().join("old")).unwrap();
    start(&copy, "Copy");
    copy.touch(&laptop);
    copy.add(&mut laptop, "Copy.");
    template.add(&mut laptop, "Template.");
    assert_eq!(copy.served(&mut laptop), ["Before.", "Copy."]);
    assert_eq!(template.served(&mut laptop), ["Before.", "Template."]);
}

#[test]
fn a_remote_that_is_removed_and_put_back_loses_nothing() {
    let mut laptop = Laptop::new();
    let [kit, checkout] = ["kit"; 2].map(|remote| Checkout::of(&laptop, remote));
    checkout.add(&mut laptop, "Before.");
    for unclear in ["[broken", "[remote \"origin\"]\nurl = ../gone\n"] {
        checkout.configure(unclear);
        assert_eq!(checkout.served(&mut laptop), ["Before."]);
        assert_eq!(questions(&mut laptop), []);
    }
    for (meanwhile, asked) in [(None, 0), (Some("Meanwhile."), 1)] {
        checkout.configure("");
        checkout.touch(&laptop);
        assert_eq!(checkout.served(&mut laptop), ["Before."]);
        meanwhile.map(|fact| checkout.add(&mut laptop, fact));
        checkout.point_at(&laptop, "kit");
        assert_eq!(checkout.served(&mut laptop).len(), 1 + asked);
        assert_eq!(questions(&mut laptop).len(), asked);
    }
    assert_eq!(kit.served(&mut laptop), ["Before."]);
}

#[test]
fn a_second_laptop_is_asked_the_same_question_and_one_answer_does_for_both() {
    let mut home = Laptop::new();
    let mut work = Laptop::with_clock(&home.clock);
    let [first, second] = ["old"; 2].map(|remote| Checkout::of(&home, remote));
    first.add(&mut home, "Before.");
    second.served(&mut work);
    first.point_at(&home, "new");
    first.add(&mut home, "After.");
    home.meet(&mut work);
    second.point_at(&work, "new");
    assert_eq!(second.served(&mut work), ["After.", "Before."]);
    let clone = Checkout::of(&work, "new");
    assert_eq!(clone.served(&mut work), ["After."]);
    assert_eq!(questions(&mut work), [(id("old"), id("new"))]);
    answer(&mut work, "old", "new", Kinship::Moved);
    home.meet(&mut work);
    assert_eq!(questions(&mut home), []);
    assert_eq!(clone.served(&mut work), ["After.", "Before."]);
}

#[test]
fn an_open_connection_follows_a_change_of_remote_at_its_next_call() {
    let mut laptop = Laptop::new();
    let checkout = Checkout::of(&laptop, "kit");
    let mut workspace = Workspace::of_client(&mut laptop.vault, &[checkout.path()], None).unwrap();
    checkout.point_at(&laptop, "fork");
    assert_eq!(workspace.projects(&mut laptop.vault).unwrap(), [id("fork")]);
}

#[test]
fn undoing_a_merge_gives_each_project_its_own_facts_corrections_and_grants() {
    let mut laptop = Laptop::new();
    let [a, b] = ["a", "b"].map(|remote| Checkout::of(&laptop, remote));
    let [wrong, shared] = ["Wrong.", "Shared."].map(|fact| a.add(&mut laptop, fact));
    b.add(&mut laptop, "Shared.");
    limit(&mut laptop, "contractor", "a");
    laptop.owner().merge_projects(&id("a"), &id("b")).unwrap();
    assert_eq!(questions(&mut laptop), []);

    laptop.owner().grant(&GrantChange::to_level("contractor", Level::Propose)).unwrap();
    let as_the_editor_sends_it = Draft {
        scope: Some(vouchsafe_core::crdt::ScopeKind::Project),
        project_id: Some(id("b").to_string()),
        ..Draft::of("Right.")
    };
    laptop.owner().edit(wrong.into(), &as_the_editor_sends_it, true).unwrap();
    laptop.decide(shared, Decision::Reverify);
    a.store(&mut laptop, json!({"fact": "Stored in a."}));
    a.add(&mut laptop, "Added in a.");
    b.store(&mut laptop, json!({"fact": "Stored in b."}));

    laptop.owner().split_project(&id("a")).unwrap();
    let own = ["Added in a.", "Right.", "Shared.", "Stored in a."];
    assert_eq!(a.served_to(&mut laptop, "contractor"), own);
    assert_eq!(b.served(&mut laptop), ["Shared.", "Stored in b."]);
    assert_eq!(b.served_to(&mut laptop, "contractor"), NOTHING);
    assert_eq!(a.rules(&mut laptop, "b"), own);
}

#[test]
fn undoing_a_merge_gives_back_what_the_other_project_replaced() {
    let mut laptop = Laptop::new();
    let [a, b] = ["a", "b"].map(|remote| Checkout::of(&laptop, remote));
    let shared = [&a, &b].map(|checkout| checkout.add(&mut laptop, "Shared."));
    b.store(&mut laptop, json!({"fact": "Port 4000.", "subject": "port"}));
    laptop.owner().merge_projects(&id("a"), &id("b")).unwrap();
    a.store(&mut laptop, json!({"fact": "Port 5000.", "subject": "port"}));
    laptop.replace(shared[0], "Corrected.");
    assert_eq!(b.served(&mut laptop), ["Corrected.", "Port 5000."]);

    laptop.owner().split_project(&id("a")).unwrap();
    assert_eq!(a.served(&mut laptop), ["Corrected.", "Port 5000."]);
    assert_eq!(b.served(&mut laptop), ["Port 4000."]);
    assert_eq!(laptop.facts(State::Stale), ["Shared."]);
}

#[test]
fn a_merge_says_first_which_facts_it_would_withhold() {
    let mut laptop = Laptop::new();
    for (project, subject, fact) in [
        ("a", "port", "Port 4000."),
        ("b", "Port", "Port 5000."),
        ("a", "shell", "Uses fish."),
        ("b", "shell", "Uses fish."),
    ] {
        let draft = Draft { subject: Some(subject.into()), ..Draft::of(fact) };
        add(&mut laptop, id(project).as_str(), draft);
    }
    let preview = laptop.owner().preview_merge(&id("a"), &id("b")).unwrap();
    assert_eq!(preview.conflicts, [["Port 4000.", "Port 5000."]]);
    laptop.owner().merge_projects(&id("a"), &id("b")).unwrap();
    assert_eq!(laptop.facts(State::Conflict), preview.conflicts[0]);
    laptop.owner().split_project(&id("a")).unwrap();
    assert_eq!(laptop.facts(State::Current).len(), 4);
}

#[test]
fn a_project_is_known_in_any_spelling_and_a_slip_is_asked_about() {
    let mut laptop = Laptop::new();
    let project_id = id("team/billing");
    add(&mut laptop, project_id.as_str(), Draft::of("Known."));
    for typed in [
        "Billing",
        "Example.org/Team/billing.git",
        "www.example.org/team/billing/",
        "example.org:team/billing",
        "https://example.org/team/billing.git",
    ] {
        let known = ProjectMatch::Known { project_id: project_id.clone() };
        assert_eq!(laptop.owner().match_project(typed).unwrap(), known, "{typed}");
    }
    for (typed, suggestions) in [
        ("biling", 1),
        ("team/billing", 1),
        ("https://example.org/team/billing/tree/main", 1),
        ("garden", 0),
    ] {
        let found = laptop.owner().match_project(typed).unwrap();
        assert!(
            matches!(found, ProjectMatch::New { similar } if similar.len() == suggestions),
            "{typed}"
        );
    }
}

#[test]
fn an_agent_is_added_by_its_shown_name_once_and_can_be_removed() {
    let (mut laptop, titles) = (Laptop::new(), [("gemini", "Gemini CLI")]);
    let mut owner = laptop.owner();
    assert_eq!(owner.agent_meant("gemini cli", Level::None, &titles).unwrap(), "gemini");
    assert_eq!(owner.agent_meant("Gemini", Level::Verifier, &titles).unwrap(), "Gemini");
    owner.add_agent("Gemini CLI", Level::None, &titles).unwrap();
    for typed in ["gemini", "Gemini CLI"] {
        owner.add_agent(typed, Level::Verifier, &titles).unwrap_err();
    }
    for name in ["gemini", "Gemini"] {
        assert_eq!(owner.agent_named(name).unwrap().write_profile, Level::None);
    }
    owner.remove_agent("gemini").unwrap();
    assert_eq!(owner.agents().unwrap(), []);
}

const REMOTES: [&str; 4] = ["a", "b", "c", "d"];

#[derive(Clone, Debug)]
enum Step {
    Add(usize),
    SetRemote(usize, &'static str),
    Merge(&'static str, &'static str),
    Split(&'static str),
    Answer(Kinship),
    ChangeLevel,
    BackUp,
    Restore,
    /// Goes on in a new vault that has only the grant.
    NewLaptop,
}

fn step() -> impl Strategy<Value = Step> {
    let (checkout, remote) = (|| 0..3_usize, || proptest::sample::select(&REMOTES[..]));
    prop_oneof![
        4 => checkout().prop_map(Step::Add),
        4 => (checkout(), remote()).prop_map(|(at, remote)| Step::SetRemote(at, remote)),
        3 => (remote(), remote()).prop_map(|(from, into)| Step::Merge(from, into)),
        3 => remote().prop_map(Step::Split),
        2 => prop_oneof![Just(Kinship::Moved), Just(Kinship::Forked)].prop_map(Step::Answer),
        1 => Just(Step::ChangeLevel),
        2 => Just(Step::BackUp),
        3 => Just(Step::Restore),
        1 => Just(Step::NewLaptop),
    ]
}

/// The ids of the project that `name` is part of.
fn project_of(laptop: &mut Laptop, name: &str) -> BTreeSet<ProjectId> {
    let all = laptop.owner().projects().unwrap().into_iter();
    let mut ids =
        all.map(|it| BTreeSet::from_iter(it.merged.into_iter().chain([it.project.project_id])));
    ids.find(|ids| ids.contains(&id(name))).unwrap_or_default()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: std::env::var("PROPTEST_CASES").map_or(24, |cases| cases.parse().unwrap()),
        rng_seed: RngSeed::Fixed(13),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// The agent is limited to `a`. What that opens grows only when the owner merges, and it gets
    /// no fact that was written under a remote outside it.
    #[test]
    fn no_history_gives_an_agent_a_project_outside_its_grant(
        steps in proptest::collection::vec(step(), 10..40),
    ) {
        let (mut laptop, folder) = (Laptop::new(), TempDir::new().unwrap());
        let mut remotes = ["a", "a", "b"];
        let checkouts = remotes.map(|remote| Checkout::of(&laptop, remote));
        let (mut written_under, mut backup) = (BTreeMap::new(), None);
        let mut open = BTreeSet::from([id("a")]);
        limit(&mut laptop, "agent", "a");

        for (number, step) in steps.iter().enumerate() {
            match *step {
                Step::Add(at) => {
                    checkouts[at].add(&mut laptop, &format!("Fact {number}."));
                    written_under.insert(format!("Fact {number}."), id(remotes[at]));
                }
                Step::SetRemote(at, remote) => {
                    checkouts[at].point_at(&laptop, remote);
                    remotes[at] = remote;
                }
                // A merge or a split that is refused is a step too.
                Step::Merge(from, into) => drop(laptop.owner().merge_projects(&id(from), &id(into))),
                Step::Split(merged) => drop(laptop.owner().split_project(&id(merged))),
                Step::Answer(kinship) => {
                    if let Some((from, to)) = questions(&mut laptop).pop() {
                        laptop.owner().answer_project_question(&from, &to, kinship).unwrap();
                    }
                }
                Step::ChangeLevel => {
                    laptop.owner().grant(&GrantChange::to_level("agent", Level::Propose)).unwrap();
                }
                Step::BackUp => {
                    let path = backup.insert(folder.path().join(format!("{number}.vouchsafe")));
                    laptop.owner().back_up(path, true).unwrap();
                }
                Step::Restore => {
                    if let Some(path) = &backup {
                        laptop.owner().restore_backup(path).unwrap();
                    }
                }
                Step::NewLaptop => {
                    laptop = Laptop::with_clock(&laptop.clock);
                    limit(&mut laptop, "agent", "a");
                }
            }
            let served = checkouts.each_ref().map(|it| it.served_to(&mut laptop, "agent"));
            let present = project_of(&mut laptop, "a");
            if !matches!(step, Step::Merge(..) | Step::Answer(Kinship::Moved)) {
                prop_assert!(present.is_subset(&open), "{step:?} opened {present:?}");
            }
            open = present;
            for fact in served.iter().flatten() {
                prop_assert!(open.contains(&written_under[fact]), "{fact} after {step:?}");
            }
            let granted = laptop.owner().agent_named("agent").unwrap().projects;
            prop_assert_eq!(granted, Some(vec![id("a")]));
        }
    }
}

#[test]
fn a_second_restore_undoes_no_split_and_brings_back_no_limit_or_agent() {
    let (mut old, mut new, folder) = (Laptop::new(), Laptop::new(), TempDir::new().unwrap());
    for name in ["a", "b"] {
        add(&mut old, id(name).as_str(), Draft::of(name));
    }
    old.owner().merge_projects(&id("b"), &id("a")).unwrap();
    limit(&mut old, "lifted", "a");
    limit(&mut old, "removed", "a");
    let path = folder.path().join("old.vouchsafe");
    old.owner().back_up(&path, false).unwrap();

    new.owner().restore_backup(&path).unwrap();
    assert_eq!((project_of(&mut new, "a").len(), questions(&mut new)), (2, vec![]));
    new.owner().split_project(&id("b")).unwrap();
    let level = GrantChange::to_level("lifted", Level::ReadOnly);
    new.owner().grant(&GrantChange { all_projects: Some(true), ..level }).unwrap();
    new.owner().remove_agent("removed").unwrap();
    new.owner().restore_backup(&path).unwrap();
    assert_eq!((project_of(&mut new, "a").len(), questions(&mut new)), (1, vec![]));
    let limits = Vec::from_iter(new.owner().agents().unwrap().into_iter().map(|row| row.projects));
    assert_eq!(limits, [None]);
}

#[test]
fn a_merge_that_nobody_confirmed_is_asked_about() {
    use vouchsafe_core::crdt::{Collection, SettingsDocument};
    use vouchsafe_core::replica::{DocumentEntry, StoredDocument};
    for (kinship, ids) in [(Kinship::Moved, 2), (Kinship::Forked, 1)] {
        let mut laptop = Laptop::new();
        limit(&mut laptop, "coder", "old");
        let mut settings = SettingsDocument::default();
        settings.add_alias(&id("new"), &id("old")).unwrap();
        let (id, document) = settings.changed().next().unwrap();
        let (collection, digest) = (Collection::Settings, document.digest());
        let entry = DocumentEntry { id, collection, is_tombstone: false, digest };
        laptop.receive(&[StoredDocument { entry, bytes: document.save().unwrap() }]);
        assert!(laptop.owner().project_questions().unwrap()[0].is_merged);
        answer(&mut laptop, "old", "new", kinship);
        assert_eq!((project_of(&mut laptop, "old").len(), questions(&mut laptop)), (ids, vec![]));
    }
}
