//! The agents' rights.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use vouchsafe_crdt::{AgentId, Level, Millis, ProjectId};
use vouchsafe_store::IndexedState;

use super::Owner;
use crate::agent::agent_id;
use crate::memory::record::rfc3339;
use crate::memory::text::label;
use crate::tx::Transaction;
use crate::{ErrorCode, Result};

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct AgentRow {
    pub agent_id: AgentId,
    pub write_profile: Level,
    /// The only projects that it may use, if it is limited.
    pub projects: Option<Vec<ProjectId>>,
    pub hide_personal: bool,
    pub journal: bool,
    pub record: TrackRecord,
    /// When it last connected on this device.
    pub last_seen: Option<String>,
}

/// How an agent's proposals have fared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, TS)]
pub struct TrackRecord {
    pub proposed: u32,
    pub approved: u32,
    pub rejected: u32,
}

impl Transaction<'_> {
    pub(crate) fn track_record(&self, agent: &AgentId) -> Result<TrackRecord> {
        let on = |state| self.index().count_by_agent(agent, state);
        let approved = on(IndexedState::Verified)?
            + on(IndexedState::Stale)?
            + on(IndexedState::Conflict)?
            + on(IndexedState::History)?;
        let rejected = on(IndexedState::Rejected)?;
        Ok(TrackRecord {
            proposed: approved + rejected + on(IndexedState::Candidate)?,
            approved,
            rejected,
        })
    }
}

/// What is left out stays as it is, so that changing a level never lifts a limit by accident.
#[derive(Clone, Debug, Deserialize, TS)]
#[ts(optional_fields)]
pub struct GrantChange {
    pub agent_id: String,
    pub level: Option<Level>,
    /// Limits the agent to these projects: ids, remotes or folders.
    pub projects: Option<Vec<String>>,
    /// Lifts that limit.
    pub all_projects: Option<bool>,
    pub hide_personal: Option<bool>,
    pub journal: Option<bool>,
}

impl GrantChange {
    pub fn to_level(agent_id: &str, level: Level) -> Self {
        let agent_id = agent_id.to_owned();
        Self {
            agent_id,
            level: Some(level),
            projects: None,
            all_projects: None,
            hide_personal: None,
            journal: None,
        }
    }
}

impl Owner<'_> {
    /// Every agent that has connected here or has a grant.
    pub fn agents(&mut self) -> Result<Vec<AgentRow>> {
        self.vault.read(|tx| {
            let seen: BTreeMap<_, _> = tx.local().agents_seen()?.into_iter().collect();
            let agents: BTreeSet<_> = seen.keys().chain(tx.settings.grants.keys()).collect();
            agents.into_iter().map(|agent| row(tx, agent, seen.get(agent).copied())).collect()
        })
    }

    /// An agent's rights, whether or not it has a grant or has ever connected.
    pub fn agent_named(&mut self, name: &str) -> Result<AgentRow> {
        self.vault.read(|tx| row_of(tx, &agent_id(name)))
    }

    /// The agent whom a typed name would give `level`. Shutting out "Cursor" must shut out
    /// `cursor`, but only its very name raises an agent.
    pub fn agent_meant(&mut self, typed: &str, level: Level) -> Result<String> {
        let spelt = |name: &str| name.to_lowercase().replace([' ', '_'], "-");
        let is_lowered = |row: &&AgentRow| {
            level <= row.write_profile && spelt(row.agent_id.as_str()) == spelt(typed)
        };
        let known = self.agents()?;
        let exact = known.iter().find(|row| row.agent_id.as_str() == typed);
        let meant = exact.or_else(|| known.iter().find(is_lowered));
        Ok(meant.map_or(typed, |row| row.agent_id.as_str()).to_owned())
    }

    pub fn grant(&mut self, change: &GrantChange) -> Result<AgentRow> {
        let agent = agent_id(&label("agent's name", &change.agent_id)?);
        let named = change.projects.iter().flatten().map(|text| self.vault.project_named(text));
        let projects: BTreeSet<_> = named.collect::<Result<_>>()?;
        self.vault.write(|tx| {
            let mut grant = tx.settings.grant(&agent);
            grant.level = change.level.unwrap_or(grant.level);
            grant.hide_personal = change.hide_personal.unwrap_or(grant.hide_personal);
            grant.journal = change.journal.unwrap_or(grant.journal);
            if change.projects.is_some() {
                grant.projects = Some(projects.clone());
            } else if change.all_projects == Some(true) {
                grant.projects = None;
            }
            tx.change_settings(|settings| settings.set_grant(&agent, &grant))?;
            row_of(tx, &agent)
        })
    }

    /// Sets the level of agents that have no grant.
    pub fn set_default_level(&mut self, level: Level) -> Result<()> {
        if level > Level::ReadOnly {
            return Err(ErrorCode::InvalidEnum
                .because("An agent without a grant is read-only or none. Grant more by name."));
        }
        self.vault.write(|tx| tx.change_settings(|settings| settings.set_default_level(level)))
    }
}

fn row_of(tx: &Transaction, agent: &AgentId) -> Result<AgentRow> {
    let seen = tx.local().agents_seen()?.into_iter().find(|(seen, _)| seen == agent);
    row(tx, agent, seen.map(|(_, at)| at))
}

fn row(tx: &Transaction, agent: &AgentId, last_seen: Option<Millis>) -> Result<AgentRow> {
    let grant = tx.settings.grant(agent);
    Ok(AgentRow {
        agent_id: agent.clone(),
        write_profile: grant.level,
        projects: grant.projects.map(Vec::from_iter),
        hide_personal: grant.hide_personal,
        journal: grant.journal,
        record: tx.track_record(agent)?,
        last_seen: last_seen.map(rfc3339),
    })
}
