//! The part of the journal that a run needs. It keeps where each episode is, and none of their text.

use std::collections::{BTreeMap, BTreeSet};

use vouchsafe_crdt::{MemoryId, Millis, Outcome, Projects, Scope, Speaker};
use vouchsafe_learn::{Episode, Lesson, Occasion, Study, Voice};
use vouchsafe_store::{EpisodeRow, Memory};

use super::calendar::{Calendar, Week};
use crate::agent::conversation_of;
use crate::tx::{Transaction, holds_forgotten_words};
use crate::{Result, Vault};

/// Rows read in one transaction, so that the write-ahead log can be emptied between.
pub(super) const READ_AT_ONCE: usize = 2000;

pub(super) struct IndexedEpisode {
    pub id: MemoryId,
    pub at: Millis,
    pub occasion: Occasion,
}

/// A week of one project, or of none.
pub(super) type Period = (Week, Option<usize>);

#[derive(Default)]
pub(super) struct Journal {
    /// The episodes, oldest first. An [`Occasion`] names one by its place here.
    pub entries: Vec<IndexedEpisode>,
    /// Only those of which it has every episode.
    pub periods: BTreeMap<Period, Vec<usize>>,
    projects: Vec<Scope>,
}

impl Journal {
    /// Of these weeks, or of all, and of some `others` from outside them.
    pub fn outline(
        vault: &mut Vault,
        calendar: &Calendar,
        weeks: Option<&BTreeSet<Week>>,
        others: &BTreeSet<MemoryId>,
    ) -> Result<Self> {
        let (mut rows, settings) = vault.read(|tx| {
            let Some(weeks) = weeks else {
                return Ok((tx.index().episodes(Millis::MIN..Millis::MAX)?, tx.settings.clone()));
            };
            let mut rows = Vec::new();
            for week in weeks {
                rows.extend(tx.index().episodes(calendar.span(*week))?);
            }
            for id in others {
                rows.extend(tx.index().episode(*id)?);
            }
            Ok((rows, tx.settings.clone()))
        })?;
        rows.sort_by_key(|row| (row.at, row.written));
        rows.dedup_by_key(|row| row.id);
        let mut journal = Self::default();
        for EpisodeRow { id, at, scope, .. } in rows {
            let (episode, week) = (journal.entries.len(), calendar.week(at));
            let project = journal.number(&settings.projects, &scope);
            if weeks.is_none_or(|weeks| weeks.contains(&week)) {
                journal.periods.entry((week, project)).or_default().push(episode);
            }
            let occasion = Occasion { episode, project, day: calendar.day(at), conversation: None };
            journal.entries.push(IndexedEpisode { id, at, occasion });
        }
        Ok(journal)
    }

    /// What the rules find in these episodes, or in all.
    pub fn study(
        &self,
        vault: &mut Vault,
        only: Option<&BTreeSet<MemoryId>>,
    ) -> Result<Vec<Lesson>> {
        let is_chosen = |it: &&IndexedEpisode| only.is_none_or(|only| only.contains(&it.id));
        let chosen = Vec::from_iter(self.entries.iter().filter(is_chosen));
        let (mut study, mut conversations) = (Study::default(), BTreeMap::new());
        let mut forgotten = BTreeSet::new();
        for batch in chosen.chunks(READ_AT_ONCE) {
            let memories: Vec<Option<Memory>> =
                vault.read(|tx| batch.iter().map(|it| Ok(tx.index().memory(it.id)?)).collect())?;
            for (entry, memory) in batch.iter().zip(&memories) {
                let Some(memory) = memory else { continue };
                let (content, next) = (&memory.heads.principal().content, conversations.len());
                let conversation = conversation_of(content)
                    .map(|name| *conversations.entry(name.to_owned()).or_insert(next));
                if holds_forgotten_words(content) {
                    forgotten.insert(entry.occasion.episode);
                }
                // With its words even if they were forgotten, so that a rewording is known for one.
                let whole = Episode { text: &content.fact, ..episode(memory) };
                study.add(&whole, Occasion { conversation, ..entry.occasion });
            }
        }
        let mut lessons = study.lessons();
        lessons.retain(|it| !it.occasions.iter().any(|said| forgotten.contains(&said.episode)));
        Ok(lessons)
    }

    fn number(&mut self, projects: &Projects, scope: &Scope) -> Option<usize> {
        let scope = projects.resolve(scope);
        let known = self.projects.iter().position(|known| *known == scope);
        (scope != Scope::GlobalUser).then(|| {
            known.unwrap_or_else(|| {
                self.projects.push(scope);
                self.projects.len() - 1
            })
        })
    }

    pub fn scope(&self, project: Option<usize>) -> Scope {
        project.map_or(Scope::GlobalUser, |at| self.projects[at].clone())
    }

    pub fn ids<'a>(&'a self, episodes: &'a [usize]) -> impl Iterator<Item = MemoryId> + 'a {
        episodes.iter().map(|at| self.entries[*at].id)
    }

    /// Nothing, if one of them has gone since.
    pub fn load(&self, tx: &Transaction, episodes: &[usize]) -> Result<Option<Vec<Memory>>> {
        Ok(Some(present(tx, self.ids(episodes))?).filter(|all| all.len() == episodes.len()))
    }
}

pub(super) fn present(
    tx: &Transaction,
    ids: impl Iterator<Item = MemoryId>,
) -> Result<Vec<Memory>> {
    ids.filter_map(|id| tx.index().memory(id).transpose()).map(|found| Ok(found?)).collect()
}

pub(super) fn episode(memory: &Memory) -> Episode<'_> {
    let content = &memory.heads.principal().content;
    let voice = match content.journal.and_then(|entry| entry.speaker) {
        Some(Speaker::Owner) => Voice::Owner,
        Some(Speaker::Agent) if conversation_of(content).is_some() => Voice::Reply,
        Some(Speaker::Agent) => Voice::Note,
        None => Voice::Log,
    };
    let outcome = content.journal.and_then(|entry| entry.outcome);
    // It keeps its place in its week, but is neither summarised nor sent to a model.
    let text = if holds_forgotten_words(content) { "" } else { &content.fact };
    Episode { text, voice, succeeded: outcome.map(|how| how == Outcome::Success) }
}
