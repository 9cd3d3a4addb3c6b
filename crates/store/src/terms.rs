//! The FTS5 index of terms. The caller analyses the text, so nothing that a user types is syntax.
//!
//! An entry's rowid is the memory's row with its [`Shape`] in the low bits. Ranking
//! needs both for every match, and so gets them without reading another table.

use std::ops::ControlFlow;

use rusqlite::{Row, params};
use vouchsafe_crdt::Named;

use crate::database::text;
use crate::views::{Index, Sql};
use crate::{Database, IndexedState, Memory, Mode, Result, Store};

const SHAPE_BITS: u32 = 12;
const IS_QUESTION: i64 = 1 << (SHAPE_BITS - 1);
const MAX_WORDS: i64 = IS_QUESTION - 1;
/// Marks the terms of earlier revisions.
const EARLIER: &str = "~";
/// Marks those of the journal, which may outnumber the facts a hundred to one.
const JOURNAL: &str = "=";

/// So many rows are indexed anew before any writer has waited long.
const QUICKLY_REBUILT: usize = 2000;
const PAGES_MERGED_AT_ONCE: i64 = 200;

pub(crate) const TABLES: &str = "
    CREATE VIRTUAL TABLE search USING fts5 (
        terms, tokenize = \"ascii tokenchars '~=!#%+.'\", columnsize = 0
    );
    CREATE VIRTUAL TABLE vocabulary USING fts5vocab (search, row);
    CREATE VIRTUAL TABLE postings USING fts5vocab (search, instance);
";

#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub words: u16,
    pub is_question: bool,
}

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

pub(crate) struct IndexedText {
    rowid: i64,
    text: String,
}

fn entries_of(row: i64) -> [i64; 2] {
    [row << SHAPE_BITS, row << SHAPE_BITS | IS_QUESTION | MAX_WORDS]
}

fn quoted(mark: &str, term: &str) -> String {
    format!("\"{mark}{}\"", term.replace('"', "\"\""))
}

fn posting(found: &Row) -> Result<(i64, Shape)> {
    let entry: i64 = found.get(0)?;
    let shape = Shape { words: (entry & MAX_WORDS) as u16, is_question: entry & IS_QUESTION != 0 };
    Ok((entry >> SHAPE_BITS, shape))
}

impl Store<'_> {
    /// Takes effect at the commit. FTS5 writes out a segment whenever another table's statement
    /// opens a savepoint, so a batch is far cheaper with all of its terms written together.
    pub fn put_terms(
        &self,
        row: i64,
        shape: Shape,
        is_of_the_journal: bool,
        terms: &[String],
        earlier: &[String],
    ) {
        let mark = if is_of_the_journal { JOURNAL } else { "" };
        let present = terms.iter().map(|term| format!("{mark}{term}"));
        let marked = earlier.iter().map(|term| format!("{EARLIER}{term}"));
        let text = present.chain(marked).collect::<Vec<_>>().join(" ");
        let flag = if shape.is_question { IS_QUESTION } else { 0 };
        let rowid = row << SHAPE_BITS | flag | i64::from(shape.words).min(MAX_WORDS);
        self.pending_terms.borrow_mut().insert(row, Some(IndexedText { rowid, text }));
    }

    pub(crate) fn remove_terms(&self, row: i64) {
        self.pending_terms.borrow_mut().insert(row, None);
    }
}

impl Database {
    /// Takes deleted terms out of the index. FTS5 keeps them in its segments, and their prefixes in
    /// its directory, until all segments are merged into one on its last level.
    pub(crate) fn purge_search_index(&mut self) -> Result<()> {
        let store = self.begin(Mode::Write)?;
        if store.index().indexed_rows()? <= QUICKLY_REBUILT {
            store.execute("INSERT INTO search (search) VALUES ('rebuild')", [])?;
            return store.commit();
        }
        store.execute("INSERT INTO search (search, rank) VALUES ('usermerge', 2)", [])?;
        store.commit()?;
        // Segments are moved to the last level only if they are on several. So each level is left
        // with one, and a small one is added on the first.
        self.merge_segments(PAGES_MERGED_AT_ONCE)?;
        let store = self.begin(Mode::Write)?;
        store.execute("INSERT INTO search (rowid, terms) VALUES (0, '~')", [])?;
        store.execute("DELETE FROM search WHERE rowid = 0", [])?;
        store.commit()?;
        self.merge_segments(-PAGES_MERGED_AT_ONCE)
    }

    /// A negative number of `pages` begins a merge of all segments.
    fn merge_segments(&mut self, mut pages: i64) -> Result<()> {
        loop {
            let store = self.begin(Mode::Write)?;
            let before = store.sql.total_changes();
            store.execute("INSERT INTO search (search, rank) VALUES ('merge', ?)", [pages])?;
            let has_merged = store.sql.total_changes() - before >= 2;
            store.commit()?;
            if !has_merged {
                return Ok(());
            }
            pages = pages.abs();
        }
    }
}

impl Sql<'_> {
    pub(crate) fn write_terms(&self) -> Result<()> {
        for (row, entry) in self.pending_terms.take() {
            let query = "SELECT terms FROM search WHERE rowid BETWEEN ? AND ?";
            let is_same =
                |found: &Row| Ok(Some(text(found, 0)?) == entry.as_ref().map(|e| e.text.as_str()));
            match self.first(query, entries_of(row), is_same)? {
                Some(true) => continue,
                Some(false) => {
                    self.execute("DELETE FROM search WHERE rowid BETWEEN ? AND ?", entries_of(row))?
                }
                None => {}
            }
            if let Some(IndexedText { rowid, text }) = entry {
                self.execute(
                    "INSERT INTO search (rowid, terms) VALUES (?, ?)",
                    params![rowid, text],
                )?;
            }
        }
        Ok(())
    }
}

impl Index<'_> {
    /// Shows `visit` each occurrence of the terms from `first` to `last`, with the row and shape
    /// of its text, until it breaks off. They come by term and then by row.
    pub fn visit_postings(
        &self,
        [first, last]: [&str; 2],
        among: Among,
        mut visit: impl FnMut(&str, (i64, Shape)) -> ControlFlow<()>,
    ) -> Result<()> {
        let query = match first == last {
            true => "SELECT doc, term FROM postings WHERE term = ?2",
            false => "SELECT doc, term FROM postings WHERE term BETWEEN ?1 AND ?2",
        };
        let mut statement = self.sql.prepare_cached(query)?;
        for mark in among.marks() {
            let mut rows = statement.query([format!("{mark}{first}"), format!("{mark}{last}")])?;
            while let Some(found) = rows.next()? {
                let term = text(found, 1)?.strip_prefix(mark).unwrap_or_default();
                if visit(term, posting(found)?).is_break() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    pub fn terms_from(&self, start: &str, among: Among) -> Result<Vec<String>> {
        let query = "SELECT term FROM vocabulary WHERE term BETWEEN ? AND ?";
        let mut terms = Vec::new();
        for mark in (Among { earlier: false, ..among }).marks() {
            let range = [format!("{mark}{start}"), format!("{mark}{start}{}", char::MAX)];
            let bare = |found: &Row| Ok(text(found, 0)?.strip_prefix(mark).map(String::from));
            terms.extend(self.all(query, range, bare)?.into_iter().flatten());
        }
        terms.sort();
        terms.dedup();
        Ok(terms)
    }

    /// The row and shape of each text that holds all of these sequences of terms, by row.
    pub fn holding(&self, sequences: &[Vec<String>], among: Among) -> Result<Vec<(i64, Shape)>> {
        let all_marked = |mark: &str| {
            let quoted = |term: &String| quoted(mark, term);
            let phrase = |terms: &Vec<_>| terms.iter().map(quoted).collect::<Vec<_>>().join(" + ");
            sequences.iter().map(phrase).collect::<Vec<_>>().join(" AND ")
        };
        let sought = among.marks().map(all_marked).collect::<Vec<_>>().join(" OR ");
        self.all("SELECT rowid FROM search WHERE search MATCH ? ORDER BY rowid", [sought], posting)
    }

    /// Up to `limit` rows that hold this term. Reading from the first costs least.
    pub fn some_holding(&self, term: &str, limit: u32) -> Result<Vec<i64>> {
        let query = "SELECT rowid FROM search WHERE search MATCH ? LIMIT ?";
        self.all(query, params![quoted("", term), limit], |found| Ok(posting(found)?.0))
    }

    /// The last `limit` rows that hold all of these terms. It reads no further than it must.
    pub fn last_holding(&self, terms: &[&str], limit: u32) -> Result<Vec<i64>> {
        let sought = Vec::from_iter(terms.iter().map(|term| quoted("", term))).join(" AND ");
        let query = "SELECT rowid FROM search WHERE search MATCH ? ORDER BY rowid DESC LIMIT ?";
        self.all(query, params![sought, limit], |found| Ok(posting(found)?.0))
    }

    /// The journal's entries that held all of these terms when the transaction began.
    pub fn entries_holding(&self, terms: &[String]) -> Result<Vec<Memory>> {
        let sought = Vec::from_iter(terms.iter().map(|term| quoted(JOURNAL, term))).join(" AND ");
        let query = "SELECT heads, verdict FROM search CROSS JOIN memories
                     ON row = search.rowid >> ? WHERE search MATCH ? AND shelf = ?";
        let values = params![SHAPE_BITS, sought, IndexedState::Journal.name()];
        self.all(query, values, crate::memories::memory)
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
