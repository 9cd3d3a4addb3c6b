//! The turns that one transaction writes.

use std::io;
use std::thread::{Builder, JoinHandle};

use vouchsafe_crdt::Scope;

use super::admission::Screened;
use super::{HistorySource, PastTurn};

/// Few enough that no hook has to spool its turn meanwhile.
const TURNS: usize = 200;
const BYTES: usize = 4 << 20;

/// Files by their paths, with how far they have been read. One that is gone has no note.
type Notes = Vec<(String, Option<String>)>;

#[derive(Default)]
pub(super) struct Batch {
    turns: Vec<(PastTurn, HistorySource, Scope)>,
    bytes: usize,
    /// Written with the turns, so that a crash loses none.
    pub notes: Notes,
}

pub(super) struct ScreenedBatch {
    /// The last of each is without its text.
    pub turns: Vec<(Screened, HistorySource, PastTurn)>,
    pub notes: Notes,
}

impl Batch {
    pub fn add(&mut self, turn: PastTurn, source: HistorySource, scope: Scope) {
        self.bytes += turn.text.len();
        self.turns.push((turn, source, scope));
    }

    pub fn is_full(&self) -> bool {
        self.turns.len().max(self.notes.len()) >= TURNS || self.bytes >= BYTES
    }

    /// On a thread of its own. Nothing, if it is empty.
    pub fn screen(self) -> io::Result<Option<JoinHandle<ScreenedBatch>>> {
        let Self { turns, notes, .. } = self;
        if turns.is_empty() && notes.is_empty() {
            return Ok(None);
        }
        let screened = |(turn, source, scope): (PastTurn, _, _)| {
            Some((turn.screened(scope)?, source, PastTurn { text: String::new(), ..turn }))
        };
        let turns = turns.into_iter().filter_map(screened);
        Builder::new().spawn(move || ScreenedBatch { turns: turns.collect(), notes }).map(Some)
    }
}
