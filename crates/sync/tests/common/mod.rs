//! A real vault with a device key, and no network.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};

use iroh::SecretKey;
use tempfile::TempDir;
use vouchsafe_core::Vault;
use vouchsafe_core::crdt::{
    Claim, DeviceId, Document, Member, MemoryDocument, MemoryId, Millis, SettingsKind,
    SettingsPart, Statement,
};
use vouchsafe_core::owner::{Owner, Presence};
use vouchsafe_core::replica::{DocumentEntry, Replica, Sharing, StoredDocument};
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

    /// As pairing does it, with this side's answer. The other shares everything.
    pub fn invite(&mut self, guest: &mut Self, sharing: &Sharing) {
        self.admit(&guest.identity.clone(), sharing);
        guest.admit(&self.identity.clone(), &Sharing::Everything);
    }

    fn admit(&mut self, other: &Identity, sharing: &Sharing) {
        let (identity, member) = (self.identity.clone(), other.as_member(String::new()));
        let sign = |terms| identity.admit(other.id(), Member { terms, ..member.clone() });
        self.replica().admit(other.id(), sharing, sign).unwrap();
    }

    /// Begins a document again, as a long history would.
    pub fn roll_over(&mut self, id: MemoryId) {
        let stored = self.replica().documents(&[id], usize::MAX).unwrap().0.remove(0);
        let saved = |document: &mut Document| StoredDocument {
            entry: DocumentEntry { digest: document.digest(), ..stored.entry },
            bytes: document.save().unwrap(),
        };
        let rolled = if SettingsKind::of(id).is_some() {
            let mut part = SettingsPart::from(Document::load(&stored.bytes).unwrap());
            part.roll_over().map(|()| saved(part.document()))
        } else {
            let mut memory = MemoryDocument::load(id, &stored.bytes).unwrap();
            memory.roll_over().map(|()| saved(memory.document()))
        };
        assert_eq!(self.replica().merge(&[rolled.unwrap()]).unwrap(), []);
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
