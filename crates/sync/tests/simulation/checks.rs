//! What must hold after each step, and at rest.

use std::collections::{BTreeMap, BTreeSet};

use vouchsafe_core::memory::{Lifecycle, Record, State};

use crate::disk::Files;
use crate::model::{Device, Mark, Shown};
use crate::world::{GRANTEE, LEVELS, World, text, word_of};

impl World {
    pub fn check(&mut self) {
        for at in 0..self.seats.len() {
            if std::mem::take(&mut self.seats[at].is_touched) {
                self.check_memories(at);
                self.check_settings(at);
            }
        }
        for (one, other) in self.network.ends().into_iter().filter(|(one, other)| one < other) {
            self.check_link(one, other);
        }
    }

    /// In the model only a restore unlearns anything. So if peers end up knowing the same, a write
    /// is missing only where its last copy was rolled back, or stayed on a laptop that is out.
    pub fn check_at_rest(&mut self) {
        for one in 0..self.seats.len() {
            for other in self.seats[one].knows.peers_of(one) {
                let both = self.seats[one].knows.with(self.seats[other].knows.select(|_| true));
                if both.peers_of(one).contains(&other) && both.peers_of(other).contains(&one) {
                    assert!(self.network.is_quiet(one, other), "{one} and {other} stay apart");
                }
            }
            if self.network.ends().iter().any(|(at, _)| *at == one) {
                self.check_erased(one);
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
        let [ours, theirs] = self.seats.get_disjoint_mut([one, other]).unwrap();
        assert_eq!(ours.knows, theirs.knows, "{one} and {other} are in step, but differ");
        assert_eq!(ours.laptop.inventory(), theirs.laptop.inventory(), "{one} and {other}");
    }

    pub fn check_erased(&self, at: Device) {
        let forgotten = self.seats[at].knows.forgotten();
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
        let expected = seat.knows.memories(seat.today);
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
