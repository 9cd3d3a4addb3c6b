//! The settings: grants, projects and devices. They never hold a memory's text.
//!
//! They are spread over several documents, so that a laptop gets only those of the projects that it
//! keeps. Keys are flat, because two devices that each make the same nested map would hide one
//! another's. Keys that this version does not know are kept and passed on.

mod changes;
mod copying;
mod entries;
mod grants;
mod part;
mod parts;
mod stamp;
mod withdrawal;

use std::collections::{BTreeMap, BTreeSet};

pub use entries::SettingsEntries;
pub use part::SettingsPart;
pub use parts::SettingsDocument;
use serde::{Deserialize, Serialize};
pub use stamp::Writer;
use ts_rs::TS;
pub use withdrawal::Withdrawal;

use crate::{
    AgentId, AreaId, Areas, DeviceId, Digest, Freshness, Grant, Keeping, Kinship, Level, MemoryId,
    MemoryType, ProjectId, ProjectPair, Projects, SettingsKind, Statement,
};

/// In the common document, unless that is the only one, as it was in 0.1.0.
const LAYOUT: &str = "layout";
/// The projects that a document is about.
const ABOUT: &str = "about";
/// The areas of a document that names no project, or no longer does.
const AREAS: &str = "areas";
/// In a project's document: that a list of an agent's projects has it.
const GRANTED: &str = "granted";
/// In a project's document: that it was forgotten, and a laptop has yet to erase what it wrote for it.
const ENDING: &str = "ending";
const GRANT: &str = "grant";
const ALIAS: &str = "alias";
const PROJECT_PAIR: &str = "project-pair";
const CORRECTION: &str = "correction";
/// Marks an agent whose grant no backup may fill in again.
const SETTLED_GRANT: &str = "settled-grant";
const PROJECT_NAME: &str = "project-name";
const MEMBERSHIP: &str = "membership";
const PREFERENCE: &str = "preference";
const DEVICE_NAME: &str = "device-name";
const USES_FOLDER: &str = "uses-folder";
const RELAY: &str = "relay";
const DEFAULT_LEVEL: &str = "default-level";
const JOURNAL_DAYS: &str = "journal-days";
const PAUSED: &str = "paused";
const SHELF_LIFE: &str = "shelf-life";

/// How devices on different networks reach each other. The less that goes out, the earlier it sorts.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Relay {
    #[default]
    Off,
    Own {
        url: String,
    },
    /// Those that iroh's makers run.
    Public,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// With the project ids that the owner gave, which outlast a merge.
    pub grants: BTreeMap<AgentId, Grant>,
    /// The level of an agent that has no grant.
    pub default_level: Level,
    /// Whether every agent is shut out for now, whatever its grant.
    pub paused: bool,
    /// What a new fact of each type gets if it names none.
    pub shelf_lives: BTreeMap<MemoryType, Freshness>,
    /// How long episodes are kept. Nothing is for ever.
    pub journal_days: Option<u32>,
    pub projects: Projects,
    /// By the earlier id and the later one.
    pub project_pairs: BTreeMap<(ProjectId, ProjectId), ProjectPair>,
    /// Each memory that was proposed in place of one from a checkout's earlier project, and that one.
    pub corrections: BTreeMap<MemoryId, MemoryId>,
    pub relay: Relay,
    /// Where a device has changed the name that it was admitted under.
    pub device_names: BTreeMap<DeviceId, String>,
    pub folder_users: BTreeSet<DeviceId>,
    pub statements: Vec<Statement>,
    /// Which laptops keep each area. One that is not here has never been chosen for.
    pub keeping: BTreeMap<AreaId, Keeping>,
    /// The projects that each document of [`SettingsKind::Projects`] is about, unless
    /// one of them was forgotten.
    pub subjects: BTreeMap<MemoryId, BTreeSet<ProjectId>>,
    /// The areas of each such document, and of each withdrawal.
    pub areas: BTreeMap<MemoryId, Areas>,
    /// By the memory, and the areas that it was in.
    pub withdrawals: BTreeMap<(MemoryId, Areas), Withdrawal>,
    /// Each laptop that has yet to hear that a project was forgotten, with that project, and what
    /// the forgetting laptop had seen of its keepers.
    pub endings: BTreeMap<(DeviceId, AreaId), Option<Digest>>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            grants: BTreeMap::new(),
            default_level: Level::ReadOnly,
            paused: false,
            journal_days: Some(90),
            shelf_lives: BTreeMap::new(),
            projects: Projects::default(),
            project_pairs: BTreeMap::new(),
            corrections: BTreeMap::new(),
            relay: Relay::Off,
            device_names: BTreeMap::new(),
            folder_users: BTreeSet::new(),
            statements: Vec::new(),
            keeping: BTreeMap::new(),
            subjects: BTreeMap::new(),
            areas: BTreeMap::new(),
            withdrawals: BTreeMap::new(),
            endings: BTreeMap::new(),
        }
    }
}

impl Settings {
    /// What an agent may do, with canonical project ids.
    pub fn grant(&self, agent: &AgentId) -> Grant {
        self.grant_as_given(agent).with_canonical_projects(&self.projects)
    }

    /// What a change of an agent's grant starts from. Without one it has the default level, unless
    /// another spelling of its name is shut out.
    pub fn grant_as_given(&self, agent: &AgentId) -> Grant {
        self.grants.get(agent).cloned().unwrap_or_else(|| {
            let mut closed = self.grants.iter().filter(|(_, grant)| grant.level == Level::None);
            let is_shut_out = closed.any(|(other, _)| other.resembles(agent.as_str()));
            Grant::new(if is_shut_out { Level::None } else { self.default_level })
        })
    }

    /// The agents that are limited to just one of two projects, to whom a merge opens the other.
    pub fn agents_widened_by(&self, one: &ProjectId, other: &ProjectId) -> Vec<AgentId> {
        let [one, other] = [one, other].map(|id| self.projects.canonical(id));
        let tells_apart = |grant: Grant| grant.allows(&one) != grant.allows(&other);
        self.grants.keys().filter(|agent| tells_apart(self.grant(agent))).cloned().collect()
    }

    /// What the owner has said of these two ids, in either order.
    pub fn kinship(&self, one: &ProjectId, other: &ProjectId) -> Option<Kinship> {
        let pairs = [(one, other), (other, one)].map(|(from, to)| (from.clone(), to.clone()));
        pairs.iter().filter_map(|pair| self.project_pairs.get(pair)?.kinship).max()
    }

    /// The pairs that lie between two projects, under any of their ids.
    pub fn pairs_between<'a>(
        &'a self,
        one: &'a ProjectId,
        other: &'a ProjectId,
    ) -> impl Iterator<Item = (&'a (ProjectId, ProjectId), &'a ProjectPair)> {
        let same = |one, other| self.projects.are_one(one, other);
        self.project_pairs.iter().filter(move |((from, to), _)| {
            same(from, one) && same(to, other) || same(from, other) && same(to, one)
        })
    }

    /// Whether this is the document of a project that was forgotten, and so says nothing of it.
    pub fn is_blank(&self, id: MemoryId) -> bool {
        SettingsKind::of(id) == Some(SettingsKind::Projects)
            && self.areas.contains_key(&id)
            && !self.subjects.contains_key(&id)
    }

    /// Whether every admission and removal of `earlier` is still here.
    pub fn keeps_statements_of(&self, earlier: &Self) -> bool {
        earlier.statements.iter().all(|statement| self.statements.contains(statement))
    }
}
