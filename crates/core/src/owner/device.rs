//! This device's own set-up, and the list of devices.

use std::path::Path;

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use vouchsafe_crdt::{DeviceId, Relay};

use super::{ALLOW_SCRIPTS, Owner, Presence};
use crate::memory::text::label;
use crate::refusal::SyncRefusal;
use crate::replica::{KEYSTORE, Keystore, Peer, SyncState};
use crate::tx::Transaction;
use crate::{Result, Vault};

/// This device's settings. In a change, what is left out stays as it is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Setup {
    /// Whether the owner's commands run without a terminal.
    pub allow_scripts: Option<bool>,
    /// Where the device key is kept. It cannot change once there is one.
    pub keystore: Option<Keystore>,
    /// Shown beside what is written here.
    pub device_name: Option<String>,
}

impl Setup {
    fn of(tx: &Transaction) -> Result<Self> {
        Ok(Self {
            allow_scripts: Some(tx.local().get(ALLOW_SCRIPTS)?.unwrap_or(false)),
            keystore: Some(tx.local().get(KEYSTORE)?.unwrap_or(Keystore::Os)),
            device_name: Some(tx.device_name()?),
        })
    }

    fn over(&self, present: &Self) -> Self {
        Self {
            allow_scripts: self.allow_scripts.or(present.allow_scripts),
            keystore: self.keystore.or(present.keystore),
            device_name: self.device_name.clone().or_else(|| present.device_name.clone()),
        }
    }
}

/// One line of the list of devices.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct DeviceRow {
    /// This device has none until it first pairs, which is when its key is made.
    pub device_id: Option<DeviceId>,
    /// As the device calls itself.
    pub name: String,
    /// Whether it is the one that the list was made on.
    pub this_device: bool,
}

impl Vault {
    /// Makes a vault with this set-up. Changing one that exists takes the owner.
    pub fn init(home: &Path, presence: Presence, setup: &Setup) -> Result<(Self, Setup)> {
        setup.device_name.as_ref().map(|name| label("device name", name)).transpose()?;
        let is_new = !Self::exists(home);
        let mut vault = Self::open(home)?;
        let present = vault.read(Setup::of)?;
        if setup.over(&present) == present {
            return Ok((vault, present));
        }
        let setup =
            vault.owner(if is_new { Presence::Terminal } else { presence })?.set_up(setup)?;
        Ok((vault, setup))
    }
}

impl Owner<'_> {
    /// This device's settings, none left out.
    pub fn setup(&mut self) -> Result<Setup> {
        self.vault.read(Setup::of)
    }

    /// Changes this device's settings, and returns all of them.
    pub fn set_up(&mut self, change: &Setup) -> Result<Setup> {
        self.vault.write(|tx| {
            if let Some(allowed) = change.allow_scripts {
                tx.local().set(ALLOW_SCRIPTS, &allowed)?;
            }
            if let Some(name) = &change.device_name {
                tx.name_this_device(&label("device name", name)?)?;
            }
            if change.keystore.is_some() && change.keystore != Setup::of(tx)?.keystore {
                if tx.device_id()?.is_some() {
                    return Err(SyncRefusal::KeystoreInUse.into());
                }
                tx.local().set(KEYSTORE, &change.keystore)?;
            }
            tx.mark_changed();
            Setup::of(tx)
        })
    }

    /// This device first, then the paired ones by name.
    pub fn devices(&mut self) -> Result<Vec<DeviceRow>> {
        let name = self.vault.read(|tx| tx.device_name())?;
        let mut replica = self.vault.replica();
        let mut rows = vec![DeviceRow { device_id: replica.device_id()?, name, this_device: true }];
        let row = |peer: Peer| DeviceRow {
            device_id: Some(peer.device_id),
            name: peer.name,
            this_device: false,
        };
        rows.extend(replica.state()?.devices.into_iter().map(row));
        Ok(rows)
    }

    /// How sync stands, as far as the vault knows without the service.
    pub fn sync_state(&mut self) -> Result<SyncState> {
        self.vault.replica().state()
    }

    /// Chooses the relay for all paired devices.
    pub fn set_relay(&mut self, relay: &Relay) -> Result<()> {
        let relay = match relay {
            Relay::Own { url } => Relay::Own { url: relay_url(url)? },
            relay => relay.clone(),
        };
        self.vault.write(|tx| tx.change_settings(|settings| settings.set_relay(&relay)))
    }

    /// Stops using the sync folder on this device. Its files stay.
    pub fn leave_folder(&mut self) -> Result<()> {
        self.vault.replica().set_folder(None)
    }

    /// Rebuilds lists and search from the documents. Returns how many of those could not be read.
    pub fn reindex(&mut self) -> Result<usize> {
        let unreadable = self.vault.reindex()?;
        self.vault.finish_erasing()?;
        Ok(unreadable)
    }
}

fn relay_url(text: &str) -> Result<String> {
    let is_web = |url: &String| {
        url::Url::parse(url).is_ok_and(|url| ["https", "http"].contains(&url.scheme()))
    };
    Ok(label("relay's address", text).ok().filter(is_web).ok_or(SyncRefusal::NotRelayAddress)?)
}
