//! A forgotten project's rule files lose their block, and are no longer kept.

use vouchsafe_core::Result;
use vouchsafe_core::crdt::{MemoryId, ProjectId};
use vouchsafe_core::owner::Owner;

use super::remove_block;
use crate::lock_files;

/// [`Owner::forget_project`], and then its blocks.
pub fn forget_project(
    owner: &mut Owner,
    project: &ProjectId,
    shown: Option<&[MemoryId]>,
) -> Result<u32> {
    let forgotten = owner.forget_project(project, shown);
    let removed = remove_blocks(owner);
    forgotten.and_then(|count| removed.map(|()| count))
}

/// A file that cannot be written stays kept, so that it is tried again.
pub(crate) fn remove_blocks(owner: &mut Owner) -> Result<()> {
    let mut outcome = Ok(());
    for path in owner.ended_rule_files()? {
        let _lock = lock_files(owner)?;
        let mut kept = owner.kept_rule_files()?;
        let was = kept.extract_if(.., |file| file.path == path).next();
        match was.map_or(Ok(()), |was| remove_block(owner, &path, Some(&was))) {
            Ok(()) => {
                owner.keep_rule_files(&kept).and_then(|()| owner.note_block_removed(&path))?
            }
            failure => outcome = failure,
        }
    }
    outcome
}
