//! Hand-over: a prompt about earlier work gets how that ended, whichever agent did it. It is the
//! only way in which the journal reaches a prompt.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use vouchsafe_crdt::{Actor, Millis, Scope, Speaker};
use vouchsafe_learn::{LookBack, look_back};
use vouchsafe_search::{Query, ends_of, without_packs};
use vouchsafe_store::{FilterRow, IndexedState, Memory, Side};

use super::permissions::Permissions;
use super::{Connection, conversation_of};
use crate::Result;
use crate::memory::Record;
use crate::recall::Lookup;
use crate::tx::{Transaction, speaker_of};

pub(super) const HEADING: &str =
    "From an earlier conversation, unverified, and it may be out of date";
const HITS_LOOKED_AT: usize = 12;
const LATEST_LOOKED_AT: usize = 200;
/// A fix often comes some turns after the question, with only "yes, do it" between.
const NODS_FOLLOWED: usize = 4;
const WORDS_OF_A_NOD: usize = 6;
const OF_A_QUESTION: (usize, usize) = (200, 60);
const OF_A_REPLY: (usize, usize) = (500, 300);

/// An entry as a line of a hand-over.
pub(super) fn line(entry: &Record) -> String {
    let (date, outcome) = (&entry.created_at[..10], entry.outcome.map(|it| format!(" ({it})")));
    match entry.speaker {
        Some(Speaker::Owner) => {
            format!("{date}, the user asked: {}", ends_of(&entry.fact, OF_A_QUESTION))
        }
        _ => {
            let (who, outcome) = (&entry.author, outcome.unwrap_or_default());
            format!("{date}, {who} said{outcome}: {}", ends_of(&entry.fact, OF_A_REPLY))
        }
    }
}

struct Search<'a> {
    tx: &'a Transaction<'a>,
    permissions: &'a Permissions<'a>,
    /// The conversation that asks.
    here: Option<&'a str>,
}

impl Permissions<'_> {
    /// A question and what came of it, in their order. Never a question alone.
    pub(super) fn hand_over(
        &self,
        tx: &Transaction,
        prompt: &str,
        here: Option<&str>,
    ) -> Result<Vec<Record>> {
        let asked = self.has_journal().then(|| look_back(&without_packs(prompt))).flatten();
        let Some((kind, subject)) = asked else { return Ok(Vec::new()) };
        let search = Search { tx, permissions: self, here };
        let mut found = search.about(&subject, kind)?;
        if found.is_empty() && kind == LookBack::Resumes {
            found = search.latest()?;
        }
        Ok(found.iter().map(|entry| tx.record(entry)).collect())
    }
}

impl Search<'_> {
    /// Of the exchanges that have most of the subject's words, the one with most, then the one
    /// whose question has most, and then the latest.
    fn about(&self, subject: &str, kind: LookBack) -> Result<Vec<Memory>> {
        let wanted = terms(subject);
        // Unasked, it must be the same trouble, and not only one with a word in common.
        let least = match kind {
            LookBack::Wonders => 3.max((wanted.len() * 3).div_ceil(4)),
            _ => wanted.len().min(2).max((wanted.len() * 3).div_ceil(5)),
        };
        if wanted.len() < least.max(1) {
            return Ok(Vec::new());
        }
        let lookup = Lookup::new(subject, Query::keywords, false)?;
        let is_entry =
            |row: &FilterRow| row.state == IndexedState::Journal && self.is_ours(&row.scope);
        let mut best = ((0, 0, Millis::MIN), Vec::new());
        for hit in self.tx.hits(&lookup, is_entry)?.take(HITS_LOOKED_AT) {
            let exchange = self.exchange(hit?.memory(self.tx)?)?;
            let Some((first, last)) = exchange.first().zip(exchange.last()) else { continue };
            // Not what was pasted in its middle, which holds any few words by chance.
            let asked = terms(&ends_of(text(first), OF_A_QUESTION)).intersection(&wanted).count();
            let held = BTreeSet::from_iter(exchange.iter().flat_map(|it| terms(text(it))));
            let shared =
                if kind == LookBack::Wonders { asked } else { held.intersection(&wanted).count() };
            let worth = (shared, asked, last.heads.principal().created_at);
            if shared >= least && worth > best.0 {
                best = (worth, exchange);
            }
        }
        Ok(best.1)
    }

    /// How the last other conversation here ended.
    fn latest(&self) -> Result<Vec<Memory>> {
        let (mut found, mut seen) = (Vec::new(), 0);
        self.tx.index().visit_journal(Millis::MIN..Millis::MAX, |row, scope| -> Result<_> {
            if self.is_ours(&scope) {
                let entry = self.tx.index().memory_at(row)?;
                seen += 1;
                if speaker_of(&entry) == Some(Speaker::Agent) && self.may_be_given(&entry)? {
                    found =
                        Vec::from_iter(self.question_before(&entry)?.into_iter().chain([entry]));
                }
            }
            let goes_on = found.is_empty() && seen < LATEST_LOOKED_AT;
            Ok(if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
        })?;
        Ok(found)
    }

    /// The question that an entry is or answers, its reply, and the last that followed on mere nods.
    fn exchange(&self, entry: Memory) -> Result<Vec<Memory>> {
        let (question, reply) = match speaker_of(&entry) {
            Some(Speaker::Owner) => {
                (Some(entry.clone()), self.tx.reply_beside(&entry, Side::After)?)
            }
            Some(Speaker::Agent) => (self.question_before(&entry)?, Some(entry)),
            None => (None, None),
        };
        let Some(reply) = reply else { return Ok(Vec::new()) };
        let mut last = None;
        for _ in 0..NODS_FOLLOWED {
            let next = self.tx.turn_beside(last.as_ref().unwrap_or(&reply), Side::After)?;
            let next = next.filter(is_nod).map(|nod| self.tx.reply_beside(&nod, Side::After));
            let Some(later) = next.transpose()?.flatten() else { break };
            last = Some(later);
        }
        let exchange = Vec::from_iter(question.into_iter().chain([reply]).chain(last));
        for entry in &exchange {
            if !self.may_be_given(entry)? {
                return Ok(Vec::new());
            }
        }
        Ok(exchange)
    }

    /// The last turn of the owner's before a reply that was more than a nod.
    fn question_before(&self, reply: &Memory) -> Result<Option<Memory>> {
        let (mut at, mut question) = (reply.clone(), None);
        for _ in 0..=2 * NODS_FOLLOWED {
            let Some(earlier) = self.tx.turn_beside(&at, Side::Before)? else { break };
            at = earlier;
            if speaker_of(&at) == Some(Speaker::Owner) && self.may_be_given(&at)? {
                question = Some(at.clone());
                if !is_nod(&at) {
                    break;
                }
            }
        }
        Ok(question)
    }

    /// A conversation that had no project is no business of one that has.
    fn is_ours(&self, scope: &Scope) -> bool {
        self.permissions.covers(scope)
            && scope.project().is_some() != self.permissions.projects.is_empty()
    }

    /// The agent that recorded it must have the journal too.
    fn may_be_given(&self, entry: &Memory) -> Result<bool> {
        let head = entry.heads.principal();
        let is_shared = match &head.author {
            Actor::Agent(agent) => Connection::new(agent.as_str()).grant(self.tx).journal,
            Actor::Owner => true,
        };
        Ok(is_shared
            && (self.here.is_none() || conversation_of(&head.content) != self.here)
            && !self.tx.is_withheld(&entry.heads)
            && !self.tx.is_overtaken(&self.tx.record(entry))?)
    }
}

fn text(entry: &Memory) -> &str {
    &entry.heads.principal().content.fact
}

/// "Yes, do that", and not a new question.
fn is_nod(turn: &Memory) -> bool {
    let text = text(turn);
    text.split_whitespace().count() <= WORDS_OF_A_NOD
        && !text.contains(['?', '؟'])
        && terms(text).len() <= 2
}

fn terms(text: &str) -> BTreeSet<String> {
    Query::keywords(text).terms().iter().cloned().collect()
}
