//! The document that says which laptops keep one area. It does not name the area, so a laptop that
//! has erased its copy can hold on to it.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::document::Entries;
use crate::wording::short_hash;
use crate::{DeviceId, Digest, DocumentError, MemoryId, Named, SettingsPart, named_enum};

const KEEPERS: &str = "keepers";
const PINNED: &str = "pinned";
const LAPTOP: &str = "laptop";
const RECEIPT: &str = "receipt";

named_enum! {
    /// How far an area has got on one laptop. Of concurrent marks the earlier in this list holds.
    pub enum Mark {
        /// It may have been sent some of it.
        Given = "given",
        /// It says that it keeps it.
        Holds = "holds",
        /// It says that it has erased its copy.
        Erased = "erased",
    }
}

/// The laptops that the owner named at one time.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    pub devices: BTreeSet<DeviceId>,
    /// Those that had kept it until then, or ever before, as far as the choosing laptop knew.
    pub before: BTreeSet<DeviceId>,
    /// Tells it from an equal choice at another time.
    token: Option<Digest>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Keeping {
    /// Several, if they were made while apart.
    pub choices: Vec<Choice>,
    /// The laptops that it stays with, by each pin. Unlike a choice, that erases it nowhere.
    pub pins: Vec<BTreeSet<DeviceId>>,
    pub marks: BTreeMap<DeviceId, Mark>,
    /// The batches that a keeper has taken from a laptop that leaves, each with what it refused.
    pub receipts: BTreeMap<Digest, BTreeSet<MemoryId>>,
}

impl Keeping {
    /// A choice or pin that cannot be read names nobody.
    pub(crate) fn read(entries: &Entries) -> Self {
        let mut keeping = Self::default();
        for (key, values) in entries {
            match key.split_once('/').unwrap_or((key, "")) {
                (KEEPERS, "") => {
                    let read = |json: &String| serde_json::from_str(json).unwrap_or_default();
                    keeping.choices = values.iter().map(read).collect();
                }
                (PINNED, "") => {
                    let read = |json: &String| serde_json::from_str(json).unwrap_or_default();
                    keeping.pins = values.iter().map(read).collect();
                }
                (LAPTOP, id) => {
                    let mark = values.iter().filter_map(|name| Mark::from_name(name)).min();
                    keeping.marks.extend(DeviceId::try_from(id.to_owned()).ok().zip(mark));
                }
                (RECEIPT, batch) => {
                    let refused = values.iter().filter_map(|json| serde_json::from_str(json).ok());
                    let fewest = refused.min_by_key(BTreeSet::len);
                    keeping.receipts.extend(Digest::try_from(batch.to_owned()).ok().zip(fewest));
                }
                _ => {}
            }
        }
        keeping
    }

    pub fn is_restricted(&self) -> bool {
        !self.pins.is_empty() || !self.choices.is_empty()
    }

    /// The only laptops that keep it, as `viewer` sees it. Of concurrent choices and pins, those that
    /// all name. If there is none, each laptop that is named goes by those that name it.
    pub fn keepers(&self, viewer: DeviceId) -> Option<BTreeSet<DeviceId>> {
        if !self.is_restricted() {
            return None;
        }
        // A laptop pins with no list when it has no key, or has lost its peers.
        let pins = || self.pins.iter().filter(|pin| !pin.is_empty());
        let lists = || self.choices.iter().map(|choice| &choice.devices).chain(pins()).cloned();
        let both = |one: BTreeSet<_>, other: BTreeSet<_>| &one & &other;
        let of_all = lists().reduce(both).filter(|common| !common.is_empty());
        let of_own = || lists().filter(|list| list.contains(&viewer)).reduce(both);
        let mut keepers = of_all.or_else(of_own).unwrap_or_else(|| lists().flatten().collect());
        keepers.extend(self.choices.is_empty().then_some(viewer));
        Some(keepers)
    }

    /// Whether a laptop that was given it is to erase it, and has not said that it has.
    pub fn is_leaving(&self, device: DeviceId) -> bool {
        !self.choices.is_empty()
            && self.marks.get(&device).is_some_and(|mark| *mark != Mark::Erased)
            && self.keepers(device).is_some_and(|keepers| !keepers.contains(&device))
    }

    /// Whether a laptop that made one of the choices knew that `device` kept it.
    pub fn was_made_for(&self, device: DeviceId) -> bool {
        self.choices.iter().any(|choice| choice.before.contains(&device))
    }

    /// Equal on two laptops exactly when they know the same choices and pins.
    pub fn state(&self) -> Digest {
        let json = serde_json::to_vec(&(&self.choices, &self.pins)).unwrap_or_default();
        Digest(short_hash(blake3::Hasher::new().update(&json)))
    }
}

/// Changes a [`Keeping`].
pub struct KeepingDocument<'a>(pub(crate) &'a mut SettingsPart);

impl KeepingDocument<'_> {
    /// Keeps it on `devices` alone, where `until_now` kept it.
    pub fn choose(
        &mut self,
        devices: &BTreeSet<DeviceId>,
        until_now: &BTreeSet<DeviceId>,
    ) -> Result<(), DocumentError> {
        let earlier = Keeping::read(&self.0.entries()?).choices.into_iter();
        let before = earlier.flat_map(|choice| choice.before).chain(until_now.clone()).collect();
        self.lift()?;
        for device in devices ^ until_now {
            self.mark(device, Mark::Given)?;
        }
        self.give(devices)?;
        let choice =
            Choice { devices: devices.clone(), before, token: Some(self.0.document().token()) };
        self.0.put_json(KEEPERS, &choice)
    }

    /// Ends any restriction.
    pub fn lift(&mut self) -> Result<(), DocumentError> {
        for (key, _) in self.0.entries()? {
            if [KEEPERS, PINNED, RECEIPT].contains(&key.split('/').next().unwrap_or_default()) {
                self.0.delete(&key)?;
            }
        }
        Ok(())
    }

    /// Keeps it from every laptop but `devices`.
    pub fn pin(&mut self, devices: &BTreeSet<DeviceId>) -> Result<(), DocumentError> {
        self.give(devices)?;
        self.0.put_json(PINNED, devices)
    }

    /// Marks those of `devices` that do not have it yet.
    pub fn give(&mut self, devices: &BTreeSet<DeviceId>) -> Result<(), DocumentError> {
        let marks = Keeping::read(&self.0.entries()?).marks;
        let lacks = |id: &&DeviceId| marks.get(id).is_none_or(|mark| *mark == Mark::Erased);
        devices.iter().filter(lacks).try_for_each(|device| self.mark(*device, Mark::Given))
    }

    pub fn mark(&mut self, device: DeviceId, mark: Mark) -> Result<(), DocumentError> {
        self.0.put(&format!("{LAPTOP}/{device}"), mark.to_string())
    }

    pub fn add_receipt(
        &mut self,
        batch: Digest,
        refused: &BTreeSet<MemoryId>,
    ) -> Result<(), DocumentError> {
        self.0.put_json(&format!("{RECEIPT}/{batch}"), refused)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn devices(names: &str) -> BTreeSet<DeviceId> {
        names.bytes().map(|name| DeviceId([name; 32])).collect()
    }

    /// Whom each of a, b and c takes for the keepers, after concurrent choices.
    fn views(choices: &[&str]) -> [BTreeSet<DeviceId>; 3] {
        let choice = |names: &&str| Choice { devices: devices(names), ..Choice::default() };
        let keeping =
            Keeping { choices: choices.iter().map(choice).collect(), ..Keeping::default() };
        [b'a', b'b', b'c'].map(|viewer| keeping.keepers(DeviceId([viewer; 32])).unwrap())
    }

    #[test]
    fn the_narrower_of_concurrent_choices_wins() {
        assert_eq!(views(&["ab", "b"]), ["b", "b", "b"].map(devices));
        assert_eq!(views(&["ac", "bc"]), ["c", "c", "c"].map(devices));
    }

    #[test]
    fn a_choice_that_knew_nothing_of_a_pin_does_not_widen_it() {
        let pinned = |chosen: &str| {
            let choices = vec![Choice { devices: devices(chosen), ..Choice::default() }];
            let keeping = Keeping { choices, pins: vec![devices("ab")], ..Keeping::default() };
            keeping.keepers(DeviceId([b'a'; 32])).unwrap()
        };
        assert_eq!(["abc", "c", "b"].map(pinned), ["ab", "ab", "b"].map(devices));
    }

    #[test]
    fn choices_with_no_laptop_in_common_leave_each_its_own() {
        assert_eq!(views(&["a", "b"]), ["a", "b", "ab"].map(devices));
        assert_eq!(views(&["ac", "b"]), ["ac", "b", "ac"].map(devices));
    }
}
