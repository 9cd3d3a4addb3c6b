//! The figures behind the pictures of the memory.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use serde::Serialize;
use ts_rs::TS;
use vouchsafe_crdt::{AgentId, DAY, MemoryId, MemoryType, Millis, ProjectId, ScopeKind};
use vouchsafe_store::{FilterRow, LoggedCall};

use super::Owner;
use super::activity::CallCategory;
use crate::Result;
use crate::memory::state::EXPIRING_WITHIN;
use crate::memory::{Record, State};
use crate::tx::Transaction;

const USE_WITHIN: Millis = 30 * DAY;
const UNUSED_SHOWN: usize = 5;

/// What Home draws.
#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct Insights {
    /// Current facts, most first.
    pub by_project: Vec<ProjectShare>,
    /// Current facts, most first.
    pub by_type: Vec<TypeShare>,
    /// Verified facts, by how they end.
    pub freshness: FreshnessShares,
    /// Current and stale facts by the local day on which they were written, oldest first.
    pub growth: Vec<Growth>,
    /// Calls of the last 30 days that are still in the activity log.
    pub use_by_agent: Vec<AgentUse>,
    /// What no agent has needed.
    pub unused: Unused,
}

/// How many Current facts one project has, or one scope that is in no project.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ProjectShare {
    /// The project, if it is one.
    pub project_id: Option<ProjectId>,
    /// The kind of scope. A workflow's facts count for its project.
    pub scope: ScopeKind,
    /// How many there are.
    pub count: u32,
}

/// How many Current facts have one type.
#[derive(Clone, Debug, Serialize, TS)]
pub struct TypeShare {
    /// The type.
    pub memory_type: MemoryType,
    /// How many there are.
    pub count: u32,
}

/// Each verified fact is in one of these.
#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct FreshnessShares {
    /// With no end.
    pub lasting: u32,
    /// Tied to a file.
    pub watched: u32,
    /// Running out later than in two weeks.
    pub timed: u32,
    /// Running out within two weeks.
    pub expiring_soon: u32,
    /// Withheld until they are confirmed.
    pub stale: u32,
}

/// The facts of one day.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Growth {
    /// As `2026-01-31`.
    pub day: String,
    /// How many were written on it.
    pub added: u32,
}

/// One agent's calls.
#[derive(Clone, Debug, Serialize, TS)]
#[expect(missing_docs, reason = "named as in `CallCategory`")]
pub struct AgentUse {
    pub agent_id: AgentId,
    pub searches: u32,
    pub reads: u32,
    pub proposals: u32,
    pub refusals: u32,
}

/// Current facts that no agent was given on this device, and the oldest of them.
#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct Unused {
    /// How many there are.
    pub count: u32,
    /// The oldest few.
    pub items: Vec<Record>,
}

impl Owner<'_> {
    /// Counts the whole vault.
    pub fn insights(&mut self) -> Result<Insights> {
        let since = self.vault.now() - USE_WITHIN;
        let calls =
            self.vault.read_activity(|log| log.calls(|call| call.at >= since, usize::MAX))?;
        let used = self.vault.used_memories()?;
        let insights = self.vault.read(|tx| survey(tx, &used))?;
        Ok(Insights { use_by_agent: by_agent(calls.into_iter().map(|(_, call)| call)), ..insights })
    }
}

fn survey(tx: &Transaction, used: &BTreeSet<MemoryId>) -> Result<Insights> {
    let mut used_rows = BTreeSet::new();
    for id in used {
        used_rows.extend(tx.index().filter_row_of(*id)?.map(|row| row.rowid));
    }
    let (mut scopes, mut types, mut days) = (BTreeMap::new(), BTreeMap::new(), BTreeMap::new());
    let (mut freshness, mut unused) = (FreshnessShares::default(), Vec::new());
    let zone = TimeZone::system();
    tx.index().visit_filter_rows(|row| {
        let state = tx.state_of(&row);
        if let Some(state @ (State::Current | State::Stale)) = state {
            let at = Timestamp::from_millisecond(row.created_at).unwrap_or_default();
            *days.entry(zone.to_datetime(at).date()).or_insert(0) += 1;
            *freshness.share_of(&row, state, tx.now) += 1;
        }
        if state == Some(State::Current) {
            unused.extend(Some(row.rowid).filter(|row| !used_rows.contains(row)));
            *types.entry(row.memory_type).or_insert(0) += 1;
            *scopes.entry(row.scope).or_insert(0) += 1;
        }
        Result::Ok(ControlFlow::Continue(()))
    })?;

    let mut places = BTreeMap::new();
    for (scope, count) in scopes {
        let project = scope.project().map(|id| tx.projects().canonical(id));
        let kind = if project.is_some() { ScopeKind::Project } else { scope.kind() };
        *places.entry((project, kind)).or_insert(0) += count;
    }
    let oldest = unused.iter().rev().take(UNUSED_SHOWN);
    let items = oldest.map(|row| Ok(tx.record(&tx.index().memory_at(*row)?)));
    let growth = |(day, added): (Date, _)| Growth { day: day.to_string(), added };
    let of_project = |((project_id, scope), count)| ProjectShare { project_id, scope, count };
    let of_type = |(memory_type, count)| TypeShare { memory_type, count };
    Ok(Insights {
        by_project: most_first(places).map(of_project).collect(),
        by_type: most_first(types).map(of_type).collect(),
        freshness,
        growth: days.into_iter().map(growth).collect(),
        use_by_agent: Vec::new(),
        unused: Unused { count: unused.len() as u32, items: items.collect::<Result<_>>()? },
    })
}

impl FreshnessShares {
    fn share_of(&mut self, row: &FilterRow, state: State, now: Millis) -> &mut u32 {
        match row.expires_at {
            _ if state == State::Stale => &mut self.stale,
            Some(expiry) if expiry <= now + EXPIRING_WITHIN => &mut self.expiring_soon,
            Some(_) => &mut self.timed,
            None if row.is_watched => &mut self.watched,
            None => &mut self.lasting,
        }
    }
}

fn most_first<K>(counts: BTreeMap<K, u32>) -> impl Iterator<Item = (K, u32)> {
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    counts.into_iter()
}

fn by_agent(calls: impl Iterator<Item = LoggedCall>) -> Vec<AgentUse> {
    let mut agents = BTreeMap::new();
    for call in calls {
        let agent_id = call.agent.clone();
        let unused = AgentUse { agent_id, searches: 0, reads: 0, proposals: 0, refusals: 0 };
        let usage = agents.entry(call.agent.clone()).or_insert(unused);
        *match CallCategory::of(&call) {
            CallCategory::Searches => &mut usage.searches,
            CallCategory::Reads => &mut usage.reads,
            CallCategory::Proposals => &mut usage.proposals,
            CallCategory::Refusals => &mut usage.refusals,
        } += 1;
    }
    agents.into_values().collect()
}
