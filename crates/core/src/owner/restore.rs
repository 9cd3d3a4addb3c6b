//! Merging a backup in, as sync would another laptop, and showing first what that would erase.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Serialize;
use ts_rs::TS;
use vouchsafe_crdt::{
    Action, Actor, AreaId, Collection, Digest, Document, Link, MAX_DOCUMENT_BYTES, MemoryDocument,
    MemoryId, Millis, SettingsDocument, SettingsKind, Tombstone,
};
use vouchsafe_platform::as_typed;
use vouchsafe_store::{BackupError, BackupReader, DocumentEntry, Mode, StoredDocument};

use super::Owner;
use super::forget::{buried_since, check_shown, records_of};
use super::journal::lost_by_keeping;
use crate::memory::Record;
use crate::memory::record::rfc3339;
use crate::refusal::UpkeepRefusal;
use crate::tx::Transaction;
use crate::vault::batches::{BATCH, Batches};
use crate::vault::progress::LongWork;
use crate::{Error, Result};

/// How many documents are merged together, before it is asked whether another writer waits.
const MERGED_AT_ONCE: usize = 64;

/// What a backup holds, and what restoring it would erase.
#[derive(Clone, Debug, Serialize, TS)]
pub struct RestorePreview {
    /// When the backup was made.
    pub made_at: String,
    /// How many it holds, the journal's entries included.
    pub memories: u32,
    /// Memories that are here, and that the backup has as forgotten.
    pub erased: Vec<Record>,
    /// How many corrupt copies of the vault would be deleted with those.
    pub corrupt_copies: u32,
}

/// What became of a backup's documents.
#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct Restored {
    /// When the backup was made.
    pub made_at: String,
    /// Memories that were not here, or that gained history.
    pub restored: u32,
    /// Memories of which this vault already had all that the backup has.
    pub unchanged: u32,
    /// Memories that were forgotten after the backup, and stay so.
    pub still_forgotten: u32,
    /// Memories that were here, and that the backup's vault had forgotten.
    pub erased: u32,
    /// Episodes that are older than the journal is kept for.
    pub expired: u32,
    /// Documents that were already damaged when the backup was made.
    pub unreadable: u32,
}

impl Owner<'_> {
    /// Checks the whole file, and changes nothing.
    pub fn restore_preview(&mut self, path: &Path) -> Result<RestorePreview> {
        let _shown = self.vault.show(LongWork::Previewing);
        let backup = CheckedBackup::read(path)?;
        let erasing = self.first_steps(&backup)?.erasing;
        let (erased, _) = self.take_steps(&backup, Batches::of(&erasing).rehearsed(), None)?;
        Ok(RestorePreview {
            made_at: rfc3339(backup.made_at),
            memories: backup.memories,
            erased: self.vault.read(|tx| records_of(tx, &erased))?,
            corrupt_copies: if erased.is_empty() { 0 } else { self.corrupt_copies()? },
        })
    }

    /// Restores a backup without a preview.
    pub fn restore_backup(&mut self, path: &Path) -> Result<Restored> {
        self.restore_as_shown(path, None)
    }

    /// A file that is not sound changes nothing. Nor does one that would erase a memory other than
    /// those that a preview has `shown`.
    pub fn restore_as_shown(
        &mut self,
        path: &Path,
        shown: Option<&[MemoryId]>,
    ) -> Result<Restored> {
        let progress = self.vault.show(LongWork::Restoring);
        let backup = CheckedBackup::read(path)?;
        let shown = shown.map(|shown| BTreeSet::from_iter(shown.iter().copied()));
        let FirstSteps { erasing, harmless } = self.first_steps(&backup)?;
        if shown.is_some() {
            self.take_steps(&backup, Batches::of(&erasing).rehearsed(), shown.as_ref())?;
        }
        let steps = Vec::from_iter(erasing.into_iter().chain(harmless));
        let (erased, refused) = self.take_steps(&backup, Batches::of(&steps), shown.as_ref())?;
        let mut report = Restored {
            made_at: rfc3339(backup.made_at),
            erased: erased.len() as u32,
            unreadable: backup.damaged_tombstones + refused,
            ..Restored::default()
        };
        let unreadable = |error| unrestorable(&backup.path, error);
        let mut reader = BackupReader::open(&backup.path).map_err(unreadable)?;
        let (mut batch, mut done) = (Vec::new(), 0);
        loop {
            let next = reader.next_document().map_err(unreadable)?;
            let is_last = next.is_none();
            batch.extend(next.filter(|StoredDocument { entry, .. }| {
                !entry.is_tombstone && entry.collection != Collection::Settings
            }));
            let bytes: usize = batch.iter().map(|document| document.bytes.len()).sum();
            if is_last || batch.len() == BATCH || bytes > MAX_DOCUMENT_BYTES {
                let parts = Vec::from_iter(batch.chunks(MERGED_AT_ONCE));
                let mut parts = Batches::of(&parts);
                while let Some(so_far) = self.vault.write_batch(&mut parts, |tx, parts| {
                    parts.try_fold(report.clone(), |report, part| merge(tx, part, report))
                })? {
                    report = so_far;
                }
                done += batch.len();
                progress.at(done, backup.memories as usize);
                batch.clear();
            }
            if is_last {
                self.vault.finish_erasing()?;
                return Ok(report);
            }
        }
    }

    /// Reads the whole vault, and keeps no writer waiting for that.
    fn first_steps<'b>(&mut self, backup: &'b CheckedBackup) -> Result<FirstSteps<'b>> {
        // They say which projects are one, and so which words are the same.
        let settings = self
            .vault
            .rehearse(|tx| backup.adopt_settings(tx).map(|_| Arc::clone(&tx.settings)))?;
        self.vault.transact(Mode::Read, |tx| {
            tx.settings = settings;
            let mut news = Vec::new();
            for (stored, tombstone) in &backup.tombstones {
                if tx.documents().document(tombstone.id)?.as_ref() != Some(stored) {
                    news.push((stored, tombstone));
                }
            }
            let epitaphs = news.iter().flat_map(|(_, it)| it.epitaphs.iter().copied()).collect();
            let suspects = tx.suspects_by_epitaph(&epitaphs)?;
            let mut steps = FirstSteps { erasing: vec![Step::Settings], harmless: Vec::new() };
            for (stored, tombstone) in news {
                let twins = tombstone.epitaphs.iter().filter_map(|epitaph| suspects.get(epitaph));
                let twins = BTreeSet::from_iter(twins.flatten().copied());
                let is_harmless = twins.is_empty()
                    && tx.index().filter_row_of(tombstone.id)?.is_none()
                    && tx.index().linked(Link::drawn_from(tombstone.id))?.is_empty();
                let list = if is_harmless { &mut steps.harmless } else { &mut steps.erasing };
                list.push(Step::Tombstone { stored, tombstone, twins });
            }
            Ok(steps)
        })
    }

    /// Returns the memories that went, and how many documents could not be read.
    fn take_steps(
        &mut self,
        backup: &CheckedBackup,
        mut steps: Batches<Step>,
        shown: Option<&BTreeSet<MemoryId>>,
    ) -> Result<(Vec<MemoryId>, u32)> {
        let (mut all, mut met, mut unreadable) = (Vec::new(), BTreeSet::new(), 0);
        let is_rehearsal = steps.is_rehearsal();
        while let Some((erased, refused)) = self.vault.write_batch(&mut steps, |tx, batch| {
            let (mut erased, mut refused) = (Vec::new(), 0);
            if is_rehearsal {
                // The transaction that took them was taken back.
                backup.adopt_settings(tx)?;
            }
            for step in batch {
                refused += backup.take(tx, step, &mut erased)?;
            }
            check_shown(&erased, shown).map(|()| (erased, refused))
        })? {
            all.extend(erased.into_iter().filter(|id| met.insert(*id)));
            unreadable += refused;
        }
        Ok((all, unreadable))
    }
}

/// Taking in a backup's settings and tombstones, which is all of a restore that can erase.
struct FirstSteps<'b> {
    /// The settings, and the tombstones that meet a memory here.
    erasing: Vec<Step<'b>>,
    harmless: Vec<Step<'b>>,
}

enum Step<'b> {
    Settings,
    /// With the memories here that may say its words.
    Tombstone {
        stored: &'b StoredDocument,
        tombstone: &'b Tombstone,
        twins: BTreeSet<MemoryId>,
    },
}

/// A backup that was read to its end, which is when it is known to be sound.
pub(crate) struct CheckedBackup {
    path: PathBuf,
    made_at: Millis,
    memories: u32,
    settings: Vec<StoredDocument>,
    tombstones: Vec<(StoredDocument, Tombstone)>,
    damaged_tombstones: u32,
}

impl CheckedBackup {
    pub fn read(path: &Path) -> Result<Self> {
        let path = as_typed(path);
        let unreadable = |error| unrestorable(&path, error);
        let mut reader = BackupReader::open(&path).map_err(unreadable)?;
        let (mut settings, mut tombstones) = (Vec::new(), Vec::new());
        let (mut memories, mut damaged_tombstones) = (0, 0);
        while let Some(document) = reader.next_document().map_err(unreadable)? {
            let DocumentEntry { id, collection, is_tombstone, .. } = document.entry;
            match is_tombstone.then(|| Tombstone::load(id, &document.bytes)) {
                Some(Ok(tombstone)) => tombstones.push((document, tombstone)),
                Some(Err(_)) => damaged_tombstones += 1,
                None if collection == Collection::Settings => settings.push(document),
                None => memories += 1,
            }
        }
        let made_at = reader.made_at;
        Ok(Self { path, made_at, memories, settings, tombstones, damaged_tombstones })
    }

    /// Returns how many of them could not be read.
    fn adopt_settings(&self, tx: &mut Transaction) -> Result<u32> {
        if self.settings.is_empty() { Ok(0) } else { adopt_settings(tx, &self.settings) }
    }

    /// Adds the memories that went to `erased`. Returns how many documents could not be read.
    fn take(&self, tx: &mut Transaction, step: &Step, erased: &mut Vec<MemoryId>) -> Result<u32> {
        let Step::Tombstone { stored, tombstone, twins } = step else {
            return self.adopt_settings(tx);
        };
        let is_here = tx.index().filter_row_of(tombstone.id)?.is_some();
        tx.project_tombstone(tombstone)?;
        twins.iter().try_for_each(|id| keep_if_written_after(tx, *id, self.made_at))?;
        let before = tx.documents().last_change()?;
        let is_sound = tx.merge_tombstone(stored)?;
        twins.iter().try_for_each(|id| tx.bury_if_forgotten(*id))?;
        erased
            .extend(buried_since(tx, before)?.iter().filter(|id| is_here || **id != tombstone.id));
        Ok(u32::from(!is_sound))
    }
}

/// Words that were written here after a backup was made are newer than their forgetting in it.
fn keep_if_written_after(tx: &mut Transaction, id: MemoryId, made_at: Millis) -> Result<()> {
    let Some(memory) = tx.index().memory(id)? else { return Ok(()) };
    let head = memory.heads.principal();
    if head.created_at > made_at
        && !memory.verdict.diverged
        && tx.says_forgotten_words(&memory.heads)?
    {
        let overruled = tx.tombstones_of(&head.content)?;
        let action = if head.content.journal.is_some() { Action::Edited } else { Action::Restored };
        let step = (action, &Actor::Owner);
        tx.revise(&memory, step, |revision| revision.revives.clone_from(&overruled))?;
    }
    Ok(())
}

fn unrestorable(path: &Path, error: BackupError) -> Error {
    let path = path.to_owned();
    Error::from(match error {
        BackupError::Vault(error) => return error.into(),
        BackupError::Foreign => UpkeepRefusal::NotABackup { path },
        BackupError::Newer => UpkeepRefusal::BackupIsNewer { path },
        BackupError::CutShort => UpkeepRefusal::BackupCutShort { path },
        BackupError::Damaged => UpkeepRefusal::BackupDamaged { path },
        BackupError::File(error) => UpkeepRefusal::BackupUnreadable { path, cause: error.into() },
    })
}

/// Returns how many of the backup's settings could not be read. Its retention is left out where that would
/// cost episodes that are here.
fn adopt_settings(tx: &mut Transaction, stored: &[StoredDocument]) -> Result<u32> {
    let (sound, damaged): (Vec<_>, Vec<_>) =
        stored.iter().partition(|it| Document::load(&it.bytes).is_ok());
    let sound = sound.into_iter().map(|it| (it.entry.id, it.bytes.clone())).collect();
    let days = tx.settings.journal_days;
    tx.change_settings(|ours| {
        let mut theirs = SettingsDocument::load(sound, None)?;
        for id in damaged.iter().map(|it| it.entry.id) {
            if SettingsKind::of(id) == Some(SettingsKind::Keeping) {
                // It may have been a restriction.
                theirs.keeping(AreaId(id))?.pin(&BTreeSet::new())?;
            }
        }
        ours.fill_from(theirs)
    })?;
    tx.release_outgrown(|_| true)?;
    if lost_by_keeping(tx, tx.settings.journal_days, days)?.count > 0 {
        tx.change_settings(|ours| ours.set_journal_days(days))?;
    }
    Ok(damaged.len() as u32)
}

/// Whether the backup's copy of a memory says words that were forgotten here. Merging it would erase
/// ours.
fn would_erase_ours(tx: &Transaction, stored: &StoredDocument) -> Result<bool> {
    match MemoryDocument::load(stored.entry.id, &stored.bytes) {
        Ok(theirs) => tx.says_forgotten_words(&theirs.heads()),
        Err(_) => Ok(false),
    }
}

fn merge(tx: &mut Transaction, batch: &[StoredDocument], mut report: Restored) -> Result<Restored> {
    let (mut news, mut before) = (Vec::new(), Vec::new());
    for document in batch {
        // By its bytes: a copy here may be damaged without anything having read it yet.
        match tx.documents().document(document.entry.id)? {
            Some(ours) if ours == *document && ours.entry.digest != Digest::DAMAGED => {
                report.unchanged += 1;
            }
            Some(_) if would_erase_ours(tx, document)? => report.still_forgotten += 1,
            Some(_) if tx.documents().is_only_undone(document.entry.id)? => {
                *match MemoryDocument::load(document.entry.id, &document.bytes) {
                    Ok(undone)
                        if !tx.tombstones_of(&undone.heads().principal().content)?.is_empty() =>
                    {
                        &mut report.still_forgotten
                    }
                    Ok(undone) if tx.bring_back(&undone)? => &mut report.restored,
                    Ok(_) => &mut report.unchanged,
                    Err(_) => &mut report.unreadable,
                } += 1;
            }
            ours => {
                news.push(document.clone());
                before.push(ours);
            }
        }
    }
    let refused = tx.merge(&news)?;
    for (StoredDocument { entry, .. }, before) in news.iter().zip(before) {
        *match tx.documents().document(entry.id)? {
            _ if refused.iter().any(|(id, _)| *id == entry.id) => &mut report.unreadable,
            Some(after) if after.entry.is_tombstone => &mut report.still_forgotten,
            None => &mut report.expired,
            after if after == before => &mut report.unchanged,
            _ => &mut report.restored,
        } += 1;
    }
    Ok(report)
}
