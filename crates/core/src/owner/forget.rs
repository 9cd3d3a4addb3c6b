//! Erasing memories for good.

use vouchsafe_crdt::MemoryId;

use super::Owner;
use crate::refusal::UpkeepRefusal;
use crate::{ErrorCode, Result};

impl Owner<'_> {
    /// Erases a memory for good, with the memories that it replaced if `with_replaced`.
    pub fn forget(&mut self, id: MemoryId, with_replaced: bool) -> Result<()> {
        if !self.is_unreadable(id)? {
            self.vault.read(|tx| tx.memory(id))?;
        }
        self.forget_each(&[id], with_replaced)
    }

    /// Whether a memory is damaged or from a newer version, so that it can only be forgotten.
    pub fn is_unreadable(&mut self, id: MemoryId) -> Result<bool> {
        Ok(self.vault.read(|tx| tx.unreadable(id))?.is_some())
    }

    /// Like [`Owner::forget`], with one scrub for all. Those that are gone already are passed over.
    pub fn forget_each(&mut self, ids: &[MemoryId], with_replaced: bool) -> Result<()> {
        let refusals = self.each(ids, |tx, id| {
            let Some(memory) = tx.index().memory(*id)? else { return tx.forget_unreadable(*id) };
            let mut victims = vec![memory.clone()];
            if with_replaced {
                victims.extend(tx.predecessors(&memory)?);
                victims.extend(tx.episodes_behind(&memory)?);
                victims.rotate_left(1);
            }
            victims.iter().try_for_each(|victim| tx.forget(victim))
        })?;
        self.vault.finish_erasing().map_err(|cause| match cause.error_code {
            ErrorCode::BackendBusy => UpkeepRefusal::ScrubWaits { cause },
            _ => UpkeepRefusal::ScrubFailed { cause },
        })?;
        refusals.into_iter().next().map_or(Ok(()), Err)
    }
}
