//! The vault's folder.

use std::io;
use std::path::{Path, PathBuf};

use vouchsafe_platform::as_typed;

use super::relocation::Relocation;
use crate::refusal::UpkeepRefusal;
use crate::{Error, Result};

const DATABASE: &str = "vault.db";

/// The folder that a flag names, else `VOUCHSAFE_HOME`, else the default. No shell reads a client's
/// configuration, so the variable may come empty, and a `~` unexpanded.
pub fn choose_home(flag: Option<PathBuf>) -> Result<PathBuf> {
    let variable = || std::env::var_os("VOUCHSAFE_HOME").filter(|set| !set.is_empty());
    flag.or_else(|| variable().map(PathBuf::from))
        .map_or_else(default_home, |named| Ok(follow_home(&as_typed(&named))))
}

/// Where the vault that was in `named` is now.
pub fn follow_home(named: &Path) -> PathBuf {
    Relocation::of_this_user().map_or_else(|| named.into(), |places| places.follow(named).into())
}

/// Moves the vault in `home` out of Windows' AppData, and returns where to. It fails while any
/// program has the vault open, which is then still good where it is. Not for a process that a
/// client starts, whose view of AppData may not be the real one.
pub fn relocate_home(home: &Path) -> io::Result<Option<PathBuf>> {
    let Some(places) = Relocation::of_this_user() else { return Ok(None) };
    Ok(places.carry_out(home)?.then_some(places.present))
}

/// In the platform's data folder, but on Windows in the user's own.
fn default_home() -> Result<PathBuf> {
    if let Some(places) = Relocation::of_this_user() {
        return Ok(places.default_home().into());
    }
    let data = vouchsafe_platform::data_folder().filter(|_| !cfg!(windows));
    data.map(|data| data.join("vouchsafe")).ok_or_else(|| UpkeepRefusal::NoDataFolder.into())
}

pub(crate) fn database_in(home: &Path) -> PathBuf {
    home.join(DATABASE)
}

/// Makes the folder, private to the user, if it holds no vault yet. Returns its real path.
pub(crate) fn prepare(home: &Path) -> Result<PathBuf> {
    // It may have moved since it was chosen.
    let home = &follow_home(home);
    if home.is_file() {
        return Err(UpkeepRefusal::HomeIsAFile { path: home.into() }.into());
    }
    let refusal = |error: io::Error| match error.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::ReadOnlyFilesystem => {
            Error::of_the_folder(error)
        }
        _ => UpkeepRefusal::HomeUnusable { path: home.into(), cause: error.into() }.into(),
    };
    if !database_in(home).exists() {
        vouchsafe_platform::create_folder(home).map_err(refusal)?;
        if !make_private(home).map_err(refusal)? {
            return Err(UpkeepRefusal::HomeIsShared { path: home.into() }.into());
        }
    }
    // SQLite needs a long path in the form that Windows gives it.
    dunce::canonicalize(home).map_err(refusal)
}

/// False for a folder that all users share, which is left as it is.
#[cfg(unix)]
fn make_private(home: &Path) -> io::Result<bool> {
    use std::fs;
    use std::os::unix::fs::PermissionsExt;
    const STICKY: u32 = 0o1000;
    if fs::metadata(home)?.permissions().mode() & STICKY != 0 {
        return Ok(false);
    }
    fs::set_permissions(home, fs::Permissions::from_mode(0o700)).map(|()| true)
}

/// A folder under the user's profile inherits the profile's private access list.
#[cfg(not(unix))]
fn make_private(_: &Path) -> io::Result<bool> {
    Ok(true)
}
