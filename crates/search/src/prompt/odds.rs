//! How likely a prompt is to need a fact, and which facts that lets through.
//!
//! The weights are log-odds. They were fitted by logistic regression to the model-written prompts
//! in `crates/core/tests/prompts`, and rounded. The bars, and the weights of a prompt's length,
//! manner and need and of having cues, were then set for the balance of recall and noise.

use super::Prompt;
use super::form::Form;
use super::overlap::{Overlap, Shared};
use crate::commonness::Commonness;
use crate::query::keywords_of;

const MAX_FACTS: usize = 4;
/// A fact that is this far over the bar comes however good another is.
const SURE_LEAD: f32 = 3.5;
const MAX_WORDS_OF_A_GROUND: usize = 6;
/// Beyond this weight of words, a prompt shares some with any vault by chance.
const WEIGHT_OF_A_SHORT_PROMPT: f32 = 4.0;

/// How many of the nearest facts say what is near by chance, and the range in which that is taken.
const CROWD: usize = 10;
const COSINES_OF_A_CROWD: [f32; 2] = [0.2, 0.45];
/// How much of a fact's nearness is that of its cues.
const CUES_IN_NEARNESS: f32 = 0.6;

/// How much of a cue a prompt must have to be like it.
const LIKE_A_CUE: f32 = 0.5;
/// Beside being like a cue, any of these is a strong match. The word is a second one, or one that
/// is called up.
const STRONG_WORD: f32 = 0.4;
const STRONG_SHARE: f32 = 0.36;
const STRONG_SHARE_OF_THEIR_OWN: f32 = 0.28;
const STRONG_SHARE_OF_A_GENERAL_QUESTION: f32 = 0.55;
const STRONG_COSINE: f32 = 0.31;
/// Any shared word lifts the cosine: "every morning" alone takes it to 0.4.
const STRONG_COSINE_BESIDE_A_WORD: f32 = 0.45;
/// With the model, words weaker than this are not why a fact came.
const STRENGTH_OF_A_GROUND: f32 = 0.25;
/// A fact that was not useful by its meaning comes that way again only if it is all but restated.
const COSINE_AFTER_A_DISMISSAL: f32 = 0.65;

/// A nominee.
#[derive(Debug)]
pub struct Fact<'a> {
    pub text: &'a str,
    /// Its subject, topic and tags.
    pub labels: Vec<&'a str>,
    pub cues: &'a [String],
    /// Whether it is about the owner's life. Such a fact is volunteered only on a strong match.
    pub is_personal: bool,
    /// Nothing without the model, or until it is embedded.
    pub nearness: Option<Nearness>,
    /// The grounds on which the owner found it not useful.
    pub dismissed: Vec<Ground>,
}

/// A fact's cosine with the prompt, with that of its cues mixed in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Nearness(pub f32);

impl Nearness {
    /// How many of the nearest facts should be among the nominees.
    pub const NOMINEES: usize = CROWD;
    /// One that is farther than this needs its words to be nominated.
    pub const LEAST: f32 = COSINES_OF_A_CROWD[0];

    pub fn of(fact: f32, cues: Option<f32>) -> Self {
        Self(cues.map_or(fact, |cues| fact + CUES_IN_NEARNESS * (cues - fact)))
    }
}

/// What a prompt has in common with a fact.
#[derive(Clone, Debug, PartialEq)]
pub enum Ground {
    /// The fact's own, folded, and the most telling first.
    Words(Vec<String>),
    Cue(String),
    Meaning,
}

#[derive(Debug)]
pub struct Chosen {
    /// Its place among the nominees.
    pub nominee: usize,
    pub ground: Ground,
}

impl Prompt {
    /// The nominees that it should get, best first. `need` is the model's log-odds that a prompt
    /// like this needs any memory.
    pub fn choose(&self, nominees: &[Fact], need: Option<f32>) -> Vec<Chosen> {
        let mut cosines = Vec::from_iter(nominees.iter().filter_map(|fact| Some(fact.nearness?.0)));
        cosines.sort_by(|one, other| other.total_cmp(one));
        let [least, most] = COSINES_OF_A_CROWD;
        let crowd = cosines.get(CROWD - 1).map_or(least, |cosine| cosine.clamp(least, most));

        let judged = nominees.iter().enumerate().filter_map(|(nominee, fact)| {
            let overlap = self.overlap(fact);
            let lead = match fact.nearness.zip(need) {
                Some((nearness, need)) => {
                    self.lead_by_meaning(fact, &overlap, nearness, need, crowd)
                }
                None => self.lead_by_words(fact, &overlap)?,
            };
            (lead >= 0.0 && (!fact.is_personal || is_strong(fact, &overlap, self.form)))
                .then_some((lead, nominee, overlap))
        });
        let mut judged = Vec::from_iter(judged);
        judged.sort_by(|(one, ..), (other, ..)| other.total_cmp(one));
        // Beside a good match, a poor one is seldom a second answer.
        let margin = if need.is_some() { 2.2 } else { 1.8 };
        let least = judged.first().map_or(0.0, |(best, ..)| (best - margin).min(SURE_LEAD));
        let best = judged.into_iter().take(MAX_FACTS).take_while(|(lead, ..)| *lead >= least);
        best.filter_map(|(_, nominee, overlap)| {
            let ground = ground(&nominees[nominee], &overlap);
            (!is_dismissed(&nominees[nominee], &overlap, &ground))
                .then_some(Chosen { nominee, ground })
        })
        .collect()
    }

    /// The log-odds, above the bar. Common words alone are no match, unless they make up a cue.
    fn lead_by_words(&self, fact: &Fact, overlap: &Overlap) -> Option<f32> {
        const BAR: f32 = -3.5;
        let is_match = overlap.shared.iter().any(|shared| shared.is_telling)
            || overlap.shared.len() > 1 && like_a_cue(overlap).is_some();
        let odds = weighted([
            (-6.2, 1.0),
            (10.9, overlap.strength),
            (4.5, overlap.of_fact),
            (4.6, cue_evidence(overlap)),
            // It had more words to match with, and more to show for it if it were needed.
            (-1.6, f32::from(!fact.cues.is_empty())),
            (1.0, self.manner()),
            (-3.1, f32::from(self.form.is_general_question)),
            (-1.0, self.length()),
        ]);
        is_match.then_some(odds - BAR)
    }

    fn lead_by_meaning(
        &self,
        fact: &Fact,
        overlap: &Overlap,
        Nearness(cosine): Nearness,
        need: f32,
        crowd: f32,
    ) -> f32 {
        const BAR: f32 = -4.5;
        let odds = weighted([
            (-5.5, 1.0),
            (16.3, cosine),
            (-11.3, crowd),
            (2.0, -(-need).exp().ln_1p()),
            (0.5, self.manner()),
            (6.8, overlap.strength),
            (2.1, cue_evidence(overlap)),
            (-1.1, f32::from(!fact.cues.is_empty())),
            (-3.0, f32::from(self.form.is_general_question)),
            (-1.0, self.length()),
        ]);
        odds - BAR
    }

    /// What the way in which it is put adds to the odds of any fact.
    fn manner(&self) -> f32 {
        let is_plain = self.words.iter().all(|asked| asked.keyword.commonness < Commonness::Rare);
        weighted([
            (0.5, f32::from(self.form.is_about_their_own)),
            (-1.4, f32::from(self.form.is_impersonal_question)),
            (-0.6, f32::from(self.form.points)),
            (-1.6, f32::from(is_plain)),
            (-0.8, f32::from(self.has_pasted_lines)),
        ])
    }

    /// Zero for a short prompt, and one more each time that it grows by e.
    fn length(&self) -> f32 {
        (self.weight() / WEIGHT_OF_A_SHORT_PROMPT).max(1.0).ln()
    }
}

fn weighted<const N: usize>(signals: [(f32, f32); N]) -> f32 {
    signals.into_iter().map(|(weight, signal)| weight * signal).sum()
}

/// Squared, so that one whole cue counts for more than a word each of several.
fn cue_evidence(overlap: &Overlap) -> f32 {
    overlap.of_cues.iter().map(|share| share * share).sum()
}

fn like_a_cue(overlap: &Overlap) -> Option<usize> {
    let shares = overlap.of_cues.iter().enumerate().filter(|(_, share)| **share >= LIKE_A_CUE);
    shares.max_by(|(_, one), (_, other)| one.total_cmp(other)).map(|(cue, _)| cue)
}

fn is_strong(fact: &Fact, overlap: &Overlap, form: Form) -> bool {
    // "Who is Dana?" is about the owner's life, and "Who invented the violin?" is not.
    if form.is_general_question {
        return overlap.of_prompt >= STRONG_SHARE_OF_A_GENERAL_QUESTION;
    }
    let is_called_up = |shared: &Shared| shared.is_associated && shared.weight >= STRONG_WORD;
    let by_words = overlap.shared.get(1).is_some_and(|second| second.weight >= STRONG_WORD)
        || overlap.shared.iter().any(is_called_up)
        || overlap.of_prompt
            >= if form.is_about_their_own { STRONG_SHARE_OF_THEIR_OWN } else { STRONG_SHARE }
        || like_a_cue(overlap).is_some();
    let least = if overlap.shared.is_empty() { STRONG_COSINE } else { STRONG_COSINE_BESIDE_A_WORD };
    by_words && overlap.shared.iter().any(|shared| shared.is_telling)
        || fact.nearness.is_some_and(|Nearness(cosine)| cosine >= least)
}

fn ground(fact: &Fact, overlap: &Overlap) -> Ground {
    if let Some(cue) = like_a_cue(overlap) {
        Ground::Cue(fact.cues[cue].clone())
    } else if fact.nearness.is_some() && overlap.strength < STRENGTH_OF_A_GROUND {
        Ground::Meaning
    } else {
        let mut words = Vec::new();
        for shared in overlap.shared.iter().take(MAX_WORDS_OF_A_GROUND) {
            if !words.contains(&shared.word) {
                words.push(shared.word.clone());
            }
        }
        Ground::Words(words)
    }
}

/// Whether the fact would come mostly for what the owner has found it not useful for.
fn is_dismissed(fact: &Fact, overlap: &Overlap, ground: &Ground) -> bool {
    let is_named = |word: &String| {
        fact.dismissed.iter().any(|dismissed| match dismissed {
            Ground::Words(words) => words.contains(word),
            Ground::Cue(cue) => keywords_of(cue).iter().any(|it| it.word == *word),
            Ground::Meaning => false,
        })
    };
    let shared = || overlap.shared.iter().take(MAX_WORDS_OF_A_GROUND);
    let balance = |shared: &Shared| match is_named(&shared.word) {
        true => shared.weight,
        false => -shared.weight,
    };
    match ground {
        Ground::Meaning => {
            fact.dismissed.contains(ground)
                && fact.nearness.is_none_or(|Nearness(cosine)| cosine < COSINE_AFTER_A_DISMISSAL)
        }
        _ => fact.dismissed.contains(ground) || shared().map(balance).sum::<f32>() > 0.0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn near(text: &str, cosine: f32) -> Fact<'_> {
        let (labels, dismissed, nearness) = (Vec::new(), Vec::new(), Some(Nearness(cosine)));
        Fact { text, labels, cues: &[], is_personal: false, nearness, dismissed }
    }

    fn grounds(prompt: &str, facts: &[Fact], need: f32) -> Vec<Ground> {
        let chosen = Prompt::read(prompt).unwrap().choose(facts, Some(need));
        chosen.into_iter().map(|chosen| chosen.ground).collect()
    }

    #[test]
    fn meaning_brings_a_fact_unless_it_is_chance_or_no_memory_is_needed() {
        let (prompt, text) = ("the vans show up in the ocean", "Longitude comes before latitude.");
        assert_eq!(grounds(prompt, &[near(text, 0.35)], 3.0), [Ground::Meaning]);
        assert_eq!(grounds(prompt, &[near(text, 0.35)], -4.0), []);
        assert_eq!(grounds(prompt, &[near(text, 0.35)], -0.5), [Ground::Meaning]);
        assert_eq!(grounds(prompt, &[(); CROWD].map(|()| near(text, 0.35)), -0.5), []);
        let dismissed = Fact { dismissed: vec![Ground::Meaning], ..near(text, 0.5) };
        assert_eq!(grounds(prompt, &[dismissed], 3.0), []);
    }

    #[test]
    fn a_cosine_that_a_common_word_lifted_brings_no_personal_fact() {
        let pill = [Fact { is_personal: true, ..near("I take a statin every morning.", 0.4) }];
        assert_eq!(grounds("my cron job fails every morning", &pill, 3.0), []);
        assert_eq!(grounds("is grapefruit safe for my cholesterol", &pill, 3.0), [Ground::Meaning]);
    }
}
