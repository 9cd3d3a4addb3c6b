//! A memory as callers see it, with its state at a given time.

use jiff::Timestamp;
use serde::Serialize;
use ts_rs::TS;
use vouchsafe_crdt::{
    Action, Actor, AppliesTo, Freshness, JournalKind, MemoryId, MemoryType, Millis, Outcome,
    Projects, Provenance, RecordId, Revision, Scope, SourceLine, Speaker, Standing, Tier,
    VerifiedBy, named_enum,
};
use vouchsafe_store::Memory;

use crate::freshness::{SourceState, TiedTo};
use crate::memory::state::lapse;
use crate::memory::{Risk, State};

/// How the owner is named as an author. No agent may go by it.
pub(crate) const OWNER: &str = "OWNER";
/// The authors of what Vouchsafe itself proposes.
pub(crate) const CONSOLIDATION: &str = "consolidation";
pub(crate) const MIRROR: &str = "markdown-mirror";

named_enum! {
    /// A memory's state as JSON names it.
    #[expect(missing_docs, reason = "`docs/concepts.md` has the table of states")]
    pub enum Lifecycle {
        Candidate = "CANDIDATE",
        Current = "VALIDATED_CURRENT",
        Stale = "STALE",
        Superseded = "SUPERSEDED",
        Retired = "HISTORICAL",
        Rejected = "QUARANTINED",
    }
}

named_enum! {
    /// Whether a memory is, or was, in a conflict.
    pub enum ContradictionState {
        /// Never.
        None = "NONE",
        /// It is withheld until the owner settles one.
        Unresolved = "UNRESOLVED",
        /// The owner settled one in its favour.
        Resolved = "RESOLVED",
    }
}

named_enum! {
    /// Why a verified fact is withheld.
    pub enum StaleReason {
        /// Its time to live has passed.
        Expired = "expired",
        /// The owner said so.
        Marked = "marked",
        /// A verifier's replacement waits.
        Disputed = "disputed",
        /// The file that it watches has changed.
        SourceChanged = "source_changed",
        /// That file, or the value that it watches there, is missing.
        SourceGone = "source_gone",
        /// Something that it names is no longer in the checkout.
        TieGone = "tie_gone",
        /// The file that it was imported from no longer says it.
        LineGone = "line_gone",
    }
}

/// The full record.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(rename = "MemoryRecord")]
pub struct Record {
    /// The same through all of its revisions.
    pub memory_id: MemoryId,
    /// The id of this revision.
    pub record_id: RecordId,
    /// This revision's number, from 1.
    pub revision: u32,
    /// The revision that this one follows.
    pub parent_record_id: Option<RecordId>,
    /// Its words.
    pub fact: String,
    /// Where it applies, with a merged project under its present id.
    pub scope: Scope,
    /// What kind of fact it is.
    pub memory_type: MemoryType,
    /// The one thing that it settles.
    pub subject: Option<String>,
    /// The heading that it is filed under.
    pub topic: Option<String>,
    /// Labels to search and filter by.
    pub tags: Vec<String>,
    /// How sure its author was, from 0 to 1.
    pub confidence: Option<f64>,
    /// Whether it stays out of every file that may be committed or shared.
    pub private: bool,
    /// Whether it is a fact or a journal entry.
    pub tier: Tier,
    /// Its state, leaving conflicts aside.
    pub lifecycle_state: Lifecycle,
    /// Whether it is in a conflict.
    pub contradiction_state: ContradictionState,
    /// Its shelf life.
    pub freshness_policy: Freshness,
    /// Where it was learnt.
    pub source_provenance: Provenance,
    /// Who wrote the words: an agent's id, or `OWNER`.
    pub author: String,
    /// The laptop that they were written on.
    pub device: String,
    /// When they were written. Times are in RFC 3339.
    pub created_at: String,
    /// When it was last found to be true.
    pub last_verified_at: Option<String>,
    /// How that was done.
    pub verified_by: VerifiedBy,
    /// The memory that it replaces, or would once verified.
    pub supersedes: Option<MemoryId>,
    /// What made this revision.
    pub action: Action,
    /// Who made this revision.
    pub changed_by: String,
    /// The laptop that it was made on.
    pub changed_on: String,
    /// When it was made.
    pub changed_at: String,
    /// What a person might type when it matters. No agent is given them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<Vec<String>>", optional)]
    pub cues: Vec<String>,
    /// The files and commands that it is about.
    #[serde(skip_serializing_if = "AppliesTo::is_empty")]
    #[ts(as = "Option<AppliesTo>", optional)]
    pub applies_to: AppliesTo,
    /// Whether the client asks the person before those.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<bool>", optional)]
    pub ask_first: bool,
    /// For the owner, what a Candidate tells agents to do that keeps it out of bulk approval.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<Vec<Risk>>", optional)]
    pub risks: Vec<Risk>,
    /// When its time to live ends.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub expires_at: Option<String>,
    /// Why it is stale, if it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub stale_reason: Option<StaleReason>,
    /// How its watched file and its ties stand on this laptop.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub source_state: Option<SourceState>,
    /// What it names in its project's checkout, and goes stale without.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<Vec<TiedTo>>", optional)]
    pub ties: Vec<TiedTo>,
    /// The files that it was imported from, or has moved to. It holds while one of them says it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<Vec<String>>", optional)]
    pub said_in: Vec<String>,
    /// Whether it is a line that another vault wrote into a rule file's block.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<bool>", optional)]
    pub from_teammate: bool,
    /// For the owner, the worktree in which it is stale, if it is Current where it was verified.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub stale_in: Option<String>,
    /// For a journal entry, whether it is an episode or a summary.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub journal_kind: Option<JournalKind>,
    /// For an episode, how the work went.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub outcome: Option<Outcome>,
    /// For an episode, whose words they are.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub speaker: Option<Speaker>,
    /// What it was drawn from. They may have expired since.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<Vec<MemoryId>>", optional)]
    pub episodes: Vec<MemoryId>,
    /// Why the owner turned it down.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub rejection_reason: Option<String>,
    /// The memory that took its place.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub replaced_by: Option<MemoryId>,
    /// A newer Current fact that probably updates it, until the owner settles the pair.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub outdated_by: Option<MemoryId>,
    /// How well it matched a search.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub relevance_score: Option<f64>,
}

impl Record {
    /// The memory as it stands, merged with its twins, where its watched file is in `source_state`.
    pub(crate) fn of(
        memory: &Memory,
        projects: &Projects,
        now: Millis,
        source_state: Option<SourceState>,
    ) -> Self {
        let Memory { heads, verdict } = memory;
        let mut head = heads.principal().clone();
        if !verdict.diverged {
            head.standing = verdict.standing;
            head.verification.clone_from(&verdict.verification);
            head.content.freshness = verdict.freshness.clone();
            head.reason.clone_from(&verdict.reason);
            head.replaced_by = verdict.replaced_by;
        }
        Self::of_head(memory, head, projects, now, source_state)
    }

    /// A revision that a later one follows. Whatever it was then, it is superseded now.
    pub(crate) fn of_earlier(id: MemoryId, revision: &Revision, projects: &Projects) -> Self {
        let revision = Revision { standing: Standing::Superseded, ..revision.clone() };
        Self::of_revision(id, revision, projects, Millis::MIN, None)
    }

    pub(crate) fn of_head(
        memory: &Memory,
        head: Revision,
        projects: &Projects,
        now: Millis,
        source_state: Option<SourceState>,
    ) -> Self {
        let mut record = Self::of_revision(memory.heads.id(), head, projects, now, source_state);
        record.private = memory.verdict.private;
        record.said_in = SourceLine::files_of(&memory.verdict.lines);
        record.from_teammate = memory.verdict.is_from_a_teammate();
        if memory.verdict.in_conflict() {
            record.contradiction_state = ContradictionState::Unresolved;
        }
        record
    }

    fn of_revision(
        id: MemoryId,
        revision: Revision,
        projects: &Projects,
        now: Millis,
        source_state: Option<SourceState>,
    ) -> Self {
        let Revision { content, standing, verification, .. } = revision;
        let expiry = verification.as_ref().and_then(|checked| checked.expiry(&content.freshness));
        let (lifecycle_state, stale_reason) = match standing {
            Standing::Candidate => (Lifecycle::Candidate, None),
            Standing::Verified => match lapse(expiry, now, || source_state) {
                None => (Lifecycle::Current, None),
                reason => (Lifecycle::Stale, reason),
            },
            Standing::Disputed => (Lifecycle::Stale, Some(StaleReason::Disputed)),
            Standing::MarkedStale => (Lifecycle::Stale, Some(StaleReason::Marked)),
            Standing::Superseded => (Lifecycle::Superseded, None),
            Standing::Retired => (Lifecycle::Retired, None),
            Standing::Rejected => (Lifecycle::Rejected, None),
        };
        Self {
            private: content.is_private(),
            memory_id: id,
            record_id: revision.id,
            revision: revision.number,
            parent_record_id: revision.parent,
            fact: content.fact,
            scope: projects.resolve(&content.scope),
            memory_type: content.memory_type,
            subject: content.subject,
            topic: content.topic,
            tags: content.tags,
            cues: content.cues,
            applies_to: content.applies_to,
            ask_first: content.ask_first,
            confidence: content.confidence,
            tier: if content.journal.is_some() { Tier::Journal } else { Tier::Knowledge },
            lifecycle_state,
            contradiction_state: match revision.resolved {
                true => ContradictionState::Resolved,
                false => ContradictionState::None,
            },
            freshness_policy: content.freshness,
            source_provenance: content.provenance,
            author: name_of(&revision.author),
            device: revision.device,
            created_at: rfc3339(revision.created_at),
            last_verified_at: verification.as_ref().map(|checked| rfc3339(checked.at)),
            verified_by: verification.map_or(VerifiedBy::Unverified, |checked| checked.method),
            supersedes: revision.supersedes,
            action: revision.action,
            changed_by: name_of(&revision.actor),
            changed_on: revision.acted_on,
            changed_at: rfc3339(revision.acted_at),
            expires_at: expiry.filter(|_| standing.is_live()).map(rfc3339),
            stale_reason,
            source_state,
            risks: Vec::new(),
            ties: Vec::new(),
            said_in: Vec::new(),
            from_teammate: false,
            stale_in: None,
            journal_kind: content.journal.map(|entry| entry.kind),
            outcome: content.journal.and_then(|entry| entry.outcome),
            speaker: content.journal.and_then(|entry| entry.speaker),
            episodes: content.basis.map(|basis| basis.episodes).unwrap_or_default(),
            rejection_reason: revision.reason,
            replaced_by: revision.replaced_by,
            outdated_by: None,
            relevance_score: None,
        }
    }

    /// As an agent gets it. Nobody verifies cues, so they must never reach a model.
    pub(crate) fn for_agent(self) -> Self {
        Self { cues: Vec::new(), ..self }
    }

    /// What it stands under in a pack or a rule file, where no field can say which paths it is for.
    pub fn heading(&self) -> Option<String> {
        let is_named =
            |path: &str| self.topic.iter().chain([&self.fact]).any(|it| it.contains(path));
        let paths = self.applies_to.paths.iter().map(String::as_str);
        let paths = Vec::from_iter(paths.filter(|path| !is_named(path))).join(", ");
        match &self.topic {
            topic if paths.is_empty() => topic.clone(),
            Some(topic) => Some(format!("{topic} ({paths})")),
            None => Some(paths),
        }
    }

    /// Which of the owner's lists it is in.
    pub fn state(&self) -> State {
        match self.lifecycle_state {
            _ if self.contradiction_state == ContradictionState::Unresolved => State::Conflict,
            Lifecycle::Candidate => State::Candidate,
            Lifecycle::Current => State::Current,
            Lifecycle::Stale => State::Stale,
            Lifecycle::Superseded | Lifecycle::Retired | Lifecycle::Rejected => State::History,
        }
    }

    /// Its state as finely as a caller is told it.
    pub fn condition(&self) -> Condition {
        match self.lifecycle_state {
            _ if self.state() == State::Conflict => Condition::Conflict,
            _ if self.tier == Tier::Journal => Condition::JournalEntry,
            Lifecycle::Candidate => Condition::Candidate,
            Lifecycle::Current => Condition::Current,
            Lifecycle::Stale => Condition::Stale,
            Lifecycle::Superseded => Condition::Superseded,
            Lifecycle::Retired => Condition::Retired,
            Lifecycle::Rejected => Condition::Rejected,
        }
    }
}

/// A [`Lifecycle`], or one of the two things that outweigh it. It shows as the English that
/// completes "This memory is …".
#[derive(Clone, Copy, Debug, PartialEq, Serialize, serde::Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "`docs/concepts.md` has the table of states")]
pub enum Condition {
    Conflict,
    JournalEntry,
    Candidate,
    Current,
    Stale,
    Superseded,
    Retired,
    Rejected,
}

impl std::fmt::Display for Condition {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Conflict => "in a conflict that the owner has to resolve",
            Self::JournalEntry => "a journal entry",
            Self::Candidate => "a Candidate, waiting for review",
            Self::Current => "Current",
            Self::Stale => "stale",
            Self::Superseded => "superseded",
            Self::Retired => "retired",
            Self::Rejected => "rejected",
        })
    }
}

/// The brief record.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[expect(missing_docs, reason = "as in `Record`")]
pub struct Brief {
    pub memory_id: MemoryId,
    pub fact: String,
    pub scope: Scope,
    pub memory_type: MemoryType,
    pub lifecycle_state: Lifecycle,
    pub last_verified_at: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub topic: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source_ref: Option<String>,
    #[serde(skip_serializing_if = "AppliesTo::is_empty")]
    pub applies_to: AppliesTo,
    #[serde(flatten)]
    pub journal: Option<BriefEntry>,
    /// Only in a conflict, which `lifecycle_state` does not show.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub contradiction_state: Option<ContradictionState>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outdated_by: Option<MemoryId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub relevance_score: Option<f64>,
}

/// What dates and labels a journal entry.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct BriefEntry {
    tier: Tier,
    created_at: String,
    verified_by: VerifiedBy,
    #[serde(skip_serializing_if = "Option::is_none")]
    outcome: Option<Outcome>,
}

impl From<Record> for Brief {
    fn from(record: Record) -> Self {
        Self {
            contradiction_state: (record.state() == State::Conflict)
                .then_some(record.contradiction_state),
            journal: (record.tier == Tier::Journal).then_some(BriefEntry {
                tier: record.tier,
                created_at: record.created_at,
                verified_by: record.verified_by,
                outcome: record.outcome,
            }),
            memory_id: record.memory_id,
            fact: record.fact,
            scope: record.scope,
            memory_type: record.memory_type,
            lifecycle_state: record.lifecycle_state,
            last_verified_at: record.last_verified_at,
            topic: record.topic,
            source_ref: record.source_provenance.source_ref,
            applies_to: record.applies_to,
            outdated_by: record.outdated_by,
            relevance_score: record.relevance_score,
        }
    }
}

fn name_of(actor: &Actor) -> String {
    match actor {
        Actor::Owner => OWNER.to_owned(),
        Actor::Agent(agent) => agent.to_string(),
    }
}

pub(crate) fn rfc3339(time: Millis) -> String {
    Timestamp::from_millisecond(time).unwrap_or(Timestamp::MAX).to_string()
}
