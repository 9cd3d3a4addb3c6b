//! Takes each step on the real laptops and on the model.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::Ordering;

use fastrand::Rng;
use vouchsafe_core::agent::Connection;
use vouchsafe_core::agent::store::{Holder, StoreKind, StoreRequest};
use vouchsafe_core::crdt::{self, Freshness, Level, MemoryId, MemoryType, ProjectId, ScopeKind};
use vouchsafe_core::memory::{Draft, Record};
use vouchsafe_core::owner::agents::GrantChange;
use vouchsafe_core::owner::decide::Decision;
use vouchsafe_core::owner::keeping::KeepOn;
use vouchsafe_core::owner::listing::Listing;

use crate::common::{Laptop, START};
use crate::disk::Files;
use crate::folder::Cloud;
use crate::model::{Act, Area, Day, Device, Knowledge, Memory, Operation, Word};
use crate::network::Network;
use crate::pairing::Invited;
use crate::steps::Step;

/// From the lowest to the highest.
pub const LEVELS: [Level; 4] = [Level::None, Level::ReadOnly, Level::Propose, Level::Verifier];
pub const GRANTEE: &str = "grantee";
pub const PROPOSER: &str = "proposer";
const DAY_SECONDS: i64 = 24 * 60 * 60;

/// A laptop, and the model's account of it.
pub struct Seat {
    pub laptop: Laptop,
    pub knows: Knowledge,
    pub today: Day,
    pub backup: Option<(Files, Knowledge)>,
    /// The memories that it had when it heard that it is to erase them, and those that it has.
    pub owes: BTreeSet<Memory>,
    pub erased: BTreeSet<Memory>,
    /// The newcomers that it does not yet know to keep an area, though that is not restricted.
    pub holds_back: BTreeSet<(Device, Area)>,
    /// When a memory runs out, if this laptop counts from when it saw a verification in the future.
    pub runs_out_early: BTreeSet<(Memory, Day)>,
    /// Whether anything has reached it since it was last checked.
    pub is_touched: bool,
}

impl Seat {
    pub fn shares(&self, at: Device, device: Device, area: Option<Area>) -> bool {
        self.knows.shares(at, device, area)
            && area.is_none_or(|area| !self.holds_back.contains(&(device, area)))
    }

    /// The laptops that it takes to keep an area.
    pub fn keepers(&self, at: Device, area: Area) -> BTreeSet<Device> {
        let keeps = |device: &Device| {
            self.knows.keeps(at, *device, Some(area)) && !self.holds_back.contains(&(*device, area))
        };
        self.knows.peers_of(at).into_iter().chain([at]).filter(keeps).collect()
    }
}

pub struct World {
    pub seed: u64,
    pub dice: Rng,
    pub seats: Vec<Seat>,
    pub network: Network,
    pub cloud: Cloud,
    /// The product's id for each memory.
    pub ids: Vec<MemoryId>,
    pub areas: Vec<Option<Area>>,
    /// The memories, and the areas, that some laptop has ever been right to tell each laptop of.
    pub allowed: BTreeSet<(Device, Memory)>,
    pub told: BTreeSet<(Device, Area)>,
    /// Each laptop, and one that it may have taken for a keeper of an area.
    pub kept: BTreeSet<(Device, Device, Option<Area>)>,
    /// All that was done to memories, and not rolled back anywhere. Some laptop must have each.
    pub written: BTreeSet<Operation>,
    pub has_rolled_back: bool,
    /// The memory that each word was written in.
    pub words: Vec<Memory>,
    pub removed: Vec<Device>,
    pub invited: Invited,
    pub steps_taken: usize,
}

impl World {
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            dice: Rng::with_seed(seed),
            seats: Vec::new(),
            network: Network::default(),
            cloud: Cloud::new(),
            ids: Vec::new(),
            areas: Vec::new(),
            allowed: BTreeSet::new(),
            told: BTreeSet::new(),
            kept: BTreeSet::new(),
            written: BTreeSet::new(),
            has_rolled_back: false,
            words: Vec::new(),
            removed: Vec::new(),
            invited: Invited::default(),
            steps_taken: 0,
        }
    }

    pub fn take(&mut self, step: Step) {
        self.steps_taken += 1;
        match step {
            Step::Join { host } => self.join(host),
            Step::Invite { host, ticks } => self.invite(host, ticks),
            Step::RollOver { at } => {
                let mut entries = self.touch(at).laptop.inventory();
                entries.retain(|it| !it.is_tombstone && self.dice.bool());
                entries.iter().for_each(|entry| self.seats[at].laptop.roll_over(entry.id));
            }
            Step::Remove { by, device } => {
                let id = self.seats[device].laptop.id;
                let seat = self.touch(by);
                seat.laptop.remove(id);
                seat.knows.remove(by, device);
                self.removed.push(device);
            }
            Step::Act { at, memory, act, area } => self.act(at, memory, act, area),
            Step::Keep { at, area, on } => self.keep(at, area, on),
            Step::Pass { at } => drop(self.pass(at)),
            Step::LoseFile => self.cloud.lose_a_file(&mut self.dice),
            Step::SettleByFolder => self.settle_by_folder(),
            Step::Grant { at, level } => {
                let (step, seat) = (self.steps_taken, self.touch(at));
                seat.laptop.owner().grant(&GrantChange::to_level(GRANTEE, LEVELS[level])).unwrap();
                seat.knows.grant(step, level);
            }
            Step::SetClock { at, day } => {
                let seat = self.touch(at);
                seat.laptop.clock.store(START + day * DAY_SECONDS * 1000, Ordering::Relaxed);
                seat.today = day;
            }
            Step::Dial { from, to, with_statements } => self.dial(from, to, with_statements),
            Step::Exchange { one, other, moves } => self.exchange(one, other, moves),
            Step::Meet { one, other } => self.meet(one, other),
            Step::Deliver { from, to } => {
                self.send(from, to);
                self.deliver(from, to);
            }
            Step::Lose { from, to } => {
                self.send(from, to);
                self.dial(from, to, false);
            }
            Step::Repeat { from, to } => self.network.repeat(from, to, &mut self.dice),
            Step::AskForRound { from, to } => self.network.ask_for_round(from, to),
            Step::Partition { at } => self.network.cut_off(at),
            Step::Crash { at } => {
                // Read while it is open, as closing a vault would tidy its log away.
                let laptop = &mut self.stop(at).laptop;
                Files::of(laptop).put_back(laptop);
            }
            Step::BackUp { at } => {
                let seat = self.stop(at);
                seat.backup = Some((Files::backup(&mut seat.laptop), seat.knows.clone()));
            }
            Step::Restore { at } => {
                self.network.drop_frames_sent_by(at);
                let seat = self.stop(at);
                let (files, knew) = seat.backup.as_ref().unwrap();
                files.put_back(&mut seat.laptop);
                let lost = std::mem::replace(&mut seat.knows, knew.clone());
                let knew = seat.knows.clone();
                seat.erased.clear();
                self.written.retain(|operation| knew.has(operation) || !lost.has(operation));
                self.has_rolled_back = true;
                self.invited.note_rollback(at);
                self.check_keepers(at);
            }
            Step::Settle => self.settle(),
        }
    }

    pub fn touch(&mut self, at: Device) -> &mut Seat {
        self.network.wake(at);
        self.seats[at].is_touched = true;
        &mut self.seats[at]
    }

    pub fn records(&mut self, at: Device) -> BTreeMap<Memory, Record> {
        let records = self.seats[at].laptop.owner().list(&Listing::default()).unwrap().items;
        records.into_iter().map(|record| (self.memory(record.memory_id).unwrap(), record)).collect()
    }

    /// Nothing, for the settings.
    pub fn memory(&self, id: MemoryId) -> Option<Memory> {
        self.ids.iter().position(|known| *known == id)
    }

    fn stop(&mut self, at: Device) -> &mut Seat {
        self.network.cut_off(at);
        self.touch(at)
    }

    fn keep(&mut self, at: Device, area: Area, on: Option<u8>) {
        let is_named =
            |bits: u8| (0..self.seats.len()).filter(move |laptop| bits >> laptop & 1 == 1);
        let on = on.map(|bits| BTreeSet::from_iter(is_named(bits)));
        let real = on.as_ref().map_or(KeepOn::Everywhere, |on| KeepOn::Laptops {
            devices: on.iter().map(|laptop| self.seats[*laptop].laptop.id).collect(),
        });
        let (step, seat) = (self.steps_taken, self.touch(at));
        let (before, keepers) = (seat.knows.clone(), seat.keepers(at, area));
        seat.laptop.owner().keep_on(&real_area(area), &real, true).unwrap();
        seat.knows.choose(step, area, on.clone(), keepers);
        self.invited.note_choice(at, area, on.as_ref());
        self.told.insert((at, area));
        self.follow_choices(at, &before);
    }

    fn act(&mut self, at: Device, memory: Memory, act: Act, area: Option<Area>) {
        let before = self.touch(at).knows.clone();
        let made = perform(&mut self.seats[at].laptop, &self.ids, memory, act, area);
        self.ids.extend(made);
        self.areas.extend(made.map(|_| area));
        self.told.extend(area.map(|area| (at, area)));
        if made.is_some() || matches!(act, Act::Edit { .. }) {
            self.words.push(memory);
        }
        let choice = self.records(at).iter().map(|(m, record)| (*m, word_of(record))).collect();
        let seat = &mut self.seats[at];
        seat.knows.act((self.steps_taken, seat.today), memory, act, &choice);
        self.written.extend(seat.knows.select(|operation| !before.has(operation)));
        if let Some(area) = area {
            self.invited.note_write(at, area);
            self.follow_new_project(at, area);
        }
        self.follow_choices(at, &before);
        if matches!(act, Act::Forget) {
            self.check_erased(at);
        }
    }
}

/// Returns the id of the memory that it made, if any.
fn perform(
    laptop: &mut Laptop,
    ids: &[MemoryId],
    memory: Memory,
    act: Act,
    area: Option<Area>,
) -> Option<MemoryId> {
    let new = |word| match area {
        None => Draft { memory_type: Some(MemoryType::Preference), ..Draft::of(text(word)) },
        Some(Area::AboutMe) => Draft::of(text(word)),
        Some(Area::Project(number)) => {
            let (scope, project_id) = (Some(ScopeKind::Project), Some(project(number)));
            Draft { scope, project_id, ..Draft::of(text(word)) }
        }
    };
    let decision = match act {
        Act::Add { word, shelf_life } => {
            let ttl = |days| Freshness::Ttl { ttl_seconds: (days * DAY_SECONDS) as u32 };
            let draft = Draft { freshness_policy: shelf_life.map(ttl), ..new(word) };
            return Some(laptop.owner().add(&draft).unwrap().memory_id);
        }
        Act::Propose { word, replaces } => {
            let correction = |old: usize| StoreKind::Correction { replaces: ids[old].to_string() };
            let kind = replaces.map_or(StoreKind::Fact, correction);
            let request = StoreRequest { kind, draft: new(word), ..StoreRequest::default() };
            let projects = Vec::from_iter(request.draft.project_id.iter().map(ProjectId::new));
            let mut connection = Connection::new(PROPOSER);
            connection.bind_projects(projects);
            let stored = laptop.vault().agent(&mut connection).store(&request);
            let Holder::Memory(record) = stored.unwrap().holder else { panic!("not stored") };
            return Some(record.memory_id);
        }
        Act::Replace { word, old } => {
            return Some(laptop.owner().replace(ids[old].into(), &text(word)).unwrap().memory_id);
        }
        Act::Edit { word } => {
            laptop.owner().edit(ids[memory].into(), &Draft::of(text(word)), false).unwrap();
            return None;
        }
        Act::Forget => {
            laptop.owner().forget(ids[memory], false).unwrap();
            return None;
        }
        Act::Resolve { word } => {
            let heads = laptop.owner().show(ids[memory]).unwrap().heads;
            let own = heads.iter().filter(|head| head.memory_id == ids[memory]);
            let kept = own.max_by_key(|head| word_of(head) == word).unwrap().record_id;
            laptop.owner().resolve(ids[memory], kept).unwrap();
            return None;
        }
        Act::Restore => Decision::Restore,
        Act::Approve => Decision::Approve,
        Act::Reject => Decision::Reject { reason: None },
        Act::Reverify => Decision::Reverify,
        Act::MarkStale => Decision::MarkStale,
        Act::Retire => Decision::Retire,
    };
    laptop.owner().decide(ids[memory].into(), &decision).unwrap();
    None
}

/// Long enough that no id or hash in a file spells it by chance.
pub fn text(word: Word) -> String {
    format!("zqword{word:03}")
}

pub fn project(number: usize) -> String {
    format!("zqproject{number}")
}

pub fn real_area(area: Area) -> crdt::Area {
    match area {
        Area::AboutMe => crdt::Area::AboutMe,
        Area::Project(number) => {
            crdt::Area::Project { project_id: ProjectId::new(project(number)) }
        }
    }
}

pub fn word_of(record: &Record) -> Word {
    record.fact.strip_prefix("zqword").unwrap().parse().unwrap()
}
