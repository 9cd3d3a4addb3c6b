//! One transaction's view of the vault, and the changes that use cases are made of.
//!
//! The store's handle is private to this module, so no other can change a document or a projection.
//! Nothing here asks who is calling: that is checked before.

mod analysis;
mod copies;
mod erasure;
mod history;
pub(crate) mod indexing;
mod journal;
mod judging;
mod labels;
mod lifecycle;
mod merge;
mod projection;
mod rebuild;
mod regrouping;
mod retraction;
mod revise;
mod settings;
mod turns;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

pub(crate) use copies::holds_forgotten_words;
pub(crate) use history::{HISTORY_CHOICE, HISTORY_SOURCES, Likeness, RecordedTurn};
pub use merge::Merged;
pub(crate) use rebuild::Survey;
pub(crate) use regrouping::{Plan, Prepared, Regrouping, Regroupings};
pub(crate) use revise::{present_content, with_twins};
pub(crate) use settings::{SettingsCache, begin_settings, salvage_settings};
pub(crate) use turns::speaker_of;
use vouchsafe_crdt::{
    Collection, Digest, Document, DocumentError, Heads, MemoryDocument, MemoryId, Millis, Projects,
    Revision, Salt, Settings,
};
use vouchsafe_store::views::{Documents, Index, Local, MirrorState, VectorTable};
use vouchsafe_store::{DocumentEntry, Memory, Store, StoreError, StoredDocument};

use crate::freshness::Sources;
use crate::keeping::KeepersCache;
use crate::memory::Record;
use crate::memory::text::tamed_label;
use crate::refusal::MemoryRefusal;
use crate::replica::DEVICE_ID;
use crate::{Error, Result};

const DEVICE_NAME: &str = "device-name";
const SALT: &str = "salt";

pub(crate) struct Transaction<'a> {
    store: Store<'a>,
    pub settings: Arc<Settings>,
    pub keepers: Arc<KeepersCache>,
    pub now: Millis,
    pub sources: &'a Sources,
    /// While it is set, each memory that is written is noted with the heads that it had at first.
    pub trail: Option<BTreeMap<MemoryId, Option<Heads>>>,
    pub regroupings: Regroupings,
    analysis: RefCell<analysis::Analysis>,
    changed: bool,
    /// How many memories this transaction has made.
    created: u32,
}

impl<'a> Transaction<'a> {
    pub fn new(
        store: Store<'a>,
        cache: &mut SettingsCache,
        sources: &'a Sources,
        now: Millis,
    ) -> Result<Self> {
        let settings = cache.current(&store)?;
        sources.begin_transaction();
        let keepers = Arc::clone(&cache.keepers);
        Ok(Self {
            store,
            settings,
            keepers,
            now,
            sources,
            trail: None,
            regroupings: Regroupings::AtOnce,
            analysis: RefCell::default(),
            changed: false,
            created: 0,
        })
    }

    /// Returns whether anything changed that others should hear of.
    pub fn commit(self) -> Result<bool> {
        self.analysis.into_inner().finish(&self.store)?;
        self.store.commit()?;
        Ok(self.changed)
    }

    /// Its time, and how many memories it has made at that time.
    pub fn moment(&self) -> (Millis, u32) {
        (self.now, self.created)
    }

    /// Writes as if it were the transaction that ended at this [`Transaction::moment`].
    pub fn go_on_from(&mut self, moment: (Millis, u32)) {
        (self.now, self.created) = moment;
    }

    pub fn documents(&self) -> Documents<'_> {
        self.store.documents()
    }

    pub fn index(&self) -> Index<'_> {
        self.store.index()
    }

    pub fn local(&self) -> Local<'_> {
        self.store.local()
    }

    pub fn mirror(&self) -> MirrorState<'_> {
        self.store.mirror()
    }

    pub fn vectors(&self) -> VectorTable<'_> {
        self.store.vectors()
    }

    pub fn expect_many_writes(&self) -> Result<()> {
        Ok(self.store.expect_many_writes()?)
    }

    pub fn mark_changed(&mut self) {
        self.changed = true;
    }

    pub fn check_projections(&self) -> Result<()> {
        match self.documents().projections_are_current()? {
            true => Ok(()),
            false => Err(StoreError::Damaged("its index is out of date".into()).into()),
        }
    }

    pub fn projects(&self) -> &Projects {
        &self.settings.projects
    }

    pub fn memory(&self, id: MemoryId) -> Result<Memory> {
        match self.index().memory(id)? {
            Some(memory) => Ok(memory),
            None => Err(absence(self.documents().document_entry(id)?)),
        }
    }

    /// The memory that a caller means by `id`. A twin that nobody verified gives way to one that
    /// was, or its topic and tags would pass for verified too.
    pub fn memory_meant(&self, id: MemoryId) -> Result<Memory> {
        let memory = self.memory(id)?;
        let is_riding =
            memory.verdict.verification.is_some() && memory.heads.merged().verification.is_none();
        memory.verdict.shown_as.filter(|_| is_riding).map_or(Ok(memory), |shown| self.memory(shown))
    }

    pub fn record(&self, memory: &Memory) -> Record {
        let record = self.unlabelled(memory);
        Record { outdated_by: self.outdated_by(memory, &record), ..record }
    }

    /// The record, without a look at the facts that may update it.
    pub fn unlabelled(&self, memory: &Memory) -> Record {
        let Memory { heads, verdict } = memory;
        let scope = &heads.principal().content.scope;
        let source = (verdict.rests_on_files() && !verdict.standing.has_ended())
            .then(|| self.source_state(heads.id(), scope, verdict));
        let ties = source.map(|whole| self.ties_of(memory, whole)).unwrap_or_default();
        Record {
            ties,
            ..Record::of(&self.as_first_seen(memory), self.projects(), self.now, source)
        }
    }

    pub fn record_of(&self, id: MemoryId) -> Result<Record> {
        Ok(self.record(&self.memory_meant(id)?))
    }

    /// Each version of the memory that stands: one, unless its own heads conflict.
    pub fn heads(&self, memory: &Memory) -> Vec<Record> {
        let of_head = |head: &Revision| {
            Record::of_head(memory, head.clone(), self.projects(), self.now, None)
        };
        match memory.verdict.diverged {
            true => memory.heads.iter().map(of_head).collect(),
            false => vec![self.record(memory)],
        }
    }

    /// Every revision, newest first.
    pub fn revisions(&self, memory: &Memory) -> Result<Vec<Record>> {
        let id = memory.heads.id();
        let mut records = self.heads(memory);
        if memory.heads.next_number() > 2 {
            for revision in self.memory_document(id)?.revisions() {
                if records.iter().all(|known| known.record_id != revision.id) {
                    records.push(Record::of_earlier(id, revision, self.projects()));
                }
            }
        }
        Ok(records)
    }

    pub fn memory_document(&self, id: MemoryId) -> Result<MemoryDocument> {
        let stored = self.documents().document(id)?.filter(|stored| !stored.entry.is_tombstone);
        MemoryDocument::load(id, &stored.ok_or_else(not_found)?.bytes).map_err(damage("a memory"))
    }

    fn put(&mut self, stored: &StoredDocument) -> Result<()> {
        self.changed = true;
        Ok(self.store.put_document(stored)?)
    }

    pub fn device_name(&self) -> Result<String> {
        let of_host = || tamed_label(&gethostname::gethostname().to_string_lossy());
        Ok(self.local().get(DEVICE_NAME)?.or_else(of_host).unwrap_or_else(|| "laptop".into()))
    }

    pub fn name_this_device(&mut self, name: &str) -> Result<()> {
        self.local().set(DEVICE_NAME, &name)?;
        match self.local().get(DEVICE_ID)? {
            Some(id) => self.change_settings(|settings| settings.name_device(id, name)),
            None => Ok(()),
        }
    }

    /// This device's key for hashes that should not be guessable from a table. Needs a write.
    pub fn salt(&self) -> Result<Salt> {
        if let Some(salt) = self.local().get(SALT)? {
            return Ok(salt);
        }
        let salt = Salt(random()?);
        self.local().set(SALT, &salt)?;
        Ok(salt)
    }
}

/// A fault in a document that is stored here is the vault's, and has the vault mend itself.
fn damage(what: &str) -> impl Fn(DocumentError) -> Error {
    move |fault| match fault {
        DocumentError::Newer => fault.into(),
        _ => StoreError::Damaged(format!("{what} cannot be read")).into(),
    }
}

/// Why no memory is filed for this document.
fn absence(document: Option<DocumentEntry>) -> Error {
    match document.filter(|entry| entry.digest == Digest::DAMAGED && !entry.is_tombstone) {
        Some(_) => MemoryRefusal::Damaged.into(),
        None => not_found(),
    }
}

pub(crate) fn saved(
    id: MemoryId,
    collection: Collection,
    document: &mut Document,
) -> std::result::Result<StoredDocument, DocumentError> {
    let entry = DocumentEntry { id, collection, is_tombstone: false, digest: document.digest() };
    Ok(StoredDocument { entry, bytes: document.save()? })
}

pub(crate) fn not_found() -> Error {
    MemoryRefusal::Unknown.into()
}

pub(crate) fn random<const N: usize>() -> Result<[u8; N]> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map_err(Error::unavailable)?;
    Ok(bytes)
}
