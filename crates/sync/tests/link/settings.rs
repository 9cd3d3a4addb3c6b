//! Settings that have been changed any number of times.

use std::collections::BTreeMap;

use automerge::transaction::Transactable;
use automerge::{ActorId, AutoCommit, ROOT};
use vouchsafe_core::crdt::{
    AgentId, Collection, Digest, Document, Grant, Level, MemoryId, Settings, SettingsDocument,
    SettingsPart, Writer,
};
use vouchsafe_core::owner::agents::GrantChange;
use vouchsafe_core::replica::{DocumentEntry, StoredDocument};

use crate::common::{Laptop, seeds};
use crate::wire::paired;

const COMMON: MemoryId = SettingsDocument::ID;
const LEVELS: [Level; 4] = [Level::None, Level::ReadOnly, Level::Propose, Level::Verifier];

impl Laptop {
    fn allow(&mut self, agent: &str, level: Level) {
        self.owner().grant(&GrantChange::to_level(agent, level)).unwrap();
    }

    fn level_of(&mut self, agent: &str) -> Level {
        self.owner().agent_named(agent).unwrap().write_profile
    }
}

/// One laptop's copy of the common document.
#[derive(Clone, Default)]
struct Copy(Option<Vec<u8>>);

impl Copy {
    fn open(&self) -> SettingsDocument {
        let stored = BTreeMap::from_iter(self.0.clone().map(|bytes| (COMMON, bytes)));
        SettingsDocument::load(stored, None).unwrap()
    }

    fn change(&mut self, writer: Writer, agent: &AgentId, level: Option<Level>) {
        let mut settings = self.open().changed_by(writer);
        match level {
            Some(level) => settings.set_grant(agent, &Grant::new(level)).unwrap(),
            None => settings.remove_grant(agent).unwrap(),
        }
        self.0 = Some(settings.changed().next().unwrap().1.save().unwrap());
    }

    fn document(&self) -> Option<Document> {
        self.0.as_ref().map(|bytes| Document::load(bytes).unwrap())
    }

    fn roll_over(&mut self) {
        self.0 = self.document().map(SettingsPart::from).map(|mut part| {
            part.roll_over().unwrap();
            part.document().save().unwrap()
        });
    }

    fn merge(&mut self, other: &Self) {
        let both = self.document().into_iter().chain(other.document());
        let both = both.reduce(|mut ours, mut it| SettingsPart::merge(&mut ours, &mut it).unwrap());
        self.0 = both.map(|mut it| it.save().unwrap());
    }

    fn read(&self) -> Settings {
        self.open().read().unwrap()
    }
}

#[test]
fn copies_that_roll_over_say_what_automerge_alone_would_and_converge() {
    for seed in seeds(20) {
        let mut dice = fastrand::Rng::with_seed(seed);
        // Of each pair, the first rolls over and the second never does.
        let mut laptops = vec![[Copy::default(), Copy::default()]; 3];
        let mut backups = laptops.clone();
        for _ in 0..50 {
            let (at, other) = (dice.usize(..3), dice.usize(..3));
            match dice.u8(..12) {
                0..4 => {
                    let writer = Writer { id: [at as u8 + 1; 8], now: dice.i64(0..5) };
                    let agent = AgentId::new(dice.choice(["a", "ab"]).unwrap());
                    let level = LEVELS.get(dice.usize(..=LEVELS.len())).copied();
                    laptops[at].iter_mut().for_each(|it| it.change(writer, &agent, level));
                }
                4..6 => laptops[at][0].roll_over(),
                6 => backups[at] = laptops[at].clone(),
                7 => laptops[at] = backups[at].clone(),
                which => {
                    let theirs = if which == 8 { &backups } else { &laptops }[other].clone();
                    laptops[at].iter_mut().zip(&theirs).for_each(|(ours, it)| ours.merge(it));
                }
            }
            assert_eq!(laptops[at][0].read(), laptops[at][1].read(), "seed {seed}");
        }
        for at in 0..9 {
            let theirs = laptops[(at + 2) % 3][0].clone();
            laptops[at % 3][0].merge(&theirs);
        }
        let digests = Vec::from_iter(laptops.iter().map(|it| Some(it[0].document()?.digest())));
        assert_eq!(digests, [digests[0]; 3], "seed {seed}");
    }
}

#[test]
fn a_long_history_stays_small_and_loses_nothing_that_was_decided_apart() {
    let ((mut work, mut home), lost) = (paired(), Laptop::new(2));
    for agent in ["busy", "raised", "lowered"] {
        work.allow(agent, Level::ReadOnly);
    }
    let admission = work.admission_of(lost.id);
    work.replica().record(&[admission]).unwrap();
    work.sync(&mut home, true).unwrap();
    let stale = home.document(COMMON);

    home.allow("busy", Level::None);
    home.allow("lowered", Level::None);
    home.remove(lost.id);
    work.allow("raised", Level::Verifier);
    for change in seeds(300) {
        work.allow("busy", LEVELS[2 + change as usize % 2]);
    }
    let mut history = AutoCommit::load(&work.document(COMMON).bytes).unwrap();
    assert!(history.get_changes(&[]).len() <= 257);

    work.sync(&mut home, true).unwrap();
    assert_eq!(home.replica().merge(&[stale]).unwrap(), []);
    work.sync(&mut home, true).unwrap();
    for laptop in [&mut work, &mut home] {
        let levels = ["busy", "raised", "lowered"].map(|agent| laptop.level_of(agent));
        assert_eq!(levels, [Level::None, Level::Verifier, Level::None]);
        assert!(laptop.replica().membership().unwrap().removed.contains_key(&lost.id));
    }
}

#[test]
fn what_one_laptop_replaced_does_not_come_back_with_another_that_carried_it_over() {
    let ((mut work, mut home), mut desk) = (paired(), Laptop::new(2));
    work.pair(&mut desk);
    work.sync(&mut home, true).unwrap();
    work.sync(&mut desk, true).unwrap();
    home.allow("coder", Level::None);
    home.sync(&mut desk, true).unwrap();
    work.roll_over(COMMON);
    let rolled = work.document(COMMON);
    work.sync(&mut home, true).unwrap();
    work.allow("coder", Level::Propose);
    desk.replica().merge(&[rolled]).unwrap();
    work.sync(&mut desk, true).unwrap();
    assert_eq!(desk.level_of("coder"), Level::Propose);
}

/// As 0.1.0 wrote them, with as many operations as a document may have.
fn jammed_settings() -> StoredDocument {
    let mut document = AutoCommit::new();
    document.put(ROOT, "format", 1_u64).unwrap();
    for at in 2..1 << 16 {
        document.put(ROOT, format!("device-name/{}", at % 4096), at.to_string()).unwrap();
    }
    document.set_actor(ActorId::random());
    let grant = serde_json::to_string(&Grant::new(Level::Verifier)).unwrap();
    document.put(ROOT, "grant/coder", grant).unwrap();
    let (collection, digest) = (Collection::Settings, Digest([1; 16]));
    let entry = DocumentEntry { id: COMMON, collection, is_tombstone: false, digest };
    StoredDocument { entry, bytes: document.save() }
}

#[test]
fn settings_of_the_first_release_that_are_at_the_limit_open_and_can_be_changed() {
    let mut laptop = Laptop::new(0);
    laptop.replica().merge_outdated_settings(&[jammed_settings()]).unwrap();
    assert_eq!(laptop.level_of("coder"), Level::Verifier);
    laptop.allow("coder", Level::None);
    assert_eq!(laptop.level_of("coder"), Level::None);
}
