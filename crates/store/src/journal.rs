//! The journal's entries, by when they happened.

use std::ops::{ControlFlow, Range};

use rusqlite::params;
use vouchsafe_crdt::{MemoryId, Millis, Named, Scope};

use crate::memories::{id, scope};
use crate::views::{Index, Sql};
use crate::{IndexedState, StoreError};

impl Index<'_> {
    /// Every entry, oldest first. Those of one moment are in the order in which they were written.
    pub fn journal_ids(&self) -> crate::Result<Vec<MemoryId>> {
        let query = "SELECT id FROM memories WHERE shelf = ? ORDER BY created_at, changed_at, row";
        self.all(query, [IndexedState::Journal.name()], id)
    }

    /// Shows `visit` the row and scope of each entry of `times`, newest first, until it breaks off.
    pub fn visit_journal<E: From<StoreError>>(
        &self,
        times: Range<Millis>,
        visit: impl FnMut(i64, Scope) -> Result<ControlFlow<()>, E>,
    ) -> Result<(), E> {
        let query = "SELECT row, scope FROM memories WHERE shelf = ? AND created_at >= ?
                     AND created_at < ? ORDER BY created_at DESC, row DESC";
        self.visit_entries(query, times, visit)
    }

    /// The same for summaries alone, without reading the episodes between them.
    pub fn visit_summaries<E: From<StoreError>>(
        &self,
        times: Range<Millis>,
        visit: impl FnMut(i64, Scope) -> Result<ControlFlow<()>, E>,
    ) -> Result<(), E> {
        let query = "SELECT row, scope FROM memories INDEXED BY memories_summaries
                     WHERE is_summary AND shelf = ? AND created_at >= ? AND created_at < ?
                     ORDER BY created_at DESC, row DESC";
        self.visit_entries(query, times, visit)
    }
}

impl Sql<'_> {
    fn visit_entries<E: From<StoreError>>(
        &self,
        query: &str,
        times: Range<Millis>,
        mut visit: impl FnMut(i64, Scope) -> Result<ControlFlow<()>, E>,
    ) -> Result<(), E> {
        let mut statement = self.sql.prepare_cached(query).map_err(StoreError::from)?;
        let values = params![IndexedState::Journal.name(), times.start, times.end];
        let read = |found: &rusqlite::Row| crate::Result::Ok((found.get(0)?, scope(found, 1)?));
        for entry in statement.query_and_then(values, read).map_err(StoreError::from)? {
            let (row, scope) = entry?;
            if visit(row, scope)?.is_break() {
                break;
            }
        }
        Ok(())
    }
}
