//! The backup file, and the automatic backups beside the database. `docs/files.md` has the format.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;
use vouchsafe_crdt::{Collection, Digest, MAX_DOCUMENT_BYTES, MemoryId, Millis};

use crate::documents::{SELECT_DOCUMENTS_FROM, document};
use crate::memories::id;
use crate::views::{Documents, Index};
use crate::{DocumentEntry, Store, StoreError, StoredDocument};

const SIGNATURE: &str = "vouchsafe backup ";
const VERSION: u32 = 1;
/// A record begins with its place in this list, counted from 1. A zero ends the records.
const KINDS: [(Collection, bool); 5] = [
    (Collection::Settings, false),
    (Collection::Knowledge, false),
    (Collection::Knowledge, true),
    (Collection::Journal, false),
    (Collection::Journal, true),
];
const AUTOMATIC_FOLDER: &str = "backups";
const AUTOMATIC_PREFIX: &str = "before-upgrade-from-";
const AUTOMATIC_KEPT: usize = 3;
const UNFINISHED_PREFIX: &str = ".vouchsafe-";

type Result<T> = std::result::Result<T, BackupError>;

#[derive(Debug, thiserror::Error)]
pub enum BackupError {
    #[error("it is not a Vouchsafe backup")]
    Foreign,
    #[error("a newer version of Vouchsafe made it")]
    Newer,
    #[error("it is cut short")]
    CutShort,
    #[error("it has changed since it was made")]
    Damaged,
    #[error("{0}")]
    File(io::Error),
    #[error(transparent)]
    Vault(#[from] StoreError),
}

impl From<io::Error> for BackupError {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::UnexpectedEof {
            Self::CutShort
        } else {
            Self::File(error)
        }
    }
}

impl From<rusqlite::Error> for BackupError {
    fn from(error: rusqlite::Error) -> Self {
        Self::Vault(error.into())
    }
}

/// Writes beside its destination, so that a crash leaves no half of a backup there.
struct BackupWriter {
    file: BufWriter<NamedTempFile>,
    checksum: blake3::Hasher,
}

impl BackupWriter {
    fn beside(path: &Path, made_at: Millis) -> io::Result<Self> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        let mut builder = tempfile::Builder::new();
        let file =
            builder.prefix(UNFINISHED_PREFIX).tempfile_in(folder.unwrap_or(Path::new(".")))?;
        let mut writer = Self { file: BufWriter::new(file), checksum: blake3::Hasher::new() };
        writer.put(format!("{SIGNATURE}{VERSION}\n").as_bytes())?;
        writer.put(&made_at.to_be_bytes())?;
        Ok(writer)
    }

    fn put(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.checksum.update(bytes);
        self.file.write_all(bytes)
    }

    fn add(&mut self, StoredDocument { entry, bytes }: &StoredDocument) -> io::Result<()> {
        let kind =
            (1..).zip(KINDS).find(|(_, kind)| *kind == (entry.collection, entry.is_tombstone));
        let (kind, _) = kind.ok_or_else(|| io::Error::other("the vault's settings are damaged"))?;
        self.put(&[kind])?;
        self.put(entry.id.as_bytes())?;
        self.put(&entry.digest.0)?;
        self.put(&(bytes.len() as u32).to_be_bytes())?;
        self.put(bytes)
    }

    fn finish(mut self, path: &Path) -> io::Result<()> {
        self.put(&[0])?;
        self.file.write_all(self.checksum.finalize().as_bytes())?;
        let file = self.file.into_inner()?;
        file.as_file().sync_all()?;
        file.persist(path).map(drop).map_err(|failure| failure.error)
    }
}

pub struct BackupReader {
    pub made_at: Millis,
    file: BufReader<File>,
    checksum: blake3::Hasher,
}

impl BackupReader {
    pub fn open(path: &Path) -> Result<Self> {
        // Checked before opening, because opening a pipe waits for a writer.
        if !path.metadata()?.is_file() {
            return Err(BackupError::Foreign);
        }
        let (mut file, mut line) = (BufReader::new(File::open(path)?), Vec::new());
        (&mut file).take(64).read_until(b'\n', &mut line)?;
        let text = String::from_utf8_lossy(&line);
        let version = text.strip_prefix(SIGNATURE).ok_or(BackupError::Foreign)?;
        match version.strip_suffix('\n').ok_or(BackupError::CutShort)?.parse() {
            Ok(VERSION) => {}
            Ok(1..) => return Err(BackupError::Newer),
            _ => return Err(BackupError::Damaged),
        }
        let mut reader = Self { made_at: 0, file, checksum: blake3::Hasher::new() };
        reader.checksum.update(&line);
        reader.made_at = Millis::from_be_bytes(reader.take()?);
        Ok(reader)
    }

    fn take<const N: usize>(&mut self) -> io::Result<[u8; N]> {
        let mut bytes = [0; N];
        self.file.read_exact(&mut bytes)?;
        self.checksum.update(&bytes);
        Ok(bytes)
    }

    /// Gives nothing at the end, and only then is the whole file known to be sound.
    pub fn next_document(&mut self) -> Result<Option<StoredDocument>> {
        let [kind] = self.take()?;
        let Some(kind) = kind.checked_sub(1) else {
            let expected = self.checksum.finalize();
            let is_sound = expected == self.take::<32>()? && self.file.fill_buf()?.is_empty();
            return if is_sound { Ok(None) } else { Err(BackupError::Damaged) };
        };
        let &(collection, is_tombstone) =
            KINDS.get(usize::from(kind)).ok_or(BackupError::Damaged)?;
        let (id, digest) = (MemoryId::from_bytes(self.take()?), Digest(self.take()?));
        let length = u32::from_be_bytes(self.take()?) as usize;
        if length > MAX_DOCUMENT_BYTES {
            return Err(BackupError::Damaged);
        }
        let mut bytes = vec![0; length];
        self.file.read_exact(&mut bytes)?;
        self.checksum.update(&bytes);
        Ok(Some(StoredDocument {
            entry: DocumentEntry { id, collection, is_tombstone, digest },
            bytes,
        }))
    }
}

impl Documents<'_> {
    /// Writes every document as this transaction sees it, and returns how many are memories.
    pub fn write_backup(&self, path: &Path, now: Millis) -> Result<u32> {
        let mut statement = self.sql.prepare(SELECT_DOCUMENTS_FROM)?;
        let mut rows = statement.query([0])?;
        let (mut writer, mut memories) = (BackupWriter::beside(path, now)?, 0);
        while let Some(row) = rows.next()? {
            let document @ StoredDocument { entry, .. } = &document(row)?;
            memories += u32::from(!entry.is_tombstone && entry.collection != Collection::Settings);
            writer.add(document)?;
        }
        writer.finish(path)?;
        Ok(memories)
    }
}

impl Index<'_> {
    pub fn count_memories(&self) -> crate::Result<u32> {
        Ok(self.first("SELECT count(*) FROM memories", [], |row| Ok(row.get(0)?))?.unwrap_or(0))
    }

    /// Memories that were first written after this time.
    pub fn created_after(&self, time: Millis) -> crate::Result<Vec<MemoryId>> {
        let query = "SELECT id FROM memories WHERE created_at > ?";
        self.all(query, [time], id)
    }
}

impl Store<'_> {
    pub(crate) fn back_up_before_migrating(
        &self,
        database: &Path,
        from: usize,
    ) -> crate::Result<()> {
        let folder = database.with_file_name(AUTOMATIC_FOLDER);
        let back_up = || -> Result<()> {
            fs::create_dir_all(&folder)?;
            let now = std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as Millis;
            self.documents().write_backup(
                &folder.join(format!("{AUTOMATIC_PREFIX}{from:03}.vouchsafe")),
                now,
            )?;
            let all = files_in(&folder, AUTOMATIC_PREFIX)?;
            Ok(all.iter().rev().skip(AUTOMATIC_KEPT).try_for_each(fs::remove_file)?)
        };
        back_up()
            .map_err(|error| failed("it could not be backed up before its upgrade", &folder, error))
    }

    /// Takes what has been forgotten or has expired out of the automatic backups. It needs a write transaction,
    /// which keeps other processes out of their folder.
    pub(crate) fn scrub_backups(&self, database: &Path) -> crate::Result<()> {
        let folder = database.with_file_name(AUTOMATIC_FOLDER);
        let scrub = || -> Result<()> {
            files_in(&folder, UNFINISHED_PREFIX)?.iter().try_for_each(fs::remove_file)?;
            for path in files_in(&folder, AUTOMATIC_PREFIX)? {
                match self.scrub_backup(&path) {
                    Err(error @ (BackupError::File(_) | BackupError::Vault(_))) => {
                        return Err(error);
                    }
                    // It restores nothing, and may hold the forgotten text.
                    Err(_) => fs::remove_file(&path)?,
                    Ok(()) => {}
                }
            }
            Ok(())
        };
        scrub().map_err(|error| failed("its automatic backups cannot be rewritten", &folder, error))
    }

    fn scrub_backup(&self, path: &Path) -> Result<()> {
        // An episode that has expired leaves no tombstone.
        let has_gone = |StoredDocument { entry, .. }: &StoredDocument| -> Result<bool> {
            let here = self.documents().document_entry(entry.id)?;
            Ok(!entry.is_tombstone
                && here.map_or(entry.collection == Collection::Journal, |here| here.is_tombstone))
        };
        let mut reader = BackupReader::open(path)?;
        loop {
            match reader.next_document()? {
                Some(document) if has_gone(&document)? => break,
                Some(_) => {}
                None => return Ok(()),
            }
        }
        reader = BackupReader::open(path)?;
        let mut writer = BackupWriter::beside(path, reader.made_at)?;
        while let Some(document) = reader.next_document()? {
            let kept = if has_gone(&document)? {
                self.documents().document(document.entry.id)?
            } else {
                Some(document)
            };
            kept.iter().try_for_each(|document| writer.add(document))?;
        }
        drop(reader);
        Ok(writer.finish(path)?)
    }
}

fn failed(what: &str, folder: &Path, error: BackupError) -> StoreError {
    match error {
        BackupError::Vault(error) => error,
        BackupError::File(error) if error.kind() == io::ErrorKind::StorageFull => error.into(),
        error => StoreError::Other(format!("{what} ({}: {error})", folder.display())),
    }
}

/// By name.
fn files_in(folder: &Path, prefix: &str) -> io::Result<Vec<PathBuf>> {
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
