//! Signals a change when a fact runs out, since no write marks that moment.

use std::time::Duration;

use vouchsafe_core::model::Millis;
use vouchsafe_sync::SharedVault;

/// Timers stand still while a laptop sleeps, and a writer can be killed before it says that it
/// wrote. Waking this often bounds how late either is noticed.
const LONGEST_SLEEP: Duration = Duration::from_secs(30);

pub(crate) async fn keep_time(vault: &SharedVault) {
    let mut changes = vault.changes();
    let mut looked_at = Millis::MAX;
    loop {
        let look = vault.with(move |vault| {
            let now = vault.now();
            let has_passed = vault.next_expiry(looked_at)?.is_some_and(|expiry| expiry <= now);
            Ok((now, has_passed, vault.next_expiry(now)?))
        });
        let mut sleep = LONGEST_SLEEP;
        if let Ok((now, has_passed, next)) = look.await {
            looked_at = now;
            sleep = next.map_or(sleep, |next| sleep.min(Duration::from_millis(next.abs_diff(now))));
            if has_passed {
                vault.signal_change();
            }
        }
        if tokio::time::timeout(sleep, changes.changed()).await.is_err() && sleep == LONGEST_SLEEP {
            vault.with(|vault| vault.finish_erasing()).await.ok();
            vault.signal_change();
        }
    }
}
