//! What the owner's agent has yet to read for lessons. It holds no text.

use rusqlite::params;
use vouchsafe_crdt::{MemoryId, Millis, Scope};

use crate::Result;
use crate::memories::{id, scope};
use crate::views::Local;

#[derive(Clone, Debug, PartialEq)]
pub struct Unread {
    pub memory: MemoryId,
    pub scope: Scope,
    /// Otherwise it is a fact without cues.
    pub is_turn: bool,
    pub at: Millis,
    pub offered_at: Millis,
    /// 1 once a client has failed on a batch with it, and one more for each run that did on it alone.
    pub failures: u32,
}

impl Local<'_> {
    pub fn add_unread(&self, unread: &Unread) -> Result<()> {
        let Unread { memory, scope, is_turn, at, offered_at, failures } = unread;
        let values = params![memory.as_bytes(), scope.key(), is_turn, at, offered_at, failures];
        self.execute("REPLACE INTO unread VALUES (?, ?, ?, ?, ?, ?)", values)
    }

    pub fn set_failures(&self, Unread { memory, failures, .. }: &Unread) -> Result<()> {
        let query = "UPDATE unread SET failures = ? WHERE memory = ?";
        self.execute(query, params![failures, memory.as_bytes()])
    }

    pub fn remove_unread(&self, memory: MemoryId) -> Result<()> {
        self.execute("DELETE FROM unread WHERE memory = ?", [memory.as_bytes()])
    }

    pub fn is_unread(&self, memory: MemoryId) -> Result<bool> {
        let query = "SELECT memory FROM unread WHERE memory = ?";
        Ok(self.first(query, [memory.as_bytes()], id)?.is_some())
    }

    /// Newest first.
    pub fn unread(&self) -> Result<Vec<Unread>> {
        let query =
            "SELECT memory, scope, is_turn, at, offered_at, failures FROM unread ORDER BY at DESC";
        self.all(query, [], |row| {
            Ok(Unread {
                memory: id(row)?,
                scope: scope(row, 1)?,
                is_turn: row.get(2)?,
                at: row.get(3)?,
                offered_at: row.get(4)?,
                failures: row.get(5)?,
            })
        })
    }
}
