//! The files that a command line reads or changes. Some clients have no other way to open one.

use std::path::{Component, Path, PathBuf};

use vouchsafe_platform::as_typed;

use super::command::{Command, is_option};

/// Only this many of a line's words are looked for on the disk.
const MAX_LOOKS: usize = 256;
const PATCHED: [&str; 4] =
    ["*** Add File: ", "*** Update File: ", "*** Delete File: ", "*** Move to: "];

/// Each file, with whether it is changed. A word counts as read only if `is_file` says that it is one.
pub(super) fn files_of(
    commands: &[Command],
    folder: &Path,
    is_file: impl Fn(&Path) -> bool,
) -> Vec<(PathBuf, bool)> {
    let (mut files, mut here, mut looks) = (Vec::new(), folder.to_owned(), 0..MAX_LOOKS);
    for command in commands {
        let from = |folder: &Path, word: &str| without_dots(&folder.join(as_typed(word.as_ref())));
        let mut changed = Vec::from_iter(command.simple.writes.iter().map(String::as_str));
        let mut named = Vec::from_iter(command.simple.reads.iter().map(|it| (it.as_str(), false)));
        let mut entered = None;
        for (program, arguments) in command.programs() {
            let operands = arguments.iter().map(String::as_str).filter(|word| !is_option(word));
            let operands = Vec::from_iter(operands);
            match (program.as_str(), operands.as_slice()) {
                ("cd" | "pushd", [target, ..]) => entered = Some(from(&here, target)),
                ("echo" | "printf", _) => {}
                ("rm" | "mv" | "tee" | "touch" | "truncate" | "unlink", all)
                | ("git", ["rm" | "mv" | "restore", all @ ..]) => changed.extend(all),
                ("cp", [sources @ .., target]) => {
                    changed.push(target);
                    named.extend(sources.iter().map(|it| (*it, false)));
                }
                ("apply_patch", _) => {
                    let patches = operands.iter().copied().chain([command.simple.input.as_str()]);
                    let file = |line| PATCHED.iter().find_map(|it| str::strip_prefix(line, it));
                    changed.extend(patches.flat_map(str::lines).filter_map(file));
                }
                (program, all) => {
                    let is_edit = matches!(program, "sed" | "perl") && edits_in_place(arguments);
                    named.extend(all.iter().map(|it| (*it, is_edit)));
                }
            }
        }
        changed.retain(|word| !word.is_empty() && !word.starts_with("/dev/"));
        files.extend(changed.into_iter().map(|word| (from(&here, word), true)));
        for ((word, is_edit), _) in named.into_iter().zip(&mut looks) {
            // A `cd` in a subshell has ended by now.
            let mut places = [&here, folder].into_iter().map(|folder| from(folder, word));
            let is_many = |path: &Path| word.contains('/') && path.to_string_lossy().contains('*');
            let file = places.find(|path| is_file(path) || is_many(path) && is_edit);
            files.extend(file.map(|file| (file, is_edit)));
        }
        // A line of a great many `cd`s must not make each path longer than the last.
        here = entered.filter(|it| it.components().count() < MAX_LOOKS).unwrap_or(here);
    }
    files
}

fn edits_in_place(arguments: &[String]) -> bool {
    arguments.iter().any(|word| match word.strip_prefix('-') {
        Some(long) if long.starts_with('-') => long.starts_with("-in-place"),
        Some(short) => short.split('.').next().is_some_and(|it| it.len() < 5 && it.contains('i')),
        None => false,
    })
}

pub(super) fn without_dots(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut whole, part| {
        match part {
            Component::ParentDir => drop(whole.pop()),
            Component::CurDir => {}
            name => whole.push(name),
        }
        whole
    })
}
