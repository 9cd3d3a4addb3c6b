//! Shows who waits to write. SQLite's lock has no queue, so whoever writes again and again would
//! keep it from the others.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use crate::StoreError;
use crate::database::retry_while_busy;

const LOCK_FILE: &str = "queue.lock";
/// A process in the queue may have been stopped, or wait for a third.
const PATIENCE: Duration = Duration::from_millis(100);

/// One connection's view of the queue: a file on which each who waits holds a shared lock. It only
/// makes writing fair, so where the file cannot be had, nobody seems to wait.
pub struct WriteQueue {
    path: PathBuf,
    file: OnceLock<Option<File>>,
}

/// A place in the queue, until it is dropped.
pub(crate) struct Place<'a>(Option<&'a File>);

impl WriteQueue {
    pub(crate) fn beside(database: &Path) -> Self {
        Self { path: database.with_file_name(LOCK_FILE), file: OnceLock::new() }
    }

    fn file(&self) -> Option<&File> {
        let open = || File::options().write(true).create(true).truncate(false).open(&self.path);
        self.file.get_or_init(|| open().ok()).as_ref()
    }

    /// Whether another connection waits to write.
    pub fn has_waiters(&self) -> bool {
        self.file().is_some_and(|file| match file.try_lock() {
            Ok(()) => {
                file.unlock().ok();
                false
            }
            Err(error) => matches!(error, TryLockError::WouldBlock),
        })
    }

    /// Returns once those who wait have begun to write.
    pub(crate) fn give_way(&self) {
        let is_empty = || if self.has_waiters() { Err(StoreError::Busy) } else { Ok(()) };
        retry_while_busy(PATIENCE, is_empty).ok();
    }

    pub(crate) fn join(&self) -> Place<'_> {
        // It is held alone only for as long as it takes to look at it.
        let join = |file: &File| match file.try_lock_shared() {
            Err(TryLockError::WouldBlock) => Err(StoreError::Busy),
            joined => joined.map_err(|error| StoreError::Other(error.to_string())),
        };
        Place(self.file().filter(|file| retry_while_busy(PATIENCE, || join(file)).is_ok()))
    }
}

impl Drop for Place<'_> {
    fn drop(&mut self) {
        self.0.map(File::unlock);
    }
}
