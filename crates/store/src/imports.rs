//! What each import did on this device, and what a preview has seen. It holds no memory's text.

use rusqlite::params;
use vouchsafe_crdt::{Link, MemoryId, Millis, Tombstone};

use crate::Result;
use crate::views::{Documents, Local};

pub struct StoredImport {
    pub id: u32,
    pub at: Millis,
    pub source: String,
    pub memories: u32,
}

/// One memory that an import made or approved.
#[derive(Clone, Copy)]
pub struct Imported {
    pub position: u32,
    pub memory: MemoryId,
    pub is_new: bool,
}

impl Local<'_> {
    /// Opens the record of an import, and drops all but the `kept` latest.
    pub fn begin_import(&self, at: Millis, source: &str, kept: u32) -> Result<u32> {
        self.execute("INSERT INTO imports (at, source) VALUES (?, ?)", params![at, source])?;
        let id = self.sql.last_insert_rowid() as u32;
        self.execute("DELETE FROM imports WHERE id <= ?", [id.saturating_sub(kept)])?;
        self.execute("DELETE FROM imported WHERE import <= ?", [id.saturating_sub(kept)])?;
        Ok(id)
    }

    pub fn add_imported(&self, import: u32, it: Imported) -> Result<()> {
        let values = params![import, it.position, it.memory.as_bytes(), it.is_new];
        self.execute("INSERT INTO imported VALUES (?, ?, ?, ?)", values)
    }

    /// Newest first, without those that were undone.
    pub fn imports(&self) -> Result<Vec<StoredImport>> {
        let query = "SELECT id, at, source, (SELECT count(*) FROM imported WHERE import = id) AS n
                     FROM imports WHERE n > 0 ORDER BY id DESC";
        self.all(query, [], |row| {
            let (id, at, source) = (row.get(0)?, row.get(1)?, row.get(2)?);
            Ok(StoredImport { id, at, source, memories: row.get(3)? })
        })
    }

    /// The memories on an import's record, the first first.
    pub fn imported(&self, import: u32) -> Result<Vec<Imported>> {
        let query =
            "SELECT position, memory, is_new FROM imported WHERE import = ? ORDER BY position";
        self.all(query, [import], |row| Ok(imported(row)?))
    }

    /// Takes one memory off an import's record.
    pub fn remove_imported(&self, import: u32, position: u32) -> Result<()> {
        self.execute("DELETE FROM imported WHERE import = ? AND position = ?", [import, position])
    }
}

impl Documents<'_> {
    /// Whether a memory went with its import, and was not forgotten.
    pub fn is_only_undone(&self, id: MemoryId) -> Result<bool> {
        let stored = self.document(id)?.filter(|stored| stored.entry.is_tombstone);
        let tombstone = stored.and_then(|stored| Tombstone::load(id, &stored.bytes).ok());
        Ok(tombstone.is_some_and(|tombstone| tombstone.is_only_undone()))
    }
}

fn imported(row: &rusqlite::Row) -> rusqlite::Result<Imported> {
    let memory = MemoryId::from_bytes(row.get(1)?);
    Ok(Imported { position: row.get(0)?, memory, is_new: row.get(2)? })
}

/// The words that a preview has met. They are in a temporary database, so that a preview neither
/// takes the write lock nor grows in memory.
pub struct MetWords(rusqlite::Connection);

impl MetWords {
    pub fn new() -> Result<Self> {
        let scratch = rusqlite::Connection::open("")?;
        scratch.execute_batch(
            "PRAGMA journal_mode = OFF;
             CREATE TABLE met (link BLOB, at INTEGER, PRIMARY KEY (link, at)) STRICT, WITHOUT ROWID;
             BEGIN",
        )?;
        Ok(Self(scratch))
    }

    /// Whether it meets these words, of this time, for the first time.
    pub fn is_new(&self, link: Link, at: Millis) -> Result<bool> {
        let mut insert = self.0.prepare_cached("INSERT OR IGNORE INTO met VALUES (?, ?)")?;
        Ok(insert.execute(params![link.0, at])? > 0)
    }
}
