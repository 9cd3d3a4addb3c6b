//! The projection of memories that lists and lookups read. It is rebuilt from the documents.

use std::ops::ControlFlow;

use rusqlite::{Row, params};
pub use vouchsafe_crdt::Memory;
use vouchsafe_crdt::{
    Actor, AgentId, Digest, Epitaph, JournalKind, Link, MemoryId, MemoryType, Millis, Named, Salt,
    Scope, Wording, named_enum,
};

use crate::compression::{compressed_json, to_compressed_json};
use crate::database::{named, text};
use crate::views::Index;
use crate::{Result, Store, StoreError};

named_enum! {
    /// Where a memory is filed, whatever the time: a `Verified` one may have run out since.
    pub enum IndexedState {
        Verified = "verified",
        Candidate = "candidate",
        Stale = "stale",
        Conflict = "conflict",
        History = "history",
        Rejected = "rejected",
        /// Shown through its twin.
        Twin = "twin",
        Journal = "journal",
    }
}

/// As much of a memory as filtering needs.
#[derive(Debug)]
pub struct FilterRow {
    pub rowid: i64,
    pub state: IndexedState,
    pub scope: Scope,
    pub memory_type: MemoryType,
    pub expires_at: Option<Millis>,
    /// Whether it is `Verified`, and rests on files.
    pub is_watched: bool,
    pub created_at: Millis,
}

pub(crate) fn memory(row: &Row) -> Result<Memory> {
    Ok(Memory { heads: compressed_json(row, 0)?, verdict: compressed_json(row, 1)? })
}

pub(crate) fn scope(row: &Row, column: usize) -> Result<Scope> {
    Scope::from_key(text(row, column)?).ok_or_else(|| StoreError::Damaged("a bad scope".into()))
}

/// Narrows to the verified memories that have an expiry by `:now`, or watch a file.
pub(crate) const DOUBTFUL: &str = "row IN (
    SELECT row FROM memories WHERE expires_at <= :now UNION ALL SELECT row FROM memories WHERE is_watched
)";

/// A query whose rows [`filter_row`] reads.
macro_rules! select_filter_rows {
    ($rest:literal) => {
        concat!(
            "SELECT row, shelf, scope, memory_type, expires_at, is_watched, created_at FROM memories ",
            $rest
        )
    };
}

pub(crate) fn filter_row(row: &Row) -> Result<FilterRow> {
    Ok(FilterRow {
        rowid: row.get(0)?,
        state: named(row, 1)?,
        scope: scope(row, 2)?,
        memory_type: named(row, 3)?,
        expires_at: row.get(4)?,
        is_watched: row.get(5)?,
        created_at: row.get(6)?,
    })
}

pub(crate) fn id(row: &Row) -> Result<MemoryId> {
    Ok(MemoryId::from_bytes(row.get(0)?))
}

impl Store<'_> {
    /// Files a memory, and returns its row, which it keeps for life.
    pub fn put_memory(&self, memory: &Memory, state: IndexedState) -> Result<i64> {
        let head = memory.heads.principal();
        let agent = match &head.author {
            Actor::Agent(agent) => Some(agent.as_str()),
            Actor::Owner => None,
        };
        let (id, scope) = (memory.heads.id(), head.content.scope.key());
        self.mirror().mark_due(id)?;
        let row = self.uncount(id)?;
        self.count(state, scope.clone(), 1);
        self.replace(
            "memories VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![
                row,
                id.as_bytes(),
                state.name(),
                scope,
                head.content.memory_type.name(),
                self.local()
                    .expiry(id, &memory.verdict)?
                    .filter(|_| state == IndexedState::Verified),
                memory.verdict.rests_on_files() && state == IndexedState::Verified,
                head.created_at,
                head.acted_at,
                agent,
                head.content.journal.is_some_and(|entry| entry.kind == JournalKind::Summary),
                head.content.wording().0,
                to_compressed_json(&memory.verdict)?,
                to_compressed_json(&memory.heads)?,
            ],
        )?;
        let filed = self.sql.last_insert_rowid();
        self.put_follower(filed, memory, row.is_none())?;
        row.map(|row| self.rank_links(row, memory)).transpose()?;
        Ok(filed)
    }

    pub fn remove_memory(&self, id: MemoryId) -> Result<()> {
        if let Some(row) = self.uncount(id)? {
            self.mirror().mark_due(id)?;
            self.execute("DELETE FROM memories WHERE row = ?", [row])?;
            self.execute("DELETE FROM links WHERE row = ?", [row])?;
            self.remove_follower(row)?;
            self.remove_terms(row);
            self.remove_place(row)?;
            self.remove_triggers(row)?;
        }
        Ok(())
    }

    pub fn remove_epitaph(&self, Epitaph { salt, hash }: Epitaph, memory: MemoryId) -> Result<()> {
        let query = "DELETE FROM epitaphs WHERE salt = ? AND hash = ? AND memory = ?";
        self.execute(query, params![salt.0, hash.0, memory.as_bytes()])
    }

    pub fn add_epitaph(&self, Epitaph { salt, hash }: Epitaph, memory: MemoryId) -> Result<()> {
        let query = "INSERT OR IGNORE INTO epitaphs VALUES (?, ?, ?)";
        self.execute(query, params![salt.0, hash.0, memory.as_bytes()])
    }
}

impl Index<'_> {
    pub fn memory(&self, id: MemoryId) -> Result<Option<Memory>> {
        self.first("SELECT heads, verdict FROM memories WHERE id = ?", [id.as_bytes()], memory)
    }

    pub fn memory_at(&self, row: i64) -> Result<Memory> {
        self.first("SELECT heads, verdict FROM memories WHERE row = ?", [row], memory)?
            .ok_or_else(missing_row)
    }

    pub fn filter_row(&self, row: i64) -> Result<FilterRow> {
        let query = select_filter_rows!("WHERE row = ?");
        self.first(query, [row], filter_row)?.ok_or_else(missing_row)
    }

    pub fn filter_row_of(&self, id: MemoryId) -> Result<Option<FilterRow>> {
        let query = select_filter_rows!("WHERE id = ?");
        self.first(query, [id.as_bytes()], filter_row)
    }

    /// Shows `visit` every row, newest first, until it breaks off.
    pub fn visit_filter_rows<E: From<StoreError>>(
        &self,
        mut visit: impl FnMut(FilterRow) -> std::result::Result<ControlFlow<()>, E>,
    ) -> std::result::Result<(), E> {
        let query = select_filter_rows!("ORDER BY created_at DESC, row DESC");
        let mut statement = self.sql.prepare_cached(query).map_err(StoreError::from)?;
        for row in statement.query_and_then([], filter_row).map_err(StoreError::from)? {
            if visit(row?)?.is_break() {
                break;
            }
        }
        Ok(())
    }

    /// The newest rows that were made before this time, or at it and before this row.
    pub fn filter_rows_before(
        &self,
        (at, row): (Millis, i64),
        limit: u32,
    ) -> Result<Vec<FilterRow>> {
        let query = select_filter_rows!(
            "WHERE (created_at, row) < (?, ?) ORDER BY created_at DESC, row DESC LIMIT ?"
        );
        self.all(query, params![at, row, limit], filter_row)
    }

    /// The verified memories that may have gone stale by `now`: the core decides.
    pub fn doubtful(&self, now: Millis) -> Result<Vec<FilterRow>> {
        self.all(&[select_filter_rows!("WHERE "), DOUBTFUL].concat(), [now], filter_row)
    }

    /// Those of the [`Index::doubtful`] that are in one scope.
    pub fn doubtful_in(&self, scope: &Scope, now: Millis) -> Result<Vec<FilterRow>> {
        let query = select_filter_rows!(
            "WHERE row IN (
                 SELECT row FROM memories WHERE expires_at <= ?1 AND scope = ?2
                 UNION ALL SELECT row FROM memories WHERE is_watched AND scope = ?2
             )"
        );
        self.all(query, params![now, scope.key()], filter_row)
    }

    /// Up to `limit` of the [`Index::doubtful`], less those that follow a rule file and have not
    /// run out: a change of branch withholds many of them, and is no news.
    pub fn some_doubtful(&self, now: Millis, limit: u32) -> Result<Vec<FilterRow>> {
        let query = select_filter_rows!(
            "WHERE row IN (
                 SELECT row FROM memories WHERE expires_at <= ?1
                 UNION ALL SELECT row FROM memories WHERE is_watched AND NOT EXISTS (
                     SELECT 1 FROM followers WHERE followers.row = memories.row AND place > ''
                 ) LIMIT ?2
             )"
        );
        self.all(query, [now, limit.into()], filter_row)
    }

    /// The first few ids between these bounds: enough to tell whether a prefix is ambiguous.
    pub fn ids_between(&self, low: MemoryId, high: MemoryId) -> Result<Vec<MemoryId>> {
        let query = "SELECT id FROM memories WHERE id BETWEEN ? AND ? LIMIT 16";
        self.all(query, [low.as_bytes(), high.as_bytes()], id)
    }

    pub fn count_memories(&self) -> Result<u32> {
        Ok(self.first("SELECT count(*) FROM memories", [], |row| Ok(row.get(0)?))?.unwrap_or(0))
    }

    /// When the first memory that was filed was last written: a time at which the vault was in use.
    pub fn early_change(&self) -> Result<Option<Millis>> {
        self.first("SELECT changed_at FROM memories ORDER BY row", [], |row| Ok(row.get(0)?))
    }

    pub fn count_by_agent(&self, agent: &AgentId, state: IndexedState) -> Result<u32> {
        let query = "SELECT count(*) FROM memories WHERE agent = ? AND shelf = ?";
        Ok(self.first(query, [agent.as_str(), state.name()], |row| Ok(row.get(0)?))?.unwrap_or(0))
    }

    pub fn latest_by_agent(
        &self,
        agent: &AgentId,
        state: IndexedState,
        limit: u32,
    ) -> Result<Vec<Memory>> {
        let query = "SELECT heads, verdict FROM memories WHERE agent = ? AND shelf = ?
                     ORDER BY changed_at DESC LIMIT ?";
        self.all(query, params![agent.as_str(), state.name(), limit], memory)
    }

    /// The memories whose state, scope and words `wanted` picks.
    pub fn select_ids(
        &self,
        mut wanted: impl FnMut(IndexedState, &Scope, Wording) -> bool,
    ) -> Result<Vec<MemoryId>> {
        let picked = self.all("SELECT id, shelf, scope, wording FROM memories", [], |row| {
            let is_wanted = wanted(named(row, 1)?, &scope(row, 2)?, Wording(row.get(3)?));
            is_wanted.then(|| id(row)).transpose()
        })?;
        Ok(picked.into_iter().flatten().collect())
    }

    /// A memory has the link of its own id without a row in `links`.
    pub fn linked(&self, link: Link) -> Result<Vec<Memory>> {
        let query = "SELECT heads, verdict FROM memories WHERE id = ?1 UNION ALL
                     SELECT heads, verdict FROM links JOIN memories USING (row)
                     WHERE link = ?1 AND id != ?1";
        self.all(query, [link.0], memory)
    }

    /// Every salt that some tombstone uses: about one for each device.
    pub fn salts(&self) -> Result<Vec<Salt>> {
        let (mut salts, mut after) = (Vec::new(), Vec::new());
        let query = "SELECT salt FROM epitaphs WHERE salt > ? ORDER BY salt";
        while let Some(salt) = self.first(query, [&after], |row| Ok(Salt(row.get(0)?)))? {
            after = salt.0.to_vec();
            salts.push(salt);
        }
        Ok(salts)
    }

    pub fn tombstones_with(&self, epitaph: Epitaph) -> Result<Vec<MemoryId>> {
        let Epitaph { salt: Salt(salt), hash: Digest(hash) } = epitaph;
        self.all("SELECT memory FROM epitaphs WHERE salt = ? AND hash = ?", params![salt, hash], id)
    }
}

fn missing_row() -> StoreError {
    StoreError::Damaged("the search index names a memory that is not there".into())
}
