//! The vault as the Markdown mirror sees it. The files themselves are `crates/mirror`'s.

mod deletions;
mod due;
mod edits;
mod mangling;

use std::path::{Path, PathBuf};

pub use deletions::{DeletedFact, DeletionChoice, Deletions};
pub use due::{Due, PageWritten, Shown};
pub use edits::{BulletEdit, EditOutcome, Filing};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use vouchsafe_crdt::{Actor, AgentId, MemoryId, Millis, Scope};
use vouchsafe_store::MIRROR_KEY;
pub use vouchsafe_store::{BulletNote, BulletState};

use super::Owner;
use crate::tx::Transaction;
use crate::{Error, Result, Vault};

const PROGRESS: &str = "mirror/progress";
const FORMER: &str = "mirror/former";
const LOOKED_AT: &str = "mirror/looked-at";

/// Who wrote an edit that waits. A file does not say whether that was a person or an agent.
pub(crate) fn mirror_author() -> Actor {
    Actor::Agent(AgentId::new(crate::memory::record::MIRROR))
}

/// The mirror as the owner turned it on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct MirrorSetup {
    /// Where its pages are.
    pub folder: PathBuf,
    /// Whether edits to its files apply at once, rather than wait in Review.
    pub applies_edits: bool,
}

/// A folder in which the mirror has left pages.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FormerMirror {
    /// Where they are.
    pub folder: PathBuf,
    /// The last change of the vault whose forgetting has reached them.
    pub erased_up_to: i64,
}

fn note_former(tx: &Transaction, folder: &Path, erased_up_to: Option<i64>) -> Result<()> {
    let mut former: Vec<FormerMirror> = tx.local().get(FORMER)?.unwrap_or_default();
    former.retain(|known| known.folder != folder);
    former.extend(
        erased_up_to.map(|erased_up_to| FormerMirror { folder: folder.into(), erased_up_to }),
    );
    Ok(tx.local().set(FORMER, &former)?)
}

/// A page, as it was last read or written.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PageNote {
    /// When it was last written.
    pub edition: Millis,
    /// A hash of the file, unless there is none.
    pub digest: Option<i64>,
    /// A hash of the file's size and times, once those are old enough to show the next change.
    pub stamp: Option<i64>,
    /// What could not be taken in.
    #[serde(deserialize_with = "crate::refusal::or_default")]
    pub problems: Vec<PageProblem>,
}

/// A file, or one of its bullets, that was left as it is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct PageProblem {
    /// `FILE` or `FILE:LINE`.
    #[serde(rename = "where")]
    pub place: String,
    /// What stands in the way.
    pub why: Error,
}

/// A scope that memories are in.
pub struct ScopeInUse {
    /// As the memories have it.
    pub recorded: Scope,
    /// With a merged project under its present id.
    pub resolved: Scope,
    /// What its project is called.
    pub project_name: Option<String>,
}

/// The calls that a pass over the mirror is made of.
pub struct Mirrored<'a> {
    vault: &'a mut Vault,
}

impl Owner<'_> {
    /// The vault, for the mirror's use.
    pub fn mirrored(&mut self) -> Mirrored<'_> {
        Mirrored { vault: self.vault }
    }
}

impl Mirrored<'_> {
    /// The vault's clock.
    pub fn now(&self) -> Millis {
        self.vault.now()
    }

    /// Nothing, while the mirror is off.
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
                before.map(|old| note_former(tx, &old.folder, Some(0))).transpose()?;
                setup.map(|new| note_former(tx, &new.folder, None)).transpose()?;
                tx.mirror().clear_mirror()?;
                tx.local().clear(PROGRESS)?;
                tx.local().set(LOOKED_AT, &tx.now)?;
                setup.map(|_| tx.mirror().mark_all_due()).transpose()?;
            }
            tx.mark_changed();
            Ok(())
        })
    }

    /// The folders that Forget still has to reach.
    pub fn former(&mut self) -> Result<Vec<FormerMirror>> {
        self.vault.read(|tx| Ok(tx.local().get(FORMER)?.unwrap_or_default()))
    }

    /// Notes how far Forget has reached such a folder, or with nothing, that no page is left there.
    pub fn note_former(&mut self, folder: &Path, erased_up_to: Option<i64>) -> Result<()> {
        self.vault.write(|tx| note_former(tx, folder, erased_up_to))
    }

    /// The memories that were erased after a change of the vault, and its last change.
    pub fn forgotten_since(&mut self, change: i64) -> Result<(Vec<MemoryId>, i64)> {
        self.vault.read(|tx| {
            let last = tx.documents().last_change()?;
            // A vault that was salvaged counts its changes anew.
            let since = if change > last { 0 } else { change };
            let buried =
                tx.documents().changes_since(since)?.into_iter().filter(|it| it.is_tombstone);
            Ok((buried.map(|it| it.id).chain(tx.mirror().erased_since(since)?).collect(), last))
        })
    }

    /// What the mirror keeps from one pass to the next.
    pub fn progress<T: DeserializeOwned + Default>(&mut self) -> Result<T> {
        self.vault.read(|tx| Ok(tx.local().get(PROGRESS)?.unwrap_or_default()))
    }

    /// Keeps what [`Mirrored::progress`] gives next.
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

    /// Every scope that holds a memory.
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

    /// The scope of a memory, if it is there.
    pub fn scope_of(&mut self, memory: MemoryId) -> Result<Option<Scope>> {
        self.vault.read(|tx| {
            Ok(tx.index().filter_row_of(memory)?.map(|row| tx.projects().resolve(&row.scope)))
        })
    }

    /// What was noted of each page, by its name.
    pub fn pages(&mut self) -> Result<Vec<(String, PageNote)>> {
        self.vault.read(|tx| Ok(tx.mirror().mirror_pages()?))
    }

    /// The bullets that were noted on a page.
    pub fn bullets_on(&mut self, page: &str) -> Result<Vec<BulletNote>> {
        self.vault.read(|tx| Ok(tx.mirror().bullets_on(page)?))
    }

    /// How many bullets the pages in one of its folders have.
    pub fn count_bullets_under(&mut self, folder: &str) -> Result<u32> {
        self.vault.read(|tx| Ok(tx.mirror().count_bullets_under(folder)?))
    }

    /// What was noted of a memory's bullet.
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
