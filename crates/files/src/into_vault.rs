//! Hands what was read to the core, which checks and stores it.

use std::path::PathBuf;

use vouchsafe_core::{
    Arguments, ErrorCode, ImportOptions, ImportReport, ImportRow, Owner, Result, Skipped, as_typed,
};

use crate::{Entry, LeftOut, read_paths};

const CAUSES_SHOWN: usize = 5;

/// Imports files and folders. It fails only if no file could be read at all.
pub fn import_files(
    owner: &mut Owner,
    paths: &[PathBuf],
    options: &ImportOptions,
) -> Result<ImportReport> {
    let reading = read_paths(&paths.iter().map(|path| as_typed(path)).collect::<Vec<_>>());
    if reading.files_read == 0 {
        let causes = reading.left_out.iter().take(CAUSES_SHOWN);
        let causes: String =
            causes.map(|LeftOut { place, why }| format!("\n{place}: {why}")).collect();
        return Err(ErrorCode::UnreadableFile.because(format!("No file could be read.{causes}")));
    }
    let row = |Entry { place, date, fields, folder }| ImportRow {
        place,
        date: date.map(jiff::Timestamp::as_millisecond),
        arguments: Arguments::new(fields),
        folder,
    };
    let mut report = owner.import(reading.entries.into_iter().map(row).collect(), options)?;
    let unread = reading.left_out.into_iter().map(|LeftOut { place, why }| Skipped { place, why });
    report.skipped.extend(unread);
    report.skipped.sort_by_cached_key(|skipped| file_and_line(&skipped.place));
    Ok(report)
}

fn file_and_line(place: &str) -> (String, u32) {
    let split = place.rsplit_once(':').and_then(|(file, line)| Some((file, line.parse().ok()?)));
    let (file, line) = split.unwrap_or((place, 0));
    (file.to_owned(), line)
}
