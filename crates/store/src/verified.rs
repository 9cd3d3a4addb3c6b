//! The verified memories of one type and scope, from which standing context is chosen.

use rusqlite::params;
use vouchsafe_crdt::{MemoryType, Named, Scope};

use crate::Result;
use crate::views::Index;

impl Index<'_> {
    /// The newest come first, and those of one import in its order. It reads no row past `limit`.
    pub fn verified_rows(&self, scope: &Scope, kind: MemoryType, limit: u32) -> Result<Vec<i64>> {
        // The state is written out, or SQLite could not tell that the index holds the rows.
        let query = "SELECT row FROM (
                         SELECT row, created_at FROM memories INDEXED BY memories_standing
                         WHERE shelf = 'verified' AND scope = ? AND memory_type = ?
                         ORDER BY created_at DESC, row LIMIT ?
                     ) CROSS JOIN places USING (row) ORDER BY created_at DESC, position, row";
        self.all(query, params![scope.key(), kind.name(), limit], |row| Ok(row.get(0)?))
    }
}
