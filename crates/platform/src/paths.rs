//! Paths as people type them.

use std::path::{Path, PathBuf};

/// A path that no shell has read, with a leading `~` as the user's home folder.
pub fn as_typed(path: &Path) -> PathBuf {
    match (path.strip_prefix("~"), dirs::home_dir()) {
        (Ok(below_home), Some(home)) => home.join(below_home),
        _ => path.to_owned(),
    }
}
