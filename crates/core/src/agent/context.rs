//! The context pack: what an agent should know now, within a number of tokens.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use serde::Serialize;
use ts_rs::TS;
use vouchsafe_crdt::{Level, MemoryId, ProjectId, Speaker, Tier, fold};
use vouchsafe_search::{Pack, Query, count_tokens};
use vouchsafe_store::{CallKind, FilterRow, Side};

use super::permissions::{Call, Permissions};
use super::{Agent, Connection};
use crate::memory::Record;
use crate::owner::Owner;
use crate::recall::Lookup;
use crate::tx::Transaction;
use crate::{Result, Vault, one_line};

/// What `memory_status` carries.
pub(super) const STATUS_TOKENS: u32 = 500;
const DEFAULT_TOKENS: u32 = 2000;
const PERCENT_OF_A_WINDOW: u64 = 30;
/// How many facts may fail to fit before the pack counts as full.
const MISFITS: usize = 20;
/// The same, while over half of it is free.
const MISFITS_WITH_ROOM: usize = 200;
const ENTRY_CHARACTERS: usize = 500;
const JOURNAL_HEADING: &str = "From the journal, unverified";

/// Facts as text for a model, with the records behind it.
#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct ContextPack {
    /// Empty when nothing is remembered, or nothing fits.
    pub text: String,
    /// About how many the text takes.
    pub tokens: u32,
    /// The budget.
    pub max_tokens: u32,
    /// Whether the budget left something out.
    pub truncated: bool,
    /// What the text holds.
    pub results: Vec<Record>,
}

impl ContextPack {
    /// The budget for a model whose context window has this many tokens.
    pub fn share_of_window(window: u32) -> u32 {
        (u64::from(window) * PERCENT_OF_A_WINDOW / 100) as u32
    }

    pub(super) fn memories(&self) -> Vec<MemoryId> {
        self.results.iter().map(|record| record.memory_id).collect()
    }
}

impl Agent<'_> {
    /// Without a query, the rules, preferences and what was learnt. With one, what bears on it most.
    pub fn context(&mut self, query: Option<&str>, max_tokens: Option<u32>) -> Result<ContextPack> {
        let outcome = context_of(self.vault, self.connection, query, max_tokens);
        self.log(CallKind::AskedContext, outcome.as_ref().map(ContextPack::memories));
        outcome
    }
}

impl Owner<'_> {
    /// Who asks for context when the owner names no agent.
    pub fn command_line(&self) -> Connection {
        Connection::new("command-line")
    }

    /// What [`Agent::context`] would give an agent in a project. It does not count as its visit.
    pub fn context_as(
        &mut self,
        agent: &str,
        project: Option<&ProjectId>,
        query: Option<&str>,
        max_tokens: Option<u32>,
    ) -> Result<ContextPack> {
        context_of(self.vault, &Connection::preview(agent, project), query, max_tokens)
    }
}

fn context_of(
    vault: &mut Vault,
    connection: &Connection,
    query: Option<&str>,
    max_tokens: Option<u32>,
) -> Result<ContextPack> {
    let call = Call::of(connection);
    let max_tokens = max_tokens.unwrap_or(DEFAULT_TOKENS);
    let query = query.filter(|query| !query.trim().is_empty());
    let lookup = query.map(|query| Lookup::new(query, Query::keywords, false)).transpose()?;
    let lookup = lookup.map(|lookup| lookup.with_meaning(vault));
    vault.read(|tx| {
        let permissions = call.permissions(tx, Level::ReadOnly)?;
        match &lookup {
            Some(lookup) => relevant_pack(tx, &permissions, lookup, max_tokens),
            None => standing_pack(tx, &permissions, max_tokens),
        }
    })
}

pub(super) fn standing_pack(
    tx: &Transaction,
    permissions: &Permissions,
    tokens: u32,
) -> Result<ContextPack> {
    let mut packer = Packer::within(tokens);
    let is_read = |record: &Record| permissions.reads_record(tx, record);
    let offer = |record| packer.offer(permissions.shown(record));
    tx.visit_starting(|scope| permissions.may_read_in(scope), &[], is_read, offer)?;
    Ok(packer.finish())
}

fn relevant_pack(
    tx: &Transaction,
    permissions: &Permissions,
    lookup: &Lookup,
    tokens: u32,
) -> Result<ContextPack> {
    let mut packer = Packer::within(tokens);
    let offer = |record| packer.offer(permissions.shown(record));
    let offer = tx.with_newer_first(|newer| permissions.covers(&newer.scope), offer);
    permissions.visit_relevant(tx, lookup, || true, offer)?;
    Ok(packer.finish())
}

impl Permissions<'_> {
    /// Shows `visit` the Current facts and, with the grant, the journal's entries, best first.
    pub(super) fn visit_relevant(
        &self,
        tx: &Transaction,
        lookup: &Lookup,
        wants_journal: impl Fn() -> bool,
        mut visit: impl FnMut(Record) -> ControlFlow<()>,
    ) -> Result<()> {
        let wanted = |row: &FilterRow| {
            self.serves(tx, row) || wants_journal() && self.serves_from_journal(tx, row)
        };
        for hit in tx.hits(lookup, wanted)? {
            let hit = hit?;
            let memory = hit.memory(tx)?;
            let record = Record { relevance_score: hit.relevance, ..tx.record(&memory) };
            let is_served = lookup.matches(&record)
                && !tx.is_withheld(&memory.heads)
                && !tx.is_overtaken(&record)?;
            // A question from the journal is of little use without what came of it.
            let reply = tx.reply_beside(&memory, Side::After)?.map(|reply| tx.record(&reply));
            if is_served && [record].into_iter().chain(reply).try_for_each(&mut visit).is_break() {
                break;
            }
        }
        Ok(())
    }
}

/// An entry as a line of a pack: dated, with whose words they are, and without a long turn's rest.
fn dated(entry: &Record) -> String {
    let who = match entry.speaker {
        Some(Speaker::Owner) => ", the user".into(),
        Some(Speaker::Agent) => format!(", {}", entry.author),
        None => String::new(),
    };
    let outcome = entry.outcome.map(|outcome| format!(", {outcome}")).unwrap_or_default();
    format!("{}{who}{outcome}: {}", entry.day(), one_line(&entry.fact, ENTRY_CHARACTERS))
}

pub(super) struct Packer {
    pack: Pack,
    max_tokens: u32,
    results: Vec<Record>,
    /// Two scopes may hold the same words, which are worth their tokens only once.
    wordings: BTreeSet<String>,
    misfits: usize,
}

impl Packer {
    pub fn within(max_tokens: u32) -> Self {
        let pack = Pack::within(max_tokens as usize);
        Self { pack, max_tokens, results: Vec::new(), wordings: BTreeSet::new(), misfits: 0 }
    }

    pub fn offer(&mut self, record: Record) -> ControlFlow<()> {
        if self.wordings.insert(fold(&record.fact)) {
            let fits = match record.tier {
                Tier::Knowledge => {
                    record.add_to(&mut self.pack, &record.labelled(), record.heading().as_deref())
                }
                Tier::Journal => self.pack.add(&dated(&record), Some(JOURNAL_HEADING)),
            };
            match fits {
                true => self.results.push(record),
                false => self.misfits += 1,
            }
        }
        let has_room = self.pack.room() * 2 > self.max_tokens as usize;
        let patience = if has_room { MISFITS_WITH_ROOM } else { MISFITS };
        if self.misfits < patience { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    pub fn finish(self) -> ContextPack {
        let Self { pack, max_tokens, results, misfits, .. } = self;
        let text = pack.into_text();
        let tokens = count_tokens(&text) as u32;
        ContextPack { text, tokens, max_tokens, truncated: misfits > 0, results }
    }
}
