//! Keeps each document's label true: the areas that it is in, by which it is sent or held back.

use std::collections::BTreeSet;

use vouchsafe_crdt::{
    Action, AreaId, Areas, Heads, MemoryDocument, MemoryId, RecordId, Revision, SettingsKind,
    Standing, Tombstone,
};
use vouchsafe_store::{DocumentEntry, LabelKind, Memory, StoredDocument};

use super::{Transaction, random, saved};
use crate::Result;

impl Transaction<'_> {
    pub(super) fn label_memory(&self, document: &MemoryDocument, heads: &Heads) -> Result<()> {
        let (areas, head) = (document.areas(), heads.principal());
        let is_outgrown = head.standing.is_live() && head.own_areas() != areas;
        let kind = if is_outgrown { LabelKind::Outgrown } else { LabelKind::Memory };
        Ok(self.store.label(document.id(), Some(&areas), kind)?)
    }

    pub(super) fn label_tombstone(&self, tombstone: &Tombstone) -> Result<()> {
        Ok(self.store.label(tombstone.id, Some(&tombstone.areas), LabelKind::Tombstone)?)
    }

    /// What is said of a project travels once the project is in use. Until then it is only a folder
    /// that was opened here, or a name from imported history.
    pub(super) fn label_projects(&self) -> Result<()> {
        if self.settings.areas.is_empty() {
            return Ok(());
        }
        let held = Areas::from_iter(self.documents().labels()?.into_iter().flatten());
        let mut in_use = self.areas_in_use()?;
        let granted = self.settings.grants.values().flat_map(|it| it.projects.iter().flatten());
        let chosen = self.settings.keeping.iter().filter(|(_, it)| !it.choices.is_empty());
        in_use.extend(granted.map(AreaId::of).chain(chosen.map(|(area, _)| *area)));
        for (id, areas) in &self.settings.areas {
            let areas = areas.clone();
            let label = match (areas.is_disjoint(&in_use), areas.is_disjoint(&held)) {
                (false, _) => Some(areas),
                _ if SettingsKind::of(*id) == Some(SettingsKind::Withdrawal) => Some(areas),
                // Other laptops may have heard of it through a grant.
                (true, true) if self.settings.is_blank(*id) => Some(areas),
                (true, false) => Some(areas.into_iter().chain([AreaId::HISTORY]).collect()),
                (true, true) => None,
            };
            if self.documents().areas_of(*id)? != label {
                self.store.label(*id, label.as_ref(), LabelKind::Settings)?;
                // As the newest change, so that it is sent.
                self.documents()
                    .document(*id)?
                    .map(|it| self.store.put_document(&it))
                    .transpose()?;
            }
        }
        Ok(())
    }

    /// Stores and files a memory, and sees to what follows from the areas that it is in.
    pub(super) fn put_memory(
        &mut self,
        stored: &StoredDocument,
        document: &MemoryDocument,
    ) -> Result<()> {
        let areas = document.areas();
        let is_first = !areas.is_empty() && !self.documents().has_label(&areas)?;
        self.put(stored)?;
        self.project(document)?;
        if is_first {
            self.label_projects()?;
            if !areas.contains(&AreaId::HISTORY) {
                self.sponsor(&areas)?;
            }
        }
        match document.heads().principal() {
            head if head.standing.is_live() && head.own_areas() != areas => {
                self.release_twin(document.id())
            }
            _ => Ok(()),
        }
    }

    /// A new memory follows the episodes that it was drawn from, until it is verified. Cues that it
    /// takes over keep their origin.
    pub(super) fn note_origins(&self, first: &mut Revision) -> Result<()> {
        let mut projects = BTreeSet::from_iter(first.proposed_in.iter().cloned());
        for episode in first.content.basis.iter().flat_map(|basis| &basis.episodes) {
            let areas = self.documents().areas_of(*episode)?.unwrap_or_default();
            first.from_history |= areas.contains(&AreaId::HISTORY);
            if first.content.scope.project().is_none() {
                let row = self.index().filter_row_of(*episode)?;
                projects.extend(row.and_then(|row| row.scope.project().cloned()));
            }
        }
        if let Some(old) = first.supersedes.map(|id| self.index().memory(id)).transpose()?.flatten()
            && old.heads.principal().content.cues == first.content.cues
        {
            first.cued_in.clone_from(&old.heads.principal().cued_in);
        }
        if projects.len() > first.proposed_in.len() {
            first.proposed_in = projects.into_iter().collect();
        }
        Ok(())
    }

    /// Erases this laptop's copy of a document as Forget would, but leaves no tombstone.
    pub fn erase_copy(&mut self, id: MemoryId) -> Result<()> {
        let Some(entry) = self.documents().document_entry(id)? else { return Ok(()) };
        if SettingsKind::of(id).is_some() {
            self.drop_settings(id)?;
        } else {
            // For a moment, since each table that names memories lets go of one at its tombstone.
            let tombstone = DocumentEntry { is_tombstone: true, ..entry };
            let bytes = Tombstone::new(id, []).save()?;
            let before = self.documents().document(id)?.filter(|_| entry.is_tombstone);
            self.put(&StoredDocument { entry: tombstone, bytes })?;
            self.unproject(id)?;
            self.mirror().note_erased(id)?;
            let before = before.and_then(|it| Tombstone::load(id, &it.bytes).ok());
            for epitaph in before.into_iter().flat_map(|it| it.epitaphs) {
                self.store.remove_epitaph(epitaph, id)?;
            }
            self.store.expire_document(id)?;
        }
        // Should it be given back, the sync folder has to be read again.
        self.local().clear_folder_files()?;
        Ok(self.store.schedule_scrub_with_corrupt_copies()?)
    }

    /// Forgetting a twin on a laptop that never had its original forgets that too.
    pub(super) fn bury_originals_of(&mut self, twin: &Tombstone) -> Result<()> {
        let memory = self.index().memory(twin.id)?.filter(|_| !twin.epitaphs.is_empty());
        let Some((memory, own)) = memory.zip(self.documents().areas_of(twin.id)?) else {
            return Ok(());
        };
        for id in memory.verdict.twins {
            if self.documents().areas_of(id)?.is_some_and(|it| it != own && it.is_superset(&own)) {
                let collection = memory.heads.principal().content.collection();
                self.bury(collection, Tombstone::new(id, []))?;
            }
        }
        Ok(())
    }

    /// Runs [`Transaction::release_twin`] for the memories whose areas `are_affected`.
    pub fn release_outgrown(&mut self, are_affected: impl Fn(&Areas) -> bool) -> Result<()> {
        for areas in self.documents().labels()?.into_iter().filter(are_affected) {
            self.documents()
                .outgrown_in(&areas)?
                .into_iter()
                .try_for_each(|id| self.release_twin(id))?;
        }
        Ok(())
    }

    /// A preference goes everywhere, even if it was proposed in a project that does not. Its
    /// document names that project for good, so the preference travels as a twin that has no past.
    pub fn release_twin(&mut self, id: MemoryId) -> Result<()> {
        let (Some(memory), Some(areas)) =
            (self.index().memory(id)?, self.documents().areas_of(id)?)
        else {
            return Ok(());
        };
        let (head, keepers) = (memory.heads.merged(), self.keepers()?);
        let own = head.own_areas();
        let holds_back = |area: &AreaId| {
            keepers.is_restricted(*area) || keepers.peers().any(|it| !keepers.shares(it, *area))
        };
        let twins = memory.verdict.twins.iter().map(|twin| self.documents().areas_of(*twin));
        let twins = twins.collect::<vouchsafe_store::Result<Vec<_>>>()?;
        if !memory.verdict.standing.is_live()
            || memory.verdict.diverged
            || memory.verdict.private && !head.content.is_private()
            || !areas.difference(&own).any(holds_back)
            || own.iter().any(|area| keepers.is_left_out(*area))
            || twins.iter().flatten().any(|areas| areas.is_subset(&own))
        {
            return Ok(());
        }
        self.make_twin(&memory).map(drop)
    }

    /// Makes a twin of a memory as it stands, with no past, unless that is here. Returns its id.
    pub fn make_twin(&mut self, memory: &Memory) -> Result<MemoryId> {
        let (id, head) = (memory.heads.id(), memory.heads.merged());
        // The same on each keeper. It sorts late, so that the memory is still shown by its own id.
        let hash =
            blake3::Hasher::new().update(id.as_bytes()).update(head.id.as_bytes()).finalize();
        let twin = MemoryId::from_random(std::array::from_fn(|at| match at {
            0 => u8::MAX,
            _ => hash.as_bytes()[at],
        }));
        if self.documents().document_entry(twin)?.is_some() {
            return Ok(twin);
        }
        let mut now = Revision { proposed_in: Vec::new(), from_history: false, number: 2, ..head };
        now.moved_to.clear();
        if !std::mem::take(&mut now.cued_in).is_empty() {
            now.content.cues.clear();
        }
        now.content.basis.iter_mut().for_each(|basis| basis.episodes.clear());
        // It begins as a Candidate, so that undoing the approval has something to go back to.
        let (standing, action) = (Standing::Candidate, Action::Proposed);
        let (id, verification) = (RecordId::from_random(random()?), None);
        let first =
            Revision { id, number: 1, parent: None, standing, action, verification, ..now.clone() };
        let mut document = MemoryDocument::create(twin, first)?;
        if let Some(trail) = &mut self.trail {
            trail.insert(twin, Some(document.heads()));
        }
        document.append(Revision {
            id: RecordId::from_random(random()?),
            parent: Some(id),
            ..now
        })?;
        let stored =
            saved(twin, memory.heads.principal().content.collection(), document.document())?;
        self.put_memory(&stored, &document).map(|()| twin)
    }
}
