//! How a laptop leaves an area without the last copy of anything being lost.
//!
//! It sends what it has to a keeper in batches, and erases a batch only when a keeper has written
//! a receipt for those very documents, knowing the very same choices. Choices only accumulate, so
//! two laptops can never each erase on the other's word.

use std::collections::BTreeSet;

use vouchsafe_crdt::{AreaId, DeviceId, Digest, Keeping, Mark, MemoryId, SettingsKind};
use vouchsafe_store::{DocumentEntry, Leaving, StoredDocument};

use super::Keepers;
use crate::Result;
use crate::tx::Transaction;

const BATCH_DOCUMENTS: usize = 500;
const BATCH_BYTES: usize = 2 << 20;

/// Documents that this laptop erases once a keeper has them.
#[derive(Clone, Debug, PartialEq)]
pub struct Handover {
    /// The area that this laptop is leaving.
    pub area: AreaId,
    /// What the receipt will be filed under.
    pub id: Digest,
    pub(crate) entries: Vec<DocumentEntry>,
}

fn receipt_id<'a>(keeping: &Keeping, entries: impl Iterator<Item = &'a DocumentEntry>) -> Digest {
    let mut hasher = blake3::Hasher::new();
    hasher.update(&keeping.state().0);
    for entry in entries {
        hasher.update(entry.id.as_bytes()).update(&entry.digest.0);
    }
    let hash = hasher.finalize();
    Digest(std::array::from_fn(|at| hash.as_bytes()[at]))
}

impl Keepers {
    fn may_take(&self, keeper: DeviceId, document: &Leaving) -> bool {
        let keeps = |area: &AreaId| {
            self.keeps(keeper, *area) && (self.keeps(self.me, *area) || self.is_left_out(*area))
        };
        document.entry.digest != Digest::DAMAGED
            && document.areas.as_ref().is_some_and(|areas| areas.iter().all(keeps))
    }
}

impl Transaction<'_> {
    /// The areas that this laptop has yet to erase.
    pub(crate) fn areas_to_leave(&self) -> Result<Vec<AreaId>> {
        let (keepers, mut areas) = (self.keepers()?, Vec::new());
        for &area in self.settings.keeping.keys().filter(|area| keepers.is_left_out(**area)) {
            // A vault that was rolled back has its copy again, though it has said otherwise.
            if keepers.is_leaving(keepers.me, area) || self.local().is_leaving(area)? {
                areas.push(area);
            }
        }
        Ok(areas)
    }

    /// All that `keeper` is to be handed, with or without a receipt.
    pub(crate) fn handovers(&self, keeper: DeviceId) -> Result<Vec<Handover>> {
        let (keepers, mut all) = (self.keepers()?, Vec::new());
        for area in self.areas_to_leave()?.into_iter().filter(|area| keepers.keeps(keeper, *area)) {
            let Some(keeping) = keepers.keeping(area) else { continue };
            let (mut batches, mut bytes) = (Vec::<Vec<DocumentEntry>>::new(), 0);
            for document in self.local().leaving(area)? {
                if !keepers.may_take(keeper, &document) {
                    continue;
                }
                bytes += document.bytes;
                match batches.last_mut() {
                    Some(batch) if batch.len() < BATCH_DOCUMENTS && bytes <= BATCH_BYTES => {
                        batch.push(document.entry);
                    }
                    _ => {
                        batches.push(vec![document.entry]);
                        bytes = document.bytes;
                    }
                }
            }
            all.extend(batches.into_iter().map(|entries| Handover {
                area,
                id: receipt_id(keeping, entries.iter()),
                entries,
            }));
        }
        Ok(all)
    }

    /// What a keeper refused of a batch, if one has taken it under the present choices.
    pub(crate) fn handover_receipt(&self, handover: &Handover) -> Option<BTreeSet<MemoryId>> {
        let keeping = self.settings.keeping.get(&handover.area)?;
        keeping.receipts.get(&receipt_id(keeping, handover.entries.iter())).cloned()
    }

    /// Writes the receipt for a batch that was just merged, apart from the documents `not_taken`.
    pub(crate) fn write_receipt(
        &mut self,
        (sender, area): (DeviceId, AreaId),
        batch: &[StoredDocument],
        not_taken: &BTreeSet<MemoryId>,
    ) -> Result<()> {
        let keepers = self.keepers()?;
        let is_due = keepers.keeps(keepers.me, area) && keepers.mark(sender, area).is_some();
        let Some(keeping) = keepers.keeping(area).filter(|_| is_due) else { return Ok(()) };
        let entries = batch.iter().map(|document| &document.entry);
        let entries = entries.filter(|it| SettingsKind::of(it.id) != Some(SettingsKind::Keeping));
        let id = receipt_id(keeping, entries.clone());
        let refused = entries.map(|entry| entry.id).filter(|id| not_taken.contains(id)).collect();
        // With other choices than the sender's, it is sent again once the two agree.
        if keeping.receipts.contains_key(&id)
            || not_taken.contains(&area.0) && keeping.is_leaving(sender)
        {
            return Ok(());
        }
        self.change_settings(|settings| settings.keeping(area)?.add_receipt(id, &refused))
    }

    /// Erases a batch that has a receipt. What has changed since stays for another batch, and what
    /// the keeper refused stays for good, since no other laptop has it.
    pub(crate) fn erase_handed_over(&mut self, handover: &Handover) -> Result<()> {
        let Some(refused) = self.handover_receipt(handover) else { return Ok(()) };
        for entry in &handover.entries {
            if self.documents().document_entry(entry.id)? == Some(*entry) {
                self.local().set_leaving(handover.area, entry.id, false)?;
                if !refused.contains(&entry.id) {
                    self.erase_copy(entry.id)?;
                }
            }
        }
        Ok(())
    }

    /// What is left to hand over of an area, and what no keeper of it may have. Unless all the
    /// keepers are removed, one that this laptop has yet to hear of is waited for.
    fn left_of(&self, area: AreaId) -> Result<(Vec<Leaving>, Vec<Leaving>)> {
        let keepers = self.keepers()?;
        let mut takers =
            keepers.keeping(area).and_then(|it| it.keepers(keepers.me)).unwrap_or_default();
        takers.retain(|taker| !keepers.members.removed.contains_key(taker));
        let has_taker =
            |document: &Leaving| takers.iter().any(|it| keepers.may_take(*it, document));
        let mut left = self.local().leaving(area)?;
        left.retain(|_| !takers.is_empty());
        Ok(left.into_iter().partition(has_taker))
    }

    pub(crate) fn has_handed_over(&self, area: AreaId) -> Result<bool> {
        Ok(self.left_of(area)?.0.is_empty())
    }

    /// Erases what is also in another area, so that no laptop may have it: a fact about the owner
    /// that was proposed in a project, say. What it says lives on as a twin without that past, which
    /// stays here or is handed over in turn.
    fn replace_stranded(&mut self, area: AreaId) -> Result<()> {
        let keepers = self.keepers()?;
        for Leaving { entry: DocumentEntry { id, .. }, areas, .. } in self.left_of(area)?.1 {
            if let Some(projects) = self.settings.subjects.get(&id) {
                // Whether two projects are one is a question for a laptop that keeps both.
                if projects.iter().all(|it| self.projects().aliases(it).len() == 1) {
                    self.erase_copy(id)?;
                }
                continue;
            }
            let Some(memory) = self.index().memory(id)? else { continue };
            let (head, verdict) = (memory.heads.merged(), &memory.verdict);
            if verdict.standing.has_ended() && !head.moved_to.is_empty() {
                // Its words were to leave with what replaced it.
                self.erase_copy(id)?;
                continue;
            }
            let own = head.own_areas();
            // A proposal for every project must not get there by this way.
            let may_travel = head.verification.is_some() || !own.is_empty();
            if !may_travel
                || verdict.diverged
                || head.content.journal.is_some()
                || areas.is_none_or(|areas| areas == own || areas.contains(&AreaId::HISTORY))
            {
                continue;
            }
            let twin = self.make_twin(&memory)?;
            for left in own.into_iter().filter(|area| keepers.is_left_out(*area)) {
                self.local().set_leaving(left, twin, true)?;
            }
            self.erase_copy(id)?;
        }
        Ok(())
    }

    /// Tells the keepers that this laptop has left an area. They take nothing more of it from here.
    pub(crate) fn leave_area(&mut self, area: AreaId) -> Result<()> {
        let keepers = self.keepers()?;
        if !keepers.is_left_out(area) {
            return Ok(());
        }
        self.replace_stranded(area)?;
        if !self.has_handed_over(area)? {
            return Ok(());
        }
        self.local().clear_leaving(area)?;
        self.change_settings(|settings| settings.keeping(area)?.mark(keepers.me, Mark::Erased))
    }
}
