//! The folder on disk. A file is named by the hash of its bytes and never changed, so no two devices
//! write the same one, and a half-copied one gives itself away. Other files are left alone.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::SystemTime;

use vouchsafe_core::refusal::SyncRefusal;
use vouchsafe_core::refusal::sync::FolderFileProblem as Problem;
use vouchsafe_core::{Error, Result};
use vouchsafe_platform::read_at_most;

const EXTENSION: &str = ".vouchsafe";
/// In the name of a file that is for some members only, so that the others see no fault in it.
const FOR_SOME: &str = ".some";
const HASH_DIGITS: usize = 32;
const MAX_FILE_MEGABYTES: u64 = 16;

/// The files of the folder, by the hash in their names.
pub(super) type Listing = BTreeMap<String, Vec<Copy>>;

/// A file under its own name, or under one that a cloud drive gave it.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Copy {
    pub name: String,
    pub size: u64,
    pub modified: Option<SystemTime>,
    /// What iCloud leaves in place of a file that it has not downloaded.
    pub is_placeholder: bool,
}

impl Copy {
    pub fn is_for_some(&self) -> bool {
        self.name.contains(FOR_SOME)
    }
}

pub(super) struct Files(pub PathBuf);

fn hash_of(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_hex()[..HASH_DIGITS].to_owned()
}

/// The hash that a name starts with, and whether the name is a placeholder's.
fn read_name(name: &str) -> Option<(&str, bool)> {
    let hidden = name.strip_prefix('.').filter(|rest| rest.ends_with(".icloud"));
    let hash = hidden.unwrap_or(name).get(..HASH_DIGITS)?;
    let is_ours = name.contains(EXTENSION) && hash.bytes().all(|byte| byte.is_ascii_hexdigit());
    is_ours.then_some((hash, hidden.is_some()))
}

impl Files {
    pub fn list(&self) -> Result<Listing> {
        let mut listing = Listing::new();
        for entry in fs::read_dir(&self.0).map_err(|error| self.failure(&error))? {
            let entry = entry.map_err(|error| self.failure(&error))?;
            let name = entry.file_name().to_string_lossy().into_owned();
            if let Some((hash, is_placeholder)) = read_name(&name)
                && let Some(metadata) = entry.metadata().ok().filter(fs::Metadata::is_file)
            {
                let copies = listing.entry(hash.to_owned()).or_default();
                copies.push(Copy {
                    name,
                    size: metadata.len(),
                    modified: metadata.modified().ok(),
                    is_placeholder,
                });
                copies.sort_by_key(|copy| (copy.is_placeholder, copy.name.len()));
            }
        }
        Ok(listing)
    }

    /// The bytes of the first copy that is whole, and that copy.
    pub fn read<'a>(
        &self,
        hash: &str,
        copies: &'a [Copy],
    ) -> std::result::Result<(Vec<u8>, &'a Copy), Problem> {
        let mut problem = Problem::Placeholder;
        for copy in copies.iter().filter(|copy| !copy.is_placeholder) {
            match read_at_most(&self.0.join(&copy.name), MAX_FILE_MEGABYTES) {
                Ok(bytes) if hash_of(&bytes) == hash => return Ok((bytes, copy)),
                Ok(_) => problem = Problem::Damaged,
                Err(error) if error.kind() == io::ErrorKind::FileTooLarge => {
                    problem = Problem::TooLarge
                }
                Err(_) => problem = Problem::Unreadable,
            }
        }
        Err(problem)
    }

    /// Writes a new file whole or not at all, and returns its hash. Each device has one scratch
    /// name, told apart by `tag`, so that crashes leave no pile of them.
    pub fn write(&self, bytes: &[u8], tag: &[u8], is_for_some: bool) -> Result<(String, Copy)> {
        let (hash, scratch) = (hash_of(bytes), self.0.join(format!(".{}.tmp", hash_of(tag))));
        let name = format!("{hash}{}{EXTENSION}", if is_for_some { FOR_SOME } else { "" });
        let written = || -> io::Result<_> {
            let mut file = File::create(&scratch)?;
            file.write_all(bytes)?;
            file.sync_all()?;
            drop(file);
            vouchsafe_platform::rename(&scratch, self.0.join(&name))?;
            // On disk before older files are deleted.
            vouchsafe_platform::sync_folder(&self.0);
            Ok(self.0.join(&name).metadata()?.modified().ok())
        };
        let modified = written().map_err(|error| {
            fs::remove_file(&scratch).ok();
            self.failure(&error)
        })?;
        Ok((hash, Copy { name, size: bytes.len() as u64, modified, is_placeholder: false }))
    }

    pub fn delete(&self, copies: &[Copy]) -> Result<()> {
        copies.iter().try_for_each(|copy| match fs::remove_file(self.0.join(&copy.name)) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(self.failure(&error)),
            _ => Ok(()),
        })
    }

    fn failure(&self, error: &io::Error) -> Error {
        let path = self.0.display().to_string();
        Error::from(match error.kind() {
            io::ErrorKind::NotFound => SyncRefusal::FolderMissing { path },
            _ => SyncRefusal::FolderUnusable { path, cause: error.into() },
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_recognised_as_cloud_drives_change_them() {
        let hash = "0123456789abcdef0123456789abcdef";
        for (name, expected) in [
            ("#.vouchsafe", Some(false)),
            ("# (conflicted copy 2027-01-01).vouchsafe", Some(false)),
            ("#.sync-conflict-20270101-120000-ABCDEFG.vouchsafe", Some(false)),
            ("#.vouchsafe (1)", Some(false)),
            (".#.vouchsafe.icloud", Some(true)),
            (".syncthing.#.vouchsafe.tmp", None),
            ("._#.vouchsafe", None),
            ("#.jpg", None),
            ("notes.vouchsafe", None),
        ] {
            assert_eq!(read_name(&name.replace('#', hash)), expected.map(|p| (hash, p)), "{name}");
        }
    }
}
