//! Tells the owner of each fact that runs out, once.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{Mutex, watch};
use vouchsafe_core::{Error, Result};
use vouchsafe_sync::{SharedVault, on_own_thread};

use crate::notification::{self, Notice};

/// Facts that run out within this time of each other make one notification.
const GATHER_FOR: Duration = Duration::from_millis(500);

pub(crate) struct Announcer {
    vault: SharedVault,
    problem: watch::Sender<Option<String>>,
    showing: Arc<Mutex<()>>,
}

impl Announcer {
    pub fn new(vault: SharedVault) -> Self {
        Self { vault, problem: watch::Sender::default(), showing: Arc::default() }
    }

    pub fn problem(&self) -> Option<String> {
        self.problem.borrow().clone()
    }

    pub async fn run(&self) {
        let mut changes = self.vault.changes();
        self.report(on_own_thread(notification::probe).await);
        loop {
            changes.mark_unchanged();
            if let Err(error) = self.announce().await {
                eprintln!("{error}");
            }
            changes.changed().await.ok();
            tokio::time::sleep(GATHER_FOR).await;
        }
    }

    /// What could not be shown stays unannounced, and is tried again at the next change.
    async fn announce(&self) -> Result<()> {
        let stale = self.vault.with(|vault| vault.unannounced_stale()).await?;
        let Some(notice) = Notice::of_stale(&stale) else {
            if self.problem().is_some() {
                self.report(on_own_thread(notification::probe).await);
            }
            return Ok(());
        };
        // A task of its own, so that stopping between the two cannot have it shown again.
        let (vault, turn) = (self.vault.clone(), Arc::clone(&self.showing).lock_owned().await);
        let show_and_mark = tokio::spawn(async move {
            let _turn = turn;
            let shown = on_own_thread(move || notice.show()).await;
            if matches!(shown, Some(Ok(()))) {
                vault.with(move |vault| vault.mark_announced(&stale)).await?;
            }
            Result::Ok(shown)
        });
        self.report(show_and_mark.await.map_err(Error::unavailable)??);
        Ok(())
    }

    /// Waits until a notification that is being shown has been recorded.
    pub async fn finish(&self) {
        drop(self.showing.lock().await);
    }

    fn report(&self, attempt: Option<notify_rust::error::Result<()>>) {
        let problem = (!matches!(attempt, Some(Ok(())))).then(|| {
            "Notifications cannot be shown, as no notification daemon answers. Stale facts are \
             still withheld from agents, and wait in Review."
                .to_owned()
        });
        if self.problem.send_replace(problem.clone()) != problem {
            problem.iter().for_each(|problem| eprintln!("{problem}"));
            self.vault.signal_change();
        }
    }
}
