//! Lines that are added, changed and removed.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use vouchsafe_core::agent::Connection;
use vouchsafe_core::crdt::{AppliesTo, Level, Named};
use vouchsafe_core::memory::{Draft, Lifecycle, StaleReason};
use vouchsafe_core::owner::agents::GrantChange;
use vouchsafe_wire::{Arguments, Tool};

use super::*;

fn item(kind: GroupKind, text: &str) -> (GroupKind, String, String) {
    (kind, "CLAUDE.md".into(), text.into())
}

#[test]
fn a_rule_holds_while_its_file_says_it_however_that_is_saved() {
    let mut laptop = Laptop::with(&[NPM, SMALL]);
    let text = format!(
        "\u{feff}## Git\r\n\r\n* {}\r\n\r\n## Tools\r\n1. {NPM}",
        SMALL.replace(" to ", "\r\n  to ")
    );
    laptop
        .folder
        .write("app/CLAUDE.md", Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes)));
    laptop.notice();
    assert_eq!((laptop.served(), laptop.review()), (vec![NPM.into(), SMALL.into()], vec![]));
    assert_eq!(laptop.record(NPM).revision, 1);

    for dropped in [
        format!("## Never\n- {NPM}"),
        format!("<!-- - {NPM} -->"),
        format!("- {NPM} But not in CI."),
    ] {
        laptop.folder.write("app/CLAUDE.md", format!("# Rules\n- {SMALL}\n\n{dropped}\n"));
        assert_eq!(laptop.served(), [SMALL], "{dropped}");
    }
    laptop.remove("app/CLAUDE.md");
    assert_eq!(laptop.served(), NONE);
    assert_eq!(laptop.record(NPM).stale_reason, Some(StaleReason::LineGone));
    laptop.say("app/CLAUDE.md", &[NPM]);
    assert_eq!(laptop.served(), [NPM]);
}

#[test]
fn a_changed_line_is_one_item_however_often_it_is_changed() {
    let mut laptop = Laptop::with(&[NPM, SMALL]);
    for line in [PNPM, "Install packages with yarn.", PNPM] {
        laptop.say("app/CLAUDE.md", &[line, SMALL]);
        laptop.notice();
        assert_eq!(laptop.review(), [item(GroupKind::Import, &format!("{NPM} > {line}"))]);
        assert_eq!(laptop.served(), [SMALL]);
    }
    laptop.decide(PNPM, &Decision::Approve);
    assert_eq!((laptop.served(), laptop.review()), (vec![PNPM.into(), SMALL.into()], vec![]));
    assert_eq!(laptop.record(NPM).lifecycle_state, Lifecycle::Superseded);

    laptop.say("app/CLAUDE.md", &[NPM, SMALL]);
    laptop.notice();
    assert_eq!(laptop.served(), [SMALL], "a revert verifies nothing");
    assert_eq!(laptop.review(), [item(GroupKind::Import, &format!("{PNPM} > {NPM}"))]);
}

#[test]
fn a_changed_line_keeps_what_the_owner_added_to_the_old() {
    let mut laptop = Laptop::with(&[NPM]);
    let applies_to = Some(AppliesTo { commands: vec!["npm install".into()], paths: Vec::new() });
    let (id, cues) = (laptop.record(NPM).memory_id, Some(vec!["add a library".into()]));
    let draft = Draft { applies_to, cues, ask_first: Some(true), ..Draft::of(NPM) };
    let old = laptop.owner().edit(id.into(), &draft, false).unwrap();
    laptop.say("app/CLAUDE.md", &[PNPM]);
    laptop.notice();
    let new = laptop.record(PNPM);
    assert_eq!((new.applies_to, new.cues, new.ask_first), (old.applies_to, old.cues, true));
}

#[test]
fn a_change_of_branch_leaves_nothing_behind_and_is_no_news() {
    let mut laptop = Laptop::with(&[NPM]);
    laptop.say("app/CLAUDE.md", &[PNPM, SMALL]);
    laptop.notice();
    laptop.vault = vault_in(&laptop.folder).with_clock(std::sync::Arc::new(|| 4_000_000_000_000));
    laptop.vault.background().check_watched_files().unwrap();
    assert_eq!(laptop.vault.background().news().unwrap().count(), 0);
    laptop.say("app/CLAUDE.md", &[NPM]);
    laptop.notice();
    assert_eq!((laptop.served(), laptop.review()), (vec![NPM.into()], vec![]));
}

#[test]
fn a_change_of_letter_case_is_a_change() {
    let (old, new) = ("Delete with `git branch -D`.", "Delete with `git branch -d`.");
    let mut laptop = Laptop::with(&[old]);
    laptop.say("app/CLAUDE.md", &[new]);
    laptop.notice();
    assert_eq!((laptop.served(), laptop.waiting()), (vec![], vec![new.into()]));
    laptop.decide(new, &Decision::Approve);
    assert_eq!(laptop.served(), [new]);
}

#[test]
fn lines_that_left_can_be_kept_as_facts_of_their_own() {
    let mut laptop = Laptop::with(&[NPM, SMALL, "Tag releases."]);
    let project_id = Some(laptop.folder.path("app").display().to_string());
    laptop.owner().add(&Draft { project_id, ..Draft::of("Tag releases.") }).unwrap();
    laptop.say("app/CLAUDE.md", &[]);
    laptop.notice();
    assert_eq!(laptop.review(), [item(GroupKind::Left, NPM), item(GroupKind::Left, SMALL)]);

    let id = laptop.record(NPM).memory_id;
    let kept =
        laptop.owner().undoably(|owner| owner.decide(id.into(), &Decision::Reverify)).unwrap();
    laptop.decide(SMALL, &Decision::Retire);
    laptop.notice();
    assert_eq!(laptop.served_in("other"), [NPM, "Tag releases."]);
    assert_eq!(laptop.owner().undo(&kept.undo.unwrap()).unwrap(), []);
    assert_eq!(laptop.served(), ["Tag releases."]);

    laptop.say("app/CLAUDE.md", &[SMALL]);
    laptop.notice();
    assert_eq!(laptop.waiting(), [SMALL], "it was retired only because it had left");
}

#[test]
fn what_the_owner_turned_down_or_undid_stays_out() {
    let mut laptop = Laptop::with(&[NPM, "Sign commits."]);
    laptop.decide("Sign commits.", &Decision::Retire);
    laptop.say("app/CLAUDE.md", &[NPM, "Sign commits.", SMALL]);
    assert_eq!(laptop.import("app/CLAUDE.md", false), 1);
    laptop.owner().undo_import(None).unwrap();
    laptop.say("app/CLAUDE.md", &[NPM, "Sign commits.", SMALL, "Tag releases."]);
    laptop.notice();
    assert_eq!(laptop.waiting(), ["Tag releases."]);
    assert_eq!(laptop.owner().imports().unwrap().len(), 1, "noticing is no import to undo");

    laptop.decide("Tag releases.", &Decision::Reject { reason: None });
    for rules in [&[NPM][..], &[NPM, "Tag releases.", "Sign commits."]] {
        laptop.say("app/CLAUDE.md", rules);
        laptop.notice();
    }
    assert_eq!(laptop.waiting(), NONE);
}

#[test]
fn a_candidate_that_the_owner_reworded_follows_its_line() {
    let mut laptop = Laptop::new();
    laptop.say("app/CLAUDE.md", &[NPM]);
    laptop.import("app", false);
    let id = laptop.record(NPM).memory_id;
    laptop.owner().edit(id.into(), &Draft::of("Always use npm."), true).unwrap();
    assert_eq!((laptop.import("app", true), laptop.served()), (0, vec!["Always use npm.".into()]));
    laptop.say("app/CLAUDE.md", &[]);
    assert_eq!(laptop.served(), NONE);
}

#[test]
fn no_verifier_approves_a_line_that_it_may_have_written() {
    let mut laptop = Laptop::new();
    laptop.say("app/CLAUDE.md", &[NPM]);
    laptop.import("app", false);
    laptop.say("app/CLAUDE.md", &[NPM, SMALL]);
    laptop.notice();
    laptop.owner().grant(&GrantChange::to_level("editor", Level::Verifier)).unwrap();
    for fact in [NPM, SMALL] {
        let record = laptop.record(fact);
        let arguments = serde_json::json!({
            "memory_id": record.memory_id, "mode": "REVERIFY",
            "expected_revision": record.revision, "expected_record_id": record.record_id,
            "verification": {"verified_by": "CURRENT_REPO_CHECK"},
        });
        let mut connection = Connection::new("editor");
        connection.bind_projects(Vec::from_iter(record.scope.project().cloned()));
        let arguments = Arguments::new(serde_json::from_value(arguments).unwrap());
        let update = Tool::from_name("memory_update").unwrap();
        let answer = update.call(&mut laptop.vault.agent(&mut connection), &arguments);
        assert_eq!(answer.is_ok(), fact == NPM, "{fact}");
    }
    assert_eq!(laptop.served(), [NPM]);
}

#[test]
fn a_secret_in_a_new_line_is_not_stored() {
    let mut laptop = Laptop::with(&[NPM]);
    laptop.say("app/CLAUDE.md", &[NPM, "The password is hunter2hunter2.", SMALL]);
    laptop.notice();
    assert_eq!(laptop.waiting(), [SMALL]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: RngSeed::Fixed(15), ..Default::default() })]

    /// Each step gives two files some of the rules, and then may notice or approve.
    #[test]
    fn exactly_what_was_approved_and_is_said_is_served(
        steps in prop::collection::vec((0..64_u8, 0..64_u8, 0..3), 1..8),
    ) {
        let all = [NPM, PNPM, SMALL, "Keep each commit small.", "Tag releases.", "Tag all releases."];
        let some = |bits: u8| Vec::from_iter((0..6).filter(|at| bits >> at & 1 == 1).map(|at| all[at]));
        let mut laptop = Laptop::with(&[NPM]);
        for (root, nested, action) in steps {
            let before = texts(&mut laptop.owner(), None);
            let verified = |laptop: &mut Laptop, fact: &str| {
                before.iter().any(|it| it == fact)
                    && matches!(laptop.record(fact).state(), State::Current | State::Stale)
            };
            let mut said = some(root | nested);
            said.sort_unstable();
            let mut expected = said.clone();
            expected.retain(|fact| action == 2 || verified(&mut laptop, fact));
            laptop.say("app/CLAUDE.md", &some(root));
            laptop.say("app/.claude/rules/more.md", &some(nested));
            match action {
                1 => laptop.notice(),
                2 => drop(laptop.import("app", true)),
                _ => {}
            }
            prop_assert_eq!(laptop.served(), expected);
            prop_assert!(action == 0 || laptop.waiting().iter().all(|it| said.contains(&it.as_str())));
        }
    }
}
