//! The owner's decisions on memories that exist.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use vouchsafe_crdt::{Action, Actor, MemoryId, RecordId, Standing};
use vouchsafe_store::Memory;

use super::Owner;
use crate::ledger::Ledger;
use crate::text::optional_prose;
use crate::{Error, ErrorCode, Lifecycle, Record, Result, State};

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
    pub(super) fn memory(&self, ledger: &Ledger) -> Result<Memory> {
        let memory = ledger.memory_meant(self.memory_id)?;
        if self.record_id.is_some_and(|shown| shown != memory.heads.principal().id) {
            return Err(ErrorCode::VersionConflict.because(
                "This memory changed after it was shown, so nothing was done. Look again.",
            ));
        }
        Ok(memory)
    }
}

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Decision {
    Approve,
    Reject {
        #[ts(optional)]
        reason: Option<String>,
    },
    Reverify,
    MarkStale,
    Retire,
    Restore,
}

impl Owner<'_> {
    pub fn decide(&mut self, target: Target, decision: &Decision) -> Result<Record> {
        self.vault.write(|ledger| {
            let memory = target.memory(ledger)?;
            apply(ledger, &memory, decision)?;
            ledger.record_of(target.memory_id)
        })
    }

    /// Decides on many memories, in order. One that is refused does not stop the rest; its refusal
    /// is returned.
    pub fn decide_each(&mut self, targets: &[Target], decision: &Decision) -> Result<Vec<Error>> {
        let mut refusals = Vec::new();
        for batch in targets.chunks(super::BATCH) {
            refusals.extend(self.vault.write(|ledger| {
                let mut refusals = Vec::new();
                for target in batch {
                    match target.memory(ledger).and_then(|memory| apply(ledger, &memory, decision))
                    {
                        Err(error) if error.is_of_the_vault() => return Err(error),
                        outcome => refusals.extend(outcome.err()),
                    }
                }
                Ok(refusals)
            })?);
            super::let_others_write();
        }
        Ok(refusals)
    }

    /// Keeps one version of a conflict, and returns it.
    pub fn resolve(&mut self, id: MemoryId, keep: RecordId) -> Result<Record> {
        self.vault.write(|ledger| {
            let kept = ledger.resolve(&in_conflict(ledger, id)?, keep)?;
            ledger.record_of(kept)
        })
    }

    /// Erases a memory for good, with the memories that it replaced if `with_replaced`.
    pub fn forget(&mut self, id: MemoryId, with_replaced: bool) -> Result<()> {
        self.vault.write(|ledger| {
            let memory = ledger.memory(id)?;
            let replaced = if with_replaced { ledger.predecessors(&memory)? } else { Vec::new() };
            replaced.iter().chain([&memory]).try_for_each(|victim| ledger.forget(victim))
        })?;
        self.vault.finish_erasing().map_err(|error| {
            error.error_code.because(format!(
                "The memory is forgotten, but its text is still in the vault's free space. The \
                 service, or `vouchsafe reindex`, will scrub it. {error}"
            ))
        })
    }
}

pub(super) fn in_conflict(ledger: &Ledger, id: MemoryId) -> Result<Memory> {
    Some(ledger.memory(id)?)
        .filter(|memory| memory.verdict.in_conflict())
        .ok_or_else(|| ErrorCode::InvalidState.because("This memory is not in a conflict."))
}

/// Refuses before it writes anything.
fn apply(ledger: &mut Ledger, memory: &Memory, decision: &Decision) -> Result<()> {
    let record = ledger.record(memory);
    let is_restorable = matches!(record.lifecycle_state, Lifecycle::Retired | Lifecycle::Rejected);
    match (decision, record.state()) {
        (Decision::Approve, State::Candidate)
        | (Decision::Reverify, State::Candidate | State::Current | State::Stale) => {
            ledger.verify(memory, &ledger.verification_by_owner(), |_| {})
        }
        (Decision::Reject { reason }, State::Candidate) => {
            let reason = optional_prose("reason", reason.as_deref(), MAX_REASON_BYTES)?;
            ledger.end(memory, Standing::Rejected, reason.as_deref())
        }
        (Decision::MarkStale, State::Current | State::Stale) => {
            let step = (Action::MarkedStale, &Actor::Owner);
            ledger.revise(memory, step, |revision| revision.standing = Standing::MarkedStale)
        }
        (Decision::Retire, state) if state != State::History => {
            ledger.end(memory, Standing::Retired, None)
        }
        (Decision::Restore, State::History) if is_restorable && record.replaced_by.is_some() => {
            Err(Record { lifecycle_state: Lifecycle::Superseded, ..record }.cannot_be("restored"))
        }
        (Decision::Restore, State::History) if is_restorable => ledger.restore(memory),
        _ => Err(record.cannot_be(match decision {
            Decision::Approve => "approved",
            Decision::Reject { .. } => "rejected",
            Decision::Reverify => "verified",
            Decision::MarkStale => "marked stale",
            Decision::Retire => "retired",
            Decision::Restore => "restored",
        })),
    }
}
