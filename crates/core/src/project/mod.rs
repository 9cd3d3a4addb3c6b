//! Which project a folder, id or name stands for.

mod worktree;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::Serialize;
use ts_rs::TS;
use vouchsafe_crdt::{Grant, ProjectId};
use vouchsafe_platform::as_typed;
use vouchsafe_platform::git::{Repository, remote};
use vouchsafe_store::Checkout;
pub(crate) use worktree::Worktree;

use crate::memory::text::{label, tamed_label};
use crate::tx::Transaction;
use crate::{Error, ErrorCode, Result, Vault};

const BY_COMMIT: &str = "git:";
/// For a folder with neither a remote nor a commit. It holds on this device only.
const BY_FOLDER: &str = "folder:";

/// When a folder outside git counts as a project.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Naming {
    /// Always, since a client or the owner named it.
    Named,
    /// If it lies in a folder that was named before.
    Incidental,
    /// Never.
    InRepository,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct ProjectRow {
    pub project_id: ProjectId,
    pub name: String,
}

impl Vault {
    /// The project that `path` is in.
    pub fn project_at(&mut self, path: &Path, naming: Naming) -> Result<Option<ProjectId>> {
        let Some(real) = path.ancestors().find_map(|part| dunce::canonicalize(part).ok()) else {
            return Ok(None);
        };
        match Repository::containing(&real).filter(|found| can_be_project(&found.root)) {
            Some(repository) => self.identify(&repository.root, Some(&repository)).map(Some),
            None if naming == Naming::Named && path.is_dir() && can_be_project(&real) => {
                self.identify(&real, None).map(Some)
            }
            None if naming != Naming::Incidental => Ok(None),
            None => self.read(|tx| Ok(tx.named_folder_around(&real)?.map(|(_, id)| id))),
        }
    }

    /// The project that the owner or a client's configuration means: a folder, a remote, an id or
    /// a name.
    pub fn project_named(&mut self, text: &str) -> Result<ProjectId> {
        let Some(path) = as_path(text) else {
            let id = project_id(text)?;
            return self.read(|tx| tx.project_named(&id, |_| true));
        };
        let project = if path.exists() { self.project_at(&path, Naming::Named)? } else { None };
        project.ok_or_else(|| {
            let message = format!("{text} is not a project's folder. Give its folder or its id.");
            ErrorCode::UnknownProjectId.because(message)
        })
    }

    fn identify(&mut self, root: &Path, repository: Option<&Repository>) -> Result<ProjectId> {
        let known = self.read(|tx| tx.known_as(root))?;
        let lasting = known.clone().filter(|id| !id.as_str().starts_with(BY_FOLDER));
        let by_commit =
            || Some(ProjectId::new(format!("{BY_COMMIT}{}", repository?.first_commit()?)));
        let project = repository
            .and_then(remote_of)
            .or(lasting)
            .or_else(by_commit)
            .or_else(|| known.clone())
            .unwrap_or_else(|| folder_id(root));
        if known.as_ref() == Some(&project) {
            return Ok(project);
        }

        let remember = |tx: &mut Transaction| tx.remember(root, known.as_ref(), &project);
        if known.is_some() {
            self.write(remember)?;
        } else {
            // A busy vault must not fail a read; the folder is noted at the next start.
            self.note(remember).ok();
        }
        Ok(project)
    }
}

impl Transaction<'_> {
    fn known_as(&self, folder: &Path) -> Result<Option<ProjectId>> {
        let checkout = self.local().checkout(&folder.to_string_lossy())?;
        Ok(checkout.filter(|known| known.birth == birth(folder)).map(|known| known.project))
    }

    fn remember(
        &mut self,
        root: &Path,
        was: Option<&ProjectId>,
        project: &ProjectId,
    ) -> Result<()> {
        let checkout = Checkout { birth: birth(root), project: project.clone() };
        self.local().set_checkout(&root.to_string_lossy(), &checkout)?;

        let new = self.projects().canonical(project);
        if let Some(old) = was.map(|was| self.projects().canonical(was)).filter(|old| *old != new)
            && self.may_merge(&old, &new)?
        {
            self.change_settings(|settings| settings.add_alias(&new, &old))?;
        }

        let id = self.projects().canonical(project);
        let says_nothing = [BY_COMMIT, BY_FOLDER].iter().any(|kind| id.as_str().starts_with(kind));
        let name = root.file_name().and_then(|name| tamed_label(&name.to_string_lossy()));
        match name.filter(|_| says_nothing && !self.projects().is_named(&id)) {
            Some(name) => self.change_settings(|settings| settings.name_project(&id, &name)),
            None => Ok(()),
        }
    }

    /// An old id that nothing uses gets no alias, or every project begun from one template would
    /// become the same project. Nor may a changed remote open a project that a grant keeps closed.
    fn may_merge(&self, old: &ProjectId, new: &ProjectId) -> Result<bool> {
        let known = self.known_projects()?;
        let is_known = |id: &ProjectId| known.iter().any(|known| known.project_id == *id);
        let tells_apart = |grant: &Grant| grant.allows(old) != grant.allows(new);
        Ok(is_known(old) && !(is_known(new) && self.settings.grants.values().any(tells_apart)))
    }

    /// The open project with this id or name: one in use, else one that has only been seen here.
    /// If there is none, it is the id of a new project.
    pub(crate) fn project_named(
        &self,
        named: &ProjectId,
        is_open: impl Fn(&ProjectId) -> bool,
    ) -> Result<ProjectId> {
        let known = self.known_projects()?.into_iter().map(|known| known.project_id);
        if let Some(id) = self.project_among(named, known.filter(&is_open).collect())? {
            return Ok(id);
        }
        let seen = self.local().projects_with_folders()?;
        let seen = BTreeSet::from_iter(seen.iter().map(|id| self.projects().canonical(id)));
        let meant = self.project_among(named, seen.into_iter().filter(is_open).collect())?;
        Ok(meant.unwrap_or_else(|| self.projects().canonical(named)))
    }

    /// The one of `choices` with this id or name.
    pub(crate) fn project_among(
        &self,
        named: &ProjectId,
        mut choices: Vec<ProjectId>,
    ) -> Result<Option<ProjectId>> {
        let as_id = self.projects().canonical(named);
        if choices.contains(&as_id) {
            return Ok(Some(as_id));
        }
        let is_meant = |text: &str| text.eq_ignore_ascii_case(named.as_str());
        choices.retain(|id| is_meant(id.as_str()) || is_meant(&self.projects().name(id)));
        if choices.len() > 1 { Err(name_one_of(&choices)) } else { Ok(choices.pop()) }
    }

    /// The projects that hold a memory or appear in a grant.
    pub(crate) fn known_projects(&self) -> Result<Vec<ProjectRow>> {
        let tallies = self.index().tallies()?;
        let of_memories = tallies.iter().filter_map(|tally| tally.scope.project());
        let of_grants =
            self.settings.grants.values().flat_map(|grant| grant.projects.iter().flatten());
        let ids: BTreeSet<_> =
            of_memories.chain(of_grants).map(|id| self.projects().canonical(id)).collect();
        let row = |id| ProjectRow { name: self.projects().name(&id), project_id: id };
        Ok(ids.into_iter().map(row).collect())
    }
}

/// The root and home folders, where many clients start their servers, are never a project.
fn can_be_project(root: &Path) -> bool {
    let home = dirs::home_dir().and_then(|home| dunce::canonicalize(home).ok());
    root.parent().is_some() && Some(root) != home.as_deref()
}

fn remote_of(repository: &Repository) -> Option<ProjectId> {
    tamed_label(&repository.remote()?).map(ProjectId::new)
}

pub(crate) fn name_one_of(projects: &[ProjectId]) -> Error {
    let message =
        format!("That could be several projects. Set the project_id to {}.", listed(projects));
    ErrorCode::UnknownProjectId.because(message)
}

pub(crate) fn listed(projects: &[ProjectId]) -> String {
    projects.iter().map(ProjectId::as_str).collect::<Vec<_>>().join(" or ")
}

/// The folder that `text` names, if it is a path rather than an id. No shell has expanded the `~`
/// in a tool call or a client's configuration.
pub(crate) fn as_path(text: &str) -> Option<PathBuf> {
    let path = as_typed(Path::new(text));
    (path.has_root() || path.starts_with(".") || path.starts_with("..")).then_some(path)
}

/// An id as typed. A remote's URL is normalised, which also drops any password in it.
pub(crate) fn project_id(text: &str) -> Result<ProjectId> {
    let is_url = text.contains("://") || text.contains('@') && text.contains(':');
    let remote = remote::normalise(text).filter(|_| is_url);
    label("project_id", remote.as_deref().unwrap_or(text)).map(ProjectId::new)
}

fn folder_id(folder: &Path) -> ProjectId {
    let place = format!("{:?} {folder:?} {}", gethostname::gethostname(), birth(folder));
    ProjectId::new(format!("{BY_FOLDER}{}", &blake3::hash(place.as_bytes()).to_hex()[..16]))
}

/// Differs for a new folder made at the path of an old one.
fn birth(folder: &Path) -> String {
    let Ok(metadata) = folder.metadata() else { return String::new() };
    #[cfg(unix)]
    let inode = std::os::unix::fs::MetadataExt::ino(&metadata);
    #[cfg(not(unix))]
    let inode = 0;
    let created =
        metadata.created().ok().and_then(|at| at.duration_since(std::time::UNIX_EPOCH).ok());
    format!("{inode}-{}", created.unwrap_or_default().as_nanos())
}
