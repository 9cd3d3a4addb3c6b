//! Splits text into the model's pieces, by SentencePiece's unigram method.
//!
//! A general tokenizer's trie takes 250 MB and a second to build for this vocabulary. Sorted, and
//! in one string, it takes 7 MB.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::value::RawValue;
use spm_precompiled::Precompiled;

use crate::{ModelError, Result};

const START: u32 = 0;
const END: u32 = 2;
const UNKNOWN: u32 = 3;
/// Below the score of any piece, so that a character is unknown only where no piece covers it.
const UNKNOWN_SCORE: f64 = -100.0;
const WORD_MARK: char = '▁';

#[derive(Deserialize)]
struct Description<'a> {
    added_tokens: Vec<Reserved>,
    #[serde(borrow)]
    normalizer: Normalizers<'a>,
    #[serde(borrow)]
    model: Vocabulary<'a>,
}

#[derive(Deserialize)]
struct Reserved {
    id: u32,
}

#[derive(Deserialize)]
struct Normalizers<'a> {
    /// The second only joins runs of spaces.
    #[serde(borrow)]
    normalizers: (&'a RawValue, &'a RawValue),
}

#[derive(Deserialize)]
struct Vocabulary<'a> {
    #[serde(borrow)]
    vocab: Vec<ScoredPiece<'a>>,
}

#[derive(Deserialize)]
struct ScoredPiece<'a>(#[serde(borrow)] Cow<'a, str>, f32);

struct Piece {
    start: u32,
    end: u32,
    id: u32,
    score: f32,
}

pub(crate) struct Tokenizer {
    normalizer: Precompiled,
    spellings: String,
    /// In the order of their spellings.
    pieces: Vec<Piece>,
}

/// The best way found to spell a word up to some byte, by its last piece.
#[derive(Clone, Copy)]
struct Step {
    score: f64,
    from: usize,
    id: u32,
}

impl Tokenizer {
    pub fn parse(json: &str) -> Result<Self> {
        let Description { added_tokens, normalizer, model } =
            serde_json::from_str(json).map_err(ModelError::damaged)?;
        let normalizer =
            serde_json::from_str(normalizer.normalizers.0.get()).map_err(ModelError::damaged)?;
        let (mut spellings, mut pieces) = (String::new(), Vec::with_capacity(model.vocab.len()));
        for (id, ScoredPiece(spelling, score)) in (0..).zip(&model.vocab) {
            // A memory that says `<s>` means those three characters.
            if added_tokens.iter().all(|reserved| reserved.id != id) {
                let start = spellings.len() as u32;
                spellings.push_str(spelling);
                pieces.push(Piece { start, end: spellings.len() as u32, id, score: *score });
            }
        }
        pieces.sort_unstable_by_key(|piece| piece.spelling(&spellings));
        Ok(Self { normalizer, spellings, pieces })
    }

    /// At most `limit` ids, with those that mark the start and the end.
    pub fn encode(&self, text: &str, limit: usize) -> Vec<u32> {
        let mut ids = vec![START];
        let text = self.normalizer.normalize_string(text);
        for word in text.split([' ', WORD_MARK]).filter(|word| !word.is_empty()) {
            if ids.len() < limit {
                ids.extend(self.spell(&format!("{WORD_MARK}{word}")));
            }
        }
        ids.truncate(limit - 1);
        ids.push(END);
        ids
    }

    /// The likeliest pieces that make up a word.
    fn spell(&self, word: &str) -> Vec<u32> {
        let unreached = Step { score: f64::NEG_INFINITY, from: 0, id: UNKNOWN };
        let mut best = vec![unreached; word.len() + 1];
        best[0].score = 0.0;
        for (from, character) in word.char_indices() {
            let so_far = best[from].score;
            let mut offer = |length: usize, id, score: f64| {
                if so_far + score > best[from + length].score {
                    best[from + length] = Step { score: so_far + score, from, id };
                }
            };
            offer(character.len_utf8(), UNKNOWN, UNKNOWN_SCORE);
            self.for_each_prefix(&word[from..], |length, piece| {
                offer(length, piece.id, piece.score.into());
            });
        }
        let (mut ids, mut end) = (Vec::new(), word.len());
        while end > 0 {
            ids.push(best[end].id);
            end = best[end].from;
        }
        ids.reverse();
        ids.dedup_by(|one, other| *one == UNKNOWN && *other == UNKNOWN);
        ids
    }

    fn for_each_prefix(&self, text: &str, mut visit: impl FnMut(usize, &Piece)) {
        let mut later = &self.pieces[..];
        for (at, character) in text.char_indices() {
            let prefix = &text.as_bytes()[..at + character.len_utf8()];
            later = &later[later.partition_point(|p| p.spelling(&self.spellings) < prefix)..];
            match later.first().map(|piece| (piece, piece.spelling(&self.spellings))) {
                Some((piece, spelling)) if spelling == prefix => visit(prefix.len(), piece),
                Some((_, spelling)) if spelling.starts_with(prefix) => {}
                _ => return,
            }
        }
    }
}

impl Piece {
    fn spelling<'a>(&self, spellings: &'a str) -> &'a [u8] {
        &spellings.as_bytes()[self.start as usize..self.end as usize]
    }
}
