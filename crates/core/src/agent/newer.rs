//! Puts the newer of two facts that may disagree before the older, in what a hook gives.

use std::cell::Cell;

use vouchsafe_crdt::{MemoryId, MemoryType};

use super::delivery::Chosen;
use super::permissions::Permissions;
use super::why::Why;
use crate::Result;
use crate::memory::Record;
use crate::tx::Transaction;

/// For the facts that come only because they update one that was chosen.
const MAX_ADDED_BYTES: usize = 3000;

impl Permissions<'_> {
    /// Each fact behind the one that probably updates it. That one is added if the agent lacks it.
    pub(super) fn newer_first(
        &self,
        tx: &Transaction,
        facts: Vec<Chosen>,
        is_known: impl Fn(&Record) -> bool,
    ) -> Result<Vec<Chosen>> {
        let chosen = |id: MemoryId| facts.iter().find(|it| it.record.memory_id == id);
        let is_personal = |record: &Record| record.memory_type == MemoryType::UserFact;
        let may_be_personal = facts.iter().any(|it| is_personal(&it.record));
        let room = Cell::new(MAX_ADDED_BYTES);
        let fits = |newer: &Record| {
            room.get().checked_sub(newer.fact.len()).inspect(|left| room.set(*left)).is_some()
        };
        let admits = |newer: &Record| {
            chosen(newer.memory_id).is_some()
                || self.covers(&newer.scope)
                    && (may_be_personal || !is_personal(newer))
                    && !is_known(newer)
                    && fits(newer)
        };
        // The cues stay, since a reason may point into them.
        let labelled = |Chosen { record, .. }: &Chosen| Record {
            cues: record.cues.clone(),
            ..self.shown(record.clone())
        };
        let with_reason = |record: Record| match chosen(record.memory_id) {
            Some(fact) => Chosen { record, ..fact.clone() },
            None => Chosen::told(record, Why::Newer),
        };
        let ordered = tx.newer_first(facts.iter().map(labelled).collect(), admits)?;
        Ok(ordered.into_iter().map(with_reason).collect())
    }
}
