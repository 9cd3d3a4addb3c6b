//! Carries out what the owner chose on a notification.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{Semaphore, watch};
use vouchsafe_core::Result;
use vouchsafe_core::background::news::Answer;
use vouchsafe_core::memory::Record;
use vouchsafe_ipc::Destination;
use vouchsafe_sync::SharedVault;

use super::desktop::{self, Shown};
use super::notice::{Choice, Notice};
use crate::window::WindowRequests;

/// Some desktops keep notifications for ever, and each that is listened to is checked at every change.
const MAX_LISTENED_TO: u32 = 32;
const LISTEN_FOR: Duration = Duration::from_secs(24 * 60 * 60);

#[derive(Clone)]
pub(super) struct Replies {
    vault: SharedVault,
    window: WindowRequests,
    places: Arc<Semaphore>,
    is_stopping: watch::Sender<bool>,
}

impl Replies {
    pub fn new(vault: SharedVault, window: WindowRequests) -> Self {
        let places = Arc::new(Semaphore::new(MAX_LISTENED_TO as usize));
        Self { vault, window, places, is_stopping: watch::Sender::new(false) }
    }

    /// Whether so many more notifications could be taken back.
    pub fn has_room_for(&self, count: usize) -> bool {
        self.places.available_permits() >= count
    }

    pub fn listen(&self, shown: Shown, notice: Notice) {
        let Ok(place) = Arc::clone(&self.places).try_acquire_owned() else { return };
        let replies = self.clone();
        tokio::spawn(async move { (replies.await_reply(shown, notice).await, drop(place)) });
    }

    /// Takes back all that is listened to: once the service has gone, a fact could be forgotten
    /// and its words stay on the screen.
    pub async fn take_all_back(&self) {
        self.is_stopping.send_replace(true);
        drop(self.places.acquire_many(MAX_LISTENED_TO).await);
    }

    /// Takes the notification back if its memory is dealt with elsewhere meanwhile.
    async fn await_reply(self, mut shown: Shown, notice: Notice) {
        let mut is_stopping = self.is_stopping.subscribe();
        let choice = tokio::select! {
            choice = shown.choice() => match choice {
                Some(choice) => choice,
                None => return,
            },
            () = self.outdated(notice.about.as_ref()) => return shown.close().await,
            () = self.words_must_go(&notice.quoted), if !notice.quoted.is_empty() => return shown.close().await,
            () = async { drop(is_stopping.wait_for(|is| *is).await) } => return shown.close().await,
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

    /// Ends when any of them is forgotten or reworded, or the owner hides facts' words.
    async fn words_must_go(&self, quoted: &[Record]) {
        let mut changes = self.vault.changes();
        loop {
            let quoted = quoted.to_vec();
            let may_stay = self.vault.with(move |vault| {
                Ok(!vault.preferences()?.hide_text && vault.background().still_say(&quoted)?)
            });
            if may_stay.await == Ok(false) {
                return;
            }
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
