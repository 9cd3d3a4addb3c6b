//! What a process keeps from one read to the next, so that checking a fact costs little more than
//! asking the system about its files.

use std::cell::RefMut;
use std::collections::{BTreeMap, HashMap};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use vouchsafe_crdt::MemoryId;
use vouchsafe_platform::FileStamp;
use vouchsafe_store::{Sighting, Snapshot, Watched};

use super::check::MAX_REMEMBERED;
use crate::Result;
use crate::project::{Worktree, repository_at};
use crate::tx::Transaction;

/// For what decides a checkout's project besides its own configuration, such as the user's.
const WORKTREES_KEPT_FOR: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Cache {
    /// The transaction for which it was last found to be true.
    checked_for: Option<u64>,
    /// What the vault held then. Nothing in a write, whose own changes would outdate it.
    snapshot: Option<Snapshot>,
    watched: HashMap<i64, Arc<Watched>>,
    sightings: BTreeMap<MemoryId, Arc<[Sighting]>>,
    folders: HashMap<OsString, Folder>,
}

struct Folder {
    worktree: Option<Arc<Worktree>>,
    /// Its git configuration. Without one, it is looked at anew in each transaction.
    config: Option<(PathBuf, FileStamp)>,
    looked_at: Instant,
}

impl Folder {
    fn still_holds(&self) -> bool {
        let (Some(worktree), Some((config, was))) = (&self.worktree, &self.config) else {
            return false;
        };
        self.looked_at.elapsed() < WORKTREES_KEPT_FOR
            && config.metadata().is_ok_and(|now| FileStamp::of(&now) == *was)
            && worktree.root.join(".git").exists()
    }
}

impl Transaction<'_> {
    fn cache(&self) -> Result<RefMut<'_, Cache>> {
        let (mut cache, transaction) =
            (self.sources.cache.borrow_mut(), self.sources.transaction.get());
        if cache.checked_for != Some(transaction) {
            let snapshot = self.index().snapshot()?;
            if snapshot.is_none() || snapshot != cache.snapshot {
                *cache = Cache { snapshot, ..Cache::default() };
            }
            cache.folders.retain(|_, folder| folder.still_holds());
            cache.checked_for = Some(transaction);
        }
        Ok(cache)
    }

    pub(super) fn watched_at(&self, row: i64) -> Result<Option<Arc<Watched>>> {
        let mut cache = self.cache()?;
        if let Some(known) = cache.watched.get(&row) {
            return Ok(Some(Arc::clone(known)));
        }
        let watched = self.index().watched_at(row)?.map(Arc::new);
        if cache.snapshot.is_some() && cache.watched.len() < MAX_REMEMBERED {
            cache.watched.extend(watched.clone().map(|watched| (row, watched)));
        }
        Ok(watched)
    }

    pub(super) fn sightings(&self, id: MemoryId) -> Result<Arc<[Sighting]>> {
        let mut cache = self.cache()?;
        if let Some(known) = cache.sightings.get(&id) {
            return Ok(Arc::clone(known));
        }
        let sightings: Arc<[_]> = self.local().sightings(id)?.into();
        if cache.snapshot.is_some() && cache.sightings.len() < MAX_REMEMBERED {
            cache.sightings.insert(id, Arc::clone(&sightings));
        }
        Ok(sightings)
    }

    /// As [`Transaction::worktree_at`].
    pub(super) fn cached_worktree_at(&self, folder: &Path) -> Result<Option<Arc<Worktree>>> {
        let mut cache = self.cache()?;
        if let Some(known) = cache.folders.get(folder.as_os_str()) {
            return Ok(known.worktree.clone());
        }
        let worktree = self.worktree_at(folder)?.map(Arc::new);
        let config = worktree.as_ref().filter(|_| cache.snapshot.is_some()).and_then(|worktree| {
            let file = repository_at(&worktree.root)?.config_file();
            let stamp = FileStamp::of(&file.metadata().ok()?);
            Some((file, stamp))
        });
        let known = Folder { worktree: worktree.clone(), config, looked_at: Instant::now() };
        cache.folders.insert(folder.into(), known);
        Ok(worktree)
    }
}
