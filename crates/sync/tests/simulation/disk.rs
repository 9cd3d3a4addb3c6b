//! A vault's files, as a backup or a crash finds them.

use std::fs;
use std::path::PathBuf;

use crate::common::Laptop;

pub struct Files(Vec<(PathBuf, Vec<u8>)>);

impl Files {
    pub fn of(laptop: &Laptop) -> Self {
        // SQLite's shared memory holds no content, and Windows keeps it locked.
        let kept = paths(laptop).filter(|path| !path.to_string_lossy().ends_with("-shm"));
        Self(kept.map(|path| (path.clone(), fs::read(path).unwrap())).collect())
    }

    pub fn backup(laptop: &mut Laptop) -> Self {
        laptop.vault = None;
        let files = Self::of(laptop);
        laptop.open();
        files
    }

    /// Closes the vault, and opens it again with exactly these files.
    pub fn put_back(&self, laptop: &mut Laptop) {
        laptop.vault = None;
        paths(laptop).for_each(|path| fs::remove_file(path).unwrap());
        self.0.iter().for_each(|(path, bytes)| fs::write(path, bytes).unwrap());
        laptop.open();
    }

    pub fn texts(&self) -> impl Iterator<Item = std::borrow::Cow<'_, str>> {
        self.0.iter().map(|(_, bytes)| String::from_utf8_lossy(bytes))
    }
}

fn paths(laptop: &Laptop) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(laptop.folder.path()).unwrap().map(|entry| entry.unwrap().path())
}
