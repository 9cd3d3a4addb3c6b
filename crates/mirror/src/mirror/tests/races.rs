//! An editor that reloads only when it pleases, racing changes that arrive from another laptop.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use vouchsafe_core::memory::Record;
use vouchsafe_core::owner::decide::Decision;

use super::*;

#[derive(Clone, Debug)]
enum Step {
    Reload,
    Retype(Index),
    Append,
    DeleteLine(Index),
    Save,
    Pass,
    Arrives,
    Replaced(Index),
    Retired(Index),
    Forgotten(Index),
}

fn step() -> impl Strategy<Value = Step> {
    prop_oneof![
        2 => Just(Step::Reload),
        3 => any::<Index>().prop_map(Step::Retype),
        2 => Just(Step::Append),
        1 => any::<Index>().prop_map(Step::DeleteLine),
        4 => Just(Step::Save),
        4 => Just(Step::Pass),
        2 => Just(Step::Arrives),
        2 => any::<Index>().prop_map(Step::Replaced),
        1 => any::<Index>().prop_map(Step::Retired),
        1 => any::<Index>().prop_map(Step::Forgotten),
    ]
}

struct World {
    laptop: Laptop,
    other: Laptop,
    buffer: Vec<String>,
    count: u32,
    /// For what was typed over a fact, that fact.
    typed_over: BTreeMap<String, String>,
    typed: BTreeSet<String>,
    /// What the person deleted or typed over, in the editor or on the other laptop.
    given_up: BTreeSet<String>,
    forgotten: BTreeSet<String>,
    arrived: BTreeSet<String>,
    ended_elsewhere: BTreeSet<String>,
}

fn fact_in(line: &str) -> Option<String> {
    Some(line.strip_prefix("- ")?.split(" <!--").next()?.to_owned())
}

fn send(from: &mut Laptop, to: &mut Laptop) {
    let mut replica = from.vault.replica();
    let ids: Vec<_> = replica.changes_since(0).unwrap().0.iter().map(|entry| entry.id).collect();
    let documents = replica.documents(&ids, usize::MAX).unwrap().0;
    assert_eq!(to.vault.replica().merge(&documents).unwrap(), []);
}

impl World {
    fn new(applies: bool) -> Self {
        let mut laptop = Laptop::new(applies);
        // So that a few deletions are not most of the facts.
        for n in 0..12 {
            laptop.add_draft(Draft::of(format!("Filler {n}.")));
        }
        let mut world = Self {
            laptop,
            other: Laptop::new(applies),
            buffer: Vec::new(),
            count: 0,
            typed_over: BTreeMap::new(),
            typed: BTreeSet::new(),
            given_up: BTreeSet::new(),
            forgotten: BTreeSet::new(),
            arrived: BTreeSet::new(),
            ended_elsewhere: BTreeSet::new(),
        };
        [Step::Arrives, Step::Arrives, Step::Arrives, Step::Pass, Step::Reload]
            .iter()
            .for_each(|step| world.take(step));
        world
    }

    fn fresh(&mut self) -> String {
        self.count += 1;
        format!("Fact {}.", self.count)
    }

    fn bullet(&self, pick: &Index) -> Option<(usize, String)> {
        let bullets: Vec<_> = self
            .buffer
            .iter()
            .enumerate()
            .filter_map(|(at, line)| Some((at, fact_in(line)?)))
            .collect();
        (!bullets.is_empty()).then(|| pick.get(&bullets).clone())
    }

    /// Changes one of the page's facts on the other laptop, and syncs.
    fn elsewhere(&mut self, pick: &Index, change: impl FnOnce(&mut Self, &Record)) {
        send(&mut self.laptop, &mut self.other);
        let listing = Listing {
            state: Some(State::Current),
            memory_type: Some(MemoryType::Preference),
            ..Listing::default()
        };
        let mut records = self.other.owner().list(&listing).unwrap().items;
        records.sort_by(|one, other| one.fact.cmp(&other.fact));
        if !records.is_empty() {
            let record = pick.get(&records);
            self.given_up.insert(record.fact.clone());
            self.ended_elsewhere.insert(record.fact.clone());
            change(self, record);
            send(&mut self.other, &mut self.laptop);
        }
    }

    fn take(&mut self, step: &Step) {
        match step {
            Step::Reload => {
                self.take(&Step::Save);
                self.take(&Step::Pass);
                self.buffer = self.laptop.read(PREFERENCES).lines().map(Into::into).collect();
            }
            Step::Retype(pick) => {
                let Some((at, old)) = self.bullet(pick) else { return };
                let new = self.fresh();
                self.buffer[at] = self.buffer[at].replace(&old, &new);
                self.typed.insert(new.clone());
                self.given_up.insert(old.clone());
                self.typed_over.insert(new, old);
            }
            Step::Append => {
                let new = self.fresh();
                self.buffer.push(format!("- {new}"));
                self.typed.insert(new);
            }
            Step::DeleteLine(pick) => {
                let Some((at, old)) = self.bullet(pick) else { return };
                self.buffer.remove(at);
                self.given_up.insert(old);
            }
            Step::Save if self.buffer.is_empty() => {}
            Step::Save => fs::write(self.laptop.path(PREFERENCES), self.buffer.join("\n")).unwrap(),
            Step::Pass => drop(self.laptop.sync()),
            Step::Arrives => {
                let new = self.fresh();
                self.other.add(&new);
                self.arrived.insert(new);
                send(&mut self.other, &mut self.laptop);
            }
            Step::Replaced(pick) => self.elsewhere(pick, |world, old| {
                let new = world.fresh();
                world.other.owner().replace(old.memory_id.into(), &new).unwrap();
                world.arrived.insert(new);
            }),
            Step::Retired(pick) => self.elsewhere(pick, |world, old| {
                world.other.owner().decide(old.memory_id.into(), &Decision::Retire).unwrap();
            }),
            Step::Forgotten(pick) => self.elsewhere(pick, |world, old| {
                world.other.owner().forget(old.memory_id, false).unwrap();
                world.forgotten.insert(old.fact.clone());
            }),
        }
    }

    /// Forgetting beats an edit of the forgotten fact.
    fn is_over_forgotten(&self, fact: &String) -> bool {
        self.typed_over
            .get(fact)
            .is_some_and(|old| self.forgotten.contains(old) || self.is_over_forgotten(old))
    }

    fn check(&mut self, applies: bool) {
        self.take(&Step::Reload);
        let in_file: BTreeSet<_> = self.buffer.iter().filter_map(|line| fact_in(line)).collect();
        let [current, waiting, history] = [State::Current, State::Candidate, State::History]
            .map(|state| self.laptop.facts(state));
        for fact in
            self.typed.difference(&self.given_up).filter(|fact| !self.is_over_forgotten(fact))
        {
            assert!(in_file.contains(fact), "the edit {fact} was overwritten");
            assert!(
                waiting.contains(fact) || current.contains(fact),
                "the edit {fact} was not taken in"
            );
        }
        for fact in self.arrived.difference(&self.given_up) {
            assert!(
                current.contains(fact) && in_file.contains(fact),
                "{fact} arrived, and was lost"
            );
        }
        for fact in &self.ended_elsewhere {
            assert!(!current.contains(fact) && !in_file.contains(fact), "{fact} came back");
        }
        for fact in &self.forgotten {
            assert!(!waiting.contains(fact) && !history.contains(fact), "{fact} was forgotten");
        }
        assert!(in_file.iter().all(|fact| current.contains(fact) || waiting.contains(fact)));
        if applies {
            assert!(
                current.iter().all(|fact| in_file.contains(fact) || fact.starts_with("Filler"))
            );
        } else {
            assert!(
                current.iter().all(|fact| !self.typed.contains(fact)),
                "an edit skipped Review"
            );
            assert!(
                self.arrived.difference(&self.ended_elsewhere).all(|fact| current.contains(fact))
            );
        }
        assert_eq!(self.laptop.status().problems, []);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        max_shrink_iters: 200,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn no_edit_and_no_arrival_is_lost(applies: bool, steps in prop::collection::vec(step(), 5..30)) {
        let mut world = World::new(applies);
        steps.iter().for_each(|step| world.take(step));
        world.check(applies);
    }
}
