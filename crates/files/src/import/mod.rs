//! Turns files, folders and pasted text into rows, which the core checks and stores.
//!
//! Each part uses only those above it:
//!
//! | Part | Job |
//! |---|---|
//! | `names`, `dates`, `markdown` | File names, dates and free Markdown |
//! | `reader` | Streams one file's text to a `Format`, and takes what that finds |
//! | `lists`, `prose` | What formats share: records with named fields, and notes in Markdown |
//! | `formats` | A file for each, and the list of them |
//! | `conversations` | Knows chats and clients' folders, which hold no facts |
//! | `registry` | Picks the format for a file |
//! | `folders` | Finds the files to read |
//! | `live` | Reads again, for the core, the files that facts follow |

mod conversations;
mod dates;
mod folders;
mod formats;
mod lists;
mod live;
mod markdown;
mod names;
mod prose;
mod reader;
mod registry;

use std::cell::RefCell;
use std::collections::{HashSet, VecDeque};
use std::ops::ControlFlow;
use std::path::Path;

pub use dates::DateOrder;
pub(crate) use lists::records::guard_formula;
pub use live::follow_rule_files;
use names::folder_of;
pub(crate) use reader::project_kept_in;
pub use reader::{FileRead, Input, Item, MAX_IMPORT_BYTES, Progress, decode};
use reader::{Reader, Source, skipped};
use vouchsafe_core::owner::import::Skipped;
use vouchsafe_core::refusal::ImportRefusal;
use vouchsafe_platform::as_typed;

/// Reads the input and the files that it includes, each once. `take` may stop the reading.
pub fn read_input(input: &Input, progress: &Progress, take: impl FnMut(Item) -> ControlFlow<()>) {
    let take = RefCell::new(take);
    let sink = &|item| take.borrow_mut()(item);
    let mut left_out = Vec::new();
    let mut queue = VecDeque::new();
    for path in input.paths.iter().map(|path| as_typed(path)) {
        match sources_at(&path, &mut left_out) {
            Ok(sources) => queue.extend(sources),
            Err(refusal) => left_out.push(skipped(&path, refusal)),
        }
    }
    queue.extend(input.text.as_deref().map(Source::pasted));
    if left_out.into_iter().try_for_each(|it| sink(Item::LeftOut(it))).is_break() {
        return;
    }

    let mut seen = HashSet::new();
    let mut is_unseen = |source: &Source| {
        let is_unseen = source.is_pasted()
            || seen
                .insert(vouchsafe_platform::real_path(&source.path).unwrap_or(source.path.clone()));
        progress.expect(if is_unseen { source.stored_len() } else { 0 });
        is_unseen
    };
    queue.retain(&mut is_unseen);
    // Breadth first, so that an included file is reached by its fewest hops.
    while let Some(source) = queue.pop_front() {
        let end = progress.done() + source.stored_len();
        let outcome = Reader::read(&source, registry::format_of, input, progress, sink);
        progress.reach(end);
        match outcome {
            Ok(included) => queue.extend(included.into_iter().filter(&mut is_unseen)),
            Err(ImportRefusal::Cancelled) => return,
            Err(refusal) => {
                if sink(Item::LeftOut(skipped(&source.path, refusal))).is_break() {
                    return;
                }
            }
        }
    }
}

fn sources_at<'a>(
    path: &Path,
    left_out: &mut Vec<Skipped>,
) -> Result<Vec<Source<'a>>, ImportRefusal> {
    let (root, files) = if path.metadata()?.is_dir() {
        let root = vouchsafe_platform::real_path(path)?;
        let files = folders::files_in(path, &root, left_out)?;
        (root, files)
    } else {
        (vouchsafe_platform::real_path(folder_of(path))?, vec![path.to_owned()])
    };
    Ok(files.into_iter().map(|path| Source::file(path, root.clone())).collect())
}
