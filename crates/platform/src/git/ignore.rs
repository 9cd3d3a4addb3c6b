//! What git ignores in a checkout, by the rules of `gitignore(5)`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use gix_glob::Pattern;
use gix_glob::pattern::Case;
use gix_glob::wildmatch::Mode;

use super::config::Config;
use super::{Repository, read_file};

/// The patterns of one checkout. Each file of them is read once. It does not look at what is
/// tracked, so a file that was added by force counts as ignored.
pub struct Ignored {
    worktree: PathBuf,
    /// The user's, and then `info/exclude`.
    everywhere: Vec<Pattern>,
    by_folder: BTreeMap<String, Vec<Pattern>>,
}

impl Repository {
    /// What git ignores in this checkout.
    pub fn ignored(&self) -> Ignored {
        let home = std::env::home_dir();
        let named = Config::read(Some(&self.common_dir), home.as_deref()).last("core.excludesFile");
        let usual = || {
            let folder = std::env::var_os("XDG_CONFIG_HOME").filter(|it| !it.is_empty());
            Some(
                folder.map(PathBuf::from).or(home.map(|it| it.join(".config")))?.join("git/ignore"),
            )
        };
        let users = named.map(|path| crate::as_typed(Path::new(&path))).or_else(usual);
        let files = users.into_iter().chain([self.common_dir.join("info/exclude")]);
        let everywhere = files.flat_map(|file| patterns_in(&file)).collect();
        Ignored { worktree: self.worktree.clone(), everywhere, by_folder: BTreeMap::new() }
    }

    /// Whether git ignores one path, given from the checkout's root with `/`.
    pub fn ignores(&self, relative: &str) -> bool {
        self.ignored().holds(relative, self.worktree.join(relative).is_dir())
    }
}

impl Ignored {
    /// `relative` is from the checkout's root, with `/`. All in an ignored folder is ignored.
    pub fn holds(&mut self, relative: &str, is_folder: bool) -> bool {
        relative.match_indices('/').any(|(at, _)| self.matches(&relative[..at], true))
            || self.matches(relative, is_folder)
    }

    /// The nearest file that has a say decides, by its last pattern that matches.
    fn matches(&mut self, path: &str, is_folder: bool) -> bool {
        let verdict = |patterns: &[Pattern], below: &str| {
            let name = below.rfind('/').map(|at| at + 1);
            let last = patterns.iter().rev().find(|pattern| {
                let (case, mode) = (Case::Sensitive, Mode::NO_MATCH_SLASH_LITERAL);
                pattern.matches_repo_relative_path(below.into(), name, Some(is_folder), case, mode)
            });
            last.map(|pattern| !pattern.is_negative())
        };
        for start in path.rmatch_indices('/').map(|(at, _)| at + 1).chain([0]) {
            let (folder, below) = path.split_at(start);
            let read = || patterns_in(&self.worktree.join(folder).join(".gitignore"));
            let patterns = self.by_folder.entry(folder.into()).or_insert_with(read);
            if let Some(is_ignored) = verdict(patterns, below) {
                return is_ignored;
            }
        }
        verdict(&self.everywhere, path).unwrap_or(false)
    }
}

fn patterns_in(file: &Path) -> Vec<Pattern> {
    let bytes = read_file(file).unwrap_or_default();
    let text = String::from_utf8_lossy(&bytes);
    let lines = text.trim_start_matches('\u{feff}').lines().filter(|line| !line.starts_with('#'));
    let trimmed = lines.map(|line| if line.ends_with("\\ ") { line } else { line.trim_end() });
    trimmed.filter_map(gix_glob::parse).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patterns_are_read_as_git_reads_them() {
        let folder = tempfile::tempdir().unwrap();
        for (path, text) in [
            (".git/HEAD", ""),
            (".git/info/exclude", "mine.txt\n"),
            (".gitignore", "\u{feff}dist/\r\n# *.md\r\n*.log \r\n!kept.log\r\n/top\r\na/**/z\r\n"),
            ("web/.gitignore", "!*.log\n/gen"),
        ] {
            let path = folder.path().join(path);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        let mut ignored = Repository::containing(folder.path()).unwrap().ignored();
        for path in
            ["dist/a", "web/dist/kept.log", "x/a.log", "top", "a/b/c/z", "web/gen/a", "mine.txt"]
        {
            assert!(ignored.holds(path, false), "{path}");
        }
        for path in ["dist", "a.md", "kept.log", "x/top", "web/a.log", "gen", "web/x/gen"] {
            assert!(!ignored.holds(path, false), "{path}");
        }
    }
}
