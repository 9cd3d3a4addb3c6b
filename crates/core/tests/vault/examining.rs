//! What a thorough look at a vault finds, and mends.

use vouchsafe_core::Vault;
use vouchsafe_core::memory::State;
use vouchsafe_core::owner::decide::Decision;
use vouchsafe_core::refusal::VaultRefusal;
use vouchsafe_core::repair::Examination;

use crate::laptop::Laptop;

fn examine(laptop: &Laptop) -> Examination {
    Vault::examine(laptop.vault.home()).unwrap()
}

fn stocked() -> Laptop {
    let mut laptop = Laptop::new();
    let [_, jam, locker] = ["I drink tea.", "I eat jam.", "My locker is 7."].map(|f| laptop.add(f));
    laptop.decide(jam, Decision::Retire);
    laptop.owner().forget(locker, false).unwrap();
    laptop.propose("I ride a bike.");
    laptop
}

#[test]
fn a_sound_vault_is_left_as_it_is() {
    let found = examine(&stocked());
    let sound = Examination {
        damage: None,
        unwritable: None,
        free_bytes: found.free_bytes,
        memories: 3,
        damaged_documents: vec![],
        newer_documents: 0,
        index_was_rebuilt: false,
    };
    assert_eq!(found, sound);
}

#[test]
fn an_index_that_is_wrong_without_failing_is_rebuilt() {
    for damage in [
        "DELETE FROM memories WHERE shelf = 'verified'",
        "UPDATE memories SET shelf = 'verified'",
        "UPDATE memories SET heads = CAST(replace(heads, 'drink', 'blend') AS BLOB)",
        "UPDATE tallies SET total = 9",
        "DELETE FROM unfiled; DELETE FROM filed",
        "INSERT INTO postings VALUES (0, 'gin', 1, x'000200')",
        "DROP TABLE postings",
        "DELETE FROM links",
        "DELETE FROM places",
        "DELETE FROM epitaphs",
        "DELETE FROM vector_state",
        "UPDATE documents SET digest = randomblob(16) WHERE collection = 'knowledge'",
    ] {
        let mut laptop = stocked();
        laptop.database().execute_batch(damage).unwrap();
        let found = examine(&laptop);
        assert_eq!((found.index_was_rebuilt, found.damage), (true, None), "{damage}");
        assert!(!examine(&laptop).index_was_rebuilt, "{damage}");
        assert_eq!(laptop.facts(State::Current), ["I drink tea."], "{damage}");
    }
}

#[test]
fn damaged_documents_are_counted_and_kept_out_of_sync() {
    let mut laptop = stocked();
    let sea = laptop.add("I live by the sea.");
    let damage = "UPDATE documents SET bytes = x'00' WHERE id = ?";
    laptop.database().execute(damage, [sea.as_bytes()]).unwrap();
    let found = examine(&laptop);
    assert_eq!((found.memories, found.damaged_documents, found.damage), (3, vec![sea], None));
    assert!(laptop.documents().iter().all(|sent| sent.entry.id != sea));
}

#[test]
fn damage_beyond_the_index_is_reported_with_its_remedy() {
    let laptop = stocked();
    laptop.database().execute_batch("DROP TABLE receipts; DELETE FROM links").unwrap();
    assert!(examine(&laptop).damage.unwrap().to_string().contains("vouchsafe backup restore"));
}

#[test]
fn no_vault_is_made_and_no_corrupt_one_is_touched() {
    let folder = tempfile::TempDir::new().unwrap();
    assert_eq!(Vault::examine(folder.path()).unwrap_err().of_the_vault(), None);
    assert!(!Vault::exists(folder.path()));
    let path = folder.path().join("vault.db");
    for corrupt in [Vec::new(), vec![7; 8192]] {
        std::fs::write(&path, &corrupt).unwrap();
        assert!(matches!(
            Vault::examine(folder.path()).unwrap_err().of_the_vault(),
            Some(VaultRefusal::Corrupt { .. })
        ));
        assert_eq!(std::fs::read(&path).unwrap(), corrupt);
    }
}
