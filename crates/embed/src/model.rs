//! The loaded model, and the threads that it runs on.

use std::num::NonZero;

use rayon::{ThreadPool, ThreadPoolBuilder};
use thread_priority::{ThreadPriority, ThreadPriorityValue};

use crate::encoder::{Encoder, MAX_TOKENS};
use crate::release::{TOKENIZER, WEIGHTS};
use crate::tokenizer::Tokenizer;
use crate::weights::Weights;
use crate::{Embedding, ModelError, ModelFolder, Result};

/// Bounds what a search can cost. A question is a tenth of this.
const MAX_QUERY_TOKENS: usize = 128;
/// Enough to keep the matrix products efficient, and few enough to stay in the CPU's cache.
const TOKENS_AT_ONCE: usize = 256;
const MAX_BACKGROUND_THREADS: usize = 4;
/// Of 99. It gives way to the user's work, and still gets somewhere on a busy machine.
const BACKGROUND_PRIORITY: u8 = 25;

pub struct EmbeddingModel {
    tokenizer: Tokenizer,
    encoder: Encoder,
    foreground: ThreadPool,
    background: ThreadPool,
}

impl EmbeddingModel {
    /// The files must have passed [`ModelFolder::verify`].
    pub fn load(folder: &ModelFolder) -> Result<Self> {
        let path = folder.file(&TOKENIZER);
        let tokenizer =
            Tokenizer::parse(&std::fs::read_to_string(&path).map_err(ModelError::at(&path))?)?;
        let encoder = Encoder::load(Weights::open(&folder.file(&WEIGHTS))?)?;
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        let background = ThreadPoolBuilder::new()
            .num_threads((cores / 2).clamp(1, MAX_BACKGROUND_THREADS))
            .start_handler(|_| give_way());
        Ok(Self {
            tokenizer,
            encoder,
            foreground: ThreadPoolBuilder::new().num_threads(1).build().map_err(ModelError::run)?,
            background: background.build().map_err(ModelError::run)?,
        })
    }

    /// Embeds one text at once, ahead of any background work.
    pub fn embed_query(&self, query: &str) -> Result<Embedding> {
        let ids = self.tokenizer.encode(query, MAX_QUERY_TOKENS);
        let embedding = self.foreground.install(|| self.encoder.encode(&[ids]))?.pop();
        embedding.ok_or_else(|| ModelError::run("it gave no embedding"))
    }

    /// Embeds texts at a low priority. Each is read as far as its first 512 tokens.
    pub fn embed_in_background(&self, texts: &[&str]) -> Result<Vec<Embedding>> {
        self.background.install(|| {
            let (mut embeddings, mut group) = (Vec::new(), Vec::new());
            for (number, text) in (1..).zip(texts) {
                group.push(self.tokenizer.encode(text, MAX_TOKENS));
                let is_full = group.iter().map(Vec::len).sum::<usize>() >= TOKENS_AT_ONCE;
                if is_full || number == texts.len() {
                    embeddings.extend(self.encoder.encode(&std::mem::take(&mut group))?);
                }
            }
            Ok(embeddings)
        })
    }
}

fn give_way() {
    if let Ok(low) = ThreadPriorityValue::try_from(BACKGROUND_PRIORITY) {
        // Where the system refuses, the work is only less polite.
        ThreadPriority::Crossplatform(low).set_for_current().ok();
    }
}
