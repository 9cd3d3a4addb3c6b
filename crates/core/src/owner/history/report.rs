//! What reading past conversations found.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use vouchsafe_crdt::Millis;

use super::workplace::name_of;
use super::{Evidence, HistorySource, PastTurn};
use crate::memory::record::rfc3339;
use crate::owner::import::Skipped;

/// What was added to the journal, or in a preview would be.
#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct HistoryReport {
    /// Those that gave an episode.
    pub conversations: u32,
    /// The owner's turns, and the replies around them.
    pub episodes: u32,
    /// Records that were broken, too large or of an unknown kind.
    pub skipped: u32,
    /// Turns that the journal has or had: from a fork, a hook or an earlier import.
    pub duplicates: u32,
    /// The same by client and project, the latest first.
    pub found: Vec<HistoryFound>,
    /// The first of the files that could not be read to their end.
    pub unreadable: Vec<Skipped>,
    /// For undoing it. Nothing, if it added nothing.
    pub import_id: Option<u32>,
    /// Whether it was cancelled. What was read stays, and the next import goes on from there.
    pub is_unfinished: bool,
}

/// What is new of one client in one project.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct HistoryFound {
    /// The name of the client's agent.
    pub client: String,
    /// As in a [`HistorySource`].
    pub project: String,
    /// The last part of that.
    pub name: String,
    /// Those that gave an episode.
    pub conversations: u32,
    /// The owner's turns, and the replies around them.
    pub episodes: u32,
    /// When the latest was said, in RFC 3339.
    pub latest: String,
    /// Whether the client's format is known only from others' notes.
    pub is_unconfirmed: bool,
}

#[derive(Default)]
pub(super) struct Tally(BTreeMap<HistorySource, Count>);

#[derive(Default)]
struct Count {
    conversations: BTreeSet<String>,
    episodes: u32,
    latest: Millis,
    is_unconfirmed: bool,
}

impl Tally {
    pub fn add(&mut self, source: HistorySource, turn: PastTurn) {
        let count = self.0.entry(source).or_default();
        count.conversations.insert(turn.conversation);
        count.episodes += 1;
        count.latest = count.latest.max(turn.at);
        count.is_unconfirmed |= turn.evidence == Evidence::Unconfirmed;
    }

    pub fn into_report(self, rest: HistoryReport) -> HistoryReport {
        let all = self.0.iter().flat_map(|(source, count)| {
            count.conversations.iter().map(move |id| (&source.client, id))
        });
        let conversations = BTreeSet::from_iter(all).len() as u32;
        let mut counts = Vec::from_iter(self.0);
        counts.sort_by_key(|(_, count)| std::cmp::Reverse(count.latest));
        let found = Vec::from_iter(counts.into_iter().map(|(source, count)| {
            let project = source.project.unwrap_or_default();
            HistoryFound {
                client: source.client.unwrap_or_default(),
                name: name_of(&project).into(),
                project,
                conversations: count.conversations.len() as u32,
                episodes: count.episodes,
                latest: rfc3339(count.latest),
                is_unconfirmed: count.is_unconfirmed,
            }
        }));
        let episodes = found.iter().map(|it| it.episodes).sum();
        HistoryReport { conversations, episodes, found, ..rest }
    }
}
