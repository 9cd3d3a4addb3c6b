//! Takes in documents from another device. Each is checked, and a bad one changes nothing.

use std::collections::BTreeSet;

use vouchsafe_crdt::{
    Collection, Document, DocumentError, MemoryDocument, MemoryId, SettingsDocument,
    SettingsEntries, Tombstone,
};
use vouchsafe_store::{DocumentEntry, StoredDocument};

use super::{Transaction, saved};
use crate::Result;

const WORTH_A_THREAD: usize = 64;

type Loaded = std::result::Result<Document, DocumentError>;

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
    /// Returns the documents that were refused, and why.
    pub fn merge(
        &mut self,
        documents: &[StoredDocument],
    ) -> Result<Vec<(MemoryId, DocumentError)>> {
        let load = |incoming: &StoredDocument| {
            (!incoming.entry.is_tombstone).then(|| Document::load(&incoming.bytes))
        };
        if documents.len() < WORTH_A_THREAD {
            return self.merge_loaded(documents.iter().zip(documents.iter().map(load)));
        }
        self.store.expect_many_writes()?;
        // Loading is a third of the work, and needs no database.
        std::thread::scope(|scope| {
            let (ahead, loaded) = std::sync::mpsc::sync_channel(WORTH_A_THREAD);
            scope.spawn(move || {
                documents.iter().try_for_each(|incoming| {
                    ahead.send(Document::is_light(&incoming.bytes).then(|| load(incoming))).ok()
                })
            });
            let loaded = documents.iter().zip(loaded);
            let loaded = loaded.map(|(incoming, early)| early.unwrap_or_else(|| load(incoming)));
            self.merge_loaded(documents.iter().zip(loaded))
        })
    }

    /// Each document comes with its loaded bytes, unless it is a tombstone.
    fn merge_loaded<'d>(
        &mut self,
        documents: impl Iterator<Item = (&'d StoredDocument, Option<Loaded>)>,
    ) -> Result<Vec<(MemoryId, DocumentError)>> {
        let (mut refused, mut epitaphs) = (Vec::new(), BTreeSet::new());
        for (incoming, loaded) in documents {
            let DocumentEntry { id, collection, .. } = incoming.entry;
            match self.examine(incoming, loaded, self.documents().document(id)?.as_ref()) {
                Err(error) => refused.push((id, error)),
                Ok(Arrival::NothingNew) => {}
                Ok(Arrival::Tombstone(tombstone)) => {
                    epitaphs.extend(tombstone.epitaphs.iter().copied());
                    self.bury(collection, tombstone)?;
                }
                Ok(Arrival::Settings(stored, entries)) => self.put_settings(&stored, entries)?,
                Ok(Arrival::Memory(_, memory)) if self.has_expired(&memory.heads()) => {}
                Ok(Arrival::Memory(_, memory))
                    if self.says_forgotten_words(&memory.heads())?
                        || self.quotes_the_forgotten(&memory)? =>
                {
                    self.bury(collection, Tombstone::new(id, []))?;
                }
                Ok(Arrival::Memory(stored, memory)) => {
                    self.put(&stored)?;
                    self.project(&memory)?;
                }
                Ok(Arrival::Newer(stored)) => {
                    self.put(&stored)?;
                    self.unproject(id)?;
                }
            }
        }
        self.bury_twins(&epitaphs)?;
        Ok(refused)
    }

    fn examine(
        &self,
        incoming: &StoredDocument,
        loaded: Option<Loaded>,
        present: Option<&StoredDocument>,
    ) -> std::result::Result<Arrival, DocumentError> {
        let malformed = |cause: &str| Err(DocumentError::Malformed(cause.into()));
        let DocumentEntry { id, collection, is_tombstone, .. } = incoming.entry;
        let is_settings = id == SettingsDocument::ID;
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
        let stored = match &mut ours {
            Some(ours) => {
                document = ours.merged(&mut document)?;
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

        match collection {
            Collection::Settings => match SettingsDocument(document).entries()? {
                entries if entries.clone().read().keeps_statements_of(&self.settings) => {
                    Ok(Arrival::Settings(stored, entries))
                }
                _ => malformed("it drops a device's admission or removal"),
            },
            Collection::Knowledge | Collection::Journal => match MemoryDocument::read(id, document)
            {
                Err(DocumentError::Newer) => Ok(Arrival::Newer(stored)),
                Err(error) => Err(error),
                Ok(merged) if !merged.is_of(collection) => {
                    malformed("it is in the wrong collection")
                }
                Ok(merged) => match ours.and_then(|ours| MemoryDocument::read(id, ours).ok()) {
                    Some(ours) if !merged.extends(&ours) => malformed("it rewrites history"),
                    _ => Ok(Arrival::Memory(stored, Box::new(merged))),
                },
            },
        }
    }
}
