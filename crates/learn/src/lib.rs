//! What a journal teaches: its summaries, what is worth keeping, and a model's reading of it.
//!
//! Only [`Endpoint`] does I/O. The same episodes give the same words on every device.

mod echo;
mod gist;
mod habit;
mod index;
mod lessons;
mod lexicon;
mod looking_back;
mod model;
mod prose;
mod sentence;
mod statement;
mod summary;
mod typed;

pub use gist::{Gist, Relation};
pub use index::GistIndex;
pub use lessons::{Ground, Lesson, Occasion, Study, Topic, distinct, leads_in};
pub use looking_back::{LookBack, look_back};
pub use model::{
    AddressError, Batch, Completion, Endpoint, Finding, Findings, Known, KnownAs, LanguageModel,
    ModelError, Reading, Turn, completion, read_week,
};
pub use summary::highlights;

/// Whose words an episode holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Voice {
    Owner,
    /// An agent's answer in a conversation.
    Reply,
    /// What an agent chose to write down.
    Note,
    /// An imported log, which may hold both sides.
    Log,
}

#[derive(Clone, Copy, Debug)]
pub struct Episode<'a> {
    pub text: &'a str,
    pub voice: Voice,
    /// Nothing, if no outcome was given.
    pub succeeded: Option<bool>,
}
