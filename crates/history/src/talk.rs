//! Keeps what the owner typed in a conversation. Of the agent's many messages it keeps the answer
//! to each turn, and the last before the next.

use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};
use vouchsafe_core::agent::{said_in, typed_in};
use vouchsafe_core::crdt::{DAY, Millis, Speaker};
use vouchsafe_core::owner::history::{Evidence, PastTurn, Workplace};
use vouchsafe_platform::Progress;

use crate::json::{Fields, Json};
use crate::text::Record;

/// A conversation that has been still for this long is not in the middle of a turn.
const REST: Millis = 10 * 60 * 1000;
/// The journal keeps no more than the start of a longer one.
const MAX_TURN_BYTES: usize = 300 << 10;
/// The year 2001. An earlier time stands for none.
const EARLIEST: Millis = 1_000_000_000_000;

/// Words, and what their record says of them.
#[derive(Clone, Default)]
pub struct Said {
    /// One that a fork of the conversation keeps. Without it, the time serves.
    pub id: Option<String>,
    pub at: Option<Millis>,
    pub text: String,
}

/// What is known of a conversation so far. It holds none of its words.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Thread {
    pub id: String,
    pub workplace: Workplace,
    /// How many turns the owner has had.
    pub turns: u32,
    last_at: Millis,
    is_dated: bool,
    is_answered: bool,
}

pub struct Talk<'a> {
    pub client: &'static str,
    pub evidence: Evidence,
    pub thread: Thread,
    pub now: Millis,
    /// The time of turns that have none.
    pub undated_at: Millis,
    /// How many records were broken, too large or unknown.
    pub skipped: u32,
    /// Whether something was held back, since the conversation may be going on.
    pub is_unsettled: bool,
    /// The latest reply, and whether it ended the agent's turn.
    reply: Option<(Said, bool)>,
    has_failed: bool,
    progress: &'a Progress,
    progress_from: u64,
    take: &'a mut dyn FnMut(PastTurn) -> ControlFlow<()>,
}

impl<'a> Talk<'a> {
    pub fn new(
        (now, undated_at): (Millis, Millis),
        progress: &'a Progress,
        take: &'a mut dyn FnMut(PastTurn) -> ControlFlow<()>,
    ) -> Self {
        Self {
            client: "",
            evidence: Evidence::Transcript,
            thread: Thread::default(),
            now,
            undated_at,
            skipped: 0,
            is_unsettled: false,
            reply: None,
            has_failed: false,
            progress,
            progress_from: progress.done(),
            take,
        }
    }

    /// Ends the conversation before, and begins another.
    pub fn begin(&mut self, id: String, workplace: Workplace) {
        self.end();
        self.thread = Thread { id, workplace, ..Thread::default() };
    }

    /// Whatever came in the user's role. The core knows what of it a client added.
    pub fn prompt(&mut self, said: Said) {
        let Some(text) = typed_in(&said.text) else { return };
        self.give_reply();
        self.thread.turns = self.thread.turns.saturating_add(1);
        self.thread.is_answered = false;
        self.give(Speaker::Owner, Said { text, ..said });
    }

    pub fn reply(&mut self, said: Said, is_final: bool) {
        if said_in(said.text.trim()).is_none_or(str::is_empty) {
            return;
        }
        match &mut self.reply {
            // Some clients write a message twice.
            Some((last, was_final)) if last.text == said.text => *was_final |= is_final,
            last => {
                let is_answer = last.as_ref().is_some_and(|(_, was_final)| *was_final);
                if is_answer && self.thread.turns > 0 && !self.thread.is_answered {
                    self.give_reply();
                }
                self.reply = Some((said, is_final));
            }
        }
    }

    /// Like [`Talk::reply`], where the records of one message share its id.
    pub fn part_of_reply(&mut self, said: Said, is_final: bool) {
        match &mut self.reply {
            Some((last, was_final)) if last.id.is_some() && last.id == said.id => {
                if !last.text.ends_with(&said.text) && last.text.len() < MAX_TURN_BYTES {
                    last.text.extend(["\n\n", &said.text]);
                }
                *was_final |= is_final;
            }
            _ => self.reply(said, is_final),
        }
    }

    /// Gives the last reply, unless the agent may still be at work on it.
    pub fn end(&mut self) {
        let Some((said, is_final)) = self.reply.take() else { return };
        if self.thread.turns > 0 && (is_final || self.has_rested(said.at)) {
            self.give(Speaker::Agent, said);
        }
    }

    /// Whether nothing more is to be expected after what was said then. If not, the file will be
    /// looked at again.
    pub fn has_rested(&mut self, since: Option<Millis>) -> bool {
        let has_rested =
            !(-DAY..REST).contains(&self.now.saturating_sub(since.unwrap_or(self.undated_at)));
        self.is_unsettled |= !has_rested;
        has_rested
    }

    pub fn has_reply(&self) -> bool {
        self.reply.is_some()
    }

    /// The members of a record. One that has none is counted.
    pub fn fields<'r>(&mut self, record: &'r Record) -> Option<Fields<'r>> {
        let fields = match record {
            Record::Whole(text) => Json(text).object(),
            Record::TooLarge => None,
        };
        if fields.is_none() {
            self.skip();
        }
        fields
    }

    pub fn skip(&mut self) {
        self.skipped = self.skipped.saturating_add(1);
    }

    /// Notes how far the file has been read, and returns whether to go on.
    pub fn goes_on_from(&self, offset: u64) -> bool {
        self.progress.reach(self.progress_from + offset);
        !self.is_stopped()
    }

    pub fn is_stopped(&self) -> bool {
        self.has_failed || self.progress.is_cancelled()
    }

    fn give_reply(&mut self) {
        if let Some((said, _)) = self.reply.take() {
            self.thread.is_answered = true;
            self.give(Speaker::Agent, said);
        }
    }

    fn give(&mut self, speaker: Speaker, Said { id, at, mut text }: Said) {
        text.truncate(text.floor_char_boundary(MAX_TURN_BYTES));
        text.shrink_to_fit();
        let thread = &mut self.thread;
        let at = at.filter(|at| (EARLIEST..self.now + DAY).contains(at));
        let by_place = || format!("{} {}", thread.id, thread.turns);
        let id = id.or(at.map(|at| at.to_string())).unwrap_or_else(by_place);
        thread.is_dated |= at.is_some();
        // The journal orders a conversation by time alone.
        let usual = if thread.is_dated { thread.last_at } else { self.undated_at };
        thread.last_at = at.unwrap_or(usual).max(thread.last_at + 1);
        let turn = PastTurn {
            client: self.client,
            conversation: thread.id.clone(),
            workplace: thread.workplace.clone(),
            id,
            at: thread.last_at,
            speaker,
            text,
            evidence: self.evidence,
        };
        self.has_failed = self.has_failed || (self.take)(turn).is_break();
    }
}
