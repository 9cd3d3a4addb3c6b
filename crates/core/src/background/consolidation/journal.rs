//! One pass over the journal. It keeps where each episode is, and none of their text.

use std::collections::BTreeMap;

use vouchsafe_crdt::{JournalKind, MemoryId, Millis, Outcome, Scope, Speaker};
use vouchsafe_learn::{Episode, Occasion, Voice};
use vouchsafe_store::Memory;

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
    pub holds_forgotten_words: bool,
}

/// A week of one project, or of none.
pub(super) type Period = (Week, Option<usize>);

#[derive(Default)]
pub(super) struct Journal {
    /// The episodes, oldest first. An [`Occasion`] names one by its place here.
    pub entries: Vec<IndexedEpisode>,
    pub periods: BTreeMap<Period, Vec<usize>>,
    projects: Vec<Scope>,
}

impl Journal {
    /// It shows `visit` each episode, oldest first.
    pub fn read(
        vault: &mut Vault,
        calendar: &Calendar,
        mut visit: impl FnMut(&Episode, Occasion),
    ) -> Result<Self> {
        let ids = vault.read(|tx| Ok(tx.index().journal_ids()?))?;
        let mut journal = Self::default();
        let mut conversations = BTreeMap::new();
        for batch in ids.chunks(READ_AT_ONCE) {
            let (memories, settings) =
                vault.read(|tx| Ok((present(tx, batch.iter().copied())?, tx.settings.clone())))?;
            for memory in &memories {
                let content = &memory.heads.principal().content;
                let Some(entry) = content.journal.filter(|e| e.kind == JournalKind::Episode) else {
                    continue;
                };
                let next = conversations.len();
                let occasion = Occasion {
                    episode: journal.entries.len(),
                    project: journal.number(settings.projects.resolve(&content.scope)),
                    day: calendar.day(entry.at),
                    conversation: conversation_of(content)
                        .map(|name| *conversations.entry(name.to_owned()).or_insert(next)),
                };
                // With its words even if they were forgotten, so that a rewording is known for one.
                visit(&Episode { text: &content.fact, ..episode(memory) }, occasion);
                let period = (calendar.week(entry.at), occasion.project);
                journal.periods.entry(period).or_default().push(occasion.episode);
                journal.entries.push(IndexedEpisode {
                    id: memory.heads.id(),
                    at: entry.at,
                    occasion,
                    holds_forgotten_words: holds_forgotten_words(content),
                });
            }
        }
        Ok(journal)
    }

    fn number(&mut self, scope: Scope) -> Option<usize> {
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
