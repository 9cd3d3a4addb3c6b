//! What each laptop should show, from the operations that it has heard of. It uses nothing of the
//! product: no documents, digests or projections.

mod keeping;
mod memories;
mod trust;

use std::collections::BTreeSet;

pub use keeping::{AREAS, Area, Choice};
pub use memories::{Act, Mark, Revision, Shown};

/// Laptops, memories and words are numbered in order of appearance.
pub type Device = usize;
pub type Memory = usize;
pub type Word = usize;
pub type Day = i64;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Operation {
    Revise(Revision),
    Forget(Memory),
    Grant(Grant),
    Choose(Choice),
    Admit { by: Device, device: Device },
    Remove { by: Device, device: Device, admissions_seen: BTreeSet<Device> },
}

impl Operation {
    /// Nothing, for a setting.
    pub fn memory(&self) -> Option<Memory> {
        match self {
            Self::Revise(Revision { memory, .. }) | Self::Forget(memory) => Some(*memory),
            _ => None,
        }
    }

    pub fn is_statement(&self) -> bool {
        matches!(self, Self::Admit { .. } | Self::Remove { .. })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Grant {
    step: usize,
    parents: Vec<usize>,
    level: usize,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Knowledge(BTreeSet<Operation>);

impl Knowledge {
    pub fn learn(&mut self, operations: impl IntoIterator<Item = Operation>) {
        self.0.extend(operations);
        let forgotten = self.forgotten();
        self.0.retain(|op| !matches!(op, Operation::Revise(r) if forgotten.contains(&r.memory)));
    }

    pub fn select(&self, is_wanted: impl Fn(&Operation) -> bool) -> Vec<Operation> {
        self.0.iter().filter(|operation| is_wanted(operation)).cloned().collect()
    }

    pub fn with(&self, operations: impl IntoIterator<Item = Operation>) -> Self {
        let mut both = self.clone();
        both.learn(operations);
        both
    }

    /// Drops a laptop's copy of a memory, or of its tombstone.
    pub fn erase(&mut self, memory: Memory) {
        self.0.retain(|operation| operation.memory() != Some(memory));
    }

    /// Whether it has this, or what makes it moot.
    pub fn has(&self, operation: &Operation) -> bool {
        let forgets = operation.memory().map(Operation::Forget);
        self.0.contains(operation) || forgets.is_some_and(|it| self.0.contains(&it))
    }

    pub fn forgotten(&self) -> BTreeSet<Memory> {
        let forgets = self.0.iter().filter(|operation| matches!(operation, Operation::Forget(_)));
        forgets.filter_map(Operation::memory).collect()
    }

    pub fn grant(&mut self, step: usize, level: usize) {
        let parents = self.newest_grants().iter().map(|grant| grant.step).collect();
        self.learn([Operation::Grant(Grant { step, parents, level })]);
    }

    /// Of concurrent grants, the lowest holds.
    pub fn level(&self) -> Option<usize> {
        self.newest_grants().iter().map(|grant| grant.level).min()
    }

    fn newest_grants(&self) -> Vec<&Grant> {
        let grants = || {
            self.0.iter().filter_map(|operation| match operation {
                Operation::Grant(grant) => Some(grant),
                _ => None,
            })
        };
        grants().filter(|old| !grants().any(|new| new.parents.contains(&old.step))).collect()
    }
}

/// All that `edges` lead to from `start`, which is among them.
fn reach(start: usize, edges: &[(usize, usize)]) -> BTreeSet<usize> {
    let mut reached = BTreeSet::from([start]);
    while let Some((_, next)) =
        edges.iter().find(|(from, to)| reached.contains(from) && !reached.contains(to))
    {
        reached.insert(*next);
    }
    reached
}
