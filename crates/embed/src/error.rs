//! What can go wrong with the model. The service turns each into a refusal, which has the words.

use std::io;
use std::path::{Path, PathBuf};

pub type Result<T> = std::result::Result<T, ModelError>;

#[derive(Debug, thiserror::Error)]
#[error("{self:?}")]
pub enum ModelError {
    /// The name is neither a folder nor this version's model.
    Unknown(String),
    Incomplete {
        folder: PathBuf,
        missing: &'static str,
    },
    /// What came from this file or host has another checksum.
    Mismatch(String),
    Download {
        host: String,
        cause: String,
    },
    Damaged(String),
    DiskFull(PathBuf),
    File {
        path: PathBuf,
        cause: io::Error,
    },
    /// Another process is installing it.
    Busy,
    Cancelled,
    NoFolder,
    Run(String),
}

impl ModelError {
    pub(crate) fn at(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| match cause.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => {
                Self::DiskFull(path.parent().unwrap_or(path).to_owned())
            }
            _ => Self::File { path: path.to_owned(), cause },
        }
    }

    pub(crate) fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(cause.to_string())
    }

    pub(crate) fn run(cause: impl ToString) -> Self {
        Self::Run(cause.to_string())
    }
}
