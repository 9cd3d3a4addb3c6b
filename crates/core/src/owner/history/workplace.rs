//! Which project a past conversation belongs to. One that had any is never personal.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use vouchsafe_crdt::{ProjectId, Scope};
use vouchsafe_platform::git::remote;

use crate::memory::text::tamed_label;
use crate::owner::import::{local_folder, own_project};
use crate::project::{Naming, repository_at};
use crate::{Result, Vault};

/// Claude Code makes its worktrees of a checkout here, and removes them again.
const WORKTREES: [&str; 2] = ["/.claude/worktrees/", "\\.claude\\worktrees\\"];

/// Where a conversation took place, as its client noted it.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Workplace {
    /// In no project, as on the web.
    #[default]
    Nowhere,
    /// In a folder, which may be gone.
    Folder {
        /// Its path.
        folder: String,
        /// The remote that it had then.
        remote: Option<String>,
    },
    /// In some project, of which only this is known.
    Unknown(String),
}

/// What is there today. Finding it writes nothing, since the owner may not choose it.
#[derive(Clone)]
pub(super) enum Site {
    Nowhere,
    Here { root: PathBuf, remote: Option<String> },
    Remote(String),
    Gone(String),
}

impl Workplace {
    /// A folder whose remote is not known.
    pub fn folder(folder: impl Into<String>) -> Self {
        Self::Folder { folder: folder.into(), remote: None }
    }

    pub(super) fn site(&self) -> Site {
        let (folder, then) = match self {
            Self::Nowhere => return Site::Nowhere,
            Self::Unknown(name) => return Site::Gone(name.clone()),
            Self::Folder { folder, remote } => (folder.as_str(), remote.as_deref()),
        };
        let checkout = WORKTREES.iter().find_map(|it| folder.split_once(it));
        let folder = checkout.map_or(folder, |(checkout, _)| checkout);
        let then = then.and_then(remote::normalise).and_then(|id| tamed_label(&id));
        let real = |path: PathBuf| vouchsafe_platform::real_path(path).ok();
        let Some(folder) = local_folder(folder).and_then(real) else {
            let is_home = std::env::home_dir().is_some_and(|home| home == Path::new(folder));
            let gone = if is_home { Site::Nowhere } else { Site::Gone(folder.into()) };
            return then.map_or(gone, Site::Remote);
        };
        if Some(&folder) == std::env::home_dir().and_then(real).as_ref() {
            return Site::Nowhere;
        }
        let repository = repository_at(&folder);
        let now = repository.as_ref().and_then(|it| it.remote());
        let is_still = |then: &String| {
            now.as_ref().is_some_and(|now| now.id == *then || now.alias.as_ref() == Some(then))
        };
        match then.filter(|then| !is_still(then)) {
            // The folder has become another project since.
            Some(then) => Site::Remote(then),
            None => Site::Here {
                root: repository.map_or(folder, |it| it.root),
                remote: now.map(|it| it.id),
            },
        }
    }
}

impl Site {
    /// What the owner chooses it by.
    pub fn key(&self) -> String {
        match self {
            Self::Nowhere => String::new(),
            Self::Here { remote: Some(key), .. } | Self::Remote(key) | Self::Gone(key) => {
                key.clone()
            }
            Self::Here { root, remote: None } => root.to_string_lossy().into(),
        }
    }

    /// A preview makes no folder known as a project.
    pub fn scope(&self, vault: &mut Vault, is_preview: bool) -> Result<Scope> {
        let known = match self {
            Self::Nowhere => return Ok(Scope::GlobalUser),
            Self::Here { root, remote } if is_preview => {
                let remote = remote.as_deref().and_then(tamed_label).map(ProjectId::new);
                last_known_as(vault, &root.to_string_lossy())?.or(remote)
            }
            Self::Here { root, .. } => vault.project_at(root, Naming::Named)?,
            Self::Remote(remote) => Some(ProjectId::new(remote.clone())),
            Self::Gone(folder) => last_known_as(vault, folder)?,
        };
        Ok(Scope::Project { project_id: known.unwrap_or_else(|| own_project(&self.key())) })
    }
}

fn last_known_as(vault: &mut Vault, folder: &str) -> Result<Option<ProjectId>> {
    Ok(vault.read(|tx| Ok(tx.local().checkout(folder)?))?.map(|known| known.project))
}

/// The last part of a [`Site::key`].
pub(super) fn name_of(key: &str) -> &str {
    key.rsplit(['/', '\\']).find(|part| !part.is_empty()).unwrap_or(key)
}
