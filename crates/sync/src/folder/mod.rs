//! Sync through a folder that a cloud drive or a USB stick carries.
//!
//! A pass reads the files that it has not seen, then writes whatever the folder lacks, and only
//! then deletes files that it has made redundant. A file's absence never means anything, so a
//! damaged, emptied or half-copied folder can delay changes but not lose them.

mod files;
mod pack;
mod plan;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use age::pq::Recipient;
use files::{Copy, Files, Listing};
use pack::{Header, Pack};
use plan::{Item, Summary, plan};
use vouchsafe_core::crdt::{Collection, DeviceId, Document, Membership, MemoryId};
use vouchsafe_core::refusal::SyncRefusal;
use vouchsafe_core::refusal::sync::FolderFileProblem as Problem;
use vouchsafe_core::replica::{Replica, StoredDocument};
use vouchsafe_core::{Error, Result};

use crate::SharedVault;
use crate::frame::{WireDocument, decode, encode, statements_as_text, statements_from_text};
use crate::identity::Identity;
use crate::link::{BATCH_DOCUMENTS, COLLECTIONS};

const PACK_BYTES: usize = 2 << 20;
const MAX_PROBLEMS_NAMED: usize = 10;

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
        self.known.values().all(|file| !file.is_merged)
            && self.problems.values().any(|problem| *problem == Problem::ForOthers)
    }

    /// The hashes of the files that this device has not merged.
    pub fn unread(&self) -> BTreeSet<String> {
        self.listing.keys().filter(|hash| !self.known.contains_key(*hash)).cloned().collect()
    }

    /// Merges the files that are new to this device. `recovery` opens those that are not for it yet.
    pub fn read(&mut self, recovery: Option<&Identity>) -> Result<()> {
        let keys: Vec<_> = [self.identity].into_iter().chain(recovery).collect();
        let unread = self.unread();

        // Membership first, from every file, so that a removal holds against the files beside it.
        let mut offers = Vec::new();
        for (writer, pack, _) in unread.iter().filter_map(|hash| self.open_file(hash, &keys).ok()) {
            let offer = (writer, statements_from_text(&pack.statements));
            if !offers.contains(&offer) {
                offers.push(offer);
            }
        }
        self.vault.blocking(|replica| replica.consider(&offers))?;

        for hash in unread {
            let problem = match self.open_file(&hash, &keys) {
                Ok((writer, pack, copy)) => self.merge(&hash, writer, pack, &copy)?,
                Err(problem) => Some(problem),
            };
            self.problems.extend(problem.map(|problem| (hash, problem)));
        }
        self.vault.blocking(|replica| replica.finish_erasing())
    }

    fn open_file(
        &self,
        hash: &str,
        keys: &[&Identity],
    ) -> std::result::Result<(DeviceId, Pack, Copy), Problem> {
        let (bytes, copy) = self.files.read(hash, &self.listing[hash])?;
        Pack::open(&bytes, keys).map(|(writer, pack)| (writer, pack, copy.clone()))
    }

    fn merge(
        &mut self,
        hash: &str,
        writer: DeviceId,
        pack: Pack,
        copy: &Copy,
    ) -> Result<Option<Problem>> {
        let members = self.vault.blocking(|replica| replica.membership())?;
        let removal = members.removed.get(&writer);
        // When a removed device wrote a file cannot be known, unless its remover saw that file.
        let distrust = match removal {
            _ if writer == self.identity.id() || members.peers.contains_key(&writer) => None,
            Some(removal) if removal.files.contains(hash) || pack.documents.is_empty() => None,
            Some(_) => Some(Problem::Removed),
            None => Some(Problem::Stranger),
        };
        let count = pack.documents.len();
        let mut documents: Vec<_> =
            pack.documents.into_iter().filter_map(WireDocument::into_stored).collect();
        let items = documents.iter().map(|document| Item::from(&document.entry)).collect();
        documents.retain(|document| COLLECTIONS.contains(&document.entry.collection));
        let mut is_merged = distrust.is_none() && documents.len() == count;
        // Even then it has no more say in grants, or in who belongs.
        documents.retain(|document| {
            distrust.is_none()
                && (removal.is_none() || document.entry.collection != Collection::Settings)
        });
        // The settings say how old an episode may be, and which projects are one.
        documents.sort_by_key(|document| document.entry.collection != Collection::Settings);
        for batch in documents.chunks(BATCH_DOCUMENTS) {
            is_merged &= self.vault.blocking(|replica| replica.merge(batch))?.is_empty();
        }
        if members.peers.contains_key(&writer) {
            self.vault.blocking(|replica| replica.mark_heard(writer))?;
        }
        let (size, modified) = (copy.size, copy.modified);
        self.remember(
            hash,
            Summary { size, modified, writer: writer.0, header: pack.header, is_merged, items },
        )?;
        Ok(distrust.or((!is_merged).then_some(Problem::Partial)))
    }

    fn remember(&mut self, hash: &str, summary: Summary) -> Result<()> {
        self.vault.blocking(|replica| replica.set_folder_file(hash, Some(&encode(&summary)?)))?;
        self.known.insert(hash.to_owned(), summary);
        Ok(())
    }

    /// Brings the folder up to date with the vault, and returns the last change that it now holds.
    pub fn write(&mut self) -> Result<i64> {
        if let Some(last_change) = self.write_if_sound()? {
            return Ok(last_change);
        }
        // The folder may hold a good copy, in a file that was read before.
        self.vault.blocking(|replica| replica.set_damage_aside())?;
        self.known.clear();
        self.read(None)?;
        self.write_if_sound()?.ok_or_else(|| SyncRefusal::DamageRecurs.into())
    }

    /// Gives nothing, and deletes nothing, if it comes upon a damaged document.
    fn write_if_sound(&mut self) -> Result<Option<i64>> {
        let (mut inventory, last_change) =
            self.vault.blocking(|replica| replica.changes_since(0))?;
        inventory.retain(|entry| COLLECTIONS.contains(&entry.collection));
        let audience = self.vault.blocking(|replica| Audience::of(replica, self.identity))?;
        let ours = (self.identity.id(), &audience.header);
        let plan = plan(&self.known, &inventory, ours, &audience.members);

        let mut rest: &[MemoryId] = &plan.write;
        while !rest.is_empty() {
            // Together, so that nothing written after a removal is sealed to the removed device.
            let ((documents, taken), audience) = self.vault.blocking(|replica| {
                Ok((replica.documents(rest, PACK_BYTES)?, Audience::of(replica, self.identity)?))
            })?;
            // Or compacting would put a damaged copy in the place of a good one.
            if documents.iter().any(|d| !d.entry.is_tombstone && Document::load(&d.bytes).is_err())
            {
                return Ok(None);
            }
            self.write_pack(audience.header, audience.statements, documents, &audience.readers)?;
            rest = &rest[taken..];
        }
        for removal in
            plan.farewells.iter().filter_map(|id| Some((id, audience.members.removed.get(id)?)))
        {
            let (device, removal) = removal;
            let header = Header { farewell_to: Some(device.0), ..audience.header.clone() };
            let mut readers = audience.readers.clone();
            readers.extend(removal.member.as_ref().and_then(|member| member.reader.parse().ok()));
            let statements = statements_as_text(std::slice::from_ref(&removal.statement));
            self.write_pack(header, statements, Vec::new(), &readers)?;
        }
        for hash in &plan.delete {
            self.files.delete(&self.listing[hash])?;
            self.problems.remove(hash);
            self.vault.blocking(|replica| replica.set_folder_file(hash, None))?;
        }
        Ok(Some(last_change))
    }

    fn write_pack(
        &mut self,
        header: Header,
        statements: Vec<String>,
        documents: Vec<StoredDocument>,
        readers: &[Recipient],
    ) -> Result<()> {
        let items = documents.iter().map(|document| Item::from(&document.entry)).collect();
        let documents = documents.into_iter().map(WireDocument::from).collect();
        let pack = Pack { header, statements, documents };
        let tag =
            blake3::derive_key("vouchsafe folder scratch name 1", &self.identity.key.to_bytes());
        let (hash, Copy { size, modified, .. }) =
            self.files.write(&pack.seal(self.identity, readers)?, &tag)?;
        let writer = self.identity.id().0;
        self.remember(
            &hash,
            Summary { size, modified, writer, header: pack.header, is_merged: true, items },
        )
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

/// Whom this device writes for.
struct Audience {
    members: Membership,
    header: Header,
    statements: Vec<String>,
    readers: Vec<Recipient>,
}

impl Audience {
    fn of(replica: &mut Replica, identity: &Identity) -> Result<Self> {
        let members = Membership::clone(&*replica.membership()?);
        if members.removed.contains_key(&identity.id()) {
            return Err(SyncRefusal::RemovedFromFolder.into());
        }
        let others = members.peers.iter().chain(&members.recovery);
        let mut readers: BTreeMap<_, _> =
            others.filter_map(|(id, member)| Some((id.0, member.reader.parse().ok()?))).collect();
        readers.insert(identity.id().0, identity.reader.to_public());
        let statements = statements_as_text(&replica.statements()?);
        let knew = *blake3::hash(statements.concat().as_bytes()).as_bytes();
        let header = Header { readers: readers.keys().copied().collect(), knew, farewell_to: None };
        Ok(Self { members, header, statements, readers: readers.into_values().collect() })
    }
}
