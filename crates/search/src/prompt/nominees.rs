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

impl Prompt {
    /// The rows that share words with it, likeliest first. It also learns how rare its words are.
    pub fn nominate<I: Index>(&mut self, index: &I) -> Result<Vec<i64>, I::Error> {
        let (mut scores, mut crowded) = (BTreeMap::<i64, f32>::new(), Vec::new());
        for asked in &mut self.words {
            let holders = holders(&asked.keyword, index)?;
            asked.weight *= match &holders {
                // Its parts already count for an identifier that no fact holds.
                Some(none) if none.is_empty() => {
                    asked.keyword.share_if_unknown / asked.keyword.share
                }
                Some(holders) => rarity(holders.values().filter(|held| **held >= 0.5).count()),
                None => LEAST_RARITY,
            };
            match holders {
                Some(holders) => holders.into_iter().for_each(|(row, strength)| {
                    *scores.entry(row).or_default() += asked.weight * strength;
                }),
                None => crowded.push((vec![asked.keyword.term.clone()], asked.weight)),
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
fn holders<I: Index>(keyword: &Keyword, index: &I) -> Result<Option<BTreeMap<i64, f32>>, I::Error> {
    let term = &keyword.term;
    let longer = (keyword.longer > 0.0).then(|| {
        (
            [format!("{term}{NAME_MARK}{}", char::MAX), format!("{term}{}", char::MAX)],
            keyword.longer,
        )
    });
    let forms =
        keyword.forms.iter().map(|(form, strength)| ([form.clone(), form.clone()], *strength));
    let ranges = [([term.clone(), term.clone()], 1.0)].into_iter().chain(forms).chain(longer);
    let mut holders = BTreeMap::<i64, f32>::new();
    for (at, ([first, last], strength)) in ranges.enumerate() {
        let mut rows = Vec::new();
        index.scan(&first, &last, |_, posting| {
            rows.push(posting.row);
            if rows.len() > MAX_OCCURRENCES {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })?;
        if rows.len() <= MAX_OCCURRENCES {
            for row in rows {
                let held = holders.entry(row).or_default();
                *held = held.max(strength);
            }
        } else if at == 0 {
            return Ok(None);
        }
    }
    Ok(Some(holders))
}

fn rarity(holders: usize) -> f32 {
    let (loss, at) = LOSS;
    (1.0 - loss * (holders.max(1) as f32).ln() / at.ln()).max(LEAST_RARITY)
}
