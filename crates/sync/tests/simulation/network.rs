//! Carries encoded frames between links. Beside each frame go the operations that it should teach.

use std::collections::{BTreeMap, VecDeque};

use fastrand::Rng;
use vouchsafe_sync::{Frame, Link};

use crate::model::{Device, Operation};
use crate::transfer::Lesson;
use crate::world::World;

/// Far more than an honest exchange takes, so reaching it means an endless echo.
const PATIENCE: usize = 100;

#[derive(Clone)]
struct Parcel {
    bytes: Vec<u8>,
    statements: Vec<Operation>,
    lessons: Vec<Lesson>,
}

/// One end of a connection.
struct End {
    link: Link,
    in_flight: VecDeque<Parcel>,
    has_spoken: bool,
    /// Whether it has been polled dry since anything last happened to its laptop.
    is_dry: bool,
}

#[derive(Default)]
pub struct Network {
    /// By the laptop that holds the end, and its peer.
    ends: BTreeMap<(Device, Device), End>,
    documents_sent: BTreeMap<(Device, Device), Vec<Parcel>>,
}

impl Network {
    pub fn ends(&self) -> Vec<(Device, Device)> {
        self.ends.keys().copied().collect()
    }

    pub fn is_in_step(&self, at: Device, peer: Device) -> bool {
        self.ends.get(&(at, peer)).is_some_and(|end| end.link.is_in_step())
    }

    /// Whether the two are connected, with nothing in flight and nothing to say.
    pub fn is_quiet(&self, one: Device, other: Device) -> bool {
        [(one, other), (other, one)]
            .iter()
            .all(|key| self.ends.get(key).is_some_and(|end| end.is_dry && end.in_flight.is_empty()))
    }

    pub fn wake(&mut self, at: Device) {
        for (_, end) in self.ends.range_mut((at, 0)..(at + 1, 0)) {
            end.is_dry = false;
        }
    }

    pub fn cut_off(&mut self, at: Device) {
        self.ends.retain(|(one, other), _| *one != at && *other != at);
    }

    pub fn ask_for_round(&mut self, from: Device, to: Device) {
        self.ends.get_mut(&(from, to)).unwrap().link.ask_for_round();
        self.wake(from);
    }

    pub fn repeat(&mut self, from: Device, to: Device, dice: &mut Rng) {
        let end = self.ends.get_mut(&(from, to)).unwrap();
        let earlier = self.documents_sent.get(&(from, to)).filter(|_| end.has_spoken);
        end.in_flight.extend(earlier.and_then(|parcels| dice.choice(parcels)).cloned());
    }

    /// A laptop that was rolled back cannot repeat what it no longer holds.
    pub fn drop_frames_sent_by(&mut self, at: Device) {
        self.documents_sent.retain(|(from, _), _| *from != at);
    }

    fn is_busy(&self, one: Device, other: Device) -> bool {
        self.ends.contains_key(&(one, other)) && !self.is_quiet(one, other)
    }

    fn close(&mut self, one: Device, other: Device) {
        self.ends.retain(|key, _| *key != (one, other) && *key != (other, one));
    }
}

impl World {
    /// Takes the place of any connection between the two.
    pub fn dial(&mut self, from: Device, to: Device, with_statements: bool) {
        self.network.close(from, to);
        let (caller, called) = (self.seats[from].laptop.id, self.seats[to].laptop.id);
        let dialling =
            Link::dialling(called, &mut self.seats[from].laptop.replica(), with_statements);
        assert_eq!(dialling.is_ok(), self.trusts(from, to), "{from} dials {to}");
        let Ok(dialling) = dialling else { return };
        let answering = Link::answering(caller, &mut self.seats[to].laptop.replica()).unwrap();
        for (key, link) in [((from, to), dialling), ((to, from), answering)] {
            let end = End { link, in_flight: VecDeque::new(), has_spoken: false, is_dry: false };
            self.network.ends.insert(key, end);
        }
        // The hello holds the statements of this moment, so the model must read them now too.
        self.send(from, to);
    }

    /// Polls for one frame. Returns whether there was one.
    pub fn send(&mut self, from: Device, to: Device) -> bool {
        let Some(end) = self.network.ends.get_mut(&(from, to)).filter(|end| !end.is_dry) else {
            return false;
        };
        let frame = match end.link.poll_frame(&mut self.seats[from].laptop.replica()) {
            Ok(Some(frame)) => frame,
            Ok(None) => {
                end.is_dry = true;
                return false;
            }
            Err(error) => {
                assert!(!self.trusts(from, to), "{from} broke off with {to}: {error}");
                self.network.close(from, to);
                return false;
            }
        };
        assert!(self.trusts(from, to), "{from} sent {to}, which is not its peer, {frame:?}");
        let parcel = self.parcel(from, &frame);
        self.check_sent((from, to), &parcel.lessons, matches!(frame, Frame::Handover { .. }));
        self.check_no_trace(to, &parcel.bytes);
        if !parcel.lessons.is_empty() {
            self.network.documents_sent.entry((from, to)).or_default().push(parcel.clone());
        }
        let end = self.network.ends.get_mut(&(from, to)).unwrap();
        end.in_flight.push_back(parcel);
        end.has_spoken = true;
        true
    }

    /// Hands over the oldest frame in flight. Returns whether there was one.
    pub fn deliver(&mut self, from: Device, to: Device) -> bool {
        let sender = self.network.ends.get_mut(&(from, to));
        let Some(Parcel { bytes, statements, lessons }) =
            sender.and_then(|end| end.in_flight.pop_front())
        else {
            return false;
        };
        let frame = Frame::decode(&bytes).unwrap().unwrap();
        let is_hello = matches!(frame, Frame::Hello { .. });
        let is_trusted = self.trusts(to, from);
        let informed = self.seats[to].knows.with(statements);
        let is_welcome = if is_hello { informed.peers_of(to).contains(&from) } else { is_trusted };
        let last_change = self.seats[to].laptop.replica().last_change().unwrap();
        if is_trusted || is_welcome {
            self.seats[to].knows = informed;
        }

        let end = self.network.ends.get_mut(&(to, from)).unwrap();
        end.is_dry = false;
        let outcome = end.link.handle_frame(frame, &mut self.seats[to].laptop.replica());
        assert_eq!(outcome.is_ok(), is_welcome, "{to} hears from {from}: {outcome:?}");
        assert_eq!(end.link.refused(), 0, "an honest document was refused");
        if outcome.is_err() {
            self.network.close(from, to);
        }
        let has_changed = self.seats[to].laptop.replica().last_change().unwrap() != last_change;
        // A checkpoint is when a laptop erases what it has handed over, and scrubs.
        if has_changed || is_hello || !lessons.is_empty() || !self.seats[to].owes.is_empty() {
            let lessons = lessons.into_iter().filter(|_| is_welcome).map(|lesson| (from, lesson));
            self.absorb(to, &Vec::from_iter(lessons));
            self.seats[to].is_touched = true;
        }
        if has_changed {
            self.touch(to);
        }
        true
    }

    pub fn exchange(&mut self, one: Device, other: Device, moves: usize) {
        for _ in 0..moves {
            let (from, to) = if self.dice.bool() { (one, other) } else { (other, one) };
            let _ = self.dice.bool() && self.deliver(from, to) || self.send(from, to);
        }
    }

    /// Like the service, it shows its statements only once it has been turned away without.
    pub fn meet(&mut self, one: Device, other: Device) {
        self.drain(one, other);
        for with_statements in [false, true] {
            if !self.network.is_quiet(one, other) {
                self.dial(one, other, with_statements);
                self.drain(one, other);
            }
        }
    }

    /// Connections that are open stay so, or a new comparison would hide a change never pushed.
    pub fn settle(&mut self) {
        for _ in 0..PATIENCE {
            let before: Vec<_> = self.seats.iter().map(|seat| seat.knows.clone()).collect();
            for one in 0..self.seats.len() {
                for other in self.seats[one].knows.peers_of(one) {
                    self.meet(one, other);
                }
            }
            for (one, other) in self.network.ends() {
                self.drain(one, other);
            }
            let is_busy = |&(one, other): &_| self.network.is_busy(one, other);
            if self.seats.iter().map(|seat| &seat.knows).eq(&before)
                && !self.network.ends().iter().any(is_busy)
            {
                return;
            }
        }
        panic!("the laptops never go quiet");
    }

    fn drain(&mut self, one: Device, other: Device) {
        for _ in 0..PATIENCE {
            if !self.network.is_busy(one, other) {
                return self.check_link(one, other);
            }
            for (from, to) in [(one, other), (other, one)] {
                let sent = (0..PATIENCE).take_while(|_| self.send(from, to)).count();
                assert!(sent < PATIENCE, "{from} never stops sending to {to}");
                while self.deliver(from, to) {}
            }
        }
        panic!("{one} and {other} never go quiet");
    }

    fn trusts(&self, at: Device, peer: Device) -> bool {
        self.seats[at].knows.peers_of(at).contains(&peer)
    }

    fn parcel(&self, from: Device, frame: &Frame) -> Parcel {
        let (statements, documents) = match frame {
            Frame::Hello { statements, .. } if !statements.is_empty() => {
                (self.seats[from].knows.select(Operation::is_statement), Vec::new())
            }
            Frame::Documents { documents } | Frame::Handover { documents, .. } => {
                (Vec::new(), documents.clone())
            }
            _ => (Vec::new(), Vec::new()),
        };
        let lessons = documents.into_iter().map(|it| self.lesson(from, it.into_stored().unwrap()));
        Parcel { bytes: frame.encode().unwrap(), statements, lessons: lessons.collect() }
    }
}
