//! Tells whether one text repeats another, give or take its small words and their order.

use std::collections::BTreeSet;

use crate::filler::is_filler;
use crate::stem::stem;
use crate::words::words;

/// How many times its own length a quotation may be spread over.
const SPREAD: usize = 2;
/// What an agent writes where the person said "I" or "my".
const FIRST_PERSON: [&str; 3] = ["user", "owner", "المستخدم"];

/// The words that make a text what it is.
pub struct Quotation {
    terms: Vec<String>,
    length: usize,
}

impl Quotation {
    /// Nothing, if it has so few words that any text may hold them by chance.
    pub fn of(text: &str) -> Option<Self> {
        let words = words(text);
        let first_person = FIRST_PERSON.map(stem);
        let stems = words.iter().filter(|word| !is_filler(&word.text)).map(|word| stem(&word.text));
        let terms = BTreeSet::from_iter(stems.filter(|stem| !first_person.contains(stem)));
        (terms.len() > 1).then(|| Self { terms: Vec::from_iter(terms), length: words.len() })
    }

    /// The index has all of these for any text that repeats it.
    pub fn terms(&self) -> &[String] {
        &self.terms
    }

    /// Whether `text` has all of its terms close together.
    pub fn is_in(&self, text: &str) -> bool {
        let stems = Vec::from_iter(words(text).iter().map(|word| stem(&word.text)));
        let span = (self.length * SPREAD).min(stems.len()).max(1);
        stems.windows(span).any(|near| self.terms.iter().all(|term| near.contains(term)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_found_in_other_small_words_but_not_scattered_or_changed() {
        let apart = format!("The locker broke. {} I sat next to Dana.", "Then lunch. ".repeat(20));
        for (fact, text, is_in) in [
            ("My locker is next to Dana.", "Remember this. my LOCKER is next to dana", true),
            ("The user's locker is next to Dana.", "Noted: your locker's next to Dana.", true),
            ("کمد من کنار دانا است", "یادت باشد کمد من کنار دانا است.", true),
            ("我的储物柜在门口", "记住，我的储物柜在门口。", true),
            ("My locker is next to Dana.", &apart, false),
            ("Staging listens on 5432.", "Staging listens on 5433.", false),
        ] {
            assert_eq!(Quotation::of(fact).unwrap().is_in(text), is_in, "{fact}: {text}");
        }
        assert!(Quotation::of("It is tea.").is_none());
    }
}
