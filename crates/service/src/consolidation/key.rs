//! The endpoint's key, kept where the device's key is: in the OS keyring, or in a private file.

use std::fs;
use std::path::{Path, PathBuf};

use keyring::Entry;
use vouchsafe_core::refusal::ServiceRefusal;
use vouchsafe_core::replica::Keystore;
use vouchsafe_core::{Error, Result, Vault};
use vouchsafe_platform::{Cause, replace_file};
use vouchsafe_sync::keyring_entry;

pub(crate) enum Keys {
    Keyring,
    Folder(PathBuf),
}

impl Keys {
    pub fn of(vault: &mut Vault) -> Result<Self> {
        Ok(match vault.replica().keystore()? {
            Keystore::Os => Self::Keyring,
            Keystore::File => Self::Folder(vault.home().to_owned()),
        })
    }

    /// Returns the key's name. Each has its own, since vaults share the keyring.
    pub fn keep(&self, key: &str) -> Result<String> {
        let name = format!("model-{:016x}", getrandom::u64().map_err(Error::unavailable)?);
        match self {
            Self::Keyring => entry(&name)?.set_password(key).map_err(keyring_refusal)?,
            Self::Folder(home) => {
                replace_file(&file(home, &name), key.as_bytes()).map_err(file_refusal)?
            }
        }
        Ok(name)
    }

    pub fn load(&self, name: &str) -> Result<String> {
        match self {
            Self::Keyring => entry(name)?.get_password().map_err(keyring_refusal),
            Self::Folder(home) => fs::read_to_string(file(home, name)).map_err(file_refusal),
        }
    }

    pub fn discard(&self, name: &str) {
        match self {
            Self::Keyring => entry(name).ok().and_then(|entry| entry.delete_credential().ok()),
            Self::Folder(home) => fs::remove_file(file(home, name)).ok(),
        };
    }
}

/// It has to fit in a header.
pub(super) fn checked(key: &str) -> Result<&str> {
    let is_plain = key.bytes().all(|byte| byte.is_ascii_graphic());
    if is_plain { Ok(key) } else { Err(ServiceRefusal::EndpointKeyMalformed.into()) }
}

fn entry(name: &str) -> Result<Entry> {
    keyring_entry(name).map_err(keyring_refusal)
}

fn file(home: &Path, name: &str) -> PathBuf {
    home.join(format!("{name}.key"))
}

fn keyring_refusal(error: keyring::Error) -> Error {
    Error::from(match error {
        keyring::Error::NoEntry => ServiceRefusal::EndpointKeyMissing,
        other => ServiceRefusal::EndpointKeyringFailed { cause: Cause::other(other) },
    })
}

fn file_refusal(error: std::io::Error) -> Error {
    ServiceRefusal::EndpointKeyFileUnusable { cause: error.into() }.into()
}
