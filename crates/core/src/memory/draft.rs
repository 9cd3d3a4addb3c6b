//! A fact as a caller describes it, and its checks. Agents, the owner and imports all pass here.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use vouchsafe_crdt::{
    AgentId, AppliesTo, Basis, Content, Freshness, MemoryType, ProjectId, Provenance, Scope,
    ScopeKind, WorkflowId, fold,
};
use vouchsafe_screening::redacted_to_fit;

use crate::Result;
use crate::freshness::Reference;
use crate::memory::text::{optional_prose, prose};
use crate::memory::triggers::{checked_applies_to, checked_cues};
use crate::refusal::DraftRefusal;

const MAX_TTL_SECONDS: u32 = 3653 * 24 * 60 * 60;
const MAX_PROVENANCE_BYTES: usize = 1000;

/// What is left out takes its default, or in an edit stays as it was. Empty text clears a field.
#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Draft {
    /// Its words.
    pub fact: String,
    /// Where it applies.
    pub scope: Option<ScopeKind>,
    /// An id, a name, a remote or a folder.
    pub project_id: Option<String>,
    /// For the scope of one workflow.
    pub workflow_id: Option<String>,
    /// For the scope of one agent.
    pub agent_id: Option<String>,
    /// Without one, the usual type for its scope.
    pub memory_type: Option<MemoryType>,
    /// The one thing that it settles. It supersedes a fact of its scope and type with the same.
    pub subject: Option<String>,
    /// The heading that it is filed under.
    pub topic: Option<String>,
    /// Labels to search and filter by.
    pub tags: Option<Vec<String>>,
    /// How sure its author is, from 0 to 1.
    pub confidence: Option<f64>,
    /// Its shelf life. Without one, the owner's default for its type.
    pub freshness_policy: Option<Freshness>,
    /// Where it was learnt.
    pub source_provenance: Option<Provenance>,
    /// Whether it stays out of every file that may be committed or shared. Left out of a new fact,
    /// its type and source decide. `false` counts only from the owner.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub private: Option<bool>,
    /// What a person might type when it matters. Searched, and never given to an agent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cues: Option<Vec<String>>,
    /// The files and commands that it is about.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub applies_to: Option<AppliesTo>,
    /// Whether the client asks the person before those. It counts only from the owner.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ask_first: Option<bool>,
    /// Only the core sets it.
    #[serde(skip)]
    pub basis: Option<Basis>,
}

impl Draft {
    /// These words, with every other field left out.
    pub fn of(fact: impl Into<String>) -> Self {
        Self { fact: fact.into(), ..Self::default() }
    }

    /// The draft as an agent may ask for it: it can make a fact private, but not the reverse.
    pub(crate) fn by_agent(&self) -> Self {
        Self { private: self.private.filter(|private| *private), ask_first: None, ..self.clone() }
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
            cues: None,
            applies_to: None,
            ask_first: None,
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
        let mut content = self.applied_to(Content::new("", scope, memory_type))?;
        content.set_private(self.private.unwrap_or_else(|| content.starts_private()));
        Ok(content)
    }

    /// The checked content of a fact that takes the place of `old`. The old source does not vouch
    /// for new words, so it is not inherited. `private` is.
    pub(crate) fn correcting(&self, old: &Content) -> Result<Content> {
        let provenance = Provenance::default();
        let mut new = self.applied_to(Content { provenance, confidence: None, ..old.clone() })?;
        new.set_private(
            old.is_private() || new.private == Some(true) || new.provenance.is_private(),
        );
        Ok(new)
    }

    /// `base` with this draft's fields, checked. It never clears `private`, and the scope is the
    /// caller's to settle.
    pub(crate) fn applied_to(&self, mut base: Content) -> Result<Content> {
        base.fact =
            prose("fact", &self.fact, Content::MAX_FACT_BYTES)?.ok_or(DraftRefusal::EmptyFact)?;
        if let Some(subject) = &self.subject {
            base.subject = prose("subject", subject, Content::MAX_SUBJECT_BYTES)?;
        }
        if let Some(topic) = &self.topic {
            base.topic = prose("topic", topic, Content::MAX_TOPIC_BYTES)?;
        }
        if let Some(tags) = &self.tags {
            base.tags = checked_tags(tags)?;
        }
        if let Some(cues) = &self.cues {
            base.cues = checked_cues(cues)?;
        }
        if let Some(applies_to) = &self.applies_to {
            base.applies_to = checked_applies_to(applies_to)?;
        }
        // With nothing left to ask before, an inherited mark goes too.
        base.ask_first = self.ask_first.unwrap_or(base.ask_first && !base.applies_to.is_empty());
        if base.ask_first && base.applies_to.is_empty() {
            return Err(DraftRefusal::NothingToAskBefore.into());
        }
        if let Some(provenance) = &self.source_provenance {
            base.provenance = checked_provenance(provenance)?;
        }
        if self.confidence.is_some_and(|confidence| !(0.0..=1.0).contains(&confidence)) {
            return Err(DraftRefusal::ConfidenceOutOfRange.into());
        }
        if let Some(freshness) = &self.freshness_policy {
            base.freshness = checked_freshness(freshness)?;
        }
        base.basis = self.basis.clone().or(base.basis);
        base.confidence = self.confidence.or(base.confidence);
        let new_type = self.memory_type.filter(|named| *named != base.memory_type);
        if self.private.unwrap_or(new_type == Some(MemoryType::UserFact)) {
            base.private = Some(true);
        }
        base.memory_type = new_type.unwrap_or(base.memory_type);

        let is_portable =
            matches!(base.memory_type, MemoryType::WorkflowRule | MemoryType::DecisionRationale);
        if base.scope == Scope::CrossProjectWorkflow && !is_portable {
            return Err(DraftRefusal::NotForEveryProject.into());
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
        let project = || self.project.clone().ok_or(DraftRefusal::NeedsProject { scope: kind });
        Ok(match kind {
            ScopeKind::GlobalUser => Scope::GlobalUser,
            ScopeKind::CrossProjectWorkflow => Scope::CrossProjectWorkflow,
            ScopeKind::Project => Scope::Project { project_id: project()? },
            ScopeKind::Workflow => Scope::Workflow {
                project_id: project()?,
                workflow_id: self.workflow.clone().ok_or(DraftRefusal::NeedsWorkflow)?,
            },
            ScopeKind::ToolEnvironment => Scope::ToolEnvironment {
                agent_id: self.agent.clone().ok_or(DraftRefusal::NeedsAgent)?,
            },
        })
    }
}

/// A time to live, if `seconds` is within the limits.
pub fn ttl(seconds: f64) -> Result<Freshness> {
    if (1.0..=f64::from(MAX_TTL_SECONDS)).contains(&seconds) && seconds.fract() == 0.0 {
        Ok(Freshness::Ttl { ttl_seconds: seconds as u32 })
    } else {
        Err(DraftRefusal::TimeOutOfRange.into())
    }
}

pub(crate) fn checked_freshness(freshness: &Freshness) -> Result<Freshness> {
    match freshness {
        Freshness::Ttl { ttl_seconds } => ttl((*ttl_seconds).into()),
        Freshness::OnChange { recheck_ref } => {
            Ok(Freshness::OnChange { recheck_ref: Reference::checked(recheck_ref)? })
        }
        Freshness::Manual | Freshness::Never => Ok(freshness.clone()),
    }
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
            return Err(DraftRefusal::TooManyTags { limit: Content::MAX_TAGS }.into());
        }
    }
    Ok(kept)
}
