//! Which memories a list holds, in which order, and one page of it.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use vouchsafe_crdt::{
    Actor, AgentId, MemoryId, MemoryType, Millis, ProjectId, Scope, ScopeKind, named_enum,
};
use vouchsafe_search::Query;
use vouchsafe_store::{FilterRow, IndexedState, Memory, Order, Part, Selection};

use super::Owner;
use crate::Result;
use crate::memory::state::EXPIRING_WITHIN;
use crate::memory::{Record, State};
use crate::recall::Lookup;
use crate::tx::Transaction;

named_enum! {
    /// What comes first in a list.
    pub enum Sort {
        /// The last written.
        Newest = "newest",
        /// The first written.
        Oldest = "oldest",
        /// The last changed.
        Changed = "changed",
        /// The longest unchanged.
        Untouched = "untouched",
        /// The first to run out.
        Expiry = "expiry",
    }
}

/// Which memories to list. What is left out does not narrow it.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Listing {
    /// Words to search for.
    pub query: Option<String>,
    /// Whether the query's last word may be cut short.
    pub unfinished: Option<bool>,
    /// Only those in this list.
    pub state: Option<State>,
    /// Only those of this kind of scope.
    pub scope: Option<ScopeKind>,
    /// Only those of this project and its workflows.
    pub project_id: Option<ProjectId>,
    /// Only those of this type.
    pub memory_type: Option<MemoryType>,
    /// The agent that wrote the words.
    pub author: Option<AgentId>,
    /// Only Current facts that run out within two weeks.
    pub expiring: Option<bool>,
    /// Only those that no agent was given on this device.
    pub unused: Option<bool>,
    /// Without one, the best matches come first, or without a query the newest.
    pub sort: Option<Sort>,
    /// How many to pass over.
    pub offset: Option<u32>,
    /// How many to give at most.
    pub limit: Option<u32>,
}

impl From<State> for Listing {
    fn from(state: State) -> Self {
        Self { state: Some(state), ..Self::default() }
    }
}

/// A stretch of a list.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Page<T> {
    /// In the list's order.
    pub items: Vec<T>,
    /// Whether the limit cut the list short.
    pub more: bool,
}

/// Fills a page from items that come in their order.
pub(super) struct PageFiller<T> {
    pub page: Page<T>,
    to_skip: u32,
    limit: Option<u32>,
}

impl<T> PageFiller<T> {
    pub fn new(offset: Option<u32>, limit: Option<u32>) -> Self {
        Self { page: Page { items: Vec::new(), more: false }, to_skip: offset.unwrap_or(0), limit }
    }

    /// Breaks off at the first item that does not fit.
    pub fn offer(&mut self, item: T) -> ControlFlow<()> {
        if self.to_skip > 0 {
            self.to_skip -= 1;
        } else if self.limit.is_some_and(|limit| self.page.items.len() >= limit as usize) {
            self.page.more = true;
            return ControlFlow::Break(());
        } else {
            self.page.items.push(item);
        }
        ControlFlow::Continue(())
    }
}

/// A listing, with what it needs from outside the vault's transaction.
pub(super) struct Pager<'a> {
    listing: &'a Listing,
    lookup: Lookup,
    left_out: BTreeSet<MemoryId>,
}

impl Owner<'_> {
    pub(super) fn pager<'a>(&mut self, listing: &'a Listing) -> Result<Pager<'a>> {
        let read =
            if listing.unfinished == Some(true) { Query::unfinished } else { Query::keywords };
        let lookup = Lookup::new(listing.query.as_deref().unwrap_or_default(), read, false)?
            .with_meaning(self.vault);
        let used =
            (listing.unused == Some(true)).then(|| self.vault.used_memories()).transpose()?;
        Ok(Pager { listing, lookup, left_out: used.unwrap_or_default() })
    }
}

impl Pager<'_> {
    /// The page of what `item` makes of each listed memory. It may pass over some.
    pub fn page<T>(
        &self,
        tx: &Transaction,
        mut item: impl FnMut(&Memory, Record) -> Result<Option<T>>,
    ) -> Result<Page<T>> {
        let Self { listing, lookup, left_out } = self;
        let mut filler = PageFiller::new(listing.offset, listing.limit);
        let mut visit = |memory: Memory, relevance_score| -> Result<ControlFlow<()>> {
            if left_out.contains(&memory.heads.id()) || !listing.takes_author_of(&memory) {
                return Ok(ControlFlow::Continue(()));
            }
            let mut record = tx.record(&memory);
            if listing.state == Some(State::Stale) && record.state() == State::Current {
                let Some(there) = tx.stale_elsewhere(&memory)? else {
                    return Ok(ControlFlow::Continue(()));
                };
                record = there;
            }
            let record = Record { relevance_score, ..record.with_risks() };
            if lookup.matches(&record)
                && let Some(item) = item(&memory, record)?
            {
                return Ok(filler.offer(item));
            }
            Ok(ControlFlow::Continue(()))
        };

        let is_search = !lookup.lists_the_newest();
        if is_search && listing.sort.is_none() {
            for hit in tx.hits(lookup, |row| listing.takes(tx, row))? {
                let hit = hit?;
                if visit(hit.memory(tx)?, hit.relevance)?.is_break() {
                    break;
                }
            }
        } else {
            let rows = is_search.then(|| rows_matching(tx, lookup, listing)).transpose()?;
            let selection = listing.selection(tx, rows)?;
            tx.index().visit_selection(&selection, listing.order(), |row| {
                match listing.takes(tx, &tx.index().filter_row(row)?) {
                    true => visit(tx.index().memory_at(row)?, None),
                    false => Ok(ControlFlow::Continue(())),
                }
            })?;
        }
        Ok(filler.page)
    }
}

impl Listing {
    fn takes(&self, tx: &Transaction, row: &FilterRow) -> bool {
        let is_expiring = |state| {
            state == State::Current
                && row.expires_at.is_some_and(|at| at <= tx.now + EXPIRING_WITHIN)
        };
        self.memory_type.is_none_or(|wanted| wanted == row.memory_type)
            && self.takes_scope(tx, &row.scope)
            && tx.state_of(row).is_some_and(|state| {
                self.state.is_none_or(|wanted| {
                    wanted == state || wanted == State::Stale && tx.was_seen_stale(row)
                }) && (self.expiring != Some(true) || is_expiring(state))
            })
    }

    fn takes_scope(&self, tx: &Transaction, scope: &Scope) -> bool {
        let canonical = |id| tx.projects().canonical(id);
        self.scope.is_none_or(|kind| kind == scope.kind())
            && (self.project_id.as_ref())
                .is_none_or(|wanted| scope.project().map(canonical) == Some(canonical(wanted)))
    }

    fn takes_author_of(&self, memory: &Memory) -> bool {
        self.author.as_ref().is_none_or(
            |wanted| matches!(&memory.heads.principal().author, Actor::Agent(id) if id == wanted),
        )
    }

    /// What the indexes can narrow it to. [`Listing::takes`] has the last word.
    fn selection(&self, tx: &Transaction, rows: Option<Vec<i64>>) -> Result<Selection<'_>> {
        let parts = self.parts(tx.now);
        let mut scopes = None;
        if self.scope.is_some() || self.project_id.is_some() {
            let scopes: &mut Vec<_> = scopes.get_or_insert_default();
            for part in &parts {
                scopes.extend(tx.index().scopes_on(part.state())?);
            }
            scopes.retain(|scope| self.takes_scope(tx, scope));
        }
        let (memory_type, author) = (self.memory_type, self.author.as_ref());
        Ok(Selection { parts, scopes, memory_type, author, rows })
    }

    fn parts(&self, now: Millis) -> Vec<Part> {
        use IndexedState::*;
        let all_of = |states: &[IndexedState]| states.iter().copied().map(Part::All).collect();
        match self.state {
            _ if self.expiring == Some(true) => vec![Part::RunningOut(now, now + EXPIRING_WITHIN)],
            Some(State::Current) => all_of(&[Verified]),
            Some(State::Candidate) => all_of(&[Candidate]),
            Some(State::Stale) => vec![Part::All(Stale), Part::Doubtful(now)],
            Some(State::Conflict) => all_of(&[Conflict]),
            Some(State::History) => all_of(&[History, Rejected]),
            None => all_of(&[Verified, Candidate, Stale, Conflict, History, Rejected]),
        }
    }

    fn order(&self) -> Order {
        match self.sort {
            None | Some(Sort::Newest) => Order::Newest,
            Some(Sort::Oldest) => Order::Oldest,
            Some(Sort::Changed) => Order::LastChanged,
            Some(Sort::Untouched) => Order::FirstChanged,
            Some(Sort::Expiry) => Order::FirstToRunOut,
        }
    }
}

fn rows_matching(tx: &Transaction, lookup: &Lookup, listing: &Listing) -> Result<Vec<i64>> {
    tx.hits(lookup, |row| listing.takes(tx, row))?.map(|hit| Ok(hit?.row)).collect()
}
