//! A database as files on a disk that may be full or read-only.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rusqlite::{Connection, OpenFlags};

use crate::{Result, StoreError};

/// What SQLite needs beside a database before it can even read it, and a first write.
const ROOM_TO_WORK: usize = 64 << 10;
const ROOM_TO_SPARE: u64 = 1 << 20;
const TEMPORARY_PREFIX: &str = ".vouchsafe-";

pub(crate) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Every file that SQLite may keep for the database at `path`.
pub(crate) fn files_of(path: &Path) -> [PathBuf; 4] {
    ["", "-wal", "-shm", "-journal"].map(|suffix| with_suffix(path, suffix))
}

/// Deletes a database. A log that was left behind would be taken for the next one's.
pub fn remove_database(path: &Path) -> io::Result<()> {
    files_of(path).iter().filter(|file| file.exists()).try_for_each(fs::remove_file)
}

/// Held by whoever puts a new database at `path`.
pub(crate) fn lock_place(path: &Path) -> Result<File> {
    let lock = File::create(path.with_extension("lock"))?;
    lock.lock()?;
    Ok(lock)
}

/// Tells the database from another that takes its place. An empty file is refused here, as SQLite
/// would start anew in it and delete its log.
pub(crate) fn identity(path: &Path) -> Result<Option<u64>> {
    let Ok(metadata) = path.metadata() else { return Ok(None) };
    if metadata.len() <= 1 {
        return Err(StoreError::Damaged("its file is empty".into()));
    }
    Ok(Some(inode(&metadata)))
}

#[cfg(unix)]
fn inode(metadata: &fs::Metadata) -> u64 {
    std::os::unix::fs::MetadataExt::ino(metadata)
}

/// Windows does not let an open database be moved.
#[cfg(not(unix))]
fn inode(_: &fs::Metadata) -> u64 {
    0
}

pub(crate) fn open_existing(path: &Path) -> Result<Connection> {
    Ok(Connection::open_with_flags(path, OpenFlags::default() - OpenFlags::SQLITE_OPEN_CREATE)?)
}

/// Reads a database beside which SQLite cannot make its shared memory. That may take no locks, so
/// the connection is good for one transaction: a writer may come once the disk allows it.
pub(crate) fn open_unshared(path: &Path) -> Result<Connection> {
    let has_log = with_suffix(path, "-wal").metadata().is_ok_and(|log| log.len() > 0);
    let options = if has_log { "readonly_shm=1" } else { "immutable=1" };
    let bytes = path.as_os_str().as_encoded_bytes().iter();
    let name: String = bytes.map(|byte| format!("%{byte:02x}")).collect();
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    let connection = Connection::open_with_flags(format!("file:{name}?{options}"), flags)?;
    leave_as_found(&connection)?;
    Ok(connection)
}

/// Keeps a connection from folding the log into the database when it closes.
pub(crate) fn leave_as_found(connection: &Connection) -> Result<()> {
    connection.set_db_config(rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    Ok(())
}

/// Asks the disk itself why nothing can be written beside `path`. SQLite does not pass that on.
pub(crate) fn check_room(path: &Path) -> Result<()> {
    let mut trial = tempfile::tempfile_in(path.parent().unwrap_or(path))?;
    Ok(trial.write_all(&vec![0; ROOM_TO_WORK])?)
}

/// Nothing, if the system does not say.
pub fn free_bytes(folder: &Path) -> Option<u64> {
    fs4::available_space(folder).ok()
}

/// Whether so many bytes can be written beside `path`, and still leave room to work.
pub(crate) fn has_room(path: &Path, bytes: u64) -> bool {
    path.parent().and_then(free_bytes).is_none_or(|free| free >= bytes + ROOM_TO_SPARE)
}

/// What is in `folder` under a name that starts with `prefix`, by name.
pub(crate) fn entries_in(folder: &Path, prefix: &str) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    if folder.is_dir() {
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            if entry.file_name().to_string_lossy().starts_with(prefix) {
                paths.push(entry.path());
            }
        }
    }
    paths.sort();
    Ok(paths)
}

/// Deletes the files that killed writes left half done in `folder`.
pub(crate) fn remove_temporaries(folder: &Path) -> io::Result<()> {
    let found = entries_in(folder, TEMPORARY_PREFIX)?;
    found.iter().filter(|path| path.is_file()).try_for_each(fs::remove_file)
}
