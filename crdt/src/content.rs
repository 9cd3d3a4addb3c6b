//! What a memory says, apart from who wrote it and whether it is trusted.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{AppliesTo, Basis, Collection, JournalEntry, JournalKind, Scope, Wording, named_enum};

named_enum! {
    pub enum MemoryType {
        UserFact = "USER_FACT",
        Preference = "PREFERENCE",
        WorkflowRule = "WORKFLOW_RULE",
        ProjectLearnedFact = "PROJECT_LEARNED_FACT",
        DecisionRationale = "DECISION_RATIONALE",
        ToolEnvironmentFact = "TOOL_ENVIRONMENT_FACT",
    }
}

impl MemoryType {
    /// Whether such a fact is about the owner, and so holds wherever it was learnt.
    pub fn is_personal(self) -> bool {
        matches!(self, Self::UserFact | Self::Preference)
    }
}

named_enum! {
    pub enum Tier {
        Knowledge = "KNOWLEDGE",
        Journal = "JOURNAL",
    }
}

/// A shelf life. Shorter ones sort first.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Freshness {
    /// Counted from the last verification.
    Ttl {
        ttl_seconds: u32,
    },
    /// While a file, or the part that `FILE#L5-L9` or `FILE#/a/b` names, stays as it was verified.
    OnChange {
        recheck_ref: String,
    },
    /// Until someone marks it stale.
    #[default]
    Manual,
    Never,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Provenance {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source_class: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source_ref: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source_hash: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub review_ref: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub extraction_method: Option<String>,
}

impl Provenance {
    /// These fields, with `earlier` filling the gaps.
    pub fn or(self, earlier: Self) -> Self {
        Self {
            source_class: self.source_class.or(earlier.source_class),
            source_ref: self.source_ref.or(earlier.source_ref),
            source_hash: self.source_hash.or(earlier.source_hash),
            review_ref: self.review_ref.or(earlier.review_ref),
            extraction_method: self.extraction_method.or(earlier.extraction_method),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Content {
    pub fact: String,
    pub scope: Scope,
    pub memory_type: MemoryType,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub subject: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub topic: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
    /// What a person might type when it matters.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cues: Vec<String>,
    #[serde(default, skip_serializing_if = "AppliesTo::is_empty")]
    pub applies_to: AppliesTo,
    /// Whether the client asks the person before what `applies_to` names.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub ask_first: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub confidence: Option<f64>,
    pub freshness: Freshness,
    /// Read it with [`Content::is_private`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub private: Option<bool>,
    #[serde(default)]
    pub provenance: Provenance,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub journal: Option<JournalEntry>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub basis: Option<Basis>,
    /// Fields of a later version, carried into the revisions that this version writes.
    #[serde(flatten)]
    pub unknown: serde_json::Map<String, serde_json::Value>,
}

impl Content {
    pub const MAX_FACT_BYTES: usize = 4000;
    pub const MAX_SUBJECT_BYTES: usize = 200;
    pub const MAX_TOPIC_BYTES: usize = 400;
    pub const MAX_TAGS: usize = 12;
    pub const MAX_TAG_BYTES: usize = 48;
    pub const MAX_CUES: usize = 6;
    /// For all of a memory's cues together.
    pub const MAX_CUE_BYTES: usize = 400;

    /// A fact with nothing optional set.
    pub fn new(fact: impl Into<String>, scope: Scope, memory_type: MemoryType) -> Self {
        Self {
            fact: fact.into(),
            scope,
            memory_type,
            subject: None,
            topic: None,
            tags: Vec::new(),
            cues: Vec::new(),
            applies_to: AppliesTo::default(),
            ask_first: false,
            confidence: None,
            freshness: Freshness::default(),
            private: None,
            provenance: Provenance::default(),
            journal: None,
            basis: None,
            unknown: serde_json::Map::new(),
        }
    }

    /// The file that it cites, if it was imported from Markdown.
    pub fn imported_from(&self) -> Option<&str> {
        let Provenance { source_class, source_ref, extraction_method, .. } = &self.provenance;
        let is_import =
            matches!(source_class.as_deref(), Some("IMPORT" | crate::privacy::PRIVATE_IMPORT))
                && extraction_method.as_deref() == Some("markdown")
                && self.journal.is_none();
        Some(source_ref.as_ref().filter(|_| is_import)?.split_once("#L")?.0)
    }

    pub fn collection(&self) -> Collection {
        if self.journal.is_some() { Collection::Journal } else { Collection::Knowledge }
    }

    /// Equal for contents that say the same. Tombstones hash it, so it must never change.
    pub fn wording(&self) -> Wording {
        match self.journal_key() {
            // No fact holds a control code, so none can pass for an entry.
            Some((key, words)) => Wording::of(&format!("\0{key} {words}")),
            None => Wording::of(&self.fact),
        }
    }

    /// What tells a journal entry from others: its kind and time, and its words. A summary that was
    /// made from episodes stands for its week whatever it says, so two devices' are twins.
    pub(crate) fn journal_key(&self) -> Option<(String, &str)> {
        let JournalEntry { kind, at, .. } = self.journal?;
        let is_made = kind == JournalKind::Summary && self.basis.is_some();
        Some((format!("{kind} {at}"), if is_made { "" } else { &self.fact }))
    }

    pub(crate) fn within_limits(&self) -> bool {
        let fits = |text: &Option<String>, limit| text.as_ref().is_none_or(|t| t.len() <= limit);
        (1..=Self::MAX_FACT_BYTES).contains(&self.fact.len())
            && fits(&self.subject, Self::MAX_SUBJECT_BYTES)
            && fits(&self.topic, Self::MAX_TOPIC_BYTES)
            && self.basis.as_ref().is_none_or(|basis| basis.episodes.len() <= Basis::MAX_EPISODES)
            && self.tags.len() <= Self::MAX_TAGS
            && self.tags.iter().all(|tag| tag.len() <= Self::MAX_TAG_BYTES)
            && self.cues.len() <= Self::MAX_CUES
            && self.cues.iter().map(String::len).sum::<usize>() <= Self::MAX_CUE_BYTES
            && self.applies_to.within_limits()
            && Scope::from_key(&self.scope.key()).as_ref() == Some(&self.scope)
    }
}
