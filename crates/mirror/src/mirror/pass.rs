//! One pass over the mirror: edits come in first, and only then is anything written.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use vouchsafe_core::crdt::Digest;
use vouchsafe_core::owner::mirror::{MirrorSetup, Mirrored, PageNote, PageProblem, PageWritten};
use vouchsafe_core::refusal::ExportRefusal;
use vouchsafe_core::{Error, Result};
use vouchsafe_markdown::ShortId;

use super::intake::Intake;
use super::layout::{
    FACT_PAGES, Headings, JOURNAL_FOLDERS, KNOWLEDGE, is_always_there, is_of_facts,
};
use super::page_file::{Listing, PageFile, Saving, list};
use super::update::{self, Update};
use super::{MirrorPause, MirrorReport, Resumption};
use crate::{disk, hash};

/// Fewer facts than this are never "most": a small mirror could not be edited otherwise.
const MIN_VANISHED: u32 = 3;
/// A file that is saved more often than this in a row is left for the next pass.
const MAX_ATTEMPTS: usize = 5;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub pause: Option<MirrorPause>,
    /// A hash of the listing that led to the pause.
    paused_on: i64,
    settings: Option<Digest>,
    headings: BTreeMap<i64, i64>,
}

enum Stop {
    /// A file changed under the pass.
    Again,
    Paused(MirrorPause),
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

type Step<T> = std::result::Result<T, Stop>;

/// A file must have stayed as it is for `settle` before what it lacks counts as deleted, since an
/// editor may be halfway through a save.
pub fn run(
    vault: &mut Mirrored,
    setup: &MirrorSetup,
    resumption: Option<Resumption>,
    settle: Duration,
) -> Result<(MirrorReport, Option<MirrorPause>)> {
    let before: Progress = vault.progress()?;
    let (mut progress, mut report) = (before.clone(), MirrorReport::default());
    for _ in 0..MAX_ATTEMPTS {
        let mut pass = Pass {
            listing: list(&setup.folder).map_err(|error| unreadable(setup, &error))?,
            notes: vault.pages()?.into_iter().collect(),
            vault,
            setup,
            resumption,
            settled_at: Instant::now() + settle,
            report: &mut report,
            headings: Headings::default(),
            files: Vec::new(),
            closed: BTreeMap::new(),
            has_touched_journal: false,
        };
        let state = hash(pass.listing.iter().map(|(name, stamp)| format!("{name} {}", stamp.hash)));
        let outcome = match before.pause {
            _ if !setup.folder.join(KNOWLEDGE).is_dir() => {
                Err(Stop::Paused(MirrorPause::FolderMissing))
            }
            Some(pause @ MirrorPause::Vanished { .. })
                if resumption.is_none() && state == before.paused_on =>
            {
                Err(Stop::Paused(pause))
            }
            _ => pass.run(&mut progress),
        };
        (progress.pause, progress.paused_on) = match outcome {
            Ok(()) => (None, 0),
            Err(Stop::Paused(pause)) => pass.erase_only().map(|()| (Some(pause), state))?,
            Err(Stop::Failed(error)) => return Err(error),
            Err(Stop::Again) => continue,
        };
        break;
    }
    if progress != before {
        vault.set_progress(&progress)?;
    }
    Ok((report, progress.pause))
}

fn unreadable(setup: &MirrorSetup, error: &io::Error) -> Error {
    let path = setup.folder.display().to_string();
    ExportRefusal::FolderUnreadable { path, cause: error.into() }.into()
}

struct Pass<'a, 'v> {
    vault: &'a mut Mirrored<'v>,
    setup: &'a MirrorSetup,
    resumption: Option<Resumption>,
    /// When files that are still as listed have stayed so for long enough.
    settled_at: Instant,
    report: &'a mut MirrorReport,
    listing: Listing,
    notes: BTreeMap<String, PageNote>,
    headings: Headings,
    files: Vec<PageFile>,
    /// The pages that have to be left alone, and why.
    closed: BTreeMap<String, Error>,
    has_touched_journal: bool,
}

impl Pass<'_, '_> {
    fn run(&mut self, progress: &mut Progress) -> Step<()> {
        let mut wanted = self.changed_pages()?;
        let settings = self.vault.settings_digest()?;
        let is_asked = self.resumption.is_some();
        if !self.vault.catch_up()?
            && wanted.is_empty()
            && settings == progress.settings
            && !is_asked
        {
            return Ok(());
        }
        self.headings = Headings::new(self.vault.scopes()?);
        let headings = self.headings.fingerprints();
        if headings
            .iter()
            .any(|(scope, new)| progress.headings.get(scope).is_some_and(|old| old != new))
        {
            self.vault.mark_all_due()?;
        }
        (progress.settings, progress.headings) = (settings, headings);

        let troubled = self.notes.iter().filter(|(_, note)| !note.problems.is_empty());
        wanted.extend(troubled.map(|(name, _)| name.clone()));
        self.take_in(wanted)?;
        loop {
            let (due, turn) = self.vault.due()?;
            let updates: Vec<_> =
                due.into_iter().map(|due| Update::new(due, &self.headings)).collect();
            if !self.take_in(update::pages_needed(&updates, &self.listing))? {
                return self.write_out(&updates, turn);
            }
        }
    }

    /// The pages that are not as they were noted. Those of facts are made if they never were.
    fn changed_pages(&mut self) -> Result<BTreeSet<String>> {
        let unmade = FACT_PAGES
            .iter()
            .map(|(name, ..)| *name)
            .filter(|name| !self.notes.contains_key(*name));
        let missing = self
            .notes
            .iter()
            .filter(|(name, note)| note.digest.is_some() && !self.listing.contains_key(*name));
        let mut changed: BTreeSet<String> =
            unmade.chain(missing.map(|(name, _)| name.as_str())).map(Into::into).collect();
        let mut settled = Vec::new();
        for (name, stamp) in &self.listing {
            let digest = || {
                disk::read(&self.setup.folder.join(name)).ok().flatten().map(|bytes| hash([bytes]))
            };
            match self.notes.get_mut(name) {
                Some(note) if note.stamp == Some(stamp.hash) => {}
                Some(note) if note.digest.is_some() && note.digest == digest() => {
                    note.stamp = stamp.settled();
                    settled.extend(note.stamp.map(|_| only_noted(name, note.clone(), false)));
                }
                _ => drop(changed.insert(name.clone())),
            }
        }
        self.vault.finish(&settled, None, &[])?;
        Ok(changed)
    }

    fn open(&mut self, names: impl IntoIterator<Item = String>) -> Vec<PageFile> {
        let mut files = Vec::new();
        for name in names {
            let note = self.notes.get(&name).cloned().unwrap_or_default();
            match PageFile::open(&self.setup.folder, &name, note, self.vault.now()) {
                Ok(file) => files.push(file),
                Err(why) => drop(self.closed.insert(name, why)),
            }
        }
        files
    }

    /// Opens those of these pages that are not open yet, and takes in their edits. Returns whether
    /// that changed what is due.
    fn take_in(&mut self, mut names: BTreeSet<String>) -> Step<bool> {
        for name in self.files.iter().map(|file| &file.name).chain(self.closed.keys()) {
            names.remove(name);
        }
        let mut files = self.open(names);
        let mut intake = Intake::of(self.vault, &mut files, &self.headings)?;
        let has_news = !intake.is_empty();
        if has_news {
            if self.resumption == Some(Resumption::Rewrite) {
                intake.spare_deleted();
            }
            self.check_saves_are_over(&files, !intake.deleted.is_empty())?;
            let deleted =
                intake.deleted.iter().filter(|note| is_of_facts(&note.page)).count() as u32;
            if !matches!(self.resumption, Some(Resumption::Rewrite | Resumption::Retire))
                && let Some(total) = self.is_most(deleted, &[KNOWLEDGE])?
            {
                return Err(Stop::Paused(MirrorPause::Vanished { missing: deleted, total }));
            }
            self.apply(&mut intake, &mut files)?;
            self.report.deletions += intake.deleted.len() as u32;
        }
        for file in &mut files {
            let is_wanted = !self.notes.contains_key(&file.name)
                || self.resumption == Some(Resumption::Rewrite);
            file.is_dirty |= is_always_there(&file.name) && is_wanted && !file.exists();
        }
        self.files.append(&mut files);
        Ok(has_news)
    }

    fn check_saves_are_over(&self, files: &[PageFile], lacks_bullets: bool) -> Step<()> {
        if lacks_bullets {
            std::thread::sleep(self.settled_at.saturating_duration_since(Instant::now()));
        }
        let now = list(&self.setup.folder).map_err(|error| unreadable(self.setup, &error))?;
        let stamp = |listing: &Listing, name: &str| listing.get(name).map(|stamp| stamp.hash);
        // A bullet that one page lacks may just have been saved in another.
        let others = now.keys().filter(|_| lacks_bullets);
        let mut names = files.iter().map(|file| &file.name).chain(others);
        let is_as_listed = files.iter().all(|file| file.exists() == now.contains_key(&file.name))
            && self.setup.folder.join(KNOWLEDGE).is_dir()
            && names.all(|name| stamp(&now, name) == stamp(&self.listing, name));
        if is_as_listed { Ok(()) } else { Err(Stop::Again) }
    }

    fn apply(&mut self, intake: &mut Intake, files: &mut [PageFile]) -> Result<()> {
        let (applies, answer) = (self.setup.applies_edits, self.resumption);
        let applies_on =
            |page: &str| applies || answer == Some(Resumption::ApplyJournal) && !is_of_facts(page);
        self.report.edits +=
            intake.take_edits(self.vault, files, &mut self.headings, applies_on)?;

        let (facts, entries): (Vec<_>, Vec<_>) =
            intake.deleted.iter().cloned().partition(|note| is_of_facts(&note.page));
        self.vault.delete(&facts, applies || answer == Some(Resumption::Retire))?;
        // Deleting an entry cannot be undone, so the owner is asked if most of the journal goes.
        let is_most = self.is_most(entries.len() as u32, &JOURNAL_FOLDERS)?.is_some();
        self.vault.delete(&entries, applies && !is_most)?;
        self.has_touched_journal |= files.iter().any(|file| !is_of_facts(&file.name));
        Ok(())
    }

    /// How many bullets these folders have, if `missing` is most of them.
    fn is_most(&mut self, missing: u32, folders: &[&str]) -> Result<Option<u32>> {
        if missing < MIN_VANISHED {
            return Ok(None);
        }
        let counts = folders.iter().map(|folder| self.vault.count_bullets_under(folder));
        Ok(Some(counts.sum::<Result<u32>>()?).filter(|total| missing * 2 > *total))
    }

    fn write_out(&mut self, updates: &[Update], turn: Option<i64>) -> Step<()> {
        update::apply(updates, &mut self.files);
        let (mut pages, mut overtaken) = (Vec::new(), BTreeSet::new());
        for mut file in std::mem::take(&mut self.files) {
            match file.save(&self.setup.folder, true) {
                Ok(Saving::Overtaken) => drop(overtaken.insert(file.name)),
                Ok(saving) => {
                    self.report
                        .written
                        .extend(matches!(saving, Saving::Written).then(|| file.name.clone()));
                    let stamp = self.listing.get(&file.name).copied();
                    pages.extend(file.outcome(&saving, stamp));
                }
                Err(error) => {
                    self.report.has_failed = true;
                    let why = ExportRefusal::PageUnwritable { cause: error.into() };
                    self.closed.insert(file.name, why.into());
                }
            }
        }
        for (name, why) in &self.closed {
            let note = self.notes.get(name).cloned().unwrap_or_default();
            let problems = vec![PageProblem { place: name.clone(), why: why.clone() }];
            if note.problems != problems {
                // With a digest that no file has, it is looked at again whatever becomes of it.
                let digest = note
                    .digest
                    .map(|digest| if self.listing.contains_key(name) { 0 } else { digest });
                pages.push(only_noted(
                    name,
                    PageNote { problems, stamp: None, digest, ..note },
                    true,
                ));
            }
        }
        let is_unwritten = |page: &str| self.closed.contains_key(page) || overtaken.contains(page);
        let postponed =
            updates.iter().filter(|update| update.pages().into_iter().any(is_unwritten));
        self.vault.finish(&pages, turn, &postponed.map(Update::memory).collect::<Vec<_>>())?;
        if self.has_touched_journal {
            self.vault.finish_erasing()?;
        }
        if overtaken.is_empty() { Ok(()) } else { Err(Stop::Again) }
    }

    /// All that a paused mirror does: what is forgotten leaves the files that are there.
    fn erase_only(&mut self) -> Result<()> {
        let notes = self.vault.forgotten_bullets()?;
        let ids = notes.iter().map(|note| ShortId::of(note.memory)).collect();
        let is_done = update::erase_in(&self.setup.folder, &self.listing, &ids);
        if is_done { self.vault.note_found(&notes, &[]) } else { Ok(()) }
    }
}

fn only_noted(name: &str, note: PageNote, is_news: bool) -> PageWritten {
    PageWritten { name: name.into(), note, is_news, removed: Vec::new(), bullets: Vec::new() }
}
