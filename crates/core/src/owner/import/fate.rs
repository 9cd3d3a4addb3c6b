//! What becomes of each row: only what is new is imported.

use vouchsafe_crdt::{
    Action, Actor, Content, JournalEntry, JournalKind, Link, MemoryId, Millis, Outcome, fold,
};
use vouchsafe_store::MetWords;

use crate::memory::{Draft, State};
use crate::owner::write::vouched;
use crate::tx::Transaction;
use crate::{Error, Result};

pub(super) struct Checked {
    pub place: String,
    pub draft: Draft,
    pub content: Content,
    pub kind: Kind,
    pub outcome: Option<Outcome>,
    /// Whether it is a summary that a vault made from its episodes.
    pub is_derived: bool,
    /// Whether its file says that it was not Current, so that no import approves it.
    pub needs_review: bool,
    /// Whether the row itself says that it is private, which then holds for the same words here.
    pub is_marked_private: bool,
    /// For an entry on a page of the mirror, the bounds of the id that its bullet starts.
    pub mirrored: Option<(MemoryId, MemoryId)>,
}

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Fact { date: Option<Millis> },
    Journal { kind: JournalKind, at: Millis },
}

pub(super) enum Fate {
    New,
    /// Its words wait in Review, and this import approves.
    Approves(MemoryId),
    Known,
    Forgotten,
    /// Such as for a file to watch that is not there.
    Refused(Error),
}

impl Checked {
    fn fate(&self, tx: &Transaction, approve: bool) -> Result<Fate> {
        let content = &self.content;
        if let Kind::Journal { kind, at } = self.kind {
            let is_known = tx.is_in_journal(content, kind, at)? || self.is_mirrored(tx)?;
            return Ok(if is_known { Fate::Known } else { Fate::New });
        }
        if !tx.has_held(content)? {
            let is_new = tx.tombstones_of(content)?.is_empty();
            return Ok(if is_new { Fate::New } else { Fate::Forgotten });
        }
        let approve = approve && !self.needs_review;
        let same = if approve { tx.latest_with_words(content)? } else { None };
        let waiting = same.filter(|same| tx.record(same).state() == State::Candidate);
        Ok(waiting.map_or(Fate::Known, |waiting| Fate::Approves(waiting.heads.id())))
    }

    /// Whether it is the mirror's copy of an entry that is here, or was forgotten. A page gives no
    /// hours, so only the id can tell.
    fn is_mirrored(&self, tx: &Transaction) -> Result<bool> {
        let Some((low, high)) = self.mirrored else { return Ok(false) };
        let Some(id) = tx.mirror().document_between(low, high)? else { return Ok(false) };
        let words = fold(&self.content.fact);
        Ok(tx
            .index()
            .memory(id)?
            .is_none_or(|it| fold(&it.heads.principal().content.fact) == words))
    }

    pub fn preview(&self, tx: &Transaction, met: &MetWords, approve: bool) -> Result<Fate> {
        let fate = self.fate(tx, approve)?;
        if matches!(fate, Fate::Known | Fate::Forgotten) {
            return Ok(fate);
        }
        let at = if let Kind::Journal { at, .. } = self.kind { at } else { Millis::MIN };
        let words = Link::words(&self.content, tx.projects());
        Ok(if met.is_new(words, at)? { fate } else { Fate::Known })
    }

    /// Also returns the memory that it made or approved.
    pub fn admit(&self, tx: &mut Transaction, approve: bool) -> Result<(Fate, Option<MemoryId>)> {
        let fate = self.fate(tx, approve)?;
        if self.is_marked_private
            && matches!((&fate, self.kind), (Fate::Known | Fate::Approves(_), Kind::Fact { .. }))
            && let Some(same) = tx.latest_with_words(&self.content)?
        {
            tx.make_private(&same)?;
        }
        let written = match (&fate, self.kind) {
            (Fate::New, Kind::Fact { date }) => self.create(tx, date, approve).map(Some),
            (Fate::New, Kind::Journal { kind, at }) => {
                let entry = JournalEntry { kind, at, outcome: self.outcome, speaker: None };
                tx.append(self.content.clone(), entry, Actor::Owner).map(Some)
            }
            (Fate::Approves(id), _) => {
                let verification = tx.verification_by_owner();
                tx.verify(&tx.memory(*id)?, &verification, |_| {}).map(|()| Some(*id))
            }
            _ => Ok(None),
        };
        match written {
            Ok(memory) => Ok((fate, memory)),
            Err(error) if error.is_of_the_vault() => Err(error),
            Err(error) => Ok((Fate::Refused(error), None)),
        }
    }

    fn create(
        &self,
        tx: &mut Transaction,
        date: Option<Millis>,
        approve: bool,
    ) -> Result<MemoryId> {
        let content = tx.with_usual_shelf_life(&self.draft, self.content.clone());
        let mut first = tx.first_revision(content, Actor::Owner)?;
        first.action = Action::Imported;
        first.created_at = date.unwrap_or(first.created_at);
        tx.create(if approve && !self.needs_review { vouched(tx, first) } else { first })
    }
}
