//! Turns text into the terms that are indexed and looked up. A change here needs a new projection
//! version, so that existing indexes are rebuilt.

use caseless::Caseless;
use rust_stemmers::{Algorithm, Stemmer};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// The stemmed words of a text, in order. Scripts written without spaces give each character and
/// each pair of neighbours.
pub fn terms(text: &str) -> Vec<String> {
    let words = words(text);
    let mut terms: Vec<String> = words.iter().map(|word| stem(word)).collect();
    terms.extend(unspaced_pairs(&words));
    terms
}

/// The folded words of a text, in order, with each unspaced character as a word of its own.
pub(crate) fn words(text: &str) -> Vec<String> {
    let mut words = Vec::new();
    let mut word = String::new();
    for c in fold(text).chars() {
        let joins = (c.is_alphanumeric() || is_combining_mark(c)) && !is_unspaced(c);
        if joins {
            word.push(c);
        } else {
            words.extend((!word.is_empty()).then(|| std::mem::take(&mut word)));
            words.extend(is_unspaced(c).then(|| c.to_string()));
        }
    }
    words.extend((!word.is_empty()).then_some(word));
    words
}

pub(crate) fn stem(word: &str) -> String {
    if word.is_ascii() {
        Stemmer::create(Algorithm::English).stem(word).into()
    } else {
        word.into()
    }
}

pub(crate) fn unspaced_pairs(words: &[String]) -> impl Iterator<Item = String> {
    words
        .windows(2)
        .filter(|pair| pair.iter().all(|word| is_unspaced_word(word)))
        .map(<[_]>::concat)
}

pub(crate) fn is_unspaced_word(word: &str) -> bool {
    word.starts_with(is_unspaced)
}

fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    text.nfkd().default_case_fold().filter(|c| !is_optional_mark(*c)).nfc().collect()
}

/// Accents, Arabic vowel marks and tatweel, which writers of the same word often leave out.
fn is_optional_mark(c: char) -> bool {
    matches!(c, '\u{300}'..='\u{36f}' | '\u{640}' | '\u{64b}'..='\u{65f}' | '\u{670}' | '\u{fe00}'..='\u{fe0f}')
}

/// Han and kana.
fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{3041}'..='\u{30fa}' | '\u{30fc}' | '\u{3400}'..='\u{9fff}' | '\u{20000}'..='\u{323af}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_accents_and_endings_are_evened_out() {
        assert_eq!(terms("Zoë INSTALLS the cafés"), terms("zoe installing the cafe"));
    }

    #[test]
    fn punctuation_only_separates() {
        assert_eq!(terms("\"npm\"; DROP--(x*)"), ["npm", "drop", "x"]);
    }

    #[test]
    fn unspaced_text_gives_characters_and_pairs() {
        assert_eq!(terms("跑pytest备份"), ["跑", "pytest", "备", "份", "备份"]);
    }
}
