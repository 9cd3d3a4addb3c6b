//! Where each term occurs, as lists in an ordinary table.
//!
//! Rows are filed in blocks, so that new ones touch only the last block's pages however large the
//! vault, and removing one reads only its own block.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use rusqlite::{Row, params};

use crate::database::{blob, text};
use crate::views::Sql;
use crate::{Result, StoreError};

const ROWS_IN_A_BLOCK: i64 = 1 << 13;
/// So that a list fits in its page. SQLite reads all of a longer record to compare its key.
const OCCURRENCES_IN_A_LIST: usize = 128;

pub(crate) const TABLES: &str = "
    CREATE TABLE postings (
        block INTEGER,
        term TEXT,
        first_row INTEGER,
        occurrences BLOB NOT NULL,
        PRIMARY KEY (block, term, first_row)
    ) STRICT, WITHOUT ROWID;
";

/// What ranking needs of each text that matches, without reading another table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    pub words: u16,
    pub is_question: bool,
}

impl Shape {
    pub(crate) fn packed(self) -> u32 {
        u32::from(self.words) << 1 | u32::from(self.is_question)
    }

    pub(crate) fn unpacked(packed: u32) -> Self {
        Self { words: (packed >> 1) as u16, is_question: packed & 1 == 1 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Occurrence {
    pub row: i64,
    pub shape: Shape,
    /// Among the terms of its text.
    pub(crate) position: u32,
}

pub(crate) fn block_of(row: i64) -> i64 {
    row / ROWS_IN_A_BLOCK
}

pub(crate) fn rows_of(block: i64) -> Range<i64> {
    block * ROWS_IN_A_BLOCK..(block + 1) * ROWS_IN_A_BLOCK
}

fn damaged(_: postcard::Error) -> StoreError {
    StoreError::Damaged("the search index cannot be read".into())
}

/// Three of postcard's varints for each: the rows since the last, the shape and the position.
fn encoded(list: &[Occurrence]) -> Result<Vec<u8>> {
    let mut last = list[0].row;
    list.iter().try_fold(Vec::with_capacity(4 * list.len()), |bytes, it| {
        let rows_on = (it.row - std::mem::replace(&mut last, it.row)) as u32;
        postcard::to_extend(&[rows_on, it.shape.packed(), it.position], bytes).map_err(damaged)
    })
}

/// Of a row that has `term, first_row, occurrences`.
fn decoded(found: &Row) -> Result<Vec<Occurrence>> {
    let (mut row, mut bytes): (i64, _) = (found.get(1)?, blob(found, 2)?);
    let mut list = Vec::with_capacity(bytes.len() / 3);
    while !bytes.is_empty() {
        let [rows_on, shape, position];
        ([rows_on, shape, position], bytes) = match *bytes {
            // Nearly all numbers take one byte.
            [one @ ..0x80, two @ ..0x80, three @ ..0x80, ref rest @ ..] => {
                ([one, two, three].map(u32::from), rest)
            }
            _ => postcard::take_from_bytes(bytes).map_err(damaged)?,
        };
        row = row.saturating_add(rows_on.into());
        list.push(Occurrence { row, shape: Shape::unpacked(shape), position });
    }
    Ok(list)
}

impl Sql<'_> {
    pub(crate) fn last_block(&self) -> Result<i64> {
        let query = "SELECT block FROM postings ORDER BY block DESC";
        if self.last_block.get().is_none() {
            self.last_block.set(self.first(query, [], |found| Ok(found.get(0)?))?.or(Some(0)));
        }
        Ok(self.last_block.get().unwrap_or(0))
    }

    /// Shows `visit` a block's lists of the terms from `first` to `last`, by term and then by row,
    /// for as long as it returns true.
    pub(crate) fn visit_lists(
        &self,
        block: i64,
        [first, last]: [&str; 2],
        mut visit: impl FnMut(&str, Vec<Occurrence>) -> bool,
    ) -> Result<()> {
        let query = "SELECT term, first_row, occurrences FROM postings
                     WHERE block = ? AND term BETWEEN ? AND ? ORDER BY term, first_row";
        let mut statement = self.sql.prepare_cached(query)?;
        let mut lists = statement.query(params![block, first, last])?;
        while let Some(found) = lists.next()?
            && visit(text(found, 0)?, decoded(found)?)
        {}
        Ok(())
    }

    pub(crate) fn terms_in(&self, block: i64, [first, last]: [&str; 2]) -> Result<Vec<String>> {
        let query = "SELECT DISTINCT term FROM postings WHERE block = ? AND term BETWEEN ? AND ?";
        self.all(query, params![block, first, last], |found| Ok(found.get(0)?))
    }

    /// Takes out every occurrence in these rows, which are sorted and of one block.
    pub(crate) fn remove_postings(&self, block: i64, rows: &[i64]) -> Result<()> {
        let Some(last) = rows.last() else { return Ok(()) };
        let query = "SELECT term, first_row, occurrences FROM postings
                     WHERE block = ? AND first_row <= ?";
        let changed = self.all(query, [block, *last], |found| {
            let mut list = decoded(found)?;
            let before = list.len();
            list.retain(|it| it.row < rows[0] || rows.binary_search(&it.row).is_err());
            if list.len() == before {
                return Ok(None);
            }
            Ok(Some((text(found, 0)?.to_owned(), found.get(1)?, list)))
        })?;
        let replace = |(term, was, list): (String, _, Vec<_>)| {
            self.replace_list(block, &term, Some(was), &list)
        };
        changed.into_iter().flatten().try_for_each(replace)
    }

    /// Adds the occurrences in texts of one block, by row. None of those texts may have postings.
    pub(crate) fn add_postings<'t>(
        &self,
        block: i64,
        occurrences: impl Iterator<Item = (&'t str, Occurrence)>,
    ) -> Result<()> {
        let mut by_term = HashMap::<_, Vec<_>>::new();
        for (term, occurrence) in occurrences {
            by_term.entry(term).or_default().push(occurrence);
        }
        let query = "SELECT term, first_row, occurrences FROM postings
                     WHERE block = ? AND term = ? AND first_row <= ? ORDER BY first_row DESC";
        for (term, mut new) in BTreeMap::from_iter(by_term) {
            // From the last row back, each goes into the list that begins before it.
            while let Some(last) = new.last() {
                let read = |found: &Row| Ok((found.get(1)?, decoded(found)?));
                let (was, mut list) =
                    self.first(query, params![block, term, last.row], read)?.unzip();
                let list = list.get_or_insert_default();
                list.extend(new.drain(new.partition_point(|it| Some(it.row) < was)..));
                list.sort_by_key(|it| it.row);
                self.replace_list(block, term, was, list)?;
            }
        }
        Ok(())
    }

    /// A long list is split, but never within a row, whose number would then begin two.
    fn replace_list(
        &self,
        block: i64,
        term: &str,
        was: Option<i64>,
        mut list: &[Occurrence],
    ) -> Result<()> {
        if let Some(was) = was.filter(|was| list.first().is_none_or(|it| it.row != *was)) {
            let delete = "DELETE FROM postings WHERE block = ? AND term = ? AND first_row = ?";
            self.execute(delete, params![block, term, was])?;
        }
        while let Some(last) = list.get(OCCURRENCES_IN_A_LIST - 1).or(list.last()) {
            let (part, rest) = list.split_at(list.partition_point(|it| it.row <= last.row));
            let values = params![block, term, part[0].row, encoded(part)?];
            self.execute("REPLACE INTO postings VALUES (?, ?, ?, ?)", values)?;
            list = rest;
        }
        Ok(())
    }
}
