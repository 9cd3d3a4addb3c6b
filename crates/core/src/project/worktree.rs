//! The folder that holds a project's files on this device.

use std::path::{Path, PathBuf};

use vouchsafe_crdt::ProjectId;

use super::identity::{birth, id_of, repository_at};
use crate::Result;
use crate::tx::Transaction;

#[derive(Clone, Debug)]
pub(crate) struct Worktree {
    pub root: PathBuf,
    pub is_git: bool,
    /// Its own id, which outlasts a merge.
    project: ProjectId,
    /// The canonical ids of the projects whose files it holds: its own, and those that it was.
    projects: Vec<ProjectId>,
}

impl Worktree {
    pub fn project(&self) -> &ProjectId {
        &self.project
    }

    pub fn is_of(&self, project: &ProjectId) -> bool {
        self.projects.contains(project)
    }
}

impl Transaction<'_> {
    /// The worktree that `folder` lies in. Unlike [`crate::Vault::project_at`] it writes nothing,
    /// so it knows a project without a remote only once that has been seen.
    pub(crate) fn worktree_at(&self, folder: &Path) -> Result<Option<Worktree>> {
        let Ok(real) = vouchsafe_platform::real_path(folder) else { return Ok(None) };
        let (root, is_git, ids) = match repository_at(&real) {
            Some(found) => {
                // They differ between a change of remote and the next look at it.
                let remote = found.remote().and_then(|remote| id_of(&remote.id));
                let mut ids = Vec::from_iter(remote.into_iter().chain(self.known_as(&found.root)?));
                let history = self.history(&birth(&found.root))?;
                ids.extend(history.ancestors.into_iter().map(|ancestor| ancestor.project));
                (found.worktree, true, ids)
            }
            None => match self.named_folder_around(&real)? {
                // Git's own folders are known by their repository, but hold none of its files.
                Some((root, id))
                    if !root.join("objects").is_dir() || !root.join("HEAD").is_file() =>
                {
                    (root, false, vec![id])
                }
                _ => return Ok(None),
            },
        };
        let projects = ids.iter().map(|id| self.projects().canonical(id)).collect();
        Ok(ids.into_iter().next().map(|project| Worktree { root, is_git, project, projects }))
    }

    pub(super) fn named_folder_around(&self, real: &Path) -> Result<Option<(PathBuf, ProjectId)>> {
        let known = |folder: &Path| Ok(self.known_as(folder)?.map(|id| (folder.to_owned(), id)));
        real.ancestors().find_map(|folder| known(folder).transpose()).transpose()
    }
}
