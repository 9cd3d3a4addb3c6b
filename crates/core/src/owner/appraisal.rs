//! What helps to decide on a memory: its rivals, what it would replace, and what is like it.

use std::collections::BTreeSet;

use serde::Serialize;
use ts_rs::TS;
use vouchsafe_crdt::{Action, Freshness, MemoryId, ProjectId, Scope, Standing};
use vouchsafe_store::{FilterRow, Memory};

use super::Owner;
use crate::Result;
use crate::freshness::suggested_shelf_life;
use crate::memory::{Record, State};
use crate::owner::advice::Advice;
use crate::recall::Similarities;
use crate::related::{MOST_RELATED, Near, Relation};
use crate::tx::Transaction;

/// What helps to decide on a memory.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Appraisal {
    /// For a Candidate, the facts that say nearly the same and would be served with it, closest first.
    pub similar: Vec<Record>,
    /// Those of them that it can be approved in place of, besides the one that it probably updates.
    pub replaceable: Vec<MemoryId>,
    /// For a fact that looks short-lived and has no end.
    pub shelf_life: Option<Freshness>,
    /// What is doubtful about a Candidate's words.
    pub advice: Vec<Advice>,
}

impl Owner<'_> {
    /// Costs a search, so it is asked for one item at a time.
    pub fn appraise(&mut self, id: MemoryId) -> Result<Appraisal> {
        let meaning = self.meaning_of(id)?;
        self.vault.read(|tx| {
            let memory = tx.memory_meant(id)?;
            let record = tx.record(&memory);
            let (mut similar, mut advice) = (Vec::<Record>::new(), Vec::new());
            if record.state() == State::Candidate {
                let displaced = tx.would_displace(&memory)?;
                let near = related_to(tx, &memory, meaning.as_ref())?;
                let others = near.iter().filter(|near| !displaced.contains(&near.memory));
                similar = others.map(|near| tx.record(&near.memory)).collect();
                advice = tx.advice(&memory.heads.principal().content);
            }
            let has_no_end = record.freshness_policy == Freshness::Manual;
            let shelf_life = suggested_shelf_life(&record.fact).filter(|_| has_no_end);
            let updated = tx.probable_update(&memory)?.map(|old| old.memory_id);
            let of_its_scope = similar.iter().filter(|old| old.scope == record.scope);
            let replaceable =
                of_its_scope.map(|old| old.memory_id).filter(|id| Some(*id) != updated).collect();
            Ok(Appraisal { similar, replaceable, shelf_life, advice })
        })
    }

    pub(super) fn meaning_of(&mut self, id: MemoryId) -> Result<Option<Similarities>> {
        let record = self.vault.read(|tx| tx.record_of(id))?;
        let is_waiting = record.state() == State::Candidate;
        Ok(is_waiting.then(|| self.vault.meaning_of(&record.fact)).flatten())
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
        versions.extend(heads.into_iter().map(Record::with_risks));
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

/// The verified facts that would be served with `memory`, nearest first.
pub(super) fn related_to(
    tx: &Transaction,
    memory: &Memory,
    meaning: Option<&Similarities>,
) -> Result<Vec<Near>> {
    let head = memory.heads.principal();
    if head.content.journal.is_some() || memory.verdict.standing.has_ended() {
        return Ok(Vec::new());
    }
    let scope = tx.projects().resolve(&head.content.scope);
    let wanted = |row: &FilterRow| {
        are_served_together(&scope, &tx.projects().resolve(&row.scope))
            && matches!(tx.state_of(row), Some(State::Current | State::Stale))
    };
    let mut near = tx.near(memory, meaning, wanted, |_| false)?;
    let is_waiting = memory.verdict.standing == Standing::Candidate;
    for Near { memory: other, relation, .. } in &mut near {
        let other = other.heads.principal();
        if *relation == Relation::Updates && !is_waiting && other.created_at > head.created_at {
            *relation = Relation::Similar;
        }
    }
    near.truncate(MOST_RELATED);
    Ok(near)
}

fn are_served_together(proposed: &Scope, other: &Scope) -> bool {
    matches!(other, Scope::GlobalUser | Scope::CrossProjectWorkflow)
        || proposed == other
        || proposed.project().is_some() && proposed.project() == other.project()
}
