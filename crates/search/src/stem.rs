//! Light stems. Arabic and Persian share one stemmer, as a folded word does not say which it is.

use std::cell::RefCell;
use std::collections::HashMap;

use rust_stemmers::{Algorithm, Stemmer};

use crate::words::is_arabic_script;

/// English forms, as the stemmer leaves them, that no ending leads back from.
#[rustfmt::skip]
pub(crate) const IRREGULAR: &[(&str, &str)] = &[
    ("ate", "eat"), ("becam", "becom"), ("began", "begin"), ("begun", "begin"), ("bought", "buy"),
    ("broke", "break"), ("broken", "break"), ("brought", "bring"), ("built", "build"),
    ("came", "come"), ("caught", "catch"), ("children", "child"), ("chose", "choos"),
    ("chosen", "choos"), ("drank", "drink"), ("drawn", "draw"), ("drew", "draw"),
    ("driven", "drive"), ("drove", "drive"), ("eaten", "eat"), ("felt", "feel"), ("flew", "fli"),
    ("forgot", "forget"), ("forgotten", "forget"), ("found", "find"), ("gave", "give"),
    ("given", "give"), ("goe", "go"), ("gone", "go"), ("got", "get"), ("grew", "grow"),
    ("grown", "grow"), ("heard", "hear"), ("held", "hold"), ("hid", "hide"), ("hidden", "hide"),
    ("kept", "keep"), ("knew", "know"), ("known", "know"), ("lost", "lose"), ("made", "make"),
    ("men", "man"), ("met", "meet"), ("paid", "pay"), ("peopl", "person"), ("ran", "run"),
    ("said", "say"), ("sang", "sing"), ("saw", "see"), ("seen", "see"), ("sent", "send"),
    ("slept", "sleep"), ("sold", "sell"), ("spent", "spend"), ("spoke", "speak"),
    ("spoken", "speak"), ("taken", "take"), ("taught", "teach"), ("thought", "think"),
    ("told", "tell"), ("took", "take"), ("went", "go"), ("women", "woman"), ("won", "win"),
    ("written", "write"), ("wrote", "write"),
];

const ARTICLES: &[&str] = &["وبال", "وال", "بال", "كال", "فال", "ولل", "لل", "ال"];
/// Taken off in this order, so that a word can lose several.
const ENDINGS: &[&str] =
    &["هايي", "هاي", "ترين", "ها", "ان", "ات", "ون", "ين", "هم", "يه", "ه", "ي", "ا"];
/// Words that are written onto the next: "and", "with", "for", "so", and the Persian present.
const CLITICS: &[&str] = &["و", "ب", "ل", "ف", "نمي", "مي"];
const HEBREW_ENDINGS: [&str; 3] = ["ים", "ות", "ה"];
const SHORTEST_ROOT: usize = 3;
/// Sets skeletons apart from words in the index.
const SKELETON: char = '%';

/// A few words make up most of any text.
const STEMS_REMEMBERED: usize = 1500;
const LONGEST_WORD_REMEMBERED: usize = 24;

thread_local! {
    static ENGLISH_STEMS: RefCell<HashMap<String, String>> = RefCell::default();
}

fn english_stem(word: &str) -> String {
    let stem = Stemmer::create(Algorithm::English).stem(word);
    match IRREGULAR.binary_search_by_key(&stem.as_ref(), |(form, _)| *form) {
        Ok(found) => IRREGULAR[found].1.into(),
        Err(_) => stem.into(),
    }
}

pub(crate) fn stem(word: &str) -> String {
    if word.is_ascii() {
        ENGLISH_STEMS.with_borrow_mut(|known| {
            known.get(word).cloned().unwrap_or_else(|| {
                let stem = english_stem(word);
                if known.len() == STEMS_REMEMBERED {
                    known.clear();
                }
                if word.len() <= LONGEST_WORD_REMEMBERED {
                    known.insert(word.into(), stem.clone());
                }
                stem
            })
        })
    } else if is_arabic_script(word) {
        let bare = without_start(word, ARTICLES, 2).unwrap_or(word);
        let shorten = |stem, ending: &&str| {
            str::strip_suffix(stem, ending)
                .filter(|rest| letters(rest) >= SHORTEST_ROOT)
                .unwrap_or(stem)
        };
        ENDINGS.iter().fold(bare, shorten).into()
    } else if word.starts_with(|c| ('а'..='я').contains(&c)) {
        Stemmer::create(Algorithm::Russian).stem(word).into()
    } else if word.starts_with(|c| ('א'..='ת').contains(&c)) {
        let mut rests = HEBREW_ENDINGS.iter().filter_map(|ending| word.strip_suffix(ending));
        let bare = rests.find(|rest| letters(rest) >= SHORTEST_ROOT).unwrap_or(word);
        // Each letter that has a form for the end of a word comes just before its usual one.
        let usual = |c| char::from_u32(u32::from(c) + u32::from("ךםןףץ".contains(c))).unwrap_or(c);
        bare.chars().map(usual).collect()
    } else {
        word.into()
    }
}

/// What all forms of a folded word share, at the price of joining some words that differ.
pub fn root(word: &str) -> String {
    let stem = stem(word);
    skeletons(word, &stem).into_iter().rfind(|root| letters(root) > SHORTEST_ROOT).unwrap_or(stem)
}

/// The stem without what may be another word at its start. It may as well be part of the stem.
pub(crate) fn without_clitic<'a>(word: &str, stem: &'a str) -> Option<&'a str> {
    without_start(stem, CLITICS, SHORTEST_ROOT).filter(|_| word.starts_with(stem))
}

/// Roughly the roots that an Arabic word may have, which its broken plurals and verb forms share.
pub(crate) fn skeletons(word: &str, stem: &str) -> Vec<String> {
    if !is_arabic_script(word) || letters(stem) < SHORTEST_ROOT {
        return Vec::new();
    }
    let readings = [stem].into_iter().chain(without_clitic(word, stem));
    let mut skeletons: Vec<String> = readings.filter_map(skeleton).collect();
    skeletons.dedup();
    skeletons
}

fn skeleton(stem: &str) -> Option<String> {
    let stem = without_start(stem, &["است", "مست", "يست", "تست"], SHORTEST_ROOT).unwrap_or(stem);
    let mut root: Vec<char> = stem.chars().filter(|c| !"اوي".contains(*c)).collect();
    while root.len() > SHORTEST_ROOT {
        match root[..] {
            ['م' | 'ت' | 'ن', ..] => root.remove(0),
            [.., 'ت'] => root.remove(root.len() - 1),
            [_, 'ت', ..] => root.remove(1),
            _ => break,
        };
    }
    (root.len() > 1).then(|| [SKELETON].into_iter().chain(root).collect())
}

fn without_start<'a>(word: &'a str, starts: &[&str], shortest: usize) -> Option<&'a str> {
    let mut rests = starts.iter().filter_map(|start| word.strip_prefix(start));
    rests.find(|rest| letters(rest) >= shortest)
}

pub(crate) fn letters(word: &str) -> usize {
    word.chars().count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn forms_of_a_word_share_a_stem() {
        for (one, other) in [
            ("installs", "installing"),
            ("chose", "chooses"),
            ("people", "person"),
            ("والاجابات", "اجابه"),
            ("كتابهاي", "كتاب"),
            ("серверами", "сервер"),
        ] {
            assert_eq!(stem(one), stem(other));
        }
    }

    #[test]
    fn a_broken_plural_shares_a_skeleton_with_its_singular() {
        let of = |word| skeletons(word, &stem(word)).remove(0);
        assert_eq!(of("المدارس"), of("مدرسه"));
        assert_eq!(of("الفواتير"), of("فاتوره"));
        assert_ne!(of("المدارس"), of("مدينه"));
    }

    #[test]
    fn irregular_forms_are_sorted_for_the_search() {
        assert!(IRREGULAR.is_sorted());
    }
}
