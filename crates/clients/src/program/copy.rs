//! The copy of the command in the vault, which clients start when its own place will not last.

use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};

use semver::Version;
use serde::{Deserialize, Serialize};
use vouchsafe_platform::{children, replace_file, replace_file_with};

const ORIGIN: &str = "origin.json";
const SET_ASIDE: &str = "old";

/// An installed command, as it was when it was last looked at.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Origin {
    path: PathBuf,
    version: String,
    bytes: u64,
    modified: SystemTime,
    owner: u32,
}

impl Origin {
    pub fn of(path: &Path, version: &str) -> io::Result<Self> {
        let file = path.metadata()?;
        let (path, version) = (path.to_owned(), version.to_owned());
        #[cfg(unix)]
        let owner = std::os::unix::fs::MetadataExt::uid(&file);
        #[cfg(not(unix))]
        let owner = 0;
        Ok(Self { path, version, bytes: file.len(), modified: file.modified()?, owner })
    }

    fn is_newer_than(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|it| Version::parse(&it.version).ok());
        own > others
    }
}

pub(super) struct LastingCopy {
    pub path: PathBuf,
}

impl LastingCopy {
    pub fn in_vault(vault: &Path) -> Self {
        Self { path: vault.join("bin").join(super::bridge_name()) }
    }

    /// Takes `offered`, unless the copy is that already, or is newer and from elsewhere: npx's cache
    /// or a plugin may be older than the vault.
    pub fn keep(&self, offered: &Origin) -> io::Result<()> {
        let is_alike = match self.origin().filter(|_| self.path.is_file()) {
            Some(present) if present == *offered => return Ok(()),
            Some(present) if present.path != offered.path => {
                let is_alike =
                    (&present.version, present.bytes) == (&offered.version, offered.bytes);
                if present.is_newer_than(offered) || is_alike && present.path.exists() {
                    return Ok(());
                }
                is_alike
            }
            _ => false,
        };
        if !is_alike {
            self.replace(&offered.path)?;
        }
        replace_file(&self.path.with_file_name(ORIGIN), &serde_json::to_vec(offered)?)
    }

    /// The command that it was copied from, if another has been installed there since. Not if that is
    /// another user's, as it may be in a temporary folder.
    pub fn upgraded_origin(&self) -> Option<PathBuf> {
        let then = self.origin()?;
        let now = Origin::of(&then.path, &then.version).ok()?;
        // One that has become a link to the copy would have it start itself without end.
        let is_the_copy = vouchsafe_platform::real_path(&then.path).ok()
            == vouchsafe_platform::real_path(&self.path).ok();
        (now != then && now.owner == then.owner && !is_the_copy).then_some(then.path)
    }

    /// Those that are there. The folder may hold others, where the vault's is one of the user's.
    pub fn files(&self) -> Vec<PathBuf> {
        let is_set_aside = |file: &Path| {
            file.extension().is_some_and(|it| it == SET_ASIDE)
                && file.file_prefix() == self.path.file_prefix()
        };
        let all = self.path.parent().into_iter().flat_map(children);
        let is_ours = |it: &PathBuf| *it == self.path || it.ends_with(ORIGIN) || is_set_aside(it);
        all.filter(is_ours).collect()
    }

    fn origin(&self) -> Option<Origin> {
        serde_json::from_slice(&fs::read(self.path.with_file_name(ORIGIN)).ok()?).ok()
    }

    /// Bridges that are running keep the old file.
    fn replace(&self, program: &Path) -> io::Result<()> {
        let folder = self.path.parent().unwrap_or(&self.path);
        fs::create_dir_all(folder)?;
        for old in self.files().iter().filter(|it| it.extension().is_some_and(|it| it == SET_ASIDE))
        {
            fs::remove_file(old).ok();
        }
        let write = || {
            replace_file_with(&self.path, |draft| {
                #[cfg(unix)]
                draft.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
                io::copy(&mut fs::File::open(program)?, draft).map(drop)
            })
        };
        match write() {
            // Windows lets a running program be renamed, but not replaced.
            Err(error) if cfg!(windows) && error.kind() == io::ErrorKind::PermissionDenied => {
                let aside = self.path.with_extension(format!("{}.{SET_ASIDE}", std::process::id()));
                fs::rename(&self.path, &aside)?;
                write().or_else(|error| fs::rename(&aside, &self.path).and(Err(error)))
            }
            outcome => outcome,
        }
    }
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;

    struct Laptop(TempDir);

    impl Laptop {
        fn new() -> Self {
            Self(TempDir::new().unwrap())
        }

        fn copy(&self) -> LastingCopy {
            LastingCopy::in_vault(self.0.path())
        }

        fn install(&self, place: &str, contents: &str) -> PathBuf {
            let path = self.0.path().join(place);
            fs::write(&path, contents).unwrap();
            path
        }

        /// What the copy holds after that program has run.
        fn run(&self, program: &Path, version: &str) -> String {
            self.copy().keep(&Origin::of(program, version).unwrap()).unwrap();
            fs::read_to_string(self.copy().path).unwrap()
        }
    }

    #[test]
    fn an_older_program_from_elsewhere_does_not_take_the_copy_back() {
        let laptop = Laptop::new();
        let (plugin, npm) = (laptop.install("plugin", "nine"), laptop.install("npm", "ten"));
        assert_eq!(laptop.run(&plugin, "0.9.0"), "nine");
        assert_eq!(laptop.run(&npm, "0.10.0"), "ten");
        fs::remove_file(npm).unwrap();
        assert_eq!(laptop.run(&plugin, "0.9.0"), "ten");
        assert_eq!(laptop.run(&plugin, "0.10.0-rc.1"), "ten");
    }

    #[test]
    fn it_follows_its_own_origin_up_and_down() {
        let laptop = Laptop::new();
        let npm = laptop.install("npm", "two");
        laptop.run(&npm, "0.2.0");
        assert_eq!(laptop.copy().upgraded_origin(), None);
        for (contents, version) in [("three", "0.3.0"), ("one", "0.1.0")] {
            laptop.install("npm", contents);
            assert_eq!(laptop.copy().upgraded_origin().as_ref(), Some(&npm));
            assert_eq!(laptop.run(&npm, version), contents);
            assert_eq!(laptop.copy().upgraded_origin(), None);
        }
    }

    #[test]
    fn one_version_in_two_places_is_copied_once_and_the_place_that_is_left_is_followed() {
        let laptop = Laptop::new();
        let (first, second) = (laptop.install("node-20", "aaa"), laptop.install("node-22", "bbb"));
        laptop.run(&first, "0.2.0");
        assert_eq!(laptop.run(&second, "0.2.0"), "aaa");
        fs::remove_file(first).unwrap();
        assert_eq!(laptop.copy().upgraded_origin(), None);
        assert_eq!(laptop.run(&second, "0.2.0"), "aaa");
        laptop.install("node-22", "newer");
        assert_eq!(laptop.copy().upgraded_origin(), Some(second));
    }

    #[test]
    fn a_program_that_another_user_has_put_at_its_origin_is_no_upgrade() {
        let laptop = Laptop::new();
        let found = Origin::of(&laptop.install("tmp", "two"), "0.2.0").unwrap();
        laptop.copy().keep(&Origin { owner: found.owner + 1, ..found }).unwrap();
        laptop.install("tmp", "planted");
        assert_eq!(laptop.copy().upgraded_origin(), None);
    }

    #[test]
    fn a_copy_that_is_gone_or_of_unknown_origin_is_made_again() {
        let laptop = Laptop::new();
        let npm = laptop.install("npm", "two");
        laptop.run(&npm, "0.2.0");
        fs::remove_file(laptop.copy().path).unwrap();
        assert_eq!(laptop.run(&npm, "0.2.0"), "two");
        fs::write(laptop.copy().path, "one").unwrap();
        fs::write(laptop.copy().path.with_file_name(ORIGIN), "{\"pa").unwrap();
        assert_eq!(laptop.run(&npm, "0.2.0"), "two");
    }
}
