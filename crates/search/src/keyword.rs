//! One thing that a question asks for, and the terms that count as it.

use std::ops::RangeInclusive;

use crate::abbreviations::other_length;
use crate::commonness::Commonness;
use crate::compounds::{tail_term, tails, without_hebrew_prefixes};
use crate::stem::{IRREGULAR, letters, skeletons, stem, without_clitic};
use crate::words::is_arabic_script;

/// How much each kind of inexact match counts, beside 1 for the word's own stem.
const BEING_TYPED: f32 = 0.9;
const WITHOUT_CLITIC: f32 = 0.8;
const ABBREVIATED: f32 = 0.8;
/// "Kamera" and "Videokamera".
const IN_A_COMPOUND: f32 = 0.6;
/// The other way round, where a short tail is too often a word by chance.
const OUT_OF_A_COMPOUND: f32 = 0.4;
const SHORTEST_WORD_OUT_OF_A_COMPOUND: usize = 5;
/// "config" and "configuration".
const LONGER_OR_SHORTER: f32 = 0.6;
const SAME_SKELETON: f32 = 0.5;
/// "auth" begins "authentication", but "list" begins "listen". It is enough in a short query.
const LONGER_THAN_A_SHORT_WORD: f32 = 0.3;
/// What the parts of an identifier count for together, beside 1 for the whole.
const PARTS: f32 = 0.7;
const MAX_LETTERS_SHORTER: usize = 3;
/// How much of a commit's hash git prints.
const SHORT_HASH: usize = 7;
const LETTERS_OF_A_COMPOUND: RangeInclusive<usize> = 5..=16;

#[derive(Clone, Debug)]
pub(crate) struct Keyword {
    /// As it was written, folded.
    pub word: String,
    pub term: String,
    /// What a term that begins with `term` counts for.
    pub longer: f32,
    /// Other terms, and what they count for.
    pub forms: Vec<(String, f32)>,
    /// How much of the question it is, beside 1 for an ordinary word.
    pub share: f32,
    /// The same, if no text holds it.
    pub share_if_unknown: f32,
    pub is_being_typed: bool,
    pub commonness: Commonness,
    /// Whether it is a part of an identifier or a path.
    pub is_part: bool,
}

impl Keyword {
    /// Matches only `term` itself.
    pub fn exactly(term: String) -> Self {
        Self {
            word: term.clone(),
            term,
            longer: 0.0,
            forms: Vec::new(),
            share: 1.0,
            share_if_unknown: 1.0,
            is_being_typed: false,
            commonness: Commonness::Rare,
            is_part: false,
        }
    }

    pub fn of_word(word: &str) -> Self {
        let mut keyword = Self { word: word.into(), ..Self::exactly(stem(word)) };
        keyword.forms.extend(other_length(&keyword.term).map(|form| (form.into(), ABBREVIATED)));
        if !word.chars().all(char::is_alphabetic) {
            if word.len() >= SHORT_HASH
                && word.bytes().all(|byte| byte.is_ascii_hexdigit())
                && word.contains(char::is_alphabetic)
            {
                keyword.longer = BEING_TYPED;
                let ends = SHORT_HASH..word.len().min(2 * SHORT_HASH);
                keyword.forms.extend(ends.map(|end| (stem(&word[..end]), BEING_TYPED)));
            }
            return keyword;
        }
        let Self { term, forms, longer, .. } = &mut keyword;
        // Arabic script leaves out its short vowels.
        let short = if is_arabic_script(word) { 3 } else { 4 };
        *longer = match letters(term).cmp(&short) {
            std::cmp::Ordering::Less => 0.0,
            std::cmp::Ordering::Equal => LONGER_THAN_A_SHORT_WORD,
            std::cmp::Ordering::Greater => LONGER_OR_SHORTER,
        };
        forms.extend(without_clitic(word, term).map(|bare| (bare.into(), WITHOUT_CLITIC)));
        let starts = term.char_indices().rev().map(|(end, _)| &term[..end]);
        let starts = starts.take(MAX_LETTERS_SHORTER).filter(|start| letters(start) > short);
        forms.extend(starts.map(|start| (start.into(), LONGER_OR_SHORTER)));
        forms.extend(skeletons(word, term).into_iter().map(|form| (form, SAME_SKELETON)));
        forms.extend(without_hebrew_prefixes(term).map(|bare| (bare.into(), IN_A_COMPOUND)));
        forms.extend(tail_term(word).map(|tail| (tail, IN_A_COMPOUND)));
        keyword
    }

    /// Lets it be a compound, which the word that it ends in meets.
    pub fn may_be_compound(&mut self) {
        let tails = tails(&self.word).filter(|tail| tail.len() >= SHORTEST_WORD_OUT_OF_A_COMPOUND);
        self.forms.extend(tails.map(|tail| (stem(tail), OUT_OF_A_COMPOUND)));
    }

    /// How much it says of a text's subject, from 0 to 1, before any vault is asked.
    pub fn weight(&self) -> f32 {
        self.commonness.weight() * self.share * if self.is_part { PARTS } else { 1.0 }
    }

    pub fn with_share(self, share: f32, share_if_unknown: f32) -> Self {
        Self { share, share_if_unknown, ..self }
    }

    /// Lets the word go on.
    pub fn unfinished(&mut self) {
        self.is_being_typed = true;
        // "plane" may become "planet", but "using" will not become "user".
        if self.word.starts_with(&self.term) && letters(&self.word) <= letters(&self.term) + 1 {
            self.longer = BEING_TYPED;
        }
        // Half an ending is not taken off, so "maki" would lose what "mak" and "making" find.
        let completed = ["g", "ng", "ing"].map(|rest| stem(&format!("{}{rest}", self.word)));
        let shorter = completed.into_iter().filter(|stem| !stem.starts_with(&self.word));
        self.forms.extend(shorter.map(|stem| (stem, LONGER_OR_SHORTER)));
        let irregular = IRREGULAR.iter().filter(|(form, _)| form.starts_with(&self.word));
        let irregular = irregular.filter(|_| self.word.len() > 2);
        self.forms.extend(irregular.map(|(_, stem)| ((*stem).into(), LONGER_OR_SHORTER)));
    }

    /// Each way to read it as two words: "vscode" as "VS Code".
    pub fn halves(&self) -> impl Iterator<Item = Vec<String>> {
        let Self { word, .. } = self;
        let may_be_two = LETTERS_OF_A_COMPOUND.contains(&word.len())
            && word.bytes().all(|byte| byte.is_ascii_alphabetic());
        let joints = if may_be_two { 1..word.len() - 1 } else { 0..0 };
        joints.map(|at| vec![stem(&word[..at]), stem(&word[at..])])
    }

    /// What a text's term counts for, from 0 to 1.
    pub fn strength_of(&self, term: &str) -> f32 {
        if term == self.term {
            return 1.0;
        }
        let longer = if term.starts_with(&self.term) { self.longer } else { 0.0 };
        let forms = self.forms.iter().filter(|(form, _)| form == term);
        forms.map(|(_, strength)| *strength).fold(longer, f32::max)
    }
}
