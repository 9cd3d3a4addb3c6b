//! Why the system or a library failed, in a form that can be worded in any language.

use std::fmt;
use std::io::{self, ErrorKind};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A failure from outside Vouchsafe. It shows as its own text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Cause {
    /// What a front end words.
    pub kind: CauseKind,
    /// As the system or the library put it.
    pub text: String,
}

/// The failures that a person can do something about.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "named as in `std::io::ErrorKind`")]
pub enum CauseKind {
    NotFound,
    PermissionDenied,
    StorageFull,
    FileTooLarge,
    IsADirectory,
    NotADirectory,
    TimedOut,
    ConnectionRefused,
    AddrInUse,
    Other,
}

impl Cause {
    /// A failure of which only its text is known.
    pub fn other(error: impl fmt::Display) -> Self {
        Self { kind: CauseKind::Other, text: error.to_string() }
    }
}

impl From<&io::Error> for Cause {
    fn from(error: &io::Error) -> Self {
        let kind = match error.kind() {
            ErrorKind::NotFound => CauseKind::NotFound,
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
                CauseKind::PermissionDenied
            }
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => CauseKind::StorageFull,
            ErrorKind::FileTooLarge => CauseKind::FileTooLarge,
            ErrorKind::IsADirectory => CauseKind::IsADirectory,
            ErrorKind::NotADirectory => CauseKind::NotADirectory,
            ErrorKind::TimedOut => CauseKind::TimedOut,
            ErrorKind::ConnectionRefused => CauseKind::ConnectionRefused,
            ErrorKind::AddrInUse => CauseKind::AddrInUse,
            _ => CauseKind::Other,
        };
        Self { kind, text: error.to_string() }
    }
}

impl From<io::Error> for Cause {
    fn from(error: io::Error) -> Self {
        Self::from(&error)
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
