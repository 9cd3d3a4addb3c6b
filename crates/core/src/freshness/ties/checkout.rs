//! Finds in a checkout what a fact mentions. What git ignores is on one laptop only, and never counts.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use vouchsafe_crdt::{Tie, TieKind};
use vouchsafe_platform::as_on_disk;
use vouchsafe_platform::git::{Ignored, Repository};

use super::manifest::{Manifests, kinds_in};
use super::mentions::Mention;
use super::{inside, renames};

/// Reaches `packages/group/name/package.json`.
const MANIFEST_DEPTH: usize = 3;
const MOST_ENTRIES_FOR_MANIFESTS: usize = 20_000;
/// Other people's code and samples, also where git does not ignore them.
const NOT_OURS: [&str; 6] =
    [".git", "node_modules", "vendor", "fixtures", "testdata", "third_party"];

/// Each part is read when it is first needed.
pub(super) struct Checkout {
    pub repository: Repository,
    ignored: Option<Ignored>,
    manifests: Option<Vec<String>>,
    worktrees: Option<Vec<PathBuf>>,
}

impl Checkout {
    pub fn of(repository: Repository) -> Self {
        Self { repository, ignored: None, manifests: None, worktrees: None }
    }

    #[expect(clippy::misnamed_getters, reason = "ties are from the root of this worktree")]
    pub fn root(&self) -> &Path {
        &self.repository.worktree
    }

    pub fn worktrees(&mut self) -> &[PathBuf] {
        self.worktrees.get_or_insert_with(|| self.repository.worktrees())
    }

    fn ignores(&mut self, path: &str, is_folder: bool) -> bool {
        self.ignored.get_or_insert_with(|| self.repository.ignored()).holds(path, is_folder)
    }

    /// A tie for each mention that is there, in the first of `folders` that has it.
    pub fn ties(
        &mut self,
        mentions: &[Mention],
        folders: &[String],
        manifests: &mut Manifests,
    ) -> Vec<Tie> {
        let mut ties: Vec<Tie> = Vec::new();
        for Mention { kind, name, folder } in mentions {
            let below =
                folder.as_deref().map(|it| it.trim_start_matches("./").trim_end_matches('/'));
            let below = below.map(|folder| format!("{folder}/")).unwrap_or_default();
            let mut folders = folders.iter().map(|folder| format!("{folder}{below}"));
            let tie = match kind {
                TieKind::Path => folders.find_map(|folder| self.tie_to_path(&(folder + name))),
                _ => self.tie_to_declared(*kind, name, &Vec::from_iter(folders), manifests),
            };
            ties.extend(
                tie.filter(|tie| !ties.iter().any(|known| known.is_to(tie.kind, &tie.name))),
            );
        }
        ties
    }

    /// A submodule's files are missing from any clone that has not fetched it.
    fn tie_to_path(&mut self, path: &str) -> Option<Tie> {
        let metadata = inside(self.root(), path)?.symlink_metadata().ok()?;
        let path = as_on_disk(self.root(), path)?;
        let is_foreign = path.split('/').any(|part| part == ".git")
            || path.match_indices('/').any(|(at, _)| {
                let folder = self.root().join(&path[..at]);
                folder.is_symlink() || folder.join(".git").exists()
            });
        if is_foreign || self.ignores(&path, metadata.is_dir()) {
            return None;
        }
        // Git keeps no empty folder, so no other clone has it.
        let full = self.root().join(&path);
        if metadata.is_dir() && !self.holds_a_file(&path) {
            return None;
        }
        let marks = renames::marks_of_path(&full, &metadata);
        Some(Tie { kind: TieKind::Path, name: path, file: None, marks, cut: false })
    }

    fn holds_a_file(&mut self, folder: &str) -> bool {
        let mut found = false;
        self.walk(&format!("{folder}/"), usize::MAX, MOST_ENTRIES_FOR_MANIFESTS, |_, is_folder| {
            found |= !is_folder;
            !found
        });
        found
    }

    fn tie_to_declared(
        &mut self,
        kind: TieKind,
        name: &str,
        folders: &[String],
        manifests: &mut Manifests,
    ) -> Option<Tie> {
        let (root, files) = (self.root().to_owned(), self.manifests_of(kind));
        let near = folders.iter().flat_map(|folder| {
            files
                .iter()
                .filter(move |file| file.strip_prefix(folder).is_some_and(|it| !it.contains('/')))
        });
        let far = files.iter().filter(|_| kind == TieKind::Dependency);
        let file = near.chain(far).find(|file| manifests.declares(&root.join(file), kind, name))?;
        let marks = match kind {
            TieKind::Dependency => Vec::new(),
            _ => renames::marks_of_command(name, &manifests.commands(&root.join(file), kind)),
        };
        Some(Tie { kind, name: name.into(), file: Some(file.to_string()), marks, cut: false })
    }

    /// The manifest nearest the root that declares this.
    pub fn declaring(
        &mut self,
        kind: TieKind,
        name: &str,
        manifests: &mut Manifests,
    ) -> Option<&str> {
        let root = self.root().to_owned();
        self.manifests_of(kind)
            .into_iter()
            .find(|file| manifests.declares(&root.join(file), kind, name))
    }

    fn manifests_of(&mut self, kind: TieKind) -> Vec<&str> {
        let kinds = |path: &str| kinds_in(path.rsplit('/').next().unwrap_or_default());
        if self.manifests.is_none() {
            let mut found = Vec::new();
            self.walk("", MANIFEST_DEPTH, MOST_ENTRIES_FOR_MANIFESTS, |path, is_folder| {
                found.extend((!is_folder && !kinds(path).is_empty()).then(|| path.to_owned()));
                true
            });
            self.manifests = Some(found);
        }
        let files = self.manifests.iter().flatten().map(String::as_str);
        files.filter(|file| kinds(file).contains(&kind)).collect()
    }

    /// Shows `visit` the paths below `start` that git would take, nearest first, and whether each is a
    /// folder, until it returns false or `most` have been met.
    pub fn walk(
        &mut self,
        start: &str,
        depth: usize,
        mut most: usize,
        mut visit: impl FnMut(&str, bool) -> bool,
    ) {
        let mut folders = VecDeque::from([(start.to_owned(), 0)]);
        while let Some((folder, level)) = folders.pop_front() {
            let entries = self.root().join(&folder).read_dir().into_iter().flatten().flatten();
            let entries = entries.take(most).filter_map(|entry| {
                Some((entry.file_name().into_string().ok()?, entry.file_type().ok()?.is_dir()))
            });
            let mut entries = Vec::from_iter(entries);
            entries.sort();
            most -= entries.len();
            if level > 0 && entries.iter().any(|(name, _)| name == ".git") {
                continue;
            }
            for (name, is_folder) in entries {
                let path = format!("{folder}{name}");
                if NOT_OURS.contains(&name.as_str()) || self.ignores(&path, is_folder) {
                    continue;
                }
                if !visit(&path, is_folder) {
                    return;
                }
                if is_folder && level < depth && most > 0 {
                    folders.push_back((path + "/", level + 1));
                }
            }
        }
    }
}
