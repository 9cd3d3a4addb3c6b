//! What a deleted bullet does to the vault, and the owner's choices afterwards.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use vouchsafe_crdt::{MemoryId, Standing};
use vouchsafe_store::Memory;

use super::super::Presence;
use super::edits::is_own_proposal;
use super::{BulletNote, BulletState, Mirrored};
use crate::Result;
use crate::memory::{Lifecycle, Record, State};
use crate::refusal::ExportRefusal;
use crate::tx::Transaction;
use crate::vault::batches::Batches;

const LISTED: u32 = 50;

/// A memory whose bullet was deleted.
#[derive(Clone, Debug, Serialize, TS)]
pub struct DeletedFact {
    /// Its id.
    pub memory_id: MemoryId,
    /// Its words.
    pub fact: String,
    /// The page that it stood on.
    pub page: String,
}

/// Deletions that the owner has yet to decide on.
#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct Deletions {
    /// How many there are.
    pub count: u32,
    /// The first of them.
    pub facts: Vec<DeletedFact>,
}

/// The owner's answer to [`Deletions`].
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum DeletionChoice {
    /// Agrees to deletions that wait.
    Retire,
    /// Turns down deletions that wait, so their bullets return.
    PutBack,
    /// Leaves deleted facts in the history.
    KeepHistory,
    /// Erases deleted facts for good.
    Forget {
        /// Whether what they replaced goes too.
        with_replaced: bool,
    },
}

impl DeletionChoice {
    fn is_about(self) -> BulletState {
        match self {
            Self::Retire | Self::PutBack => BulletState::DeletionWaits,
            Self::KeepHistory | Self::Forget { .. } => BulletState::Deleted,
        }
    }
}

/// False once the memory has been decided on in some other way.
pub(super) fn deletion_stands(note: &BulletNote, record: &Record) -> bool {
    match note.state {
        BulletState::DeletionWaits => matches!(record.state(), State::Current | State::Stale),
        BulletState::Deleted => record.lifecycle_state == Lifecycle::Retired,
        BulletState::Shown | BulletState::Waiting => false,
    }
}

impl Mirrored<'_> {
    /// If `applies`, retires the facts of these bullets and forgets their journal entries, which
    /// cannot be retired. Otherwise it asks the owner.
    pub fn delete(&mut self, notes: &[BulletNote], applies: bool) -> Result<()> {
        self.in_batches(notes, |tx, note| delete(tx, note, applies))
    }

    /// The bullets in this state.
    pub fn deletions(&mut self, state: BulletState) -> Result<Deletions> {
        self.vault.read(|tx| {
            let mut facts = Vec::new();
            for BulletNote { memory: memory_id, page, .. } in
                tx.mirror().bullets_in(state, LISTED)?
            {
                let fact = tx.index().memory(memory_id)?.map(|memory| tx.record(&memory).fact);
                facts.extend(fact.map(|fact| DeletedFact { memory_id, fact, page }));
            }
            Ok(Deletions { count: tx.mirror().count_bullets_in(state)?, facts })
        })
    }

    /// Decides on one deletion, or on all. With `count`, only if there are as many as were shown.
    /// Returns how many that was.
    pub fn decide(
        &mut self,
        choice: DeletionChoice,
        only: Option<MemoryId>,
        count: Option<u32>,
    ) -> Result<u32> {
        let mut notes =
            self.vault.read(|tx| Ok(tx.mirror().bullets_in(choice.is_about(), u32::MAX)?))?;
        notes.retain(|note| only.is_none_or(|id| id == note.memory));
        if count.is_some_and(|count| count as usize != notes.len()) {
            return Err(ExportRefusal::DeletionsChanged.into());
        }
        if let DeletionChoice::Forget { with_replaced } = choice {
            let ids = self.vault.read(|tx| still_unwanted(tx, &notes))?;
            self.vault.owner(Presence::Window)?.forget_each(&ids, with_replaced)?;
        }
        self.in_batches(&notes, |tx, note| match tx.index().memory(note.memory)? {
            Some(memory)
                if choice == DeletionChoice::Retire
                    && deletion_stands(note, &tx.record(&memory)) =>
            {
                delete(tx, note, true)
            }
            Some(_) => release(tx, note),
            None => Ok(()),
        })?;
        Ok(notes.len() as u32)
    }

    fn in_batches(
        &mut self,
        notes: &[BulletNote],
        each: impl Fn(&mut Transaction, &BulletNote) -> Result<()>,
    ) -> Result<()> {
        self.vault.write_each(Batches::of(notes), |tx, note| {
            tx.mark_changed();
            each(tx, note)
        })?;
        Ok(())
    }
}

fn delete(tx: &mut Transaction, note: &BulletNote, applies: bool) -> Result<()> {
    // The note of a forgotten memory is still needed, to take its topic out of the page.
    let Some(memory) = tx.index().memory(note.memory)? else { return Ok(()) };
    let record = tx.record(&memory);
    if applies && record.journal_kind.is_some() {
        return tx.forget(&memory);
    }
    release(tx, note)?;
    let state = match record.state() {
        _ if record.journal_kind.is_some() => BulletState::Deleted,
        State::Current | State::Stale if !applies => BulletState::DeletionWaits,
        State::Current | State::Stale => retire(tx, &memory)?,
        State::Candidate if is_own_proposal(tx, &memory) => retire(tx, &memory)?,
        State::Candidate | State::Conflict | State::History => return Ok(()),
    };
    tx.mirror().put_bullet(&BulletNote { state, corrects: None, ..note.clone() })?;
    // The bullet of a waiting correction was also that of the fact which it corrects.
    note.corrects.map_or(Ok(()), |memory| {
        delete(
            tx,
            &BulletNote { memory, words: 0, alias: None, corrects: None, ..note.clone() },
            applies,
        )
    })
}

fn retire(tx: &mut Transaction, memory: &Memory) -> Result<BulletState> {
    tx.end(memory, Standing::Retired, None).map(|()| BulletState::Deleted)
}

/// Drops a note, so that the memory gets a bullet again if it should have one.
fn release(tx: &Transaction, note: &BulletNote) -> Result<()> {
    tx.mirror().remove_bullet(note.memory, &note.page)?;
    Ok([note.memory]
        .into_iter()
        .chain(note.corrects)
        .try_for_each(|id| tx.mirror().mark_due(id))?)
}

/// Forgetting takes every memory of the same words, so those that were added again are spared.
fn still_unwanted(tx: &Transaction, notes: &[BulletNote]) -> Result<Vec<MemoryId>> {
    let mut ids = Vec::new();
    for note in notes {
        let Some(memory) = tx.index().memory(note.memory)? else { continue };
        let same = tx.latest_with_words(&memory.heads.merged().content)?;
        if deletion_stands(note, &tx.record(&memory))
            && same.is_none_or(|same| tx.record(&same).state() == State::History)
        {
            ids.push(note.memory);
        }
    }
    Ok(ids)
}
