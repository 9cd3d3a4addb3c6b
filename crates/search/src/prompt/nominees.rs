//! Asks the index which facts are worth comparing with a prompt. The person is waiting, so it reads
//! a bounded amount whatever the size of the vault.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::Prompt;
use crate::keyword::Keyword;
use crate::matching::{Index, Posting};
use crate::terms::NAME_MARK;

/// A word with more occurrences than this tells no fact from the rest.
const MAX_OCCURRENCES: usize = 600;
/// How many such words are looked up together, if they are most of the prompt.
const MAX_CROWDED_WORDS: usize = 4;
/// A word loses this much of its weight by the time that so many facts hold it.
const LOSS: (f32, f32) = (0.7, 20.0);
const LEAST_RARITY: f32 = 0.25;
/// What a word that is only called up counts for, at most.
const ASSOCIATED: f32 = 0.7;

type Holders = BTreeMap<i64, f32>;

impl Prompt {
    /// The rows that share words with it, likeliest first. It also learns how rare its words are.
    pub fn nominate<I: Index>(&mut self, index: &I) -> Result<Vec<i64>, I::Error> {
        let (mut scores, mut crowded) = (BTreeMap::<i64, f32>::new(), Vec::new());
        for asked in &mut self.words {
            let Some(mut holders) = holders(&asked.keyword, index)? else {
                asked.weight *= LEAST_RARITY;
                crowded.push((vec![asked.keyword.term.clone()], asked.weight));
                continue;
            };
            let own = holders.values().filter(|strength| **strength >= 0.5).count();
            asked.weight *= rarity(own);
            if holders.is_empty() {
                // Its parts already count for an identifier that no fact holds.
                asked.weight *= asked.keyword.share_if_unknown / asked.keyword.share;
            }
            let mut associated = Vec::new();
            for term in &asked.associates {
                associated.extend(rows_of([term, term], index)?.unwrap_or_default());
            }
            associated.sort_unstable();
            associated.dedup();
            asked.association = ASSOCIATED * rarity(own + associated.len()) / rarity(own);
            hold(&mut holders, associated, asked.association);
            for (row, strength) in holders {
                *scores.entry(row).or_default() += asked.weight * strength;
            }
        }
        crowded.truncate(MAX_CROWDED_WORDS);
        let (terms, weights): (Vec<_>, Vec<f32>) = crowded.into_iter().unzip();
        let together: f32 = weights.iter().sum();
        if terms.len() > 1 && together * 2.0 >= self.weight() {
            for Posting { row, .. } in index.holding(&terms)? {
                *scores.entry(row).or_default() += together;
            }
        }
        let mut rows = Vec::from_iter(scores.into_iter().rev());
        rows.sort_by(|(_, one), (_, other)| other.total_cmp(one));
        Ok(rows.into_iter().map(|(row, _)| row).collect())
    }

    pub(super) fn weight(&self) -> f32 {
        self.unread + self.words.iter().map(|asked| asked.weight).sum::<f32>()
    }
}

/// How fully each row holds the keyword, or nothing if too many do.
fn holders<I: Index>(keyword: &Keyword, index: &I) -> Result<Option<Holders>, I::Error> {
    let Keyword { term, longer, forms, .. } = keyword;
    let Some(own) = rows_of([term, term], index)? else { return Ok(None) };
    let mut holders = Holders::new();
    hold(&mut holders, own, 1.0);
    for (form, strength) in forms {
        hold(&mut holders, rows_of([form, form], index)?.unwrap_or_default(), *strength);
    }
    if *longer > 0.0 {
        let range = [format!("{term}{NAME_MARK}{}", char::MAX), format!("{term}{}", char::MAX)];
        hold(&mut holders, rows_of(range.each_ref(), index)?.unwrap_or_default(), *longer);
    }
    Ok(Some(holders))
}

/// The row of each occurrence of a range of terms, or nothing if there are too many.
fn rows_of<I: Index>([first, last]: [&String; 2], index: &I) -> Result<Option<Vec<i64>>, I::Error> {
    let mut rows = Vec::new();
    index.scan(first, last, |_, postings| {
        rows.extend(postings.iter().map(|posting| posting.row));
        if rows.len() > MAX_OCCURRENCES {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    })?;
    Ok((rows.len() <= MAX_OCCURRENCES).then_some(rows))
}

fn hold(holders: &mut Holders, rows: Vec<i64>, strength: f32) {
    for row in rows {
        let held = holders.entry(row).or_default();
        *held = held.max(strength);
    }
}

fn rarity(holders: usize) -> f32 {
    let (loss, at) = LOSS;
    (1.0 - loss * (holders.max(1) as f32).ln() / at.ln()).max(LEAST_RARITY)
}
