//! How sync stands. It contacts no laptop, and leaves their names to `vouchsafe sync status`.

use std::path::PathBuf;

use jiff::Timestamp;
use vouchsafe_core::crdt::DAY;
use vouchsafe_core::replica::{FolderState, Peer, SyncState};
use vouchsafe_ipc::ProblemKind;

use super::finding::any_or;
use super::pending::{PATIENCE, Pending};
use super::service::Answer;
use super::{Check, Code, Finding, Usage};

const LONG_AWAY_DAYS: u32 = 14;

pub(super) fn check(usage: &Usage, service: &Answer) -> Vec<Finding> {
    let found = |code| Check::Sync.found(code);
    let SyncState { devices, folder, removed, copied, .. } =
        service.status().map_or(&usage.sync, |status| &status.sync);
    if removed.is_some() {
        return vec![found(Code::DeviceRemoved)];
    }
    if !usage.syncs() {
        return vec![found(Code::SyncUnused)];
    }
    let is_away = |peer| is_long_away(peer, Timestamp::now());
    let diagnostics = [
        folder.as_ref().and_then(folder_problem).map(found),
        service.problem(ProblemKind::Sync).map(|why| found(Code::SyncHindered).caused_by(why)),
        devices.iter().any(|peer| peer.problem.is_some()).then(|| found(Code::PeerFailing)),
        devices.iter().any(is_away).then(|| found(Code::PeerAway).counting(LONG_AWAY_DAYS)),
        copied.is_some().then(|| found(Code::VaultCopied)),
    ];
    any_or(diagnostics, found(service.status().map_or(Code::SyncWaiting, |_| Code::SyncSound)))
}

fn folder_problem(folder: &FolderState) -> Option<Code> {
    let path = PathBuf::from(&folder.path);
    if Pending::start(PATIENCE, move || path.is_dir()).finish() != Some(true) {
        Some(Code::FolderMissing)
    } else if !folder.problems.is_empty() {
        Some(Code::FolderFailing)
    } else {
        (!folder.has_recovery_phrase).then_some(Code::NoRecoveryPhrase)
    }
}

fn is_long_away(peer: &Peer, now: Timestamp) -> bool {
    let contacts = peer.last_synced.iter().chain(&peer.last_heard_by_folder);
    let last = contacts.filter_map(|at| at.parse::<Timestamp>().ok()).max();
    let days = last.map_or(0, |last| (now.as_millisecond() - last.as_millisecond()) / DAY);
    !peer.connected && peer.waiting > 0 && days >= i64::from(LONG_AWAY_DAYS)
}
