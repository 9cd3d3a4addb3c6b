//! Changes who keeps an area, and follows a change that another laptop made.

use std::collections::BTreeSet;

use vouchsafe_crdt::{AreaId, Areas, DeviceId, Keeping, Mark, MemoryId, ProjectId, Revision};

use super::Keepers;
use crate::Result;
use crate::tx::Transaction;

type Devices = BTreeSet<DeviceId>;

impl Keepers {
    /// The laptops that keep an area.
    pub(crate) fn of(&self, area: AreaId) -> Devices {
        self.laptops().filter(|device| self.keeps(*device, area)).collect()
    }

    /// The laptops that may have a copy under this id.
    pub(crate) fn holders(&self, area: AreaId) -> Devices {
        self.laptops().filter(|device| self.is_given(*device, area)).collect()
    }
}

impl Transaction<'_> {
    /// Keeps an area on `devices` alone. Any other laptop that has it erases it.
    pub(crate) fn choose_keepers(&mut self, area: AreaId, devices: &Devices) -> Result<()> {
        let before = self.keepers()?;
        self.change_settings(|settings| {
            settings.keeping(area)?.choose(devices, &before.holders(area))
        })?;
        self.follow_choice(area, &before)
    }

    /// Ends any restriction of an area, and gives it to every present member.
    pub(crate) fn let_go(&mut self, area: AreaId) -> Result<()> {
        let before = self.keepers()?;
        let all = before.laptops().chain(before.members.recovery.keys().copied()).collect();
        self.change_settings(|settings| {
            settings.keeping(area)?.lift()?;
            settings.keeping(area)?.give(&all)
        })?;
        self.follow_choice(area, &before)
    }

    /// Keeps an area from any laptop that does not have it yet.
    pub(crate) fn pin_area(&mut self, area: AreaId) -> Result<()> {
        let keepers = self.keepers()?;
        if area == AreaId::HISTORY || keepers.keeping(area).is_some_and(Keeping::is_restricted) {
            return Ok(());
        }
        let mut devices = keepers.of(area);
        if self.is_only_history(area)? {
            devices.retain(|device| *device == keepers.me);
        }
        self.change_settings(|settings| settings.keeping(area)?.pin(&devices))
    }

    /// Adds laptops to those that keep an area, unless this one is left out itself.
    pub(crate) fn give_area(&mut self, area: AreaId, devices: &Devices) -> Result<()> {
        let before = self.keepers()?;
        let is_given = |device: &DeviceId| before.mark(*device, area).is_some();
        let is_chosen = before.keeping(area).is_some_and(|it| !it.choices.is_empty());
        if !before.keeps(before.me, area) {
            Ok(())
        } else if is_chosen || area == AreaId::HISTORY {
            let present = before.of(area);
            if devices.is_subset(&present) {
                Ok(())
            } else {
                self.choose_keepers(area, &(&present | devices))
            }
        } else if let Some(pinned) = before.keeping(area).and_then(|it| it.keepers(before.me)) {
            if devices.is_subset(&pinned) {
                return Ok(());
            }
            self.change_settings(|settings| settings.keeping(area)?.pin(&(&pinned | devices)))?;
            self.follow_choice(area, &before)
        } else if devices.iter().all(is_given) {
            Ok(())
        } else {
            let with_me = devices.iter().copied().chain([before.me]).collect();
            self.change_settings(|settings| settings.keeping(area)?.give(&with_me))?;
            self.follow_choice(area, &before)
        }
    }

    /// Does this laptop's part, now that the keepers of an area are no longer as `before`.
    pub(crate) fn follow_choice(&mut self, area: AreaId, before: &Keepers) -> Result<()> {
        let now = self.keepers()?;
        let (me, Some(keeping)) = (now.me, now.keeping(area)) else { return Ok(()) };
        let is_out = |view: &Keepers| view.is_left_out(area);
        if !is_out(&now) {
            self.local().clear_leaving(area)?;
        } else if !is_out(before) {
            let was_expected = keeping.was_made_for(me);
            for id in self.documents().in_area(area)? {
                if was_expected || !self.was_written_here(id)? {
                    self.local().set_leaving(area, id, true)?;
                }
            }
        }

        // The laptop that chose may not have known of every laptop that this one has given it to.
        let is_overlooked = |peer: &DeviceId| {
            before.is_given(*peer, area) && !now.knows_of(*peer, area) && keeping.was_made_for(me)
        };
        let overlooked = Devices::from_iter(now.peers().filter(is_overlooked));
        if !overlooked.is_empty() && self.holds_area(area)? {
            self.change_settings(|settings| settings.keeping(area)?.give(&overlooked))?;
        }
        let own = now.mark(me, area);
        let due = match is_out(&now) {
            true if self.local().is_leaving(area)? => None,
            true => own.and(Some(Mark::Erased)),
            false if now.laptops().all(|laptop| laptop != me) => None,
            // The mark outlasts the restriction, and a concurrent one that says less.
            false => {
                let was_restricted = before.keeping(area).is_some_and(Keeping::is_restricted)
                    || before.mark(me, area) > Some(Mark::Given);
                (keeping.is_restricted() || was_restricted || own == Some(Mark::Erased))
                    .then_some(Mark::Holds)
            }
        };
        if let Some(mark) = due.filter(|due| Some(*due) != own) {
            self.change_settings(|settings| settings.keeping(area)?.mark(me, mark))?;
        }
        for peer in now.peers().filter(|peer| now.knows_of(*peer, area)) {
            if now.terms_with(peer) != before.terms_with(peer) {
                self.local().clear_declined_in(peer, area)?;
            }
        }
        self.release_outgrown(|areas| areas.contains(&area))
    }

    /// A choice that was made before this laptop was known does not cover what it brought along.
    fn was_written_here(&self, id: MemoryId) -> Result<bool> {
        let Some(memory) = self.index().memory(id)? else { return Ok(false) };
        let head = memory.heads.principal();
        Ok(match head.worded_on {
            Some(device) => Some(device) == self.device_id()?,
            None => head.device == self.device_name()?,
        })
    }

    /// Whether any memory or tombstone here is in an area.
    pub(crate) fn holds_area(&self, area: AreaId) -> Result<bool> {
        Ok(self.documents().labels()?.iter().any(|areas| areas.contains(&area)))
    }

    /// Settles who gets each project of which `revision` is about to be the first word here.
    pub(crate) fn place_new_projects(&mut self, revision: &Revision, areas: &Areas) -> Result<()> {
        if areas.is_empty()
            || areas.contains(&AreaId::HISTORY)
            || self.documents().has_label(areas)?
        {
            return Ok(());
        }
        let mut projects = revision.own_projects().chain(&revision.proposed_in);
        projects.try_for_each(|project| self.place_new_project(project))
    }

    fn place_new_project(&mut self, project: &ProjectId) -> Result<()> {
        let area = AreaId::of(project);
        if self.settings.keeping.contains_key(&area) || self.areas_in_use()?.contains(&area) {
            return Ok(());
        }
        let keepers = self.keepers()?;
        let kin = self.earlier_ids(project)?;
        let with_all_kin = |device: &DeviceId| kin.iter().all(|it| keepers.shares(*device, *it));
        let (devices, is_restricted) = match kin.is_empty() {
            true => {
                let gets = |device: &DeviceId| keepers.get_new_projects.contains(device);
                (keepers.laptops().filter(gets).collect(), !keepers.peers().all(|it| gets(&it)))
            }
            false => {
                let devices = Devices::from_iter(keepers.laptops().filter(with_all_kin));
                (devices, kin.iter().any(|it| keepers.is_restricted(*it)))
            }
        };
        if is_restricted {
            self.change_settings(|settings| settings.keeping(area)?.pin(&devices))
        } else if kin.is_empty() {
            Ok(())
        } else {
            self.give_area(
                area,
                &devices.into_iter().filter(|it| !keepers.keeps(*it, area)).collect(),
            )
        }
    }

    /// The ids in use that a project has besides, or that its checkouts had before their remote
    /// changed. What is written under the new id must not get further than they do.
    fn earlier_ids(&self, project: &ProjectId) -> Result<Areas> {
        let ancestors = self.histories_of(project)?.into_iter().flat_map(|it| it.ancestors);
        let ids = ancestors.map(|it| it.project).chain(self.projects().aliases(project));
        let in_use = self.areas_in_use()?;
        let counts =
            |area: &AreaId| in_use.contains(area) || self.settings.keeping.contains_key(area);
        Ok(ids.map(|id| AreaId::of(&id)).filter(counts).collect())
    }

    /// The areas that hold more than imported history.
    pub(crate) fn areas_in_use(&self) -> Result<Areas> {
        let labels = self.documents().labels()?.into_iter();
        Ok(labels.filter(|areas| !areas.contains(&AreaId::HISTORY)).flatten().collect())
    }

    /// Whether a project is known from imported history alone, which no other laptop may hear of.
    pub(crate) fn is_only_history(&self, area: AreaId) -> Result<bool> {
        Ok(self.holds_area(area)? && !self.areas_in_use()?.contains(&area))
    }

    /// Lets the other laptops send these areas to those that this one has admitted on guard.
    pub(crate) fn sponsor(&mut self, areas: &Areas) -> Result<()> {
        let keepers = self.keepers()?;
        for &area in areas.iter().filter(|_| !keepers.sponsored.is_empty()) {
            if !keepers.is_restricted(area) && !self.is_only_history(area)? {
                self.give_area(area, &keepers.sponsored)?;
            }
        }
        Ok(())
    }
}
