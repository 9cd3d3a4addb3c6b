//! An import of past conversations under way. It holds two batches of turns at a time.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::thread::JoinHandle;

use serde::{Deserialize, Serialize};
use vouchsafe_crdt::{MemoryId, Scope};
use vouchsafe_store::{Imported, TurnKey};

use super::admission::{Admission, Screened};
use super::batch::{Batch, ScreenedBatch};
use super::report::Tally;
use super::workplace::Site;
use super::{HistoryChoice, HistoryFound, HistoryReport, HistorySource, PastTurn, Workplace};
use crate::owner::import::{ADDED_NOTHING, IMPORTS_KEPT, Skipped};
use crate::refusal::ImportRefusal;
use crate::tx::{HISTORY_CHOICE, HISTORY_SOURCES, Transaction};
use crate::{Error, Result, Vault};

/// The latest import of history, and how many episodes are on its record. Keeping up adds to it.
const RECORD: &str = "history-record";
/// Its name in the list of imports that can be undone.
const SOURCE: &str = "past conversations";
const UNREADABLE_SHOWN: usize = 100;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Run {
    Preview,
    Asked,
    KeepingUp,
}

/// How far a file has been read. Only its reader knows what that says, and it holds no turn's text.
pub type Bookmark = serde_json::Value;

#[derive(Default, Serialize, Deserialize)]
struct FileNote {
    bookmark: Bookmark,
    /// What stands before the bookmark, but was not chosen.
    left: BTreeSet<HistorySource>,
}

/// Takes the turns of one file after another.
pub struct HistoryImport<'v> {
    vault: &'v mut Vault,
    choice: HistoryChoice,
    run: Run,
    notes: BTreeMap<String, String>,
    /// Of the file that is being read.
    left: BTreeSet<HistorySource>,
    sites: BTreeMap<Workplace, (Site, Option<Scope>)>,
    filling: Batch,
    /// The batch before. Screening costs as much as parsing or writing, so it runs beside them.
    screening: Option<JoinHandle<ScreenedBatch>>,
    admission: Admission,
    met: BTreeSet<TurnKey>,
    tally: Tally,
    report: HistoryReport,
}

impl<'v> HistoryImport<'v> {
    pub(super) fn begin(vault: &'v mut Vault, choice: HistoryChoice, run: Run) -> Result<Self> {
        let notes = BTreeMap::from_iter(vault.read(|tx| Ok(tx.local().history_files()?))?);
        Ok(Self {
            vault,
            choice,
            run,
            notes,
            left: BTreeSet::new(),
            sites: BTreeMap::new(),
            filling: Batch::default(),
            screening: None,
            admission: Admission::default(),
            met: BTreeSet::new(),
            tally: Tally::default(),
            report: HistoryReport::default(),
        })
    }

    /// The time by the vault's clock.
    pub fn now(&self) -> i64 {
        self.vault.now()
    }

    /// Begins a file. Gives nothing if it must be read from its start.
    pub fn open_file(&mut self, path: &Path) -> Option<Bookmark> {
        let note = self.notes.remove(&*path.to_string_lossy());
        let note = note.and_then(|note| serde_json::from_str::<FileNote>(&note).ok());
        let note = note.filter(|note| !note.left.iter().any(|left| self.choice.takes(left)));
        let (bookmark, left) = note.map(|note| (note.bookmark, note.left)).unzip();
        self.left = left.unwrap_or_default();
        bookmark
    }

    /// Ends a file that has given all of its turns up to `bookmark`.
    pub fn close_file(&mut self, path: &Path, bookmark: Bookmark) -> Result<()> {
        let note = FileNote { bookmark, left: std::mem::take(&mut self.left) };
        self.filling.notes.push((path.to_string_lossy().into(), serde_json::to_string(&note).ok()));
        self.settle_if_full()
    }

    /// Fails only if the vault does, or the owner has stopped its keeping up.
    pub fn add(&mut self, turn: PastTurn) -> Result<()> {
        let place = self.sites.entry(turn.workplace.clone());
        let (site, scope) = place.or_insert_with(|| (turn.workplace.site(), None));
        let source = HistorySource { client: Some(turn.client.into()), project: Some(site.key()) };
        if !self.choice.takes(&source) {
            self.left.insert(source);
            return Ok(());
        }
        let scope = match scope {
            Some(scope) => scope.clone(),
            None => scope.insert(site.scope(self.vault, self.run == Run::Preview)?).clone(),
        };
        self.filling.add(turn, source, scope);
        self.settle_if_full()
    }

    /// Counts records that were passed over.
    pub fn skip_records(&mut self, count: u32) {
        self.report.skipped = self.report.skipped.saturating_add(count);
    }

    /// Reports a file that could not be read to its end.
    pub fn skip_file(&mut self, path: &Path, why: ImportRefusal) {
        self.skip_records(1);
        if self.report.unreadable.len() < UNREADABLE_SHOWN {
            let place = path.display().to_string();
            self.report.unreadable.push(Skipped { place, why: why.into() });
        }
    }

    /// Writes what is still held.
    pub fn finish(mut self, is_unfinished: bool) -> Result<HistoryReport> {
        let unseen = std::mem::take(&mut self.notes).into_keys();
        let gone = unseen.filter(|path| matches!(Path::new(path).try_exists(), Ok(false)));
        self.filling.notes.extend(gone.map(|path| (path, None)));
        self.settle()?;
        self.settle()?;
        if self.run == Run::Asked && self.report.import_id.is_none() {
            self.vault.write(|tx| Ok(tx.local().set(ADDED_NOTHING, &true)?))?;
        }
        let report = self.tally.into_report(HistoryReport { is_unfinished, ..self.report });
        if report.import_id.is_some() {
            self.vault.write(|tx| note_sources(tx, &report.found))?;
        }
        Ok(report)
    }

    fn settle_if_full(&mut self) -> Result<()> {
        if self.filling.is_full() { self.settle() } else { Ok(()) }
    }

    /// Has this batch screened, and meanwhile writes the one before.
    fn settle(&mut self) -> Result<()> {
        let next = std::mem::take(&mut self.filling).screen().map_err(Error::unavailable)?;
        let Some(screening) = std::mem::replace(&mut self.screening, next) else { return Ok(()) };
        let screened = screening.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        let ScreenedBatch { turns: batch, notes } = screened;
        let turns = Vec::from_iter(batch.iter().map(|(turn, ..)| turn));
        let are_new = match self.run {
            Run::Preview => self.vault.read(|tx| {
                turns.iter().map(|turn| self.admission.preview(tx, turn, &mut self.met)).collect()
            })?,
            _ => self.admit(&turns, &notes)?,
        };
        for ((_, source, turn), is_new) in batch.into_iter().zip(are_new) {
            match is_new {
                true => self.tally.add(source, turn),
                false => self.report.duplicates += 1,
            }
        }
        Ok(())
    }

    fn admit(
        &mut self,
        turns: &[&Screened],
        notes: &[(String, Option<String>)],
    ) -> Result<Vec<bool>> {
        let is_first = self.run == Run::Asked && self.report.import_id.is_none();
        let (episodes, import_id) = self.vault.write(|tx| {
            if self.run == Run::KeepingUp
                && tx.local().get::<HistoryChoice>(HISTORY_CHOICE)?.as_ref() != Some(&self.choice)
            {
                return Err(ImportRefusal::Cancelled.into());
            }
            tx.expect_many_writes()?;
            let mut episodes = Vec::new();
            for turn in turns {
                episodes.push(self.admission.admit(tx, turn)?);
            }
            for (path, note) in notes {
                tx.local().set_history_file(path, note.as_deref())?;
            }
            let import_id = put_on_record(tx, episodes.iter().flatten().copied(), is_first)?;
            Ok((episodes, import_id))
        })?;
        self.report.import_id = import_id.or(self.report.import_id);
        Ok(episodes.iter().map(Option::is_some).collect())
    }
}

/// So that they can be undone. Returns the import's number, if there are any.
fn put_on_record(
    tx: &Transaction,
    episodes: impl Iterator<Item = MemoryId>,
    is_first: bool,
) -> Result<Option<u32>> {
    let mut episodes = episodes.peekable();
    if episodes.peek().is_none() {
        return Ok(None);
    }
    let (id, mut position) = match tx.local().get::<(u32, u32)>(RECORD)?.filter(|_| !is_first) {
        Some(record) => record,
        None => {
            tx.local().clear(ADDED_NOTHING)?;
            (tx.local().begin_import(tx.now, SOURCE, IMPORTS_KEPT)?, 0)
        }
    };
    for memory in episodes {
        tx.local().add_imported(id, Imported { position, memory, is_new: true })?;
        position += 1;
    }
    tx.local().set(RECORD, &(id, position))?;
    Ok(Some(id))
}

fn note_sources(tx: &Transaction, read: &[HistoryFound]) -> Result<()> {
    let mut known: Vec<HistoryFound> = tx.local().get(HISTORY_SOURCES)?.unwrap_or_default();
    known.retain(|old| {
        !read.iter().any(|it| (&it.client, &it.project) == (&old.client, &old.project))
    });
    let read = read.iter().map(|it| HistoryFound { conversations: 0, episodes: 0, ..it.clone() });
    Ok(tx.local().set(HISTORY_SOURCES, &Vec::from_iter(read.chain(known)))?)
}
