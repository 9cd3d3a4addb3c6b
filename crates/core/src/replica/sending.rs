//! What a paired laptop is offered and sent, and what is taken from it. Each call goes by the
//! keepers as they stand in its own transaction.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use vouchsafe_crdt::{AreaId, Areas, Collection, DeviceId, Digest, MemoryId};
use vouchsafe_store::{DocumentEntry, StoredDocument};

use super::Replica;
use crate::Result;
use crate::keeping::{Handover, Keepers};
use crate::tx::{Merged, Transaction};

/// Documents to send together.
#[derive(Default)]
pub struct Parcel {
    /// Who keeps their areas. It goes first, or a laptop could pass on what it does not yet know to
    /// be restricted.
    pub keepers: Vec<StoredDocument>,
    /// Those that were asked for, and that every reader may have.
    pub documents: Vec<StoredDocument>,
    /// The areas of `documents`.
    pub areas: Areas,
}

/// Every document that is not damaged, by its areas, as they stood at one time.
pub struct Holdings {
    /// Under nothing are those that have none to go by.
    pub documents: BTreeMap<Option<Areas>, Vec<DocumentEntry>>,
    /// Who kept what.
    pub keepers: Arc<Keepers>,
    /// The latest change.
    pub last_change: i64,
}

impl Transaction<'_> {
    /// The documents that `peer` may have, of those that were written after a change.
    pub(crate) fn entries_for(
        &self,
        peer: DeviceId,
        after: i64,
        collection: Option<Collection>,
    ) -> Result<Vec<DocumentEntry>> {
        let (keepers, mut entries) = (self.keepers()?, Vec::new());
        self.documents().visit_labelled(after, collection, |entry, areas| {
            if entry.digest != Digest::DAMAGED && keepers.may_have(peer, entry.id, areas.as_ref()) {
                entries.push(entry);
            }
        })?;
        Ok(entries)
    }

    fn with_keepers(&self, mut parcel: Parcel) -> Result<Parcel> {
        for area in &parcel.areas {
            parcel.keepers.extend(self.documents().document(area.0)?);
        }
        Ok(parcel)
    }
}

impl Replica<'_> {
    /// Who keeps what.
    pub fn keepers(&mut self) -> Result<Arc<Keepers>> {
        self.vault.read(|tx| tx.keepers())
    }

    /// What to compare with `peer`: the documents that it may have, and those that were declined,
    /// so that it neither sends them again nor sees that they were.
    pub fn inventory(
        &mut self,
        peer: DeviceId,
        collection: Collection,
    ) -> Result<BTreeSet<(MemoryId, Digest)>> {
        self.vault.read(|tx| {
            let own = tx.entries_for(peer, 0, Some(collection))?.into_iter();
            let declined = tx.local().declined(peer, collection)?;
            Ok(own.map(|entry| (entry.id, entry.digest)).chain(declined).collect())
        })
    }

    /// What `peer` may have of the documents written after a change, and the latest change.
    pub fn changes_for(&mut self, peer: DeviceId, after: i64) -> Result<(Vec<DocumentEntry>, i64)> {
        self.vault
            .read(|tx| Ok((tx.entries_for(peer, after, None)?, tx.documents().last_change()?)))
    }

    /// Those of the documents that `peer` lacks which it may have. If a copy of its own was
    /// declined, and is the one that it lacks, that note is dropped.
    pub fn lacking(
        &mut self,
        peer: DeviceId,
        lacks: &[(MemoryId, Option<Digest>)],
    ) -> Result<Vec<DocumentEntry>> {
        let (entries, outdated) = self.vault.read(|tx| {
            let (keepers, mut entries, mut outdated) = (tx.keepers()?, Vec::new(), Vec::new());
            for &(id, digest) in lacks {
                if keepers.may_have(peer, id, tx.documents().areas_of(id)?.as_ref()) {
                    entries.extend(tx.documents().document_entry(id)?);
                }
                let declined = tx.local().declined_copy(peer, id)?;
                outdated.extend(declined.filter(|it| digest.is_none_or(|d| d == *it)).map(|_| id));
            }
            Ok((super::sound(entries), outdated))
        })?;
        if !outdated.is_empty() {
            self.vault.write(|tx| {
                Ok(outdated.iter().try_for_each(|id| tx.local().clear_declined(peer, *id))?)
            })?;
        }
        Ok(entries)
    }

    /// Loads documents from `ids` until they come to `max_bytes`, taking at least one, and passing
    /// over any that one of `readers` may not have. Also returns how many of `ids` that used up.
    pub fn parcel(
        &mut self,
        readers: &[DeviceId],
        ids: &[MemoryId],
        max_bytes: usize,
    ) -> Result<(Parcel, usize)> {
        self.vault.read(|tx| {
            let (keepers, mut parcel, mut bytes) = (tx.keepers()?, Parcel::default(), 0);
            for (taken, id) in ids.iter().enumerate() {
                let areas = tx.documents().areas_of(*id)?;
                let is_for_all =
                    readers.iter().all(|it| keepers.may_have(*it, *id, areas.as_ref()));
                let Some(document) = tx.documents().document(*id)?.filter(|_| is_for_all) else {
                    continue;
                };
                bytes += document.bytes.len();
                if bytes > max_bytes && !parcel.documents.is_empty() {
                    return Ok((tx.with_keepers(parcel)?, taken));
                }
                parcel.documents.push(document);
                parcel.areas.extend(areas.into_iter().flatten());
            }
            Ok((tx.with_keepers(parcel)?, ids.len()))
        })
    }

    /// What the sync folder is to hold.
    pub fn holdings(&mut self) -> Result<Holdings> {
        self.vault.read(|tx| {
            let mut documents = BTreeMap::<_, Vec<_>>::new();
            tx.documents().visit_labelled(0, None, |entry, areas| {
                if entry.digest != Digest::DAMAGED {
                    documents.entry(areas).or_default().push(entry);
                }
            })?;
            let last_change = tx.documents().last_change()?;
            Ok(Holdings { documents, keepers: tx.keepers()?, last_change })
        })
    }

    /// Merges what `sender` may write of these documents. If they are its handover of an area, a
    /// receipt is written with them.
    pub fn merge_from(
        &mut self,
        sender: DeviceId,
        documents: &[StoredDocument],
        handover: Option<AreaId>,
    ) -> Result<Merged> {
        self.vault.write(|tx| {
            let merged = tx.merge_from(Some(sender), documents)?;
            if let Some(area) = handover {
                let refused = merged.refused.iter().map(|(id, _)| *id);
                let not_taken = refused.chain(&merged.declined - &merged.known).collect();
                tx.write_receipt((sender, area), documents, &not_taken)?;
            }
            Ok(merged)
        })
    }

    /// What this laptop has yet to hand to `keeper`, before it erases it.
    pub fn handovers(&mut self, keeper: DeviceId) -> Result<Vec<Handover>> {
        self.vault.read(|tx| {
            Ok(tx
                .handovers(keeper)?
                .into_iter()
                .filter(|it| tx.handover_receipt(it).is_none())
                .collect())
        })
    }

    /// The documents of a handover. Nothing, if they or the keepers have changed since.
    pub fn handover_parcel(&mut self, keeper: DeviceId, of: &Handover) -> Result<Option<Parcel>> {
        self.vault.read(|tx| {
            let (keepers, mut parcel) = (tx.keepers()?, Parcel::default());
            for entry in &of.entries {
                let document = tx.documents().document(entry.id)?.filter(|it| it.entry == *entry);
                let Some(document) = document else { return Ok(None) };
                parcel.documents.push(document);
                parcel.areas.extend(tx.documents().areas_of(entry.id)?.into_iter().flatten());
            }
            let is_due = parcel.areas.iter().all(|area| keepers.keeps(keeper, *area));
            is_due.then(|| tx.with_keepers(parcel)).transpose()
        })
    }

    /// Erases the memories that have moved out of this laptop's reach.
    pub(super) fn erase_withdrawn(&mut self) -> Result<()> {
        if self.vault.read(|tx| tx.withdrawn_copies())?.is_empty() {
            return Ok(());
        }
        self.vault
            .write(|tx| tx.withdrawn_copies()?.into_iter().try_for_each(|id| tx.erase_copy(id)))
    }

    /// Erases what keepers have taken from this laptop, a batch at a time.
    pub(super) fn leave_areas(&mut self) -> Result<()> {
        if self.vault.read(|tx| tx.areas_to_leave())?.is_empty() {
            return Ok(());
        }
        for keeper in Vec::from_iter(self.keepers()?.peers()) {
            let taken = self.vault.read(|tx| {
                let mut all = tx.handovers(keeper)?;
                all.retain(|handover| tx.handover_receipt(handover).is_some());
                Ok(all)
            })?;
            for handover in taken {
                self.vault.write(|tx| tx.erase_handed_over(&handover))?;
            }
        }
        for area in self.vault.read(|tx| tx.areas_to_leave())? {
            if self.vault.read(|tx| tx.has_handed_over(area))? {
                self.vault.write(|tx| tx.leave_area(area))?;
            }
        }
        Ok(())
    }
}
