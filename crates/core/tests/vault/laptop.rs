use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};

use ed25519_dalek::{Signer, SigningKey};
use serde_json::Value;
use tempfile::TempDir;
use vouchsafe_core::Vault;
use vouchsafe_core::agent::Connection;
use vouchsafe_core::crdt::{Claim, DeviceId, Freshness, Level, Member, MemoryId, Named, Statement};
use vouchsafe_core::memory::{Draft, Record, State};
use vouchsafe_core::owner::agents::GrantChange;
use vouchsafe_core::owner::decide::Decision;
use vouchsafe_core::owner::listing::Listing;
use vouchsafe_core::owner::{Owner, Presence};
use vouchsafe_core::replica::StoredDocument;
use vouchsafe_wire::{Arguments, Tool};

#[derive(Clone)]
pub struct Clock(Arc<AtomicI64>);

impl Clock {
    pub fn new() -> Self {
        Self(Arc::new(AtomicI64::new(1_800_000_000_000)))
    }

    pub fn advance(&self, seconds: i64) {
        self.0.fetch_add(seconds * 1000, Ordering::Relaxed);
    }

    pub fn now(&self) -> i64 {
        self.0.load(Ordering::Relaxed)
    }
}

pub fn lasting(fact: &str, ttl_seconds: u32) -> Draft {
    Draft { freshness_policy: Some(Freshness::Ttl { ttl_seconds }), ..Draft::of(fact) }
}

pub struct Laptop {
    pub vault: Vault,
    pub clock: Clock,
    folder: TempDir,
}

fn open(home: &Path, clock: &Clock) -> Vault {
    let clock = clock.clone();
    Vault::open(home).unwrap().with_clock(Arc::new(move || clock.now()))
}

impl Laptop {
    pub fn new() -> Self {
        Self::with_clock(&Clock::new())
    }

    pub fn with_clock(clock: &Clock) -> Self {
        let folder = TempDir::new().unwrap();
        Self { vault: open(folder.path(), clock), clock: clock.clone(), folder }
    }

    pub fn restart(&mut self) {
        self.vault = open(self.folder.path(), &self.clock);
    }

    pub fn another_connection(&self) -> Vault {
        open(self.folder.path(), &self.clock)
    }

    /// A copy of what is committed, which is all that a kill would leave.
    pub fn as_if_killed(&self) -> Self {
        let folder = TempDir::new().unwrap();
        let copy = folder.path().join("vault.db");
        self.database().execute("VACUUM INTO ?", [copy.to_str().unwrap()]).unwrap();
        Self { vault: open(folder.path(), &self.clock), clock: self.clock.clone(), folder }
    }

    pub fn database(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.folder.path().join("vault.db")).unwrap()
    }

    pub fn owner(&mut self) -> Owner<'_> {
        self.vault.owner(Presence::Window).unwrap()
    }

    pub fn add(&mut self, fact: &str) -> MemoryId {
        self.owner().add(&Draft::of(fact)).unwrap().memory_id
    }

    pub fn replace(&mut self, id: MemoryId, fact: &str) -> Record {
        self.owner().replace(id.into(), fact).unwrap()
    }

    pub fn decide(&mut self, id: MemoryId, decision: Decision) -> Record {
        self.owner().decide(id.into(), &decision).unwrap()
    }

    pub fn propose(&mut self, fact: &str) -> MemoryId {
        self.owner().grant(&GrantChange::to_level("editor", Level::Propose)).unwrap();
        let answer =
            self.call(Connection::new("editor"), "store", serde_json::json!({"fact": fact}));
        answer["results"][0]["memory_id"].as_str().unwrap().parse().unwrap()
    }

    pub fn records(&mut self, state: Option<State>) -> Vec<Record> {
        let mut records =
            self.owner().list(&Listing { state, ..Listing::default() }).unwrap().items;
        records.sort_by_key(|record| record.memory_id);
        records
    }

    pub fn facts(&mut self, state: State) -> Vec<String> {
        let mut facts: Vec<_> = self.records(Some(state)).into_iter().map(|r| r.fact).collect();
        facts.sort();
        facts
    }

    /// A tool's answer, as JSON.
    pub fn call(&mut self, mut connection: Connection, tool: &str, arguments: Value) -> Value {
        let arguments = Arguments::new(serde_json::from_value(arguments).unwrap());
        let mut agent = self.vault.agent(&mut connection);
        let answer =
            Tool::from_name(&format!("memory_{tool}")).unwrap().call(&mut agent, &arguments);
        serde_json::to_value(answer.unwrap_or_else(Into::into)).unwrap()
    }

    pub fn documents(&mut self) -> Vec<StoredDocument> {
        let mut replica = self.vault.replica();
        let ids: Vec<_> =
            replica.changes_since(0).unwrap().0.iter().map(|entry| entry.id).collect();
        replica.documents(&ids, usize::MAX).unwrap().0
    }

    pub fn document(&mut self, id: MemoryId) -> StoredDocument {
        self.vault.replica().documents(&[id], usize::MAX).unwrap().0.remove(0)
    }

    pub fn receive(&mut self, documents: &[StoredDocument]) {
        assert_eq!(self.vault.replica().merge(documents).unwrap(), []);
        self.vault.finish_erasing().unwrap();
    }

    /// Gives both their keys, and has each admit the other. No document goes across.
    pub fn pair(&mut self, other: &mut Self) {
        let keys = [self.key(), other.key()];
        let ids = keys.each_ref().map(|key| DeviceId(key.verifying_key().to_bytes()));
        let admissions = [(0, 1), (1, 0)].map(|(by, whom)| {
            let claim = Claim::Admit { device: ids[whom], member: Member::default() };
            Statement::sign(ids[by], &claim, |text| keys[by].sign(text).to_bytes()).unwrap()
        });
        for (laptop, id) in [self, other].into_iter().zip(ids) {
            laptop.vault.replica().set_device_id(id).unwrap();
            laptop.vault.replica().record(&admissions).unwrap();
        }
    }

    fn key(&self) -> SigningKey {
        let folder = self.folder.path().as_os_str().as_encoded_bytes();
        SigningKey::from_bytes(blake3::hash(folder).as_bytes())
    }

    /// Swaps documents until both hold the same.
    pub fn meet(&mut self, other: &mut Self) {
        for _ in 0..2 {
            other.receive(&self.documents());
            self.receive(&other.documents());
        }
    }

    pub fn any_file_holds(&self, word: &str) -> bool {
        holds(self.folder.path(), word)
    }
}

fn holds(path: &Path, word: &str) -> bool {
    match path.read_dir() {
        Ok(mut entries) => entries.any(|entry| holds(&entry.unwrap().path(), word)),
        Err(_) => String::from_utf8_lossy(&std::fs::read(path).unwrap()).contains(word),
    }
}
