//! Signals a change when a fact runs out, since no write marks that moment.

use std::time::Duration;

use vouchsafe_core::crdt::Millis;
use vouchsafe_sync::SharedVault;

/// Timers stand still while a laptop sleeps, clocks get set, and a writer can be killed before it
/// says that it wrote. Waking this often bounds how late any of those is noticed.
pub(crate) const LONGEST_SLEEP: Duration = Duration::from_secs(30);

fn time_until(at: Millis, now: Millis) -> Duration {
    LONGEST_SLEEP.min(Duration::from_millis(at.saturating_sub(now).max(0) as u64))
}

/// Waits for a time by the calendar's clock.
pub(crate) async fn sleep_until(at: Option<Millis>) {
    let Some(at) = at else { return std::future::pending().await };
    let now = || jiff::Timestamp::now().as_millisecond();
    while now() < at {
        tokio::time::sleep(time_until(at, now())).await;
    }
}

pub(crate) async fn keep_time(vault: &SharedVault) {
    let mut changes = vault.changes();
    let (mut looked_at, mut seen_change, mut was_told) = (None, 0, true);
    loop {
        let look = vault.with(move |vault| {
            let now = vault.now();
            let then = looked_at.unwrap_or(now);
            // Either way round: a clock that is set back makes stale facts Current again.
            let next = vault.background().next_expiry(then.min(now))?;
            let has_crossed = next.is_some_and(|expiry| expiry <= then.max(now));
            Ok((
                now,
                has_crossed,
                vault.background().next_expiry(now)?,
                vault.replica().last_change()?,
            ))
        });
        let mut sleep = LONGEST_SLEEP;
        if let Ok((now, has_crossed, next, last_change)) = look.await {
            if has_crossed || !was_told && last_change != seen_change {
                vault.signal_change();
            }
            (looked_at, seen_change) = (Some(now), last_change);
            sleep = next.map_or(sleep, |next| time_until(next, now));
        }
        was_told = tokio::time::timeout(sleep, changes.changed()).await.is_ok();
        if !was_told && sleep == LONGEST_SLEEP {
            vault.with(|vault| vault.finish_erasing()).await.ok();
        }
    }
}
