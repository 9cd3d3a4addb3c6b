//! One sync folder that every laptop can reach. Its files are opened as `docs/protocol.md` has it,
//! with each laptop's key in turn, rather than with the code under test.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use serde::Deserialize;
use tempfile::TempDir;
use vouchsafe_core::crdt::{Claim, DeviceId};
use vouchsafe_sync::{Folder, SharedVault, WireDocument};

use crate::model::{Device, Operation};
use crate::transfer::Lesson;
use crate::world::World;

const PATIENCE: usize = 12;

#[derive(Deserialize)]
struct Pack {
    _header: (Vec<[u8; 32]>, [u8; 32], Option<[u8; 32]>),
    statements: Vec<String>,
    documents: Vec<WireDocument>,
    keepers: Vec<WireDocument>,
    _areas: Vec<[u8; 16]>,
    handover: Option<([u8; 16], [u8; 16])>,
}

#[derive(Deserialize)]
struct Statement {
    by: DeviceId,
    body: String,
}

struct File {
    writer: Device,
    readers: BTreeSet<Device>,
    statements: Vec<Operation>,
    lessons: Vec<Lesson>,
}

pub struct Cloud {
    folder: TempDir,
    files: BTreeMap<String, File>,
}

impl Cloud {
    pub fn new() -> Self {
        Self { folder: TempDir::new().unwrap(), files: BTreeMap::new() }
    }

    pub fn is_used(&self) -> bool {
        !self.files.is_empty()
    }

    /// As a cloud drive, or its owner, might.
    pub fn lose_a_file(&mut self, dice: &mut fastrand::Rng) {
        if let Some(name) = dice.choice(self.files.keys()).cloned() {
            fs::remove_file(self.folder.path().join(&name)).unwrap();
            self.files.remove(&name);
        }
    }
}

impl World {
    /// Reads the folder, and writes what it lacks. Returns whether that changed it.
    pub fn pass(&mut self, at: Device) -> bool {
        let laptop = &self.touch(at).laptop;
        let (vault, identity) = (SharedVault::new(laptop.connect()), laptop.identity.clone());
        let mut folder = Folder::open(&vault, &identity, self.cloud.folder.path().into()).unwrap();
        folder.read(None).unwrap();
        self.read_folder(at);
        let members = self.seats[at].laptop.replica().membership().unwrap();
        assert_eq!(folder.write().is_err(), members.removed.contains_key(&identity.id()));
        self.note_files(at)
    }

    /// Laptops that only ever meet in the folder stop rewriting it, and then agree.
    pub fn settle_by_folder(&mut self) {
        // A laptop that only a removed one admitted hears nothing, and so may write for ever.
        let is_stray = |at: &Device| {
            let hosts = self.seats[*at]
                .knows
                .select(|it| matches!(it, Operation::Admit { by, .. } if by == at));
            hosts.iter().all(
                |it| matches!(it, Operation::Admit { device, .. } if self.removed.contains(device)),
            )
        };
        let laptops = Vec::from_iter((0..self.seats.len()).filter(|at| !is_stray(at)));
        for _ in 0..PATIENCE {
            if laptops.iter().filter(|at| self.pass(**at)).count() == 0 {
                for &one in &laptops {
                    for other in self.seats[one].knows.peers_of(one) {
                        if laptops.contains(&other)
                            && self.seats[other].knows.peers_of(other).contains(&one)
                        {
                            self.check_agreement(one, other);
                        }
                    }
                }
                return;
            }
        }
        panic!("the laptops never stop rewriting the folder");
    }

    fn read_folder(&mut self, at: Device) {
        let knows = self.seats[at].knows.clone();
        let files = || self.cloud.files.values().filter(|file| file.readers.contains(&at));
        let is_believed = |file: &&File| {
            knows.peers_of(at).contains(&file.writer)
                || knows.with(file.statements.clone()).peers_of(at).contains(&file.writer)
        };
        let informed = knows.with(files().filter(is_believed).flat_map(|it| it.statements.clone()));
        let trusted =
            files().filter(|it| it.writer == at || informed.peers_of(at).contains(&it.writer));
        let lessons =
            trusted.flat_map(|file| file.lessons.iter().map(|it| (file.writer, it.clone())));
        let lessons = Vec::from_iter(lessons);
        self.seats[at].knows = informed;
        self.absorb(at, &lessons);
    }

    /// Opens the files that `writer` has just added, and checks whom they are sealed to.
    fn note_files(&mut self, writer: Device) -> bool {
        let listing = fs::read_dir(self.cloud.folder.path()).unwrap();
        let names = listing.map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let names = BTreeSet::from_iter(names);
        let has_changed = !self.cloud.files.keys().eq(&names);
        self.cloud.files.retain(|name, _| names.contains(name));
        for name in names {
            if self.cloud.files.contains_key(&name) {
                continue;
            }
            let sealed = fs::read(self.cloud.folder.path().join(&name)).unwrap();
            let open = |at: Device| {
                Some((at, age::decrypt(&self.seats[at].laptop.identity.reader, &sealed).ok()?))
            };
            let opened = BTreeMap::from_iter((0..self.seats.len()).filter_map(open));
            let (_, _, _, pack): (u8, [u8; 32], Vec<u8>, Vec<u8>) =
                postcard::from_bytes(&opened[&writer]).unwrap();
            let Pack { statements, documents, keepers, handover, .. } =
                postcard::from_bytes(&pack).unwrap();
            let documents =
                keepers.into_iter().chain(documents).map(|it| it.into_stored().unwrap());
            let lessons = Vec::from_iter(documents.map(|document| self.lesson(writer, document)));
            for &reader in opened.keys() {
                let is_peer =
                    reader == writer || self.seats[writer].knows.peers_of(writer).contains(&reader);
                assert!(is_peer || lessons.is_empty(), "{writer} sealed documents to {reader}");
                self.check_sent((writer, reader), &lessons, handover.is_some());
                self.check_no_trace(reader, &pack);
            }
            let statements = self.operations_of(writer, &statements);
            let file = File { writer, readers: opened.into_keys().collect(), statements, lessons };
            self.cloud.files.insert(name, file);
        }
        has_changed
    }

    fn operations_of(&self, writer: Device, statements: &[String]) -> Vec<Operation> {
        let seat = |id: DeviceId| self.seats.iter().position(|it| it.laptop.id == id).unwrap();
        let said = Vec::from_iter(statements.iter().map(|json| {
            let Statement { by, body } = serde_json::from_str(json).unwrap();
            match serde_json::from_str(&body).unwrap() {
                Claim::Admit { device, .. } => (true, seat(by), seat(device)),
                Claim::Remove { device, .. } => (false, seat(by), seat(device)),
            }
        }));
        self.seats[writer].knows.select(|operation| match *operation {
            Operation::Admit { by, device } => said.contains(&(true, by, device)),
            Operation::Remove { by, device, .. } => said.contains(&(false, by, device)),
            _ => false,
        })
    }
}
