//! The owner's own words, which need no second verification.

use vouchsafe_crdt::{
    Action, Actor, Content, Freshness, MemoryId, MemoryType, ProjectId, Revision, Scope, ScopeKind,
    Standing, Wording, WorkflowId,
};
use vouchsafe_store::Memory;

use super::Owner;
use super::decide::{Conflict, Target};
use crate::Result;
use crate::agent::agent_id;
use crate::memory::draft::Identities;
use crate::memory::text::label;
use crate::memory::{Draft, Operation, Record, State};
use crate::project::Naming;
use crate::refusal::draft::{DraftRefusal, Identity};
use crate::tx::{Transaction, present_content};

impl Owner<'_> {
    /// Adds a Current fact. If its words are already there, it verifies them instead.
    pub fn add(&mut self, draft: &Draft) -> Result<Record> {
        let content = draft.content(self.scope_of_new(draft)?)?;
        self.vault.meet_watched_project(draft)?;
        self.one(|tx| {
            let id = affirm(tx, draft, tx.with_usual_shelf_life(draft, content.clone()), None)?;
            tx.record_of(id)
        })
    }

    /// Supersedes a fact with other words, as a new memory.
    pub fn replace(&mut self, target: Target, fact: &str) -> Result<Record> {
        self.vault.read(|tx| tx.record(&target.memory(tx)?).check(Operation::Replace))?;
        self.edit(target, &Draft::of(fact), true)
    }

    /// Changes a memory. New words for a verified fact replace it, since agents may hold its id for
    /// the old ones. Any other change is a revision, which also verifies it if `verify`.
    pub fn edit(&mut self, target: Target, draft: &Draft, verify: bool) -> Result<Record> {
        let scope = draft.scope.map(|_| self.scope_of(draft, None)).transpose()?;
        self.vault.meet_watched_project(draft)?;
        self.one(|tx| change(tx, &target.memory(tx)?, draft, scope.clone(), verify))
    }

    /// Settles a conflict with words of the owner's own.
    pub fn resolve_with(&mut self, conflict: impl Into<Conflict>, fact: &str) -> Result<Record> {
        let conflict = conflict.into();
        self.one(|tx| {
            let memory = conflict.memory(tx)?;
            let open = memory.heads.iter().find(|head| !head.standing.has_ended());
            let kept = tx.resolve(&memory, open.unwrap_or(memory.heads.principal()).id)?;
            change(tx, &tx.memory(kept)?, &Draft::of(fact), None, true)
        })
    }

    /// Where the owner's new words go: to the project that they are working in, unless the draft
    /// names another place or has a personal type.
    pub(super) fn scope_of_new(&mut self, draft: &Draft) -> Result<Scope> {
        let is_personal = draft.memory_type.is_some_and(MemoryType::is_personal);
        let is_of_project = match draft.scope {
            Some(kind) => matches!(kind, ScopeKind::Project | ScopeKind::Workflow),
            None => draft.workflow_id.is_some() || !is_personal && draft.agent_id.is_none(),
        };
        let here = match self.vault.sources.workplaces.first().cloned() {
            Some(folder) if is_of_project && draft.project_id.is_none() => {
                self.vault.project_at(&folder, Naming::Incidental)?
            }
            _ => None,
        };
        let scope = self.scope_of(draft, here.as_ref())?;
        refuse_unused_identities(draft, scope.kind()).map(|()| scope)
    }

    /// The scope that a draft names, else the narrowest that its identities give.
    pub(super) fn scope_of(
        &mut self,
        draft: &Draft,
        fallback: Option<&ProjectId>,
    ) -> Result<Scope> {
        let named = |field, text: &Option<String>| {
            let given = text.as_deref().filter(|text| !text.trim().is_empty());
            given.map(|text| label(field, text)).transpose()
        };
        let project = draft.project_id.as_deref().filter(|text| !text.trim().is_empty());
        let project = project.map(|text| self.vault.project_named(text)).transpose()?;
        let identities = Identities {
            project: project.or_else(|| fallback.cloned()),
            workflow: named("workflow_id", &draft.workflow_id)?.map(WorkflowId::new),
            agent: named("agent_id", &draft.agent_id)?.as_deref().map(agent_id),
        };
        identities.scope(draft.scope.unwrap_or(match identities {
            Identities { workflow: Some(_), .. } => ScopeKind::Workflow,
            Identities { project: Some(_), .. } => ScopeKind::Project,
            Identities { agent: Some(_), .. } => ScopeKind::ToolEnvironment,
            _ => ScopeKind::GlobalUser,
        }))
    }
}

/// Dropping one in silence would make a fact apply more widely than was meant.
fn refuse_unused_identities(draft: &Draft, scope: ScopeKind) -> Result<()> {
    let unused = [
        (
            Identity::Project,
            &draft.project_id,
            matches!(scope, ScopeKind::Project | ScopeKind::Workflow),
        ),
        (Identity::Workflow, &draft.workflow_id, scope == ScopeKind::Workflow),
        (Identity::Agent, &draft.agent_id, scope == ScopeKind::ToolEnvironment),
    ];
    match unused.iter().find(|(_, named, is_used)| named.is_some() && !is_used) {
        None => Ok(()),
        Some(&(identity, ..)) => Err(DraftRefusal::UnusedIdentity { scope, identity }.into()),
    }
}

pub(super) fn change(
    tx: &mut Transaction,
    memory: &Memory,
    draft: &Draft,
    scope: Option<Scope>,
    verify: bool,
) -> Result<Record> {
    let record = tx.record(memory);
    record.check(Operation::Edit)?;
    let mut present = present_content(memory);
    present.scope = scope.unwrap_or(present.scope);
    let cleared = (record.private && draft.private == Some(false)).then_some(false);
    let as_asked = |content: Content| Content { private: cleared.or(content.private), ..content };
    let content = as_asked(draft.applied_to(present.clone())?);
    // Words that only move to another scope keep their source, and a Candidate's their author.
    let is_reworded = Wording::of(&content.fact) != Wording::of(&present.fact);

    let id = if !tx.same_words(&content, &present) && record.state() != State::Candidate {
        let content = if is_reworded { as_asked(draft.correcting(&present)?) } else { content };
        affirm(tx, draft, content, Some(memory))?
    } else {
        // A time counts from the last verification, so a new one would start in the past.
        let is_timed_anew = record.state() == State::Current
            && matches!(content.freshness, Freshness::Ttl { .. })
            && content.freshness != present.freshness;
        revise(tx, memory, &content, is_reworded, verify || is_timed_anew)?;
        record.memory_id
    };
    tx.record_of(id)
}

/// The first revision of a fact that the owner writes, or imports, and vouches for.
pub(super) fn vouched(tx: &Transaction, first: Revision) -> Revision {
    let verification = Some(tx.verification_by_owner());
    Revision { standing: Standing::Verified, verification, ..first }
}

/// Makes these words Current, in place of `old` if given, and returns their memory.
pub(super) fn affirm(
    tx: &mut Transaction,
    draft: &Draft,
    content: Content,
    old: Option<&Memory>,
) -> Result<MemoryId> {
    let supersedes = old.map(|old| old.heads.id());
    let same = tx.latest_with_words(&content)?;
    let Some(same) = same.filter(|same| tx.record(same).state() != State::History) else {
        let first = tx.first_revision(content, Actor::Owner)?;
        return tx.create(Revision { action: Action::Added, supersedes, ..vouched(tx, first) });
    };

    let record = tx.record(&same);
    record.check(Operation::AddAgain)?;
    let is_private = content.private == Some(true) && content.provenance.is_private();
    let mut content = draft.applied_to(present_content(&same))?;
    if is_private {
        content.private = Some(true);
    }
    tx.verify(&same, &tx.verification_by_owner(), |revision| {
        revision.content = content.clone();
        revision.supersedes = revision.supersedes.or(supersedes);
        revision.stand_alone();
    })?;
    if let Some(old) = supersedes.map(|id| tx.memory(id)).transpose()?
        && old.verdict.replaced_by.is_none()
    {
        tx.supersede(&old, record.memory_id, &Actor::Owner)?;
    }
    Ok(record.memory_id)
}

fn revise(
    tx: &mut Transaction,
    memory: &Memory,
    content: &Content,
    is_reworded: bool,
    verify: bool,
) -> Result<()> {
    let (verification, device) = (tx.verification_by_owner(), tx.device_name()?);
    tx.revise(memory, (Action::Edited, &Actor::Owner), |revision| {
        revision.content = content.clone();
        if is_reworded {
            (revision.author, revision.device) = (Actor::Owner, device.clone());
        }
        if verify {
            revision.standing = Standing::Verified;
            revision.verification = Some(verification.clone());
        }
    })
}
