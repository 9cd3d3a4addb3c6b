//! Scores the texts that hold a query's words: BM25 for their order, and for the floor, how much of
//! the question each holds.
//!
//! Unlike in the usual BM25, a word that half the texts hold has some weight: in a young vault that
//! is most words.

use std::ops::ControlFlow;

use crate::filler::is_filler;
use crate::keyword::Keyword;
use crate::relevance::Bar;
use crate::stem::stem;
use crate::terms::NAME_MARK;
use crate::words::{Word, is_arabic_script};
use crate::{Query, typos};

const TERM_SATURATION: f32 = 0.7;
const LENGTH_WEIGHT: f32 = 0.6;
/// What a word that every text holds is worth to relevance, beside 1 for one that a single text
/// holds. Were it nothing, another project's memories could push this one's under the floor.
const WORTH_OF_A_COMMON_WORD: f32 = 0.4;
/// No fact holds all of a long prompt, so words beyond this many count for less and less.
const WORDS_OF_A_QUESTION: f32 = 6.0;
/// The same for [`Match::substance`], in which most words weigh less than 1.
const SUBSTANCE_OF_A_QUESTION: f32 = 3.0;
/// So that a question of nothing but small talk still has some.
const LEAST_SUBSTANCE_OF_A_WORD: f32 = 0.05;
/// The first name in a question is usually whom it is about.
const LATER_NAME: f32 = 0.6;
/// How many occurrences of the terms that begin some way are read in a quick search.
const QUICK_OCCURRENCES: usize = 6000;
const MAX_KEYWORDS_FOR_EVERY_TYPO: usize = 2;
const MAX_KEYWORDS_FOR_COMPOUNDS: usize = 5;
const WRITTEN_APART: f32 = 0.9;

/// One occurrence of a term.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Posting {
    pub row: i64,
    /// How many words the text has.
    pub length: u16,
    pub is_question: bool,
}

pub trait Index {
    type Error;

    /// About how many texts it holds.
    fn texts(&self) -> Result<usize, Self::Error>;
    /// Shows `visit` the occurrences of the terms from `first` to `last`, some of one term at a time.
    fn scan(
        &self,
        first: &str,
        last: &str,
        visit: impl FnMut(&str, Vec<Posting>) -> ControlFlow<()>,
    ) -> Result<(), Self::Error>;
    fn terms_from(&self, start: &str) -> Result<Vec<String>, Self::Error>;
    /// The texts that hold every one of these sequences of terms, by row.
    fn holding(&self, sequences: &[Vec<String>]) -> Result<Vec<Posting>, Self::Error>;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effort {
    /// Reads only so much of what begins with a letter or two, whatever the size of the index.
    Quick,
    Complete,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Match {
    pub row: i64,
    /// Unknown for a text that holds none of the words.
    pub length: Option<u16>,
    pub is_question: bool,
    pub score: f32,
    /// From 0 to 1: how much of the question the text holds.
    pub share: f32,
    /// The same, with words weighed by how common they are in the language and not in the vault.
    pub substance: f32,
    /// From 0 to 1: how much of the name of whom or what the text is about is in the question.
    pub named: f32,
}

impl From<Posting> for Match {
    fn from(Posting { row, length, is_question }: Posting) -> Self {
        Self { row, length: Some(length.max(1)), is_question, ..Self::default() }
    }
}

#[derive(Debug, Default)]
pub struct Matches {
    /// By row.
    pub(crate) all: Vec<Match>,
    /// The same, for each keyword apart.
    pub(crate) by_keyword: Vec<Vec<Match>>,
    /// Whether [`Effort::Complete`] would find more.
    pub is_partial: bool,
    pub(crate) bar: Bar,
}

impl Query {
    pub fn look_up<I: Index>(&self, index: &I, effort: Effort) -> Result<Matches, I::Error> {
        if let Some(phrase) = &self.phrase {
            return of_phrase(phrase, index);
        }
        let read = |keyword| Occurrences::read(keyword, index, effort, self.keywords.len());
        let found: Vec<_> = self.keywords.iter().map(read).collect::<Result<_, _>>()?;
        let statistics = Statistics::of(&found, index.texts()?);

        let mut all = Vec::with_capacity(found.iter().map(Occurrences::count).sum());
        let (mut question, mut name_weight) = (0.0, 1.0);
        let (mut by_keyword, mut substance) = (Vec::new(), 0.0);
        for (keyword, occurrences) in self.keywords.iter().zip(&found) {
            let (matches, worth) = occurrences.score(&statistics);
            question += worth.map_or(keyword.share_if_unknown, |worth| worth * keyword.share);
            let weight = keyword.commonness.weight().max(LEAST_SUBSTANCE_OF_A_WORD);
            substance += weight * worth.map_or(keyword.share_if_unknown, |_| keyword.share);
            all.extend(matches.iter().map(|one| Match {
                share: one.share * keyword.share,
                substance: one.substance * weight * keyword.share,
                named: one.named * name_weight,
                ..*one
            }));
            by_keyword.extend((keyword.share > 0.0).then_some(matches));
            if !occurrences.names.is_empty() {
                name_weight = LATER_NAME;
            }
        }
        let damped = |all: f32, usual: f32| all.min((all * usual).sqrt()).max(f32::EPSILON);
        let question = damped(question, WORDS_OF_A_QUESTION);
        let substance = damped(substance, SUBSTANCE_OF_A_QUESTION);
        merge(&mut all, |a, b| a + b);
        for one in &mut all {
            (one.share, one.named) = ((one.share / question).min(1.0), one.named.min(1.0));
            one.substance = (one.substance / substance).min(1.0);
        }
        let is_partial = found.iter().any(|found| found.is_partial);
        Ok(Matches { all, by_keyword, is_partial, bar: self.bar })
    }
}

fn of_phrase<I: Index>(phrase: &[Word], index: &I) -> Result<Matches, I::Error> {
    let stem_of = |word: &Word| stem(&word.text);
    // Where spaces are a matter of taste, the index cannot tell which words are side by side.
    let is_loose = |word: &&Word| is_arabic_script(&word.text) && !is_filler(&word.text);
    let mut sequences: Vec<_> = phrase.iter().filter(is_loose).map(|w| vec![stem_of(w)]).collect();
    if sequences.is_empty() && !phrase.is_empty() {
        sequences.push(phrase.iter().map(stem_of).collect());
    }
    let holders = if sequences.is_empty() { Vec::new() } else { index.holding(&sequences)? };
    let scored = |posting: Posting| {
        let score = 1.0 / f32::from(posting.length.max(1)).sqrt();
        Match { score, share: 1.0, ..posting.into() }
    };
    Ok(Matches { all: holders.into_iter().map(scored).collect(), ..Matches::default() })
}

/// Leaves one match for each row, in order of row.
fn merge(matches: &mut Vec<Match>, combine: impl Fn(f32, f32) -> f32) {
    // This sort is quick on runs that are in order already.
    matches.sort_by_key(|one| one.row);
    matches.dedup_by(|next, kept| {
        let is_same = next.row == kept.row;
        if is_same {
            kept.score = combine(kept.score, next.score);
            kept.share = combine(kept.share, next.share);
            kept.substance = combine(kept.substance, next.substance);
            kept.named = combine(kept.named, next.named);
        }
        is_same
    });
}

/// Where the index has one keyword.
#[derive(Default)]
struct Occurrences {
    /// What each of its forms counts for, best first, and where it is, by row. None is empty.
    forms: Vec<(f32, Vec<Posting>)>,
    /// The rows whose name it is in, and how much of the name it is.
    names: Vec<(Posting, f32)>,
    is_partial: bool,
}

impl Occurrences {
    fn read<I: Index>(
        keyword: &Keyword,
        index: &I,
        effort: Effort,
        keywords: usize,
    ) -> Result<Self, I::Error> {
        let mut found = Self::default();
        found.read_own(keyword, index, effort)?;
        found.read_forms(&keyword.forms, index)?;
        if found.forms.is_empty() && keywords <= MAX_KEYWORDS_FOR_COMPOUNDS {
            for halves in keyword.halves() {
                found.add(WRITTEN_APART, index.holding(&[halves])?);
            }
        }
        if found.forms.is_empty() {
            let is_thorough = keywords <= MAX_KEYWORDS_FOR_EVERY_TYPO;
            found.read_forms(&typos::guesses(keyword, index, is_thorough)?, index)?;
        }
        found.forms.sort_by(|a, b| b.0.total_cmp(&a.0));
        Ok(found)
    }

    /// The keyword's own term, the names that it is in, and the terms that begin with it.
    fn read_own<I: Index>(
        &mut self,
        keyword: &Keyword,
        index: &I,
        effort: Effort,
    ) -> Result<(), I::Error> {
        let Keyword { term, longer: weight, .. } = keyword;
        let limit = if effort == Effort::Quick { QUICK_OCCURRENCES } else { usize::MAX };
        let own_limit = if is_filler(&keyword.word) { limit } else { usize::MAX };
        let until =
            |is_full| if is_full { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        let (mut own, mut longer) = (Vec::new(), Vec::new());
        let last_name = format!("{term}{NAME_MARK}{}", char::MAX);
        index.scan(term, &last_name, |found, postings| {
            match found.split_once(NAME_MARK) {
                Some((_, words)) => {
                    let share = 1.0 / words.parse().unwrap_or(1.0);
                    self.names.extend(postings.into_iter().map(|posting| (posting, share)));
                }
                None => own.extend(postings),
            }
            until(own.len() >= own_limit)
        })?;
        if *weight > 0.0 && own.len() < own_limit {
            index.scan(&last_name, &format!("{term}{}", char::MAX), |found, postings| {
                if !found.contains(NAME_MARK) {
                    longer.extend(postings);
                }
                until(longer.len() >= limit)
            })?;
        }
        self.is_partial = own.len() >= own_limit || longer.len() >= limit;
        self.add(1.0, own);
        self.add(*weight, longer);
        Ok(())
    }

    fn read_forms<I: Index>(&mut self, forms: &[(String, f32)], index: &I) -> Result<(), I::Error> {
        for (term, weight) in forms {
            let mut postings = Vec::new();
            index.scan(term, term, |_, found| {
                postings.extend(found);
                ControlFlow::Continue(())
            })?;
            self.add(*weight, postings);
        }
        Ok(())
    }

    fn add(&mut self, weight: f32, mut postings: Vec<Posting>) {
        if !postings.is_empty() {
            postings.sort_by_key(|posting| posting.row);
            self.forms.push((weight, postings));
        }
    }

    fn count(&self) -> usize {
        self.names.len() + self.forms.iter().map(|(_, postings)| postings.len()).sum::<usize>()
    }

    /// A match for each text, by its best form, and what the keyword is worth if any text has it.
    fn score(&self, statistics: &Statistics) -> (Vec<Match>, Option<f32>) {
        let (mut matches, mut best_worth, mut holders) =
            (Vec::with_capacity(self.count()), None, 0);
        for (weight, postings) in &self.forms {
            let texts = || postings.chunk_by(|a, b| a.row == b.row);
            // A rare form of a common word is not a rare word.
            holders = holders.max(texts().count());
            let (rarity, worth) = (statistics.rarity(holders), statistics.worth(holders));
            best_worth.get_or_insert(worth);
            matches.extend(texts().map(|occurrences| Match {
                score: weight * rarity * statistics.density(occurrences),
                share: weight * worth,
                substance: *weight,
                ..occurrences[0].into()
            }));
        }
        // However many texts are about someone, each bears on a question about them.
        let about = |&(text, named): &(Posting, f32)| Match { share: named, named, ..text.into() };
        matches.extend(self.names.iter().map(about));
        merge(&mut matches, f32::max);
        (matches, best_worth)
    }
}

struct Statistics {
    texts: f32,
    mean_length: f32,
}

impl Statistics {
    fn of(found: &[Occurrences], texts: usize) -> Self {
        let lists = || found.iter().flat_map(|found| &found.forms).map(|(_, postings)| postings);
        let words: usize = lists().flatten().map(|posting| usize::from(posting.length)).sum();
        let postings: usize = lists().map(Vec::len).sum();
        Self { texts: texts as f32, mean_length: (words as f32 / postings.max(1) as f32).max(1.0) }
    }

    fn rarity(&self, holders: usize) -> f32 {
        let holders = holders as f32;
        (1.0 + ((self.texts - holders).max(0.0) + 0.5) / (holders + 0.5)).ln()
    }

    fn worth(&self, holders: usize) -> f32 {
        WORTH_OF_A_COMMON_WORD
            + (1.0 - WORTH_OF_A_COMMON_WORD) * self.rarity(holders) / self.rarity(1)
    }

    fn density(&self, occurrences: &[Posting]) -> f32 {
        let (count, length) = (occurrences.len() as f32, f32::from(occurrences[0].length));
        let size = 1.0 - LENGTH_WEIGHT + LENGTH_WEIGHT * length / self.mean_length;
        count * (TERM_SATURATION + 1.0) / (count + TERM_SATURATION * size)
    }
}
