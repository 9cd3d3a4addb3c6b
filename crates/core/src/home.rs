//! The vault's folder.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use crate::{Error, Result};

const DATABASE: &str = "vault.db";

/// The platform's data folder. On Windows it is the local one: a roaming profile would copy the
/// vault, device identity and all, to other machines.
pub fn default_home() -> Result<PathBuf> {
    let data = dirs::data_local_dir();
    data.map(|data| data.join("vouchsafe"))
        .ok_or_else(|| Error::unavailable("this user has no data folder. Pass --home"))
}

pub(crate) fn database_in(home: &Path) -> PathBuf {
    home.join(DATABASE)
}

/// Makes the folder, private to the user, if it holds no vault yet. Returns its real path.
pub(crate) fn prepare(home: &Path) -> Result<PathBuf> {
    let prepared = || -> io::Result<PathBuf> {
        if !database_in(home).exists() {
            fs::create_dir_all(home)?;
            make_private(home)?;
        }
        dunce::canonicalize(home)
    };
    prepared().map_err(|error| Error::unavailable(format!("{}: {error}", home.display())))
}

#[cfg(unix)]
fn make_private(home: &Path) -> io::Result<()> {
    use std::os::unix::fs::PermissionsExt;
    const STICKY: u32 = 0o1000;
    if fs::metadata(home)?.permissions().mode() & STICKY != 0 {
        return Err(io::Error::other("all users share it. Give the vault a folder of its own"));
    }
    fs::set_permissions(home, fs::Permissions::from_mode(0o700))
}

/// A folder under the user's profile inherits the profile's private access list.
#[cfg(not(unix))]
fn make_private(_: &Path) -> io::Result<()> {
    Ok(())
}
