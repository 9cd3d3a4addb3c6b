//! The device key: in the OS keyring, or in a private file where there is no keyring.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use data_encoding::HEXLOWER;
use iroh::SecretKey;
use vouchsafe_core::model::DeviceId;
use vouchsafe_core::{Error, ErrorCode, Keystore, Result};

use crate::{SharedVault, on_own_thread};

const KEYRING_SERVICE: &str = "vouchsafe";
const KEY_FILE: &str = "device.key";
/// How long an unlock prompt may stay unanswered.
const PROMPT_PATIENCE: Duration = Duration::from_secs(45);

pub(crate) fn device_id(key: &SecretKey) -> DeviceId {
    DeviceId(*key.public().as_bytes())
}

/// This device's key. One is made only if the vault has never had one: a key that cannot be read
/// is not a missing key, and a new one would silently unpair the device.
pub(crate) async fn device_key(vault: &SharedVault) -> Result<SecretKey> {
    let (place, known) = vault
        .with(|vault| {
            let place = match vault.replica().keystore()? {
                Keystore::Os => Place::Keyring,
                Keystore::File => Place::File(vault.home().join(KEY_FILE)),
            };
            Ok((place, vault.replica().device_id()?))
        })
        .await?;
    let work = on_own_thread(move || known.map_or_else(|| place.create(), |id| place.load(id)));
    let key =
        tokio::time::timeout(PROMPT_PATIENCE, work).await.ok().flatten().ok_or_else(locked)??;
    if known.is_none() {
        let id = device_id(&key);
        vault.with(move |vault| vault.replica().set_device_id(id)).await?;
    }
    Ok(key)
}

enum Place {
    Keyring,
    File(PathBuf),
}

impl Place {
    fn create(&self) -> Result<SecretKey> {
        let key = SecretKey::generate();
        // As text, since some keyrings hold nothing else.
        let text = HEXLOWER.encode(&key.to_bytes());
        match self {
            Self::Keyring => entry(device_id(&key))
                .and_then(|entry| entry.set_password(&text))
                .map_err(|error| keyring_fault(&error, true))?,
            Self::File(path) => {
                write_private(path, &text).map_err(|error| file_fault(path, &error))?
            }
        }
        Ok(key)
    }

    fn load(&self, id: DeviceId) -> Result<SecretKey> {
        let text = match self {
            Self::Keyring => entry(id)
                .and_then(|entry| entry.get_password())
                .map_err(|error| keyring_fault(&error, false))?,
            Self::File(path) => {
                fs::read_to_string(path).map_err(|error| file_fault(path, &error))?
            }
        };
        let bytes = HEXLOWER.decode(text.trim().as_bytes()).ok().and_then(|b| b.try_into().ok());
        let key = bytes.map(|bytes| SecretKey::from_bytes(&bytes));
        key.filter(|key| device_id(key) == id).ok_or_else(|| {
            unavailable("the stored key is not this device's. Restore it from a backup")
        })
    }
}

fn entry(id: DeviceId) -> keyring::Result<keyring::Entry> {
    keyring::Entry::new(KEYRING_SERVICE, &format!("device-{id}"))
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

fn unavailable(cause: &str) -> Error {
    let message = format!("Sync needs this device's key, but {cause}. Memories keep working here.");
    ErrorCode::KeyringUnavailable.because(message)
}

fn locked() -> Error {
    unavailable("the keyring is locked. Unlock it, then try again or choose \"Sync now\"")
}

fn file_fault(path: &Path, error: &io::Error) -> Error {
    unavailable(&format!("{} cannot be used: {error}", path.display()))
}

fn keyring_fault(error: &keyring::Error, is_new: bool) -> Error {
    let alternative = match is_new {
        true => ", or keep the key in a file with `vouchsafe init --keystore file`",
        false => "",
    };
    match error {
        keyring::Error::NoStorageAccess(_) if !is_new => locked(),
        keyring::Error::NoStorageAccess(_) => unavailable(&format!(
            "the keyring is locked or not set up. Unlock it and try again{alternative}"
        )),
        keyring::Error::NoEntry => unavailable(
            "the keyring no longer holds it. Restore the keyring from a backup, or pair a new vault",
        ),
        // The keyring library remembers that it found none, hence the restart.
        keyring::Error::NoDefaultStore => unavailable(&format!(
            "no keyring is running. Start one, such as GNOME Keyring or KWallet, and restart \
             Vouchsafe{alternative}"
        )),
        other => {
            unavailable(&format!("the keyring failed ({other}). Restart Vouchsafe{alternative}"))
        }
    }
}
