//! Reads every document: to make the projections from nothing, or to see that they are true.

use std::collections::BTreeSet;

use vouchsafe_crdt::{
    Collection, Digest, DocumentError, Link, MemoryDocument, MemoryId, Tombstone,
};
use vouchsafe_store::{DocumentEntry, StoreError, StoredDocument};

use super::Transaction;
use super::projection::indexed_state_of;
use super::settings::read_settings;
use crate::Result;

/// What the documents come to.
#[derive(Default)]
pub(crate) struct Survey {
    pub memories: u32,
    pub damaged: Vec<MemoryId>,
    pub newer: u32,
}

enum Reading {
    Memory(Box<MemoryDocument>),
    Tombstone(Tombstone),
    Damaged,
    Newer,
}

/// A document as it reads now, and the digest that it should be stored under.
fn read(StoredDocument { entry, bytes }: &StoredDocument) -> (Reading, Digest) {
    let read = if entry.is_tombstone {
        Tombstone::load(entry.id, bytes).map(|it| (it.digest(), Reading::Tombstone(it)))
    } else {
        MemoryDocument::load(entry.id, bytes)
            .map(|mut it| (it.document().digest(), Reading::Memory(Box::new(it))))
    };
    match read {
        Ok((digest, reading)) => (reading, digest),
        Err(DocumentError::Newer) => (Reading::Newer, entry.digest),
        Err(_) => (Reading::Damaged, Digest::DAMAGED),
    }
}

impl Transaction<'_> {
    /// Makes the projections from nothing. Returns how many documents could not be read; those
    /// are kept, for a newer version or another device's copy to mend.
    pub fn rebuild(&mut self) -> Result<usize> {
        self.documents().projections_are_current()?;
        self.store.reset_projections()?;
        self.mark_changed();
        let Survey { damaged, newer, .. } = self.survey(|stored, reading, digest| {
            if digest != stored.entry.digest {
                // So that the next sync fetches a good copy, from the folder too.
                self.local().clear_folder_files()?;
                let entry = DocumentEntry { digest, ..stored.entry };
                self.store.put_document(&StoredDocument { entry, ..stored })?;
            }
            match reading {
                Reading::Memory(memory) => self.project(memory),
                Reading::Tombstone(tombstone) => {
                    self.label_tombstone(tombstone).and_then(|()| self.project_tombstone(tombstone))
                }
                Reading::Damaged | Reading::Newer => Ok(()),
            }
        })?;
        self.upgrade_settings()?;
        self.label_projects()?;
        Ok(damaged.len() + newer as usize)
    }

    /// Fails as damage unless the projections say what the documents do.
    pub fn audit(&self) -> Result<Survey> {
        let expect = |holds: bool| match holds {
            true => Ok(()),
            false => Err(StoreError::Damaged("its index disagrees with its memories".into())),
        };
        self.check_projections()?;
        let mut judged = BTreeSet::new();
        let survey = self.survey(|stored, reading, digest| {
            Ok(expect(digest == stored.entry.digest && self.is_projected(reading, &mut judged)?)?)
        })?;
        expect(
            survey.memories == self.index().count_memories()?
                && self.documents().projections_agree()?,
        )?;
        Ok(survey)
    }

    /// Counts the documents, whatever the projections say.
    pub fn count_documents(&self) -> Result<Survey> {
        self.survey(|_, _, _| Ok(()))
    }

    fn is_projected(&self, reading: &Reading, judged: &mut BTreeSet<MemoryId>) -> Result<bool> {
        match reading {
            Reading::Memory(document) => {
                let id = document.id();
                let filed = self.index().memory(id)?.filter(|it| it.heads == document.heads());
                let Some(due) = filed else { return Ok(false) };
                if !self.is_judged_truly(&due, judged)? {
                    return Ok(false);
                }
                let row = self.index().filter_row_of(id)?;
                let content = &due.heads.principal().content;
                Ok(row.is_some_and(|row| {
                    row.state == indexed_state_of(&due) && row.scope == content.scope
                }) && self.documents().areas_of(id)? == Some(document.areas())
                    && self.index().has_link(Link::words(content, self.projects()), &due)?)
            }
            Reading::Tombstone(Tombstone { id, epitaphs, .. }) => {
                epitaphs.iter().try_fold(true, |all, epitaph| {
                    Ok(all && self.index().tombstones_with(*epitaph)?.contains(id))
                })
            }
            Reading::Damaged | Reading::Newer => Ok(true),
        }
    }

    fn survey(
        &self,
        mut visit: impl FnMut(StoredDocument, &Reading, Digest) -> Result<()>,
    ) -> Result<Survey> {
        // This transaction's settings may come from a cache that is older than the damage.
        read_settings(&self.store)?;
        let mut survey = Survey::default();
        for entry in self.documents().changes_since(0)? {
            let stored = self.documents().document(entry.id)?;
            let Some(stored) = stored.filter(|_| entry.collection != Collection::Settings) else {
                continue;
            };
            let (reading, digest) = read(&stored);
            match reading {
                Reading::Memory(_) => survey.memories += 1,
                Reading::Damaged => survey.damaged.push(entry.id),
                Reading::Newer => survey.newer += 1,
                Reading::Tombstone(_) => {}
            }
            visit(stored, &reading, digest)?;
        }
        Ok(survey)
    }
}
