//! The vault as sync sees it: documents to compare, send and merge, and the devices that may.

mod members;
mod pairing;
mod sending;
mod state;

pub(crate) use members::{ANNOUNCED_DEVICES, DEVICE_ID, KEYSTORE};
pub use members::{Keystore, device_name_from, name_of_copy};
pub use pairing::{GrantOutline, GrantShift, Meeting, Rights, Sharing};
pub use sending::{Holdings, Parcel};
use serde::Serialize;
use serde::de::DeserializeOwned;
pub use state::{Copied, FolderState, Peer, SyncState};
use vouchsafe_crdt::{Collection, Digest, DocumentError, MemoryId, Relay, SettingsDocument};
pub use vouchsafe_store::{DocumentEntry, StoredDocument};

use crate::owner::Owner;
pub use crate::tx::Merged;
use crate::{Result, Vault};

/// The vault as the sync crate calls it. It gives each device only what that one keeps.
pub struct Replica<'a> {
    vault: &'a mut Vault,
}

impl Vault {
    /// Acts as sync.
    pub fn replica(&mut self) -> Replica<'_> {
        Replica { vault: self }
    }
}

impl Replica<'_> {
    /// The documents written after the change `after`, and the latest change.
    pub fn changes_since(&mut self, after: i64) -> Result<(Vec<DocumentEntry>, i64)> {
        self.vault.read(|tx| {
            Ok((sound(tx.documents().changes_since(after)?), tx.documents().last_change()?))
        })
    }

    /// The entries of those of `ids` that are here.
    pub fn entries(&mut self, ids: &[MemoryId]) -> Result<Vec<DocumentEntry>> {
        self.vault.read(|tx| {
            let found = ids.iter().filter_map(|id| tx.documents().document_entry(*id).transpose());
            Ok(sound(found.collect::<vouchsafe_store::Result<_>>()?))
        })
    }

    /// The number of the latest change to any document.
    pub fn last_change(&mut self) -> Result<i64> {
        self.vault.read(|tx| Ok(tx.documents().last_change()?))
    }

    /// Loads documents from `ids` until they come to `max_bytes`, taking at least one. Also returns
    /// how many of `ids` that used up.
    pub fn documents(
        &mut self,
        ids: &[MemoryId],
        max_bytes: usize,
    ) -> Result<(Vec<StoredDocument>, usize)> {
        self.vault.read(|tx| {
            let (mut documents, mut bytes) = (Vec::new(), 0);
            for (taken, id) in ids.iter().enumerate() {
                let Some(document) = tx.documents().document(*id)? else { continue };
                bytes += document.bytes.len();
                if bytes > max_bytes && !documents.is_empty() {
                    return Ok((documents, taken));
                }
                documents.push(document);
            }
            Ok((documents, ids.len()))
        })
    }

    /// Merges documents without asking who may write them. Returns those that were refused, and why.
    pub fn merge(
        &mut self,
        documents: &[StoredDocument],
    ) -> Result<Vec<(MemoryId, DocumentError)>> {
        self.vault.write(|tx| tx.merge(documents))
    }

    /// Takes in settings that 0.1.0 wrote: any number of copies of its one document.
    pub fn merge_outdated_settings(&mut self, copies: &[StoredDocument]) -> Result<()> {
        let load = |it: &StoredDocument| {
            SettingsDocument::load([(SettingsDocument::ID, it.bytes.clone())].into(), None)
        };
        let mut all = SettingsDocument::default();
        for mut copy in copies.iter().flat_map(load) {
            all = all.merged(&mut copy)?;
        }
        all.upgrade()?;
        let documents =
            all.changed().map(|(id, part)| crate::tx::saved(id, Collection::Settings, part));
        self.merge(&documents.collect::<std::result::Result<Vec<_>, _>>()?).map(drop)
    }

    /// Finds every damaged document, which is then left out of sync until a good copy arrives.
    pub fn set_damage_aside(&mut self) -> Result<()> {
        self.vault.reindex().map(drop)
    }

    /// Erases what this laptop has handed over or wrote for a forgotten project, and scrubs all that
    /// was erased. It rewrites the database, so call it once after many merges.
    pub fn finish_erasing(&mut self) -> Result<()> {
        Owner::of(self.vault).finish_endings()?;
        self.erase_withdrawn()?;
        self.leave_areas()?;
        self.vault.finish_erasing()
    }

    /// The relay that the owner chose.
    pub fn relay(&mut self) -> Result<Relay> {
        self.vault.read(|tx| Ok(tx.settings.relay.clone()))
    }

    /// What sync remembers of each file in the sync folder, by its hash.
    pub fn folder_files(&mut self) -> Result<Vec<(String, Vec<u8>)>> {
        self.vault.read(|tx| Ok(tx.local().folder_files()?))
    }

    /// Remembers a file of the sync folder, or with no `summary` forgets it.
    pub fn set_folder_file(&mut self, hash: &str, summary: Option<&[u8]>) -> Result<()> {
        self.vault.write(|tx| Ok(tx.local().set_folder_file(hash, summary)?))
    }

    /// A value that sync keeps on this device, such as a peer's address.
    pub fn recall<T: DeserializeOwned>(&mut self, key: &str) -> Result<Option<T>> {
        self.vault.read(|tx| Ok(tx.local().get(&format!("sync/{key}"))?))
    }

    /// Keeps a value for [`Replica::recall`].
    pub fn keep(&mut self, key: &str, value: &impl Serialize) -> Result<()> {
        self.vault.write(|tx| Ok(tx.local().set(&format!("sync/{key}"), value)?))
    }
}

fn sound(mut entries: Vec<DocumentEntry>) -> Vec<DocumentEntry> {
    entries.retain(|entry| entry.digest != Digest::DAMAGED);
    entries
}
