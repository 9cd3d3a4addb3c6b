use std::fs::{File, TryLockError};
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use interprocess::local_socket::ListenerOptions;
use vouchsafe_core::refusal::ServiceRefusal;
use vouchsafe_core::vault::ServiceLink;
use vouchsafe_core::{Error, ErrorCode, Result, Vault, log};
use vouchsafe_ipc::{Address, Client, Request};
use vouchsafe_sync::Network;

use crate::requests::RequestHandler;
use crate::{clock, consolidation, mirror};

const LOCK_FILE: &str = "service.lock";
const CLAIM_PATIENCE: Duration = Duration::from_secs(15);
const STOP_PATIENCE: Duration = Duration::from_secs(30);
const FAREWELL_PATIENCE: Duration = Duration::from_secs(2);

/// The right to be a vault's service. The system gives it up if the process dies.
pub struct Service {
    vault: Vault,
    lock: File,
}

impl Service {
    pub fn claim(home: &Path) -> Result<Self> {
        Self::wait_for_lock(home).inspect_err(|error| {
            if error.error_code != ErrorCode::ServiceAlreadyRunning {
                log::fault("The service cannot start", error);
            }
        })
    }

    /// Whether some process has the right, whether or not it answers.
    pub(crate) fn is_claimed(home: &Path) -> bool {
        File::open(home.join(LOCK_FILE))
            .is_ok_and(|lock| matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }

    /// Stops the vault's service and its app, and waits until they have gone. Says if either ran.
    pub fn stop(service: &Client, home: &Path) -> Result<bool> {
        let (since, mut has_run) = (Instant::now(), false);
        // An app beside `serve` takes its place, and is then asked in turn.
        while Self::is_claimed(home) || service.claim_window()?.is_none() {
            has_run = true;
            let is_too_old = service.ask_to_stop() == Err(ServiceRefusal::UnknownRequest.into());
            if is_too_old || since.elapsed() > STOP_PATIENCE {
                return Err(ServiceRefusal::StillRunning.into());
            }
            std::thread::sleep(Duration::from_millis(50));
        }
        Ok(has_run)
    }

    fn wait_for_lock(home: &Path) -> Result<Self> {
        let vault = Vault::open(home)?;
        let lock = File::create(vault.home().join(LOCK_FILE)).map_err(Error::of_the_folder)?;
        // A holder that does not answer is a stand-in, or a service that is starting or stopping.
        let since = Instant::now();
        let mut attempt = lock.try_lock();
        while attempt.is_err()
            && !Client::of(&vault).is_running()
            && since.elapsed() < CLAIM_PATIENCE
        {
            std::thread::sleep(Duration::from_millis(20));
            attempt = lock.try_lock();
        }
        match attempt {
            Ok(()) => Ok(Self { vault, lock }),
            Err(TryLockError::Error(error)) => Err(Error::unavailable(error)),
            Err(TryLockError::WouldBlock) => Err(ServiceRefusal::AlreadyRunning.into()),
        }
    }

    /// Serves until `stop` completes or it is asked to stop, and blocks until then.
    pub fn run(self, network: Network, stop: impl Future<Output = ()>) -> Result<()> {
        self.block_on(|vault| serve(vault, network, stop))
            .inspect(|()| log::note("The service stopped"))
            .inspect_err(|error| log::fault("The service cannot listen", error))
    }

    /// Answers one request as the service would, but off the network.
    pub fn stand_in(home: &Path, request: Request) -> Result<String> {
        Self::claim(home)?.block_on(async |vault| {
            RequestHandler::new(vault, None).reply(Some(request)).await.map_err(Error::unavailable)
        })
    }

    fn block_on<T, F: Future<Output = Result<T>>>(
        self,
        work: impl FnOnce(Vault) -> F,
    ) -> Result<T> {
        let mut builder = tokio::runtime::Builder::new_multi_thread();
        let runtime = builder.worker_threads(2).enable_all().build().map_err(Error::unavailable)?;
        let outcome = runtime.block_on(work(self.vault));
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
    log::note("The service started");
    let handler = Arc::new(RequestHandler::new(vault, Some(network)));
    let work = async {
        let time = clock::keep_time(&handler.vault);
        tokio::join!(
            handler.serve(listener),
            handler.syncer.run(),
            handler.meaning.run(&handler.vault),
            handler.announcer.run(),
            handler.sources.run(&handler.vault),
            time,
            consolidation::keep_up(&handler.vault),
            crate::history::keep_up(&handler.vault),
            crate::upkeep::keep_up(&handler.vault),
            crate::audit::keep_up(&handler.vault),
            mirror::keep(&handler.vault)
        )
    };
    tokio::select! {
        biased;
        () = stop => {}
        () = handler.asked_to_stop.notified() => {}
        _ = work => {}
    }
    let farewell = async { tokio::join!(handler.announcer.finish(), handler.syncer.close()) };
    tokio::time::timeout(FAREWELL_PATIENCE, farewell).await.ok();
    Ok(())
}
