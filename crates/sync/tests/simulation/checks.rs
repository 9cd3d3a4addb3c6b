//! What must hold after each step, and at rest.

use std::collections::{BTreeMap, BTreeSet};

use vouchsafe_core::memory::{Lifecycle, Record, State};

use crate::disk::Files;
use crate::model::{AREAS, Device, Mark, Operation, Shown};
use crate::world::{GRANTEE, LEVELS, World, text, word_of};

impl World {
    pub fn check(&mut self) {
        for at in 0..self.seats.len() {
            if std::mem::take(&mut self.seats[at].is_touched) {
                self.check_memories(at);
                self.check_settings(at);
            }
        }
        for operation in &self.written {
            let is_held = self.seats.iter().any(|seat| seat.knows.has(operation));
            assert!(is_held, "the last copy of {operation:?} is gone");
        }
        for (one, other) in self.network.ends().into_iter().filter(|(one, other)| one < other) {
            self.check_link(one, other);
        }
    }

    /// Every two peers are connected and agree, and no laptop's files hold what they should not.
    pub fn check_at_rest(&mut self) {
        self.check_promises();
        for one in 0..self.seats.len() {
            for other in self.seats[one].knows.peers_of(one) {
                let both = self.seats[one].knows.with(self.seats[other].knows.select(|_| true));
                if both.peers_of(one).contains(&other) && both.peers_of(other).contains(&one) {
                    assert!(self.network.is_quiet(one, other), "{one} and {other} stay apart");
                    self.check_handed_over(one, other);
                }
            }
            if self.network.ends().iter().any(|(at, _)| *at == one) {
                self.check_erased(one);
            }
            for file in Files::of(&self.seats[one].laptop).texts() {
                self.check_no_trace(one, file.as_bytes());
            }
            // In the files they are compressed.
            let laptop = &mut self.seats[one].laptop;
            let ids = Vec::from_iter(laptop.inventory().into_iter().map(|entry| entry.id));
            for document in laptop.replica().documents(&ids, usize::MAX).unwrap().0 {
                self.check_no_trace(one, &document.bytes);
            }
        }
    }

    /// A quiet link is in step, and rightly so.
    pub fn check_link(&mut self, one: Device, other: Device) {
        if !self.network.is_quiet(one, other) {
            return;
        }
        let in_step = [self.network.is_in_step(one, other), self.network.is_in_step(other, one)];
        assert_eq!(in_step, [true; 2], "{one} and {other} are quiet, but not in step");
        self.check_agreement(one, other);
    }

    /// The two know the same of the settings, and of each area that both take both to keep.
    pub fn check_agreement(&mut self, one: Device, other: Device) {
        let [ours, theirs] = [one, other].map(|at| self.seats[at].knows.clone());
        let mut shared = Vec::from_iter(AREAS.map(Some).into_iter().chain([None]));
        shared.retain(|area| {
            self.seats[one].shares(one, other, *area) && self.seats[other].shares(other, one, *area)
        });
        let is_shared = |area| shared.contains(&area);
        let is_common = |operation: &Operation| match (operation, operation.memory()) {
            (Operation::Choose(_), _) => false,
            (_, memory) => memory.is_none_or(|memory| is_shared(self.areas[memory])),
        };
        assert_eq!(ours.select(is_common), theirs.select(is_common), "{one} and {other} differ");
        for area in AREAS.into_iter().filter(|area| is_shared(Some(*area))) {
            assert_eq!(ours.restrictions(area), theirs.restrictions(area), "{one} and {other}");
        }
        let [ours, theirs] = [one, other].map(|at| {
            let mut entries = self.seats[at].laptop.inventory();
            entries.retain(|it| self.memory(it.id).is_some_and(|it| is_shared(self.areas[it])));
            entries
        });
        assert_eq!(ours, theirs, "{one} and {other} hold different documents");
    }

    /// A laptop that was left out has erased its copies, if a keeper with the same choices is there.
    fn check_handed_over(&self, one: Device, keeper: Device) {
        let [ours, theirs] = [one, keeper].map(|at| &self.seats[at].knows);
        for &memory in self.seats[one].owes.iter().filter(|_| !self.has_rolled_back) {
            let area = self.areas[memory].unwrap();
            let is_there = ours.restrictions(area) == theirs.restrictions(area)
                && theirs.keeps(keeper, keeper, Some(area));
            assert!(!is_there, "{one} still has memory {memory}, which {keeper} keeps");
        }
    }

    pub fn check_erased(&self, at: Device) {
        let seat = &self.seats[at];
        let held = Vec::from_iter(seat.knows.select(|_| true).iter().filter_map(Operation::memory));
        let mut forgotten = seat.knows.forgotten();
        forgotten.extend(seat.erased.iter().filter(|memory| !held.contains(memory)));
        if forgotten.is_empty() {
            return;
        }
        for file in Files::of(&self.seats[at].laptop).texts() {
            for word in (0..self.words.len()).filter(|word| forgotten.contains(&self.words[*word]))
            {
                assert!(!file.contains(&text(word)), "a file of {at} holds forgotten word {word}");
            }
        }
    }

    fn check_memories(&mut self, at: Device) {
        let records = self.records(at);
        let seat = &mut self.seats[at];
        let mut expected = seat.knows.memories(seat.today);
        // The model leaves open when a laptop notices such a verification.
        seat.runs_out_early.extend(seat.knows.verified_early(seat.today));
        for (memory, _) in seat.runs_out_early.iter().filter(|(_, day)| *day <= seat.today) {
            if let Some(state) =
                expected.get_mut(memory).filter(|it| it.shown.mark == Mark::Current)
                && records.get(memory).is_some_and(|it| shown(it).mark == Mark::Stale)
            {
                state.shown.mark = Mark::Stale;
            }
        }
        assert_eq!(
            BTreeMap::from_iter(records.iter().map(|(memory, record)| (memory, shown(record)))),
            BTreeMap::from_iter(expected.iter().map(|(memory, state)| (memory, state.shown))),
            "laptop {at} (left) differs from the model"
        );
        for (record, expected) in records.values().zip(expected.values()) {
            assert!(expected.words.contains(&word_of(record)), "on {at}: {record:?}, {expected:?}");
            if expected.is_split {
                let heads = seat.laptop.owner().show(record.memory_id).unwrap().heads;
                let own = heads.iter().filter(|head| head.memory_id == record.memory_id);
                assert_eq!(BTreeSet::from_iter(own.map(word_of)), expected.words, "on {at}");
            }
        }
    }

    fn check_settings(&mut self, at: Device) {
        let peers = self.seats[at].knows.peers_of(at);
        let peers: BTreeSet<_> = peers.into_iter().map(|peer| self.seats[peer].laptop.id).collect();
        let seat = &mut self.seats[at];
        let members = seat.laptop.replica().membership().unwrap();
        assert_eq!(BTreeSet::from_iter(members.peers.keys().copied()), peers, "the peers of {at}");

        let agents = seat.laptop.owner().agents().unwrap();
        let grantee = agents.iter().find(|agent| agent.agent_id.to_string() == GRANTEE);
        let level = seat.knows.level().map(|level| LEVELS[level]);
        assert_eq!(grantee.map(|agent| agent.write_profile), level, "the grant on {at}");
    }
}

fn shown(record: &Record) -> Shown {
    let mark = match record.lifecycle_state {
        Lifecycle::Candidate => Mark::Candidate,
        Lifecycle::Current => Mark::Current,
        Lifecycle::Stale => Mark::Stale,
        Lifecycle::Superseded => Mark::Superseded,
        Lifecycle::Retired => Mark::Retired,
        Lifecycle::Rejected => Mark::Rejected,
    };
    Shown { mark, in_conflict: record.state() == State::Conflict }
}
