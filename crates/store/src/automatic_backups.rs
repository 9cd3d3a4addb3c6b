//! The backups that are kept beside the database, and that a scrub reaches.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use vouchsafe_crdt::{Collection, Digest, Millis};
use vouchsafe_platform::Cause;

use crate::views::Documents;
use crate::{
    BackupError, BackupReader, Database, Mode, Result, Store, StoreError, StoredDocument, backup,
    disk,
};

const FOLDER: &str = "backups";
const EXTENSION: &str = "vouchsafe";
const DAILY: &str = "daily-";
const BEFORE_UPGRADE: &str = "before-upgrade-from-";
const UPGRADES_KEPT: usize = 3;
/// A backup that nobody asked for leaves the disk at least this much.
const RESERVE_BYTES: u64 = 100_000_000;

/// A backup in the vault's folder.
#[derive(Clone, Debug, PartialEq)]
pub struct AutomaticBackup {
    pub path: PathBuf,
    /// The day that it is for. One from before an upgrade has none.
    pub day: Option<String>,
}

impl Database {
    pub fn automatic_backups(&self) -> Result<Vec<AutomaticBackup>> {
        let folder = folder_beside(self.path());
        let mut paths = disk::entries_in(&folder, DAILY)?;
        paths.extend(disk::entries_in(&folder, BEFORE_UPGRADE)?);
        let day = |path: &Path| Some(path.file_stem()?.to_str()?.strip_prefix(DAILY)?.to_owned());
        Ok(paths.into_iter().map(|path| AutomaticBackup { day: day(&path), path }).collect())
    }

    pub fn has_backup_of(&self, day: &str) -> bool {
        self.daily_backup(day).exists()
    }

    /// Whether a backup would still leave room for a scrub, and for the owner's other work.
    pub fn has_room_for_backup(&self) -> bool {
        disk::has_room(self.path(), self.size() + self.room_to_scrub() + RESERVE_BYTES)
    }

    /// Makes the day's backup, unless another process has. Others can write meanwhile.
    pub fn back_up_daily(&mut self, day: &str, now: Millis) -> Result<()> {
        // Taken before the vault is read, or a scrub could pass over a backup that is half written.
        let _upkeep = self.lock_upkeep()?;
        let (folder, path) = (folder_beside(self.path()), self.daily_backup(day));
        if path.exists() {
            return Ok(());
        }
        let store = self.begin(Mode::Read)?;
        vouchsafe_platform::create_folder(&folder)?;
        disk::remove_temporaries(&folder)?;
        let written = store.documents().write_backup(&path, now);
        written.map(drop).map_err(|error| failed(&folder, error))
    }

    fn daily_backup(&self, day: &str) -> PathBuf {
        folder_beside(self.path()).join(format!("{DAILY}{day}.{EXTENSION}"))
    }

    /// Takes what has been forgotten or has expired out of them. The caller holds the upkeep lock.
    /// An undone import stays until something is forgotten, whose words it might hold too.
    pub(crate) fn scrub_backups(&mut self, with_undone: bool) -> Result<()> {
        let folder = folder_beside(self.path());
        disk::remove_temporaries(&folder)?;
        for AutomaticBackup { path, .. } in self.automatic_backups()? {
            match scrub(self.begin(Mode::Read)?.documents(), &path, with_undone) {
                Ok(()) => {}
                // It was pruned meanwhile.
                Err(BackupError::File(error)) if error.kind() == ErrorKind::NotFound => {}
                Err(error @ (BackupError::File(_) | BackupError::Vault(_))) => {
                    return Err(failed(&folder, error));
                }
                // It restores nothing, and may hold the forgotten text.
                Err(_) => fs::remove_file(&path)?,
            }
        }
        Ok(())
    }
}

impl Store<'_> {
    pub(crate) fn back_up_before_migrating(&self, database: &Path, from: usize) -> Result<()> {
        let folder = folder_beside(database);
        let back_up = || {
            vouchsafe_platform::create_folder(&folder)?;
            let now = std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as Millis;
            let path = folder.join(format!("{BEFORE_UPGRADE}{from:03}.{EXTENSION}"));
            self.documents().write_backup(&path, now)?;
            let all = disk::entries_in(&folder, BEFORE_UPGRADE)?;
            Ok(all.iter().rev().skip(UPGRADES_KEPT).try_for_each(fs::remove_file)?)
        };
        back_up().map_err(|error| failed(&folder, error))
    }
}

fn folder_beside(database: &Path) -> PathBuf {
    database.with_file_name(FOLDER)
}

/// A document that is merely missing here stays: damage may have taken it. A journal entry is
/// brought up to date, since forgetting a fact marks the entries that repeat it.
fn scrub(vault: Documents, path: &Path, with_undone: bool) -> std::result::Result<(), BackupError> {
    let is_outdated = |StoredDocument { entry, .. }: &StoredDocument| match vault
        .document_entry(entry.id)?
    {
        Some(_) if entry.is_tombstone => Ok(false),
        Some(here) if !here.is_tombstone => Ok(![entry.digest, Digest::DAMAGED]
            .contains(&here.digest)
            && (entry.collection == Collection::Journal || vault.has_just_expired(entry.id)?)),
        Some(_) => Ok(with_undone || !vault.is_only_undone(entry.id)?),
        None => vault.has_just_expired(entry.id),
    };
    let mut reader = BackupReader::open(path)?;
    loop {
        match reader.next_document()? {
            Some(document) if is_outdated(&document)? => break,
            Some(_) => {}
            None => return Ok(()),
        }
    }
    if !disk::has_room(path, path.metadata()?.len()) {
        return Err(StoreError::DiskFull.into());
    }
    reader = BackupReader::open(path)?;
    backup::write(path, (reader.version, reader.made_at), move || {
        while let Some(document) = reader.next_document()? {
            if !is_outdated(&document)? {
                return Ok(Some(document));
            } else if let Some(ours) = vault.document(document.entry.id)? {
                return Ok(Some(ours));
            }
        }
        Ok(None)
    })
}

fn failed(folder: &Path, error: BackupError) -> StoreError {
    let cause = match error {
        BackupError::Vault(error) => return error,
        BackupError::File(error) if error.kind() == ErrorKind::StorageFull => return error.into(),
        BackupError::File(error) => error.into(),
        error => Cause::other(error),
    };
    StoreError::Backups { folder: folder.into(), cause }
}
