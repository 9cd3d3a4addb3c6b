//! Why a fact was found.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use vouchsafe_search::prompt::Ground;

/// What a prompt had in common with a fact. It quotes the fact alone, never the prompt.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[ts(rename = "MatchReason")]
pub enum Reason {
    /// The prompt has some of the fact's words.
    Words {
        /// Folded, and the most telling first.
        words: Vec<String>,
    },
    /// The prompt is like one of the fact's cues.
    Cue {
        /// As it was written.
        cue: String,
    },
    /// The model finds them near in meaning.
    Meaning,
}

impl From<Ground> for Reason {
    fn from(ground: Ground) -> Self {
        match ground {
            Ground::Words(words) => Self::Words { words },
            Ground::Cue(cue) => Self::Cue { cue },
            Ground::Meaning => Self::Meaning,
        }
    }
}

impl From<Reason> for Ground {
    fn from(reason: Reason) -> Self {
        match reason {
            Reason::Words { words } => Self::Words(words),
            Reason::Cue { cue } => Self::Cue(cue),
            Reason::Meaning => Self::Meaning,
        }
    }
}
