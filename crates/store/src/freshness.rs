//! What may go stale, where this device checks it, and what its owner has been told.

use std::collections::BTreeMap;

use rusqlite::{Row, params};
use vouchsafe_crdt::{MemoryId, Millis, Named, Scope, Verdict};

use crate::compression::compressed_json;
use crate::memories::{id, memory, scope};
use crate::views::{Index, Local};
use crate::{IndexedState, Memory, Result};

/// A verified memory that rests on files.
#[derive(Debug)]
pub struct Watched {
    pub id: MemoryId,
    pub scope: Scope,
    pub verdict: Verdict,
}

/// A memory, and a word for what happened to it. Each word is announced once.
pub type Event = (MemoryId, String);

fn watched(row: &Row) -> Result<Watched> {
    let verdict = compressed_json(row, 2)?;
    Ok(Watched { id: id(row)?, scope: scope(row, 1)?, verdict })
}

fn event(row: &Row) -> Result<Event> {
    Ok((id(row)?, row.get(1)?))
}

impl Index<'_> {
    pub fn next_expiry(&self, now: Millis) -> Result<Option<Millis>> {
        let query = "SELECT expires_at FROM memories WHERE expires_at > ? ORDER BY expires_at";
        self.first(query, [now], |row| Ok(row.get(0)?))
    }

    pub fn watched(&self) -> Result<Vec<Watched>> {
        let query = "SELECT id, scope, verdict FROM memories INDEXED BY memories_watched
                     WHERE is_watched ORDER BY row";
        self.all(query, [], watched)
    }

    pub fn watched_at(&self, row: i64) -> Result<Option<Watched>> {
        let query = "SELECT id, scope, verdict FROM memories WHERE row = ? AND is_watched";
        self.first(query, [row], watched)
    }

    pub fn has_watched(&self, path: &str) -> Result<bool> {
        Ok(self.first("SELECT 1 FROM watched_in WHERE folder = ?", [path], |_| Ok(()))?.is_some())
    }

    pub fn unannounced_expiries(&self, now: Millis) -> Result<Vec<Event>> {
        let query = "SELECT id, 'expired ' || expires_at AS word FROM memories
                     LEFT JOIN announced ON memory = id WHERE expires_at <= ? AND event IS NOT word";
        self.all(query, [now], event)
    }

    /// Only those of agents: the owner knows of their own imports.
    pub fn unannounced_proposals(&self) -> Result<Vec<Event>> {
        let query = "SELECT id, 'proposed' FROM memories INDEXED BY memories_by_agent
                     LEFT JOIN announced ON memory = id
                     WHERE agent IS NOT NULL AND shelf = ? AND event IS NULL ORDER BY changed_at";
        self.all(query, [IndexedState::Candidate.name()], event)
    }

    pub fn conflicts(&self) -> Result<Vec<Memory>> {
        let query = "SELECT heads, verdict FROM memories WHERE shelf = ?";
        self.all(query, [IndexedState::Conflict.name()], memory)
    }
}

impl Local<'_> {
    /// Where this device last took a memory's fingerprint.
    pub fn watched_in(&self, memory: MemoryId) -> Result<Option<String>> {
        let query = "SELECT folder FROM watched_in WHERE memory = ?";
        self.first(query, [memory.as_bytes()], |row| Ok(row.get(0)?))
    }

    pub fn set_watched_in(&self, memory: MemoryId, folder: &str) -> Result<()> {
        self.execute("REPLACE INTO watched_in VALUES (?, ?)", params![memory.as_bytes(), folder])
    }

    pub fn differing(&self) -> Result<BTreeMap<MemoryId, Millis>> {
        let query = "SELECT memory, due FROM differing";
        Ok(self.all(query, [], |row| Ok((id(row)?, row.get(1)?)))?.into_iter().collect())
    }

    pub fn set_differing(&self, memory: MemoryId, due: Option<Millis>) -> Result<()> {
        let id = memory.as_bytes();
        match due {
            Some(due) => self.execute("REPLACE INTO differing VALUES (?, ?)", params![id, due]),
            None => self.execute("DELETE FROM differing WHERE memory = ?", [id]),
        }
    }

    pub fn is_announced(&self, (memory, word): &Event) -> Result<bool> {
        let query = "SELECT 1 FROM announced WHERE memory = ? AND event = ?";
        Ok(self.first(query, params![memory.as_bytes(), word], |_| Ok(()))?.is_some())
    }

    pub fn set_announced(&self, (memory, word): &Event) -> Result<()> {
        self.execute("REPLACE INTO announced VALUES (?, ?)", params![memory.as_bytes(), word])
    }
}
