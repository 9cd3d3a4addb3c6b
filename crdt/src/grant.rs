//! What the owner lets an agent do.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::{AgentId, ProjectId, Projects, named_enum};

named_enum! {
    /// Each level includes those before it.
    pub enum Level {
        None = "none",
        ReadOnly = "read-only",
        Propose = "delegated-candidate",
        Verifier = "verifier",
    }
}

impl Level {
    /// What the window calls it in English.
    pub fn title(self) -> &'static str {
        match self {
            Self::None => "No access",
            Self::ReadOnly => "Read only",
            Self::Propose => "Can propose",
            Self::Verifier => "Can verify",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grant {
    pub level: Level,
    /// The only projects that the agent may use, if it is limited.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub projects: Option<BTreeSet<ProjectId>>,
    /// Closes the `GLOBAL_USER` scope.
    #[serde(default)]
    pub hide_personal: bool,
    /// Opens the journal: to read, and with the level to propose, to write.
    #[serde(default)]
    pub journal: bool,
    /// Fields of a later version, kept when this version changes the grant.
    #[serde(flatten)]
    pub unknown: serde_json::Map<String, serde_json::Value>,
}

impl Grant {
    pub fn new(level: Level) -> Self {
        Self {
            level,
            projects: None,
            hide_personal: false,
            journal: false,
            unknown: serde_json::Map::new(),
        }
    }

    /// Whether it names `project`, or is not limited.
    pub fn allows(&self, project: &ProjectId) -> bool {
        self.projects.as_ref().is_none_or(|allowed| allowed.contains(project))
    }

    pub(crate) fn with_canonical_projects(self, projects: &Projects) -> Self {
        let canonical = |ids: BTreeSet<_>| ids.iter().map(|id| projects.canonical(id)).collect();
        Self { projects: self.projects.map(canonical), ..self }
    }

    pub(crate) fn has_limits(&self) -> bool {
        self.projects.is_some() || self.hide_personal
    }

    /// With those limits of `other` that it has none of its own for.
    pub(crate) fn within_limits_of(self, other: &Self) -> Self {
        Self {
            projects: self.projects.or_else(|| other.projects.clone()),
            hide_personal: self.hide_personal || other.hide_personal,
            ..self
        }
    }

    /// Only what both grants allow.
    pub(crate) fn and(mut self, other: Self) -> Self {
        self.level = self.level.min(other.level);
        self.hide_personal |= other.hide_personal;
        self.journal &= other.journal;
        self.projects = match (self.projects, other.projects) {
            (Some(ours), Some(theirs)) => Some(&ours & &theirs),
            (ours, theirs) => ours.or(theirs),
        };
        self.unknown.retain(|key, value| other.unknown.get(key) == Some(value));
        self
    }
}

impl AgentId {
    /// Whether `name` differs from this id only in case, spaces and dashes.
    pub fn resembles(&self, name: &str) -> bool {
        let plain = |name: &str| name.to_lowercase().replace([' ', '_', '-'], "");
        plain(self.as_str()) == plain(name)
    }
}
