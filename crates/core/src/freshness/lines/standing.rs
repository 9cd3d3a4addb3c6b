//! What the owner's decisions mean for a fact that follows a file.

use vouchsafe_crdt::{Action, Actor, MemoryId, Revision, SourceLine, Standing};

use super::Root;
use crate::Result;
use crate::freshness::SourceState;
use crate::project::repository_at;
use crate::tx::Transaction;

impl Transaction<'_> {
    /// Settles the lines of a revision that is about to be written.
    pub(crate) fn settle_lines(
        &self,
        id: MemoryId,
        revision: &mut Revision,
        is_verified_now: bool,
    ) -> Result<()> {
        if revision.lines.is_empty() {
            return Ok(());
        }
        let has_left = || {
            // What a longer list replaces must be offered again if the list shrinks back.
            let state = match revision.action {
                Action::Replaced => self.state_of_exact_lines(id, &revision.lines),
                _ => self.state_of_lines(id, &revision.lines),
            };
            state.map(|state| state == SourceState::LineGone)
        };
        match revision.action {
            // The owner says that it is true without its file.
            Action::Confirmed | Action::Edited
                if is_verified_now && revision.actor == Actor::Owner && has_left()? =>
            {
                revision.stand_alone();
            }
            // Its words are then news if a file says them again.
            Action::Retired | Action::Replaced if has_left()? => {
                revision.lines.iter_mut().for_each(|line| line.dropped = true);
            }
            _ => {}
        }
        if is_verified_now && revision.standing == Standing::Verified {
            self.spare_what_is_still_said(revision)?;
        }
        Ok(())
    }

    /// A line that was changed in one worktree replaces nothing that another still says.
    fn spare_what_is_still_said(&self, revision: &mut Revision) -> Result<()> {
        let old = revision.supersedes.map(|old| self.index().memory(old)).transpose()?.flatten();
        let Some(old) = old.filter(|old| old.verdict.standing.is_live()) else { return Ok(()) };
        if let Some(root) = self.root_that_says(&old.verdict.lines)? {
            self.local().set_watched_in(old.heads.id(), &root.name())?;
            revision.supersedes = None;
        }
        Ok(())
    }

    /// Any worktree on this device in which one of these lines stands.
    pub(crate) fn root_that_says(&self, lines: &[SourceLine]) -> Result<Option<Root>> {
        if lines.is_empty() {
            return Ok(None);
        }
        for known in self.rule_roots()?.iter() {
            let Some(root) = self.root_at(known)? else { continue };
            let is_its = |line: &SourceLine| self.is_judged_in(line, &root).unwrap_or(false);
            if !lines.iter().any(is_its) {
                continue;
            }
            let repository = root.project().and_then(|_| repository_at(root.folder()));
            let mut roots = Vec::new();
            for folder in repository.map(|it| it.worktrees()).unwrap_or_default() {
                roots.extend(self.worktree_root_at(&folder)?);
            }
            for root in [root].into_iter().chain(roots) {
                for line in lines {
                    if self.is_judged_in(line, &root)? && self.says(&root, line)? == Some(true) {
                        return Ok(Some(root));
                    }
                }
            }
        }
        Ok(None)
    }
}
