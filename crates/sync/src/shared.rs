//! Blocking work, made usable from async tasks.

use std::sync::{Arc, Mutex};

use tokio::sync::{oneshot, watch};
use vouchsafe_core::replica::Replica;
use vouchsafe_core::vault::ServiceLink;
use vouchsafe_core::{Error, Result, Vault};
use vouchsafe_platform::lock;

/// The service's one connection to the vault, and the signal that something changed.
#[derive(Clone)]
pub struct SharedVault {
    vault: Arc<Mutex<Vault>>,
    changes: watch::Sender<()>,
}

struct InProcess(watch::Sender<()>);

impl ServiceLink for InProcess {
    fn changed(&self) {
        self.0.send_replace(());
    }

    fn is_running(&self) -> bool {
        true
    }
}

impl SharedVault {
    pub fn new(vault: Vault) -> Self {
        let changes = watch::Sender::new(());
        Self {
            vault: Arc::new(Mutex::new(vault.with_service(InProcess(changes.clone())))),
            changes,
        }
    }

    pub async fn with<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Vault) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let vault = Arc::clone(&self.vault);
        tokio::task::spawn_blocking(move || work(&mut lock(&vault)))
            .await
            .map_err(Error::unavailable)?
    }

    /// For work that already has a thread of its own.
    pub(crate) fn blocking<T>(&self, work: impl FnOnce(&mut Replica) -> Result<T>) -> Result<T> {
        self.blocking_vault(|vault| work(&mut vault.replica()))
    }

    pub(crate) fn blocking_vault<T>(
        &self,
        work: impl FnOnce(&mut Vault) -> Result<T>,
    ) -> Result<T> {
        work(&mut lock(&self.vault))
    }

    /// Says that the vault, or something that the window shows, may have changed.
    pub fn signal_change(&self) {
        self.changes.send_replace(());
    }

    pub fn changes(&self) -> watch::Receiver<()> {
        self.changes.subscribe()
    }
}

/// For calls that may not run on a runtime's thread, or may wait for ever on a prompt or a drive,
/// without holding up a shutdown. Gives nothing if `work` panics.
pub async fn on_own_thread<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Option<T> {
    let (done, result) = oneshot::channel();
    std::thread::spawn(move || done.send(work()).ok());
    result.await.ok()
}
