//! Folders that the mirror has left. Its pages move with it, and Forget reaches any that stay.

use std::path::Path;
use std::{fs, io};

use vouchsafe_core::Result;
use vouchsafe_core::owner::mirror::{FormerMirror, Mirrored};
use vouchsafe_markdown::ShortId;

use super::layout::{FOLDERS, KNOWLEDGE};
use super::page_file::{is_link, list};
use super::update::erase_in;
use crate::disk::{self, Readers};

/// Moves each page whose place in `to` is free. Returns whether that was all of them.
pub fn move_pages(from: &Path, to: &Path) -> bool {
    let move_page = |name: &String| -> io::Result<bool> {
        let (old, new) = (from.join(name), to.join(name));
        let Some(bytes) = disk::read(&old)?.filter(|_| !is_link(from, name) && !is_link(to, name))
        else {
            return Ok(false);
        };
        new.parent().map(fs::create_dir_all).transpose()?;
        Ok(disk::replace(&new, None, &bytes, Readers::Owner)? && disk::remove(&old, &bytes)?)
    };
    let Some(pages) = list(from).ok().filter(|_| from.join(KNOWLEDGE).is_dir()) else {
        return false;
    };
    let stayed = pages.keys().filter(|name| !move_page(name).unwrap_or(false)).count();
    for folder in FOLDERS {
        // One that holds anything else stays.
        fs::remove_dir(from.join(folder)).ok();
    }
    stayed == 0
}

/// Takes what has been forgotten out of the pages that stayed. A folder that is away, or cannot be
/// written, catches up later.
pub fn erase_forgotten(vault: &mut Mirrored) -> Result<()> {
    for FormerMirror { folder, erased_up_to } in vault.former()? {
        let Some(pages) = list(&folder).ok().filter(|pages| !pages.is_empty()) else { continue };
        let (forgotten, last) = vault.forgotten_since(erased_up_to)?;
        let ids = forgotten.into_iter().map(ShortId::of).collect();
        if last != erased_up_to && erase_in(&folder, &pages, &ids) {
            vault.note_former(&folder, Some(last))?;
        }
    }
    Ok(())
}
