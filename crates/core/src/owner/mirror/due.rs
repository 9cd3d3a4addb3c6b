//! What the mirror's files have to catch up with.

use std::collections::BTreeSet;

use jiff::Timestamp;
use vouchsafe_crdt::{AreaId, Digest, JournalKind, MemoryId, MemoryType, Scope};
use vouchsafe_store::{Memory, Watched};

use super::deletions::deletion_stands;
use super::{BulletNote, BulletState, LOOKED_AT, Mirrored, PageNote};
use crate::Result;
use crate::memory::{Record, State};
use crate::owner::rule_files::is_in_repository;
use crate::tx::Transaction;
use crate::vault::batches::Batches;

const IS_SHARED: &str = "mirror/is-shared";

/// As much of a memory as its bullet needs.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "as in `Record`")]
pub struct Shown {
    pub memory: MemoryId,
    pub fact: String,
    pub scope: Scope,
    pub memory_type: MemoryType,
    pub topic: Option<String>,
    pub journal_kind: Option<JournalKind>,
    pub created_at: Timestamp,
    pub is_waiting: bool,
    pub private: bool,
    pub supersedes: Option<MemoryId>,
}

impl From<Record> for Shown {
    fn from(record: Record) -> Self {
        Self {
            is_waiting: record.state() == State::Candidate,
            private: record.private,
            memory: record.memory_id,
            fact: record.fact,
            scope: record.scope,
            memory_type: record.memory_type,
            topic: record.topic,
            journal_kind: record.journal_kind,
            created_at: record.created_at.parse().unwrap_or_default(),
            supersedes: record.supersedes,
        }
    }
}

/// A memory that may have changed: its bullet as it is, and what it should show.
pub struct Due {
    /// Its id.
    pub memory: MemoryId,
    /// Its bullet, if it has one.
    pub note: Option<BulletNote>,
    /// Nothing, if it should have no bullet.
    pub shown: Option<Shown>,
    /// Whether every copy of its bullet must go.
    pub is_forgotten: bool,
}

/// What a pass did to one page.
pub struct PageWritten {
    /// The page's path in the mirror.
    pub name: String,
    /// The page as it was left.
    pub note: PageNote,
    /// Whether the owner has something new to see.
    pub is_news: bool,
    /// The memories whose bullets went.
    pub removed: Vec<MemoryId>,
    /// The bullets that came or changed.
    pub bullets: Vec<BulletNote>,
}

impl Mirrored<'_> {
    /// Makes due what has gone stale without a write, and everything if the folder has come into a
    /// repository or left one. Returns whether anything is due.
    pub fn catch_up(&mut self) -> Result<bool> {
        let is_shared = self.setup()?.map(|setup| is_in_repository(&setup.folder));
        if self.vault.read(|tx| Ok(tx.local().get(IS_SHARED)?))? != is_shared {
            self.vault.write(|tx| {
                tx.mark_changed();
                tx.local().set(IS_SHARED, &is_shared.unwrap_or_default())?;
                Ok(tx.mirror().mark_all_due()?)
            })?;
        }
        let (turned, now, is_any_due) = self.vault.read(|tx| {
            let looked_at = tx.local().get(LOOKED_AT)?.unwrap_or(tx.now);
            let mut turned = tx.mirror().expiring_between(looked_at, tx.now)?;
            for Watched { id, .. } in tx.index().watched()? {
                let (memory, note) = (tx.memory(id)?, tx.mirror().bullet(id)?);
                if note.as_ref().is_none_or(|note| note.state.is_in_file())
                    && note.is_some() != shown(tx, &memory, note.as_ref())?.is_some()
                {
                    turned.push(id);
                }
            }
            Ok((turned, tx.now, tx.mirror().last_due()?.is_some()))
        })?;
        if !turned.is_empty() {
            self.vault.write(|tx| {
                turned.iter().try_for_each(|id| tx.mirror().mark_due(*id))?;
                Ok(tx.local().set(LOOKED_AT, &now)?)
            })?;
        }
        Ok(is_any_due || !turned.is_empty())
    }

    /// Whether private memories stay out of the pages, as those lie in a repository.
    pub fn is_shared(&mut self) -> Result<bool> {
        self.vault.read(is_shared)
    }

    /// Changes whenever a project may have another name.
    pub fn settings_digest(&mut self) -> Result<Option<Digest>> {
        self.vault.read(|tx| tx.settings_stamp())
    }

    /// Has every memory looked at again.
    pub fn mark_all_due(&mut self) -> Result<()> {
        let all = self.vault.read(|tx| Ok(tx.mirror().oldest_first()?))?;
        self.vault.write_each(Batches::of(&all), |tx, id| Ok(tx.mirror().mark_due(*id)?)).map(drop)
    }

    /// What is due, oldest first, and the turn to give to [`Mirrored::finish`].
    pub fn due(&mut self) -> Result<(Vec<Due>, Option<i64>)> {
        self.vault.read(|tx| {
            let (mut ids, mut met, mut due) = (tx.mirror().due()?, BTreeSet::new(), Vec::new());
            ids.reverse();
            while let Some(id) = ids.pop() {
                if !met.insert(id) {
                    continue;
                }
                let (note, memory) = (tx.mirror().bullet(id)?, tx.index().memory(id)?);
                ids.extend(note.as_ref().and_then(|note| note.corrects));
                let shown = match (&note, &memory) {
                    (Some(note), Some(memory)) if deletion_stands(note, &tx.record(memory)) => {
                        continue;
                    }
                    (_, Some(memory)) => shown(tx, memory, note.as_ref())?,
                    (_, None) => None,
                };
                if note.is_some() || shown.is_some() || memory.is_none() {
                    due.push(Due { memory: id, note, shown, is_forgotten: memory.is_none() });
                }
            }
            due.sort_by_key(|due| due.shown.as_ref().map(|shown| shown.created_at));
            Ok((due, tx.mirror().last_due()?))
        })
    }

    /// Records a pass. What was due up to `turn` is done, except for the `postponed`.
    pub fn finish(
        &mut self,
        pages: &[PageWritten],
        turn: Option<i64>,
        postponed: &[MemoryId],
    ) -> Result<()> {
        if pages.is_empty() && turn.is_none() {
            return Ok(());
        }
        self.vault.write(|tx| {
            for page in pages {
                tx.mirror().set_mirror_page(&page.name, &page.note)?;
                page.removed
                    .iter()
                    .try_for_each(|id| tx.mirror().remove_bullet(*id, &page.name))?;
                page.bullets.iter().try_for_each(|note| tx.mirror().put_bullet(note))?;
                if page.is_news {
                    tx.mark_changed();
                }
            }
            turn.map(|turn| tx.mirror().clear_due(turn)).transpose()?;
            Ok(postponed.iter().try_for_each(|id| tx.mirror().mark_due(*id))?)
        })
    }
}

/// Current facts and the journal have bullets. So has an edit while it waits, in its fact's place.
/// In a repository, what is private has none, nor have past conversations and their summaries.
fn shown(tx: &Transaction, memory: &Memory, note: Option<&BulletNote>) -> Result<Option<Shown>> {
    let record = tx.record(memory);
    let waits =
        |id| Ok(tx.index().memory(id)?.is_some_and(|m| tx.record(&m).state() == State::Candidate));
    let is_shown = match record.state() {
        _ if memory.verdict.shown_as.is_some() => false,
        state if record.private && state != State::Candidate && is_shared(tx)? => false,
        _ if record.journal_kind.is_some() => {
            let areas = || tx.documents().areas_of(record.memory_id);
            !(is_shared(tx)? && areas()?.is_some_and(|areas| areas.contains(&AreaId::HISTORY)))
        }
        State::Candidate => note.is_some_and(|note| note.state == BulletState::Waiting),
        State::Current => {
            let corrections = tx.mirror().corrections_of(record.memory_id)?.into_iter().map(waits);
            !corrections.collect::<Result<Vec<_>>>()?.contains(&true)
        }
        State::Stale | State::Conflict | State::History => false,
    };
    Ok(is_shown.then(|| record.into()))
}

fn is_shared(tx: &Transaction) -> Result<bool> {
    Ok(tx.local().get(IS_SHARED)?.unwrap_or_default())
}
