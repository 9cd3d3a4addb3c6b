//! Finds the facts nearest to one. It is part of every store, so it reads a bounded part of the
//! index, whatever the size of the vault.

use std::collections::HashMap;

use vouchsafe_crdt::Revision;
use vouchsafe_search::Statement;
use vouchsafe_store::{FilterRow, Memory, Relation};

use crate::Result;
use crate::recall::Similarities;
use crate::tx::Transaction;

const MAX_TERMS: usize = 12;
/// A word that this many memories hold is common, and is looked up only together with others.
const HOLDERS_READ: usize = 32;
/// A fact opens with what it is about.
const COMMON_TERMS_TOGETHER: usize = 3;
/// One shared word makes two facts near if no more memories than this hold it.
const HOLDERS_OF_A_RARE_WORD: usize = 12;
const ROWS_FILTERED: usize = 64;
const FACTS_COMPARED: usize = 8;
/// The cosine at which facts with no word in common are near.
const NEAR_IN_MEANING: f32 = 0.24;
/// What a cosine of 1 counts for, beside 1 for holding all of a fact's words.
const WEIGHT_OF_MEANING: f32 = 1.5;
/// An update is about the nearest fact, or about one that scores this share of it.
const CLOSE_SECOND: f32 = 0.75;

/// A memory near some fact, and how the newer of the two bears on the older.
pub(crate) struct Near {
    pub memory: Memory,
    pub relation: Relation,
    /// Whether the two are alike enough to be a pair that nobody has looked at.
    pub is_close: bool,
}

/// A word of the fact.
struct Term<'a> {
    text: &'a str,
    /// The rows that hold it: all of them, unless it is common.
    rows: Vec<i64>,
}

impl Term<'_> {
    fn is_common(&self) -> bool {
        self.rows.len() >= HOLDERS_READ
    }

    fn weight(&self) -> f32 {
        (1.0 + 2.0 * HOLDERS_READ as f32 / self.rows.len().max(2) as f32).ln()
    }
}

impl Transaction<'_> {
    /// The wanted memories that are near `of`, nearest first. `is_newer` tells which of them
    /// came after it.
    pub(crate) fn near(
        &self,
        of: &Memory,
        meaning: Option<&Similarities>,
        mut wanted: impl FnMut(&FilterRow) -> bool,
        is_newer: impl Fn(&Revision) -> bool,
    ) -> Result<Vec<Near>> {
        let own = Statement::of(&of.heads.principal().content.fact);
        let read = |text| Ok(Term { text, rows: self.index().some_holding(text, HOLDERS_READ)? });
        let terms =
            own.terms().into_iter().take(MAX_TERMS).map(read).collect::<Result<Vec<_>>>()?;
        let cosine = |row| meaning.and_then(|all| all.of(row));

        let (mut scored, mut compared) = (Vec::new(), 0);
        for row in self.rows_near(&terms, meaning)?.into_iter().take(ROWS_FILTERED) {
            // The service may have measured a memory that was forgotten since.
            if self.index().filter_row(row).is_ok_and(|row| wanted(&row)) {
                compared += 1;
                let memory = self.index().memory_at(row)?;
                if memory.heads.id() != of.heads.id()
                    && let other = Statement::of(&memory.heads.principal().content.fact)
                    && let Some(score) = score(&terms, (row, &other), cosine(row))
                {
                    let relation = match is_newer(memory.heads.principal()) {
                        true => other.relation_to(&own, cosine(row)),
                        false => own.relation_to(&other, cosine(row)),
                    };
                    scored.push((score, memory, relation, own.is_close_to(&other, cosine(row))));
                }
            }
            if compared == FACTS_COMPARED {
                break;
            }
        }
        scored.sort_by(|one, other| other.0.total_cmp(&one.0));
        let least = scored.first().map_or(0.0, |(best, ..)| best * CLOSE_SECOND);
        let near = |(score, memory, relation, is_close)| {
            let relation = match relation {
                vouchsafe_search::Relation::Updates if score >= least => Relation::Updates,
                vouchsafe_search::Relation::Same if score >= least => Relation::Same,
                _ => Relation::Similar,
            };
            Near { memory, relation, is_close }
        };
        Ok(scored.into_iter().map(near).collect())
    }

    /// Best first, by what the index alone can tell.
    fn rows_near(&self, terms: &[Term], meaning: Option<&Similarities>) -> Result<Vec<i64>> {
        let mut scores = HashMap::<i64, f32>::new();
        let whole: f32 = terms.iter().map(Term::weight).sum();
        let mut add = |rows: &[i64], weight: f32| {
            rows.iter().for_each(|row| *scores.entry(*row).or_default() += weight / whole);
        };
        let (common, rare): (Vec<_>, Vec<_>) = terms.iter().partition(|term| term.is_common());
        rare.iter().for_each(|term| add(&term.rows, term.weight()));
        let together = &common[..common.len().min(COMMON_TERMS_TOGETHER)];
        if together.len() > 1 && common.len() > rare.len() {
            let texts = Vec::from_iter(together.iter().map(|term| term.text));
            let weight = together.iter().map(|term| term.weight()).sum();
            add(&self.index().last_holding(&texts, HOLDERS_READ)?, weight);
        }
        if let Some(all) = meaning {
            for row in 0..self.index().indexed_rows()? as i64 + 1 {
                if let Some(cosine) = all.of(row).filter(|cosine| *cosine >= NEAR_IN_MEANING) {
                    *scores.entry(row).or_default() += WEIGHT_OF_MEANING * cosine;
                }
            }
        }
        let mut rows = Vec::from_iter(scores);
        rows.sort_unstable_by(|one, other| other.1.total_cmp(&one.1).then(other.0.cmp(&one.0)));
        Ok(rows.into_iter().map(|(row, _)| row).collect())
    }
}

/// Nothing, if the two share too little to be shown together.
fn score(terms: &[Term], (row, other): (i64, &Statement), cosine: Option<f32>) -> Option<f32> {
    // The index also knows its subject, topic and tags.
    let is_shared =
        |term: &&Term| other.holds(term.text) || !term.is_common() && term.rows.contains(&row);
    let shared = Vec::from_iter(terms.iter().filter(is_shared));
    let is_near_by_words = match shared[..] {
        [] => false,
        [only] => only.rows.len() <= HOLDERS_OF_A_RARE_WORD || terms.len() <= 2,
        _ => true,
    };
    let whole: f32 = terms.iter().map(Term::weight).sum();
    let share = shared.iter().map(|term| term.weight()).sum::<f32>() / whole.max(f32::EPSILON);
    // A long fact shares words with many.
    let focus = (shared.len() as f32 / other.terms().len().max(1) as f32).powf(0.3);
    let is_near = is_near_by_words || cosine.is_some_and(|cosine| cosine >= NEAR_IN_MEANING);
    is_near.then(|| share * focus + WEIGHT_OF_MEANING * cosine.unwrap_or(0.0).max(0.0))
}
