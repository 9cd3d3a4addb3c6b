//! Turns text into the terms that are indexed. A change here, or in what it uses, needs a new
//! projection version, so that existing indexes are rebuilt.

use crate::compounds::{tail_term, tails, without_hebrew_prefixes};
use crate::language::Language;
use crate::period::{TELLS_A_TIME, tells_a_time};
use crate::stem::{skeletons, stem, without_clitic};
use crate::words::{Word, runs, whole, words};

/// Follows a term that is part of a name, and comes before the number of words in that name. It
/// sorts before every character of a word, so one scan finds a term, its names and longer terms.
pub(crate) const NAME_MARK: char = '!';
const MAX_NAME_WORDS: usize = 4;

#[derive(Debug, Default)]
pub struct Terms {
    /// A stem for each word comes first, in order, so that the index can find a phrase.
    pub terms: Vec<String>,
    pub words: usize,
}

impl Terms {
    pub fn add_text(&mut self, text: &str) {
        let words = words(text);
        let stems: Vec<String> = words.iter().map(|word| stem(&word.text)).collect();
        let has_a_long_word = words.iter().any(|word| tails(&word.text).next().is_some());
        let language = if has_a_long_word { Language::of(&words) } else { Language::English };
        let others =
            words.iter().zip(&stems).flat_map(|(word, stem)| other_terms(word, stem, language));
        let others: Vec<String> = others.collect();
        self.words += words.len();
        self.terms.extend(stems.into_iter().chain(others));
        self.terms.extend(tells_a_time(&words).then(|| TELLS_A_TIME.into()));
        for run in runs(&words).filter(|run| run.len() > 1) {
            match run[0].is_unspaced() {
                true => self.terms.extend(run.windows(2).map(whole)),
                false => self.terms.push(stem(&whole(run))),
            }
        }
    }

    /// Marks who or what the text is about. More than a few words are no name.
    pub fn add_name(&mut self, name: &str) {
        let words = words(name);
        if words.len() <= MAX_NAME_WORDS {
            let marked = |word: &Word| format!("{}{NAME_MARK}{}", stem(&word.text), words.len());
            self.terms.extend(words.iter().map(marked));
        }
    }
}

/// What stands before the colon in "Dana: moves to Lisbon", as chat logs and notes write it.
pub fn leading_name(fact: &str) -> Option<&str> {
    let (name, _) = fact.split_once(": ").or_else(|| fact.split_once('：'))?;
    (!name.contains([',', '\n'])).then_some(name)
}

/// Whether it asks something. The `?` of a URL or of `a?.b` has more right after it.
pub fn is_question(fact: &str) -> bool {
    fact.contains(['？', '؟'])
        || fact.split_whitespace().any(|word| word.trim_end_matches('!').ends_with('?'))
}

fn other_terms(word: &Word, word_stem: &str, language: Language) -> Vec<String> {
    let Word { text, parts, .. } = word;
    let mut terms: Vec<String> = parts.iter().map(|part| stem(part)).collect();
    // "3.12" is also found as "3", and "C++" as "C".
    for form in parts.iter().chain([text]) {
        let ends = form.match_indices(['.', '+', '#']).map(|(end, _)| &form[..end]);
        terms.extend(ends.filter(|start| !start.ends_with('+')).map(String::from));
    }
    terms.extend(word.singular_acronym().map(stem).filter(|singular| singular != word_stem));
    terms.extend(word.namesake_term());
    terms.extend(variants(text, word_stem, language));
    terms
}

/// The terms beside its stem by which a word is found: what it may be without its front.
pub(crate) fn variants(word: &str, word_stem: &str, language: Language) -> Vec<String> {
    let bare =
        without_clitic(word, word_stem).into_iter().chain(without_hebrew_prefixes(word_stem));
    let mut terms = Vec::from_iter(bare.map(String::from));
    terms.extend(skeletons(word, word_stem));
    if language.may_compound() {
        terms.extend(tails(word).filter_map(tail_term));
    }
    terms
}

#[cfg(test)]
mod tests {
    use super::*;

    fn terms(text: &str) -> Vec<String> {
        let mut terms = Terms::default();
        terms.add_text(text);
        terms.terms
    }

    #[test]
    fn unspaced_text_gives_characters_and_pairs() {
        assert_eq!(terms("跑pytest备份。库"), ["跑", "pytest", "备", "份", "库", "备份"]);
    }

    #[test]
    fn identifiers_are_there_whole_and_in_parts() {
        assert_eq!(terms("auth_token"), ["auth", "token", "authtoken"]);
        assert_eq!(terms("authToken")[..3], ["authtoken", "auth", "token"]);
        assert_eq!(terms("C++ 3.12"), ["c++", "3.12", "c", "3"]);
    }
}
