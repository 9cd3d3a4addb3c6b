//! Ties a fact to what it names in its project's checkout, and sees whether that is still there.

mod checkout;
mod clauses;
mod manifest;
mod mentions;
mod renames;

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use checkout::Checkout;
use manifest::Manifests;
pub use renames::{NewName, Renamed};
use serde::Serialize;
use ts_rs::TS;
use vouchsafe_crdt::{
    Action, Actor, Content, Freshness, MemoryId, Named, ProjectId, Revision, Scope, Tie, TieKind,
};
use vouchsafe_store::{Memory, Sighting};

use super::{Look, Reference, SourceState};
use crate::Result;
use crate::project::{Worktree, repository_at};
use crate::refusal::MemoryRefusal;
use crate::tx::Transaction;

/// An imported passage that names more, or is longer, stays mostly true when one name goes.
const MOST_NAMED_BY_AN_IMPORT: usize = 3;
const LONGEST_TIED_IMPORT: usize = 300;
/// How long the list of a checkout's manifests is trusted in a read.
const LISTED_FOR: Duration = Duration::from_secs(2);

/// Something in the checkout that a fact is tied to.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct TiedTo {
    /// What sort of thing it is.
    pub kind: TieKind,
    /// Its name, or its path from the project's root.
    pub name: String,
    /// The file that declares it. A path has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub file: Option<String>,
    /// Whether it is there: `same`, `gone` or `unchecked`.
    pub state: SourceState,
}

/// What one process has read of checkouts.
#[derive(Default)]
pub(super) struct Code {
    manifests: Manifests,
    /// By their roots, each with the transaction and the time of its reading.
    checkouts: BTreeMap<PathBuf, (Checkout, u64, Instant)>,
}

impl Transaction<'_> {
    /// Ties a revision that has just been verified. Where no checkout is at hand, its ties stay.
    pub(crate) fn tie(
        &self,
        id: MemoryId,
        revision: &mut Revision,
        is_verified_now: bool,
    ) -> Result<()> {
        let Some(project) = revision.content.scope.project() else { return Ok(()) };
        if !is_verified_now {
            if revision.action == Action::Proposed
                && let Some(own) = self.own_worktree(project)?
            {
                self.note_worktree(id, revision, &own)?;
            }
            return Ok(());
        }
        let mut cut = Vec::from_iter(revision.ties.iter().filter(|tie| tie.cut).cloned());
        if let Some(old) = revision.supersedes.filter(|_| revision.action != Action::Confirmed) {
            let inherited = self.index().memory(old)?.into_iter().flat_map(|old| old.verdict.ties);
            cut.extend(inherited.filter(|tie| tie.cut));
        }
        if revision.content.freshness == Freshness::Never {
            revision.ties.retain(|tie| tie.cut);
            return Ok(());
        }
        let Some(worktree) = self.worktree_to_tie_in(id, revision, project)? else { return Ok(()) };
        let content = &revision.content;
        let mentions = mentions::of(&content.fact, content.topic.as_deref());
        let found = self.in_checkout(&worktree, true, |checkout, manifests| {
            checkout.ties(&mentions, &folders_of(content), manifests)
        });
        let Some(mut ties) = found else { return Ok(()) };
        let is_overview = ties.len() > MOST_NAMED_BY_AN_IMPORT
            || content.fact.chars().count() > LONGEST_TIED_IMPORT;
        if is_overview && content.imported_from().is_some() {
            ties.clear();
        }
        // What the owner likes or knows of a package is so whether or not the project has it.
        ties.retain(|tie| tie.kind != TieKind::Dependency || !content.memory_type.is_personal());
        ties.truncate(Tie::MAX_PER_FACT);
        for tie in &mut ties {
            tie.cut = cut.iter().any(|old| old.is_to(tie.kind, &tie.name));
        }
        revision.ties = ties;
        if !revision.ties.is_empty() {
            self.note_worktree(id, revision, &worktree)?;
            self.expect_where_missing(id, revision, &worktree)?;
        }
        Ok(())
    }

    /// The owner vouches for what the proposer saw, whichever branch their own terminal is on.
    fn worktree_to_tie_in(
        &self,
        id: MemoryId,
        revision: &Revision,
        project: &ProjectId,
    ) -> Result<Option<Arc<Worktree>>> {
        if (revision.action, &revision.actor) == (Action::Approved, &Actor::Owner)
            && let Some(there) = self.first_worktree(project, self.local().watched_in(id)?)?
        {
            return Ok(Some(there));
        }
        // A correction is checked where the words that it replaces were.
        let is_new = revision.number == 1;
        self.worktree_of(project, revision.supersedes.filter(|_| is_new).or(Some(id)))
    }

    /// A watch has noted its own.
    fn note_worktree(&self, id: MemoryId, revision: &Revision, worktree: &Worktree) -> Result<()> {
        if revision.watch.is_some() { Ok(()) } else { self.note_checked_in(id, &worktree.root) }
    }

    /// What is new on one branch is missing on the others, which is nothing to tell the owner.
    fn expect_where_missing(
        &self,
        id: MemoryId,
        revision: &Revision,
        worktree: &Worktree,
    ) -> Result<()> {
        let mut folders =
            self.in_checkout(worktree, true, |it, _| it.worktrees().to_vec()).unwrap_or_default();
        folders
            .extend(self.local().checkouts_of(worktree.project())?.into_iter().map(PathBuf::from));
        for folder in folders.iter().filter(|folder| **folder != worktree.root) {
            let Some(other) = self.first_worktree(worktree.project(), [folder])? else { continue };
            if revision.ties.iter().any(|tie| self.state_of_tie(&other, tie) == SourceState::Gone) {
                let seen = Sighting {
                    place: other.root.to_string_lossy().into(),
                    verified_at: self.now,
                    state: SourceState::TieGone.name().into(),
                    is_expected: true,
                };
                self.local().put_sighting(id, &seen)?;
            }
        }
        Ok(())
    }

    pub(super) fn look_at_ties(&self, id: MemoryId, scope: &Scope, ties: &[Tie]) -> Result<Look> {
        let Some(project) = scope.project().filter(|_| ties.iter().any(|tie| !tie.cut)) else {
            return Ok(Look::of(SourceState::Same));
        };
        let Some(worktree) = self.worktree_of(project, Some(id))? else {
            return Ok(Look::of(SourceState::Unchecked));
        };
        let mut look = Look::of(SourceState::Same);
        for tie in ties.iter().filter(|tie| !tie.cut) {
            look.state = look.state.max(match self.state_of_tie(&worktree, tie) {
                SourceState::Gone => SourceState::TieGone,
                state => state,
            });
            look.paths.extend(inside(&worktree.root, tie.file.as_ref().unwrap_or(&tie.name)));
        }
        Ok(Look { worktree: Some(worktree), ..look })
    }

    /// The ties of a memory that are not cut, as they stand here. `whole` is how all its files do.
    pub(crate) fn ties_of(&self, memory: &Memory, whole: SourceState) -> Vec<TiedTo> {
        let worktree = || {
            let project = memory.heads.principal().content.scope.project()?;
            self.worktree_of(project, Some(memory.heads.id())).ok()?
        };
        let shown = |tie: &Tie| TiedTo {
            kind: tie.kind,
            name: tie.name.clone(),
            file: tie.file.clone(),
            state: match whole {
                SourceState::Same => whole,
                _ => worktree().map_or(SourceState::Unchecked, |it| self.state_of_tie(&it, tie)),
            },
        };
        memory.verdict.ties.iter().filter(|tie| !tie.cut).map(shown).collect()
    }

    /// Makes a fact hold whatever becomes of one thing that it names.
    pub(crate) fn cut_tie(&mut self, memory: &Memory, kind: TieKind, name: &str) -> Result<()> {
        if !memory.verdict.ties.iter().any(|tie| tie.is_to(kind, name) && !tie.cut) {
            return Err(MemoryRefusal::NoSuchTie.into());
        }
        let id = memory.heads.id();
        for seen in self.sightings(id)?.iter() {
            if seen.state == SourceState::TieGone.name() && !seen.is_expected {
                self.local().remove_sighting(id, &seen.place)?;
            }
        }
        self.revise(memory, (Action::Edited, &Actor::Owner), |revision| {
            revision.ties.iter_mut().for_each(|tie| tie.cut |= tie.is_to(kind, name));
        })
    }

    fn state_of_tie(&self, worktree: &Worktree, tie: &Tie) -> SourceState {
        let Some(path) = inside(&worktree.root, tie.file.as_ref().unwrap_or(&tie.name)) else {
            return SourceState::Unchecked;
        };
        let state = match tie.kind {
            TieKind::Path => match path.symlink_metadata().map_err(|error| error.kind()) {
                Ok(_) => SourceState::Same,
                Err(ErrorKind::NotFound | ErrorKind::NotADirectory) => SourceState::Gone,
                Err(_) => SourceState::Unchecked,
            },
            _ => self.state_of_declared(worktree, tie, &path),
        };
        let is_left_out = || {
            self.in_checkout(worktree, false, |it, _| it.repository.is_sparse()) == Some(true)
                && !path.exists()
        };
        if state == SourceState::Gone && is_left_out() { SourceState::Unchecked } else { state }
    }

    /// A dependency may move to any other manifest of the checkout. A command's name holds only
    /// where it was, unless that whole file has moved.
    fn state_of_declared(&self, worktree: &Worktree, tie: &Tie, file: &Path) -> SourceState {
        let transaction = self.sources.transaction.get();
        let state = self.sources.code.borrow_mut().manifests.at(transaction).state_of(file, tie);
        if state != SourceState::Gone || tie.kind != TieKind::Dependency && file.exists() {
            return state;
        }
        let moved = self.in_checkout(worktree, false, |checkout, manifests| {
            checkout.declaring(tie.kind, &tie.name, manifests).is_some()
        });
        if moved == Some(true) { SourceState::Same } else { SourceState::Gone }
    }

    /// Nothing, outside git. What was listed a moment ago will do, unless it must be `fresh`.
    fn in_checkout<T>(
        &self,
        worktree: &Worktree,
        fresh: bool,
        work: impl FnOnce(&mut Checkout, &mut Manifests) -> T,
    ) -> Option<T> {
        let Code { manifests, checkouts } = &mut *self.sources.code.borrow_mut();
        let transaction = self.sources.transaction.get();
        checkouts
            .retain(|_, (_, of, at)| *of == transaction || !fresh && at.elapsed() < LISTED_FOR);
        if !checkouts.contains_key(&worktree.root) {
            let checkout = Checkout::of(repository_at(&worktree.root).filter(|_| worktree.is_git)?);
            checkouts.insert(worktree.root.clone(), (checkout, transaction, Instant::now()));
        }
        Some(work(&mut checkouts.get_mut(&worktree.root)?.0, manifests.at(transaction)))
    }
}

/// Nothing for a path that leads out, which only another device could have written.
fn inside(root: &Path, relative: &str) -> Option<PathBuf> {
    let is_plain =
        Path::new(relative).components().all(|part| matches!(part, Component::Normal(_)));
    is_plain.then(|| root.join(relative))
}

/// The folders that a fact's names may be relative to, nearest first: that of the file which it came
/// from, those that it applies to, and the root. Each but the root ends with `/`.
fn folders_of(content: &Content) -> Vec<String> {
    let source = content.provenance.source_ref.as_deref().map(|text| Reference::of(text).path);
    let mut folders = Vec::new();
    for path in source.into_iter().chain(content.applies_to.paths.iter().map(String::as_str)) {
        let literal = path.split(['*', '?', '{', '[']).next().unwrap_or_default();
        folders.extend(literal.rfind('/').map(|at| literal[..=at].to_owned()));
    }
    folders.push(String::new());
    folders.dedup();
    folders
}
