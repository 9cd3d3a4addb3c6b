//! Reads what is new in one file.

use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Read;
use std::ops::ControlFlow;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use vouchsafe_core::crdt::Millis;
use vouchsafe_core::owner::history::{Bookmark, PastTurn};
use vouchsafe_core::refusal::ImportRefusal;
use vouchsafe_platform::Progress;

use crate::formats::{self, Format};
use crate::json::Fields;
use crate::talk::{Talk, Thread};
use crate::text::{Record, Text};
use crate::walk::Found;

/// Raise it when a reader learns to find more, so that every file is read again.
const VERSION: u32 = 1;

/// An error ends the reading of the file. What came before it is kept.
pub type Reading = Result<(), ImportRefusal>;

/// How far a file was read.
#[derive(Default, Serialize, Deserialize)]
pub struct Mark {
    version: u32,
    /// Empty, if it must be looked at again even unchanged.
    stamp: String,
    has_conversations: bool,
    checkpoint: Option<Checkpoint>,
    /// In a database, the latest change to a conversation that was read.
    pub changed_at: Millis,
}

/// A line of a log after which the reading can go on.
#[derive(Serialize, Deserialize)]
struct Checkpoint {
    offset: u64,
    /// Shows that the file has only grown since.
    line_hash: u64,
    thread: Thread,
    state: Value,
}

/// A transcript to which lines are only ever added. Its state must hold none of their words.
pub trait Log: Default + Serialize + DeserializeOwned {
    /// Returns whether to go on.
    fn take(&mut self, record: &Fields, talk: &mut Talk) -> bool;
    /// Whether it holds back no turn.
    fn is_at_rest(&self) -> bool {
        true
    }
    /// At the end of the file.
    fn end(&mut self, _talk: &mut Talk) {}
}

#[derive(Default)]
pub struct Outcome {
    pub has_conversations: bool,
    pub skipped: u32,
    pub problem: Option<ImportRefusal>,
    /// Nothing, if the one that it has still holds.
    pub bookmark: Option<Bookmark>,
}

pub fn read(
    found: &Found,
    bookmark: Option<Bookmark>,
    now: Millis,
    progress: &Progress,
    take: &mut dyn FnMut(PastTurn) -> ControlFlow<()>,
) -> Outcome {
    let mark = bookmark.and_then(|it| serde_json::from_value::<Mark>(it).ok());
    let mut mark = mark.filter(|mark| mark.version == VERSION).unwrap_or_default();
    if mark.stamp == found.stamp {
        let problem = (!mark.has_conversations).then_some(ImportRefusal::NoConversations);
        return Outcome {
            has_conversations: mark.has_conversations,
            problem,
            ..Outcome::default()
        };
    }
    let mut talk = Talk::new((now, found.modified.min(now)), progress, take);
    let problem = read_any(&found.path, &mut mark, &mut talk).err();
    if !talk.is_stopped() {
        talk.end();
    }
    let is_foreign = problem == Some(ImportRefusal::NoConversations);
    let has_conversations = problem.is_none() || talk.thread.turns > 0 || mark.has_conversations;
    let stamp = if talk.is_unsettled { String::new() } else { found.stamp.clone() };
    let mark = Mark { version: VERSION, stamp, has_conversations: !is_foreign, ..mark };
    let is_read = !talk.is_stopped() && (problem.is_none() || is_foreign);
    let bookmark = is_read.then(|| serde_json::to_value(mark).ok()).flatten();
    Outcome { has_conversations, skipped: talk.skipped, problem, bookmark }
}

fn read_any(path: &Path, mark: &mut Mark, talk: &mut Talk) -> Reading {
    let mut signature = Vec::new();
    File::open(path)?.take(16).read_to_end(&mut signature)?;
    if signature.starts_with(b"SQLite format 3\0") {
        return formats::read_database(path, mark, talk);
    } else if signature.starts_with(b"PK\x03\x04") {
        return formats::read_archive(path, talk);
    }
    let head = Text::open(path, 0)?.head()?;
    let format = Format::of(path, &head).ok_or(ImportRefusal::NoConversations)?;
    mark.has_conversations = true;
    format.read(path, mark, talk)
}

/// Reads a log from its checkpoint, or else from its start. Checkpoints follow the owner's turns.
pub fn read_log<L: Log>(path: &Path, mark: &mut Mark, talk: &mut Talk) -> Reading {
    let resumed = mark.checkpoint.as_ref().and_then(|at| Some((at, resume::<L>(path, at)?)));
    let (mut text, mut log) = match resumed {
        Some((at, resumed)) => {
            talk.thread = at.thread.clone();
            resumed
        }
        None => {
            mark.checkpoint = None;
            (Text::open(path, 0)?, L::default())
        }
    };
    loop {
        let (offset, turns) = (text.offset, talk.thread.turns);
        if !talk.goes_on_from(offset) {
            return Ok(());
        }
        let Some(line) = text.line()? else { break };
        let Some(record) = talk.fields(&line) else { continue };
        if !log.take(&record, talk) {
            return Ok(());
        }
        if talk.thread.turns != turns && log.is_at_rest() && !talk.has_reply() {
            let (thread, state) = (talk.thread.clone(), serde_json::to_value(&log));
            let checkpoint = |state| Checkpoint { offset, line_hash: hash(&line), thread, state };
            mark.checkpoint = state.ok().map(checkpoint);
        }
    }
    log.end(talk);
    Ok(())
}

fn resume<L: Log>(path: &Path, at: &Checkpoint) -> Option<(Text<'static>, L)> {
    let mut text = Text::open(path, at.offset).ok()?;
    let is_as_it_was = hash(&text.line().ok()??) == at.line_hash;
    Some((text, L::deserialize(&at.state).ok().filter(|_| is_as_it_was)?))
}

fn hash(line: &Record) -> u64 {
    let mut hasher = DefaultHasher::new();
    if let Record::Whole(text) = line {
        text.hash(&mut hasher);
    }
    hasher.finish()
}

/// Shows `visit` each line of a file that is JSON.
pub fn each_line(
    path: &Path,
    talk: &mut Talk,
    mut visit: impl FnMut(&Fields, &mut Talk),
) -> Reading {
    let mut text = Text::open(path, 0)?;
    while talk.goes_on_from(text.offset)
        && let Some(line) = text.line()?
    {
        if let Some(record) = talk.fields(&line) {
            visit(&record, talk);
        }
    }
    Ok(())
}
