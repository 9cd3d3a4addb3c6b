//! Facts that follow the rule files which they were imported from.

mod changes;
mod lists;
mod places;

use std::fs;
use std::path::PathBuf;

use vouchsafe_core::Vault;
use vouchsafe_core::memory::{Record, State};
use vouchsafe_core::owner::decide::Decision;
use vouchsafe_core::owner::import::ImportOptions;
use vouchsafe_core::owner::review::{GroupKind, QueueRequest};
use vouchsafe_core::owner::{Owner, Presence};
use vouchsafe_files::{Input, Progress, import_input};

use crate::Folder;
use crate::vault::{records, texts, vault_in};

const NPM: &str = "Install packages with npm.";
const PNPM: &str = "Install packages with pnpm.";
const SMALL: &str = "Keep each commit small enough to review.";
const NONE: [&str; 0] = [];

/// A vault, and two clones of one repository: `app` and `other`.
struct Laptop {
    folder: Folder,
    vault: Vault,
}

impl Laptop {
    fn new() -> Self {
        let folder = Folder::with(&[]);
        for clone in ["app", "other"] {
            folder.write(&format!("{clone}/.git/HEAD"), "ref: refs/heads/main\n");
            let config = "[remote \"origin\"]\nurl = https://example.org/team/app.git\n";
            folder.write(&format!("{clone}/.git/config"), config);
        }
        Self { vault: vault_in(&folder), folder }
    }

    fn owner(&mut self) -> Owner<'_> {
        self.vault.owner(Presence::Window).unwrap()
    }

    fn say(&self, name: &str, rules: &[&str]) {
        let bullets: String = rules.iter().flat_map(|rule| ["- ", rule, "\n"]).collect();
        self.folder.write(name, format!("# Rules\n\n{bullets}"));
    }

    fn remove(&self, name: &str) {
        fs::remove_file(self.folder.path(name)).unwrap();
    }

    fn import(&mut self, name: &str, approve: bool) -> u32 {
        let input = Input { paths: vec![self.folder.path(name)], ..Input::default() };
        let options = ImportOptions { approve, ..ImportOptions::default() };
        import_input(&mut self.owner(), &input, &options, &Progress::default())
            .unwrap()
            .report
            .imported
    }

    /// One that has imported and approved these rules of `app/CLAUDE.md`.
    fn with(rules: &[&str]) -> Self {
        let mut laptop = Self::new();
        laptop.say("app/CLAUDE.md", rules);
        laptop.import("app/CLAUDE.md", true);
        laptop
    }

    fn notice(&mut self) {
        self.owner().notice_lines().unwrap();
    }

    fn notice_in(&mut self, clone: &str) {
        self.vault.work_in(vec![self.folder.path(clone)]);
        self.notice();
        self.vault.work_in(Vec::new());
    }

    /// What is Current there, which a process that has just started must agree on.
    fn served_in(&mut self, clone: &str) -> Vec<String> {
        let served = |vault: &mut Vault, folders: Vec<PathBuf>| {
            vault.work_in(folders);
            let served = texts(&mut vault.owner(Presence::Window).unwrap(), Some(State::Current));
            vault.work_in(Vec::new());
            served
        };
        let there = vec![self.folder.path(clone)];
        let known = served(&mut self.vault, there.clone());
        assert_eq!(served(&mut vault_in(&self.folder), there), known);
        known
    }

    fn served(&mut self) -> Vec<String> {
        self.served_in("app")
    }

    fn waiting(&mut self) -> Vec<String> {
        texts(&mut self.owner(), Some(State::Candidate))
    }

    /// The latest memory with these words.
    fn record(&mut self, fact: &str) -> Record {
        let same = records(&mut self.owner(), None).into_iter().filter(|it| it.fact == fact);
        same.max_by_key(|record| record.state() != State::History).unwrap()
    }

    fn decide(&mut self, fact: &str, decision: &Decision) {
        let id = self.record(fact).memory_id;
        self.owner().decide(id.into(), decision).unwrap();
    }

    /// Each item of Review, with the kind and file of its group, and what it would replace.
    fn review(&mut self) -> Vec<(GroupKind, String, String)> {
        let mut items = Vec::new();
        for group in self.owner().review(&QueueRequest::default()).unwrap().groups {
            for item in group.items {
                let old = item.would_replace.iter().map(|old| format!("{} > ", old.fact));
                let file = group.heading.origin.clone().unwrap_or_default();
                items.push((group.heading.kind, file, old.chain([item.record.fact]).collect()));
            }
        }
        assert_eq!(self.owner().overview().unwrap().waiting as usize, items.len());
        items
    }

    fn send_to(&mut self, other: &mut Self) {
        let mut replica = self.vault.replica();
        let ids = Vec::from_iter(replica.changes_since(0).unwrap().0.iter().map(|it| it.id));
        let (documents, _) = replica.documents(&ids, usize::MAX).unwrap();
        assert_eq!(other.vault.replica().merge(&documents).unwrap(), []);
    }
}
