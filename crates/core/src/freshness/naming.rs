//! Has a revision watch the file that it names, and takes the file's fingerprint.

use std::path::{Component, Path, PathBuf};

use vouchsafe_crdt::{
    Action, Actor, Fingerprint, Freshness, MemoryId, ProjectId, Revision, Standing, Watch,
};
use vouchsafe_platform::{as_on_disk, as_typed};

use super::Reference;
use super::check::{FileError, Location, MAX_FILE_BYTES, read};
use super::contents::NoValue;
use crate::freshness::SourceState;
use crate::memory::Draft;
use crate::project::{Naming, as_path};
use crate::refusal::MemoryRefusal;
use crate::tx::Transaction;
use crate::{Error, Result, Vault};

impl Vault {
    /// Gets to know the project of a file that the owner names in full, ahead of the write.
    pub(crate) fn meet_watched_project(&mut self, draft: &Draft) -> Result<()> {
        if let Some(Freshness::OnChange { recheck_ref }) = &draft.freshness_policy
            && let Some(path) = as_path(Reference::of(recheck_ref).path).filter(|p| p.is_absolute())
        {
            self.project_at(&path, Naming::InRepository)?;
        }
        Ok(())
    }
}

impl Transaction<'_> {
    /// Has `revision` watch a file that an agent names, which must lie in one of `projects`.
    pub(crate) fn watch_as_agent(
        &self,
        revision: &mut Revision,
        projects: &[ProjectId],
    ) -> Result<()> {
        let Some(named) = self.newly_named(revision)? else { return Ok(()) };
        let mut refusal = Error::from(MemoryRefusal::WatchWithoutFolder);
        let own = revision.content.scope.project().cloned();
        for project in own.as_ref().map_or(projects, std::slice::from_ref) {
            let Some(worktree) = self.worktree_of(project, None)? else { continue };
            let location = Location::within(worktree, Reference::of(&named).path.as_ref());
            match watch(revision, &named, &location) {
                Ok(()) => return Ok(()),
                Err(error) => refusal = error,
            }
        }
        Err(refusal)
    }

    /// Gives a revision that is about to be written the fingerprints that it should have.
    pub(crate) fn take_fingerprint(
        &self,
        id: MemoryId,
        revision: &mut Revision,
        is_verified_now: bool,
    ) -> Result<()> {
        let is_approved_by_owner = is_verified_now
            && revision.action == Action::Approved
            && revision.actor == Actor::Owner;
        let location = match (self.newly_named(revision)?, &revision.watch) {
            (Some(named), _) => {
                let location = match self.location_for_owner(revision, &named) {
                    // An export may be read on a device without the file. The fact is worth more.
                    Err(refusal)
                        if revision.action == Action::Imported && !refusal.is_of_the_vault() =>
                    {
                        let project = revision.content.scope.project().cloned();
                        revision.watch =
                            Some(Watch { of: named, project, fingerprints: Vec::new() });
                        return Ok(());
                    }
                    location => location?,
                };
                watch(revision, &named, &location)?;
                Some(location)
            }
            (None, Some(watch)) if is_approved_by_owner => self.location_of_proposal(id, watch)?,
            (None, Some(watch)) if is_verified_now || revision.number == 1 => {
                self.location(id, watch)?
            }
            (None, _) => None,
        };
        // Where the file is not at hand, the fingerprints so far go on standing for it.
        let (Some(location), Some(watch)) = (location, &mut revision.watch) else { return Ok(()) };
        let is_elsewhere = location.file().is_err() && self.is_of_another_device(&location)?;
        if is_elsewhere {
            return Ok(());
        }
        // Those of a proposal, or of the words that these replace, only show where the lines are.
        let was = self.index().memory(id)?.filter(|was| was.verdict.verification.is_some());
        let verified = was.and_then(|was| was.verdict.watch).filter(|was| was.of == watch.of);
        let verified = verified.map(|was| was.fingerprints).unwrap_or_default();
        let earlier = if verified.is_empty() { &watch.fingerprints } else { &verified };
        let fingerprint = fingerprint(&location, &watch.of, earlier)?;
        watch.fingerprints = verified;
        watch.add(fingerprint);
        let folder = location.worktree.map_or(location.path, |worktree| worktree.root.clone());
        self.note_checked_in(id, &folder)
    }

    /// The `recheck_ref` of a revision, if it does not watch that yet. A correction takes over the
    /// watch of what it replaces, unless the file has gone.
    fn newly_named(&self, revision: &mut Revision) -> Result<Option<String>> {
        let freshness = &mut revision.content.freshness;
        revision.watch.take_if(|watch| !watch.is_for(freshness));
        let Freshness::OnChange { recheck_ref } = &freshness else { return Ok(None) };
        if revision.watch.is_some() || revision.standing >= Standing::Superseded {
            return Ok(None);
        }
        let named = recheck_ref.clone();
        let old = revision.supersedes.map(|id| self.index().memory(id)).transpose()?.flatten();
        let old = old.and_then(|old| Some((old.heads.id(), old.verdict.watch?)));
        match old.filter(|(_, watch)| watch.of == named) {
            None => return Ok(Some(named)),
            Some((id, watch)) if self.look_at_watch(id, &watch)?.state == SourceState::Gone => {
                *freshness = Freshness::Manual;
            }
            Some((_, watch)) => revision.watch = Some(watch),
        }
        Ok(None)
    }

    /// The owner may name any file: in full, or from the root of the fact's project.
    fn location_for_owner(&self, revision: &Revision, named: &str) -> Result<Location> {
        let path = as_typed(Path::new(Reference::of(named).path));
        if path.is_absolute() {
            let real = vouchsafe_platform::real_path(&path)
                .map_err(|error| unwatchable(named, error.into()))?;
            let worktree = self.cached_worktree_at(real.parent().unwrap_or(&real))?;
            // A link out of a project holds in no other clone, so it is named in full.
            let worktree = worktree.filter(|worktree| real.starts_with(&worktree.root));
            return Ok(Location { path: if worktree.is_some() { real } else { path }, worktree });
        }
        let project = revision.content.scope.project();
        match project.map(|project| self.worktree_of(project, None)).transpose()?.flatten() {
            Some(worktree) => Ok(Location::within(worktree, &path)),
            None => Err(MemoryRefusal::WatchNeedsFullPath { file: named.into() }.into()),
        }
    }
}

/// Names the file as it is kept: relative to its project's root, so that it holds in any clone.
fn watch(revision: &mut Revision, named: &str, location: &Location) -> Result<()> {
    fingerprint(location, named, &[])?;
    let (real, _) = location.file().map_err(|error| unwatchable(named, error))?;
    let is_direct = !location.path.components().any(|part| part == Component::ParentDir);
    let path = match &location.worktree {
        Some(worktree) => {
            let as_named = location.path.strip_prefix(&worktree.root).ok().filter(|_| is_direct);
            let inside = as_named.or(real.strip_prefix(&worktree.root).ok()).unwrap_or(&real);
            let parts = inside.components().map(|part| part.as_os_str().to_string_lossy());
            let typed = parts.collect::<Vec<_>>().join("/");
            as_on_disk(&worktree.root, &typed).unwrap_or(typed)
        }
        None if is_direct => {
            PathBuf::from_iter(location.path.components()).to_string_lossy().into()
        }
        None => real.to_string_lossy().into(),
    };
    let of = Reference::checked(&(path + Reference::of(named).anchor))?;
    let project = location.worktree.as_ref().map(|worktree| worktree.project().clone());
    revision.content.freshness = Freshness::OnChange { recheck_ref: of.clone() };
    revision.watch = Some(Watch { of, project, fingerprints: Vec::new() });
    Ok(())
}

fn fingerprint(location: &Location, named: &str, earlier: &[Fingerprint]) -> Result<Fingerprint> {
    let Reference { path, lines, pointer, .. } = Reference::of(named);
    let contents = location.file().and_then(|(real, _)| read(&real));
    let contents = contents.map_err(|error| unwatchable(named, error))?;
    if let Some(pointer) = pointer {
        let (file, path) = (named.into(), path.into());
        return contents.fingerprint_of_value(&location.path, pointer).map_err(|why| match why {
            NoValue::Missing => MemoryRefusal::WatchNoValue { file, path }.into(),
            NoValue::Unparsed => MemoryRefusal::WatchUnparsed { file, path }.into(),
        });
    }
    contents.fingerprint(lines, earlier).ok_or_else(|| {
        let (file, path, lines) = (named.into(), path.into(), contents.line_count());
        MemoryRefusal::WatchPastEnd { file, path, lines }.into()
    })
}

fn unwatchable(named: &str, error: FileError) -> Error {
    let file = named.to_owned();
    Error::from(match error {
        FileError::Missing | FileError::Outside => MemoryRefusal::WatchMissing { file },
        FileError::NotRegular => MemoryRefusal::WatchNotRegular { file },
        FileError::TooLarge => {
            MemoryRefusal::WatchTooLarge { file, megabytes: (MAX_FILE_BYTES >> 20) as u32 }
        }
        FileError::Unreadable(error) => {
            MemoryRefusal::WatchUnreadable { file, cause: error.into() }
        }
    })
}
