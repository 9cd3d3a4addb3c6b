//! Pairs of memories that may disagree or repeat, and the reads that find them.

use rusqlite::{Row, params};
use vouchsafe_crdt::{MemoryId, Named, named_enum};

use crate::database::text;
use crate::views::{Index, Local};
use crate::{IndexedState, Result, StoreError};

named_enum! {
    /// How a newer fact bears on an older one.
    pub enum Relation {
        /// It probably makes the older one false.
        Updates = "updates",
        Same = "same",
        Similar = "similar",
    }
}

/// Either memory may have ended or gone since.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StoredPair {
    pub older: MemoryId,
    pub newer: MemoryId,
    pub relation: Relation,
}

fn pair(row: &Row) -> Result<StoredPair> {
    let unknown = || StoreError::Damaged("a pair of facts cannot be read".into());
    Ok(StoredPair {
        older: MemoryId::from_bytes(row.get(0)?),
        newer: MemoryId::from_bytes(row.get(1)?),
        relation: Relation::from_name(text(row, 2)?).ok_or_else(unknown)?,
    })
}

impl Local<'_> {
    /// The first guess stands, since a later one may have been made without the model.
    pub fn put_pair(&self, StoredPair { older, newer, relation }: StoredPair) -> Result<()> {
        let values = params![older.as_bytes(), newer.as_bytes(), relation.name()];
        self.execute("INSERT OR IGNORE INTO pairs VALUES (?, ?, ?)", values)
    }

    /// Drops the guesses about a memory whose words have changed.
    pub fn drop_pairs(&self, id: MemoryId) -> Result<()> {
        self.execute("DELETE FROM pairs WHERE older = ?1 OR newer = ?1", [id.as_bytes()])
    }

    pub fn pairs_with(&self, id: MemoryId) -> Result<Vec<StoredPair>> {
        self.all("SELECT * FROM pairs WHERE older = ?1 OR newer = ?1", [id.as_bytes()], pair)
    }

    /// The memories that probably update this one.
    pub fn updates_of(&self, id: MemoryId) -> Result<Vec<MemoryId>> {
        let query = "SELECT newer FROM pairs WHERE older = ? AND relation = 'updates'";
        self.all(query, [id.as_bytes()], |row| Ok(MemoryId::from_bytes(row.get(0)?)))
    }

    /// Those of two verified facts: updates first, and then the latest.
    pub fn verified_pairs(&self) -> Result<Vec<StoredPair>> {
        let query = "SELECT older, newer, relation FROM pairs
                     CROSS JOIN memories old ON old.id = older
                     CROSS JOIN memories new ON new.id = newer
                     WHERE old.shelf = ?1 AND new.shelf = ?1
                     ORDER BY relation DESC, new.created_at DESC, new.row DESC";
        self.all(query, [IndexedState::Verified.name()], pair)
    }
}

impl Index<'_> {
    /// The verified facts and Candidates whose documents changed after `after`, oldest change
    /// first: the number of that change, and the row.
    pub fn open_changed_since(&self, after: i64, limit: u32) -> Result<Vec<(i64, i64)>> {
        let query = "SELECT change, row FROM documents CROSS JOIN memories USING (id)
                     WHERE change > ? AND shelf IN (?, ?) ORDER BY change LIMIT ?";
        let (verified, candidate) = (IndexedState::Verified.name(), IndexedState::Candidate.name());
        self.all(query, params![after, verified, candidate, limit], |row| {
            Ok((row.get(0)?, row.get(1)?))
        })
    }
}
