//! The project that a typed id, name or URL means.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::Serialize;
use ts_rs::TS;
use vouchsafe_crdt::ProjectId;
use vouchsafe_platform::as_typed;
use vouchsafe_platform::git::{remote, resolve_url};

use super::Naming;
use crate::memory::text::{label, tamed_label};
use crate::refusal::ProjectRefusal;
use crate::tx::Transaction;
use crate::{Result, Vault};

/// A project, as lists show it.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct ProjectRow {
    /// Its canonical id.
    pub project_id: ProjectId,
    /// What the owner called it, or else the end of its id.
    pub name: String,
}

impl Vault {
    /// The project that the owner or a client's configuration means: a folder, a remote, an id or
    /// a name. A merged project is given by its own id, so that what is filed under it can part.
    pub fn project_named(&mut self, text: &str) -> Result<ProjectId> {
        if let Some(path) = as_path(text) {
            let project = if path.exists() { self.project_at(&path, Naming::Named)? } else { None };
            return Ok(project.ok_or(ProjectRefusal::NotProjectFolder { path: text.into() })?);
        }
        let id = project_id(text)?;
        self.read(|tx| {
            if let Some(known) = tx.project_meant(&id, |_| true)? {
                return Ok(known);
            }
            let resolved = is_url(text).then(|| tamed_label(&resolve_url(text)?)).flatten();
            Ok(resolved.map_or_else(|| id.clone(), ProjectId::new))
        })
    }
}

impl Transaction<'_> {
    /// The open project with this id or name: one in use, else one that has only been seen here.
    pub(crate) fn project_meant(
        &self,
        named: &ProjectId,
        is_open: impl Fn(&ProjectId) -> bool,
    ) -> Result<Option<ProjectId>> {
        let known = self.known_projects()?.into_iter().map(|known| known.project_id);
        if let Some(id) = self.project_among(named, known.filter(&is_open).collect())? {
            return Ok(Some(id));
        }
        let seen = self.local().projects_with_folders()?;
        let seen = BTreeSet::from_iter(seen.iter().map(|id| self.projects().canonical(id)));
        self.project_among(named, seen.into_iter().filter(is_open).collect())
    }

    /// The one of `choices` with this id, name or address. An alias is given as it is.
    pub(crate) fn project_among(
        &self,
        named: &ProjectId,
        mut choices: Vec<ProjectId>,
    ) -> Result<Option<ProjectId>> {
        let text = named.as_str();
        let as_url = remote::normalise(&format!("https://{}", text.trim_start_matches("www.")));
        let addresses = [as_url, remote::normalise(text)].into_iter().flatten().map(ProjectId::new);
        let is_choice = |id: &ProjectId| choices.iter().any(|it| self.projects().are_one(it, id));
        if let Some(id) = [named.clone()].into_iter().chain(addresses).find(is_choice) {
            return Ok(Some(id));
        }
        let is_meant = |other: &str| other.to_lowercase() == text.to_lowercase();
        choices.retain(|id| is_meant(id.as_str()) || is_meant(&self.projects().name(id)));
        match choices.len() {
            0 | 1 => Ok(choices.pop()),
            _ => Err(ProjectRefusal::Ambiguous { projects: choices }.into()),
        }
    }

    /// The projects that hold a memory or appear in a grant.
    pub(crate) fn known_projects(&self) -> Result<Vec<ProjectRow>> {
        let tallies = self.index().tallies()?;
        let of_memories = tallies.iter().filter_map(|tally| tally.scope.project());
        let of_grants =
            self.settings.grants.values().flat_map(|grant| grant.projects.iter().flatten());
        let ids: BTreeSet<_> =
            of_memories.chain(of_grants).map(|id| self.projects().canonical(id)).collect();
        Ok(ids.iter().map(|id| self.project_row(id)).collect())
    }

    pub(crate) fn is_known_project(&self, id: &ProjectId) -> Result<bool> {
        Ok(self.known_projects()?.iter().any(|it| self.projects().are_one(&it.project_id, id)))
    }

    pub(crate) fn project_row(&self, id: &ProjectId) -> ProjectRow {
        ProjectRow { project_id: self.projects().canonical(id), name: self.projects().name(id) }
    }
}

pub(crate) fn listed(projects: &[ProjectId]) -> String {
    projects.iter().map(ProjectId::as_str).collect::<Vec<_>>().join(" or ")
}

/// The folder that `text` names, if it is a path rather than an id. No shell has expanded the `~`
/// in a tool call or a client's configuration.
pub(crate) fn as_path(text: &str) -> Option<PathBuf> {
    let path = as_typed(Path::new(text));
    (path.has_root() || path.starts_with(".") || path.starts_with("..")).then_some(path)
}

/// An id as typed. A remote's URL is normalised, which also drops any password in it.
pub(crate) fn project_id(text: &str) -> Result<ProjectId> {
    let remote = remote::normalise(text).filter(|_| is_url(text));
    label("project_id", remote.as_deref().unwrap_or(text)).map(ProjectId::new)
}

fn is_url(text: &str) -> bool {
    text.contains("://") || text.contains('@') && text.contains(':')
}
