//! Turns files and folders into arguments for `memory_store`, which validates them.
//!
//! A new format needs a case in `format::recognise` and a reader that returns [`Contents`].

mod dates;
mod decode;
mod folders;
mod format;
mod includes;
mod jsonl;
mod markdown;
mod refusal;
mod rules;

use std::collections::{HashSet, VecDeque};
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use serde_json::{Map, Value};

use format::Format;
use includes::Include;
use refusal::Refusal;

/// The deepest nesting of lists, quotes, JSON values or folders that is read.
const MAX_DEPTH: usize = 100;

/// One memory to propose.
#[derive(Debug, Clone, PartialEq)]
pub struct Entry {
    /// `FILE:LINE`.
    pub place: String,
    /// When the file says that it was written.
    pub date: Option<Timestamp>,
    /// Arguments as `memory_store` takes them, not yet validated.
    pub fields: Map<String, Value>,
    /// For a rule file, the folder whose project its facts belong to.
    pub folder: Option<PathBuf>,
}

/// Something that was not read.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct LeftOut {
    /// `FILE:LINE`, or `FILE` for a whole file.
    pub place: String,
    /// The cause. It never quotes the file, which may hold a secret.
    pub why: String,
}

/// All that some files and folders held.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Reading {
    /// What can be proposed, in the order of the files.
    pub entries: Vec<Entry>,
    /// What cannot, and why.
    pub left_out: Vec<LeftOut>,
    /// How many files were not refused.
    pub files_read: usize,
}

/// Reads files, folders and the files that they include, each once.
pub fn read_paths(paths: &[PathBuf]) -> Reading {
    let mut reading = Reading::default();
    let mut queue = VecDeque::new();
    for path in paths {
        match sources_at(path, &mut reading.left_out) {
            Ok(sources) => queue.extend(sources),
            Err(refusal) => reading.left_out.push(refusal.of(path)),
        }
    }

    // Breadth first, so that an included file is reached by its fewest hops.
    let mut seen = HashSet::new();
    while let Some(source) = queue.pop_front() {
        if !seen.insert(dunce::canonicalize(&source.path).unwrap_or(source.path.clone())) {
            continue;
        }
        match read_file(&source) {
            Ok(contents) => {
                for include in &contents.includes {
                    match include.resolve(&source) {
                        Ok(included) => queue.extend(included),
                        Err(why) => reading.left_out.push(source.left_out(include.line, why)),
                    }
                }
                reading.files_read += 1;
                reading.entries.extend(contents.entries);
                reading.left_out.extend(contents.left_out);
            }
            Err(refusal) => reading.left_out.push(refusal.of(&source.path)),
        }
    }
    reading
}

/// A file to read, and how it was reached.
struct Source {
    path: PathBuf,
    /// The imported folder, canonical. No include leaves it.
    root: PathBuf,
    /// How many includes led here.
    hops: usize,
}

impl Source {
    fn place(&self, line: usize) -> String {
        format!("{}:{line}", self.path.display())
    }

    fn reference(&self, line: usize) -> String {
        format!("{}#L{line}", file_name(&self.path))
    }

    fn left_out(&self, line: usize, why: impl Into<String>) -> LeftOut {
        LeftOut { place: self.place(line), why: why.into() }
    }
}

/// What a reader found in one file.
#[derive(Default)]
struct Contents {
    entries: Vec<Entry>,
    left_out: Vec<LeftOut>,
    includes: Vec<Include>,
}

fn sources_at(path: &Path, left_out: &mut Vec<LeftOut>) -> Result<Vec<Source>, Refusal> {
    let (root, files) = if path.metadata()?.is_dir() {
        let root = dunce::canonicalize(path)?;
        let files = folders::files_in(path, &root, left_out)?;
        (root, files)
    } else {
        (dunce::canonicalize(folder_of(path))?, vec![path.to_owned()])
    };
    Ok(files.into_iter().map(|path| Source { path, root: root.clone(), hops: 0 }).collect())
}

fn read_file(source: &Source) -> Result<Contents, Refusal> {
    let text = decode::read_text(&source.path)?;
    let mut contents = match format::recognise(source, &text)? {
        Format::Rules => rules::read(source, &text)?,
        Format::NativeJsonl => jsonl::read(source, &text),
    };
    if contents.entries.is_empty() && contents.left_out.is_empty() && contents.includes.is_empty() {
        contents.left_out.push(Refusal::NoFacts.of(&source.path));
    }
    Ok(contents)
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
