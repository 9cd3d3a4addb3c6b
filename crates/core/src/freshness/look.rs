//! How all that a fact rests on stands on this device: its watched file, and its ties.

use std::path::PathBuf;
use std::sync::Arc;

use vouchsafe_crdt::{MemoryId, Millis, Scope, Verdict, named_enum};

use crate::Result;
use crate::project::Worktree;
use crate::tx::Transaction;

named_enum! {
    /// How a fact's files compare with what was verified. Of several, the later in this list counts.
    pub enum SourceState {
        /// They are as they were.
        Same = "same",
        /// This device does not have their project, or cannot read one.
        Unchecked = "unchecked",
        /// Something that the fact names is no longer in the checkout.
        TieGone = "tie_gone",
        /// The watched file, or its watched lines or value, differ.
        Changed = "changed",
        /// The project is here, and the watched file or value is not.
        Gone = "gone",
        /// The file that it was imported from no longer says it.
        LineGone = "line_gone",
    }
}

impl SourceState {
    pub(crate) fn differs(self) -> bool {
        !matches!(self, Self::Same | Self::Unchecked)
    }
}

/// One look at a fact's files.
pub(crate) struct Look {
    pub state: SourceState,
    /// The paths at which a change could alter that.
    pub paths: Vec<PathBuf>,
    /// Nothing, where this device has none, and for a file that is named in full.
    pub worktree: Option<Arc<Worktree>>,
    pub touched_at: Option<Millis>,
}

impl Look {
    /// One that has found nothing to look at.
    pub fn of(state: SourceState) -> Self {
        Self { state, paths: Vec::new(), worktree: None, touched_at: None }
    }

    pub fn is_in_git(&self) -> bool {
        self.worktree.as_ref().is_some_and(|worktree| worktree.is_git)
    }

    /// The worse of the two, with the paths of both.
    pub fn and(self, other: Self) -> Self {
        let (mut worse, better) =
            if other.state > self.state { (other, self) } else { (self, other) };
        worse.paths.extend(better.paths);
        Self { worktree: worse.worktree.or(better.worktree), ..worse }
    }
}

impl Transaction<'_> {
    pub(crate) fn look_at(&self, id: MemoryId, scope: &Scope, verdict: &Verdict) -> Result<Look> {
        let said = self.state_of_lines(id, &verdict.lines)?;
        if said == SourceState::LineGone || verdict.watch.is_none() && verdict.ties.is_empty() {
            return Ok(Look::of(said));
        }
        let mut look = self.look_at_ties(id, scope, &verdict.ties)?;
        if let Some(watch) = &verdict.watch {
            look = self.look_at_watch(id, watch)?.and(look);
        }
        look.state = self.with_sightings(id, verdict, &look)?;
        Ok(look.and(Look::of(said)))
    }

    /// If the vault fails meanwhile, the fact is withheld rather than served unchecked.
    pub(crate) fn source_state(
        &self,
        id: MemoryId,
        scope: &Scope,
        verdict: &Verdict,
    ) -> SourceState {
        self.look_at(id, scope, verdict).map_or(SourceState::Changed, |look| look.state)
    }

    /// The same, for a row that `is_watched`.
    pub(crate) fn source_state_at(&self, row: i64) -> SourceState {
        match self.watched_at(row) {
            Ok(Some(watched)) => self.source_state(watched.id, &watched.scope, &watched.verdict),
            Ok(None) | Err(_) => SourceState::Changed,
        }
    }
}
