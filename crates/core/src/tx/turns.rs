//! Finds the turns around a turn of a conversation.

use vouchsafe_crdt::Speaker;
use vouchsafe_store::{Memory, Side};

use super::Transaction;
use crate::Result;
use crate::agent::conversation_of;

/// Bounds the work where many conversations went on side by side.
const LOOKED_AT: u32 = 60;

/// Whose words an episode holds, if they are one speaker's.
pub(crate) fn speaker_of(episode: &Memory) -> Option<Speaker> {
    episode.heads.principal().content.journal?.speaker
}

impl Transaction<'_> {
    /// What was said just before or after an episode, in its conversation and its project.
    /// Nothing, if that is kept from agents.
    pub fn turn_beside(&self, turn: &Memory, side: Side) -> Result<Option<Memory>> {
        let content = &turn.heads.principal().content;
        let Some(conversation) = conversation_of(content) else { return Ok(None) };
        let Some(own) = self.index().filter_row_of(turn.heads.id())? else { return Ok(None) };
        for row in self.index().entries_beside(&own, side, LOOKED_AT)? {
            let other = self.index().memory_at(row)?;
            if conversation_of(&other.heads.principal().content) == Some(conversation) {
                return Ok(Some(other).filter(|other| !self.is_withheld(&other.heads)));
            }
        }
        Ok(None)
    }

    /// The agent's reply on that side of a turn of the owner's.
    pub fn reply_beside(&self, turn: &Memory, side: Side) -> Result<Option<Memory>> {
        if speaker_of(turn) != Some(Speaker::Owner) {
            return Ok(None);
        }
        Ok(self.turn_beside(turn, side)?.filter(|it| speaker_of(it) == Some(Speaker::Agent)))
    }
}
