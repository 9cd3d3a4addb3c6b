//! Finds the files to read in a folder.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use vouchsafe_core::owner::import::Skipped;
use vouchsafe_core::refusal::ImportRefusal;
use vouchsafe_history::may_be_transcript;

use super::conversations::{is_a_clients, is_borrowed, is_in_a_store};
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
    let (files, followed_links) = Default::default();
    let mut walk = Walk { root, files, followed_links, has_conversations: false, left_out };
    let is_in_memory =
        root.iter().rev().take(2).any(|it| is_among(&it.to_string_lossy(), MEMORY_FOLDERS));
    let of_a_client = is_a_clients(root) || is_in_a_store(root) && !is_in_memory;
    walk.enter(folder, 0, Within { checkout: false, of_a_client })?;
    match (walk.files.is_empty(), walk.has_conversations) {
        (true, true) => return Err(ImportRefusal::Conversation),
        (true, false) => return Err(ImportRefusal::NoFiles),
        (false, true) => walk.left_out.push(skipped(folder, ImportRefusal::Conversation)),
        (false, false) => {}
    }
    Ok(walk.files)
}

/// In either, most files are no memories.
#[derive(Clone, Copy)]
struct Within {
    checkout: bool,
    of_a_client: bool,
}

struct Walk<'a> {
    root: &'a Path,
    files: Vec<PathBuf>,
    followed_links: HashSet<PathBuf>,
    /// Whether a client's folder has any. They are reported once.
    has_conversations: bool,
    left_out: &'a mut Vec<Skipped>,
}

impl Walk<'_> {
    fn enter(
        &mut self,
        folder: &Path,
        depth: usize,
        mut within: Within,
    ) -> Result<(), ImportRefusal> {
        if depth > ImportRefusal::MAX_DEPTH {
            return Err(ImportRefusal::TooDeep);
        }
        within.checkout |= folder.join(".git").exists();
        within.of_a_client = match within.of_a_client {
            true => !is_among(&file_name(folder), MEMORY_FOLDERS),
            false => is_a_clients(folder),
        };
        let paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
        let mut paths = paths.collect::<io::Result<Vec<_>>>()?;
        // Links come last, so that a file is cited by its own name.
        paths.sort_by_cached_key(|path| (path.is_symlink(), path.clone()));
        for path in paths {
            if let Err(refusal) = self.visit(&path, depth, within) {
                self.left_out.push(skipped(&path, refusal));
            }
        }
        Ok(())
    }

    fn visit(&mut self, path: &Path, depth: usize, within: Within) -> Result<(), ImportRefusal> {
        let is_folder = path.is_dir();
        let wanted = match is_folder {
            true if within.of_a_client && is_borrowed(path) => false,
            true => !is_among(&file_name(path), SKIPPED_FOLDERS),
            false => is_wanted_file(path, within.checkout || within.of_a_client),
        };
        if !wanted {
            self.has_conversations |=
                within.of_a_client && !within.checkout && !is_folder && may_be_transcript(path);
            return Ok(());
        }
        if path.is_symlink() {
            let target = vouchsafe_platform::real_path(path)?;
            if !target.starts_with(self.root) {
                return Err(ImportRefusal::LinkLeavesFolder);
            }
            let loops = vouchsafe_platform::real_path(folder_of(path))?.starts_with(&target);
            if loops || !self.followed_links.insert(target) {
                return Ok(());
            }
        }
        if is_folder {
            return self.enter(path, depth + 1, within);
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
