//! Which Current facts matter most, when no question says.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use vouchsafe_crdt::{MemoryType, Scope};

use crate::Result;
use crate::memory::{Record, State};
use crate::tx::Transaction;

/// What holds whatever the task is.
const STANDING: &[MemoryType] = &[MemoryType::WorkflowRule, MemoryType::Preference];
const BACKGROUND: &[MemoryType] = &[
    MemoryType::ProjectLearnedFact,
    MemoryType::DecisionRationale,
    MemoryType::ToolEnvironmentFact,
    MemoryType::UserFact,
];

impl Transaction<'_> {
    /// Shows `visit` the Current rules and preferences of the `wanted` scopes, until it breaks off.
    pub fn visit_standing(
        &self,
        wanted: impl Fn(&Scope) -> bool,
        mut visit: impl FnMut(Record) -> ControlFlow<()>,
    ) -> Result<()> {
        self.visit_in_turns(STANDING, &wanted, &mut visit).map(drop)
    }

    /// Like [`Transaction::visit_standing`], going on to every other Current fact.
    pub fn visit_by_importance(
        &self,
        wanted: impl Fn(&Scope) -> bool,
        mut visit: impl FnMut(Record) -> ControlFlow<()>,
    ) -> Result<()> {
        if self.visit_in_turns(STANDING, &wanted, &mut visit)?.is_continue() {
            return self.visit_in_turns(BACKGROUND, &wanted, &mut visit).map(drop);
        }
        Ok(())
    }

    /// Each type and scope gives its newest in turn, so that a long rule file cannot crowd out a
    /// person's one preference. `wanted` sees scopes with their canonical project.
    fn visit_in_turns(
        &self,
        types: &[MemoryType],
        wanted: &impl Fn(&Scope) -> bool,
        visit: &mut impl FnMut(Record) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>> {
        let mut turns = VecDeque::new();
        for memory_type in types {
            for (key, rows) in self.index().verified_rows(*memory_type)? {
                let scope = Scope::from_key(&key).map(|scope| self.projects().resolve(&scope));
                turns.extend(scope.filter(wanted).map(|_| rows.into_iter()));
            }
        }
        while let Some(mut rows) = turns.pop_front() {
            let Some(row) = rows.next() else { continue };
            let record = self.record(&self.index().memory_at(row)?);
            if record.state() != State::Current {
                turns.push_front(rows);
            } else if visit(record).is_break() {
                return Ok(ControlFlow::Break(()));
            } else {
                turns.push_back(rows);
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}
