//! Naming projects, and merging those that are one.

use serde::Serialize;
use ts_rs::TS;
use vouchsafe_crdt::{AgentId, Grant, ProjectId};
use vouchsafe_store::IndexedState;

use super::Owner;
use crate::memory::text::label;
use crate::project::ProjectRow;
use crate::tx::Transaction;
use crate::{ErrorCode, Result};

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct ProjectDetail {
    #[serde(flatten)]
    pub project: ProjectRow,
    /// Those that are Current, stale or waiting.
    pub memories: u32,
    /// The ids that were merged into it, each of which can be split off again.
    pub merged: Vec<ProjectId>,
    /// Where this device has it.
    pub folders: Vec<String>,
    /// The agents that are limited to some projects, this among them. A merge opens both to them.
    pub granted_to: Vec<AgentId>,
}

impl Owner<'_> {
    pub fn projects(&mut self) -> Result<Vec<ProjectDetail>> {
        self.vault.read(|tx| {
            let mut tallies = tx.index().tallies()?;
            tallies.retain(|tally| tally.state <= IndexedState::Conflict);
            let detail = |project: ProjectRow| {
                let id = &project.project_id;
                let aliases = tx.projects().aliases(id);
                let folders = aliases.iter().map(|alias| tx.local().checkouts_of(alias));
                let mut folders = folders.collect::<vouchsafe_store::Result<Vec<_>>>()?.concat();
                folders.retain(|folder| std::path::Path::new(folder).is_dir());
                let own = tallies
                    .iter()
                    .filter(|t| t.scope.project().is_some_and(|id| aliases.contains(id)));
                let names_it = |grant: &Grant| grant.projects.is_some() && grant.allows(id);
                let granted = tx.settings.grants.iter().filter(|(_, grant)| names_it(grant));
                Ok(ProjectDetail {
                    memories: own.map(|tally| tally.total).sum(),
                    merged: aliases.iter().filter(|alias| *alias != id).cloned().collect(),
                    granted_to: granted.map(|(agent, _)| agent.clone()).collect(),
                    folders,
                    project,
                })
            };
            tx.known_projects()?.into_iter().map(detail).collect()
        })
    }

    pub fn name_project(&mut self, project: &ProjectId, name: &str) -> Result<()> {
        let name = label("project's name", name)?;
        self.vault.write(|tx| {
            let project = known(tx, project)?;
            tx.change_settings(|settings| settings.name_project(&project, &name))
        })
    }

    /// Makes `from` another id of `into`. No memory is rewritten, so it can be undone.
    pub fn merge_projects(&mut self, from: &ProjectId, into: &ProjectId) -> Result<()> {
        self.vault.write(|tx| {
            let (from, into) = (known(tx, from)?, known(tx, into)?);
            if from == into {
                return Err(ErrorCode::InvalidState.because("These are one project already."));
            }
            tx.change_settings(|settings| settings.add_alias(&from, &into))
        })
    }

    /// Undoes a merge. What was written meanwhile stays with the project that was merged into.
    pub fn split_project(&mut self, merged: &ProjectId) -> Result<()> {
        self.vault.write(|tx| {
            if tx.projects().canonical(merged) == *merged {
                return Err(ErrorCode::InvalidState.because("That project is not part of another."));
            }
            tx.change_settings(|settings| settings.remove_alias(merged))
        })
    }
}

fn known(tx: &Transaction, project: &ProjectId) -> Result<ProjectId> {
    let id = tx.projects().canonical(project);
    match tx.known_projects()?.iter().any(|known| known.project_id == id) {
        true => Ok(id),
        false => {
            Err(ErrorCode::UnknownProjectId.because(format!("There is no project {project}.")))
        }
    }
}
