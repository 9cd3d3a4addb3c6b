//! The settings' documents, changed as one. Each key goes to the document of the projects it names.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::entries::{areas_of, document_about, kind_of, listed, named_by, subjects_of};
use super::{ABOUT, AREAS, ENDING, LAYOUT, Settings, SettingsEntries, SettingsPart, Writer};
use crate::{
    AreaId, Areas, Document, DocumentError, KeepingDocument, MemoryId, ProjectId, SettingsKind,
};

#[derive(Default)]
pub struct SettingsDocument {
    /// Out of date for the documents in `open`, until [`SettingsDocument::entries`] is called.
    pub(super) entries: SettingsEntries,
    stored: BTreeMap<MemoryId, Vec<u8>>,
    /// Those that were loaded to be changed.
    open: BTreeMap<MemoryId, SettingsPart>,
    discarded: BTreeSet<MemoryId>,
    writer: Writer,
}

impl SettingsDocument {
    /// The common document's. The same on every device, so that pairing merges two vaults' settings.
    pub const ID: MemoryId = MemoryId::from_bytes([0; 16]);

    /// With their `entries`, if those are known, only the documents that change are ever loaded.
    pub fn load(
        stored: BTreeMap<MemoryId, Vec<u8>>,
        entries: Option<SettingsEntries>,
    ) -> Result<Self, DocumentError> {
        let read = |(id, bytes): (&MemoryId, &Vec<u8>)| {
            Ok((*id, SettingsPart::entries_of(&Document::load(bytes)?)?))
        };
        let entries = match entries {
            Some(entries) => entries,
            None => SettingsEntries(stored.iter().map(read).collect::<Result<_, DocumentError>>()?),
        };
        Ok(Self { entries, stored, ..Self::default() })
    }

    /// Says who makes the changes from now on.
    pub fn changed_by(self, writer: Writer) -> Self {
        Self { writer, ..self }
    }

    pub fn entries(&mut self) -> Result<&SettingsEntries, DocumentError> {
        for (id, document) in &self.open {
            self.entries.0.insert(*id, document.entries()?);
        }
        Ok(&self.entries)
    }

    pub fn read(&mut self) -> Result<Settings, DocumentError> {
        Ok(self.entries()?.read())
    }

    /// The documents that may have changed.
    pub fn changed(&mut self) -> impl Iterator<Item = (MemoryId, &mut Document)> {
        self.open.iter_mut().map(|(id, part)| (*id, part.document()))
    }

    /// The documents that are no more.
    pub fn discarded(&self) -> impl Iterator<Item = MemoryId> {
        self.discarded.iter().copied().filter(|id| !self.open.contains_key(id))
    }

    /// Who keeps an area, to change it.
    pub fn keeping(&mut self, area: AreaId) -> Result<KeepingDocument<'_>, DocumentError> {
        self.part(area.0).map(KeepingDocument)
    }

    /// Makes sure that a project is known by its id wherever it is kept, even with no memory.
    pub fn mention(&mut self, project: &ProjectId) -> Result<(), DocumentError> {
        self.part_about(&BTreeSet::from([project.clone()])).map(drop)
    }

    /// Erases all that is said of these projects, from the documents' histories too.
    pub fn erase_projects(&mut self, projects: &Areas) -> Result<(), DocumentError> {
        let writer = self.writer;
        for (_, entries) in self.entries()?.0.clone() {
            let areas = areas_of(&entries);
            if subjects_of(&entries).is_empty() || areas.is_disjoint(projects) {
                continue;
            }
            let part = self.part_of(&areas)?;
            let mut said =
                entries.iter().filter(|(key, _)| ![AREAS, ENDING].contains(&kind_of(key)));
            said.try_for_each(
                |(key, values)| if values.is_empty() { Ok(()) } else { part.delete(key) },
            )?;
            part.roll_over()?;
            part.sign(writer)?;
        }
        Ok(())
    }

    /// Both sides' changes, apart from who keeps what.
    pub fn merged(&mut self, other: &mut Self) -> Result<Self, DocumentError> {
        let mut both = Self::default();
        for side in [self, other] {
            let mut ids = Vec::from_iter(side.entries()?.0.keys().copied());
            ids.retain(|id| {
                *id == Self::ID || SettingsKind::of(*id) == Some(SettingsKind::Projects)
            });
            for id in ids {
                let mut theirs = match side.open.get_mut(&id) {
                    Some(open) => Document(open.document().0.fork()),
                    None => Document::load(side.stored.get(&id).map_or(&[], Vec::as_slice))?,
                };
                let merged = match both.open.get_mut(&id) {
                    Some(ours) => SettingsPart::merge(ours.document(), &mut theirs)?,
                    None => theirs,
                };
                both.open.insert(id, merged.into());
            }
        }
        both.entries()?;
        Ok(both)
    }

    pub(super) fn discard(&mut self, id: MemoryId) {
        self.entries.remove(id);
        self.stored.remove(&id);
        self.open.remove(&id);
        self.discarded.insert(id);
    }

    pub(super) fn part(&mut self, id: MemoryId) -> Result<&mut SettingsPart, DocumentError> {
        Ok(match (self.open.entry(id), self.stored.get(&id)) {
            (Entry::Occupied(open), _) => open.into_mut(),
            (Entry::Vacant(slot), Some(bytes)) => {
                slot.insert(SettingsPart::open(bytes, self.writer)?)
            }
            (Entry::Vacant(slot), None) => {
                let document = slot.insert(SettingsPart::new(self.writer)?);
                if id == Self::ID {
                    document.put_json(LAYOUT, &2)?;
                }
                document
            }
        })
    }

    /// It names them anew each time, so that a change never outlives the names that explain it.
    pub(super) fn part_about(
        &mut self,
        projects: &BTreeSet<ProjectId>,
    ) -> Result<&mut SettingsPart, DocumentError> {
        let part = self.part(document_about(&projects.iter().map(AreaId::of).collect()))?;
        if !projects.is_empty() {
            let ids = Vec::from_iter(projects.iter().map(ProjectId::as_str));
            part.put(ABOUT, ids.join("\n"))?;
        }
        Ok(part)
    }

    /// The same document, without naming the projects.
    pub(super) fn part_of(&mut self, projects: &Areas) -> Result<&mut SettingsPart, DocumentError> {
        let part = self.part(document_about(projects))?;
        part.put(AREAS, listed(projects)).map(|()| part)
    }

    pub(super) fn put(&mut self, key: &str, value: String) -> Result<(), DocumentError> {
        self.put_about(&named_by(key, &value), key, value)
    }

    pub(super) fn put_json(
        &mut self,
        key: &str,
        value: &impl Serialize,
    ) -> Result<(), DocumentError> {
        self.put(key, serde_json::to_string(value).map_err(DocumentError::malformed)?)
    }

    /// Sets a key that only the laptops that keep all of `projects` may know of.
    pub(super) fn put_about(
        &mut self,
        projects: &BTreeSet<ProjectId>,
        key: &str,
        value: String,
    ) -> Result<(), DocumentError> {
        if !projects.is_empty() {
            self.delete(key)?;
        }
        self.part_about(projects)?.put(key, value)
    }

    /// From whichever documents hold it.
    pub(super) fn delete(&mut self, key: &str) -> Result<(), DocumentError> {
        let holders = self.entries()?.0.iter().filter(|(_, all)| all.iter().any(|it| it.0 == key));
        let holders = Vec::from_iter(holders.map(|(id, _)| *id));
        holders.into_iter().try_for_each(|id| self.part(id)?.delete(key))
    }
}
