//! What a laptop may send, and what it must, may and may not take, by a link or by the folder.
//!
//! The model leaves open when a laptop that is leaving an area stops being heard, and when it erases
//! its copy. There it looks at what the product did, and checks that it was allowed.

use vouchsafe_core::crdt::{
    AreaId, Document, MemoryDocument, SettingsDocument, SettingsKind, SettingsPart,
};
use vouchsafe_core::replica::StoredDocument;

use crate::model::{AREAS, Area, Device, Knowledge, Operation};
use crate::world::{World, project, real_area, text};

/// A document on its way, with all that its sender knew of it, whatever its bytes hold.
#[derive(Clone)]
pub struct Lesson {
    document: StoredDocument,
    teaches: Vec<Operation>,
}

impl World {
    pub fn lesson(&self, from: Device, document: StoredDocument) -> Lesson {
        let (id, knows) = (document.entry.id, &self.seats[from].knows);
        let teaches = knows.select(|operation| match (operation, operation.memory()) {
            (_, Some(memory)) => self.ids[memory] == id,
            (Operation::Choose(choice), _) => real_area(choice.area).id() == AreaId(id),
            _ => id == SettingsDocument::ID,
        });
        Lesson { document, teaches }
    }

    /// Only a keeper is sent a memory, and only by a keeper, unless the sender hands it over.
    pub fn check_sent(&mut self, (from, to): (Device, Device), sent: &[Lesson], is_handover: bool) {
        let knows = &self.seats[from].knows;
        for memory in sent.iter().filter_map(|lesson| self.memory(lesson.document.entry.id)) {
            let area = self.areas[memory];
            assert!(to == from || knows.keeps(from, to, area), "{from} sent {to} memory {memory}");
            assert_eq!(knows.keeps(from, from, area), !is_handover, "{from} sent memory {memory}");
        }
    }

    /// Whatever `bytes` are, they name nothing that `device` was never allowed.
    pub fn check_no_trace(&self, device: Device, bytes: &[u8]) {
        let holds = |part: &[u8]| bytes.windows(part.len()).any(|it| it == part);
        let as_text = String::from_utf8_lossy(bytes);
        for (memory, id) in self.ids.iter().enumerate() {
            if !self.allowed.contains(&(device, memory)) {
                let mut words = (0..self.words.len()).filter(|word| self.words[*word] == memory);
                assert!(!words.any(|word| as_text.contains(&text(word))), "{device} has {memory}");
                assert!(!holds(id.as_bytes()), "{device} has the id of memory {memory}");
            }
        }
        for area in AREAS {
            if let Area::Project(number) = area
                && !self.told.contains(&(device, area))
            {
                assert!(!as_text.contains(&project(number)), "{device} has the name of {area:?}");
            }
        }
    }

    /// Notes whom this laptop may now tell of each memory and project that it knows.
    pub fn allow_from(&mut self, at: Device) {
        let knows = &self.seats[at].knows;
        let memories = Vec::from_iter(knows.select(|_| true).iter().filter_map(Operation::memory));
        for device in 0..self.seats.len() {
            let may = |area| {
                device == at
                    || knows.keeps(at, device, area) && !self.invited.bars(at, device, area)
            };
            let memories = memories.iter().filter(|memory| may(self.areas[**memory]));
            self.allowed.extend(memories.map(|memory| (device, *memory)));
            for area in AREAS {
                if self.told.contains(&(at, area)) && may(Some(area)) {
                    self.told.insert((device, area));
                }
            }
        }
    }

    /// Teaches the model what the product took of these documents, each with its sender.
    pub fn absorb(&mut self, to: Device, arrived: &[(Device, Lesson)]) {
        let before = self.seats[to].knows.clone();
        let mut taken = Vec::new();
        for (_, lesson) in arrived {
            taken.push(self.has_merged(to, &lesson.document));
        }
        let lessons = arrived.iter().zip(&taken).filter(|(_, is_taken)| **is_taken);
        self.seats[to].knows.learn(lessons.flat_map(|((_, lesson), _)| lesson.teaches.clone()));

        let after = self.seats[to].knows.clone();
        let held_back = self.seats[to].holds_back.clone();
        self.check_keepers(to);
        for ((from, Lesson { document, teaches }), is_taken) in arrived.iter().zip(taken) {
            let id = document.entry.id;
            let Some(memory) = self.memory(id) else {
                assert!(is_taken || id != SettingsDocument::ID, "{to} left the settings of {from}");
                continue;
            };
            let area = self.areas[memory];
            // Choices that came beside it may have held at first, or not yet.
            let is_settled =
                area.is_none_or(|it| before.restrictions(it) == after.restrictions(it));
            let was_held_back = area.is_some_and(|it| held_back.contains(&(*from, it)));
            if is_settled && !was_held_back && self.seats[to].shares(to, *from, area) {
                assert!(is_taken, "{to} left memory {memory} of {from}");
            }
            if is_settled && is_taken && before.with(teaches.clone()) != before {
                let is_allowed = |(from, lesson): &(Device, Lesson)| {
                    lesson.document.entry.id == id && self.kept.contains(&(to, *from, area))
                };
                assert!(after.keeps(to, to, area), "{to} took memory {memory}, and is left out");
                assert!(arrived.iter().any(is_allowed), "{to} let {from} write memory {memory}");
            }
        }
        self.follow_choices(to, &before);
    }

    /// Notes what a laptop is now to erase, and drops from the model what it has erased.
    pub fn follow_choices(&mut self, at: Device, before: &Knowledge) {
        let here = Vec::from_iter(self.seats[at].laptop.inventory().into_iter().map(|it| it.id));
        self.check_keepers(at);
        let count = self.seats.len();
        let seat = &mut self.seats[at];
        let held = Vec::from_iter(seat.knows.select(|_| true).iter().filter_map(Operation::memory));
        for area in AREAS.map(Some) {
            let of_area = |memory: &usize| self.areas[*memory] == area;
            if seat.knows.keeps(at, at, area) {
                seat.owes.retain(|memory| !of_area(memory));
            } else if before.keeps(at, at, area)
                && area.is_some_and(|it| seat.knows.calls_back(at, it))
            {
                let had = before.select(|_| true);
                seat.owes.extend(had.iter().filter_map(Operation::memory).filter(of_area));
            }
            // A laptop that kept it, as far as anybody knew, may hand in its last changes.
            let is_former = |device: &Device| {
                seat.knows.keeps(at, *device, area)
                    || area.is_some_and(|it| self.told.contains(&(*device, it)))
            };
            self.kept.extend((0..count).filter(is_former).map(|device| (at, device, area)));
        }
        self.kept.extend((0..count).map(|device| (at, device, None)));
        for memory in held.into_iter().filter(|memory| !here.contains(&self.ids[*memory])) {
            assert!(
                !seat.knows.keeps(at, at, self.areas[memory]),
                "{at} erased {memory}, and keeps it"
            );
            seat.knows.erase(memory);
            seat.owes.remove(&memory);
            seat.erased.insert(memory);
        }
        self.allow_from(at);
    }

    fn has_merged(&mut self, at: Device, sent: &StoredDocument) -> bool {
        let replica = &mut self.seats[at].laptop.replica();
        let Some(ours) = replica.documents(&[sent.entry.id], usize::MAX).unwrap().0.pop() else {
            return false;
        };
        if ours.entry == sent.entry || ours.entry.is_tombstone || sent.entry.is_tombstone {
            return ours.entry == sent.entry || ours.entry.is_tombstone;
        }
        let (id, digest) = (ours.entry.id, ours.entry.digest);
        let [mut ours, mut sent] = [&ours, sent].map(|it| Document::load(&it.bytes).unwrap());
        let both = match SettingsKind::of(id) {
            Some(_) => SettingsPart::merge(&mut ours, &mut sent),
            None => MemoryDocument::merge_copies(id, ours, sent),
        };
        both.unwrap().digest() == digest
    }
}
