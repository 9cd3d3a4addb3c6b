//! Keeps the projections true to the documents, in the transaction that changes them.

use std::collections::BTreeSet;

use vouchsafe_crdt::privacy::heirs;
use vouchsafe_crdt::{Link, MemoryDocument, MemoryId, Neighbourhood, Standing, Tombstone, rejudge};
use vouchsafe_store::{IndexedState, Memory};

use super::{Transaction, saved};
use crate::Result;
use crate::action::triggers_of;

impl Transaction<'_> {
    /// Files a document. What replaces a private fact becomes private here, so that it holds for a
    /// write, a merge in any order, and a vault of 0.1.0 alike.
    pub(super) fn project(&self, document: &MemoryDocument) -> Result<()> {
        let mut due = self.project_alone(document)?;
        while let Some(id) = due.pop_first() {
            due.extend(self.project_alone(&self.marked_private(id)?)?);
        }
        Ok(())
    }

    /// Makes a memory private without a revision, unless the owner has said that it is not.
    pub fn make_private(&mut self, memory: &Memory) -> Result<()> {
        if memory.verdict.private || memory.heads.merged().content.private.is_some() {
            return Ok(());
        }
        self.mark_changed();
        let (id, before) = (memory.heads.id(), self.copy_before_change(memory.heads.id())?);
        self.project(&self.marked_private(id)?)?;
        self.withdraw_copies(id, before)
    }

    fn marked_private(&self, id: MemoryId) -> Result<MemoryDocument> {
        let mut document = self.memory_document(id)?;
        document.mark_private()?;
        let collection = document.heads().principal().content.collection();
        self.store.put_document(&saved(id, collection, document.document())?)?;
        Ok(document)
    }

    /// Returns the memories nearby that have yet to inherit `private`.
    fn project_alone(&self, document: &MemoryDocument) -> Result<BTreeSet<MemoryId>> {
        let id = document.id();
        let (filed, mut judged) = self.judge_if_changed(document.heads())?;
        let Some(memory) = judged.remove(&id) else { return Ok(BTreeSet::new()) };
        let row = self.file(&memory)?;
        self.label_memory(document, &memory.heads)?;
        self.refile(&filed, &judged)?;

        let revisions = document.revisions();
        let links = revisions.iter().flat_map(|revision| Link::all_of(revision, self.projects()));
        let links = links.chain(document.episodes().into_iter().map(Link::drawn_from));
        for link in links.collect::<BTreeSet<_>>() {
            self.store.add_link(link, row, &memory)?;
        }

        self.add_to_index(row, &memory.heads, &revisions)?;
        Ok(heirs(&Vec::from_iter(judged.values().chain([&memory]).map(|it| &it.heads))))
    }

    pub(super) fn unproject(&self, id: MemoryId) -> Result<()> {
        let Some(memory) = self.index().memory(id)? else { return Ok(()) };
        let (filed, judged) = rejudge(self, self.projects(), id, None)?;
        self.store.remove_memory(id)?;
        self.refile(&filed, &judged)?;
        // Its twins were private through it.
        let is_exposed = |twin: &&MemoryId| {
            memory.verdict.private && judged.get(twin).is_some_and(|it| !it.verdict.private)
        };
        let mut exposed = memory.verdict.twins.iter().filter(is_exposed);
        exposed.try_for_each(|twin| self.project(&self.marked_private(*twin)?))
    }

    pub(super) fn refile(&self, filed: &Neighbourhood, judged: &Neighbourhood) -> Result<()> {
        for (_, memory) in judged.iter().filter(|(id, memory)| filed.get(id) != Some(memory)) {
            self.file(memory)?;
        }
        Ok(())
    }

    pub fn file(&self, memory: &Memory) -> Result<i64> {
        let state = indexed_state_of(memory);
        let row = self.store.put_memory(memory, state)?;
        let applies_to = &memory.heads.principal().content.applies_to;
        let triggers = (state == IndexedState::Verified).then(|| triggers_of(applies_to));
        self.store.put_triggers(row, memory, triggers.into_iter().flatten())?;
        Ok(row)
    }

    pub fn project_tombstone(&self, tombstone: &Tombstone) -> Result<()> {
        for epitaph in &tombstone.epitaphs {
            self.store.add_epitaph(*epitaph, tombstone.id)?;
        }
        Ok(())
    }
}

pub(super) fn indexed_state_of(memory: &Memory) -> IndexedState {
    match memory.verdict.standing {
        _ if !is_shown(memory) => IndexedState::Twin,
        _ if memory.heads.principal().content.journal.is_some() => IndexedState::Journal,
        _ if memory.verdict.in_conflict() => IndexedState::Conflict,
        Standing::Candidate => IndexedState::Candidate,
        Standing::Verified => IndexedState::Verified,
        Standing::Disputed | Standing::MarkedStale => IndexedState::Stale,
        Standing::Superseded | Standing::Retired => IndexedState::History,
        Standing::Rejected => IndexedState::Rejected,
    }
}

/// Whether a memory is the one that stands for its twins.
pub(super) fn is_shown(memory: &Memory) -> bool {
    memory.verdict.shown_as.is_none()
}
