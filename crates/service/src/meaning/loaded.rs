//! The model while it is in memory, with a copy of the vault's vectors.

use std::path::Path;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use vouchsafe_core::background::vectors::Backlog;
use vouchsafe_core::recall::Similarities;
use vouchsafe_core::{Result, Vault};
use vouchsafe_embed::{Embedding, EmbeddingModel, Index, ModelFolder, VECTOR_KIND, Vector};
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
    index: Index,
    epoch: Option<i64>,
}

impl Loaded {
    pub fn load(folder: &ModelFolder, home: &Path) -> Result<Self> {
        let model = EmbeddingModel::load(folder).map_err(refusal)?;
        let held = Held { vault: Vault::open(home)?, index: Index::default(), epoch: None };
        let loaded = Self { model, held: Mutex::new(held), used_at: Mutex::new(Instant::now()) };
        loaded.catch_up()?;
        Ok(loaded)
    }

    pub fn similarities(&self, query: &str) -> Result<Similarities> {
        self.mark_used();
        let query = self.model.embed_query(query).map_err(refusal)?.centred();
        let mut held = lock(&self.held);
        held.catch_up()?;
        Ok(Similarities { by_row: held.index.scan(&query) })
    }

    pub fn embed(&self, backlog: &Backlog) -> Result<Vec<Vector>> {
        let texts: Vec<_> = backlog.texts.iter().map(|memory| memory.text.as_str()).collect();
        let embeddings = self.model.embed_in_background(&texts).map_err(refusal)?;
        self.mark_used();
        Ok(embeddings.iter().map(Embedding::centred).collect())
    }

    /// Takes in new vectors, unless their rows may be those of other memories by now.
    pub fn add(&self, backlog: &Backlog, vectors: &[Vector]) {
        let mut held = lock(&self.held);
        if held.epoch == Some(backlog.epoch) {
            for (memory, vector) in backlog.texts.iter().zip(vectors) {
                held.index.put(memory.row as usize, vector);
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
            (self.index, self.epoch) = (Index::default(), None);
            self.epoch = Some(vectors.visit(|row, bytes| {
                if let Some(vector) = Vector::from_bytes(bytes) {
                    self.index.put(row as usize, &vector);
                }
            })?);
        }
        Ok(())
    }
}
