//! What this device knows of the Markdown mirror's files. None of it is a memory's text.

use rusqlite::{Row, params};
use serde::Serialize;
use serde::de::DeserializeOwned;
use vouchsafe_crdt::{MemoryId, Millis, Named, named_enum};

use crate::Result;
use crate::database::{named, text};
use crate::memories::id;
use crate::views::MirrorState;

/// The local value that is set while the mirror is on.
pub const MIRROR_KEY: &str = "mirror";

named_enum! {
    pub enum BulletState {
        Shown = "shown",
        /// It shows a Candidate.
        Waiting = "waiting",
        /// It was deleted, and its fact stands until the owner agrees.
        DeletionWaits = "deletion_waits",
        /// It was deleted, and the owner may want its memory forgotten too.
        Deleted = "deleted",
    }
}

impl BulletState {
    pub fn is_in_file(self) -> bool {
        matches!(self, Self::Shown | Self::Waiting)
    }
}

/// A memory's bullet, as it was last read or written.
#[derive(Clone, Debug, PartialEq)]
pub struct BulletNote {
    pub memory: MemoryId,
    pub page: String,
    pub state: BulletState,
    /// A hash of its text.
    pub words: i64,
    /// A hash of the page and headings that it stood under.
    pub position: i64,
    /// The same, of where the vault filed its memory at the time.
    pub place: i64,
    /// The first edition of the page that had it.
    pub since: Millis,
    /// The id that it had before an edit, which an editor that has not reloaded still shows.
    pub alias: Option<i64>,
    /// The fact in whose place this Candidate stands while it waits.
    pub corrects: Option<MemoryId>,
}

fn bullet(row: &Row) -> Result<BulletNote> {
    Ok(BulletNote {
        memory: id(row)?,
        page: row.get(1)?,
        state: named(row, 2)?,
        words: row.get(3)?,
        position: row.get(4)?,
        place: row.get(5)?,
        since: row.get(6)?,
        alias: row.get(7)?,
        corrects: row.get::<_, Option<_>>(8)?.map(MemoryId::from_bytes),
    })
}

impl MirrorState<'_> {
    pub fn clear_mirror(&self) -> Result<()> {
        let all = "DELETE FROM mirror_pages; DELETE FROM mirror_bullets; DELETE FROM mirror_due";
        Ok(self.sql.execute_batch(all)?)
    }

    pub fn mirror_pages<Note: DeserializeOwned>(&self) -> Result<Vec<(String, Note)>> {
        self.all("SELECT name, note FROM mirror_pages", [], |row| {
            Ok((row.get(0)?, serde_json::from_str(text(row, 1)?)?))
        })
    }

    pub fn set_mirror_page(&self, name: &str, note: &impl Serialize) -> Result<()> {
        self.execute(
            "REPLACE INTO mirror_pages VALUES (?, ?)",
            [name, &serde_json::to_string(note)?],
        )
    }

    pub fn bullet(&self, memory: MemoryId) -> Result<Option<BulletNote>> {
        self.first("SELECT * FROM mirror_bullets WHERE memory = ?", [memory.as_bytes()], bullet)
    }

    pub fn bullets_on(&self, page: &str) -> Result<Vec<BulletNote>> {
        self.all("SELECT * FROM mirror_bullets WHERE page = ?", [page], bullet)
    }

    pub fn bullets_in(&self, state: BulletState, limit: u32) -> Result<Vec<BulletNote>> {
        let query = "SELECT * FROM mirror_bullets WHERE state = ? LIMIT ?";
        self.all(query, params![state.name(), limit], bullet)
    }

    pub fn count_bullets_in(&self, state: BulletState) -> Result<u32> {
        let query = "SELECT count(*) FROM mirror_bullets WHERE state = ?";
        Ok(self.first(query, [state.name()], |row| Ok(row.get(0)?))?.unwrap_or(0))
    }

    /// How many bullets stand on the pages whose names begin with `folder`.
    pub fn count_bullets_under(&self, folder: &str) -> Result<u32> {
        let query = "SELECT count(*) FROM mirror_bullets
                     WHERE state IN ('shown', 'waiting') AND instr(page, ?) = 1";
        Ok(self.first(query, [folder], |row| Ok(row.get(0)?))?.unwrap_or(0))
    }

    /// The Candidates whose bullets stand in the place of this memory's.
    pub fn corrections_of(&self, memory: MemoryId) -> Result<Vec<MemoryId>> {
        self.all("SELECT memory FROM mirror_bullets WHERE corrects = ?", [memory.as_bytes()], id)
    }

    pub fn put_bullet(&self, note: &BulletNote) -> Result<()> {
        self.execute(
            "REPLACE INTO mirror_bullets VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![
                note.memory.as_bytes(),
                note.page,
                note.state.name(),
                note.words,
                note.position,
                note.place,
                note.since,
                note.alias,
                note.corrects.as_ref().map(MemoryId::as_bytes),
            ],
        )
    }

    /// Does nothing if the memory's bullet has moved to another page.
    pub fn remove_bullet(&self, memory: MemoryId, page: &str) -> Result<()> {
        let query = "DELETE FROM mirror_bullets WHERE memory = ? AND page = ?";
        self.execute(query, params![memory.as_bytes(), page])
    }

    /// The memory or tombstone between these bounds.
    pub fn document_between(&self, low: MemoryId, high: MemoryId) -> Result<Option<MemoryId>> {
        let query = "SELECT id FROM documents WHERE id BETWEEN ? AND ?";
        self.first(query, [low.as_bytes(), high.as_bytes()], id)
    }

    /// Has the mirror, if it is on, look at this memory again.
    pub fn mark_due(&self, memory: MemoryId) -> Result<()> {
        let query = "REPLACE INTO mirror_due (memory) SELECT ? FROM local WHERE key = ?";
        self.execute(query, params![memory.as_bytes(), MIRROR_KEY])
    }

    pub fn mark_all_due(&self) -> Result<()> {
        let query =
            "REPLACE INTO mirror_due (memory) SELECT id FROM memories ORDER BY created_at, row";
        self.execute(query, [])
    }

    /// Every memory, in the order in which [`Self::mark_all_due`] marks them.
    pub fn oldest_first(&self) -> Result<Vec<MemoryId>> {
        self.all("SELECT id FROM memories ORDER BY created_at, row", [], id)
    }

    /// The memories that are due, in turn.
    pub fn due(&self) -> Result<Vec<MemoryId>> {
        self.all("SELECT memory FROM mirror_due ORDER BY turn", [], id)
    }

    /// The last turn, if anything is due.
    pub fn last_due(&self) -> Result<Option<i64>> {
        self.first("SELECT turn FROM mirror_due ORDER BY turn DESC", [], |row| Ok(row.get(0)?))
    }

    pub fn clear_due(&self, up_to_turn: i64) -> Result<()> {
        self.execute("DELETE FROM mirror_due WHERE turn <= ?", [up_to_turn])
    }

    /// The bullets that are still noted for memories which have been forgotten or have expired.
    pub fn forgotten_bullets(&self) -> Result<Vec<BulletNote>> {
        let query =
            "SELECT mirror_bullets.* FROM mirror_due CROSS JOIN mirror_bullets USING (memory)
             WHERE NOT EXISTS (SELECT 1 FROM memories WHERE id = memory)";
        self.all(query, [], bullet)
    }

    /// Notes a memory that this laptop no longer keeps, as of the latest change.
    pub fn note_erased(&self, memory: MemoryId) -> Result<()> {
        let values = params![memory.as_bytes(), self.documents().last_change()?];
        self.execute("REPLACE INTO mirror_erased VALUES (?, ?)", values)
    }

    /// Those that were noted after a change, and have not come back.
    pub fn erased_since(&self, change: i64) -> Result<Vec<MemoryId>> {
        let query = "SELECT memory FROM mirror_erased
                     WHERE change > ? AND NOT EXISTS (SELECT 1 FROM documents WHERE id = memory)";
        self.all(query, [change], id)
    }

    /// Verified memories whose shelf life ends after one time, and by the other.
    pub fn expiring_between(&self, one: Millis, other: Millis) -> Result<Vec<MemoryId>> {
        let query = "SELECT id FROM memories WHERE expires_at > ? AND expires_at <= ?";
        self.all(query, [one.min(other), one.max(other)], id)
    }
}
