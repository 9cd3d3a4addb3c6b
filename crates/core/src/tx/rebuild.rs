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

fn expect(holds: bool) -> Result<()> {
    match holds {
        true => Ok(()),
        false => Err(StoreError::Damaged("its index disagrees with its memories".into()).into()),
    }
}

impl Transaction<'_> {
    /// Makes the projections from nothing. Returns how many documents could not be read; those
    /// are kept, for a newer version or another device's copy to mend. `report` gets how many of
    /// how many are done.
    pub fn rebuild(&mut self, report: &dyn Fn(usize, usize)) -> Result<usize> {
        self.documents().projections_are_current()?;
        self.store.reset_projections()?;
        self.expect_many_writes()?;
        let (ids, mut unreadable) = (self.documents_to_file()?, 0);
        for (done, id) in ids.iter().enumerate() {
            report(done, ids.len());
            unreadable += usize::from(!self.file_document(*id)?);
        }
        self.finish_filing().map(|()| unreadable)
    }

    /// All but the settings, oldest first.
    pub fn documents_to_file(&self) -> Result<Vec<MemoryId>> {
        // This transaction's settings may come from a cache that is older than the damage.
        read_settings(&self.store)?;
        let all = self.documents().changes_since(0)?.into_iter();
        Ok(all.filter(|it| it.collection != Collection::Settings).map(|it| it.id).collect())
    }

    /// Files a document as it reads now, over whatever is filed for it. Returns whether it could be
    /// read, or has gone.
    pub fn file_document(&self, id: MemoryId) -> Result<bool> {
        let Some(stored) = self.documents().document(id)? else { return Ok(true) };
        let (reading, digest) = read(&stored);
        if digest != stored.entry.digest {
            // So that the next sync fetches a good copy, from the folder too.
            self.local().clear_folder_files()?;
            let entry = DocumentEntry { digest, ..stored.entry };
            self.store.put_document(&StoredDocument { entry, ..stored })?;
        }
        match reading {
            Reading::Memory(memory) => self.project(&memory)?,
            Reading::Tombstone(tombstone) => {
                self.label_tombstone(&tombstone)?;
                self.project_tombstone(&tombstone)?;
            }
            Reading::Damaged | Reading::Newer => return self.unproject(id).map(|()| false),
        }
        Ok(true)
    }

    /// Sees to what follows from all documents together.
    pub fn finish_filing(&mut self) -> Result<()> {
        self.mark_changed();
        self.store.recheck_vectors()?;
        self.upgrade_settings()?;
        self.label_projects()
    }

    /// Fails as damage if the projections hold what filing each document again does not reach:
    /// other memories, or a wrong verdict.
    pub fn check_nothing_else_is_filed(&self) -> Result<()> {
        let all = self.documents().changes_since(0)?.into_iter();
        let living = BTreeSet::from_iter(all.filter(|it| !it.is_tombstone).map(|it| it.id));
        let filed = self.index().select_ids(|_, _, _| true)?;
        expect(
            filed.iter().all(|id| living.contains(id)) && self.documents().projections_agree()?,
        )?;
        let mut judged = BTreeSet::new();
        filed
            .iter()
            .try_for_each(|id| expect(self.is_judged_truly(&self.memory(*id)?, &mut judged)?))
    }

    /// Fails as damage unless the projections say what the documents do.
    pub fn audit(&self) -> Result<Survey> {
        self.check_projections()?;
        let mut judged = BTreeSet::new();
        let survey = self.survey(|stored, reading, digest| {
            expect(digest == stored.entry.digest && self.is_projected(reading, &mut judged)?)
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
        let mut survey = Survey::default();
        for id in self.documents_to_file()? {
            let Some(stored) = self.documents().document(id)? else { continue };
            let (reading, digest) = read(&stored);
            match reading {
                Reading::Memory(_) => survey.memories += 1,
                Reading::Damaged => survey.damaged.push(id),
                Reading::Newer => survey.newer += 1,
                Reading::Tombstone(_) => {}
            }
            visit(stored, &reading, digest)?;
        }
        Ok(survey)
    }
}
