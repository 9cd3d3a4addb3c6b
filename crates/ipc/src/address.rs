//! Where a vault's service listens. It follows from the vault's path alone, because clients strip
//! the environment of the servers that they start.

use std::io;
use std::path::{Path, PathBuf};

use interprocess::local_socket::{GenericFilePath, Name, ToFsName};

#[derive(Clone, Debug)]
pub struct Address {
    home: PathBuf,
}

impl Address {
    /// `home` must be the real path of an open vault.
    pub fn of(home: &Path) -> Self {
        Self { home: home.to_owned() }
    }

    pub(crate) fn home(&self) -> &Path {
        &self.home
    }

    pub fn name(&self) -> io::Result<Name<'static>> {
        self.path()?.to_fs_name::<GenericFilePath>()
    }

    fn fingerprint(&self) -> String {
        blake3::hash(self.home.as_os_str().as_encoded_bytes()).to_hex()[..32].to_owned()
    }

    #[cfg(unix)]
    fn path(&self) -> io::Result<PathBuf> {
        use std::fs::DirBuilder;
        use std::os::unix::fs::{DirBuilderExt, MetadataExt};

        /// A socket's path holds 104 bytes on macOS, and 108 on Linux.
        const MAX_PATH_BYTES: usize = 100;

        let vault = self.home.metadata()?;
        let beside_vault = self.home.join("service.sock");
        if beside_vault.as_os_str().len() <= MAX_PATH_BYTES && vault.mode() & 0o077 == 0 {
            return Ok(beside_vault);
        }
        let folder = PathBuf::from(format!("/tmp/vouchsafe-{}", vault.uid()));
        DirBuilder::new().recursive(true).mode(0o700).create(&folder)?;
        let made = folder.symlink_metadata()?;
        if !made.is_dir() || made.uid() != vault.uid() || made.mode() & 0o077 != 0 {
            return Err(io::Error::other(format!(
                "{} is not private to this user",
                folder.display()
            )));
        }
        Ok(folder.join(self.fingerprint()))
    }

    /// By default, only the user who made a named pipe and administrators can write to it.
    #[cfg(windows)]
    pub(crate) fn path(&self) -> io::Result<PathBuf> {
        Ok(format!(r"\\.\pipe\vouchsafe-{}", self.fingerprint()).into())
    }
}
