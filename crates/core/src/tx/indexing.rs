//! What the search index holds of a memory, and how ranking reads it.

use std::ops::ControlFlow;

use vouchsafe_crdt::{Content, DAY, Heads, Millis, Revision};
use vouchsafe_search::{Index, NEIGHBOURS, Neighbours, Posting};
use vouchsafe_store::{Among, Occurrence, Place, Shape, StoreError, views};

use super::Transaction;
use super::analysis::Text;
use crate::Result;

/// Memories written further apart than this are not of one conversation.
const PAUSE: Millis = 15 * 60 * 1000;
/// A position is the time of writing, and then the ordinal among those written at once.
const ORDINALS: i64 = 1 << 14;

impl Transaction<'_> {
    pub(super) fn add_to_index(
        &self,
        row: i64,
        heads: &Heads,
        revisions: &[&Revision],
    ) -> Result<()> {
        self.analysis.borrow_mut().add(row, Text::of(heads, revisions), &self.store);
        let head = heads.principal();
        let first = revisions.iter().copied().min_by_key(|revision| revision.number);
        Ok(self.store.put_place(row, place_of(first.unwrap_or(head), &head.content))?)
    }

    pub(crate) fn neighbours(&self, row: i64) -> Result<Neighbours> {
        let Some(place) = self.index().place(row)? else { return Ok(Neighbours::default()) };
        let [preceding, following] = self.index().around(place, NEIGHBOURS, PAUSE * ORDINALS)?;
        Ok(Neighbours { preceding, following })
    }
}

/// It comes from the document alone, so every device has the same neighbours, in whatever order
/// the memories reached it.
fn place_of(first: &Revision, present: &Content) -> Place {
    let Revision { content, author, device, created_at, acted_at, ordinal, .. } = first;
    let file = content.provenance.source_ref.as_ref().and_then(|source| source.split_once('#'));
    let (file, day) = (file.map(|(file, _)| file), created_at.div_euclid(DAY));
    let thread = (author, device, content.scope.key(), file, &content.topic, day);
    let source = present.provenance.source_ref.as_ref().and_then(|source| source.split('#').next());
    Place {
        source: source.map(source_hash),
        thread: hash(&serde_json::to_vec(&thread).unwrap_or_default()),
        position: acted_at * ORDINALS + i64::from(*ordinal).min(ORDINALS - 1),
    }
}

pub(super) fn source_hash(source: &str) -> i64 {
    hash(source.as_bytes())
}

fn hash(bytes: &[u8]) -> i64 {
    let mut start = [0; 8];
    start.copy_from_slice(&blake3::hash(bytes).as_bytes()[..8]);
    i64::from_le_bytes(start)
}

/// The parts of a memory that search looks in. The lists are its tags and its cues.
pub(crate) fn searched_parts<'a>(
    fact: &'a String,
    subject: &'a Option<String>,
    topic: &'a Option<String>,
    lists: [&'a [String]; 2],
) -> Vec<&'a str> {
    let parts = [fact].into_iter().chain(subject).chain(topic).chain(lists.into_iter().flatten());
    parts.map(String::as_str).collect()
}

pub(crate) struct SearchIndex<'a> {
    pub index: views::Index<'a>,
    pub among: Among,
}

impl Index for SearchIndex<'_> {
    type Error = StoreError;

    fn texts(&self) -> vouchsafe_store::Result<usize> {
        if self.among.journal { self.index.indexed_rows() } else { self.index.count_facts() }
    }

    fn scan(
        &self,
        first: &str,
        last: &str,
        mut visit: impl FnMut(&str, Vec<Posting>) -> ControlFlow<()>,
    ) -> vouchsafe_store::Result<()> {
        let visit = |term: &str, all: &[Occurrence]| {
            visit(term, all.iter().map(|it| posting((it.row, it.shape))).collect())
        };
        self.index.visit_postings([first, last], self.among, visit)
    }

    fn terms_from(&self, start: &str) -> vouchsafe_store::Result<Vec<String>> {
        self.index.terms_from(start, self.among)
    }

    fn holding(&self, sequences: &[Vec<String>]) -> vouchsafe_store::Result<Vec<Posting>> {
        let holders = self.index.holding(sequences, self.among)?;
        Ok(holders.into_iter().map(posting).collect())
    }
}

fn posting((row, Shape { words, is_question }): (i64, Shape)) -> Posting {
    Posting { row, length: words, is_question }
}
