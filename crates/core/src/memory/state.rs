//! Which list a memory is in, here and now. Nothing is ever written as "stale".

use serde::Serialize;
use ts_rs::TS;
use vouchsafe_crdt::{DAY, Millis, Scope, named_enum};
use vouchsafe_store::{FilterRow, IndexedState};

use super::StaleReason;
use crate::Result;
use crate::freshness::SourceState;
use crate::tx::Transaction;

/// How far ahead a fact counts as expiring soon.
pub(crate) const EXPIRING_WITHIN: Millis = 14 * DAY;

named_enum! {
    /// The lists that knowledge falls into. Each memory is in exactly one.
    #[expect(missing_docs, reason = "`docs/concepts.md` has the table of states")]
    pub enum State {
        Current = "current",
        Candidate = "candidate",
        Stale = "stale",
        Conflict = "conflict",
        History = "history",
    }
}

/// Why a verified fact is not Current at `now`, if it is not. This is the only place that says so.
/// `source` looks at its files, and is not asked if the time settles it.
pub(crate) fn lapse(
    expiry: Option<Millis>,
    now: Millis,
    source: impl FnOnce() -> Option<SourceState>,
) -> Option<StaleReason> {
    if expiry.is_some_and(|expiry| expiry <= now) {
        return Some(StaleReason::Expired);
    }
    match source()? {
        SourceState::Changed => Some(StaleReason::SourceChanged),
        SourceState::Gone => Some(StaleReason::SourceGone),
        SourceState::LineGone => Some(StaleReason::LineGone),
        SourceState::TieGone => Some(StaleReason::TieGone),
        SourceState::Same | SourceState::Unchecked => None,
    }
}

/// How many memories are in each list.
#[expect(missing_docs, reason = "named as in `State`")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, TS)]
pub struct Counts {
    pub current: u32,
    pub candidate: u32,
    pub stale: u32,
    pub conflict: u32,
}

impl Transaction<'_> {
    /// Nothing, for a journal entry, or a twin that another memory stands for. It may read the
    /// memory's watched file, so ask it after any cheaper test.
    pub fn state_of(&self, row: &FilterRow) -> Option<State> {
        let source = || self.source_state_at(row.rowid);
        Some(match row.state {
            IndexedState::Verified => {
                match lapse(row.expires_at, self.now, || row.is_watched.then(source)) {
                    None => State::Current,
                    Some(_) => State::Stale,
                }
            }
            IndexedState::Stale => State::Stale,
            IndexedState::Candidate => State::Candidate,
            IndexedState::Conflict => State::Conflict,
            IndexedState::History | IndexedState::Rejected => State::History,
            IndexedState::Twin | IndexedState::Journal => return None,
        })
    }

    /// How many memories of the scopes that `covers` picks are in each list.
    pub fn counts(&self, covers: impl Fn(&Scope) -> bool) -> Result<Counts> {
        let mut tallies = self.index().tallies()?;
        tallies.retain(|tally| covers(&tally.scope));
        let count = |state| -> u32 {
            tallies.iter().filter(|tally| tally.state == state).map(|tally| tally.total).sum()
        };
        let mut lapsed = self.index().doubtful(self.now)?;
        lapsed.retain(|row| covers(&row.scope) && self.state_of(row) == Some(State::Stale));
        let lapsed = lapsed.len() as u32;
        Ok(Counts {
            current: count(IndexedState::Verified).saturating_sub(lapsed),
            candidate: count(IndexedState::Candidate),
            stale: count(IndexedState::Stale) + lapsed,
            conflict: count(IndexedState::Conflict),
        })
    }
}
