//! What hooks gave each conversation on this device, and why.

use serde::Serialize;
use ts_rs::TS;
use vouchsafe_crdt::{AgentId, MemoryId, ProjectId};
pub use vouchsafe_store::Occasion;
use vouchsafe_store::{LoggedDelivery, LoggedFact};

use super::Owner;
use super::listing::Page;
use crate::Result;
use crate::agent::Why;
use crate::memory::Record;
use crate::memory::record::rfc3339;
use crate::recall::Reason;
use crate::tx::{Transaction, not_found};

/// A conversation that was given some fact.
#[derive(Clone, Debug, Serialize, TS)]
pub struct ConversationRow {
    /// A hash of the client's id for it.
    pub id: String,
    /// Whose it is.
    pub agent_id: AgentId,
    /// Where it was last held.
    pub project_id: Option<ProjectId>,
    /// When it was first given a fact.
    pub started_at: String,
    /// When it last was.
    pub last_at: String,
    /// How many different facts it got.
    pub facts: u32,
    /// About how many they took in all.
    pub tokens: u32,
}

/// What a conversation was given at one moment.
#[derive(Clone, Debug, Serialize, TS)]
pub struct DeliveryRow {
    /// Unique within the log.
    pub id: u32,
    /// When.
    pub at: String,
    /// At which moment.
    pub occasion: Occasion,
    /// Whether a subagent got it.
    pub to_subagent: bool,
    /// About how many it took.
    pub tokens: u32,
    /// Forgotten ones are left out.
    pub facts: Vec<GivenFact>,
}

/// A fact that a hook gave, or would.
#[derive(Clone, Debug, Serialize, TS)]
pub struct GivenFact {
    /// Its id.
    pub memory_id: MemoryId,
    /// Its words as they were given.
    pub fact: String,
    /// Why it was.
    pub why: Why,
    /// Whether the client was to stop, and ask the person.
    pub asks: bool,
    /// Whether the owner has said "Not useful here" of such a match.
    pub is_dismissed: bool,
}

impl GivenFact {
    pub(crate) fn of(record: Record, why: Why, asks: bool) -> Self {
        let why = why.spelt_as_in(&record);
        Self { memory_id: record.memory_id, fact: record.fact, why, asks, is_dismissed: false }
    }
}

impl Owner<'_> {
    /// The latest to be given a fact comes first.
    pub fn conversations(
        &mut self,
        agent: Option<&AgentId>,
        limit: u32,
    ) -> Result<Page<ConversationRow>> {
        let now = self.vault.now();
        let mut items = self.vault.read_activity(|log| {
            let mut rows = Vec::new();
            for id in log.conversations(agent, now, limit.saturating_add(1))? {
                rows.extend(summary(id, &log.deliveries(id, now)?));
            }
            Ok(rows)
        })?;
        let more = items.len() > limit as usize;
        items.truncate(limit as usize);
        self.vault.read(|tx| {
            let projects = items.iter_mut().filter_map(|row| row.project_id.as_mut());
            projects.for_each(|id| *id = tx.projects().canonical(id));
            Ok(())
        })?;
        Ok(Page { items, more })
    }

    /// In order. It is empty once the conversation has left the log.
    pub fn deliveries(&mut self, conversation: &str) -> Result<Vec<DeliveryRow>> {
        let (Ok(id), now) = (conversation.parse(), self.vault.now()) else { return Ok(Vec::new()) };
        let deliveries = self.vault.read_activity(|log| log.deliveries(id, now))?;
        self.vault.read(|tx| {
            let row = |(id, delivery): &(u32, LoggedDelivery)| {
                let facts = delivery.facts.iter().filter_map(|fact| given(tx, fact).transpose());
                Ok(DeliveryRow {
                    id: *id,
                    at: rfc3339(delivery.at),
                    occasion: delivery.occasion,
                    to_subagent: delivery.listener.subagent.is_some(),
                    tokens: delivery.tokens,
                    facts: facts.collect::<Result<_>>()?,
                })
            };
            deliveries.iter().map(row).collect()
        })
    }

    /// "Not useful here": the match for which a prompt got this fact no longer counts for it.
    pub fn dismiss(&mut self, delivery: u32, id: MemoryId) -> Result<()> {
        let facts = self.vault.read_activity(|log| log.given(delivery))?;
        let fact = facts.into_iter().find(|fact| fact.memory == id).ok_or_else(not_found)?;
        self.vault.write(|tx| match given(tx, &fact)?.map(|given| given.why) {
            Some(Why::Prompt { reason }) => {
                tx.set_dismissed(id, &reason, Some((fact.record, fact.why.clone())))
            }
            _ => Err(not_found()),
        })
    }

    /// What the owner has dismissed of a fact, oldest first.
    pub fn dismissals(&mut self, id: MemoryId) -> Result<Vec<Reason>> {
        self.vault.read(|tx| tx.shown_dismissals(id))
    }

    /// Lets a dismissed match count again.
    pub fn undo_dismissal(&mut self, id: MemoryId, reason: &Reason) -> Result<()> {
        self.vault.write(|tx| tx.set_dismissed(id, reason, None))
    }
}

fn summary(id: i64, deliveries: &[(u32, LoggedDelivery)]) -> Option<ConversationRow> {
    let ((_, first), (_, last)) = (deliveries.first()?, deliveries.last()?);
    let facts = deliveries.iter().flat_map(|(_, it)| &it.facts).map(|fact| fact.memory);
    Some(ConversationRow {
        id: id.to_string(),
        agent_id: last.agent.clone(),
        project_id: last.project.clone(),
        started_at: rfc3339(first.at),
        last_at: rfc3339(last.at),
        facts: std::collections::BTreeSet::from_iter(facts).len() as u32,
        tokens: deliveries.iter().map(|(_, it)| it.tokens).sum(),
    })
}

fn given(tx: &Transaction, fact: &LoggedFact) -> Result<Option<GivenFact>> {
    let Some(memory) = tx.index().memory(fact.memory)? else { return Ok(None) };
    let Some((record, why)) = tx.as_given(&memory, &(fact.record, fact.why.clone()))? else {
        return Ok(None);
    };
    let mut given = GivenFact::of(record, why, fact.has_asked);
    if let Why::Prompt { reason } = &given.why {
        given.is_dismissed = tx.shown_dismissals(fact.memory)?.contains(reason);
    }
    Ok(Some(given))
}
