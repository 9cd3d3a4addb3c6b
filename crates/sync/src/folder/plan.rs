//! Decides which files to replace and which documents to write. It does no I/O.

use std::collections::{BTreeMap, BTreeSet};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use vouchsafe_core::crdt::{DeviceId, Membership, MemoryId};
use vouchsafe_core::replica::DocumentEntry;

use super::pack::Header;

/// Files with fewer documents than this are joined once there are too many of them.
const SMALL_FILE_DOCUMENTS: usize = 256;
const MAX_SMALL_FILES: usize = 24;

/// What this device remembers of a file that it has read or written.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Summary {
    /// Of the copy that was read. If they change, the file is read again.
    pub size: u64,
    pub modified: Option<SystemTime>,
    pub writer: [u8; 32],
    pub header: Header,
    /// Whether all that it holds is in this vault. If not, it stands for nothing, and is deleted
    /// only to forget something.
    pub is_merged: bool,
    pub items: Vec<Item>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Item {
    id: [u8; 16],
    digest: [u8; 16],
    is_tombstone: bool,
}

impl From<&DocumentEntry> for Item {
    fn from(entry: &DocumentEntry) -> Self {
        Self { id: *entry.id.as_bytes(), digest: entry.digest.0, is_tombstone: entry.is_tombstone }
    }
}

#[derive(Debug, Default, PartialEq)]
pub(super) struct Plan {
    /// Written before anything is deleted.
    pub write: Vec<MemoryId>,
    /// Removed devices that still write here, and have not been told.
    pub farewells: BTreeSet<DeviceId>,
    pub delete: Vec<String>,
}

/// `ours` is the header that this device, `us`, would write now.
pub(super) fn plan(
    files: &BTreeMap<String, Summary>,
    inventory: &[DocumentEntry],
    (us, ours): (DeviceId, &Header),
    members: &Membership,
) -> Plan {
    let present: BTreeMap<_, _> =
        inventory.iter().map(Item::from).map(|item| (item.id, item)).collect();
    let mut plan = Plan::default();
    let mut covered = BTreeSet::new();
    let (mut small, mut told) = (Vec::new(), BTreeSet::new());

    // The same order on every device, so that of two equal files all keep the same one.
    let mut by_size: Vec<_> = files.iter().collect();
    by_size.sort_by_key(|(_, file)| std::cmp::Reverse(file.items.len()));
    for (hash, file) in by_size {
        let is_by_removed = members.removed.contains_key(&DeviceId(file.writer));
        // Where the writer knew as much as this device, its view of the members is as good.
        let is_misaddressed = file.header.readers != ours.readers && file.header.knew != ours.knew;
        if let Some(device) = file.header.farewell_to {
            if !is_by_removed && (is_misaddressed || !told.insert(DeviceId(device))) {
                plan.delete.push(hash.clone());
            }
            continue;
        }
        if is_by_removed {
            plan.farewells.insert(DeviceId(file.writer));
        }

        let is_fresh =
            |item: &&Item| present.get(&item.id) == Some(item) && !covered.contains(&item.id);
        let fresh: Vec<_> = file.items.iter().filter(is_fresh).map(|item| item.id).collect();
        let is_forgotten = |item: &Item| {
            !item.is_tombstone && present.get(&item.id).is_some_and(|now| now.is_tombstone)
        };
        // Episodes that have expired here are for their writer to drop: this clock may be wrong.
        let holds_expired = DeviceId(file.writer) != us
            && file.items.iter().any(|item| !present.contains_key(&item.id));
        let is_mostly_dead = !holds_expired && fresh.len() * 2 <= file.items.len();
        let is_spent = file.is_merged && (is_by_removed || is_misaddressed || is_mostly_dead);
        if is_spent || file.items.iter().any(is_forgotten) {
            plan.delete.push(hash.clone());
        } else if file.is_merged {
            covered.extend(fresh.iter().copied());
            if file.items.len() < SMALL_FILE_DOCUMENTS && !holds_expired {
                small.push((hash, fresh));
            }
        }
    }

    // Joining adds a file, as does whatever is new, so leave room for it.
    let has_work = !plan.delete.is_empty() || covered.len() < present.len();
    if has_work && small.len() >= MAX_SMALL_FILES {
        for (hash, fresh) in small {
            plan.delete.push(hash.clone());
            for id in fresh {
                covered.remove(&id);
            }
        }
    }
    plan.farewells.retain(|device| !told.contains(device));
    plan.write = inventory
        .iter()
        .map(|entry| entry.id)
        .filter(|id| !covered.contains(id.as_bytes()))
        .collect();
    plan
}
