//! Tells a turn that a hook recorded from the same turn in its client's transcript. The two bear
//! different times, so they are not twins.

use vouchsafe_crdt::{
    Actor, Content, DAY, MemoryId, MemoryType, Millis, Revision, Scope, Speaker, fold,
};
use vouchsafe_store::Memory;

use super::Transaction;
use super::indexing::source_hash;
use crate::Result;
use crate::agent::conversation_of;

/// The key of what the owner chose to read.
pub(crate) const HISTORY_CHOICE: &str = "history-choice";
/// The key of the clients and projects that have been read.
pub(crate) const HISTORY_SOURCES: &str = "history-sources";
/// How far apart a hook's time and a transcript's may be.
const LAG: Millis = 2 * 60 * 1000;
/// The two may have been cut, or cleared of facts, in different places.
const OPENING_BYTES: usize = 160;

/// What is the same in both records of a turn.
#[derive(Clone, PartialEq)]
pub(crate) struct Likeness {
    author: Actor,
    speaker: Speaker,
    opening: String,
}

/// An episode that is a turn of some conversation.
#[derive(Clone)]
pub(crate) struct RecordedTurn {
    pub id: MemoryId,
    pub likeness: Likeness,
    pub is_history: bool,
}

impl Likeness {
    pub fn new(author: Actor, speaker: Speaker, text: &str) -> Self {
        let mut opening = fold(&text[..text.floor_char_boundary(2 * OPENING_BYTES)]);
        opening.truncate(opening.floor_char_boundary(OPENING_BYTES));
        Self { author, speaker, opening }
    }

    fn of(episode: &Revision) -> Option<Self> {
        let speaker = episode.content.journal?.speaker?;
        conversation_of(&episode.content)?;
        Some(Self::new(episode.author.clone(), speaker, &episode.content.fact))
    }

    /// Words that no fact can have, to hash into an epitaph.
    fn within(&self, occasion: impl std::fmt::Display) -> Content {
        let words = format!("\0turn {occasion} {} {}", self.speaker, self.opening);
        Content::new(words, Scope::GlobalUser, MemoryType::UserFact)
    }
}

/// What else a forgotten episode leaves an epitaph of, so that its transcript cannot bring it back.
/// A fork of its conversation has another id, and a transcript may have no times.
pub(super) fn traces_of_turn(episode: &Revision) -> Vec<Content> {
    let content = &episode.content;
    match (Likeness::of(episode), conversation_of(content), content.journal) {
        (Some(likeness), Some(conversation), Some(entry)) => {
            vec![likeness.within(conversation), likeness.within(entry.at.div_euclid(DAY))]
        }
        _ => Vec::new(),
    }
}

fn recorded(memory: &Memory) -> Option<RecordedTurn> {
    let (id, head) = (memory.heads.id(), memory.heads.principal());
    Some(RecordedTurn { id, likeness: Likeness::of(head)?, is_history: head.content.is_history() })
}

impl Transaction<'_> {
    pub fn has_forgotten_anything(&self) -> Result<bool> {
        Ok(!self.index().salts()?.is_empty())
    }

    pub fn has_forgotten_turn(&self, turn: &Likeness, source: &str, at: Millis) -> Result<bool> {
        let [before, after] = [at - LAG, at + LAG].map(|at| turn.within(at.div_euclid(DAY)));
        for trace in [turn.within(source), before, after] {
            if !self.tombstones_of(&trace)?.is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub fn turns_of_conversation(&self, source: &str) -> Result<Vec<RecordedTurn>> {
        self.turns_in(self.index().rows_of_source(source_hash(source))?)
    }

    /// Those that were written then, as a hook's are and an import's are not.
    pub fn turns_recorded_around(&self, at: Millis) -> Result<Vec<RecordedTurn>> {
        self.turns_in(self.index().entries_written_within(at - LAG..at + LAG)?)
    }

    pub fn turns_said_around(&self, at: Millis) -> Result<Vec<RecordedTurn>> {
        self.turns_in(self.index().entries_dated_within(at - LAG..at + LAG)?)
    }

    fn turns_in(&self, rows: Vec<i64>) -> Result<Vec<RecordedTurn>> {
        let mut turns = Vec::new();
        for row in rows {
            turns.extend(recorded(&self.index().memory_at(row)?));
        }
        Ok(turns)
    }

    /// After an undo, the files can be read again, but only on request.
    pub(super) fn restart_history(&self) -> Result<()> {
        self.local().clear_history_files()?;
        self.local().clear(HISTORY_SOURCES)?;
        Ok(self.local().clear(HISTORY_CHOICE)?)
    }
}
