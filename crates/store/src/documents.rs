//! The documents and tombstones: the truth, and all that is synced.

use rusqlite::{Row, params};
use vouchsafe_crdt::{Collection, Digest, MemoryId, Named, SettingsKind};

use crate::compression::{compressed, plain};
use crate::database::{blob, named};
use crate::views::Documents;
use crate::{Result, Store};

/// A document's place in the vault, without its bytes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DocumentEntry {
    pub id: MemoryId,
    pub collection: Collection,
    pub is_tombstone: bool,
    pub digest: Digest,
}

#[derive(Clone, Debug, PartialEq)]
pub struct StoredDocument {
    pub entry: DocumentEntry,
    pub bytes: Vec<u8>,
}

pub(crate) fn entry(row: &Row) -> Result<DocumentEntry> {
    Ok(DocumentEntry {
        id: MemoryId::from_bytes(row.get(0)?),
        collection: named(row, 1)?,
        is_tombstone: row.get(2)?,
        digest: Digest(row.get(3)?),
    })
}

pub(crate) fn document(row: &Row) -> Result<StoredDocument> {
    Ok(StoredDocument { entry: entry(row)?, bytes: plain(blob(row, 4)?).into_owned() })
}

/// Its rows are a [`document`], and then the number of its change.
pub(crate) const SELECT_DOCUMENTS_FROM: &str = "
    SELECT id, collection, is_tombstone, digest, bytes, change FROM documents
    WHERE change >= ? ORDER BY change
";

impl Store<'_> {
    /// Writes a document in place of any with its id, as the newest change.
    pub fn put_document(&self, document: &StoredDocument) -> Result<()> {
        self.put_document_at(None, document)
    }

    pub(crate) fn put_document_at(
        &self,
        change: impl Into<Option<i64>>,
        StoredDocument { entry, bytes }: &StoredDocument,
    ) -> Result<()> {
        let DocumentEntry { id, collection, is_tombstone, digest } = *entry;
        let bytes = compressed(bytes);
        self.replace(
            "documents (change, id, collection, is_tombstone, digest, bytes) VALUES (?, ?, ?, ?, ?, ?)",
            params![change.into(), id.as_bytes(), collection.name(), is_tombstone, digest.0, bytes],
        )
    }

    /// Leaves no tombstone, so it says nothing to other devices.
    pub fn drop_document(&self, id: MemoryId) -> Result<()> {
        self.execute("DELETE FROM labels WHERE id = ?", [id.as_bytes()])?;
        self.execute("DELETE FROM documents WHERE id = ?", [id.as_bytes()])
    }
}

impl Documents<'_> {
    pub fn document(&self, id: MemoryId) -> Result<Option<StoredDocument>> {
        self.first(
            "SELECT id, collection, is_tombstone, digest, bytes FROM documents WHERE id = ?",
            [id.as_bytes()],
            document,
        )
    }

    /// The settings' documents, by id.
    pub fn settings(&self) -> Result<Vec<StoredDocument>> {
        let query = "SELECT id, collection, is_tombstone, digest, bytes FROM documents
                     WHERE id < ? AND collection = 'settings' ORDER BY id";
        self.all(query, [SettingsKind::END.as_bytes()], document)
    }

    pub fn document_entry(&self, id: MemoryId) -> Result<Option<DocumentEntry>> {
        let query = "SELECT id, collection, is_tombstone, digest FROM documents WHERE id = ?";
        self.first(query, [id.as_bytes()], entry)
    }

    /// The documents written after the change `after`, oldest first. Zero gives them all.
    pub fn changes_since(&self, after: i64) -> Result<Vec<DocumentEntry>> {
        let query = "SELECT id, collection, is_tombstone, digest FROM documents
                     WHERE change > ? ORDER BY change";
        self.all(query, [after], entry)
    }

    /// The change that last wrote a document.
    pub fn change_of(&self, id: MemoryId) -> Result<Option<i64>> {
        self.first("SELECT change FROM documents WHERE id = ?", [id.as_bytes()], |row| {
            Ok(row.get(0)?)
        })
    }

    pub fn last_change(&self) -> Result<i64> {
        let query = "SELECT change FROM documents ORDER BY change DESC";
        Ok(self.first(query, [], |row| Ok(row.get(0)?))?.unwrap_or(0))
    }
}
