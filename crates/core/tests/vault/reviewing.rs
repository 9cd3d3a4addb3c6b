//! The owner's decisions, and taking them back.

use serde_json::json;
use vouchsafe_core::ErrorCode;
use vouchsafe_core::agent::Connection;
use vouchsafe_core::crdt::{Freshness, Level, MemoryId, ProjectId, Provenance, ScopeKind};
use vouchsafe_core::memory::{Draft, State};
use vouchsafe_core::owner::agents::GrantChange;
use vouchsafe_core::owner::decide::{Conflict, Decision, Target};
use vouchsafe_core::owner::undo::Undo;

use crate::laptop::Laptop;

const NOTHING: [&str; 0] = [];

fn decided(laptop: &mut Laptop, id: MemoryId, decision: Decision) -> Undo {
    laptop.owner().undoably(|owner| owner.decide(id.into(), &decision)).unwrap().undo.unwrap()
}

fn edited(laptop: &mut Laptop, id: MemoryId, fact: &str) -> Undo {
    let edit = laptop.owner().undoably(|owner| owner.edit(id.into(), &Draft::of(fact), true));
    edit.unwrap().undo.unwrap()
}

fn refusals(laptop: &mut Laptop, undo: &Undo) -> Vec<ErrorCode> {
    laptop.owner().undo(undo).unwrap().iter().map(|refusal| refusal.error_code).collect()
}

fn two_laptops() -> (Laptop, Laptop) {
    let home = Laptop::new();
    let work = Laptop::with_clock(&home.clock);
    (home, work)
}

fn to_shop() -> Decision {
    Decision::Move { scope: ScopeKind::Project, project_id: Some(ProjectId::new("shop")) }
}

fn about_drink(fact: &str) -> Draft {
    Draft { subject: Some("drink".into()), ..Draft::of(fact) }
}

#[test]
fn an_undone_replacement_is_undone_on_every_laptop_and_never_serves_both() {
    let (mut home, mut work) = two_laptops();
    let (tea, cocoa) = (home.add("I drink tea."), home.propose("I drink cocoa."));
    let undo = decided(&mut home, cocoa, Decision::Replace { old: tea.into() });
    assert_eq!(home.facts(State::Current), ["I drink cocoa."]);
    let approved = home.documents();

    assert_eq!(refusals(&mut home, &undo), []);
    for (first, second) in [(tea, cocoa), (cocoa, tea)] {
        work = Laptop::with_clock(&work.clock);
        work.receive(&approved);
        work.receive(&[home.document(first)]);
        assert!(work.facts(State::Current).len() < 2);
        work.receive(&[home.document(second)]);
        assert_eq!(work.records(None), home.records(None));
    }
    assert_eq!(work.facts(State::Current), ["I drink tea."]);
    assert_eq!(work.facts(State::Candidate), ["I drink cocoa."]);
}

#[test]
fn undoing_a_confirmation_or_a_retirement_renews_nothing() {
    let mut laptop = Laptop::new();
    let freshness_policy = Some(Freshness::Ttl { ttl_seconds: 60 });
    let draft = Draft { freshness_policy, ..Draft::of("The sprint ends on Friday.") };
    let id = laptop.owner().add(&draft).unwrap().memory_id;
    laptop.clock.advance(61);
    for decision in
        [Decision::Reverify, Decision::Retire, Decision::ShelfLife { freshness: Freshness::Never }]
    {
        let undo = decided(&mut laptop, id, decision);
        assert_eq!(laptop.facts(State::Stale), NOTHING);
        assert_eq!(refusals(&mut laptop, &undo), []);
        assert_eq!(laptop.facts(State::Stale), ["The sprint ends on Friday."]);
    }
}

#[test]
fn undoing_a_confirmation_takes_back_the_new_fingerprint() {
    let mut laptop = Laptop::new();
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "port = 3000").unwrap();
    let id = laptop.add("The port is 3000.");
    let freshness = Freshness::OnChange { recheck_ref: file.path().to_string_lossy().into() };
    laptop.decide(id, Decision::ShelfLife { freshness });
    std::fs::write(&file, "port = 44300").unwrap();

    let undo = decided(&mut laptop, id, Decision::Reverify);
    assert_eq!(laptop.facts(State::Stale), NOTHING);
    assert_eq!(refusals(&mut laptop, &undo), []);
    assert_eq!(laptop.facts(State::Stale), ["The port is 3000."]);
}

#[test]
fn one_undo_follows_another_back_to_the_proposal() {
    let mut laptop = Laptop::new();
    let id = laptop.propose("Builds use npm.");
    let proposed = laptop.records(None).remove(0);
    let undos = [
        decided(&mut laptop, id, to_shop()),
        edited(&mut laptop, id, "Builds use pnpm."),
        edited(&mut laptop, id, "Builds use bun."),
    ];
    for undo in undos.iter().rev() {
        assert_eq!(refusals(&mut laptop, undo), []);
    }
    let [again] = &laptop.records(Some(State::Candidate))[..] else { panic!("one should wait") };
    assert_eq!(
        (&again.fact, &again.scope, &again.author),
        (&proposed.fact, &proposed.scope, &proposed.author)
    );
    assert_eq!(laptop.facts(State::Current), NOTHING);
    assert_eq!(laptop.facts(State::History), ["Builds use bun."]);
}

#[test]
fn an_undo_leaves_alone_what_has_changed_since_and_takes_back_the_rest() {
    let (mut home, mut work) = two_laptops();
    let ids = ["I row.", "I ski.", "I swim.", "I run."].map(|fact| home.propose(fact));
    let targets = ids.map(Target::from);
    let all = home.owner().undoably(|owner| owner.decide_each(&targets, &Decision::Approve));
    work.add("I swim.");
    home.meet(&mut work);
    work.decide(ids[0], Decision::MarkStale);
    work.owner().forget(ids[1], false).unwrap();
    home.meet(&mut work);

    assert_eq!(refusals(&mut home, &all.unwrap().undo.unwrap()), [ErrorCode::VersionConflict; 3]);
    assert_eq!(home.facts(State::Candidate), ["I run."]);
    assert_eq!(home.facts(State::Stale), ["I row."]);
    assert_eq!(home.facts(State::Current), ["I swim."]);
}

#[test]
fn an_approval_on_another_laptop_outlives_an_undo_that_did_not_know_of_it() {
    let (mut home, mut work) = two_laptops();
    let id = home.propose("I drink tea.");
    home.meet(&mut work);
    let undo = decided(&mut home, id, Decision::Approve);
    work.decide(id, Decision::Approve);
    assert_eq!(refusals(&mut home, &undo), []);
    home.meet(&mut work);
    assert_eq!(home.facts(State::Current), ["I drink tea."]);
    assert_eq!(home.records(None), work.records(None));
}

#[test]
fn an_undo_never_brings_back_forgotten_words() {
    let mut laptop = Laptop::new();
    let id = laptop.propose("I live in Lisbon.");
    let undo = edited(&mut laptop, id, "I live in Europe.");
    let again = laptop.add("I live in Lisbon.");
    laptop.owner().forget(again, false).unwrap();
    assert_eq!(refusals(&mut laptop, &undo), [ErrorCode::InvalidState]);
    assert_eq!(laptop.facts(State::Current), ["I live in Europe."]);
}

#[test]
fn a_conflict_is_not_settled_when_a_version_arrived_after_it_was_shown() {
    let (mut home, mut work) = two_laptops();
    let tea = home.owner().add(&about_drink("I drink tea.")).unwrap();
    work.owner().add(&about_drink("I drink coffee.")).unwrap();
    home.meet(&mut work);
    let shown = |laptop: &mut Laptop| {
        let [item] = &laptop.owner().review(&Default::default()).unwrap().groups[0].items[..]
        else {
            panic!("a conflict is one item")
        };
        let shown = Some(item.heads.iter().map(|head| head.record_id).collect());
        Conflict { memory_id: tea.memory_id, shown }
    };
    let early = shown(&mut home);
    let mut third = Laptop::with_clock(&home.clock);
    third.owner().add(&about_drink("I drink cocoa.")).unwrap();
    home.meet(&mut third);
    assert_eq!(home.owner().overview().unwrap().waiting, 1);

    let kept = home.owner().resolve(early.clone(), tea.record_id);
    assert_eq!(kept.unwrap_err().error_code, ErrorCode::VersionConflict);
    let written = home.owner().resolve_with(early, "I drink water.");
    assert_eq!(written.unwrap_err().error_code, ErrorCode::VersionConflict);

    let now = shown(&mut home);
    let undo = home.owner().undoably(|owner| owner.resolve(now, tea.record_id)).unwrap().undo;
    assert_eq!(home.facts(State::Current), ["I drink tea."]);
    assert_eq!(refusals(&mut home, &undo.unwrap()), []);
    assert_eq!(home.facts(State::Conflict).len(), 3);
}

#[test]
fn a_replacement_needs_the_old_fact_as_it_was_shown_and_in_its_scope() {
    let mut laptop = Laptop::new();
    let shown = laptop.owner().add(&Draft::of("Builds use npm.")).unwrap();
    let new = laptop.propose("Builds use pnpm.");
    laptop.decide(shown.memory_id, Decision::Reverify);
    let refusal = |laptop: &mut Laptop, record_id| {
        let old = Target { record_id, ..shown.memory_id.into() };
        laptop.owner().decide(new.into(), &Decision::Replace { old }).unwrap_err().error_code
    };
    assert_eq!(refusal(&mut laptop, Some(shown.record_id)), ErrorCode::VersionConflict);
    laptop.decide(new, to_shop());
    assert_eq!(refusal(&mut laptop, None), ErrorCode::InvalidEnvelope);
    assert_eq!(laptop.facts(State::Current), ["Builds use npm."]);
}

#[test]
fn moving_a_proposal_does_not_let_its_author_verify_it() {
    let mut laptop = Laptop::new();
    let id = laptop.propose("Builds use npm.");
    laptop.owner().grant(&GrantChange::to_level("editor", Level::Verifier)).unwrap();
    let moved = laptop.decide(id, to_shop());
    let update = json!({
        "memory_id": id, "mode": "REVERIFY", "project_id": "shop",
        "expected_revision": moved.revision, "expected_record_id": moved.record_id,
    });
    let answer = laptop.call(Connection::new("editor"), "update", update);
    assert_eq!(answer["error_code"], "WRITE_AUTHORIZATION_DENIED");
}

#[test]
fn a_moved_fact_keeps_its_source() {
    let mut laptop = Laptop::new();
    let source = Provenance { source_ref: Some("README.md".into()), ..Provenance::default() };
    let draft = Draft { source_provenance: Some(source.clone()), ..Draft::of("Builds use npm.") };
    let id = laptop.owner().add(&draft).unwrap().memory_id;
    let moved = laptop.decide(id, to_shop());
    assert_eq!((moved.scope.kind(), moved.source_provenance), (ScopeKind::Project, source));
    assert_eq!(laptop.facts(State::Current), ["Builds use npm."]);
}

#[test]
fn a_proposal_stands_beside_the_similar_facts_that_would_be_served_with_it() {
    let mut laptop = Laptop::new();
    for fact in ["Deploys go out on Tuesday mornings.", "Mornings are for writing.", "I row."] {
        laptop.add(fact);
    }
    let elsewhere = Draft {
        project_id: Some("shop".into()),
        ..Draft::of("Deploys go out on Monday mornings.")
    };
    laptop.owner().add(&elsewhere).unwrap();
    laptop.propose("Deploys go out on Friday mornings.");
    let id = laptop.propose("Deploys go out on Thursday mornings.");
    let similar = laptop.owner().appraise(id).unwrap().similar;
    assert_eq!(
        Vec::from_iter(similar.iter().map(|r| &r.fact)),
        ["Deploys go out on Tuesday mornings.", "Mornings are for writing."]
    );
}

#[test]
fn many_are_forgotten_at_once_even_if_one_took_another_with_it() {
    let mut laptop = Laptop::new();
    let old = laptop.add("The word is zqalfa.");
    let new = laptop.replace(old, "The word is zqbravo.").memory_id;
    let other = laptop.add("The code is zqdelta.");
    laptop.add("I row.");
    laptop.owner().forget_each(&[new, old, other], true).unwrap();
    assert_eq!(laptop.records(None).len(), 1);
    assert!(!["zqalfa", "zqbravo", "zqdelta"].iter().any(|word| laptop.any_file_holds(word)));
}
