//! A client's configuration file on disk, and the backup beside it.

use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::Serialize;
use ts_rs::TS;
use vouchsafe_core::refusal::ClientsRefusal;
use vouchsafe_core::refusal::clients::ConfigMistake;
use vouchsafe_core::{Error, Result};
use vouchsafe_platform::{read_at_most, replace_file};

use crate::format::{ParseError, Parsed};

const BACKUP_SUFFIX: &str = ".vouchsafe-backup";
/// Claude Code has kept whole conversations in its settings.
const MAX_FILE_MEGABYTES: u64 = 64;

#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "ClientChange")]
pub struct Change {
    pub file: String,
    /// Where the file's old contents were kept, unless it is new, or was ours alone and is gone.
    pub backup: Option<String>,
}

pub(crate) struct ConfigFile {
    pub path: PathBuf,
    /// As it was read, if it exists.
    contents: Option<String>,
    /// What is to be written.
    draft: Option<String>,
    is_to_go: bool,
}

impl ConfigFile {
    pub fn read(path: &Path) -> Result<Self> {
        let unreadable = |error: io::Error| ClientsRefusal::Unreadable {
            file: shown(path),
            cause: error.into(),
        };
        let contents = bytes_of(path).map_err(unreadable)?.map(String::from_utf8).transpose();
        let contents = contents.map_err(|error| {
            let before = &error.as_bytes()[..error.utf8_error().valid_up_to()];
            ParseError::after(before, ConfigMistake::NotUtf8, "").in_file(path)
        })?;
        Ok(Self { path: path.to_owned(), contents, draft: None, is_to_go: false })
    }

    /// Without a byte order mark, which some editors add and some clients choke on.
    pub fn text(&self) -> &str {
        let text = self.draft.as_ref().or(self.contents.as_ref());
        text.map_or("", |text| text.trim_start_matches('\u{feff}'))
    }

    pub fn parse<T>(&self, parse: impl FnOnce(&str) -> Parsed<T>) -> Result<T> {
        parse(self.text()).map_err(|error| error.in_file(&self.path))
    }

    /// Changes the text, but not yet the file.
    pub fn edit(&mut self, edit: impl FnOnce(&str) -> Parsed<String>) -> Result<()> {
        self.draft = Some(self.parse(edit)?);
        Ok(())
    }

    /// Takes out what `add` puts in. If nothing else has changed since the backup, the result is
    /// the very text from before. Otherwise `remove` makes it, given the backup if there is one.
    pub fn take_back(
        &mut self,
        add: impl Fn(&str) -> Parsed<String>,
        remove: impl Fn(&str, Option<&str>) -> Parsed<String>,
    ) -> Result<()> {
        let backup = self.as_backed_up();
        let before = backup.as_ref().map(Self::text);
        self.edit(|text| match before {
            Some(before) if add(before).as_deref() == Ok(text) => remove(before, None),
            _ => remove(text, before),
        })
    }

    /// The file as it was before our last change.
    pub fn as_backed_up(&self) -> Option<Self> {
        let backup = Self::read(&self.backup_path()).ok().filter(|it| it.contents.is_some())?;
        Some(Self { path: self.path.clone(), ..backup })
    }

    /// Has [`Self::save`] remove the file, which is ours alone and so needs no backup.
    pub fn remove(&mut self) {
        self.is_to_go = true;
    }

    /// Writes the edits, if they change anything.
    pub fn save(&self) -> Result<Option<Change>> {
        if self.is_to_go {
            let file = shown(&self.path);
            return match fs::remove_file(&self.path) {
                Ok(()) => Ok(Some(Change { file, backup: None })),
                Err(error) => Err(ClientsRefusal::Unwritable { file, cause: error.into() }.into()),
            };
        }
        // Profiles may be links to one file, which has then been written already.
        let is_there = |text: &str| fs::read(&self.path).is_ok_and(|now| now == text.as_bytes());
        let Some(text) = self.draft.as_deref().filter(|text| !is_there(text)) else {
            return Ok(None);
        };
        let backup = self.replace(text)?;
        Ok(Some(Change { file: shown(&self.path), backup: backup.as_deref().map(shown) }))
    }

    /// Returns where the old contents were kept, if there were any.
    fn replace(&self, text: &str) -> Result<Option<PathBuf>> {
        let (path, old) = (&self.path, self.contents.as_ref().map(String::as_bytes));
        let unwritable = |error: io::Error| {
            Error::from(ClientsRefusal::Unwritable { file: shown(path), cause: error.into() })
        };
        path.parent().map_or(Ok(()), fs::create_dir_all).map_err(unwritable)?;
        old.map_or(Ok(()), |old| replace_file(&self.backup_path(), old)).map_err(unwritable)?;
        // A client that is running may write its own file at any time.
        if bytes_of(path).map_err(unwritable)?.as_deref() != old {
            return Err(ClientsRefusal::ChangedMeanwhile { file: shown(path) }.into());
        }
        match has_other_names(path) {
            true => fs::write(path, text).map_err(unwritable)?,
            false => replace_file(path, text.as_bytes()).map_err(unwritable)?,
        }
        Ok(old.map(|_| self.backup_path()))
    }

    fn backup_path(&self) -> PathBuf {
        let mut path = self.path.clone().into_os_string();
        path.push(BACKUP_SUFFIX);
        path.into()
    }
}

/// A new file in its place would part it from its hard links. The backup covers a crash instead.
#[cfg(unix)]
fn has_other_names(path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    path.metadata().is_ok_and(|file| file.nlink() > 1 && !file.permissions().readonly())
}

#[cfg(not(unix))]
fn has_other_names(_: &Path) -> bool {
    false
}

pub(crate) fn shown(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}

fn bytes_of(path: &Path) -> io::Result<Option<Vec<u8>>> {
    match read_at_most(path, MAX_FILE_MEGABYTES) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        bytes => bytes.map(Some),
    }
}
