//! What agents did on this device. It has a file of its own, so that writing it never waits for
//! the vault or holds it up, and it holds ids and no text. Nor does it wait for the disk, since a
//! hook's exit would: a power cut may cost the log.

use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, Row, TransactionBehavior, params};
use vouchsafe_crdt::{AgentId, MemoryId, Millis, Named, named_enum};

use crate::Result;
use crate::database::{named, text};

/// The oldest calls beyond this many are dropped.
const MAX_CALLS: u32 = 10_000;
const PATIENCE: Duration = Duration::from_secs(2);
const BRIEF_PATIENCE: Duration = Duration::from_millis(250);
const TABLES: &str = "
    PRAGMA synchronous = OFF;
    PRAGMA journal_mode = WAL;
    PRAGMA secure_delete = ON;
    PRAGMA cache_size = 32;
    CREATE TABLE IF NOT EXISTS calls (
        number INTEGER PRIMARY KEY,
        at INTEGER NOT NULL,
        agent TEXT NOT NULL,
        deed TEXT NOT NULL,
        refusal TEXT,
        memories TEXT NOT NULL
    ) STRICT;
    CREATE TABLE IF NOT EXISTS uses (
        memory BLOB PRIMARY KEY,
        agent TEXT NOT NULL,
        at INTEGER NOT NULL,
        times INTEGER NOT NULL
    ) STRICT, WITHOUT ROWID;
";

named_enum! {
    pub enum CallKind {
        Searched = "searched",
        Read = "read",
        Proposed = "proposed",
        /// Proposed words that were already there.
        Repeated = "repeated",
        Updated = "updated",
        AskedStatus = "asked_status",
        AskedContext = "asked_context",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct LoggedCall {
    pub at: Millis,
    pub agent: AgentId,
    pub kind: CallKind,
    /// The error code, if it was refused.
    pub refusal: Option<String>,
    /// What it was given, or wrote.
    pub memories: Vec<MemoryId>,
}

/// Who was last given a memory, when, and how often anyone was.
pub type LoggedUse = (AgentId, Millis, u32);

pub struct ActivityLog(pub(crate) Connection);

fn create_tables(connection: &Connection) -> Result<()> {
    connection.execute_batch(TABLES)?;
    Ok(connection.execute_batch(crate::deliveries::TABLES)?)
}

fn call(row: &Row) -> Result<LoggedCall> {
    Ok(LoggedCall {
        at: row.get(0)?,
        agent: AgentId::new(text(row, 1)?),
        kind: named(row, 2)?,
        refusal: row.get(3)?,
        memories: serde_json::from_str(text(row, 4)?)?,
    })
}

pub(crate) fn insert(sql: &Connection, calls: &[LoggedCall]) -> Result<()> {
    for LoggedCall { at, agent, kind, refusal, memories } in calls {
        let ids = serde_json::to_string(memories)?;
        sql.prepare_cached("INSERT INTO calls VALUES (NULL, ?, ?, ?, ?, ?)")?.execute(params![
            at,
            agent.as_str(),
            kind.name(),
            refusal,
            ids
        ])?;
        for memory in memories.iter().filter(|_| {
            !matches!(kind, CallKind::Proposed | CallKind::Repeated | CallKind::Updated)
        }) {
            let query = "INSERT INTO uses VALUES (?1, ?2, ?3, 1)
                             ON CONFLICT DO UPDATE SET agent = ?2, at = ?3, times = times + 1";
            sql.prepare_cached(query)?.execute(params![memory.as_bytes(), agent.as_str(), at])?;
        }
    }
    let newest = sql.last_insert_rowid();
    sql.execute("DELETE FROM calls WHERE number <= ?", [newest - i64::from(MAX_CALLS)])?;
    Ok(())
}

impl ActivityLog {
    pub fn open(path: &Path) -> Result<Self> {
        let connection = Connection::open(path)?;
        connection.busy_timeout(PATIENCE)?;
        crate::database::patiently(|| create_tables(&connection))?;
        Ok(Self(connection))
    }

    /// For a hook, which a person waits on. Each step gives up on a busy log after a moment.
    pub fn open_briefly(path: &Path) -> Result<Self> {
        let mut connection = Connection::open(path)?;
        crate::database::wait_while_busy(&mut connection, BRIEF_PATIENCE)?;
        crate::database::retry_while_busy(BRIEF_PATIENCE, || create_tables(&connection))?;
        Ok(Self(connection))
    }

    /// For a disk that is full or read-only, where the log may never have been begun.
    pub fn open_to_read(path: &Path) -> Result<Self> {
        if path.metadata().is_ok_and(|file| file.len() > 0) {
            return crate::disk::open_unshared(path).map(Self);
        }
        let empty = Connection::open_in_memory()?;
        create_tables(&empty)?;
        Ok(Self(empty))
    }

    pub fn append(&mut self, calls: &[LoggedCall]) -> Result<()> {
        let sql = self.0.transaction_with_behavior(TransactionBehavior::Immediate)?;
        insert(&sql, calls)?;
        Ok(sql.commit()?)
    }

    /// The newest `limit` calls that are `wanted`, each with its number.
    pub fn calls(
        &self,
        wanted: impl Fn(&LoggedCall) -> bool,
        limit: usize,
    ) -> Result<Vec<(u32, LoggedCall)>> {
        let query = "SELECT at, agent, deed, refusal, memories, number FROM calls
                     ORDER BY number DESC";
        let mut query = self.0.prepare(query)?;
        let calls = query.query_and_then([], |row| Ok((row.get(5)?, call(row)?)))?;
        let is_kept = |read: &Result<_>| read.as_ref().map_or(true, |(_, call)| wanted(call));
        calls.filter(is_kept).take(limit).collect()
    }

    pub fn last_use(&self, memory: MemoryId) -> Result<Option<LoggedUse>> {
        let mut query =
            self.0.prepare_cached("SELECT agent, at, times FROM uses WHERE memory = ?")?;
        let read = |row: &Row| Ok((AgentId::new(text(row, 0)?), row.get(1)?, row.get(2)?));
        query.query_and_then([memory.as_bytes()], read)?.next().transpose()
    }

    /// Every memory that some agent was given.
    pub fn used(&self) -> Result<Vec<MemoryId>> {
        self.0
            .prepare("SELECT memory FROM uses")?
            .query_and_then([], crate::memories::id)?
            .collect()
    }

    /// Takes every trace of these memories out.
    pub fn forget(&mut self, memories: &[MemoryId]) -> Result<()> {
        let sql = self.0.transaction_with_behavior(TransactionBehavior::Immediate)?;
        for memory in memories {
            sql.execute("DELETE FROM uses WHERE memory = ?", [memory.as_bytes()])?;
        }
        let query = "DELETE FROM given WHERE memory NOT IN (SELECT memory FROM uses)";
        sql.execute(query, [])?;
        let query = "UPDATE calls SET memories = (
                         SELECT json_group_array(value) FROM json_each(memories)
                         WHERE value NOT IN (SELECT value FROM json_each(?1))
                     ) WHERE memories != '[]'";
        sql.execute(query, [serde_json::to_string(memories)?])?;
        sql.commit()?;
        self.empty_the_wal()
    }

    pub fn clear(&mut self) -> Result<()> {
        self.0.execute_batch(
            "DELETE FROM calls; DELETE FROM uses; DELETE FROM deliveries; DELETE FROM given; VACUUM",
        )?;
        self.empty_the_wal()
    }

    fn empty_the_wal(&self) -> Result<()> {
        Ok(self.0.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |_| Ok(()))?)
    }
}
