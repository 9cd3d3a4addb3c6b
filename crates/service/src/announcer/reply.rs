//! Carries out what the owner chose on a notification.

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Semaphore;
use vouchsafe_core::memory::Record;
use vouchsafe_core::owner::Presence;
use vouchsafe_core::owner::decide::{Decision, Target};
use vouchsafe_core::vault::summons::Destination;
use vouchsafe_core::{Error, Result, Vault};
use vouchsafe_sync::{Network, SharedVault};

use super::desktop::{self, Shown};
use super::notice::{Choice, Notice};

/// Some desktops keep notifications for ever, and each that is listened to is checked at every change.
const MAX_LISTENED_TO: usize = 32;
const LISTEN_FOR: Duration = Duration::from_secs(24 * 60 * 60);

#[derive(Clone)]
pub(super) struct Replies {
    vault: SharedVault,
    network: Option<Network>,
    places: Arc<Semaphore>,
}

impl Replies {
    pub fn new(vault: SharedVault, network: Option<Network>) -> Self {
        Self { vault, network, places: Arc::new(Semaphore::new(MAX_LISTENED_TO)) }
    }

    pub fn can_open(&self) -> bool {
        app().is_some()
    }

    /// Takes the notification back if its memory is dealt with elsewhere meanwhile.
    pub async fn await_reply(self, mut shown: Shown, notice: Notice) {
        let Ok(_place) = self.places.try_acquire() else { return };
        let choice = tokio::select! {
            choice = shown.choice() => match choice {
                Some(choice) => choice,
                None => return,
            },
            () = self.outdated(notice.about.as_ref()) => return shown.close().await,
            () = self.text_is_hidden(), if notice.shows_text => return shown.close().await,
            () = tokio::time::sleep(LISTEN_FOR) => return shown.close().await,
        };
        // Some daemons go on showing it after a choice.
        shown.close().await;
        let (about, network) = (notice.about, self.network);
        let done = self.vault.with(move |vault| act(vault, choice, about.as_ref(), network)).await;
        if let Err(refusal) = done {
            desktop::show(&Notice::refusal(refusal.to_string(), notice.language)).await;
        }
    }

    /// The owner is probably about to share their screen.
    async fn text_is_hidden(&self) {
        let mut changes = self.vault.changes();
        while self.vault.with(|vault| Ok(vault.preferences()?.hide_text)).await != Ok(true) {
            changes.changed().await.ok();
        }
    }

    async fn outdated(&self, about: Option<&Record>) {
        let Some(record) = about else { return std::future::pending().await };
        let mut changes = self.vault.changes();
        loop {
            let record = record.clone();
            if self.vault.with(move |vault| vault.still_stands(&record)).await == Ok(false) {
                // If its file was put back, that must be noted, or a change straight after it
                // would pass for the one that was announced.
                self.vault.with(|vault| vault.check_watched_files()).await.ok();
                return;
            }
            changes.changed().await.ok();
        }
    }
}

fn act(
    vault: &mut Vault,
    choice: Choice,
    about: Option<&Record>,
    network: Option<Network>,
) -> Result<()> {
    let (decision, shown) = match (choice, about) {
        (Choice::Confirm, Some(shown)) => (Decision::Reverify, shown),
        (Choice::Retire, Some(shown)) => (Decision::Retire, shown),
        _ => return open(vault, about, network),
    };
    let target = Target { memory_id: shown.memory_id, record_id: Some(shown.record_id) };
    vault.owner(Presence::Window)?.decide(target, &decision).map(drop)
}

fn open(vault: &mut Vault, about: Option<&Record>, network: Option<Network>) -> Result<()> {
    vault.summon(Destination::Review { memory_id: about.map(|record| record.memory_id) })?;
    let is_closed = vault.claim_window()?.is_some();
    let Some(app) = app().filter(|_| is_closed) else { return Ok(()) };
    let mut command = Command::new(app);
    // The app may take the service over one day, and must then keep to the same network.
    command.arg("--home").arg(vault.home()).args(network.iter().flat_map(Network::flags));
    let mut child =
        command.stdin(Stdio::null()).stdout(Stdio::null()).spawn().map_err(Error::unavailable)?;
    std::thread::spawn(move || child.wait());
    Ok(())
}

/// The app is installed beside the `vouchsafe` command, if at all.
pub(super) fn app() -> Option<PathBuf> {
    let name = format!("vouchsafe-desktop{}", std::env::consts::EXE_SUFFIX);
    Some(std::env::current_exe().ok()?.with_file_name(name)).filter(|app| app.is_file())
}
