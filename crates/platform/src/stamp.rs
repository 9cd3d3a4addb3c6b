//! Tells one state of a file from another without reading it.

use std::fs::Metadata;
use std::time::{Duration, SystemTime};

/// Some file systems keep times no finer than this, so a younger file may change unseen.
const TIME_GRAIN: Duration = Duration::from_secs(2);

/// Differs whenever a file's contents may, once it [is settled](Self::is_settled).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FileStamp {
    bytes: u64,
    modified: Option<SystemTime>,
    /// Differs if another file has taken its place.
    identity: u128,
    /// When it, or what is known of it, last changed.
    pub touched: SystemTime,
}

impl FileStamp {
    /// The stamp of a file as it was when `metadata` was read.
    pub fn of(metadata: &Metadata) -> Self {
        let modified = metadata.modified().ok();
        #[cfg(unix)]
        let (identity, touched) = {
            use std::os::unix::fs::MetadataExt;
            // Unlike the time of modification, no program can set this one back.
            let since = Duration::new(metadata.ctime().max(0) as u64, metadata.ctime_nsec() as u32);
            (metadata.ino().into(), SystemTime::UNIX_EPOCH + since)
        };
        #[cfg(not(unix))]
        let (identity, touched) = {
            let created = metadata.created().ok();
            let since = created.and_then(|at| at.duration_since(SystemTime::UNIX_EPOCH).ok());
            (since.unwrap_or_default().as_nanos(), modified.unwrap_or_else(SystemTime::now))
        };
        Self { bytes: metadata.len(), modified, identity, touched }
    }

    /// Whether any change from now on will leave another stamp. Ask before reading the file.
    pub fn is_settled(&self) -> bool {
        self.touched.elapsed().is_ok_and(|age| age > TIME_GRAIN)
    }
}
