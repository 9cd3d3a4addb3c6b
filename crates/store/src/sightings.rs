//! What this device has seen of a fact's freshness that it could not work out again later.

use rusqlite::{Row, TransactionState, params};
use vouchsafe_crdt::{MemoryId, Millis, Verdict};

use crate::Result;
use crate::memories::id;
use crate::views::{Index, Local};

/// A place where a fact's files differed from what was verified.
#[derive(Clone, Debug, PartialEq)]
pub struct Sighting {
    pub place: String,
    pub verified_at: Millis,
    pub state: String,
    /// Whether they already did when it was verified, as on a branch that lags behind.
    pub is_expected: bool,
}

/// A verification that was dated in the future when this device first saw it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SeenEarly {
    pub memory: MemoryId,
    pub verified_at: Millis,
    pub seen_at: Millis,
    pub has_run_out: bool,
}

/// Equal for two read transactions of one connection only if nothing was written between them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Snapshot(i64, u64);

fn seen_early(row: &Row) -> Result<SeenEarly> {
    let (verified_at, seen_at, has_run_out) = (row.get(1)?, row.get(2)?, row.get(3)?);
    Ok(SeenEarly { memory: id(row)?, verified_at, seen_at, has_run_out })
}

impl Index<'_> {
    /// Nothing, in a transaction that writes.
    pub fn snapshot(&self) -> Result<Option<Snapshot>> {
        if self.sql.transaction_state(None::<&str>)? == TransactionState::Write {
            return Ok(None);
        }
        let by_others = self.first("PRAGMA data_version", [], |row| Ok(row.get(0)?))?;
        Ok(by_others.map(|version| Snapshot(version, self.sql.total_changes())))
    }
}

impl Local<'_> {
    pub fn sightings(&self, memory: MemoryId) -> Result<Vec<Sighting>> {
        let query =
            "SELECT place, verified_at, state, is_expected FROM seen_stale WHERE memory = ?";
        self.all(query, [memory.as_bytes()], |row| {
            let (place, verified_at, state, is_expected) = row.try_into()?;
            Ok(Sighting { place, verified_at, state, is_expected })
        })
    }

    /// The memories that have a sighting which was not expected.
    pub fn seen_stale(&self) -> Result<Vec<MemoryId>> {
        self.all("SELECT DISTINCT memory FROM seen_stale WHERE NOT is_expected", [], id)
    }

    /// It writes nothing for a memory that has been forgotten since.
    pub fn put_sighting(&self, memory: MemoryId, seen: &Sighting) -> Result<()> {
        let Sighting { place, verified_at, state, is_expected } = seen;
        self.execute(
            "REPLACE INTO seen_stale SELECT ?1, ?2, ?3, ?4, ?5
             WHERE NOT EXISTS (SELECT 1 FROM documents WHERE id = ?1 AND is_tombstone)",
            params![memory.as_bytes(), place, verified_at, state, is_expected],
        )
    }

    pub fn remove_sighting(&self, memory: MemoryId, place: &str) -> Result<()> {
        let query = "DELETE FROM seen_stale WHERE memory = ? AND place = ?";
        self.execute(query, params![memory.as_bytes(), place])
    }

    pub fn all_seen_early(&self) -> Result<Vec<SeenEarly>> {
        self.all("SELECT * FROM seen_early", [], seen_early)
    }

    /// When this device first saw the verification of `verdict`, if that was before its date.
    pub fn seen_early(&self, memory: MemoryId, verdict: &Verdict) -> Result<Option<Millis>> {
        let Some(checked) = verdict.verification.as_ref().filter(|_| verdict.expiry().is_some())
        else {
            return Ok(None);
        };
        let query = "SELECT seen_at FROM seen_early WHERE memory = ? AND verified_at = ?";
        self.first(query, params![memory.as_bytes(), checked.at], |row| Ok(row.get(0)?))
    }

    /// When a fact runs out on this device.
    pub fn expiry(&self, memory: MemoryId, verdict: &Verdict) -> Result<Option<Millis>> {
        let verified_at = verdict.verification.as_ref().map_or(0, |checked| checked.at);
        let early_by = self.seen_early(memory, verdict)?.map_or(0, |seen_at| verified_at - seen_at);
        Ok(verdict.expiry().map(|expiry| expiry - early_by))
    }

    pub fn put_seen_early(&self, seen: SeenEarly) -> Result<()> {
        let SeenEarly { memory, verified_at, seen_at, has_run_out } = seen;
        let values = params![memory.as_bytes(), verified_at, seen_at, has_run_out];
        self.execute("REPLACE INTO seen_early VALUES (?, ?, ?, ?)", values)
    }

    pub fn remove_seen_early(&self, memory: MemoryId) -> Result<()> {
        self.execute("DELETE FROM seen_early WHERE memory = ?", [memory.as_bytes()])
    }
}
