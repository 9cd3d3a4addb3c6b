//! Which of the guessed pairs are still open, and what that does to the facts that are served.

use vouchsafe_crdt::{MemoryId, Standing};
use vouchsafe_store::{Memory, Relation, StoredPair};

use crate::Result;
use crate::memory::risk::risks_in;
use crate::memory::{Record, State};
use crate::tx::{Transaction, with_twins};

impl Transaction<'_> {
    /// The newest Current fact that probably updates `memory`. A fault here costs only the label.
    pub(crate) fn outdated_by(&self, memory: &Memory, record: &Record) -> Option<MemoryId> {
        if record.state() != State::Current {
            return None;
        }
        let newer = self.local().updates_of(record.memory_id).ok()?.into_iter();
        let open = newer.filter_map(|id| self.index().memory(id).ok()?).filter(|newer| {
            self.are_unsettled(memory, newer) && self.unlabelled(newer).state() == State::Current
        });
        Some(open.max_by_key(|newer| newer.heads.principal().created_at)?.heads.id())
    }

    /// Both memories, if both are in `state` and the owner has not settled them.
    pub(crate) fn open_pair(&self, pair: StoredPair, state: State) -> Result<Option<[Memory; 2]>> {
        let both = self.index().memory(pair.older)?.zip(self.index().memory(pair.newer)?);
        Ok(both.map(<[Memory; 2]>::from).filter(|[older, newer]| {
            self.are_unsettled(older, newer)
                && [older, newer].iter().all(|memory| self.unlabelled(memory).state() == state)
        }))
    }

    fn are_unsettled(&self, one: &Memory, other: &Memory) -> bool {
        let keeps = |memory: &Memory, beside: &Memory| {
            let mut kept = memory.heads.iter().flat_map(|head| &head.kept_beside);
            kept.any(|id| with_twins(beside).contains(id))
        };
        let scope = |it: &Memory| self.projects().resolve(&it.heads.principal().content.scope);
        scope(one) == scope(other)
            && !(keeps(one, other) || keeps(other, one))
            && [one, other].iter().all(|memory| memory.verdict.shown_as.is_none())
    }

    /// The verified fact that a Candidate probably makes false. One that says what it replaces
    /// needs no guess.
    pub(crate) fn probable_update(&self, memory: &Memory) -> Result<Option<Record>> {
        let id = memory.heads.id();
        let mut pairs = self.local().pairs_with(id)?;
        pairs.retain(|pair| pair.newer == id && pair.relation == Relation::Updates);
        if memory.verdict.standing != Standing::Candidate
            || pairs.is_empty()
            || !self.would_displace(memory)?.is_empty()
        {
            return Ok(None);
        }
        let older = pairs.iter().map(|pair| self.index().memory(pair.older));
        let older = older.collect::<std::result::Result<Vec<_>, _>>()?.into_iter().flatten();
        let open = older.filter(|old| self.are_unsettled(old, memory)).map(|old| self.record(&old));
        let verified = open.filter(|old| matches!(old.state(), State::Current | State::Stale));
        Ok(verified.max_by_key(|old| old.created_at.parse::<jiff::Timestamp>().ok()))
    }

    /// The other Candidates that say what this one does, and would replace the same.
    pub(crate) fn repeats_of(&self, memory: &Memory) -> Result<Vec<Memory>> {
        let mut repeats = Vec::new();
        if memory.verdict.standing != Standing::Candidate {
            return Ok(repeats);
        }
        let id = memory.heads.id();
        for pair in self.local().pairs_with(id)? {
            if pair.relation == Relation::Same
                && let Some([older, newer]) = self.open_pair(pair, State::Candidate)?
                && older.heads.principal().supersedes == newer.heads.principal().supersedes
                // A risk must not hide behind a harmless wording.
                && risks_in(&older.heads.principal().content) == risks_in(&newer.heads.principal().content)
            {
                repeats.push(if pair.older == id { newer } else { older });
            }
        }
        Ok(repeats)
    }

    /// The same records, each behind the fact that probably updates it. That one is added if it is
    /// missing and `admits` lets it in.
    pub(crate) fn newer_first(
        &self,
        records: Vec<Record>,
        admits: impl Fn(&Record) -> bool,
    ) -> Result<Vec<Record>> {
        if records.iter().all(|record| record.outdated_by.is_none()) {
            return Ok(records);
        }
        let mut ordered: Vec<Record> = Vec::new();
        for record in &records {
            let mut chain = vec![record.clone()];
            while let Some(id) = chain.last().and_then(|older| older.outdated_by)
                && chain.iter().all(|known| known.memory_id != id)
            {
                let relevance_score = record.relevance_score;
                let newer = match records.iter().find(|found| found.memory_id == id) {
                    Some(found) => found.clone(),
                    None => Record { relevance_score, ..self.record_of(id)? },
                };
                if !admits(&newer) {
                    break;
                }
                chain.push(newer);
            }
            for next in chain.into_iter().rev() {
                if ordered.iter().all(|given| given.record_id != next.record_id) {
                    ordered.push(next);
                }
            }
        }
        Ok(ordered)
    }
}
