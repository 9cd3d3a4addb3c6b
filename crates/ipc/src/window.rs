//! Lets any process bring the vault's one window forward. The service passes the request on.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use vouchsafe_core::crdt::MemoryId;
use vouchsafe_core::{Error, Result};

use crate::{Client, Request};

const LOCK_FILE: &str = "window.lock";
const PATIENCE: Duration = Duration::from_secs(5);

/// Where the window should go.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Destination {
    /// Wherever it is.
    Stay,
    Review {
        memory_id: Option<MemoryId>,
    },
    QuickAdd,
    /// Wherever it is, saying that it was not closed, as this desktop has no tray.
    StillRunning,
}

/// The app is installed beside the `vouchsafe` command, if at all.
pub fn app() -> Option<PathBuf> {
    let name = format!("vouchsafe-desktop{}", std::env::consts::EXE_SUFFIX);
    Some(std::env::current_exe().ok()?.with_file_name(name)).filter(|app| app.is_file())
}

impl Client {
    /// Has the window of the vault in `home` show Review. False, if no app is installed.
    pub fn open_review(home: &Path) -> bool {
        let (Some(app), Ok((_, service))) = (app(), Self::open_vault(home)) else { return false };
        service.ask::<()>(&Request::OpenReview, Some(PATIENCE)).is_ok() || {
            let mut command = Command::new(app);
            vouchsafe_platform::start_apart(command.arg("--home").arg(home).arg("--review")).is_ok()
        }
    }

    /// The right to be the vault's app, for as long as the file is held. Nothing, if another has it.
    pub fn claim_window(&self) -> Result<Option<File>> {
        let lock = File::create(self.home().join(LOCK_FILE)).map_err(Error::unavailable)?;
        match lock.try_lock() {
            Ok(()) => Ok(Some(lock)),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(Error::unavailable(error)),
        }
    }

    /// Like [`Client::claim_window`], but raises another app's window. If that app is quitting and
    /// never hears, this takes its place.
    pub fn claim_or_raise_window(&self) -> Result<Option<File>> {
        let since = Instant::now();
        loop {
            let claim = self.claim_window()?;
            let is_raised = || self.ask(&Request::RaiseWindow, Some(PATIENCE)) == Ok(true);
            if claim.is_some() || since.elapsed() > PATIENCE || is_raised() {
                return Ok(claim);
            }
            std::thread::sleep(Duration::from_millis(50));
        }
    }
}
