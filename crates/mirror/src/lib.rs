//! Memories kept as files: the Markdown mirror, and the block in rule files. `docs/files.md` has
//! their formats. Any process may work on them; a lock in the vault makes them take turns.

mod disk;
mod mirror;
mod rules;

use std::collections::BTreeSet;
use std::fs::File;
use std::path::PathBuf;

#[doc(hidden)] // For the fuzzers.
pub use mirror::run_pass;
pub use mirror::{
    MirrorPause, MirrorReport, MirrorStatus, Resumption, decide_on_deletions, disable_mirror,
    enable_mirror, mirror_status, sync_mirror,
};
pub use rules::ended::forget_project;
pub use rules::{
    RuleFile, RulesPreview, RulesWritten, preview_rules, rule_files, stop_rules, usual_rule_file,
    write_rules,
};
use vouchsafe_core::owner::Owner;
use vouchsafe_core::{Error, Result};

const LOCK_FILE: &str = "files.lock";

/// Notices new lines in the files that facts follow, and brings the mirror and the rule files up to
/// date. What stands in the way of one is kept for its
/// status. Returns whether a page could not be written.
pub fn keep_up(owner: &mut Owner) -> Result<bool> {
    // The pass over the rule files says why one cannot be written.
    rules::ended::remove_blocks(owner).ok();
    let noticed = owner.notice_lines();
    let has_failed = mirror::keep_up(owner);
    rules::keep_up(owner).and(noticed).and(has_failed)
}

/// The files and folders whose changes call for [`keep_up`]. None, if there is nothing to keep.
pub fn paths_to_watch(owner: &mut Owner) -> Result<BTreeSet<PathBuf>> {
    let rule_files = owner.kept_rule_files()?.into_iter().map(|file| file.path);
    Ok(rule_files.chain(mirror::folders(owner)?).chain(owner.followed_paths()?).collect())
}

/// Waits for the lock, which is held until the file is dropped.
fn lock_files(owner: &Owner) -> Result<File> {
    let lock = File::create(owner.home().join(LOCK_FILE)).map_err(Error::unavailable)?;
    lock.lock().map_err(Error::unavailable)?;
    Ok(lock)
}

/// Never zero, which stands for "unknown".
fn hash<Part: AsRef<[u8]>>(parts: impl IntoIterator<Item = Part>) -> i64 {
    let mut hasher = blake3::Hasher::new();
    for part in parts {
        hasher.update(part.as_ref()).update(&[0]);
    }
    let mut bytes = [0; 8];
    bytes.copy_from_slice(&hasher.finalize().as_bytes()[..8]);
    i64::from_le_bytes(bytes) | 1
}
