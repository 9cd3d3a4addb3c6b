//! What an agent can do. Its grant is read again in each call, so a change holds at once.

mod action;
mod activity;
mod agreement;
mod amend;
mod context;
mod conversation;
mod delivery;
mod fallback;
pub mod get;
mod handover;
mod hook;
mod loaded;
mod newer;
mod permissions;
mod prompt;
mod prompts;
mod replay;
pub mod search;
mod speech;
mod spool;
mod start;
pub mod status;
pub mod store;
mod trial;
pub mod update;
mod view;
mod why;

pub(crate) use activity::PAUSED;
pub use context::ContextPack;
pub use conversation::Turn;
pub(crate) use conversation::{conversation_of, source_of_conversation, without_facts};
pub use hook::{HookAnswer, HookCall, Moment, ToolCall};
pub use loaded::RuleFile;
use permissions::{Call, NamedProject};
pub use prompts::Study;
pub use speech::{said_in, typed_in};
pub use trial::{Trial, TrialKind, TrialOutcome};
pub use view::{AgentView, Viewpoint};
use vouchsafe_crdt::{AgentId, Level, Millis, ProjectId, WorkflowId};
pub use why::Why;

use crate::memory::record::{CONSOLIDATION, MIRROR, OWNER};
use crate::memory::text::{label, tamed_label};
use crate::project::{Naming, as_path, project_id};
use crate::{Result, Vault};

const NOTE_PRESENCE_EVERY: Millis = 60_000;

/// Who is on the other end of a bridge, as its start-up fixed it. No call can change this.
#[derive(Clone, Debug)]
pub struct Connection {
    agent: AgentId,
    /// The other agents in whose terminal it runs.
    hosts: Vec<AgentId>,
    ceiling: Level,
    projects: Vec<ProjectId>,
    workflow: Option<WorkflowId>,
    noted_at: Option<Millis>,
    /// Whether the owner is looking through it, from no checkout in particular.
    is_preview: bool,
    /// Whether its calls count as the agent having been seen, which takes a write.
    is_announced: bool,
}

impl Connection {
    /// For the agent of this name, in no project yet.
    pub fn new(agent: &str) -> Self {
        let agent = agent_id(&tamed_label(agent).unwrap_or_else(|| "unnamed".into()));
        Self {
            agent,
            hosts: Vec::new(),
            ceiling: Level::Verifier,
            projects: Vec::new(),
            workflow: None,
            noted_at: None,
            is_preview: false,
            is_announced: true,
        }
    }

    /// What the owner looks through, to see what an agent gets in a project.
    fn preview(agent: &str, project: Option<&ProjectId>) -> Self {
        Self { projects: Vec::from_iter(project.cloned()), is_preview: true, ..Self::new(agent) }
    }

    /// Lowers what the grant allows. It never raises it.
    pub fn with_ceiling(self, ceiling: Level) -> Self {
        Self { ceiling, ..self }
    }

    /// Binds it to a workflow of its project.
    pub fn in_workflow(self, workflow: &str) -> Result<Self> {
        Ok(Self { workflow: Some(WorkflowId::new(label("workflow_id", workflow)?)), ..self })
    }

    /// Sets the projects that its calls are about. Without any, a call may name one.
    pub fn bind_projects(&mut self, projects: Vec<ProjectId>) {
        self.projects = projects;
    }
}

/// An agent's id from its name, kept from passing for the owner or a part of Vouchsafe.
pub(crate) fn agent_id(name: &str) -> AgentId {
    match [OWNER, CONSOLIDATION, MIRROR].iter().any(|ours| name.eq_ignore_ascii_case(ours)) {
        true => AgentId::new(format!("{name} (agent)")),
        false => AgentId::new(name),
    }
}

/// The identities that one call names. Where the connection has its own, they must agree.
#[derive(Clone, Debug, Default)]
pub struct CallContext {
    /// An id, a name, or a path inside the project.
    pub project: Option<String>,
    /// A workflow's id.
    pub workflow: Option<String>,
    /// An agent's name.
    pub agent: Option<String>,
}

/// The vault as one agent may use it. Each call leaves a note in the activity log.
pub struct Agent<'a> {
    vault: &'a mut Vault,
    connection: &'a Connection,
}

impl Vault {
    /// Acts as an agent, which makes it appear on the settings screen. That writes no grant.
    pub fn agent<'a>(&'a mut self, connection: &'a mut Connection) -> Agent<'a> {
        let now = self.now();
        let is_due = connection.noted_at.is_none_or(|at| (now - at).abs() >= NOTE_PRESENCE_EVERY);
        if connection.is_announced && is_due {
            let noted = self.note(|tx| {
                tx.mark_changed();
                tx.settle_early()?;
                Ok(tx.local().set_agent_seen(&connection.agent, now)?)
            });
            connection.noted_at = noted.is_ok().then_some(now);
        }
        self.sources.named = None;
        Agent { vault: self, connection }
    }
}

impl<'a> Agent<'a> {
    /// Reads the identities that a call names. A path is looked up here, outside the transaction.
    fn call(&mut self, context: &CallContext) -> Result<Call<'a>> {
        let project = context.project.as_deref().map(|text| match as_path(text) {
            Some(path) => {
                let project = self.vault.project_at(&path, Naming::Incidental);
                self.vault.sources.named = Some(path);
                project.map(NamedProject::At)
            }
            None => project_id(text).map(NamedProject::IdOrName),
        });
        let project = project.transpose()?;
        let named =
            |field, text: &Option<String>| text.as_deref().map(|t| label(field, t)).transpose();
        Ok(Call {
            connection: self.connection,
            project,
            workflow: named("workflow_id", &context.workflow)?.map(WorkflowId::new),
            agent: named("agent_id", &context.agent)?.as_deref().map(agent_id),
        })
    }
}
