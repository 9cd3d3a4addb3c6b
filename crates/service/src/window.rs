//! Passes requests for the window on to the app, which may be another process or not running yet.

use std::process::{Command, Stdio};
use std::time::Duration;

use tokio::sync::watch;
use vouchsafe_core::{Error, Result};
pub(crate) use vouchsafe_ipc::app;
use vouchsafe_ipc::{Client, Destination};
use vouchsafe_sync::{Network, SharedVault};

const PATIENCE: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub(crate) struct WindowRequests {
    vault: SharedVault,
    network: Option<Network>,
    /// Kept until an app has been told.
    wanted: watch::Sender<Option<Destination>>,
}

impl WindowRequests {
    pub fn new(vault: SharedVault, network: Option<Network>) -> Self {
        Self { vault, network, wanted: watch::Sender::new(None) }
    }

    /// Returns whether an app was told.
    pub async fn raise(&self) -> bool {
        self.wanted.send_modify(|wanted| *wanted = wanted.or(Some(Destination::Stay)));
        self.vault.signal_change();
        let mut wanted = self.wanted.subscribe();
        tokio::time::timeout(PATIENCE, wanted.wait_for(Option::is_none)).await.is_ok()
    }

    /// Shows the window at `destination`, starting the app if it is not running.
    pub async fn open(&self, destination: Destination) -> Result<()> {
        self.wanted.send_replace(Some(destination));
        self.vault.signal_change();
        let home_if_closed = self
            .vault
            .with(|vault| Ok(Client::of(vault).claim_window()?.map(|_| vault.home().to_owned())));
        let Some((app, home)) = app().zip(home_if_closed.await?) else { return Ok(()) };
        let mut command = Command::new(app);
        // The app may take the service over one day, and must then keep to the same network.
        command.arg("--home").arg(home).args(self.network.iter().flat_map(Network::flags));
        let command = command.stdin(Stdio::null()).stdout(Stdio::null());
        let mut child = command.spawn().map_err(Error::unavailable)?;
        std::thread::spawn(move || child.wait());
        Ok(())
    }

    pub fn wanted(&self) -> Option<Destination> {
        *self.wanted.borrow()
    }

    pub fn mark_told(&self, told: Option<Destination>) {
        self.wanted.send_if_modified(|wanted| wanted.take_if(|it| Some(*it) == told).is_some());
    }
}
