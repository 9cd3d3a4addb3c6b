//! A real vault with a device key, and no network.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};

use iroh::SecretKey;
use tempfile::TempDir;
use vouchsafe_core::Vault;
use vouchsafe_core::crdt::{Claim, DeviceId, Millis, Statement};
use vouchsafe_core::owner::{Owner, Presence};
use vouchsafe_core::replica::{DocumentEntry, Replica};
use vouchsafe_sync::Identity;

pub const START: Millis = 1_800_000_000_000;

pub struct Laptop {
    /// Nothing while it is closed.
    pub vault: Option<Vault>,
    pub clock: Arc<AtomicI64>,
    pub folder: TempDir,
    pub id: DeviceId,
    pub identity: Arc<Identity>,
}

impl Laptop {
    pub fn new(number: usize) -> Self {
        let key = SecretKey::from_bytes(&[u8::try_from(number).unwrap(); 32]);
        let (id, clock) = (DeviceId(*key.public().as_bytes()), Arc::new(AtomicI64::new(START)));
        let (folder, identity) = (TempDir::new().unwrap(), Arc::new(Identity::new(key).unwrap()));
        let mut laptop = Self { vault: None, clock, folder, id, identity };
        laptop.open();
        laptop.replica().set_device_id(id).unwrap();
        laptop
    }

    pub fn open(&mut self) {
        self.vault = Some(self.connect());
    }

    pub fn connect(&self) -> Vault {
        let (vault, clock) = (Vault::open(self.folder.path()).unwrap(), Arc::clone(&self.clock));
        vault.with_clock(Arc::new(move || clock.load(Ordering::Relaxed)))
    }

    pub fn vault(&mut self) -> &mut Vault {
        self.vault.as_mut().unwrap()
    }

    pub fn owner(&mut self) -> Owner<'_> {
        self.vault().owner(Presence::Window).unwrap()
    }

    pub fn replica(&mut self) -> Replica<'_> {
        self.vault().replica()
    }

    pub fn inventory(&mut self) -> Vec<DocumentEntry> {
        let mut entries = self.replica().changes_since(0).unwrap().0;
        entries.sort_by_key(|entry| entry.id);
        entries
    }

    pub fn pair(&mut self, other: &mut Self) {
        let admissions = [(&*self, &*other), (&*other, &*self)].map(|(by, of)| {
            by.sign(&Claim::Admit { device: of.id, member: of.identity.as_member(String::new()) })
        });
        self.replica().record(&admissions).unwrap();
        other.replica().record(&admissions).unwrap();
    }

    pub fn remove(&mut self, device: DeviceId) {
        let claim = self.replica().membership().unwrap().removal_of(device);
        let removal = self.sign(&claim);
        self.replica().record(&[removal]).unwrap();
    }

    pub fn sign(&self, claim: &Claim) -> Statement {
        self.identity.sign(claim).unwrap()
    }
}

/// The seeds of a search: `VOUCHSAFE_SEEDS` of them, from `VOUCHSAFE_FIRST_SEED` on.
pub fn seeds(usual_count: u64) -> std::ops::Range<u64> {
    let number = |name, usual| std::env::var(name).map_or(usual, |given| given.parse().unwrap());
    let first = number("VOUCHSAFE_FIRST_SEED", 0);
    first..first + number("VOUCHSAFE_SEEDS", usual_count)
}
