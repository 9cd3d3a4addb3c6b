//! The facts that come when an agent runs a command or touches a file.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use vouchsafe_crdt::{Level, Wording};
use vouchsafe_store::{Occasion, Trigger, TriggerKind, Triggered};

use super::delivery::{Chosen, Delivery, line};
use super::permissions::{Call, Permissions};
use super::why::Why;
use super::{Agent, HookAnswer, HookCall};
use crate::Result;
use crate::action::{Action, Contact};
use crate::memory::Record;
use crate::tx::Transaction;

/// For the model, and as much again for the person. What does not fit comes with the next match.
const MAX_CHARACTERS: usize = 6000;

/// A fact whose trigger a call meets. It has not been read, and may not be for this agent.
pub(super) struct Match {
    fact: Triggered,
    trigger: Trigger,
    asks: bool,
}

/// What the client can do with an answer at this moment.
#[derive(Clone, Copy)]
pub(super) struct Takes {
    pub context: bool,
    pub question: bool,
}

impl Permissions<'_> {
    /// Those that ask come first, then the most exact triggers, then the newest facts.
    pub(super) fn matches(&self, tx: &Transaction, action: &Action) -> Result<Vec<Match>> {
        let rank = |it: &Match| Reverse((it.asks, it.trigger.pattern.len(), it.fact.row));
        let mut best = BTreeMap::<_, Match>::new();
        for key in action.keys() {
            for scope in tx.index().trigger_scopes(&key)?.iter().filter(|it| self.may_read_in(it)) {
                for (trigger, facts) in tx.index().triggers(&key, scope)? {
                    let Some(contact) = action.meets(tx, &trigger, scope) else { continue };
                    for fact in facts {
                        let asks = fact.asks_first && contact == Contact::Acts;
                        let found = Match { fact, trigger: trigger.clone(), asks };
                        if best.get(&fact.row).is_none_or(|other| rank(&found) < rank(other)) {
                            best.insert(fact.row, found);
                        }
                    }
                }
            }
        }
        let mut matches = Vec::from_iter(best.into_values());
        matches.sort_by_key(rank);
        Ok(matches)
    }

    /// A rule asks every time, but the model is told each fact only while it lacks it.
    pub(super) fn for_action(
        &self,
        tx: &Transaction,
        matches: &[Match],
        takes: Takes,
        is_known: impl Fn(&Record) -> bool,
    ) -> Result<Delivery> {
        let (mut facts, mut wordings) = (Vec::new(), BTreeSet::new());
        let (mut to_tell, mut to_ask) = (Some(MAX_CHARACTERS), Some(MAX_CHARACTERS));
        for Match { fact, trigger, asks } in matches {
            let may_ask = *asks && takes.question && to_ask.is_some();
            let may_tell = takes.context && to_tell.is_some();
            // By its id, as it may have been forgotten since it matched.
            let is_served = || {
                let row = tx.index().filter_row_of(fact.memory);
                row.map(|row| row.is_some_and(|row| self.serves(tx, &row)))
            };
            if !(may_ask || may_tell) || !is_served()? {
                continue;
            }
            let record = tx.record(&tx.memory(fact.memory)?);
            // Two scopes may hold the same words.
            if !wordings.insert(Wording::of(&record.fact)) {
                continue;
            }
            let size = line(&record).chars().count() + trigger.pattern.len();
            let fits = |room: &mut Option<usize>| {
                *room = room.and_then(|room| room.checked_sub(size));
                room.is_some()
            };
            let asks = may_ask && fits(&mut to_ask);
            let is_told = may_tell && !is_known(&record) && fits(&mut to_tell);
            let pattern = trigger.pattern.clone();
            let why = match trigger.kind {
                TriggerKind::Command => Why::Command { pattern },
                TriggerKind::Path => Why::Path { pattern },
            };
            if asks || is_told {
                facts.push(Chosen { record, why, is_told, asks });
            }
        }
        let facts = self.newer_first(tx, facts, |newer| !takes.context || is_known(newer))?;
        Ok(Delivery::brief(Occasion::Action, facts))
    }
}

impl Agent<'_> {
    /// Most calls meet nothing. They read a few pages of one index, and write nothing.
    pub(super) fn before_tool(&mut self, call: &HookCall) -> Result<HookAnswer> {
        let action =
            Action::in_folder(&call.tool, call.folder.as_deref().unwrap_or(Path::new(".")));
        let caller = Call::of(self.connection);
        let matches =
            self.vault.read(|tx| caller.permissions(tx, Level::ReadOnly)?.matches(tx, &action))?;
        // A client that takes facts only after a tool may be owed its pack since a compaction.
        if matches.is_empty() && call.takes_question {
            return Ok(HookAnswer::default());
        }
        let takes = Takes { context: call.takes_context, question: call.takes_question };
        self.deliver(call, |tx, permissions, known| {
            permissions.for_action(tx, &matches, takes, |record| known.has(tx, record)).map(Some)
        })
    }
}
