//! Which project an imported row was learnt in. One that was learnt in any is never personal.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use vouchsafe_crdt::ProjectId;

use crate::memory::text::tamed_label;
use crate::project::{Naming, as_path, project_id};
use crate::{Result, Vault};

/// What a file shows of a row's project. The first of these that gives one decides.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Origin {
    /// The folders, remotes and names by which the row, or the tool that kept it, names a project.
    pub named: Vec<String>,
    /// The folder of the file, which may lie in a project.
    pub folder: Option<PathBuf>,
    /// The project that a heading or the front matter speaks of.
    pub mentioned: Option<String>,
    /// Where it was kept, if that is for some project, but does not tell which.
    pub unknown: Option<String>,
}

impl Origin {
    pub(super) fn project(&self, vault: &mut Vault) -> Result<Option<ProjectId>> {
        // First, so that a name can mean the checkout that the file lies in.
        let around = self.folder.as_ref().map(|it| vault.project_at(it, Naming::Incidental));
        let around = around.transpose()?.flatten();
        // What a tool learnt in the home folder belongs to no project.
        let home = std::env::home_dir();
        let mut named = self.named.iter().filter(|name| home.is_none() || as_path(name) != home);
        let exact = named.clone().find(|name| local_folder(name).is_some());
        match (exact.or(named.next()), around, &self.mentioned) {
            (Some(name), ..) | (None, None, Some(name)) => project_named(vault, name).map(Some),
            (None, None, _) if self.named.is_empty() => {
                Ok(self.unknown.as_deref().map(own_project))
            }
            (None, around, _) => Ok(around),
        }
    }
}

fn project_named(vault: &mut Vault, name: &str) -> Result<ProjectId> {
    let known = match local_folder(name) {
        Some(folder) => vault.project_at(&folder, Naming::Named),
        None if as_path(name).is_some() => Ok(None),
        None => check_unambiguous(vault, name).and_then(|()| vault.project_named(name)).map(Some),
    };
    match known {
        Err(error) if error.is_of_the_vault() => Err(error),
        known => Ok(known.ok().flatten().unwrap_or_else(|| own_project(name))),
    }
}

/// The owner who types a name means a project in use. A file may as well mean any other checkout.
fn check_unambiguous(vault: &mut Vault, name: &str) -> Result<()> {
    vault.read(|tx| {
        let in_use = tx.known_projects()?.into_iter().map(|known| known.project_id);
        let all = in_use.chain(tx.local().projects_with_folders()?);
        let all = BTreeSet::from_iter(all.map(|id| tx.projects().canonical(&id)));
        tx.project_among(&project_id(name)?, Vec::from_iter(all)).map(drop)
    })
}

pub(crate) fn local_folder(name: &str) -> Option<PathBuf> {
    // On Windows, even looking up `//host/share` would contact that host.
    let is_remote = name.chars().take(2).all(|c| c == '/' || c == '\\');
    as_path(name).filter(|path| !is_remote && path.is_absolute() && path.is_dir())
}

/// A project that no checkout is in, until the owner merges it with one. The same text gives the
/// same project, so importing again adds nothing.
pub(crate) fn own_project(text: &str) -> ProjectId {
    const NAME_BYTES: usize = 100;
    let name = Path::new(text).file_name().and_then(|name| tamed_label(name.to_str()?));
    let name = name.unwrap_or_else(|| "unnamed".into());
    let (hash, name) =
        (blake3::hash(text.as_bytes()), &name[..name.floor_char_boundary(NAME_BYTES)]);
    ProjectId::new(format!("imported:{}/{name}", &hash.to_hex()[..12]))
}
