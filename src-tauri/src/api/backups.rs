//! Backups, and restoring them.

use std::path::PathBuf;

use vouchsafe_core::crdt::MemoryId;
use vouchsafe_core::owner::backup::{AutomaticBackups, BackupMade};
use vouchsafe_core::owner::restore::{RestorePreview, Restored};

use super::mirror::in_full;

calls! {
    app;

    automatic_backups() -> AutomaticBackups { app.owner(|owner| owner.automatic_backups()) }
    back_up(path: PathBuf, may_replace: bool) -> BackupMade {
        app.owner(|owner| owner.back_up(&in_full(path)?, may_replace))
    }
    restore_preview(path: PathBuf) -> RestorePreview {
        app.owner(|owner| owner.restore_preview(&in_full(path)?))
    }
    restore_backup(path: PathBuf, shown: Vec<MemoryId>) -> Restored {
        app.owner(|owner| owner.restore_as_shown(&in_full(path)?, Some(&shown)))
    }
}
