//! Brings in facts that were read from files. A file never sets an author or a verification.

mod fate;
mod follow;
mod lines;
mod origin;
mod past;
mod report;
mod summaries;

use std::collections::BTreeMap;

use fate::{Checked, Fate, Kind};
use follow::Placed;
pub use lines::FollowedFile;
use lines::Lines;
pub use origin::Origin;
pub(super) use origin::{local_folder, own_project};
pub use past::{ImportUndone, PastImport, UndoPreview, UndoneMemory};
pub use report::{Advised, HeldBack, ImportReport, Previewed, ScopeCount, Skipped};
use serde::Deserialize;
use summaries::Summaries;
use ts_rs::TS;
use vouchsafe_crdt::privacy::{PRIVATE_IMPORT, is_private_file_name};
use vouchsafe_crdt::{JournalKind, Millis, Outcome, ProjectId, Revision};
use vouchsafe_screening::redact;
use vouchsafe_store::{Imported, MetWords};

use super::Owner;
use crate::Result;
use crate::memory::Draft;
use crate::memory::risk::risks_in;
use crate::memory::short_id::ids_starting;
use crate::owner::advice::Advice;
use crate::refusal::ImportRefusal;
use crate::tx::Transaction;
use crate::vault::batches::{BATCH, Batches};

pub(super) const IMPORTS_KEPT: u32 = 20;
/// Set while the latest import is one that added nothing. Undoing it must not hit the one before.
pub(super) const ADDED_NOTHING: &str = "latest_import_added_nothing";
const MIRROR_ID_DIGITS: usize = 12;

/// One fact or journal entry, as a file gave it.
#[derive(Clone, Debug, Default)]
pub struct ImportRow {
    /// `FILE:LINE`.
    pub place: String,
    /// When its file says that it was written.
    pub date: Option<Millis>,
    /// Its words and fields.
    pub draft: Draft,
    /// What kind of journal entry it is, if it is no fact.
    pub journal: Option<JournalKind>,
    /// How the work that an episode tells of went.
    pub outcome: Option<Outcome>,
    /// Whether it is a summary that was made from episodes.
    pub is_derived: bool,
    /// The start of the id that a page of the mirror gave it.
    pub mirror_id: Option<String>,
    /// Whether its file marks it as unsettled, so that it waits even in an approved import.
    pub needs_review: bool,
    /// What shows its project, if `draft` names none.
    pub origin: Origin,
    /// The name of its file, and of each file that led to it by an include.
    pub file_names: Vec<String>,
    /// Whether a tool wrote its file by itself, as its memory of the owner's work.
    pub is_auto_memory: bool,
    /// Its file, if that is one which agents load, so that it is to hold while the file says it.
    pub file: Option<FollowedFile>,
    /// Whether it is a line of the block that vaults write.
    pub in_block: bool,
}

impl ImportRow {
    /// People keep some files to themselves, even where they are about a project.
    fn draft_with_privacy(&self) -> Draft {
        let is_private =
            self.is_auto_memory || self.file_names.iter().any(|name| is_private_file_name(name));
        let mut draft = self.draft.clone();
        let source = draft.source_provenance.get_or_insert_default();
        source
            .source_class
            .get_or_insert(if is_private { PRIVATE_IMPORT } else { "IMPORT" }.into());
        Draft { private: draft.private.or(is_private.then_some(true)), ..draft }
    }
}

/// What the owner chooses for an import as a whole.
#[derive(Clone, Debug, Default, Deserialize, TS)]
pub struct ImportOptions {
    /// Whether its facts are Current at once, and do not wait in Review. One with a risk waits.
    pub approve: bool,
    /// Whether it only reports what it would do.
    pub dry_run: bool,
    /// For rows that name no scope of their own: an id, a remote or a folder.
    #[ts(optional)]
    pub project_id: Option<String>,
}

/// An import under way. It holds one batch of rows at a time, and lets others write between them.
pub struct Import<'o, 'v> {
    owner: &'o mut Owner<'v>,
    options: &'o ImportOptions,
    source: String,
    given: Option<ProjectId>,
    /// Working out a project reads the whole vault, so it is done once for each name and origin.
    by_name: BTreeMap<String, ProjectId>,
    by_origin: BTreeMap<Origin, Option<ProjectId>>,
    /// Only a dry run has it.
    met: Option<MetWords>,
    batch: Vec<Checked>,
    summaries: Summaries,
    lines: Lines,
    /// If not, a change to a file was noticed, and there is nothing to report or to undo.
    is_asked_for: bool,
    report: ImportReport,
}

impl<'v> Owner<'v> {
    /// `source` names the import in the list of those that can be undone.
    pub fn begin_import<'o>(
        &'o mut self,
        source: &str,
        options: &'o ImportOptions,
    ) -> Result<Import<'o, 'v>> {
        let given = options.project_id.as_deref().map(|id| self.vault.project_named(id));
        Ok(Import {
            owner: self,
            options,
            source: redact(source),
            given: given.transpose()?,
            by_name: BTreeMap::new(),
            by_origin: BTreeMap::new(),
            met: options.dry_run.then(MetWords::new).transpose()?,
            batch: Vec::new(),
            summaries: Summaries::default(),
            lines: Lines::default(),
            is_asked_for: true,
            report: ImportReport::default(),
        })
    }

    /// Imports rows that are all at hand.
    pub fn import(
        &mut self,
        rows: Vec<ImportRow>,
        options: &ImportOptions,
    ) -> Result<ImportReport> {
        let source = rows.first().map(|row| row.place.clone()).unwrap_or_default();
        let mut import = self.begin_import(&source, options)?;
        rows.into_iter().try_for_each(|row| import.add(row))?;
        import.finish()
    }
}

impl Import<'_, '_> {
    /// Fails only if the vault does. A row that is refused goes into the report.
    pub fn add(&mut self, row: ImportRow) -> Result<()> {
        let placed = self.place(&row)?;
        self.add_placed(row, placed)
    }

    fn add_placed(&mut self, row: ImportRow, placed: Option<Placed>) -> Result<()> {
        match self.check(&row, placed) {
            Ok(checked) if row.in_block && self.is_our_line(&checked.content)? => {}
            Ok(checked) if checked.is_derived => self.summaries.held.push(checked),
            Ok(checked) => {
                self.summaries.note(&checked);
                self.batch.push(checked);
            }
            Err(error) if error.is_of_the_vault() => return Err(error),
            Err(error) => self.report.skip(row.place, error),
        }
        if self.batch.len() == BATCH {
            self.settle()?;
        }
        Ok(())
    }

    /// Reports something that was not read.
    pub fn skip(&mut self, Skipped { place, why }: Skipped) {
        self.report.skip(place, why);
    }

    /// Reports a rule file that has too many `lines`.
    pub fn note_rule_file(&mut self, place: &str, lines: usize) {
        if let Some(advice) = Advice::on_rule_file(lines) {
            self.report.advise(place, advice);
        }
    }

    /// Writes what is still held.
    pub fn finish(mut self) -> Result<ImportReport> {
        for summary in std::mem::take(&mut self.summaries.held) {
            if self.owner.vault.read(|tx| self.summaries.is_made_here(tx, &summary))? {
                self.report.skip(summary.place, ImportRefusal::SummaryMadeHere);
                continue;
            }
            if self.batch.len() == BATCH {
                self.settle()?;
            }
            self.batch.push(summary);
        }
        self.settle()?;
        if self.report.import_id.is_none() {
            self.leave_nothing_to_undo()?;
        } else {
            self.owner.vault.audit_latest();
        }
        self.follow_files()?;
        self.report.sort();
        Ok(self.report)
    }

    /// Takes back what was imported so far.
    pub fn cancel(mut self) -> Result<()> {
        if let Some(id) = self.report.import_id {
            self.owner.undo_import(Some(id))?;
        }
        self.leave_nothing_to_undo()
    }

    fn leave_nothing_to_undo(&mut self) -> Result<()> {
        match self.options.dry_run {
            true => Ok(()),
            false => self.owner.vault.write(|tx| Ok(tx.local().set(ADDED_NOTHING, &true)?)),
        }
    }

    fn check(&mut self, row: &ImportRow, placed: Option<Placed>) -> Result<Checked> {
        if !row.date.is_none_or(Revision::is_printable_time) {
            return Err(ImportRefusal::DateOutOfRange.into());
        }
        let mut draft = row.draft_with_privacy();
        let mut kind = Kind::Fact { date: row.date };
        if let Some(journal) = row.journal {
            draft = draft.for_journal();
            kind = Kind::Journal { kind: journal, at: row.date.ok_or(ImportRefusal::Undated)? };
        }
        let project = match (draft.project_id.take(), &self.given) {
            (Some(name), _) => Some(self.project_named(name)?),
            (None, None) => self.project_of(&row.origin)?,
            (None, given) => given.clone(),
        };
        let content = draft.content(self.owner.scope_of(&draft, project.as_ref())?)?;
        let is_summary = matches!(kind, Kind::Journal { kind: JournalKind::Summary, .. });
        let is_to_approve = self.options.approve && row.journal.is_none();
        let risk = is_to_approve.then(|| risks_in(&content).first().copied()).flatten();
        Ok(Checked {
            place: row.place.clone(),
            draft,
            content,
            kind,
            outcome: row.outcome,
            is_derived: is_summary && row.is_derived,
            mirrored: row.mirror_id.as_deref().and_then(|id| ids_starting(id, MIRROR_ID_DIGITS)),
            needs_review: row.needs_review || risk.is_some(),
            risk,
            placed,
            is_second_hand: row
                .draft
                .source_provenance
                .as_ref()
                .is_some_and(|it| it.source_class.is_some()),
            is_marked_private: row.draft.private == Some(true),
        })
    }

    fn project_named(&mut self, name: String) -> Result<ProjectId> {
        if let Some(known) = self.by_name.get(&name) {
            return Ok(known.clone());
        }
        let project = self.owner.vault.project_named(&name)?;
        Ok(self.by_name.entry(name).or_insert(project).clone())
    }

    fn project_of(&mut self, origin: &Origin) -> Result<Option<ProjectId>> {
        if let Some(known) = self.by_origin.get(origin) {
            return Ok(known.clone());
        }
        let project = origin.project(self.owner.vault)?;
        Ok(self.by_origin.entry(origin.clone()).or_insert(project).clone())
    }

    fn settle(&mut self) -> Result<()> {
        let batch = std::mem::take(&mut self.batch);
        if batch.is_empty() {
            return Ok(());
        }
        let fates = match &self.met {
            Some(met) => self.owner.vault.read(|tx| {
                batch.iter().map(|row| row.preview(tx, met, self.options.approve)).collect()
            })?,
            None => self.admit(&batch)?,
        };
        let advice = self.advice_on(&batch, &fates)?;
        for ((row, fate), advice) in batch.into_iter().zip(fates).zip(advice) {
            self.count(row, fate, advice);
        }
        Ok(())
    }

    fn admit(&mut self, rows: &[Checked]) -> Result<Vec<Fate>> {
        let (mut rows, mut all) = (Batches::of(rows), Vec::new());
        let mut recorded = self.report.imported;
        while let Some((fates, import_id, position)) =
            self.owner.vault.write_batch(&mut rows, |tx, batch| {
                let (mut fates, mut import_id) = (Vec::new(), self.report.import_id);
                let mut position = recorded;
                for row in batch {
                    let (fate, memory) = row.admit(tx, self.options.approve)?;
                    let is_new = matches!(fate, Fate::New);
                    fates.push(fate);
                    let Some(memory) = memory.filter(|_| self.is_asked_for) else { continue };
                    let id = match import_id {
                        Some(id) => id,
                        None => {
                            tx.local().clear(ADDED_NOTHING)?;
                            tx.local().begin_import(tx.now, &self.source, IMPORTS_KEPT)?
                        }
                    };
                    tx.local().add_imported(id, Imported { position, memory, is_new })?;
                    (import_id, position) = (Some(id), position + 1);
                }
                Ok((fates, import_id, position))
            })?
        {
            (self.report.import_id, recorded) = (import_id, position);
            all.extend(fates);
        }
        Ok(all)
    }

    /// Apart from the write, since it may read a repository's files.
    fn advice_on(&mut self, batch: &[Checked], fates: &[Fate]) -> Result<Vec<Vec<Advice>>> {
        let is_wanted = self.is_asked_for && self.report.takes_advice();
        let on_row = |tx: &Transaction, row: &Checked, fate: &Fate| match (row.kind, fate) {
            (Kind::Fact { .. }, Fate::New) if is_wanted => tx.advice_on_words(&row.content),
            _ => Vec::new(),
        };
        self.owner.vault.read(|tx| {
            Ok(batch.iter().zip(fates).map(|(row, fate)| on_row(tx, row, fate)).collect())
        })
    }

    fn count(&mut self, row: Checked, fate: Fate, advice: Vec<Advice>) {
        let report = &mut self.report;
        match fate {
            Fate::New | Fate::Approves(_) | Fate::Returns(_) => {
                let is_journal = matches!(row.kind, Kind::Journal { .. });
                report.imported += 1;
                row.risk.iter().for_each(|risk| report.hold_back(&row.place, *risk));
                report.count_in(&row.content.scope);
                report.journal += u32::from(is_journal);
                advice.iter().for_each(|advice| report.advise(&row.place, *advice));
                if self.options.dry_run {
                    report.show(row.place, row.content, is_journal, advice);
                }
            }
            Fate::Known => report.duplicates += 1,
            Fate::Refused(why) => report.skip(row.place, why),
            Fate::Forgotten => report.skip(row.place, ImportRefusal::Forgotten),
        }
    }
}
