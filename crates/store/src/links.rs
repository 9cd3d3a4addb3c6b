//! What memories share, filed so that the few open ones are found without reading all that ended.

use rusqlite::params;
use vouchsafe_crdt::{Link, Memory};

use crate::memories::memory;
use crate::views::Index;
use crate::{Result, Store};

const OPEN: i64 = 0;

/// Below [`OPEN`], and the latest generation lowest.
fn closed(generation: u32) -> i64 {
    -1 - i64::from(generation)
}

fn rank(Memory { heads, verdict }: &Memory) -> i64 {
    if verdict.is_closed() { closed(heads.principal().generation) } else { OPEN }
}

impl Store<'_> {
    /// Links are only ever added, so they also lead to what a memory used to say.
    pub fn add_link(&self, link: Link, row: i64, filed: &Memory) -> Result<()> {
        let query = "INSERT OR IGNORE INTO links VALUES (?, ?, ?)";
        self.execute(query, params![link.0, rank(filed), row])
    }

    pub(crate) fn rank_links(&self, row: i64, filed: &Memory) -> Result<()> {
        let query = "UPDATE OR REPLACE links SET rank = ?1 WHERE row = ?2 AND rank != ?1";
        self.execute(query, [rank(filed), row])
    }
}

impl Index<'_> {
    /// The open memories with this link, and the closed ones of `generation`.
    pub fn linked_open(&self, link: Link, generation: Option<u32>) -> Result<Vec<Memory>> {
        let query = "SELECT heads, verdict FROM links JOIN memories USING (row)
                     WHERE link = ? AND rank IN (?, ?)";
        self.all(query, params![link.0, OPEN, generation.map(closed)], memory)
    }

    /// The closed memories with this link, from the latest generation back to one that `is_enough`.
    pub fn linked_closed_until(
        &self,
        link: Link,
        is_enough: impl Fn(&Memory) -> bool,
    ) -> Result<Vec<Memory>> {
        let query = "SELECT heads, verdict FROM links JOIN memories USING (row)
                     WHERE link = ? AND rank < ? ORDER BY rank";
        let (mut statement, mut found) = (self.sql.prepare_cached(query)?, Vec::new());
        for memory in statement.query_and_then(params![link.0, OPEN], memory)? {
            found.push(memory?);
            if found.last().is_some_and(&is_enough) {
                break;
            }
        }
        Ok(found)
    }

    pub fn is_linked(&self, link: Link) -> Result<bool> {
        Ok(self.first("SELECT 1 FROM links WHERE link = ?", [link.0], |_| Ok(()))?.is_some())
    }

    pub fn has_link(&self, link: Link, filed: &Memory) -> Result<bool> {
        let query = "SELECT 1 FROM links
                     WHERE link = ? AND rank = ? AND row = (SELECT row FROM memories WHERE id = ?)";
        let id = filed.heads.id();
        Ok(self.first(query, params![link.0, rank(filed), id.as_bytes()], |_| Ok(()))?.is_some())
    }
}
