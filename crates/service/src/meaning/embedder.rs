//! The thread that loads the model while it is of use, and works off the backlog.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use vouchsafe_core::background::vectors::Backlog;
use vouchsafe_core::{Error, ErrorCode, Result, Vault};
use vouchsafe_embed::{ModelError, ModelFolder, VECTOR_KIND};
use vouchsafe_ipc::has_connected_agent;
use vouchsafe_platform::FileStamp;
use vouchsafe_sync::SharedVault;

use super::loaded::Loaded;
use super::{Shared, refusal};

/// How long the model stays loaded with no agent connected, so that the next need not wait for it.
const LINGER: Duration = Duration::from_secs(20);
const RETRY_AFTER: Duration = Duration::from_secs(10);
const RETRY_WHEN_BUSY: Duration = Duration::from_secs(1);
const BATCH: u32 = 32;

pub(super) struct Embedder {
    home: PathBuf,
    shared: Arc<Shared>,
    window: SharedVault,
    vault: Option<Vault>,
    /// The model's files as they were last checked, and how that went.
    checked: Option<(Vec<FileStamp>, Result<()>)>,
}

impl Embedder {
    pub fn new(home: PathBuf, shared: Arc<Shared>, window: SharedVault) -> Self {
        Self { home, shared, window, vault: None, checked: None }
    }

    pub fn run(mut self, stirred: &Receiver<()>) {
        loop {
            let pause = match self.step() {
                Ok(pause) => {
                    self.report(None);
                    pause
                }
                Err(error) if error.error_code == ErrorCode::BackendBusy => Some(RETRY_WHEN_BUSY),
                Err(error) => self.give_up(error),
            };
            let woken = match pause {
                Some(pause) => stirred.recv_timeout(pause),
                None => stirred.recv().map_err(RecvTimeoutError::from),
            };
            if woken == Err(RecvTimeoutError::Disconnected) {
                return;
            }
        }
    }

    /// Does the next thing. Returns how long it may then sleep, or nothing for until it is stirred.
    fn step(&mut self) -> Result<Option<Duration>> {
        let Some(folder) = ModelFolder::of_user().ok().filter(ModelFolder::is_installed) else {
            (self.vault, self.checked) = (None, None);
            self.settle(None);
            return Ok(None);
        };
        self.check(&folder)?;
        let backlog = self.vault()?.background().vectors(VECTOR_KIND).backlog(BATCH)?;
        let has_texts = backlog.as_ref().is_some_and(|backlog| !backlog.texts.is_empty());
        let loaded = self.load_if_of_use(&folder, has_texts)?;
        match backlog {
            Some(backlog) => self.work_off(&backlog, loaded).map(|()| Some(Duration::ZERO)),
            None => Ok(loaded.map(|loaded| LINGER.saturating_sub(loaded.unused_for()))),
        }
    }

    /// Reads the files through only when they have changed.
    fn check(&mut self, folder: &ModelFolder) -> Result<()> {
        let present = folder.files().filter_map(|file| file.metadata().ok());
        let stamps: Vec<_> = present.map(|metadata| FileStamp::of(&metadata)).collect();
        if let Some((_, outcome)) = self.checked.as_ref().filter(|(known, _)| *known == stamps) {
            return outcome.clone();
        }
        let was_loaded = self.shared.state().loaded.take().is_some();
        self.shared.state().is_wanted |= was_loaded;
        let outcome = match folder.verify() {
            // A file that cannot be read now may be readable later, with the same stamp.
            Err(error @ ModelError::File { .. }) => return Err(refusal(error)),
            outcome => outcome.map_err(refusal),
        };
        self.checked.insert((stamps, outcome)).1.clone()
    }

    fn load_if_of_use(&self, folder: &ModelFolder, has_texts: bool) -> Result<Option<Arc<Loaded>>> {
        let (loaded, is_wanted) = {
            let state = self.shared.state();
            (state.loaded.clone(), state.is_wanted)
        };
        let loaded = match loaded {
            Some(loaded) if has_texts || is_wanted || has_connected_agent(&self.home) => {
                loaded.mark_used();
                loaded
            }
            Some(loaded) if loaded.unused_for() < LINGER => loaded,
            None if has_texts || is_wanted || has_connected_agent(&self.home) => {
                Arc::new(Loaded::load(folder, &self.home)?)
            }
            unused => {
                if unused.is_some() {
                    self.shared.state().loaded = None;
                    self.window.signal_change();
                }
                return Ok(None);
            }
        };
        self.settle(Some(Arc::clone(&loaded)));
        loaded.catch_up()?;
        Ok(Some(loaded))
    }

    fn work_off(&mut self, backlog: &Backlog, loaded: Option<Arc<Loaded>>) -> Result<()> {
        let vectors = loaded.as_ref().map_or(Ok(Vec::new()), |loaded| loaded.embed(backlog))?;
        // Added first, so that whoever sees nothing pending can find everything.
        loaded.inspect(|loaded| loaded.add(backlog, &vectors));
        self.vault()?.background().vectors(VECTOR_KIND).keep(backlog, &vectors)
    }

    /// Returns how long to wait before trying again.
    fn give_up(&mut self, error: Error) -> Option<Duration> {
        vouchsafe_core::log::fault("Search by meaning failed", &error);
        let is_of_the_model = error.error_code == ErrorCode::ModelUnavailable;
        self.vault = None;
        // On a full disk, what is embedded already can still be searched.
        let loaded = self.shared.state().loaded.clone();
        self.settle(loaded.filter(|loaded| !is_of_the_model && loaded.catch_up().is_ok()));
        self.report(Some(error));
        (!is_of_the_model).then_some(RETRY_AFTER)
    }

    /// Answers those who wait for the model.
    fn settle(&self, loaded: Option<Arc<Loaded>>) {
        let mut state = self.shared.state();
        if state.loaded.is_some() != loaded.is_some() {
            self.window.signal_change();
        }
        (state.loaded, state.is_wanted) = (loaded, false);
        self.shared.settled.notify_all();
    }

    fn report(&self, problem: Option<Error>) {
        let mut state = self.shared.state();
        if state.problem != problem {
            problem.iter().for_each(|problem| eprintln!("Search by meaning: {problem}"));
            state.problem = problem;
            self.window.signal_change();
        }
    }

    fn vault(&mut self) -> Result<&mut Vault> {
        let vault = self.vault.take().map_or_else(|| Vault::open(&self.home), Ok)?;
        Ok(self.vault.insert(vault))
    }
}
