//! `memory_status`.

use std::collections::BTreeSet;

use serde::Serialize;
use vouchsafe_crdt::{AgentId, Level, MemoryId, ProjectId, Scope, WorkflowId};
use vouchsafe_store::{CallKind, IndexedState, Tally};

use super::context::{STATUS_TOKENS, standing_pack};
use super::permissions::Permissions;
use super::{Agent, CallContext};
use crate::Result;
use crate::memory::Counts;
use crate::project::ProjectRow;
use crate::tx::Transaction;

const REJECTIONS_SHOWN: usize = 5;
/// Some of an agent's latest rejections may be in scopes that this connection cannot see.
const REJECTIONS_READ: u32 = 100;

/// An agent's rights, and what it should know before it starts.
#[derive(Clone, Debug, Serialize)]
pub struct Situation {
    /// Whether laptops are paired, but no service runs to take in their changes.
    #[serde(skip)]
    pub misses_other_laptops: bool,
    agent_id: AgentId,
    write_profile: Level,
    /// An agent without access learns only its level.
    #[serde(flatten)]
    view: Option<View>,
}

#[derive(Clone, Debug, Serialize)]
struct View {
    project_id: Option<ProjectId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    workflow_id: Option<WorkflowId>,
    counts: Counts,
    rejections: Vec<Rejection>,
    /// The standing pack, for clients that have no hook to load it.
    #[serde(skip_serializing_if = "String::is_empty")]
    context: String,
    /// Whether there are more, which a search finds.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    context_truncated: bool,
    #[serde(skip)]
    in_context: Vec<MemoryId>,
    /// What a call may name, where the connection does not settle it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    projects: Vec<ProjectRow>,
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    workflows: BTreeSet<WorkflowId>,
}

#[derive(Clone, Debug, Serialize)]
struct Rejection {
    memory_id: MemoryId,
    fact: String,
    reason: Option<String>,
}

impl Agent<'_> {
    /// How things stand for this agent. Even one without access may ask.
    pub fn status(&mut self, context: &CallContext) -> Result<Situation> {
        self.logged(
            CallKind::AskedStatus,
            |agent| agent.situation(context),
            |situation| situation.view.iter().flat_map(|view| view.in_context.clone()).collect(),
        )
    }

    fn situation(&mut self, context: &CallContext) -> Result<Situation> {
        let call = self.call(context)?;
        let (write_profile, view) = self.vault.read(|tx| match call.level(tx) {
            Level::None => Ok((Level::None, None)),
            level => Ok((level, Some(view(tx, &call.permissions(tx, Level::ReadOnly)?)?))),
        })?;
        let misses_other_laptops = view.is_some()
            && !self.vault.replica().membership()?.peers.is_empty()
            && !self.vault.service_is_running();
        let agent_id = call.connection.agent.clone();
        Ok(Situation { misses_other_laptops, agent_id, write_profile, view })
    }
}

fn view(tx: &Transaction, permissions: &Permissions) -> Result<View> {
    let tallies = tx.index().tallies()?;
    let (project_id, mut projects) = match permissions.projects.as_slice() {
        [] => (None, tx.known_projects()?),
        [only] => (Some(only.clone()), Vec::new()),
        several => (None, several.iter().map(|id| tx.project_row(id)).collect()),
    };
    projects.retain(|project| permissions.allows(&project.project_id));

    let rejected =
        tx.index().latest_by_agent(permissions.agent, IndexedState::Rejected, REJECTIONS_READ)?;
    let rejections =
        rejected.into_iter().filter(|memory| permissions.sees(memory)).map(|memory| Rejection {
            memory_id: memory.heads.id(),
            fact: memory.heads.principal().content.fact.clone(),
            reason: memory.verdict.reason,
        });
    let pack = standing_pack(tx, permissions, STATUS_TOKENS)?;
    let mut counts = tx.counts(|scope| permissions.covers(scope))?;
    counts.current += permissions.count_inherited(tx)?;
    Ok(View {
        project_id,
        workflow_id: permissions.workflow.clone(),
        counts,
        rejections: rejections.take(REJECTIONS_SHOWN).collect(),
        in_context: pack.memories(),
        context_truncated: pack.truncated,
        context: pack.text,
        projects,
        workflows: workflows(tx, permissions, &tallies),
    })
}

/// The workflows that a call may name.
pub(super) fn workflows(
    tx: &Transaction,
    permissions: &Permissions,
    tallies: &[Tally],
) -> BTreeSet<WorkflowId> {
    let open = |tally: &Tally| match tx.projects().resolve(&tally.scope) {
        Scope::Workflow { project_id, workflow_id } if permissions.workflow.is_none() => {
            permissions.covers(&Scope::Project { project_id }).then_some(workflow_id)
        }
        _ => None,
    };
    tallies.iter().filter_map(open).collect()
}
