//! What can go wrong with the database. Each message goes on from "The vault cannot be used:".

use std::io::{self, ErrorKind};
use std::path::PathBuf;

use rusqlite::{ErrorCode, ffi};
use vouchsafe_platform::Cause;

pub type Result<T> = std::result::Result<T, StoreError>;

const SALVAGE: &str = "Run `vouchsafe backup restore FILE`, or without a backup `vouchsafe \
                       reindex`. Each keeps what can still be read, and sets the damaged file aside";

#[derive(Clone, Debug, thiserror::Error)]
pub enum StoreError {
    #[error("another program has held it for too long")]
    Busy,
    #[error("it was written by a newer version of Vouchsafe. Upgrade, and restart your AI tools")]
    Newer,
    #[error("its file is not a Vouchsafe database. {SALVAGE}")]
    Foreign,
    /// Rebuilding the projections may mend it.
    #[error("it is damaged ({0}). {SALVAGE}")]
    Damaged(String),
    #[error("the disk is full. Free some space, and try again")]
    DiskFull,
    #[error(
        "its folder is read-only, or another user's. Make the folder and all of its files writable"
    )]
    ReadOnly,
    #[error("its disk failed to read or write. Check the disk, and any quota on it")]
    DiskFailed,
    #[error(
        "it was moved or replaced while open. Try again, and restart the app or service if it runs"
    )]
    Replaced,
    #[error("its automatic backups cannot be written ({}: {cause})", folder.display())]
    Backups { folder: PathBuf, cause: Cause },
    #[error("{0}")]
    Other(String),
}

impl StoreError {
    pub fn is_damage(&self) -> bool {
        matches!(self, Self::Damaged(_) | Self::Foreign)
    }
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        if error.sqlite_extended_error_code() == Some(ffi::SQLITE_IOERR_SHMSIZE) {
            return Self::DiskFull;
        }
        match error.sqlite_error_code() {
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => Self::Busy,
            Some(ErrorCode::NotADatabase) => Self::Foreign,
            Some(ErrorCode::DiskFull) => Self::DiskFull,
            Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen | ErrorCode::PermissionDenied) => {
                Self::ReadOnly
            }
            Some(ErrorCode::SystemIoFailure) => Self::DiskFailed,
            // `Unknown` is SQLite's plain error, such as a missing table. Without a code, a column
            // held something that it should not.
            Some(
                ErrorCode::DatabaseCorrupt
                | ErrorCode::ConstraintViolation
                | ErrorCode::TooBig
                | ErrorCode::Unknown,
            )
            | None => Self::Damaged(error.to_string()),
            Some(_) => Self::Other(error.to_string()),
        }
    }
}

/// Of a file in the vault's folder.
impl From<io::Error> for StoreError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => Self::DiskFull,
            ErrorKind::ReadOnlyFilesystem | ErrorKind::PermissionDenied => Self::ReadOnly,
            _ => Self::Other(error.to_string()),
        }
    }
}

impl From<serde_json::Error> for StoreError {
    fn from(_: serde_json::Error) -> Self {
        // The parser's own message could quote a memory's text.
        Self::Damaged("a stored value cannot be read".into())
    }
}
