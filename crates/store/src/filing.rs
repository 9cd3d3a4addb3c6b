//! Writes texts into the search index. The caller analyses them.
//!
//! Filing one text would write a page for each of its terms. So it waits in `unfiled`, where every
//! search reads it in place of its postings, until there are enough to file together.

use std::collections::BTreeMap;
use std::rc::Rc;

use rusqlite::{Row, params};

use crate::postings::{Occurrence, Shape, block_of};
use crate::terms::{EARLIER, JOURNAL, NO_TERM_FOLLOWS};
use crate::views::Sql;
use crate::{Database, Mode, Result, Store};

const MOST_UNFILED: usize = 32;
const MOST_UNFILED_BYTES: usize = 32 << 10;

pub(crate) const TABLES: &str = "
    CREATE TABLE unfiled (row INTEGER PRIMARY KEY, shape INTEGER, terms TEXT) STRICT;
    CREATE TABLE filed (row INTEGER PRIMARY KEY, hash INTEGER NOT NULL) STRICT;
";

/// By row. Nothing stands for a removal.
pub(crate) type Texts = BTreeMap<i64, Option<IndexedText>>;

#[derive(Clone, PartialEq)]
pub struct IndexedText {
    shape: Shape,
    /// Each is followed by a space.
    pub(crate) terms: String,
}

impl IndexedText {
    pub fn new(
        shape: Shape,
        is_of_the_journal: bool,
        terms: &[String],
        earlier: &[String],
    ) -> Self {
        let mark = if is_of_the_journal { JOURNAL } else { "" };
        let present = terms.iter().flat_map(|term| [mark, term, " "]);
        let mut terms =
            String::from_iter(present.chain(earlier.iter().flat_map(|it| [EARLIER, it, " "])));
        // With no posting at all, it could not be told from one that was lost.
        terms.extend(terms.is_empty().then_some(' '));
        Self { shape, terms }
    }

    fn hash(&self) -> i64 {
        let mut hasher = blake3::Hasher::new();
        hasher.update(&self.shape.packed().to_le_bytes()).update(self.terms.as_bytes());
        let hash = hasher.finalize();
        i64::from_le_bytes(std::array::from_fn(|at| hash.as_bytes()[at]))
    }

    pub(crate) fn occurrences(&self, row: i64) -> impl Iterator<Item = (&str, Occurrence)> {
        let occurrence =
            move |(position, term)| (term, Occurrence { row, shape: self.shape, position });
        (0..).zip(self.terms.split_terminator(' ')).map(occurrence)
    }
}

impl Store<'_> {
    /// Takes effect at the commit.
    pub fn put_terms(&self, row: i64, text: IndexedText) {
        self.pending_terms.borrow_mut().insert(row, Some(text));
    }

    pub(crate) fn remove_terms(&self, row: i64) {
        self.pending_terms.borrow_mut().insert(row, None);
    }
}

impl Database {
    /// Takes the terms of removed and changed texts out of the index.
    pub(crate) fn purge_search_index(&mut self) -> Result<()> {
        let store = self.begin(Mode::Write)?;
        store.file(&*store.unfiled()?)?;
        store.commit()
    }
}

impl Sql<'_> {
    /// As they were when the transaction began.
    pub(crate) fn unfiled(&self) -> Result<Rc<Texts>> {
        if let Some(known) = &*self.unfiled.borrow() {
            return Ok(known.clone());
        }
        let read = |found: &Row| {
            let shape = found.get::<_, Option<u32>>(1)?.map(Shape::unpacked);
            let text = shape.zip(found.get(2)?).map(|(shape, terms)| IndexedText { shape, terms });
            Ok((found.get(0)?, text))
        };
        let texts =
            Texts::from_iter(self.all("SELECT row, shape, terms FROM unfiled", [], read)?);
        Ok(self.unfiled.borrow_mut().insert(texts.into()).clone())
    }

    pub(crate) fn clear_index_cache(&self) {
        self.unfiled.take();
        self.last_block.take();
    }

    fn filed_hash(&self, row: i64) -> Result<Option<i64>> {
        self.first("SELECT hash FROM filed WHERE row = ?", [row], |found| Ok(found.get(0)?))
    }

    pub(crate) fn write_terms(&self) -> Result<()> {
        let mut changed = Texts::new();
        for (row, text) in self.pending_terms.take() {
            let is_same = match self.unfiled()?.get(&row) {
                Some(waiting) => *waiting == text,
                None => self.filed_hash(row)? == text.as_ref().map(IndexedText::hash),
            };
            changed.extend((!is_same).then_some((row, text)));
        }
        if changed.is_empty() {
            return Ok(());
        }
        let unfiled = self.unfiled()?;
        let all = || unfiled.values().chain(changed.values());
        let bytes: usize = all().flatten().map(|text| text.terms.len()).sum();
        if all().count() > MOST_UNFILED || bytes > MOST_UNFILED_BYTES {
            return self.file(&Texts::clone(&unfiled).into_iter().chain(changed).collect());
        }
        changed.iter().try_for_each(|(row, text)| {
            let (shape, terms) = text.as_ref().map(|it| (it.shape.packed(), &it.terms)).unzip();
            self.execute("REPLACE INTO unfiled VALUES (?, ?, ?)", params![row, shape, terms])
        })
    }

    /// `texts` must hold all that is unfiled.
    fn file(&self, texts: &Texts) -> Result<()> {
        let texts = Vec::from_iter(texts);
        for texts in texts.chunk_by(|one, next| block_of(*one.0) == block_of(*next.0)) {
            let (block, mut outdated) = (block_of(*texts[0].0), Vec::new());
            for &(&row, text) in texts {
                outdated.extend(self.filed_hash(row)?.map(|_| row));
                match text {
                    Some(text) => {
                        self.execute("REPLACE INTO filed VALUES (?, ?)", [row, text.hash()])
                    }
                    None => self.execute("DELETE FROM filed WHERE row = ?", [row]),
                }?;
            }
            self.remove_postings(block, &outdated)?;
            let present = texts.iter().filter_map(|(row, text)| Some((**row, text.as_ref()?)));
            self.add_postings(block, present.flat_map(|(row, text)| text.occurrences(row)))?;
        }
        self.clear_index_cache();
        self.execute("DELETE FROM unfiled", [])
    }

    /// Whether the postings, put together again, are the texts that were filed.
    pub(crate) fn postings_are_whole(&self) -> Result<bool> {
        let mut hashes = Vec::new();
        for block in 0..=self.last_block()? {
            let mut all = Vec::new();
            self.visit_lists(block, ["", NO_TERM_FOLLOWS], |term, list| {
                let term = Rc::<str>::from(term);
                all.extend(list.into_iter().map(|it| (it, term.clone())));
                true
            })?;
            all.sort_by_key(|(it, _)| (it.row, it.position));
            for text in all.chunk_by(|one, next| one.0.row == next.0.row) {
                let Occurrence { row, shape, .. } = text[0].0;
                let terms = text.iter().flat_map(|(_, term)| [term, " "]).collect();
                hashes.push((row, IndexedText { shape, terms }.hash()));
            }
        }
        let query = "SELECT row, hash FROM filed ORDER BY row";
        Ok(hashes == self.all(query, [], |found| Ok(found.try_into()?))?)
    }
}
