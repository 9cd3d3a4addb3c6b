//! Writes a file so that a crash leaves the old contents or the new, never a part.

use std::fs;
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
    put_in_place(file, &target)?;
    crate::sync_folder(folder_of(&target));
    Ok(())
}

/// Renames a finished file over `target`, or else deletes it.
pub fn put_in_place(file: NamedTempFile, target: &Path) -> io::Result<()> {
    // On Windows, its own `persist` fails for any reader of the target, even one that allows it.
    let (_open, path) = file.keep()?;
    rename(&path, target).inspect_err(|_| drop(fs::remove_file(&path)))
}

/// On Windows it waits a little for a reader, an indexer or a virus scanner to let go of either.
pub fn rename(from: impl AsRef<Path>, to: impl AsRef<Path>) -> io::Result<()> {
    #[cfg(windows)]
    for milliseconds in [1, 4, 15, 30, 50, 100, 200, 200, 200, 200] {
        match fs::rename(&from, &to) {
            Err(error) if crate::windows::may_be_in_use(&error) => {
                std::thread::sleep(std::time::Duration::from_millis(milliseconds));
            }
            outcome => return outcome,
        }
    }
    fs::rename(from, to)
}

/// Whether some program has the file open. Only Windows says; elsewhere it must hold a lock too.
pub fn is_open(path: &Path) -> bool {
    #[cfg(windows)]
    return crate::windows::is_open(path);
    #[cfg(unix)]
    fs::File::open(path)
        .is_ok_and(|file| matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock)))
}

/// An empty file that is to take the place of `target`, and has its permissions. For as long as it
/// [is open](is_open), [`remove_unfinished`] spares it.
pub fn unfinished_beside(target: &Path, builder: &mut Builder) -> io::Result<NamedTempFile> {
    let permissions = target.metadata().ok().map(|present| present.permissions());
    if permissions.as_ref().is_some_and(|permissions| permissions.readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    let file =
        builder.prefix(UNFINISHED).rand_bytes(RANDOM_BYTES).tempfile_in(folder_of(target))?;
    // Some file systems have no permissions to set, and some no locks.
    permissions.map(|permissions| file.as_file().set_permissions(permissions));
    // On Windows a lock would keep readers out, once it has taken its place.
    #[cfg(unix)]
    file.as_file().try_lock().ok();
    Ok(file)
}

/// Removes what killed writes left in a folder, which may hold words that have been forgotten since.
pub fn remove_unfinished(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let random = name.to_str().and_then(|name| name.strip_prefix(UNFINISHED));
        if random.is_some_and(|it| it.len() == RANDOM_BYTES && it.chars().all(char::is_alphanumeric))
            // An empty one may be about to be locked.
            && entry.metadata().is_ok_and(|found| found.is_file() && found.len() > 0)
            && !is_open(&entry.path())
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
    fn a_reader_that_soon_lets_go_does_not_fail_a_write() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("AGENTS.md");
        fs::write(&path, "old").unwrap();
        let mut options = fs::File::options();
        // As most programs open a file, which keeps it from being replaced.
        #[cfg(windows)]
        std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, 1);
        let reader = options.read(true).open(&path).unwrap();
        let write = |file: &mut fs::File| {
            std::thread::spawn(move || {
                std::thread::sleep(std::time::Duration::from_millis(30));
                drop(reader);
            });
            file.write_all(b"new")
        };
        replace_file_with(&path, write).unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
    }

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
