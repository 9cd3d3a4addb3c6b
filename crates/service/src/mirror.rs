//! Keeps the Markdown mirror and rule files up to date, and follows the files that were imported. It only ever wakes for a change.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use vouchsafe_core::vault::ServiceLink;
use vouchsafe_core::{Result, Vault, log};
use vouchsafe_sync::{SharedVault, on_own_thread};

use crate::watcher::Watcher;

/// A save is several events, and a command may be several commits.
const GATHER_FOR: Duration = Duration::from_millis(60);
/// A write that fails stirs the watcher too, so without this a full disk would keep it busy.
const REST_AFTER_FAILURE: Duration = Duration::from_secs(5);
/// Long passes, as during an import, take no more than half the time.
const LONG_PASS: Duration = Duration::from_secs(1);

struct Signal(SharedVault);

impl ServiceLink for Signal {
    fn changed(&self) {
        self.0.signal_change();
    }

    fn is_running(&self) -> bool {
        true
    }
}

pub(crate) async fn keep(vault: &SharedVault) {
    let (mut changes, mut watcher) = (vault.changes(), Watcher::default());
    // A connection of its own, since a slow drive must not hold up sync.
    let (mut own, mut last_failure) = (None, None);
    loop {
        changes.mark_unchanged();
        let look = vault.with(|vault| {
            let paths = vault.background().tend_files(vouchsafe_mirror::paths_to_watch)?;
            Ok((!paths.is_empty() || vault.follows_files()?, paths, vault.home().to_owned()))
        });
        if let Ok((is_wanted, paths, home)) = look.await {
            let started = Instant::now();
            watcher.watch(paths);
            own = own.filter(|_| is_wanted);
            if is_wanted {
                let (open, signal) = (own.take(), Signal(vault.clone()));
                let rest = match on_own_thread(move || keep_up(open, home, signal)).await {
                    Some(Ok((open, has_failed))) => {
                        (own, last_failure) = (Some(open), None);
                        let spent = Some(started.elapsed()).filter(|spent| *spent > LONG_PASS);
                        if has_failed {
                            log::note("The mirror or a rule file could not be written");
                        }
                        if has_failed { Some(REST_AFTER_FAILURE) } else { spent }
                    }
                    failed => {
                        let failure = failed.and_then(Result::err);
                        if let Some(error) = failure.as_ref().filter(|_| failure != last_failure) {
                            log::fault("The mirror was not updated", error);
                            eprintln!("{error}");
                        }
                        last_failure = failure;
                        Some(REST_AFTER_FAILURE)
                    }
                };
                tokio::time::sleep(rest.unwrap_or_default().min(REST_AFTER_FAILURE)).await;
            }
        }
        tokio::select! {
            _ = changes.changed() => {}
            () = watcher.stirred() => {}
        }
        tokio::time::sleep(GATHER_FOR).await;
    }
}

/// Gives the connection back, with whether a file could not be written.
fn keep_up(open: Option<Vault>, home: PathBuf, signal: Signal) -> Result<(Vault, bool)> {
    let mut vault =
        open.map_or_else(|| Vault::open(&home).map(|vault| vault.with_service(signal)), Ok)?;
    let has_failed = vault.background().tend_files(vouchsafe_mirror::keep_up)?;
    Ok((vault, has_failed))
}
