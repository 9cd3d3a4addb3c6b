//! Damaged projections and documents, and data from a newer version.

use automerge::transaction::Transactable;
use automerge::{AutoCommit, ROOT, ReadDoc};
use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::json;
use vouchsafe_core::agent::Connection;
use vouchsafe_core::crdt::{Level, MemoryId, SettingsDocument};
use vouchsafe_core::memory::{Draft, State};
use vouchsafe_core::owner::agents::GrantChange;
use vouchsafe_core::owner::decide::Decision;
use vouchsafe_core::owner::listing::Listing;
use vouchsafe_core::replica::StoredDocument;
use vouchsafe_core::{ErrorCode, Vault};

use crate::histories::runner;
use crate::laptop::Laptop;

const TEA: &str = "I drink tea.";

fn recall(laptop: &mut Laptop) -> serde_json::Value {
    laptop.call(Connection::new("reader"), "search", json!({"query": "tea"}))["results"][0]["fact"]
        .clone()
}

fn altered(mut document: StoredDocument, change: impl FnOnce(&mut AutoCommit)) -> StoredDocument {
    let mut automerge = AutoCommit::load(&document.bytes).unwrap();
    change(&mut automerge);
    document.bytes = automerge.save();
    document
}

/// Rewrites the JSON of a document's only revision.
fn with_revision(
    document: StoredDocument,
    change: impl FnOnce(&mut serde_json::Value),
) -> StoredDocument {
    altered(document, |automerge| {
        let key = automerge.keys(ROOT).find(|key| key.starts_with("revision/")).unwrap();
        let (json, _) = automerge.get(ROOT, &key).unwrap().unwrap();
        let mut revision = serde_json::from_str(json.as_str().unwrap()).unwrap();
        change(&mut revision);
        automerge.put(ROOT, key, revision.to_string()).unwrap();
    })
}

#[test]
fn a_missing_damaged_or_outdated_index_mends_itself() {
    for damage in [
        "DROP TABLE memories",
        "DROP TABLE postings",
        "DROP TABLE unfiled",
        "DELETE FROM memories",
        "UPDATE memories SET heads = x'0100'",
        "INSERT INTO postings VALUES (0, 'tea', 0, x'ffffffffffffffffffff')",
        "DELETE FROM memories; DELETE FROM unfiled; UPDATE local SET value = '0' WHERE key = 'projection-version'",
    ] {
        let mut laptop = Laptop::new();
        laptop.add(TEA);
        laptop.database().execute_batch(damage).unwrap();
        laptop.restart();
        assert_eq!(recall(&mut laptop), TEA, "{damage}");
    }
}

#[test]
fn rights_never_come_from_a_damaged_or_stale_transcript_of_the_settings() {
    for value in ["replace(value, 'none', 'verifier')", "(SELECT * FROM earlier)", "'[]'"] {
        let mut laptop = Laptop::new();
        let (database, key) = (laptop.database(), "key = 'settings-transcript'");
        laptop.add(TEA);
        laptop.owner().grant(&GrantChange::to_level("reader", Level::Verifier)).unwrap();
        let keep = format!("CREATE TEMP TABLE earlier AS SELECT value FROM local WHERE {key}");
        database.execute_batch(&keep).unwrap();
        laptop.owner().grant(&GrantChange::to_level("reader", Level::None)).unwrap();
        let damage = format!("UPDATE local SET value = {value} WHERE {key} AND value != {value}");
        assert_eq!(database.execute(&damage, []).unwrap(), 1, "{value}");
        laptop.restart();
        assert_eq!(laptop.owner().agent_named("reader").unwrap().write_profile, Level::None);
    }
}

#[test]
fn a_vault_upgraded_under_a_running_process_is_refused_and_left_alone() {
    for upgrade in [
        "PRAGMA user_version = 99",
        "UPDATE local SET value = '99' WHERE key = 'projection-version'",
    ] {
        let mut laptop = Laptop::new();
        laptop.add(TEA);
        let database = laptop.database();
        database.execute_batch(upgrade).unwrap();
        let changes =
            || database.query_row("PRAGMA data_version", [], |row| row.get::<_, i64>(0)).unwrap();
        let before = changes();
        for refusal in [
            laptop.owner().add(&Draft::of("More.")).unwrap_err(),
            laptop.owner().list(&Listing::default()).unwrap_err(),
            laptop.owner().reindex().unwrap_err(),
        ] {
            assert_eq!(refusal.error_code, ErrorCode::BackendUnavailable);
            assert!(refusal.to_string().contains("newer version"), "{refusal}");
        }
        assert_eq!(changes(), before);
    }
}

#[test]
fn another_programs_database_is_left_alone() {
    let folder = tempfile::TempDir::new().unwrap();
    let path = folder.path().join("vault.db");
    rusqlite::Connection::open(&path).unwrap().execute_batch("CREATE TABLE theirs (a)").unwrap();
    let before = std::fs::read(&path).unwrap();
    assert!(
        Vault::open(folder.path()).err().unwrap().to_string().contains("not a Vouchsafe database")
    );
    assert_eq!(std::fs::read(&path).unwrap(), before);
}

#[test]
#[cfg(unix)]
fn a_write_to_a_deleted_vault_is_not_acknowledged() {
    let mut laptop = Laptop::new();
    std::fs::remove_file(laptop.vault.home().join("vault.db")).unwrap();
    assert_eq!(
        laptop.owner().add(&Draft::of(TEA)).unwrap_err().error_code,
        ErrorCode::BackendUnavailable
    );
}

#[test]
fn a_damaged_document_costs_no_other_and_a_good_copy_mends_it() {
    let mut laptop = Laptop::new();
    let tea = laptop.add(TEA);
    laptop.add("I live by the sea.");
    let good = laptop.document(tea);
    laptop
        .database()
        .execute("UPDATE documents SET bytes = x'00' WHERE id = ?", [tea.as_bytes()])
        .unwrap();
    assert_eq!(laptop.owner().reindex().unwrap(), 1);
    assert_eq!(laptop.facts(State::Current), ["I live by the sea."]);
    assert!(laptop.documents().iter().all(|sent| sent.entry.id != tea), "sync would pass it on");
    laptop.receive(&[good]);
    assert_eq!(recall(&mut laptop), TEA);
}

#[test]
fn a_newer_document_is_kept_and_passed_on_but_not_served_and_can_be_forgotten() {
    let (mut home, mut work) = (Laptop::new(), Laptop::new());
    let tea = home.add(TEA);
    let older = home.document(tea);
    home.receive(&[altered(older.clone(), |document| {
        document.put(ROOT, "format", 3_u64).unwrap()
    })]);
    home.meet(&mut work);
    assert_eq!(work.document(tea), home.document(tea));
    assert_eq!((home.records(None), work.records(None)), (vec![], vec![]));

    let mut forgetful = Laptop::new();
    forgetful.receive(&[older]);
    forgetful.owner().forget(tea, false).unwrap();
    work.meet(&mut forgetful);
    assert!(work.document(tea).entry.is_tombstone);
}

#[test]
fn only_what_cannot_be_read_is_forgotten_unseen() {
    let mut laptop = Laptop::new();
    let [tea, jam, gone] = [TEA, "I eat jam.", "My locker is 7."].map(|fact| laptop.add(fact));
    laptop.owner().forget(gone, false).unwrap();
    laptop.owner().grant(&GrantChange::to_level("reader", Level::None)).unwrap();
    let newer = altered(laptop.document(tea), |it| it.put(ROOT, "format", 3_u64).unwrap());
    laptop.receive(&[newer]);
    let ids = [tea, jam, gone, SettingsDocument::ID];
    let unreadable = ids.map(|id| laptop.owner().is_unreadable(id).unwrap());
    assert_eq!(unreadable, [true, false, false, false]);

    laptop.owner().forget_each(&[tea, SettingsDocument::ID], false).unwrap();
    assert_eq!(ids.map(|id| laptop.document(id).entry.is_tombstone), [true, false, true, false]);
}

#[test]
fn unknown_fields_survive_a_merge_and_a_revision() {
    let (mut home, mut work) = (Laptop::new(), Laptop::new());
    let tea = home.add(TEA);
    let later = with_revision(home.document(tea), |revision| {
        revision["content"]["colour"] = "green".into()
    });
    work.receive(&[altered(later, |document| document.put(ROOT, "pinned", true).unwrap())]);
    let head = work.decide(tea, Decision::Reverify).record_id;

    let document = AutoCommit::load(&work.document(tea).bytes).unwrap();
    let (revision, _) = document.get(ROOT, format!("revision/{head}")).unwrap().unwrap();
    assert!(revision.as_str().unwrap().contains(r#""colour":"green""#));
    assert!(document.get(ROOT, "pinned").unwrap().is_some());
}

#[test]
fn a_merge_cannot_forge_a_verification_or_rewrite_history() {
    let mut home = Laptop::new();
    let id = home.propose(TEA);
    let honest = home.document(id);
    let verified_by = |verifier: serde_json::Value| {
        with_revision(honest.clone(), |revision| {
            revision["standing"] = "verified".into();
            revision["verification"] = verifier;
        })
    };
    let mut renamed = honest.clone();
    renamed.entry.id = MemoryId::from_random([7; 16]);
    for forged in [
        verified_by(json!(null)),
        verified_by(json!({"at": 0, "verifier": {"agent": "editor"}, "method": "AUTOMATED_CHECK"})),
        verified_by(json!({"at": 0, "verifier": {"agent": "other"}, "method": "OWNER"})),
        with_revision(honest.clone(), |revision| {
            revision["content"]["fact"] = "x".repeat(5000).into()
        }),
        StoredDocument { bytes: vec![0; 5 << 20], ..honest.clone() },
        renamed,
    ] {
        let mut work = Laptop::new();
        assert_eq!(work.vault.replica().merge(&[forged]).unwrap().len(), 1);
        assert_eq!(work.documents(), []);
    }
    let reworded =
        with_revision(honest.clone(), |revision| revision["content"]["fact"] = "Other.".into());
    assert_eq!(home.vault.replica().merge(&[reworded]).unwrap().len(), 1);
    assert_eq!(home.document(id), honest);
}

#[test]
fn mangled_bytes_change_nothing() {
    let (mut home, mut work) = (Laptop::new(), Laptop::new());
    let tea = home.add(TEA);
    home.meet(&mut work);
    work.decide(tea, Decision::Retire);
    let (sent, before, home) =
        (work.document(tea), home.documents(), std::cell::RefCell::new(home));
    let outcome =
        runner(8, 300).run(&(any::<Index>(), 1..=255_u8, any::<bool>()), |(at, flip, cut)| {
            let mut mangled = sent.clone();
            let at = at.index(mangled.bytes.len());
            if cut {
                mangled.bytes.truncate(at)
            } else {
                mangled.bytes[at] ^= flip
            }
            prop_assert_eq!(home.borrow_mut().vault.replica().merge(&[mangled]).unwrap().len(), 1);
            prop_assert_eq!(&home.borrow_mut().documents(), &before);
            Ok(())
        });
    outcome.unwrap();
}
