//! Earlier imports, and undoing one. What the owner has made their own since is kept.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use serde::Serialize;
use ts_rs::TS;
use vouchsafe_crdt::{MemoryId, Scope};
use vouchsafe_store::Imported;

use super::ADDED_NOTHING;
use crate::Result;
use crate::memory::State;
use crate::memory::record::rfc3339;
use crate::owner::Owner;
use crate::refusal::ImportRefusal;
use crate::tx::Transaction;
use crate::vault::progress::LongWork;

const MAX_LISTED: usize = 10_000;

/// An import that can be undone.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct PastImport {
    /// Its number on this device.
    pub import_id: u32,
    /// When it began, in RFC 3339.
    pub at: String,
    /// The paths that it was given.
    pub source: String,
    /// How many memories it made or approved.
    pub imported: u32,
}

/// What undoing an import did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, TS)]
pub struct ImportUndone {
    /// Memories that were erased, or put back in Review.
    pub undone: u32,
    /// Those that were replaced since, or that the owner approved singly, added by hand or edited.
    pub kept: u32,
}

/// What undoing an import would do.
#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct UndoPreview {
    /// Nothing, if the latest import was meant, and it added nothing.
    pub import_id: Option<u32>,
    /// How many would go, and how many stay.
    #[serde(flatten)]
    pub counts: ImportUndone,
    /// The first of those that would go, with the Current ones in front.
    pub memories: Vec<UndoneMemory>,
}

/// A memory that undoing its import takes back.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct UndoneMemory {
    /// Its words.
    pub fact: String,
    /// Where it applies.
    pub scope: Scope,
    /// Whether agents are being given it.
    pub is_current: bool,
    /// If not, the import only approved it, and it goes back to Review.
    pub is_erased: bool,
}

impl Owner<'_> {
    /// The folders on this device that are known as projects, where rule files may be.
    pub fn project_folders(&mut self) -> Result<Vec<PathBuf>> {
        let known = self.vault.read(|tx| Ok(tx.local().project_folders()?))?;
        Ok(known.into_iter().map(PathBuf::from).collect())
    }

    /// The imports on this device that can be undone, newest first.
    pub fn imports(&mut self) -> Result<Vec<PastImport>> {
        let stored = self.vault.read(|tx| Ok(tx.local().imports()?))?;
        let past = stored.into_iter().map(|import| PastImport {
            import_id: import.id,
            at: rfc3339(import.at),
            source: import.source,
            imported: import.memories,
        });
        Ok(past.collect())
    }

    /// Lists what [`Owner::undo_import`] would take back.
    pub fn preview_undo_import(&mut self, id: Option<u32>) -> Result<UndoPreview> {
        let _shown = self.vault.show(LongWork::Previewing);
        self.vault.read(|tx| {
            let Some(id) = import_meant(tx, id)? else { return Ok(UndoPreview::default()) };
            let chosen = decided_singly(tx, id)?;
            let mut preview = UndoPreview { import_id: Some(id), ..UndoPreview::default() };
            let (mut current, mut others) = (Vec::new(), Vec::new());
            for imported in tx.local().imported(id)? {
                if !goes(tx, imported, &chosen)? {
                    preview.counts.kept += 1;
                    continue;
                }
                preview.counts.undone += 1;
                let Some(memory) = tx.index().memory(imported.memory)? else { continue };
                let record = tx.record(&memory);
                let (is_current, is_erased) = (record.state() == State::Current, imported.is_new);
                let list = if is_current { &mut current } else { &mut others };
                if list.len() < MAX_LISTED {
                    let (fact, scope) = (record.fact, record.scope);
                    list.push(UndoneMemory { fact, scope, is_current, is_erased });
                }
            }
            preview.memories = current.into_iter().chain(others).take(MAX_LISTED).collect();
            Ok(preview)
        })
    }

    /// Undoes an import, or the latest. Unlike forgetting, it lets the same words be imported again,
    /// or restored from a backup. If it is interrupted, running it again does the rest.
    pub fn undo_import(&mut self, id: Option<u32>) -> Result<ImportUndone> {
        let mut outcome = ImportUndone::default();
        let Some(id) = self.vault.read(|tx| import_meant(tx, id))? else { return Ok(outcome) };
        let _shown = self.vault.show(LongWork::Undoing);
        let chosen = self.vault.read(|tx| decided_singly(tx, id))?;
        // An import of history may still be adding to its record.
        loop {
            let mut left = self.vault.read(|tx| Ok(tx.local().imported(id)?))?;
            if left.is_empty() {
                break;
            }
            left.reverse();
            let all = self.vault.batches(LongWork::Undoing, &left);
            let have_gone = self.vault.write_each(all, |tx, imported| {
                tx.local().remove_imported(id, imported.position)?;
                let goes = goes(tx, *imported, &chosen)?;
                if goes {
                    tx.take_back(*imported)?;
                }
                Ok(goes)
            })?;
            let undone = have_gone.iter().filter(|has_gone| **has_gone).count() as u32;
            outcome.undone += undone;
            outcome.kept += left.len() as u32 - undone;
        }
        // The scrub stays scheduled, so a busy vault only delays it.
        self.vault.finish_erasing().ok();
        Ok(outcome)
    }
}

fn import_meant(tx: &Transaction, id: Option<u32>) -> Result<Option<u32>> {
    if id.is_none() && tx.local().get(ADDED_NOTHING)? == Some(true) {
        return Ok(None);
    }
    let mut known = tx.local().imports()?.into_iter().map(|import| import.id);
    let meant = known.find(|known| id.is_none_or(|id| id == *known));
    Ok(Some(meant.ok_or(ImportRefusal::NoSuchImport)?))
}

/// The memories of an import on which the owner decided one at a time. A decision on a selection
/// is one transaction, and so bears the same time on all of them.
fn decided_singly(tx: &Transaction, import: u32) -> Result<BTreeSet<MemoryId>> {
    let mut by_moment = BTreeMap::<_, BTreeSet<_>>::new();
    for Imported { memory, is_new, .. } in tx.local().imported(import)? {
        for moment in if is_new { tx.times_vouched_for(memory)? } else { Vec::new() } {
            by_moment.entry(moment).or_default().insert(memory);
        }
    }
    Ok(by_moment.into_values().filter(|memories| memories.len() == 1).flatten().collect())
}

fn goes(tx: &Transaction, imported: Imported, chosen: &BTreeSet<MemoryId>) -> Result<bool> {
    Ok(!chosen.contains(&imported.memory) && tx.can_take_back(imported)?)
}
