//! Gives a rule file back as it was, once its block is out.

use std::fs;
use std::path::Path;

use vouchsafe_core::owner::rule_files::Former;

use super::CURSOR_FRONT_MATTER;
use crate::{disk, hash};

/// A line end, in UTF-16.
const MAX_ADDED_BYTES: usize = 4;

/// What is at `path`, before a block is first written there.
pub fn former(path: &Path) -> Former {
    match disk::read(path) {
        Ok(Some(bytes)) => Former::File { bytes: bytes.len(), hash: hash([bytes]) },
        Ok(None) => Former::Nothing {
            folders: path.ancestors().skip(1).take_while(|folder| !folder.exists()).count(),
        },
        Err(_) => Former::Unknown,
    }
}

/// What the file is to hold, given the `rest` without its block. Nothing, if it is to go.
pub fn given_back(mut rest: Vec<u8>, former: Former) -> Option<Vec<u8>> {
    match former {
        Former::File { bytes, hash: whole } => {
            // The line end that a last line was given.
            let is_as_it_was = rest.split_at_checked(bytes).is_some_and(|(start, added)| {
                added.len() <= MAX_ADDED_BYTES
                    && added.iter().all(|byte| b"\r\n\0".contains(byte))
                    && hash([start]) == whole
            });
            rest.truncate(if is_as_it_was { bytes } else { rest.len() });
            Some(rest).filter(|rest| is_as_it_was || !rest.is_empty())
        }
        _ => Some(rest).filter(|rest| !rest.is_empty() && rest != CURSOR_FRONT_MATTER.as_bytes()),
    }
}

/// Those that were made for the file, unless something is in them.
pub fn remove_folders(path: &Path, former: Former) {
    if let Former::Nothing { folders } = former {
        path.ancestors().skip(1).take(folders).try_for_each(fs::remove_dir).ok();
    }
}
