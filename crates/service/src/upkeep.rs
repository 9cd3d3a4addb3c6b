//! Makes the day's backup, and finishes a scrub that was cut short.

use std::time::Duration;

use vouchsafe_core::{Vault, log};
use vouchsafe_sync::{SharedVault, on_own_thread};

const LOOK_EVERY: Duration = Duration::from_secs(10 * 60);

pub(crate) async fn keep_up(shared: &SharedVault) {
    loop {
        let due = shared.with(|vault| Ok(vault.needs_upkeep()?.then(|| vault.home().to_owned())));
        if let Ok(Some(home)) = due.await {
            // On a connection of its own, it holds up nothing else in the service.
            match on_own_thread(move || Vault::open(&home)?.run_upkeep()).await {
                Some(Err(error)) => log::fault("The vault's upkeep failed", &error),
                _ => shared.signal_change(),
            }
        }
        tokio::time::sleep(LOOK_EVERY).await;
    }
}
