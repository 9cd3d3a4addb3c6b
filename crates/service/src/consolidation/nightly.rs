//! Consolidates once a night. A night that was slept through is made up for on waking, and a
//! summary that went with a forgotten episode is made again at once.

use std::time::Duration;

use vouchsafe_core::background::consolidation::Trigger;
use vouchsafe_core::crdt::Millis;
use vouchsafe_core::refusal::{LearningRefusal, Reason};
use vouchsafe_core::{Error, Result, Vault, log};
use vouchsafe_sync::{SharedVault, on_own_thread};

use super::Consolidation;
use crate::clock::sleep_until;

/// A laptop that has just woken may have no network yet, and a local model may not be up.
const RETRY_AFTER: Millis = 20 * 60 * 1000;
const RETRIES: u32 = 2;
/// The vault may be busy with an import.
const LOOK_AGAIN_AFTER: Duration = Duration::from_secs(60);

/// Several episodes are often forgotten in a row.
const SETTLE_FOR: Duration = Duration::from_secs(2);

pub(crate) async fn keep_up(vault: &SharedVault) {
    tokio::join!(run_nightly(vault), mend_summaries(vault));
}

async fn run_nightly(vault: &SharedVault) {
    let (mut changes, mut was_empty) = (vault.changes(), false);
    loop {
        changes.mark_unchanged();
        let look = vault.with(|vault| {
            let mut consolidator = vault.consolidator();
            Ok((consolidator.due_at()?, consolidator.next_night()))
        });
        let (due, next_night) = match look.await {
            Ok((Some(due), next_night)) => (due, next_night),
            Ok((None, _)) => {
                was_empty = true;
                changes.changed().await.ok();
                continue;
            }
            Err(error) => {
                log::fault("The journal was not looked at", &error);
                tokio::time::sleep(LOOK_AGAIN_AFTER).await;
                continue;
            }
        };
        // A journal that has only just begun has missed no night.
        sleep_until(Some(if std::mem::take(&mut was_empty) { next_night } else { due })).await;
        for retries_left in (0..=RETRIES).rev() {
            let run = |vault: &mut Vault| Consolidation(vault.consolidator()).run(Trigger::Night);
            match apart(vault, run).await.map(|done| !done.problem.as_ref().is_some_and(may_pass)) {
                Ok(false) if retries_left > 0 => log::note("The journal's language model failed"),
                Ok(_) => break,
                Err(error) => {
                    log::fault("The journal was not consolidated", &error);
                    eprintln!("The journal was not consolidated. {error}");
                }
            }
            sleep_until(Some(jiff::Timestamp::now().as_millisecond() + RETRY_AFTER)).await;
        }
    }
}

/// Whether it is worth another try tonight. Each that reaches a client's model costs the owner.
fn may_pass(problem: &Error) -> bool {
    match &*problem.why {
        Reason::Learning(why) => matches!(why, LearningRefusal::ClientFailed { .. }),
        _ => true,
    }
}

async fn mend_summaries(vault: &SharedVault) {
    let (mut changes, mut seen) = (vault.changes(), 0);
    loop {
        changes.mark_unchanged();
        let look = vault.with(move |vault| vault.consolidator().losses_since(seen)).await;
        if let Ok((change, has_lost)) = look
            && (!has_lost || apart(vault, |vault| vault.consolidator().mend()).await.is_ok())
        {
            seen = change;
        }
        changes.changed().await.ok();
        tokio::time::sleep(SETTLE_FOR).await;
    }
}

/// Gives long work a connection of its own, so that it holds up nothing else in the service.
async fn apart<T: Send + 'static>(
    shared: &SharedVault,
    work: impl FnOnce(&mut Vault) -> Result<T> + Send + 'static,
) -> Result<T> {
    let home = shared.with(|vault| Ok(vault.home().to_owned())).await?;
    let done = on_own_thread(move || work(&mut Vault::open(&home)?)).await;
    let done = done.unwrap_or_else(|| Err(Error::unavailable("consolidation crashed")))?;
    shared.signal_change();
    Ok(done)
}
