//! The window's hold on the vault. It is opened on demand, so that the window can say why not.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use vouchsafe_core::owner::{Owner, Presence};
use vouchsafe_core::vault::progress::Progress;
use vouchsafe_core::{Result, Vault, log};
use vouchsafe_ipc::{Client, Invitation};
use vouchsafe_platform::lock;
use vouchsafe_service::Network;

use crate::window::Window;

pub struct App {
    pub home: PathBuf,
    pub network: Network,
    pub window: Window,
    /// One for each call that has been under way at once, so that an import holds up no list.
    idle: Mutex<Vec<Vault>>,
    /// The ticket that the window was last given.
    ticket: Mutex<Option<String>>,
    /// Of the long work that was last heard of, while it lasts.
    progress: Arc<Mutex<Option<Progress>>>,
}

impl App {
    pub fn new(home: PathBuf, network: Network) -> Self {
        Self {
            home,
            network,
            window: Window::default(),
            idle: Mutex::default(),
            ticket: Mutex::default(),
            progress: Arc::default(),
        }
    }

    pub fn owner<T>(&self, work: impl FnOnce(&mut Owner) -> Result<T>) -> Result<T> {
        self.vault(|vault| work(&mut vault.owner(Presence::Window)?))
    }

    pub fn service(&self) -> Result<Client> {
        self.vault(|vault| Ok(Client::of(vault)))
    }

    pub fn invite(&self) -> Result<Invitation> {
        let invitation = self.service()?.invite(true)?;
        *lock(&self.ticket) = Some(invitation.ticket.clone());
        Ok(invitation)
    }

    /// For a window that goes with its dialog still open.
    pub fn cancel_invitation(&self) {
        if let Some(ticket) = lock(&self.ticket).take() {
            self.service().and_then(|service| service.cancel_invitation(Some(ticket))).ok();
        }
    }

    pub fn progress(&self) -> Option<Progress> {
        *lock(&self.progress)
    }

    fn open_vault(&self) -> Result<Vault> {
        let ((vault, _), latest) = (Client::open_vault(&self.home)?, Arc::clone(&self.progress));
        Ok(vault.with_progress(move |progress| *lock(&latest) = progress))
    }

    pub fn vault<T>(&self, work: impl FnOnce(&mut Vault) -> Result<T>) -> Result<T> {
        let idle = lock(&self.idle).pop();
        let mut vault = idle.map_or_else(|| self.open_vault(), Ok)?;
        let outcome = work(&mut vault);
        match (vault.keep_if_healthy(&outcome), &outcome) {
            (None, Err(error)) => log::fault("A call from the window failed", error),
            (kept, _) => lock(&self.idle).extend(kept),
        }
        outcome
    }
}
