//! Where the model is kept: once for each user, whatever the number of vaults.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use sha2::{Digest, Sha256};

use crate::release::{PARTS, Part, short_name};
use crate::{ModelError, Result};

pub(crate) const CHUNK_BYTES: usize = 256 << 10;
/// Asking whether an installation is under way takes the lock for an instant.
const LOCK_ATTEMPTS: u32 = 10;

#[derive(Clone, Debug)]
pub struct ModelFolder {
    path: PathBuf,
}

impl ModelFolder {
    /// In `VOUCHSAFE_MODELS`, or else in the platform's data folder.
    pub fn of_user() -> Result<Self> {
        let chosen = std::env::var_os("VOUCHSAFE_MODELS").filter(|set| !set.is_empty());
        let default = || Some(vouchsafe_platform::data_folder()?.join("vouchsafe-models"));
        let models = chosen.map(PathBuf::from).or_else(default).ok_or(ModelError::NoFolder)?;
        Ok(Self::within(&models))
    }

    pub fn within(models: &Path) -> Self {
        Self { path: models.join(short_name()) }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// It may be damaged even so.
    pub fn is_installed(&self) -> bool {
        // The last part to be installed stands for the whole.
        self.files().last().is_some_and(|file| file.exists())
    }

    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        PARTS.iter().map(|part| self.file(part))
    }

    /// How much of the model is here, with what an unfinished installation has fetched.
    pub fn bytes_present(&self) -> u64 {
        let size = |path: PathBuf| Some(path.metadata().ok()?.len());
        PARTS.iter().filter_map(|part| size(self.partial(part)).or(size(self.file(part)))).sum()
    }

    pub fn is_installing(&self) -> bool {
        File::open(self.lock_file())
            .is_ok_and(|lock| matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }

    /// Finds a file that is missing or cut short, without reading any.
    pub fn check_sizes(&self) -> Result<()> {
        PARTS.iter().try_for_each(|part| match self.file(part).metadata() {
            Ok(file) if file.len() == part.bytes => Ok(()),
            Ok(_) => Err(ModelError::damaged(format!("{} has the wrong size", part.name))),
            Err(_) => Err(ModelError::damaged(format!("{} is missing", part.name))),
        })
    }

    /// Reads every file, and compares it with its checksum.
    pub fn verify(&self) -> Result<()> {
        self.check_sizes()?;
        PARTS.iter().try_for_each(|part| {
            let path = self.file(part);
            match is_intact(&path, part).map_err(ModelError::at(&path))? {
                true => Ok(()),
                false => Err(ModelError::damaged(format!("{} fails its checksum", part.name))),
            }
        })
    }

    /// Deletes the model, and any unfinished download of it.
    pub fn remove(&self) -> Result<()> {
        if !self.path.exists() {
            return Ok(());
        }
        let _lock = self.lock()?;
        fs::remove_dir_all(&self.path).map_err(ModelError::at(&self.path))
    }

    /// Makes the folder, and keeps other installers out until the result is dropped.
    pub(crate) fn lock(&self) -> Result<File> {
        fs::create_dir_all(&self.path).map_err(ModelError::at(&self.path))?;
        let path = self.lock_file();
        let lock = File::create(&path).map_err(ModelError::at(&path))?;
        for _ in 0..LOCK_ATTEMPTS {
            match lock.try_lock() {
                Ok(()) => return Ok(lock),
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(20)),
                Err(TryLockError::Error(cause)) => return Err(ModelError::at(&path)(cause)),
            }
        }
        Err(ModelError::Busy)
    }

    pub(crate) fn file(&self, part: &Part) -> PathBuf {
        self.path.join(part.name)
    }

    pub(crate) fn partial(&self, part: &Part) -> PathBuf {
        self.path.join(format!("{}.part", part.name))
    }

    fn lock_file(&self) -> PathBuf {
        self.path.with_extension("lock")
    }
}

pub(crate) fn is_intact(path: &Path, part: &Part) -> io::Result<bool> {
    let mut file = File::open(path)?;
    if file.metadata()?.len() != part.bytes {
        return Ok(false);
    }
    let (mut hash, mut chunk) = (Sha256::new(), vec![0; CHUNK_BYTES]);
    while let read @ 1.. = file.read(&mut chunk)? {
        hash.update(&chunk[..read]);
    }
    let hex: String = hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect();
    Ok(hex == part.sha256)
}
