//! Reads clients' new conversations into the journal, if the owner has asked for that.

use std::time::Duration;

use vouchsafe_clients::{Machine, history_places};
use vouchsafe_core::{ErrorCode, Vault, log};
use vouchsafe_sync::{SharedVault, on_own_thread};

const LOOK_EVERY: Duration = Duration::from_secs(10 * 60);

pub(crate) async fn keep_up(shared: &SharedVault) {
    loop {
        let due = shared
            .with(|vault| Ok(vault.keeps_up_with_history()?.then(|| vault.home().to_owned())));
        if let Ok(Some(home)) = due.await {
            let places = || Machine::this().map(|it| history_places(&it)).unwrap_or_default();
            // On a connection of its own, it holds up nothing else in the service.
            let read = move || vouchsafe_history::keep_up(&mut Vault::open(&home)?, places);
            match on_own_thread(read).await {
                Some(Ok(Some(report))) if report.episodes > 0 => shared.signal_change(),
                Some(Err(error)) if error.error_code != ErrorCode::Cancelled => {
                    log::fault("New conversations could not be read", &error);
                }
                _ => {}
            }
        }
        tokio::time::sleep(LOOK_EVERY).await;
    }
}
