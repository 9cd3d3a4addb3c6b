//! Reads clients' files into a real vault.
#![cfg(test)]

mod claude_code;
mod codex;
mod files;
mod journal;
mod others;

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};

use serde_json::{Value, json};
use tempfile::TempDir;
use vouchsafe_core::crdt::Speaker;
use vouchsafe_core::memory::Record;
use vouchsafe_core::owner::history::{HistoryChoice, HistoryReport};
use vouchsafe_core::owner::journal::JournalListing;
use vouchsafe_core::owner::{Owner, Presence};
use vouchsafe_core::{Result, Vault};
use vouchsafe_history::{Places, import_history};
use vouchsafe_platform::Progress;

/// The conversations here take place then, and the vault's clock starts a year later.
const THEN: i64 = 1_750_000_000_000;
const DAY: i64 = 24 * 60 * 60 * 1000;

struct Laptop {
    folder: TempDir,
    vault: Vault,
    clock: Arc<AtomicI64>,
}

impl Laptop {
    fn new() -> Self {
        let (folder, clock) = (TempDir::new().unwrap(), Arc::new(AtomicI64::new(THEN + 365 * DAY)));
        let time = clock.clone();
        let vault = Vault::open(&folder.path().join("vault")).unwrap();
        let vault = vault.with_clock(Arc::new(move || time.load(Ordering::Relaxed)));
        fs::create_dir(folder.path().join("home")).unwrap();
        Self { folder, vault, clock }
    }

    /// With these records read from one file.
    fn having_read(name: &str, records: &[Value]) -> Self {
        let mut laptop = Self::new();
        laptop.append(name, records);
        laptop.import();
        laptop
    }

    fn owner(&mut self) -> Owner<'_> {
        self.vault.owner(Presence::Window).unwrap()
    }

    fn set_clock(&self, time: i64) {
        self.clock.store(time, Ordering::Relaxed);
    }

    fn path(&self, name: &str) -> PathBuf {
        let path =
            vouchsafe_platform::real_path(self.folder.path()).unwrap().join("home").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        path
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    fn append(&self, name: &str, records: &[Value]) {
        let file = fs::OpenOptions::new().create(true).append(true).open(self.path(name));
        file.unwrap().write_all(lines(records).as_bytes()).unwrap();
    }

    /// Returns its path.
    fn checkout(&self, name: &str, remote: &str) -> String {
        self.write(&format!("{name}/.git/HEAD"), "ref: refs/heads/main\n");
        self.write(
            &format!("{name}/.git/config"),
            format!("[remote \"origin\"]\nurl = {remote}\n"),
        );
        self.path(name).display().to_string()
    }

    fn run(&mut self, choice: &HistoryChoice, dry_run: bool) -> HistoryReport {
        let places = Places::OfClients(vec![self.path("")]);
        import_history(&mut self.owner(), &places, choice, dry_run, &Progress::default()).unwrap()
    }

    fn import(&mut self) -> HistoryReport {
        self.run(&HistoryChoice::default(), false)
    }

    fn import_named(&mut self, name: &str) -> Result<HistoryReport> {
        let (places, choice) = (Places::Named(vec![self.path(name)]), HistoryChoice::default());
        import_history(&mut self.owner(), &places, &choice, false, &Progress::default())
    }

    /// Oldest first.
    fn episodes(&mut self) -> Vec<Record> {
        let listing = JournalListing { limit: Some(10_000), ..JournalListing::default() };
        self.owner().journal(&listing).unwrap().items.into_iter().rev().collect()
    }

    /// Each episode's words, with `> ` before the owner's.
    fn said(&mut self) -> Vec<String> {
        let mark = |it: &Record| if it.speaker == Some(Speaker::Owner) { "> " } else { "" };
        self.episodes().iter().map(|it| format!("{}{}", mark(it), it.fact)).collect()
    }

    /// Each episode's project, which is empty for a personal one.
    fn projects(&mut self) -> Vec<String> {
        let project = |it: Record| it.scope.project().map(ToString::to_string).unwrap_or_default();
        self.episodes().into_iter().map(project).collect()
    }
}

fn lines(records: &[Value]) -> String {
    records.iter().map(|record| format!("{record}\n")).collect()
}

fn at(second: i64) -> String {
    jiff::Timestamp::from_millisecond(THEN + second * 1000).unwrap().to_string()
}

fn with(mut record: Value, more: Value) -> Value {
    record.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    record
}

/// A record of Claude Code's.
fn user(second: i64, content: impl Into<Value>) -> Value {
    json!({
        "parentUuid": null, "type": "user", "uuid": format!("u{second}"), "sessionId": "one",
        "cwd": "/gone/bakery", "timestamp": at(second),
        "message": {"role": "user", "content": content.into()},
    })
}

fn assistant(second: i64, text: &str, stop_reason: &str) -> Value {
    let content = json!([{"type": "text", "text": text}]);
    let message =
        json!({"id": format!("m{second}"), "content": content, "stop_reason": stop_reason});
    with(user(second, ""), json!({"type": "assistant", "message": message}))
}

fn answer(second: i64, text: &str) -> Value {
    assistant(second, text, "end_turn")
}
