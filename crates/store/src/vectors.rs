//! The memories' vectors: a projection that the service fills, later than the write.

use rusqlite::params;
use vouchsafe_crdt::{Heads, MemoryId};

use crate::compression::compressed_json;
use crate::views::VectorTable;
use crate::{Result, Store, StoreError};

#[derive(Clone, Debug, PartialEq)]
pub struct VectorState {
    /// Names the model that made the vectors.
    pub kind: String,
    /// The last change of a document that the vectors are true to.
    pub through: i64,
    /// Differs once a vector was dropped, or rows were numbered anew.
    pub epoch: i64,
}

/// A memory that has changed since its vector was made, or has none.
pub struct ChangedMemory {
    pub change: i64,
    pub row: i64,
    pub heads: Heads,
    /// Of the text that its vector was made from.
    pub text_hash: Option<Vec<u8>>,
}

impl VectorTable<'_> {
    pub fn vector_state(&self) -> Result<VectorState> {
        let state = self.first("SELECT kind, through, epoch FROM vector_state", [], |row| {
            Ok(VectorState { kind: row.get(0)?, through: row.get(1)?, epoch: row.get(2)? })
        })?;
        state.ok_or_else(|| StoreError::Damaged("the state of its vectors is missing".into()))
    }

    /// Drops every vector, to make way for those of `kind`.
    pub fn clear_vectors(&self, kind: &str) -> Result<()> {
        self.execute("DELETE FROM vectors", [])?;
        self.execute("UPDATE vector_state SET kind = ?, through = 0, epoch = random()", [kind])
    }

    pub fn memories_changed_since(&self, after: i64, limit: u32) -> Result<Vec<ChangedMemory>> {
        let query = "SELECT change, row, heads, text_hash FROM documents
                     CROSS JOIN memories USING (id) LEFT JOIN vectors ON memory = id
                     WHERE change > ? ORDER BY change LIMIT ?";
        self.all(query, params![after, limit], |row| {
            let heads = compressed_json(row, 2)?;
            Ok(ChangedMemory {
                change: row.get(0)?,
                row: row.get(1)?,
                heads,
                text_hash: row.get(3)?,
            })
        })
    }

    pub fn count_memories_changed_since(&self, after: i64) -> Result<u32> {
        let query =
            "SELECT count(*) FROM documents CROSS JOIN memories USING (id) WHERE change > ?";
        Ok(self.first(query, [after], |row| Ok(row.get(0)?))?.unwrap_or(0))
    }

    pub fn put_vector(&self, memory: MemoryId, text_hash: &[u8], vector: &[u8]) -> Result<()> {
        self.execute(
            "REPLACE INTO vectors VALUES (?, ?, ?)",
            params![memory.as_bytes(), text_hash, vector],
        )
    }

    pub fn set_vectors_through(&self, change: i64) -> Result<()> {
        self.execute("UPDATE vector_state SET through = ?", [change])
    }

    /// Shows `visit` each vector, with its memory's row.
    pub fn visit_vectors(&self, mut visit: impl FnMut(i64, &[u8])) -> Result<()> {
        let query = "SELECT row, vector FROM vectors CROSS JOIN memories ON id = memory";
        let visited = self.all(query, [], |row| {
            visit(row.get(0)?, row.get_ref(1)?.as_blob().unwrap_or_default());
            Ok(())
        });
        visited.map(drop)
    }
}

impl Store<'_> {
    /// Has every memory compared with its vector again. Those that still match keep it.
    pub fn recheck_vectors(&self) -> Result<()> {
        self.sql.execute_batch(include_str!("../migrations/5-vectors.sql"))?;
        self.execute("UPDATE vector_state SET through = 0, epoch = random()", [])
    }
}
