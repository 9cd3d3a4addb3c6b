//! A grant is in the common document, but the projects that it is limited to are not. It names
//! lists of projects by their tokens, and each project's own document says which lists have it.

use std::collections::{BTreeMap, BTreeSet};

use super::entries::subjects_of;
use super::{GRANT, GRANTED, SettingsDocument, SettingsEntries, SettingsPart};
use crate::{AgentId, DocumentError, Grant, Level, ProjectId};

const LISTS: &str = "lists";
/// A replaced list stays for a while, since a laptop that is apart may change a grant that names it.
const MOST_LISTS: usize = 64;

fn list_key(agent: &str, token: &str) -> String {
    format!("{GRANTED}/{token}/{agent}")
}

/// Whether a stored grant has a project in itself, as those of 0.1.0 do.
pub(super) fn names_a_project(json: &str) -> bool {
    serde_json::from_str(json).is_ok_and(|it: Grant| it.projects.is_some_and(|ids| !ids.is_empty()))
}

/// A stored grant, and the tokens of the lists that a project must be in.
fn stored(json: &str) -> Option<(Grant, BTreeSet<String>)> {
    let mut grant: Grant = serde_json::from_str(json).ok()?;
    let tokens = grant.unknown.remove(LISTS).map(serde_json::from_value).transpose().ok()?;
    Some((grant, tokens.unwrap_or_default()))
}

/// The projects of each list that this laptop knows of, by its key.
pub(super) struct ProjectLists<'a>(BTreeMap<&'a str, BTreeSet<ProjectId>>);

impl<'a> ProjectLists<'a> {
    pub fn of(settings: &'a SettingsEntries) -> Self {
        let mut lists = BTreeMap::<_, BTreeSet<_>>::new();
        for entries in settings.0.values() {
            for (key, _) in entries.iter().filter(|(key, _)| key.starts_with(GRANTED)) {
                lists.entry(key.as_str()).or_default().extend(subjects_of(entries));
            }
        }
        Self(lists)
    }

    /// What all of an agent's concurrent grants allow.
    pub fn strictest(&self, agent: &str, grants: &[String]) -> Grant {
        let closed = || Grant::new(Level::None);
        let read = |json: &String| {
            stored(json).map_or_else(closed, |(grant, tokens)| Grant {
                projects: self.in_all(agent, &tokens).or(grant.projects),
                ..grant
            })
        };
        grants.iter().map(read).reduce(Grant::and).unwrap_or_else(closed)
    }

    fn in_all(&self, agent: &str, tokens: &BTreeSet<String>) -> Option<BTreeSet<ProjectId>> {
        let list = |token: &String| self.0.get(list_key(agent, token).as_str()).cloned();
        tokens
            .iter()
            .map(|token| list(token).unwrap_or_default())
            .reduce(|one, other| &one & &other)
    }
}

fn drop_old_lists(
    project: &mut SettingsPart,
    agent: &str,
    in_use: &BTreeSet<String>,
) -> Result<(), DocumentError> {
    let is_old = |key: &String| {
        let token = key.split('/').nth(1).unwrap_or_default();
        *key == list_key(agent, token) && !in_use.contains(token)
    };
    let old = Vec::from_iter(project.entries()?.into_iter().map(|(key, _)| key).filter(is_old));
    old.iter().filter(|_| old.len() >= MOST_LISTS).try_for_each(|key| project.delete(key))
}

impl SettingsDocument {
    /// While its projects are the same as far as this laptop knows them, the others stay too.
    pub fn set_grant(&mut self, agent: &AgentId, grant: &Grant) -> Result<(), DocumentError> {
        let (key, mut grant) = (format!("{GRANT}/{agent}"), grant.clone());
        if let Some(projects) = grant.projects.as_mut().map(std::mem::take) {
            let entries = self.entries()?;
            let present = entries.0.get(&Self::ID).into_iter().flatten().filter(|it| it.0 == key);
            let present = present.flat_map(|(_, values)| values).filter_map(|json| stored(json));
            let mut tokens: BTreeSet<_> = present.flat_map(|(_, tokens)| tokens).collect();
            if ProjectLists::of(entries).in_all(agent.as_str(), &tokens).as_ref() != Some(&projects)
            {
                let token = self.part(Self::ID)?.document().token().to_string();
                for project in projects {
                    let document = self.part_about(&BTreeSet::from([project]))?;
                    drop_old_lists(document, agent.as_str(), &tokens)?;
                    document.put_json(&list_key(agent.as_str(), &token), &true)?;
                }
                tokens = BTreeSet::from([token]);
            }
            grant.unknown.insert(LISTS.into(), tokens.into_iter().collect());
        }
        self.put_json(&key, &grant)
    }
}
