use std::fs::{File, TryLockError};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use interprocess::local_socket::ListenerOptions;
use vouchsafe_core::{Error, ErrorCode, Result, Vault};
use vouchsafe_ipc::Address;
use vouchsafe_sync::{Network, SharedVault, Syncer};

use crate::announcer::Announcer;
use crate::expiry;
use crate::requests::Desk;

const LOCK_FILE: &str = "service.lock";
const FAREWELL_PATIENCE: Duration = Duration::from_secs(2);

/// The right to be a vault's service. The system gives it up if the process dies.
pub struct Service {
    vault: Vault,
    lock: File,
}

impl Service {
    pub fn claim(home: &Path) -> Result<Self> {
        let vault = Vault::open(home)?;
        let lock = File::create(vault.home().join(LOCK_FILE)).map_err(Error::unavailable)?;
        match lock.try_lock() {
            Ok(()) => Ok(Self { vault, lock }),
            Err(TryLockError::Error(error)) => Err(Error::unavailable(error)),
            Err(TryLockError::WouldBlock) => Err(ErrorCode::ServiceAlreadyRunning.because(
                "Vouchsafe is already running for this vault, as the app or as `vouchsafe serve`.",
            )),
        }
    }

    /// Serves until `stop` completes, and blocks until then.
    pub fn run(self, network: Network, stop: impl Future<Output = ()>) -> Result<()> {
        let mut builder = tokio::runtime::Builder::new_multi_thread();
        let runtime = builder.worker_threads(2).enable_all().build().map_err(Error::unavailable)?;
        let outcome = runtime.block_on(serve(self.vault, network, stop));
        runtime.shutdown_timeout(FAREWELL_PATIENCE);
        drop(self.lock);
        outcome
    }
}

async fn serve(vault: Vault, network: Network, stop: impl Future<Output = ()>) -> Result<()> {
    // Whoever holds the lock may replace a socket that a killed service left behind.
    let listener = Address::of(vault.home())
        .name()
        .and_then(|name| ListenerOptions::new().name(name).try_overwrite(true).create_tokio())
        .map_err(|error| Error::unavailable(format!("its service cannot listen ({error})")))?;
    let vault = SharedVault::new(vault);
    let desk = Arc::new(Desk {
        syncer: Syncer::new(vault.clone(), network),
        announcer: Announcer::new(vault.clone()),
        vault: vault.clone(),
    });
    let resume = async {
        if let Err(error) = desk.syncer.resume().await {
            eprintln!("{error}");
        }
    };
    tokio::select! {
        biased;
        () = stop => {}
        _ = async { tokio::join!(resume, desk.serve(listener), desk.announcer.run(), expiry::keep_time(&vault)) } => {}
    }
    tokio::time::timeout(FAREWELL_PATIENCE, desk.syncer.close()).await.ok();
    Ok(())
}
