//! Takes in documents from another device. Each is checked, and a bad one changes nothing.

use std::collections::BTreeSet;

use vouchsafe_crdt::{
    AreaId, Areas, Collection, DeviceId, Document, DocumentError, Epitaph, MemoryDocument,
    MemoryId, SettingsDocument, SettingsEntries, SettingsKind, SettingsPart, Tombstone,
};
use vouchsafe_store::{DocumentEntry, StoredDocument};

use super::{Transaction, saved};
use crate::Result;
use crate::keeping::Admission;

const WORTH_A_THREAD: usize = 64;

type Loaded = std::result::Result<Document, DocumentError>;

/// What became of documents that were merged, apart from those that were simply taken.
#[derive(Debug, Default)]
pub struct Merged {
    /// Those that are damaged, and how.
    pub refused: Vec<(MemoryId, DocumentError)>,
    /// Those that their sender may not write here.
    pub declined: BTreeSet<MemoryId>,
    /// Those of `declined` that this laptop keeps, and has every change of.
    pub(crate) known: BTreeSet<MemoryId>,
}

/// What an arriving document comes to, once merged with this device's copy.
enum Arrival {
    NothingNew,
    Tombstone(Tombstone),
    Settings(StoredDocument, SettingsEntries),
    Memory(StoredDocument, Box<MemoryDocument>),
    /// Kept and passed on, but not served.
    Newer(StoredDocument),
}

impl Transaction<'_> {
    /// For documents from no other laptop. Returns those that were refused, and why.
    pub fn merge(
        &mut self,
        documents: &[StoredDocument],
    ) -> Result<Vec<(MemoryId, DocumentError)>> {
        Ok(self.merge_from(None, documents)?.refused)
    }

    /// Takes a backup's tombstone, and leaves its twins to the caller. Returns whether it is sound.
    pub fn merge_tombstone(&mut self, incoming: &StoredDocument) -> Result<bool> {
        let present = self.documents().document(incoming.entry.id)?;
        let Ok(arrival) = self.examine(incoming, None, present.as_ref()) else { return Ok(false) };
        self.take_arrival(incoming.entry, arrival, &mut BTreeSet::new()).map(|()| true)
    }

    /// Takes from `sender` only what it may write.
    pub fn merge_from(
        &mut self,
        sender: Option<DeviceId>,
        documents: &[StoredDocument],
    ) -> Result<Merged> {
        // The settings say who keeps what, how old an episode may be, and which projects are one.
        let mut documents = Vec::from_iter(documents);
        documents
            .sort_by_key(|it| SettingsKind::of(it.entry.id).map_or(u8::MAX, |kind| kind as u8));
        let documents = || documents.iter().copied();
        let load = |incoming: &StoredDocument| {
            (!incoming.entry.is_tombstone).then(|| Document::load(&incoming.bytes))
        };
        if documents().len() < WORTH_A_THREAD {
            return self.merge_loaded(sender, documents().zip(documents().map(load)));
        }
        self.store.expect_many_writes()?;
        // Loading is a third of the work, and needs no database.
        std::thread::scope(|scope| {
            let (ahead, loaded) = std::sync::mpsc::sync_channel(WORTH_A_THREAD);
            scope.spawn(move || {
                documents().try_for_each(|incoming| {
                    ahead.send(Document::is_light(&incoming.bytes).then(|| load(incoming))).ok()
                })
            });
            let loaded = documents().zip(loaded);
            let loaded = loaded.map(|(incoming, early)| early.unwrap_or_else(|| load(incoming)));
            self.merge_loaded(sender, documents().zip(loaded))
        })
    }

    /// Each document comes with its loaded bytes, unless it is a tombstone.
    fn merge_loaded<'d>(
        &mut self,
        sender: Option<DeviceId>,
        documents: impl Iterator<Item = (&'d StoredDocument, Option<Loaded>)>,
    ) -> Result<Merged> {
        let (mut merged, mut epitaphs) = (Merged::default(), BTreeSet::new());
        for (incoming, loaded) in documents {
            let id = incoming.entry.id;
            let arrival = self.examine(incoming, loaded, self.documents().document(id)?.as_ref());
            let arrival = match arrival {
                Ok(arrival) => arrival,
                Err(error) => {
                    merged.refused.push((id, error));
                    continue;
                }
            };
            let Some(sender) = sender else {
                self.take_arrival(incoming.entry, arrival, &mut epitaphs)?;
                continue;
            };
            match self.judge_arrival(sender, incoming, &arrival, &merged)? {
                Admission::Taken => self.take_arrival(incoming.entry, arrival, &mut epitaphs)?,
                Admission::Declined(areas) => {
                    let keepers = self.keepers()?;
                    if sender != keepers.me {
                        self.local().decline(sender, incoming.entry, &areas)?;
                    }
                    merged.declined.insert(id);
                    let is_kept = areas.iter().all(|area| keepers.keeps(keepers.me, *area));
                    if is_kept && matches!(arrival, Arrival::NothingNew) {
                        merged.known.insert(id);
                    }
                }
            }
        }
        self.bury_twins(&epitaphs)?;
        Ok(merged)
    }

    fn judge_arrival(
        &mut self,
        sender: DeviceId,
        incoming: &StoredDocument,
        arrival: &Arrival,
        so_far: &Merged,
    ) -> Result<Admission> {
        let id = incoming.entry.id;
        let present = self.documents().areas_of(id)?;
        let taken_if = |is_taken, areas| match is_taken {
            true => Admission::Taken,
            false => Admission::Declined(areas),
        };
        let mut areas = match (SettingsKind::of(id), arrival) {
            (Some(SettingsKind::Common), _) => return Ok(Admission::Taken),
            (Some(SettingsKind::Keeping), _) => {
                let may = match arrival {
                    Arrival::Settings(_, entries) => {
                        let after = entries.read().keeping.remove(&AreaId(id)).unwrap_or_default();
                        self.may_choose(sender, AreaId(id), &after)?
                    }
                    _ => self.keepers()?.knows_of(sender, AreaId(id)),
                };
                return Ok(taken_if(may, Areas::from([AreaId(id)])));
            }
            (_, Arrival::Settings(_, entries)) => {
                entries.read().areas.remove(&id).unwrap_or_default()
            }
            (Some(_), _) => self.settings.areas.get(&id).cloned().unwrap_or_default(),
            (None, Arrival::Memory(_, memory)) => {
                let own = memory.areas();
                if self.is_withdrawn_copy(id, &own)? {
                    return Ok(Admission::Declined(own));
                }
                &own | &self.areas_reached_by(memory)?
            }
            (None, Arrival::Tombstone(tombstone)) => tombstone.areas.clone(),
            (None, _) if present.is_none() => {
                return Ok(taken_if(self.keepers()?.may_have(sender, id, None), Areas::new()));
            }
            (None, _) => Areas::new(),
        };
        areas.extend(present.into_iter().flatten().filter(|_| SettingsKind::of(id).is_none()));
        // Without the document that says who keeps them, they would pass for unrestricted.
        if so_far.refused.iter().any(|(refused, _)| areas.contains(&AreaId(*refused))) {
            return Ok(Admission::Declined(areas));
        }
        let admission = self.admit_arrival(sender, &areas)?;
        self.admit_earlier_copy(sender, incoming, admission)
    }

    fn take_arrival(
        &mut self,
        DocumentEntry { id, collection, .. }: DocumentEntry,
        arrival: Arrival,
        epitaphs: &mut BTreeSet<Epitaph>,
    ) -> Result<()> {
        match arrival {
            Arrival::NothingNew => Ok(()),
            Arrival::Tombstone(tombstone) => {
                epitaphs.extend(tombstone.epitaphs.iter().copied());
                self.bury_originals_of(&tombstone)?;
                self.bury(collection, tombstone)
            }
            Arrival::Settings(stored, entries) => {
                let before = self.keepers()?;
                self.put_settings(&stored, entries)?;
                match SettingsKind::of(id) {
                    Some(SettingsKind::Keeping) => self.follow_choice(AreaId(id), &before),
                    _ => Ok(()),
                }
            }
            Arrival::Memory(_, memory) if self.has_expired(&memory.heads()) => Ok(()),
            Arrival::Memory(_, memory)
                if self.says_forgotten_words(&memory.heads())?
                    || self.quotes_the_forgotten(&memory)? =>
            {
                self.bury(collection, Tombstone::new(id, []).within(memory.areas()))
            }
            Arrival::Memory(stored, memory) => self.put_memory(&stored, &memory),
            Arrival::Newer(stored) => {
                self.put(&stored)?;
                self.unproject(id)
            }
        }
    }

    fn examine(
        &self,
        incoming: &StoredDocument,
        loaded: Option<Loaded>,
        present: Option<&StoredDocument>,
    ) -> std::result::Result<Arrival, DocumentError> {
        let malformed = |cause: &str| Err(DocumentError::Malformed(cause.into()));
        let DocumentEntry { id, collection, is_tombstone, .. } = incoming.entry;
        let is_settings = SettingsKind::of(id).is_some();
        if is_settings != (collection == Collection::Settings)
            || is_settings && is_tombstone
            || present.is_some_and(|present| present.entry.collection != collection)
        {
            return malformed("it is in the wrong collection");
        }
        let Some(loaded) = loaded else {
            return Tombstone::load(id, &incoming.bytes).map(Arrival::Tombstone);
        };
        if present.is_some_and(|present| present.entry.is_tombstone) {
            // Erasure wins, or an offline edit would bring the memory back.
            return Ok(Arrival::NothingNew);
        }

        let mut document = loaded?;
        // A damaged copy here is simply replaced.
        let mut ours = present.and_then(|present| Document::load(&present.bytes).ok());
        if !is_settings {
            return examine_memory(incoming, document, ours);
        }
        let stored = match &mut ours {
            Some(ours) => {
                document = SettingsPart::merge(ours, &mut document)?;
                if document.digest() == ours.digest() {
                    return Ok(Arrival::NothingNew);
                }
                saved(id, collection, &mut document)?
            }
            None => {
                let entry = DocumentEntry { digest: document.digest(), ..incoming.entry };
                StoredDocument { entry, bytes: incoming.bytes.clone() }
            }
        };

        match SettingsEntries::checked(id, &document)? {
            entries
                if id != SettingsDocument::ID
                    || entries.read().keeps_statements_of(&self.settings) =>
            {
                Ok(Arrival::Settings(stored, entries))
            }
            _ => malformed("it drops a device's admission or removal"),
        }
    }
}

fn examine_memory(
    incoming: &StoredDocument,
    mut document: Document,
    ours: Option<Document>,
) -> std::result::Result<Arrival, DocumentError> {
    let DocumentEntry { id, collection, .. } = incoming.entry;
    let stored = match ours {
        Some(mut ours) => {
            let known = ours.digest();
            document = MemoryDocument::merge_copies(id, ours, document)?;
            if document.digest() == known {
                return Ok(Arrival::NothingNew);
            }
            saved(id, collection, &mut document)?
        }
        None => {
            let entry = DocumentEntry { digest: document.digest(), ..incoming.entry };
            StoredDocument { entry, bytes: incoming.bytes.clone() }
        }
    };
    match MemoryDocument::read(id, document) {
        Err(DocumentError::Newer) => Ok(Arrival::Newer(stored)),
        Err(error) => Err(error),
        Ok(merged) if merged.is_of(collection) => Ok(Arrival::Memory(stored, Box::new(merged))),
        Ok(_) => Err(DocumentError::Malformed("it is in the wrong collection".into())),
    }
}
