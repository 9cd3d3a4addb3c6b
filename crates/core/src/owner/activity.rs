//! What agents have done on this device.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use vouchsafe_crdt::{AgentId, MemoryId, Named};
pub use vouchsafe_store::CallKind;
use vouchsafe_store::LoggedCall;

use super::Owner;
use super::listing::Page;
use crate::agent::PAUSED;
use crate::memory::record::rfc3339;
use crate::{ErrorCode, Result};

const DEFAULT_LIMIT: u32 = 200;

/// What calls are filtered and counted by. Each is in exactly one.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum CallCategory {
    /// Searches that were answered.
    Searches,
    /// A memory, a session's context or the agent's own status.
    Reads,
    /// Stores and updates, also of what was there already.
    Proposals,
    /// Any call that was refused.
    Refusals,
}

impl CallCategory {
    pub(super) fn of(call: &LoggedCall) -> Self {
        match call.kind {
            _ if call.refusal.is_some() => Self::Refusals,
            CallKind::Searched => Self::Searches,
            CallKind::Read | CallKind::AskedStatus | CallKind::AskedContext => Self::Reads,
            CallKind::Proposed | CallKind::Repeated | CallKind::Updated => Self::Proposals,
        }
    }
}

/// What is left out does not narrow it.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[ts(optional_fields)]
pub struct ActivityListing {
    /// Only this agent's.
    pub agent_id: Option<AgentId>,
    /// Only those of this category.
    pub category: Option<CallCategory>,
    /// How many to give at most.
    pub limit: Option<u32>,
}

/// One of an agent's calls.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ActivityRow {
    /// Unique within the log.
    pub id: u32,
    /// When it was made.
    pub at: String,
    /// Who made it.
    pub agent_id: AgentId,
    /// What it did, or asked for.
    pub kind: CallKind,
    /// Why it was refused, if it was.
    pub error_code: Option<ErrorCode>,
    /// Whether that was because all agents were paused.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<bool>", optional)]
    pub paused: bool,
    /// What it was given, or wrote. Forgotten memories are left out.
    pub memories: Vec<Mention>,
}

/// A memory that a call touched.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Mention {
    /// Its id.
    pub memory_id: MemoryId,
    /// Its words as they are now.
    pub fact: String,
    /// Whether it is an entry of the journal, which nobody has to approve.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<bool>", optional)]
    pub is_episode: bool,
}

/// The last time that an agent was given a memory.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct LastUse {
    /// Which agent.
    pub agent_id: AgentId,
    /// When.
    pub at: String,
    /// How often any agent was given the memory.
    pub times: u32,
}

impl Owner<'_> {
    /// Newest first.
    pub fn activity(&mut self, listing: &ActivityListing) -> Result<Page<ActivityRow>> {
        let limit = listing.limit.unwrap_or(DEFAULT_LIMIT) as usize;
        let is_wanted = |call: &LoggedCall| {
            listing.agent_id.as_ref().is_none_or(|agent| *agent == call.agent)
                && listing.category.is_none_or(|wanted| wanted == CallCategory::of(call))
        };
        let calls =
            self.vault.read_activity(|log| log.calls(is_wanted, limit.saturating_add(1)))?;
        self.vault.read(|tx| {
            let mut items = Vec::new();
            for (id, call) in calls.iter().take(limit) {
                let mut memories = Vec::new();
                for &memory_id in &call.memories {
                    memories.extend(tx.index().memory(memory_id)?.map(|memory| Mention {
                        memory_id,
                        fact: memory.heads.principal().content.fact.clone(),
                        is_episode: memory.heads.principal().content.journal.is_some(),
                    }));
                }
                let refusal = call.refusal.as_deref().unwrap_or_default();
                items.push(ActivityRow {
                    id: *id,
                    at: rfc3339(call.at),
                    agent_id: call.agent.clone(),
                    kind: call.kind,
                    error_code: ErrorCode::from_name(refusal.trim_end_matches(PAUSED)),
                    paused: refusal.ends_with(PAUSED),
                    memories,
                });
            }
            Ok(Page { items, more: calls.len() > limit })
        })
    }

    /// Nothing, if no agent was given it on this device.
    pub fn last_use(&mut self, id: MemoryId) -> Result<Option<LastUse>> {
        let logged = self.vault.read_activity(|log| log.last_use(id))?;
        Ok(logged.map(|(agent_id, at, times)| LastUse { agent_id, at: rfc3339(at), times }))
    }

    /// Empties the log, and forgets who used what.
    pub fn clear_activity(&mut self) -> Result<()> {
        self.vault.change_activity(|log| log.clear())?;
        self.vault.service.iter().for_each(|service| service.changed());
        Ok(())
    }
}
