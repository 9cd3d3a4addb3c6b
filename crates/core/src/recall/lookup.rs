//! What is looked for: a query's words, and its meaning where the service can measure that.

use vouchsafe_crdt::{MemoryType, Millis};
use vouchsafe_search::Query;
use vouchsafe_store::Among;

use super::Similarities;
use crate::memory::Record;
use crate::refusal::TextRefusal;
use crate::tx::indexing::searched_parts;
use crate::{Result, Vault};

pub(crate) const MAX_QUERY_BYTES: usize = 2000;
/// Less than this, while it is being typed, means nothing yet.
const BYTES_OF_A_THOUGHT: usize = 4;

pub(crate) struct Lookup {
    text: String,
    /// Nothing lists the newest.
    pub(super) query: Option<Query>,
    pub(super) among: Among,
    pub(super) similarities: Option<Similarities>,
    pub(super) is_by_meaning_alone: bool,
    pub(super) favoured: Vec<MemoryType>,
}

impl Lookup {
    pub fn new(text: &str, read: fn(&str) -> Query, with_earlier: bool) -> Result<Self> {
        if text.len() > MAX_QUERY_BYTES {
            return Err(TextRefusal::QueryTooLong { limit: MAX_QUERY_BYTES }.into());
        }
        Ok(Self {
            text: text.trim().into(),
            query: (!text.trim().is_empty()).then(|| read(text)),
            among: Among { journal: true, earlier: with_earlier },
            similarities: None,
            is_by_meaning_alone: false,
            favoured: Vec::new(),
        })
    }

    /// Adds meaning to the words, if the service can measure it. That may take a moment, so it is
    /// asked before the transaction.
    pub fn with_meaning(self, vault: &Vault) -> Self {
        Self {
            similarities: self.says_something().then(|| vault.similarities(&self.text)).flatten(),
            ..self
        }
    }

    /// Leaves words to the memories that are not embedded yet.
    pub fn by_meaning_alone(self, vault: &Vault) -> Self {
        Self { is_by_meaning_alone: true, ..self.with_meaning(vault) }
    }

    /// For a caller that wants facts alone, whom a long journal then costs nothing.
    pub fn without_the_journal(self) -> Self {
        Self { among: Among { journal: false, ..self.among }, ..self }
    }

    pub fn favouring(self, favoured: Vec<MemoryType>) -> Self {
        Self { favoured, ..self }
    }

    pub fn lists_the_newest(&self) -> bool {
        self.query.is_none()
    }

    /// Whether it names a day or a month that is well past.
    pub fn is_about_the_past(&self, now: Millis) -> bool {
        self.query.iter().flat_map(|query| query.days(now)).any(|days| days.span().end <= now)
    }

    /// Whether it has something to measure, and only its words to go by.
    pub fn lacks_meaning(&self) -> bool {
        self.says_something() && self.similarities.is_none()
    }

    /// Whether a hit holds the phrase, if one is sought. The index knows only its stems.
    pub fn matches(&self, record: &Record) -> bool {
        !self.needs_phrase() || self.shares_words_with(record)
    }

    /// Whether this revision has the query's words. The index knows only that some revision does.
    pub fn shares_words_with(&self, record: &Record) -> bool {
        let Record { fact, subject, topic, tags, cues, .. } = record;
        let parts = searched_parts(fact, subject, topic, [tags, cues]);
        self.query.as_ref().is_none_or(|query| parts.iter().any(|part| query.matches(part)))
    }

    fn says_something(&self) -> bool {
        let is_unfinished = self.query.as_ref().is_some_and(Query::is_unfinished);
        self.text.chars().any(char::is_alphanumeric)
            && !(is_unfinished && self.text.len() < BYTES_OF_A_THOUGHT)
    }

    fn needs_phrase(&self) -> bool {
        self.similarities.is_none() && self.query.as_ref().is_some_and(Query::is_phrase)
    }
}
