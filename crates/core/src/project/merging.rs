//! Joins two projects, and parts them again.

use vouchsafe_crdt::{
    Action, Actor, Collection, Content, JournalKind, Kinship, Link, MemoryId, ProjectId,
    ProjectPair, Scope, Standing, Tombstone, Wording,
};
use vouchsafe_store::{IndexedState, Memory};

use crate::Result;
use crate::tx::{Transaction, with_twins};

/// The summaries and replaced facts of a project that rest on memories under another of its ids.
pub(crate) struct Entangled {
    ids: Vec<MemoryId>,
    /// The last change that was looked at.
    through: i64,
}

impl Transaction<'_> {
    /// Records an answer for these two ids, in whichever order they were paired before.
    pub(crate) fn settle_pair(
        &mut self,
        (from, to): (&ProjectId, &ProjectId),
        kinship: Kinship,
    ) -> Result<()> {
        let [forth, back] = [(from, to), (to, from)].map(|(one, other)| {
            self.settings.project_pairs.get(&(one.clone(), other.clone())).copied()
        });
        let answered = |pair: ProjectPair| Some(ProjectPair { kinship: Some(kinship), ..pair });
        self.change_settings(|settings| {
            settings.set_pair((from, to), answered(forth.unwrap_or_default()))?;
            back.map_or(Ok(()), |back| settings.set_pair((to, from), answered(back)))
        })
    }

    /// Both ids must be canonical.
    pub(crate) fn merge_projects(&mut self, from: &ProjectId, into: &ProjectId) -> Result<()> {
        self.check_kept_alike(from, into)?;
        self.settle_pair((into, from), Kinship::Moved)?;
        self.change_settings(|settings| settings.add_alias(from, into))?;

        // A correction of an inherited fact waited for this to replace it.
        for (new_id, old_id) in self.settings.corrections.clone() {
            let both = self.index().memory(new_id)?.zip(self.index().memory(old_id)?);
            let Some((new, old)) =
                both.filter(|(new, old)| self.scope_of(new) == self.scope_of(old))
            else {
                continue;
            };
            if new.verdict.standing == Standing::Candidate {
                let step = (Action::Edited, &Actor::Owner);
                self.revise(&new, step, |revision| revision.supersedes = Some(old_id))?;
            } else if new.verdict.verification.is_some()
                && old.verdict.standing.is_live()
                && !old.verdict.twins.contains(&new_id)
            {
                self.supersede(&old, new_id, &Actor::Owner)?;
            }
            self.change_settings(|settings| settings.set_correction(new_id, None))?;
        }
        Ok(())
    }

    /// Finds what parting a project may have to mend. It reads all of its journal and history, so it
    /// is for a transaction that keeps no writer waiting.
    pub(crate) fn entangled(&self, project: &ProjectId) -> Result<Entangled> {
        let members = self.projects().aliases(project);
        let ended = self.index().select_ids(|state, scope, _| {
            matches!(state, IndexedState::Journal | IndexedState::History | IndexedState::Twin)
                && scope.project().is_some_and(|id| members.contains(id))
        })?;
        let mut ids = Vec::new();
        for id in ended {
            let Memory { heads, verdict } = self.memory(id)?;
            let Content { scope, basis, .. } = &heads.principal().content;
            let episodes = basis.iter().flat_map(|basis| &basis.episodes);
            let replacements = heads.iter().flat_map(|head| &head.replaced_by);
            for other in episodes.chain(replacements).chain(&verdict.replaced_by) {
                if self.index().filter_row_of(*other)?.is_some_and(|row| row.scope != *scope) {
                    ids.push(id);
                    break;
                }
            }
        }
        Ok(Entangled { ids, through: self.documents().last_change()? })
    }

    /// Parts `alias` from the project that it shares with `rest`.
    pub(crate) fn split_project(
        &mut self,
        (alias, rest): (&ProjectId, &ProjectId),
        entangled: &Entangled,
    ) -> Result<()> {
        let changed = self.documents().changes_since(entangled.through)?;
        let (merges, members) = (self.projects().merges().to_vec(), self.projects().aliases(alias));
        self.change_settings(|settings| settings.remove_alias(alias))?;
        // Two laptops may have merged them in opposite directions.
        if self.projects().are_one(alias, rest) {
            self.change_settings(|settings| settings.remove_alias(rest))?;
        }
        for (alias, target) in &merges {
            if !self.projects().are_one(alias, target) {
                self.settle_pair((target, alias), Kinship::Forked)?;
            }
        }

        for id in entangled.ids.iter().copied().chain(changed.iter().map(|entry| entry.id)) {
            self.file_again(id)?;
            let has_ended = self.index().filter_row_of(id)?.is_some_and(|row| {
                matches!(row.state, IndexedState::Journal | IndexedState::History)
                    && row.scope.project().is_some_and(|id| members.contains(id))
            });
            if !has_ended {
                continue;
            }
            let memory = self.memory(id)?;
            if self.is_mixed_summary(&memory)? {
                // The next consolidation writes one for each project.
                self.bury(Collection::Journal, Tombstone::new(id, []))?;
            } else {
                self.give_back(&memory, &members)?;
            }
        }
        Ok(())
    }

    fn scope_of(&self, memory: &Memory) -> Scope {
        self.projects().resolve(&memory.heads.principal().content.scope)
    }

    /// Whether it is a week's summary that draws on another project's episodes.
    fn is_mixed_summary(&self, memory: &Memory) -> Result<bool> {
        let Content { journal, basis, .. } = &memory.heads.principal().content;
        let is_summary = journal.is_some_and(|entry| entry.kind == JournalKind::Summary);
        for episode in basis.iter().filter(|_| is_summary).flat_map(|basis| &basis.episodes) {
            let row = self.index().filter_row_of(*episode)?;
            if row.is_some_and(|row| self.projects().resolve(&row.scope) != self.scope_of(memory)) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Brings back a fact that one of another of `members` replaced while they were merged. Words
    /// that both had, and that were corrected, come back stale, for the owner to judge.
    fn give_back(&mut self, old: &Memory, members: &[ProjectId]) -> Result<()> {
        let new = old.verdict.replaced_by.map(|id| self.index().memory(id)).transpose()?.flatten();
        let Some(new) = new.filter(|new| self.scope_of(new) != self.scope_of(old)) else {
            return Ok(());
        };
        let [ours, theirs] = [old, &new].map(|memory| &memory.heads.principal().content);
        let Some(project) = theirs.scope.project().filter(|id| members.contains(id)) else {
            return Ok(());
        };
        let as_theirs = Content { scope: ours.scope.in_project(project), ..ours.clone() };
        let subjects = [&as_theirs, theirs].map(|content| Link::subject(content, self.projects()));
        let standing = if old.verdict.standing != Standing::Superseded
            || old.verdict.verification.is_none()
            // The owner moved it there.
            || Wording::of(&ours.fact) == Wording::of(&theirs.fact)
        {
            return Ok(());
        } else if subjects[0].is_some()
            && subjects[0] == subjects[1]
            && !self.has_held(&as_theirs)?
        {
            Standing::Verified
        } else {
            Standing::MarkedStale
        };

        let (step, ids) = ((Action::Restored, &Actor::Owner), with_twins(old));
        if new.heads.merged().supersedes.is_some_and(|id| ids.contains(&id)) {
            self.revise(&new, step, |revision| revision.supersedes = None)?;
        }
        self.revise(old, step, |revision| {
            (revision.standing, revision.replaced_by) = (standing, None)
        })
    }
}
