//! How the core has rule files read. The crate that knows their formats stands above it.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::owner::import::ImportRow;

static READER: OnceLock<FileReader> = OnceLock::new();

/// What import knows of rule files and memory files.
pub struct FileReader {
    /// Reads a file as import would, given the folder that no include leaves, and the names of the
    /// files whose includes led to it. It follows no include.
    pub read: fn(file: &Path, folder: &Path, included_by: &[String]) -> FileRows,
    /// The files under a folder that an agent loads by itself.
    pub find: fn(folder: &Path, depth: Depth) -> Vec<PathBuf>,
    /// The folders in which tools keep such files, under a home folder.
    pub tool_folders: fn(home: &Path) -> Vec<PathBuf>,
}

/// What one file says.
#[derive(Default)]
pub struct FileRows {
    /// Its facts, and the lines of its block.
    pub rows: Vec<ImportRow>,
    /// What it includes, whether or not that is there.
    pub includes: Vec<PathBuf>,
}

/// How far to look for rule files.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Depth {
    /// In a tool's folder, and in its folder of rules.
    ToolFolder,
    /// Where tools keep them at the root of a checkout.
    Usual,
    /// In every folder of a checkout that git does not ignore.
    Whole,
}

/// Gives this process its reader. Without one, no fact is tied to a file, and none is checked.
pub fn set_file_reader(reader: FileReader) {
    READER.get_or_init(|| reader);
}

pub(crate) fn reader() -> Option<&'static FileReader> {
    READER.get()
}
