//! The FTS5 index of terms. The caller analyses the text, so no query syntax is ever involved.
//!
//! An entry's rowid is the memory's row with the number of its terms in the low bits. Ranking
//! needs both for every match, and so gets them without reading another table.

use rusqlite::{Row, params};

use crate::database::text;
use crate::{Result, Transaction};

const LENGTH_BITS: u32 = 12;
const MAX_LENGTH: i64 = (1 << LENGTH_BITS) - 1;
/// Marks a term that only an earlier revision holds.
const EARLIER: char = '~';

fn entries_of(row: i64) -> [i64; 2] {
    [row << LENGTH_BITS, row << LENGTH_BITS | MAX_LENGTH]
}

fn posting(found: &Row) -> Result<(i64, u16)> {
    let entry: i64 = found.get(0)?;
    Ok((entry >> LENGTH_BITS, (entry & MAX_LENGTH) as u16))
}

impl Transaction<'_> {
    pub fn put_terms(&self, row: i64, terms: &[String], earlier: &[String]) -> Result<()> {
        let marked = earlier.iter().map(|term| format!("{EARLIER}{term}"));
        let indexed = terms.iter().cloned().chain(marked).collect::<Vec<_>>().join(" ");
        let query = "SELECT terms FROM search WHERE rowid BETWEEN ? AND ?";
        match self.first(query, entries_of(row), |found| Ok(text(found, 0)? == indexed))? {
            Some(true) => return Ok(()),
            Some(false) => self.remove_terms(row)?,
            None => {}
        }
        let entry = row << LENGTH_BITS | (terms.len() as i64).min(MAX_LENGTH);
        self.execute("INSERT INTO search (rowid, terms) VALUES (?, ?)", params![entry, indexed])
    }

    pub(crate) fn remove_terms(&self, row: i64) -> Result<()> {
        self.execute("DELETE FROM search WHERE rowid BETWEEN ? AND ?", entries_of(row))
    }

    /// The row and length of a text for each occurrence of `term`, in order of row.
    pub fn postings(&self, term: &str, with_earlier: bool) -> Result<Vec<(i64, u16)>> {
        let occurrences =
            |term: &str| self.all("SELECT doc FROM postings WHERE term = ?", [term], posting);
        let mut postings = occurrences(term)?;
        if with_earlier {
            postings.extend(occurrences(&format!("{EARLIER}{term}"))?);
            postings.sort_unstable();
        }
        Ok(postings)
    }

    /// Like [`Transaction::postings`], for every term that starts with `prefix`.
    pub fn postings_from(&self, prefix: &str) -> Result<Vec<(i64, u16)>> {
        let query = "SELECT doc FROM postings WHERE term BETWEEN ? AND ?";
        let mut postings = self.all(query, [prefix, &format!("{prefix}{}", char::MAX)], posting)?;
        postings.sort_unstable();
        Ok(postings)
    }

    /// About how many texts are indexed: erased rows still count.
    pub fn indexed_rows(&self) -> Result<usize> {
        let query = "SELECT row FROM memories ORDER BY row DESC";
        Ok(self.first(query, [], |found| Ok(found.get::<_, u32>(0)?))?.unwrap_or(0) as usize)
    }

    /// FTS5 keeps deleted terms in its segments, and their prefixes in its directory.
    pub(crate) fn rebuild_search_index(&self) -> Result<()> {
        self.execute("INSERT INTO search (search) VALUES ('rebuild')", [])
    }
}
