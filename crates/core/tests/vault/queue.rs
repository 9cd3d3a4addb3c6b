//! What Review holds, in which order, and what it offers.

use serde_json::json;
use vouchsafe_core::agent::Connection;
use vouchsafe_core::crdt::{Level, MemoryId, ProjectId, ScopeKind};
use vouchsafe_core::memory::{Draft, Operation};
use vouchsafe_core::owner::agents::GrantChange;
use vouchsafe_core::owner::decide::Decision;
use vouchsafe_core::owner::device::Setup;
use vouchsafe_core::owner::review::{GroupKind, Queue, QueueRequest, Waiting};

use crate::laptop::Laptop;

fn queue(laptop: &mut Laptop) -> Queue {
    laptop.owner().review(&QueueRequest::default()).unwrap()
}

fn only_item(laptop: &mut Laptop) -> Waiting {
    let items = queue(laptop).groups.into_iter().flat_map(|group| group.items);
    <[Waiting; 1]>::try_from(items.collect::<Vec<_>>()).unwrap()[0].clone()
}

fn propose(laptop: &mut Laptop, agent: &str, arguments: serde_json::Value) -> MemoryId {
    laptop.owner().grant(&GrantChange::to_level(agent, Level::Propose)).unwrap();
    laptop.clock.advance(1);
    let answer = laptop.call(Connection::new(agent), "store", arguments);
    answer["results"][0]["memory_id"].as_str().unwrap().parse().unwrap()
}

#[test]
fn the_better_track_record_leads_and_the_limit_cuts_no_count() {
    let mut laptop = Laptop::new();
    let stale = laptop.add("I use a fax.");
    laptop.decide(stale, Decision::MarkStale);
    let ids = [("a", "One."), ("a", "Two."), ("b", "Three."), ("b", "Four."), ("b", "Five.")]
        .map(|(agent, fact)| propose(&mut laptop, agent, json!({"fact": fact})));
    let before = queue(&mut laptop);
    laptop.decide(ids[2], Decision::Approve);

    let mut outline = |request: QueueRequest| {
        let groups = laptop.owner().review(&request).unwrap().groups.into_iter();
        Vec::from_iter(groups.map(|group| {
            let facts = Vec::from_iter(group.items.into_iter().map(|item| item.record.fact));
            (group.heading.kind, group.total, facts.join(" "))
        }))
    };
    use GroupKind::{Agent, Stale};
    assert_eq!(
        outline(QueueRequest { limit: Some(3), ..QueueRequest::default() }),
        [(Agent, 2, "Five. Four.".into()), (Agent, 2, "Two.".into()), (Stale, 1, String::new())]
    );
    let approval_rates = Some(before.approval_rates);
    assert_eq!(
        outline(QueueRequest { approval_rates, ..QueueRequest::default() })[0].2,
        "Two. One."
    );
}

#[test]
fn only_the_owner_learns_where_a_personal_proposal_was_made() {
    let (mut desk, mut travel) = (Laptop::new(), Laptop::new());
    let arguments =
        json!({"fact": "I bill weekly.", "memory_type": "PREFERENCE", "project_id": "acme"});
    let id = propose(&mut desk, "editor", arguments);
    desk.meet(&mut travel);
    assert_eq!(only_item(&mut travel).proposed_in, [ProjectId::new("acme")]);

    let project_id = Some(ProjectId::new("acme"));
    travel.decide(id, Decision::Move { scope: ScopeKind::Project, project_id });
    assert_eq!(only_item(&mut travel).proposed_in, []);

    desk.decide(id, Decision::Approve);
    desk.owner().grant(&GrantChange::to_level("other", Level::Verifier)).unwrap();
    let answer = desk.call(Connection::new("other"), "get", json!({"memory_id": id})).to_string();
    assert!(answer.contains("I bill weekly.") && !answer.contains("acme"), "{answer}");
}

#[test]
fn a_conflict_settled_in_opposite_ways_names_the_laptop_that_kept_each_version() {
    let mut laptops = [("Home", "Tea."), ("Work", "Coffee.")].map(|(name, fact)| {
        let mut laptop = Laptop::new();
        let setup = Setup { device_name: Some(name.into()), ..Setup::default() };
        laptop.owner().set_up(&setup).unwrap();
        let draft = Draft { subject: Some("drink".into()), ..Draft::of(fact) };
        let own = laptop.owner().add(&draft).unwrap();
        (laptop, own)
    });
    let [(home, tea), (work, coffee)] = &mut laptops;
    home.meet(work);
    home.owner().resolve(tea.memory_id, tea.record_id).unwrap();
    work.owner().resolve(tea.memory_id, coffee.record_id).unwrap();
    home.meet(work);

    let versions = only_item(home).heads;
    let mut named = Vec::from_iter(versions.iter().map(|it| (&*it.fact, &*it.changed_on)));
    named.sort_unstable();
    assert_eq!(named, [("Coffee.", "Work"), ("Tea.", "Home")]);
}

#[test]
fn each_state_offers_what_can_be_done_in_it() {
    use Operation::*;
    let mut laptop = Laptop::new();
    let id = laptop.propose("I drink tea.");
    assert_eq!(
        only_item(&mut laptop).offers,
        [Approve, Reject, ShelfLife, Move, Edit, MakeShareable]
    );
    let mut after = |decision| laptop.decide(id, decision).offers();
    after(Decision::Private { private: false });
    let current = [Reverify, MarkStale, Retire, ShelfLife, Move, Edit, MakePrivate];
    assert_eq!(after(Decision::Approve), current);
    assert_eq!(after(Decision::MarkStale), [Reverify, Retire, ShelfLife, Edit, MakePrivate]);
    assert_eq!(after(Decision::Retire), [Restore]);
}
