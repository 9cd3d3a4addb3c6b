//! Facts that bear on each other without sharing a `subject`: updates, repeats and near ones.
//!
//! All of it is a guess, so it only labels and orders. The owner settles each pair.

mod audit;
mod near;
mod pairs;

pub(crate) use near::Near;
use serde::Serialize;
use ts_rs::TS;
use vouchsafe_crdt::MemoryId;
use vouchsafe_search::Pack;
pub use vouchsafe_store::Relation;

use crate::memory::Record;

/// The most that an answer or an item of Review shows.
pub(crate) const MOST_RELATED: usize = 3;
const OUTDATED: &str = "Probably outdated by a newer fact: ";

impl Record {
    /// Its words for a pack or a rule file, where no field can say that it is outdated.
    pub fn labelled(&self) -> String {
        format!("{}{}", if self.outdated_by.is_some() { OUTDATED } else { "" }, self.fact)
    }

    /// Adds its `line` if that fits. No topic may lift an outdated fact above the newer one.
    pub(crate) fn add_to(&self, pack: &mut Pack, line: &str, topic: Option<&str>) -> bool {
        if self.outdated_by.is_some() { pack.add_last(line, topic) } else { pack.add(line, topic) }
    }
}

/// The fact in what [`Record::labelled`] gave.
pub fn without_label(line: &str) -> &str {
    line.strip_prefix(OUTDATED).unwrap_or(line)
}

/// A fact that another bears on.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Related {
    /// That fact's memory.
    pub memory_id: MemoryId,
    /// Its words.
    pub fact: String,
    /// What the other does to it.
    pub relation: Relation,
}

impl From<&Near> for Related {
    fn from(Near { memory, relation, .. }: &Near) -> Self {
        let fact = memory.heads.principal().content.fact.clone();
        Self { memory_id: memory.heads.id(), fact, relation: *relation }
    }
}
