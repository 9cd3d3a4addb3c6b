//! A fact as a caller describes it, and its checks. Agents, the owner and imports all pass here.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use vouchsafe_crdt::{
    AgentId, Basis, Content, Freshness, MemoryType, ProjectId, Provenance, Scope, ScopeKind,
    WorkflowId, fold,
};
use vouchsafe_screening::redacted_to_fit;

use crate::freshness::Reference;
use crate::memory::text::{optional_prose, prose};
use crate::{Error, ErrorCode, Result};

const MAX_TTL_SECONDS: u32 = 3653 * 24 * 60 * 60;
const MAX_PROVENANCE_BYTES: usize = 1000;

/// What is left out takes its default, or in an edit stays as it was. Empty text clears a field.
#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Draft {
    pub fact: String,
    pub scope: Option<ScopeKind>,
    pub project_id: Option<String>,
    pub workflow_id: Option<String>,
    pub agent_id: Option<String>,
    pub memory_type: Option<MemoryType>,
    pub subject: Option<String>,
    pub topic: Option<String>,
    pub tags: Option<Vec<String>>,
    pub confidence: Option<f64>,
    pub freshness_policy: Option<Freshness>,
    pub source_provenance: Option<Provenance>,
    /// Only the core sets it.
    #[serde(skip)]
    pub basis: Option<Basis>,
}

impl Draft {
    pub fn of(fact: impl Into<String>) -> Self {
        Self { fact: fact.into(), ..Self::default() }
    }

    /// The draft as the journal keeps it: redacted and cut to size, rather than refused.
    pub(crate) fn for_journal(self) -> Self {
        let kept = |text: &str, limit| redacted_to_fit(text, limit, 0);
        let source = |source: &Provenance| {
            let field =
                |text: &Option<String>| text.as_deref().map(|t| kept(t, MAX_PROVENANCE_BYTES));
            Provenance {
                source_class: field(&source.source_class),
                source_ref: field(&source.source_ref),
                source_hash: field(&source.source_hash),
                review_ref: field(&source.review_ref),
                extraction_method: field(&source.extraction_method),
            }
        };
        let tags = |tags: &Vec<String>| {
            let tags = tags.iter().take(Content::MAX_TAGS);
            tags.map(|tag| kept(tag, Content::MAX_TAG_BYTES)).collect()
        };
        Self {
            source_provenance: self.source_provenance.as_ref().map(source),
            tags: self.tags.as_ref().map(tags),
            // What is asked stands before or after whatever was pasted.
            fact: redacted_to_fit(
                self.fact.trim(),
                Content::MAX_FACT_BYTES,
                Content::MAX_FACT_BYTES / 4,
            ),
            topic: self.topic.as_deref().map(|topic| kept(topic, Content::MAX_TOPIC_BYTES)),
            subject: None,
            freshness_policy: None,
            ..self
        }
    }

    /// The checked content of a new fact in `scope`.
    pub(crate) fn content(&self, scope: Scope) -> Result<Content> {
        let memory_type = match scope.kind() {
            ScopeKind::GlobalUser => MemoryType::UserFact,
            ScopeKind::Project => MemoryType::ProjectLearnedFact,
            ScopeKind::Workflow | ScopeKind::CrossProjectWorkflow => MemoryType::WorkflowRule,
            ScopeKind::ToolEnvironment => MemoryType::ToolEnvironmentFact,
        };
        self.applied_to(Content::new("", scope, memory_type))
    }

    /// The checked content of a fact that takes the place of `old`. The old source does not vouch
    /// for new words, so it is not inherited.
    pub(crate) fn correcting(&self, old: &Content) -> Result<Content> {
        let provenance = Provenance::default();
        self.applied_to(Content { provenance, confidence: None, ..old.clone() })
    }

    /// `base` with this draft's fields, checked. The scope is the caller's to settle.
    pub(crate) fn applied_to(&self, mut base: Content) -> Result<Content> {
        base.fact = prose("fact", &self.fact, Content::MAX_FACT_BYTES)?.ok_or_else(|| {
            ErrorCode::InvalidEnvelope.because("The fact is empty. Say what to remember.")
        })?;
        if let Some(subject) = &self.subject {
            base.subject = prose("subject", subject, Content::MAX_SUBJECT_BYTES)?;
        }
        if let Some(topic) = &self.topic {
            base.topic = prose("topic", topic, Content::MAX_TOPIC_BYTES)?;
        }
        if let Some(tags) = &self.tags {
            base.tags = checked_tags(tags)?;
        }
        if let Some(provenance) = &self.source_provenance {
            base.provenance = checked_provenance(provenance)?;
        }
        if self.confidence.is_some_and(|confidence| !(0.0..=1.0).contains(&confidence)) {
            return Err(ErrorCode::InvalidEnvelope.because("`confidence` must be from 0 to 1."));
        }
        if let Some(freshness) = &self.freshness_policy {
            base.freshness = checked_freshness(freshness)?;
        }
        base.basis = self.basis.clone().or(base.basis);
        base.confidence = self.confidence.or(base.confidence);
        base.memory_type = self.memory_type.unwrap_or(base.memory_type);

        let is_portable =
            matches!(base.memory_type, MemoryType::WorkflowRule | MemoryType::DecisionRationale);
        if base.scope == Scope::CrossProjectWorkflow && !is_portable {
            return Err(ErrorCode::ScopeTypeMismatch.because(
                "Only a rule or a decision (WORKFLOW_RULE, DECISION_RATIONALE) can apply across \
                 projects. Choose one of those types, or another scope.",
            ));
        }
        Ok(base)
    }
}

/// The identities that a scope may need.
#[derive(Clone, Debug, Default)]
pub(crate) struct Identities {
    pub project: Option<ProjectId>,
    pub workflow: Option<WorkflowId>,
    pub agent: Option<AgentId>,
}

impl Identities {
    pub(crate) fn scope(&self, kind: ScopeKind) -> Result<Scope> {
        let needs = |code: ErrorCode, what: &str| {
            code.because(format!("The scope {kind} needs {what}. Name one, or use another scope."))
        };
        let project = || {
            self.project.clone().ok_or_else(|| needs(ErrorCode::UnknownProjectId, "a project_id"))
        };
        let lacking = |what| needs(ErrorCode::InvalidEnvelope, what);
        Ok(match kind {
            ScopeKind::GlobalUser => Scope::GlobalUser,
            ScopeKind::CrossProjectWorkflow => Scope::CrossProjectWorkflow,
            ScopeKind::Project => Scope::Project { project_id: project()? },
            ScopeKind::Workflow => Scope::Workflow {
                project_id: project()?,
                workflow_id: self.workflow.clone().ok_or_else(|| lacking("a workflow_id"))?,
            },
            ScopeKind::ToolEnvironment => Scope::ToolEnvironment {
                agent_id: self.agent.clone().ok_or_else(|| lacking("an agent_id"))?,
            },
        })
    }
}

/// A time to live, if `seconds` is within the limits.
pub fn ttl(seconds: f64) -> Result<Freshness> {
    if (1.0..=f64::from(MAX_TTL_SECONDS)).contains(&seconds) && seconds.fract() == 0.0 {
        Ok(Freshness::Ttl { ttl_seconds: seconds as u32 })
    } else {
        Err(bad_freshness("A time to live is whole seconds, from one second to ten years."))
    }
}

pub(crate) fn checked_freshness(freshness: &Freshness) -> Result<Freshness> {
    match freshness {
        Freshness::Ttl { ttl_seconds } => ttl((*ttl_seconds).into()),
        Freshness::OnChange { recheck_ref } => watching(recheck_ref),
        Freshness::Manual | Freshness::Never => Ok(freshness.clone()),
    }
}

fn watching(file: &str) -> Result<Freshness> {
    Ok(Freshness::OnChange { recheck_ref: Reference::checked(file)? })
}

fn bad_freshness(message: &str) -> Error {
    ErrorCode::InvalidFreshness.because(message)
}

pub(crate) fn checked_provenance(source: &Provenance) -> Result<Provenance> {
    let field =
        |name, text: &Option<String>| optional_prose(name, text.as_deref(), MAX_PROVENANCE_BYTES);
    Ok(Provenance {
        source_class: field("source_class", &source.source_class)?,
        source_ref: field("source_ref", &source.source_ref)?,
        source_hash: field("source_hash", &source.source_hash)?,
        review_ref: field("review_ref", &source.review_ref)?,
        extraction_method: field("extraction_method", &source.extraction_method)?,
    })
}

fn checked_tags(tags: &[String]) -> Result<Vec<String>> {
    let mut kept: Vec<String> = Vec::new();
    for tag in tags {
        let Some(tag) = prose("tag", tag, Content::MAX_TAG_BYTES)? else { continue };
        if !kept.iter().any(|other| fold(other) == fold(&tag)) {
            kept.push(tag);
        }
        if kept.len() > Content::MAX_TAGS {
            let message = format!("A memory takes up to {} tags. Drop some.", Content::MAX_TAGS);
            return Err(ErrorCode::InvalidEnvelope.because(message));
        }
    }
    Ok(kept)
}
