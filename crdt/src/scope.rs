//! Where a fact applies.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{AgentId, ProjectId, WorkflowId, named_enum};

named_enum! {
    pub enum ScopeKind {
        GlobalUser = "GLOBAL_USER",
        Project = "PROJECT",
        Workflow = "WORKFLOW",
        ToolEnvironment = "TOOL_ENVIRONMENT",
        CrossProjectWorkflow = "CROSS_PROJECT_WORKFLOW",
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(tag = "scope", rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Scope {
    GlobalUser,
    Project { project_id: ProjectId },
    Workflow { project_id: ProjectId, workflow_id: WorkflowId },
    ToolEnvironment { agent_id: AgentId },
    CrossProjectWorkflow,
}

impl Scope {
    pub fn kind(&self) -> ScopeKind {
        match self {
            Self::GlobalUser => ScopeKind::GlobalUser,
            Self::Project { .. } => ScopeKind::Project,
            Self::Workflow { .. } => ScopeKind::Workflow,
            Self::ToolEnvironment { .. } => ScopeKind::ToolEnvironment,
            Self::CrossProjectWorkflow => ScopeKind::CrossProjectWorkflow,
        }
    }

    pub fn project(&self) -> Option<&ProjectId> {
        match self {
            Self::Project { project_id } | Self::Workflow { project_id, .. } => Some(project_id),
            _ => None,
        }
    }

    /// The same scope with its project, if it has one, spelled as `project`.
    pub fn in_project(&self, project: &ProjectId) -> Self {
        let mut scope = self.clone();
        if let Self::Project { project_id } | Self::Workflow { project_id, .. } = &mut scope {
            project_id.clone_from(project);
        }
        scope
    }

    /// One string for each scope. Tombstones hash it, so it must never change.
    pub fn key(&self) -> String {
        let kind = self.kind();
        match self {
            Self::GlobalUser | Self::CrossProjectWorkflow => kind.to_string(),
            Self::Project { project_id } => format!("{kind}\n{project_id}"),
            Self::Workflow { project_id, workflow_id } => {
                format!("{kind}\n{project_id}\n{workflow_id}")
            }
            Self::ToolEnvironment { agent_id } => format!("{kind}\n{agent_id}"),
        }
    }

    /// The inverse of [`Scope::key`].
    pub fn from_key(key: &str) -> Option<Self> {
        let mut parts = key.split('\n');
        let kind: ScopeKind = crate::Named::from_name(parts.next()?)?;
        Some(match kind {
            ScopeKind::GlobalUser => Self::GlobalUser,
            ScopeKind::CrossProjectWorkflow => Self::CrossProjectWorkflow,
            ScopeKind::Project => Self::Project { project_id: ProjectId::new(parts.next()?) },
            ScopeKind::Workflow => Self::Workflow {
                project_id: ProjectId::new(parts.next()?),
                workflow_id: WorkflowId::new(parts.next()?),
            },
            ScopeKind::ToolEnvironment => {
                Self::ToolEnvironment { agent_id: AgentId::new(parts.next()?) }
            }
        })
    }
}
