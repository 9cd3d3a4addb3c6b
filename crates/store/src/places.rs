//! Where each memory stands among those written with it, for ranking.

use std::ops::Range;

use rusqlite::params;
use vouchsafe_crdt::Millis;

use crate::views::Index;
use crate::{Result, Store};

pub(crate) const TABLES: &str = "
    CREATE TABLE places (
        row INTEGER PRIMARY KEY,
        source INTEGER,
        thread INTEGER NOT NULL,
        position INTEGER NOT NULL
    ) STRICT;
    CREATE INDEX places_in_order ON places (thread, position);
    CREATE INDEX places_by_source ON places (source);
";

#[derive(Clone, Copy, Debug)]
pub struct Place {
    /// Shared by memories from one file or page.
    pub source: Option<i64>,
    /// Shared by memories from one import or conversation.
    pub thread: i64,
    pub position: i64,
}

impl Store<'_> {
    pub fn put_place(&self, row: i64, place: Place) -> Result<()> {
        let Place { source, thread, position } = place;
        let values = params![row, source, thread, position];
        self.replace("places VALUES (?, ?, ?, ?)", values)
    }

    pub(crate) fn remove_place(&self, row: i64) -> Result<()> {
        self.execute("DELETE FROM places WHERE row = ?", [row])
    }
}

impl Index<'_> {
    pub fn place(&self, row: i64) -> Result<Option<Place>> {
        let query = "SELECT source, thread, position FROM places WHERE row = ?";
        self.first(query, [row], |found| {
            let (source, thread, position) = found.try_into()?;
            Ok(Place { source, thread, position })
        })
    }

    /// Up to `count` rows before a place and as many after it, nearest first, and no further than
    /// `reach` from its position.
    pub fn around(&self, place: Place, count: usize, reach: i64) -> Result<[Vec<i64>; 2]> {
        let Place { thread, position, .. } = place;
        let side = |query: &str, from: i64, to: i64| -> Result<Vec<i64>> {
            self.all(query, [thread, from, to, count as i64], |found| Ok(found.get(0)?))
        };
        let before = "SELECT row FROM places WHERE thread = ? AND position BETWEEN ? AND ?
                      ORDER BY position DESC LIMIT ?";
        let after = "SELECT row FROM places WHERE thread = ? AND position BETWEEN ? AND ?
                     ORDER BY position LIMIT ?";
        let before = side(before, position.saturating_sub(reach), position - 1)?;
        Ok([before, side(after, position + 1, position.saturating_add(reach))?])
    }

    /// Up to `count` rows that are not from `source`.
    pub fn rows_from_elsewhere(&self, source: i64, count: usize) -> Result<Vec<i64>> {
        let query = format!(
            "SELECT row FROM places WHERE source IS NULL
             UNION ALL SELECT row FROM places WHERE source < ?1
             UNION ALL SELECT row FROM places WHERE source > ?1 LIMIT {count}"
        );
        self.all(&query, [source], |found| Ok(found.get(0)?))
    }

    /// The rows of the memories dated within `times`, with their dates.
    pub fn created_within(&self, times: Range<Millis>) -> Result<Vec<(i64, Millis)>> {
        let query = "SELECT row, created_at FROM memories WHERE created_at >= ? AND created_at < ?";
        self.all(query, [times.start, times.end], |found| Ok(found.try_into()?))
    }
}
