//! Takes back the owner's decisions.
//!
//! An undo is one more revision, which says what an earlier one said, with that one's verification
//! or lack of it. So it syncs and merges like any other, and never verifies anything.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use vouchsafe_crdt::{Action, Actor, MemoryId, RecordId, Revision, Standing, Verdict};
use vouchsafe_store::Memory;

use super::Owner;
use crate::refusal::MemoryRefusal;
use crate::tx::Transaction;
use crate::vault::progress::LongWork;
use crate::{Error, Result};

/// What one decision did to one memory's document. It holds no text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(rename = "UndoStep")]
pub struct Step {
    memory_id: MemoryId,
    /// The heads that it followed: none, if it made the memory.
    before: Vec<RecordId>,
    after: RecordId,
    /// Other documents bear on these two, and may arrive later.
    standing: Standing,
    twins: Vec<MemoryId>,
}

/// The way back from some decisions, oldest first. Each is undone whole or not at all.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Undo(Vec<Vec<Step>>);

/// What some decisions gave, and the way back from them.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Undoable<T> {
    /// What they gave.
    pub outcome: T,
    /// None if nothing changed, or if the change settled versions that cannot be set apart again.
    pub undo: Option<Undo>,
}

impl<T> Undoable<T> {
    /// The same way back, beside another form of the outcome.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Undoable<U> {
        Undoable { outcome: convert(self.outcome), undo: self.undo }
    }
}

impl Owner<'_> {
    /// Runs `work`, and says how to take back the decisions that it made.
    pub fn undoably<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Undoable<T>> {
        self.decided = Some(Undo::default());
        let outcome = work(self);
        let undo = self.decided.take().filter(|undo| !undo.0.is_empty());
        Ok(Undoable { outcome: outcome?, undo })
    }

    /// Takes back each decision whose memories are still as it left them, and returns the refusals
    /// of the others.
    pub fn undo(&mut self, Undo(decisions): &Undo) -> Result<Vec<Error>> {
        let newest_first: Vec<_> = decisions.iter().rev().collect();
        self.each(&newest_first, |tx, steps| take_back(tx, steps))
    }

    /// Writes one decision.
    pub(super) fn one<T>(
        &mut self,
        mut work: impl FnMut(&mut Transaction) -> Result<T>,
    ) -> Result<T> {
        let is_traced = self.decided.is_some();
        let (outcome, steps) = self.vault.write(|tx| traced(tx, is_traced, &mut work))?;
        self.remember([steps]);
        self.vault.audit_latest();
        Ok(outcome)
    }

    /// Writes a decision for each item, in order. `work` must refuse before it writes anything. A
    /// refusal does not stop the rest, and is returned.
    pub(super) fn each<Item>(
        &mut self,
        items: &[Item],
        work: impl Fn(&mut Transaction, &Item) -> Result<()>,
    ) -> Result<Vec<Error>> {
        let is_traced = self.decided.is_some();
        let all = self.vault.batches(LongWork::Deciding, items);
        let outcomes = self.vault.write_each(all, |tx, item| {
            match traced(tx, is_traced, |tx| work(tx, item)) {
                Err(error) if error.is_of_the_vault() => Err(error),
                outcome => Ok(outcome),
            }
        })?;
        let mut refusals = Vec::new();
        for outcome in outcomes {
            match outcome {
                Ok(((), steps)) => self.remember([steps]),
                Err(refusal) => refusals.push(refusal),
            }
        }
        self.vault.audit_latest();
        Ok(refusals)
    }

    fn remember(&mut self, decisions: impl IntoIterator<Item = Vec<Step>>) {
        if let Some(Undo(decided)) = &mut self.decided {
            decided.extend(decisions.into_iter().filter(|steps| !steps.is_empty()));
        }
    }
}

fn traced<T>(
    tx: &mut Transaction,
    is_traced: bool,
    work: impl FnOnce(&mut Transaction) -> Result<T>,
) -> Result<(T, Vec<Step>)> {
    tx.trail = is_traced.then(Default::default);
    let outcome = work(tx)?;
    let mut steps = Vec::new();
    for (memory_id, before) in tx.trail.take().unwrap_or_default() {
        if before.as_ref().is_some_and(|heads| heads.diverge(tx.projects())) {
            return Ok((outcome, Vec::new()));
        }
        let Memory { heads, verdict } = tx.memory(memory_id)?;
        steps.push(Step {
            memory_id,
            before: before.iter().flat_map(|heads| heads.iter()).map(|head| head.id).collect(),
            after: heads.principal().id,
            standing: verdict.standing,
            twins: verdict.twins,
        });
    }
    Ok((outcome, steps))
}

fn take_back(tx: &mut Transaction, steps: &[Step]) -> Result<()> {
    let earlier = steps.iter().map(|step| earlier_state(tx, step)).collect::<Result<Vec<_>>>()?;
    for (step, earlier) in steps.iter().zip(earlier) {
        // Each twin has a step of its own, as each may have stood differently.
        let Memory { heads, verdict } = tx.memory(step.memory_id)?;
        let alone = Memory { heads, verdict: Verdict { twins: Vec::new(), ..verdict } };
        tx.revise(&alone, (Action::Restored, &Actor::Owner), |revision| {
            *revision = Revision { id: revision.id, ..earlier.clone() };
        })?;
    }
    // One may stand again only now that its replacement is undone too.
    steps.iter().try_for_each(|step| tx.release_twin(step.memory_id))
}

/// What the memory should say again, unless something has happened to it since.
fn earlier_state(tx: &Transaction, step: &Step) -> Result<Revision> {
    let changed = || Error::from(MemoryRefusal::ChangedSinceDecided);
    let Memory { heads, verdict } = tx.index().memory(step.memory_id)?.ok_or_else(changed)?;
    let document = tx.memory_document(step.memory_id)?;
    let left = document.heads_at(&[step.after]).ok_or_else(changed)?.merged();
    if !heads.iter().all(|head| say_the_same(head, &left))
        || (verdict.standing, &verdict.twins) != (step.standing, &step.twins)
    {
        return Err(changed());
    }
    if step.before.is_empty() {
        return Ok(Revision { standing: Standing::Retired, supersedes: None, ..left });
    }
    let earlier = document.heads_at(&step.before).ok_or_else(changed)?.merged();
    // Words that it still says may have been forgotten in a vault that has joined since.
    if tx.same_words(&earlier.content, &left.content) {
        return Ok(earlier);
    }
    if tx.tombstones_of(&earlier.content)?.iter().any(|id| !earlier.revives.contains(id)) {
        return Err(MemoryRefusal::ForgottenSinceDecided.into());
    }
    Ok(earlier)
}

/// Compares what revisions say, not their ids, so that one undo can follow another.
fn say_the_same(one: &Revision, other: &Revision) -> bool {
    one.content == other.content
        && one.standing == other.standing
        && (&one.verification, &one.watch) == (&other.verification, &other.watch)
        && one.ties == other.ties
        && one.kept_beside == other.kept_beside
        && (one.supersedes, one.replaced_by) == (other.supersedes, other.replaced_by)
}
