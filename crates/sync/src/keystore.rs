//! The device key: in the OS keyring, or in a private file where there is no keyring.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use data_encoding::HEXLOWER;
use iroh::SecretKey;
use vouchsafe_core::crdt::DeviceId;
use vouchsafe_core::refusal::SyncRefusal;
use vouchsafe_core::replica::Keystore;
use vouchsafe_core::{Error, Result, Vault};
use vouchsafe_platform::{Cause, sync_folder};

use crate::keyring_entry;

pub(crate) fn device_id(key: &SecretKey) -> DeviceId {
    DeviceId(*key.public().as_bytes())
}

/// Its calls block, and may wait on a prompt.
pub(crate) enum Place {
    Keyring,
    File(PathBuf),
}

impl Place {
    pub fn of(vault: &mut Vault) -> Result<Self> {
        Ok(match vault.replica().keystore()? {
            Keystore::Os => Self::Keyring,
            Keystore::File => Self::File(vault.home().to_owned()),
        })
    }

    /// Each key has a place of its own, so that a new one never overwrites one that is in use.
    pub fn create(&self) -> Result<SecretKey> {
        let key = SecretKey::generate();
        // As text, since some keyrings hold nothing else.
        let text = HEXLOWER.encode(&key.to_bytes());
        match self {
            Self::Keyring => entry(device_id(&key))
                .and_then(|entry| entry.set_password(&text))
                .map_err(|error| keyring_refusal(&error, true))?,
            Self::File(home) => {
                let path = key_file(home, device_id(&key));
                write_private(&path, &text).map_err(|error| file_refusal(&path, &error))?;
                sync_folder(home);
            }
        }
        Ok(key)
    }

    pub fn load(&self, id: DeviceId) -> Result<SecretKey> {
        let text = match self {
            Self::Keyring => entry(id)
                .and_then(|entry| entry.get_password())
                .map_err(|error| keyring_refusal(&error, false))?,
            Self::File(home) => {
                let path = key_file(home, id);
                fs::read_to_string(&path).map_err(|error| file_refusal(&path, &error))?
            }
        };
        let bytes = HEXLOWER.decode(text.trim().as_bytes()).ok().and_then(|b| b.try_into().ok());
        let key = bytes.map(|bytes| SecretKey::from_bytes(&bytes));
        key.filter(|key| device_id(key) == id).ok_or_else(|| SyncRefusal::KeyMismatch.into())
    }

    /// Deletes a key that the vault no longer uses. One in the keyring stays: another copy of the
    /// vault on this machine may still need it.
    pub fn discard(&self, id: DeviceId) {
        if let Self::File(home) = self {
            fs::remove_file(key_file(home, id)).ok();
        }
    }
}

fn key_file(home: &Path, id: DeviceId) -> PathBuf {
    home.join(format!("device-{id:.16}.key"))
}

/// What the keyring calls a device's key.
pub fn device_key_name(id: DeviceId) -> String {
    format!("device-{id}")
}

pub fn has_key_file(home: &Path, id: DeviceId) -> bool {
    Place::File(home.to_owned()).load(id).is_ok()
}

fn entry(id: DeviceId) -> keyring::Result<keyring::Entry> {
    keyring_entry(&device_key_name(id))
}

fn write_private(path: &Path, text: &str) -> io::Result<()> {
    let mut options = OpenOptions::new();
    options.write(true).create(true).truncate(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut file = options.open(path)?;
    file.write_all(text.as_bytes())?;
    file.sync_all()
}

fn file_refusal(path: &Path, error: &io::Error) -> Error {
    SyncRefusal::KeyFileUnusable { path: path.display().to_string(), cause: error.into() }.into()
}

fn keyring_refusal(error: &keyring::Error, is_new: bool) -> SyncRefusal {
    match error {
        keyring::Error::NoStorageAccess(_) if is_new => SyncRefusal::KeyringNotReady,
        keyring::Error::NoStorageAccess(_) => SyncRefusal::KeyringLocked,
        keyring::Error::NoEntry => SyncRefusal::KeyMissing,
        keyring::Error::NoDefaultStore => SyncRefusal::NoKeyring { is_new },
        other => SyncRefusal::KeyringFailed { cause: Cause::other(other), is_new },
    }
}
