//! Turns files, folders and pasted text into arguments for `memory_store`, which validates them.
//!
//! Every reader streams. A new format needs a case in `format::recognise`, and a function that
//! gives a [`Reader`] what it finds.

mod dates;
mod decode;
mod folders;
mod format;
mod includes;
mod input;
mod lists;
mod long_lines;
mod markdown;
pub(crate) mod places;
mod progress;
mod prose;
mod reader;
mod refusal;
mod source;

use std::cell::RefCell;
use std::collections::{HashSet, VecDeque};
use std::ops::ControlFlow;
use std::path::Path;

pub use dates::DateOrder;
pub use decode::decode;
pub use format::Format;
use includes::Include;
pub use input::Input;
use jiff::Timestamp;
pub(crate) use lists::guard_formula;
pub use progress::Progress;
use reader::Reader;
use refusal::Refusal;
use serde::Serialize;
use serde_json::{Map, Value};
pub use source::MAX_BYTES as MAX_IMPORT_BYTES;
use source::Source;
use ts_rs::TS;
use vouchsafe_core::owner::import::Origin;
use vouchsafe_platform::as_typed;

/// The deepest nesting of lists, quotes, JSON values or folders that is read.
const MAX_DEPTH: usize = 100;

#[derive(Debug)]
pub enum Item {
    Entry(Entry),
    LeftOut(LeftOut),
    /// Follows the entries of each file that was not refused.
    File(FileRead),
}

/// One memory to propose.
#[derive(Debug, Clone, PartialEq)]
pub struct Entry {
    /// `FILE:LINE`.
    pub place: String,
    /// When the file says that it was written.
    pub date: Option<Timestamp>,
    /// Arguments as `memory_store` takes them, not yet validated.
    pub fields: Map<String, Value>,
    /// What shows its project.
    pub origin: Origin,
}

/// Something that was not read.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct LeftOut {
    /// `FILE:LINE`, or `FILE` for a whole file.
    pub place: String,
    /// The cause. It never quotes the file, which may hold a secret.
    pub why: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct FileRead {
    pub path: String,
    pub format: Format,
    /// The code page that was guessed, for a file that is not in Unicode.
    pub code_page: Option<String>,
    #[serde(skip)]
    pub lines: usize,
    #[serde(skip)]
    pub has_ambiguous_dates: bool,
}

/// Reads the input and the files that it includes, each once. `take` may stop the reading.
pub fn read_input(input: &Input, progress: &Progress, take: impl FnMut(Item) -> ControlFlow<()>) {
    let take = RefCell::new(take);
    let sink = &|item| take.borrow_mut()(item);
    let mut left_out = Vec::new();
    let mut queue = VecDeque::new();
    for path in input.paths.iter().map(|path| as_typed(path)) {
        match sources_at(&path, &mut left_out) {
            Ok(sources) => queue.extend(sources),
            Err(refusal) => left_out.push(refusal.of(&path)),
        }
    }
    queue.extend(input.text.as_deref().map(Source::pasted));
    if left_out.into_iter().try_for_each(|it| sink(Item::LeftOut(it))).is_break() {
        return;
    }

    let mut seen = HashSet::new();
    let mut is_unseen = |source: &Source| {
        let is_unseen = source.is_pasted()
            || seen.insert(dunce::canonicalize(&source.path).unwrap_or(source.path.clone()));
        progress.expect(if is_unseen { source.stored_len() } else { 0 });
        is_unseen
    };
    queue.retain(&mut is_unseen);
    // Breadth first, so that an included file is reached by its fewest hops.
    while let Some(source) = queue.pop_front() {
        let end = progress.done() + source.stored_len();
        let outcome = Reader::new(&source, input, progress, sink).and_then(Reader::read);
        progress.reach(end);
        match outcome {
            Ok(included) => queue.extend(included.into_iter().filter(&mut is_unseen)),
            Err(Refusal::Stopped) => return,
            Err(refusal) => {
                if sink(Item::LeftOut(refusal.of(&source.path))).is_break() {
                    return;
                }
            }
        }
    }
}

fn sources_at<'a>(path: &Path, left_out: &mut Vec<LeftOut>) -> Result<Vec<Source<'a>>, Refusal> {
    let (root, files) = if path.metadata()?.is_dir() {
        let root = dunce::canonicalize(path)?;
        let files = folders::files_in(path, &root, left_out)?;
        (root, files)
    } else {
        (dunce::canonicalize(folder_of(path))?, vec![path.to_owned()])
    };
    Ok(files.into_iter().map(|path| Source::file(path, root.clone(), 0)).collect())
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// The name up to its first dot, in lower case.
fn stem(path: &Path) -> String {
    file_name(path).split('.').next().unwrap_or_default().to_lowercase()
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A field's name however it is spelt: `created_at`, `createdAt` and `Created At` are one.
fn squashed(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Whether `word` is one of a list of words parted by spaces.
fn is_among(word: &str, list: &str) -> bool {
    list.split_ascii_whitespace().any(|listed| listed == word)
}
