//! Carries out what the owner chose on a notification.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Semaphore;
use vouchsafe_core::Result;
use vouchsafe_core::background::news::Answer;
use vouchsafe_core::memory::Record;
use vouchsafe_ipc::Destination;
use vouchsafe_sync::SharedVault;

use super::desktop::{self, Shown};
use super::notice::{Choice, Notice};
use crate::window::WindowRequests;

/// Some desktops keep notifications for ever, and each that is listened to is checked at every change.
const MAX_LISTENED_TO: usize = 32;
const LISTEN_FOR: Duration = Duration::from_secs(24 * 60 * 60);

#[derive(Clone)]
pub(super) struct Replies {
    vault: SharedVault,
    window: WindowRequests,
    places: Arc<Semaphore>,
}

impl Replies {
    pub fn new(vault: SharedVault, window: WindowRequests) -> Self {
        Self { vault, window, places: Arc::new(Semaphore::new(MAX_LISTENED_TO)) }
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
        if let Err(refusal) = self.act(choice, notice.about).await {
            desktop::show(&Notice::refusal(&refusal, notice.language)).await;
        }
    }

    async fn act(&self, choice: Choice, about: Option<Record>) -> Result<()> {
        let (answer, shown) = match (choice, about) {
            (Choice::Confirm, Some(shown)) => (Answer::StillTrue, shown),
            (Choice::Retire, Some(shown)) => (Answer::Retire, shown),
            (_, about) => {
                let memory_id = about.map(|record| record.memory_id);
                return self.window.open(Destination::Review { memory_id }).await;
            }
        };
        self.vault.with(move |vault| vault.background().answer(&shown, answer)).await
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
            if self.vault.with(move |vault| vault.background().still_stands(&record)).await
                == Ok(false)
            {
                // If its file was put back, that must be noted, or a change straight after it
                // would pass for the one that was announced.
                self.vault.with(|vault| vault.background().check_watched_files()).await.ok();
                return;
            }
            changes.changed().await.ok();
        }
    }
}
