//! Says that long work is under way: to a front end, with how far it has got, and to the upkeep.

use std::fs::{File, TryLockError};
use std::sync::{Arc, Mutex};

use serde::Serialize;
use ts_rs::TS;
use vouchsafe_platform::lock;

use crate::Vault;

/// Shared by those whose work [`LongWork::tidies_up`].
const LOCK_FILE: &str = "working.lock";

/// Work that takes seconds in a large vault.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum LongWork {
    /// Reading the vault, or a backup, to see that it is sound.
    Checking,
    /// Making the index anew.
    Indexing,
    /// Merging projects, or parting them.
    Regrouping,
    /// Finding what would be erased.
    Previewing,
    /// Erasing memories.
    Forgetting,
    /// Taking erased words off the disk.
    Scrubbing,
    /// Merging a backup in.
    Restoring,
    /// Writing a backup.
    BackingUp,
    /// Taking an import back.
    Undoing,
    /// Deciding on many memories.
    Deciding,
    /// Looking for facts that disagree.
    Auditing,
    /// Summarising the journal.
    Consolidating,
}

impl LongWork {
    /// Whether it leaves the upkeep something to do at each step, and does that itself at its end.
    fn tidies_up(self) -> bool {
        use LongWork::*;
        matches!(self, Regrouping | Forgetting | Scrubbing | Restoring | Undoing)
    }
}

/// What is under way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[ts(rename = "WorkProgress")]
pub struct Progress {
    /// Which work.
    pub work: LongWork,
    /// How much of it is done, from 0 to 1. Nothing, while that is not known.
    pub share: Option<f64>,
}

/// Passes on the innermost work that is under way.
pub(crate) struct Meter {
    listener: Box<dyn Fn(Option<Progress>) + Send + Sync>,
    latest: Mutex<Option<Progress>>,
}

impl Meter {
    /// Returns what it showed before.
    fn set(&self, progress: Option<Progress>) -> Option<Progress> {
        (self.listener)(progress);
        std::mem::replace(&mut lock(&self.latest), progress)
    }
}

/// Work that is shown as under way until this is dropped.
pub(crate) struct Shown {
    meter: Option<Arc<Meter>>,
    work: LongWork,
    outer: Option<Progress>,
    _lock: Option<File>,
}

impl Vault {
    /// Tells `listener` how long work is getting on, and gives it nothing when that has ended. It
    /// may be called within a transaction, so it must not block.
    pub fn with_progress(
        self,
        listener: impl Fn(Option<Progress>) + Send + Sync + 'static,
    ) -> Self {
        let meter = Meter { listener: Box::new(listener), latest: Mutex::default() };
        Self { meter: Some(Arc::new(meter)), ..self }
    }

    pub(crate) fn show(&self, work: LongWork) -> Shown {
        let outer = self.meter.as_ref().and_then(|it| it.set(Some(Progress { work, share: None })));
        let file = work.tidies_up().then(|| File::create(self.home().join(LOCK_FILE)).ok());
        let _lock = file.flatten().filter(|file| file.try_lock_shared().is_ok());
        Shown { meter: self.meter.clone(), work, outer, _lock }
    }

    /// Whether some process is at such work. Otherwise each hook would start an upkeep beside it.
    pub(crate) fn is_being_tidied(&self) -> bool {
        File::open(self.home().join(LOCK_FILE))
            .is_ok_and(|file| matches!(file.try_lock(), Err(TryLockError::WouldBlock)))
    }
}

impl Shown {
    pub fn at(&self, done: usize, total: usize) {
        let share = Some((done as f64 / total.max(1) as f64).min(1.0));
        self.meter.as_ref().map(|meter| meter.set(Some(Progress { work: self.work, share })));
    }
}

impl Drop for Shown {
    fn drop(&mut self) {
        self.meter.as_ref().map(|meter| meter.set(self.outer));
    }
}
