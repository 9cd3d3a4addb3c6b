//! What a laptop that is being paired is given, and what pairing does to the grants here.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use vouchsafe_crdt::{AgentId, Area, AreaId, DeviceId, Grant, Level, Statement, Terms};

use super::Replica;
use crate::Result;
use crate::agent::agent_id;

/// What the owner lets a laptop have when it is paired. Preferences go to it in any case.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Sharing {
    /// All that is not restricted, now and later.
    #[default]
    Everything,
    /// What was ticked. The rest is restricted to the laptops that have it.
    Only {
        /// What it is given.
        areas: Vec<Area>,
        /// Whether projects that are made later go to it.
        new_projects: bool,
    },
}

/// A laptop that is being paired with this one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Meeting {
    /// Its public key.
    pub device_id: DeviceId,
    /// As it calls itself.
    pub name: String,
    /// How the grants here change by it.
    pub grants: Vec<GrantShift>,
}

/// A vault's grants, without the projects that they name.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GrantOutline {
    default_level: Level,
    agents: BTreeMap<String, Rights>,
}

/// What an agent may do, in outline.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Rights {
    /// Its level.
    pub level: Level,
    /// Whether it may use some projects only.
    pub is_limited: bool,
    /// Whether personal memories are closed to it.
    pub hide_personal: bool,
    /// Whether the journal is open to it.
    pub journal: bool,
}

impl From<&Grant> for Rights {
    fn from(&Grant { level, ref projects, hide_personal, journal, .. }: &Grant) -> Self {
        Self { level, is_limited: projects.is_some(), hide_personal, journal }
    }
}

/// How pairing changes one agent's rights on this laptop. If it is limited on both laptops, it is
/// left with the projects that both allow.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct GrantShift {
    /// Nothing, for the agents that have no grant.
    pub agent_id: Option<AgentId>,
    /// As they are.
    pub before: Rights,
    /// As they will be.
    pub after: Rights,
    /// Whether the other laptop limits it to some projects.
    pub is_limited_there: bool,
}

impl Replica<'_> {
    /// What a laptop that is being paired is told of the grants here.
    pub fn grant_outline(&mut self) -> Result<GrantOutline> {
        self.vault.read(|tx| {
            let agents = tx.settings.grants.iter().map(|(id, it)| (id.to_string(), it.into()));
            Ok(GrantOutline { default_level: tx.settings.default_level, agents: agents.collect() })
        })
    }

    /// What would change here, if the grants of a vault with this outline were merged in.
    pub fn grant_shifts(&mut self, theirs: &GrantOutline) -> Result<Vec<GrantShift>> {
        self.vault.read(|tx| {
            let default = |level| Rights::from(&Grant::new(level));
            let ours = tx.settings.default_level;
            let (before, after) = (default(ours), default(ours.min(theirs.default_level)));
            let mut shifts =
                vec![GrantShift { agent_id: None, before, after, is_limited_there: false }];
            for (name, there) in &theirs.agents {
                let agent = agent_id(name);
                let before = Rights::from(&tx.settings.grant_as_given(&agent));
                let after = match tx.settings.grants.contains_key(&agent) {
                    true => Rights {
                        level: before.level.min(there.level),
                        is_limited: before.is_limited || there.is_limited,
                        hide_personal: before.hide_personal || there.hide_personal,
                        journal: before.journal && there.journal,
                    },
                    false => *there,
                };
                let is_limited_there = there.is_limited;
                shifts.push(GrantShift { agent_id: Some(agent), before, after, is_limited_there });
            }
            shifts.retain(|shift| shift.before != shift.after || shift.is_limited_there);
            Ok(shifts)
        })
    }

    /// Admits a device, with the statement that `sign` makes for the terms. What it is not to have
    /// is restricted in the same transaction, so there is no moment at which it could be sent that.
    pub fn admit(
        &mut self,
        device: DeviceId,
        sharing: &Sharing,
        sign: impl Fn(Option<Terms>) -> Result<Statement>,
    ) -> Result<()> {
        self.vault.write(|tx| {
            let before = tx.keepers()?;
            let (mut given, mut gets_new_projects) = (BTreeSet::new(), true);
            if let Sharing::Only { areas, new_projects } = sharing {
                given.extend(areas.iter().flat_map(|area| tx.ids_of(area)));
                gets_new_projects = *new_projects;
                let mut withheld = tx.all_areas()?;
                withheld.retain(|area| !given.contains(area));
                withheld.into_iter().try_for_each(|area| tx.pin_area(area))?;
            }
            let restricts = tx
                .settings
                .keeping
                .iter()
                .any(|(area, keeping)| *area != AreaId::HISTORY && keeping.is_restricted());
            let terms = match gets_new_projects {
                true => (restricts && before.peers().next().is_some()).then_some(Terms::Guarded),
                false => Some(Terms::Closed),
            };
            tx.record_statements(&[sign(terms)?])?;
            if before.members.peers.contains_key(&device) {
                tx.send_new_projects(device, gets_new_projects)?;
            }
            given.into_iter().try_for_each(|area| tx.give_area(area, &BTreeSet::from([device])))?;
            tx.sponsor(&tx.all_areas()?)?;
            tx.release_outgrown(|_| true)
        })
    }
}
