//! Words that are added to a memory after it was made must not get further than their source.

use vouchsafe_crdt::{AreaId, Areas, Heads, MemoryId, ProjectId, Revision};
use vouchsafe_store::Memory;

use crate::Result;
use crate::tx::Transaction;

impl Transaction<'_> {
    /// A summary that comes to quote imported history stays with it, and so does each twin.
    pub(crate) fn note_quoted_history(&self, summary: &Memory, next: &mut Revision) -> Result<()> {
        let Some(basis) = next.content.journal.and(next.content.basis.as_ref()) else {
            return Ok(());
        };
        let mut quotes = next.from_history || summary.heads.iter().any(|head| head.from_history);
        for episode in &basis.episodes {
            quotes = quotes
                || self
                    .documents()
                    .areas_of(*episode)?
                    .is_some_and(|areas| areas.contains(&AreaId::HISTORY));
        }
        next.from_history = quotes;
        Ok(())
    }

    /// The areas that a memory comes into by cues that were written in `from`. Nothing, if that would
    /// take it from a laptop.
    pub(crate) fn origin_of_cues(&self, memory: &Memory, from: &Areas) -> Result<Option<Areas>> {
        let head = memory.heads.principal();
        let mut origin = from - &head.own_areas();
        if memory.verdict.verification.is_none() {
            // They are approved with it.
            origin = &origin - &self.documents().areas_of(memory.heads.id())?.unwrap_or_default();
        }
        let keepers = self.keepers()?;
        let is_shared = |area: &AreaId| keepers.peers().all(|peer| keepers.shares(peer, *area));
        Ok(origin.iter().all(is_shared).then_some(origin))
    }

    /// A revision of a fact reaches its twins, but cues that nobody approved must not. Other cues in
    /// their place have no such origin.
    pub(crate) fn keep_cues_with_origin(
        &self,
        fact: &Memory,
        before: &Heads,
        next: &mut Revision,
    ) -> Result<()> {
        let was = before.principal();
        if next.content.cues == was.content.cues || next.cued_in != was.cued_in {
            return Ok(());
        }
        let holds_them = |heads: &Heads| {
            heads.iter().any(|it| !it.cued_in.is_empty() && it.content.cues == next.content.cues)
        };
        let mut are_held = holds_them(&fact.heads);
        for twin in &fact.verdict.twins {
            are_held |= self.index().memory(*twin)?.is_some_and(|twin| holds_them(&twin.heads));
        }
        match are_held {
            true => next.content.cues.clone_from(&was.content.cues),
            false => next.cued_in.clear(),
        }
        Ok(())
    }

    /// Whether a memory would carry what is written in `projects` to a laptop that they are kept
    /// from. Nobody approves a cue, so it must not be added then.
    pub(crate) fn travels_beyond<'p>(
        &self,
        id: MemoryId,
        projects: impl IntoIterator<Item = &'p ProjectId>,
    ) -> Result<bool> {
        let (keepers, memory) = (self.keepers()?, self.memory(id)?);
        let is_held_back = |project: &&ProjectId| {
            let area = AreaId::of(project);
            keepers.is_restricted(area) || keepers.peers().any(|peer| !keepers.shares(peer, area))
        };
        let head = memory.heads.principal();
        if head.content.scope.project().is_some() {
            return Ok(false);
        }
        // Once it is verified, it no longer stays with the projects in which it was proposed.
        let stays_with = |project: &ProjectId| {
            memory.verdict.verification.is_none() && head.proposed_in.contains(project)
        };
        Ok(!projects.into_iter().filter(is_held_back).all(stays_with))
    }
}
