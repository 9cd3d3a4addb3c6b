//! What helps to decide on a memory: its rivals, what it would replace, and what is like it.

use std::collections::BTreeSet;

use serde::Serialize;
use ts_rs::TS;
use vouchsafe_crdt::{Action, Freshness, MemoryId, ProjectId, Scope, Standing};
use vouchsafe_search::Query;
use vouchsafe_store::{FilterRow, Memory};

use super::Owner;
use crate::Result;
use crate::freshness::suggested_shelf_life;
use crate::memory::{Record, State};
use crate::owner::advice::Advice;
use crate::recall::Lookup;
use crate::tx::{Transaction, with_twins};

const MOST_SIMILAR: usize = 3;
const HITS_COMPARED: usize = 30;
const COMPARED_BYTES: usize = 1000;
/// The share of their keywords that two facts must have in common.
const LEAST_LIKENESS: f64 = 0.4;

/// What helps to decide on a memory.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Appraisal {
    /// For a Candidate, the facts that say nearly the same and would be served with it, closest first.
    pub similar: Vec<Record>,
    /// For a fact that looks short-lived and has no end.
    pub shelf_life: Option<Freshness>,
    /// What is doubtful about a Candidate's words.
    pub advice: Vec<Advice>,
}

impl Owner<'_> {
    /// Costs a search, so it is asked for one item at a time.
    pub fn appraise(&mut self, id: MemoryId) -> Result<Appraisal> {
        self.vault.read(|tx| {
            let memory = tx.memory_meant(id)?;
            let record = tx.record(&memory);
            let (mut similar, mut advice) = (Vec::new(), Vec::new());
            if record.state() == State::Candidate {
                similar = similar_to(tx, &memory, &record)?;
                advice = tx.advice(&memory.heads.principal().content);
            }
            let has_no_end = record.freshness_policy == Freshness::Manual;
            let shelf_life = suggested_shelf_life(&record.fact).filter(|_| has_no_end);
            Ok(Appraisal { similar, shelf_life, advice })
        })
    }
}

/// Every version that a conflict offers.
pub(super) fn versions(tx: &Transaction, memory: &Memory) -> Result<Vec<Record>> {
    let mut versions = Vec::new();
    for contender in tx.contenders(memory)? {
        let mut heads = tx.heads(&contender);
        // Settled in opposite ways, each was last replaced by the laptop that did not want it.
        if let [version] = heads.as_mut_slice()
            && version.action == Action::Replaced
            && let Some(kept) = tx
                .revisions(&contender)?
                .into_iter()
                .filter(|revision| revision.action != Action::Replaced)
                .max_by_key(|revision| revision.revision)
        {
            (version.action, version.changed_at) = (kept.action, kept.changed_at);
            (version.changed_by, version.changed_on) = (kept.changed_by, kept.changed_on);
        }
        versions.extend(heads);
    }
    Ok(versions)
}

/// The projects that a Candidate came from, if it would apply beyond them.
pub(super) fn proposed_in(tx: &Transaction, memory: &Memory) -> Result<Vec<ProjectId>> {
    let proposal = memory.heads.principal();
    // A correction stays with the fact that it corrects.
    if memory.verdict.standing != Standing::Candidate
        || proposal.content.scope.project().is_some()
        || proposal.supersedes.is_some()
    {
        return Ok(Vec::new());
    }
    let episodes = tx.episodes_behind(memory)?;
    let of_episodes = episodes.iter().filter_map(|it| it.heads.principal().content.scope.project());
    let projects = proposal.proposed_in.iter().chain(of_episodes);
    let projects: BTreeSet<_> = projects.map(|id| tx.projects().canonical(id)).collect();
    Ok(projects.into_iter().collect())
}

pub(super) fn would_replace(tx: &Transaction, memory: &Memory) -> Result<Vec<Record>> {
    Ok(tx.would_displace(memory)?.iter().map(|old| tx.record(old)).collect())
}

fn similar_to(tx: &Transaction, memory: &Memory, proposal: &Record) -> Result<Vec<Record>> {
    let mut known = with_twins(memory);
    known.extend(tx.would_displace(memory)?.iter().map(|old| old.heads.id()));
    let wanted = |row: &FilterRow| {
        are_served_together(&proposal.scope, &tx.projects().resolve(&row.scope))
            && matches!(tx.state_of(row), Some(State::Current | State::Stale))
    };
    let mut hits = Vec::new();
    let lookup = Lookup::new(opening(&proposal.fact), Query::keywords, false)?;
    for hit in tx.hits(&lookup, wanted)? {
        let memory = hit?.memory(tx)?;
        if !known.contains(&memory.heads.id()) {
            hits.push(tx.record(&memory));
        }
        if hits.len() == HITS_COMPARED {
            break;
        }
    }

    let own = keywords(&proposal.fact);
    let mut scored: Vec<_> =
        hits.into_iter().map(|hit| (likeness(&own, &keywords(&hit.fact)), hit)).collect();
    scored.retain(|(likeness, _)| *likeness >= LEAST_LIKENESS);
    scored.sort_by(|(one, _), (other, _)| other.total_cmp(one));
    Ok(scored.into_iter().take(MOST_SIMILAR).map(|(_, record)| record).collect())
}

fn are_served_together(proposed: &Scope, other: &Scope) -> bool {
    matches!(other, Scope::GlobalUser | Scope::CrossProjectWorkflow)
        || proposed == other
        || proposed.project().is_some() && proposed.project() == other.project()
}

fn opening(fact: &str) -> &str {
    &fact[..fact.floor_char_boundary(COMPARED_BYTES)]
}

fn keywords(fact: &str) -> BTreeSet<String> {
    Query::keywords(opening(fact)).terms().iter().cloned().collect()
}

/// From 0 to 1. A correction often adds a reason, so the shorter fact counts for more.
fn likeness(one: &BTreeSet<String>, other: &BTreeSet<String>) -> f64 {
    let shared = one.intersection(other).count() as f64;
    shared / ((one.len() * other.len()).max(1) as f64).sqrt()
}
