//! Lets any process ask the vault's one window to come forward.

use std::fs::{File, TryLockError};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use vouchsafe_crdt::MemoryId;

use crate::{Error, Result, Vault};

const KEY: &str = "summons";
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

impl Vault {
    /// The right to be the vault's app, for as long as the file is held. Nothing, if another has it.
    pub fn claim_window(&self) -> Result<Option<File>> {
        let lock = File::create(self.home().join(LOCK_FILE)).map_err(Error::unavailable)?;
        match lock.try_lock() {
            Ok(()) => Ok(Some(lock)),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(Error::unavailable(error)),
        }
    }

    /// Like [`Vault::claim_window`], but brings another app's window forward. If that app is
    /// quitting and never answers, this takes its place.
    pub fn claim_or_summon_window(&mut self) -> Result<Option<File>> {
        if let Some(claim) = self.claim_window()? {
            return Ok(Some(claim));
        }
        self.summon(Destination::Stay)?;
        let since = Instant::now();
        while self.summons()?.is_some() && since.elapsed() < PATIENCE {
            std::thread::sleep(Duration::from_millis(50));
            if let Some(claim) = self.claim_window()? {
                return Ok(Some(claim));
            }
        }
        Ok(None)
    }

    fn summons(&mut self) -> Result<Option<Destination>> {
        self.read(|tx| Ok(tx.local().get(KEY)?))
    }

    pub fn summon(&mut self, destination: Destination) -> Result<()> {
        self.write(|tx| {
            tx.mark_changed();
            Ok(tx.local().set(KEY, &destination)?)
        })
    }

    pub fn take_summons(&mut self) -> Result<Option<Destination>> {
        let summons = self.summons()?;
        if summons.is_some() {
            self.write(|tx| Ok(tx.local().clear(KEY)?))?;
        }
        Ok(summons)
    }
}
