//! Reads and replaces files that an editor may be saving at the same moment.

use std::fs::{self, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use tempfile::NamedTempFile;
use vouchsafe_platform::{
    FileStamp, has_other_names, put_in_place, read_at_most, rename, unfinished_beside,
};

use crate::hash;

const MAX_FILE_MEGABYTES: u64 = 100;
/// Each line costs more memory than a short one has bytes.
const MAX_LINES: usize = 1_000_000;

/// A [`FileStamp`] as the vault notes it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StampHash {
    pub hash: i64,
    is_settled: bool,
}

impl StampHash {
    pub fn of(metadata: &Metadata) -> Self {
        let stamp = FileStamp::of(metadata);
        Self { hash: hash([format!("{stamp:?}")]), is_settled: stamp.is_settled() }
    }

    /// Nothing, while another change could still leave the same stamp.
    pub fn settled(self) -> Option<i64> {
        self.is_settled.then_some(self.hash)
    }
}

/// Nothing, if there is no such file.
pub fn read(path: &Path) -> io::Result<Option<Vec<u8>>> {
    let lines = |bytes: &[u8]| {
        let ends = b"\n\r".map(|end| bytes.iter().filter(|byte| **byte == end).count());
        ends[0].max(ends[1])
    };
    match read_at_most(path, MAX_FILE_MEGABYTES) {
        Ok(bytes) if bytes.len() > MAX_LINES && lines(&bytes) > MAX_LINES => {
            Err(io::Error::new(ErrorKind::FileTooLarge, "it has more than a million lines"))
        }
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        bytes => bytes.map(Some),
    }
}

/// Who may read a file that is made anew.
#[derive(Clone, Copy, PartialEq)]
pub enum Readers {
    Owner,
    /// As for any other file of the user's.
    Usual,
}

/// Replaces a file only if it still holds `expected`. Returns whether it did.
pub fn replace(
    path: &Path,
    expected: Option<&[u8]>,
    contents: &[u8],
    readers: Readers,
) -> io::Result<bool> {
    let mut builder = tempfile::Builder::new();
    if readers == Readers::Usual {
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    }
    let mut new = unfinished_beside(path, &mut builder)?;
    new.write_all(contents)?;
    new.as_file().sync_all()?;

    if read(path)?.as_deref() != expected {
        return Ok(false);
    }
    let is_replaced = match expected {
        Some(expected) => swap_in(new, path, expected, contents),
        None => match new.persist_noclobber(path) {
            Err(failure) if failure.error.kind() == ErrorKind::AlreadyExists => Ok(false),
            outcome => outcome.map(|_| true).map_err(|failure| failure.error),
        },
    };
    // After a power cut, the old page would pass for the owner's edit of the new one.
    path.parent().into_iter().for_each(vouchsafe_platform::sync_folder);
    is_replaced
}

/// Like [`replace`], but a file with several names keeps them all, as it is written in place.
pub fn replace_under_every_name(
    path: &Path,
    expected: Option<&[u8]>,
    contents: &[u8],
    readers: Readers,
) -> io::Result<bool> {
    if has_other_names(path) {
        let is_expected = read(path)?.as_deref() == expected;
        if is_expected {
            // Cut to length only afterwards, so that a full disk does not leave it empty.
            let mut file = fs::OpenOptions::new().write(true).open(path)?;
            file.write_all(contents)?;
            file.set_len(contents.len() as u64)?;
            file.sync_all()?;
        }
        return Ok(is_expected);
    }
    replace(path, expected, contents, readers)
}

/// Removes a file only if it still holds `expected`. Returns whether it did.
pub fn remove(path: &Path, expected: &[u8]) -> io::Result<bool> {
    let aside = unfinished_beside(path, &mut tempfile::Builder::new())?.into_temp_path();
    rename(path, &aside)?;
    let is_expected = fs::read(&aside)? == expected;
    if !is_expected {
        // If this fails, a later save has taken its place.
        aside.persist_noclobber(path).ok();
    } else {
        drop(aside);
    }
    path.parent().into_iter().for_each(vouchsafe_platform::sync_folder);
    Ok(is_expected)
}

/// A save can land between a look at the file and a rename over it. Exchanging the two files shows
/// what was really replaced, so that it can be put back.
fn swap_in(new: NamedTempFile, path: &Path, expected: &[u8], contents: &[u8]) -> io::Result<bool> {
    match exchange(new.path(), path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(false),
        Err(_) => return put_in_place(new, path).map(|()| true),
        Ok(()) => {}
    }
    let mut taken_out = fs::read(new.path())?;
    if taken_out == expected {
        return Ok(true);
    }
    let mut put_in = contents.to_vec();
    loop {
        match exchange(new.path(), path) {
            // Moved away for yet another save, which takes the place of this one.
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(false),
            outcome => outcome?,
        }
        let displaced = fs::read(new.path())?;
        if displaced == put_in {
            return Ok(false);
        }
        (put_in, taken_out) = (taken_out, displaced);
    }
}

#[cfg(any(target_os = "linux", target_os = "macos"))]
fn exchange(one: &Path, other: &Path) -> io::Result<()> {
    use rustix::fs::{CWD, RenameFlags, renameat_with};
    Ok(renameat_with(CWD, one, CWD, other, RenameFlags::EXCHANGE)?)
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn exchange(_: &Path, _: &Path) -> io::Result<()> {
    Err(ErrorKind::Unsupported.into())
}

#[cfg(all(test, any(target_os = "linux", target_os = "macos")))]
mod tests {
    use super::*;

    #[test]
    fn a_save_that_lands_after_the_last_look_is_put_back() {
        let folder = tempfile::tempdir().unwrap();
        let (path, new) = (folder.path().join("page.md"), NamedTempFile::new_in(&folder).unwrap());
        fs::write(&new, "ours").unwrap();
        fs::write(&path, "saved just now").unwrap();
        assert!(!swap_in(new, &path, b"as it was read", b"ours").unwrap());
        assert_eq!(fs::read_to_string(&path).unwrap(), "saved just now");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}
