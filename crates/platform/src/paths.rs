//! Paths as people type them.

use std::path::{Path, PathBuf};

/// A path that no shell has read, with a leading `~` as the user's home folder.
pub fn as_typed(path: &Path) -> PathBuf {
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(below_home), Some(home)) => home.join(below_home),
        _ => path.to_owned(),
    }
}

/// Where programs keep what is to stay on this laptop. On Windows the variable is heeded, as
/// `USERPROFILE` is for the home folder.
pub fn data_folder() -> Option<PathBuf> {
    let named = std::env::var_os("LOCALAPPDATA").map(PathBuf::from);
    named.filter(|folder| cfg!(windows) && folder.is_absolute()).or_else(dirs::data_local_dir)
}

/// `relative`, which has `/` between its parts, in the letter case that it has below `root`. Nothing,
/// if it is not there, or could be either of two.
pub fn as_on_disk(root: &Path, relative: &str) -> Option<String> {
    let (mut folder, mut parts) = (root.to_owned(), Vec::new());
    for typed in relative.split('/') {
        let is_there = |name: &str| folder.join(name).symlink_metadata().is_ok();
        let (lower, upper) = (typed.to_lowercase(), typed.to_uppercase());
        let other_case = if lower == typed { &upper } else { &lower };
        let mut name = typed.to_owned();
        // Listing a folder is slow, and needless where the system itself tells cases apart.
        if !is_there(typed) || lower != upper && is_there(other_case) {
            let names = folder
                .read_dir()
                .ok()?
                .flatten()
                .filter_map(|it| it.file_name().into_string().ok());
            let alike = Vec::from_iter(names.filter(|name| name.to_lowercase() == lower));
            match alike.as_slice() {
                [only] => name.clone_from(only),
                _ if is_there(typed) => {}
                _ => return None,
            }
        }
        folder.push(&name);
        parts.push(name);
    }
    Some(parts.join("/"))
}
