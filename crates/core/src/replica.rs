//! The vault as sync sees it: documents to compare, send and merge, and the devices that may.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use vouchsafe_crdt::{
    Claim, Collection, DeviceId, DocumentError, Membership, MemoryId, Statement, named_enum,
};
use vouchsafe_store::{DocumentEntry, StoredDocument};

use crate::record::rfc3339;
use crate::text::tamed_label;
use crate::{Result, Vault};

pub(crate) const DEVICE_ID: &str = "device-id";
pub(crate) const KEYSTORE: &str = "keystore";

named_enum! {
    /// Where the device key is kept.
    pub enum Keystore {
        Os = "os",
        File = "file",
    }
}

/// How sync stands with one paired device.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Peer {
    pub device_id: DeviceId,
    pub name: String,
    /// When both last held the same documents.
    pub last_synced: Option<String>,
    pub connected: bool,
    pub problem: Option<String>,
}

pub struct Replica<'a> {
    vault: &'a mut Vault,
}

impl Vault {
    pub fn replica(&mut self) -> Replica<'_> {
        Replica { vault: self }
    }
}

impl Replica<'_> {
    /// The documents written after the change `after`, and the latest change.
    pub fn changes_since(&mut self, after: i64) -> Result<(Vec<DocumentEntry>, i64)> {
        self.vault.read(|ledger| Ok((ledger.tx.changes_since(after)?, ledger.tx.last_change()?)))
    }

    pub fn inventory(&mut self, collection: Collection) -> Result<Vec<DocumentEntry>> {
        self.vault.read(|ledger| Ok(ledger.tx.inventory(collection)?))
    }

    /// The entries of those of `ids` that are here.
    pub fn entries(&mut self, ids: &[MemoryId]) -> Result<Vec<DocumentEntry>> {
        self.vault.read(|ledger| {
            let found = ids.iter().filter_map(|id| ledger.tx.document_entry(*id).transpose());
            Ok(found.collect::<vouchsafe_store::Result<_>>()?)
        })
    }

    pub fn last_change(&mut self) -> Result<i64> {
        self.vault.read(|ledger| Ok(ledger.tx.last_change()?))
    }

    /// Loads documents from `ids` until they come to `max_bytes`, taking at least one. Also returns
    /// how many of `ids` that used up.
    pub fn documents(
        &mut self,
        ids: &[MemoryId],
        max_bytes: usize,
    ) -> Result<(Vec<StoredDocument>, usize)> {
        self.vault.read(|ledger| {
            let (mut documents, mut bytes) = (Vec::new(), 0);
            for (taken, id) in ids.iter().enumerate() {
                let Some(document) = ledger.tx.document(*id)? else { continue };
                bytes += document.bytes.len();
                if bytes > max_bytes && !documents.is_empty() {
                    return Ok((documents, taken));
                }
                documents.push(document);
            }
            Ok((documents, ids.len()))
        })
    }

    /// Merges documents from a paired device. Returns those that were refused, and why.
    pub fn merge(
        &mut self,
        documents: &[StoredDocument],
    ) -> Result<Vec<(MemoryId, DocumentError)>> {
        let refused = self.vault.write(|ledger| ledger.merge(documents))?;
        // The merge stands even if the vault is too busy to scrub; the service tries again.
        self.vault.finish_erasing().ok();
        Ok(refused)
    }

    pub fn device_id(&mut self) -> Result<Option<DeviceId>> {
        self.vault.read(|ledger| Ok(ledger.tx.local(DEVICE_ID)?))
    }

    /// Call it once the key is safely stored.
    pub fn set_device_id(&mut self, id: DeviceId) -> Result<()> {
        self.vault.write(|ledger| Ok(ledger.tx.set_local(DEVICE_ID, &id)?))
    }

    pub fn device_name(&mut self) -> Result<String> {
        self.vault.read(|ledger| ledger.device_name())
    }

    pub fn keystore(&mut self) -> Result<Keystore> {
        self.vault.read(|ledger| Ok(ledger.tx.local(KEYSTORE)?.unwrap_or(Keystore::Os)))
    }

    pub fn membership(&mut self) -> Result<Membership> {
        self.vault.read(|ledger| {
            let this_device = ledger.tx.local(DEVICE_ID)?;
            Ok(this_device.map(|id| ledger.settings.membership(id)).unwrap_or_default())
        })
    }

    /// The paired devices by name, as they stand while no service runs.
    pub fn peers(&mut self) -> Result<Vec<Peer>> {
        let members = self.membership()?.peers;
        let mut peers = self.vault.read(|ledger| {
            let peer = |(&device_id, name): (&DeviceId, &String)| {
                let last_synced = ledger.tx.local(&last_synced_key(device_id))?.map(rfc3339);
                Ok(Peer {
                    device_id,
                    name: name.clone(),
                    last_synced,
                    connected: false,
                    problem: None,
                })
            };
            members.iter().map(peer).collect::<Result<Vec<_>>>()
        })?;
        peers.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(peers)
    }

    pub fn mark_synced(&mut self, peer: DeviceId) -> Result<()> {
        self.vault.note(|ledger| Ok(ledger.tx.set_local(&last_synced_key(peer), &ledger.now)?))
    }

    /// Records that this device, `by`, admits another. `sign` signs with its key.
    pub fn admit(
        &mut self,
        by: DeviceId,
        (device, name): (DeviceId, &str),
        sign: impl FnOnce(&[u8]) -> [u8; 64],
    ) -> Result<String> {
        let name = tamed_label(name).unwrap_or_else(|| "laptop".into());
        let statement = Statement::sign(by, &Claim::Admit { device, name: name.clone() }, sign)?;
        self.vault.write(|ledger| {
            ledger.change_settings(|settings| settings.add_statement(&statement))
        })?;
        Ok(name)
    }

    /// A value that sync keeps on this device, such as a peer's address.
    pub fn recall<T: DeserializeOwned>(&mut self, key: &str) -> Result<Option<T>> {
        self.vault.read(|ledger| Ok(ledger.tx.local(&format!("sync/{key}"))?))
    }

    pub fn keep(&mut self, key: &str, value: &impl Serialize) -> Result<()> {
        self.vault.write(|ledger| Ok(ledger.tx.set_local(&format!("sync/{key}"), value)?))
    }
}

fn last_synced_key(peer: DeviceId) -> String {
    format!("last-synced/{peer}")
}
