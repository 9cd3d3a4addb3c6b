//! Writes the activity log on a thread of its own, so that no read ever waits for it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, channel, sync_channel};
use std::time::{Duration, Instant};

use vouchsafe_crdt::MemoryId;
use vouchsafe_store::{ActivityLog, LoggedCall, Mode, StoreError};

use crate::vault::ServiceLink;
use crate::{Result, Vault};

const FILE: &str = "activity.db";
/// Calls beyond this many that are still unwritten go unlogged.
const MAX_WAITING: usize = 4096;
/// A burst of calls makes one write, and one reload of the window, this often.
const GATHER_FOR: Duration = Duration::from_millis(500);
const FAREWELL_PATIENCE: Duration = Duration::from_millis(300);

pub(crate) struct ActivityWriter {
    calls: Option<SyncSender<LoggedCall>>,
    /// Hangs up when the thread has written everything.
    done: Receiver<()>,
}

impl ActivityWriter {
    fn start(path: PathBuf, service: Option<Arc<dyn ServiceLink>>) -> Self {
        let ((calls, waiting), (working, done)) = (sync_channel(MAX_WAITING), channel());
        let write = move || {
            let (_working, mut log, mut written_at) = (working, None, None);
            while let Some(batch) = gather(&waiting, written_at) {
                log = append(log, &path, &batch).ok();
                service.iter().for_each(|service| service.changed());
                written_at = Some(Instant::now());
            }
        };
        std::thread::Builder::new().spawn(write).ok();
        Self { calls: Some(calls), done }
    }
}

impl Drop for ActivityWriter {
    fn drop(&mut self) {
        self.calls = None;
        self.done.recv_timeout(FAREWELL_PATIENCE).ok();
    }
}

fn gather(waiting: &Receiver<LoggedCall>, written_at: Option<Instant>) -> Option<Vec<LoggedCall>> {
    let mut batch = vec![waiting.recv().ok()?];
    let time_left = || written_at.and_then(|at| GATHER_FOR.checked_sub(at.elapsed()));
    while let Some(left) = time_left() {
        match waiting.recv_timeout(left) {
            Ok(call) => batch.push(call),
            Err(RecvTimeoutError::Timeout | RecvTimeoutError::Disconnected) => break,
        }
    }
    Some(batch)
}

fn append(
    mut open: Option<ActivityLog>,
    path: &Path,
    calls: &[LoggedCall],
) -> vouchsafe_store::Result<ActivityLog> {
    afresh_if_damaged(path, || {
        let mut log = open.take().map_or_else(|| ActivityLog::open(path), Ok)?;
        log.append(calls).map(|()| log)
    })
}

/// A damaged log is begun again: nothing depends on it.
fn afresh_if_damaged<T>(
    path: &Path,
    mut work: impl FnMut() -> vouchsafe_store::Result<T>,
) -> vouchsafe_store::Result<T> {
    match work() {
        Err(fault) if fault.is_damage() => {
            vouchsafe_store::remove_database(path)?;
            work()
        }
        outcome => outcome,
    }
}

/// The log as a hook uses it: opened only if it is needed, and done without if it fails.
pub(crate) struct HookLog {
    path: PathBuf,
    open: Option<ActivityLog>,
    service: Option<Arc<dyn ServiceLink>>,
}

impl HookLog {
    pub fn attempt<T>(
        &mut self,
        work: impl Fn(&ActivityLog) -> vouchsafe_store::Result<T>,
    ) -> Option<T> {
        let Self { path, open, .. } = self;
        let outcome = afresh_if_damaged(path, || {
            let log = open.take().map_or_else(|| ActivityLog::open_briefly(path), Ok)?;
            work(&log).inspect(|_| *open = Some(log))
        });
        outcome.ok()
    }

    /// Tells the window of what was written.
    pub fn close(self) {
        drop(self.open);
        self.service.iter().for_each(|service| service.changed());
    }
}

impl Vault {
    pub(crate) fn hook_log(&self) -> HookLog {
        HookLog { path: self.home().join(FILE), open: None, service: self.service.clone() }
    }

    pub(crate) fn log(&mut self, call: LoggedCall) {
        if self.activity_writer.is_none() {
            self.activity_writer =
                Some(ActivityWriter::start(self.home().join(FILE), self.service.clone()));
        }
        if let Some(ActivityWriter { calls: Some(calls), .. }) = &self.activity_writer {
            calls.try_send(call).ok();
        }
    }

    pub(crate) fn read_activity<T>(
        &self,
        read: impl Fn(&ActivityLog) -> vouchsafe_store::Result<T>,
    ) -> Result<T> {
        let path = self.home().join(FILE);
        Ok(afresh_if_damaged(&path, || match ActivityLog::open(&path) {
            Err(StoreError::ReadOnly | StoreError::DiskFull) => {
                read(&ActivityLog::open_to_read(&path)?)
            }
            log => read(&log?),
        })?)
    }

    pub(crate) fn change_activity(
        &self,
        change: impl Fn(&mut ActivityLog) -> vouchsafe_store::Result<()>,
    ) -> Result<()> {
        let path = self.home().join(FILE);
        Ok(afresh_if_damaged(&path, || change(&mut ActivityLog::open(&path)?))?)
    }

    /// Every memory that some agent was given on this device.
    pub(crate) fn used_memories(&self) -> Result<BTreeSet<MemoryId>> {
        Ok(self.read_activity(ActivityLog::used)?.into_iter().collect())
    }

    /// Takes forgotten memories out of the log.
    pub(crate) fn scrub_activity(&mut self) -> Result<()> {
        if !self.home().join(FILE).exists() {
            return Ok(());
        }
        let mut named = self.used_memories()?;
        let calls = self.read_activity(|log| log.calls(|_| true, usize::MAX))?;
        named.extend(calls.into_iter().flat_map(|(_, call)| call.memories));
        let mut forgotten = Vec::new();
        let documents = self.database.begin(Mode::Read)?;
        for id in named {
            let is_gone = match documents.documents().document_entry(id)? {
                Some(entry) => entry.is_tombstone,
                None => documents.documents().has_just_expired(id)?,
            };
            forgotten.extend(is_gone.then_some(id));
        }
        drop(documents);
        self.change_activity(|log| log.forget(&forgotten))
    }
}
