//! One file with all history: those that the owner makes, and those that the vault keeps.

use std::path::Path;

use serde::Serialize;
use ts_rs::TS;
use vouchsafe_crdt::Collection;
use vouchsafe_platform::{Cause, as_typed};
use vouchsafe_store::{BackupError, BackupReader, StoredDocument};

use super::Owner;
use crate::memory::record::rfc3339;
use crate::refusal::UpkeepRefusal;
use crate::tx::Transaction;
use crate::vault::progress::LongWork;
use crate::{Error, Result};

/// A backup that has been written.
#[derive(Clone, Debug, Serialize, TS)]
pub struct BackupMade {
    /// Where, in full.
    pub path: String,
    /// How many it holds, the journal's entries included.
    pub memories: u32,
}

/// The backups that the vault makes by itself, and that forgetting and expiry reach.
#[derive(Clone, Debug, Serialize, TS)]
pub struct AutomaticBackups {
    /// Newest first.
    pub backups: Vec<AutomaticBackup>,
    /// Whether no more are made until the disk has more room.
    pub lacks_room: bool,
}

/// One of the vault's own backups.
#[derive(Clone, Debug, Serialize, TS)]
pub struct AutomaticBackup {
    /// What to restore.
    pub path: String,
    /// When it was made.
    pub made_at: String,
    /// Otherwise it is a daily one.
    pub before_upgrade: bool,
}

impl Owner<'_> {
    /// Backs up the vault as it is at one moment. Others can write meanwhile. Of what may be at
    /// `path`, only an earlier backup of this vault can be replaced, and only if `may_replace`.
    pub fn back_up(&mut self, path: &Path, may_replace: bool) -> Result<BackupMade> {
        let path = as_typed(path);
        let path = vouchsafe_platform::real_path(&path).unwrap_or(path);
        let is_taken = path.metadata().is_ok_and(|present| present.len() > 0 || !present.is_file());
        if is_taken && matches!(BackupReader::open(&path), Err(BackupError::Foreign)) {
            return Err(UpkeepRefusal::OtherFileInTheWay { path }.into());
        }
        let _shown = self.vault.show(LongWork::BackingUp);
        let memories = self.vault.read(|tx| {
            if is_of_another_vault(tx, &path)? {
                return Err(UpkeepRefusal::OtherVaultsBackup { path: path.clone() }.into());
            }
            if is_taken && !may_replace {
                return Err(UpkeepRefusal::BackupExists { path: path.clone() }.into());
            }
            tx.documents().write_backup(&path, tx.now).map_err(|error| unwritten(&path, error))
        })?;
        Ok(BackupMade { path: path.to_string_lossy().into(), memories })
    }

    /// Lists the vault's own backups. One whose header cannot be read is left out.
    pub fn automatic_backups(&mut self) -> Result<AutomaticBackups> {
        let kept = self.vault.database.automatic_backups()?.into_iter().filter_map(|backup| {
            Some(AutomaticBackup {
                made_at: rfc3339(BackupReader::open(&backup.path).ok()?.made_at),
                before_upgrade: backup.day.is_none(),
                path: backup.path.to_string_lossy().into(),
            })
        });
        let mut backups = Vec::from_iter(kept);
        backups.sort_by(|one, other| other.made_at.cmp(&one.made_at));
        Ok(AutomaticBackups { backups, lacks_room: !self.vault.database.has_room_for_backup() })
    }
}

/// Whether a backup is at `path` with memories, none of which this vault has or has forgotten.
fn is_of_another_vault(tx: &Transaction, path: &Path) -> Result<bool> {
    let (Ok(mut reader), mut has_memories) = (BackupReader::open(path), false) else {
        return Ok(false);
    };
    while let Ok(Some(StoredDocument { entry, .. })) = reader.next_document() {
        if entry.collection != Collection::Settings {
            if tx.documents().document_entry(entry.id)?.is_some() {
                return Ok(false);
            }
            // Episodes expire without a trace.
            has_memories |= entry.collection == Collection::Knowledge;
        }
    }
    Ok(has_memories)
}

fn unwritten(path: &Path, error: BackupError) -> Error {
    let path = path.to_owned();
    Error::from(match error {
        BackupError::Vault(error) => return error.into(),
        BackupError::File(error) if error.kind() == std::io::ErrorKind::NotFound => {
            UpkeepRefusal::NoFolderForBackup { path }
        }
        BackupError::File(error) => UpkeepRefusal::BackupNotWritten { path, cause: error.into() },
        error => UpkeepRefusal::BackupNotWritten { path, cause: Cause::other(error) },
    })
}
