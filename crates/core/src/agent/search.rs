//! `memory_search`.

use std::cell::Cell;

use serde::Serialize;
use vouchsafe_crdt::{Level, MemoryId, MemoryType, Scope, ScopeKind, fold, named_enum};
use vouchsafe_search::Query;
use vouchsafe_store::{CallKind, FilterRow, IndexedState, Memory, Side};

use super::permissions::Permissions;
use super::{Agent, CallContext};
use crate::memory::{Brief, Lifecycle, Record, State};
use crate::recall::Lookup;
use crate::refusal::CallRefusal;
use crate::tx::Transaction;
use crate::{Result, Vault};

const DEFAULT_TOP_K: usize = 5;
const MAX_TOP_K: usize = 50;
const DEFAULT_MAX_BYTES: usize = 6000;
const MAX_BYTES: usize = 200_000;
/// Cautious for JSON full of ids, and for scripts that take a token a character.
const BYTES_PER_TOKEN: usize = 3;

named_enum! {
    /// Whether a read gives only what is Current.
    #[expect(missing_docs, reason = "`docs/agents.md` says what each means")]
    pub enum Mode {
        Current = "CURRENT",
        ReviewHistory = "REVIEW_HISTORY",
    }
}

named_enum! {
    /// What a query is matched by.
    #[expect(missing_docs, reason = "`docs/agents.md` says what each means")]
    pub enum Method {
        Exact = "EXACT",
        Keyword = "KEYWORD",
        Semantic = "SEMANTIC",
        Hybrid = "HYBRID",
    }
}

named_enum! {
    /// Where to search.
    #[expect(missing_docs, reason = "`docs/agents.md` says what each means")]
    pub enum Tiers {
        Knowledge = "KNOWLEDGE",
        Journal = "JOURNAL",
        All = "ALL",
    }
}

named_enum! {
    /// How much of each record to give.
    #[expect(missing_docs, reason = "`docs/agents.md` says what each means")]
    #[derive(Default)]
    pub enum Detail {
        #[default]
        Brief = "brief",
        Full = "full",
    }
}

named_enum! {
    /// Why the agent is asking, which lifts the matching types.
    #[expect(missing_docs, reason = "`docs/agents.md` says what each means")]
    pub enum Intent {
        NoMemoryRequired = "GENERAL_TASK_NO_MEMORY_REQUIRED",
        Historical = "HISTORICAL_QUESTION",
        ProjectState = "CURRENT_PROJECT_STATE",
        DesignRationale = "PROJECT_DESIGN_RATIONALE",
        Preference = "USER_PREFERENCE_OR_DURABLE_FACT",
        WorkflowRule = "WORKFLOW_RULE",
        ToolEnvironment = "TOOL_ENVIRONMENT_STATE",
    }
}

impl Intent {
    fn favoured(self) -> Vec<MemoryType> {
        match self {
            Self::Preference => vec![MemoryType::UserFact, MemoryType::Preference],
            Self::WorkflowRule => vec![MemoryType::WorkflowRule],
            Self::ProjectState => vec![MemoryType::ProjectLearnedFact],
            Self::DesignRationale => vec![MemoryType::DecisionRationale],
            Self::ToolEnvironment => vec![MemoryType::ToolEnvironmentFact],
            Self::NoMemoryRequired | Self::Historical => Vec::new(),
        }
    }
}

/// A search. What is left out takes its default, and a limit that is too high is lowered.
#[derive(Clone, Debug, Default)]
pub struct SearchRequest {
    /// The identities that the call names.
    pub context: CallContext,
    /// Plain words. Empty lists the newest.
    pub query: String,
    /// Without one, words and, where the model runs, meaning.
    pub method: Option<Method>,
    /// Whether to add Candidates, stale and ended memories, and earlier revisions.
    pub with_history: bool,
    /// Only memories of this kind of scope.
    pub scope: Option<ScopeKind>,
    /// Only memories of this type.
    pub memory_type: Option<MemoryType>,
    /// Only memories with all of these.
    pub tags: Vec<String>,
    /// Without one, facts alone.
    pub tiers: Option<Tiers>,
    /// Why it is asked.
    pub intent: Option<Intent>,
    /// The most records.
    pub top_k: Option<usize>,
    /// The most bytes, of the records as JSON.
    pub max_bytes: Option<usize>,
    /// The same in tokens.
    pub max_tokens: Option<usize>,
    /// How much of each record.
    pub detail: Detail,
}

/// What a search found.
#[derive(Clone, Debug, Default)]
pub struct Searched {
    /// False if the intent said that no memory is needed, and nothing was looked for.
    pub is_needed: bool,
    /// Best first.
    pub results: Vec<Found>,
    /// Whether some records did not fit the budget.
    pub is_truncated: bool,
    /// Matches that are withheld until the owner resolves them.
    pub conflicts: Vec<MemoryId>,
    /// The chief way in which this is less than was asked for.
    pub degradation: Option<Degradation>,
}

/// A record, in the detail that was asked for.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Found {
    /// Every field.
    Full(Box<Record>),
    /// What an agent needs to act on it.
    Brief(Box<Brief>),
}

/// How an answer falls short.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Degradation {
    /// All that matched is stale.
    StaleOnly,
    /// Some matches did not fit.
    BudgetExceeded,
    /// Meaning was asked for, and no model runs.
    KeywordOnly,
}

impl Agent<'_> {
    /// The memories that bear on a query.
    pub fn search(&mut self, request: &SearchRequest) -> Result<Searched> {
        self.logged(
            CallKind::Searched,
            |agent| agent.look_for(request),
            |searched| {
                let id = |found: &Found| match found {
                    Found::Full(record) => record.memory_id,
                    Found::Brief(brief) => brief.memory_id,
                };
                searched.results.iter().map(id).collect()
            },
        )
    }

    fn look_for(&mut self, request: &SearchRequest) -> Result<Searched> {
        let call = self.call(&request.context)?;
        let lookup = request.lookup(self.vault);
        self.vault.read(|tx| {
            // An agent without access hears that first, whatever else is wrong with its call.
            let permissions = call.permissions(tx, Level::ReadOnly)?;
            if request.intent == Some(Intent::NoMemoryRequired) {
                return Ok(Searched::default());
            }
            let lookup = lookup.as_ref().map_err(Clone::clone)?;
            request.check(&permissions, call.project.is_some())?;
            Search { tx, permissions: &permissions, request, lookup }.run()
        })
    }
}

impl SearchRequest {
    fn lookup(&self, vault: &Vault) -> Result<Lookup> {
        let read = if self.method == Some(Method::Exact) { Query::phrase } else { Query::keywords };
        let lookup = Lookup::new(&self.query, read, self.with_history)?
            .favouring(self.intent.map(Intent::favoured).unwrap_or_default());
        let lookup = match self.tiers {
            Some(Tiers::Journal | Tiers::All) => lookup,
            Some(Tiers::Knowledge) | None => lookup.without_the_journal(),
        };
        Ok(match self.method {
            Some(Method::Exact | Method::Keyword) => lookup,
            Some(Method::Semantic) => lookup.by_meaning_alone(vault),
            Some(Method::Hybrid) | None => lookup.with_meaning(vault),
        })
    }

    fn check(&self, permissions: &Permissions, names_a_project: bool) -> Result<()> {
        if self.intent == Some(Intent::Historical) && !self.with_history {
            return Err(CallRefusal::HistoryNotAsked.into());
        }
        if self.tiers == Some(Tiers::Journal) && !permissions.has_journal() {
            let agent = permissions.agent.clone();
            return Err(CallRefusal::JournalClosedToReads { agent }.into());
        }
        let asked = self.scope.or(names_a_project.then_some(ScopeKind::Project));
        asked.map_or(Ok(()), |kind| permissions.check_readable(kind))
    }

    fn top_k(&self) -> usize {
        self.top_k.unwrap_or(DEFAULT_TOP_K).min(MAX_TOP_K)
    }

    fn max_bytes(&self) -> usize {
        let of_tokens = self.max_tokens.map_or(MAX_BYTES, |n| n.saturating_mul(BYTES_PER_TOKEN));
        self.max_bytes.unwrap_or(DEFAULT_MAX_BYTES).min(of_tokens).min(MAX_BYTES)
    }
}

/// One search in one transaction. [`crate::recall`] finds, filters, ranks and diversifies; this
/// chooses what to give of each hit, and fits that to the budget.
struct Search<'a> {
    tx: &'a Transaction<'a>,
    permissions: &'a Permissions<'a>,
    request: &'a SearchRequest,
    lookup: &'a Lookup,
}

#[derive(Default)]
struct Matches {
    records: Vec<Record>,
    /// Earlier revisions that only repeat a record's words. They fill what places are left.
    repeats: Vec<Record>,
    conflicts: Vec<MemoryId>,
    /// Whether a stale memory matched, and was withheld.
    met_stale: bool,
}

impl Search<'_> {
    fn run(&self) -> Result<Searched> {
        let mut places = self.request.top_k();
        loop {
            let searched = self.within_budget(self.matches(places)?);
            // A budget may leave fewer places than were asked for, which are then shared out anew.
            let given = searched.results.len();
            if !(searched.is_truncated && (2..places).contains(&given) && self.is_diversified()) {
                return Ok(searched);
            }
            places = given;
        }
    }

    fn matches(&self, places: usize) -> Result<Matches> {
        let Self { tx, request, .. } = *self;
        let (mut matches, met_stale) = (Matches::default(), Cell::new(false));
        let mut hits = tx.hits(self.lookup, |row| self.wants(row, met_stale.get()))?;
        if self.is_diversified() {
            hits.diversify(places);
        }
        while matches.records.len() < request.top_k()
            && let Some(hit) = hits.next().transpose()?
        {
            let (memory, mut wordings) = (hit.memory(tx)?, Vec::new());
            if matches.records.iter().any(|given| given.memory_id == memory.heads.id()) {
                continue;
            }
            for record in self.versions(&memory)? {
                let record = Record { relevance_score: hit.relevance, ..record };
                match record.state() {
                    _ if record.lifecycle_state == Lifecycle::Rejected || !self.admits(&record) => {
                    }
                    _ if wordings.contains(&record.fact) => matches.repeats.push(record),
                    State::Stale if !request.with_history => met_stale.set(true),
                    State::Conflict if !request.with_history => matches.withhold(record.memory_id),
                    _ => {
                        wordings.push(record.fact.clone());
                        matches.records.push(record);
                        hits.give_place_to(hit)?;
                        self.add_reply(&memory, &mut matches.records)?;
                    }
                }
            }
        }
        let is_served =
            |newer: &Record| self.admits(newer) && self.permissions.covers(&newer.scope);
        let records = match self.lookup.is_about_the_past(tx.now) {
            true => matches.records,
            false => tx.newer_first(matches.records, is_served)?,
        };
        let records = records.into_iter().map(|record| self.permissions.shown(record)).collect();
        Ok(Matches { records, met_stale: met_stale.get(), ..matches })
    }

    /// A question from the journal is of little use without what came of it.
    fn add_reply(&self, question: &Memory, records: &mut Vec<Record>) -> Result<()> {
        if self.lookup.lists_the_newest() || !self.request.tags.is_empty() {
            return Ok(());
        }
        let reply = self.tx.reply_beside(question, Side::After)?.map(|it| self.tx.record(&it));
        let is_new = |reply: &Record| records.iter().all(|it| it.memory_id != reply.memory_id);
        let reply = reply.filter(is_new);
        records.extend(reply);
        Ok(())
    }

    /// The filter before ranking. One stale match is enough to say that there is one.
    fn wants(&self, row: &FilterRow, met_stale: bool) -> bool {
        let SearchRequest { tiers, with_history, .. } = *self.request;
        self.covers(&row.scope, row.memory_type)
            && self.permissions.reads_row(self.tx, row)
            && match self.tx.state_of(row) {
                None => {
                    matches!(tiers, Some(Tiers::Journal | Tiers::All))
                        && self.permissions.serves_from_journal(self.tx, row)
                }
                Some(_) if tiers == Some(Tiers::Journal) => false,
                Some(_) if with_history => row.state != IndexedState::Rejected,
                Some(State::Current | State::Conflict) => true,
                Some(State::Stale) => !met_stale,
                Some(State::Candidate | State::History) => false,
            }
    }

    /// The filter on what only the record says.
    fn admits(&self, record: &Record) -> bool {
        let has_tag = |wanted: String| record.tags.iter().any(|tag| fold(tag) == wanted);
        self.covers(&record.scope, record.memory_type)
            && self.request.tags.iter().map(|tag| fold(tag)).filter(|t| !t.is_empty()).all(has_tag)
            && self.lookup.matches(record)
    }

    fn covers(&self, scope: &Scope, memory_type: MemoryType) -> bool {
        self.request.scope.is_none_or(|kind| kind == scope.kind())
            && self.request.memory_type.is_none_or(|wanted| wanted == memory_type)
            && self.permissions.may_read_in(scope)
    }

    fn is_diversified(&self) -> bool {
        let is_literal = matches!(self.request.method, Some(Method::Exact | Method::Keyword));
        !(is_literal || self.request.with_history || self.lookup.lists_the_newest())
    }

    /// The versions of a hit to answer with.
    fn versions(&self, memory: &Memory) -> Result<Vec<Record>> {
        if self.tx.is_withheld(&memory.heads) {
            return Ok(Vec::new());
        }
        if self.request.with_history {
            let mut revisions = self.tx.revisions(memory)?;
            revisions.retain(|revision| self.lookup.shares_words_with(revision));
            // With none, it was found by its meaning or through a typo.
            if !revisions.is_empty() {
                return Ok(revisions);
            }
        }
        Ok(self.tx.heads(memory))
    }

    /// Only whole records are dropped.
    fn within_budget(&self, matches: Matches) -> Searched {
        let Matches { records, repeats, conflicts, met_stale } = matches;
        let is_stale_only = met_stale && records.is_empty() && conflicts.is_empty();
        let (mut results, mut is_truncated) = (Vec::new(), false);
        let mut room = self.request.max_bytes().saturating_sub("[".len());
        for record in records.into_iter().chain(repeats).take(self.request.top_k()) {
            let found = match self.request.detail {
                Detail::Brief => Found::Brief(Box::new(record.into())),
                Detail::Full => Found::Full(Box::new(record.for_agent())),
            };
            let size = serde_json::to_vec(&found).map_or(usize::MAX, |json| json.len() + ",".len());
            match room.checked_sub(size) {
                Some(left) => {
                    room = left;
                    results.push(found);
                }
                None => is_truncated = true,
            }
        }
        let wants_meaning = matches!(self.request.method, Some(Method::Semantic | Method::Hybrid));
        let degradation = [
            (is_stale_only, Degradation::StaleOnly),
            (is_truncated, Degradation::BudgetExceeded),
            (wants_meaning && self.lookup.lacks_meaning(), Degradation::KeywordOnly),
        ];
        let degradation = degradation.into_iter().find_map(|(is_so, how)| is_so.then_some(how));
        Searched { is_needed: true, results, is_truncated, conflicts, degradation }
    }
}

impl Matches {
    fn withhold(&mut self, id: MemoryId) {
        if self.conflicts.len() < MAX_TOP_K && !self.conflicts.contains(&id) {
            self.conflicts.push(id);
        }
    }
}
