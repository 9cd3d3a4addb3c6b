//! The areas that this vault has, and what holds for those that it will have.

use std::collections::{BTreeMap, BTreeSet};

use vouchsafe_crdt::{Area, AreaId, Areas, DeviceId, ProjectId};

use super::NEW_PROJECTS;
use crate::Result;
use crate::refusal::SyncRefusal;
use crate::tx::Transaction;

impl Transaction<'_> {
    /// An area under each of its ids.
    pub(crate) fn ids_of(&self, area: &Area) -> Areas {
        match area {
            Area::Project { project_id } => {
                self.projects().aliases(project_id).iter().map(AreaId::of).collect()
            }
            Area::AboutMe | Area::History => Areas::from([area.id()]),
        }
    }

    /// The projects that are in use here, or that laptops were chosen for before they were.
    pub(crate) fn kept_projects(&self) -> Result<BTreeSet<ProjectId>> {
        let mentioned = self.settings.subjects.values().flatten();
        let chosen = mentioned.filter(|id| self.settings.keeping.contains_key(&AreaId::of(id)));
        let known = self.known_projects()?.into_iter().map(|row| row.project_id);
        Ok(chosen.map(|id| self.projects().canonical(id)).chain(known).collect())
    }

    /// About me, and every project that any document here is of.
    pub(crate) fn all_areas(&self) -> Result<Areas> {
        let projects =
            self.kept_projects()?.into_iter().map(|project_id| Area::Project { project_id });
        let named = projects.flat_map(|area| self.ids_of(&area));
        Ok(named.chain(self.areas_in_use()?).chain([AreaId::ABOUT_ME]).collect())
    }

    /// The projects that exist stay on the laptops that they are on.
    pub(crate) fn send_new_projects(&mut self, device: DeviceId, sends: bool) -> Result<()> {
        let keepers = self.keepers()?;
        for area in self.all_areas()?.into_iter().filter(|area| !keepers.is_restricted(*area)) {
            match (keepers.keeps(device, area), sends) {
                (false, true) => self.pin_area(area)?,
                // It may be the way to other laptops, which must not lose them either.
                (true, false) if !self.is_only_history(area)? => {
                    self.give_area(area, &keepers.of(area))?
                }
                _ => {}
            }
        }
        let mut choices: BTreeMap<DeviceId, bool> =
            self.local().get(NEW_PROJECTS)?.unwrap_or_default();
        choices.insert(device, sends);
        self.mark_changed();
        Ok(self.local().set(NEW_PROJECTS, &choices)?)
    }

    /// Merging projects that different laptops keep would send or strand one of them unasked.
    pub(crate) fn check_kept_alike(&self, one: &ProjectId, other: &ProjectId) -> Result<()> {
        let (keepers, held) = (self.keepers()?, self.all_areas()?);
        let [one, other] = [one, other].map(AreaId::of);
        match held.contains(&one) && held.contains(&other) && keepers.of(one) != keepers.of(other) {
            true => Err(SyncRefusal::KeptApart.into()),
            false => Ok(()),
        }
    }
}
