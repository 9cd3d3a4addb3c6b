//! Which Current facts matter most, when no question says.

use std::collections::{BTreeSet, VecDeque};
use std::ops::ControlFlow;

use vouchsafe_crdt::{MemoryId, MemoryType, Scope};
use vouchsafe_store::IndexedState;

use crate::Result;
use crate::memory::{Record, State};
use crate::tx::Transaction;

/// A type, and how many facts it gives in each turn.
type Share = (MemoryType, usize);

/// What holds whatever the task is.
const STANDING: &[Share] = &[(MemoryType::WorkflowRule, 1), (MemoryType::Preference, 1)];
const BACKGROUND: &[Share] = &[
    (MemoryType::ProjectLearnedFact, 1),
    (MemoryType::DecisionRationale, 1),
    (MemoryType::ToolEnvironmentFact, 1),
    (MemoryType::UserFact, 1),
];
/// Rules and preferences get most, since a prompt seldom has their words. Facts about the person
/// get none: they wait for a prompt that is about them.
const AT_THE_START: &[Share] = &[
    (MemoryType::WorkflowRule, 3),
    (MemoryType::Preference, 3),
    (MemoryType::ProjectLearnedFact, 1),
    (MemoryType::ToolEnvironmentFact, 1),
    (MemoryType::DecisionRationale, 1),
];
const MOST_USED_SHARE: usize = 3;
/// Of each type in each scope. No pack holds nearly as many, but most may be left out.
const ROWS_AT_THE_START: u32 = 500;

/// Rows that wait for their turn.
struct Lane {
    rows: std::vec::IntoIter<i64>,
    share: usize,
}

impl Transaction<'_> {
    /// Shows `visit` the Current facts of the `wanted` scopes that a conversation should start
    /// with, until it breaks off. Only those that it `lacks` count against their kind's share.
    pub fn visit_starting(
        &self,
        wanted: impl Fn(&Scope) -> bool,
        most_used: &[MemoryId],
        lacks: impl Fn(&Record) -> bool,
        visit: impl FnMut(Record) -> ControlFlow<()>,
    ) -> Result<()> {
        let mut used = Vec::new();
        for id in most_used {
            let row = self.index().filter_row_of(*id)?.filter(|row| {
                row.state == IndexedState::Verified
                    && row.memory_type != MemoryType::UserFact
                    && wanted(&self.projects().resolve(&row.scope))
            });
            used.extend(row.map(|row| row.rowid));
        }
        let mut lanes = self.lanes(AT_THE_START, ROWS_AT_THE_START, &wanted)?;
        lanes.push_front(Lane { rows: used.into_iter(), share: MOST_USED_SHARE });
        let admits = |newer: &Record| newer.memory_type != MemoryType::UserFact && lacks(newer);
        self.visit_in_turns(lanes, &lacks, &mut self.with_newer_first(admits, visit)).map(drop)
    }

    /// Shows `visit` the Current rules and preferences of the `wanted` scopes, and then every other
    /// Current fact, until it breaks off.
    pub fn visit_by_importance(
        &self,
        wanted: impl Fn(&Scope) -> bool,
        visit: impl FnMut(Record) -> ControlFlow<()>,
    ) -> Result<()> {
        let mut visit = self.with_newer_first(|_| true, visit);
        for shares in [STANDING, BACKGROUND] {
            let lanes = self.lanes(shares, u32::MAX, &wanted)?;
            if self.visit_in_turns(lanes, &|_| true, &mut visit)?.is_break() {
                break;
            }
        }
        Ok(())
    }

    /// Visits the fact that probably updates one just before it, and then not again.
    pub(crate) fn with_newer_first(
        &self,
        admits: impl Fn(&Record) -> bool,
        mut visit: impl FnMut(Record) -> ControlFlow<()>,
    ) -> impl FnMut(Record) -> ControlFlow<()> {
        let mut visited = BTreeSet::new();
        move |record| {
            let alone = vec![record];
            let ordered = self.newer_first(alone.clone(), &admits).unwrap_or(alone);
            ordered.into_iter().filter(|it| visited.insert(it.memory_id)).try_for_each(&mut visit)
        }
    }

    /// One for each type and scope. `wanted` sees scopes with their canonical project.
    fn lanes(
        &self,
        shares: &[Share],
        limit: u32,
        wanted: &impl Fn(&Scope) -> bool,
    ) -> Result<VecDeque<Lane>> {
        let mut tallies = self.index().tallies()?;
        tallies.retain(|tally| {
            tally.state == IndexedState::Verified && wanted(&self.projects().resolve(&tally.scope))
        });
        let mut lanes = VecDeque::new();
        for (memory_type, share) in shares {
            for tally in &tallies {
                let rows = self.index().verified_rows(&tally.scope, *memory_type, limit)?;
                lanes.push_back(Lane { rows: rows.into_iter(), share: *share });
            }
        }
        Ok(lanes)
    }

    /// Each lane gives its newest in turn, so that a long rule file cannot crowd out a person's one
    /// preference. Its first turn is for one fact alone, so that the smallest pack has each kind.
    fn visit_in_turns(
        &self,
        mut lanes: VecDeque<Lane>,
        counts: &impl Fn(&Record) -> bool,
        visit: &mut impl FnMut(Record) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>> {
        let mut first_turns = lanes.len();
        while let Some(mut lane) = lanes.pop_front() {
            let mut left = if first_turns > 0 { 1 } else { lane.share };
            first_turns = first_turns.saturating_sub(1);
            while left > 0
                && let Some(row) = lane.rows.next()
            {
                let record = self.record(&self.index().memory_at(row)?);
                if record.state() == State::Current && counts(&record) {
                    left -= 1;
                    if visit(record).is_break() {
                        return Ok(ControlFlow::Break(()));
                    }
                }
            }
            if left == 0 {
                lanes.push_back(lane);
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}
