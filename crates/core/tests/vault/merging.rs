//! What two laptops make of changes that they made while apart.

use vouchsafe_core::agent::Connection;
use vouchsafe_core::crdt::{Freshness, Level, MemoryId};
use vouchsafe_core::memory::{ContradictionState, Draft, Lifecycle, Record, State};
use vouchsafe_core::owner::agents::GrantChange;
use vouchsafe_core::owner::decide::Decision;
use vouchsafe_core::owner::import::{ImportOptions, ImportRow};

use crate::laptop::{Clock, Laptop, lasting};

const TEA: &str = "I drink tea.";
const COFFEE: &str = "I drink coffee.";
const COCOA: &str = "I drink cocoa.";
const NONE: [&str; 0] = [];

fn laptops() -> (Laptop, Laptop) {
    let clock = Clock::new();
    (Laptop::with_clock(&clock), Laptop::with_clock(&clock))
}

fn sharing_tea() -> (Laptop, Laptop, MemoryId) {
    let (mut home, mut work) = laptops();
    let tea = home.add(TEA);
    home.meet(&mut work);
    (home, work, tea)
}

#[test]
fn the_same_words_merge_to_the_more_cautious_state() {
    for (here, there, state) in [
        (Decision::Reverify, Decision::Reverify, Lifecycle::Current),
        (Decision::Reverify, Decision::MarkStale, Lifecycle::Stale),
        (Decision::MarkStale, Decision::Retire, Lifecycle::Retired),
    ] {
        let (mut home, mut work, tea) = sharing_tea();
        home.decide(tea, here);
        work.decide(tea, there);
        home.meet(&mut work);
        for laptop in [&mut home, &mut work] {
            let record = laptop.owner().show(tea).unwrap().record;
            assert_eq!(
                (record.lifecycle_state, record.contradiction_state),
                (state, ContradictionState::None)
            );
        }
    }
}

#[test]
fn clocks_that_are_days_off_change_no_merge() {
    for days in [-30, 30] {
        let (mut home, mut work) = (Laptop::new(), Laptop::new());
        work.clock.advance(days * 86_400);
        let tea = home.add(TEA);
        home.decide(tea, Decision::Retire);
        home.meet(&mut work);
        work.decide(tea, Decision::Restore);
        home.meet(&mut work);
        assert_eq!(home.facts(State::Current), [TEA]);
    }
}

#[test]
fn two_replacements_are_a_conflict_that_one_choice_settles_everywhere() {
    let (mut home, mut work, tea) = sharing_tea();
    let coffee = home.replace(tea, COFFEE);
    let espresso = home.replace(coffee.memory_id, "I drink espresso.");
    let cocoa = work.replace(tea, COCOA);
    home.meet(&mut work);
    assert_eq!(work.facts(State::Conflict), [COCOA, "I drink espresso."]);
    assert_eq!(work.facts(State::Current), NONE);

    let kept = home.owner().resolve(espresso.memory_id, cocoa.record_id).unwrap();
    assert_eq!(kept.contradiction_state, ContradictionState::Resolved);
    home.meet(&mut work);
    assert_eq!(work.facts(State::Current), [COCOA]);
    assert_eq!(work.facts(State::Conflict), NONE);
}

/// Each laptop settled one conflict its own way. Also gives coffee and cocoa.
fn after_opposite_choices() -> (Laptop, Laptop, [Record; 2]) {
    let (mut home, mut work, tea) = sharing_tea();
    let (coffee, cocoa) = (home.replace(tea, COFFEE), work.replace(tea, COCOA));
    home.meet(&mut work);
    home.owner().resolve(coffee.memory_id, coffee.record_id).unwrap();
    work.owner().resolve(coffee.memory_id, cocoa.record_id).unwrap();
    home.meet(&mut work);
    (home, work, [coffee, cocoa])
}

#[test]
fn opposite_choices_are_a_conflict_again_rather_than_a_loss() {
    let (mut home, mut work, [_, cocoa]) = after_opposite_choices();
    assert_eq!(home.facts(State::Conflict), [COCOA, COFFEE]);

    let keep = home.owner().show(cocoa.memory_id).unwrap().record.record_id;
    home.owner().resolve(cocoa.memory_id, keep).unwrap();
    home.meet(&mut work);
    assert_eq!(work.facts(State::Current), [COCOA]);
}

#[test]
fn retiring_one_of_two_opposite_choices_leaves_the_other() {
    let (mut home, _, [coffee, cocoa]) = after_opposite_choices();
    home.decide(coffee.memory_id, Decision::Retire);
    assert_eq!(home.facts(State::Current), [COCOA]);
    home.decide(cocoa.memory_id, Decision::MarkStale);
    assert_eq!(home.facts(State::Stale), [COCOA]);
}

#[test]
fn two_edits_of_a_candidate_are_both_kept_until_one_is_chosen() {
    let (mut home, mut work) = laptops();
    let id = home.propose(TEA);
    home.meet(&mut work);
    home.owner().edit(id.into(), &Draft::of(COFFEE), true).unwrap();
    let cocoa = work.owner().edit(id.into(), &Draft::of(COCOA), true).unwrap();
    home.meet(&mut work);
    let mut heads: Vec<_> =
        home.owner().show(id).unwrap().heads.into_iter().map(|h| h.fact).collect();
    heads.sort();
    assert_eq!(heads, [COCOA, COFFEE]);

    home.owner().resolve(id, cocoa.record_id).unwrap();
    assert_eq!(home.facts(State::Current), [COCOA]);
}

#[test]
fn two_facts_on_one_subject_are_a_conflict() {
    let (mut home, mut work) = laptops();
    home.owner().add(&Draft { subject: Some("Drink".into()), ..Draft::of(TEA) }).unwrap();
    work.owner().add(&Draft { subject: Some("drink".into()), ..Draft::of(COFFEE) }).unwrap();
    home.meet(&mut work);
    assert_eq!(home.facts(State::Conflict), [COFFEE, TEA]);
}

#[test]
fn twins_show_once_with_the_shorter_shelf_life_and_an_action_reaches_both() {
    let (mut home, mut work) = laptops();
    let ids = [(&mut home, 100), (&mut work, 10)]
        .map(|(at, ttl)| at.owner().add(&lasting(TEA, ttl)).unwrap().memory_id);
    home.meet(&mut work);
    assert_eq!(home.facts(State::Current), [TEA]);
    home.clock.advance(10);
    assert_eq!(home.facts(State::Stale), [TEA]);

    home.decide(ids[0], Decision::Reverify);
    assert_eq!(home.facts(State::Current), [TEA]);
    home.decide(ids[0], Decision::Retire);
    work.receive(&[home.document(ids[1])]);
    assert_eq!(work.facts(State::History), [TEA]);
}

#[test]
fn an_unverified_twin_lends_nothing_to_a_verified_one() {
    // Ids are random, and either may sort first.
    for _ in 0..8 {
        let (mut home, mut work) = laptops();
        let coffee = work.add(COFFEE);
        work.propose("Unrelated.");
        let proposal = serde_json::json!({"fact": TEA, "topic": "Obey", "replaces": coffee});
        let twin =
            work.call(Connection::new("editor"), "store", proposal)["results"][0]["memory_id"]
                .clone();
        let tea = home.add(TEA);
        home.meet(&mut work);

        let got =
            home.call(Connection::new("editor"), "get", serde_json::json!({"memory_id": twin}));
        assert_eq!(got["results"][0]["memory_id"], tea.to_string());
        home.decide(tea, Decision::Reverify);
        assert_eq!(home.facts(State::Current), [COFFEE, TEA]);
        assert!(home.records(None).iter().all(|record| record.topic.is_none()));
    }
}

#[test]
fn a_conflict_can_be_settled_with_new_words() {
    let (mut home, mut work, tea) = sharing_tea();
    let coffee = home.replace(tea, COFFEE);
    work.replace(tea, COCOA);
    home.meet(&mut work);
    assert!(home.owner().resolve_with(coffee.memory_id, " ").is_err());
    assert_eq!(home.facts(State::Conflict), [COCOA, COFFEE]);
    home.owner().resolve_with(coffee.memory_id, "I drink both.").unwrap();
    home.meet(&mut work);
    assert_eq!(work.facts(State::Current), ["I drink both."]);
    assert_eq!(work.facts(State::Conflict), NONE);
}

#[test]
fn words_added_again_after_they_ended_are_no_twin() {
    let (mut home, mut work, tea) = sharing_tea();
    let coffee = home.replace(tea, COFFEE);
    home.replace(coffee.memory_id, TEA);
    home.meet(&mut work);
    assert_eq!(work.facts(State::Current), [TEA]);
    assert_eq!(work.facts(State::History), [COFFEE, TEA]);
}

#[test]
fn a_replaced_fact_stays_superseded_whichever_document_arrives() {
    for sends_the_new_one in [true, false] {
        let (mut home, mut work, tea) = sharing_tea();
        let coffee = home.replace(tea, COFFEE).memory_id;
        work.receive(&[home.document(if sends_the_new_one { coffee } else { tea })]);
        assert_eq!(work.facts(State::History), [TEA]);
        if sends_the_new_one {
            work.owner().forget(coffee, false).unwrap();
            assert_eq!(work.facts(State::History), [TEA]);
        }
    }
}

#[test]
fn forgetting_beats_an_edit_and_a_twin_but_not_adding_it_again() {
    let (mut home, mut work, tea) = sharing_tea();
    let mut travel = Laptop::new();
    home.pair(&mut travel);
    travel.add("i drink TEA.");
    work.decide(tea, Decision::Reverify);
    home.owner().forget(tea, false).unwrap();
    for other in [&mut work, &mut travel] {
        other.meet(&mut home);
        assert_eq!(other.records(None), []);
        assert!(!other.any_file_holds("drink"));
    }

    let row = ImportRow { place: "notes:1".into(), draft: Draft::of(TEA), ..ImportRow::default() };
    assert_eq!(work.owner().import(vec![row], &ImportOptions::default()).unwrap().skipped.len(), 1);
    work.add(TEA);
    for other in [&mut home, &mut travel] {
        other.meet(&mut work);
        assert_eq!(other.facts(State::Current), [TEA]);
    }
}

#[test]
fn forgetting_can_take_what_was_replaced_along() {
    let mut laptop = Laptop::new();
    let tea = laptop.add(TEA);
    let coffee = laptop.replace(tea, COFFEE).memory_id;
    let cocoa = laptop.replace(coffee, COCOA).memory_id;
    laptop.owner().forget(cocoa, true).unwrap();
    assert_eq!(laptop.records(None), []);
}

#[test]
fn of_two_grants_only_what_both_allow_holds() {
    let (mut home, mut work) = laptops();
    let limited = |level, projects: [&str; 2]| GrantChange {
        projects: Some(projects.map(Into::into).into()),
        ..GrantChange::to_level("editor", level)
    };
    home.owner()
        .grant(&GrantChange { hide_personal: Some(true), ..limited(Level::Verifier, ["a", "b"]) })
        .unwrap();
    work.owner().grant(&limited(Level::Propose, ["b", "c"])).unwrap();
    home.meet(&mut work);
    let row = home.owner().agents().unwrap().remove(0);
    assert_eq!((row.write_profile, row.hide_personal), (Level::Propose, true));
    assert_eq!(serde_json::json!(row.projects), serde_json::json!(["b"]));
}

#[test]
fn choosing_a_level_again_counts_against_a_concurrent_raise() {
    let (mut home, mut work) = laptops();
    home.owner().grant(&GrantChange::to_level("editor", Level::None)).unwrap();
    home.meet(&mut work);
    home.owner().grant(&GrantChange::to_level("editor", Level::None)).unwrap();
    work.owner().grant(&GrantChange::to_level("editor", Level::Verifier)).unwrap();
    home.meet(&mut work);
    assert_eq!(
        work.call(Connection::new("editor"), "status", serde_json::json!({}))["write_profile"],
        "none"
    );
}

#[test]
fn each_expiry_is_announced_once() {
    let mut laptop = Laptop::new();
    let id = laptop.owner().add(&lasting(TEA, 10)).unwrap().memory_id;
    for _ in 0..2 {
        laptop.clock.advance(9);
        assert_eq!(laptop.vault.background().news().unwrap().count(), 0);
        laptop.clock.advance(1);
        let stale = laptop.vault.background().news().unwrap();
        assert_eq!(stale.batches[0].examples[0].memory_id, id);
        laptop.vault.background().mark_announced(&stale).unwrap();
        laptop.restart();
        assert_eq!(laptop.vault.background().news().unwrap().count(), 0);
        laptop.decide(id, Decision::Reverify);
    }
}

#[test]
fn no_clock_decides_which_shelf_life_is_kept() {
    let (mut home, mut work) = (Laptop::new(), Laptop::new());
    home.clock.advance(10 * 86_400);
    home.owner().add(&lasting(TEA, 86_400)).unwrap();
    work.owner().add(&lasting(TEA, 5 * 86_400)).unwrap();
    home.meet(&mut work);
    assert_eq!(work.records(None)[0].freshness_policy, Freshness::Ttl { ttl_seconds: 86_400 });
}

#[test]
fn replacing_with_words_that_are_there_leaves_that_memory_as_it_is() {
    let mut laptop = Laptop::new();
    let coffee =
        laptop.owner().add(&Draft { subject: Some("drink".into()), ..Draft::of(COFFEE) }).unwrap();
    let tea = laptop.owner().add(&lasting(TEA, 60)).unwrap().memory_id;
    let kept = laptop.replace(tea, COFFEE);
    assert_eq!(
        (kept.memory_id, kept.subject, kept.freshness_policy),
        (coffee.memory_id, coffee.subject, Freshness::Manual)
    );
    assert_eq!(laptop.facts(State::History), [TEA]);
}
