//! Hands what is read to the core, which checks and stores it.

use std::ops::ControlFlow;

use serde::Serialize;
use ts_rs::TS;
use vouchsafe_core::owner::Owner;
use vouchsafe_core::owner::import::{Import, ImportOptions, ImportReport, Skipped};
use vouchsafe_core::refusal::ImportRefusal;
use vouchsafe_core::{ErrorCode, Result};

use crate::{FileRead, Input, Item, Progress, read_input};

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
    match failure {
        Some(cause) if cause.error_code == ErrorCode::BackendBusy => {
            return Err(ImportRefusal::StoppedWhileBusy { cause }.into());
        }
        Some(cause) => return Err(ImportRefusal::Stopped { cause }.into()),
        None => {}
    }
    if progress.is_cancelled() {
        import.cancel()?;
        return Err(ImportRefusal::Cancelled.into());
    }
    outcome.report = import.finish()?;
    let ImportReport { imported, duplicates, skipped, .. } = &outcome.report;
    if outcome.files.is_empty() && imported + duplicates == 0 {
        let mut causes = skipped.iter().take(CAUSES_SHOWN).cloned();
        let Skipped { place, why: cause } = causes.next().ok_or(ImportRefusal::NoFiles)?;
        return Err(ImportRefusal::NothingRead { place, cause, others: causes.collect() }.into());
    }
    Ok(outcome)
}

fn take(item: Item, import: &mut Import, outcome: &mut ImportOutcome) -> Result<()> {
    match item {
        Item::Row(row) => import.add(*row)?,
        Item::LeftOut(skipped) => import.skip(skipped),
        Item::File(file) => {
            if let Some(lines) = file.lines_of_rules {
                import.note_rule_file(&file.path, lines);
            }
            outcome.has_ambiguous_dates |= file.has_ambiguous_dates;
            if outcome.files.len() < FILES_SHOWN {
                outcome.files.push(file);
            }
        }
    }
    Ok(())
}
