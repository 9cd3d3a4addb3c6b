//! Tells one change to the settings from every other, after its document's history has gone.

use std::collections::{BTreeMap, BTreeSet};

use crate::Millis;
use crate::ids::hex_bytes;

/// How many of each laptop's changes are remembered one by one.
const REMEMBERED: usize = 128;

/// The laptop that is changing the settings.
#[derive(Clone, Copy, Debug, Default)]
pub struct Writer {
    pub id: [u8; 8],
    /// Only ever compared with this laptop's own earlier times.
    pub now: Millis,
}

hex_bytes!(
    /// A writer's id, a time that rises with each of its changes, and random bytes. It is the
    /// change's actor in Automerge.
    Stamp,
    24
);

impl Stamp {
    /// An actor of another form counts as a change by an unknown laptop.
    pub(super) fn of_actor(actor: &[u8]) -> Self {
        actor.try_into().map_or_else(|_| Self::new([0; 8], 0, actor), Self)
    }

    fn new(writer: [u8; 8], time: u64, unique: &[u8]) -> Self {
        let mut bytes = [0; 24];
        bytes[..8].copy_from_slice(&writer);
        bytes[8..16].copy_from_slice(&time.to_be_bytes());
        bytes[16..].copy_from_slice(&blake3::hash(unique).as_bytes()[..8]);
        Self(bytes)
    }

    fn writer(&self) -> [u8; 8] {
        std::array::from_fn(|at| self.0[at])
    }

    fn time(&self) -> u64 {
        u64::from_be_bytes(std::array::from_fn(|at| self.0[8 + at]))
    }
}

/// The changes that a copy of a document has taken in.
///
/// One laptop's changes follow each other, so its latest would stand for all. But a vault that is
/// put back from a backup forgets some that other laptops have, so the recent ones are listed.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Seen(BTreeMap<[u8; 8], BTreeSet<Stamp>>);

impl Seen {
    pub fn has(&self, stamp: Stamp) -> bool {
        self.0.get(&stamp.writer()).is_some_and(|recent| {
            recent.contains(&stamp) || recent.len() == REMEMBERED && recent.first() > Some(&stamp)
        })
    }

    /// The stamp of a writer's next change.
    pub fn next(&self, writer: Writer, unique: &[u8]) -> Stamp {
        let latest = self.0.get(&writer.id).and_then(BTreeSet::last).map_or(0, Stamp::time);
        let now = u64::try_from(writer.now).unwrap_or_default();
        Stamp::new(writer.id, now.max(latest.saturating_add(1)), unique)
    }

    /// Each laptop's recent changes.
    pub fn lists(&self) -> impl Iterator<Item = &BTreeSet<Stamp>> {
        self.0.values()
    }
}

impl Extend<Stamp> for Seen {
    fn extend<T: IntoIterator<Item = Stamp>>(&mut self, stamps: T) {
        for stamp in stamps {
            let recent = self.0.entry(stamp.writer()).or_default();
            if recent.insert(stamp) && recent.len() > REMEMBERED {
                recent.pop_first();
            }
        }
    }
}
