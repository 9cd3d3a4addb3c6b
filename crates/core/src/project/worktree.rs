//! The folder that holds a project's files on this device.

use std::path::{Path, PathBuf};

use vouchsafe_crdt::ProjectId;
use vouchsafe_platform::git::Repository;

use super::{can_be_project, remote_of};
use crate::Result;
use crate::tx::Transaction;

#[derive(Clone, Debug)]
pub(crate) struct Worktree {
    pub root: PathBuf,
    pub is_git: bool,
    /// Canonical ids, never none. They differ between a change of remote and the next bridge.
    projects: Vec<ProjectId>,
}

impl Worktree {
    pub fn project(&self) -> &ProjectId {
        &self.projects[0]
    }

    pub fn is_of(&self, project: &ProjectId) -> bool {
        self.projects.contains(project)
    }
}

impl Transaction<'_> {
    /// The worktree that `folder` lies in. Unlike [`crate::Vault::project_at`] it writes nothing,
    /// so it knows a project without a remote only once that has been seen.
    pub(crate) fn worktree_at(&self, folder: &Path) -> Result<Option<Worktree>> {
        let Ok(real) = dunce::canonicalize(folder) else { return Ok(None) };
        let (root, is_git, ids) =
            match Repository::containing(&real).filter(|found| can_be_project(&found.root)) {
                Some(found) => {
                    let ids = [self.known_as(&found.root)?, remote_of(&found)];
                    (found.worktree, true, ids)
                }
                None => match self.named_folder_around(&real)? {
                    // Git's own folders are known by their repository, but hold none of its files.
                    Some((root, id))
                        if !root.join("objects").is_dir() || !root.join("HEAD").is_file() =>
                    {
                        (root, false, [Some(id), None])
                    }
                    _ => return Ok(None),
                },
            };
        let projects: Vec<_> =
            ids.iter().flatten().map(|id| self.projects().canonical(id)).collect();
        Ok((!projects.is_empty()).then_some(Worktree { root, is_git, projects }))
    }

    pub(super) fn named_folder_around(&self, real: &Path) -> Result<Option<(PathBuf, ProjectId)>> {
        let known = |folder: &Path| Ok(self.known_as(folder)?.map(|id| (folder.to_owned(), id)));
        real.ancestors().find_map(|folder| known(folder).transpose()).transpose()
    }
}
