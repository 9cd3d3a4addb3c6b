//! Why a whole file or folder is left out.

use std::io;
use std::path::Path;

use super::{LeftOut, MAX_DEPTH};

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error(
        "{0} is not a format that Vouchsafe reads yet: \
         it reads Markdown rule files and native JSONL"
    )]
    OtherFormat(&'static str),
    #[error("There is no such file or folder")]
    Missing,
    #[error("It could not be read: {0}")]
    Unreadable(io::Error),
    #[error("It is a pipe, socket or device: save its contents to a file and import that")]
    NotRegular,
    #[error("It is over 200 MB: split it into smaller files")]
    TooLarge,
    #[error("It is nested more than {MAX_DEPTH} levels deep")]
    TooDeep,
    #[error("Its text is not valid UTF-8, UTF-16 or Windows-1252: save it as UTF-8")]
    UnknownEncoding,
    #[error("It holds no facts")]
    NoFacts,
    #[error("The folder holds no Markdown rule files or native JSONL")]
    NoFiles,
    #[error("It is a link that leaves the imported folder: import it by its own name")]
    LinkLeavesFolder,
}

impl Refusal {
    pub fn of(self, path: &Path) -> LeftOut {
        LeftOut { place: path.display().to_string(), why: self.to_string() }
    }
}

impl From<io::Error> for Refusal {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::Missing,
            _ => Self::Unreadable(error),
        }
    }
}
