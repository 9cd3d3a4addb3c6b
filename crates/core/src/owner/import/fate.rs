//! What becomes of each row: only what is new is imported.

use vouchsafe_crdt::{
    Action, Actor, Content, JournalEntry, JournalKind, Link, MemoryId, Millis, Outcome, SourceLine,
    Standing, fold,
};
use vouchsafe_store::{Memory, MetWords};

use super::follow::{Placed, is_withdrawn, with_line};
use crate::memory::{Draft, Risk, State};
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
    /// Whether no import approves it: it has a risk, or its file says that it was not Current.
    pub needs_review: bool,
    /// In an import that approves, what keeps it waiting all the same.
    pub risk: Option<Risk>,
    /// Whether the row itself says that it is private, which then holds for the same words here.
    pub is_marked_private: bool,
    /// For an entry on a page of the mirror, the bounds of the id that its bullet starts.
    pub mirrored: Option<(MemoryId, MemoryId)>,
    /// Its line, if it is to follow that.
    pub placed: Option<Placed>,
    /// Whether it tells of an earlier import, as a row of an export does.
    pub is_second_hand: bool,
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
    /// Its line is back after its Candidate was withdrawn, or has changed only in letter case.
    Returns(MemoryId),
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
        let approve = approve && !self.needs_review;
        let same = if approve || self.placed.is_some() { self.holder(tx)? } else { None };
        let is_back = |same: &Memory| {
            let lines = &same.verdict.lines;
            self.placed.is_some() && !lines.is_empty() && lines.iter().all(|line| line.dropped)
        };
        match &same {
            Some(same)
                if self.placed.is_some() && is_withdrawn(same) || self.is_recased(tx, same)? =>
            {
                return Ok(Fate::Returns(same.heads.id()));
            }
            // It ended because its line had left.
            Some(same) if same.verdict.standing.has_ended() && is_back(same) => {}
            None if !tx.has_held(content)? => {}
            // What waits may say more than the row: it has a topic and tags of its own.
            Some(same)
                if approve
                    && tx.record(same).state() == State::Candidate
                    && tx.record(same).check_approval_in_bulk().is_ok() =>
            {
                return Ok(Fate::Approves(same.heads.id()));
            }
            _ => return Ok(Fate::Known),
        }
        Ok(if tx.tombstones_of(content)?.is_empty() { Fate::New } else { Fate::Forgotten })
    }

    /// The memory that has these words, or that follows their line in other words.
    fn holder(&self, tx: &Transaction) -> Result<Option<Memory>> {
        let by_words = tx.latest_with_words(&self.content)?;
        let by_line =
            self.placed.as_ref().and_then(|placed| placed.holder).filter(|_| by_words.is_none());
        let by_line = by_line.map(|id| tx.index().memory(id)).transpose()?.flatten();
        // The owner may import a file into a second project.
        let scope = |content: &Content| tx.projects().resolve(&content.scope);
        let is_meant = |it: &Memory| scope(&it.heads.principal().content) == scope(&self.content);
        Ok(by_words.or(by_line.filter(is_meant)))
    }

    /// Whether the file has dropped the words of `same`, for the same in another letter case.
    fn is_recased(&self, tx: &Transaction, same: &Memory) -> Result<bool> {
        let (Some(Placed { root, line, .. }), verdict) = (&self.placed, &same.verdict) else {
            return Ok(false);
        };
        let own = SourceLine::mark_of(&same.heads.principal().content.fact, line.in_block);
        if verdict.standing.has_ended() || verdict.in_conflict() || own == line.mark {
            return Ok(false);
        }
        for old in &verdict.lines {
            if old.mark != own || !tx.is_judged_in(old, root)? || tx.says(root, old)? != Some(false)
            {
                return Ok(false);
            }
        }
        Ok(!verdict.lines.is_empty())
    }

    /// Has a fact that is already here follow this line too, unless it is one of the owner's own.
    fn tie(&self, tx: &mut Transaction, fate: &Fate) -> Result<()> {
        let Some(Placed { line, root, .. }) = self.placed.as_ref().filter(|it| !it.line.in_block)
        else {
            return Ok(());
        };
        let open =
            |same: &Memory| !same.verdict.standing.has_ended() && !same.verdict.in_conflict();
        let Some(same) = self.holder(tx)?.filter(open) else { return Ok(()) };
        let (lines, content) = (&same.verdict.lines, &same.heads.principal().content);
        let follows = !lines.is_empty()
            || content.imported_from().is_some()
            || matches!(fate, Fate::Approves(_));
        let is_listed = |known: &SourceLine| {
            known.is_same(&SourceLine { project: known.project.clone(), ..line.clone() })
        };
        if follows
            && SourceLine::mark_of(&content.fact, false) == line.mark
            && lines.len() < SourceLine::MAX_PER_FACT
            && !lines.iter().any(is_listed)
        {
            with_line(tx, &same, line)?;
            if tx.local().watched_in(same.heads.id())?.is_none() {
                tx.local().set_watched_in(same.heads.id(), &root.name())?;
            }
        }
        Ok(())
    }

    /// Puts a memory back in Review, in the words that its line has now.
    fn raise(&self, tx: &mut Transaction, id: MemoryId, approve: bool) -> Result<MemoryId> {
        let Some(placed) = &self.placed else { return Ok(id) };
        tx.revise(&tx.memory(id)?, (Action::Imported, &Actor::Owner), |next| {
            (next.standing, next.verification) = (Standing::Candidate, None);
            next.supersedes = placed.replaces.filter(|old| *old != id);
            if next.lines.iter().all(|line| line.mark != placed.line.mark) {
                next.content.fact.clone_from(&self.content.fact);
            }
            next.content.applies_to.paths.clone_from(&self.content.applies_to.paths);
            next.content.ask_first &= !next.content.applies_to.is_empty();
            next.lines = vec![placed.line.clone()];
        })?;
        tx.local().set_watched_in(id, &placed.root.name())?;
        if approve && !self.needs_review && tx.record_of(id)?.check_approval_in_bulk().is_ok() {
            tx.verify(&tx.memory(id)?, &tx.verification_by_owner(), |_| {})?;
        }
        Ok(id)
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
        if matches!(fate, Fate::Known | Fate::Approves(_)) {
            self.tie(tx, &fate)?;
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
            (Fate::Returns(id), _) => self.raise(tx, *id, approve).map(Some),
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
        first.cites_a_copy = self.placed.is_none()
            && !self.is_second_hand
            && first.content.imported_from().is_some();
        first.created_at = date.unwrap_or(first.created_at);
        if let Some(Placed { line, replaces, .. }) = &self.placed {
            let old = replaces.map(|old| tx.index().memory(old)).transpose()?.flatten();
            let scope = |content: &Content| tx.projects().resolve(&content.scope);
            let old =
                old.filter(|old| scope(&old.heads.principal().content) == scope(&first.content));
            // What the owner or an agent added to the old line holds for the new one.
            if let Some(old) = &old {
                let (was, new) = (&old.heads.principal().content, &mut first.content);
                let is_of_the_file =
                    was.applies_to.paths == SourceLine::globs_of(&old.verdict.lines);
                if was.ask_first || !is_of_the_file {
                    new.applies_to.paths.clone_from(&was.applies_to.paths);
                }
                new.applies_to.commands.clone_from(&was.applies_to.commands);
                (new.cues, new.ask_first) = (was.cues.clone(), was.ask_first);
            }
            (first.lines, first.supersedes) = (vec![line.clone()], old.map(|old| old.heads.id()));
        }
        let id =
            tx.create(if approve && !self.needs_review { vouched(tx, first) } else { first })?;
        if let Some(placed) = &self.placed {
            tx.local().set_watched_in(id, &placed.root.name())?;
        }
        Ok(id)
    }
}
