//! Takes back what an import did, and brings that back from a backup.

use vouchsafe_crdt::{
    Action, Actor, Link, MemoryDocument, MemoryId, Millis, Revision, Standing, Tombstone,
};
use vouchsafe_store::{Imported, Memory};

use super::Transaction;
use crate::Result;

impl Transaction<'_> {
    /// Whether taking it back would lose nothing that came after the import.
    pub fn can_take_back(&self, imported: Imported) -> Result<bool> {
        let Some(memory) = self.index().memory(imported.memory)? else { return Ok(true) };
        let (action, verdict) = (memory.heads.principal().action, &memory.verdict);
        Ok(match imported.is_new {
            true => verdict.replaced_by.is_none() && !self.was_reworded(&memory)?,
            false => action == Action::Approved && verdict.standing == Standing::Verified,
        })
    }

    /// When the owner edited a memory, or gave it an approval that still stands.
    pub fn times_vouched_for(&self, id: MemoryId) -> Result<Vec<Millis>> {
        let memory = self.index().memory(id)?.filter(|memory| memory.heads.next_number() > 2);
        let Some(memory) = memory else { return Ok(Vec::new()) };
        let vouches = |revision: &&Revision| match revision.action {
            _ if revision.actor != Actor::Owner => false,
            Action::Approved | Action::Confirmed => memory.verdict.standing != Standing::Candidate,
            action => matches!(action, Action::Edited | Action::Resolved),
        };
        let document = self.memory_document(id)?;
        Ok(document.revisions().into_iter().filter(vouches).map(|it| it.acted_at).collect())
    }

    /// Erases what an import made, without barring its words, or puts back in Review what it
    /// approved. What that had superseded holds again.
    pub fn take_back(&mut self, Imported { memory: id, is_new, .. }: Imported) -> Result<()> {
        let Some(memory) = self.index().memory(id)? else { return Ok(()) };
        let (head, displaced) = (memory.heads.principal(), self.marked_as_replaced_by(id)?);
        if head.content.is_history() {
            self.restart_history()?;
        }
        if is_new {
            self.bury(head.content.collection(), Tombstone::undone(id))?;
        } else {
            let document = self.memory_document(id)?;
            let before = document.revisions().into_iter().find(|it| Some(it.id) == head.parent);
            let supersedes = before.and_then(|before| before.supersedes);
            self.revise(&memory, (Action::Restored, &Actor::Owner), |revision| {
                revision.standing = Standing::Candidate;
                revision.verification = None;
                revision.supersedes = supersedes;
            })?;
        }
        displaced.into_iter().try_for_each(|old| self.reinstate(old))
    }

    /// Makes a backup's copy of an undone memory anew, since its tombstone holds its id for good.
    /// Returns whether it had to: its words may be here again.
    pub fn bring_back(&mut self, undone: &MemoryDocument) -> Result<bool> {
        let was = undone.heads().merged();
        if self.has_held(&was.content)? || self.has_expired(&undone.heads()) {
            return Ok(false);
        }
        let id = self.first_revision(was.content.clone(), Actor::Owner)?.id;
        // Restoring supersedes nothing. A rival on its subject meets it in Review.
        let action = if was.content.journal.is_some() { was.action } else { Action::Restored };
        self.create(Revision { id, number: 1, parent: None, supersedes: None, action, ..was })?;
        Ok(true)
    }

    fn was_reworded(&self, memory: &Memory) -> Result<bool> {
        if memory.heads.next_number() == 2 {
            return Ok(false);
        }
        let document = self.memory_document(memory.heads.id())?;
        let present = &memory.heads.principal().content;
        Ok(document.revisions().iter().any(|earlier| earlier.content.fact != present.fact))
    }

    fn marked_as_replaced_by(&self, id: MemoryId) -> Result<Vec<MemoryId>> {
        let is_marked = |old: &&Memory| old.heads.iter().any(|head| head.replaced_by == Some(id));
        let around = self.index().linked(Link::memory(id))?;
        Ok(around.iter().filter(is_marked).map(|old| old.heads.id()).collect())
    }

    /// Gives a superseded memory the standing that it had before.
    fn reinstate(&mut self, id: MemoryId) -> Result<()> {
        let document = self.memory_document(id)?;
        let open = document.revisions().into_iter().find(|it| !it.standing.has_ended());
        let Some(standing) = open.map(|open| open.standing) else { return Ok(()) };
        self.revise(&self.memory(id)?, (Action::Restored, &Actor::Owner), |revision| {
            revision.standing = standing;
            revision.replaced_by = None;
        })
    }
}
