//! AI tools name a project's folder after its path, with `-` for all but letters and digits.

use std::fs;
use std::path::{Path, PathBuf};

/// The slug of a path.
pub fn slug_of(path: &str) -> String {
    let units = path.encode_utf16().map(|unit| u8::try_from(unit).unwrap_or_default());
    units.map(|byte| if byte.is_ascii_alphanumeric() { byte.into() } else { '-' }).collect()
}

/// The folders below `folder` whose path from there has this slug.
pub fn spelt_below(folder: &Path, slug: &str) -> Vec<PathBuf> {
    let spelt = |child: PathBuf| {
        let name = slug_of(&child.file_name()?.to_string_lossy());
        match slug.strip_prefix(&name)? {
            "" => child.is_dir().then(|| vec![child]),
            rest => Some(spelt_below(&child, rest.strip_prefix('-')?)),
        }
    };
    children(folder).filter_map(spelt).flatten().collect()
}

/// What a folder holds. Nothing, if it cannot be read.
pub fn children(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}
