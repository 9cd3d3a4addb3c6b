//! The folder whose rule files are read together: a worktree, or a tool's folder in the home folder.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use vouchsafe_crdt::{ProjectId, SourceLine};
use vouchsafe_platform::as_typed;
use vouchsafe_store::RuleRoot;

use super::{Depth, reader};
use crate::Result;
use crate::project::{Worktree, repository_at};
use crate::tx::Transaction;

/// What lies here is on its way to the bin.
const DOWNLOADS: &str = "Downloads";

#[derive(Clone, Debug)]
pub(crate) enum Root {
    Worktree(Arc<Worktree>),
    Home(PathBuf),
}

impl Root {
    pub fn folder(&self) -> &Path {
        match self {
            Self::Worktree(worktree) => &worktree.root,
            Self::Home(folder) => folder,
        }
    }

    /// As the vault's own tables name it.
    pub fn name(&self) -> std::borrow::Cow<'_, str> {
        self.folder().to_string_lossy()
    }

    pub fn project(&self) -> Option<&ProjectId> {
        match self {
            Self::Worktree(worktree) => Some(worktree.project()),
            Self::Home(_) => None,
        }
    }

    /// Where a line's path is on this device. Nothing for one that leads out of the folder, as a
    /// document from elsewhere might claim.
    pub fn file(&self, path: &str) -> Option<PathBuf> {
        let path = Path::new(path);
        let file = match self {
            Self::Worktree(worktree) => worktree.root.join(path),
            Self::Home(_) => as_typed(path),
        };
        let is_plain = path.components().all(|part| matches!(part, Component::Normal(_)));
        (is_plain && file.starts_with(self.folder())).then_some(file)
    }

    /// The reverse of [`Root::file`].
    pub fn path_of(&self, file: &Path) -> Option<String> {
        let file = without_dots(file);
        let below = file.strip_prefix(self.folder()).ok()?;
        let path = match self {
            Self::Worktree(_) => below.to_owned(),
            Self::Home(_) => Path::new("~").join(file.strip_prefix(std::env::home_dir()?).ok()?),
        };
        let parts: Option<Vec<_>> = path.iter().map(|part| part.to_str()).collect();
        parts.map(|parts| parts.join("/")).filter(|path| !path.is_empty())
    }

    /// A link in a repository is anyone's, and must not bring in a file from outside it. In the home
    /// folder, the owner's own often lead to dotfiles.
    pub fn holds(&self, file: &Path, is_entry: bool) -> bool {
        let real = |path: &Path| vouchsafe_platform::real_path(path).ok();
        match self {
            Self::Home(_) if is_entry => true,
            _ => real(file).zip(real(self.folder())).is_some_and(|(it, root)| it.starts_with(root)),
        }
    }

    /// The paths of the files here that an agent loads by itself.
    pub fn find(&self, depth: Depth) -> Vec<String> {
        let depth = if matches!(self, Self::Home(_)) { Depth::ToolFolder } else { depth };
        let found = reader().map(|reader| (reader.find)(self.folder(), depth));
        found.iter().flatten().filter_map(|file| self.path_of(file)).collect()
    }

    /// Whether other worktrees and laptops do not get this file.
    pub fn is_local(&self, path: &str) -> bool {
        match self {
            Self::Worktree(worktree) if worktree.is_git => {
                path.to_lowercase().ends_with(".local.md")
                    || repository_at(&worktree.root).is_some_and(|it| it.ignores(path))
            }
            Self::Worktree(_) | Self::Home(_) => true,
        }
    }
}

fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::ParentDir => drop(plain.pop()),
            _ => plain.push(part),
        }
    }
    plain
}

impl Transaction<'_> {
    /// The root that an agent loads `file` from, and the file as that root spells it.
    pub(crate) fn root_around(&self, file: &Path) -> Result<Option<(Root, PathBuf)>> {
        let named = without_dots(&std::path::absolute(file).unwrap_or_default());
        let (Some(folder), Some(name)) = (named.parent(), named.file_name()) else {
            return Ok(None);
        };
        let Ok(real) = vouchsafe_platform::real_path(folder) else { return Ok(None) };
        let home = std::env::home_dir().filter(|home| home.has_root()).unwrap_or_default();
        let real_home = vouchsafe_platform::real_path(&home).unwrap_or_default();
        let below = [(folder, &home), (&real, &real_home)]
            .into_iter()
            .find_map(|(folder, home)| folder.strip_prefix(home).ok().filter(|_| home.has_root()));
        let top = below.and_then(|below| below.iter().next());
        // A tool's folder may be kept in git, or be a link to dotfiles. Its worktrees lie deeper.
        let of_tool = top.filter(|top| top.to_string_lossy().starts_with('.'));
        let is_its_own = |worktree: &Arc<Worktree>| {
            of_tool.is_none_or(|top| {
                worktree.root.parent().is_some_and(|it| it.starts_with(real_home.join(top)))
            })
        };
        if let Some(worktree) = self.cached_worktree_at(&real)?.filter(is_its_own) {
            return Ok(Some((Root::Worktree(worktree), real.join(name))));
        }
        let Some(below) = below.filter(|_| top.is_none_or(|top| top != DOWNLOADS)) else {
            return Ok(None);
        };
        let above_rules = below.ancestors().find(|it| it.ends_with("rules")).and_then(Path::parent);
        let folder = PathBuf::from_iter(home.join(above_rules.unwrap_or(below)).components());
        Ok(Some((Root::Home(folder), home.join(below).join(name))))
    }

    /// Nothing, if the folder has gone, or is no longer a worktree.
    pub(crate) fn root_at(&self, known: &RuleRoot) -> Result<Option<Root>> {
        let folder = Path::new(&known.folder);
        match known.is_worktree {
            true => self.worktree_root_at(folder),
            false => Ok(Some(Root::Home(folder.into()))),
        }
    }

    pub(crate) fn worktree_root_at(&self, folder: &Path) -> Result<Option<Root>> {
        Ok(self.cached_worktree_at(folder)?.filter(|it| it.root == folder).map(Root::Worktree))
    }

    /// The worktrees that this process works in.
    pub(crate) fn own_roots(&self) -> Result<Vec<Root>> {
        let found = self.sources.workplaces.iter().map(|folder| self.cached_worktree_at(folder));
        Ok(found.collect::<Result<Vec<_>>>()?.into_iter().flatten().map(Root::Worktree).collect())
    }

    /// The checkouts of a project that this device knows, without their linked worktrees.
    pub(crate) fn checkout_roots(&self, project: &ProjectId) -> Result<Vec<Root>> {
        let mut roots = Vec::new();
        for alias in self.projects().aliases(project) {
            for folder in self.local().checkouts_of(&alias)? {
                roots.extend(self.worktree_root_at(folder.as_ref())?);
            }
        }
        roots.retain(|root| self.is_root_of(root, project));
        Ok(roots)
    }

    pub(crate) fn is_root_of(&self, root: &Root, project: &ProjectId) -> bool {
        matches!(root, Root::Worktree(it) if it.is_of(&self.projects().canonical(project)))
    }

    /// Whether it is for `root` to say if this line stands.
    pub(crate) fn is_judged_in(&self, line: &SourceLine, root: &Root) -> Result<bool> {
        let is_its_project = line.project.as_ref().is_some_and(|it| self.is_root_of(root, it));
        let Some(key) = &line.only_in else { return Ok(is_its_project) };
        let Some(known) = self.rule_roots()?.iter().find(|it| it.key == *key).cloned() else {
            return Ok(false);
        };
        // A checkout that was moved takes its own files along.
        Ok(known.folder == root.name() || is_its_project && self.root_at(&known)?.is_none())
    }
}
