//! Which laptops keep each area, by the choices that one has heard of.

use std::collections::BTreeSet;

use super::{Device, Knowledge, Operation};

/// A preference is in none, and goes everywhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Area {
    AboutMe,
    Project(usize),
}

pub const AREAS: [Area; 3] = [Area::AboutMe, Area::Project(0), Area::Project(1)];

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Choice {
    pub area: Area,
    step: usize,
    parents: Vec<usize>,
    /// Nothing, for everywhere.
    devices: Option<BTreeSet<Device>>,
    /// The laptops that kept it until then, as far as the choosing one knew.
    before: BTreeSet<Device>,
    /// A pin is a choice that takes it from no laptop which has it.
    is_pin: bool,
}

impl Knowledge {
    pub fn choose(
        &mut self,
        step: usize,
        area: Area,
        on: Option<BTreeSet<Device>>,
        before: BTreeSet<Device>,
    ) {
        let parents = self.newest_choices(area).iter().map(|choice| choice.step).collect();
        let choice = Choice { area, step, parents, devices: on, before, is_pin: false };
        self.learn([Operation::Choose(choice)]);
    }

    /// For an area that has no restriction.
    pub fn pin(&mut self, step: usize, area: Area, on: BTreeSet<Device>) {
        let (parents, before) = Default::default();
        let pin = Choice { area, step, parents, devices: Some(on), before, is_pin: true };
        self.learn([Operation::Choose(pin)]);
    }

    /// The narrower choice wins. If that would leave nobody, each laptop that is named goes by the
    /// choices that name it, and the rest take every named one for a keeper.
    pub fn keeps(&self, viewer: Device, device: Device, area: Option<Area>) -> bool {
        let Some(area) = area else { return true };
        let restrictions = self.restrictions(area);
        if device == viewer && restrictions.iter().all(|it| it.is_pin) {
            return true;
        }
        let lists = Vec::from_iter(restrictions.into_iter().flat_map(|it| &it.devices));
        let is_in_all = |device: &Device| lists.iter().all(|list| list.contains(device));
        let mut own = lists.iter().filter(|list| list.contains(&viewer)).peekable();
        if lists.is_empty() || lists.iter().copied().flatten().any(is_in_all) {
            is_in_all(&device)
        } else if own.peek().is_some() {
            own.all(|list| list.contains(&device))
        } else {
            lists.iter().any(|list| list.contains(&device))
        }
    }

    /// Whether `viewer` and `device` both keep an area, as `viewer` sees it.
    pub fn shares(&self, viewer: Device, device: Device, area: Option<Area>) -> bool {
        self.keeps(viewer, viewer, area) && self.keeps(viewer, device, area)
    }

    /// Whether a laptop that made one of the newest choices took it from `device`.
    pub fn calls_back(&self, device: Device, area: Area) -> bool {
        let choices = self.newest_choices(area);
        choices.iter().any(|choice| choice.devices.is_some() && choice.before.contains(&device))
    }

    /// The newest choices that name laptops. Choosing everywhere again may change nothing.
    pub fn restrictions(&self, area: Area) -> Vec<&Choice> {
        self.newest_choices(area).into_iter().filter(|choice| choice.devices.is_some()).collect()
    }

    fn newest_choices(&self, area: Area) -> Vec<&Choice> {
        let choices = || {
            self.0.iter().filter_map(|operation| match operation {
                Operation::Choose(choice) if choice.area == area => Some(choice),
                _ => None,
            })
        };
        choices().filter(|old| !choices().any(|new| new.parents.contains(&old.step))).collect()
    }
}
