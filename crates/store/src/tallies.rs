//! Running counts of memories, so that no count has to read them all.

use rusqlite::params;
use vouchsafe_crdt::{MemoryId, Named, Scope};

use crate::database::named;
use crate::memories::scope;
use crate::views::{Index, Sql};
use crate::{IndexedState, Result};

/// How many memories share a state and a scope.
#[derive(Debug)]
pub struct Tally {
    pub state: IndexedState,
    pub scope: Scope,
    pub total: u32,
}

impl Index<'_> {
    pub fn tallies(&self) -> Result<Vec<Tally>> {
        self.write_tallies()?;
        self.all("SELECT shelf, scope, total FROM tallies WHERE total > 0", [], |row| {
            Ok(Tally { state: named(row, 0)?, scope: scope(row, 1)?, total: row.get(2)? })
        })
    }
}

impl Sql<'_> {
    pub(crate) fn count(&self, state: IndexedState, scope: String, by: i64) {
        *self.pending_tallies.borrow_mut().entry((state, scope)).or_default() += by;
    }

    /// Takes a memory out of the counts, and returns its row if it has one.
    pub(crate) fn uncount(&self, id: MemoryId) -> Result<Option<i64>> {
        self.first("SELECT row, shelf, scope FROM memories WHERE id = ?", [id.as_bytes()], |row| {
            self.count(named(row, 1)?, row.get(2)?, -1);
            Ok(row.get(0)?)
        })
    }

    pub(crate) fn write_tallies(&self) -> Result<()> {
        for ((state, scope), by) in self.pending_tallies.take() {
            let values = params![state.name(), scope, by];
            if by != 0 {
                let add = "INSERT INTO tallies VALUES (?1, ?2, ?3)
                           ON CONFLICT DO UPDATE SET total = total + ?3";
                self.execute(add, values)?;
            }
            if by < 0 {
                self.execute("DELETE FROM tallies WHERE total = 0", [])?;
            }
        }
        Ok(())
    }
}
