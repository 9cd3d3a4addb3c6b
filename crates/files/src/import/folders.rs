//! Finds the files to read in a folder.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use vouchsafe_core::owner::import::Skipped;
use vouchsafe_core::refusal::ImportRefusal;

use super::names::{extension, file_name, folder_of, has_markdown_extension, is_among, stem};
use super::reader::skipped;
use super::registry;

pub const SKIPPED_FOLDERS: &str = ".git .obsidian .trash .venv __MACOSX node_modules target";
const MEMORY_FOLDERS: &str = ".aim memory memories knowledge episodes consolidated";

/// The files under `folder` (canonically `root`), sorted by name.
pub fn files_in(
    folder: &Path,
    root: &Path,
    left_out: &mut Vec<Skipped>,
) -> Result<Vec<PathBuf>, ImportRefusal> {
    let mut walk = Walk { root, files: Vec::new(), followed_links: HashSet::new(), left_out };
    walk.enter(folder, 0, false)?;
    if walk.files.is_empty() { Err(ImportRefusal::NoFiles) } else { Ok(walk.files) }
}

struct Walk<'a> {
    root: &'a Path,
    files: Vec<PathBuf>,
    followed_links: HashSet<PathBuf>,
    left_out: &'a mut Vec<Skipped>,
}

impl Walk<'_> {
    fn enter(
        &mut self,
        folder: &Path,
        depth: usize,
        in_checkout: bool,
    ) -> Result<(), ImportRefusal> {
        if depth > ImportRefusal::MAX_DEPTH {
            return Err(ImportRefusal::TooDeep);
        }
        let in_checkout = in_checkout || folder.join(".git").exists();
        let paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
        let mut paths = paths.collect::<io::Result<Vec<_>>>()?;
        // Links come last, so that a file is cited by its own name.
        paths.sort_by_cached_key(|path| (path.is_symlink(), path.clone()));
        for path in paths {
            if let Err(refusal) = self.visit(&path, depth, in_checkout) {
                self.left_out.push(skipped(&path, refusal));
            }
        }
        Ok(())
    }

    fn visit(&mut self, path: &Path, depth: usize, in_checkout: bool) -> Result<(), ImportRefusal> {
        let is_folder = path.is_dir();
        let wanted = match is_folder {
            true => !is_among(&file_name(path), SKIPPED_FOLDERS),
            false => is_wanted_file(path, in_checkout),
        };
        if !wanted {
            return Ok(());
        }
        if path.is_symlink() {
            let target = dunce::canonicalize(path)?;
            if !target.starts_with(self.root) {
                return Err(ImportRefusal::LinkLeavesFolder);
            }
            let loops = dunce::canonicalize(folder_of(path))?.starts_with(&target);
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

/// A git checkout's READMEs, change logs and manifests are not memories, so there it takes more
/// than an extension.
fn is_wanted_file(path: &Path, in_checkout: bool) -> bool {
    let is_in_memory = is_among(&file_name(folder_of(path)), MEMORY_FOLDERS);
    let is_text = has_markdown_extension(path) || extension(path) == "jsonl";
    let is_named_memory = (is_among(&stem(path), "memory memories") && extension(path) != "gz")
        || file_name(path) == "USER.md"
        || (is_in_memory && stem(path) != "readme" && is_text);
    let is_likely = registry::has_known_extension(path) && (!in_checkout || is_named_memory);
    let is_macos_sidecar = file_name(path).starts_with("._");
    !is_macos_sidecar && (is_likely || registry::is_collected(path))
}
