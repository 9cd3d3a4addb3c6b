//! The Markdown mirror: Current facts and the journal, as files that can be edited.

mod former;
mod intake;
mod layout;
mod page_file;
mod pairing;
mod pass;
#[cfg(test)]
mod tests;
mod update;

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use layout::{FOLDERS, KNOWLEDGE};
pub use pass::run as run_pass;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use vouchsafe_core::crdt::MemoryId;
use vouchsafe_core::owner::Owner;
use vouchsafe_core::owner::mirror::{
    BulletState, DeletionChoice, Deletions, MirrorSetup, PageProblem,
};
use vouchsafe_core::refusal::ExportRefusal;
use vouchsafe_core::{Error, Result};
use vouchsafe_platform::as_typed;

use crate::lock_files;

/// How long an editor gets to finish a save. An edit is to apply within a second.
const SETTLE: Duration = Duration::from_millis(400);

/// Why the mirror waits for the owner. It goes on by itself if the files come back.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum MirrorPause {
    FolderMissing,
    Vanished { missing: u32, total: u32 },
}

/// The owner's answer to what holds the mirror up.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Resumption {
    /// Write what is missing again.
    Rewrite,
    /// The facts were deleted on purpose.
    Retire,
    /// The changes that wait in the journal's files are wanted.
    ApplyJournal,
}

#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct MirrorReport {
    pub edits: u32,
    pub deletions: u32,
    pub written: Vec<String>,
    #[serde(skip)]
    has_failed: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct MirrorStatus {
    #[serde(flatten)]
    pub setup: MirrorSetup,
    pub facts: u32,
    /// Whether private memories stay out, as its folder is in a repository.
    pub leaves_out_private: bool,
    pub paused: Option<MirrorPause>,
    pub problems: Vec<PageProblem>,
    /// Where the journal was changed, as `FILE:LINE`, if that waits for the owner.
    pub journal_edits: Vec<String>,
    /// Facts whose bullets were deleted, and that stand until the owner agrees.
    pub deletions_waiting: Deletions,
    /// Memories whose bullets were deleted, and that the owner may want forgotten.
    pub deleted: Deletions,
}

/// Nothing, while the mirror is off.
pub fn mirror_status(owner: &mut Owner) -> Result<Option<MirrorStatus>> {
    let vault = &mut owner.mirrored();
    let Some(setup) = vault.setup()? else { return Ok(None) };
    let problems = vault.pages()?.into_iter().flat_map(|(_, note)| note.problems);
    let (waiting, problems): (Vec<_>, _) =
        problems.partition(|problem| problem.why == ExportRefusal::EntryWaits.into());
    // The folder may have been renamed, or put back, since the last pass.
    let paused = match setup.folder.join(KNOWLEDGE).is_dir() {
        true => {
            vault.progress::<pass::Progress>()?.pause.filter(|it| *it != MirrorPause::FolderMissing)
        }
        false => Some(MirrorPause::FolderMissing),
    };
    Ok(Some(MirrorStatus {
        setup,
        leaves_out_private: vault.is_shared()?,
        facts: vault.count_bullets_under(KNOWLEDGE)?,
        paused,
        problems,
        journal_edits: waiting.into_iter().map(|edit| edit.place).collect(),
        deletions_waiting: vault.deletions(BulletState::DeletionWaits)?,
        deleted: vault.deletions(BulletState::Deleted)?,
    }))
}

/// Turns the mirror on, moves it, or changes what edits do.
pub fn enable_mirror(owner: &mut Owner, setup: &MirrorSetup) -> Result<MirrorReport> {
    let _lock = lock_files(owner)?;
    let before = owner.mirrored().setup()?;
    let folder = as_typed(&setup.folder);
    let folder = vouchsafe_platform::real_path(&folder).unwrap_or(folder);
    let is_same = before.as_ref().is_some_and(|before| before.folder == folder);
    let was_missing = !folder.join(KNOWLEDGE).is_dir();
    if let Some(before) = before.as_ref().filter(|_| !(is_same && was_missing)) {
        // Edits that are already in the files come in on the terms that they were made under.
        pass::run(&mut owner.mirrored(), before, None, SETTLE).ok();
    }
    let setup = MirrorSetup { folder: make_folder(&folder)?, ..*setup };
    owner.mirrored().set_up(Some(&setup))?;
    if let Some(old) = before.filter(|before| before.folder != setup.folder)
        && former::move_pages(&old.folder, &setup.folder)
    {
        owner.mirrored().note_former(&old.folder, None)?;
    }
    Ok(pass::run(
        &mut owner.mirrored(),
        &setup,
        was_missing.then_some(Resumption::Rewrite),
        SETTLE,
    )?
    .0)
}

/// Takes in the last edits, and leaves the files where they are. Forget still reaches them.
pub fn disable_mirror(owner: &mut Owner) -> Result<()> {
    let _lock = lock_files(owner)?;
    let vault = &mut owner.mirrored();
    let setup = vault.setup()?;
    // A folder that cannot be read is a reason to turn it off, not a reason against.
    setup.map(|setup| pass::run(vault, &setup, None, SETTLE));
    vault.set_up(None)
}

/// Takes in edits and brings the files up to date. It is refused while the mirror is paused,
/// unless it comes with the owner's answer.
pub fn sync_mirror(owner: &mut Owner, resumption: Option<Resumption>) -> Result<MirrorReport> {
    let _lock = lock_files(owner)?;
    let vault = &mut owner.mirrored();
    let setup = vault.setup()?.ok_or(ExportRefusal::MirrorOff)?;
    if matches!(resumption, Some(Resumption::Rewrite | Resumption::Retire))
        && vault.progress::<pass::Progress>()?.pause.is_none()
        && setup.folder.join(KNOWLEDGE).is_dir()
    {
        return Err(ExportRefusal::NotPaused.into());
    }
    if resumption == Some(Resumption::Rewrite) {
        make_folder(&setup.folder)?;
    }
    match pass::run(vault, &setup, resumption, SETTLE)? {
        (_, Some(pause)) => Err(pause.refusal(&setup)),
        (report, None) => Ok(report),
    }
}

/// Decides on one deleted bullet, or on all, and returns how many that was. With `count`, it is
/// refused if there are not as many as the owner was shown.
pub fn decide_on_deletions(
    owner: &mut Owner,
    choice: DeletionChoice,
    only: Option<MemoryId>,
    count: Option<u32>,
) -> Result<u32> {
    let lock = lock_files(owner)?;
    let decided = owner.mirrored().decide(choice, only, count)?;
    drop(lock);
    keep_up(owner).map(|_| decided)
}

/// The folders whose changes call for a pass. The mirror's own is among them, as it may be renamed.
pub(crate) fn folders(owner: &mut Owner) -> Result<Vec<PathBuf>> {
    let former = owner.mirrored().former()?.into_iter().map(|it| it.folder.join(KNOWLEDGE));
    let mut folders = Vec::from_iter(former);
    if let Some(MirrorSetup { folder, .. }) = owner.mirrored().setup()? {
        folders.extend(FOLDERS.map(|name| folder.join(name)));
        folders.push(folder);
    }
    Ok(folders)
}

pub(crate) fn keep_up(owner: &mut Owner) -> Result<bool> {
    if folders(owner)?.is_empty() {
        return Ok(false);
    }
    let _lock = lock_files(owner)?;
    let vault = &mut owner.mirrored();
    former::erase_forgotten(vault)?;
    let outcome = vault.setup()?.map(|setup| pass::run(vault, &setup, None, SETTLE)).transpose()?;
    Ok(outcome.is_some_and(|(report, _)| report.has_failed))
}

impl MirrorPause {
    pub fn refusal(self, setup: &MirrorSetup) -> Error {
        let path = setup.folder.join(KNOWLEDGE).display().to_string();
        Error::from(match self {
            Self::FolderMissing => ExportRefusal::FolderMissing { path },
            Self::Vanished { missing, total } => ExportRefusal::Vanished { missing, total },
        })
    }
}

/// Returns its real path.
fn make_folder(folder: &Path) -> Result<PathBuf> {
    let made = || -> io::Result<PathBuf> {
        if folder.as_os_str().is_empty() || folder.is_file() {
            return Err(io::Error::new(io::ErrorKind::NotADirectory, "it is not a folder"));
        }
        fs::create_dir_all(folder.join(KNOWLEDGE))?;
        let real = vouchsafe_platform::real_path(folder)?;
        real.to_str().ok_or_else(|| io::Error::other("its path is not valid text"))?;
        Ok(real)
    };
    let path = folder.display().to_string();
    made().map_err(|error| ExportRefusal::FolderUnusable { path, cause: error.into() }.into())
}
