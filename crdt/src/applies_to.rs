//! The files and commands that a memory is about.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A fact with any of these is given when an agent first touches such a file or runs such a command.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct AppliesTo {
    /// Globs, from the project's root.
    #[serde(default)]
    pub paths: Vec<String>,
    /// The whole words that a command begins with.
    #[serde(default)]
    pub commands: Vec<String>,
}

impl AppliesTo {
    /// For each of the two lists.
    pub const MAX_ENTRIES: usize = 32;
    pub const MAX_ENTRY_BYTES: usize = 300;

    pub fn is_empty(&self) -> bool {
        self.paths.is_empty() && self.commands.is_empty()
    }

    pub(crate) fn within_limits(&self) -> bool {
        [&self.paths, &self.commands].into_iter().all(|list| {
            list.len() <= Self::MAX_ENTRIES
                && list.iter().all(|entry| entry.len() <= Self::MAX_ENTRY_BYTES)
        })
    }
}
