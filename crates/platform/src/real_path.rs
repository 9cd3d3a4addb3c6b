//! One spelling for each file, so that paths can be compared.

use std::io;
use std::path::{Path, PathBuf};

/// The absolute path with every link followed. On Windows it is in the usual form however long it
/// is, since a path that began with `\\?\` would not count as inside its own folder.
pub fn real_path(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    let real = std::fs::canonicalize(path)?;
    let usual = real.to_str().filter(|_| cfg!(windows)).and_then(in_usual_form);
    Ok(usual.map_or(real, PathBuf::from))
}

/// Nothing, if that form would name another file, as it would for `NUL` or `notes.`.
fn in_usual_form(verbatim: &str) -> Option<String> {
    let rest = verbatim.strip_prefix(r"\\?\")?;
    let (usual, names) = match rest.strip_prefix(r"UNC\") {
        Some(share) => (format!(r"\\{share}"), share),
        None => (rest.to_owned(), rest.get(1..)?.strip_prefix(r":\")?),
    };
    names.split_terminator('\\').all(is_ordinary).then_some(usual)
}

fn is_ordinary(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).trim_end().to_ascii_uppercase();
    let is_a_device = matches!(
        stem.as_bytes(),
        b"CON"
            | b"PRN"
            | b"AUX"
            | b"NUL"
            | [b'C', b'O', b'M', b'1'..=b'9']
            | [b'L', b'P', b'T', b'1'..=b'9']
    );
    !is_a_device && !name.ends_with(['.', ' '])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_names_the_same_file_is_respelt() {
        let long = format!(r"\\?\C:\{}", r"node_modules\".repeat(25));
        for (verbatim, usual) in [
            (&*long, Some(&long[4..])),
            (r"\\?\C:\", Some(r"C:\")),
            (r"\\?\C:\work\console.rs", Some(r"C:\work\console.rs")),
            (r"\\?\UNC\wsl.localhost\Debian\app", Some(r"\\wsl.localhost\Debian\app")),
            (r"\\?\C:\work\nul.txt", None),
            (r"\\?\C:\work\Com1", None),
            (r"\\?\C:\notes.\a", None),
            (r"\\?\Volume{1}\work", None),
        ] {
            assert_eq!(in_usual_form(verbatim).as_deref(), usual, "{verbatim}");
        }
    }

    #[test]
    fn a_long_path_is_inside_its_folder() {
        let folder = tempfile::tempdir().unwrap();
        let deep = folder.path().join(PathBuf::from_iter(["node_modules"; 25]));
        std::fs::create_dir_all(&deep).unwrap();
        let real = real_path(deep).unwrap();
        assert!(real.is_dir() && real.starts_with(real_path(&folder).unwrap()));
    }
}
