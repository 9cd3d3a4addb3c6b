//! Reads real files through the crate's one entry point.
#![cfg(test)]

mod files;
mod jsonl;
mod properties;
mod rules;

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;
use vouchsafe_files::{Reading, read_paths};

struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        for (name, text) in files {
            folder.write(name, text);
        }
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> Reading {
        read_paths(&[self.path(name)])
    }
}

fn read(name: &str, bytes: impl AsRef<[u8]>) -> Reading {
    let folder = Folder::with(&[]);
    folder.write(name, bytes);
    folder.read(name)
}

fn facts(reading: &Reading) -> Vec<&str> {
    reading.entries.iter().map(|entry| entry.fields["fact"].as_str().unwrap()).collect()
}

/// Each as `FILE:LINE why`, without the folder.
fn left_out(reading: &Reading) -> Vec<String> {
    let name = |place: &str| place.rsplit(['/', '\\']).next().unwrap().to_owned();
    reading.left_out.iter().map(|it| format!("{} {}", name(&it.place), it.why)).collect()
}
