//! Files memories anew when their projects are merged or parted.
//!
//! A memory's links name its project, so all of them change, and any may gain or lose a twin or a
//! rival. In a large project that is too much for one transaction. The new links are then added
//! ahead, which changes no verdict, and the change itself files only the memories that it affects.
//! `vault/regrouping.rs` runs those steps.

use std::collections::BTreeSet;
use std::sync::Arc;

use vouchsafe_crdt::{Link, MemoryId, ProjectId, Projects, Settings, rejudge_whole};
use vouchsafe_store::{IndexedState, Memory, StoreError};

use super::Transaction;
use crate::Result;
use crate::vault::batches::BATCH;

/// The memories that the change left to be filed after it.
const UNFILED: &str = "regrouped-unfiled";

/// A change of which projects are one.
#[derive(Clone)]
pub(crate) struct Regrouping {
    /// As they are after it.
    pub settings: Arc<Settings>,
    /// The ids that get another canonical id.
    pub projects: Vec<ProjectId>,
}

/// A regrouping whose links are in place.
pub(crate) struct Prepared {
    pub regrouping: Regrouping,
    /// The last change that it has seen.
    pub through: i64,
    /// One of each set of memories that it judges otherwise, the most pressing first.
    pub affected: Vec<MemoryId>,
}

/// What a transaction does about a large regrouping.
#[derive(Default)]
pub(crate) enum Regroupings {
    /// All of it, however long that takes.
    #[default]
    AtOnce,
    /// Nothing, as the transaction will be taken back.
    Skipped,
    /// It fails unless the regrouping is prepared.
    Planned(Plan),
}

#[derive(Default)]
pub(crate) struct Plan {
    pub prepared: Vec<Prepared>,
    /// What the transaction failed for want of.
    pub wanted: Option<Regrouping>,
    pub has_left_unfiled: bool,
}

impl Transaction<'_> {
    /// Files anew the memories of projects that were merged or split off, with the twins and rivals
    /// that they had.
    pub(super) fn regroup(&mut self, projects: Vec<ProjectId>) -> Result<()> {
        if projects.is_empty() {
            return Ok(());
        }
        let mut tallies = self.index().tallies()?;
        tallies.retain(|it| is_regrouped(it.state, it.scope.project(), &projects));
        let count: usize = tallies.iter().map(|tally| tally.total as usize).sum();
        let plan = match &mut self.regroupings {
            _ if count == 0 => return Ok(()),
            Regroupings::Skipped if count > BATCH => return Ok(()),
            Regroupings::Planned(plan) if count > BATCH => plan,
            _ => {
                let all = self.with_those_met(self.regrouped(&projects)?)?;
                return self.relink(&Vec::from_iter(all));
            }
        };
        let is_this = |Prepared { regrouping, .. }: &&Prepared| {
            regrouping.projects == projects
                && regrouping.settings.projects.changed_since(&self.settings.projects).is_empty()
        };
        let Some(Prepared { through, affected, .. }) = plan.prepared.iter().find(is_this) else {
            plan.wanted = Some(Regrouping { settings: Arc::clone(&self.settings), projects });
            return Err(StoreError::Busy.into());
        };
        let (through, affected) = (*through, affected.clone());
        let changed = self.documents().changes_since(through)?.into_iter().map(|entry| entry.id);
        let mut due = Vec::from_iter(self.with_those_met(changed)?.into_iter().chain(affected));
        let left = due.split_off(due.len().min(BATCH));
        self.relink(&due)?;
        if !left.is_empty() {
            self.local().set(UNFILED, &[self.unfiled()?, left].concat())?;
            if let Regroupings::Planned(plan) = &mut self.regroupings {
                plan.has_left_unfiled = true;
            }
        }
        Ok(())
    }

    /// The memories whose links or verdicts may change with these projects.
    pub fn regrouped(&self, projects: &[ProjectId]) -> Result<Vec<MemoryId>> {
        Ok(self
            .index()
            .select_ids(|state, scope, _| is_regrouped(state, scope.project(), projects))?)
    }

    /// Those of `ids` that are filed, and their twins and rivals.
    fn with_those_met(
        &self,
        ids: impl IntoIterator<Item = MemoryId>,
    ) -> Result<BTreeSet<MemoryId>> {
        let mut all = BTreeSet::new();
        for id in ids {
            all.extend(self.index().memory(id)?.iter().flat_map(with_twins_and_rivals));
        }
        Ok(all)
    }

    /// Judges a memory anew with all that it bears on, unless it has gone.
    pub fn file_again(&mut self, id: MemoryId) -> Result<()> {
        self.mark_changed();
        self.relink(&[id])
    }

    /// Gives a memory the links that it will have among `projects`. Returns those that may be
    /// judged otherwise then: none, if it meets no other. `shared` are links known to lead to many.
    pub fn link_ahead(
        &self,
        id: MemoryId,
        projects: &Projects,
        shared: &mut BTreeSet<Link>,
    ) -> Result<Vec<MemoryId>> {
        let Some(memory) = self.index().memory(id)? else { return Ok(Vec::new()) };
        self.add_links(&memory, projects)?;
        let mut meets = memory.verdict.in_conflict() || !memory.verdict.twins.is_empty();
        for link in memory.heads.iter().flat_map(|head| Link::all_of(head, projects)) {
            if shared.contains(&link) || self.index().linked(link)?.len() > 1 {
                shared.insert(link);
                meets = true;
            }
        }
        Ok(if meets { Vec::from_iter(with_twins_and_rivals(&memory)) } else { Vec::new() })
    }

    /// Of `candidates`, one for each set of memories that this transaction's settings judge otherwise
    /// than they are filed. Those that only gain or lose a twin come last.
    pub fn judged_otherwise(&self, candidates: &[MemoryId]) -> Result<Vec<MemoryId>> {
        let (mut pressing, mut others, mut seen) = (Vec::new(), Vec::new(), BTreeSet::new());
        let served_as = |Memory { verdict, .. }: &Memory| {
            (verdict.standing, verdict.in_conflict(), verdict.private, verdict.expiry())
        };
        for id in candidates {
            if seen.contains(id) || self.index().filter_row_of(*id)?.is_none() {
                continue;
            }
            let (filed, judged) = rejudge_whole(self, self.projects(), *id)?;
            seen.extend(judged.keys().copied());
            if judged.iter().any(|(id, it)| filed.get(id).map(served_as) != Some(served_as(it))) {
                pressing.push(*id);
            } else if judged != filed {
                others.push(*id);
            }
        }
        Ok([pressing, others].concat())
    }

    pub fn unfiled(&self) -> Result<Vec<MemoryId>> {
        Ok(self.local().get(UNFILED)?.unwrap_or_default())
    }

    /// Unless another regrouping has added to them.
    pub fn note_filed(&self, ids: &[MemoryId]) -> Result<()> {
        if self.unfiled()? == ids {
            self.local().clear(UNFILED)?;
        }
        Ok(())
    }
}

/// The heads of a memory in conflict may be of different projects.
fn is_regrouped(state: IndexedState, project: Option<&ProjectId>, projects: &[ProjectId]) -> bool {
    state == IndexedState::Conflict || project.is_some_and(|id| projects.contains(id))
}

fn with_twins_and_rivals(memory: &Memory) -> impl Iterator<Item = MemoryId> {
    super::with_twins(memory).into_iter().chain(memory.verdict.rivals.iter().copied())
}
