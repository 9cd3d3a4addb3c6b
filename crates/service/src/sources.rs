//! Checks watched files when the system says that they changed.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use vouchsafe_core::Error;
use vouchsafe_core::refusal::ServiceRefusal;
use vouchsafe_sync::SharedVault;

use crate::watcher::{SLOW_CHECKS, Watcher};

/// An editor's save is several steps, between which a file may be missing or half written.
const SETTLE_FOR: Duration = Duration::from_millis(300);

#[derive(Default)]
pub(crate) struct Sources {
    is_slow: AtomicBool,
}

impl Sources {
    pub fn problem(&self) -> Option<Error> {
        let slow = ServiceRefusal::OutOfWatches { seconds: SLOW_CHECKS.as_secs() as u32 };
        self.is_slow.load(Ordering::Relaxed).then(|| slow.into())
    }

    pub async fn run(&self, vault: &SharedVault) {
        let (mut changes, mut watcher) = (vault.changes(), Watcher::default());
        let (mut watched, mut was_stirred) = (BTreeSet::new(), false);
        loop {
            changes.mark_unchanged();
            if was_stirred {
                watcher.watch(watched.clone());
            }
            let paths = vault.with(|vault| vault.background().check_watched_files()).await;
            // A file may change between its check and the start of its watch, so it is checked again.
            let is_settled = paths.as_ref().map_or(true, |paths| *paths == watched);
            watched = paths.unwrap_or(watched);
            was_stirred = !is_settled;
            if is_settled {
                self.report(watcher.is_slow(), vault);
                was_stirred = tokio::select! {
                    () = watcher.stirred() => true,
                    _ = changes.changed() => false,
                };
                tokio::time::sleep(SETTLE_FOR).await;
            }
        }
    }

    fn report(&self, is_slow: bool, vault: &SharedVault) {
        if self.is_slow.swap(is_slow, Ordering::Relaxed) != is_slow {
            if let Some(problem) = self.problem() {
                vouchsafe_core::log::note("The system will not watch any more files");
                eprintln!("{problem}");
            }
            vault.signal_change();
        }
    }
}
