//! Reads real files through the crate's one entry point.
#![cfg(test)]

mod files;
mod following;
mod found;
mod lists;
mod memories;
mod misread;
mod projects;
mod properties;
mod rules;
mod tables;
mod undo;
mod vault;

use std::fs;
use std::ops::ControlFlow;
use std::path::PathBuf;

use serde_json::{Value, json};
use tempfile::TempDir;
use vouchsafe_core::owner::import::{ImportRow, Skipped};
use vouchsafe_files::{FileRead, Input, Item, Progress, read_input};

#[derive(Debug, Default)]
struct Reading {
    entries: Vec<ImportRow>,
    left_out: Vec<Skipped>,
    files: Vec<FileRead>,
}

impl Reading {
    fn of(input: &Input) -> Self {
        let mut reading = Self::default();
        read_input(input, &Progress::default(), |item| {
            match item {
                Item::Row(row) => reading.entries.push(*row),
                Item::LeftOut(left_out) => reading.left_out.push(left_out),
                Item::File(file) => reading.files.push(file),
            }
            ControlFlow::Continue(())
        });
        reading
    }

    /// A field of each entry as text, or nothing where it is absent.
    fn all(&self, field: &str) -> Vec<String> {
        let text = |value: &Value| value.as_str().map_or(value.to_string(), Into::into);
        self.entries.iter().map(|it| fields(it).get(field).map(text).unwrap_or_default()).collect()
    }

    fn dates(&self) -> Vec<String> {
        let shown = |date| jiff::Timestamp::from_millisecond(date).unwrap().to_string();
        self.entries.iter().map(|it| it.date.map(shown).unwrap_or_default()).collect()
    }

    fn lines(&self) -> Vec<usize> {
        self.entries
            .iter()
            .map(|it| it.place.rsplit(':').next().unwrap().parse().unwrap())
            .collect()
    }
}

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
        Reading::of(&Input { paths: vec![self.path(name)], ..Input::default() })
    }
}

fn read(name: &str, bytes: impl AsRef<[u8]>) -> Reading {
    let folder = Folder::with(&[]);
    folder.write(name, bytes);
    folder.read(name)
}

fn paste(text: &str) -> Reading {
    Reading::of(&Input { text: Some(text.into()), ..Input::default() })
}

/// The fields of its draft that have a value.
fn fields(row: &ImportRow) -> Value {
    fn without_nulls(value: &mut Value) {
        let Value::Object(fields) = value else { return };
        fields.retain(|_, value| !value.is_null());
        fields.values_mut().for_each(without_nulls);
    }
    let mut fields = json!(row.draft);
    without_nulls(&mut fields);
    fields
}

fn facts(reading: &Reading) -> Vec<&str> {
    reading.entries.iter().map(|entry| entry.draft.fact.as_str()).collect()
}

/// Each as `FILE:LINE why`, without the folder.
fn left_out(reading: &Reading) -> Vec<String> {
    let name = |place: &str| place.rsplit(['/', '\\']).next().unwrap().to_owned();
    reading.left_out.iter().map(|it| format!("{} {}", name(&it.place), it.why)).collect()
}
