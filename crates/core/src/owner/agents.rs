//! The agents' rights.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use vouchsafe_crdt::{AgentId, Level, Millis, ProjectId};
use vouchsafe_store::IndexedState;

use super::Owner;
use super::this_laptop::LaptopLimits;
use crate::Result;
use crate::agent::agent_id;
use crate::memory::record::rfc3339;
use crate::memory::text::label;
use crate::refusal::ProjectRefusal;
use crate::tx::Transaction;

/// An agent and its rights.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct AgentRow {
    /// The name that it connects under.
    pub agent_id: AgentId,
    /// Its level, or the default one if it has no grant.
    pub write_profile: Level,
    /// The only projects that it may use, if it is limited, by the ids that the owner gave.
    pub projects: Option<Vec<ProjectId>>,
    /// Whether personal memories are closed to it.
    pub hide_personal: bool,
    /// Whether the journal is open to it.
    pub journal: bool,
    /// What this laptop takes away from all that.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub this_laptop: Option<LaptopLimits>,
    /// How its proposals have fared.
    pub record: TrackRecord,
    /// When it last connected on this device.
    pub last_seen: Option<String>,
}

/// How an agent's proposals have fared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, TS)]
pub struct TrackRecord {
    /// All of them, with those that wait.
    pub proposed: u32,
    /// Those that were verified, whatever became of them since.
    pub approved: u32,
    /// Those that the owner turned down.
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
    /// The agent, which need not have connected yet.
    pub agent_id: String,
    /// What it may do.
    pub level: Option<Level>,
    /// Limits the agent to these projects: ids, remotes or folders.
    pub projects: Option<Vec<String>>,
    /// Lifts that limit.
    pub all_projects: Option<bool>,
    /// Closes or opens personal memories.
    pub hide_personal: Option<bool>,
    /// Opens or closes the journal.
    pub journal: Option<bool>,
}

impl GrantChange {
    /// One that sets only the level.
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
            let limited = tx.laptop_limits()?;
            let agents: BTreeSet<_> =
                seen.keys().chain(tx.settings.grants.keys()).chain(limited.keys()).collect();
            agents.into_iter().map(|agent| row(tx, agent, seen.get(agent).copied())).collect()
        })
    }

    /// An agent's rights, whether or not it has a grant or has ever connected.
    pub fn agent_named(&mut self, name: &str) -> Result<AgentRow> {
        self.vault.read(|tx| row_of(tx, &agent_id(name)))
    }

    /// Whether the owner has set the agent's rights, on any paired laptop.
    pub fn has_grant(&mut self, name: &str) -> Result<bool> {
        self.vault.read(|tx| Ok(tx.settings.grants.contains_key(&agent_id(name))))
    }

    /// The agent whom a typed name would give `level`. `titles` has each client's agent, with the
    /// name that is shown for it. Shutting out "Cursor" must shut out `cursor`, but only its very
    /// name raises an agent.
    pub fn agent_meant(
        &mut self,
        typed: &str,
        level: Level,
        titles: &[(&str, &str)],
    ) -> Result<String> {
        let meant = self.agent_shown_as(typed, titles)?;
        Ok(if level <= meant.write_profile { meant.agent_id.to_string() } else { typed.to_owned() })
    }

    fn agent_shown_as(&mut self, typed: &str, titles: &[(&str, &str)]) -> Result<AgentRow> {
        let (known, typed) = (self.agents()?, label("agent's name", typed)?);
        let ids = || known.iter().map(|row| &row.agent_id);
        let is_like = |name: &str| AgentId::new(name).resembles(&typed);
        let client = titles.iter().find(|(id, title)| is_like(id) || is_like(title));
        // A row that was added under a client's title blocks nothing, unless something uses it.
        let exact = known.iter().find(|row| {
            row.agent_id.as_str() == typed && (client.is_none() || row.last_seen.is_some())
        });
        let meant = (exact.map(|row| row.agent_id.as_str()))
            .or(client.map(|(id, _)| *id))
            .or_else(|| ids().map(AgentId::as_str).find(|id| is_like(id)));
        self.agent_named(meant.unwrap_or(&typed))
    }

    /// Gives a first grant to the agent that is shown under this name, as in [`Owner::agent_meant`].
    pub fn add_agent(
        &mut self,
        typed: &str,
        level: Level,
        titles: &[(&str, &str)],
    ) -> Result<AgentRow> {
        let AgentRow { agent_id: agent, write_profile, .. } = self.agent_shown_as(typed, titles)?;
        if self.has_grant(agent.as_str())? {
            return Err(ProjectRefusal::AgentExists { agent, level: write_profile }.into());
        }
        self.grant(&GrantChange::to_level(agent.as_str(), level))
    }

    /// Takes an agent off the list. If it connects again, it has the default level.
    pub fn remove_agent(&mut self, name: &str) -> Result<()> {
        let agent = agent_id(name);
        self.vault.write(|tx| {
            let is_granted =
                tx.settings.grants.contains_key(&agent) || tx.laptop_limits()?.contains_key(&agent);
            if !is_granted && row_of(tx, &agent)?.last_seen.is_none() {
                return Err(ProjectRefusal::UnknownAgent { agent: agent.clone() }.into());
            }
            tx.local().clear_agent_seen(&agent)?;
            tx.set_laptop_limits(&agent, LaptopLimits::default())?;
            tx.change_settings(|settings| settings.remove_grant(&agent))
        })
    }

    /// Changes an agent's rights, which holds from its next call.
    pub fn grant(&mut self, change: &GrantChange) -> Result<AgentRow> {
        let agent = agent_id(&label("agent's name", &change.agent_id)?);
        let named = change.projects.iter().flatten().map(|text| self.vault.project_named(text));
        let projects: BTreeSet<_> = named.collect::<Result<_>>()?;
        self.vault.write(|tx| {
            let mut grant = tx.settings.grant_as_given(&agent);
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
            return Err(ProjectRefusal::DefaultTooHigh.into());
        }
        self.vault.write(|tx| tx.change_settings(|settings| settings.set_default_level(level)))
    }
}

fn row_of(tx: &Transaction, agent: &AgentId) -> Result<AgentRow> {
    let seen = tx.local().agents_seen()?.into_iter().find(|(seen, _)| seen == agent);
    row(tx, agent, seen.map(|(_, at)| at))
}

fn row(tx: &Transaction, agent: &AgentId, last_seen: Option<Millis>) -> Result<AgentRow> {
    let grant = tx.settings.grant_as_given(agent);
    Ok(AgentRow {
        agent_id: agent.clone(),
        write_profile: grant.level,
        projects: grant.projects.map(Vec::from_iter),
        hide_personal: grant.hide_personal,
        journal: grant.journal,
        this_laptop: tx.laptop_limits()?.remove(agent),
        record: tx.track_record(agent)?,
        last_seen: last_seen.map(rfc3339),
    })
}
