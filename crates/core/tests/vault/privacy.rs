//! `private` is set once, passes to corrections, and is cleared by the owner alone.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{RngSeed, TestRunner};
use serde_json::{Value, json};
use vouchsafe_core::agent::Connection;
use vouchsafe_core::crdt::{
    Actor, Collection, Content, Level, MemoryDocument, MemoryId, MemoryType, ProjectId, RecordId,
    Revision, Scope, Standing, Verification, VerifiedBy,
};
use vouchsafe_core::memory::{Draft, Record, State};
use vouchsafe_core::owner::agents::GrantChange;
use vouchsafe_core::owner::decide::Decision;
use vouchsafe_store::{DocumentEntry, StoredDocument};

use crate::laptop::Laptop;

const APP: &str = "example.org/app";

fn of_app(fact: &str, private: Option<bool>) -> Draft {
    Draft { project_id: Some(APP.into()), private, ..Draft::of(fact) }
}

impl Laptop {
    fn add_to_app(&mut self, fact: &str, private: Option<bool>) -> Record {
        self.owner().add(&of_app(fact, private)).unwrap()
    }

    fn call_in_app(&mut self, agent: &str, tool: &str, mut arguments: Value) -> Value {
        self.owner().grant(&GrantChange::to_level(agent, Level::Verifier)).unwrap();
        arguments["project_id"] = APP.into();
        self.call(Connection::new(agent), tool, arguments)
    }

    fn verify_against(&mut self, record: &Record, source: &str) -> Value {
        let arguments = json!({
            "memory_id": record.memory_id, "mode": "REVERIFY", "private": false,
            "expected_revision": record.revision, "expected_record_id": record.record_id,
            "verification": {"source_provenance": {"source_class": "REPO", "source_ref": source}},
        });
        self.call_in_app("checker", "update", arguments)
    }

    /// Whether each Current fact is private.
    fn privacy(&mut self) -> Vec<bool> {
        self.records(Some(State::Current)).iter().map(|record| record.private).collect()
    }
}

#[test]
fn a_new_fact_is_private_by_its_type_or_source_or_on_request() {
    let mut laptop = Laptop::new();
    laptop.add_to_app("Uses pnpm.", None);
    let source = |name| json!({"source_provenance": {"source_ref": name}});
    let cases = [
        (json!({}), false),
        (json!({"private": "TRUE"}), true),
        (json!({"memory_type": "USER_FACT", "scope": "PROJECT", "private": false}), true),
        (source("CLAUDE.local.md#L3"), true),
        (source("notes/MEMORY.md"), true),
        (source("docs/memory-use.md"), false),
    ];
    for (number, (mut arguments, private)) in cases.into_iter().enumerate() {
        arguments["fact"] = format!("Fact {number}.").into();
        let answer = laptop.call_in_app("editor", "store", arguments);
        assert_eq!(answer["results"][0]["private"], private, "{answer}");
    }
    let again = json!({"fact": "Uses pnpm.", "private": true});
    assert_eq!(laptop.call_in_app("editor", "store", again)["status"], "DUPLICATE");
    assert_eq!(laptop.privacy(), [true]);
}

#[test]
fn a_later_source_changes_nothing() {
    let mut laptop = Laptop::new();
    let record = laptop.add_to_app("Uses pnpm.", None);
    assert_eq!(laptop.verify_against(&record, "CLAUDE.local.md")["status"], "OK");
    assert_eq!(laptop.privacy(), [false]);
}

#[test]
fn what_the_owner_clears_stays_cleared() {
    let mut laptop = Laptop::new();
    let old = laptop.add_to_app("The rate is 500.", Some(true));
    let draft = Draft { private: Some(false), ..Draft::of("The rate is public.") };
    let new = laptop.owner().edit(old.memory_id.into(), &draft, true).unwrap();
    let newest = laptop.replace(new.memory_id, "The rate is on the site.");
    laptop.owner().reindex().unwrap();
    assert_eq!(laptop.privacy(), [false]);

    let mut owner = laptop.owner();
    let set = owner
        .undoably(|owner| {
            owner.decide(newest.memory_id.into(), &Decision::Private { private: true })
        })
        .unwrap();
    assert_eq!((set.outcome.memory_id, set.outcome.private), (newest.memory_id, true));
    assert_eq!(owner.undo(&set.undo.unwrap()).unwrap(), []);
    assert_eq!(laptop.privacy(), [false]);
}

#[test]
fn a_correction_made_while_apart_becomes_private_too() {
    let (mut desk, mut travel) = (Laptop::new(), Laptop::new());
    let id = desk.add_to_app("The rate is 500.", None).memory_id;
    desk.meet(&mut travel);
    desk.owner().decide(id.into(), &Decision::Private { private: true }).unwrap();
    travel.replace(id, "The rate is 600.");
    desk.meet(&mut travel);
    assert_eq!([desk.privacy(), travel.privacy()], [[true], [true]]);
}

/// A fact from `CLAUDE.local.md` and two corrections, as 0.1.0 wrote them.
fn without_the_field() -> Vec<StoredDocument> {
    let id = |number: u8| MemoryId::from_random([number; 16]);
    let document = |number: u8| {
        let scope = Scope::Project { project_id: ProjectId::new(APP) };
        let mut content =
            Content::new(format!("Host {number}."), scope, MemoryType::ProjectLearnedFact);
        content.provenance.source_ref = (number == 1).then(|| "CLAUDE.local.md#L1".into());
        let verified = Verification { at: 0, verifier: Actor::Owner, method: VerifiedBy::Owner };
        let revision = Revision {
            standing: Standing::Verified,
            verification: Some(verified),
            supersedes: (number > 1).then(|| id(number - 1)),
            ..Revision::first(RecordId::from_random([number; 16]), content, Actor::Owner, "old", 0)
        };
        let mut memory = MemoryDocument::create(id(number), revision).unwrap();
        let (collection, digest) = (Collection::Knowledge, memory.document().digest());
        let entry = DocumentEntry { id: id(number), collection, is_tombstone: false, digest };
        StoredDocument { entry, bytes: memory.document().save().unwrap() }
    };
    [1, 2, 3].map(document).into()
}

#[test]
fn facts_of_the_first_release_become_private_in_any_order_and_without_a_conflict() {
    let (mut desk, mut travel) = (Laptop::new(), Laptop::new());
    let mut documents = without_the_field();
    desk.receive(&documents);
    documents.reverse();
    travel.receive(&documents);
    assert_eq!([desk.privacy(), travel.privacy()], [[true], [true]]);

    desk.meet(&mut travel);
    for earlier in &documents[1..] {
        desk.owner().forget(earlier.entry.id, false).unwrap();
    }
    desk.owner().reindex().unwrap();
    let left = desk.records(None);
    let left = Vec::from_iter(left.iter().map(|it| (it.state(), it.revision, it.private)));
    assert_eq!(left, [(State::Current, 1, true)]);
}

#[test]
fn a_mark_that_arrives_late_reaches_every_branch_of_what_replaces_the_fact() {
    let id = |number: u8| MemoryId::from_random([number; 16]);
    let document = |number: u8, replaces: Option<u8>, is_verified: bool| {
        let scope = Scope::Project { project_id: ProjectId::new(APP) };
        let content =
            Content::new(format!("Host {number}."), scope, MemoryType::ProjectLearnedFact);
        let verified = Verification { at: 0, verifier: Actor::Owner, method: VerifiedBy::Owner };
        let revision = Revision {
            standing: if is_verified { Standing::Verified } else { Standing::Candidate },
            verification: is_verified.then_some(verified),
            supersedes: replaces.map(id),
            ..Revision::first(RecordId::from_random([number; 16]), content, Actor::Owner, "a", 0)
        };
        MemoryDocument::create(id(number), revision).unwrap()
    };
    let stored = |memory: &mut MemoryDocument| {
        let (collection, digest) = (Collection::Knowledge, memory.document().digest());
        let entry = DocumentEntry { id: memory.id(), collection, is_tombstone: false, digest };
        StoredDocument { entry, bytes: memory.document().save().unwrap() }
    };
    let mut all = Vec::from_iter((1..=4).map(|n| document(n, (n > 1).then(|| n - 1), true)));
    all.push(document(9, Some(1), false));
    let mut laptop = Laptop::new();
    laptop.receive(&Vec::from_iter(all.iter_mut().map(stored)));
    assert!(laptop.records(None).iter().all(|record| !record.private));

    all[0].mark_private().unwrap();
    laptop.receive(&[stored(&mut all[0])]);
    assert_eq!(Vec::from_iter(laptop.records(None).iter().map(|it| it.private)), [true; 5]);
}

/// Any step but the owner's clearing. New words keep the first word of those that they correct.
fn take_step(laptop: &mut Laptop, kind: u8, record: &Record, number: usize) {
    let family = record.fact.split(' ').next().unwrap();
    let (id, words) = (record.memory_id, format!("{family} {number}"));
    let mut decide = |decision| drop(laptop.owner().decide(id.into(), &decision));
    match kind {
        0 | 1 => decide(Decision::Approve),
        2 => decide(Decision::Retire),
        3 => decide(Decision::Restore),
        4 => drop(laptop.owner().replace(id.into(), &words)),
        5 => drop(laptop.owner().edit(id.into(), &Draft::of(words), false)),
        6 => drop(laptop.owner().resolve_with(id, &words)),
        7 => drop(laptop.verify_against(record, "README.md")),
        8 => {
            let arguments = json!({"fact": words, "replaces": id, "private": false});
            laptop.call_in_app("editor", "store", arguments);
        }
        9 => {
            let arguments = json!({
                "memory_id": id, "mode": "REPLACE", "expected_revision": record.revision,
                "replacement": {"fact": words, "private": false},
            });
            laptop.call_in_app("editor", "update", arguments);
        }
        10 if record.state() == State::Current => {
            let draft = Draft { subject: record.subject.clone(), ..of_app(&words, Some(false)) };
            laptop.owner().add(&draft).unwrap();
            laptop.owner().add(&of_app(&words, Some(false))).unwrap();
        }
        11 if record.state() == State::History => drop(laptop.owner().forget(id, false)),
        12 => {
            let mut owner = laptop.owner();
            let replaced = owner.undoably(|owner| owner.replace(id.into(), &words));
            replaced.ok().and_then(|it| it.undo).map(|undo| owner.undo(&undo).unwrap());
        }
        _ => drop(laptop.owner().reindex().unwrap()),
    }
}

#[test]
fn private_is_cleared_only_by_the_owner() {
    let config = ProptestConfig {
        cases: 40,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    let steps = prop::collection::vec((0..2_usize, 0..17_u8, any::<Index>()), 1..30);
    let outcome = TestRunner::new(config).run(&steps, |steps| {
        let mut laptops = [Laptop::new(), Laptop::new()];
        for laptop in &mut laptops {
            for (family, private) in [("Secret", Some(true)), ("Shared", None)] {
                let draft = Draft { subject: Some(family.into()), ..of_app(family, private) };
                laptop.owner().add(&draft).unwrap();
            }
        }
        for (number, (at, kind, choice)) in steps.into_iter().enumerate() {
            let records = laptops[at].records(None);
            if kind > 13 || records.is_empty() {
                let [desk, travel] = &mut laptops;
                desk.meet(travel);
            } else {
                take_step(&mut laptops[at], kind, choice.get(&records), number);
            }
            for record in laptops.iter_mut().flat_map(|laptop| laptop.records(None)) {
                prop_assert_eq!(record.private, record.fact.starts_with("Secret"), "{:?}", record);
            }
        }
        Ok(())
    });
    outcome.unwrap();
}
