//! Looks for pairs among the facts that have changed, so that each look costs what is new.

use std::fs::{File, TryLockError};

use vouchsafe_crdt::{Action, Actor, Millis, Revision, Standing};
use vouchsafe_store::{FilterRow, IndexedState, Memory, Relation, StoredPair};

use super::Near;
use crate::recall::Similarities;
use crate::tx::Transaction;
use crate::vault::progress::LongWork;
use crate::{Error, Result, Vault};

/// Each is the last change that was looked at: with all before it, or with only the latest few.
const AUDITED: &str = "audited-through";
const GLANCED: &str = "audited-latest";
const LOCK_FILE: &str = "audit.lock";
const BATCH: u32 = 500;
/// How many changes are looked at while their author waits.
const LATEST: u32 = 100;
/// The model is asked about no more facts than this at once.
const MOST_MEASURED: usize = 2;
const MOST_PAIRS: usize = 2;
const ONE_IMPORT: Millis = 60_000;

impl Vault {
    /// Compares every fact that has changed since the last audit with those near it. Returns
    /// whether it found a new pair.
    pub fn audit_pairs(&mut self) -> Result<bool> {
        let (shown, mut first, mut has_found) = (self.show(LongWork::Auditing), None, false);
        loop {
            let (pairs, through) = self.read(|tx| {
                let after = tx.local().get(AUDITED)?.unwrap_or(0);
                let (first, last) = (*first.get_or_insert(after), tx.documents().last_change()?);
                shown.at((after - first) as usize, (last - first) as usize);
                let changed = tx.index().open_changed_since(after, BATCH)?;
                Ok((tx.pairs_of_rows(&changed, &[])?, changed.last().map(|(change, _)| *change)))
            })?;
            let Some(through) = through else { return Ok(has_found) };
            has_found |= self.note(|tx| tx.keep_pairs(&pairs, (AUDITED, through)))?;
        }
    }

    /// The same, unless another process has begun so. Each hook during long work may start one.
    pub fn audit_unless_under_way(&mut self) -> Result<bool> {
        let lock = File::create(self.home().join(LOCK_FILE)).map_err(Error::of_the_folder)?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => Ok(false),
            _ => self.audit_pairs(),
        }
    }

    /// The same for the latest changes, after a write. That write stands whatever fails here, and
    /// the next audit makes up for it.
    pub(crate) fn audit_latest(&mut self) {
        self.try_audit_latest().ok();
    }

    fn try_audit_latest(&mut self) -> Result<()> {
        let (changed, facts) = self.read(|tx| {
            let earliest = tx.documents().last_change()? - i64::from(LATEST);
            let after = tx.local().get(GLANCED)?.unwrap_or(0).max(earliest);
            let changed = tx.index().open_changed_since(after, LATEST)?;
            let mut facts = Vec::new();
            for (_, row) in changed.iter().rev().take(MOST_MEASURED) {
                let head = tx.index().memory_at(*row)?.heads.principal().clone();
                let is_new = matches!(head.action, Action::Added | Action::Approved);
                facts.extend(is_new.then_some((*row, head.content.fact)));
            }
            Ok((changed, facts))
        })?;
        let Some(&(through, _)) = changed.last() else { return Ok(()) };
        let measured = |(row, fact): (i64, String)| Some((row, self.meaning_of(&fact)?));
        let meanings = Vec::from_iter(facts.into_iter().filter_map(measured));
        let pairs = self.read(|tx| tx.pairs_of_rows(&changed, &meanings))?;
        self.note(|tx| tx.keep_pairs(&pairs, (GLANCED, through))).map(drop)
    }

    /// How near each memory is to a fact, if the service can say so at once.
    pub(crate) fn meaning_of(&self, fact: &str) -> Option<Similarities> {
        self.similarities(&fact[..fact.floor_char_boundary(crate::recall::MAX_QUERY_BYTES)])
    }
}

impl Transaction<'_> {
    fn pairs_of_rows(
        &self,
        changed: &[(i64, i64)],
        meanings: &[(i64, Similarities)],
    ) -> Result<Vec<StoredPair>> {
        let mut pairs = Vec::new();
        for (_, row) in changed {
            let meaning = meanings.iter().find(|(of, _)| of == row).map(|(_, meaning)| meaning);
            pairs.extend(self.pairs_of(&self.index().memory_at(*row)?, meaning)?);
        }
        Ok(pairs)
    }

    fn pairs_of(&self, memory: &Memory, meaning: Option<&Similarities>) -> Result<Vec<StoredPair>> {
        let head = memory.heads.principal();
        let is_waiting = memory.verdict.standing == Standing::Candidate;
        let scope = self.projects().resolve(&head.content.scope);
        let wanted = |row: &FilterRow| {
            (row.state == IndexedState::Verified
                || is_waiting && row.state == IndexedState::Candidate)
                && self.projects().resolve(&row.scope) == scope
        };
        let near = self.near(memory, meaning, wanted, |other| age(other) > age(head))?;
        Ok(pairs_among(memory, &near))
    }

    /// Notes what a new proposal updates or repeats, for Review.
    pub(crate) fn note_pairs(&self, proposal: &Memory, near: &[Near]) -> Result<()> {
        let scope = |it: &Memory| self.projects().resolve(&it.heads.principal().content.scope);
        let pairs =
            pairs_among(proposal, near.iter().filter(|it| scope(&it.memory) == scope(proposal)));
        Ok(pairs.into_iter().try_for_each(|pair| self.local().put_pair(pair))?)
    }

    fn keep_pairs(&mut self, pairs: &[StoredPair], (key, through): (&str, i64)) -> Result<bool> {
        let mut has_found = false;
        for pair in pairs {
            if !self.local().pairs_with(pair.older)?.iter().any(|known| known.newer == pair.newer) {
                self.local().put_pair(*pair)?;
                self.mark_changed();
                has_found = true;
            }
        }
        self.local().set(key, &through)?;
        Ok(has_found)
    }
}

fn pairs_among<'a>(memory: &Memory, near: impl IntoIterator<Item = &'a Near>) -> Vec<StoredPair> {
    let head = memory.heads.principal();
    let is_pair = |near: &&Near| {
        let other = near.memory.heads.principal();
        match (memory.verdict.standing, near.memory.verdict.standing) {
            (_, Standing::Candidate) => {
                near.relation == Relation::Same && is_proposal(head) && is_proposal(other)
            }
            _ if near.relation == Relation::Similar || are_of_one_file(head, other) => false,
            // The owner will see this guess before it counts.
            (Standing::Candidate, _) if is_proposal(head) => true,
            _ => near.is_close,
        }
    };
    let mut paired = Vec::from_iter(near.into_iter().filter(is_pair));
    let is_of_its_batch = |near: &&Near| {
        let other = near.memory.heads.principal();
        head.action == Action::Imported && (head.acted_at - other.acted_at).abs() < ONE_IMPORT
    };
    if paired.iter().copied().filter(is_of_its_batch).count() > 1 {
        // They are the lines of a numbered list.
        paired.retain(|near| !is_of_its_batch(near));
    }
    let pair = |near: &Near| {
        let (own, other, relation) = (memory.heads.id(), near.memory.heads.id(), near.relation);
        match age(near.memory.heads.principal()) > age(head) {
            true => StoredPair { older: own, newer: other, relation },
            false => StoredPair { older: other, newer: own, relation },
        }
    };
    paired.into_iter().take(MOST_PAIRS).map(pair).collect()
}

fn is_proposal(head: &Revision) -> bool {
    head.author != Actor::Owner && head.action != Action::Imported
}

/// A page that says both means both.
fn are_of_one_file(one: &Revision, other: &Revision) -> bool {
    let page = |head: &Revision| {
        let (file, _) = head.content.provenance.source_ref.as_ref()?.split_once("#L")?;
        let is_list = [".json", ".jsonl", ".csv"].iter().any(|kind| file.ends_with(kind));
        (!is_list).then(|| file.to_owned())
    };
    page(one).is_some() && page(one) == page(other)
}

/// The greater is the newer, on every laptop.
fn age(head: &Revision) -> impl Ord {
    (head.created_at, head.ordinal, &head.content.fact)
}
