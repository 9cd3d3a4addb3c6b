//! Reads and changes the settings document.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use vouchsafe_crdt::{
    Collection, Digest, Document, DocumentError, MemoryDocument, Revision, Settings,
    SettingsDocument, SettingsEntries,
};
use vouchsafe_store::{Store, StoredDocument};

use super::{Transaction, damage, saved};
use crate::Result;

const SETTINGS: &str = "its settings";
const TRANSCRIPT: &str = "settings-transcript";

/// Spares each call from reading the settings again.
#[derive(Default)]
pub(crate) struct SettingsCache {
    digest: Option<Digest>,
    settings: Arc<Settings>,
}

impl SettingsCache {
    pub(super) fn current(&mut self, store: &Store) -> Result<Arc<Settings>> {
        let digest =
            store.documents().document_entry(SettingsDocument::ID)?.map(|entry| entry.digest);
        if digest != self.digest {
            let settings = Transcript::read(store)?.map_or_else(|| read_settings(store), Ok)?;
            *self = Self { digest, settings: Arc::new(settings) };
        }
        Ok(Arc::clone(&self.settings))
    }
}

/// What the document says, so that a bridge or a hook that only reads never runs Automerge.
#[derive(Serialize, Deserialize)]
struct Transcript {
    entries: SettingsEntries,
    /// Of the entries and the document's bytes. Rights are never taken from a damaged or stale copy.
    checksum: Digest,
}

impl Transcript {
    fn of(document: &StoredDocument, entries: SettingsEntries) -> Self {
        let mut hasher = blake3::Hasher::new();
        hasher.update(&document.bytes).update(&serde_json::to_vec(&entries).unwrap_or_default());
        let hash = hasher.finalize();
        Self { entries, checksum: Digest(std::array::from_fn(|at| hash.as_bytes()[at])) }
    }

    fn read(store: &Store) -> Result<Option<Settings>> {
        let kept = store.local().get::<Self>(TRANSCRIPT).ok().flatten();
        Ok(kept.zip(store.documents().document(SettingsDocument::ID)?).and_then(
            |(kept, document)| {
                let due = Self::of(&document, kept.entries);
                (due.checksum == kept.checksum).then(|| due.entries.read())
            },
        ))
    }
}

impl Transaction<'_> {
    pub fn change_settings(
        &mut self,
        change: impl FnOnce(&mut SettingsDocument) -> std::result::Result<(), DocumentError>,
    ) -> Result<()> {
        let mut document = settings_document(&self.store)?;
        change(&mut document)?;
        self.put_settings(&stored(&mut document)?, document.entries()?)
    }

    /// Where projects are merged, a revision keeps the id that its memory had, and a correction
    /// that of what it corrects. Each then goes with its own project if the merge is undone.
    pub(super) fn keep_project_id(
        &self,
        revision: &mut Revision,
        document: Option<&MemoryDocument>,
    ) -> Result<()> {
        let scope = &mut revision.content.scope;
        if self.projects().spellings(scope).len() == 1 {
            return Ok(());
        }
        let before = match (document, revision.supersedes) {
            (Some(document), _) => Some(document.heads()),
            (None, Some(old)) => self.index().memory(old)?.map(|old| old.heads),
            (None, None) => None,
        };
        if let Some(own) =
            before.as_ref().and_then(|heads| heads.principal().content.scope.project())
            && scope.project().is_some_and(|id| self.projects().are_one(id, own))
        {
            *scope = scope.in_project(own);
        }
        Ok(())
    }

    pub(super) fn put_settings(
        &mut self,
        stored: &StoredDocument,
        entries: SettingsEntries,
    ) -> Result<()> {
        self.put(stored)?;
        let transcript = Transcript::of(stored, entries);
        self.local().set(TRANSCRIPT, &transcript)?;
        let settings = transcript.entries.read();
        let renamed = settings.projects.changed_since(self.projects());
        let horizon = self.journal_horizon();
        self.settings = Arc::new(settings);
        if self.journal_horizon() < horizon {
            // The sync folder may hold episodes that were passed over as too old.
            self.local().clear_folder_files()?;
        }
        self.project_again(&renamed)
    }
}

/// Gives these settings to a database that has none, and no projections yet.
pub(crate) fn begin_settings(store: &Store, mut document: SettingsDocument) -> Result<()> {
    Ok(store.put_document(&stored(&mut document)?)?)
}

/// From the document itself.
pub(crate) fn read_settings(store: &Store) -> Result<Settings> {
    settings_document(store)?.read().map_err(damage(SETTINGS))
}

fn settings_document(store: &Store) -> Result<SettingsDocument> {
    Ok(match store.documents().document(SettingsDocument::ID)? {
        Some(stored) => SettingsDocument(Document::load(&stored.bytes).map_err(damage(SETTINGS))?),
        None => SettingsDocument::new()?,
    })
}

fn stored(document: &mut SettingsDocument) -> Result<StoredDocument> {
    Ok(saved(SettingsDocument::ID, Collection::Settings, &mut document.0)?)
}
