//! The store's own promises, on real files.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use rusqlite::Connection;
use tempfile::TempDir;
use vouchsafe_crdt::{Collection, Digest, MemoryId, Scope};

use crate::schema::{APPLICATION_ID, MIGRATIONS};
use crate::{
    BackupError, BackupReader, Database, DocumentEntry, IndexedState, Mode, Store, StoreError,
    StoredDocument,
};

const DAY: &str = "2031-03-01";

struct Scratch {
    database: Database,
    folder: TempDir,
}

impl Scratch {
    fn with(documents: &[StoredDocument]) -> Self {
        let folder = TempDir::new().unwrap();
        let database = Database::open(&folder.path().join("vault.db")).unwrap();
        let mut scratch = Self { database, folder };
        scratch.write(|store| documents.iter().try_for_each(|it| store.put_document(it)));
        scratch
    }

    fn write(&mut self, work: impl FnOnce(&Store) -> crate::Result<()>) {
        let store = self.database.begin(Mode::Write).unwrap();
        work(&store).unwrap();
        store.commit().unwrap();
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn owes_scrub(&mut self) -> bool {
        self.database.begin(Mode::Read).unwrap().documents().needs_scrub().unwrap()
    }
}

fn document(number: u8, text: &str) -> StoredDocument {
    let (id, digest) = (MemoryId::from_bytes([number; 16]), Digest([number; _]));
    let entry = DocumentEntry { id, collection: Collection::Journal, is_tombstone: false, digest };
    StoredDocument { entry, bytes: text.into() }
}

fn tombstone(number: u8) -> StoredDocument {
    let StoredDocument { entry, bytes } = document(number, "{}");
    StoredDocument { entry: DocumentEntry { is_tombstone: true, ..entry }, bytes }
}

fn read_backup(path: &Path) -> Result<Vec<StoredDocument>, BackupError> {
    let mut reader = BackupReader::open(path)?;
    std::iter::from_fn(|| reader.next_document().transpose()).collect()
}

fn holds(path: &Path, word: &str) -> bool {
    match path.read_dir() {
        Ok(mut entries) => entries.any(|entry| holds(&entry.unwrap().path(), word)),
        Err(_) => String::from_utf8_lossy(&fs::read(path).unwrap()).contains(word),
    }
}

#[test]
fn every_earlier_schema_is_backed_up_and_migrated_with_its_documents() {
    for version in 1..MIGRATIONS.len() {
        let (folder, tea) = (TempDir::new().unwrap(), document(1, "tea"));
        let path = folder.path().join("vault.db");
        let old = Connection::open(&path).unwrap();
        MIGRATIONS[..version].iter().for_each(|step| old.execute_batch(step).unwrap());
        old.pragma_update(None, "user_version", version as u32).unwrap();
        old.pragma_update(None, "application_id", APPLICATION_ID).unwrap();
        let values = (tea.entry.id.as_bytes(), tea.entry.digest.0, &tea.bytes);
        old.execute("INSERT INTO documents VALUES (1, ?, 'journal', 0, ?, ?)", values).unwrap();
        drop(old);

        let mut database = Database::open(&path).unwrap();
        let backups = database.automatic_backups().unwrap();
        assert_eq!(read_backup(&backups[0].path).unwrap(), std::slice::from_ref(&tea));
        let store = database.begin(Mode::Read).unwrap();
        store.documents().check_originals().unwrap();
        assert_eq!(store.documents().document(tea.entry.id).unwrap(), Some(tea));
    }
}

#[test]
fn a_newer_or_foreign_database_is_refused_and_left_alone() {
    let folder = TempDir::new().unwrap();
    let open = |name: &str, sql: &str| {
        let path = folder.path().join(name);
        Connection::open(&path).unwrap().execute_batch(sql).unwrap();
        let (before, refusal) = (fs::read(&path).unwrap(), Database::open(&path).err());
        assert_eq!(fs::read(&path).unwrap(), before);
        refusal
    };
    assert!(matches!(open("a", "PRAGMA user_version = 999"), Some(StoreError::Newer)));
    assert!(matches!(open("b", "CREATE TABLE songs (name)"), Some(StoreError::Foreign)));
}

#[test]
fn a_rewritten_document_is_the_newest_change_and_no_number_is_used_twice() {
    let [tea, cake, coffee] = [document(1, "tea"), document(2, "cake"), document(1, "coffee")];
    let mut scratch = Scratch::with(&[tea, cake.clone(), coffee.clone()]);
    let store = scratch.database.begin(Mode::Write).unwrap();
    assert_eq!(store.documents().changes_since(0).unwrap(), [cake.entry, coffee.entry]);
    let seen = store.documents().last_change().unwrap();
    store.drop_document(coffee.entry.id).unwrap();
    store.put_document(&tombstone(3)).unwrap();
    assert_eq!(store.documents().changes_since(seen).unwrap(), [tombstone(3).entry]);
    drop(store);
    let store = scratch.database.begin(Mode::Read).unwrap();
    assert_eq!(store.documents().document(coffee.entry.id).unwrap(), Some(coffee));
}

#[test]
fn a_backup_reads_back_whole_or_not_at_all() {
    let documents = [document(1, "tea"), tombstone(2)];
    let mut scratch = Scratch::with(&documents);
    let path = scratch.path("backup");
    let store = scratch.database.begin(Mode::Read).unwrap();
    assert_eq!(store.documents().write_backup(&path, 7).unwrap(), 1);
    assert_eq!(BackupReader::open(&path).unwrap().made_at, 7);
    assert_eq!(read_backup(&path).unwrap(), documents);
    let sound = fs::read(&path).unwrap();
    for at in 0..sound.len() {
        let mut changed = sound.clone();
        changed[at] ^= 1;
        for bytes in [&sound[..at], &changed, &[&sound[..], &[0]].concat()] {
            fs::write(&path, bytes).unwrap();
            assert!(read_backup(&path).is_err(), "at byte {at}");
        }
    }
}

#[test]
fn a_scrub_takes_what_was_erased_from_every_file_but_not_what_was_only_lost() {
    let [erased, expired, lost] =
        [(1, "zqxjvk"), (2, "qzxwvu"), (3, "tea")].map(|(number, text)| document(number, text));
    let mut scratch = Scratch::with(&[erased, expired.clone(), lost.clone()]);
    scratch.database.back_up_daily(DAY, 0).unwrap();
    scratch.write(|store| {
        store.put_document(&tombstone(1))?;
        store.drop_document(lost.entry.id)?;
        store.expire_document(expired.entry.id)
    });
    scratch.database.scrub().unwrap();
    assert!(!holds(scratch.folder.path(), "zqxjvk") && !holds(scratch.folder.path(), "qzxwvu"));
    let backups = scratch.database.automatic_backups().unwrap();
    assert_eq!(read_backup(&backups[0].path).unwrap(), [tombstone(1), lost]);
    assert!(!scratch.owes_scrub());
}

/// Holds SQLite to what a scrub relies on. Earlier versions left copies behind when rows moved.
#[test]
fn no_copy_of_a_deleted_row_is_left_however_pages_split_and_join() {
    let mut scratch = Scratch::with(&[]);
    let drawn = |number: u32| blake3::hash(&number.to_be_bytes());
    let mut living = BTreeSet::new();
    for (round, kept_of_256) in (0..).zip([230, 128, 200, 150]) {
        scratch.write(|store| {
            for number in round * 800..(round + 1) * 800 {
                let size =
                    [5, 20, 90, 300, 900, 5000][usize::from(drawn(number).as_bytes()[0]) % 6];
                let key = format!("{} note<{number}>", drawn(number));
                store.local().set(&key, &"-".repeat(size))?;
                living.insert(number);
            }
            let goes = |number: &u32| drawn(*number).as_bytes()[1 + round as usize] >= kept_of_256;
            for number in living.extract_if(.., goes) {
                store.local().clear(&format!("{} note<{number}>", drawn(number)))?;
            }
            store.schedule_scrub()
        });
        let size = scratch.database.size();
        scratch.database.scrub().unwrap();
        assert_eq!(scratch.database.size(), size, "it was vacuumed");
        let [mut in_the_file, in_the_log] = ["vault.db", "vault.db-wal"].map(|name| {
            let bytes = fs::read(scratch.path(name)).unwrap();
            let text = String::from_utf8_lossy(&bytes);
            let notes = text.split("note<").skip(1);
            Vec::from_iter(notes.filter_map(|rest| rest.split_once('>')?.0.parse::<u32>().ok()))
        });
        in_the_file.sort_unstable();
        assert_eq!(in_the_file, Vec::from_iter(living.iter().copied()));
        // Noting that the scrub is done writes a page of them again.
        assert!(in_the_log.iter().all(|number| living.contains(number)));
    }
}

#[test]
fn a_scrub_that_fails_stays_owed() {
    let mut scratch = Scratch::with(&[]);
    scratch.write(|store| store.schedule_scrub_with_corrupt_copies());
    for folder in ["upkeep.lock", "damaged-1"] {
        fs::create_dir(scratch.path(folder)).unwrap();
    }
    assert!(scratch.database.scrub().is_err() && scratch.owes_scrub());
    fs::remove_dir(scratch.path("upkeep.lock")).unwrap();
    Database::open(&scratch.path("vault.db")).unwrap().scrub().unwrap();
    assert!(!scratch.owes_scrub() && !scratch.path("damaged-1").exists());

    fs::create_dir(scratch.path("damaged-2")).unwrap();
    scratch.write(|store| store.schedule_scrub());
    scratch.database.scrub().unwrap();
    assert!(scratch.path("damaged-2").exists());
}

#[test]
fn tallies_add_up_within_a_transaction_and_across_them() {
    let mut scratch = Scratch::with(&[]);
    for (changes, expected) in [
        (
            &[(IndexedState::Candidate, 3), (IndexedState::Candidate, -1)],
            (IndexedState::Candidate, 2),
        ),
        (
            &[(IndexedState::Candidate, -2), (IndexedState::Verified, 2)],
            (IndexedState::Verified, 2),
        ),
    ] {
        scratch.write(|store| {
            changes
                .iter()
                .for_each(|(state, by)| store.count(*state, Scope::GlobalUser.key(), *by));
            Ok(())
        });
        let tallies = scratch.database.begin(Mode::Read).unwrap().index().tallies().unwrap();
        assert_eq!(Vec::from_iter(tallies.iter().map(|it| (it.state, it.total))), [expected]);
    }
}

#[test]
fn while_one_writes_others_read_and_back_up_but_a_note_gives_up() {
    let mut scratch = Scratch::with(&[document(1, "tea")]);
    let mut other = Database::open(&scratch.path("vault.db")).unwrap();
    let writing = scratch.database.begin(Mode::Write).unwrap();
    writing.put_document(&document(2, "cake")).unwrap();
    assert!(matches!(other.begin(Mode::Note).err(), Some(StoreError::Busy)));
    other.back_up_daily(DAY, 0).unwrap();
    let backups = other.automatic_backups().unwrap();
    assert_eq!(read_backup(&backups[0].path).unwrap(), [document(1, "tea")]);
    writing.commit().unwrap();
    assert_eq!(other.begin(Mode::Note).unwrap().documents().changes_since(0).unwrap().len(), 2);
}
