//! The owner's decisions on memories that exist.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use vouchsafe_crdt::{
    Action, Actor, Freshness, MemoryId, ProjectId, RecordId, ScopeKind, Standing,
};
use vouchsafe_store::Memory;

use super::Owner;
use super::inbox::versions;
use super::write::change;
use crate::memory::draft::Identities;
use crate::memory::text::{label, optional_prose};
use crate::memory::{Draft, Lifecycle, Record, State};
use crate::refusal::draft::Attempt;
use crate::tx::Transaction;
use crate::{Error, ErrorCode, Result};

const MAX_REASON_BYTES: usize = 1000;

/// A memory to act on. With `record_id`, the action applies only to the revision that was shown.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Target {
    pub memory_id: MemoryId,
    pub record_id: Option<RecordId>,
}

impl From<MemoryId> for Target {
    fn from(memory_id: MemoryId) -> Self {
        Self { memory_id, record_id: None }
    }
}

impl Target {
    pub(super) fn memory(&self, tx: &Transaction) -> Result<Memory> {
        let memory = tx.memory_meant(self.memory_id)?;
        if self.record_id.is_some_and(|shown| shown != memory.heads.principal().id) {
            return Err(ErrorCode::VersionConflict.because(
                "This memory changed after it was shown, so nothing was done. Look again.",
            ));
        }
        Ok(memory)
    }
}

/// A conflict to settle. With `shown`, that happens only if it has no version but those.
#[derive(Clone, Debug, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Conflict {
    pub memory_id: MemoryId,
    pub shown: Option<Vec<RecordId>>,
}

impl From<MemoryId> for Conflict {
    fn from(memory_id: MemoryId) -> Self {
        Self { memory_id, shown: None }
    }
}

impl Conflict {
    pub(super) fn memory(&self, tx: &Transaction) -> Result<Memory> {
        let memory = tx.memory(self.memory_id)?;
        if !memory.verdict.in_conflict() {
            return Err(ErrorCode::InvalidState.because("This memory is not in a conflict."));
        }
        if let Some(shown) = &self.shown
            && versions(tx, &memory)?.iter().any(|version| !shown.contains(&version.record_id))
        {
            return Err(ErrorCode::VersionConflict.because(
                "Another version arrived after these were shown, so nothing was done. Look again.",
            ));
        }
        Ok(memory)
    }
}

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Decision {
    Approve,
    /// Approves a Candidate in place of a fact of its scope.
    Replace {
        old: Target,
    },
    Reject {
        #[ts(optional)]
        reason: Option<String>,
    },
    Reverify,
    MarkStale,
    Retire,
    Restore,
    /// A Candidate keeps waiting. Any other fact is confirmed, since a shelf life counts from then.
    ShelfLife {
        freshness: Freshness,
    },
    Move {
        scope: ScopeKind,
        #[ts(optional)]
        project_id: Option<ProjectId>,
    },
}

impl Owner<'_> {
    pub fn decide(&mut self, target: Target, decision: &Decision) -> Result<Record> {
        self.prepare(decision)?;
        self.one(|tx| {
            let id = apply(tx, &target.memory(tx)?, decision)?;
            tx.record_of(id)
        })
    }

    /// Decides on many memories, in order. One that is refused does not stop the rest; its refusal
    /// is returned.
    pub fn decide_each(&mut self, targets: &[Target], decision: &Decision) -> Result<Vec<Error>> {
        self.prepare(decision)?;
        self.each(targets, |tx, target| apply(tx, &target.memory(tx)?, decision).map(drop))
    }

    fn prepare(&mut self, decision: &Decision) -> Result<()> {
        let Decision::ShelfLife { freshness } = decision else { return Ok(()) };
        let freshness_policy = Some(freshness.clone());
        self.vault.meet_watched_project(&Draft { freshness_policy, ..Draft::default() })
    }

    /// Keeps one version of a conflict, and returns it.
    pub fn resolve(&mut self, conflict: impl Into<Conflict>, keep: RecordId) -> Result<Record> {
        let conflict = conflict.into();
        self.one(|tx| {
            let kept = tx.resolve(&conflict.memory(tx)?, keep)?;
            tx.record_of(kept)
        })
    }
}

/// Returns the memory that then holds the fact. It refuses before it writes anything.
fn apply(tx: &mut Transaction, memory: &Memory, decision: &Decision) -> Result<MemoryId> {
    let record = tx.record(memory);
    let (id, draft) = (record.memory_id, Draft::of(&record.fact));
    let is_restorable = matches!(record.lifecycle_state, Lifecycle::Retired | Lifecycle::Rejected);
    let applied = match (decision, record.state()) {
        (Decision::Replace { old }, State::Candidate) => {
            approve_in_place_of(tx, memory, &old.memory(tx)?)
        }
        (
            Decision::ShelfLife { freshness },
            state @ (State::Candidate | State::Current | State::Stale),
        ) => {
            let draft = Draft { freshness_policy: Some(freshness.clone()), ..draft };
            change(tx, memory, &draft, None, state != State::Candidate).map(drop)
        }
        (Decision::Move { scope, project_id }, State::Candidate | State::Current) => {
            let project = project_id.as_ref().map(|id| label("project_id", id.as_str()));
            let project = project.transpose()?.map(ProjectId::new);
            let scope = Identities { project, ..Identities::default() }.scope(*scope)?;
            return Ok(change(tx, memory, &draft, Some(scope), false)?.memory_id);
        }
        (Decision::Approve, State::Candidate)
        | (Decision::Reverify, State::Candidate | State::Current | State::Stale) => {
            tx.verify(memory, &tx.verification_by_owner(), |_| {})
        }
        (Decision::Reject { reason }, State::Candidate) => {
            let reason = optional_prose("reason", reason.as_deref(), MAX_REASON_BYTES)?;
            tx.end(memory, Standing::Rejected, reason.as_deref())
        }
        (Decision::MarkStale, State::Current | State::Stale) => {
            let step = (Action::MarkedStale, &Actor::Owner);
            tx.revise(memory, step, |revision| revision.standing = Standing::MarkedStale)
        }
        (Decision::Retire, state) if state != State::History => {
            tx.end(memory, Standing::Retired, None)
        }
        (Decision::Restore, State::History) if is_restorable && record.replaced_by.is_some() => {
            Err(Record { lifecycle_state: Lifecycle::Superseded, ..record }
                .cannot_be(Attempt::Restored))
        }
        (Decision::Restore, State::History) if is_restorable => tx.restore(memory),
        _ => Err(record.cannot_be(match decision {
            Decision::Approve | Decision::Replace { .. } => Attempt::Approved,
            Decision::Reject { .. } => Attempt::Rejected,
            Decision::Reverify => Attempt::Verified,
            Decision::MarkStale => Attempt::MarkedStale,
            Decision::Retire => Attempt::Retired,
            Decision::Restore => Attempt::Restored,
            Decision::ShelfLife { .. } => Attempt::GivenShelfLife,
            Decision::Move { .. } => Attempt::Moved,
        })),
    };
    applied.map(|()| id)
}

fn approve_in_place_of(tx: &mut Transaction, candidate: &Memory, old: &Memory) -> Result<()> {
    let (new, replaced) = (tx.record(candidate), tx.record(old));
    replaced.check_replaceable()?;
    if new.scope != replaced.scope {
        return Err(ErrorCode::InvalidEnvelope
            .because("A fact can replace only one of its own scope. Change its scope first."));
    }
    tx.verify(candidate, &tx.verification_by_owner(), |revision| {
        revision.supersedes = revision.supersedes.or(Some(replaced.memory_id));
    })?;
    let old = tx.memory(replaced.memory_id)?;
    match old.verdict.replaced_by {
        None => tx.supersede(&old, new.memory_id, &Actor::Owner),
        Some(_) => Ok(()),
    }
}
