//! The journal's entries, by when they happened.

use std::ops::{ControlFlow, Range};

use rusqlite::params;
use vouchsafe_crdt::{MemoryId, Millis, Named, Scope};

use crate::memories::{id, scope};
use crate::views::{Index, Sql};
use crate::{FilterRow, IndexedState, StoreError};

/// Where an episode is, without its text.
#[derive(Clone, Debug)]
pub struct EpisodeRow {
    pub id: MemoryId,
    pub scope: Scope,
    pub at: Millis,
    /// Orders those of one moment.
    pub written: (Millis, i64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Before,
    After,
}

const SELECT_EPISODES: &str = "SELECT id, scope, created_at, changed_at, row FROM memories
                               WHERE shelf = ? AND NOT is_summary";

fn episode_row(row: &rusqlite::Row) -> crate::Result<EpisodeRow> {
    let written = (row.get(3)?, row.get(4)?);
    Ok(EpisodeRow { id: id(row)?, scope: scope(row, 1)?, at: row.get(2)?, written })
}

impl Index<'_> {
    /// In no order.
    pub fn episodes(&self, times: Range<Millis>) -> crate::Result<Vec<EpisodeRow>> {
        let query = format!("{SELECT_EPISODES} AND created_at >= ? AND created_at < ?");
        self.all(&query, params![IndexedState::Journal.name(), times.start, times.end], episode_row)
    }

    pub fn episode(&self, id: MemoryId) -> crate::Result<Option<EpisodeRow>> {
        let values = params![IndexedState::Journal.name(), id.as_bytes()];
        self.first(&format!("{SELECT_EPISODES} AND id = ?"), values, episode_row)
    }

    /// Among the `count` entries on one side of `entry`, the rows of those in its scope, nearest first.
    pub fn entries_beside(
        &self,
        entry: &FilterRow,
        side: Side,
        count: u32,
    ) -> crate::Result<Vec<i64>> {
        let (beyond, order) = if side == Side::Before { ("<", "DESC") } else { (">", "ASC") };
        let query = format!(
            "SELECT row, scope FROM memories INDEXED BY memories_by_creation
             WHERE shelf = ? AND (created_at, row) {beyond} (?, ?)
             ORDER BY created_at {order}, row {order} LIMIT {count}"
        );
        let values = params![IndexedState::Journal.name(), entry.created_at, entry.rowid];
        let near = self.all(&query, values, |found| Ok((found.get(0)?, scope(found, 1)?)))?;
        Ok(near
            .into_iter()
            .filter(|(_, scope)| *scope == entry.scope)
            .map(|(row, _)| row)
            .collect())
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
