//! What the owner is told that a change will do, and what it then does.

use vouchsafe_core::crdt::{DAY, Freshness, MemoryId, MemoryType, ProjectId, ScopeKind};
use vouchsafe_core::memory::{Draft, Record, State};
use vouchsafe_core::owner::decide::{Decision, Target};

use crate::laptop::Laptop;

const NOTHING: [&str; 0] = [];

fn about_drink(fact: &str, project: Option<&str>) -> Draft {
    Draft {
        subject: Some("drink".into()),
        memory_type: Some(MemoryType::Preference),
        project_id: project.map(Into::into),
        ..Draft::of(fact)
    }
}

fn add(laptop: &mut Laptop, fact: &str, project: Option<&str>) -> MemoryId {
    laptop.owner().add(&about_drink(fact, project)).unwrap().memory_id
}

fn facts(records: &[Record]) -> Vec<&str> {
    records.iter().map(|record| record.fact.as_str()).collect()
}

#[test]
fn restoring_names_the_fact_that_it_would_withhold() {
    let mut laptop = Laptop::new();
    let tea = add(&mut laptop, "Tea.", None);
    laptop.decide(tea, Decision::Retire);
    let foreseen = |laptop: &mut Laptop| {
        laptop.owner().effects_of_decision(&[tea.into()], &Decision::Restore).unwrap()
    };
    add(&mut laptop, "Cocoa.", Some("shop"));
    assert_eq!(facts(&foreseen(&mut laptop).withheld), NOTHING);

    add(&mut laptop, "Coffee.", None);
    assert_eq!(facts(&foreseen(&mut laptop).withheld), ["Coffee."]);
    assert_eq!(laptop.facts(State::Conflict), NOTHING);
    laptop.decide(tea, Decision::Restore);
    assert_eq!(laptop.facts(State::Conflict), ["Coffee.", "Tea."]);
}

#[test]
fn moving_names_what_it_would_replace_there_and_among_those_moved() {
    let mut laptop = Laptop::new();
    add(&mut laptop, "Coffee.", Some("shop"));
    let targets = [add(&mut laptop, "Tea.", None), add(&mut laptop, "Cocoa.", Some("blog"))];
    let targets = targets.map(Target::from);
    let project_id = Some(ProjectId::new("shop"));
    let to_shop = Decision::Move { scope: ScopeKind::Project, project_id };

    let effects = laptop.owner().effects_of_decision(&targets, &to_shop).unwrap();
    let mut replaced = facts(&effects.replaced);
    replaced.sort_unstable();
    assert_eq!(replaced, ["Coffee.", "Tea."]);
    assert_eq!(laptop.owner().decide_each(&targets, &to_shop).unwrap(), []);
    assert_eq!(laptop.facts(State::Current), ["Cocoa."]);
}

#[test]
fn a_draft_names_what_it_would_replace_but_not_the_fact_that_it_edits() {
    let mut laptop = Laptop::new();
    add(&mut laptop, "Coffee.", Some("shop"));
    let tea = Some(Target::from(add(&mut laptop, "Tea.", None)));
    let mut replaced = |target, draft: Draft| {
        let effects = laptop.owner().effects_of_draft(target, &draft, false).unwrap();
        facts(&effects.replaced).join(" ")
    };
    let in_shop = Draft { scope: Some(ScopeKind::Project), ..about_drink("Tea.", Some("shop")) };
    assert_eq!(replaced(tea, in_shop), "Coffee.");
    assert_eq!(replaced(tea, about_drink("Green tea.", None)), "");
    assert_eq!(replaced(None, about_drink("Green tea.", None)), "Tea.");
    assert_eq!(replaced(None, about_drink("Tea.", None)), "");
    assert_eq!(replaced(None, Draft::of("Green tea.")), "");
}

#[test]
fn a_shelf_life_given_in_an_edit_counts_from_then() {
    let mut laptop = Laptop::new();
    let id = laptop.add("Staging is down.");
    let day = DAY / 1000;
    let freshness_policy = Some(Freshness::Ttl { ttl_seconds: 7 * day as u32 });
    let draft = Draft { freshness_policy, ..Draft::of("Staging is down.") };
    laptop.clock.advance(30 * day);
    laptop.owner().edit(id.into(), &draft, false).unwrap();
    laptop.clock.advance(6 * day);
    assert_eq!(laptop.facts(State::Current), ["Staging is down."]);

    // An edit that leaves the shelf life as it is does not renew it.
    laptop.owner().edit(id.into(), &Draft { topic: Some("Ops".into()), ..draft }, false).unwrap();
    laptop.clock.advance(day);
    assert_eq!(laptop.facts(State::Stale), ["Staging is down."]);
}
