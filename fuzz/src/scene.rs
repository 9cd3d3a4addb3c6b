//! A real vault that is the same for every input: the memories in `scene/`, and a paired laptop.

use std::cell::Cell;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use iroh::SecretKey;
use tempfile::TempDir;
use vouchsafe_core::Vault;
use vouchsafe_core::agent::Connection;
use vouchsafe_core::crdt::{
    Claim, Collection, DocumentError, Level, MemoryDocument, MemoryId, Millis,
};
use vouchsafe_core::memory::{Draft, Record, State};
use vouchsafe_core::owner::agents::GrantChange;
use vouchsafe_core::owner::journal::JournalListing;
use vouchsafe_core::owner::listing::Listing;
use vouchsafe_core::owner::{Owner, Presence};
use vouchsafe_core::replica::{DocumentEntry, Replica, StoredDocument};
use vouchsafe_sync::Identity;

use crate::{document_from, files_in, folder};

const NOW: Millis = 1_800_000_000_000;
/// A verifier with the journal.
pub const AGENT: &str = "editor";
/// In a fact of another agent's tool environment.
pub const OUT_OF_SCOPE: &str = "zqhidden";

pub static MEMORIES: LazyLock<Vec<StoredDocument>> = LazyLock::new(|| {
    files_in(&folder("scene")).iter().map(|script| document_from(script, &[]).unwrap()).collect()
});
pub static THIS_LAPTOP: LazyLock<Identity> = LazyLock::new(|| identity(1));
pub static PAIRED_LAPTOP: LazyLock<Identity> = LazyLock::new(|| identity(2));
pub static STRANGER: LazyLock<Identity> = LazyLock::new(|| identity(3));
static DATABASE: LazyLock<Vec<u8>> = LazyLock::new(first_database);

thread_local! {
    static UNCHANGED: Cell<Option<Scene>> = const { Cell::new(None) };
}

pub struct Scene {
    pub vault: Vault,
    scratch: TempDir,
}

fn identity(number: u8) -> Identity {
    Identity::new(SecretKey::from_bytes(&[number; 32])).unwrap()
}

pub fn open(home: &Path) -> vouchsafe_core::Result<Vault> {
    Ok(Vault::open(home)?.with_clock(Arc::new(|| NOW)))
}

fn first_database() -> Vec<u8> {
    let home = TempDir::new().unwrap();
    let mut vault = open(home.path()).unwrap();
    let admissions =
        [(&THIS_LAPTOP, &PAIRED_LAPTOP), (&PAIRED_LAPTOP, &THIS_LAPTOP)].map(|(by, of)| {
            by.sign(&Claim::Admit { device: of.id(), member: of.as_member("a".into()) })
        });
    vault.replica().set_device_id(THIS_LAPTOP.id()).unwrap();
    vault.replica().record(&admissions.map(Result::unwrap)).unwrap();
    assert_eq!(vault.replica().merge(&MEMORIES).unwrap(), []);
    let grant =
        GrantChange { journal: Some(true), ..GrantChange::to_level(AGENT, Level::Verifier) };
    vault.owner(Presence::Window).unwrap().grant(&grant).unwrap();
    drop(vault);

    let (database, copy) = (home.path().join("vault.db"), home.path().join("copy"));
    let database = rusqlite::Connection::open(database).unwrap();
    database.execute("VACUUM INTO ?", [copy.to_str()]).unwrap();
    fs::read(copy).unwrap()
}

impl Scene {
    pub fn fresh() -> Self {
        let scratch = TempDir::new().unwrap();
        let home = scratch.path().join("vault");
        fs::create_dir(&home).unwrap();
        fs::write(home.join("vault.db"), &*DATABASE).unwrap();
        Self { vault: open(&home).unwrap(), scratch }
    }

    /// Most inputs change no document, and the next one then gets the same vault. If this one
    /// does, the vault must still be sound.
    pub fn play<T>(work: impl FnOnce(&mut Self) -> T) -> T {
        let mut scene = UNCHANGED.take().unwrap_or_else(Self::fresh);
        let before = scene.replica().last_change().unwrap();
        let outcome = work(&mut scene);
        match scene.replica().last_change().unwrap() == before {
            true => UNCHANGED.set(Some(scene)),
            false => scene.assert_sound(),
        }
        outcome
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    pub fn owner(&mut self) -> Owner<'_> {
        self.vault.owner(Presence::Window).unwrap()
    }

    pub fn replica(&mut self) -> Replica<'_> {
        self.vault.replica()
    }

    pub fn inventory(&mut self) -> Vec<DocumentEntry> {
        let mut entries = self.replica().changes_since(0).unwrap().0;
        entries.sort_by_key(|entry| entry.id);
        entries
    }

    pub fn current(&mut self) -> Vec<MemoryId> {
        let listing = Listing { state: Some(State::Current), ..Listing::default() };
        self.owner().list(&listing).unwrap().items.iter().map(|record| record.memory_id).collect()
    }

    pub fn records(&mut self) -> Vec<Record> {
        let mut records = self.owner().list(&Listing::default()).unwrap().items;
        records.extend(self.owner().journal(&JournalListing::default()).unwrap().items);
        records.sort_by_key(|record| record.memory_id);
        records
    }

    /// Opens the vault again. Its lists are what its documents give, and every screen's query works.
    pub fn assert_sound(mut self) {
        let records = self.records();
        self.vault = open(self.vault.home()).unwrap();
        let ids: Vec<_> = self.inventory().iter().map(|entry| entry.id).collect();
        let is_newer = |document: &StoredDocument| {
            let memory = MemoryDocument::load(document.entry.id, &document.bytes);
            document.entry.collection != Collection::Settings
                && memory.err() == Some(DocumentError::Newer)
        };
        let documents = self.replica().documents(&ids, usize::MAX).unwrap().0;
        let newer = documents.into_iter().filter(is_newer).count();
        assert_eq!(self.owner().reindex().unwrap(), newer, "a stored document cannot be read");
        assert_eq!(self.records(), records, "the lists differ from the documents");

        let mut owner = self.owner();
        for record in &records {
            owner.show(record.memory_id).unwrap();
        }
        owner.review(&Default::default()).unwrap();
        owner.overview().unwrap();
        owner.insights().unwrap();
        owner.agents().unwrap();
        owner.devices().unwrap();
        owner.add(&Draft::of("The vault takes new facts.")).unwrap();
        self.vault.background().news().unwrap();
        // It may be refused, as its grant is among what can change.
        self.vault.agent(&mut Connection::new(AGENT)).context(Some("tea"), None).ok();
    }
}
