//! Journal entries: memories of what happened at one time, which are history from the start.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use vouchsafe_crdt::{
    Action, Actor, Basis, Content, DAY, Freshness, Heads, JournalEntry, JournalKind, Link,
    MemoryDocument, MemoryId, Millis, Revision, Standing, Tier, Tombstone,
};
use vouchsafe_store::Memory;

use super::Transaction;
use crate::Result;
use crate::memory::{Draft, Lifecycle, Record};
use crate::refusal::UpkeepRefusal;

fn as_entry(content: Content, entry: JournalEntry) -> Content {
    // A subject would make it a rival of facts.
    Content { journal: Some(entry), subject: None, freshness: Freshness::Never, ..content }
}

fn unattributed(kind: JournalKind, at: Millis) -> JournalEntry {
    JournalEntry { kind, at, outcome: None, speaker: None }
}

fn horizon(days: Option<u32>, now: Millis) -> Millis {
    days.map_or(Millis::MIN, |days| now - Millis::from(days) * DAY)
}

/// An imported episode's days are counted from the import. Summaries stay.
fn is_past(heads: &Heads, horizon: Millis) -> bool {
    let head = heads.principal();
    head.content.journal.is_some_and(|JournalEntry { kind, at, speaker, .. }| {
        let is_imported = speaker.is_none() || head.content.is_history();
        let kept_from = if is_imported { at.max(head.acted_at) } else { at };
        kind == JournalKind::Episode && kept_from < horizon
    })
}

impl Transaction<'_> {
    /// Whether this entry is in the journal, or was and has been forgotten.
    pub fn is_in_journal(&self, content: &Content, kind: JournalKind, at: Millis) -> Result<bool> {
        let entry = as_entry(content.clone(), unattributed(kind, at));
        Ok(self.has_held(&entry)? || !self.tombstones_of(&entry)?.is_empty())
    }

    /// Adds an entry that no one speaker said. Nothing, if [`Transaction::is_in_journal`].
    pub fn add_to_journal(
        &mut self,
        content: Content,
        kind: JournalKind,
        at: Millis,
        author: Actor,
    ) -> Result<Option<MemoryId>> {
        match self.is_in_journal(&content, kind, at)? {
            true => Ok(None),
            false => self.append(content, unattributed(kind, at), author).map(Some),
        }
    }

    pub fn append(
        &mut self,
        content: Content,
        entry: JournalEntry,
        author: Actor,
    ) -> Result<MemoryId> {
        if !Revision::is_printable_time(entry.at) {
            return Err(UpkeepRefusal::DateOutOfRange.into());
        }
        let first = self.first_revision(as_entry(content, entry), author)?;
        let (standing, action) = (Standing::Retired, Action::Added);
        self.create(Revision { standing, action, created_at: entry.at, ..first })
    }

    /// Puts a new entry in the place of `old`. The old words are forgotten, with what quoted them,
    /// since taking something out is the usual reason to edit a log.
    pub fn edit_episode(&mut self, old: &Memory, text: &str) -> Result<MemoryId> {
        let head = old.heads.principal();
        let entry = head.content.journal.filter(|_| head.content.basis.is_none());
        let entry = entry.ok_or(UpkeepRefusal::NotAnEpisode)?;
        let content = Draft::of(text).for_journal().applied_to(head.content.clone())?;
        if content.fact == head.content.fact {
            return Ok(old.heads.id());
        }
        self.forget(old)?;
        self.append(content, entry, head.author.clone())
    }

    pub fn basis_of(episodes: &[Memory]) -> Basis {
        let authors =
            episodes.iter().filter_map(|episode| match &episode.heads.principal().author {
                Actor::Agent(agent) => Some(agent.clone()),
                Actor::Owner => None,
            });
        Basis {
            episodes: episodes.iter().take(Basis::MAX_EPISODES).map(|e| e.heads.id()).collect(),
            agents: BTreeSet::from_iter(authors).into_iter().collect(),
        }
    }

    /// The episodes that a fact was drawn from, as far as they are still here.
    pub fn episodes_behind(&self, memory: &Memory) -> Result<Vec<Memory>> {
        let content = &memory.heads.principal().content;
        let basis = content.basis.iter().filter(|_| content.journal.is_none());
        let found = basis.flat_map(|basis| &basis.episodes).map(|id| self.index().memory(*id));
        Ok(found.filter_map(|found| found.transpose()).collect::<vouchsafe_store::Result<_>>()?)
    }

    /// Whether a fact was drawn from this episode, and has since stopped being true.
    pub fn is_overtaken(&self, episode: &Record) -> Result<bool> {
        if episode.tier != Tier::Journal {
            return Ok(false);
        }
        let drawn = self.index().linked(Link::drawn_from(episode.memory_id))?;
        Ok(drawn.iter().map(|memory| self.record(memory)).any(|fact| {
            use Lifecycle::*;
            fact.tier == Tier::Knowledge
                && matches!(fact.lifecycle_state, Stale | Superseded | Retired)
        }))
    }

    /// Episodes from before this time have expired, by this device's clock.
    pub fn journal_horizon(&self) -> Millis {
        horizon(self.settings.journal_days, self.now)
    }

    pub fn has_expired(&self, heads: &Heads) -> bool {
        is_past(heads, self.journal_horizon())
    }

    /// Shows `visit` each episode that keeping them for `days` drops at `now`, newest first.
    pub fn visit_expired(
        &self,
        (days, now): (Option<u32>, Millis),
        mut visit: impl FnMut(&Memory),
    ) -> Result<()> {
        let horizon = horizon(days, now);
        self.index().visit_journal(Millis::MIN..horizon, |row, _| {
            let entry = self.index().memory_at(row)?;
            if is_past(&entry.heads, horizon) {
                visit(&entry);
            }
            Ok(ControlFlow::Continue(()))
        })
    }

    /// Drops an episode from this device alone. With no tombstone, a wrong clock harms no other.
    pub fn expire(&mut self, id: MemoryId) -> Result<()> {
        self.unproject(id)?;
        self.mark_changed();
        Ok(self.store.expire_document(id)?)
    }

    /// Erases what holds a forgotten episode's words and nobody vouched for: summaries and
    /// proposals. They leave no epitaph, so that they can be made again from what is left.
    pub(super) fn bury_what_came_of(&mut self, episode: MemoryId) -> Result<()> {
        for drawn in self.index().linked(Link::drawn_from(episode))? {
            let latest = self.latest_with_words(&drawn.heads.principal().content)?;
            if latest.is_some_and(|latest| latest.verdict.standing == Standing::Rejected)
                && drawn.verdict.standing == Standing::Rejected
            {
                // With an epitaph, or what the owner turned down would be proposed again.
                self.forget(&drawn)?;
            } else if drawn.verdict.verification.is_none() {
                let collection = drawn.heads.principal().content.collection();
                self.bury(collection, Tombstone::new(drawn.heads.id(), []))?;
            }
        }
        Ok(())
    }

    /// Whether an arriving summary or proposal quotes an episode that was forgotten here.
    pub(super) fn quotes_the_forgotten(&self, document: &MemoryDocument) -> Result<bool> {
        for episode in document.episodes() {
            if self.documents().document_entry(episode)?.is_some_and(|entry| entry.is_tombstone) {
                return Ok(document.heads().iter().all(|head| head.verification.is_none()));
            }
        }
        Ok(false)
    }
}
