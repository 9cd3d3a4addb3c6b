//! The vault's folder.

use std::path::{Path, PathBuf};
use std::{fs, io};

use vouchsafe_platform::as_typed;

use crate::{Error, Result};

const DATABASE: &str = "vault.db";

/// The folder that a flag names, else `VOUCHSAFE_HOME`, else the default. No shell reads a client's
/// configuration, so the variable may come empty, and a `~` unexpanded.
pub fn choose_home(flag: Option<PathBuf>) -> Result<PathBuf> {
    let variable = || std::env::var_os("VOUCHSAFE_HOME").filter(|set| !set.is_empty());
    flag.or_else(|| variable().map(PathBuf::from))
        .map_or_else(default_home, |named| Ok(as_typed(&named)))
}

/// The platform's data folder. On Windows it is the local one: a roaming profile would copy the
/// vault, device identity and all, to other machines.
fn default_home() -> Result<PathBuf> {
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
        if home.is_file() {
            return Err(io::Error::other("it is a file, not a folder"));
        }
        if !database_in(home).exists() {
            fs::create_dir_all(home)?;
            make_private(home)?;
        }
        dunce::canonicalize(home)
    };
    prepared().map_err(|error| match error.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::ReadOnlyFilesystem => {
            Error::of_the_folder(error)
        }
        _ => Error::unavailable(format!("{}: {error}", home.display())),
    })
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
