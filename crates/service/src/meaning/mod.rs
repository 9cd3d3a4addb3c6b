//! Search by meaning. The service is the only process that loads the model.

mod embedder;
mod loaded;
mod setup;

use std::path::PathBuf;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, mpsc};
use std::time::Duration;

pub use setup::{ModelSetup, ModelStatus};
use vouchsafe_core::recall::Similarities;
use vouchsafe_core::refusal::ServiceRefusal;
use vouchsafe_core::{Error, Result};
use vouchsafe_embed::{DOWNLOAD_BYTES, MODEL_NAME, ModelError};
use vouchsafe_ipc::ModelState;
use vouchsafe_platform::{Cause, lock};
use vouchsafe_sync::SharedVault;

use self::embedder::Embedder;
use self::loaded::Loaded;

/// How long a search waits for a model that is being loaded. Its caller waits a little longer.
const LOADING_PATIENCE: Duration = Duration::from_millis(250);

#[derive(Default)]
struct State {
    loaded: Option<Arc<Loaded>>,
    problem: Option<Error>,
    /// Someone has asked for the model, and the embedder has yet to see to it.
    is_wanted: bool,
}

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    settled: Condvar,
}

impl Shared {
    fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.state)
    }
}

pub(crate) struct Meaning {
    home: PathBuf,
    shared: Arc<Shared>,
    stir: mpsc::SyncSender<()>,
    stirred: Mutex<Option<mpsc::Receiver<()>>>,
}

impl Meaning {
    pub fn new(home: PathBuf) -> Self {
        let (stir, stirred) = mpsc::sync_channel(1);
        Self { home, shared: Arc::default(), stir, stirred: Mutex::new(Some(stirred)) }
    }

    /// Keeps the vectors up with the vault, on a thread that ends when this is dropped.
    pub async fn run(&self, vault: &SharedVault) {
        let Some(stirred) = lock(&self.stirred).take() else { return };
        let mut changes = vault.changes();
        let embedder = Embedder::new(self.home.clone(), Arc::clone(&self.shared), vault.clone());
        self.wake();
        std::thread::spawn(move || embedder.run(&stirred));
        while changes.changed().await.is_ok() {
            self.stir.try_send(()).ok();
        }
    }

    pub fn wake(&self) {
        self.shared.state().is_wanted = true;
        self.stir.try_send(()).ok();
    }

    pub fn state(&self) -> ModelState {
        let state = self.shared.state();
        ModelState { is_loaded: state.loaded.is_some(), problem: state.problem.clone() }
    }

    /// It blocks.
    pub fn similarities(&self, query: &str) -> Result<Similarities> {
        let is_unloaded = self.shared.state().loaded.is_none();
        if is_unloaded {
            self.wake();
        }
        let is_loading = |state: &mut State| state.is_wanted && state.loaded.is_none();
        let waited = self.shared.settled.wait_timeout_while(
            self.shared.state(),
            LOADING_PATIENCE,
            is_loading,
        );
        let loaded = waited.unwrap_or_else(PoisonError::into_inner).0.loaded.clone();
        loaded.ok_or(ServiceRefusal::ModelNotLoaded)?.similarities(query)
    }
}

pub(crate) fn refusal(error: ModelError) -> Error {
    use ServiceRefusal as Why;
    let (model, shown) = (MODEL_NAME.to_owned(), |path: PathBuf| path.display().to_string());
    Error::from(match error {
        ModelError::Unknown(given) => Why::ModelUnknown { given, model },
        ModelError::Incomplete { folder, missing } => {
            Why::ModelIncomplete { folder: shown(folder), missing: missing.into(), model }
        }
        ModelError::Mismatch(origin) => Why::ModelMismatch { origin, model },
        ModelError::Download { host, cause } => {
            Why::ModelNotDownloaded { host, cause: Cause::other(cause) }
        }
        ModelError::Damaged(cause) => Why::ModelDamaged { cause: Cause::other(cause) },
        ModelError::DiskFull(folder) => Why::ModelDiskFull {
            folder: shown(folder),
            megabytes: (DOWNLOAD_BYTES / 1_000_000) as u32,
        },
        ModelError::File { path, cause } => {
            Why::ModelFileUnusable { path: shown(path), cause: cause.into() }
        }
        ModelError::Busy => Why::ModelBeingInstalled,
        ModelError::Cancelled => Why::ModelCancelled,
        ModelError::NoFolder => Why::ModelHasNoFolder,
        ModelError::Run(cause) => Why::ModelFailed { cause: Cause::other(cause) },
    })
}
