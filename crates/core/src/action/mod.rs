//! Which facts a tool call is about, by their `applies_to`.

mod command;
mod files;
mod glob;
mod prefix;
mod shell;
mod suggest;
#[cfg(test)]
mod tests;

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};

pub use suggest::suggested_applies_to;
use vouchsafe_crdt::{AppliesTo, Scope};
use vouchsafe_store::{Trigger, TriggerKind};

use self::command::{Command, commands_in};
use self::glob::Glob;
use self::prefix::Prefix;
use crate::agent::ToolCall;
use crate::project::Worktree;
use crate::tx::Transaction;

/// Of one call. No agent names more, and each costs a look at the disk.
const MAX_FILES: usize = 1000;

/// Each path and command of a fact, with what the index files it under.
pub(crate) fn triggers_of(applies_to: &AppliesTo) -> BTreeSet<(String, Trigger)> {
    let trigger = |kind, pattern: &String| Trigger { kind, pattern: pattern.clone() };
    let mut all = BTreeSet::new();
    for path in &applies_to.paths {
        all.extend(Glob::read(path).keys().map(|key| (key, trigger(TriggerKind::Path, path))));
    }
    for command in &applies_to.commands {
        let key = Prefix::read(command).key();
        all.extend(key.map(|key| (key, trigger(TriggerKind::Command, command))));
    }
    all
}

/// A tool call, read once.
pub(crate) struct Action {
    commands: Vec<Command>,
    files: Vec<File>,
    /// Nothing, if the owner typed the call to try it. Its paths are then from the project's root.
    folder: Option<PathBuf>,
}

struct File {
    path: PathBuf,
    is_edit: bool,
    /// Its own worktree and the agent's, which differ for a submodule, each with its path in that.
    places: OnceCell<Vec<(Worktree, Vec<String>)>>,
}

/// How a call meets a trigger.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Contact {
    Reads,
    /// It runs the command, or changes the file.
    Acts,
}

impl Action {
    /// A call of an agent that works in `folder`.
    pub fn in_folder(tool: &ToolCall, folder: &Path) -> Self {
        let mut action = Self::read(tool, folder, Path::is_file);
        action.files.iter_mut().for_each(|file| file.path = real(&file.path));
        Self { folder: Some(folder.to_owned()), ..action }
    }

    /// A call in no checkout, where whatever looks like a file is one.
    pub fn typed(tool: &ToolCall) -> Self {
        Self::read(tool, Path::new(""), |path| path.to_string_lossy().contains(['.', '/', '\\']))
    }

    fn read(tool: &ToolCall, folder: &Path, is_file: impl Fn(&Path) -> bool) -> Self {
        let commands = commands_in(tool.command.as_deref().unwrap_or_default());
        let named =
            tool.paths.iter().map(|it| (files::without_dots(&folder.join(it)), tool.is_edit));
        let mut files = BTreeMap::new();
        for (path, is_edit) in named.chain(files::files_of(&commands, folder, is_file)) {
            if files.len() < MAX_FILES {
                *files.entry(path).or_default() |= is_edit;
            }
        }
        let file = |(path, is_edit)| File { path, is_edit, places: OnceCell::new() };
        Self { commands, files: files.into_iter().map(file).collect(), folder: None }
    }

    /// Every trigger that it may meet is filed under one of these.
    pub fn keys(&self) -> BTreeSet<String> {
        let mut keys = BTreeSet::from_iter(self.commands.iter().flat_map(prefix::keys_of));
        self.files.iter().for_each(|file| keys.extend(glob::keys_of(&names_of(&file.path))));
        keys
    }

    /// Whether and how it meets a trigger of a fact in `scope`.
    pub fn meets(&self, tx: &Transaction, trigger: &Trigger, scope: &Scope) -> Option<Contact> {
        if trigger.kind == TriggerKind::Command {
            return Prefix::read(&trigger.pattern).matches(&self.commands).then_some(Contact::Acts);
        }
        let glob = Glob::read(&trigger.pattern);
        let project = scope.project().map(|id| tx.projects().canonical(id));
        let is_met = |file: &&File| {
            let Some(folder) = &self.folder else { return glob.matches(&names_of(&file.path)) };
            let places = file.places.get_or_init(|| places_of(tx, &file.path, folder));
            match &project {
                Some(project) => {
                    places.iter().any(|(it, path)| it.is_of(project) && glob.matches(path))
                }
                None if places.is_empty() => glob.matches_anywhere(&names_of(&file.path)),
                None => places.iter().any(|(_, path)| glob.matches(path)),
            }
        };
        let contact = |file: &File| if file.is_edit { Contact::Acts } else { Contact::Reads };
        self.files.iter().filter(is_met).map(contact).max()
    }
}

fn places_of(tx: &Transaction, file: &Path, folder: &Path) -> Vec<(Worktree, Vec<String>)> {
    let nearest = file.ancestors().skip(1).find(|it| it.is_dir());
    let mut places: Vec<(Worktree, Vec<String>)> = Vec::new();
    for folder in nearest.into_iter().chain([folder]) {
        if places.iter().all(|(known, _)| known.root != folder)
            && let Ok(Some(worktree)) = tx.worktree_at(folder)
            && let Ok(inside) = file.strip_prefix(&worktree.root)
        {
            places.push((worktree, names_of(inside)));
        }
    }
    places
}

/// With the links among its folders followed, as a worktree's root has them. It need not exist.
fn real(file: &Path) -> PathBuf {
    let through = |folder: &Path| {
        Some(vouchsafe_platform::real_path(folder).ok()?.join(file.strip_prefix(folder).ok()?))
    };
    file.ancestors().skip(1).find_map(through).unwrap_or_else(|| file.to_owned())
}

fn names_of(path: &Path) -> Vec<String> {
    let names = path.components().filter(|part| matches!(part, Component::Normal(_)));
    names.map(|name| name.as_os_str().to_string_lossy().into_owned()).collect()
}
