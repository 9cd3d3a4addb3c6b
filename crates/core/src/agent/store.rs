//! `memory_store`. Whatever the arguments, it makes nothing but a Candidate or an episode.

use serde::{Deserialize, Serialize};
use vouchsafe_crdt::{
    Actor, Content, Level, Link, MemoryId, MemoryType, Revision, Scope, ScopeKind, Speaker,
    Standing,
};
use vouchsafe_store::{CallKind, FilterRow, IndexedState, Memory};

use super::amend::add_to_stored;
use super::permissions::Permissions;
use super::replay::once;
use super::{Agent, CallContext};
use crate::Result;
use crate::memory::record::OWNER;
use crate::memory::{Draft, Lifecycle, Operation, Record};
use crate::recall::Similarities;
use crate::refusal::CallRefusal;
use crate::related::{MOST_RELATED, Related};
use crate::tx::{Transaction, present_content, with_twins};

const MAX_WAITING: u32 = 500;

/// Something that an agent wants remembered.
#[derive(Clone, Debug, Default)]
pub struct StoreRequest {
    /// The identities that the call names.
    pub context: CallContext,
    /// What it is to become.
    pub kind: StoreKind,
    /// Its words and fields.
    pub draft: Draft,
    /// The ids of the journal's episodes that a fact rests on.
    pub episodes: Vec<String>,
    /// A repeat with the same key and request gets the first outcome again.
    pub idempotency_key: Option<String>,
}

/// What storing makes.
#[derive(Clone, Debug, Default)]
pub enum StoreKind {
    /// A Candidate.
    #[default]
    Fact,
    /// A Candidate that supersedes a memory once it is verified.
    Correction {
        /// That memory's id, as the agent spelt it.
        replaces: String,
    },
    /// An entry of the journal.
    Episode {
        /// How the work went.
        outcome: Option<vouchsafe_crdt::Outcome>,
    },
}

/// What came of storing.
#[derive(Clone, Debug)]
pub struct Stored {
    /// Whether the words were new.
    pub stored_as: StoredAs,
    /// The memory that holds them.
    pub holder: Holder,
    /// The Current memories on the same subject.
    pub contradictions: Vec<MemoryId>,
    /// The Current facts nearest to a proposal, among those that the agent may read.
    pub related: Vec<Related>,
    /// Whether this is the outcome of an earlier call with the same key.
    pub is_replay: bool,
    /// Whether a correction's words were there already, and so replace nothing.
    pub leaves_old_in_place: bool,
}

/// How the words to store compare with what was there. Receipts keep it by these names.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum StoredAs {
    /// They were not there.
    #[serde(rename = "OK")]
    New,
    /// They were, and nothing was written.
    Duplicate,
    /// They were not, and a Current fact has their subject.
    Contradiction,
    /// They were the agent's own waiting Candidate, which now has the call's other fields.
    Amended,
}

/// As much of the memory that holds the stored words as the agent may see.
#[derive(Clone, Debug)]
pub enum Holder {
    /// All of it.
    Memory(Box<Record>),
    /// Only that it was turned down.
    Rejected {
        /// The words of whoever did.
        reason: Option<String>,
        /// Whether that was the owner, and not a verifier.
        by_owner: bool,
    },
    /// Nothing: it was forgotten or moved since.
    Gone,
}

impl Stored {
    pub(super) fn memories(&self) -> Vec<MemoryId> {
        match &self.holder {
            Holder::Memory(record) => vec![record.memory_id],
            Holder::Rejected { .. } | Holder::Gone => Vec::new(),
        }
    }
}

/// How a proposal went, without its text, so that it can be kept for a replay.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Outcome {
    pub status: StoredAs,
    memory: MemoryId,
    pub contradictions: Vec<MemoryId>,
}

#[derive(Serialize)]
enum Destination<'a> {
    Scope(Scope),
    /// The id of the memory that it corrects, as the call gave it.
    InPlaceOf(&'a str),
    Journal(Scope, Option<vouchsafe_crdt::Outcome>),
}

impl Agent<'_> {
    /// Proposes a fact, or records an episode.
    pub fn store(&mut self, request: &StoreRequest) -> Result<Stored> {
        let outcome = self.store_once(request);
        let kind = match &outcome {
            Ok(Stored { stored_as: StoredAs::Duplicate, .. }) => CallKind::Repeated,
            _ => CallKind::Proposed,
        };
        self.log(kind, outcome.as_ref().map(Stored::memories));
        outcome
    }

    fn store_once(&mut self, request: &StoreRequest) -> Result<Stored> {
        let call = self.call(&request.context)?;
        let draft = match request.kind {
            StoreKind::Episode { .. } => request.draft.by_agent().for_journal(),
            StoreKind::Fact | StoreKind::Correction { .. } => request.draft.by_agent(),
        };
        let is_fact = !matches!(request.kind, StoreKind::Episode { .. });
        let meaning = is_fact.then(|| self.vault.meaning_of(&draft.fact)).flatten();
        self.vault.write(|tx| {
            let permissions = call.permissions(tx, Level::Propose)?;
            let destination = match &request.kind {
                StoreKind::Fact => Destination::Scope(
                    permissions.scope_to_write(scope_kind(&permissions, &draft))?,
                ),
                StoreKind::Correction { replaces } => Destination::InPlaceOf(replaces),
                StoreKind::Episode { outcome } => {
                    Destination::Journal(permissions.journal_scope(draft.scope)?, *outcome)
                }
            };
            let store = |tx: &mut Transaction| {
                let draft =
                    Draft { basis: permissions.basis_of(tx, &request.episodes)?, ..draft.clone() };
                store(tx, &permissions, &draft, &destination)
            };
            let key = request.idempotency_key.as_deref();
            let (outcome, is_replay) = once(tx, &permissions, key, &(&draft, &destination), store)?;
            let related = outcome.related(tx, &permissions, meaning.as_ref())?;
            let stored = Stored { is_replay, related, ..outcome.shown(tx, &permissions)? };
            Ok(match destination {
                Destination::InPlaceOf(id) => {
                    stored.correcting(permissions.memory(tx, id).ok().map(|old| old.heads.id()))
                }
                Destination::Scope(_) | Destination::Journal(..) => stored,
            })
        })
    }
}

fn store(
    tx: &mut Transaction,
    permissions: &Permissions,
    draft: &Draft,
    destination: &Destination,
) -> Result<Outcome> {
    let (content, supersedes) = match destination {
        Destination::Journal(scope, outcome) => {
            let content = draft.content(scope.clone())?;
            let memory = permissions.record_episode(tx, content, Speaker::Agent, *outcome)?;
            return Ok(Outcome { status: StoredAs::New, memory, contradictions: Vec::new() });
        }
        Destination::Scope(scope) => {
            (tx.with_usual_shelf_life(draft, draft.content(scope.clone())?), None)
        }
        Destination::InPlaceOf(id) => {
            let old = permissions.readable(tx, id)?;
            let content = correction(draft, &old)?;
            tx.record(&old).check(Operation::Replace)?;
            if let Some(scope) = permissions.heir_of(&content.scope)? {
                return correct_inherited(tx, permissions, Content { scope, ..content }, &old);
            }
            (content, Some(old.heads.id()))
        }
    };
    let first = tx.first_revision(content, Actor::Agent(permissions.agent.clone()))?;
    let first = Revision { supersedes, ..first };
    let outcome = propose(tx, permissions, first.clone())?;
    if outcome.status == StoredAs::Duplicate
        && add_to_stored(tx, outcome.memory, draft, &first, &permissions.open_projects())?
    {
        let contradictions = contradicted(tx, &present_content(&tx.memory(outcome.memory)?))?;
        return Ok(Outcome { status: StoredAs::Amended, contradictions, ..outcome });
    }
    Ok(outcome)
}

/// The checkout's earlier project keeps `old`. Once verified, `content` only hides it from this one.
fn correct_inherited(
    tx: &mut Transaction,
    permissions: &Permissions,
    content: Content,
    old: &Memory,
) -> Result<Outcome> {
    let private = old.verdict.private.then_some(true).or(content.private);
    let author = Actor::Agent(permissions.agent.clone());
    let first = tx.first_revision(Content { private, ..content }, author)?;
    let outcome = propose(tx, permissions, first)?;
    if outcome.status != StoredAs::Duplicate {
        let new = tx.memory(outcome.memory)?;
        let [ours, theirs] = [&new, old].map(|it| it.heads.principal().content.scope.project());
        let old = ours.zip(theirs).map(|projects| (old.heads.id(), projects.into()));
        tx.change_settings(|settings| settings.set_correction(outcome.memory, old))?;
    }
    Ok(outcome)
}

/// The scope that was asked for, else the one that the type and the connection suggest.
fn scope_kind(permissions: &Permissions, draft: &Draft) -> ScopeKind {
    let in_project = !permissions.projects.is_empty();
    draft.scope.unwrap_or(match draft.memory_type {
        Some(MemoryType::UserFact | MemoryType::Preference) => ScopeKind::GlobalUser,
        Some(MemoryType::ToolEnvironmentFact) => ScopeKind::ToolEnvironment,
        Some(MemoryType::WorkflowRule) if in_project && permissions.workflow.is_some() => {
            ScopeKind::Workflow
        }
        Some(MemoryType::ProjectLearnedFact) => ScopeKind::Project,
        _ if in_project => ScopeKind::Project,
        Some(MemoryType::WorkflowRule | MemoryType::DecisionRationale) => {
            ScopeKind::CrossProjectWorkflow
        }
        None => ScopeKind::GlobalUser,
    })
}

/// The content of a fact that would take the place of `old`, whose scope it must share.
pub(super) fn correction(draft: &Draft, old: &Memory) -> Result<Content> {
    let old = &present_content(old);
    if draft.scope.is_some_and(|kind| kind != old.scope.kind()) {
        return Err(CallRefusal::CorrectionInOtherScope { scope: old.scope.kind() }.into());
    }
    draft.by_agent().correcting(old)
}

/// Stores `first` as a Candidate, unless its words are already there.
pub(super) fn propose(
    tx: &mut Transaction,
    permissions: &Permissions,
    mut first: Revision,
) -> Result<Outcome> {
    tx.watch_as_agent(&mut first, &permissions.open_projects())?;
    let stands = |same: &Memory| {
        same.verdict.diverged
            || !matches!(same.verdict.standing, Standing::Superseded | Standing::Retired)
    };
    let mut same = tx.latest_with_words(&first.content)?.filter(stands);
    if same.as_ref().is_some_and(|same| corrects_case(&first, same)) {
        first.corrects_case = true;
        let is_exact = |it: &Memory| it.heads.principal().content.fact == first.content.fact;
        same = tx.holders_of(&first.content)?.into_iter().filter(stands).find(is_exact);
    }
    if let Some(same) = same {
        let memory = same.heads.id();
        return Ok(Outcome { status: StoredAs::Duplicate, memory, contradictions: Vec::new() });
    }
    if tx.index().count_by_agent(permissions.agent, IndexedState::Candidate)? >= MAX_WAITING {
        return Err(CallRefusal::QueueFull { limit: MAX_WAITING }.into());
    }
    if first.content.scope.project().is_none() {
        first.proposed_in = permissions.open_projects();
    }
    let contradictions = contradicted(tx, &first.content)?;
    let status = if contradictions.is_empty() { StoredAs::New } else { StoredAs::Contradiction };
    Ok(Outcome { status, memory: tx.create(first)?, contradictions })
}

/// Whether `first` names `same` as what it replaces, and differs from it in more than spacing.
fn corrects_case(first: &Revision, same: &Memory) -> bool {
    let (new, old) = (&first.content.fact, &same.heads.principal().content.fact);
    first.supersedes.is_some_and(|id| with_twins(same).contains(&id))
        && !new.split_whitespace().eq(old.split_whitespace())
}

/// The Current memories with the same scope, type and subject.
fn contradicted(tx: &Transaction, content: &Content) -> Result<Vec<MemoryId>> {
    let Some(subject) = Link::subject(content, tx.projects()) else { return Ok(Vec::new()) };
    let mut holders = tx.index().linked_open(subject, None)?;
    holders.retain(|memory| {
        Link::subject(&memory.heads.principal().content, tx.projects()) == Some(subject)
            && tx.record(memory).lifecycle_state == Lifecycle::Current
    });
    Ok(holders.iter().map(|memory| memory.heads.id()).collect())
}

impl Outcome {
    /// Also notes them for Review, with the waiting proposals, which the agent is not shown.
    fn related(
        &self,
        tx: &Transaction,
        permissions: &Permissions,
        meaning: Option<&Similarities>,
    ) -> Result<Vec<Related>> {
        let is_waiting = |memory: &Memory| memory.verdict.standing == Standing::Candidate;
        let Some(proposal) = tx.index().memory(self.memory)?.filter(is_waiting) else {
            return Ok(Vec::new());
        };
        let scope = tx.projects().resolve(&proposal.heads.principal().content.scope);
        let wanted = |row: &FilterRow| match row.state {
            IndexedState::Candidate => tx.projects().resolve(&row.scope) == scope,
            _ => permissions.serves(tx, row),
        };
        let mut near = tx.near(&proposal, meaning, wanted, |_| false)?;
        tx.note_pairs(&proposal, &near)?;
        near.retain(|near| !is_waiting(&near.memory) && permissions.sees(&proposal));
        Ok(near.iter().take(MOST_RELATED).map(Related::from).collect())
    }

    pub(super) fn shown(self, tx: &Transaction, permissions: &Permissions) -> Result<Stored> {
        let Self { status: stored_as, memory, contradictions } = self;
        let memory = tx.index().memory(memory)?.filter(|memory| permissions.sees(memory));
        let holder = match memory.map(|memory| tx.record(&memory)) {
            None => Holder::Gone,
            Some(record) if record.lifecycle_state == Lifecycle::Rejected => Holder::Rejected {
                by_owner: record.changed_by == OWNER,
                reason: record.rejection_reason,
            },
            Some(record) => Holder::Memory(Box::new(record.for_agent())),
        };
        let (is_replay, leaves_old_in_place) = (false, false);
        Ok(Stored {
            stored_as,
            holder,
            contradictions,
            related: Vec::new(),
            is_replay,
            leaves_old_in_place,
        })
    }
}

impl Stored {
    /// Words that were there already replace nothing that they did not before.
    pub(super) fn correcting(self, old: Option<MemoryId>) -> Self {
        let is_apart = |same: &Record| old != same.supersedes && old != Some(same.memory_id);
        let leaves_old_in_place = self.stored_as == StoredAs::Duplicate
            && matches!(&self.holder, Holder::Memory(same) if is_apart(same));
        Self { leaves_old_in_place, ..self }
    }
}
