//! Where this device has seen a fact stale. That keeps it withheld when its files can no longer be
//! read, and brings it to Review when they differ only in a worktree that the owner is not in.

use std::collections::BTreeMap;
use std::path::Path;

use vouchsafe_crdt::{MemoryId, Named, Verdict};
use vouchsafe_store::{FilterRow, Memory, Sighting};

use super::{Look, Reference, SourceState};
use crate::memory::{Record, State};
use crate::tx::Transaction;
use crate::{Result, Vault};

/// What reads have seen and could not write. Nothing for a place where all is well again.
pub(super) type Unwritten = BTreeMap<(MemoryId, String), Option<Sighting>>;

impl Transaction<'_> {
    /// The state that `look` found, or where it found none, the one that was last seen.
    pub(super) fn with_sightings(
        &self,
        id: MemoryId,
        verdict: &Verdict,
        look: &Look,
    ) -> Result<SourceState> {
        let Some(checked) = &verdict.verification else { return Ok(look.state) };
        let seen = self.sightings(id)?;
        if seen.is_empty() && !look.state.differs() {
            return Ok(look.state);
        }
        let in_full = verdict.watch.as_ref().filter(|watch| watch.project.is_none());
        let place = match &look.worktree {
            Some(worktree) => Some(worktree.root.to_string_lossy()),
            None => in_full.map(|watch| Reference::of(&watch.of).path.into()),
        };
        let before = seen.iter().find(|seen| match &place {
            Some(place) => seen.place == *place,
            None => !seen.is_expected,
        });
        let Some(place) = place.filter(|_| look.state != SourceState::Unchecked) else {
            let last = before.filter(|seen| seen.verified_at == checked.at);
            let last = last.filter(|_| look.state == SourceState::Unchecked);
            return Ok(last
                .and_then(|seen| SourceState::from_name(&seen.state))
                .unwrap_or(look.state));
        };
        let now = look.state.differs().then(|| Sighting {
            place: place.to_string(),
            verified_at: checked.at,
            state: look.state.name().into(),
            is_expected: look.state == SourceState::TieGone
                && before.is_some_and(|it| it.is_expected),
        });
        if now.as_ref() != before {
            self.sources.unwritten.borrow_mut().insert((id, place.into()), now);
        }
        Ok(look.state)
    }

    /// Whether [`Transaction::stale_elsewhere`] is worth asking.
    pub(crate) fn was_seen_stale(&self, row: &FilterRow) -> bool {
        let watched = row.is_watched.then(|| self.watched_at(row.rowid).ok()).flatten().flatten();
        watched.is_some_and(|it| self.sightings(it.id).is_ok_and(|seen| !seen.is_empty()))
    }

    /// A fact that is Current where it was verified, as it is in another worktree where its watched
    /// file or a tie was seen to differ. Nothing for a caller that works in a worktree of its own.
    pub(crate) fn stale_elsewhere(&self, memory: &Memory) -> Result<Option<Record>> {
        let id = memory.heads.id();
        let of_watch = memory.verdict.watch.as_ref().and_then(|watch| watch.project.as_ref());
        let Some(project) = of_watch.or(memory.heads.principal().content.scope.project()) else {
            return Ok(None);
        };
        let seen = self.sightings(id)?;
        if seen.is_empty()
            || self.own_worktree(project)?.is_some()
            || self.record(memory).state() != State::Current
        {
            return Ok(None);
        }
        for Sighting { place, .. } in seen.iter().filter(|seen| !seen.is_expected) {
            let there = self.first_worktree(project, [place])?;
            if there.is_none_or(|worktree| worktree.root != Path::new(place)) {
                continue;
            }
            let record = self.sources.in_worktree(place, || self.record(memory));
            use SourceState::{Changed, Gone, TieGone};
            if matches!(record.source_state, Some(Changed | Gone | TieGone)) {
                return Ok(Some(Record { stale_in: Some(place.clone()), ..record }));
            }
        }
        Ok(None)
    }

    /// How many facts [`Transaction::stale_elsewhere`] finds.
    pub(crate) fn count_stale_elsewhere(&self) -> Result<u32> {
        let mut count = 0;
        for id in self.local().seen_stale()? {
            let memory = self.index().memory(id)?.filter(|it| it.verdict.shown_as.is_none());
            let found = memory.map(|memory| self.stale_elsewhere(&memory)).transpose()?;
            count += u32::from(found.flatten().is_some());
        }
        Ok(count)
    }
}

impl Vault {
    /// Writes down what the last transaction saw. If the vault is busy, the next look sees it again.
    pub(crate) fn write_sightings(&mut self) {
        let (stale, early) = (self.sources.unwritten.take(), self.sources.early.take());
        if stale.is_empty() && early.is_empty() {
            return;
        }
        let written = self.note(|tx| {
            tx.mark_changed();
            for ((id, place), seen) in &stale {
                match seen {
                    Some(seen) => tx.local().put_sighting(*id, seen)?,
                    None => tx.local().remove_sighting(*id, place)?,
                }
            }
            early.iter().try_for_each(|id| tx.count_from_now(*id))
        });
        self.sources.has_seen_a_change |= written.is_ok();
    }

    /// Whether a read has found that a fact went stale or fresh, since this was last asked.
    pub fn has_seen_a_change(&mut self) -> bool {
        std::mem::take(&mut self.sources.has_seen_a_change)
    }
}
