//! An open vault, and the transactions that every use case runs in.

pub(crate) mod activity;
pub(crate) mod batches;
pub(crate) mod home;
mod mending;
pub mod preferences;
pub mod progress;
mod regrouping;
mod relocation;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use home::{choose_home, follow_home, relocate_home};
use vouchsafe_crdt::Millis;
use vouchsafe_store::{Database, Mode};

use crate::Result;
use crate::freshness::Sources;
use crate::recall::Similarities;
use crate::refusal::VaultRefusal;
use crate::tx::{Regroupings, SettingsCache, Transaction};
use crate::vault::activity::ActivityWriter;
use crate::vault::progress::{LongWork, Meter};

/// Gives the present time. Tests bring their own.
pub type Clock = Arc<dyn Fn() -> Millis + Send + Sync>;

/// How a process reaches the vault's service. The binaries plug it in.
pub trait ServiceLink: Send + Sync {
    /// Called after each commit that changed something. It must not block.
    fn changed(&self);
    /// Whether a service answers for this vault.
    fn is_running(&self) -> bool;
    /// Nothing, unless the service has a model loaded and answers quickly.
    fn similarities(&self, _query: &str) -> Option<Similarities> {
        None
    }
}

/// One process's connection to a vault. Any number may be open at once.
pub struct Vault {
    home: PathBuf,
    pub(crate) database: Database,
    settings: SettingsCache,
    clock: Clock,
    pub(crate) service: Option<Arc<dyn ServiceLink>>,
    meter: Option<Arc<Meter>>,
    pub(crate) sources: Sources,
    pub(crate) activity_writer: Option<ActivityWriter>,
    /// Draining the spool may write, and each write drains the spool.
    pub(crate) is_draining: bool,
}

impl Vault {
    /// Opens the vault in the folder `home`, making it if there is none.
    pub fn open(home: &Path) -> Result<Self> {
        let home = home::prepare(home)?;
        Ok(Self {
            database: Database::open(&home::database_in(&home))?,
            home,
            settings: SettingsCache::default(),
            clock: Arc::new(|| jiff::Timestamp::now().as_millisecond()),
            service: None,
            meter: None,
            sources: Sources::default(),
            activity_writer: None,
            is_draining: false,
        })
    }

    /// Whether a vault has been made in this folder.
    pub fn exists(home: &Path) -> bool {
        home::database_in(home).exists()
    }

    /// Takes the time from `clock` instead of the system.
    pub fn with_clock(self, clock: Clock) -> Self {
        Self { clock, ..self }
    }

    /// Tells `service` of each change from here on.
    pub fn with_service(self, service: impl ServiceLink + 'static) -> Self {
        Self { service: Some(Arc::new(service)), ..self }
    }

    /// Says which folders this process works in, so that it checks watched files in their
    /// worktrees rather than in another clone.
    pub fn work_in(&mut self, folders: Vec<PathBuf>) {
        self.sources.workplaces = folders;
    }

    /// The real path of the vault's folder.
    pub fn home(&self) -> &Path {
        &self.home
    }

    /// The time by this vault's clock.
    pub fn now(&self) -> Millis {
        (self.clock)()
    }

    /// The vault, if it is fit for another call after one that ended in `outcome`. One that was
    /// unavailable is closed, so that a fault that passes needs no restart.
    pub fn keep_if_healthy<T>(self, outcome: &Result<T>) -> Option<Self> {
        match outcome {
            Err(error) if error.error_code == crate::ErrorCode::BackendUnavailable => None,
            _ => Some(self),
        }
    }

    /// Closes the vault, most often without waiting for the disk.
    pub fn close_without_checkpoint(self) {
        self.database.close_without_checkpoint();
    }

    /// Scrubs erased text from the vault's files, if any is left. Where the disk has no room for
    /// that, it stays owed, and the work that asked goes on.
    pub fn finish_erasing(&mut self) -> Result<()> {
        let scrubbed = self.once_mended(Self::scrub);
        self.drain_spool();
        match scrubbed {
            Err(error) if error.of_the_vault() == Some(&VaultRefusal::DiskFull) => Ok(()),
            outcome => outcome,
        }
    }

    pub(crate) fn scrub(&mut self) -> Result<()> {
        if !self.database.begin(Mode::Read)?.documents().needs_scrub()? {
            return Ok(());
        }
        let _shown = self.show(LongWork::Scrubbing);
        // The log holds no text, so a fault in it must not keep the text on disk.
        self.scrub_activity().ok();
        self.remove_killed_export();
        Ok(self.database.scrub()?)
    }

    pub(crate) fn service_is_running(&self) -> bool {
        self.service.as_ref().is_some_and(|service| service.is_running())
    }

    pub(crate) fn similarities(&self, query: &str) -> Option<Similarities> {
        self.service.as_ref()?.similarities(query)
    }

    pub(crate) fn read<T>(&mut self, mut work: impl FnMut(&Transaction) -> Result<T>) -> Result<T> {
        let work: &mut dyn FnMut(&Transaction) -> Result<T> = &mut work;
        let outcome = self.mending(Mode::Read, &mut |tx| work(tx));
        self.write_sightings();
        outcome
    }

    /// All of `work` is on disk when this returns, or none of it.
    pub(crate) fn write<T>(
        &mut self,
        mut work: impl FnMut(&mut Transaction) -> Result<T>,
    ) -> Result<T> {
        // Before, so that forgetting finds them. After, since this write may be why they wait.
        self.drain_spool();
        let outcome = self.write_regrouping(&mut work);
        self.write_sightings();
        self.drain_spool();
        outcome
    }

    /// A write that neither waits long nor syncs, for bookkeeping on the way to a read.
    pub(crate) fn note<T>(
        &mut self,
        mut work: impl FnMut(&mut Transaction) -> Result<T>,
    ) -> Result<T> {
        self.mending(Mode::Note, &mut work)
    }

    /// A write that does not wait long, and is on disk when this returns.
    pub(crate) fn write_unless_busy<T>(
        &mut self,
        work: impl FnMut(&mut Transaction) -> Result<T>,
    ) -> Result<T> {
        let value = self.note(work)?;
        self.database.sync_notes()?;
        Ok(value)
    }

    /// Does `work` as a write, and takes it back: a preview that cannot differ from the deed.
    pub(crate) fn rehearse<T>(
        &mut self,
        mut work: impl FnMut(&mut Transaction) -> Result<T>,
    ) -> Result<T> {
        self.once_mended(|vault| {
            let (store, now) = (vault.database.begin(Mode::Write)?, (vault.clock)());
            let mut tx = Transaction::new(store, &mut vault.settings, &vault.sources, now)?;
            tx.check_projections()?;
            tx.regroupings = Regroupings::Skipped;
            work(&mut tx)
        })
    }

    /// Generic over `work`, it would be compiled again for every use case.
    fn mending<T>(
        &mut self,
        mode: Mode,
        work: &mut dyn FnMut(&mut Transaction) -> Result<T>,
    ) -> Result<T> {
        self.once_mended(|vault| {
            vault.transact(mode, |tx| {
                tx.check_projections()?;
                work(tx)
            })
        })
    }

    pub(crate) fn transact<T>(
        &mut self,
        mode: Mode,
        work: impl FnOnce(&mut Transaction) -> Result<T>,
    ) -> Result<T> {
        let transaction = self.database.begin(mode)?;
        let mut tx =
            Transaction::new(transaction, &mut self.settings, &self.sources, (self.clock)())?;
        let value = work(&mut tx)?;
        if tx.commit()?
            && let Some(service) = &self.service
        {
            service.changed();
        }
        Ok(value)
    }
}
