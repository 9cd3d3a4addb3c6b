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
use crate::server::NAME;

const BYTE_ORDER_MARK: char = '\u{feff}';
const BACKUP_SUFFIX: &str = ".vouchsafe-backup";
/// Claude Code has kept whole conversations in its settings.
const MAX_FILE_MEGABYTES: u64 = 64;

#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "ClientChange")]
pub struct Change {
    pub file: String,
    /// Where the user's own contents are kept. Nothing, if all of the file is ours.
    pub backup: Option<String>,
}

pub(crate) struct ConfigFile {
    pub path: PathBuf,
    /// As it was read, if it exists.
    contents: Option<String>,
    /// What is to be written.
    draft: Option<String>,
    is_to_go: bool,
    /// Whether its backup, or the lack of one, already says what the user had.
    keeps_backup: bool,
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
        Ok(Self {
            path: path.to_owned(),
            contents,
            draft: None,
            is_to_go: false,
            keeps_backup: false,
        })
    }

    /// Whether it could hold something of ours, in any encoding. One that cannot be read could.
    pub fn mentions_us(path: &Path) -> bool {
        let mentions = |mut bytes: Vec<u8>| {
            bytes.retain(|byte| *byte != 0);
            String::from_utf8_lossy(&bytes).contains(NAME)
        };
        bytes_of(path).map_or(path.is_file(), |bytes| bytes.is_some_and(mentions))
    }

    pub fn exists(&self) -> bool {
        self.contents.is_some()
    }

    /// As it was read, to the byte.
    pub fn saved(&self) -> &str {
        self.contents.as_deref().unwrap_or_default()
    }

    /// [`Self::text`], before any edit.
    pub fn saved_text(&self) -> &str {
        self.saved().trim_start_matches(BYTE_ORDER_MARK)
    }

    /// Without a byte order mark, which some editors add and some clients choke on.
    pub fn text(&self) -> &str {
        let text = self.draft.as_ref().or(self.contents.as_ref());
        text.map_or("", |text| text.trim_start_matches(BYTE_ORDER_MARK))
    }

    pub fn parse<T>(&self, parse: impl FnOnce(&str) -> Parsed<T>) -> Result<T> {
        parse(self.text()).map_err(|error| error.in_file(&self.path))
    }

    /// Changes the text, but not yet the file.
    pub fn edit(&mut self, edit: impl FnOnce(&str) -> Parsed<String>) -> Result<()> {
        self.draft = Some(self.parse(edit)?);
        Ok(())
    }

    /// Has [`Self::save`] write these very bytes.
    pub fn set(&mut self, contents: String) {
        self.draft = Some(contents);
    }

    /// The same, behind the byte order mark that the file may have.
    pub fn set_keeping_its_mark(&mut self, text: &str) {
        let mark = &self.saved()[..self.saved().len() - self.saved_text().len()];
        self.draft = Some([mark, text].concat());
    }

    /// Has [`Self::save`] make no backup.
    pub fn keep_backup(&mut self) {
        self.keeps_backup = true;
    }

    /// The file as it was before we changed it.
    pub fn as_backed_up(&self) -> Option<Self> {
        let backup = Self::read(&backup_of(&self.path)).ok().filter(Self::exists)?;
        Some(Self { path: self.path.clone(), ..backup })
    }

    /// Has [`Self::save`] remove the file, which is ours alone and so needs no backup.
    pub fn remove(&mut self) {
        self.is_to_go = true;
    }

    /// Writes the edits, if they change anything.
    pub fn save(&self) -> Result<Option<Change>> {
        // Profiles may be links to one file, which has then been written already.
        let is_there = |text: &str| fs::read(&self.path).is_ok_and(|now| now == text.as_bytes());
        let text = self.draft.as_deref().filter(|text| !self.is_to_go && !is_there(text));
        if text.is_none() && !(self.is_to_go && self.path.exists()) {
            return Ok(None);
        }
        self.replace(text)?;
        let backup = Some(backup_of(&self.path)).filter(|it| self.exists() && it.exists());
        let backup = backup.filter(|_| text.is_some()).as_deref().map(shown);
        Ok(Some(Change { file: shown(&self.path), backup }))
    }

    /// Without a text, it removes the file.
    fn replace(&self, text: Option<&str>) -> Result<()> {
        let (path, old) = (&self.path, self.contents.as_ref().map(String::as_bytes));
        let unwritable = |error: io::Error| {
            Error::from(ClientsRefusal::Unwritable { file: shown(path), cause: error.into() })
        };
        path.parent().map_or(Ok(()), fs::create_dir_all).map_err(unwritable)?;
        if let Some(old) = old.filter(|_| text.is_some() && !self.keeps_backup) {
            replace_file(&backup_of(path), old).map_err(unwritable)?;
        }
        // A client that is running may write its own file at any time.
        if bytes_of(path).map_err(unwritable)?.as_deref() != old {
            return Err(ClientsRefusal::ChangedMeanwhile { file: shown(path) }.into());
        }
        let written = match text {
            None => fs::remove_file(path),
            Some(text) if has_other_names(path) => fs::write(path, text),
            Some(text) => replace_file(path, text.as_bytes()),
        };
        written.map_err(unwritable)
    }
}

pub(crate) fn backup_of(file: &Path) -> PathBuf {
    let mut path = file.as_os_str().to_owned();
    path.push(BACKUP_SUFFIX);
    path.into()
}

/// A new file in its place would part it from its hard links. The backup covers a crash instead.
fn has_other_names(path: &Path) -> bool {
    vouchsafe_platform::has_other_names(path)
        && path.metadata().is_ok_and(|file| !file.permissions().readonly())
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
