//! What an import did, or would do. Its lists are cut off, so that it does not grow with the file.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use vouchsafe_crdt::{Content, Scope};

use crate::Error;
use crate::memory::Risk;
use crate::owner::advice::Advice;

const MAX_SKIPPED: usize = 10_000;
const MAX_SHOWN: usize = 500;

/// A row or file that was left out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Skipped {
    /// `FILE:LINE`, or `FILE` for a whole file.
    #[serde(rename = "where")]
    pub place: String,
    /// It never quotes the file, which may hold a secret.
    pub why: Error,
}

/// Advice on a row or file that was imported all the same.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Advised {
    /// `FILE:LINE`, or `FILE` for a whole file.
    #[serde(rename = "where")]
    pub place: String,
    /// What is worth a second look.
    pub advice: Advice,
}

/// A row that waits in Review although the import approves.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct HeldBack {
    /// `FILE:LINE`.
    #[serde(rename = "where")]
    pub place: String,
    /// What it seems to tell agents to do.
    pub risk: Risk,
}

/// A new fact or journal entry, as it would be stored.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Previewed {
    /// `FILE:LINE`.
    #[serde(rename = "where")]
    pub place: String,
    /// Its words.
    pub fact: String,
    /// The headings or category that it stood under.
    pub topic: Option<String>,
    /// Where it would apply.
    pub scope: Scope,
    /// Whether it would stay out of every file that may be committed or shared.
    pub private: bool,
    /// Whether it goes to the journal, and so does not wait in Review.
    pub is_journal: bool,
    /// What is worth a second look.
    pub advice: Vec<Advice>,
}

/// How much of an import is in one scope.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct ScopeCount {
    /// Where they apply.
    pub scope: Scope,
    /// Facts and journal entries.
    pub count: u32,
}

/// What an import did, or in a dry run would do.
#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct ImportReport {
    /// Facts and journal entries.
    pub imported: u32,
    /// How many of those are journal entries.
    pub journal: u32,
    /// The scopes of what was imported, in the order in which they were met.
    pub scopes: Vec<ScopeCount>,
    /// Rows whose words the vault had already.
    pub duplicates: u32,
    /// The first of what was left out.
    pub skipped: Vec<Skipped>,
    /// How many more were left out than `skipped` lists.
    pub more_skipped: u32,
    /// What may not belong in memory.
    pub advice: Vec<Advised>,
    /// The first of what was imported, and not approved, for its risk.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<Vec<HeldBack>>", optional)]
    pub held_back: Vec<HeldBack>,
    /// In a dry run, the first of what is new.
    pub preview: Vec<Previewed>,
    /// What undoes it, if it changed anything.
    pub import_id: Option<u32>,
}

impl ImportReport {
    pub(super) fn skip(&mut self, place: String, why: impl Into<Error>) {
        match self.skipped.len() < MAX_SKIPPED {
            true => self.skipped.push(Skipped { place, why: why.into() }),
            false => self.more_skipped += 1,
        }
    }

    pub(super) fn hold_back(&mut self, place: &str, risk: Risk) {
        if self.held_back.len() < MAX_SKIPPED {
            self.held_back.push(HeldBack { place: place.to_owned(), risk });
        }
    }

    pub(super) fn count_in(&mut self, scope: &Scope) {
        match self.scopes.iter().position(|known| known.scope == *scope) {
            Some(at) => self.scopes[at].count += 1,
            None if self.scopes.len() == MAX_SHOWN => {}
            None => self.scopes.push(ScopeCount { scope: scope.clone(), count: 1 }),
        }
    }

    pub(super) fn takes_advice(&self) -> bool {
        self.advice.len() < MAX_SHOWN
    }

    pub(super) fn advise(&mut self, place: &str, advice: Advice) {
        if self.takes_advice() {
            self.advice.push(Advised { place: place.to_owned(), advice });
        }
    }

    pub(super) fn show(
        &mut self,
        place: String,
        content: Content,
        is_journal: bool,
        advice: Vec<Advice>,
    ) {
        if self.preview.len() < MAX_SHOWN {
            let (private, Content { fact, topic, scope, .. }) = (content.is_private(), content);
            self.preview.push(Previewed { place, fact, topic, scope, private, is_journal, advice });
        }
    }

    /// Rows are refused at different stages, and so not in the order of their files.
    pub(super) fn sort(&mut self) {
        sort_within_files(&mut self.skipped, |skipped| &skipped.place);
        sort_within_files(&mut self.advice, |advised| &advised.place);
    }
}

/// Files keep the order in which they first appear.
fn sort_within_files<T>(items: &mut [T], place: impl Fn(&T) -> &str) {
    let mut ranks = BTreeMap::new();
    items.sort_by_cached_key(|item| {
        let place = place(item);
        let split =
            place.rsplit_once(':').and_then(|(file, line)| Some((file, line.parse().ok()?)));
        let (file, line): (_, u32) = split.unwrap_or((place, 0));
        let next = ranks.len();
        (*ranks.entry(file.to_owned()).or_insert(next), line)
    });
}
