//! Earlier imports, and undoing one as a whole.

use std::path::PathBuf;

use serde::Serialize;
use ts_rs::TS;

use crate::memory::record::rfc3339;
use crate::owner::{BATCH, Owner, let_others_write};
use crate::{ErrorCode, Result};

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct PastImport {
    pub import_id: u32,
    pub at: String,
    pub source: String,
    pub imported: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, TS)]
pub struct ImportUndone {
    pub undone: u32,
    /// Those that were reworded or replaced since.
    pub kept: u32,
}

impl Owner<'_> {
    /// The folders on this device that are known as projects, where rule files may be.
    pub fn project_folders(&mut self) -> Result<Vec<PathBuf>> {
        let known = self.vault.read(|tx| Ok(tx.local().project_folders()?))?;
        Ok(known.into_iter().map(PathBuf::from).collect())
    }

    /// The imports on this device that can be undone, newest first.
    pub fn imports(&mut self) -> Result<Vec<PastImport>> {
        let stored = self.vault.read(|tx| Ok(tx.local().imports()?))?;
        let past = stored.into_iter().map(|import| PastImport {
            import_id: import.id,
            at: rfc3339(import.at),
            source: import.source,
            imported: import.memories,
        });
        Ok(past.collect())
    }

    /// Undoes an import, or the latest. Unlike forgetting, it lets the same words be imported again.
    /// If it is interrupted, running it again does the rest.
    pub fn undo_import(&mut self, id: Option<u32>) -> Result<ImportUndone> {
        let mut ids = self.imports()?.into_iter().map(|import| import.import_id);
        let id = ids.find(|known| id.is_none_or(|id| id == *known)).ok_or_else(|| {
            ErrorCode::NotFound.because("There is no such import to undo on this device.")
        })?;
        let mut outcome = ImportUndone::default();
        loop {
            let batch = self.vault.write(|tx| {
                tx.expect_many_writes()?;
                let taken = tx.local().take_imported(id, BATCH as u32)?.into_iter();
                let undo = |it: vouchsafe_store::Imported| match it.is_new {
                    true => tx.take_back(it.memory),
                    false => tx.take_back_approval(it.memory),
                };
                taken.map(undo).collect::<Result<Vec<bool>>>()
            })?;
            if batch.is_empty() {
                break;
            }
            let undone = batch.iter().filter(|is_undone| **is_undone).count() as u32;
            outcome.undone += undone;
            outcome.kept += batch.len() as u32 - undone;
            let_others_write();
        }
        // The scrub stays scheduled, so a busy vault only delays it.
        self.vault.finish_erasing().ok();
        Ok(outcome)
    }
}
