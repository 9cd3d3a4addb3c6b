//! The backup file. `docs/files.md` has the format.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::Path;

use vouchsafe_crdt::{Collection, Digest, MAX_DOCUMENT_BYTES, MemoryId, Millis};
use vouchsafe_platform::replace_file_with;

use crate::documents::{SELECT_DOCUMENTS_FROM, document};
use crate::views::Documents;
use crate::{DocumentEntry, StoreError, StoredDocument};

const SIGNATURE: &str = "vouchsafe backup ";
/// Version 1 has one document of settings. 0.1.0 would restore a later one without its restrictions.
const VERSION: u32 = 2;
/// A record begins with its place in this list, counted from 1. A zero ends the records.
const KINDS: [(Collection, bool); 5] = [
    (Collection::Settings, false),
    (Collection::Knowledge, false),
    (Collection::Knowledge, true),
    (Collection::Journal, false),
    (Collection::Journal, true),
];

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

/// Writes a backup of the documents that `next` gives. A crash leaves no half of one at `path`.
pub(crate) fn write(
    path: &Path,
    (version, made_at): (u32, Millis),
    mut next: impl FnMut() -> Result<Option<StoredDocument>>,
) -> Result<()> {
    let written = replace_file_with(path, move |file| {
        let mut writer = BackupWriter { file: BufWriter::new(file), checksum: Default::default() };
        writer.put(format!("{SIGNATURE}{version}\n").as_bytes())?;
        writer.put(&made_at.to_be_bytes())?;
        while let Some(document) = next().map_err(io::Error::other)? {
            writer.add(&document)?;
        }
        writer.put(&[0])?;
        writer.file.write_all(writer.checksum.finalize().as_bytes())?;
        writer.file.flush()
    });
    written.map_err(|error| error.downcast().unwrap_or_else(BackupError::File))
}

struct BackupWriter<'a> {
    file: BufWriter<&'a mut File>,
    checksum: blake3::Hasher,
}

impl BackupWriter<'_> {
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
}

pub struct BackupReader {
    pub made_at: Millis,
    pub(crate) version: u32,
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
        let version = match version.strip_suffix('\n').ok_or(BackupError::CutShort)?.parse() {
            Ok(version @ 1..=VERSION) => version,
            Ok(1..) => return Err(BackupError::Newer),
            _ => return Err(BackupError::Damaged),
        };
        let mut reader = Self { made_at: 0, version, file, checksum: blake3::Hasher::new() };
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
        let mut memories = 0;
        let version = if self.settings()?.len() > 1 { VERSION } else { 1 };
        write(path, (version, now), || {
            let Some(row) = rows.next()? else { return Ok(None) };
            let document @ StoredDocument { entry, .. } = document(row)?;
            memories += u32::from(!entry.is_tombstone && entry.collection != Collection::Settings);
            Ok(Some(document))
        })?;
        Ok(memories)
    }
}
