//! The journal: what happened, as opposed to what is known.

use serde::{Deserialize, Serialize};

use crate::{AgentId, Content, MemoryId, Millis, named_enum};

/// The `source_class` of an episode that was read from a client's own record of a conversation.
pub const HISTORY_IMPORT: &str = "HISTORY_IMPORT";

named_enum! {
    pub enum JournalKind {
        Episode = "episode",
        Summary = "summary",
    }
}

named_enum! {
    pub enum Outcome {
        Success = "success",
        Failed = "failed",
    }
}

named_enum! {
    /// Whose words an episode holds. A prompt is the owner's, though an agent's hook records it.
    pub enum Speaker {
        Owner = "owner",
        Agent = "agent",
    }
}

/// What makes a memory an entry of the journal.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct JournalEntry {
    pub kind: JournalKind,
    /// When it happened. The same words at another time are another entry.
    pub at: Millis,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub outcome: Option<Outcome>,
    /// Nothing, for an imported entry, which may hold both sides of a conversation.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub speaker: Option<Speaker>,
}

impl Content {
    /// Whether it is an episode that was read from a past conversation.
    pub fn is_history(&self) -> bool {
        self.journal.is_some() && self.provenance.source_class.as_deref() == Some(HISTORY_IMPORT)
    }
}

/// The episodes that a summary or a fact was drawn from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Basis {
    pub episodes: Vec<MemoryId>,
    /// Who recorded them. Episodes expire, and these agents may never verify what came of them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub agents: Vec<AgentId>,
}

impl Basis {
    pub const MAX_EPISODES: usize = 2000;
}
