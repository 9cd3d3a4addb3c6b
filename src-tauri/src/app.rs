//! The window's hold on the vault. It is opened on demand, so that the window can say why not.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use vouchsafe_core::owner::{Owner, Presence};
use vouchsafe_core::{Result, Vault, log};
use vouchsafe_ipc::Client;
use vouchsafe_service::Network;

use crate::window::Window;

pub struct App {
    pub home: PathBuf,
    pub network: Network,
    pub window: Window,
    /// One for each call that has been under way at once, so that an import holds up no list.
    idle: Mutex<Vec<Vault>>,
}

impl App {
    pub fn new(home: PathBuf, network: Network) -> Self {
        Self { home, network, window: Window::default(), idle: Mutex::default() }
    }

    pub fn owner<T>(&self, work: impl FnOnce(&mut Owner) -> Result<T>) -> Result<T> {
        self.vault(|vault| work(&mut vault.owner(Presence::Window)?))
    }

    pub fn service(&self) -> Result<Client> {
        self.vault(|vault| Ok(Client::of(vault)))
    }

    pub fn vault<T>(&self, work: impl FnOnce(&mut Vault) -> Result<T>) -> Result<T> {
        let idle = self.idle().pop();
        let mut vault =
            idle.map_or_else(|| Client::open_vault(&self.home).map(|(vault, _)| vault), Ok)?;
        let outcome = work(&mut vault);
        match (vault.keep_if_healthy(&outcome), &outcome) {
            (None, Err(error)) => log::fault("A call from the window failed", error),
            (kept, _) => self.idle().extend(kept),
        }
        outcome
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Vault>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
