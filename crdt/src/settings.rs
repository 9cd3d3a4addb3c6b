//! The one settings document: grants, projects and devices. It never holds a memory's text.
//!
//! Its keys are flat, because two devices that each make the same nested map would hide one
//! another's. Keys that this version does not know are kept and passed on.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    AgentId, DeviceId, Document, DocumentError, Freshness, Grant, Kinship, Level, MemoryId,
    MemoryType, Named, ProjectId, ProjectPair, Projects, Statement,
};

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

    /// Whether every admission and removal of `earlier` is still here.
    pub fn keeps_statements_of(&self, earlier: &Self) -> bool {
        earlier.statements.iter().all(|statement| self.statements.contains(statement))
    }
}

/// The document's keys, each with its concurrent values.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SettingsEntries(Vec<(String, Vec<String>)>);

impl SettingsEntries {
    /// Of concurrent values the most restrictive wins, and a right that cannot be read is none.
    pub fn read(self) -> Settings {
        let mut settings = Settings::default();
        let (mut aliases, mut names) = (Vec::new(), BTreeMap::new());
        for (key, values) in self.0 {
            match key.split_once('/') {
                Some((GRANT, agent)) => {
                    settings.grants.insert(AgentId::new(agent), strictest(&values));
                }
                Some((PROJECT_PAIR, ids)) => {
                    let ids = ids.split_once('\n');
                    let ids = ids.map(|(from, to)| (ProjectId::new(from), ProjectId::new(to)));
                    let pairs = values.iter().filter_map(|json| serde_json::from_str(json).ok());
                    let last: Option<ProjectPair> = pairs.max();
                    settings.project_pairs.extend(ids.zip(last));
                }
                Some((CORRECTION, new)) => {
                    let old = values.first().and_then(|id| id.parse::<MemoryId>().ok());
                    settings.corrections.extend(new.parse::<MemoryId>().ok().zip(old));
                }
                Some((ALIAS, alias)) => aliases.extend(
                    values.into_iter().map(|id| (ProjectId::new(alias), ProjectId::new(id))),
                ),
                Some((PROJECT_NAME, id)) => {
                    names.extend(values.into_iter().map(|name| (ProjectId::new(id), name)));
                }
                Some((MEMBERSHIP, _)) => settings
                    .statements
                    .extend(values.iter().filter_map(|json| serde_json::from_str(json).ok())),
                Some((PREFERENCE, DEFAULT_LEVEL)) => {
                    let levels = values.iter().map(|name| Level::from_name(name));
                    let lowest = levels.min().flatten().unwrap_or(Level::None);
                    settings.default_level = lowest.min(Level::ReadOnly);
                }
                Some((PREFERENCE, PAUSED)) => settings.paused = values != ["false"],
                Some((PREFERENCE, JOURNAL_DAYS)) => {
                    // The longest, since what one device has erased no later choice brings back.
                    let days = values.iter().map(|json| json.parse().unwrap_or(u32::MAX)).max();
                    settings.journal_days = days.filter(|days| *days < u32::MAX);
                }
                Some((SHELF_LIFE, memory_type)) => {
                    let choices = values.iter().filter_map(|json| serde_json::from_str(json).ok());
                    let shortest: Option<Freshness> = choices.min();
                    settings.shelf_lives.extend(MemoryType::from_name(memory_type).zip(shortest));
                }
                Some((PREFERENCE, RELAY)) => {
                    let choices =
                        values.iter().map(|json| serde_json::from_str(json).unwrap_or_default());
                    settings.relay = choices.min().unwrap_or_default();
                }
                Some((DEVICE_NAME, id)) => {
                    let device = DeviceId::try_from(id.to_owned()).ok();
                    settings.device_names.extend(device.zip(values.into_iter().next()));
                }
                Some((USES_FOLDER, id)) if values == ["true"] => {
                    settings.folder_users.extend(DeviceId::try_from(id.to_owned()));
                }
                _ => {}
            }
        }
        settings.projects = Projects::new(&aliases, names);
        settings
    }
}

pub struct SettingsDocument(pub Document);

impl SettingsDocument {
    /// The same on every device, so that pairing merges two vaults' settings.
    pub const ID: MemoryId = MemoryId::from_bytes([0; 16]);

    pub fn new() -> Result<Self, DocumentError> {
        Document::new().map(Self)
    }

    pub fn entries(&self) -> Result<SettingsEntries, DocumentError> {
        self.0.entries().map(SettingsEntries)
    }

    pub fn read(&self) -> Result<Settings, DocumentError> {
        Ok(self.entries()?.read())
    }

    pub fn set_grant(&mut self, agent: &AgentId, grant: &Grant) -> Result<(), DocumentError> {
        self.0.put_json(&format!("{GRANT}/{agent}"), grant)
    }

    pub fn remove_grant(&mut self, agent: &AgentId) -> Result<(), DocumentError> {
        self.0.delete(&format!("{GRANT}/{agent}"))?;
        self.0.put_json(&format!("{SETTLED_GRANT}/{agent}"), &true)
    }

    pub fn set_default_level(&mut self, level: Level) -> Result<(), DocumentError> {
        self.0.put(&format!("{PREFERENCE}/{DEFAULT_LEVEL}"), level.to_string())
    }

    pub fn set_paused(&mut self, paused: bool) -> Result<(), DocumentError> {
        self.0.put_json(&format!("{PREFERENCE}/{PAUSED}"), &paused)
    }

    pub fn set_journal_days(&mut self, days: Option<u32>) -> Result<(), DocumentError> {
        self.0.put_json(&format!("{PREFERENCE}/{JOURNAL_DAYS}"), &days)
    }

    pub fn set_shelf_life(
        &mut self,
        memory_type: MemoryType,
        freshness: &Freshness,
    ) -> Result<(), DocumentError> {
        self.0.put_json(&format!("{SHELF_LIFE}/{memory_type}"), freshness)
    }

    /// Makes `alias`, which must be a canonical id, another name for `project`.
    pub fn add_alias(
        &mut self,
        alias: &ProjectId,
        project: &ProjectId,
    ) -> Result<(), DocumentError> {
        self.0.put(&format!("{ALIAS}/{alias}"), project.to_string())
    }

    pub fn remove_alias(&mut self, alias: &ProjectId) -> Result<(), DocumentError> {
        self.0.delete(&format!("{ALIAS}/{alias}"))
    }

    pub fn set_pair(
        &mut self,
        (from, to): (&ProjectId, &ProjectId),
        pair: Option<ProjectPair>,
    ) -> Result<(), DocumentError> {
        let key = format!("{PROJECT_PAIR}/{from}\n{to}");
        match pair {
            Some(pair) => self.0.put_json(&key, &pair),
            None => self.0.delete(&key),
        }
    }

    pub fn set_correction(
        &mut self,
        new: MemoryId,
        old: Option<MemoryId>,
    ) -> Result<(), DocumentError> {
        let key = format!("{CORRECTION}/{new}");
        match old {
            Some(old) => self.0.put(&key, old.to_string()),
            None => self.0.delete(&key),
        }
    }

    pub fn name_project(&mut self, project: &ProjectId, name: &str) -> Result<(), DocumentError> {
        self.0.put(&format!("{PROJECT_NAME}/{project}"), name.to_owned())
    }

    pub fn set_relay(&mut self, relay: &Relay) -> Result<(), DocumentError> {
        self.0.put_json(&format!("{PREFERENCE}/{RELAY}"), relay)
    }

    pub fn name_device(&mut self, device: DeviceId, name: &str) -> Result<(), DocumentError> {
        self.0.put(&format!("{DEVICE_NAME}/{device}"), name.to_owned())
    }

    pub fn set_uses_folder(&mut self, device: DeviceId, uses: bool) -> Result<(), DocumentError> {
        self.0.put_json(&format!("{USES_FOLDER}/{device}"), &uses)
    }

    /// Starts the document anew without its devices, keeping the rest as it now reads. Deleting
    /// their keys would not do, since a merge would carry the deletions to other devices.
    pub fn drop_devices(&mut self) -> Result<(), DocumentError> {
        let (settings, mut fresh) = (self.read()?, Self::new()?);
        for (key, values) in self.0.entries()? {
            let kind = key.split_once('/').map(|(kind, _)| kind);
            match values.into_iter().next() {
                Some(value)
                    if kind.is_some_and(|kind| {
                        ![MEMBERSHIP, DEVICE_NAME, USES_FOLDER].contains(&kind)
                    }) =>
                {
                    fresh.0.put(&key, value)?;
                }
                _ => {}
            }
        }
        // Where there were concurrent values, the first is not the one that holds.
        settings.grants.iter().try_for_each(|(agent, grant)| fresh.set_grant(agent, grant))?;
        for ((from, to), pair) in &settings.project_pairs {
            fresh.set_pair((from, to), Some(*pair))?;
        }
        if fresh.read()?.default_level != settings.default_level {
            fresh.set_default_level(settings.default_level)?;
        }
        for (memory_type, freshness) in &settings.shelf_lives {
            fresh.set_shelf_life(*memory_type, freshness)?;
        }
        if fresh.read()?.journal_days != settings.journal_days {
            fresh.set_journal_days(settings.journal_days)?;
        }
        if settings.paused {
            fresh.set_paused(true)?;
        }
        if fresh.read()?.relay != settings.relay {
            fresh.set_relay(&settings.relay)?;
        }
        *self = fresh;
        Ok(())
    }

    /// Takes from a backup's settings what has never been set here. Its devices stay out, since
    /// they may have been removed or reset since, and so do its relay and a pause.
    pub fn fill_from(&mut self, mut backup: Self) -> Result<(), DocumentError> {
        // Merged first, so that what was deleted here after the backup stays deleted.
        let mut both = Self(self.0.merged(&mut backup.0)?);
        both.drop_devices()?;
        let (before, merged) = (self.read()?, both.read()?);
        let mut settled: BTreeSet<_> = self.0.entries()?.into_iter().map(|(key, _)| key).collect();
        settled.extend([RELAY, PAUSED].map(|name| format!("{PREFERENCE}/{name}")));

        // Before the backup's grants come, which were given with its merges in mind.
        self.fill_merges_from(&merged)?;
        for (agent, theirs) in &merged.grants {
            let (mark, ours) = (format!("{SETTLED_GRANT}/{agent}"), before.grants.get(agent));
            // Connecting a tool on a new laptop sets its level, and must not lift its old limits.
            let grant = ours.map_or(theirs.clone(), |ours| ours.clone().within_limits_of(theirs));
            if !settled.contains(&mark) {
                if ours != Some(&grant) {
                    self.set_grant(agent, &grant)?;
                }
                if theirs.has_limits() {
                    self.0.put_json(&mark, &true)?;
                }
            }
        }
        let is_plain = |key: &str| {
            let kind = key.split_once('/').map_or(key, |(kind, _)| kind);
            ![GRANT, SETTLED_GRANT, ALIAS, PROJECT_PAIR].contains(&kind)
        };
        let news = both.0.entries()?.into_iter();
        news.filter(|(key, _)| is_plain(key) && !settled.contains(key))
            .filter_map(|(key, mut values)| Some((key, values.pop()?)))
            .try_for_each(|(key, value)| self.0.put(&key, value))
    }

    /// A merge that was undone here stays undone, and one that would widen a grant is asked about.
    fn fill_merges_from(&mut self, backup: &Settings) -> Result<(), DocumentError> {
        for (alias, target) in backup.projects.merges() {
            let ours = self.read()?;
            if ours.projects.are_one(alias, target) || ours.pairs_between(alias, target).count() > 0
            {
                continue;
            }
            if ours.agents_widened_by(alias, target).is_empty() {
                let [alias, target] = [alias, target].map(|id| ours.projects.canonical(id));
                self.add_alias(&alias, &target)?;
            } else {
                self.set_pair((target, alias), Some(ProjectPair::default()))?;
            }
        }
        let ours = self.read()?;
        for (ids @ (from, to), pair) in &backup.project_pairs {
            let is_so = (pair.kinship == Some(Kinship::Moved)) == ours.projects.are_one(from, to);
            if is_so && !ours.project_pairs.contains_key(ids) && ours.kinship(from, to).is_none() {
                self.set_pair((from, to), Some(*pair))?;
            }
        }
        Ok(())
    }

    pub fn add_statement(&mut self, statement: &Statement) -> Result<(), DocumentError> {
        self.0.put_json(&format!("{MEMBERSHIP}/{}", statement.id()), statement)
    }
}

fn strictest(grants: &[String]) -> Grant {
    let closed = || Grant::new(Level::None);
    grants
        .iter()
        .map(|json| serde_json::from_str(json).unwrap_or_else(|_| closed()))
        .reduce(Grant::and)
        .unwrap_or_else(closed)
}
