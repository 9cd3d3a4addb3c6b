//! What a prompt and one fact have in common, word by word.

use super::{Asked, Fact, Prompt};
use crate::keyword::Keyword;
use crate::language::Language;
use crate::query::keywords_in;
use crate::stem::stem;
use crate::terms::variants;
use crate::words::words;

/// What a match counts for that is with a part of the fact's word: the "script" of "JavaScript".
const PART: f32 = 0.8;
/// Added to a text's weight, so that one common word does not cover all of a short cue.
const SHORTNESS: f32 = 0.3;
/// What one end of a prompt counts for, taken alone.
const ONE_END: f32 = 0.8;

/// A word of the fact, or of a cue, that the prompt has.
#[derive(Debug)]
pub(super) struct Shared {
    pub word: String,
    pub weight: f32,
    pub is_telling: bool,
    /// Whether the prompt only calls it up.
    pub is_associated: bool,
}

#[derive(Debug, Default)]
pub(super) struct Overlap {
    /// Heaviest first.
    pub shared: Vec<Shared>,
    /// Their weight over the root of the prompt's, so that a long prompt needs more of them.
    pub strength: f32,
    /// From 0 to 1: how much of the prompt they are.
    pub of_prompt: f32,
    /// The same of the fact's words, and of each cue.
    pub of_fact: f32,
    pub of_cues: Vec<f32>,
}

impl Prompt {
    pub(super) fn overlap(&self, fact: &Fact) -> Overlap {
        // For each word of the prompt, the fact's word that meets it best, and how well.
        let mut met = vec![(String::new(), 0.0); self.words.len()];
        let of_fact = self.cover(fact.text, true, &mut met);
        for label in &fact.labels {
            self.cover(label, true, &mut met);
        }
        let of_cues = fact.cues.iter().map(|cue| self.cover(cue, false, &mut met)).collect();

        let pairs = || self.words.iter().zip(&met);
        let held: f32 = pairs().map(|(asked, (_, strength))| asked.weight * strength).sum();
        let by_ends = [0, 1].map(|end| {
            let words = || pairs().filter(move |(asked, _)| asked.at_ends[end]);
            let held: f32 = words().map(|(asked, (_, strength))| asked.weight * strength).sum();
            let all: f32 = words().map(|(asked, _)| asked.weight).sum();
            // One word of a sentence says little of a prompt that goes on about something else.
            let is_enough = words().filter(|(_, (_, strength))| *strength > 0.0).count() > 1;
            if is_enough { ONE_END * held / (all + 1.0).sqrt() } else { 0.0 }
        });
        let strength = by_ends.into_iter().fold(held / (self.weight() + 1.0).sqrt(), f32::max);
        let shared = self.words.iter().zip(met).filter(|(_, (_, strength))| *strength > 0.0);
        let mut shared = Vec::from_iter(shared.map(|(asked, (word, strength))| Shared {
            is_associated: asked.associates.contains(&stem(&word)),
            word,
            weight: asked.weight * strength,
            is_telling: asked.keyword.commonness.is_telling(),
        }));
        shared.sort_by(|one, other| other.weight.total_cmp(&one.weight));
        Overlap { shared, strength, of_prompt: held / (self.weight() + 0.5), of_fact, of_cues }
    }

    /// How much of `text` the prompt has, from 0 to 1. It notes in `met` what each word met.
    /// `associates` is whether a word that the prompt only calls up counts.
    fn cover(&self, text: &str, associates: bool, met: &mut [(String, f32)]) -> f32 {
        let words = words(text);
        let language = Language::of(&words);
        let (mut covered, mut all) = (0.0, SHORTNESS);
        for held in keywords_in(&words, language).iter().filter(|held| held.weight() > 0.0) {
            let variants = variants(&held.word, &held.term, language);
            let mut most = 0.0_f32;
            for (asked, best) in self.words.iter().zip(&mut *met) {
                let strength = meeting(asked, held, &variants, associates);
                if strength > best.1 {
                    *best = (held.word.clone(), strength);
                }
                most = most.max(strength);
            }
            covered += most * held.weight();
            all += held.weight();
        }
        covered / all
    }
}

fn meeting(asked: &Asked, held: &Keyword, variants: &[String], associates: bool) -> f32 {
    let is_called_up = associates && asked.associates.contains(&held.term);
    let least = if is_called_up { asked.association } else { 0.0 };
    let terms = [&held.term].into_iter().chain(variants);
    let strength = terms.map(|term| asked.keyword.strength_of(term)).fold(least, f32::max);
    strength * if held.is_part { PART } else { 1.0 }
}
