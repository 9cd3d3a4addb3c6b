//! New laptops, and what the owner's answer at pairing promises.
//!
//! The model leaves open when the other laptops begin to send a newcomer what it may have. It holds
//! them to never sending what was not ticked, and the host to sending what was.

use std::collections::BTreeSet;

use vouchsafe_core::crdt::Level;
use vouchsafe_core::owner::agents::GrantChange;
use vouchsafe_core::replica::Sharing;

use crate::common::Laptop;
use crate::model::{AREAS, Area, Device, Knowledge, Operation};
use crate::world::{PROPOSER, Seat, World, real_area};

#[derive(Clone, Copy, Debug)]
pub struct Ticks {
    /// For each of [`AREAS`].
    pub areas: [bool; 3],
    /// Whether projects that are begun later go to it.
    pub later: bool,
}

#[derive(Default)]
pub struct Invited {
    /// The laptops that were paired as the product does it, and those that joined through them.
    pub newcomers: BTreeSet<Device>,
    /// The laptop that was given only what was ticked, and those that joined through it.
    guests: BTreeSet<Device>,
    host: Option<Device>,
    /// What no other laptop may tell the guests of, whether or not it has heard of the pairing.
    barred: BTreeSet<Area>,
    /// What the host must go on sharing with each laptop, unless the owner chooses otherwise.
    promised: BTreeSet<(Device, Area)>,
    chosen: BTreeSet<Area>,
}

impl Invited {
    pub fn bars(&self, from: Device, to: Device, area: Option<Area>) -> bool {
        self.guests.contains(&to)
            && !self.guests.contains(&from)
            && area.is_some_and(|area| self.barred.contains(&area))
    }

    pub fn note_choice(&mut self, at: Device, area: Area, on: Option<&BTreeSet<Device>>) {
        self.chosen.insert(area);
        self.note_write(at, area);
        if on.is_none_or(|on| !on.is_disjoint(&self.guests)) {
            self.barred.remove(&area);
        }
    }

    /// A guest may bring a project to a laptop that has nothing of it. From then on the others hold
    /// it back only once they know that it is restricted.
    pub fn note_write(&mut self, at: Device, area: Area) {
        if self.guests.contains(&at) {
            self.barred.remove(&area);
        }
    }

    /// The host may have lost its own answer.
    pub fn note_rollback(&mut self, at: Device) {
        if self.host == Some(at) {
            self.barred.clear();
        }
    }
}

impl World {
    pub fn join(&mut self, host: Option<Device>) {
        let guest = self.add_seat(host);
        if let Some(host) = host {
            let [host, guest] = self.seats.get_disjoint_mut([host, guest]).unwrap();
            host.laptop.pair(&mut guest.laptop);
        }
        self.follow_pairing();
    }

    pub fn invite(&mut self, host: Device, ticks: Option<Ticks>) {
        let keepers = AREAS.map(|area| self.seats[host].keepers(host, area));
        let is_there = AREAS.map(|area| area == Area::AboutMe || self.holds(host, area));
        let guest = self.add_seat(Some(host));
        self.invited.newcomers.insert(guest);
        let sharing = ticks.map_or(Sharing::Everything, |Ticks { areas, later }| {
            let ticked = AREAS.into_iter().zip(areas).filter(|(_, is_ticked)| *is_ticked);
            Sharing::Only { areas: ticked.map(|it| real_area(it.0)).collect(), new_projects: later }
        });
        let [ours, theirs] = self.seats.get_disjoint_mut([host, guest]).unwrap();
        ours.laptop.invite(&mut theirs.laptop, &sharing);
        // In the model each side has both admissions at once, as after their first hello.
        let by = |seat: &mut Seat, of: &Seat| {
            let mut all = seat.laptop.replica().statements().unwrap();
            all.retain(|it| serde_json::to_string(it).unwrap().contains(&of.laptop.id.to_string()));
            all
        };
        let admissions = [by(ours, theirs), by(theirs, ours)].concat();
        for seat in [ours, theirs] {
            seat.laptop.replica().record(&admissions).unwrap();
        }

        if let Some(Ticks { areas, later }) = ticks {
            (self.invited.host, self.invited.guests) = (Some(host), BTreeSet::from([guest]));
            for (at, (area, keepers)) in AREAS.into_iter().zip(keepers).enumerate() {
                let (step, is_ticked) = (self.steps_taken, areas[at]);
                let is_restricted = !self.seats[host].knows.restrictions(area).is_empty();
                self.invited.promised.extend(keepers.iter().map(|keeper| (*keeper, area)));
                if is_ticked || later && !is_there[at] {
                    self.invited.promised.insert((guest, area));
                } else {
                    self.invited.barred.insert(area);
                }
                // A project that laptops were once chosen for counts, even with no memory.
                let is_there = is_there[at] || self.is_restricted(host, area);
                let knows = &mut self.seats[host].knows;
                if is_ticked && is_restricted && keepers.contains(&host) {
                    knows.choose(step, area, Some(&keepers | &BTreeSet::from([guest])), keepers);
                } else if !is_ticked && !is_restricted && is_there {
                    knows.pin(step, area, keepers);
                }
            }
        }
        self.follow_pairing();
    }

    /// The first memory of a project pins it, on a laptop that knows of a guest which is not to get it.
    pub fn follow_new_project(&mut self, at: Device, area: Area) {
        if !self.seats[at].knows.restrictions(area).is_empty() || !self.is_restricted(at, area) {
            return;
        }
        let mut devices = self.seats[at].knows.peers_of(at);
        let is_guest = |device: &Device| self.invited.guests.contains(device);
        assert!(!is_guest(&at) && devices.iter().any(is_guest), "{at} pinned {area:?} unasked");
        devices.retain(|device| !is_guest(device));
        devices.insert(at);
        self.seats[at].knows.pin(self.steps_taken, area, devices);
    }

    /// A laptop takes for keepers just those that the model does, but may wait with a newcomer.
    pub fn check_keepers(&mut self, at: Device) {
        let keepers = self.seats[at].laptop.replica().keepers().unwrap();
        let (knows, mut holds_back) = (&self.seats[at].knows, BTreeSet::new());
        let laptops = Vec::from_iter(knows.peers_of(at).into_iter().chain([at]));
        for area in AREAS {
            let (id, is_restricted) = (real_area(area).id(), !knows.restrictions(area).is_empty());
            assert_eq!(keepers.is_restricted(id), is_restricted, "{area:?} on {at}");
            for &device in &laptops {
                let keeps = keepers.keeps(self.seats[device].laptop.id, id);
                if !keeps && !is_restricted && self.invited.newcomers.contains(&device) {
                    holds_back.insert((device, area));
                } else {
                    let due = knows.keeps(at, device, Some(area));
                    assert_eq!(keeps, due, "whether {at} takes {device} to keep {area:?}");
                }
            }
        }
        self.seats[at].holds_back = holds_back;
    }

    /// At rest, the guest has been given what was ticked, and no other laptop has lost anything.
    pub fn check_promises(&self) {
        let is_undisturbed = self.removed.is_empty() && !self.has_rolled_back;
        let Some(host) = self.invited.host.filter(|_| is_undisturbed) else { return };
        for &(device, area) in &self.invited.promised {
            let is_shared = self.seats[host].shares(host, device, Some(area))
                && self.seats[device].shares(device, host, Some(area));
            let is_due = !self.invited.chosen.contains(&area)
                && (!self.invited.guests.contains(&device)
                    || self.seats[host].knows.restrictions(area).is_empty());
            assert!(is_shared || !is_due, "{host} and {device} do not share {area:?}");
        }
    }

    fn holds(&self, at: Device, area: Area) -> bool {
        let is_of_it = |it: &Operation| it.memory().is_some_and(|it| self.areas[it] == Some(area));
        !self.seats[at].knows.select(is_of_it).is_empty()
    }

    fn is_restricted(&mut self, at: Device, area: Area) -> bool {
        self.seats[at].laptop.replica().keepers().unwrap().is_restricted(real_area(area).id())
    }

    fn add_seat(&mut self, host: Option<Device>) -> Device {
        let guest = self.seats.len();
        let (mut laptop, mut knows) = (Laptop::new(guest), Knowledge::default());
        laptop.owner().grant(&GrantChange::to_level(PROPOSER, Level::Propose)).unwrap();
        if let Some(host) = host {
            self.touch(host).knows.pair(host, guest);
            knows.pair(host, guest);
            for side in [&mut self.invited.newcomers, &mut self.invited.guests] {
                side.extend(side.contains(&host).then_some(guest));
            }
        }
        let (owes, erased, holds_back, runs_out_early) = Default::default();
        let (today, backup, is_touched) = (0, None, true);
        self.seats.push(Seat {
            laptop,
            knows,
            today,
            backup,
            owes,
            erased,
            holds_back,
            runs_out_early,
            is_touched,
        });
        guest
    }

    fn follow_pairing(&mut self) {
        (0..self.seats.len()).for_each(|at| self.follow_choices(at, &self.seats[at].knows.clone()));
    }
}
