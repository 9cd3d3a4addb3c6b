//! A memory can come into an area that some of the laptops which have it do not keep: it is made
//! private, say, or moved to a project. Each hands in its copy, and erases it once that is taken.

use std::collections::BTreeSet;

use vouchsafe_crdt::{
    Action, AreaId, Areas, DeviceId, Digest, MemoryDocument, MemoryId, Revision, Tombstone,
};
use vouchsafe_store::{Memory, StoredDocument};

use super::{Admission, Keepers};
use crate::Result;
use crate::tx::Transaction;

/// A memory's document, as it stood at one time.
pub(crate) struct EarlierCopy {
    areas: Areas,
    digest: Digest,
}

impl Keepers {
    /// The laptops that may have a memory in the areas `before`, but not where it is `now`. None, if
    /// it is only this laptop's own there.
    fn losing(&self, before: &Areas, now: &Areas) -> BTreeSet<DeviceId> {
        let gets = |peer, areas: &Areas| areas.iter().all(|area| self.shares(peer, *area));
        let loses =
            |peer: &DeviceId| gets(self.me, now) && gets(*peer, before) && !gets(*peer, now);
        self.peers().filter(loses).collect()
    }
}

impl Transaction<'_> {
    /// To pass to [`Transaction::withdraw_copies`] once the memory has changed.
    pub(crate) fn copy_before_change(&self, id: MemoryId) -> Result<Option<EarlierCopy>> {
        let Some(areas) = self.documents().areas_of(id)? else { return Ok(None) };
        Ok(self.documents().document_entry(id)?.map(|it| EarlierCopy { areas, digest: it.digest }))
    }

    /// Takes a memory off the laptops that had it as `before`, and may not have it now.
    pub(crate) fn withdraw_copies(
        &mut self,
        id: MemoryId,
        before: Option<EarlierCopy>,
    ) -> Result<()> {
        let Some(before) = before else { return Ok(()) };
        let Some(now) = self.documents().areas_of(id)?.filter(|now| *now != before.areas) else {
            return Ok(());
        };
        if self.settings.withdrawals.contains_key(&(id, now.clone())) {
            self.change_settings(|settings| settings.end_withdrawal(id, &now))?;
        }
        let devices = self.keepers()?.losing(&before.areas, &now);
        if !devices.is_empty() {
            // A laptop may have an older copy from the sync folder, and waits to hear of that one.
            self.local().clear_folder_files()?;
        }
        self.note_taken(id, &before, &devices)?;
        let memory = self.memory(id)?;
        match memory.heads.principal().content.area() {
            Some(area) if !before.areas.contains(&area) => self.move_predecessors(&memory, &memory),
            _ => Ok(()),
        }
    }

    /// The area that `new` has taken the words of `old` to, if it is filed in another.
    pub(crate) fn moved_to(&self, old: &Memory, new: &Memory) -> Result<Option<AreaId>> {
        let [old, new] = [old, new].map(|it| it.heads.principal());
        let projects = old.content.scope.project().zip(new.content.scope.project());
        let Some(area) = new.content.area().filter(|area| {
            Some(*area) != old.content.area()
                && !old.moved_to.contains(area)
                && !projects.is_some_and(|(from, to)| self.projects().are_one(from, to))
        }) else {
            return Ok(None);
        };
        // Where this laptop is left out, the others would never hear that `old` has ended.
        let keepers = self.keepers()?;
        Ok(keepers.keeps(keepers.me, area).then_some(area))
    }

    /// The earlier wordings of a fact go where `newest` is.
    pub(crate) fn move_predecessors(&mut self, of: &Memory, newest: &Memory) -> Result<()> {
        let step = (Action::Replaced, &newest.heads.principal().actor);
        for old in self.predecessors(of)? {
            if let Some(area) = self.moved_to(&old, newest)? {
                self.revise(&old, step, |revision| revision.moved_to.extend([area]))?;
            }
        }
        Ok(())
    }

    fn note_taken(
        &mut self,
        id: MemoryId,
        EarlierCopy { areas, digest }: &EarlierCopy,
        devices: &BTreeSet<DeviceId>,
    ) -> Result<()> {
        let known = self.settings.withdrawals.get(&(id, areas.clone()));
        if devices.is_empty()
            || known.is_some_and(|it| it.taken.contains(digest) && it.devices.is_superset(devices))
        {
            return Ok(());
        }
        self.change_settings(|settings| settings.withdraw((id, areas), *digest, devices))
    }

    /// Overrules `admission` for the last changes of a laptop that has a memory from before it moved.
    pub(crate) fn admit_earlier_copy(
        &mut self,
        sender: DeviceId,
        incoming: &StoredDocument,
        admission: Admission,
    ) -> Result<Admission> {
        let (id, is_declined) = (incoming.entry.id, matches!(admission, Admission::Declined(_)));
        let mut withdrawn = self.settings.withdrawals.range((id, Areas::new())..);
        if !is_declined && withdrawn.next().is_none_or(|((memory, _), _)| *memory != id) {
            return Ok(admission);
        }
        let Some(now) = self.documents().areas_of(id)? else { return Ok(admission) };
        let (areas, reached, digest) = match incoming.entry.is_tombstone {
            true => match Tombstone::load(id, &incoming.bytes) {
                Ok(tombstone) => (tombstone.areas, Areas::new(), None),
                Err(_) => return Ok(admission),
            },
            false => match MemoryDocument::load(id, &incoming.bytes) {
                Ok(mut it) => {
                    (it.areas(), self.areas_reached_by(&it)?, Some(it.document().digest()))
                }
                Err(_) => return Ok(admission),
            },
        };
        let keepers = self.keepers()?;
        let may_hand_in = || -> Result<bool> {
            Ok(keepers.losing(&(&areas | &reached), &now).contains(&sender)
                && self.was_within(id, &areas)?)
        };
        if is_declined && !may_hand_in()? {
            return Ok(admission);
        }
        if let Some(digest) = digest {
            let devices = keepers.losing(&areas, &now);
            self.note_taken(id, &EarlierCopy { areas, digest }, &devices)?;
        }
        Ok(Admission::Taken)
    }

    /// Whether a memory was ever in no more than these areas. Otherwise a laptop could write into any
    /// whose id it knows. One that is forgotten takes no change anyway.
    fn was_within(&self, id: MemoryId, areas: &Areas) -> Result<bool> {
        if self.index().filter_row_of(id)?.is_none() {
            return Ok(self.documents().document_entry(id)?.is_some_and(|it| it.is_tombstone));
        }
        let is_within = |it: &&Revision| {
            it.own_areas().is_subset(areas)
                && it.proposed_in.iter().all(|project| areas.contains(&AreaId::of(project)))
        };
        Ok(self.memory_document(id)?.revisions().iter().any(is_within))
    }

    /// Whether this laptop has erased a memory that was withdrawn, and here is such a copy again.
    pub(crate) fn is_withdrawn_copy(&self, id: MemoryId, areas: &Areas) -> Result<bool> {
        let Some(withdrawal) = self.settings.withdrawals.get(&(id, areas.clone())) else {
            return Ok(false);
        };
        Ok(withdrawal.devices.contains(&self.keepers()?.me)
            && self.documents().document_entry(id)?.is_none())
    }

    /// The memories that were withdrawn from this laptop, and whose copy a keeper has taken in.
    pub(crate) fn withdrawn_copies(&self) -> Result<Vec<MemoryId>> {
        let (me, mut due) = (self.keepers()?.me, Vec::new());
        for ((id, _), withdrawal) in &self.settings.withdrawals {
            if withdrawal.devices.contains(&me)
                && let Some(copy) = self.documents().document_entry(*id)?
                && self.index().filter_row_of(*id)?.is_some()
                && withdrawal.taken.contains(&copy.digest)
                && self.documents().areas_of(*id)?.is_some_and(|areas| {
                    self.settings.withdrawals.get(&(*id, areas)) == Some(withdrawal)
                })
            {
                due.push(*id);
            }
        }
        Ok(due)
    }
}
