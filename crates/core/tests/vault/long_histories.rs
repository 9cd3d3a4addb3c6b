//! Memories that were confirmed or replaced very often.

use automerge::transaction::Transactable;
use automerge::{AutoCommit, ROOT};
use vouchsafe_core::Vault;
use vouchsafe_core::crdt::{Document, MemoryDocument, MemoryId, RecordId, Revision};
use vouchsafe_core::memory::{Draft, State};
use vouchsafe_core::owner::decide::Decision;
use vouchsafe_core::replica::StoredDocument;

use crate::laptop::Laptop;

const FACT: &str = "My locker is next to zqxjvk.";

/// Gives a memory more revisions like its head, as 0.1.0 did: without ever rolling over.
fn age(laptop: &mut Laptop, id: MemoryId, times: u32, change: impl Fn(&mut Revision)) {
    let stored = laptop.document(id);
    let mut next = MemoryDocument::load(id, &stored.bytes).unwrap().heads().merged();
    let mut document = AutoCommit::load(&stored.bytes).unwrap();
    change(&mut next);
    for _ in 0..times {
        let hash = *blake3::hash(next.id.as_bytes()).as_bytes();
        next.id = RecordId::from_random(std::array::from_fn(|at| hash[at]));
        next.number += 1;
        let json = serde_json::to_string(&next).unwrap();
        document.put(ROOT, format!("revision/{}", next.id), json).unwrap();
        document.put(ROOT, "head", next.id.to_string()).unwrap();
        document.commit();
    }
    laptop.receive(&[StoredDocument { bytes: document.save(), ..stored }]);
}

fn revisions(laptop: &mut Laptop, id: MemoryId) -> usize {
    laptop.owner().show(id).unwrap().revisions.len()
}

#[test]
fn a_document_with_no_room_for_another_revision_is_freed() {
    let mut laptop = Laptop::new();
    let id = laptop.add(FACT);
    age(&mut laptop, id, 66, |next| {
        next.unknown.insert("later".into(), "a".repeat(251_000).into());
    });
    assert_eq!(revisions(&mut laptop, id), 67);
    let retired = laptop.decide(id, Decision::Retire);
    assert_eq!((retired.memory_id, retired.revision), (id, 68));
    assert_eq!(laptop.facts(State::History), [FACT]);
    laptop.decide(id, Decision::Restore);
    assert_eq!(laptop.facts(State::Current), [FACT]);
}

#[test]
fn laptops_that_roll_over_apart_lose_no_decision_and_forget_all_of_it() {
    let (mut home, mut work, mut drawer) = (Laptop::new(), Laptop::new(), Laptop::new());
    let id = home.add(FACT);
    home.meet(&mut drawer);
    age(&mut home, id, 140, |_| {});
    home.meet(&mut work);
    let backup = home.document(id);

    home.decide(id, Decision::Reverify);
    work.decide(id, Decision::MarkStale);
    home.meet(&mut work);
    assert_eq!(home.facts(State::Stale), [FACT]);
    assert!(revisions(&mut home, id) < 40);

    drawer.decide(id, Decision::Retire);
    work.meet(&mut drawer);
    assert_eq!(work.facts(State::History), [FACT]);
    work.decide(id, Decision::Restore);
    work.decide(id, Decision::Reverify);
    work.receive(&[backup, drawer.document(id)]);
    let digest = Document::load(&work.document(id).bytes).unwrap().digest();
    for laptop in [&mut home, &mut drawer] {
        laptop.meet(&mut work);
        assert_eq!(laptop.facts(State::Current), [FACT]);
        assert_eq!(laptop.document(id).entry.digest, digest);
    }

    home.owner().forget(id, false).unwrap();
    home.meet(&mut work);
    assert!(!home.any_file_holds("zqxjvk") && !work.any_file_holds("zqxjvk"));
}

#[test]
fn replacements_far_apart_on_one_chain_are_a_conflict_in_any_order_of_arrival() {
    let (mut home, mut work) = (Laptop::new(), Laptop::new());
    let mut newest = home.add("The build is 0.");
    home.meet(&mut work);
    work.replace(newest, "The build is unknown.");
    for build in 1..30 {
        newest = home.replace(newest, &format!("The build is {build}.")).memory_id;
    }
    let mut by_id = home.documents();
    by_id.sort_by_key(|document| document.entry.id);
    work.receive(&by_id);
    home.meet(&mut work);
    for laptop in [&mut home, &mut work] {
        assert_eq!(laptop.facts(State::Conflict), ["The build is 29.", "The build is unknown."]);
        assert!(!Vault::examine(laptop.vault.home()).unwrap().index_was_rebuilt);
    }
}

#[test]
fn words_that_come_and_go_on_one_subject_are_new_each_time() {
    let mut laptop = Laptop::new();
    for fact in ["The build is red.", "The build is green."].repeat(12) {
        laptop.owner().add(&Draft { subject: Some("build".into()), ..Draft::of(fact) }).unwrap();
        assert_eq!(laptop.facts(State::Current), [fact]);
    }
    assert_eq!(laptop.facts(State::History).len(), 23);
    assert!(!Vault::examine(laptop.vault.home()).unwrap().index_was_rebuilt);
}
