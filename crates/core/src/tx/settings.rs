//! Reads and changes the settings' documents.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use vouchsafe_crdt::{
    AreaId, Collection, Digest, Document, DocumentError, MemoryDocument, MemoryId, Revision,
    Settings, SettingsDocument, SettingsEntries, SettingsKind, Writer,
};
use vouchsafe_store::{Store, StoredDocument};

use super::{Transaction, damage, saved};
use crate::Result;
use crate::keeping::KeepersCache;

const SETTINGS: &str = "its settings";
const TRANSCRIPT: &str = "settings-transcript";
/// Changes with any of the settings' documents.
const STAMP: &str = "settings-stamp";

/// Spares each call from reading the settings again.
#[derive(Default)]
pub(crate) struct SettingsCache {
    stamp: Option<Digest>,
    settings: Arc<Settings>,
    pub(super) keepers: Arc<KeepersCache>,
}

impl SettingsCache {
    pub(super) fn current(&mut self, store: &Store) -> Result<Arc<Settings>> {
        let stamp = stamp(store)?;
        if stamp != self.stamp {
            let settings = entries(store, &store.documents().settings()?)?.read();
            (self.stamp, self.settings) = (stamp, Arc::new(settings));
        }
        Ok(Arc::clone(&self.settings))
    }
}

/// Settings that were written by 0.1.0 have only the digest of their one document.
fn stamp(store: &Store) -> Result<Option<Digest>> {
    Ok(match store.local().get(STAMP).ok().flatten() {
        Some(stamp) => Some(stamp),
        None => store.documents().document_entry(SettingsDocument::ID)?.map(|entry| entry.digest),
    })
}

/// What the documents say, so that a bridge or a hook that only reads never runs Automerge.
#[derive(Serialize, Deserialize)]
struct Transcript {
    entries: SettingsEntries,
    /// Of the entries and the documents' bytes. Rights are never taken from a damaged or stale copy.
    checksum: Digest,
}

impl Transcript {
    fn of(documents: &[StoredDocument], entries: SettingsEntries) -> Self {
        let mut hasher = blake3::Hasher::new();
        for document in documents {
            hasher.update(&document.bytes);
        }
        let hash = hasher.update(&serde_json::to_vec(&entries).unwrap_or_default()).finalize();
        Self { entries, checksum: Digest(std::array::from_fn(|at| hash.as_bytes()[at])) }
    }

    fn kept(store: &Store) -> Option<Self> {
        store.local().get(TRANSCRIPT).ok().flatten()
    }
}

impl Transaction<'_> {
    pub fn change_settings(
        &mut self,
        change: impl FnOnce(&mut SettingsDocument) -> std::result::Result<(), DocumentError>,
    ) -> Result<()> {
        let stored = self.documents().settings()?;
        let mut document =
            load(&stored, Some(entries(&self.store, &stored)?))?.changed_by(self.writer()?);
        document.upgrade().and_then(|()| change(&mut document))?;
        write(&self.store, &mut document)?;
        self.note_settings(document.entries()?.clone())
    }

    /// A copy of the vault has this laptop's salt, but soon a key of its own.
    fn writer(&self) -> Result<Writer> {
        let device = self.device_id()?.map_or([0; 32], |id| id.0);
        let hash = blake3::keyed_hash(&self.salt()?.0, &device);
        Ok(Writer { id: std::array::from_fn(|at| hash.as_bytes()[at]), now: self.now })
    }

    /// Gives the settings of 0.1.0 their new documents, before anything can be sent.
    pub(super) fn upgrade_settings(&mut self) -> Result<()> {
        match load(&self.documents().settings()?, None)?.is_outdated() {
            true => self.change_settings(|_| Ok(())),
            false => Ok(()),
        }
    }

    /// Changes whenever any setting does.
    pub fn settings_stamp(&self) -> Result<Option<Digest>> {
        stamp(&self.store)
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

    /// Stores one document from another laptop. `newer` is what it says.
    pub(super) fn put_settings(
        &mut self,
        stored: &StoredDocument,
        newer: SettingsEntries,
    ) -> Result<()> {
        // The document that it replaces may be the damaged one.
        let mut all = entries(&self.store, &self.documents().settings()?).ok();
        self.put(stored)?;
        all.iter_mut().for_each(|all| all.update(newer.clone()));
        self.note_settings(
            all.map_or_else(|| entries(&self.store, &self.documents().settings()?), Ok)?,
        )
    }

    /// Erases one document, here and in the automatic backups.
    pub(super) fn drop_settings(&mut self, id: MemoryId) -> Result<()> {
        let mut all = entries(&self.store, &self.documents().settings()?)?;
        all.remove(id);
        self.store.expire_document(id)?;
        self.note_settings(all)
    }

    fn note_settings(&mut self, entries: SettingsEntries) -> Result<()> {
        self.mark_changed();
        let transcript = Transcript::of(&self.documents().settings()?, entries);
        self.local().set(TRANSCRIPT, &transcript)?;
        self.local().set(STAMP, &transcript.checksum)?;
        let settings = transcript.entries.read();
        let renamed = settings.projects.changed_since(self.projects());
        let mut erased = self.settings.subjects.keys().filter(|id| settings.is_blank(**id));
        erased.try_for_each(|id| self.store.expire_earlier_copies(*id))?;
        let horizon = self.journal_horizon();
        self.settings = Arc::new(settings);
        if self.journal_horizon() < horizon {
            // The sync folder may hold episodes that were passed over as too old.
            self.local().clear_folder_files()?;
        }
        self.label_projects()?;
        self.regroup(renamed)
    }
}

/// Adds these settings to a database that has no common ones, and no projections yet.
pub(crate) fn begin_settings(store: &Store, mut document: SettingsDocument) -> Result<()> {
    write(store, &mut document)
}

/// Drops the documents that cannot be read. An area that was restricted, or may have been, stays on
/// this laptop.
pub(crate) fn salvage_settings(store: &Store) -> Result<()> {
    let known = Transcript::kept(store).map(|kept| kept.entries.read().keeping).unwrap_or_default();
    let mut lost =
        BTreeSet::from_iter(known.iter().filter(|it| it.1.is_restricted()).map(|it| *it.0));
    for StoredDocument { entry, bytes } in store.documents().settings()? {
        if Document::load(&bytes).is_ok() {
            lost.remove(&AreaId(entry.id));
            continue;
        }
        store.drop_document(entry.id)?;
        if SettingsKind::of(entry.id) == Some(SettingsKind::Keeping) {
            lost.insert(AreaId(entry.id));
        }
    }
    let mut pins = SettingsDocument::default();
    lost.into_iter().try_for_each(|area| pins.keeping(area)?.pin(&BTreeSet::new()))?;
    store.local().set(STAMP, &Digest(super::random()?))?;
    write(store, &mut pins)
}

/// From the documents themselves.
pub(crate) fn read_settings(store: &Store) -> Result<Settings> {
    load(&store.documents().settings()?, None)?.read().map_err(damage(SETTINGS))
}

fn entries(store: &Store, stored: &[StoredDocument]) -> Result<SettingsEntries> {
    let kept =
        Transcript::kept(store).map(|kept| (kept.checksum, Transcript::of(stored, kept.entries)));
    match kept.filter(|(checksum, due)| due.checksum == *checksum) {
        Some((_, due)) => Ok(due.entries),
        None => load(stored, None)?.entries().cloned().map_err(damage(SETTINGS)),
    }
}

fn load(stored: &[StoredDocument], entries: Option<SettingsEntries>) -> Result<SettingsDocument> {
    let bytes = stored.iter().map(|it| (it.entry.id, it.bytes.clone())).collect();
    SettingsDocument::load(bytes, entries).map_err(damage(SETTINGS))
}

fn write(store: &Store, document: &mut SettingsDocument) -> Result<()> {
    document.discarded().try_for_each(|id| store.drop_document(id))?;
    document.changed().try_for_each(|(id, part)| {
        Ok(store.put_document(&saved(id, Collection::Settings, part)?)?)
    })
}
