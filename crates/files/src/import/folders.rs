//! Finds the files to read in a folder.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::{LeftOut, MAX_DEPTH, Refusal, extension, file_name, format};

const SKIPPED_FOLDERS: &[&str] = &[".git", "node_modules", "target", ".venv", "__MACOSX"];
const JSONL_EXTENSIONS: &[&str] = &["jsonl", "ndjson"];
/// These may hold memories, so their refusal is worth reporting.
const DATA_EXTENSIONS: &[&str] = &["csv", "json", "tsv", "txt", "yaml", "yml", "zip"];

/// The files under `folder` (canonically `root`), sorted by name.
pub fn files_in(
    folder: &Path,
    root: &Path,
    left_out: &mut Vec<LeftOut>,
) -> Result<Vec<PathBuf>, Refusal> {
    let mut walk = Walk { root, files: Vec::new(), followed_links: HashSet::new(), left_out };
    walk.enter(folder, 0, false)?;
    if walk.files.is_empty() { Err(Refusal::NoFiles) } else { Ok(walk.files) }
}

struct Walk<'a> {
    root: &'a Path,
    files: Vec<PathBuf>,
    followed_links: HashSet<PathBuf>,
    left_out: &'a mut Vec<LeftOut>,
}

impl Walk<'_> {
    fn enter(&mut self, folder: &Path, depth: usize, in_checkout: bool) -> Result<(), Refusal> {
        if depth > MAX_DEPTH {
            return Err(Refusal::TooDeep);
        }
        let in_checkout = in_checkout || folder.join(".git").exists();
        let paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
        let mut paths = paths.collect::<io::Result<Vec<_>>>()?;
        // Links come last, so that a file is cited by its own name.
        paths.sort_by_cached_key(|path| (path.is_symlink(), path.clone()));
        for path in paths {
            if let Err(refusal) = self.visit(&path, depth, in_checkout) {
                self.left_out.push(refusal.of(&path));
            }
        }
        Ok(())
    }

    fn visit(&mut self, path: &Path, depth: usize, in_checkout: bool) -> Result<(), Refusal> {
        let is_folder = path.is_dir();
        let wanted = match is_folder {
            true => !SKIPPED_FOLDERS.contains(&file_name(path).as_str()),
            false => is_wanted_file(path, in_checkout),
        };
        if !wanted {
            return Ok(());
        }
        if path.is_symlink() {
            let target = dunce::canonicalize(path)?;
            if !target.starts_with(self.root) {
                return Err(Refusal::LinkLeavesFolder);
            }
            let loops = dunce::canonicalize(super::folder_of(path))?.starts_with(&target);
            if loops || !self.followed_links.insert(target) {
                return Ok(());
            }
        }
        if is_folder {
            return self.enter(path, depth + 1, in_checkout);
        }
        self.files.push(path.to_owned());
        Ok(())
    }
}

/// A git checkout's READMEs, change logs and manifests are not rules, so there the name decides.
fn is_wanted_file(path: &Path, in_checkout: bool) -> bool {
    let extension = extension(path);
    let may_hold_memories =
        format::has_markdown_extension(path) || DATA_EXTENSIONS.contains(&extension.as_str());
    let is_macos_sidecar = file_name(path).starts_with("._");
    !is_macos_sidecar
        && (format::has_rule_name(path)
            || JSONL_EXTENSIONS.contains(&extension.as_str())
            || (may_hold_memories && !in_checkout))
}
