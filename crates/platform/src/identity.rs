//! What tells one file from another, whatever its name.

use std::fs::Metadata;
use std::path::Path;
use std::time::UNIX_EPOCH;

/// Differs for a new folder made at the path of an old one, and stays when a folder is renamed. It
/// ends in `-0` where the file system cannot promise the first.
pub fn birth(path: &Path) -> String {
    let Ok(metadata) = path.metadata() else { return String::new() };
    #[cfg(unix)]
    return format!("{}-{}", std::os::unix::fs::MetadataExt::ino(&metadata), created(&metadata));
    #[cfg(windows)]
    match crate::windows::file_number(path) {
        // Windows gives a new file the time of creation of one that just had its name, and tools
        // that copy keep that time too.
        Some(number) if number.is_never_reused => format!("{}-v{}", number.index, number.volume),
        number => format!("{}-{}", number.map_or(0, |it| it.index), created(&metadata)),
    }
}

/// Whether `noted` is the [`birth`] of what is at `path`.
pub fn has_birth(path: &Path, noted: &str) -> bool {
    // On Windows, 0.1.0 noted only the time.
    let is_by_time = || path.metadata().is_ok_and(|it| noted == format!("0-{}", created(&it)));
    noted == birth(path) || cfg!(windows) && is_by_time()
}

fn created(metadata: &Metadata) -> u128 {
    let since = metadata.created().ok().and_then(|at| at.duration_since(UNIX_EPOCH).ok());
    since.unwrap_or_default().as_nanos()
}

/// Whether a file has hard links, from which a new file in its place would part it.
pub fn has_other_names(path: &Path) -> bool {
    #[cfg(unix)]
    return path.metadata().is_ok_and(|file| std::os::unix::fs::MetadataExt::nlink(&file) > 1);
    #[cfg(windows)]
    crate::windows::file_number(path).is_some_and(|number| number.names > 1)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_folder_keeps_its_birth_through_changes_and_no_other_has_it() {
        let scratch = tempfile::tempdir().unwrap();
        let [one, other, moved] = ["one", "other", "moved"].map(|name| scratch.path().join(name));
        [&one, &other].into_iter().for_each(|folder| fs::create_dir(folder).unwrap());
        let born = birth(&one);
        fs::write(one.join("notes.md"), "").unwrap();
        fs::rename(&one, &moved).unwrap();
        fs::create_dir(&one).unwrap();
        assert!(has_birth(&moved, &born) && !has_birth(&one, &born) && !has_birth(&other, &born));
    }

    #[test]
    fn a_birth_that_the_first_release_noted_on_windows_still_holds_there() {
        let folder = tempfile::tempdir().unwrap();
        let noted = format!("0-{}", created(&folder.path().metadata().unwrap()));
        assert_eq!(has_birth(folder.path(), &noted), cfg!(windows));
    }

    #[test]
    fn a_hard_link_is_another_name() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("AGENTS.md");
        fs::write(&file, "").unwrap();
        assert!(!has_other_names(&file));
        fs::hard_link(&file, folder.path().join("CLAUDE.md")).unwrap();
        assert!(has_other_names(&file));
    }
}
