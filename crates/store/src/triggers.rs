//! The paths and commands of verified facts, filed so that a tool call reads only those it may meet.

use rusqlite::params;
use vouchsafe_crdt::{MemoryId, Named, Scope, named_enum};

use crate::database::{named, text};
use crate::views::Index;
use crate::{Memory, Result, Store, memories};

pub(crate) const TABLES: &str = "
    CREATE TABLE triggers (
        key TEXT,
        scope TEXT,
        kind TEXT,
        pattern TEXT,
        memory BLOB,
        asks INTEGER NOT NULL,
        row INTEGER NOT NULL,
        PRIMARY KEY (key, scope, kind, pattern, memory)
    ) STRICT, WITHOUT ROWID;
    CREATE INDEX triggers_by_row ON triggers (row);
";

named_enum! {
    pub enum TriggerKind {
        Command = "command",
        Path = "path",
    }
}

/// One entry of a fact's `applies_to`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Trigger {
    pub kind: TriggerKind,
    pub pattern: String,
}

/// A fact that has some trigger.
#[derive(Clone, Copy, Debug)]
pub struct Triggered {
    pub memory: MemoryId,
    pub row: i64,
    pub asks_first: bool,
}

impl Store<'_> {
    /// Files a memory's triggers, each under its key, in place of those that it had.
    pub fn put_triggers(
        &self,
        row: i64,
        memory: &Memory,
        triggers: impl IntoIterator<Item = (String, Trigger)>,
    ) -> Result<()> {
        self.remove_triggers(row)?;
        let (id, content) = (memory.heads.id(), &memory.heads.principal().content);
        for (key, Trigger { kind, pattern }) in triggers {
            let (scope, asks) = (content.scope.key(), content.ask_first);
            self.execute(
                "INSERT OR IGNORE INTO triggers VALUES (?, ?, ?, ?, ?, ?, ?)",
                params![key, scope, kind.name(), pattern, id.as_bytes(), asks, row],
            )?;
        }
        Ok(())
    }

    pub(crate) fn remove_triggers(&self, row: i64) -> Result<()> {
        self.execute("DELETE FROM triggers WHERE row = ?", [row])
    }
}

impl Index<'_> {
    /// The scopes that have a trigger under `key`. It steps over their triggers without reading them.
    pub fn trigger_scopes(&self, key: &str) -> Result<Vec<Scope>> {
        let query = "SELECT scope FROM triggers WHERE key = ? AND scope > ? ORDER BY scope LIMIT 1";
        let (mut scopes, mut after) = (Vec::new(), String::new());
        while let Some(scope) = self.first(query, [key, &after], |row| memories::scope(row, 0))? {
            after = scope.key();
            scopes.push(scope);
        }
        Ok(scopes)
    }

    /// Each trigger under `key` in `scope`, with the facts that have it.
    pub fn triggers(&self, key: &str, scope: &Scope) -> Result<Vec<(Trigger, Vec<Triggered>)>> {
        let query = "SELECT memory, row, asks, kind, pattern FROM triggers
                     WHERE key = ? AND scope = ? ORDER BY kind, pattern";
        let mut all: Vec<(Trigger, Vec<Triggered>)> = Vec::new();
        self.all(query, [key, &scope.key()], |row| {
            let (memory, kind, pattern) = (memories::id(row)?, named(row, 3)?, text(row, 4)?);
            let fact = Triggered { memory, row: row.get(1)?, asks_first: row.get(2)? };
            match all.last_mut().filter(|(it, _)| it.kind == kind && it.pattern == pattern) {
                Some((_, facts)) => facts.push(fact),
                None => all.push((Trigger { kind, pattern: pattern.into() }, vec![fact])),
            }
            Ok(())
        })?;
        Ok(all)
    }
}
