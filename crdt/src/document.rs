//! An Automerge document of flat root keys, loaded and merged without trusting its bytes.

use std::panic::{AssertUnwindSafe, catch_unwind};

use automerge::transaction::Transactable;
use automerge::{AutoCommit, ROOT, ReadDoc};
use serde::Serialize;

use crate::ids::hex_bytes;
use crate::named_enum;
use crate::wording::short_hash;

pub const MAX_DOCUMENT_BYTES: usize = 4 << 20;
/// The most changes, operations or actors in one document.
const MAX_ROWS: u64 = 1 << 16;
const MAX_ACTOR_BYTES: u64 = 64;
const MAX_UNPACKED_BYTES: u64 = 64 << 20;
const FORMAT_KEY: &str = "format";
const FORMAT: u64 = 1;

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
    #[error("the document is over the limit of {} MB", MAX_DOCUMENT_BYTES >> 20)]
    TooLarge,
    #[error("the document was written by a newer version of Vouchsafe")]
    Newer,
}

impl DocumentError {
    pub(crate) fn malformed(cause: impl ToString) -> Self {
        Self::Malformed(cause.to_string())
    }
}

/// Each loaded copy writes under a fresh random actor: Automerge breaks if two writers share one.
pub struct Document(AutoCommit);

impl Document {
    pub(crate) fn new() -> Result<Self, DocumentError> {
        let mut document = AutoCommit::new();
        document.put(ROOT, FORMAT_KEY, FORMAT).map_err(DocumentError::malformed)?;
        Ok(Self(document))
    }

    pub fn load(bytes: &[u8]) -> Result<Self, DocumentError> {
        check_size(bytes)?;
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
        let bytes = guarded(|| Ok(self.0.save()))?;
        check_size(&bytes).map(|()| bytes)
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

    pub(crate) fn is_newer(&self) -> Result<bool, DocumentError> {
        Ok(self.format()? > Some(FORMAT))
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
    pub(crate) fn entries(&self) -> Result<Vec<(String, Vec<String>)>, DocumentError> {
        guarded(|| {
            let entry = |key: String| {
                let values = self.0.get_all(ROOT, &key)?;
                let mut texts: Vec<String> =
                    values.iter().filter_map(|(value, _)| value.as_str().map(Into::into)).collect();
                texts.sort();
                texts.dedup();
                Ok((key, texts))
            };
            self.0.keys(ROOT).map(entry).collect()
        })
    }

    /// Sets a key, replacing all of its concurrent values.
    pub(crate) fn put(&mut self, key: &str, text: String) -> Result<(), DocumentError> {
        // Automerge skips a put of the present value. Deleting first records the choice, so that
        // it still counts against a concurrent one.
        self.0.delete(ROOT, key).map_err(DocumentError::malformed)?;
        self.0.put(ROOT, key, text).map_err(DocumentError::malformed)
    }

    pub(crate) fn put_json(
        &mut self,
        key: &str,
        value: &impl Serialize,
    ) -> Result<(), DocumentError> {
        self.put(key, serde_json::to_string(value).map_err(DocumentError::malformed)?)
    }
}

/// Automerge can panic on malformed bytes that carry a valid checksum.
fn guarded<T>(
    work: impl FnOnce() -> Result<T, automerge::AutomergeError>,
) -> Result<T, DocumentError> {
    catch_unwind(AssertUnwindSafe(work))
        .map_err(|_| DocumentError::malformed("Automerge could not read it"))?
        .map_err(DocumentError::malformed)
}

/// Checks what a saved document would unpack to. A few bytes can claim billions of rows, which
/// Automerge allocates unasked, and a failed allocation is an abort that [`guarded`] cannot catch.
fn check_size(bytes: &[u8]) -> Result<(), DocumentError> {
    const MAGIC_AND_CHECKSUM: u64 = 8;
    const DOCUMENT_CHUNK: &[u8] = &[0];
    const HASH_BYTES: u64 = 32;

    at_most(bytes.len() as u64, MAX_DOCUMENT_BYTES as u64)?;
    let mut chunk = Reader(bytes);
    chunk.take(MAGIC_AND_CHECKSUM)?;
    if chunk.take(1)? != DOCUMENT_CHUNK || chunk.unsigned()? != chunk.0.len() as u64 {
        return Err(DocumentError::malformed("it is not one whole document"));
    }
    for _actor in 0..at_most(chunk.unsigned()?, MAX_ROWS)? {
        let length = at_most(chunk.unsigned()?, MAX_ACTOR_BYTES)?;
        chunk.take(length)?;
    }
    let heads = at_most(chunk.unsigned()?, MAX_ROWS)?;
    chunk.take(heads * HASH_BYTES)?;

    let mut columns = Vec::new();
    for is_of_changes in [true, false] {
        for _ in 0..at_most(chunk.unsigned()?, MAX_ROWS)? {
            columns.push((Column { spec: chunk.unsigned()?, is_of_changes }, chunk.unsigned()?));
        }
    }
    let mut unpacked = 0;
    for (column, length) in columns {
        unpacked += column.unpacked_bytes(chunk.take(length)?)?;
        at_most(unpacked, MAX_UNPACKED_BYTES)?;
    }
    Ok(())
}

fn at_most(number: u64, limit: u64) -> Result<u64, DocumentError> {
    if number > limit { Err(DocumentError::TooLarge) } else { Ok(number) }
}

/// A run-length encoded column of Automerge's binary format.
struct Column {
    spec: u64,
    is_of_changes: bool,
}

impl Column {
    const KIND: u64 = 0b111;
    const DEFLATED: u64 = 0b1000;
    const GROUP: u64 = 0;
    const DELTA: u64 = 3;
    const BOOLEAN: u64 = 4;
    const STRING: u64 = 5;
    const VALUE_LENGTH: u64 = 6;
    const VALUE: u64 = 7;
    const TIME_OF_CHANGE: u64 = 0x23;
    /// A deletion takes a counter, but no row.
    const MAX_COUNTER: u64 = 2 * MAX_ROWS;

    fn unpacked_bytes(&self, data: &[u8]) -> Result<u64, DocumentError> {
        let kind = self.spec & Self::KIND;
        // A deflated column is counted as it stands: what it inflates to goes unchecked.
        if kind == Self::VALUE || self.spec & Self::DEFLATED != 0 {
            return Ok(data.len() as u64);
        }
        let is_time = self.is_of_changes && self.spec & !Self::DEFLATED == Self::TIME_OF_CHANGE;
        let mut data = Reader(data);
        let (mut rows, mut text_bytes, mut members, mut counter) = (0, 0, 0, 0_i64);
        while !data.0.is_empty() {
            let (values, repeats) = match if kind == Self::BOOLEAN { 0 } else { data.signed()? } {
                0 => (0, data.unsigned()?),
                literals @ ..0 => (literals.unsigned_abs(), 1),
                repeats => (1, repeats.unsigned_abs()),
            };
            rows = at_most(values.max(1).saturating_mul(repeats).saturating_add(rows), MAX_ROWS)?;
            for _ in 0..values {
                match kind {
                    Self::STRING => {
                        let length = data.unsigned()?;
                        text_bytes += repeats * data.take(length)?.len() as u64;
                    }
                    Self::GROUP => {
                        members += repeats * at_most(data.unsigned()?, MAX_ROWS)?;
                        at_most(members, MAX_ROWS)?;
                    }
                    Self::DELTA if is_time => _ = data.signed()?,
                    Self::DELTA => {
                        let rise = data.signed()?.saturating_mul(repeats as i64);
                        counter = rise.saturating_add(counter);
                        at_most(counter.cast_unsigned(), Self::MAX_COUNTER)?;
                    }
                    // The low four bits are the value's type.
                    Self::VALUE_LENGTH => _ = at_most(data.unsigned()? >> 4, MAX_UNPACKED_BYTES)?,
                    _ => _ = at_most(data.unsigned()?, Self::MAX_COUNTER)?,
                }
            }
        }
        Ok(rows + text_bytes)
    }
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take(&mut self, length: u64) -> Result<&'a [u8], DocumentError> {
        let taken = usize::try_from(length).ok().and_then(|length| self.0.split_off(..length));
        taken.ok_or_else(|| DocumentError::malformed("it is cut short"))
    }

    fn unsigned(&mut self) -> Result<u64, DocumentError> {
        u64::try_from(self.leb128()?.0).map_err(DocumentError::malformed)
    }

    fn signed(&mut self) -> Result<i64, DocumentError> {
        let (number, bits) = self.leb128()?;
        i64::try_from(number << (128 - bits) >> (128 - bits)).map_err(DocumentError::malformed)
    }

    /// A number, and how many bits it was written in.
    fn leb128(&mut self) -> Result<(i128, u32), DocumentError> {
        let mut number = 0;
        for shift in (0..64).step_by(7) {
            let byte = self.take(1)?[0];
            number |= i128::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok((number, shift + 7));
            }
        }
        Err(DocumentError::malformed("a number in it is too long"))
    }
}
