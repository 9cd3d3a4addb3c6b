//! The model while it is in memory, with a copy of the vault's vectors.

use std::path::Path;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use vouchsafe_core::background::vectors::{Backlog, Unembedded};
use vouchsafe_core::recall::Similarities;
use vouchsafe_core::{Result, Vault};
use vouchsafe_embed::{DIMENSIONS, EmbeddingModel, Index, ModelFolder, VECTOR_KIND, Vector};
use vouchsafe_platform::lock;

use super::refusal;

pub(super) struct Loaded {
    model: EmbeddingModel,
    held: Mutex<Held>,
    used_at: Mutex<Instant>,
}

struct Held {
    /// A connection of its own, so that no search waits behind sync.
    vault: Vault,
    indexes: Indexes,
    epoch: Option<i64>,
}

#[derive(Default)]
struct Indexes {
    memories: Index,
    cues: Index,
}

impl Indexes {
    /// `bytes` are the memory's vector, and then that of its cues if it has any.
    fn put(&mut self, row: i64, bytes: &[u8]) {
        let mut vectors = bytes.chunks(DIMENSIONS).map(Vector::from_bytes);
        for index in [&mut self.memories, &mut self.cues] {
            match vectors.next().flatten() {
                Some(vector) => index.put(row as usize, &vector),
                None => index.remove(row as usize),
            }
        }
    }
}

impl Loaded {
    pub fn load(folder: &ModelFolder, home: &Path) -> Result<Self> {
        let model = EmbeddingModel::load(folder).map_err(refusal)?;
        let held = Held { vault: Vault::open(home)?, indexes: Indexes::default(), epoch: None };
        let loaded = Self { model, held: Mutex::new(held), used_at: Mutex::new(Instant::now()) };
        loaded.catch_up()?;
        Ok(loaded)
    }

    pub fn similarities(&self, query: &str) -> Result<Similarities> {
        self.mark_used();
        let query = self.model.embed_query(query).map_err(refusal)?.centred();
        let mut held = lock(&self.held);
        held.catch_up()?;
        let Indexes { memories, cues } = &held.indexes;
        Ok(Similarities {
            by_row: memories.scan(&query),
            cues_by_row: cues.scan(&query),
            need: query.need(),
        })
    }

    /// Each memory's vectors, as they are kept.
    pub fn embed(&self, backlog: &Backlog) -> Result<Vec<Vec<u8>>> {
        let texts: Vec<_> = backlog.texts.iter().flat_map(Unembedded::texts).collect();
        let embeddings = self.model.embed_in_background(&texts).map_err(refusal)?;
        self.mark_used();
        let mut vectors = embeddings.iter().map(|embedding| embedding.centred().to_bytes());
        let of =
            |memory: &Unembedded| vectors.by_ref().take(memory.texts().count()).flatten().collect();
        Ok(backlog.texts.iter().map(of).collect())
    }

    /// Takes in new vectors, unless their rows may be those of other memories by now.
    pub fn add(&self, backlog: &Backlog, vectors: &[Vec<u8>]) {
        let mut held = lock(&self.held);
        if held.epoch == Some(backlog.epoch) {
            for (memory, vector) in backlog.texts.iter().zip(vectors) {
                held.indexes.put(memory.row, vector);
            }
        }
    }

    /// Wipes what was forgotten, and follows rows that were numbered anew.
    pub fn catch_up(&self) -> Result<()> {
        lock(&self.held).catch_up()
    }

    pub fn mark_used(&self) {
        *lock(&self.used_at) = Instant::now();
    }

    pub fn unused_for(&self) -> Duration {
        lock(&self.used_at).elapsed()
    }
}

impl Held {
    fn catch_up(&mut self) -> Result<()> {
        let mut vectors = self.vault.background().vectors(VECTOR_KIND);
        if self.epoch != Some(vectors.epoch()?) {
            (self.indexes, self.epoch) = (Indexes::default(), None);
            self.epoch = Some(vectors.visit(|row, bytes| self.indexes.put(row, bytes))?);
        }
        Ok(())
    }
}
