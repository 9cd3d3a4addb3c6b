//! Choosing the laptops that keep each project, About me and imported history.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use vouchsafe_crdt::{Area, AreaId, Areas, DeviceId, Mark, ProjectId, named_enum};

use super::Owner;
use super::device::DeviceRow;
use super::projects::known;
use crate::Result;
use crate::keeping::Keepers;
use crate::refusal::SyncRefusal;

/// The laptops that are to keep something.
#[derive(Clone, Debug, PartialEq, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum KeepOn {
    /// This one alone.
    Here,
    /// All of them, and those that are paired later.
    Everywhere,
    /// These alone.
    Laptops {
        /// Their ids.
        devices: BTreeSet<DeviceId>,
    },
}

named_enum! {
    /// How something stands on one laptop.
    pub enum KeptState {
        /// It keeps it.
        Kept = "kept",
        /// It is to keep it, and has not said that it does.
        Offered = "offered",
        /// It is to erase it, and has not said that it has.
        Erasing = "erasing",
        /// It is left out, but has memories of its own there.
        Own = "own",
        /// It is left out.
        Absent = "absent",
    }
}

/// One row of the grid.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct KeptArea {
    /// What the row is of.
    pub area: Area,
    /// A project's name.
    pub name: Option<String>,
    /// How many memories and journal entries this laptop has of it.
    pub memories: u32,
    /// For each laptop, in the order of the grid's.
    pub on: Vec<KeptState>,
    /// Whether it is kept on named laptops only.
    pub is_restricted: bool,
    /// Whether no other laptop is known to have what this one has of it.
    pub is_only_here: bool,
    /// Whether the recovery phrase would bring it back from the sync folder.
    pub is_recoverable: bool,
    /// Only a laptop that keeps something can change who else does.
    pub can_change: bool,
}

/// Which laptops keep what.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct KeepingGrid {
    /// This one first.
    pub laptops: Vec<DeviceRow>,
    /// About me, imported history if there is any, and then the projects by name.
    pub areas: Vec<KeptArea>,
    /// For each laptop, whether projects that are begun on this one go to it.
    pub new_projects: Vec<bool>,
    /// Whether there is a recovery phrase, and a sync folder for it to open.
    pub can_recover: bool,
}

/// What a choice would do.
#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct KeepPreview {
    /// The laptops that would be sent it.
    pub gaining: Vec<DeviceRow>,
    /// The laptops that would erase it.
    pub losing: Vec<DeviceRow>,
    /// Whether the recovery phrase brings it back now, and would no longer.
    pub leaves_recovery: bool,
}

impl Owner<'_> {
    /// Which laptops keep what.
    pub fn keeping_grid(&mut self) -> Result<KeepingGrid> {
        let laptops = self.devices()?;
        let has_folder = self.vault.replica().folder()?.is_some();
        self.vault.read(|tx| {
            let (keepers, counts) = (tx.keepers()?, tx.documents().count_by_areas()?);
            let ids = Vec::from_iter(laptops.iter().map(|row| row.device_id.unwrap_or(keepers.me)));
            let own = ids.iter().map(|id| tx.local().declined_areas(*id));
            let own = own.collect::<vouchsafe_store::Result<Vec<_>>>()?;
            let uses_folder = has_folder || !tx.settings.folder_users.is_empty();
            let can_recover = uses_folder && !keepers.members.recovery.is_empty();
            let row = |area: Area| {
                let (id, all) = (area.id(), tx.ids_of(&area));
                let counts = counts.iter().filter(|(areas, _)| !areas.is_disjoint(&all));
                let memories = counts.map(|(_, count)| count).sum();
                let on = Vec::from_iter(ids.iter().zip(&own).map(|(device, own)| {
                    let has_own =
                        if *device == keepers.me { memories > 0 } else { own.contains(&id) };
                    kept_state(&keepers, *device, id, has_own)
                }));
                let is_keeper = keepers.keeps(keepers.me, id);
                KeptArea {
                    name: project_of(&area).map(|project| tx.projects().name(project)),
                    is_restricted: keepers.is_restricted(id),
                    is_only_here: on[0] == KeptState::Own
                        || is_keeper
                            && !on[1..]
                                .iter()
                                .any(|it| matches!(it, KeptState::Kept | KeptState::Erasing)),
                    is_recoverable: can_recover && is_recoverable(&keepers, id),
                    can_change: is_keeper || keepers.is_orphaned(id),
                    area,
                    memories,
                    on,
                }
            };
            let projects =
                tx.kept_projects()?.into_iter().map(|project_id| Area::Project { project_id });
            let mut projects = Vec::from_iter(projects.map(row));
            projects.sort_by_key(|row| row.name.as_ref().map(|name| name.to_lowercase()));
            let history = Some(row(Area::History)).filter(|row| row.memories > 0);
            Ok(KeepingGrid {
                areas: [row(Area::AboutMe)].into_iter().chain(history).chain(projects).collect(),
                new_projects: ids.iter().map(|id| keepers.get_new_projects.contains(id)).collect(),
                laptops: laptops.clone(),
                can_recover,
            })
        })
    }

    /// What is meant by `about-me`, `history`, or a project's id, name, remote or folder.
    pub fn area_named(&mut self, text: &str) -> Result<Area> {
        Ok(match text.trim().to_lowercase().replace([' ', '_'], "-").as_str() {
            "about-me" => Area::AboutMe,
            "imported-history" => Area::History,
            name => {
                let named = self.vault.project_named(text)?;
                let found = self.vault.read(|tx| {
                    match tx.project_among(&named, tx.kept_projects()?.into_iter().collect())? {
                        Some(id) => Ok(tx.projects().canonical(&id)),
                        None => known(tx, &named),
                    }
                });
                match found {
                    // A project of that name comes first.
                    Err(_) if name == "history" => Area::History,
                    found => Area::Project { project_id: found? },
                }
            }
        })
    }

    /// The laptop with this id, start of an id, or name. It may be this one.
    pub fn laptop_named(&mut self, text: &str) -> Result<DeviceId> {
        let mut replica = self.vault.replica();
        let (own_id, is_own_name) = (replica.device_id()?, replica.device_name()? == text.trim());
        match (replica.peer_named(text), own_id) {
            (Ok(_), Some(_)) if is_own_name => Err(SyncRefusal::SeveralLaptops.into()),
            (Err(error), Some(id)) if is_own_name || error == SyncRefusal::OwnLaptop.into() => {
                Ok(id)
            }
            (peer, _) => Ok(peer?.device_id),
        }
    }

    /// What [`Owner::keep_on`] would send and erase.
    pub fn preview_keep_on(&mut self, area: &Area, on: &KeepOn) -> Result<KeepPreview> {
        let grid = self.keeping_grid()?;
        self.vault.read(|tx| {
            let (keepers, id) = (tx.keepers()?, area.id());
            let Some(chosen) = chosen(&keepers, id, on)? else { return Ok(KeepPreview::default()) };
            let (present, ids) = (holders(&keepers, &tx.ids_of(area)), keepers.of(id));
            let rows = |devices: BTreeSet<DeviceId>| {
                let is_among =
                    |row: &&DeviceRow| row.device_id.is_some_and(|it| devices.contains(&it));
                grid.laptops.iter().filter(is_among).cloned().collect()
            };
            Ok(KeepPreview {
                gaining: rows(&chosen - &ids),
                losing: rows(&present - &chosen),
                leaves_recovery: grid.can_recover
                    && is_recoverable(&keepers, id)
                    && *on != KeepOn::Everywhere,
            })
        })
    }

    /// Chooses the laptops that keep an area. Any other that has it erases it at its next sync, so
    /// that is refused unless the owner has said that it `may_erase`.
    pub fn keep_on(&mut self, area: &Area, on: &KeepOn, may_erase: bool) -> Result<()> {
        self.vault.write(|tx| {
            let (keepers, ids) = (tx.keepers()?, tx.ids_of(area));
            let Some(devices) = chosen(&keepers, area.id(), on)? else { return Ok(()) };
            if !may_erase && !holders(&keepers, &ids).is_subset(&devices) {
                return Err(SyncRefusal::NarrowingUnconfirmed.into());
            }
            if let Some(project) = project_of(area) {
                tx.change_settings(|settings| settings.mention(project))?;
            }
            ids.into_iter().try_for_each(|id| match on {
                KeepOn::Everywhere if id != AreaId::HISTORY => tx.let_go(id),
                // There is no key to name yet.
                _ if devices.is_empty() => {
                    tx.pin_area(id).and_then(|()| tx.release_outgrown(|_| true))
                }
                _ => tx.choose_keepers(id, &devices),
            })
        })
    }

    /// Says whether the projects that are begun on this laptop from now on go to another.
    pub fn send_new_projects(&mut self, device: DeviceId, sends: bool) -> Result<()> {
        self.vault.write(|tx| match tx.keepers()?.members.peers.contains_key(&device) {
            true => tx.send_new_projects(device, sends),
            false => Err(SyncRefusal::UnknownLaptop.into()),
        })
    }
}

fn project_of(area: &Area) -> Option<&ProjectId> {
    match area {
        Area::Project { project_id } => Some(project_id),
        Area::AboutMe | Area::History => None,
    }
}

/// The laptops that keep an area under any of its ids.
fn holders(keepers: &Keepers, ids: &Areas) -> BTreeSet<DeviceId> {
    ids.iter().flat_map(|id| keepers.holders(*id)).collect()
}

/// The laptops that `on` stands for. Nothing, if it asks for what is so already.
fn chosen(keepers: &Keepers, area: AreaId, on: &KeepOn) -> Result<Option<BTreeSet<DeviceId>>> {
    let all = BTreeSet::from_iter(keepers.laptops());
    if !keepers.keeps(keepers.me, area) && !keepers.is_orphaned(area) {
        // What is written on a laptop that is left out stays there anyway.
        let is_so = *on == KeepOn::Here && !keepers.is_leaving(keepers.me, area);
        return if is_so { Ok(None) } else { Err(SyncRefusal::LeftOut.into()) };
    }
    Ok(Some(match on {
        KeepOn::Here => all.into_iter().filter(|device| *device == keepers.me).collect(),
        KeepOn::Everywhere => all,
        KeepOn::Laptops { devices } if devices.is_empty() => {
            return Err(SyncRefusal::NoKeeper.into());
        }
        KeepOn::Laptops { devices } if devices.is_subset(&all) => devices.clone(),
        KeepOn::Laptops { .. } => return Err(SyncRefusal::UnknownLaptop.into()),
    }))
}

fn kept_state(keepers: &Keepers, device: DeviceId, area: AreaId, has_own: bool) -> KeptState {
    let mark = keepers.mark(device, area);
    match keepers.keeps(device, area) {
        true if device == keepers.me || !keepers.is_restricted(area) => KeptState::Kept,
        true if mark == Some(Mark::Holds) => KeptState::Kept,
        true => KeptState::Offered,
        false if keepers.is_leaving(device, area) => KeptState::Erasing,
        // It chose itself at the same time.
        false if has_own || mark == Some(Mark::Holds) => KeptState::Own,
        false => KeptState::Absent,
    }
}

/// A phrase that was made on another laptop gets what that laptop does.
fn is_recoverable(keepers: &Keepers, area: AreaId) -> bool {
    let has_phrase = |peer: &DeviceId| keepers.members.phrases_seen_by(*peer).next().is_some();
    let mut ways =
        keepers.members.recovery.keys().copied().chain(keepers.peers().filter(has_phrase));
    !keepers.is_restricted(area) && ways.any(|device| keepers.keeps(device, area))
}
