//! `memory_update`: a verifier confirms others' words, proposes a replacement, or ends a memory.

use serde::{Deserialize, Serialize};
use vouchsafe_crdt::{
    Actor, Freshness, Level, MemoryId, MemoryType, Provenance, RecordId, Revision, ScopeKind,
    Standing, Verification, VerifiedBy, fold,
};
use vouchsafe_store::{CallKind, Memory};

use super::permissions::Permissions;
use super::replay::once;
use super::store::{Outcome, Stored, StoredAs, correction, propose};
use super::{Agent, CallContext};
use crate::memory::draft::{checked_freshness, checked_provenance};
use crate::memory::text::optional_prose;
use crate::memory::{Draft, Operation, Record, State};
use crate::owner::decide::MAX_REASON_BYTES;
use crate::owner::mirror::mirror_author;
use crate::refusal::CallRefusal;
use crate::tx::{Transaction, with_twins};
use crate::{Error, Result};

/// A verifier's change to a memory that it has read.
#[derive(Clone, Debug)]
pub struct UpdateRequest {
    /// The identities that the call names.
    pub context: CallContext,
    /// Those that its parts name, which are bound just as the others are.
    pub inner_contexts: Vec<CallContext>,
    /// As the agent spelt it.
    pub memory_id: String,
    /// The number of the revision that was read.
    pub expected_revision: usize,
    /// That revision's id. Verifying or rejecting a Candidate needs it.
    pub expected_record_id: Option<String>,
    /// What to do.
    pub change: Change,
    /// A repeat with the same key and request gets the first outcome again.
    pub idempotency_key: Option<String>,
}

/// What a verifier can do.
#[derive(Clone, Debug, Serialize)]
pub enum Change {
    /// Makes another's words Current.
    Reverify(Reverification),
    /// Proposes other words, and withholds the old ones meanwhile.
    Replace(Box<Draft>),
    /// Turns a Candidate down.
    Reject {
        /// What its proposer is told.
        reason: Option<String>,
    },
    /// Moves a verified fact to the history, from where the owner can restore it.
    Revoke,
}

/// How a verifier checked a fact.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Reverification {
    /// Without one, an automated check.
    pub method: Option<VerifiedBy>,
    /// A shorter shelf life.
    pub shelf_life: Option<Freshness>,
    /// What it was checked against.
    pub source: Provenance,
    /// What the call takes the memory to say.
    pub restated: Vec<Restated>,
}

/// Fields that a verifier repeats. If one differs, it has not checked this memory.
#[derive(Clone, Debug, Default, Serialize)]
#[expect(missing_docs, reason = "as in `Record`")]
pub struct Restated {
    pub fact: Option<String>,
    pub subject: Option<String>,
    pub scope: Option<ScopeKind>,
    pub memory_type: Option<MemoryType>,
}

/// What came of an update.
#[derive(Clone, Debug)]
pub enum Updated {
    /// It was verified, rejected or retired.
    Decided {
        /// The memory as it stands, unless it was forgotten or moved since.
        record: Option<Box<Record>>,
        /// Whether this is the outcome of an earlier call with the same key.
        is_replay: bool,
    },
    /// The replacement.
    Proposed(Stored),
}

/// How an update went, without its text, so that it can be kept for a replay.
#[derive(Serialize, Deserialize)]
struct Done {
    memory: MemoryId,
    replacement: Option<Outcome>,
}

impl Agent<'_> {
    /// Verifies, disputes or ends a memory.
    pub fn update(&mut self, request: &UpdateRequest) -> Result<Updated> {
        self.logged(
            CallKind::Updated,
            |agent| agent.change(request).inspect(|_| agent.vault.audit_latest()),
            |updated| match updated {
                Updated::Decided { record, .. } => record.iter().map(|it| it.memory_id).collect(),
                Updated::Proposed(stored) => stored.memories(),
            },
        )
    }

    fn change(&mut self, request: &UpdateRequest) -> Result<Updated> {
        let call = self.call(&request.context)?;
        let inner_calls = request.inner_contexts.iter().map(|inner| self.call(inner));
        let inner_calls = inner_calls.collect::<Result<Vec<_>>>()?;
        let UpdateRequest { memory_id, expected_revision, expected_record_id, change, .. } =
            request;
        self.vault.write(|tx| {
            let permissions = call.permissions(tx, Level::Verifier)?;
            let asked = (memory_id, expected_revision, expected_record_id, change);
            let key = request.idempotency_key.as_deref();
            let (done, is_replay) = once(tx, &permissions, key, &asked, |tx| {
                let memory = permissions.memory(tx, memory_id)?;
                let record = tx.record(&memory);
                request.check_expectations(&record)?;
                for inner in &inner_calls {
                    let sees_it = inner.permissions(tx, Level::Verifier)?.sees(&memory);
                    if !sees_it && (inner.project.is_some() || inner.workflow.is_some()) {
                        return Err(differs("scope"));
                    }
                }
                let replacement = change.apply(tx, &permissions, &memory, &record)?;
                Ok(Done { memory: memory.heads.id(), replacement })
            })?;
            if let Some(outcome) = done.replacement {
                let stored = outcome.shown(tx, &permissions)?.correcting(Some(done.memory));
                return Ok(Updated::Proposed(Stored { is_replay, ..stored }));
            }
            let memory = tx.index().memory(done.memory)?.filter(|memory| permissions.sees(memory));
            let record = memory.map(|_| tx.record_of(done.memory)).transpose()?;
            let record = record.map(|record| Box::new(permissions.shown(record)));
            Ok(Updated::Decided { record, is_replay })
        })
    }
}

impl Change {
    /// Returns how a replacement went.
    fn apply(
        &self,
        tx: &mut Transaction,
        permissions: &Permissions,
        memory: &Memory,
        record: &Record,
    ) -> Result<Option<Outcome>> {
        let verifier = Actor::Agent(permissions.agent.clone());
        match self {
            Self::Replace(draft) => return replace(tx, permissions, memory, draft).map(Some),
            Self::Reverify(asked) => {
                asked.restated.iter().try_for_each(|restated| restated.check(record))?;
                reverify(tx, permissions, memory, asked)?;
            }
            Self::Reject { reason } => {
                record.check(Operation::Reject)?;
                let reason = optional_prose("reason", reason.as_deref(), MAX_REASON_BYTES)?;
                tx.end_as(&verifier, memory, Standing::Rejected, reason.as_deref())?;
            }
            Self::Revoke if !record.offers().contains(&Operation::Retire) => {
                return Err(record.cannot_be(Operation::Retire));
            }
            Self::Revoke if memory.heads.principal().content.ask_first => {
                return Err(CallRefusal::RevokesGuard.into());
            }
            Self::Revoke => tx.end_as(&verifier, memory, Standing::Retired, None)?,
        }
        Ok(None)
    }
}

impl UpdateRequest {
    fn check_expectations(&self, record: &Record) -> Result<()> {
        let record_id = self.expected_record_id.as_deref();
        let decides = matches!(self.change, Change::Reverify(_) | Change::Reject { .. })
            && record.state() == State::Candidate;
        if decides && record_id.is_none() {
            return Err(CallRefusal::RecordIdMissing.into());
        }
        let is_other = |id: &str| id.parse::<RecordId>().ok() != Some(record.record_id);
        if self.expected_revision != record.revision as usize || record_id.is_some_and(is_other) {
            return Err(CallRefusal::OtherRevision.into());
        }
        Ok(())
    }
}

impl Restated {
    fn check(&self, record: &Record) -> Result<()> {
        let is_other = |said: &Option<String>, own: Option<&str>| {
            said.as_deref().is_some_and(|said| Some(fold(said)) != own.map(fold))
        };
        let differences = [
            ("fact", is_other(&self.fact, Some(&record.fact))),
            ("subject", is_other(&self.subject, record.subject.as_deref())),
            ("scope", self.scope.is_some_and(|kind| kind != record.scope.kind())),
            ("memory_type", self.memory_type.is_some_and(|named| named != record.memory_type)),
        ];
        let first = differences.iter().find(|(_, differs)| *differs);
        first.map_or(Ok(()), |(field, _)| Err(differs(field)))
    }
}

fn differs(field: &str) -> Error {
    CallRefusal::FieldDiffers { field: field.into() }.into()
}

fn reverify(
    tx: &mut Transaction,
    permissions: &Permissions,
    memory: &Memory,
    asked: &Reverification,
) -> Result<()> {
    let shelf_life = asked.shelf_life.as_ref().map(checked_freshness).transpose()?;
    let verifier = Actor::Agent(permissions.agent.clone());
    check_verifiable(tx, permissions, memory)?;
    let method = match asked.method.unwrap_or(VerifiedBy::AutomatedCheck) {
        VerifiedBy::Owner => return Err(CallRefusal::VerifiesAsOwner.into()),
        VerifiedBy::Unverified => return Err(CallRefusal::VerifiesAsUnverified.into()),
        method => method,
    };

    let present = &memory.verdict.freshness;
    let mut next = Revision { watch: memory.verdict.watch.clone(), ..memory.heads.merged() };
    next.content.freshness = shelf_life.unwrap_or_else(|| present.clone());
    tx.watch_as_agent(&mut next, &permissions.open_projects())?;
    if !is_no_longer(&next.content.freshness, present) {
        return Err(CallRefusal::ShelfLifeLengthened.into());
    }
    let source = checked_provenance(&asked.source)?;

    tx.verify(memory, &Verification { at: tx.now, verifier, method }, |revision| {
        revision.content.freshness = next.content.freshness.clone();
        revision.watch.clone_from(&next.watch);
        revision.content.provenance = source.clone().or(revision.content.provenance.clone());
    })
}

/// A time and a file, or two files, cannot be compared: either may hold for longer.
fn is_no_longer(asked: &Freshness, present: &Freshness) -> bool {
    match present {
        Freshness::OnChange { .. } => asked == present,
        Freshness::Ttl { .. } | Freshness::Manual | Freshness::Never => asked <= present,
    }
}

fn check_verifiable(tx: &Transaction, permissions: &Permissions, memory: &Memory) -> Result<()> {
    tx.record(memory).check(Operation::Reverify)?;
    if memory.verdict.verification.is_none() && memory.heads.principal().author == mirror_author() {
        return Err(CallRefusal::FromTheMirror.into());
    }
    if memory.verdict.verification.is_none() && memory.verdict.lines.iter().any(|line| line.noticed)
    {
        return Err(CallRefusal::FromARuleFile.into());
    }
    let is_its_own = |head: &Revision| {
        let basis = head.content.basis.as_ref();
        permissions.hosts.iter().chain([permissions.agent]).any(|agent| {
            matches!(&head.author, Actor::Agent(author) if author == agent)
                || basis.is_some_and(|basis| basis.agents.contains(agent))
        })
    };
    for id in with_twins(memory) {
        if tx.memory(id)?.heads.iter().any(is_its_own) {
            return Err(CallRefusal::OwnWords.into());
        }
    }
    if memory.verdict.standing == Standing::Disputed {
        return Err(CallRefusal::ReplacementWaiting.into());
    }
    let is_the_owners =
        |old: &Memory| old.verdict.in_conflict() || asks_first(old) || !permissions.sees(old);
    if tx.would_displace(memory)?.iter().any(is_the_owners) {
        return Err(CallRefusal::DisplacesHidden.into());
    }
    Ok(())
}

/// An agent that could withhold or replace such a rule could keep the owner from being asked.
fn asks_first(memory: &Memory) -> bool {
    memory.heads.principal().content.ask_first
}

fn replace(
    tx: &mut Transaction,
    permissions: &Permissions,
    old: &Memory,
    replacement: &Draft,
) -> Result<Outcome> {
    tx.record(old).check(Operation::Replace)?;
    let content = correction(replacement, old)?;
    let author = Actor::Agent(permissions.agent.clone());
    let mut first = tx.first_revision(content, author.clone())?;
    (first.supersedes, first.disputes) = (Some(old.heads.id()), !asks_first(old));

    let mut outcome = propose(tx, permissions, first)?;
    if outcome.status == StoredAs::Duplicate {
        return Ok(outcome);
    }
    if !asks_first(old) {
        tx.dispute(old, &author)?;
    }
    outcome.contradictions.retain(|id| !with_twins(old).contains(id));
    if outcome.contradictions.is_empty() {
        outcome.status = StoredAs::New;
    }
    Ok(outcome)
}
