//! What each state of a memory allows.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Condition, Record};
use crate::freshness::SourceState;
use crate::refusal::MemoryRefusal;
use crate::{Error, Result};

/// Something that is done to a memory. It shows as the English that completes "It cannot be …".
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "`docs/concepts.md` has the table of states")]
pub enum Operation {
    Approve,
    Reject,
    Reverify,
    MarkStale,
    Retire,
    Restore,
    ShelfLife,
    Move,
    Edit,
    MakePrivate,
    MakeShareable,
    Replace,
    AddAgain,
    /// Any of the others, on a journal entry.
    TreatAsFact,
}

impl std::fmt::Display for Operation {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Approve => "approved",
            Self::Reject => "rejected",
            Self::Reverify => "verified",
            Self::MarkStale => "marked stale",
            Self::Retire => "retired",
            Self::Restore => "restored",
            Self::ShelfLife => "given a shelf life",
            Self::Move => "moved",
            Self::Edit | Self::MakePrivate | Self::MakeShareable => "changed",
            Self::Replace => "replaced",
            Self::AddAgain => "added again",
            Self::TreatAsFact => "changed like a fact",
        })
    }
}

/// A record, or something that holds one, with what the owner can do with it.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Actionable<T> {
    /// What is shown.
    #[serde(flatten)]
    pub item: T,
    /// As [`Record::offers`] gives them.
    pub offers: Vec<Operation>,
}

impl From<Record> for Actionable<Record> {
    fn from(item: Record) -> Self {
        Self { offers: item.offers(), item }
    }
}

impl Record {
    fn allows(&self, operation: Operation) -> bool {
        use Condition::*;
        let condition = self.condition();
        let is_verified = matches!(condition, Current | Stale);
        let is_open = is_verified || condition == Candidate;
        match operation {
            Operation::Approve | Operation::Reject => condition == Candidate,
            Operation::Reverify | Operation::ShelfLife | Operation::Edit => is_open,
            Operation::MakePrivate | Operation::MakeShareable => is_open,
            Operation::MarkStale | Operation::Replace => is_verified,
            Operation::Move => matches!(condition, Candidate | Current),
            Operation::Retire => is_open || condition == Conflict,
            Operation::Restore => {
                matches!(condition, Retired | Rejected) && self.replaced_by.is_none()
            }
            Operation::AddAgain => condition != Conflict,
            Operation::TreatAsFact => condition != JournalEntry,
        }
    }

    /// What is worth offering the owner: what its state allows, less what would change nothing or
    /// has a better name in that state.
    pub fn offers(&self) -> Vec<Operation> {
        use Operation::*;
        let is_verified = matches!(self.condition(), Condition::Current | Condition::Stale);
        let is_useful = |operation: &Operation| match operation {
            // A file that is gone gives no fingerprint to confirm.
            Reverify => is_verified && self.source_state != Some(SourceState::Gone),
            Retire => is_verified,
            MarkStale => self.condition() == Condition::Current,
            MakePrivate => !self.private,
            MakeShareable => self.private,
            _ => true,
        };
        let all = [Approve, Reject, Reverify, MarkStale, Retire, Restore, ShelfLife, Move, Edit];
        let all = all.into_iter().chain([MakePrivate, MakeShareable]);
        all.filter(|operation| self.allows(*operation)).filter(is_useful).collect()
    }

    /// Refuses what its state does not allow.
    pub(crate) fn check(&self, operation: Operation) -> Result<()> {
        if self.allows(operation) { Ok(()) } else { Err(self.cannot_be(operation)) }
    }

    pub(crate) fn cannot_be(&self, operation: Operation) -> Error {
        let condition = match (self.condition(), operation) {
            (Condition::Candidate, Operation::Replace) => {
                return MemoryRefusal::CandidateReplaced.into();
            }
            (Condition::Retired | Condition::Rejected, Operation::Restore) => Condition::Superseded,
            (condition, _) => condition,
        };
        MemoryRefusal::WrongState { condition, operation }.into()
    }
}
