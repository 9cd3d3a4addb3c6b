//! How common a word is in what people type to an agent. A vault is too small to tell: among two
//! hundred facts, "morning" is as rare as "Kubernetes".
//!
//! The three lists beside this file are model-written, folded and sorted. They cover English,
//! Arabic and Persian, and a little Chinese, Japanese and Korean. Other languages have their
//! function words alone.

use std::sync::LazyLock;

use crate::language::Language;
use crate::stem::{letters, stem};
use crate::words::{is_hiragana, is_unspaced};

/// A number of up to this many digits is mostly a count, a line or a day.
const DIGITS_OF_A_SMALL_NUMBER: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) enum Commonness {
    /// It keeps a conversation going, and names no subject: "again", "thanks", "try".
    Talk,
    /// It comes up whatever the subject: "file", "error", "morning".
    Common,
    /// It names a subject, but many: "branch", "table", "price".
    Familiar,
    Rare,
}

static LISTS: LazyLock<[(Commonness, Vec<&str>); 3]> = LazyLock::new(|| {
    [
        (Commonness::Talk, include_str!("talk.txt")),
        (Commonness::Common, include_str!("common.txt")),
        (Commonness::Familiar, include_str!("familiar.txt")),
    ]
    .map(|(commonness, words)| (commonness, words.split_ascii_whitespace().collect()))
});

impl Commonness {
    /// Of a folded word with its stem.
    pub fn of(word: &str, word_stem: &str, language: Language) -> Self {
        if word.is_ascii() && language.has_function_word(word) {
            return Self::Talk;
        }
        let known = listed(word).or_else(|| language.has_function_word(word).then_some(Self::Talk));
        known.or_else(|| listed_stem(word_stem)).unwrap_or_else(|| match letters(word) {
            1 if word.starts_with(is_unspaced) && !is_hiragana(word) => Self::Familiar,
            1 => Self::Talk,
            ..=DIGITS_OF_A_SMALL_NUMBER if word.parse::<u16>().is_ok() => Self::Common,
            _ if is_hiragana(word) => Self::Common,
            _ => Self::Rare,
        })
    }

    /// What sharing such a word counts for, beside 1 for a rare one.
    pub fn weight(self) -> f32 {
        match self {
            Self::Talk => 0.0,
            Self::Common => 0.4,
            Self::Familiar => 0.7,
            Self::Rare => 1.0,
        }
    }

    /// Whether sharing it alone can mean anything.
    pub fn is_telling(self) -> bool {
        self >= Self::Familiar
    }
}

pub(crate) fn is_listed(word: &str) -> bool {
    listed(word).is_some()
}

fn listed(word: &str) -> Option<Commonness> {
    let found = LISTS.iter().find(|(_, words)| words.binary_search(&word).is_ok());
    found.map(|(commonness, _)| *commonness)
}

/// Stems only the few words that could have this stem: each hook would pay for all the lists.
fn listed_stem(sought: &str) -> Option<Commonness> {
    // The stemmer turns "try" into "tri".
    let start = sought.strip_suffix('i').filter(|start| start.len() > 1).unwrap_or(sought);
    let has_it = |words: &[&str]| {
        let from = &words[words.partition_point(|word| *word < start)..];
        from.iter().take_while(|word| word.starts_with(start)).any(|word| stem(word) == sought)
    };
    LISTS.iter().find(|(_, words)| has_it(words)).map(|(commonness, _)| *commonness)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::words::words;

    #[test]
    fn each_form_of_a_word_is_as_common_as_the_word() {
        for (word, expected) in [
            ("tried", Commonness::Talk),
            ("went", Commonness::Talk),
            ("mornings", Commonness::Common),
            ("42", Commonness::Common),
            ("الملفات", Commonness::Common),
            ("queries", Commonness::Familiar),
            ("5432", Commonness::Rare),
            ("invoice", Commonness::Rare),
            ("почему", Commonness::Talk),
        ] {
            assert_eq!(Commonness::of(word, &stem(word), Language::English), expected, "{word}");
        }
    }

    #[test]
    fn the_lists_are_folded_and_sorted() {
        for (_, listed) in LISTS.iter() {
            assert!(listed.is_sorted());
            for word in listed {
                assert_eq!(String::from_iter(words(word).into_iter().map(|it| it.text)), *word);
            }
        }
    }
}
