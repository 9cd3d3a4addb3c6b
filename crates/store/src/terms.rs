//! Reads the search index. The caller analyses the text, so nothing that a user types is syntax.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use rusqlite::Row;
use vouchsafe_crdt::Named;

use crate::filing::Texts;
use crate::postings::{Occurrence, Shape, block_of, rows_of};
use crate::views::Index;
use crate::{IndexedState, Memory, Result};

/// Marks the terms of earlier revisions.
pub(crate) const EARLIER: &str = "~";
/// Marks those of the journal, which may outnumber the facts a hundred to one.
pub(crate) const JOURNAL: &str = "=";
pub(crate) const NO_TERM_FOLLOWS: &str = "\u{10ffff}";

/// Whose terms are read, beside those that the facts have now.
#[derive(Clone, Copy, Debug)]
pub struct Among {
    pub journal: bool,
    pub earlier: bool,
}

impl Among {
    pub const FACTS: Self = Self { journal: false, earlier: false };

    fn marks(self) -> impl Iterator<Item = &'static str> {
        [""].into_iter()
            .chain(self.journal.then_some(JOURNAL))
            .chain(self.earlier.then_some(EARLIER))
    }
}

/// The occurrences of the terms from `first` to `last` in a block's unfiled texts.
fn unfiled_in<'t>(
    unfiled: &'t Texts,
    block: i64,
    [first, last]: [&'t str; 2],
) -> impl Iterator<Item = (&'t str, Occurrence)> {
    let shared = first.bytes().zip(last.bytes()).take_while(|(one, other)| one == other).count();
    let start = &first[..first.floor_char_boundary(shared)];
    let texts =
        unfiled.range(rows_of(block)).filter_map(|(row, text)| Some((*row, text.as_ref()?)));
    let texts = texts.filter(move |(_, text)| text.terms.contains(start));
    let all = texts.flat_map(|(row, text)| text.occurrences(row));
    all.filter(move |(term, _)| (first..=last).contains(term))
}

/// Leaves out the rows whose postings are out of date.
fn drop_unfiled(list: &mut Vec<Occurrence>, unfiled: &Texts) {
    if let (Some(first), Some(last)) = (list.first(), list.last())
        && unfiled.range(first.row..=last.row).next().is_some()
    {
        list.retain(|it| !unfiled.contains_key(&it.row));
    }
}

impl Index<'_> {
    fn blocks(&self) -> Result<std::ops::RangeInclusive<i64>> {
        let newest = self.unfiled()?.last_key_value().map_or(0, |(row, _)| block_of(*row));
        Ok(0..=self.last_block()?.max(newest))
    }

    /// A term's occurrences in one block, by row and position. It may stop once it has `enough`.
    fn occurrences(&self, block: i64, term: &str, enough: usize) -> Result<Vec<Occurrence>> {
        let (unfiled, mut all) = (self.unfiled()?, Vec::new());
        self.visit_lists(block, [term; 2], |_, mut list| {
            drop_unfiled(&mut list, &unfiled);
            all.append(&mut list);
            all.len() < enough || all.chunk_by(|one, next| one.row == next.row).count() < enough
        })?;
        all.extend(unfiled_in(&unfiled, block, [term; 2]).map(|(_, it)| it));
        all.sort_by_key(|it| it.row);
        Ok(all)
    }

    /// Shows `visit` the occurrences of the terms from `first` to `last`, some of one term at a time
    /// and the newest blocks first. It reads no more once `visit` breaks off.
    pub fn visit_postings(
        &self,
        [first, last]: [&str; 2],
        among: Among,
        mut visit: impl FnMut(&str, &[Occurrence]) -> ControlFlow<()>,
    ) -> Result<()> {
        let (unfiled, mut goes_on) = (self.unfiled()?, true);
        for mark in among.marks() {
            let range = [&*format!("{mark}{first}"), &*format!("{mark}{last}")];
            for block in self.blocks()?.rev() {
                let mut show = |term: &str, list: &[Occurrence]| {
                    goes_on = goes_on && visit(&term[mark.len()..], list).is_continue();
                    goes_on
                };
                unfiled_in(&unfiled, block, range).for_each(|(term, one)| _ = show(term, &[one]));
                self.visit_lists(block, range, |term, mut list| {
                    drop_unfiled(&mut list, &unfiled);
                    show(term, &list)
                })?;
                if !goes_on {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// A few of them may be of texts that were just removed.
    pub fn terms_from(&self, start: &str, among: Among) -> Result<Vec<String>> {
        let (unfiled, mut terms) = (self.unfiled()?, BTreeSet::new());
        for mark in (Among { earlier: false, ..among }).marks() {
            let range = [&*format!("{mark}{start}"), &*format!("{mark}{start}{NO_TERM_FOLLOWS}")];
            for block in self.blocks()? {
                let filed = self.terms_in(block, range)?;
                let waiting = unfiled_in(&unfiled, block, range).map(|(term, _)| term);
                let all = filed.iter().map(String::as_str).chain(waiting);
                terms.extend(all.map(|term| term[mark.len()..].to_owned()));
            }
        }
        Ok(terms.into_iter().collect())
    }

    /// One occurrence in each of a block's texts that hold all of these sequences, by row.
    fn holders<Term: AsRef<str>>(
        &self,
        (block, mark): (i64, &str),
        sequences: impl IntoIterator<Item = impl AsRef<[Term]>>,
    ) -> Result<Vec<Occurrence>> {
        let mut holders: Option<Vec<Occurrence>> = None;
        for sequence in sequences {
            // The last term so far, wherever those before it lead up to it.
            let mut ends: Option<Vec<Occurrence>> = None;
            for term in sequence.as_ref() {
                let term = format!("{mark}{}", term.as_ref());
                let mut found = self.occurrences(block, &term, usize::MAX)?;
                match (&ends, &holders) {
                    (Some(ends), _) => keep_met(
                        &mut found,
                        ends,
                        |it| (it.row, it.position.checked_sub(1)),
                        |it| (it.row, Some(it.position)),
                    ),
                    (None, Some(holders)) => {
                        keep_met(&mut found, holders, |it| it.row, |it| it.row)
                    }
                    (None, None) => {}
                }
                if found.is_empty() {
                    return Ok(found);
                }
                ends = Some(found);
            }
            holders = ends.or(holders);
        }
        let mut holders = holders.unwrap_or_default();
        holders.dedup_by_key(|it| it.row);
        Ok(holders)
    }

    /// The row and shape of each text that holds all of these sequences of terms, by row.
    pub fn holding(&self, sequences: &[Vec<String>], among: Among) -> Result<Vec<(i64, Shape)>> {
        let mut all = BTreeMap::new();
        for block in self.blocks()? {
            for mark in among.marks() {
                all.extend(
                    self.holders((block, mark), sequences)?.iter().map(|it| (it.row, it.shape)),
                );
            }
        }
        Ok(all.into_iter().collect())
    }

    /// The first `limit` rows that hold this term.
    pub fn some_holding(&self, term: &str, limit: usize) -> Result<Vec<i64>> {
        let mut rows = Vec::new();
        for block in self.blocks()? {
            rows.extend(self.occurrences(block, term, limit - rows.len())?.iter().map(|it| it.row));
            rows.dedup();
            if rows.len() >= limit {
                break;
            }
        }
        rows.truncate(limit);
        Ok(rows)
    }

    /// The last `limit` rows that hold all of these terms. It reads no more blocks than it must.
    pub fn last_holding(&self, terms: &[&str], limit: usize) -> Result<Vec<i64>> {
        let mut rows = Vec::new();
        for block in self.blocks()?.rev() {
            rows.extend(self.holders((block, ""), terms.chunks(1))?.iter().rev().map(|it| it.row));
            if rows.len() >= limit {
                break;
            }
        }
        rows.truncate(limit);
        Ok(rows)
    }

    /// The journal's entries that held all of these terms when the transaction began.
    pub fn entries_holding(&self, terms: &[String]) -> Result<Vec<Memory>> {
        let query = "SELECT heads, verdict FROM memories WHERE row = ? AND shelf = ?";
        let mut entries = Vec::new();
        for block in self.blocks()? {
            for holder in self.holders((block, JOURNAL), terms.chunks(1))? {
                let values = (holder.row, IndexedState::Journal.name());
                entries.extend(self.first(query, values, crate::memories::memory)?);
            }
        }
        Ok(entries)
    }

    /// How many memories are no entries of the journal.
    pub fn count_facts(&self) -> Result<usize> {
        self.write_tallies()?;
        let query = "SELECT coalesce(sum(total), 0) FROM tallies WHERE shelf != ?";
        let total = |found: &Row| Ok(found.get::<_, u32>(0)?);
        Ok(self.first(query, [IndexedState::Journal.name()], total)?.unwrap_or(0) as usize)
    }

    /// About how many texts are indexed: erased rows still count.
    pub fn indexed_rows(&self) -> Result<usize> {
        let query = "SELECT row FROM memories ORDER BY row DESC";
        Ok(self.first(query, [], |found| Ok(found.get::<_, u32>(0)?))?.unwrap_or(0) as usize)
    }
}

/// Keeps those of `found` that want a key which one of `others` has. Both are in the keys' order.
fn keep_met<Key: Ord>(
    found: &mut Vec<Occurrence>,
    others: &[Occurrence],
    wants: impl Fn(&Occurrence) -> Key,
    has: impl Fn(&Occurrence) -> Key,
) {
    let mut keys = others.iter().map(has).peekable();
    found.retain(|it| {
        let wanted = wants(it);
        while keys.next_if(|key| *key < wanted).is_some() {}
        keys.peek() == Some(&wanted)
    });
}

#[cfg(test)]
mod tests;
