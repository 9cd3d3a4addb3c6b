//! The folders that a client works in, and the projects that they are.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use vouchsafe_crdt::ProjectId;
use vouchsafe_platform::FileStamp;

use super::identity::{id_of_lost_folder, repository_at};
use super::{Naming, as_path};
use crate::{Result, Vault};

/// Set by Claude Code to the folder that it was started in.
const PROJECT_VARIABLE: &str = "CLAUDE_PROJECT_DIR";
/// For what a repository's own configuration does not show, such as its first commit.
const LOOK_AGAIN_AFTER: Duration = Duration::from_secs(1);

/// The projects of one connection, kept true while it lasts.
pub struct Workspace {
    /// One that was named by its id, and so has no folder.
    fixed: Option<ProjectId>,
    folders: Vec<Folder>,
    naming: Naming,
    looked_at: Instant,
}

struct Folder {
    path: PathBuf,
    project: ProjectId,
    /// Its git configuration, and that file's state when `project` was worked out.
    config: Option<(PathBuf, Option<FileStamp>)>,
}

/// The folders that a client has named, before it is known which projects they are.
#[derive(Serialize, Deserialize)]
pub(crate) struct ClientFolders {
    roots: Vec<PathBuf>,
    named: Option<PathBuf>,
    working: Option<PathBuf>,
}

impl ClientFolders {
    /// By their real paths, for another process to look up.
    pub fn for_later(roots: &[PathBuf], working: Option<&Path>) -> Self {
        let real =
            |path: &Path| path.ancestors().find_map(|it| vouchsafe_platform::real_path(it).ok());
        Self {
            roots: roots.iter().filter_map(|root| real(root)).collect(),
            named: Workspace::folder_in_environment().as_deref().and_then(real),
            working: working.and_then(real),
        }
    }

    /// A folder that has gone since is a project of its own, or its words would become personal.
    pub fn first_project(&self, vault: &mut Vault) -> Result<Option<ProjectId>> {
        let all = self.roots.iter().chain(&self.named).chain(&self.working);
        match all.take(self.roots.len().max(1)).find(|folder| !folder.exists()) {
            Some(lost) => Ok(Some(id_of_lost_folder(lost))),
            None => Ok(self.look(vault)?.folders.into_iter().next().map(|it| it.project)),
        }
    }

    fn look(&self, vault: &mut Vault) -> Result<Workspace> {
        for (paths, naming) in [
            (self.roots.as_slice(), Naming::InRepository),
            (self.roots.as_slice(), Naming::Named),
            (self.named.as_slice(), Naming::Named),
        ] {
            let workspace = Workspace::of_folders(vault, paths, naming)?;
            if !workspace.folders.is_empty() {
                return Ok(workspace);
            }
        }
        Workspace::of_folders(vault, self.working.as_slice(), Naming::Incidental)
    }
}

impl Folder {
    fn look(vault: &mut Vault, path: &Path, naming: Naming) -> Result<Option<Self>> {
        let repository =
            vouchsafe_platform::real_path(path).ok().and_then(|real| repository_at(&real));
        let config = repository.map(|it| (it.config_file(), stamp(&it.config_file())));
        Ok(vault.project_at(path, naming)?.map(|project| Self {
            path: path.into(),
            project,
            config,
        }))
    }
}

fn stamp(file: &Path) -> Option<FileStamp> {
    file.metadata().ok().map(|metadata| FileStamp::of(&metadata))
}

impl Workspace {
    /// The folder that the client's environment names as its project.
    pub fn folder_in_environment() -> Option<PathBuf> {
        std::env::var_os(PROJECT_VARIABLE).map(PathBuf::from)
    }

    /// The first of these that has any project: the roots, the environment's folder, the working
    /// folder. Among the roots, repositories come before plain folders.
    pub fn of_client(
        vault: &mut Vault,
        roots: &[PathBuf],
        working: Option<PathBuf>,
    ) -> Result<Self> {
        ClientFolders { roots: roots.into(), named: Self::folder_in_environment(), working }
            .look(vault)
    }

    /// The project that a client's configuration names. A folder is followed as any other is.
    pub fn named(vault: &mut Vault, text: &str) -> Result<Self> {
        let project = vault.project_named(text)?;
        let workspace = Self::of_folders(vault, as_path(text).as_slice(), Naming::Named)?;
        Ok(Self { fixed: workspace.folders.is_empty().then_some(project), ..workspace })
    }

    fn of_folders(vault: &mut Vault, paths: &[PathBuf], naming: Naming) -> Result<Self> {
        let found = paths.iter().filter_map(|path| Folder::look(vault, path, naming).transpose());
        Ok(Self {
            fixed: None,
            folders: found.collect::<Result<_>>()?,
            naming,
            looked_at: Instant::now(),
        })
    }

    /// Its projects as they are at this call, so that nothing is filed under a remote that a
    /// checkout has left.
    pub fn projects(&mut self, vault: &mut Vault) -> Result<Vec<ProjectId>> {
        let is_due = self.looked_at.elapsed() >= LOOK_AGAIN_AFTER;
        for folder in &mut self.folders {
            let has_changed = folder.config.as_ref().is_some_and(|(file, was)| stamp(file) != *was);
            // A folder that has gone keeps its project, rather than take that of one around it.
            if (is_due || has_changed)
                && folder.path.exists()
                && let Some(present) = Folder::look(vault, &folder.path, self.naming)?
            {
                *folder = present;
            }
        }
        if is_due {
            self.looked_at = Instant::now();
        }
        Ok(self.fixed.iter().chain(self.folders.iter().map(|it| &it.project)).cloned().collect())
    }
}
