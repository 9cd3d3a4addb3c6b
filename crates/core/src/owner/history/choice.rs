//! Which conversations the owner wants read.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Workplace;
use super::workplace::name_of;
use crate::project::{as_path, project_id};

/// What the owner chooses for past conversations. It stays on this laptop.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct HistoryChoice {
    /// Without it, all conversations, also of clients and projects that come later.
    pub only: Option<Vec<HistorySource>>,
    /// Whether the service goes on reading what is new.
    pub keeps_up: bool,
}

/// The conversations of a client in a project. In a choice, a part that is left out stands for any.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
pub struct HistorySource {
    /// The name of the client's agent.
    pub client: Option<String>,
    /// A remote, or else a folder. It is empty for conversations that had no project.
    pub project: Option<String>,
}

impl HistorySource {
    /// With a project as the owner typed it: a folder, a remote, or the last part of either.
    pub fn typed(client: Option<&str>, project: Option<&str>) -> Self {
        let key = |text: &str| match as_path(text) {
            Some(path) => {
                let path = std::path::absolute(&path).unwrap_or(path);
                Workplace::folder(path.to_string_lossy().trim_end_matches(['/', '\\'])).site().key()
            }
            None => project_id(text).map_or_else(|_| text.into(), |id| id.to_string()),
        };
        Self { client: client.map(str::to_owned), project: project.map(key) }
    }

    fn covers(&self, found: &Self) -> bool {
        let is_project = |chosen: &String| {
            found.project.as_ref().is_some_and(|key| key == chosen || name_of(key) == chosen)
        };
        (self.client.is_none() || self.client == found.client)
            && self.project.as_ref().is_none_or(is_project)
    }
}

impl HistoryChoice {
    pub(super) fn takes(&self, found: &HistorySource) -> bool {
        self.only.as_ref().is_none_or(|chosen| chosen.iter().any(|it| it.covers(found)))
    }
}
