//! Reads and edits the bridge's entry in a file's text, leaving the rest of the text as it is.

mod allowed;
mod hooks;
mod json;
mod outline;
mod toml;
mod tree;

use std::path::Path;

pub(crate) use allowed::{may_allow_reading, with_reading_allowed, without_reading_allowed};
pub(crate) use hooks::Layout;
pub(crate) use json::{Json, Shape};
pub(crate) use outline::{Outline, is_laid_out_like};
pub(crate) use toml::{Toml, without_trust};
pub(crate) use tree::Dialect;
use vouchsafe_core::Error;
use vouchsafe_core::refusal::ClientsRefusal;
use vouchsafe_core::refusal::clients::ConfigMistake;

use crate::file::shown;
use crate::server::ServerEntry;

/// What is wrong with a text, and where.
#[derive(Debug, PartialEq)]
pub(crate) struct ParseError {
    pub line: usize,
    pub mistake: ConfigMistake,
    /// The key at fault, or what the parser said.
    pub detail: String,
}

impl ParseError {
    /// A mistake just after the text `before`.
    pub fn after(before: &[u8], mistake: ConfigMistake, detail: &str) -> Self {
        let line = 1 + before.iter().filter(|byte| **byte == b'\n').count();
        Self { line, mistake, detail: detail.into() }
    }

    pub fn in_file(self, path: &Path) -> Error {
        let Self { line, mistake, detail } = self;
        ClientsRefusal::Malformed { file: shown(path), line, mistake, detail }.into()
    }
}

pub(crate) type Parsed<T> = Result<T, ParseError>;

pub(crate) trait Format: Sync {
    fn entry(&self, text: &str) -> Parsed<Option<ServerEntry>>;
    /// Sets the entry's command and arguments, and switches it on. Its other keys stay.
    fn with_entry(&self, text: &str, entry: &ServerEntry) -> Parsed<String>;
    /// `original` is the text from before the entry was added, if that is known.
    fn without_entry(&self, text: &str, original: Option<&str>) -> Parsed<String>;
}

/// The keys with which clients switch a server off, and the values that do it.
const OFF_SWITCHES: [(&str, bool); 2] = [("disabled", true), ("enabled", false)];
