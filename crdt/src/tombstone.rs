//! What is left of a forgotten memory: enough to keep it from coming back, and none of its text.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::ids::hex_bytes;
use crate::wording::short_hash;
use crate::{Areas, DeviceId, Digest, DocumentError, MemoryId, Scope, Wording};

const FORMAT: u32 = 1;
const MAX_BYTES: usize = 64 << 10;

hex_bytes!(
    /// The random key under which one device hashes forgotten words.
    Salt,
    32
);

/// A keyed hash of a scope and words. Whoever holds it can confirm a guess, but not read it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Epitaph {
    pub salt: Salt,
    pub hash: Digest,
}

impl Epitaph {
    pub fn new(salt: Salt, scope: &Scope, wording: Wording) -> Self {
        let mut hasher = blake3::Hasher::new_keyed(&salt.0);
        hasher.update(&wording.0).update(scope.key().as_bytes());
        Self { salt, hash: Digest(short_hash(&hasher)) }
    }

    /// The epitaph that erases these words where `writer` wrote them. The plain one erases nothing:
    /// it only keeps imports and proposals from bringing them back.
    pub fn against(self, writer: DeviceId) -> Self {
        let mut hasher = blake3::Hasher::new_keyed(&self.salt.0);
        hasher.update(b"written on").update(&self.hash.0).update(&writer.0);
        Self { salt: self.salt, hash: Digest(short_hash(&hasher)) }
    }
}

/// Honoured whatever its `format`: later versions may add fields, but never change these.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tombstone {
    format: u32,
    pub id: MemoryId,
    /// Empty for a twin that was dropped because of another tombstone.
    pub epitaphs: BTreeSet<Epitaph>,
    /// Those that the memory was in. Only the laptops that keep them are told of it.
    #[serde(default, skip_serializing_if = "Areas::is_empty")]
    pub areas: Areas,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    undone: bool,
    #[serde(flatten)]
    unknown: serde_json::Map<String, serde_json::Value>,
}

impl Tombstone {
    pub fn new(id: MemoryId, epitaphs: impl IntoIterator<Item = Epitaph>) -> Self {
        let epitaphs = epitaphs.into_iter().collect();
        let (areas, unknown) = Default::default();
        Self { format: FORMAT, id, epitaphs, areas, undone: false, unknown }
    }

    pub fn within(self, areas: Areas) -> Self {
        Self { areas, ..self }
    }

    /// For a memory whose import was undone.
    pub fn undone(id: MemoryId) -> Self {
        Self { undone: true, ..Self::new(id, []) }
    }

    /// Whether its import was undone and nobody forgot it, so that a backup may bring it back.
    pub fn is_only_undone(&self) -> bool {
        self.undone && self.epitaphs.is_empty()
    }

    pub fn load(id: MemoryId, bytes: &[u8]) -> Result<Self, DocumentError> {
        if bytes.len() > MAX_BYTES {
            return Err(DocumentError::TooLarge);
        }
        serde_json::from_slice(bytes)
            .ok()
            .filter(|tombstone: &Self| tombstone.id == id)
            .ok_or_else(|| DocumentError::malformed("it is not this memory's tombstone"))
    }

    pub fn save(&self) -> Result<Vec<u8>, DocumentError> {
        serde_json::to_vec(self).map_err(DocumentError::malformed)
    }

    pub fn merge(&mut self, other: Self) {
        self.format = self.format.max(other.format);
        self.undone &= other.undone;
        self.epitaphs.extend(other.epitaphs);
        self.areas.extend(other.areas);
        self.unknown.extend(other.unknown);
    }

    pub fn digest(&self) -> Digest {
        let mut hasher = blake3::Hasher::new();
        hasher.update(b"tombstone");
        for epitaph in &self.epitaphs {
            hasher.update(&epitaph.salt.0).update(&epitaph.hash.0);
        }
        for area in &self.areas {
            hasher.update(area.0.as_bytes());
        }
        Digest(short_hash(&hasher))
    }
}
