//! Takes each step on the real laptops and on the model.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering;

use fastrand::Rng;
use vouchsafe_core::agent::Connection;
use vouchsafe_core::agent::store::{Holder, StoreKind, StoreRequest};
use vouchsafe_core::crdt::{Freshness, Level, MemoryId};
use vouchsafe_core::memory::{Draft, Record};
use vouchsafe_core::owner::agents::GrantChange;
use vouchsafe_core::owner::decide::Decision;
use vouchsafe_core::owner::listing::Listing;

use crate::common::{Laptop, START};
use crate::disk::Files;
use crate::model::{Act, Day, Device, Knowledge, Memory, Word};
use crate::network::Network;
use crate::steps::Step;

/// From the lowest to the highest.
pub const LEVELS: [Level; 4] = [Level::None, Level::ReadOnly, Level::Propose, Level::Verifier];
pub const GRANTEE: &str = "grantee";
const PROPOSER: &str = "proposer";
const DAY_SECONDS: i64 = 24 * 60 * 60;

/// A laptop, and the model's account of it.
pub struct Seat {
    pub laptop: Laptop,
    pub knows: Knowledge,
    pub today: Day,
    pub backup: Option<(Files, Knowledge)>,
    /// Whether anything has reached it since it was last checked.
    pub is_touched: bool,
}

pub struct World {
    pub dice: Rng,
    pub seats: Vec<Seat>,
    pub network: Network,
    /// The product's id for each memory.
    pub ids: Vec<MemoryId>,
    /// The memory that each word was written in.
    pub words: Vec<Memory>,
    pub removed: Vec<Device>,
    steps_taken: usize,
}

impl World {
    pub fn new(seed: u64) -> Self {
        Self {
            dice: Rng::with_seed(seed),
            seats: Vec::new(),
            network: Network::default(),
            ids: Vec::new(),
            words: Vec::new(),
            removed: Vec::new(),
            steps_taken: 0,
        }
    }

    pub fn take(&mut self, step: Step) {
        self.steps_taken += 1;
        match step {
            Step::Join { host } => self.join(host),
            Step::Remove { by, device } => {
                let id = self.seats[device].laptop.id;
                let seat = self.touch(by);
                seat.laptop.remove(id);
                seat.knows.remove(by, device);
                self.removed.push(device);
            }
            Step::Act { at, memory, act } => self.act(at, memory, act),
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
                seat.knows = knew.clone();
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

    fn join(&mut self, host: Option<Device>) {
        let guest = self.seats.len();
        let (mut laptop, mut knows) = (Laptop::new(guest), Knowledge::default());
        laptop.owner().grant(&GrantChange::to_level(PROPOSER, Level::Propose)).unwrap();
        if let Some(host) = host {
            let seat = self.touch(host);
            seat.laptop.pair(&mut laptop);
            seat.knows.pair(host, guest);
            knows.pair(host, guest);
        }
        self.seats.push(Seat { laptop, knows, today: 0, backup: None, is_touched: true });
    }

    fn act(&mut self, at: Device, memory: Memory, act: Act) {
        self.touch(at);
        let made = perform(&mut self.seats[at].laptop, &self.ids, memory, act);
        self.ids.extend(made);
        if made.is_some() || matches!(act, Act::Edit { .. }) {
            self.words.push(memory);
        }
        let choice = self.records(at).iter().map(|(m, record)| (*m, word_of(record))).collect();
        let seat = &mut self.seats[at];
        seat.knows.act((self.steps_taken, seat.today), memory, act, &choice);
        if matches!(act, Act::Forget) {
            self.check_erased(at);
        }
    }
}

/// Returns the id of the memory that it made, if any.
fn perform(laptop: &mut Laptop, ids: &[MemoryId], memory: Memory, act: Act) -> Option<MemoryId> {
    let decision = match act {
        Act::Add { word, shelf_life } => {
            let ttl = |days| Freshness::Ttl { ttl_seconds: (days * DAY_SECONDS) as u32 };
            let draft = Draft { freshness_policy: shelf_life.map(ttl), ..Draft::of(text(word)) };
            return Some(laptop.owner().add(&draft).unwrap().memory_id);
        }
        Act::Propose { word, replaces } => {
            let correction = |old: usize| StoreKind::Correction { replaces: ids[old].to_string() };
            let kind = replaces.map_or(StoreKind::Fact, correction);
            let request =
                StoreRequest { kind, draft: Draft::of(text(word)), ..StoreRequest::default() };
            let stored = laptop.vault().agent(&mut Connection::new(PROPOSER)).store(&request);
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

pub fn word_of(record: &Record) -> Word {
    record.fact.strip_prefix("zqword").unwrap().parse().unwrap()
}
