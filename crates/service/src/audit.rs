//! Looks for facts that disagree, among those that were imported or have arrived from other laptops.

use std::time::Duration;

use vouchsafe_core::Vault;
use vouchsafe_sync::{SharedVault, on_own_thread};

/// So that it does not compete with an import or a first sync that is still going on.
const QUIET: Duration = Duration::from_secs(3);

pub(crate) async fn keep_up(shared: &SharedVault) {
    let mut changes = shared.changes();
    let Ok(home) = shared.with(|vault| Ok(vault.home().to_owned())).await else { return };
    loop {
        while let Ok(Ok(())) = tokio::time::timeout(QUIET, changes.changed()).await {}
        let home = home.clone();
        // One that fails goes on from there after the next change.
        if let Some(Ok(true)) = on_own_thread(move || Vault::open(&home)?.audit_pairs()).await {
            shared.signal_change();
        }
        if changes.changed().await.is_err() {
            return;
        }
    }
}
