//! Finds what a tie that has gone is called now.

use std::collections::BTreeMap;
use std::fs::Metadata;
use std::path::Path;

use serde::Serialize;
use ts_rs::TS;
use vouchsafe_crdt::{Digest, Tie, TieKind};
use vouchsafe_platform::read_at_most;
use vouchsafe_store::Memory;

use super::checkout::Checkout;
use super::manifest::Manifests;
use crate::Result;
use crate::freshness::SourceState;
use crate::freshness::contents::hash;
use crate::project::birth;
use crate::tx::Transaction;

const MOST_ENTRIES_SEARCHED: usize = 50_000;
const MAX_HASHED_MEGABYTES: u64 = 1;

/// What became of the things that a stale fact names.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Renamed {
    /// Those that were found again.
    pub names: Vec<NewName>,
    /// The fact with the new names, if it spells the old ones out.
    pub fact: Option<String>,
}

/// One thing under its old name and its new.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[expect(missing_docs, reason = "as in `TiedTo`")]
pub struct NewName {
    pub kind: TieKind,
    pub was: String,
    pub is: String,
}

/// Its place on this disk, which a move keeps, and for a file its size and contents.
pub(super) fn marks_of_path(path: &Path, metadata: &Metadata) -> Vec<Digest> {
    let contents = || read_at_most(path, MAX_HASHED_MEGABYTES).ok().filter(|it| !it.is_empty());
    let of_contents = contents().map(|bytes| [size_mark(metadata), hash(&bytes)]);
    [identity_mark(path)].into_iter().chain(of_contents.into_iter().flatten()).collect()
}

fn identity_mark(path: &Path) -> Digest {
    hash(birth(path).as_bytes())
}

fn size_mark(metadata: &Metadata) -> Digest {
    hash(&metadata.len().to_le_bytes())
}

/// What it runs, and the names of the commands beside it.
pub(super) fn marks_of_command(name: &str, all: &BTreeMap<String, String>) -> Vec<Digest> {
    let others = Vec::from_iter(all.keys().map(String::as_str).filter(|other| *other != name));
    let runs = all.get(name).map_or("", String::as_str);
    vec![hash(runs.as_bytes()), hash(others.join("\n").as_bytes())]
}

impl Transaction<'_> {
    /// It may search the checkout and run git, so it is asked for one fact at a time.
    pub(crate) fn renamed(&self, memory: &Memory) -> Result<Option<Renamed>> {
        if let Some(place) = self.stale_elsewhere(memory)?.and_then(|record| record.stale_in) {
            return self.sources.in_worktree(&place, || self.renamed(memory));
        }
        let content = &memory.heads.principal().content;
        let project = content.scope.project().filter(|_| !memory.verdict.standing.has_ended());
        let worktree = project.map(|it| self.worktree_of(it, Some(memory.heads.id())));
        let Some(worktree) = worktree.transpose()?.flatten() else { return Ok(None) };
        let (mut names, mut fact) = (Vec::new(), content.fact.clone());
        for tie in memory.verdict.ties.iter().filter(|tie| !tie.cut) {
            if self.state_of_tie(&worktree, tie) == SourceState::Gone
                && let Some(is) = self
                    .in_checkout(&worktree, true, |it, manifests| new_name(it, manifests, tie))
                    .flatten()
            {
                fact = reworded(&fact, tie, &is);
                names.push(NewName { kind: tie.kind, was: tie.name.clone(), is });
            }
        }
        Ok((!names.is_empty())
            .then(|| Renamed { names, fact: Some(fact).filter(|it| *it != content.fact) }))
    }
}

fn new_name(checkout: &mut Checkout, manifests: &mut Manifests, tie: &Tie) -> Option<String> {
    let file = match tie.kind {
        TieKind::Path => {
            return checkout.repository.renamed(&tie.name).or_else(|| moved(checkout, tie));
        }
        TieKind::Dependency => return None,
        _ => checkout.root().join(tie.file.as_ref()?),
    };
    let commands = manifests.commands(&file, tie.kind);
    let marked =
        Vec::from_iter(commands.keys().map(|name| (name, marks_of_command(name, &commands))));
    let by_mark = |at| only(marked.iter().filter(|(_, marks)| marks.get(at) == tie.marks.get(at)));
    by_mark(0).or_else(|| by_mark(1)).map(|(name, _)| name.to_string())
}

/// For what git has not been told: the very same file, else the one with its contents.
fn moved(checkout: &mut Checkout, tie: &Tie) -> Option<String> {
    let (root, mut same, mut alike) = (checkout.root().to_owned(), None, Vec::new());
    checkout.walk("", usize::MAX, MOST_ENTRIES_SEARCHED, |path, _| {
        let full = root.join(path);
        // Without a time of creation, a later file may have got the same number.
        if tie.marks.first() == Some(&identity_mark(&full)) && !birth(&full).ends_with("-0") {
            same = Some(path.to_owned());
        } else if let Ok(metadata) = full.symlink_metadata()
            && tie.marks.get(1) == Some(&size_mark(&metadata))
            && marks_of_path(&full, &metadata).get(2) == tie.marks.get(2)
        {
            alike.push(path.to_owned());
        }
        same.is_none()
    });
    same.or_else(|| only(alike.into_iter()))
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}

/// A path may be spelt from a folder that both names share. A command's name is often an everyday
/// word too, so it changes only in backticks or after what runs it.
fn reworded(fact: &str, tie: &Tie, new: &str) -> String {
    let is_part = |c: char| c.is_alphanumeric() || "-_".contains(c);
    let shared = tie.name.match_indices('/').map(|(at, _)| at + 1);
    let shared = shared.filter(|end| new.starts_with(&tie.name[..*end]));
    for start in [0].into_iter().chain(shared) {
        let (old, mut words, mut done) = (&tie.name[start..], String::new(), 0);
        for (at, _) in fact.match_indices(old) {
            let (before, after) = (&fact[..at], &fact[at + old.len()..]);
            let goes_on = after.starts_with(is_part)
                || after
                    .strip_prefix(['.', ':'])
                    .is_some_and(|it| it.starts_with(char::is_alphabetic));
            let is_run = ["`", "run ", "npm ", "yarn ", "make ", "just ", "composer "];
            let is_meant = match tie.kind {
                TieKind::Path => !before.strip_suffix('/').unwrap_or(before).ends_with(is_part),
                _ => is_run.iter().any(|word| before.ends_with(word)),
            };
            if is_meant && !goes_on {
                // Only `test` and `start` need no `run`.
                let needs_run = before.ends_with("npm ") && !before.ends_with("pnpm ");
                words.extend([&fact[done..at], if needs_run { "run " } else { "" }, &new[start..]]);
                done = at + old.len();
            }
        }
        if done > 0 {
            return words + &fact[done..];
        }
    }
    fact.to_owned()
}
