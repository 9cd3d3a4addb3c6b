//! This device's identity, and the statements that say which devices belong.

use std::sync::Arc;

use vouchsafe_crdt::{DeviceId, Membership, SettingsDocument, Statement, named_enum};

use super::Replica;
use crate::Result;
use crate::keeping::NEW_PROJECTS;
use crate::memory::text::tamed_label;
use crate::tx::Transaction;

pub(crate) const DEVICE_ID: &str = "device-id";
/// The devices that the owner has been told of.
pub(crate) const ANNOUNCED_DEVICES: &str = "announced-devices";
pub(crate) const KEYSTORE: &str = "keystore";
/// The identity that this vault had before it was found to be a copy.
pub(super) const COPIED_FROM: &str = "copied-from";
pub(super) const COPY_SUFFIX: &str = " (copy)";

named_enum! {
    /// Where the device key is kept.
    pub enum Keystore {
        /// In the system's keyring.
        Os = "os",
        /// In a private file in the vault's folder.
        File = "file",
    }
}

/// A name that another device gave, made fit to show.
pub fn device_name_from(text: &str) -> String {
    tamed_label(text).unwrap_or_else(|| "laptop".into())
}

/// What a copy of the vault on the device `name` is called.
pub fn name_of_copy(name: &str) -> String {
    device_name_from(&format!("{name}{COPY_SUFFIX}"))
}

impl Transaction<'_> {
    /// Nothing until this device has a key.
    pub fn device_id(&self) -> Result<Option<DeviceId>> {
        Ok(self.local().get(DEVICE_ID)?)
    }

    pub(super) fn record_statements(&mut self, statements: &[Statement]) -> Result<()> {
        let new: Vec<_> =
            statements.iter().filter(|s| !self.settings.statements.contains(s)).collect();
        if new.is_empty() {
            return Ok(());
        }
        self.change_settings(|settings| new.into_iter().try_for_each(|s| settings.add_statement(s)))
    }
}

impl Replica<'_> {
    /// Nothing until this device has a key.
    pub fn device_id(&mut self) -> Result<Option<DeviceId>> {
        self.vault.read(|tx| tx.device_id())
    }

    /// Call it once the key is safely stored.
    pub fn set_device_id(&mut self, id: DeviceId) -> Result<()> {
        self.vault.write(|tx| {
            tx.local().set(ANNOUNCED_DEVICES, &[id])?;
            Ok(tx.local().set(DEVICE_ID, &id)?)
        })
    }

    /// Takes the identity `id`, which `statements` tie to the one that this copy came with.
    pub fn become_copy(&mut self, id: DeviceId, statements: &[Statement]) -> Result<()> {
        self.vault.write(|tx| {
            let keepers = tx.keepers()?;
            let chosen = tx.settings.keeping.iter().filter(|(_, it)| !it.choices.is_empty());
            for area in Vec::from_iter(chosen.map(|(area, _)| *area)) {
                tx.give_area(area, &[id].into())?;
            }
            tx.local().set(COPIED_FROM, &keepers.me)?;
            tx.local().set(DEVICE_ID, &id)?;
            tx.name_this_device(&name_of_copy(&tx.device_name()?))?;
            tx.record_statements(statements)
        })
    }

    /// Leaves this device unpaired, with no key and no sync folder. Its statements go too: a removal
    /// that it never sent must not reach the next vault that it joins.
    pub fn forget_identity(&mut self) -> Result<()> {
        self.set_folder(None)?;
        self.vault.write(|tx| {
            for area in tx.areas_to_leave()? {
                tx.local().clear_leaving(area)?;
            }
            tx.change_settings(SettingsDocument::drop_devices)?;
            tx.local().clear_folder_files()?;
            Ok([DEVICE_ID, COPIED_FROM, NEW_PROJECTS]
                .into_iter()
                .try_for_each(|key| tx.local().clear(key))?)
        })
    }

    /// The name that the owner chose, else the host's.
    pub fn device_name(&mut self) -> Result<String> {
        self.vault.read(|tx| tx.device_name())
    }

    /// Where the device key is, or is to be, kept.
    pub fn keystore(&mut self) -> Result<Keystore> {
        self.vault.read(|tx| Ok(tx.local().get(KEYSTORE)?.unwrap_or(Keystore::Os)))
    }

    /// The devices that belong, as this one sees them.
    pub fn membership(&mut self) -> Result<Arc<Membership>> {
        Ok(Arc::clone(&self.keepers()?.members))
    }

    /// Every admission and removal that this device knows of.
    pub fn statements(&mut self) -> Result<Vec<Statement>> {
        self.vault.read(|tx| Ok(tx.settings.statements.clone()))
    }

    /// Records statements that were signed here.
    pub fn record(&mut self, statements: &[Statement]) -> Result<()> {
        self.vault.write(|tx| tx.record_statements(statements))
    }

    /// Takes in the statements that devices present, from those that belong or that thereby show
    /// that they do. All offers are judged as things stood before any, so their order is no matter.
    pub fn consider(&mut self, offers: &[(DeviceId, Vec<Statement>)]) -> Result<()> {
        let Some(this_device) = self.device_id()? else { return Ok(()) };
        let (members, known) = (self.membership()?, self.statements()?);
        let mut taken = Vec::new();
        for (presenter, statements) in offers {
            let new: Vec<_> = statements.iter().filter(|s| !known.contains(s)).collect();
            let would_belong = || {
                let all = known.iter().chain(new.iter().copied());
                Membership::new(this_device, all).peers.contains_key(presenter)
            };
            if !new.is_empty() && (members.peers.contains_key(presenter) || would_belong()) {
                taken.extend(new.into_iter().filter(|statement| statement.is_authentic()).cloned());
            }
        }
        if taken.is_empty() { Ok(()) } else { self.record(&taken) }
    }
}
