//! Writes a file so that a crash leaves the old contents or the new, never a part.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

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
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty());
    let mut file = tempfile::Builder::new()
        .prefix(".vouchsafe-")
        .tempfile_in(folder.unwrap_or(Path::new(".")))?;
    if let Ok(present) = target.metadata() {
        if present.permissions().readonly() {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        }
        file.as_file().set_permissions(present.permissions())?;
    }
    write(file.as_file_mut())?;
    file.as_file().sync_all()?;
    file.persist(target).map(drop).map_err(|failure| failure.error)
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
