//! How far clients' past conversations have been read. It holds none of their text.

use std::ops::Range;

use rusqlite::params;
use vouchsafe_crdt::{MemoryId, Millis, Named};

use crate::views::{Index, Local};
use crate::{IndexedState, Result};

/// Stands for one turn, in whichever file it is found.
pub type TurnKey = [u8; 16];

impl Local<'_> {
    /// Each file that has been read, with its bookmark.
    pub fn history_files(&self) -> Result<Vec<(String, String)>> {
        self.all("SELECT path, bookmark FROM history_files", [], |row| Ok(row.try_into()?))
    }

    pub fn set_history_file(&self, path: &str, bookmark: Option<&str>) -> Result<()> {
        match bookmark {
            Some(it) => self.execute("REPLACE INTO history_files VALUES (?, ?)", [path, it]),
            None => self.execute("DELETE FROM history_files WHERE path = ?", [path]),
        }
    }

    pub fn clear_history_files(&self) -> Result<()> {
        self.execute("DELETE FROM history_files", [])
    }

    /// The episode that a turn became, which may be gone.
    pub fn episode_of_turn(&self, key: TurnKey) -> Result<Option<MemoryId>> {
        let query = "SELECT memory FROM history_turns WHERE key = ?";
        self.first(query, [key], |row| Ok(MemoryId::from_bytes(row.get(0)?)))
    }

    pub fn set_episode_of_turn(&self, key: TurnKey, episode: MemoryId) -> Result<()> {
        self.execute("REPLACE INTO history_turns VALUES (?, ?)", params![key, episode.as_bytes()])
    }
}

impl Index<'_> {
    /// Whether any memory is no entry of the journal.
    pub fn has_facts(&self) -> Result<bool> {
        let query = "SELECT 1 FROM memories WHERE shelf < ?1
                     UNION ALL SELECT 1 FROM memories WHERE shelf > ?1 LIMIT 1";
        Ok(self.first(query, [IndexedState::Journal.name()], |_| Ok(()))?.is_some())
    }

    /// The rows of the first entries that were written within `times`.
    pub fn entries_written_within(&self, times: Range<Millis>) -> Result<Vec<i64>> {
        self.entries_within("changed_at", times)
    }

    /// The same for entries that are dated then.
    pub fn entries_dated_within(&self, times: Range<Millis>) -> Result<Vec<i64>> {
        self.entries_within("created_at", times)
    }

    /// The limit bounds the work where a file gives all of its turns one time.
    fn entries_within(&self, column: &str, times: Range<Millis>) -> Result<Vec<i64>> {
        let query = format!(
            "SELECT row FROM memories WHERE shelf = ? AND {column} >= ? AND {column} < ? LIMIT 50"
        );
        let values = params![IndexedState::Journal.name(), times.start, times.end];
        self.all(&query, values, |row| Ok(row.get(0)?))
    }

    /// The rows of the memories from one file or conversation.
    pub fn rows_of_source(&self, source: i64) -> Result<Vec<i64>> {
        self.all("SELECT row FROM places WHERE source = ?", [source], |row| Ok(row.get(0)?))
    }
}
