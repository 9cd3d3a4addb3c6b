//! A question in plain words. No character of it is syntax.

use crate::terms::{is_unspaced_word, stem, terms, unspaced_pairs, words};

/// English words that say nothing of a question's subject.
const STOP_WORDS: &str = "a about all also am an and any are as at be been being but by can could \
    d did do does doing for from had has have he her here hers him his how i if in into is it its \
    just ll m me my no not of on or our re s she should so some t than that the their them then \
    there these they this those to us ve was we were what when where which who whom whose why will \
    with would you your";

#[derive(Debug)]
pub struct Query {
    terms: Vec<String>,
    /// Words that a match must hold side by side.
    phrase: Option<Vec<String>>,
    prefix: Option<String>,
}

impl Query {
    /// Matches texts that share a meaningful word with `text`. If it has none ("The Who"), it is
    /// taken as a phrase.
    pub fn keywords(text: &str) -> Self {
        let words = words(text);
        let pairs: Vec<String> = unspaced_pairs(&words).collect();
        // One character of a longer run matches too much to be a keyword.
        let in_a_pair =
            |word: &str| is_unspaced_word(word) && pairs.iter().any(|p| p.contains(word));
        let is_stop_word = |word: &str| STOP_WORDS.split(' ').any(|stop| stop == word);
        let keywords = words.iter().filter(|word| !is_stop_word(word) && !in_a_pair(word));
        let terms: Vec<String> = keywords.map(|word| stem(word)).chain(pairs.clone()).collect();
        if terms.is_empty() { Self::phrase(text) } else { Self::new(terms, None) }
    }

    /// Like [`Query::keywords`], for text that is still being typed: its last word may be cut short.
    pub fn unfinished(text: &str) -> Self {
        let mut query = Self::keywords(text);
        let mut words = words(text);
        let is_one_word = words.len() == 1;
        if is_one_word || query.phrase.is_none() {
            query.phrase = None;
            query.prefix =
                words.pop().filter(|word| is_one_word || query.terms.contains(&stem(word)));
        }
        query
    }

    /// Matches texts that hold the words of `text` side by side.
    pub fn phrase(text: &str) -> Self {
        Self::new(terms(text), Some(words(text)))
    }

    fn new(mut terms: Vec<String>, phrase: Option<Vec<String>>) -> Self {
        terms.sort();
        terms.dedup();
        Self { terms, phrase, prefix: None }
    }

    pub fn terms(&self) -> &[String] {
        &self.terms
    }

    /// The start of a term that also counts as a match.
    pub fn prefix(&self) -> Option<&str> {
        self.prefix.as_deref()
    }

    /// Whether holding the terms is not enough, so that [`Query::matches`] has to confirm a hit.
    pub fn is_phrase(&self) -> bool {
        self.phrase.is_some()
    }

    /// How many of the terms a text must hold to be worth a look.
    pub fn terms_needed(&self) -> usize {
        if self.phrase.is_some() { self.terms.len() } else { 1 }
    }

    pub fn matches(&self, text: &str) -> bool {
        match &self.phrase {
            Some(phrase) => {
                !phrase.is_empty() && words(text).windows(phrase.len()).any(|run| run == phrase)
            }
            None => terms(text).iter().any(|term| self.terms.contains(term)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_question_is_reduced_to_its_keywords() {
        assert_eq!(Query::keywords("How do we install packages?").terms(), ["instal", "packag"]);
        assert_eq!(Query::keywords("数据库").terms(), ["据库", "数据"]);
    }

    #[test]
    fn a_phrase_needs_its_words_in_order() {
        let text = "Memoize the table rows.";
        assert!(Query::phrase("TABLE rows").matches(text));
        assert!(!Query::phrase("rows table").matches(text));
        assert!(!Query::phrase("?!").matches(text));
    }

    #[test]
    fn a_word_being_typed_is_a_prefix_unless_it_is_filler() {
        assert_eq!(Query::unfinished("use pnp").prefix(), Some("pnp"));
        assert_eq!(Query::unfinished("in").prefix(), Some("in"));
        assert_eq!(Query::unfinished("pnpm in").prefix(), None);
    }

    #[test]
    fn stop_words_alone_are_a_phrase() {
        assert!(Query::keywords("the who").matches("I saw The Who live."));
        assert!(!Query::keywords("the who").matches("Who owns the car?"));
    }
}
