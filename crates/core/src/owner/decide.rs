//! The owner's decisions on memories that exist.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use vouchsafe_crdt::{
    Action, Actor, Freshness, MemoryId, ProjectId, RecordId, Scope, ScopeKind, Standing, TieKind,
};
use vouchsafe_store::Memory;

use super::Owner;
use super::appraisal::versions;
use super::pairs::keep_beside;
use super::write::change;
use crate::memory::draft::Identities;
use crate::memory::text::{label, optional_prose};
use crate::memory::{Draft, Operation, Record, State};
use crate::refusal::MemoryRefusal;
use crate::tx::Transaction;
use crate::{Error, Result};

pub(crate) const MAX_REASON_BYTES: usize = 1000;

/// A memory to act on. With `record_id`, the action applies only to the revision that was shown.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Target {
    /// The memory.
    pub memory_id: MemoryId,
    /// The revision that was shown.
    pub record_id: Option<RecordId>,
    /// Whether a Candidate was shown with its repeats, which then go the same way.
    pub with_repeats: Option<bool>,
}

impl From<MemoryId> for Target {
    fn from(memory_id: MemoryId) -> Self {
        Self { memory_id, record_id: None, with_repeats: None }
    }
}

impl From<&Record> for Target {
    /// The revision that was shown, so that nothing is done to another.
    fn from(shown: &Record) -> Self {
        Self { record_id: Some(shown.record_id), ..shown.memory_id.into() }
    }
}

impl Target {
    pub(super) fn memory(&self, tx: &Transaction) -> Result<Memory> {
        let memory = tx.memory_meant(self.memory_id)?;
        if self.record_id.is_some_and(|shown| shown != memory.heads.principal().id) {
            return Err(MemoryRefusal::ChangedSinceShown.into());
        }
        Ok(memory)
    }
}

/// A conflict to settle. With `shown`, that happens only if it has no version but those.
#[derive(Clone, Debug, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Conflict {
    /// Any of its memories.
    pub memory_id: MemoryId,
    /// The versions that were shown.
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
            return Err(MemoryRefusal::NotInConflict.into());
        }
        if let Some(shown) = &self.shown
            && versions(tx, &memory)?.iter().any(|version| !shown.contains(&version.record_id))
        {
            return Err(MemoryRefusal::VersionArrived.into());
        }
        Ok(memory)
    }
}

/// What the owner decides on a memory.
#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Decision {
    /// Makes a Candidate Current.
    Approve,
    /// Approves a Candidate, or confirms a fact, in place of another of its scope.
    Replace {
        /// That fact.
        old: Target,
    },
    /// Approves a Candidate, or leaves a fact Current, beside those that it seemed to update.
    KeepBoth {
        /// Those facts.
        others: Vec<MemoryId>,
    },
    /// Turns a Candidate down.
    Reject {
        /// What an agent that proposes its words is told.
        #[ts(optional)]
        reason: Option<String>,
    },
    /// Confirms that a fact still holds.
    Reverify,
    /// Withholds a fact until it is confirmed.
    MarkStale,
    /// Moves a fact to the history.
    Retire,
    /// Brings back what was retired or rejected, as it was before.
    Restore,
    /// A Candidate keeps waiting. Any other fact is confirmed, since a shelf life counts from then.
    ShelfLife {
        /// The new one.
        freshness: Freshness,
    },
    /// Keeps a fact out of shared files, or lets it into them.
    Private {
        /// Which of the two.
        private: bool,
    },
    /// Lets a fact hold whatever becomes of one thing that it names.
    CutTie {
        /// What sort of thing that is.
        tie: TieKind,
        /// Its name, as the record has it.
        name: String,
    },
    /// Changes where a fact applies.
    Move {
        /// The new scope.
        scope: ScopeKind,
        /// Its project, if it has one.
        #[ts(optional)]
        project_id: Option<ProjectId>,
    },
}

impl Decision {
    fn operation(&self) -> Operation {
        match self {
            Self::Approve => Operation::Approve,
            Self::Reject { .. } => Operation::Reject,
            Self::Reverify | Self::Replace { .. } | Self::KeepBoth { .. } => Operation::Reverify,
            Self::MarkStale => Operation::MarkStale,
            Self::Retire => Operation::Retire,
            Self::Restore => Operation::Restore,
            Self::ShelfLife { .. } => Operation::ShelfLife,
            Self::CutTie { .. } => Operation::Edit,
            Self::Move { .. } => Operation::Move,
            Self::Private { private: true } => Operation::MakePrivate,
            Self::Private { private: false } => Operation::MakeShareable,
        }
    }
}

impl Owner<'_> {
    /// Returns the memory that then holds the fact.
    pub fn decide(&mut self, target: Target, decision: &Decision) -> Result<Record> {
        self.prepare(decision)?;
        self.one(|tx| {
            let id = apply_to_item(tx, &target, decision)?;
            tx.record_of(id)
        })
    }

    /// Decides on many memories, in order. One that is refused does not stop the rest; its refusal
    /// is returned. A Candidate with a risk is never approved this way.
    pub fn decide_each(&mut self, targets: &[Target], decision: &Decision) -> Result<Vec<Error>> {
        self.prepare(decision)?;
        self.each(targets, |tx, target| apply_among_others(tx, target, decision).map(drop))
    }

    /// One step of [`Owner::decide_each`], for a caller that has a decision for each memory.
    pub fn decide_among_others(&mut self, target: Target, decision: &Decision) -> Result<Record> {
        self.prepare(decision)?;
        self.one(|tx| {
            let id = apply_among_others(tx, &target, decision)?;
            tx.record_of(id)
        })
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

fn apply_among_others(
    tx: &mut Transaction,
    target: &Target,
    decision: &Decision,
) -> Result<MemoryId> {
    if matches!(decision.operation(), Operation::Approve | Operation::Reverify) {
        tx.unlabelled(&target.memory(tx)?).check_approval_in_bulk()?;
    }
    apply_to_item(tx, target, decision)
}

/// An approved Candidate takes the place of its repeats, and a rejected one takes them along.
fn apply_to_item(tx: &mut Transaction, target: &Target, decision: &Decision) -> Result<MemoryId> {
    let memory = target.memory(tx)?;
    let repeats = if target.with_repeats == Some(true) { tx.repeats_of(&memory)? } else { vec![] };
    let id = apply(tx, &memory, decision)?;
    for repeat in &repeats {
        match decision {
            Decision::Reject { .. } | Decision::Move { .. } => drop(apply(tx, repeat, decision)?),
            _ if tx.memory(id)?.verdict.standing.is_live() => {
                tx.supersede(repeat, id, &Actor::Owner)?;
            }
            _ => {}
        }
    }
    Ok(id)
}

/// Returns the memory that then holds the fact. It refuses before it writes anything.
fn apply(tx: &mut Transaction, memory: &Memory, decision: &Decision) -> Result<MemoryId> {
    let record = tx.record(memory);
    let (id, draft) = (record.memory_id, Draft::of(&record.fact));
    record.check(decision.operation())?;
    let applied = match decision {
        Decision::Approve | Decision::Reverify => confirm(tx, memory),
        Decision::CutTie { tie, name } => tx.cut_tie(memory, *tie, name),
        Decision::Replace { old } => approve_in_place_of(tx, memory, &old.memory(tx)?),
        Decision::KeepBoth { others } => keep_beside(tx, memory, others),
        Decision::Reject { reason } => {
            let reason = optional_prose("reason", reason.as_deref(), MAX_REASON_BYTES)?;
            tx.end(memory, Standing::Rejected, reason.as_deref())
        }
        Decision::MarkStale => {
            let step = (Action::MarkedStale, &Actor::Owner);
            tx.revise(memory, step, |revision| revision.standing = Standing::MarkedStale)
        }
        Decision::Retire => tx.end(memory, Standing::Retired, None),
        Decision::Restore => tx.restore(memory),
        Decision::ShelfLife { freshness } => {
            let draft = Draft { freshness_policy: Some(freshness.clone()), ..draft };
            change(tx, memory, &draft, None, record.state() != State::Candidate).map(drop)
        }
        Decision::Private { private } if *private == record.private => Ok(()),
        Decision::Private { private } => {
            let step = (Action::Edited, &Actor::Owner);
            tx.revise(memory, step, |revision| revision.content.private = Some(*private))
        }
        Decision::Move { scope, project_id } => {
            let scope = destination(*scope, project_id.as_ref())?;
            return Ok(change(tx, memory, &draft, Some(scope), false)?.memory_id);
        }
    };
    applied.map(|()| id)
}

/// A fact that is stale only in another worktree is confirmed as things stand there.
fn confirm(tx: &mut Transaction, memory: &Memory) -> Result<()> {
    let (sources, verification) = (tx.sources, tx.verification_by_owner());
    match tx.stale_elsewhere(memory)?.and_then(|record| record.stale_in) {
        Some(place) => sources.in_worktree(&place, || tx.verify(memory, &verification, |_| {})),
        None => tx.verify(memory, &verification, |_| {}),
    }
}

pub(super) fn destination(kind: ScopeKind, project: Option<&ProjectId>) -> Result<Scope> {
    let project = project.map(|id| label("project_id", id.as_str())).transpose()?;
    Identities { project: project.map(ProjectId::new), ..Identities::default() }.scope(kind)
}

fn approve_in_place_of(tx: &mut Transaction, candidate: &Memory, old: &Memory) -> Result<()> {
    let (new, replaced) = (tx.record(candidate), tx.record(old));
    replaced.check(Operation::Replace)?;
    if new.memory_id == replaced.memory_id {
        return Err(replaced.cannot_be(Operation::Replace));
    }
    if new.scope != replaced.scope {
        return Err(MemoryRefusal::ReplacedInOtherScope.into());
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
