//! Passes over a real vault and folder, without the wait for editors to finish.

mod edits;
mod folders;
mod format;
mod journal;
mod projects;
mod races;

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use tempfile::TempDir;
use vouchsafe_core::Vault;
use vouchsafe_core::crdt::{MemoryId, MemoryType, ProjectId};
use vouchsafe_core::memory::{Draft, State};
use vouchsafe_core::owner::listing::Listing;
use vouchsafe_core::owner::mirror::MirrorSetup;
use vouchsafe_core::owner::{Owner, Presence};

use super::{MirrorPause, MirrorReport, MirrorStatus, enable_mirror, mirror_status, pass};

const PREFERENCES: &str = "knowledge/preferences.md";
const PROJECTS: &str = "knowledge/projects.md";

struct Laptop {
    vault: Vault,
    setup: MirrorSetup,
    _scratch: TempDir,
}

impl Laptop {
    fn new(applies_edits: bool) -> Self {
        let scratch = TempDir::new().unwrap();
        let folder = vouchsafe_platform::real_path(&scratch).unwrap().join("mirror");
        let vault = Vault::open(&scratch.path().join("vault")).unwrap();
        let mut laptop =
            Self { vault, setup: MirrorSetup { folder, applies_edits }, _scratch: scratch };
        let setup = laptop.setup.clone();
        enable_mirror(&mut laptop.owner(), &setup).unwrap();
        laptop
    }

    /// With these preferences in it.
    fn with<const N: usize>(applies_edits: bool, facts: [&str; N]) -> (Self, [MemoryId; N]) {
        let mut laptop = Self::new(applies_edits);
        let ids = facts.map(|fact| laptop.add(fact));
        laptop.sync();
        (laptop, ids)
    }

    fn owner(&mut self) -> Owner<'_> {
        self.vault.owner(Presence::Window).unwrap()
    }

    fn add(&mut self, fact: &str) -> MemoryId {
        self.add_draft(Draft { memory_type: Some(MemoryType::Preference), ..Draft::of(fact) })
    }

    fn add_draft(&mut self, draft: Draft) -> MemoryId {
        self.owner().add(&draft).unwrap().memory_id
    }

    fn pass(&mut self) -> (MirrorReport, Option<MirrorPause>) {
        let setup = self.setup.clone();
        pass::run(&mut self.owner().mirrored(), &setup, None, Duration::ZERO).unwrap()
    }

    /// Also checks that one pass is enough.
    fn sync(&mut self) -> MirrorReport {
        let (report, pause) = self.pass();
        assert_eq!(pause, None);
        let (again, _) = self.pass();
        assert_eq!((again.edits, again.deletions, again.written), (0, 0, vec![]));
        report
    }

    fn status(&mut self) -> MirrorStatus {
        mirror_status(&mut self.owner()).unwrap().unwrap()
    }

    fn path(&self, page: &str) -> PathBuf {
        self.setup.folder.join(page)
    }

    fn read(&self, page: &str) -> String {
        fs::read_to_string(self.path(page)).unwrap()
    }

    fn save(&mut self, page: &str, text: impl AsRef<[u8]>) -> MirrorReport {
        fs::write(self.path(page), text).unwrap();
        self.sync()
    }

    fn edit(&mut self, old: &str, new: &str) {
        let text = self.read(PREFERENCES);
        assert!(text.contains(old), "{text}");
        self.save(PREFERENCES, text.replace(old, new));
    }

    fn facts(&mut self, state: State) -> Vec<String> {
        let records =
            self.owner().list(&Listing { state: Some(state), ..Listing::default() }).unwrap().items;
        let mut facts: Vec<_> = records.into_iter().map(|record| record.fact).collect();
        facts.sort();
        facts
    }

    fn id_of(&mut self, fact: &str) -> MemoryId {
        let records = self.owner().list(&Listing::default()).unwrap().items;
        records.iter().find(|record| record.fact == fact).unwrap().memory_id
    }

    /// The page below its stamp, without ids.
    fn body(&self, page: &str) -> String {
        let mut body = self.read(page).split_once("-->\n").unwrap().1.trim().to_owned();
        while let Some((_, comment)) = vouchsafe_markdown::ShortId::find(&body) {
            let note = if body[comment.clone()].contains("waiting") { " (waiting)" } else { "" };
            body.replace_range(comment.start - 1..comment.end, note);
        }
        body
    }
}

fn page_of(project: &str) -> String {
    super::layout::project_page(&ProjectId::new(project))
}

fn line_with<'a>(text: &'a str, words: &str) -> &'a str {
    text.split_inclusive('\n').find(|line| line.contains(words)).unwrap()
}

fn without_line(text: &str, words: &str) -> String {
    text.replace(line_with(text, words), "")
}
