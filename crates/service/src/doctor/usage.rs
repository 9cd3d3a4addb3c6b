//! Which optional features a vault uses. Only those can be at fault.

use std::path::{Path, PathBuf};

use vouchsafe_core::Result;
use vouchsafe_core::crdt::DeviceId;
use vouchsafe_core::replica::{Keystore, SyncState};
use vouchsafe_core::vault::preferences::Preferences;
use vouchsafe_ipc::Client;

pub(super) struct Usage {
    /// The vault's real path.
    pub home: PathBuf,
    pub service: Client,
    pub keystore: Keystore,
    /// Nothing until the device has a key.
    pub device: Option<DeviceId>,
    pub sync: SyncState,
    pub notifies: bool,
    /// The name of the key of the journal's language model.
    pub endpoint_key: Option<String>,
    pub has_endpoint_failed: bool,
    pub is_mirror_paused: bool,
}

impl Usage {
    pub fn of(home: &Path) -> Result<Self> {
        let (mut vault, service) = Client::open_vault(home)?;
        let Preferences { notify_stale, notify_candidates, notify_conflicts, .. } =
            vault.preferences()?;
        let endpoint = vault.consolidator().endpoint()?;
        let last_problem = vault.consolidator().last_run()?.and_then(|(_, problem)| problem);
        let mirror = vault.background().tend_files(vouchsafe_mirror::mirror_status)?;
        Ok(Self {
            is_mirror_paused: mirror.is_some_and(|mirror| mirror.paused.is_some()),
            home: vault.home().to_owned(),
            service,
            keystore: vault.replica().keystore()?,
            device: vault.replica().device_id()?,
            sync: vault.replica().state()?,
            notifies: notify_stale || notify_candidates || notify_conflicts,
            has_endpoint_failed: endpoint.is_some() && last_problem.is_some(),
            endpoint_key: endpoint.and_then(|endpoint| endpoint.key_name),
        })
    }

    pub fn syncs(&self) -> bool {
        !self.sync.devices.is_empty() || self.sync.folder.is_some()
    }
}
