//! One file with all history, and merging it back in.

use std::path::Path;

use serde::Serialize;
use ts_rs::TS;
use vouchsafe_crdt::{
    Action, Actor, Collection, Digest, Document, MAX_DOCUMENT_BYTES, Millis, SettingsDocument,
    Tombstone,
};
use vouchsafe_platform::{Cause, as_typed};
use vouchsafe_store::{BackupError, BackupReader, StoredDocument};

use super::{BATCH, Owner, let_others_write};
use crate::memory::record::rfc3339;
use crate::refusal::UpkeepRefusal;
use crate::tx::Transaction;
use crate::{Error, Result};

/// A backup that has been written.
#[derive(Clone, Debug, Serialize, TS)]
pub struct BackupMade {
    /// Where, in full.
    pub path: String,
    /// How many it holds, the journal's entries included.
    pub memories: u32,
}

/// What became of a backup's documents.
#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct Restored {
    /// When the backup was made.
    pub made_at: String,
    /// Memories that were not here, or that gained history.
    pub restored: u32,
    /// Memories of which this vault already had all that the backup has.
    pub unchanged: u32,
    /// Memories that were forgotten after the backup, and stay so.
    pub still_forgotten: u32,
    /// Memories that were here, and that the backup's vault had forgotten.
    pub erased: u32,
    /// Episodes that are older than the journal is kept for.
    pub expired: u32,
    /// Documents that were already damaged when the backup was made.
    pub unreadable: u32,
}

impl Owner<'_> {
    /// Backs up the vault as it is at one moment. Others can write meanwhile.
    pub fn back_up(&mut self, path: &Path) -> Result<BackupMade> {
        let path = as_typed(path);
        let path = dunce::canonicalize(&path).unwrap_or(path);
        if path.metadata().is_ok_and(|present| present.len() > 0 || !present.is_file())
            && matches!(BackupReader::open(&path), Err(BackupError::Foreign))
        {
            return Err(UpkeepRefusal::OtherFileInTheWay { path }.into());
        }
        let memories = self.vault.read(|tx| {
            if is_of_another_vault(tx, &path)? {
                return Err(UpkeepRefusal::OtherVaultsBackup { path: path.clone() }.into());
            }
            tx.documents().write_backup(&path, tx.now).map_err(|error| unwritten(&path, error))
        })?;
        Ok(BackupMade { path: path.to_string_lossy().into(), memories })
    }

    /// Merges a backup in, as sync would another laptop. A file that is not sound changes nothing.
    pub fn restore_backup(&mut self, path: &Path) -> Result<Restored> {
        let path = as_typed(path);
        let unreadable = |error| unrestorable(&path, error);
        let mut reader = BackupReader::open(&path).map_err(unreadable)?;
        let (made_at, mut settings, mut tombstones) = (reader.made_at, None, Vec::new());
        let mut damaged = 0;
        while let Some(document) = reader.next_document().map_err(unreadable)? {
            if document.entry.is_tombstone {
                match Tombstone::load(document.entry.id, &document.bytes) {
                    Ok(_) => tombstones.push(document),
                    Err(_) => damaged += 1,
                }
            } else if document.entry.collection == Collection::Settings {
                settings = Some(document);
            }
        }

        let mut report = self.vault.write(|tx| {
            let mut report =
                Restored { made_at: rfc3339(made_at), unreadable: damaged, ..Restored::default() };
            if let Some(settings) = &settings {
                report.unreadable += u32::from(!adopt_settings(tx, settings)?);
            }
            bury(tx, &tombstones, made_at, &mut report)?;
            Ok(report)
        })?;
        let mut reader = BackupReader::open(&path).map_err(unreadable)?;
        let mut batch = Vec::new();
        loop {
            let next = reader.next_document().map_err(unreadable)?;
            let is_last = next.is_none();
            batch.extend(next.filter(|StoredDocument { entry, .. }| {
                !entry.is_tombstone && entry.collection != Collection::Settings
            }));
            let bytes: usize = batch.iter().map(|document| document.bytes.len()).sum();
            if is_last || batch.len() == BATCH || bytes > MAX_DOCUMENT_BYTES {
                report = self.vault.write(|tx| merge(tx, &batch, report.clone()))?;
                batch.clear();
                let_others_write();
            }
            if is_last {
                self.vault.finish_erasing()?;
                return Ok(report);
            }
        }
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

/// Reads a backup to its end, which is when it is known to be sound.
pub(crate) fn check_backup(path: &Path) -> Result<()> {
    let path = as_typed(path);
    let unreadable = |error| unrestorable(&path, error);
    let mut reader = BackupReader::open(&path).map_err(unreadable)?;
    while reader.next_document().map_err(unreadable)?.is_some() {}
    Ok(())
}

pub(crate) fn unwritten(path: &Path, error: BackupError) -> Error {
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

fn unrestorable(path: &Path, error: BackupError) -> Error {
    let path = path.to_owned();
    Error::from(match error {
        BackupError::Vault(error) => return error.into(),
        BackupError::Foreign => UpkeepRefusal::NotABackup { path },
        BackupError::Newer => UpkeepRefusal::BackupIsNewer { path },
        BackupError::CutShort => UpkeepRefusal::BackupCutShort { path },
        BackupError::Damaged => UpkeepRefusal::BackupDamaged { path },
        BackupError::File(error) => UpkeepRefusal::BackupUnreadable { path, cause: error.into() },
    })
}

/// Returns whether the backup's settings could be read.
fn adopt_settings(tx: &mut Transaction, stored: &StoredDocument) -> Result<bool> {
    let Ok(theirs) = Document::load(&stored.bytes) else { return Ok(false) };
    tx.change_settings(|ours| ours.fill_from(SettingsDocument(theirs)))?;
    Ok(true)
}

/// Takes in the backup's tombstones. Words that were written here after it was made are newer than
/// their forgetting, so they stand.
fn bury(
    tx: &mut Transaction,
    stored: &[StoredDocument],
    made_at: Millis,
    report: &mut Restored,
) -> Result<()> {
    let mut news = Vec::new();
    for document in stored {
        if tx.documents().document(document.entry.id)?.as_ref() == Some(document) {
            continue;
        }
        if let Ok(tombstone) = Tombstone::load(document.entry.id, &document.bytes) {
            tx.project_tombstone(&tombstone)?;
        }
        news.push(document.clone());
    }
    if news.is_empty() {
        return Ok(());
    }
    for id in tx.index().created_after(made_at)? {
        let memory = tx.memory(id)?;
        let head = memory.heads.principal();
        let overruled = tx.tombstones_of(&head.content)?;
        if !memory.verdict.diverged && overruled.iter().any(|id| !head.revives.contains(id)) {
            let action =
                if head.content.journal.is_some() { Action::Edited } else { Action::Restored };
            let step = (action, &Actor::Owner);
            tx.revise(&memory, step, |revision| revision.revives.clone_from(&overruled))?;
        }
    }
    let before = tx.index().count_memories()?;
    report.unreadable += tx.merge(&news)?.len() as u32;
    report.erased = before.saturating_sub(tx.index().count_memories()?);
    Ok(())
}

fn merge(tx: &mut Transaction, batch: &[StoredDocument], mut report: Restored) -> Result<Restored> {
    let (mut news, mut before) = (Vec::new(), Vec::new());
    for document in batch {
        // By its bytes: a copy here may be damaged without anything having read it yet.
        match tx.documents().document(document.entry.id)? {
            Some(ours) if ours == *document && ours.entry.digest != Digest::DAMAGED => {
                report.unchanged += 1;
            }
            ours => {
                news.push(document.clone());
                before.push(ours);
            }
        }
    }
    let refused = tx.merge(&news)?;
    for (StoredDocument { entry, .. }, before) in news.iter().zip(before) {
        *match tx.documents().document(entry.id)? {
            _ if refused.iter().any(|(id, _)| *id == entry.id) => &mut report.unreadable,
            Some(after) if after.entry.is_tombstone => &mut report.still_forgotten,
            None => &mut report.expired,
            after if after == before => &mut report.unchanged,
            _ => &mut report.restored,
        } += 1;
    }
    Ok(report)
}
