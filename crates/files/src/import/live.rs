//! Reads rule files and tools' memory files for the core, which holds a fact to what they say.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::fs;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use vouchsafe_core::freshness::{Depth, FileReader, FileRows, set_file_reader};
use vouchsafe_platform::git::Repository;

use super::folders::SKIPPED_FOLDERS;
use super::names::{file_name, is_among, is_loaded_by_agents};
use super::reader::{Input, Item, Progress, Reader, Source};
use super::registry;

/// At a checkout's root or in a tool's folder, these hold rule files.
const USUAL_FOLDERS: &str = ".aim .claude .clinerules .continue .cursor .github .junie .kiro .roo \
    .windsurf memory-bank";
/// Inside those, these do.
const INNER_FOLDERS: &str = "instructions memory rules steering";
/// The nearest to the root, in a checkout that has more.
const MAX_FOLDERS: usize = 5000;

/// Lets this process follow the files that facts were imported from. Each program calls it once.
pub fn follow_rule_files() {
    set_file_reader(FileReader { read, find, tool_folders: crate::found::tool_folders });
}

fn read(file: &Path, folder: &Path, included_by: &[String]) -> FileRows {
    let mut source =
        Source::file(file.into(), vouchsafe_platform::real_path(folder).unwrap_or_default());
    source.included_by = included_by.into();
    let found = RefCell::new(FileRows::default());
    let sink = |item| {
        match item {
            Item::Row(row) if row.journal.is_none() => found.borrow_mut().rows.push(*row),
            Item::File(file) => found.borrow_mut().includes = file.includes,
            Item::Row(_) | Item::LeftOut(_) => {}
        }
        ControlFlow::Continue(())
    };
    // What an import would refuse says nothing.
    Reader::read(&source, registry::format_of, &Input::default(), &Progress::default(), &sink).ok();
    found.into_inner()
}

fn find(root: &Path, depth: Depth) -> Vec<PathBuf> {
    let repository = (depth == Depth::Whole).then(|| Repository::containing(root)).flatten();
    let mut ignored = repository.filter(|it| it.worktree == root).map(|it| it.ignored());
    let (mut files, mut folders) = (Vec::new(), VecDeque::from([(root.to_owned(), String::new())]));
    for _ in 0..MAX_FOLDERS {
        let Some((folder, below)) = folders.pop_front() else { break };
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let path = entry.path();
            let name = file_name(&path);
            if !entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                files.extend((is_loaded_by_agents(&path) && path.is_file()).then_some(path));
                continue;
            }
            let inside = format!("{below}{name}");
            let is_wanted = match depth {
                Depth::ToolFolder => inside.split('/').next() == Some("rules"),
                _ if is_usual(&inside) => true,
                Depth::Usual => false,
                Depth::Whole => {
                    !is_among(&name, SKIPPED_FOLDERS)
                        && !ignored.as_mut().is_some_and(|it| it.holds(&inside, true))
                        && !path.join(".git").exists()
                }
            };
            folders.extend(is_wanted.then(|| (path, inside + "/")));
        }
    }
    files.sort();
    files
}

/// People have git ignore these too, and their agents load them all the same.
fn is_usual(folder: &str) -> bool {
    let mut parts = folder.split('/');
    parts.next().is_some_and(|top| is_among(top, USUAL_FOLDERS))
        && parts.next().is_none_or(|inner| is_among(inner, INNER_FOLDERS))
}
