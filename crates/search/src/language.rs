//! Guesses a text's language from its function words. `function-words.txt` has a line for each
//! language but English: its code, and then its words, folded and sorted. Danish stands for
//! Norwegian too, and Croatian for Serbian and Bosnian.

use std::sync::LazyLock;

use crate::commonness::is_listed;
use crate::filler::is_filler;
use crate::words::Word;

/// These write a compound as one word.
const COMPOUNDING: [&str; 6] = ["da", "de", "fi", "hu", "nl", "sv"];

static LISTS: LazyLock<Vec<List>> = LazyLock::new(|| {
    let lines = include_str!("function-words.txt").lines().filter_map(|line| line.split_once(' '));
    lines.map(|(code, words)| List { code, words: words.split(' ').collect() }).collect()
});

#[derive(Debug, PartialEq)]
pub(crate) struct List {
    code: &'static str,
    words: Vec<&'static str>,
}

impl List {
    fn has(&self, word: &str) -> bool {
        self.words.binary_search(&word).is_ok()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Language {
    English,
    Other(&'static List),
    /// No word gives it away.
    Unknown,
}

impl Language {
    /// English wins a tie only with a function word, since "die" and "man" are German too.
    pub fn of(words: &[Word]) -> Self {
        let is_english =
            |word: &&Word| word.text.is_ascii() && (is_filler(&word.text) || is_listed(&word.text));
        let english = words.iter().filter(is_english).count();
        if english * 2 > words.len() {
            return Self::English;
        }
        let has_filler = words.iter().any(|word| word.text.is_ascii() && is_filler(&word.text));
        let needed = (english + usize::from(has_filler)).max(1);
        let known = |list: &List| words.iter().filter(|word| list.has(&word.text)).count();
        // Missing a compound costs more than looking for one in vain.
        let rank = |(known, list): &(usize, &List)| (*known, COMPOUNDING.contains(&list.code));
        match LISTS.iter().map(|list| (known(list), list)).max_by_key(rank) {
            Some((known, list)) if known >= needed && words.len() > 1 => Self::Other(list),
            _ if english > 0 => Self::English,
            _ => Self::Unknown,
        }
    }

    /// A word that is not in plain Latin letters cannot be mistaken for English, so any list will do.
    pub fn has_function_word(self, word: &str) -> bool {
        match self {
            _ if !word.is_ascii() => LISTS.iter().any(|list| list.has(word)),
            Self::Other(list) => list.has(word),
            Self::English | Self::Unknown => false,
        }
    }

    pub fn may_compound(self) -> bool {
        match self {
            Self::English => false,
            Self::Other(list) => COMPOUNDING.contains(&list.code),
            Self::Unknown => true,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::words::words;

    #[test]
    fn function_words_tell_the_language() {
        for (text, expected) in [
            ("¿Dónde están los gatos?", "es"),
            ("Die Videokamera steht im Lager.", "de"),
            ("Où sont les clés de la cave ?", "fr"),
            ("Bu dosya için bir test yaz", "tr"),
            ("workers die under load", "en"),
            ("pour", "?"),
            ("Videokamera", "?"),
        ] {
            let code = match Language::of(&words(text)) {
                Language::Other(list) => list.code,
                Language::English => "en",
                Language::Unknown => "?",
            };
            assert_eq!(code, expected, "{text}");
        }
    }

    #[test]
    fn the_lists_are_folded_and_sorted() {
        for List { code, words: listed } in LISTS.iter() {
            assert!(listed.is_sorted(), "{code}");
            let folded = Vec::from_iter(words(&listed.join(" ")).into_iter().map(|word| word.text));
            assert_eq!(folded, *listed, "{code}");
        }
    }
}
