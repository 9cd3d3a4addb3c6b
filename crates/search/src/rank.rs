//! BM25 over the index's postings.
//!
//! FTS5's own `bm25()` reads each match's length from another table, and gives no weight to a word
//! that half the texts hold, which in a young vault is most words.

use std::collections::BinaryHeap;

const TERM_SATURATION: f32 = 1.2;
const LENGTH_WEIGHT: f32 = 0.5;

/// One occurrence of a term.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Posting {
    pub row: i64,
    /// How many terms the text has.
    pub length: u16,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub row: i64,
    /// From 0 to 1: about the share of the query's weight that the text holds.
    pub relevance: f32,
}

/// The rows with at least `terms_needed` of the terms, best first, then newest first. `postings`
/// has a list for each term, in order of row; `rows` is how many texts the index holds.
pub fn rank(
    postings: &[Vec<Posting>],
    rows: usize,
    terms_needed: usize,
) -> impl Iterator<Item = Hit> + use<> {
    let all = || postings.iter().flatten();
    let mean_length = all().map(|p| f32::from(p.length)).sum::<f32>() / all().count().max(1) as f32;

    let mut scores = Vec::new();
    let mut query_weight = 0.0;
    for list in postings {
        let texts = || list.chunk_by(|a, b| a.row == b.row);
        let holders = texts().count() as f32;
        let weight = (1.0 + ((rows as f32 - holders).max(0.0) + 0.5) / (holders + 0.5)).ln();
        query_weight += weight;
        scores.extend(texts().map(|occurrences| {
            let (count, Posting { row, length }) = (occurrences.len() as f32, occurrences[0]);
            let size =
                1.0 - LENGTH_WEIGHT + LENGTH_WEIGHT * f32::from(length) / mean_length.max(1.0);
            (row, weight * count * (TERM_SATURATION + 1.0) / (count + TERM_SATURATION * size))
        }));
    }
    scores.sort_by_key(|(row, _)| *row);

    // Callers take only the first few, so a heap saves sorting the rest. The bits of positive
    // floats sort as the floats do.
    let mut best: BinaryHeap<(u32, i64)> = scores
        .chunk_by(|a, b| a.0 == b.0)
        .filter(|terms| terms.len() >= terms_needed)
        .map(|terms| (terms.iter().map(|(_, score)| score).sum::<f32>().to_bits(), terms[0].0))
        .collect();
    std::iter::from_fn(move || {
        let (score, row) = best.pop()?;
        Some(Hit { row, relevance: (f32::from_bits(score) / query_weight).min(1.0) })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn list(rows: &[(i64, u16)]) -> Vec<Posting> {
        rows.iter().map(|&(row, length)| Posting { row, length }).collect()
    }

    fn order(postings: &[Vec<Posting>], terms_needed: usize) -> Vec<i64> {
        rank(postings, 10, terms_needed).map(|hit| hit.row).collect()
    }

    #[test]
    fn more_terms_then_rarer_terms_then_newer_rows_come_first() {
        let postings = [list(&[(1, 5), (2, 5), (3, 5), (4, 5)]), list(&[(2, 5), (5, 5)])];
        assert_eq!(order(&postings, 1), [2, 5, 4, 3, 1]);
        assert_eq!(order(&postings, 2), [2]);
    }

    #[test]
    fn a_short_text_beats_a_long_one() {
        assert_eq!(order(&[list(&[(1, 4), (2, 90)])], 1), [1, 2]);
    }

    #[test]
    fn the_only_text_in_a_vault_is_fully_relevant() {
        let hits: Vec<_> = rank(&[list(&[(1, 5)])], 1, 1).collect();
        assert!(hits[0].relevance > 0.99, "{hits:?}");
    }
}
