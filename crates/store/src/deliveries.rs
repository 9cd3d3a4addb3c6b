//! What hooks gave each conversation. It is part of the activity log, and like the rest holds no text.

use rusqlite::{Row, params};
use vouchsafe_crdt::{AgentId, DAY, MemoryId, Millis, Named, ProjectId, RecordId, named_enum};

use crate::database::{named, text};
use crate::{ActivityLog, LoggedCall, Result, activity, memories};

/// Older deliveries are dropped, and so are the oldest beyond this many.
const KEPT_FOR: Millis = 30 * DAY;
const MAX_DELIVERIES: i64 = 5000;

pub(crate) const TABLES: &str = "
    CREATE TABLE IF NOT EXISTS deliveries (
        number INTEGER PRIMARY KEY AUTOINCREMENT,
        conversation INTEGER NOT NULL,
        subagent INTEGER,
        at INTEGER NOT NULL,
        agent TEXT NOT NULL,
        project TEXT,
        occasion TEXT NOT NULL,
        tokens INTEGER NOT NULL,
        is_put_off INTEGER NOT NULL,
        is_held INTEGER NOT NULL
    ) STRICT;
    CREATE INDEX IF NOT EXISTS deliveries_by_conversation ON deliveries (conversation);
    CREATE TABLE IF NOT EXISTS given (
        delivery INTEGER,
        position INTEGER,
        memory BLOB NOT NULL,
        record BLOB NOT NULL,
        wording INTEGER,
        why TEXT NOT NULL,
        has_asked INTEGER NOT NULL,
        PRIMARY KEY (delivery, position)
    ) STRICT, WITHOUT ROWID;
";

named_enum! {
    /// When facts were given.
    pub enum Occasion {
        Start = "start",
        Resume = "resume",
        /// The starting pack again, after the conversation was summed up or cleared.
        Compaction = "compaction",
        Prompt = "prompt",
        Action = "action",
    }
}

/// One context window: a conversation's own, or that of a subagent in it. Both are hashes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Listener {
    pub conversation: i64,
    pub subagent: Option<i64>,
}

#[derive(Clone, Debug)]
pub struct LoggedDelivery {
    pub listener: Listener,
    pub at: Millis,
    pub agent: AgentId,
    pub project: Option<ProjectId>,
    pub occasion: Occasion,
    pub tokens: u32,
    /// Whether the starting pack was due, and the client had no place for it.
    pub is_put_off: bool,
    pub facts: Vec<LoggedFact>,
}

#[derive(Clone, Debug)]
pub struct LoggedFact {
    pub memory: MemoryId,
    /// The revision that was given.
    pub record: RecordId,
    /// Two bytes of the hash of its words. Nothing, if only the person was shown it.
    pub wording: Option<u16>,
    /// The core's account of the reason, which points into that revision and quotes none of it.
    pub why: String,
    /// Whether the client was told to ask the person.
    pub has_asked: bool,
}

/// What a listener has been given since it last lost its context.
#[derive(Debug, Default)]
pub struct Held {
    /// Each with [`LoggedFact::wording`].
    pub facts: Vec<(MemoryId, u16)>,
    /// Whether its starting pack was put off.
    pub lacks_start: bool,
}

impl ActivityLog {
    /// Keeps other hooks out until [`ActivityLog::deliver`], or until this is dropped.
    pub fn lock(&self) -> Result<()> {
        if self.0.is_autocommit() {
            self.0.execute_batch("BEGIN IMMEDIATE")?;
        }
        Ok(())
    }

    pub fn held(&self, Listener { conversation, subagent }: Listener, now: Millis) -> Result<Held> {
        let query = "SELECT memory, wording, is_put_off FROM deliveries
                     LEFT JOIN given ON delivery = number
                     WHERE conversation = ? AND subagent IS ? AND is_held AND at > ? ORDER BY number";
        let (mut query, mut held) = (self.0.prepare(query)?, Held::default());
        let mut rows = query.query(params![conversation, subagent, now - KEPT_FOR])?;
        while let Some(row) = rows.next()? {
            held.lacks_start |= row.get::<_, bool>(2)?;
            if let Some(wording) = row.get(1)? {
                held.facts.push((memories::id(row)?, wording));
            }
        }
        Ok(held)
    }

    /// Notes deliveries and the call that made them, all at once. After a start or a compaction, a
    /// listener holds nothing from before.
    pub fn deliver(&self, deliveries: &[LoggedDelivery], call: &LoggedCall) -> Result<()> {
        self.lock()?;
        for delivery in deliveries {
            let LoggedDelivery {
                listener,
                at,
                agent,
                project,
                occasion,
                tokens,
                is_put_off,
                facts,
            } = delivery;
            let Listener { conversation, subagent } = listener;
            if matches!(occasion, Occasion::Start | Occasion::Compaction) {
                let query = "UPDATE deliveries SET is_held = 0
                             WHERE conversation = ? AND subagent IS ? AND is_held";
                self.0.execute(query, params![conversation, subagent])?;
            }
            let (agent, project) = (agent.as_str(), project.as_ref().map(ProjectId::as_str));
            self.0.execute(
                "INSERT INTO deliveries VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, 1)",
                params![
                    conversation,
                    subagent,
                    at,
                    agent,
                    project,
                    occasion.name(),
                    tokens,
                    is_put_off
                ],
            )?;
            let number = self.0.last_insert_rowid();
            let mut insert = self.0.prepare("INSERT INTO given VALUES (?, ?, ?, ?, ?, ?, ?)")?;
            for (position, fact) in (0_i64..).zip(facts) {
                let LoggedFact { memory, record, wording, why, has_asked } = fact;
                let (memory, record) = (memory.as_bytes(), record.as_bytes());
                insert
                    .execute(params![number, position, memory, record, wording, why, has_asked])?;
            }
            self.drop_old(number, *at)?;
        }
        activity::insert(&self.0, std::slice::from_ref(call))?;
        Ok(self.0.execute_batch("COMMIT")?)
    }

    fn drop_old(&self, newest: i64, now: Millis) -> Result<()> {
        let query = "SELECT number FROM deliveries WHERE number > ? AND at > ? ORDER BY number";
        let bounds = [newest - MAX_DELIVERIES, now - KEPT_FOR];
        let oldest_kept: i64 = self.0.query_row(query, bounds, |row| row.get(0))?;
        if self.0.execute("DELETE FROM deliveries WHERE number < ?", [oldest_kept])? > 0 {
            self.0.execute("DELETE FROM given WHERE delivery < ?", [oldest_kept])?;
        }
        Ok(())
    }

    /// The conversations that were given any fact, with the latest to get one first.
    pub fn conversations(
        &self,
        agent: Option<&AgentId>,
        now: Millis,
        limit: u32,
    ) -> Result<Vec<i64>> {
        let query = "SELECT conversation FROM deliveries
                     WHERE agent = coalesce(?, agent) AND at > ?
                         AND EXISTS (SELECT 1 FROM given WHERE delivery = number)
                     GROUP BY conversation ORDER BY max(number) DESC LIMIT ?";
        let values = params![agent.map(AgentId::as_str), now - KEPT_FOR, limit];
        self.0.prepare(query)?.query_and_then(values, |row| Ok(row.get(0)?))?.collect()
    }

    /// A conversation's deliveries that had any fact, in order, each with its number.
    pub fn deliveries(&self, conversation: i64, now: Millis) -> Result<Vec<(u32, LoggedDelivery)>> {
        let query = "SELECT number, subagent, at, agent, project, occasion, tokens FROM deliveries
                     WHERE conversation = ? AND at > ? ORDER BY number";
        let read = |row: &Row| {
            let delivery = LoggedDelivery {
                listener: Listener { conversation, subagent: row.get(1)? },
                at: row.get(2)?,
                agent: AgentId::new(text(row, 3)?),
                project: row.get::<_, Option<String>>(4)?.map(ProjectId::new),
                occasion: named(row, 5)?,
                tokens: row.get(6)?,
                is_put_off: false,
                facts: self.given(row.get(0)?)?,
            };
            Ok((row.get(0)?, delivery))
        };
        let mut query = self.0.prepare_cached(query)?;
        let all = query.query_and_then([conversation, now - KEPT_FOR], read)?;
        all.filter(|it| !matches!(it, Ok((_, delivery)) if delivery.facts.is_empty())).collect()
    }

    /// The facts of the delivery with this number.
    pub fn given(&self, delivery: u32) -> Result<Vec<LoggedFact>> {
        let query = "SELECT memory, record, wording, why, has_asked FROM given
                     WHERE delivery = ? ORDER BY position";
        let read = |row: &Row| {
            Ok(LoggedFact {
                memory: memories::id(row)?,
                record: RecordId::from_bytes(row.get(1)?),
                wording: row.get(2)?,
                why: row.get(3)?,
                has_asked: row.get(4)?,
            })
        };
        self.0.prepare_cached(query)?.query_and_then([delivery], read)?.collect()
    }
}
