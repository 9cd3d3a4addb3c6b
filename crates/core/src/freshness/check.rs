//! Finds a watched file on this device, and compares it with what was verified.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fs::{File, Metadata};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use vouchsafe_crdt::{Digest, MemoryId, Millis, ProjectId, Watch, named_enum};
use vouchsafe_platform::FileStamp;

use super::Reference;
use super::contents::Contents;
use crate::Result;
use crate::project::{History, Worktree};
use crate::tx::Transaction;

pub(super) const MAX_FILE_BYTES: u64 = 10 << 20;
const MAX_REMEMBERED: usize = 10_000;

named_enum! {
    /// How a watched file compares with what was verified.
    pub enum SourceState {
        /// It is as it was.
        Same = "same",
        /// It, or its watched lines, differ.
        Changed = "changed",
        /// Its project is here, and it is not.
        Gone = "gone",
        /// This device does not have its project, or cannot read it.
        Unchecked = "unchecked",
    }
}

impl SourceState {
    pub(crate) fn differs(self) -> bool {
        matches!(self, Self::Changed | Self::Gone)
    }
}

/// What one process knows of watched files.
#[derive(Default)]
pub(crate) struct Sources {
    /// The folders that it works in. Their worktrees come before any other clone of a project.
    pub workplaces: Vec<PathBuf>,
    /// A folder that the present call names, which comes before those.
    pub named: Option<PathBuf>,
    /// What each folder belongs to. It holds for one transaction.
    pub worktrees: RefCell<BTreeMap<PathBuf, Option<Worktree>>>,
    /// For each project, that of the checkout by which it last came to it.
    pub histories: BTreeMap<ProjectId, History>,
    compared: RefCell<BTreeMap<Comparison, (FileStamp, SourceState)>>,
}

/// A file, and the fingerprints that it was compared with.
type Comparison = (PathBuf, Vec<Digest>);

/// Why a file cannot be watched.
pub(super) enum FileError {
    Missing,
    Outside,
    NotRegular,
    TooLarge,
    Unreadable(io::Error),
}

impl From<io::Error> for FileError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => Self::Missing,
            _ => Self::Unreadable(error),
        }
    }
}

/// Where a watched file is looked for.
pub(super) struct Location {
    /// Nothing, for a file that is named in full.
    pub worktree: Option<Worktree>,
    pub path: PathBuf,
}

impl Location {
    /// The regular file that the path leads to, which no link or `..` takes out of its project.
    pub fn file(&self) -> std::result::Result<(PathBuf, Metadata), FileError> {
        let real = dunce::canonicalize(&self.path)?;
        let metadata = real.metadata()?;
        if self.worktree.as_ref().is_some_and(|worktree| !real.starts_with(&worktree.root)) {
            Err(FileError::Outside)
        } else if !metadata.is_file() {
            Err(FileError::NotRegular)
        } else if metadata.len() > MAX_FILE_BYTES {
            Err(FileError::TooLarge)
        } else {
            Ok((real, metadata))
        }
    }
}

pub(super) fn read(file: &Path) -> std::result::Result<Contents, FileError> {
    let mut bytes = Vec::new();
    File::open(file)?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    Ok(Contents::new(bytes))
}

/// One look at a watched file.
pub(crate) struct Look {
    pub state: SourceState,
    /// The paths at which a change could alter that: the one named, and where its links lead.
    pub paths: Vec<PathBuf>,
    pub is_in_git: bool,
    pub touched_at: Option<Millis>,
}

impl Transaction<'_> {
    pub(crate) fn look_at(&self, id: MemoryId, watch: &Watch) -> Result<Look> {
        let mut look = Look {
            state: SourceState::Unchecked,
            paths: vec![],
            is_in_git: false,
            touched_at: None,
        };
        let Some(location) = self.location(id, watch)? else { return Ok(look) };
        look.is_in_git = location.worktree.as_ref().is_some_and(|worktree| worktree.is_git);
        let compared = location.file().and_then(|(real, metadata)| {
            let stamp = FileStamp::of(&metadata);
            let since_1970 = stamp.touched.duration_since(UNIX_EPOCH).unwrap_or_default();
            look.touched_at = since_1970.as_millis().try_into().ok();
            look.paths.push(real.clone());
            self.sources.compare(real, stamp, watch)
        });
        look.state = match compared {
            Ok(state) => state,
            Err(FileError::TooLarge) => SourceState::Changed,
            Err(FileError::Unreadable(_)) => SourceState::Unchecked,
            Err(_) if self.is_of_another_device(&location)? => SourceState::Unchecked,
            Err(FileError::Missing | FileError::Outside | FileError::NotRegular) => {
                SourceState::Gone
            }
        };
        look.paths.push(location.path);
        Ok(look)
    }

    /// A file outside any project can only have gone from a device that once had it.
    pub(super) fn is_of_another_device(&self, location: &Location) -> Result<bool> {
        Ok(location.worktree.is_none()
            && !self.index().has_watched(&location.path.to_string_lossy())?)
    }

    /// Nothing, on a device that does not have the file's project.
    pub(super) fn location(&self, id: MemoryId, watch: &Watch) -> Result<Option<Location>> {
        let path = Path::new(Reference::of(&watch.of).path);
        let Some(project) = &watch.project else {
            return Ok(path.is_absolute().then(|| Location { worktree: None, path: path.into() }));
        };
        let worktree = self.worktree_of(project, Some(id))?;
        Ok(worktree.map(|found| Location { path: found.root.join(path), worktree: Some(found) }))
    }

    /// Where a Candidate was proposed, if its file is still as it was there. The owner vouches for
    /// what the agent saw, whichever branch their own terminal is on.
    pub(super) fn location_of_proposal(
        &self,
        id: MemoryId,
        watch: &Watch,
    ) -> Result<Option<Location>> {
        let Some(project) = &watch.project else { return self.location(id, watch) };
        let there = self.first_worktree(project, self.local().watched_in(id)?)?.map(|found| {
            Location { path: found.root.join(Reference::of(&watch.of).path), worktree: Some(found) }
        });
        let is_as_proposed = |location: &Location| {
            let contents = location.file().and_then(|(real, _)| read(&real));
            contents.is_ok_and(|contents| contents.matches_any(&watch.fingerprints))
        };
        there
            .filter(is_as_proposed)
            .map_or_else(|| self.location(id, watch), |location| Ok(Some(location)))
    }

    /// This process's own, else where the memory was verified, else any that this device knows.
    pub(super) fn worktree_of(
        &self,
        project: &ProjectId,
        memory: Option<MemoryId>,
    ) -> Result<Option<Worktree>> {
        let Sources { named, workplaces, .. } = self.sources;
        if let Some(own) = self.first_worktree(project, named.iter().chain(workplaces))? {
            return Ok(Some(own));
        }
        let verified_in = memory.map(|id| self.local().watched_in(id)).transpose()?.flatten();
        if let Some(worktree) = self.first_worktree(project, verified_in)? {
            return Ok(Some(worktree));
        }
        let aliases = self.projects().aliases(project);
        let known = aliases.iter().map(|alias| self.local().checkouts_of(alias));
        self.first_worktree(project, known.collect::<vouchsafe_store::Result<Vec<_>>>()?.concat())
    }

    fn first_worktree(
        &self,
        project: &ProjectId,
        folders: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<Option<Worktree>> {
        let project = self.projects().canonical(project);
        for folder in folders {
            let folder = folder.as_ref();
            let mut known = self.sources.worktrees.borrow_mut();
            if !known.contains_key(folder) {
                known.insert(folder.into(), self.worktree_at(folder)?);
            }
            if let Some(found) = known[folder].as_ref().filter(|found| found.is_of(&project)) {
                return Ok(Some(found.clone()));
            }
        }
        Ok(None)
    }
}

impl Sources {
    fn compare(
        &self,
        file: PathBuf,
        stamp: FileStamp,
        watch: &Watch,
    ) -> std::result::Result<SourceState, FileError> {
        let key = (file, watch.fingerprints.iter().map(|known| known.hash).collect());
        let mut compared = self.compared.borrow_mut();
        if let Some((_, state)) = compared.get(&key).filter(|(then, _)| *then == stamp) {
            return Ok(*state);
        }
        let is_settled = stamp.is_settled();
        let is_same = read(&key.0)?.matches_any(&watch.fingerprints);
        let state = if is_same { SourceState::Same } else { SourceState::Changed };
        if compared.len() >= MAX_REMEMBERED {
            compared.clear();
        }
        if is_settled {
            compared.insert(key, (stamp, state));
        }
        Ok(state)
    }
}
