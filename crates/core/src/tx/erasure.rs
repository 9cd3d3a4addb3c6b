//! Forgetting. A tombstone takes the document's place, and beats any edit that comes later. It also
//! erases a twin, if that was written on a device that the forgetting one was paired with.

use std::collections::{BTreeMap, BTreeSet};

use vouchsafe_crdt::{
    Actor, AreaId, Collection, Content, DeviceId, Digest, Epitaph, Heads, MemoryId, Salt, Scope,
    Standing, Tombstone, Wording,
};
use vouchsafe_store::{DocumentEntry, IndexedState, Memory, StoredDocument};

use super::Transaction;
use super::history::traces_of_turn;
use crate::Result;

fn salts_of(epitaphs: &BTreeSet<Epitaph>) -> Vec<Salt> {
    Vec::from_iter(BTreeSet::from_iter(epitaphs.iter().map(|epitaph| epitaph.salt)))
}

impl Transaction<'_> {
    /// Erases a memory, and every other that says the same in the same scope.
    pub fn forget(&mut self, memory: &Memory) -> Result<()> {
        let mut victims = BTreeSet::from([memory.heads.id()]);
        for head in memory.heads.iter() {
            victims.extend(self.holders_of(&head.content)?.iter().map(|same| same.heads.id()));
        }
        let (salt, writers) = (self.salt()?, self.paired_devices()?);
        for id in victims {
            let Some(victim) = self.index().memory(id)? else { continue };
            self.pin_predecessor(&victim)?;
            let contents = victim.heads.iter().map(|head| &head.content);
            let plain = contents.map(|said| Epitaph::new(salt, &said.scope, said.wording()));
            let epitaphs = plain.flat_map(|plain| {
                writers.iter().map(move |writer| plain.against(*writer)).chain([plain])
            });
            let traces = traces_of_turn(victim.heads.principal());
            let traces = traces.iter().map(|it| Epitaph::new(salt, &it.scope, it.wording()));
            let collection = victim.heads.principal().content.collection();
            self.bury(collection, Tombstone::new(id, epitaphs.chain(traces)))?;
            self.lift_dispute(victim.heads.principal(), &Actor::Owner)?;
        }
        Ok(())
    }

    /// This device and those paired with it. None, until it has a key.
    fn paired_devices(&self) -> Result<Vec<DeviceId>> {
        Ok(self.keepers()?.laptops().collect())
    }

    /// The collection of a document that is kept but not filed: it is damaged, or too new.
    pub fn unreadable(&self, id: MemoryId) -> Result<Option<Collection>> {
        let is_unreadable = |entry: &DocumentEntry| match entry.is_tombstone {
            true => entry.digest == Digest::DAMAGED,
            false => entry.collection != Collection::Settings,
        };
        let entry = self.documents().document_entry(id)?.filter(is_unreadable);
        let is_filed = self.index().filter_row_of(id)?.is_some();
        Ok(entry.filter(|_| !is_filed).map(|entry| entry.collection))
    }

    /// Its words are not known, so no twin goes with it.
    pub fn forget_unreadable(&mut self, id: MemoryId) -> Result<()> {
        let Some(collection) = self.unreadable(id)? else { return Ok(()) };
        self.reach_copies_of(id)?;
        self.bury(collection, Tombstone::new(id, []))
    }

    /// What a memory replaced stays superseded without it, even if its own mark has not arrived.
    fn pin_predecessor(&mut self, memory: &Memory) -> Result<()> {
        if let Some(id) = memory.heads.merged().supersedes
            && let Some(old) = self.index().memory(id)?
            && old.verdict.standing == Standing::Superseded
            && old.heads.iter().all(|head| head.replaced_by.is_none())
        {
            self.supersede(&old, memory.heads.id(), &Actor::Owner)?;
        }
        Ok(())
    }

    /// Puts a tombstone in place of its document, or merges it with the one that is there.
    pub fn bury(&mut self, collection: Collection, mut tombstone: Tombstone) -> Result<()> {
        let id = tombstone.id;
        let present = self.documents().document(id)?;
        tombstone.areas.extend(self.documents().areas_of(id)?.into_iter().flatten());
        if let Some(present) = present.as_ref().filter(|present| present.entry.is_tombstone)
            && let Ok(known) = Tombstone::load(id, &present.bytes)
        {
            tombstone.merge(known);
            if tombstone.digest() == present.entry.digest {
                return Ok(());
            }
        }
        let entry =
            DocumentEntry { id, collection, is_tombstone: true, digest: tombstone.digest() };
        self.put(&StoredDocument { entry, bytes: tombstone.save()? })?;
        self.project_tombstone(&tombstone)?;
        self.label_tombstone(&tombstone)?;
        if present.is_some_and(|present| !present.entry.is_tombstone) {
            if !tombstone.epitaphs.is_empty() {
                self.reach_copies_of(id)?;
            }
            self.unproject(id)?;
            self.clear_dismissals(id)?;
            self.store.schedule_scrub()?;
        }
        if collection == Collection::Journal {
            self.bury_what_came_of(id)?;
        }
        Ok(())
    }

    /// The tombstones of these words in this scope.
    pub fn tombstones_of(&self, content: &Content) -> Result<Vec<MemoryId>> {
        let salts = self.index().salts()?;
        let mut found = Vec::new();
        for epitaph in self.epitaphs(&salts, &content.scope, content.wording()) {
            found.extend(self.index().tombstones_with(epitaph)?);
        }
        Ok(found)
    }

    /// Whether a memory's words were forgotten by a device that was paired with their writer, who did
    /// not know of that. The documents alone decide it, so every device judges alike.
    pub fn says_forgotten_words(&self, heads: &Heads) -> Result<bool> {
        for head in heads.iter() {
            let (Some(writer), said) = (head.worded_on, &head.content) else { continue };
            for epitaph in self.epitaphs(&self.index().salts()?, &said.scope, said.wording()) {
                for id in self.index().tombstones_with(epitaph.against(writer))? {
                    if !head.revives.contains(&id) && self.reaches(id, &said.scope)? {
                        return Ok(true);
                    }
                }
            }
        }
        Ok(false)
    }

    /// In a restricted project only its own tombstones count. Any laptop can send the others.
    fn reaches(&self, tombstone: MemoryId, scope: &Scope) -> Result<bool> {
        let Some(project) = scope.project() else { return Ok(true) };
        let areas = self.documents().areas_of(tombstone)?;
        let is_of_it = |id| areas.as_ref().is_none_or(|areas| areas.contains(&AreaId::of(id)));
        Ok(self.projects().aliases(project).iter().any(is_of_it)
            || !self.keepers()?.is_restricted(AreaId::of(project)))
    }

    /// Erases this device's twins of memories whose tombstones have just arrived.
    pub(super) fn bury_twins(&mut self, arrived: &BTreeSet<Epitaph>) -> Result<()> {
        self.suspects(arrived)?.into_iter().try_for_each(|id| self.bury_if_forgotten(id))
    }

    /// The memories that may say the words of these epitaphs. It looks at every memory.
    fn suspects(&self, arrived: &BTreeSet<Epitaph>) -> Result<Vec<MemoryId>> {
        if arrived.is_empty() {
            return Ok(Vec::new());
        }
        let salts = salts_of(arrived);
        let suspects = self.index().select_ids(|state, scope, wording| {
            state == IndexedState::Conflict
                || self.epitaphs(&salts, scope, wording).iter().any(|e| arrived.contains(e))
        })?;
        Ok(suspects)
    }

    /// The same, by the epitaph that each may be buried under.
    pub fn suspects_by_epitaph(
        &self,
        arriving: &BTreeSet<Epitaph>,
    ) -> Result<BTreeMap<Epitaph, Vec<MemoryId>>> {
        let (salts, mut found) = (salts_of(arriving), BTreeMap::<_, Vec<_>>::new());
        for id in self.suspects(arriving)? {
            for said in self.memory(id)?.heads.iter().map(|head| &head.content) {
                for epitaph in self.epitaphs(&salts, &said.scope, said.wording()) {
                    found.entry(epitaph).or_default().push(id);
                }
            }
        }
        found.retain(|epitaph, _| arriving.contains(epitaph));
        Ok(found)
    }

    /// Erases a memory that [says forgotten words](Transaction::says_forgotten_words).
    pub fn bury_if_forgotten(&mut self, id: MemoryId) -> Result<()> {
        match self.index().memory(id)? {
            Some(Memory { heads, .. }) if self.says_forgotten_words(&heads)? => {
                // No epitaph: it would bury the words where someone has added them again on purpose.
                self.bury(heads.principal().content.collection(), Tombstone::new(id, []))
            }
            _ => Ok(()),
        }
    }

    /// Every plain epitaph that these words could have been given.
    fn epitaphs(&self, salts: &[Salt], scope: &Scope, wording: Wording) -> Vec<Epitaph> {
        let spellings = self.projects().spellings(scope);
        let under = |salt| spellings.iter().map(move |scope| Epitaph::new(salt, scope, wording));
        salts.iter().copied().flat_map(under).collect()
    }
}
