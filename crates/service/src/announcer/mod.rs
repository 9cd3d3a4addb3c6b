//! Tells the owner, once, of each fact that goes stale, each proposal, each conflict and each
//! laptop that joins.

mod desktop;
mod notice;
mod reply;

use std::sync::Arc;
use std::time::Duration;

pub(crate) use desktop::can_show;
use notice::Notice;
use reply::Replies;
use tokio::sync::{Mutex, watch};
use tokio::time::{Instant, sleep};
use vouchsafe_core::background::news::News;
use vouchsafe_core::crdt::Millis;
use vouchsafe_core::refusal::ServiceRefusal;
use vouchsafe_core::{Error, Result, log};
use vouchsafe_sync::SharedVault;

use crate::clock::{LONGEST_SLEEP, sleep_until};
use crate::window::{WindowRequests, app};

/// News that keeps coming within this time of the last makes one notification.
const LULL: Duration = Duration::from_secs(1);
const LONGEST_RETRY: Duration = Duration::from_secs(10 * 60);
const LONGEST_GATHERING: Duration = Duration::from_secs(15);

pub(crate) struct Announcer {
    vault: SharedVault,
    replies: Replies,
    can_show: watch::Sender<bool>,
    showing: Arc<Mutex<()>>,
}

impl Announcer {
    pub fn new(vault: SharedVault, window: WindowRequests) -> Self {
        let replies = Replies::new(vault.clone(), window);
        Self { vault, replies, can_show: watch::Sender::new(true), showing: Arc::default() }
    }

    pub fn problem(&self) -> Option<Error> {
        (!*self.can_show.borrow()).then(|| ServiceRefusal::NoNotificationDaemon.into())
    }

    pub async fn run(&self) {
        let mut changes = self.vault.changes();
        // Their facts may have been forgotten since.
        #[cfg(any(windows, target_os = "macos"))]
        desktop::take_back_leftovers().await;
        self.report(desktop::can_show().await);
        let mut retry_in = LULL;
        loop {
            // What could not be shown stays unannounced. At login the daemon may start after us.
            while !*self.can_show.borrow() {
                tokio::time::timeout(LONGEST_SLEEP, changes.changed()).await.ok();
                sleep(LULL).await;
                self.report(desktop::can_show().await);
            }
            changes.mark_unchanged();
            let again_at = self.announce().await.inspect_err(|error| {
                log::fault("News could not be announced", error);
                eprintln!("{error}");
            });
            if !*self.can_show.borrow() {
                // The desktop is there, but refuses them.
                sleep(retry_in).await;
                retry_in = LONGEST_RETRY.min(retry_in * 2);
            } else {
                retry_in = LULL;
                tokio::select! {
                    _ = changes.changed() => sleep(LULL / 4).await,
                    () = sleep_until(again_at.unwrap_or_default()) => {}
                }
            }
        }
    }

    /// Returns when there may be more to announce without any change.
    async fn announce(&self) -> Result<Option<Millis>> {
        self.announce_newcomers().await?;
        let mut news = self.gather().await?;
        // No words are shown that could not be taken back.
        news.preferences.hide_text |= !self.replies.has_room_for(news.batches.len());
        let again_at = news.again_at;
        // A task of its own, so that stopping between the two cannot have it shown again.
        let (vault, replies) = (self.vault.clone(), self.replies.clone());
        let turn = Arc::clone(&self.showing).lock_owned().await;
        let show_and_mark = tokio::spawn(async move {
            let _turn = turn;
            for notice in Notice::all_of(&news, app().is_some()) {
                let Some(shown) = desktop::show(&notice).await else { return Result::Ok(false) };
                replies.listen(shown, notice);
            }
            vault.with(move |vault| vault.background().mark_announced(&news)).await.map(|()| true)
        });
        self.report(show_and_mark.await.map_err(Error::unavailable)??);
        Ok(again_at)
    }

    /// Neither quiet hours nor the digest hold this back: the owner may need to remove the laptop.
    async fn announce_newcomers(&self) -> Result<()> {
        for peer in self.vault.with(|vault| vault.background().newcomers()).await? {
            let language = self.vault.with(|vault| Ok(vault.preferences()?.spoken())).await?;
            if desktop::show(&Notice::newcomer(&peer.name, language)).await.is_some() {
                self.vault
                    .with(|vault| vault.background().mark_newcomers_announced(&[peer]))
                    .await?;
            }
        }
        Ok(())
    }

    async fn gather(&self) -> Result<News> {
        let (since, mut known) = (Instant::now(), 0);
        loop {
            let news = self.vault.with(|vault| vault.background().news()).await?;
            if news.count() <= known || since.elapsed() >= LONGEST_GATHERING {
                return Ok(news);
            }
            known = news.count();
            sleep(LULL).await;
        }
    }

    /// Waits until a notification that is being shown has been recorded, and takes them back.
    pub async fn finish(&self) {
        drop(self.showing.lock().await);
        self.replies.take_all_back().await;
    }

    fn report(&self, can_show: bool) {
        if self.can_show.send_replace(can_show) != can_show {
            if let Some(problem) = self.problem() {
                log::note("No notification daemon answers");
                eprintln!("{problem}");
            }
            self.vault.signal_change();
        }
    }
}
