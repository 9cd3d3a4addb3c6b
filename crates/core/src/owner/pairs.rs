//! Current facts that may disagree or repeat, and the owner's word on them.

use std::collections::BTreeSet;

use serde::Serialize;
use ts_rs::TS;
use vouchsafe_crdt::{Action, Actor, MemoryId, Revision, Standing};
use vouchsafe_store::{Memory, Relation};

use super::Owner;
use crate::Result;
use crate::memory::{Record, State};
use crate::tx::Transaction;

/// Beyond this, the earliest are dropped, so that a revision stays small.
const MOST_KEPT_BESIDE: usize = 64;

/// Two Current facts of one scope that the owner has yet to settle.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Pair {
    /// The one that was written first.
    pub older: Record,
    /// The other.
    pub newer: Record,
    /// What the newer seems to do to the older.
    pub relation: Relation,
}

impl Owner<'_> {
    /// Looks at every fact that has changed since the last audit, and gives all open pairs.
    pub fn audit(&mut self) -> Result<Vec<Pair>> {
        self.vault.audit_pairs()?;
        self.pairs(u32::MAX)
    }

    /// Those that Review shows. A fact with two older ones has one, and the next once that is settled.
    pub fn pairs_to_settle(&mut self, limit: u32) -> Result<Vec<Pair>> {
        let (mut pairs, mut listed) = (self.pairs(limit)?, BTreeSet::new());
        pairs.retain(|pair| listed.insert(pair.newer.memory_id));
        Ok(pairs)
    }

    /// The open pairs that are known by now: updates first, and then the latest.
    pub fn pairs(&mut self, limit: u32) -> Result<Vec<Pair>> {
        self.vault.read(|tx| open_pairs(tx, limit))
    }
}

pub(super) fn open_pairs(tx: &Transaction, limit: u32) -> Result<Vec<Pair>> {
    let mut open = Vec::new();
    for pair in tx.local().verified_pairs()? {
        if open.len() == limit as usize {
            break;
        }
        if let Some(both) = tx.open_pair(pair, State::Current)? {
            let [older, newer] = both.map(|memory| tx.record(&memory));
            open.push(Pair { older, newer, relation: pair.relation });
        }
    }
    Ok(open)
}

/// Notes that `memory` holds beside `others`. A Candidate is approved, and replaces nothing.
pub(super) fn keep_beside(
    tx: &mut Transaction,
    memory: &Memory,
    others: &[MemoryId],
) -> Result<()> {
    let keep = |revision: &mut Revision, ids: &[MemoryId]| {
        let kept = &mut revision.kept_beside;
        kept.retain(|id| !ids.contains(id));
        kept.extend(ids);
        kept.drain(..kept.len().saturating_sub(MOST_KEPT_BESIDE));
    };
    if memory.verdict.standing != Standing::Candidate {
        return tx.revise(memory, (Action::Edited, &Actor::Owner), |next| keep(next, others));
    }
    let displaced = Vec::from_iter(tx.would_displace(memory)?.iter().map(|old| old.heads.id()));
    tx.verify(memory, &tx.verification_by_owner(), |revision| {
        keep(revision, &[others, &displaced].concat());
        if !displaced.is_empty() {
            (revision.supersedes, revision.content.subject) = (None, None);
        }
    })?;
    tx.lift_dispute(memory.heads.principal(), &Actor::Owner)
}
