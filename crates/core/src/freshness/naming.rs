//! Ties a revision to the file that it names, and takes the file's fingerprint.

use std::path::{Component, Path, PathBuf};

use vouchsafe_crdt::{
    Action, Actor, Fingerprint, Freshness, MemoryId, ProjectId, Revision, Standing, Watch,
};
use vouchsafe_platform::as_typed;

use super::Reference;
use super::check::{Fault, MAX_FILE_BYTES, Spot, read};
use crate::freshness::SourceState;
use crate::memory::Draft;
use crate::project::{Naming, as_path};
use crate::tx::Transaction;
use crate::{Error, ErrorCode, Result, Vault};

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
    /// Ties `revision` to a file that an agent names, which must lie in one of `projects`.
    pub(crate) fn watch_as_agent(
        &self,
        revision: &mut Revision,
        projects: &[ProjectId],
    ) -> Result<()> {
        let Some(named) = self.newly_named(revision)? else { return Ok(()) };
        let mut refusal = refuse(
            "An agent may watch only a file inside its project, and this connection works in no \
             project's folder. Use the kind `ttl` instead.",
        );
        let own = revision.content.scope.project().cloned();
        for project in own.as_ref().map_or(projects, std::slice::from_ref) {
            let Some(worktree) = self.worktree_of(project, None)? else { continue };
            let path = worktree.root.join(Reference::of(&named).path);
            match tie(revision, &named, &Spot { worktree: Some(worktree), path }) {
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
        let spot = match (self.newly_named(revision)?, &revision.watch) {
            (Some(named), _) => {
                let spot = match self.spot_for_owner(revision, &named) {
                    // An export may be read on a device without the file. The fact is worth more.
                    Err(refusal)
                        if revision.action == Action::Imported && !refusal.is_of_the_vault() =>
                    {
                        let project = revision.content.scope.project().cloned();
                        revision.watch =
                            Some(Watch { of: named, project, fingerprints: Vec::new() });
                        return Ok(());
                    }
                    spot => spot?,
                };
                tie(revision, &named, &spot)?;
                Some(spot)
            }
            (None, Some(watch)) if is_approved_by_owner => self.spot_of_proposal(id, watch)?,
            (None, Some(watch)) if is_verified_now || revision.number == 1 => {
                self.spot(id, watch)?
            }
            (None, _) => None,
        };
        // Where the file is not at hand, the fingerprints so far go on standing for it.
        let (Some(spot), Some(watch)) = (spot, &mut revision.watch) else { return Ok(()) };
        let is_elsewhere = spot.file().is_err() && self.is_of_another_device(&spot)?;
        if is_elsewhere {
            return Ok(());
        }
        // Those of a proposal, or of the words that these replace, only show where the lines are.
        let was = self.index().memory(id)?.filter(|was| was.verdict.verification.is_some());
        let verified = was.and_then(|was| was.verdict.watch).filter(|was| was.of == watch.of);
        let verified = verified.map(|was| was.fingerprints).unwrap_or_default();
        let earlier = if verified.is_empty() { &watch.fingerprints } else { &verified };
        let fingerprint = fingerprint(&spot, &watch.of, earlier)?;
        watch.fingerprints = verified;
        watch.add(fingerprint);
        let folder = spot.worktree.map_or(spot.path, |worktree| worktree.root);
        Ok(self.local().set_watched_in(id, &folder.to_string_lossy())?)
    }

    /// The `recheck_ref` of a revision, if it is not tied to that yet. A correction takes over the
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
            Some((id, watch)) if self.look_at(id, &watch)?.state == SourceState::Gone => {
                *freshness = Freshness::Manual;
            }
            Some((_, watch)) => revision.watch = Some(watch),
        }
        Ok(None)
    }

    /// The owner may name any file: in full, or from the root of the fact's project.
    fn spot_for_owner(&self, revision: &Revision, named: &str) -> Result<Spot> {
        let path = as_typed(Path::new(Reference::of(named).path));
        if path.is_absolute() {
            let real =
                dunce::canonicalize(&path).map_err(|error| unwatchable(named, error.into()))?;
            let worktree = self.worktree_at(real.parent().unwrap_or(&real))?;
            // A link out of a project holds in no other clone, so it is named in full.
            let worktree = worktree.filter(|worktree| real.starts_with(&worktree.root));
            return Ok(Spot { path: if worktree.is_some() { real } else { path }, worktree });
        }
        let project = revision.content.scope.project();
        match project.map(|project| self.worktree_of(project, None)).transpose()?.flatten() {
            Some(worktree) => Ok(Spot { path: worktree.root.join(path), worktree: Some(worktree) }),
            None => Err(refuse(format!(
                "{named} cannot be found, as this fact has no project with a folder on this \
                 laptop. Give the file's full path."
            ))),
        }
    }
}

/// Names the file as it is kept: relative to its project's root, so that it holds in any clone.
fn tie(revision: &mut Revision, named: &str, spot: &Spot) -> Result<()> {
    fingerprint(spot, named, &[])?;
    let (real, _) = spot.file().map_err(|fault| unwatchable(named, fault))?;
    let is_direct = !spot.path.components().any(|part| part == Component::ParentDir);
    let path = match &spot.worktree {
        Some(worktree) => {
            let as_named = spot.path.strip_prefix(&worktree.root).ok().filter(|_| is_direct);
            let inside = as_named.or(real.strip_prefix(&worktree.root).ok()).unwrap_or(&real);
            let parts = inside.components().map(|part| part.as_os_str().to_string_lossy());
            parts.collect::<Vec<_>>().join("/")
        }
        None if is_direct => PathBuf::from_iter(spot.path.components()).to_string_lossy().into(),
        None => real.to_string_lossy().into(),
    };
    let of = Reference::checked(&(path + Reference::of(named).anchor))?;
    let project = spot.worktree.as_ref().map(|worktree| worktree.project().clone());
    revision.content.freshness = Freshness::OnChange { recheck_ref: of.clone() };
    revision.watch = Some(Watch { of, project, fingerprints: Vec::new() });
    Ok(())
}

fn fingerprint(spot: &Spot, named: &str, earlier: &[Fingerprint]) -> Result<Fingerprint> {
    let Reference { path, lines, .. } = Reference::of(named);
    let contents = spot.file().and_then(|(real, _)| read(&real));
    let contents = contents.map_err(|fault| unwatchable(named, fault))?;
    contents.fingerprint(lines, earlier).ok_or_else(|| {
        let count = contents.line_count();
        refuse(format!("{named} cannot be watched, as {path} ends at line {count}."))
    })
}

fn unwatchable(named: &str, fault: Fault) -> Error {
    let cause = match fault {
        // One message for both, or it would tell an agent what exists outside its project.
        Fault::Missing | Fault::Outside => "there is no such file within reach".into(),
        Fault::NotRegular => "it is not a regular file".into(),
        Fault::TooLarge => format!("it is over {} MB", MAX_FILE_BYTES >> 20),
        Fault::Unreadable(error) => format!("it cannot be read ({error})"),
    };
    refuse(format!(
        "{named} cannot be watched, as {cause}. Name another file, from the project's root, or \
         choose another shelf life."
    ))
}

fn refuse(message: impl Into<String>) -> Error {
    ErrorCode::InvalidFreshness.because(message)
}
