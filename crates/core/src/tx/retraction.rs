//! Takes back what an import did. Each step says whether it could: later changes are kept.

use vouchsafe_crdt::{Action, Actor, Link, MemoryId, Standing, Tombstone};
use vouchsafe_store::Memory;

use super::Transaction;
use crate::Result;

impl Transaction<'_> {
    /// Erases a memory without an epitaph, so that its words are not barred.
    pub fn take_back(&mut self, id: MemoryId) -> Result<bool> {
        let (Some(memory), Some(entry)) =
            (self.index().memory(id)?, self.documents().document_entry(id)?)
        else {
            return Ok(true);
        };
        if memory.verdict.replaced_by.is_some() || self.was_reworded(&memory)? {
            return Ok(false);
        }
        let displaced = self.marked_as_replaced_by(id)?;
        self.bury(entry.collection, Tombstone::new(id, []))?;
        displaced.into_iter().try_for_each(|old| self.reinstate(old))?;
        Ok(true)
    }

    /// Puts a memory back in Review, unless something has happened to it since its approval.
    pub fn take_back_approval(&mut self, id: MemoryId) -> Result<bool> {
        let Some(memory) = self.index().memory(id)? else { return Ok(true) };
        let head = memory.heads.principal();
        if head.action != Action::Approved || memory.verdict.standing != Standing::Verified {
            return Ok(false);
        }
        let document = self.memory_document(id)?;
        let before = document.revisions().into_iter().find(|it| Some(it.id) == head.parent);
        let supersedes = before.and_then(|before| before.supersedes);
        let displaced = self.marked_as_replaced_by(id)?;
        self.revise(&memory, (Action::Restored, &Actor::Owner), |revision| {
            revision.standing = Standing::Candidate;
            revision.verification = None;
            revision.supersedes = supersedes;
        })?;
        displaced.into_iter().try_for_each(|old| self.reinstate(old))?;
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
