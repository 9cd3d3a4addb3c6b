//! Wakes a task when files change. It watches their folders, since editors save by replacing.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use notify::event::{AccessKind, AccessMode};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};
use tokio::sync::Notify;
use vouchsafe_platform::lock;

/// How often files are looked at when the system will not watch them all.
pub(crate) const SLOW_CHECKS: Duration = Duration::from_secs(60);

#[derive(Default)]
struct Shared {
    wanted: Mutex<BTreeSet<PathBuf>>,
    stirred: Notify,
}

impl Shared {
    /// Whether an event is about a wanted path, a folder on the way to one, or a file in one.
    fn concerns(&self, event: &Event) -> bool {
        let is_read = matches!(event.kind, EventKind::Access(kind) if kind != AccessKind::Close(AccessMode::Write));
        let wanted = lock(&self.wanted);
        let is_wanted = |path: &PathBuf| {
            wanted.range(path.clone()..).next().is_some_and(|next| next.starts_with(path))
                || path.parent().is_some_and(|folder| wanted.contains(folder))
        };
        event.need_rescan() || !is_read && event.paths.iter().any(is_wanted)
    }
}

#[derive(Default)]
pub(crate) struct Watcher {
    shared: Arc<Shared>,
    system: Option<RecommendedWatcher>,
    folders: BTreeSet<PathBuf>,
    is_slow: bool,
}

impl Watcher {
    /// Watches these files, and what is directly in those that are folders, in place of any
    /// before. They need not exist. Call it before each look at them: a folder that was deleted
    /// and made again is only then watched again.
    pub fn watch(&mut self, paths: BTreeSet<PathBuf>) {
        let nearest =
            |path: &PathBuf| Some(path.ancestors().find(|part| part.is_dir())?.to_owned());
        let folders: BTreeSet<PathBuf> = paths.iter().filter_map(nearest).collect();
        *lock(&self.shared.wanted) = paths;
        if folders.is_empty() {
            (self.system, self.is_slow) = (None, false);
        } else {
            self.system = self.system.take().or_else(|| self.start());
            self.is_slow = self.system.as_mut().is_none_or(|system| {
                self.folders.difference(&folders).for_each(|gone| drop(system.unwatch(gone)));
                let watch = |folder: &PathBuf| system.watch(folder, RecursiveMode::NonRecursive);
                folders.iter().map(watch).filter(Result::is_err).count() > 0
            });
        }
        self.folders = folders;
    }

    fn start(&self) -> Option<RecommendedWatcher> {
        let shared = Arc::clone(&self.shared);
        notify::recommended_watcher(move |event: notify::Result<Event>| {
            if event.map_or(true, |event| shared.concerns(&event)) {
                shared.stirred.notify_one();
            }
        })
        .ok()
    }

    /// Whether the system has run out of watches, so that changes are only noticed by slow checks.
    pub fn is_slow(&self) -> bool {
        self.is_slow
    }

    /// Waits until something may have changed since it last returned.
    pub async fn stirred(&self) {
        match self.is_slow {
            true => drop(tokio::time::timeout(SLOW_CHECKS, self.shared.stirred.notified()).await),
            false => self.shared.stirred.notified().await,
        }
    }
}
