//! How much a text bears on a question, on a scale that is the same for every question.

use crate::commonness::Commonness;
use crate::language::Language;
use crate::stem::stem;
use crate::words::Word;

/// Nothing less relevant is returned.
pub(crate) const FLOOR: f32 = 0.25;
/// Puts an eighth of the question at the floor.
const SHARE_TO_RELEVANCE: f32 = 2.0 / 3.0;
/// The cosines that stand for the floor and for full relevance. They hold for one model, centred
/// as it is: measure them again for another.
pub(crate) const COSINE_AT_FLOOR: f32 = 0.28;
const COSINE_OF_THE_SAME: f32 = 0.85;

/// From 0 to 1, given the share of the question's words that a text holds, and its cosine.
pub(crate) fn relevance(share: f32, cosine: Option<f32>) -> f32 {
    let by_words = |share: f32| share.powf(SHARE_TO_RELEVANCE);
    let Some(cosine) = cosine else { return by_words(share) };
    let rise = (cosine - COSINE_AT_FLOOR) / (COSINE_OF_THE_SAME - COSINE_AT_FLOOR);
    let by_meaning = FLOOR + (1.0 - FLOOR) * rise;
    by_words(supported(share, cosine)).max(by_meaning).min(1.0)
}

/// A word or two in common are chance if the meaning is far off. All of the words never are.
fn supported(share: f32, cosine: f32) -> f32 {
    let support = (cosine / COSINE_AT_FLOOR).clamp(0.0, 1.0).powi(2);
    share * (share + (1.0 - share) * support)
}

/// What some text must reach for a search to have an answer. The floor cannot say that: it has to
/// let in the second and third right answer, which often share no more with the question than
/// some text does by chance with any question.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Bar {
    #[default]
    None,
    Usual,
    /// For a question about someone or something by name. What was done by another is no answer.
    Named,
}

impl Bar {
    /// A name follows one of these when it is the subject of a question.
    const AUXILIARIES: [&str; 15] = [
        "are", "can", "could", "did", "do", "does", "had", "has", "have", "is", "might", "was",
        "were", "will", "would",
    ];

    pub fn of(words: &[Word]) -> Self {
        let is_name = |word: &Word| {
            word.is_capitalised
                && Commonness::of(&word.text, &stem(&word.text), Language::English).is_telling()
        };
        let names_its_subject = words.array_windows().any(|[one, next]| {
            Self::AUXILIARIES.contains(&one.text.as_str()) && is_name(next)
                || is_name(one) && next.text == "s"
        });
        if names_its_subject { Self::Named } else { Self::Usual }
    }

    /// `substance` is the share of the question that a text holds, with words weighed by how common
    /// they are in the language.
    pub fn is_cleared(self, substance: f32, cosine: Option<f32>) -> bool {
        let (least_substance, least_cosine) = match self {
            Self::None => return true,
            Self::Usual => (0.2, COSINE_AT_FLOOR),
            Self::Named => (0.42, 0.41),
        };
        cosine.map_or(substance, |cosine| supported(substance, cosine)) >= least_substance
            || cosine.is_some_and(|cosine| cosine >= least_cosine)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_or_meaning_can_pass_the_floor_but_a_stray_word_needs_support() {
        for (share, cosine, passes) in [
            (0.1, None, false),
            (0.2, None, true),
            (0.2, Some(0.05), false),
            (0.2, Some(0.25), true),
            (0.0, Some(0.25), false),
            (0.0, Some(0.3), true),
            (1.0, Some(-0.5), true),
        ] {
            assert_eq!(relevance(share, cosine) >= FLOOR, passes, "{share} {cosine:?}");
        }
    }
}
