//! The endpoint's key, kept where the device's key is: in the OS keyring, or in a private file.

use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};

use keyring::Entry;
use vouchsafe_core::replica::Keystore;
use vouchsafe_core::{Error, ErrorCode, Result, Vault};
use vouchsafe_platform::replace_file;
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
            Self::Keyring => entry(&name)?.set_password(key).map_err(keyring_fault)?,
            Self::Folder(home) => {
                replace_file(&file(home, &name), key.as_bytes()).map_err(file_fault)?
            }
        }
        Ok(name)
    }

    pub fn load(&self, name: &str) -> Result<String> {
        match self {
            Self::Keyring => entry(name)?.get_password().map_err(keyring_fault),
            Self::Folder(home) => fs::read_to_string(file(home, name)).map_err(file_fault),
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
    Some(key).filter(|key| key.bytes().all(|byte| byte.is_ascii_graphic())).ok_or_else(|| {
        ErrorCode::InvalidEnvelope.because("A key is one word of plain characters. Copy it again.")
    })
}

fn entry(name: &str) -> Result<Entry> {
    keyring_entry(name).map_err(keyring_fault)
}

fn file(home: &Path, name: &str) -> PathBuf {
    home.join(format!("{name}.key"))
}

fn keyring_fault(error: keyring::Error) -> Error {
    match error {
        keyring::Error::NoEntry => {
            unavailable("this laptop's keyring does not hold it. Enter it again")
        }
        other => unavailable(format!(
            "the keyring cannot be used ({other}). Start or unlock it, or keep the key in a file \
             with `vouchsafe init --keystore file`"
        )),
    }
}

fn file_fault(error: std::io::Error) -> Error {
    unavailable(format!("its file cannot be used ({error}). Enter it again"))
}

fn unavailable(cause: impl Display) -> Error {
    ErrorCode::KeyringUnavailable.because(format!("The model needs its key, but {cause}."))
}
