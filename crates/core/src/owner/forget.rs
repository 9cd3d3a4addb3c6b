//! Erasing memories for good, and showing first what would go.

use std::collections::BTreeSet;

use serde::Serialize;
use ts_rs::TS;
use vouchsafe_crdt::MemoryId;
use vouchsafe_store::{Memory, corrupt_copies_in};

use super::Owner;
use crate::memory::Record;
use crate::refusal::UpkeepRefusal;
use crate::tx::Transaction;
use crate::vault::progress::LongWork;
use crate::{ErrorCode, Result, Vault};

/// All that forgetting some memories would erase.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ForgetPreview {
    /// Those memories, any other with the same words, and what was drawn from an episode.
    pub erased: Vec<Record>,
    /// What goes too on request: what they replaced, and the journal's copies of their words.
    pub related: Vec<Record>,
    /// How many corrupt copies of the vault were set aside, and would be deleted.
    pub corrupt_copies: u32,
}

/// What forgetting erased, and what it left.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Forgotten {
    /// Those that were asked for come first.
    pub forgotten: Vec<MemoryId>,
    /// What they had replaced.
    pub replaced_and_kept: Vec<MemoryId>,
    /// The journal's copies of their words. No agent is given those again.
    pub episodes_kept: Vec<MemoryId>,
}

impl Owner<'_> {
    /// What [`Owner::forget_as_shown`] would erase. It changes nothing.
    pub fn forget_preview(&mut self, ids: &[MemoryId]) -> Result<ForgetPreview> {
        let mut listed = BTreeSet::new();
        let mut rehearse = |with_related| {
            let mut erased = self.would_forget(ids, with_related)?;
            erased.retain(|id| listed.insert(*id));
            self.vault.read(|tx| records_of(tx, &erased))
        };
        let (erased, related) = (rehearse(false)?, rehearse(true)?);
        Ok(ForgetPreview { erased, related, corrupt_copies: self.corrupt_copies()? })
    }

    /// Each once.
    pub(super) fn would_forget(
        &mut self,
        ids: &[MemoryId],
        with_related: bool,
    ) -> Result<Vec<MemoryId>> {
        let all = self.vault.batches(LongWork::Previewing, ids).rehearsed();
        let each = self.vault.write_each(all, |tx, id| forget(tx, *id, with_related))?;
        Ok(gathered(ids, each).forgotten)
    }

    /// Erases memories for good, with one scrub for all. Those that are gone already are passed
    /// over. Given what a preview has `shown`, it stops rather than erase any other.
    pub fn forget_as_shown(
        &mut self,
        ids: &[MemoryId],
        with_related: bool,
        shown: Option<&[MemoryId]>,
    ) -> Result<Forgotten> {
        let forgotten = self.erase_as_shown(ids, with_related, shown)?;
        self.scrub_forgotten().map(|()| forgotten)
    }

    /// Leaves the scrub owed.
    pub(super) fn erase_as_shown(
        &mut self,
        ids: &[MemoryId],
        with_related: bool,
        shown: Option<&[MemoryId]>,
    ) -> Result<Forgotten> {
        let allowed = shown.map(|shown| BTreeSet::from_iter(shown.iter().chain(ids).copied()));
        let all = self.vault.batches(LongWork::Forgetting, ids);
        let each = self.vault.write_each(all, |tx, id| {
            let done = forget(tx, *id, with_related)?;
            check_shown(&done.forgotten, allowed.as_ref()).map(|()| done)
        })?;
        Ok(gathered(ids, each))
    }

    /// Forgets one memory, which must be there, without a preview.
    pub fn forget(&mut self, id: MemoryId, with_related: bool) -> Result<()> {
        self.check_forgettable(id)?;
        self.forget_each(&[id], with_related)
    }

    /// Forgets many without a preview.
    pub fn forget_each(&mut self, ids: &[MemoryId], with_related: bool) -> Result<()> {
        self.forget_as_shown(ids, with_related, None).map(drop)
    }

    /// Refuses an id that is neither a memory's nor an unreadable document's.
    pub fn check_forgettable(&mut self, id: MemoryId) -> Result<()> {
        if self.is_unreadable(id)? { Ok(()) } else { self.vault.read(|tx| tx.memory(id).map(drop)) }
    }

    /// Whether a memory is damaged or from a newer version, so that it can only be forgotten.
    pub fn is_unreadable(&mut self, id: MemoryId) -> Result<bool> {
        Ok(self.vault.read(|tx| tx.unreadable(id))?.is_some())
    }

    /// The owner is told if the words could not leave the disk yet.
    pub(super) fn scrub_forgotten(&mut self) -> Result<()> {
        Ok(self.vault.once_mended(Vault::scrub).map_err(|cause| match cause.error_code {
            ErrorCode::BackendBusy => UpkeepRefusal::ScrubWaits { cause },
            _ => UpkeepRefusal::ScrubFailed { cause },
        })?)
    }

    pub(super) fn corrupt_copies(&self) -> Result<u32> {
        Ok(corrupt_copies_in(self.home())?.len() as u32)
    }
}

fn forget(tx: &mut Transaction, id: MemoryId, with_related: bool) -> Result<Forgotten> {
    let (before, mut done) = (tx.documents().last_change()?, Forgotten::default());
    let id_of = |memory: &Memory| memory.heads.id();
    if let Some(memory) = tx.index().memory(id)? {
        let (replaced, mut copies) = (tx.predecessors(&memory)?, tx.journal_copies(&memory)?);
        if with_related {
            for old in &replaced {
                copies.extend(tx.journal_copies(old)?);
            }
            // A summary that goes with its episode is made again. One that goes first is not.
            copies.sort_by_key(|entry| entry.heads.principal().content.basis.is_some());
            copies.iter().chain(&replaced).try_for_each(|related| tx.forget(related))?;
        } else {
            done.replaced_and_kept.extend(replaced.iter().map(id_of));
            done.episodes_kept.extend(copies.iter().map(id_of));
        }
        tx.forget(&memory)?;
    } else {
        tx.forget_unreadable(id)?;
    }
    Ok(Forgotten { forgotten: buried_since(tx, before)?, ..done })
}

/// What forgetting each of `asked` came to, with every memory named once.
fn gathered(asked: &[MemoryId], each: Vec<Forgotten>) -> Forgotten {
    let (asked, mut named) = (BTreeSet::from_iter(asked), BTreeSet::new());
    let mut once = |list: fn(&Forgotten) -> &Vec<MemoryId>| {
        Vec::from_iter(each.iter().flat_map(list).copied().filter(|id| named.insert(*id)))
    };
    let mut forgotten = once(|it| &it.forgotten);
    forgotten.sort_by_key(|id| !asked.contains(id));
    let replaced_and_kept = once(|it| &it.replaced_and_kept);
    Forgotten { forgotten, replaced_and_kept, episodes_kept: once(|it| &it.episodes_kept) }
}

/// The documents that got a tombstone after this change.
pub(super) fn buried_since(tx: &Transaction, change: i64) -> Result<Vec<MemoryId>> {
    let changes = tx.documents().changes_since(change)?;
    Ok(changes.iter().filter(|entry| entry.is_tombstone).map(|entry| entry.id).collect())
}

/// Failing in a write, it takes the erasure back.
pub(super) fn check_shown(erased: &[MemoryId], shown: Option<&BTreeSet<MemoryId>>) -> Result<()> {
    match shown.is_none_or(|shown| erased.iter().all(|id| shown.contains(id))) {
        true => Ok(()),
        false => Err(UpkeepRefusal::MoreThanShown.into()),
    }
}

pub(super) fn records_of(tx: &Transaction, ids: &[MemoryId]) -> Result<Vec<Record>> {
    let filed = ids.iter().filter_map(|id| tx.index().memory(*id).transpose());
    filed.map(|memory| Ok(tx.record(&memory?))).collect()
}
