//! Finds a watched file on this device, and compares it with what was verified.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::fs::{File, Metadata};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::UNIX_EPOCH;

use vouchsafe_crdt::{Digest, MemoryId, ProjectId, Watch};
use vouchsafe_platform::{FileStamp, as_on_disk};

use super::cache::Cache;
use super::contents::{Contents, NoValue};
use super::sightings::Unwritten;
use super::ties::Code;
use super::{Look, Reference, SourceState};
use crate::Result;
use crate::project::{History, Worktree};
use crate::tx::Transaction;

pub(super) const MAX_FILE_BYTES: u64 = 10 << 20;
pub(super) const MAX_REMEMBERED: usize = 10_000;

/// What one process knows of watched files.
#[derive(Default)]
pub(crate) struct Sources {
    /// The folders that it works in. Their worktrees come before any other clone of a project.
    pub workplaces: Vec<PathBuf>,
    /// A folder that the present call names, which comes before those.
    pub named: Option<PathBuf>,
    /// A worktree that the owner is deciding for from outside it, which comes before all.
    elsewhere: RefCell<Option<PathBuf>>,
    /// For each project, that of the checkout by which it last came to it.
    pub histories: BTreeMap<ProjectId, History>,
    compared: RefCell<BTreeMap<Comparison, (FileStamp, SourceState)>>,
    /// The number of the present transaction.
    pub(super) transaction: Cell<u64>,
    pub(super) cache: RefCell<Cache>,
    pub(super) readings: RefCell<super::lines::Readings>,
    pub(super) code: RefCell<Code>,
    pub(super) unwritten: RefCell<Unwritten>,
    /// The memories whose verification a read found to be dated in the future.
    pub(super) early: RefCell<BTreeSet<MemoryId>>,
    pub(super) has_seen_a_change: bool,
}

/// A file, the part of it that is watched, and the fingerprints that this was compared with.
type Comparison = (PathBuf, String, Vec<Digest>);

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
    pub worktree: Option<Arc<Worktree>>,
    pub path: PathBuf,
}

impl Location {
    /// A path that is missing may have been typed in another letter case, where that was the same.
    pub fn within(worktree: Arc<Worktree>, relative: &Path) -> Self {
        let mut path = worktree.root.join(relative);
        if relative.is_relative()
            && !path.exists()
            && let Some(real) = as_on_disk(&worktree.root, &relative.to_string_lossy())
        {
            path = worktree.root.join(real);
        }
        Self { worktree: Some(worktree), path }
    }

    /// The regular file that the path leads to, which no link or `..` takes out of its project.
    pub fn file(&self) -> std::result::Result<(PathBuf, Metadata), FileError> {
        let real = vouchsafe_platform::real_path(&self.path)?;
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

impl Transaction<'_> {
    pub(super) fn look_at_watch(&self, id: MemoryId, watch: &Watch) -> Result<Look> {
        let mut look = Look::of(SourceState::Unchecked);
        let Some(location) = self.location(id, watch)? else { return Ok(look) };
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
        Ok(Look { worktree: location.worktree, ..look })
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
        Ok(self.worktree_of(project, Some(id))?.map(|found| Location::within(found, path)))
    }

    /// Where a Candidate was proposed, if its file is still as it was there. The owner vouches for
    /// what the agent saw, whichever branch their own terminal is on.
    pub(super) fn location_of_proposal(
        &self,
        id: MemoryId,
        watch: &Watch,
    ) -> Result<Option<Location>> {
        let Some(project) = &watch.project else { return self.location(id, watch) };
        let there = self.first_worktree(project, self.local().watched_in(id)?)?;
        let there =
            there.map(|found| Location::within(found, Reference::of(&watch.of).path.as_ref()));
        let is_as_proposed = |location: &Location| {
            let state = location.file().and_then(|(real, _)| state_of(&real, watch));
            state.is_ok_and(|state| state == SourceState::Same)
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
    ) -> Result<Option<Arc<Worktree>>> {
        if let Some(own) = self.own_worktree(project)? {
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

    /// The worktree that this process works in, if it is of `project`.
    pub(super) fn own_worktree(&self, project: &ProjectId) -> Result<Option<Arc<Worktree>>> {
        let Sources { elsewhere, named, workplaces, .. } = self.sources;
        self.first_worktree(project, elsewhere.borrow().iter().chain(named).chain(workplaces))
    }

    pub(super) fn first_worktree(
        &self,
        project: &ProjectId,
        folders: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<Option<Arc<Worktree>>> {
        let project = self.projects().canonical(project);
        for folder in folders {
            let found = self.cached_worktree_at(folder.as_ref())?;
            if let Some(found) = found.filter(|found| found.is_of(&project)) {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// Notes where a fact is checked for a caller that has no worktree. Confirming it for another
    /// worktree, from Review, does not move that.
    pub(super) fn note_checked_in(&self, id: MemoryId, place: &Path) -> Result<()> {
        if self.sources.elsewhere.borrow().is_none() {
            self.local().set_watched_in(id, &place.to_string_lossy())?;
        }
        Ok(())
    }
}

fn state_of(file: &Path, watch: &Watch) -> std::result::Result<SourceState, FileError> {
    let contents = read(file)?;
    let is_same = match Reference::of(&watch.of).pointer {
        None => contents.matches_any(&watch.fingerprints),
        Some(pointer) => match contents.fingerprint_of_value(file, pointer) {
            Ok(present) => watch.fingerprints.contains(&present),
            Err(NoValue::Missing) => return Ok(SourceState::Gone),
            Err(NoValue::Unparsed) => return Ok(SourceState::Unchecked),
        },
    };
    Ok(if is_same { SourceState::Same } else { SourceState::Changed })
}

impl Sources {
    /// What was looked up for the last transaction is no longer taken on trust.
    pub fn begin_transaction(&self) {
        self.transaction.set(self.transaction.get() + 1);
    }

    /// Does `work` as if this process were in `folder`.
    pub fn in_worktree<T>(&self, folder: &str, work: impl FnOnce() -> T) -> T {
        let earlier = self.elsewhere.replace(Some(folder.into()));
        let outcome = work();
        self.elsewhere.replace(earlier);
        outcome
    }

    fn compare(
        &self,
        file: PathBuf,
        stamp: FileStamp,
        watch: &Watch,
    ) -> std::result::Result<SourceState, FileError> {
        let part = Reference::of(&watch.of).anchor.to_owned();
        let key = (file, part, watch.fingerprints.iter().map(|known| known.hash).collect());
        let mut compared = self.compared.borrow_mut();
        if let Some((_, state)) = compared.get(&key).filter(|(then, _)| *then == stamp) {
            return Ok(*state);
        }
        let is_settled = stamp.is_settled();
        let state = state_of(&key.0, watch)?;
        if compared.len() >= MAX_REMEMBERED {
            compared.clear();
        }
        if is_settled {
            compared.insert(key, (stamp, state));
        }
        Ok(state)
    }
}
