//! A repository's other checkouts, and what its history says of a path.

use std::path::PathBuf;

use super::config::Config;
use super::{Repository, read_line};

/// Older deletions are not looked for, as git would walk a long history to its end.
const COMMITS_SEARCHED: &str = "--max-count=2000";
const MAX_RENAMES_FOLLOWED: usize = 4;

impl Repository {
    /// Its main checkout and every linked worktree that is still there.
    pub fn worktrees(&self) -> Vec<PathBuf> {
        let entries = self.common_dir.join("worktrees").read_dir().into_iter().flatten().flatten();
        let linked = entries.filter_map(|entry| {
            let dot_git = entry.path().join(read_line(&entry.path().join("gitdir"))?);
            crate::real_path(dot_git.parent()?).ok()
        });
        linked.chain([self.root.clone()]).filter(|folder| folder.join(".git").exists()).collect()
    }

    /// Whether git leaves some of the files out of this checkout.
    pub fn is_sparse(&self) -> bool {
        let is_on = |file: PathBuf| Config::of_file(file).last("core.sparseCheckout");
        self.git_dir.join("info/sparse-checkout").is_file()
            && is_on(self.git_dir.join("config.worktree"))
                .or_else(|| is_on(self.config_file()))
                .is_some_and(|value| value.eq_ignore_ascii_case("true"))
    }

    /// Where git sees that a file or folder has gone to, in the index or in recent commits.
    pub fn renamed(&self, path: &str) -> Option<String> {
        let mut path = path.to_owned();
        for _ in 0..MAX_RENAMES_FOLLOWED {
            path = self.renamed_in(&["diff-index", "--cached", "HEAD"], &path).or_else(|| {
                let oldest = self.run(&["rev-list", "--first-parent", COMMITS_SEARCHED, "HEAD"])?;
                let range = format!("{}..HEAD", oldest.lines().last()?);
                let commit = self.run(&["rev-list", "-1", &range, "--", &path])?;
                self.renamed_in(&["diff-tree", &format!("{commit}^"), &commit], &path)
            })?;
            if self.worktree.join(&path).exists() {
                return Some(path);
            }
        }
        None
    }

    /// A folder goes where most of its files went.
    fn renamed_in(&self, diff: &[&str], path: &str) -> Option<String> {
        let options = ["-r", "-z", "-M", "--diff-filter=R", "--name-status"];
        let listed = self.run(&[diff, &options, &["--"]].concat())?;
        let fields: Vec<_> = listed.split('\0').collect();
        let mut places = std::collections::BTreeMap::new();
        for [_, from, to] in fields.as_chunks().0 {
            let below = from.strip_prefix(path).filter(|it| it.is_empty() || it.starts_with('/'));
            if let Some(place) = below.and_then(|below| to.strip_suffix(below)) {
                *places.entry(place).or_insert(0) += 1;
            }
        }
        places.into_iter().max_by_key(|(_, files)| *files).map(|(place, _)| place.to_owned())
    }
}
