//! Words that are added to a memory after it was made must not get further than their source.

use vouchsafe_crdt::{AreaId, MemoryId, ProjectId, Revision};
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
