//! That a memory has moved into an area which some laptops that had it do not keep.
//!
//! Each has a document of its own, in the areas that the memory was in. So it goes to the laptops
//! that may have had the memory, and says nothing of where that went.

use std::collections::BTreeSet;

use super::entries::{areas_of, kind_of, listed};
use super::{AREAS, SettingsDocument};
use crate::area::hash_of_areas;
use crate::document::Entries;
use crate::{AreaId, Areas, DeviceId, Digest, DocumentError, MemoryId, SettingsKind};

const MEMORY: &str = "memory";
const LAPTOP: &str = "laptop";
const TAKEN: &str = "taken";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Withdrawal {
    /// The laptops that are to erase it.
    pub devices: BTreeSet<DeviceId>,
    /// The copies that a laptop which keeps it has taken in. No other may be erased.
    pub taken: BTreeSet<Digest>,
}

fn document_of(memory: MemoryId, areas: &Areas) -> MemoryId {
    SettingsKind::Withdrawal.id(hash_of_areas([&AreaId(memory)].into_iter().chain(areas)))
}

impl Withdrawal {
    /// With its memory and areas. Nothing, unless those are what the id stands for.
    pub(super) fn read(id: MemoryId, entries: &Entries) -> Option<((MemoryId, Areas), Self)> {
        let (_, memories) = entries.iter().find(|(key, _)| key == MEMORY)?;
        let (memory, areas) = (memories.first()?.parse().ok()?, areas_of(entries));
        let named = |kind| {
            let keys = entries.iter().filter_map(|(key, _)| key.split_once('/'));
            keys.filter(move |(its, _)| *its == kind).map(|(_, name)| name.to_owned())
        };
        let withdrawal = Self {
            devices: named(LAPTOP).flat_map(DeviceId::try_from).collect(),
            taken: named(TAKEN).flat_map(Digest::try_from).collect(),
        };
        (document_of(memory, &areas) == id).then_some(((memory, areas), withdrawal))
    }
}

impl SettingsDocument {
    /// Has `devices` erase a copy of `memory`, which is in `areas`, now that it has been taken in.
    pub fn withdraw(
        &mut self,
        (memory, areas): (MemoryId, &Areas),
        copy: Digest,
        devices: &BTreeSet<DeviceId>,
    ) -> Result<(), DocumentError> {
        let part = self.part(document_of(memory, areas))?;
        part.put(MEMORY, memory.to_string())?;
        part.put(AREAS, listed(areas))?;
        part.put_json(&format!("{TAKEN}/{copy}"), &true)?;
        devices.iter().try_for_each(|device| part.put_json(&format!("{LAPTOP}/{device}"), &true))
    }

    /// For a memory that is in just `areas` again.
    pub fn end_withdrawal(&mut self, memory: MemoryId, areas: &Areas) -> Result<(), DocumentError> {
        let part = self.part(document_of(memory, areas))?;
        let keys = part.entries()?.into_iter().map(|(key, _)| key);
        keys.filter(|key| [LAPTOP, TAKEN].contains(&kind_of(key)))
            .try_for_each(|it| part.delete(&it))
    }
}
