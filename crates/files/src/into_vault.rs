//! Hands what is read to the core, which checks and stores it.

use std::ops::ControlFlow;

use serde::Serialize;
use ts_rs::TS;
use vouchsafe_core::crdt::{JournalKind, Tier};
use vouchsafe_core::owner::Owner;
use vouchsafe_core::owner::import::{Import, ImportOptions, ImportReport, ImportRow};
use vouchsafe_core::{ErrorCode, Result};
use vouchsafe_wire::{Arguments, draft_from};

use crate::{Entry, FileRead, Format, Input, Item, LeftOut, Progress, read_input};

const CAUSES_SHOWN: usize = 5;
const FILES_SHOWN: usize = 200;

#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct ImportOutcome {
    #[serde(flatten)]
    pub report: ImportReport,
    /// The first of the files that were read.
    pub files: Vec<FileRead>,
    /// Whether rows were left out that a `date_order` would bring in.
    pub has_ambiguous_dates: bool,
}

/// Imports files, folders and pasted text. It fails if no file could be read at all. If it is
/// cancelled, it takes back what it had added.
pub fn import_input(
    owner: &mut Owner,
    input: &Input,
    options: &ImportOptions,
    progress: &Progress,
) -> Result<ImportOutcome> {
    input.check()?;
    let mut import = owner.begin_import(&input.name(), options)?;
    let mut outcome = ImportOutcome::default();
    let mut failure = None;
    read_input(input, progress, |item| {
        failure = take(item, &mut import, &mut outcome).err();
        match failure.is_some() || progress.is_cancelled() {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    });
    if let Some(error) = failure {
        let next = "The import stopped part of the way. Run it again for the rest, or undo it.";
        return Err(error.error_code.because(format!("{error} {next}")));
    }
    if progress.is_cancelled() {
        import.cancel()?;
        return Err(ErrorCode::Cancelled.because("The import was cancelled. Nothing was added."));
    }
    outcome.report = import.finish()?;
    let ImportReport { imported, duplicates, skipped, .. } = &outcome.report;
    if outcome.files.is_empty() && imported + duplicates == 0 {
        let causes = skipped.iter().take(CAUSES_SHOWN);
        let causes: String = causes.map(|it| format!("\n{}: {}", it.place, it.why)).collect();
        return Err(ErrorCode::UnreadableFile.because(format!("No file could be read.{causes}")));
    }
    Ok(outcome)
}

fn take(item: Item, import: &mut Import, outcome: &mut ImportOutcome) -> Result<()> {
    match item {
        Item::Entry(Entry { place, date, fields, origin }) => {
            let date = date.map(jiff::Timestamp::as_millisecond);
            match row_from(&Arguments::new(fields)) {
                Ok(row) => import.add(ImportRow { place, date, origin, ..row })?,
                Err(error) => import.skip(place, error.to_string()),
            }
        }
        Item::LeftOut(LeftOut { place, why }) => import.skip(place, why),
        Item::File(file) => {
            if file.format == Format::Rules {
                import.note_rule_file(&file.path, file.lines);
            }
            outcome.has_ambiguous_dates |= file.has_ambiguous_dates;
            if outcome.files.len() < FILES_SHOWN {
                outcome.files.push(file);
            }
        }
    }
    Ok(())
}

fn row_from(fields: &Arguments) -> Result<ImportRow> {
    let mut journal = None;
    if fields.name("tier")? == Some(Tier::Journal) {
        journal = Some(fields.name("journal_kind")?.unwrap_or(JournalKind::Episode));
    }
    Ok(ImportRow {
        draft: draft_from(fields)?,
        journal,
        outcome: fields.name("outcome")?,
        is_derived: fields.text("made_from")?.is_some(),
        mirror_id: fields.string("mirror_id")?,
        needs_review: fields.text("needs_review")?.is_some(),
        ..ImportRow::default()
    })
}
