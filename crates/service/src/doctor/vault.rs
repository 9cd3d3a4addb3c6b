//! The vault and its index.

use std::path::Path;

use vouchsafe_core::refusal::VaultRefusal;
use vouchsafe_core::repair::Examination;
use vouchsafe_core::{Error, Result, Vault};

use super::finding::any_or;
use super::{Check, Code, Finding, Usage};

const MEGABYTE: u64 = 1_000_000;
const ENOUGH_FREE_MEGABYTES: u64 = 100;
const MOST_NAMED: usize = 10;

/// Nothing, if no vault has been made there.
pub(super) fn check(home: &Path) -> Result<Option<(Vec<Finding>, Usage)>> {
    // A file in the folder's way, or a folder that is closed, would look like no vault too.
    let way_in = home.join(".").try_exists();
    way_in.map_err(|error| Error::unavailable(format!("{}: {error}", home.display())))?;
    if !Vault::exists(home) {
        return Ok(None);
    }
    let (examined, usage) = (Vault::examine(home)?, Usage::of(home)?);
    Ok(Some((findings(&usage, examined), usage)))
}

pub(super) fn unusable(error: &Error) -> Finding {
    Check::Vault.found(match error.of_the_vault() {
        Some(VaultRefusal::Newer) => Code::VaultNewer,
        Some(VaultRefusal::Corrupt { .. }) => Code::VaultWrecked,
        Some(VaultRefusal::DiskFull) => Code::DiskFull,
        Some(VaultRefusal::ReadOnly) => Code::VaultUnwritable,
        Some(VaultRefusal::Busy) => Code::VaultBusy,
        _ => Code::VaultUnusable,
    })
}

fn findings(usage: &Usage, examined: Examination) -> Vec<Finding> {
    let found = |code| Check::Vault.found(code);
    let counted = |code, count| (count > 0).then(|| found(code).counting(count));
    let free = examined.free_bytes.map(|bytes| bytes / MEGABYTE);
    let diagnostics = [
        examined.damage.map(|damage| found(Code::VaultDamaged).caused_by(damage)),
        examined.unwritable.map(|why| found(Code::VaultUnwritable).caused_by(why)),
        listed(Code::DocumentsDamaged, examined.damaged_documents.iter()),
        counted(Code::DocumentsNewer, examined.newer_documents),
        free.filter(|free| *free < ENOUGH_FREE_MEGABYTES)
            .map(|free| found(Code::DiskNearlyFull).counting(free as u32)),
        usage.is_mirror_paused.then(|| found(Code::MirrorPaused)),
        is_exposed(&usage.home).then(|| found(Code::VaultExposed)),
    ];
    let index = if examined.index_was_rebuilt { Code::IndexRebuilt } else { Code::IndexSound };
    [any_or(diagnostics, found(Code::VaultSound)), vec![Check::Index.found(index)]].concat()
}

/// Counts `items`, if there are any, and names the first few.
fn listed(code: Code, items: impl ExactSizeIterator<Item: ToString>) -> Option<Finding> {
    let count = items.len() as u32;
    let names: Vec<_> = items.take(MOST_NAMED).map(|item| item.to_string()).collect();
    (count > 0).then(|| Check::Vault.found(code).counting(count).naming(names.join(", ")))
}

#[cfg(unix)]
fn is_exposed(home: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    home.metadata().is_ok_and(|folder| folder.mode() & 0o077 != 0)
}

#[cfg(not(unix))]
fn is_exposed(_: &Path) -> bool {
    false
}
