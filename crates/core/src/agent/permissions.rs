//! What one call may see and write: the connection's identity, cut down by the owner's grant.

use std::ops::ControlFlow;
use std::sync::Arc;

use vouchsafe_crdt::{
    AgentId, Grant, Level, MemoryId, ProjectId, Scope, ScopeKind, Settings, WorkflowId,
};
use vouchsafe_store::{FilterRow, IndexedState, Memory};

use super::Connection;
use crate::memory::draft::Identities;
use crate::memory::short_id::{SHORT_ID_DIGITS, ids_starting};
use crate::memory::{Record, State};
use crate::project::Inheritance;
use crate::refusal::call::Limit;
use crate::refusal::{CallRefusal, MemoryRefusal, ProjectRefusal};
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
    /// The other agents in whose terminal it runs.
    pub hosts: &'a [AgentId],
    grant: Grant,
    /// The projects that the call is about, by canonical id.
    pub projects: Vec<ProjectId>,
    /// The same by their own ids, which what it writes carries, so that a merge can be undone.
    own_ids: Vec<ProjectId>,
    /// The earlier projects of its checkouts, as far as the grant leaves them open.
    inherited: Vec<Inheritance>,
    pub workflow: Option<WorkflowId>,
}

impl<'a> Call<'a> {
    /// One that names nothing.
    pub fn of(connection: &'a Connection) -> Self {
        Self { connection, project: None, workflow: None, agent: None }
    }

    pub fn level(&self, tx: &Transaction) -> Level {
        let granted = self.connection.grant(tx).level;
        if tx.settings.paused { Level::None } else { granted.min(self.connection.ceiling) }
    }

    /// The call's permissions, if its level is at least `needed`.
    pub fn permissions(&self, tx: &Transaction, needed: Level) -> Result<Permissions<'a>> {
        let Connection { agent, hosts, workflow, .. } = self.connection;
        let grant = self.connection.grant(tx);
        if self.level(tx) < needed {
            return Err(self.below(tx, needed, grant.level));
        }
        if self.agent.as_ref().is_some_and(|named| named != agent) {
            return Err(CallRefusal::BoundToAgent { agent: agent.clone() }.into());
        }
        if let (Some(bound), Some(named)) = (workflow, &self.workflow)
            && bound != named
        {
            return Err(CallRefusal::BoundToWorkflow { workflow: bound.to_string() }.into());
        }
        let own_ids = self.projects(tx, &grant)?;
        let mut inherited = Vec::new();
        for id in &own_ids {
            inherited.extend(tx.inheritances(id, self.connection.is_preview)?);
        }
        inherited.retain(|earlier| grant.allows(&earlier.from));
        Ok(Permissions {
            projects: own_ids.iter().map(|id| tx.projects().canonical(id)).collect(),
            own_ids,
            inherited,
            workflow: workflow.clone().or_else(|| self.workflow.clone()),
            settings: tx.settings.clone(),
            agent,
            hosts,
            grant,
        })
    }

    /// Each by its own id.
    fn projects(&self, tx: &Transaction, grant: &Grant) -> Result<Vec<ProjectId>> {
        let canonical = |id: &ProjectId| tx.projects().canonical(id);
        let mut bound = self.connection.projects.clone();
        bound.sort_by_key(canonical);
        bound.dedup_by_key(|id| canonical(id));
        let Some(named) = &self.project else { return Ok(bound) };

        let chosen = match named {
            NamedProject::At(found) => found.clone(),
            // A name must not lead to a closed project, whose id the answer might then show.
            NamedProject::IdOrName(name) if bound.is_empty() => {
                tx.project_meant(name, |id| grant.allows(id))?.or_else(|| Some(name.clone()))
            }
            NamedProject::IdOrName(name) => tx.project_among(name, bound.clone())?,
        };
        if bound.is_empty() {
            return Ok(vec![chosen.ok_or(CallRefusal::PathOutsideProjects)?]);
        }
        match bound.iter().find(|id| Some(canonical(id)) == chosen.as_ref().map(canonical)) {
            Some(own) => Ok(vec![own.clone()]),
            None => {
                let projects = bound.iter().map(canonical).collect();
                Err(CallRefusal::BoundToProjects { projects }.into())
            }
        }
    }

    fn below(&self, tx: &Transaction, needed: Level, granted: Level) -> Error {
        // It names the agent that is really asking.
        let host = self.connection.hosts.iter().find(|host| tx.grant(host).level < needed);
        let agent = host.unwrap_or(&self.connection.agent).clone();
        let is_lowered_here = tx.grant(&agent).level < needed.min(tx.settings.grant(&agent).level);
        let limit = match (tx.settings.paused, granted >= needed) {
            (true, _) => Limit::Paused,
            (false, true) => Limit::Ceiling,
            (false, false) if is_lowered_here => Limit::ThisLaptop,
            (false, false) => Limit::Grant,
        };
        match needed > Level::ReadOnly {
            true => CallRefusal::WriteDenied { agent, needed, limit }.into(),
            false => CallRefusal::ReadDenied { agent, limit }.into(),
        }
    }
}

impl Connection {
    /// Tells the scopes that its grant leaves open, whichever project it is in.
    pub(crate) fn open_scopes<'a>(
        &'a self,
        tx: &Transaction,
        needed: Level,
    ) -> Result<impl Fn(&Scope) -> bool + use<'a>> {
        let permissions = Call::of(self).permissions(tx, needed)?;
        Ok(move |scope: &Scope| permissions.is_open(&permissions.settings.projects.resolve(scope)))
    }
}

impl Permissions<'_> {
    /// Whether all memories in `scope` are for this call.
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

    /// What gives this call some of the memories in `scope`.
    fn inheritance_of(&self, scope: &Scope) -> Option<&Inheritance> {
        let project = scope.project()?;
        let in_workflow = match scope {
            Scope::Workflow { workflow_id, .. } => self.workflow.as_ref() == Some(workflow_id),
            _ => true,
        };
        let is_from = |it: &&Inheritance| self.settings.projects.are_one(&it.from, project);
        self.inherited.iter().find(is_from).filter(|_| in_workflow)
    }

    /// Whether any memory in `scope` may be for this call. Each must then pass one of the `reads`.
    pub fn may_read_in(&self, scope: &Scope) -> bool {
        self.covers(scope) || self.inheritance_of(scope).is_some()
    }

    fn reads(
        &self,
        tx: &Transaction,
        scope: &Scope,
        load: impl FnOnce() -> Option<Memory>,
    ) -> bool {
        let holds = |earlier: &Inheritance| load().is_some_and(|it| earlier.holds(tx, &it));
        self.covers(scope) || self.inheritance_of(scope).is_some_and(holds)
    }

    pub fn reads_row(&self, tx: &Transaction, row: &FilterRow) -> bool {
        self.reads(tx, &row.scope, || tx.index().memory_at(row.rowid).ok())
    }

    pub fn reads_record(&self, tx: &Transaction, record: &Record) -> bool {
        self.reads(tx, &record.scope, || tx.memory(record.memory_id).ok())
    }

    /// About how many Current facts it has from earlier projects. It reads none of them.
    pub fn count_inherited(&self, tx: &Transaction) -> Result<u32> {
        let mut count = 0;
        if !self.inherited.is_empty() {
            tx.index().visit_filter_rows(|row| {
                let earlier = self.inheritance_of(&row.scope).filter(|_| !self.covers(&row.scope));
                let is_old = earlier.is_some_and(|earlier| row.created_at <= earlier.until);
                count += u32::from(is_old && tx.state_of(&row) == Some(State::Current));
                Ok::<_, Error>(ControlFlow::Continue(()))
            })?;
        }
        Ok(count)
    }

    /// Whether an ordinary read may give this memory.
    pub fn serves(&self, tx: &Transaction, row: &FilterRow) -> bool {
        self.reads_row(tx, row) && tx.state_of(row) == Some(State::Current)
    }

    pub fn serves_from_journal(&self, tx: &Transaction, row: &FilterRow) -> bool {
        self.grant.journal && row.state == IndexedState::Journal && self.reads_row(tx, row)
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

    /// A memory that this call may see, by its id or its short id. Any other is as good as unknown,
    /// so it makes no short id ambiguous either.
    pub fn readable(&self, tx: &Transaction, id: &str) -> Result<Memory> {
        if let Ok(id) = id.parse() {
            return self.if_readable(tx, id);
        }
        let (low, high) = ids_starting(id, SHORT_ID_DIGITS).ok_or_else(not_found)?;
        let mut found = Vec::new();
        for id in tx.index().ids_between(low, high)? {
            match self.if_readable(tx, id) {
                Err(error) if !error.is_of_the_vault() => {}
                outcome => found.push(outcome?),
            }
        }
        match found.pop() {
            Some(_) if !found.is_empty() => Err(MemoryRefusal::AmbiguousId.into()),
            memory => memory.ok_or_else(not_found),
        }
    }

    fn if_readable(&self, tx: &Transaction, id: MemoryId) -> Result<Memory> {
        let memory = tx.memory_meant(id)?;
        let content = &memory.heads.principal().content;
        let is_readable = (content.journal.is_none() || self.grant.journal)
            && self.reads(tx, &content.scope, || Some(memory.clone()))
            && !tx.is_withheld(&memory.heads);
        if is_readable { Ok(memory) } else { Err(not_found()) }
    }

    /// A memory that this call may also act on, which one of an earlier project is not.
    pub fn memory(&self, tx: &Transaction, id: &str) -> Result<Memory> {
        let memory = self.readable(tx, id)?;
        if self.sees(&memory) { Ok(memory) } else { Err(ProjectRefusal::Inherited.into()) }
    }

    /// Where a correction of a memory in `scope` goes, if that is an earlier project's.
    pub fn heir_of(&self, scope: &Scope) -> Result<Option<Scope>> {
        let earlier = self.inheritance_of(scope).filter(|_| !self.covers(scope));
        earlier.map(|earlier| self.to_write(&scope.in_project(&earlier.heir))).transpose()
    }

    pub fn sees(&self, memory: &Memory) -> bool {
        let content = &memory.heads.principal().content;
        (content.journal.is_none() || self.grant.journal) && self.covers(&content.scope)
    }

    /// Of an earlier project's fact, the call does not learn what was written there since.
    pub fn shown(&self, record: Record) -> Record {
        let outdated_by = record.outdated_by.filter(|_| self.covers(&record.scope));
        Record { outdated_by, ..record.for_agent() }
    }

    pub fn has_journal(&self) -> bool {
        self.grant.journal
    }

    /// The one scope of this kind that the call can write to.
    pub fn scope_to_write(&self, kind: ScopeKind) -> Result<Scope> {
        match self.scopes(kind)?.as_slice() {
            [scope] => self.to_write(scope),
            _ => Err(ProjectRefusal::Ambiguous { projects: self.projects.clone() }.into()),
        }
    }

    /// A resolved scope under its project's own id, if it is open.
    fn to_write(&self, scope: &Scope) -> Result<Scope> {
        if !self.is_open(scope) {
            let agent = self.agent.clone();
            return Err(CallRefusal::ClosedToWrites { agent, scope: scope.kind() }.into());
        }
        let at = self.projects.iter().position(|id| Some(id) == scope.project());
        Ok(at.map_or_else(|| scope.clone(), |at| scope.in_project(&self.own_ids[at])))
    }

    /// Refuses a read that asks for a kind of scope which the call lacks or may not use.
    pub fn check_readable(&self, kind: ScopeKind) -> Result<()> {
        let inherits = |scope: &Scope| scope.project().is_some() && !self.inherited.is_empty();
        match self.scopes(kind)?.iter().any(|scope| self.is_open(scope) || inherits(scope)) {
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
