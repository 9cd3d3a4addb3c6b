//! What the MCP prompts `learn` and `review` put before an agent, within its grant.

use std::ops::ControlFlow;

use vouchsafe_crdt::{Basis, JournalKind, Level, MemoryId, Scope};
use vouchsafe_store::{CallKind, IndexedState, Order, Part, Selection, Unread};

use super::Agent;
use super::permissions::{Call, Permissions};
use crate::Result;
use crate::background::consolidation::client::batch::Assembled;
use crate::background::consolidation::client::queue::{self, Share};
use crate::memory::{Record, State, short_id};
use crate::refusal::CallRefusal;
use crate::tx::Transaction;

/// About 15,000 tokens, since the conversation goes on afterwards.
const BATCH_BYTES: usize = 60_000;
const TURNS_TRIED: usize = 400;
const MOST_LISTED: usize = 20;
const MOST_CITED: usize = 50;

/// What an agent is to look through for lessons.
#[derive(Clone, Debug, PartialEq)]
pub enum Study {
    /// The instructions, with past turns and the known facts.
    Batch(String),
    /// The journal has nothing here that no agent has read.
    NothingUnread,
    /// It has not been given the journal.
    NoJournal,
}

impl Agent<'_> {
    /// The newest turns of its project that no agent has read. Asked again, it gives the next.
    pub fn study(&mut self) -> Result<Study> {
        let call = Call::of(self.connection);
        if !self.vault.read(|tx| Ok(call.permissions(tx, Level::Propose)?.has_journal()))? {
            return Ok(Study::NoJournal);
        }
        queue::catch_up(self.vault)?;
        let outcome = self.vault.write(|tx| batch(tx, &call.permissions(tx, Level::Propose)?));
        self.log(CallKind::Searched, outcome.as_ref().map(|(_, given)| given.clone()));
        Ok(outcome?.0)
    }

    /// The newest that wait for the owner within its reach, risks first, and whether there are more.
    pub fn waiting(&mut self) -> Result<(Vec<Record>, bool)> {
        let call = Call::of(self.connection);
        let outcome = self.vault.read(|tx| waiting(tx, &call.permissions(tx, Level::ReadOnly)?));
        let ids = |records: &Vec<Record>| records.iter().map(|it| it.memory_id).collect();
        self.log(CallKind::Searched, outcome.as_ref().map(ids));
        let mut records = outcome?;
        let has_more = !records.split_off(records.len().min(MOST_LISTED)).is_empty();
        Ok((records, has_more))
    }

    /// The vault's folder, by which its window is found.
    pub fn home(&self) -> &std::path::Path {
        self.vault.home()
    }
}

fn batch(tx: &Transaction, permissions: &Permissions) -> Result<(Study, Vec<MemoryId>)> {
    let scope = permissions.journal_scope(None)?;
    let mut unread = tx.local().unread()?;
    unread.retain(|it| tx.projects().resolve(&it.scope) == tx.projects().resolve(&scope));
    // They stay unread, as nothing says whether the agent went on. Those never offered come first.
    unread.sort_by_key(|it| it.offered_at);
    let (turns, facts): (Vec<Unread>, _) = unread.into_iter().partition(|it| it.is_turn);
    let turns = Vec::from_iter(turns.into_iter().take(TURNS_TRIED));
    let share = Share { scope: tx.projects().resolve(&scope), turns, facts };
    let is_open = |scope: &Scope| permissions.covers(scope);
    let Assembled { mut batch, turns, known, taken, .. } =
        Assembled::of(tx, &share, BATCH_BYTES, is_open)?;
    for offered in share.turns[..taken.0].iter().chain(&share.facts[..taken.1]) {
        tx.local().add_unread(&Unread { offered_at: tx.now, ..offered.clone() })?;
    }
    batch.turns.iter_mut().zip(&turns).for_each(|(turn, id)| turn.id = short_id(id));
    batch.known.iter_mut().zip(&known).for_each(|(fact, id)| fact.id = short_id(id));
    Ok(match turns.is_empty() && known.is_empty() {
        true => (Study::NothingUnread, Vec::new()),
        false => (Study::Batch(batch.prompt_for_agent()), known),
    })
}

fn waiting(tx: &Transaction, permissions: &Permissions) -> Result<Vec<Record>> {
    use IndexedState::*;
    let mut scopes = Vec::new();
    for state in [Candidate, Conflict, Stale, Verified] {
        scopes.extend(tx.index().scopes_on(state)?.into_iter().filter(|it| permissions.covers(it)));
    }
    let mut parts = Vec::from([Candidate, Conflict, Stale].map(Part::All));
    parts.push(Part::Doubtful(tx.now));
    let selection =
        Selection { parts, scopes: Some(scopes), memory_type: None, author: None, rows: None };
    let mut records = Vec::new();
    tx.index().visit_selection(&selection, Order::Newest, |row| -> Result<_> {
        let memory = tx.index().memory_at(row)?;
        let record = tx.record(&memory).for_agent().with_risks();
        // Until it is approved, what was proposed for every project belongs to where it was learnt.
        let is_here = |id| permissions.open_projects().contains(&tx.projects().canonical(id));
        let is_anothers = record.state() == State::Candidate
            && !memory.heads.principal().proposed_in.iter().all(is_here);
        records.extend((record.state() != State::Current && !is_anothers).then_some(record));
        let goes_on = records.len() <= MOST_LISTED;
        Ok(if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
    })?;
    let listed = records.len().min(MOST_LISTED);
    records[..listed].sort_by_key(|record| record.risks.is_empty());
    Ok(records)
}

impl Permissions<'_> {
    /// What a proposal rests on, if each id is of an episode that this call may read.
    pub(super) fn basis_of(&self, tx: &Transaction, ids: &[String]) -> Result<Option<Basis>> {
        if ids.is_empty() {
            return Ok(None);
        } else if !self.has_journal() {
            return Err(CallRefusal::JournalClosedToReads { agent: self.agent.clone() }.into());
        } else if ids.len() > MOST_CITED {
            return Err(CallRefusal::TooManyEpisodes { limit: MOST_CITED }.into());
        }
        let mut episodes = Vec::new();
        for (place, id) in (1..).zip(ids) {
            let found = match self.memory(tx, id.trim()) {
                Err(error) if error.is_of_the_vault() => return Err(error),
                found => found.ok(),
            };
            let found = found.filter(|it| tx.record(it).journal_kind == Some(JournalKind::Episode));
            let found = found.ok_or(CallRefusal::NotAnEpisode { place })?;
            if !episodes.contains(&found) {
                episodes.push(found);
            }
        }
        Ok(Some(Transaction::basis_of(&episodes)))
    }
}
