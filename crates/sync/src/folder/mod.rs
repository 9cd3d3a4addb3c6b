//! Sync through a folder that a cloud drive or a USB stick carries.
//!
//! A pass reads the files that it has not seen, then writes whatever the folder lacks, and only
//! then deletes files that it has made redundant. A file's absence never means anything, so a
//! damaged, emptied or half-copied folder can delay changes but not lose them.

mod files;
mod pack;
mod plan;
mod writing;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use files::{Copy, Files, Listing};
use pack::{Opened, Pack};
use plan::{Item, Kind, Summary, outdated_writers};
use vouchsafe_core::crdt::{AreaId, Collection, DeviceId, MemoryId};
use vouchsafe_core::refusal::SyncRefusal;
use vouchsafe_core::refusal::sync::FolderFileProblem as Problem;
use vouchsafe_core::replica::StoredDocument;
use vouchsafe_core::{Error, Result};

use crate::SharedVault;
use crate::frame::{WireDocument, decode, encode, statements_from_text};
use crate::identity::Identity;
use crate::link::BATCH_DOCUMENTS;

const MAX_PROBLEMS_NAMED: usize = 10;
/// How often one pass goes back to files that it declined before it had read the others.
const MAX_READINGS: usize = 4;

/// Its calls block on the disk, so they need a thread of their own.
pub struct Folder<'a> {
    vault: &'a SharedVault,
    identity: &'a Identity,
    files: Files,
    listing: Listing,
    known: BTreeMap<String, Summary>,
    problems: BTreeMap<String, Problem>,
}

/// How the folder and the vault stood at a pass.
pub(crate) struct FolderSnapshot {
    path: PathBuf,
    listing: Listing,
    last_change: i64,
    /// The files that the system would not read. They may become readable with the same size and time.
    pub unreadable: Vec<String>,
}

impl FolderSnapshot {
    pub fn take(vault: &SharedVault, path: PathBuf) -> Result<Self> {
        let listing = Files(path.clone()).list()?;
        let last_change = vault.blocking(|replica| replica.last_change())?;
        Ok(Self { path, listing, last_change, unreadable: Vec::new() })
    }

    /// Whether a pass would find nothing that the one at `last` did not.
    pub fn is_as_at(&self, last: &Self) -> bool {
        let is_readable = |hash: &String| {
            let copies = self.listing.get(hash);
            copies.is_some_and(|copies| Files(self.path.clone()).read(hash, copies).is_ok())
        };
        (&self.path, &self.listing, self.last_change)
            == (&last.path, &last.listing, last.last_change)
            && !last.unreadable.iter().any(is_readable)
    }
}

impl<'a> Folder<'a> {
    pub fn open(vault: &'a SharedVault, identity: &'a Identity, path: PathBuf) -> Result<Self> {
        let files = Files(path);
        let listing = files.list()?;
        let mut known = BTreeMap::new();
        for (hash, summary) in vault.blocking(|replica| replica.folder_files())? {
            let is_as_read = |summary: &Summary| {
                let is_same =
                    |copy: &Copy| (copy.size, copy.modified) == (summary.size, summary.modified);
                listing
                    .get(&hash)
                    .into_iter()
                    .flatten()
                    .any(|copy| copy.is_placeholder || is_same(copy))
            };
            match decode(&summary).ok().filter(|summary| is_as_read(summary) && summary.is_merged) {
                Some(summary) => drop(known.insert(hash, summary)),
                None => vault.blocking(|replica| replica.set_folder_file(&hash, None))?,
            }
        }
        Ok(Self { vault, identity, files, listing, known, problems: BTreeMap::new() })
    }

    /// Whether `key` opens any of the files.
    pub fn opens_with(&self, key: &Identity) -> bool {
        self.listing.keys().any(|hash| self.open_file(hash, &[key]).is_ok())
    }

    /// Whether it holds files, and none of them is this vault's as far as can be told.
    pub fn is_foreign(&self) -> bool {
        self.known.values().all(|file| !file.is_merged || file.kind == Kind::ForOthers)
            && self.problems.values().any(|problem| *problem == Problem::ForOthers)
    }

    /// The hashes of the files that this device has not merged.
    pub fn unread(&self) -> BTreeSet<String> {
        self.listing.keys().filter(|hash| !self.known.contains_key(*hash)).cloned().collect()
    }

    /// Merges the files that are new to this device. `recovery` opens those that are not for it yet.
    pub fn read(&mut self, recovery: Option<&Identity>) -> Result<()> {
        let keys: Vec<_> = [self.identity].into_iter().chain(recovery).collect();
        self.known.retain(|_, file| recovery.is_none() || file.kind != Kind::ForOthers);
        self.read_membership(&keys, recovery.is_some())?;
        let mut unread = self.unread();
        for _ in 0..MAX_READINGS {
            unread.extend(self.declined_under_other_terms()?);
            for hash in std::mem::take(&mut unread) {
                let (first, opened) =
                    (self.listing[&hash][0].clone(), self.open_file(&hash, &keys));
                let problem = match opened {
                    Ok((opened, copy)) => self.merge(&hash, opened, &copy)?,
                    Err(Problem::ForOthers) if first.is_for_some() => {
                        let (Copy { size, modified, .. }, kind) = (first, Kind::ForOthers);
                        let summary = Summary { size, modified, kind, ..Summary::default() };
                        self.remember(&hash, Summary { is_merged: true, ..summary })
                            .map(|()| None)?
                    }
                    Err(problem) => Some(problem),
                };
                self.problems.extend(problem.map(|problem| (hash, problem)));
            }
        }
        self.vault.blocking(|replica| replica.report_outdated(&outdated_writers(&self.known)))?;
        self.vault.blocking(|replica| replica.finish_erasing())
    }

    /// From every file first, so that a removal holds against the files beside it.
    ///
    /// The settings of 0.1.0 cannot be merged with today's, only set beside them. So they are taken
    /// when a vault is recovered, and otherwise come from their laptop once it is upgraded.
    fn read_membership(&self, keys: &[&Identity], is_recovering: bool) -> Result<()> {
        let (mut offers, mut settings) = (Vec::new(), Vec::new());
        for (opened, _) in self.unread().iter().filter_map(|hash| self.open_file(hash, keys).ok()) {
            let Opened { writer, pack, is_outdated } = opened;
            let offer = (writer, statements_from_text(&pack.statements));
            if !offers.contains(&offer) {
                offers.push(offer);
            }
            if is_outdated && is_recovering {
                settings.extend(
                    stored(pack.documents).into_iter().filter(is_setting).map(|it| (writer, it)),
                );
            }
        }
        self.vault.blocking(|replica| {
            replica.consider(&offers)?;
            let members = replica.membership()?;
            settings.retain(|(writer, _)| members.peers.contains_key(writer));
            match settings.is_empty() {
                true => Ok(()),
                false => replica
                    .merge_outdated_settings(&Vec::from_iter(settings.into_iter().map(|it| it.1))),
            }
        })
    }

    fn declined_under_other_terms(&self) -> Result<Vec<String>> {
        let keepers = self.vault.blocking(|replica| replica.keepers())?;
        let is_due = |file: &Summary| {
            file.declined_under.is_some_and(|it| it != keepers.terms_with(DeviceId(file.writer)).0)
        };
        Ok(self
            .known
            .iter()
            .filter(|(_, file)| is_due(file))
            .map(|(hash, _)| hash.clone())
            .collect())
    }

    fn open_file(
        &self,
        hash: &str,
        keys: &[&Identity],
    ) -> std::result::Result<(Opened, Copy), Problem> {
        let copies = self.listing.get(hash).ok_or(Problem::Unreadable)?;
        let (bytes, copy) = self.files.read(hash, copies)?;
        Pack::open(&bytes, keys).map(|opened| (opened, copy.clone()))
    }

    fn merge(&mut self, hash: &str, opened: Opened, copy: &Copy) -> Result<Option<Problem>> {
        let Opened { writer, pack, is_outdated } = opened;
        let members = self.vault.blocking(|replica| replica.membership())?;
        let (removal, is_own) = (members.removed.get(&writer), writer == self.identity.id());
        // When a removed device wrote a file cannot be known, unless its remover saw that file.
        let distrust = match removal {
            _ if is_own || members.peers.contains_key(&writer) => None,
            Some(removal) if removal.files.contains(hash) || pack.documents.is_empty() => None,
            Some(_) => Some(Problem::Removed),
            None => Some(Problem::Stranger),
        };
        let count = pack.documents.len();
        let (mut documents, keepers) = (stored(pack.documents), stored(pack.keepers));
        let mut entries = Vec::from_iter(documents.iter().map(|document| document.entry));
        let mut is_merged = distrust.is_none() && documents.len() == count;
        // Even then it has no more say in grants, or in who belongs.
        documents.retain(|it| {
            distrust.is_none() && !(is_setting(it) && (is_outdated || removal.is_some()))
        });
        documents.sort_by_key(|document| !is_setting(document));

        let leaves = pack.handover.map(|(area, _)| AreaId(MemoryId::from_bytes(area)));
        let mut declined = BTreeSet::new();
        for batch in documents.chunks(BATCH_DOCUMENTS) {
            let batch = [&keepers, batch].concat();
            let merged = self
                .vault
                .blocking(|it| it.merge_from(writer, &batch, leaves.filter(|_| !is_own)))?;
            is_merged &= merged.refused.is_empty();
            declined.extend(merged.declined);
        }
        if members.peers.contains_key(&writer) {
            self.vault.blocking(|replica| replica.mark_heard(writer))?;
        }
        entries.retain(|entry| !declined.contains(&entry.id));
        let terms = self.vault.blocking(|replica| replica.keepers())?.terms_with(writer);
        let kind = match pack.handover {
            Some((_, receipt)) => Kind::Handover(receipt),
            None if is_outdated => Kind::Outdated,
            None => Kind::Plain,
        };
        let summary = Summary {
            size: copy.size,
            modified: copy.modified,
            writer: writer.0,
            header: pack.header,
            is_merged,
            items: entries.iter().map(Item::from).collect(),
            areas: pack.areas,
            declined_under: (!declined.is_empty()).then_some(terms.0),
            kind,
        };
        self.remember(hash, summary)?;
        Ok(distrust.or((!is_merged).then_some(Problem::Partial)))
    }

    fn remember(&mut self, hash: &str, summary: Summary) -> Result<()> {
        self.vault.blocking(|replica| replica.set_folder_file(hash, Some(&encode(&summary)?)))?;
        self.known.insert(hash.to_owned(), summary);
        Ok(())
    }

    /// The hashes of the files that the system would not read.
    pub fn unreadable(&self) -> Vec<String> {
        let unreadable =
            self.problems.iter().filter(|(_, problem)| **problem == Problem::Unreadable);
        unreadable.map(|(hash, _)| hash.clone()).collect()
    }

    /// The files that could not be used, by name. Each is tried again at the next pass.
    pub fn problems(&self) -> Vec<Error> {
        let named = self.problems.iter().take(MAX_PROBLEMS_NAMED).map(|(hash, &problem)| {
            SyncRefusal::FolderFile { name: self.listing[hash][0].name.clone(), problem }
        });
        let count = self.problems.len().saturating_sub(MAX_PROBLEMS_NAMED) as u32;
        let more = (count > 0).then_some(SyncRefusal::MoreFolderFiles { count });
        named.chain(more).map(Error::from).collect()
    }
}

/// Without those of a later version's collections.
fn stored(documents: Vec<WireDocument>) -> Vec<StoredDocument> {
    documents.into_iter().filter_map(WireDocument::into_stored).collect()
}

fn is_setting(document: &StoredDocument) -> bool {
    document.entry.collection == Collection::Settings
}
