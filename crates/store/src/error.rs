use rusqlite::ErrorCode;

pub type Result<T> = std::result::Result<T, StoreError>;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("another program has held it for too long")]
    Busy,
    #[error("it was written by a newer version of Vouchsafe. Upgrade, and restart your AI tools")]
    Newer,
    #[error("its file is not a Vouchsafe database. Restore it from a backup or another laptop")]
    Foreign,
    /// Rebuilding the projections may mend it.
    #[error("it is damaged ({0}). Restore it from a backup or another laptop")]
    Damaged(String),
    #[error("the disk is full. Free some space")]
    DiskFull,
    #[error("{0}")]
    Other(String),
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => Self::Busy,
            Some(ErrorCode::NotADatabase) => Self::Foreign,
            Some(ErrorCode::DiskFull) => Self::DiskFull,
            // `Unknown` is SQLite's plain error, such as a missing table. Without a code, a column
            // held something that it should not.
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::Unknown) | None => {
                Self::Damaged(error.to_string())
            }
            Some(_) => Self::Other(error.to_string()),
        }
    }
}

impl From<serde_json::Error> for StoreError {
    fn from(_: serde_json::Error) -> Self {
        // The parser's own message could quote a memory's text.
        Self::Damaged("a stored value cannot be read".into())
    }
}
