//! A question in plain words. No character of it is syntax.

use crate::commonness::Commonness;
use crate::filler::{is_filler, without_framing};
use crate::keyword::Keyword;
use crate::language::Language;
use crate::period::{Days, Period, TELLS_A_TIME, asks_when};
use crate::relevance::Bar;
use crate::stem::stem;
use crate::terms::Terms;
use crate::words::{Word, is_arabic_script, is_hiragana, runs, whole, words};

/// One character of a longer run helps to order texts, but says little of their relevance.
const SHARE_OF_A_CHARACTER: f32 = 0.15;
const FILLER_FOR_ITS_NAMESAKE: f32 = 0.15;
/// In a long run, a pair that no text holds is mostly the end of one word and the start of the next.
const LEAST_SHARE_OF_AN_UNKNOWN_PAIR: f32 = 0.3;

#[derive(Debug, Default)]
pub struct Query {
    pub(crate) keywords: Vec<Keyword>,
    terms: Vec<String>,
    /// Words that a match must hold side by side.
    pub(crate) phrase: Option<Vec<Word>>,
    period: Option<Period>,
    /// What its best match must reach for it to have any answer.
    pub(crate) bar: Bar,
}

impl Query {
    /// Matches texts that share meaningful words with `text`. If it has none ("The Who"), it is
    /// taken as a phrase.
    pub fn keywords(text: &str) -> Self {
        let words = without_framing(words(text));
        let mut keywords = keywords_in(&words, Language::of(&words));
        if keywords.is_empty() {
            return Self::phrase(text);
        }
        let (period, naming) = Period::find(&words).unzip();
        let naming = &words[naming.unwrap_or_default()];
        for keyword in &mut keywords {
            // A memory has its date beside its words, so these need not be among them.
            if naming.iter().any(|word| word.text == keyword.word) {
                keyword.share_if_unknown = 0.0;
            }
        }
        let mut query = Self { period, bar: Bar::of(&words), ..Self::of(keywords) };
        if asks_when(&words) {
            query.keywords.push(Keyword::exactly(TELLS_A_TIME.into()).with_share(0.0, 0.0));
        }
        query
    }

    /// Like [`Query::keywords`], for text that is still being typed: its last word may be cut short.
    pub fn unfinished(text: &str) -> Self {
        // Whoever watches the results as they type is better off with a poor one than with none.
        let mut query = Self { bar: Bar::None, ..Self::keywords(text) };
        let words = words(text);
        let Some(last) = words.last().filter(|_| !text.ends_with(char::is_whitespace)) else {
            return query;
        };
        if query.is_phrase() && words.len() == 1 {
            query = Self::of(vec![Keyword::of_word(&last.text)]);
        }
        let is_last = |keyword: &&mut Keyword| {
            keyword.word.ends_with(&last.text) || last.parts.last() == Some(&keyword.word)
        };
        if !last.is_unspaced() && (words.len() == 1 || !is_filler(&last.text) || last.is_joined) {
            query.keywords.iter_mut().filter(is_last).for_each(Keyword::unfinished);
        }
        query
    }

    /// Matches texts that hold the words of `text` side by side.
    pub fn phrase(text: &str) -> Self {
        let words = words(text);
        let terms = words.iter().map(|word| stem(&word.text)).collect();
        Self { terms, phrase: Some(words), ..Self::default() }
    }

    fn of(keywords: Vec<Keyword>) -> Self {
        let terms = keywords.iter().map(|keyword| keyword.term.clone()).collect();
        Self { keywords, terms, ..Self::default() }
    }

    /// The stems that it asks for, in its order.
    pub fn terms(&self) -> &[String] {
        &self.terms
    }

    pub fn is_unfinished(&self) -> bool {
        self.keywords.iter().any(|keyword| keyword.is_being_typed)
    }

    /// The stretches of time that it names.
    pub fn days(&self, now: i64) -> Vec<Days> {
        self.period.map(|period| period.days(now)).unwrap_or_default()
    }

    /// Whether holding the terms is not enough, so that [`Query::matches`] has to confirm a hit.
    pub fn is_phrase(&self) -> bool {
        self.phrase.is_some()
    }

    /// Whether `text` holds the phrase, or some form of a keyword. Typos are not forgiven here.
    pub fn matches(&self, text: &str) -> bool {
        let Some(phrase) = &self.phrase else {
            let mut held = Terms::default();
            held.add_text(text);
            let mut asked = self.keywords.iter().filter(|keyword| keyword.share > 0.0);
            return asked
                .any(|keyword| held.terms.iter().any(|term| keyword.strength_of(term) > 0.0));
        };
        let (sought, words) = (phrase.iter().map(spelled).collect::<String>(), words(text));
        let begins_with_it = |words: &[Word]| {
            let mut rests = words.iter().scan(sought.as_str(), |rest, word| {
                *rest = rest.strip_prefix(&spelled(word))?;
                Some(*rest)
            });
            rests.any(str::is_empty)
        };
        (0..words.len()).any(|start| begins_with_it(&words[start..]))
    }
}

pub(crate) fn keywords_of(text: &str) -> Vec<Keyword> {
    let words = words(text);
    keywords_in(&words, Language::of(&words))
}

/// Each once, in their order.
pub(crate) fn keywords_in(words: &[Word], language: Language) -> Vec<Keyword> {
    let mut keywords: Vec<Keyword> = Vec::new();
    for run in runs(words) {
        let found = if run[0].is_unspaced() { of_unspaced(run) } else { of_spaced(run) };
        for mut keyword in found {
            if keywords.iter().any(|known| known.term == keyword.term) {
                continue;
            }
            keyword.commonness = Commonness::of(&keyword.word, &keyword.term, language);
            // "Go" and "Make" are names in the middle of a sentence.
            if run[0].is_capitalised && !keyword.is_part && !keyword.commonness.is_telling() {
                keyword.commonness = Commonness::Familiar;
            }
            if language.may_compound() {
                keyword.may_be_compound();
            }
            keywords.push(keyword);
        }
    }
    keywords
}

/// Persian writes the same words with a space, a half-space or nothing between them.
fn spelled(word: &Word) -> String {
    if is_arabic_script(&word.text) { word.text.clone() } else { format!("{} ", word.text) }
}

/// A word, or an identifier: its parts together count as one word, and the whole as another.
fn of_spaced(run: &[Word]) -> Vec<Keyword> {
    let mut whole = Keyword::of_word(&whole(run));
    if let [word] = run {
        if let Some(term) = word.namesake_term() {
            // It may be the filler word after all, shouted or spelled the Egyptian way.
            let forms = vec![(whole.term, FILLER_FOR_ITS_NAMESAKE)];
            return vec![Keyword { forms, ..Keyword::exactly(term) }.with_share(1.0, 0.0)];
        }
        whole.forms.extend(word.singular_acronym().map(|singular| (stem(singular), 1.0)));
    }
    let pieces = run.iter().flat_map(|word| match word.parts.as_slice() {
        [] => std::slice::from_ref(&word.text),
        parts => parts,
    });
    let pieces: Vec<&String> = pieces.filter(|piece| !is_filler(piece)).collect();
    match pieces[..] {
        _ if is_filler(&whole.word) => return Vec::new(),
        [] => return vec![whole],
        [only] if stem(only) == whole.term => return vec![whole],
        _ => {}
    }
    let share = 1.0 / pieces.len() as f32;
    let mut keywords = Vec::new();
    for piece in pieces {
        let mut keyword =
            Keyword { is_part: true, ..Keyword::of_word(piece).with_share(share, share) };
        keyword.forms.insert(0, (whole.term.clone(), 1.0));
        keywords.push(keyword);
    }
    let inner = run.iter().filter(|word| run.len() > 1 && !word.parts.is_empty());
    let wholes = inner.map(|word| Keyword::of_word(&word.text)).chain([whole]);
    keywords.extend(wholes.map(|whole| whole.with_share(1.0, 0.0)));
    keywords
}

fn of_unspaced(run: &[Word]) -> Vec<Keyword> {
    // Japanese writes its grammar in hiragana, so a word rarely goes on into it.
    let is_likely_a_word = |pair: &[Word]| {
        pair.iter().all(|word| !is_filler(&word.text))
            && is_hiragana(&pair[0].text) == is_hiragana(&pair[1].text)
    };
    let likely: Vec<bool> = run.windows(2).map(is_likely_a_word).collect();
    let if_unknown = (2.0 / likely.len() as f32).clamp(LEAST_SHARE_OF_AN_UNKNOWN_PAIR, 1.0);
    let pairs = run.windows(2).zip(&likely).map(|(pair, is_likely)| {
        let keyword = Keyword::exactly(whole(pair));
        match is_likely {
            true => keyword.with_share(1.0, if_unknown),
            false => keyword.with_share(SHARE_OF_A_CHARACTER, 0.0),
        }
    });
    let characters = run.iter().enumerate().filter(|(_, word)| !is_filler(&word.text));
    let characters = characters.map(|(at, word)| {
        let is_in_a_pair = likely[at.saturating_sub(1)..likely.len().min(at + 1)].contains(&true);
        let is_slight = is_in_a_pair || is_hiragana(&word.text);
        let share = if is_slight { SHARE_OF_A_CHARACTER } else { 1.0 };
        Keyword::exactly(word.text.clone()).with_share(share, share)
    });
    pairs.chain(characters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_question_is_reduced_to_its_keywords() {
        assert_eq!(Query::keywords("How do we install packages?").terms(), ["instal", "packag"]);
        assert_eq!(Query::keywords("ما هي الخوادم؟").terms(), ["خوادم"]);
        assert_eq!(Query::keywords("What kind of type checks?").terms(), ["type", "check"]);
        assert_eq!(Query::keywords("auth_token").terms(), ["auth", "token", "authtoken"]);
    }

    #[test]
    fn a_phrase_needs_its_words_in_order() {
        let text = "Memoize the table rows.";
        assert!(Query::phrase("TABLE rows").matches(text));
        for other in ["rows table", "table row", "able rows", "tablerows", "?!"] {
            assert!(!Query::phrase(other).matches(text), "{other}");
        }
        assert!(Query::phrase("کتابهای من").matches("کتاب\u{200c}های من"));
    }

    #[test]
    fn a_word_being_typed_may_go_on_unless_it_is_filler() {
        assert!(Query::unfinished("use pnp").matches("pnpm"));
        assert!(!Query::unfinished("use pnp ").matches("pnpm"));
        assert!(Query::unfinished("in").matches("install"));
        assert!(!Query::unfinished("pnpm in").matches("install"));
    }

    #[test]
    fn filler_alone_is_a_phrase() {
        assert!(Query::keywords("the who").matches("I saw The Who live."));
        assert!(!Query::keywords("the who").matches("Who owns the car?"));
    }
}
