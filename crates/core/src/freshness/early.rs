//! A verification that a fast clock dated in the future. Its time to live counts from when this
//! device first saw it, or the fact would hold for as long as that clock was wrong.

use std::borrow::Cow;

use vouchsafe_crdt::{MemoryId, Millis};
use vouchsafe_store::{Memory, SeenEarly};

use crate::Result;
use crate::tx::Transaction;

/// Clocks that are set well differ by less.
const USUAL_SKEW: Millis = 5 * 60 * 1000;

impl Transaction<'_> {
    /// The memory, with its verification dated as this device counts from it.
    pub(crate) fn as_first_seen<'m>(&self, memory: &'m Memory) -> Cow<'m, Memory> {
        let (id, mut memory) = (memory.heads.id(), Cow::Borrowed(memory));
        if let Ok(Some(seen_at)) = self.local().seen_early(id, &memory.verdict)
            && let Some(checked) = &mut memory.to_mut().verdict.verification
        {
            checked.at = seen_at;
        }
        let verdict = &memory.verdict;
        if verdict.standing.is_live()
            && verdict.expiry().is_some()
            && verdict.verification.as_ref().is_some_and(|it| it.at > self.now + USUAL_SKEW)
        {
            self.sources.early.borrow_mut().insert(id);
        }
        memory
    }

    pub(super) fn count_from_now(&self, id: MemoryId) -> Result<()> {
        let Some(memory) = self.index().memory(id)? else { return Ok(()) };
        let verified_at = memory.verdict.verification.as_ref().map_or(self.now, |it| it.at);
        if verified_at > self.now {
            let seen = SeenEarly { memory: id, verified_at, seen_at: self.now, has_run_out: false };
            self.local().put_seen_early(seen)?;
            self.file(&memory)?;
        }
        Ok(())
    }

    /// What has changed of the verifications that were seen early: nothing in place of one whose date
    /// has come before it ran out. Then it was this clock that was slow, or the two hardly differ.
    pub(crate) fn early_changes(&self) -> Result<Vec<(MemoryId, Option<SeenEarly>)>> {
        let mut changes = Vec::new();
        for seen in self.local().all_seen_early()?.into_iter().filter(|seen| !seen.has_run_out) {
            let expiry = self.index().filter_row_of(seen.memory)?.and_then(|row| row.expires_at);
            if seen.verified_at <= self.now {
                changes.push((seen.memory, None));
            } else if expiry.is_some_and(|expiry| expiry <= self.now) {
                changes.push((seen.memory, Some(SeenEarly { has_run_out: true, ..seen })));
            }
        }
        Ok(changes)
    }

    pub(crate) fn settle_early(&mut self) -> Result<()> {
        for (id, seen) in self.early_changes()? {
            match seen {
                Some(seen) => self.local().put_seen_early(seen)?,
                None => self.local().remove_seen_early(id)?,
            }
            self.index().memory(id)?.map(|memory| self.file(&memory)).transpose()?;
            self.mark_changed();
        }
        Ok(())
    }
}
