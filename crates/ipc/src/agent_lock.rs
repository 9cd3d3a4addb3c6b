//! Whether any agent is connected to a vault. Each bridge holds a shared lock, which the system
//! gives up when the bridge dies, and which a service that starts later sees too.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::time::Duration;

const LOCK_FILE: &str = "agents.lock";
/// The service takes the lock for an instant when it looks.
const ATTEMPTS: u32 = 5;

/// Counts as an agent until the result is dropped.
pub(crate) fn hold(home: &Path) -> Option<File> {
    let mut options = File::options();
    let lock = options.read(true).append(true).create(true).open(home.join(LOCK_FILE)).ok()?;
    for _ in 0..ATTEMPTS {
        if lock.try_lock_shared().is_ok() {
            return Some(lock);
        }
        std::thread::sleep(Duration::from_millis(1));
    }
    None
}

pub fn has_connected_agent(home: &Path) -> bool {
    let lock = File::options().write(true).open(home.join(LOCK_FILE));
    lock.is_ok_and(|lock| matches!(lock.try_lock(), Err(TryLockError::WouldBlock)))
}
