//! What a file says, as marks. It is parsed only if its bytes differ from those last parsed, by this
//! process or by the one that last noticed a change.

use std::collections::{HashMap, HashSet};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use vouchsafe_crdt::{Digest, SourceLine};
use vouchsafe_platform::{FileStamp, read_at_most};
use vouchsafe_store::{FileMarks, RuleRoot};

use super::{Depth, FileRows, List, Root, reader};
use crate::Result;
use crate::owner::import::ImportRow;
use crate::tx::Transaction;

type Reached = Arc<[Arc<Reading>]>;

/// No agent loads a larger file whole.
const MAX_MEGABYTES: u64 = 2;
const MAX_HOPS: usize = 4;
const MAX_REMEMBERED: usize = 2000;

/// A file, as far as can be told without parsing it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Probe {
    Absent,
    Unreadable,
    /// A young file has no stamp, as it could change and keep it.
    There {
        hash: Digest,
        stamp: Option<i64>,
    },
}

impl Probe {
    /// `known` is an earlier hash and stamp, which spare reading a file that still has that stamp.
    pub fn of(
        root: &Root,
        path: &str,
        is_entry: bool,
        known: (Option<Digest>, Option<i64>),
    ) -> Self {
        let Some(file) = root.file(path) else { return Self::Absent };
        let stamp = match file.metadata() {
            Ok(metadata) if metadata.is_file() => FileStamp::of(&metadata),
            Err(error)
                if !matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                return Self::Unreadable;
            }
            _ => return Self::Absent,
        };
        let stamp = stamp.is_settled().then(|| {
            let [bytes @ .., _, _, _, _, _, _, _, _] = digest(format!("{stamp:?}").as_bytes()).0;
            i64::from_le_bytes(bytes)
        });
        match known {
            (Some(hash), Some(was)) if stamp == Some(was) => Self::There { hash, stamp },
            _ if !root.holds(&file, is_entry) => Self::Absent,
            _ => read_at_most(&file, MAX_MEGABYTES)
                .map_or(Self::Unreadable, |bytes| Self::There { hash: digest(&bytes), stamp }),
        }
    }

    pub fn hash(self) -> Option<Digest> {
        self.known().0
    }

    pub fn known(self) -> (Option<Digest>, Option<i64>) {
        match self {
            Self::There { hash, stamp } => (Some(hash), stamp),
            Self::Absent | Self::Unreadable => (None, None),
        }
    }

    /// Parses the file that this is a probe of. It gives nothing if that was saved meanwhile.
    pub fn parse(self, root: &Root, path: &str, included_by: &[String]) -> Option<FileRows> {
        let rows = (reader()?.read)(&root.file(path)?, root.folder(), included_by);
        let after = Self::of(root, path, included_by.is_empty(), self.known());
        (after.hash() == self.hash()).then_some(rows)
    }
}

/// With the version, as another may parse the same bytes differently.
fn digest(bytes: &[u8]) -> Digest {
    let mut hash = [0; 16];
    let mut hasher = blake3::Hasher::new();
    hasher
        .update(env!("CARGO_PKG_VERSION").as_bytes())
        .update(bytes)
        .finalize_xof()
        .fill(&mut hash);
    Digest(hash)
}

pub(crate) fn marks_of(root: &Root, FileRows { rows, includes }: &FileRows) -> FileMarks {
    FileMarks {
        marks: rows.iter().map(|row| SourceLine::mark_of(&row.draft.fact, row.in_block)).collect(),
        includes: includes.iter().filter_map(|file| root.path_of(file)).collect(),
    }
}

#[derive(Default)]
pub(super) struct Reading {
    pub path: String,
    hash: Option<Digest>,
    pub marks: HashSet<Digest>,
    includes: Vec<String>,
    /// The file cannot be read, and never was.
    pub is_unknown: bool,
    /// Marks cannot tell what a list has gained, so these are parsed, but only once one is missed.
    lists: OnceLock<Vec<List>>,
}

impl Reading {
    pub fn lists(&self, root: &Root, is_entry: bool) -> &[List] {
        self.lists.get_or_init(|| {
            let probe = self.hash.map(|hash| Probe::There { hash, stamp: None });
            let included_by = Vec::from_iter((!is_entry).then(String::new));
            let parsed = probe.and_then(|probe| probe.parse(root, &self.path, &included_by));
            lists_in(&parsed.unwrap_or_default().rows)
        })
    }
}

pub(crate) fn lists_in(rows: &[ImportRow]) -> Vec<List> {
    List::all_in(rows.iter().filter(|row| !row.in_block).map(|row| row.draft.fact.as_str()))
}

struct Known {
    transaction: u64,
    probe: Probe,
    reading: Arc<Reading>,
}

#[derive(Default)]
struct OfRoot {
    /// Included files, and then entries.
    files: [HashMap<String, Known>; 2],
    /// What each entry leads to, and under no name what they all do. It holds for one transaction.
    reached: (u64, HashMap<String, Reached>),
    /// The entries that the last search of the whole root found, and the changes that it was for.
    searched: (Vec<String>, HashSet<(String, Option<Digest>)>),
    /// The files that have been compared with their last reading, and in which transaction.
    compared: HashMap<String, u64>,
}

/// What one process knows of rule files.
#[derive(Default)]
pub(in crate::freshness) struct Readings {
    roots: HashMap<PathBuf, OfRoot>,
    rule_roots: (u64, Arc<[RuleRoot]>),
}

impl Transaction<'_> {
    /// As they were when this transaction first asked.
    pub(crate) fn rule_roots(&self) -> Result<Arc<[RuleRoot]>> {
        let (mut readings, now) =
            (self.sources.readings.borrow_mut(), self.sources.transaction.get());
        if readings.rule_roots.0 != now {
            readings.rule_roots = (now, self.local().rule_roots()?.into());
        }
        Ok(Arc::clone(&readings.rule_roots.1))
    }

    fn of_root<T>(&self, folder: &Path, work: impl FnOnce(&mut OfRoot, u64) -> T) -> T {
        let (mut readings, now) =
            (self.sources.readings.borrow_mut(), self.sources.transaction.get());
        if let Some(known) = readings.roots.get_mut(folder) {
            return work(known, now);
        }
        if readings.roots.values().map(|it| it.files[1].len()).sum::<usize>() > MAX_REMEMBERED {
            readings.roots.clear();
        }
        work(readings.roots.entry(folder.into()).or_default(), now)
    }

    fn reading(&self, root: &Root, path: &str, is_entry: bool) -> Result<Arc<Reading>> {
        let earlier = self.of_root(root.folder(), |known, now| {
            let known = known.files[usize::from(is_entry)].get(path)?;
            Some((known.transaction == now, known.probe, Arc::clone(&known.reading)))
        });
        let (probe, reading) = match earlier {
            Some((true, _, reading)) => return Ok(reading),
            Some((false, was, reading)) => match Probe::of(root, path, is_entry, was.known()) {
                // What was last seen of a file stands for it while it cannot be read.
                Probe::Unreadable => (was, reading),
                probe if probe.hash() == was.hash() && !reading.is_unknown => (probe, reading),
                _ => self.read_anew(root, path, is_entry)?,
            },
            None => self.read_anew(root, path, is_entry)?,
        };
        self.of_root(root.folder(), |known, transaction| {
            let new = Known { transaction, probe, reading: Arc::clone(&reading) };
            known.files[usize::from(is_entry)].insert(path.into(), new)
        });
        Ok(reading)
    }

    fn read_anew(&self, root: &Root, path: &str, is_entry: bool) -> Result<(Probe, Arc<Reading>)> {
        let last = self.local().last_reading(&root.name(), path)?;
        let known = last.as_ref().map_or((None, None), |(seen, _)| (seen.hash, seen.stamp));
        let mut probe = Probe::of(root, path, is_entry, known);
        let said = match (probe, last) {
            (Probe::Absent, _) => Some(FileMarks::default()),
            (Probe::Unreadable, last) => {
                last.map(|(_, said)| said).filter(|it| !it.marks.is_empty())
            }
            (_, Some((seen, said))) if seen.hash == probe.hash() && seen.is_entry == is_entry => {
                Some(said)
            }
            _ => {
                let included_by = Vec::from_iter((!is_entry).then(String::new));
                let said = probe.parse(root, path, &included_by).map(|it| marks_of(root, &it));
                if said.is_none() {
                    probe = Probe::Absent;
                }
                Some(said.unwrap_or_default())
            }
        };
        let (is_unknown, FileMarks { marks, includes }) =
            (said.is_none(), said.unwrap_or_default());
        let (path, hash, marks) = (path.into(), probe.hash(), marks.into_iter().collect());
        let probe = if probe == Probe::Unreadable { Probe::Absent } else { probe };
        let lists = OnceLock::new();
        Ok((probe, Arc::new(Reading { path, hash, marks, includes, is_unknown, lists })))
    }

    /// An entry, and then what its includes lead to.
    pub(super) fn reached_from(&self, root: &Root, entry: &str) -> Result<Arc<[Arc<Reading>]>> {
        self.reached(root, entry, || Ok(vec![entry.into()]))
    }

    /// Every file that an agent loads in `root`. It is searched whole, which takes long, only if
    /// `left` has changed since changes were last noticed, as a line may have gone anywhere.
    pub(super) fn all_reached(&self, root: &Root, left: &Reading) -> Result<Arc<[Arc<Reading>]>> {
        let change = (left.path.clone(), left.hash);
        let is_first_look = self.of_root(root.folder(), |known, now| {
            known.compared.insert(left.path.clone(), now) != Some(now)
                && !known.searched.1.contains(&change)
        });
        if is_first_look {
            let last = self.local().last_reading(&root.name(), &left.path)?;
            if last.is_none_or(|(seen, _)| seen.hash != left.hash) {
                let found = root.find(Depth::Whole);
                self.of_root(root.folder(), |known, _| {
                    known.searched.0 = found;
                    known.searched.1.retain(|(path, _)| *path != left.path);
                    known.searched.1.insert(change);
                    known.reached.1.remove("");
                });
            }
        }
        self.reached(root, "", || {
            let seen = self.local().files_seen(&root.name())?.into_iter();
            let mut entries = Vec::from_iter(seen.filter(|it| it.is_entry).map(|it| it.path));
            entries.extend(root.find(Depth::Usual));
            entries.extend(self.of_root(root.folder(), |known, _| known.searched.0.clone()));
            Ok(entries)
        })
    }

    fn reached(
        &self,
        root: &Root,
        key: &str,
        entries: impl FnOnce() -> Result<Vec<String>>,
    ) -> Result<Arc<[Arc<Reading>]>> {
        let known = self.of_root(root.folder(), |known, now| {
            if known.reached.0 != now {
                known.reached = (now, HashMap::new());
            }
            known.reached.1.get(key).cloned()
        });
        if let Some(known) = known {
            return Ok(known);
        }
        let (mut readings, mut seen, mut paths) = (Vec::new(), HashSet::new(), entries()?);
        for hop in 0..=MAX_HOPS {
            for path in std::mem::take(&mut paths) {
                if seen.insert(path.clone()) {
                    let reading = self.reading(root, &path, hop == 0)?;
                    paths.extend(reading.includes.iter().cloned());
                    readings.push(reading);
                }
            }
        }
        let readings: Arc<[_]> = readings.into();
        self.of_root(root.folder(), |known, _| {
            known.reached.1.insert(key.into(), readings.clone())
        });
        Ok(readings)
    }
}
