//! Each change to one setting.

use super::{
    ALIAS, CORRECTION, DEFAULT_LEVEL, DEVICE_NAME, ENDING, GRANT, JOURNAL_DAYS, MEMBERSHIP, PAUSED,
    PREFERENCE, PROJECT_NAME, PROJECT_PAIR, RELAY, Relay, SETTLED_GRANT, SHELF_LIFE,
    SettingsDocument, USES_FOLDER,
};
use crate::{
    AgentId, AreaId, Areas, DeviceId, Digest, DocumentError, Freshness, Level, MemoryId,
    MemoryType, ProjectId, ProjectPair, Statement,
};

impl SettingsDocument {
    pub fn remove_grant(&mut self, agent: &AgentId) -> Result<(), DocumentError> {
        self.delete(&format!("{GRANT}/{agent}"))?;
        self.put_json(&format!("{SETTLED_GRANT}/{agent}"), &true)
    }

    pub fn set_default_level(&mut self, level: Level) -> Result<(), DocumentError> {
        self.put(&format!("{PREFERENCE}/{DEFAULT_LEVEL}"), level.to_string())
    }

    pub fn set_paused(&mut self, paused: bool) -> Result<(), DocumentError> {
        self.put_json(&format!("{PREFERENCE}/{PAUSED}"), &paused)
    }

    pub fn set_journal_days(&mut self, days: Option<u32>) -> Result<(), DocumentError> {
        self.put_json(&format!("{PREFERENCE}/{JOURNAL_DAYS}"), &days)
    }

    pub fn set_shelf_life(
        &mut self,
        memory_type: MemoryType,
        freshness: &Freshness,
    ) -> Result<(), DocumentError> {
        self.put_json(&format!("{SHELF_LIFE}/{memory_type}"), freshness)
    }

    /// Makes `alias`, which must be a canonical id, another name for `project`.
    pub fn add_alias(
        &mut self,
        alias: &ProjectId,
        project: &ProjectId,
    ) -> Result<(), DocumentError> {
        self.put(&format!("{ALIAS}/{alias}"), project.to_string())
    }

    pub fn remove_alias(&mut self, alias: &ProjectId) -> Result<(), DocumentError> {
        self.delete(&format!("{ALIAS}/{alias}"))
    }

    pub fn set_pair(
        &mut self,
        (from, to): (&ProjectId, &ProjectId),
        pair: Option<ProjectPair>,
    ) -> Result<(), DocumentError> {
        let key = format!("{PROJECT_PAIR}/{from}\n{to}");
        match pair {
            Some(pair) => self.put_json(&key, &pair),
            None => self.delete(&key),
        }
    }

    /// `old` comes with the projects of both memories.
    pub fn set_correction(
        &mut self,
        new: MemoryId,
        old: Option<(MemoryId, [&ProjectId; 2])>,
    ) -> Result<(), DocumentError> {
        let key = format!("{CORRECTION}/{new}");
        match old {
            Some((old, projects)) => {
                self.put_about(&projects.into_iter().cloned().collect(), &key, old.to_string())
            }
            None => self.delete(&key),
        }
    }

    pub fn name_project(&mut self, project: &ProjectId, name: &str) -> Result<(), DocumentError> {
        self.put(&format!("{PROJECT_NAME}/{project}"), name.to_owned())
    }

    pub fn set_relay(&mut self, relay: &Relay) -> Result<(), DocumentError> {
        self.put_json(&format!("{PREFERENCE}/{RELAY}"), relay)
    }

    pub fn name_device(&mut self, device: DeviceId, name: &str) -> Result<(), DocumentError> {
        self.put(&format!("{DEVICE_NAME}/{device}"), name.to_owned())
    }

    pub fn set_uses_folder(&mut self, device: DeviceId, uses: bool) -> Result<(), DocumentError> {
        self.put_json(&format!("{USES_FOLDER}/{device}"), &uses)
    }

    /// `seen` is the state of the project's keepers, if `device` is known to have agreed to keep it.
    pub fn set_ending(
        &mut self,
        device: DeviceId,
        project: AreaId,
        seen: Option<Digest>,
    ) -> Result<(), DocumentError> {
        self.part_of(&Areas::from([project]))?.put_json(&format!("{ENDING}/{device}"), &seen)
    }

    pub fn clear_ending(&mut self, device: DeviceId, project: AreaId) -> Result<(), DocumentError> {
        self.part_of(&Areas::from([project]))?.delete(&format!("{ENDING}/{device}"))
    }

    pub fn add_statement(&mut self, statement: &Statement) -> Result<(), DocumentError> {
        self.put_json(&format!("{MEMBERSHIP}/{}", statement.id()), statement)
    }
}
