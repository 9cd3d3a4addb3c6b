//! What one call may see and write: the connection's identity, cut down by the owner's grant.

use std::sync::Arc;

use vouchsafe_crdt::{
    AgentId, Grant, Level, MemoryId, ProjectId, Scope, ScopeKind, Settings, WorkflowId,
};
use vouchsafe_store::{FilterRow, IndexedState, Memory};

use super::Connection;
use crate::memory::State;
use crate::memory::draft::Identities;
use crate::project::name_one_of;
use crate::refusal::CallRefusal;
use crate::refusal::call::Limit;
use crate::tx::{Transaction, not_found};
use crate::{Error, Result};

pub(super) enum NamedProject {
    IdOrName(ProjectId),
    /// What a path led to.
    At(Option<ProjectId>),
}

/// A connection, and the identities that one of its calls names.
pub(super) struct Call<'a> {
    pub connection: &'a Connection,
    pub project: Option<NamedProject>,
    pub workflow: Option<WorkflowId>,
    pub agent: Option<AgentId>,
}

pub(super) struct Permissions<'a> {
    settings: Arc<Settings>,
    pub agent: &'a AgentId,
    grant: Grant,
    /// The projects that the call is about, by canonical id.
    pub projects: Vec<ProjectId>,
    pub workflow: Option<WorkflowId>,
}

impl<'a> Call<'a> {
    /// One that names nothing.
    pub fn of(connection: &'a Connection) -> Self {
        Self { connection, project: None, workflow: None, agent: None }
    }

    pub fn level(&self, tx: &Transaction) -> Level {
        let granted = tx.settings.grant(&self.connection.agent).level;
        if tx.settings.paused { Level::None } else { granted.min(self.connection.ceiling) }
    }

    /// The call's permissions, if its level is at least `needed`.
    pub fn permissions(&self, tx: &Transaction, needed: Level) -> Result<Permissions<'a>> {
        let Connection { agent, workflow, .. } = self.connection;
        let grant = tx.settings.grant(agent);
        if self.level(tx) < needed {
            return Err(self.below(needed, grant.level, tx.settings.paused));
        }
        if self.agent.as_ref().is_some_and(|named| named != agent) {
            return Err(CallRefusal::BoundToAgent { agent: agent.clone() }.into());
        }
        if let (Some(bound), Some(named)) = (workflow, &self.workflow)
            && bound != named
        {
            return Err(CallRefusal::BoundToWorkflow { workflow: bound.to_string() }.into());
        }
        Ok(Permissions {
            projects: self.projects(tx, &grant)?,
            workflow: workflow.clone().or_else(|| self.workflow.clone()),
            settings: tx.settings.clone(),
            agent,
            grant,
        })
    }

    fn projects(&self, tx: &Transaction, grant: &Grant) -> Result<Vec<ProjectId>> {
        let projects = tx.projects();
        let mut bound: Vec<_> =
            self.connection.projects.iter().map(|id| projects.canonical(id)).collect();
        bound.sort();
        bound.dedup();
        let Some(named) = &self.project else { return Ok(bound) };

        let chosen = match named {
            NamedProject::At(found) => found.as_ref().map(|id| projects.canonical(id)),
            // A name must not lead to a closed project, whose id the answer might then show.
            NamedProject::IdOrName(name) if bound.is_empty() => {
                Some(tx.project_named(name, |id| grant.allows(id))?)
            }
            NamedProject::IdOrName(name) => tx.project_among(name, bound.clone())?,
        };
        match chosen {
            Some(id) if bound.is_empty() || bound.contains(&id) => Ok(vec![id]),
            None if bound.is_empty() => Err(CallRefusal::PathOutsideProjects.into()),
            _ => Err(CallRefusal::BoundToProjects { projects: bound }.into()),
        }
    }

    fn below(&self, needed: Level, granted: Level, is_paused: bool) -> Error {
        let agent = self.connection.agent.clone();
        let limit = match (is_paused, granted >= needed) {
            (true, _) => Limit::Paused,
            (false, true) => Limit::Ceiling,
            (false, false) => Limit::Grant,
        };
        match needed > Level::ReadOnly {
            true => CallRefusal::WriteDenied { agent, needed, limit }.into(),
            false => CallRefusal::ReadDenied { agent, limit }.into(),
        }
    }
}

impl Permissions<'_> {
    /// Whether memories in `scope` are for this call.
    pub fn covers(&self, scope: &Scope) -> bool {
        let scope = self.settings.projects.resolve(scope);
        let applies = match &scope {
            Scope::GlobalUser | Scope::CrossProjectWorkflow => true,
            Scope::Project { project_id } => self.projects.contains(project_id),
            Scope::Workflow { project_id, workflow_id } => {
                self.projects.contains(project_id) && self.workflow.as_ref() == Some(workflow_id)
            }
            Scope::ToolEnvironment { agent_id } => agent_id == self.agent,
        };
        applies && self.is_open(&scope)
    }

    /// Whether an ordinary read may give this memory.
    pub fn serves(&self, tx: &Transaction, row: &FilterRow) -> bool {
        self.covers(&row.scope) && tx.state_of(row) == Some(State::Current)
    }

    pub fn serves_from_journal(&self, row: &FilterRow) -> bool {
        self.grant.journal && row.state == IndexedState::Journal && self.covers(&row.scope)
    }

    /// Whether the grant leaves `scope`, which must be resolved, open.
    pub fn is_open(&self, scope: &Scope) -> bool {
        match scope.project() {
            Some(project) => self.allows(project),
            None => !(self.grant.hide_personal && *scope == Scope::GlobalUser),
        }
    }

    pub fn allows(&self, project: &ProjectId) -> bool {
        self.grant.allows(project)
    }

    /// Those of the call's projects that the grant leaves open.
    pub fn open_projects(&self) -> Vec<ProjectId> {
        self.projects.iter().filter(|project| self.allows(project)).cloned().collect()
    }

    /// A memory that this call may see. Any other is as good as unknown.
    pub fn memory(&self, tx: &Transaction, id: &str) -> Result<Memory> {
        let id: MemoryId = id.parse().map_err(|_| not_found())?;
        let memory = tx.memory_meant(id)?;
        if self.sees(&memory) && !tx.has_expired(&memory.heads) {
            Ok(memory)
        } else {
            Err(not_found())
        }
    }

    pub fn sees(&self, memory: &Memory) -> bool {
        let content = &memory.heads.principal().content;
        (content.journal.is_none() || self.grant.journal) && self.covers(&content.scope)
    }

    pub fn has_journal(&self) -> bool {
        self.grant.journal
    }

    /// The one scope of this kind that the call can write to.
    pub fn scope_to_write(&self, kind: ScopeKind) -> Result<Scope> {
        let scopes = self.scopes(kind)?;
        match scopes.as_slice() {
            [scope] if self.is_open(scope) => Ok(scope.clone()),
            [_] => {
                Err(CallRefusal::ClosedToWrites { agent: self.agent.clone(), scope: kind }.into())
            }
            _ => Err(name_one_of(&self.projects)),
        }
    }

    /// Refuses a read that asks for a kind of scope which the call lacks or may not use.
    pub fn check_readable(&self, kind: ScopeKind) -> Result<()> {
        match self.scopes(kind)?.iter().any(|scope| self.is_open(scope)) {
            true => Ok(()),
            false => {
                Err(CallRefusal::ClosedToReads { agent: self.agent.clone(), scope: kind }.into())
            }
        }
    }

    fn scopes(&self, kind: ScopeKind) -> Result<Vec<Scope>> {
        let scope_in = |project: Option<&ProjectId>| {
            let (workflow, agent) = (self.workflow.clone(), Some(self.agent.clone()));
            Identities { project: project.cloned(), workflow, agent }.scope(kind)
        };
        let first = scope_in(self.projects.first())?;
        match first.project() {
            Some(_) => Ok(self.projects.iter().map(|project| first.in_project(project)).collect()),
            None => Ok(vec![first]),
        }
    }
}
