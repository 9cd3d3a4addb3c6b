//! What an agent can read, for the owner to look at. It goes through the agent's own permissions.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use vouchsafe_crdt::{Level, ProjectId, WorkflowId};
use vouchsafe_search::Query;
use vouchsafe_store::FilterRow;

use super::permissions::Call;
use super::{Connection, status};
use crate::Result;
use crate::memory::Record;
use crate::owner::Owner;
use crate::recall::Lookup;
use crate::tx::Transaction;

/// An agent, and where it is working.
#[derive(Clone, Debug, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Viewpoint {
    /// Its name.
    pub agent_id: String,
    /// Without one, it is outside any project.
    pub project_id: Option<ProjectId>,
    /// The workflow of that project that it is in.
    pub workflow_id: Option<WorkflowId>,
    /// Without one, the newest come first.
    pub query: Option<String>,
    /// Whether to list what it gets from the journal, in place of facts.
    pub journal: Option<bool>,
    /// The most memories to list.
    pub limit: u32,
}

/// What an agent gets from a [`Viewpoint`].
#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct AgentView {
    /// Whether it may read anything at all just now.
    pub may_read: bool,
    /// Whether its grant closes the project that it is working in.
    pub is_project_closed: bool,
    /// Best first.
    pub memories: Vec<Record>,
    /// Whether the limit cut the list short.
    pub more: bool,
    /// The workflows that it could name there.
    pub workflows: BTreeSet<WorkflowId>,
}

impl Owner<'_> {
    /// It leaves no trace, since the agent has not read anything.
    pub fn view_as(&mut self, viewpoint: &Viewpoint) -> Result<AgentView> {
        let query = viewpoint.query.as_deref().unwrap_or_default();
        let lookup = Lookup::new(query, Query::keywords, false)?.with_meaning(self.vault);
        self.vault.read(|tx| view(tx, viewpoint, &lookup))
    }
}

fn view(tx: &Transaction, viewpoint: &Viewpoint, lookup: &Lookup) -> Result<AgentView> {
    let connection = Connection::preview(&viewpoint.agent_id, viewpoint.project_id.as_ref());
    let workflow = viewpoint.workflow_id.clone();
    let call = Call { connection: &connection, project: None, workflow, agent: None };
    let Ok(mut permissions) = call.permissions(tx, Level::ReadOnly) else {
        return Ok(AgentView::default());
    };

    let mut view = AgentView { may_read: true, ..AgentView::default() };
    let wanted = |row: &FilterRow| match viewpoint.journal {
        Some(true) => permissions.serves_from_journal(tx, row),
        _ => permissions.serves(tx, row),
    };
    for hit in tx.hits(lookup, wanted)? {
        let record = tx.record(&hit?.memory(tx)?);
        if lookup.matches(&record) {
            view.more = view.memories.len() >= viewpoint.limit as usize;
            if view.more {
                break;
            }
            view.memories.push(record);
        }
    }

    view.is_project_closed =
        permissions.projects.iter().any(|project| !permissions.allows(project));
    permissions.workflow = None;
    view.workflows = status::workflows(tx, &permissions, &tx.index().tallies()?);
    Ok(view)
}
