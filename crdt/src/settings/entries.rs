//! What the settings' documents say, and what that comes to.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::grants::{ProjectLists, names_a_project};
use super::{
    ABOUT, ALIAS, AREAS, CORRECTION, DEFAULT_LEVEL, DEVICE_NAME, ENDING, GRANT, GRANTED,
    JOURNAL_DAYS, MEMBERSHIP, PAUSED, PREFERENCE, PROJECT_NAME, PROJECT_PAIR, RELAY, SETTLED_GRANT,
    SHELF_LIFE, Settings, SettingsPart, USES_FOLDER, Withdrawal,
};
use crate::area::hash_of_areas;
use crate::document::Entries;
use crate::{
    AgentId, AreaId, Areas, DeviceId, Digest, Document, DocumentError, Freshness, Keeping, Level,
    MemoryId, MemoryType, Named, ProjectId, ProjectPair, Projects, SettingsKind,
};

const COMMON_KINDS: [&str; 7] =
    [GRANT, SETTLED_GRANT, MEMBERSHIP, PREFERENCE, DEVICE_NAME, USES_FOLDER, SHELF_LIFE];

/// Each document's keys, each with its concurrent values.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SettingsEntries(pub(super) BTreeMap<MemoryId, Entries>);

pub(super) fn kind_of(key: &str) -> &str {
    key.split_once('/').map_or(key, |(kind, _)| kind)
}

/// The projects that an entry names.
pub(super) fn named_by(key: &str, value: &str) -> BTreeSet<ProjectId> {
    let ids = match key.split_once('/') {
        Some((ALIAS, alias)) => vec![alias, value],
        Some((PROJECT_PAIR, ids)) => ids.splitn(2, '\n').collect(),
        Some((PROJECT_NAME, id)) => vec![id],
        _ => Vec::new(),
    };
    ids.into_iter().map(ProjectId::new).collect()
}

pub(super) fn subjects_of(entries: &Entries) -> BTreeSet<ProjectId> {
    let values = entries.iter().filter(|(key, _)| key == ABOUT).flat_map(|(_, values)| values);
    values.flat_map(|ids| ids.split('\n')).map(ProjectId::new).collect()
}

pub(super) fn areas_of(entries: &Entries) -> Areas {
    let values = entries.iter().filter(|(key, _)| key == AREAS).flat_map(|(_, values)| values);
    let listed = values.flat_map(|ids| ids.split(' ')).filter_map(|id| id.parse().ok().map(AreaId));
    listed.chain(subjects_of(entries).iter().map(AreaId::of)).collect()
}

pub(super) fn listed(areas: &Areas) -> String {
    Vec::from_iter(areas.iter().map(|area| area.0.to_string())).join(" ")
}

/// The document that holds what is said of just these projects.
pub(super) fn document_about(projects: &Areas) -> MemoryId {
    match projects.is_empty() {
        true => super::SettingsDocument::ID,
        false => SettingsKind::Projects.id(hash_of_areas(projects)),
    }
}

fn endings_of(
    area: AreaId,
    entries: &Entries,
) -> impl Iterator<Item = ((DeviceId, AreaId), Option<Digest>)> {
    entries.iter().filter_map(move |(key, values)| {
        let (_, device) = key.split_once('/').filter(|(kind, _)| *kind == ENDING)?;
        let seen = values.iter().find_map(|json| serde_json::from_str(json).ok());
        Some(((DeviceId::try_from(device.to_owned()).ok()?, area), seen))
    })
}

impl SettingsEntries {
    /// Those of one document from another laptop. It is refused if it speaks of anything but its
    /// own subject, or a laptop could write about a project that it does not keep.
    pub fn checked(id: MemoryId, document: &Document) -> Result<Self, DocumentError> {
        let entries = SettingsPart::entries_of(document)?;
        let (about, areas) = (subjects_of(&entries), areas_of(&entries));
        let is_in_place = |key: &str, value: &str| match kind_of(key) {
            GRANT => areas.is_empty() && !names_a_project(value),
            GRANTED => about.len() == 1 && areas.len() == 1,
            ENDING => areas.len() == 1,
            kind if COMMON_KINDS.contains(&kind) => areas.is_empty(),
            _ => named_by(key, value).is_subset(&about),
        };
        let is_sound = match SettingsKind::of(id) {
            Some(SettingsKind::Keeping) => true,
            Some(SettingsKind::Withdrawal) => {
                about.is_empty() && Withdrawal::read(id, &entries).is_some()
            }
            _ => {
                document_about(&areas) == id
                    && entries.iter().all(|(key, all)| all.iter().all(|it| is_in_place(key, it)))
            }
        };
        match is_sound {
            true => Ok(Self(BTreeMap::from([(id, entries)]))),
            false => Err(DocumentError::malformed("it holds another document's settings")),
        }
    }

    /// Puts the documents of `newer` in the place of any with their ids.
    pub fn update(&mut self, newer: Self) {
        self.0.extend(newer.0);
    }

    pub fn remove(&mut self, id: MemoryId) {
        self.0.remove(&id);
    }

    /// Of concurrent values the most restrictive wins, and a right that cannot be read is none.
    pub fn read(&self) -> Settings {
        let mut settings = Settings::default();
        let mut keys = BTreeMap::<&str, Vec<String>>::new();
        for (id, entries) in &self.0 {
            match SettingsKind::of(*id) {
                Some(SettingsKind::Keeping) => {
                    settings.keeping.insert(AreaId(*id), Keeping::read(entries));
                    continue;
                }
                Some(SettingsKind::Projects) => {
                    let (about, areas) = (subjects_of(entries), areas_of(entries));
                    settings.subjects.extend((!about.is_empty()).then_some((*id, about)));
                    settings.endings.extend(areas.iter().flat_map(|it| endings_of(*it, entries)));
                    settings.areas.insert(*id, areas);
                }
                Some(SettingsKind::Withdrawal) => {
                    settings.withdrawals.extend(Withdrawal::read(*id, entries));
                    settings.areas.insert(*id, areas_of(entries));
                    continue;
                }
                _ => {}
            }
            for (key, values) in entries {
                keys.entry(key).or_default().extend(values.iter().cloned());
            }
        }
        let lists = ProjectLists::of(self);
        let (mut aliases, mut names) = (Vec::new(), BTreeMap::new());
        for (key, values) in keys {
            match key.split_once('/') {
                Some((GRANT, agent)) => {
                    settings.grants.insert(AgentId::new(agent), lists.strictest(agent, &values));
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
