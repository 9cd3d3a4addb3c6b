//! Puts names on disk. Syncing a file saves its bytes, but not the folder's entry that leads to them.

use std::path::Path;
use std::{fs, io};

/// Makes what was created, renamed or removed in `folder` outlast a power cut. Not every file
/// system can, and Windows cannot open a folder for it.
pub fn sync_folder(folder: &Path) {
    fs::File::open(folder).and_then(|folder| folder.sync_all()).ok();
}

/// Makes a folder and any above it, so that they outlast a power cut.
pub fn create_folder(folder: &Path) -> io::Result<()> {
    let whole = std::path::absolute(folder)?;
    let missing = whole.ancestors().take_while(|above| !above.exists()).count();
    fs::create_dir_all(folder)?;
    whole.ancestors().skip(1).take(missing).for_each(sync_folder);
    Ok(())
}
