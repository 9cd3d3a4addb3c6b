//! An agent's rights on this laptop alone. They are never synced, and can only be lower.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use vouchsafe_crdt::{AgentId, Grant, Level};

use super::Owner;
use super::agents::AgentRow;
use crate::Result;
use crate::agent::agent_id;
use crate::memory::text::label;
use crate::refusal::ProjectRefusal;
use crate::tx::Transaction;

const LAPTOP_LIMITS: &str = "laptop-limits";

/// What this laptop takes away from an agent's grant. The default takes nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct LaptopLimits {
    /// The highest level here, whatever the grant becomes.
    pub level: Option<Level>,
    /// Whether personal memories are closed to it here.
    pub hide_personal: bool,
}

impl Transaction<'_> {
    pub(crate) fn laptop_limits(&self) -> Result<BTreeMap<AgentId, LaptopLimits>> {
        Ok(self.local().get(LAPTOP_LIMITS)?.unwrap_or_default())
    }

    /// What an agent may do here. As with a grant, shutting one out covers other spellings of its
    /// name. If the limits cannot be read, it may do nothing.
    pub(crate) fn grant(&self, agent: &AgentId) -> Grant {
        let mut grant = self.settings.grant(agent);
        let Ok(all) = self.laptop_limits() else { return Grant { level: Level::None, ..grant } };
        let is_stranger = !self.settings.grants.contains_key(agent) && !all.contains_key(agent);
        for (name, limits) in &all {
            let shuts_out = limits.level == Some(Level::None) && name.resembles(agent.as_str());
            if name == agent || is_stranger && shuts_out {
                grant.level = grant.level.min(limits.level.unwrap_or(grant.level));
                grant.hide_personal |= limits.hide_personal;
            }
        }
        grant
    }

    pub(super) fn set_laptop_limits(
        &mut self,
        agent: &AgentId,
        limits: LaptopLimits,
    ) -> Result<()> {
        let mut all = self.laptop_limits()?;
        all.insert(agent.clone(), limits);
        all.retain(|_, limits| *limits != LaptopLimits::default());
        self.mark_changed();
        Ok(self.local().set(LAPTOP_LIMITS, &all)?)
    }
}

impl Owner<'_> {
    /// Replaces an agent's limits on this laptop, which holds from its next call.
    pub fn limit_on_this_laptop(&mut self, name: &str, limits: LaptopLimits) -> Result<AgentRow> {
        let agent = agent_id(&label("agent's name", name)?);
        self.vault.write(|tx| {
            let (level, before) =
                (tx.settings.grant(&agent).level, tx.laptop_limits()?.remove(&agent));
            // The grant may have sunk below a limit that stays as it is.
            if limits.level > Some(level) && limits.level != before.and_then(|it| it.level) {
                return Err(
                    ProjectRefusal::HigherOnOneLaptop { agent: agent.clone(), level }.into()
                );
            }
            tx.set_laptop_limits(&agent, limits)
        })?;
        self.agent_named(agent.as_str())
    }
}
