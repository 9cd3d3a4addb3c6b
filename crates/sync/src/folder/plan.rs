//! Decides which files to replace and which documents to write. It does no I/O.
//!
//! Laptops may differ on who is to read a document. So a file serves for every document whose
//! readers it has, and is not replaced for having more, unless those are barred.

use std::collections::{BTreeMap, BTreeSet};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use vouchsafe_core::crdt::{AreaId, DeviceId, MemoryId, SettingsKind};
use vouchsafe_core::replica::{DocumentEntry, Holdings};

use super::pack::Header;

type Placed = BTreeMap<[u8; 16], (Item, usize)>;

/// Files with fewer documents than this are joined once there are too many of them.
const SMALL_FILE_DOCUMENTS: usize = 256;
const MAX_SMALL_FILES: usize = 24;

pub(super) type Readers = BTreeSet<DeviceId>;

/// What this device remembers of a file that it has read or written.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Summary {
    /// Of the copy that was read. If they change, the file is read again.
    pub size: u64,
    pub modified: Option<SystemTime>,
    pub writer: [u8; 32],
    pub header: Header,
    /// Whether all that it holds is in this vault, or was declined. If not, it stands for nothing,
    /// and is deleted only to forget something.
    pub is_merged: bool,
    /// Without those that were declined.
    pub items: Vec<Item>,
    pub areas: Vec<[u8; 16]>,
    /// If documents were declined, the terms with its writer at the time. It is read again when
    /// they change, and until then is its writer's to delete.
    pub declined_under: Option<[u8; 16]>,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) enum Kind {
    #[default]
    Plain,
    /// A batch that its writer erases once it has the receipt with this id.
    Handover([u8; 16]),
    /// 0.1.0 wrote it.
    Outdated,
    /// It is for some members only, and this device is not among them.
    ForOthers,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Item {
    id: [u8; 16],
    digest: [u8; 16],
    is_tombstone: bool,
}

impl Item {
    /// The area that it says the keepers of, if it is such a document.
    fn area(&self) -> Option<AreaId> {
        let id = MemoryId::from_bytes(self.id);
        (SettingsKind::of(id) == Some(SettingsKind::Keeping)).then_some(AreaId(id))
    }
}

impl From<&DocumentEntry> for Item {
    fn from(entry: &DocumentEntry) -> Self {
        Self { id: *entry.id.as_bytes(), digest: entry.digest.0, is_tombstone: entry.is_tombstone }
    }
}

#[derive(Debug, Default, PartialEq)]
pub(super) struct Plan {
    /// By whom they are for. Written before anything is deleted.
    pub write: BTreeMap<Readers, Vec<MemoryId>>,
    /// Removed devices that still write here, and have not been told.
    pub farewells: BTreeSet<DeviceId>,
    pub delete: Vec<String>,
}

/// How things stand on this device.
pub(super) struct Outlook<'a> {
    pub holdings: &'a Holdings,
    /// Of a file that it would write now for all members.
    pub header: &'a Header,
    /// The handovers that have no receipt yet.
    pub handovers: BTreeSet<[u8; 16]>,
    /// When this version first looked at the folder.
    pub upgraded_at: SystemTime,
}

impl Outlook<'_> {
    /// Each document that belongs in the folder, and the place of its readers among the sets of
    /// readers. What is restricted to this device alone does not leave it, even sealed.
    fn documents(&self) -> (Placed, Vec<Readers>) {
        let (keepers, mut documents, mut sets) =
            (&self.holdings.keepers, BTreeMap::new(), Vec::new());
        for (areas, entries) in &self.holdings.documents {
            let mut of_group = None;
            for entry in entries {
                let mut place = || {
                    let mut readers = readers_of(self.header);
                    readers.retain(|reader| keepers.may_have(*reader, entry.id, areas.as_ref()));
                    let mut areas = areas.iter().flatten().copied().chain([AreaId(entry.id)]);
                    if !readers.contains(&keepers.me)
                        || readers.len() == 1 && areas.any(|area| keepers.is_restricted(area))
                    {
                        return None;
                    }
                    Some(sets.iter().position(|set| *set == readers).unwrap_or_else(|| {
                        sets.push(readers);
                        sets.len() - 1
                    }))
                };
                let place = match SettingsKind::of(entry.id) {
                    Some(_) => place(),
                    None => *of_group.get_or_insert_with(place),
                };
                documents.extend(place.map(|at| (*entry.id.as_bytes(), (Item::from(entry), at))));
            }
        }
        (documents, sets)
    }

    /// Who keeps an area is not taken from a device that does not, so its file serves no other.
    fn would_be_taken(&self, writer: DeviceId, item: &Item) -> bool {
        item.area().is_none_or(|area| self.holdings.keepers.keeps(writer, area))
    }

    /// Whether its writer may decline what this device has in place of its documents. If this device
    /// replaced the file, that one would write it again.
    fn may_be_disputed(&self, file: &Summary) -> bool {
        let mut areas = file.areas.iter().map(|area| AreaId(MemoryId::from_bytes(*area)));
        areas.any(|area| self.holdings.keepers.is_restricted(area))
            || file.items.iter().any(|item| item.area().is_some())
    }

    /// Whether a reader of the file does not keep one of its areas.
    fn is_overexposed(&self, file: &Summary) -> bool {
        let keepers = &self.holdings.keepers;
        let mut areas = file.areas.iter().map(|area| AreaId(MemoryId::from_bytes(*area)));
        areas.any(|area| {
            keepers.is_restricted(area)
                && file.header.readers.iter().any(|reader| !keepers.keeps(DeviceId(*reader), area))
        })
    }
}

fn readers_of(header: &Header) -> Readers {
    header.readers.iter().copied().map(DeviceId).collect()
}

/// The writers of which there are only files of 0.1.0.
pub(super) fn outdated_writers(files: &BTreeMap<String, Summary>) -> BTreeSet<DeviceId> {
    let writers = |is_outdated: bool| {
        let files = files.values().filter(|file| (file.kind == Kind::Outdated) == is_outdated);
        BTreeSet::from_iter(files.map(|file| DeviceId(file.writer)))
    };
    &writers(true) - &writers(false)
}

pub(super) fn plan(files: &BTreeMap<String, Summary>, now: &Outlook) -> Plan {
    let (us, members) = (now.holdings.keepers.me, &now.holdings.keepers.members);
    let ((due, sets), everyone) = (now.documents(), readers_of(now.header));
    let present = now.holdings.documents.values().flatten();
    let present: BTreeMap<_, _> = present.map(|it| (*it.id.as_bytes(), it.is_tombstone)).collect();
    let outdated = outdated_writers(files);
    let mut plan = Plan::default();
    // The readers of each file that is kept for a document.
    let mut kept = BTreeMap::<[u8; 16], Vec<usize>>::new();
    let (mut small, mut told) = (BTreeMap::<_, Vec<_>>::new(), BTreeSet::new());

    // The same order on every device, so that of two equal files all keep the same one.
    let mut by_size = Vec::from_iter(files.iter().filter(|(_, file)| file.kind != Kind::ForOthers));
    by_size.sort_by_key(|(_, it)| std::cmp::Reverse((it.header.readers.len(), it.items.len())));
    let audiences = Vec::from_iter(by_size.iter().map(|(_, file)| readers_of(&file.header)));
    for (at, (hash, file)) in by_size.into_iter().enumerate() {
        let (writer, readers) = (DeviceId(file.writer), &audiences[at]);
        let is_by_removed = members.removed.contains_key(&writer);
        // Where the writer knew as much as this device, its view of the members is as good.
        let knew_less = file.header.knew != now.header.knew;
        if let Some(device) = file.header.farewell_to {
            let is_misaddressed = knew_less && *readers != everyone;
            // Its addressee may not know the remover, and so not believe it. It would only come again.
            let may_delete = !is_by_removed && device != us.0;
            if may_delete && (is_misaddressed || !told.insert(DeviceId(device))) {
                plan.delete.push(hash.clone());
            }
            continue;
        }
        if is_by_removed {
            plan.farewells.insert(writer);
        }
        let holds_forgotten = file
            .items
            .iter()
            .any(|item| !item.is_tombstone && present.get(&item.id) == Some(&true));
        let is_ours_to_delete = file.is_merged && (writer == us || file.declined_under.is_none());

        let is_spent = match file.kind {
            Kind::Handover(id) if writer == us => !now.handovers.contains(&id),
            Kind::Handover(_) => is_by_removed && is_ours_to_delete,
            // A laptop that still runs 0.1.0 would write it again, for ever.
            Kind::Outdated if outdated.contains(&writer) && members.peers.contains_key(&writer) => {
                holds_forgotten && file.modified.is_none_or(|at| at < now.upgraded_at)
            }
            Kind::Outdated => is_ours_to_delete || holds_forgotten,
            Kind::Plain | Kind::ForOthers => {
                let lacks_a_reader = |item: &Item| {
                    let wanted = due.get(&item.id).map(|(_, place)| &sets[*place]);
                    wanted.is_some_and(|wanted| wanted != readers && wanted.is_superset(readers))
                };
                let is_fresh = |item: &&Item| {
                    let mut others = kept.get(&item.id).into_iter().flatten();
                    due.get(&item.id).is_some_and(|(now, _)| now == *item)
                        && !lacks_a_reader(item)
                        && (writer == us || now.would_be_taken(writer, item))
                        && !others.any(|other| audiences[*other].is_superset(readers))
                };
                let fresh = Vec::from_iter(file.items.iter().filter(is_fresh).map(|item| item.id));
                // What has expired here is for its writer to drop: this clock may be wrong.
                let holds_more = file.items.iter().any(|it| !due.contains_key(&it.id));
                let is_writers = writer != us && (holds_more || now.may_be_disputed(file));
                let is_mostly_dead = !is_writers && fresh.len() * 2 <= file.items.len();
                let names_the_forgotten = |item: &Item| {
                    now.holdings.keepers.is_blank(MemoryId::from_bytes(item.id))
                        && due.get(&item.id).is_none_or(|(now, _)| now != item)
                };
                let is_misaddressed = knew_less
                    && (!readers.is_subset(&everyone) || file.items.iter().any(lacks_a_reader));
                let is_spent = holds_forgotten
                    || is_ours_to_delete
                        && (is_by_removed
                            || is_misaddressed
                            || is_mostly_dead
                            || !is_writers && file.items.iter().any(names_the_forgotten)
                            || now.is_overexposed(file));
                if file.is_merged && !is_spent {
                    fresh.iter().for_each(|id| kept.entry(*id).or_default().push(at));
                    let is_as_ours = |id: &[u8; 16]| sets[due[id].1] == *readers;
                    if file.items.len() < SMALL_FILE_DOCUMENTS
                        && is_ours_to_delete
                        && !is_writers
                        && fresh.iter().all(is_as_ours)
                    {
                        small.entry(readers).or_default().push((hash, at));
                    }
                }
                is_spent
            }
        };
        plan.delete.extend(is_spent.then(|| hash.clone()));
    }

    let missing = |without: &BTreeSet<usize>| {
        let mut missing = BTreeMap::<Readers, Vec<MemoryId>>::new();
        for (id, (_, place)) in &due {
            let mut files = kept.get(id).into_iter().flatten().filter(|at| !without.contains(at));
            if !files.any(|at| audiences[*at].is_superset(&sets[*place])) {
                match missing.get_mut(&sets[*place]) {
                    Some(ids) => ids.push(MemoryId::from_bytes(*id)),
                    None => {
                        drop(missing.insert(sets[*place].clone(), vec![MemoryId::from_bytes(*id)]))
                    }
                }
            }
        }
        missing
    };
    // Joining adds a file, as does whatever is new, so leave room for it.
    let (new, mut joined) = (missing(&BTreeSet::new()), BTreeSet::new());
    for (readers, files) in small {
        if files.len() >= MAX_SMALL_FILES && new.contains_key(readers) {
            plan.delete.extend(files.iter().map(|(hash, _)| (*hash).clone()));
            joined.extend(files.iter().map(|(_, at)| *at));
        }
    }
    plan.farewells.retain(|device| !told.contains(device));
    plan.write = if joined.is_empty() { new } else { missing(&joined) };
    plan
}
