//! Which facts follow rule files, and what this device last read in those.

use std::collections::BTreeSet;

use rusqlite::{Row, params};
use vouchsafe_crdt::{Digest, MemoryId, Named};

use crate::database::text;
use crate::memories::memory;
use crate::views::{Index, Local};
use crate::{IndexedState, Memory, Result, Store};

pub(crate) const TABLES: &str = "
    CREATE TABLE followers (place TEXT, row INTEGER, PRIMARY KEY (place, row)) STRICT, WITHOUT ROWID;
    CREATE INDEX followers_by_row ON followers (row);
";

/// The place of the facts that came from a file, and do not follow it.
pub const UNTIED: &str = "";

/// A folder whose rule files are followed.
#[derive(Clone, Debug, PartialEq)]
pub struct RuleRoot {
    pub folder: String,
    pub key: String,
    pub is_worktree: bool,
    pub basis: Option<i64>,
}

/// Which state of a file was last read.
#[derive(Clone, Debug, PartialEq)]
pub struct FileSeen {
    pub path: String,
    /// Whether an agent loads it by itself, and not through an include.
    pub is_entry: bool,
    /// Nothing, if it was not there.
    pub hash: Option<Digest>,
    pub stamp: Option<i64>,
}

/// What a file says, without its text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FileMarks {
    /// In the file's order.
    pub marks: Vec<Digest>,
    pub includes: Vec<String>,
}

fn file_seen(row: &Row) -> Result<FileSeen> {
    let hash = row.get::<_, Option<[u8; 16]>>(2)?.map(Digest);
    Ok(FileSeen { path: row.get(0)?, is_entry: row.get(1)?, hash, stamp: row.get(3)? })
}

impl Store<'_> {
    /// Files a memory under the project of each of its lines, or else under the key of the line's
    /// folder. One that has ended stays only if that was because its line left.
    pub(crate) fn put_follower(&self, row: i64, memory: &Memory, is_new: bool) -> Result<()> {
        if !is_new {
            self.remove_follower(row)?;
        }
        let (verdict, head) = (&memory.verdict, memory.heads.principal());
        let has_left = !verdict.lines.is_empty() && verdict.lines.iter().all(|line| line.dropped);
        if verdict.shown_as.is_some() || verdict.standing.has_ended() && !has_left {
            return Ok(());
        }
        let places = verdict.lines.iter().filter_map(|line| {
            line.project.as_ref().map(|project| project.as_str()).or(line.only_in.as_deref())
        });
        let is_untied = verdict.lines.is_empty()
            && !head.cites_a_copy
            && head.content.imported_from().is_some();
        for place in places.chain(is_untied.then_some(UNTIED)).collect::<BTreeSet<_>>() {
            self.execute("INSERT INTO followers VALUES (?, ?)", params![place, row])?;
        }
        Ok(())
    }

    pub(crate) fn remove_follower(&self, row: i64) -> Result<()> {
        self.execute("DELETE FROM followers WHERE row = ?", [row])
    }
}

impl Index<'_> {
    /// Every place but [`UNTIED`]. It costs one step for each, not one for each memory.
    pub fn followed_places(&self) -> Result<Vec<String>> {
        let (mut places, mut after) = (Vec::new(), UNTIED.to_owned());
        let query = "SELECT place FROM followers WHERE place > ? ORDER BY place";
        while let Some(place) = self.first(query, [&after], |row| Ok(row.get::<_, String>(0)?))? {
            after.clone_from(&place);
            places.push(place);
        }
        Ok(places)
    }

    pub fn followers(&self, place: &str) -> Result<Vec<Memory>> {
        let query =
            "SELECT heads, verdict FROM followers JOIN memories USING (row) WHERE place = ?";
        self.all(query, [place], memory)
    }

    /// Grows whenever an untied fact is added.
    pub fn last_untied(&self) -> Result<Option<i64>> {
        let query = "SELECT row FROM followers WHERE place = ? ORDER BY row DESC";
        self.first(query, [UNTIED], |row| Ok(row.get(0)?))
    }

    /// The facts that a changed line, which waits, would replace.
    pub fn replaced_by_waiting_lines(&self) -> Result<BTreeSet<MemoryId>> {
        let query = "SELECT heads, verdict FROM followers CROSS JOIN memories USING (row)
                     WHERE place > ? AND shelf = ?";
        let values = [UNTIED, IndexedState::Candidate.name()];
        let ids = self.all(query, values, |row| Ok(memory(row)?.heads.principal().supersedes))?;
        Ok(ids.into_iter().flatten().collect())
    }
}

impl Local<'_> {
    pub fn rule_roots(&self) -> Result<Vec<RuleRoot>> {
        self.all("SELECT folder, key, is_worktree, basis FROM rule_roots", [], |row| {
            let (is_worktree, basis) = (row.get(2)?, row.get(3)?);
            Ok(RuleRoot { folder: row.get(0)?, key: row.get(1)?, is_worktree, basis })
        })
    }

    pub fn put_rule_root(&self, root: &RuleRoot) -> Result<()> {
        let values = params![root.folder, root.key, root.is_worktree, root.basis];
        self.execute("REPLACE INTO rule_roots VALUES (?, ?, ?, ?)", values)
    }

    pub fn remove_rule_root(&self, folder: &str) -> Result<()> {
        self.clear_readings(folder)?;
        self.execute("DELETE FROM rule_roots WHERE folder = ?", [folder])
    }

    pub fn files_seen(&self, folder: &str) -> Result<Vec<FileSeen>> {
        let query = "SELECT path, is_entry, hash, stamp FROM rule_readings WHERE folder = ?";
        self.all(query, [folder], file_seen)
    }

    pub fn last_reading(&self, folder: &str, path: &str) -> Result<Option<(FileSeen, FileMarks)>> {
        let query = "SELECT path, is_entry, hash, stamp, marks, includes FROM rule_readings
                     WHERE folder = ? AND path = ?";
        self.first(query, [folder, path], |row| {
            let marks =
                row.get::<_, Vec<u8>>(4)?.as_chunks().0.iter().copied().map(Digest).collect();
            Ok((
                file_seen(row)?,
                FileMarks { marks, includes: serde_json::from_str(text(row, 5)?)? },
            ))
        })
    }

    pub fn put_reading(&self, folder: &str, seen: &FileSeen, said: &FileMarks) -> Result<()> {
        let marks: Vec<u8> = said.marks.iter().flat_map(|mark| mark.0).collect();
        let (hash, includes) = (seen.hash.map(|it| it.0), serde_json::to_string(&said.includes)?);
        let values = params![folder, seen.path, seen.is_entry, hash, seen.stamp, marks, includes];
        self.execute("REPLACE INTO rule_readings VALUES (?, ?, ?, ?, ?, ?, ?)", values)
    }

    /// For a file whose bytes are as they were read.
    pub fn restamp_reading(&self, folder: &str, seen: &FileSeen) -> Result<()> {
        let query = "UPDATE rule_readings SET stamp = ? WHERE folder = ? AND path = ? AND hash = ?";
        self.execute(query, params![seen.stamp, folder, seen.path, seen.hash.map(|it| it.0)])
    }

    pub fn clear_readings(&self, folder: &str) -> Result<()> {
        self.execute("DELETE FROM rule_readings WHERE folder = ?", [folder])
    }
}
