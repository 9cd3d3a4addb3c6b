//! Writes a file so that a crash leaves the old contents or the new, never a part.

use std::fs::{self, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile};

/// How the names of files that are still being written begin.
const UNFINISHED: &str = ".vouchsafe-";
const RANDOM_BYTES: usize = 6;
const MAX_LINKS: usize = 40;

/// Replaces what `path` leads to, keeping any link to it and its permissions. A new file is
/// private to the user.
pub fn replace_file(path: &Path, contents: &[u8]) -> io::Result<()> {
    replace_file_with(path, |file| file.write_all(contents))
}

/// Like [`replace_file`], for contents that are written bit by bit.
pub fn replace_file_with(
    path: &Path,
    write: impl FnOnce(&mut fs::File) -> io::Result<()>,
) -> io::Result<()> {
    let target = end_of_links(path)?;
    remove_unfinished(folder_of(&target));
    let mut file = unfinished_beside(&target, &mut Builder::new())?;
    write(file.as_file_mut())?;
    file.as_file().sync_all()?;
    file.persist(target).map(drop).map_err(|failure| failure.error)
}

/// An empty file that is to take the place of `target`, and has its permissions. It is locked for as
/// long as it is open, so that [`remove_unfinished`] spares it.
pub fn unfinished_beside(target: &Path, builder: &mut Builder) -> io::Result<NamedTempFile> {
    let permissions = target.metadata().ok().map(|present| present.permissions());
    if permissions.as_ref().is_some_and(|permissions| permissions.readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    let file =
        builder.prefix(UNFINISHED).rand_bytes(RANDOM_BYTES).tempfile_in(folder_of(target))?;
    // Some file systems have no permissions to set, and some no locks.
    permissions.map(|permissions| file.as_file().set_permissions(permissions));
    file.as_file().try_lock().ok();
    Ok(file)
}

/// Removes what killed writes left in a folder, which may hold words that have been forgotten since.
pub fn remove_unfinished(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let random = name.to_str().and_then(|name| name.strip_prefix(UNFINISHED));
        let is_in_use = |file: fs::File| matches!(file.try_lock(), Err(TryLockError::WouldBlock));
        if random.is_some_and(|it| it.len() == RANDOM_BYTES && it.chars().all(char::is_alphanumeric))
            // An empty one may be about to be locked.
            && entry.metadata().is_ok_and(|found| found.is_file() && found.len() > 0)
            && !fs::File::open(entry.path()).is_ok_and(is_in_use)
        {
            fs::remove_file(entry.path()).ok();
        }
    }
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Unlike `canonicalize`, this also follows a link to a file that is not there yet.
pub fn end_of_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(next) = fs::read_link(&path) else { return Ok(path) };
        path = path.parent().unwrap_or(Path::new("")).join(next);
    }
    Err(io::Error::other("its links go round in a circle"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_a_killed_write_left_is_removed() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        let mut under_way = unfinished_beside(&path("a.md"), &mut Builder::new()).unwrap();
        under_way.write_all(b"half").unwrap();
        for name in [".vouchsafe-Ab12Cd", ".vouchsafe-notes.md"] {
            fs::write(path(name), "words").unwrap();
        }
        replace_file(&path("b.md"), b"new").unwrap();
        assert!(under_way.path().exists() && path(".vouchsafe-notes.md").exists());
        assert!(!path(".vouchsafe-Ab12Cd").exists());
    }
}
