//! An Automerge document of flat root keys, loaded and merged without trusting its bytes.

use std::panic::{AssertUnwindSafe, catch_unwind};

use automerge::iter::MapRangeItem;
use automerge::transaction::{CommitOptions, Transactable};
use automerge::{ActorId, AutoCommit, ROOT, ReadDoc, ScalarValueRef, ValueRef};

use crate::chunk::unpacked_size;
use crate::ids::hex_bytes;
use crate::named_enum;
use crate::wording::short_hash;

pub const MAX_DOCUMENT_BYTES: usize = 4 << 20;
/// Below this, deflating costs more time than all the rest of a save, and spares little.
const WORTH_DEFLATING: usize = 4 << 10;
const LIGHT_BYTES: usize = 32 << 10;
const FORMAT_KEY: &str = "format";
const FORMAT: u64 = 1;
/// That of a document which was begun again. A version that merged it with a copy from before would
/// bring back what has been overruled since.
const ROLLED_OVER: u64 = 2;
/// Names the beginning of a document that has rolled over.
pub(crate) const BASE: &str = "base";

named_enum! {
    /// A set of documents that is reconciled on its own.
    pub enum Collection {
        Settings = "settings",
        Knowledge = "knowledge",
        Journal = "journal",
    }
}

hex_bytes!(
    /// Equal for two copies of a document exactly when they hold the same changes.
    Digest,
    16
);

impl Digest {
    /// Marks a stored copy that cannot be read. It is never sent, and any good copy replaces it.
    pub const DAMAGED: Self = Self([0; 16]);
}

#[derive(Debug, thiserror::Error, PartialEq)]
pub enum DocumentError {
    #[error("the document is damaged: {0}")]
    Malformed(String),
    #[error("the document is too large, or its history too long")]
    TooLarge,
    #[error("the document was written by a newer version of Vouchsafe")]
    Newer,
}

impl DocumentError {
    pub(crate) fn malformed(cause: impl ToString) -> Self {
        Self::Malformed(cause.to_string())
    }
}

/// Root keys, each with its concurrent values.
pub(crate) type Entries = Vec<(String, Vec<String>)>;

/// Each loaded copy writes under a fresh random actor: Automerge breaks if two writers share one.
pub struct Document(pub(crate) AutoCommit);

impl Document {
    pub(crate) fn new() -> Result<Self, DocumentError> {
        Self::by(ActorId::random())
    }

    pub(crate) fn by(actor: ActorId) -> Result<Self, DocumentError> {
        let mut document = AutoCommit::new().with_actor(actor);
        document.put(ROOT, FORMAT_KEY, FORMAT).map_err(DocumentError::malformed)?;
        Ok(Self(document))
    }

    /// A document with no past, in which each key has all of its values at once. Any device makes
    /// the very same one of the same entries.
    pub(crate) fn rolled_over(entries: &Entries) -> Result<Self, DocumentError> {
        let text = serde_json::to_vec(entries).map_err(DocumentError::malformed)?;
        let base = Digest(short_hash(blake3::Hasher::new().update(&text)));
        let layers = entries.iter().map(|(_, values)| values.len()).max().unwrap_or(0);
        let mut whole = AutoCommit::new();
        guarded(|| {
            for at in 0..layers.max(1) {
                let actor = [&base.0[..], &(at as u32).to_be_bytes()].concat();
                let mut layer = AutoCommit::new().with_actor(ActorId::from(actor));
                if at == 0 {
                    layer.put(ROOT, FORMAT_KEY, ROLLED_OVER)?;
                    layer.put(ROOT, BASE, base.to_string())?;
                }
                for (key, values) in entries {
                    values.get(at).map(|value| layer.put(ROOT, key, value.as_str())).transpose()?;
                }
                layer.commit_with(CommitOptions::default().with_time(0));
                whole.merge(&mut layer)?;
            }
            Ok(())
        })?;
        Ok(Self(whole))
    }

    /// Automerge can merge two copies only if this is the same. Empty until it has rolled over.
    pub(crate) fn base(&self) -> Result<Vec<String>, DocumentError> {
        guarded(|| self.texts(BASE))
    }

    pub fn load(bytes: &[u8]) -> Result<Self, DocumentError> {
        unpacked_size(bytes)?;
        let mut document = Self(guarded(|| AutoCommit::load(bytes))?);
        let whole = guarded(|| Ok(AutoCommit::get_missing_deps(&mut document.0, &[]).is_empty()))?;
        if !guarded(|| Ok(document.is_true_to_its_changes()))? {
            return Err(DocumentError::malformed("it misstates its changes"));
        }
        match document.format()? {
            Some(_) if whole => Ok(document),
            Some(_) => Err(DocumentError::malformed("some of its changes are missing")),
            None => Err(DocumentError::malformed("it has no format version")),
        }
    }

    /// Whether dozens like it can be loaded at once. A few deflated bytes can stand for megabytes.
    pub fn is_light(bytes: &[u8]) -> bool {
        bytes.len() <= LIGHT_BYTES
            && unpacked_size(bytes).is_ok_and(|size| size <= LIGHT_BYTES as u64)
    }

    /// Both documents' changes. Bad bytes can merge and only then fail to load, so the result is
    /// saved and loaded again.
    pub fn merged(&mut self, other: &mut Self) -> Result<Self, DocumentError> {
        let bytes = guarded(|| {
            let mut merged = self.0.fork();
            merged.merge(&mut other.0)?;
            Ok(merged.save_nocompress())
        })?;
        guarded(|| AutoCommit::load(&bytes)).map(Self)
    }

    pub fn save(&mut self) -> Result<Vec<u8>, DocumentError> {
        let bytes = guarded(|| {
            let plain = self.0.save_nocompress();
            Ok(if plain.len() <= WORTH_DEFLATING { plain } else { self.0.save() })
        })?;
        unpacked_size(&bytes).map(|_| bytes)
    }

    pub fn digest(&mut self) -> Digest {
        let mut heads = self.0.get_heads();
        heads.sort();
        let mut hasher = blake3::Hasher::new();
        for head in heads {
            hasher.update(&head.0);
        }
        Digest(short_hash(&hasher))
    }

    /// A value that no other copy gives, nor this one after another change.
    pub(crate) fn token(&mut self) -> Digest {
        let mut hasher = blake3::Hasher::new();
        hasher.update(&self.digest().0).update(self.0.get_actor().to_bytes());
        Digest(short_hash(&hasher))
    }

    pub(crate) fn is_newer(&self) -> Result<bool, DocumentError> {
        Ok(self.format()? > Some(ROLLED_OVER))
    }

    /// No hash covers the count of each change's operations. With a wrong one a document loads,
    /// under the right digest, and fails only at its next edit or merge.
    fn is_true_to_its_changes(&mut self) -> bool {
        let rebuilt = self.0.get_changes(&[]);
        let stated = self.0.get_changes_meta(&[]);
        let stated = stated.iter().map(|change| (change.hash, change.max_op));
        stated.eq(rebuilt.iter().map(|change| (change.hash(), change.max_op())))
    }

    fn format(&self) -> Result<Option<u64>, DocumentError> {
        guarded(|| {
            let values = self.0.get_all(ROOT, FORMAT_KEY)?;
            Ok(values.iter().filter_map(|(value, _)| value.as_u64()).max())
        })
    }

    /// Every root key with its concurrent text values, sorted.
    pub(crate) fn entries(&self) -> Result<Entries, DocumentError> {
        let entry = |MapRangeItem { key, value, conflict, .. }: MapRangeItem| {
            let texts = match (value, conflict) {
                (ValueRef::Scalar(ScalarValueRef::Str(text)), false) => vec![text.into_owned()],
                _ => self.texts(&key)?,
            };
            Ok((key.into_owned(), texts))
        };
        guarded(|| self.0.map_range(ROOT, ..).map(entry).collect())
    }

    fn texts(&self, key: &str) -> Result<Vec<String>, automerge::AutomergeError> {
        let values = self.0.get_all(ROOT, key)?;
        let mut texts: Vec<String> =
            values.iter().filter_map(|(value, _)| value.as_str().map(Into::into)).collect();
        texts.sort();
        texts.dedup();
        Ok(texts)
    }

    /// Sets a key, replacing all of its concurrent values.
    pub(crate) fn put(&mut self, key: &str, text: String) -> Result<(), DocumentError> {
        // Automerge skips a put of the present value. Deleting first records the choice, so that
        // it still counts against a concurrent one.
        self.delete(key)?;
        self.0.put(ROOT, key, text).map_err(DocumentError::malformed)
    }

    pub(crate) fn delete(&mut self, key: &str) -> Result<(), DocumentError> {
        self.0.delete(ROOT, key).map_err(DocumentError::malformed)
    }
}

/// Automerge can panic on malformed bytes that carry a valid checksum.
pub(crate) fn guarded<T>(
    work: impl FnOnce() -> Result<T, automerge::AutomergeError>,
) -> Result<T, DocumentError> {
    catch_unwind(AssertUnwindSafe(work))
        .map_err(|_| DocumentError::malformed("Automerge could not read it"))?
        .map_err(DocumentError::malformed)
}
