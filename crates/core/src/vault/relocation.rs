//! On Windows, 0.1.0 kept the vault in AppData. There a packaged app such as Claude Desktop has its
//! children's new files put elsewhere, SQLite's log among them, so a vault that is there is moved.

use std::path::{Path, PathBuf};
use std::{fs, io};

use vouchsafe_platform::{is_open, real_path};

use super::home::database_in;

/// The two places of the default vault.
pub(super) struct Relocation {
    pub former: PathBuf,
    pub present: PathBuf,
}

impl Relocation {
    /// Nothing, but on Windows.
    pub fn of_this_user() -> Option<Self> {
        if !cfg!(windows) {
            return None;
        }
        let home = std::env::home_dir().filter(|home| home.is_absolute())?;
        let local = vouchsafe_platform::data_folder()?;
        Some(Self { former: local.join("vouchsafe"), present: home.join(".vouchsafe") })
    }

    /// The former folder for as long as the only vault is there.
    pub fn default_home(&self) -> &Path {
        if self.is_due() { &self.former } else { &self.present }
    }

    /// Clients' settings and the login entry go on naming the former folder.
    pub fn follow<'a>(&'a self, named: &'a Path) -> &'a Path {
        if self.is_former(named) && !database_in(named).exists() { &self.present } else { named }
    }

    /// Moves the vault in `home`, if that is the one to move. One rename does it, so that it is
    /// never in both places, nor half in each. Returns whether it moved.
    pub fn carry_out(&self, home: &Path) -> io::Result<bool> {
        // Clients start the copy of the program that is in `bin` by its path.
        if !self.is_former(home) || !self.is_due() || self.former.join("bin").exists() {
            return Ok(false);
        }
        if is_open(&database_in(&self.former)) {
            return Err(io::ErrorKind::ResourceBusy.into());
        }
        if self.present.is_symlink() {
            return Ok(false);
        }
        // Only an empty folder gives way.
        fs::remove_dir(&self.present).ok();
        fs::rename(&self.former, &self.present)?;
        // In the way of 0.1.0's lock, or that version would start an empty vault here.
        fs::create_dir_all(self.former.join("vault.lock")).ok();
        let note = format!("The vault is now in {}\r\n", self.present.display());
        fs::write(self.former.join("MOVED.txt"), note).ok();
        Ok(true)
    }

    fn is_due(&self) -> bool {
        database_in(&self.former).exists() && !database_in(&self.present).exists()
    }

    /// However it is spelt, and whether or not anything is there.
    fn is_former(&self, path: &Path) -> bool {
        let parent = |path: &Path| real_path(path.parent()?).ok();
        let name = path.file_name().zip(self.former.file_name());
        name.is_some_and(|(name, former)| name.eq_ignore_ascii_case(former))
            && parent(path).is_some_and(|folder| Some(folder) == parent(&self.former))
    }
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;
    use crate::Vault;

    /// With a vault, a key and a backup in the former folder.
    fn laptop() -> (TempDir, Relocation) {
        let user = TempDir::new().unwrap();
        let former = user.path().join("Local").join("vouchsafe");
        Vault::open(&former).unwrap();
        fs::create_dir_all(former.join("backups")).unwrap();
        for name in ["device.key", "backups/monday"] {
            fs::write(former.join(name), name).unwrap();
        }
        let present = user.path().join(".vouchsafe");
        (user, Relocation { former, present })
    }

    #[test]
    fn a_vault_moves_whole_and_its_former_name_leads_to_it() {
        let (_user, places) = laptop();
        let Relocation { former, present } = &places;
        assert_eq!([places.default_home(), places.follow(former)], [former, former]);
        let database = fs::read(database_in(former)).unwrap();
        fs::create_dir(present).unwrap();

        assert!(places.carry_out(former).unwrap());
        assert_eq!(fs::read(database_in(present)).unwrap(), database);
        assert!(present.join("device.key").exists() && present.join("backups/monday").exists());
        let respelt = former.with_file_name(".").join("Vouchsafe");
        assert_eq!([places.default_home(), places.follow(&respelt)], [present, present]);
        assert!(!places.carry_out(former).unwrap());
        assert!(Vault::open(former).is_err() && !Vault::exists(former));
    }

    #[test]
    fn nothing_is_moved_over_and_no_other_vault_is_touched() {
        let (user, places) = laptop();
        let Relocation { former, present } = &places;
        let other = user.path().join("vouchsafe");
        assert!(!places.carry_out(&other).unwrap() && places.follow(&other) == other);

        fs::create_dir(present).unwrap();
        fs::write(present.join("notes.md"), "").unwrap();
        assert!(places.carry_out(former).is_err() && places.default_home() == former);

        Vault::open(present).unwrap();
        assert!(!places.carry_out(former).unwrap());
        assert_eq!([places.default_home(), places.follow(former)], [present, former]);
    }

    #[test]
    fn a_vault_stays_while_clients_start_the_program_in_it() {
        let (_user, places) = laptop();
        fs::create_dir(places.former.join("bin")).unwrap();
        assert!(!places.carry_out(&places.former).unwrap());
    }

    #[cfg(windows)]
    #[test]
    fn a_vault_stays_in_use_where_it_is_until_all_have_let_go() {
        let (_user, places) = laptop();
        let held = Vault::open(&places.former).unwrap();
        assert!(places.carry_out(&places.former).is_err());
        assert_eq!(places.default_home(), places.former);
        drop(held);
        assert!(places.carry_out(&places.former).unwrap());
    }
}
