//! The vault as the Markdown mirror sees it. The files themselves are `crates/mirror`'s.

mod deletions;
mod due;
mod edits;
mod mangling;

use std::path::PathBuf;

pub use deletions::{DeletedFact, DeletionChoice, Deletions};
pub use due::{Due, PageWritten, Shown};
pub use edits::{BulletEdit, Filing, Taken};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use vouchsafe_crdt::{Actor, AgentId, MemoryId, Millis, Scope};
use vouchsafe_store::MIRROR_KEY;
pub use vouchsafe_store::{BulletNote, BulletState, PageNote, PageProblem};

use super::Owner;
use crate::{Result, Vault};

const PROGRESS: &str = "mirror/progress";
const LOOKED_AT: &str = "mirror/looked-at";

/// Who wrote an edit that waits. A file does not say whether that was a person or an agent.
pub(crate) fn mirror_author() -> Actor {
    Actor::Agent(AgentId::new(crate::memory::record::MIRROR))
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct MirrorSetup {
    pub folder: PathBuf,
    /// Whether edits to its files apply at once, rather than wait in Review.
    pub applies_edits: bool,
}

/// A scope that memories are in.
pub struct ScopeInUse {
    pub recorded: Scope,
    pub resolved: Scope,
    pub project_name: Option<String>,
}

pub struct Mirrored<'a> {
    vault: &'a mut Vault,
}

impl Owner<'_> {
    pub fn mirrored(&mut self) -> Mirrored<'_> {
        Mirrored { vault: self.vault }
    }
}

impl Mirrored<'_> {
    pub fn now(&self) -> Millis {
        self.vault.now()
    }

    pub fn setup(&mut self) -> Result<Option<MirrorSetup>> {
        self.vault.read(|tx| Ok(tx.local().get(MIRROR_KEY)?))
    }

    /// In another folder the mirror starts afresh, so that what is missing there retires nothing.
    pub fn set_up(&mut self, setup: Option<&MirrorSetup>) -> Result<()> {
        self.vault.write(|tx| {
            let before: Option<MirrorSetup> = tx.local().get(MIRROR_KEY)?;
            match setup {
                Some(setup) => tx.local().set(MIRROR_KEY, setup)?,
                None => tx.local().clear(MIRROR_KEY)?,
            }
            if before.as_ref().map(|before| &before.folder) != setup.map(|setup| &setup.folder) {
                tx.mirror().clear_mirror()?;
                tx.local().clear(PROGRESS)?;
                tx.local().set(LOOKED_AT, &tx.now)?;
                setup.map(|_| tx.mirror().mark_all_due()).transpose()?;
            }
            tx.mark_changed();
            Ok(())
        })
    }

    /// What the mirror keeps from one pass to the next.
    pub fn progress<T: DeserializeOwned + Default>(&mut self) -> Result<T> {
        self.vault.read(|tx| Ok(tx.local().get(PROGRESS)?.unwrap_or_default()))
    }

    pub fn set_progress(&mut self, progress: &impl Serialize) -> Result<()> {
        self.vault.write(|tx| {
            tx.mark_changed();
            Ok(tx.local().set(PROGRESS, progress)?)
        })
    }

    /// Scrubs from the disk what edits and deletions in the journal have erased.
    pub fn finish_erasing(&mut self) -> Result<()> {
        self.vault.finish_erasing()
    }

    pub fn scopes(&mut self) -> Result<Vec<ScopeInUse>> {
        self.vault.read(|tx| {
            let projects = tx.projects();
            let in_use = |recorded: Scope| ScopeInUse {
                resolved: projects.resolve(&recorded),
                project_name: recorded.project().map(|id| projects.name(id)),
                recorded,
            };
            Ok(tx.index().tallies()?.into_iter().map(|tally| in_use(tally.scope)).collect())
        })
    }

    pub fn scope_of(&mut self, memory: MemoryId) -> Result<Option<Scope>> {
        self.vault.read(|tx| {
            Ok(tx.index().filter_row_of(memory)?.map(|row| tx.projects().resolve(&row.scope)))
        })
    }

    pub fn pages(&mut self) -> Result<Vec<(String, PageNote)>> {
        self.vault.read(|tx| Ok(tx.mirror().mirror_pages()?))
    }

    pub fn bullets_on(&mut self, page: &str) -> Result<Vec<BulletNote>> {
        self.vault.read(|tx| Ok(tx.mirror().bullets_on(page)?))
    }

    pub fn count_bullets_under(&mut self, folder: &str) -> Result<u32> {
        self.vault.read(|tx| Ok(tx.mirror().count_bullets_under(folder)?))
    }

    pub fn bullet(&mut self, memory: MemoryId) -> Result<Option<BulletNote>> {
        self.vault.read(|tx| Ok(tx.mirror().bullet(memory)?))
    }

    /// The memory, forgotten or not, whose id lies between these two.
    pub fn memory_between(&mut self, low: MemoryId, high: MemoryId) -> Result<Option<MemoryId>> {
        self.vault.read(|tx| Ok(tx.mirror().document_between(low, high)?))
    }

    /// The bullets that still have to leave the files, as their memories were forgotten.
    pub fn forgotten_bullets(&mut self) -> Result<Vec<BulletNote>> {
        self.vault.read(|tx| Ok(tx.mirror().forgotten_bullets()?))
    }

    /// Notes what files were found to hold, and has each memory concerned looked at again.
    pub fn note_found(&mut self, gone: &[BulletNote], found: &[BulletNote]) -> Result<()> {
        if gone.is_empty() && found.is_empty() {
            return Ok(());
        }
        self.vault.write(|tx| {
            for note in gone.iter().chain(found) {
                [note.memory]
                    .into_iter()
                    .chain(note.corrects)
                    .try_for_each(|id| tx.mirror().mark_due(id))?;
            }
            gone.iter().try_for_each(|note| tx.mirror().remove_bullet(note.memory, &note.page))?;
            Ok(found.iter().try_for_each(|note| tx.mirror().put_bullet(note))?)
        })
    }
}
