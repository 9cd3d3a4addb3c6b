//! One immutable step in a memory's life.

use serde::{Deserialize, Serialize};

use crate::{
    AgentId, Areas, Content, DeviceId, Freshness, MemoryId, RecordId, SourceLine, Tie, Watch,
    named_enum,
};

/// Milliseconds since 1970, in UTC.
pub type Millis = i64;
pub const DAY: Millis = 24 * 60 * 60 * 1000;

/// The years 1 to 9998, which every date library can print.
const PRINTABLE: std::ops::Range<Millis> = -62_135_596_800_000..253_370_764_800_000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Actor {
    Owner,
    Agent(AgentId),
}

named_enum! {
    /// How far a revision is trusted. Of two concurrent ones, the later in this list wins.
    pub enum Standing {
        Candidate = "candidate",
        Verified = "verified",
        /// A verifier has proposed a replacement, which is waiting.
        Disputed = "disputed",
        MarkedStale = "marked_stale",
        Superseded = "superseded",
        Retired = "retired",
        Rejected = "rejected",
    }
}

impl Standing {
    /// Verified and not ended, though perhaps stale.
    pub fn is_live(self) -> bool {
        matches!(self, Self::Verified | Self::Disputed | Self::MarkedStale)
    }

    pub fn has_ended(self) -> bool {
        self >= Self::Superseded
    }
}

named_enum! {
    pub enum VerifiedBy {
        Owner = "OWNER",
        CurrentRepoCheck = "CURRENT_REPO_CHECK",
        AutomatedCheck = "AUTOMATED_CHECK",
        Unverified = "UNVERIFIED",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verification {
    pub at: Millis,
    pub verifier: Actor,
    pub method: VerifiedBy,
}

impl Verification {
    pub fn expiry(&self, freshness: &Freshness) -> Option<Millis> {
        match freshness {
            Freshness::Ttl { ttl_seconds } => Some(self.at + Millis::from(*ttl_seconds) * 1000),
            Freshness::OnChange { .. } | Freshness::Manual | Freshness::Never => None,
        }
    }
}

named_enum! {
    /// What made a revision. Its writer acts on it, but no state is derived from a stored one.
    pub enum Action {
        Proposed = "proposed",
        Imported = "imported",
        Added = "added",
        Approved = "approved",
        Confirmed = "confirmed",
        Edited = "edited",
        Disputed = "disputed",
        MarkedStale = "marked_stale",
        Replaced = "replaced",
        Retired = "retired",
        Rejected = "rejected",
        Restored = "restored",
        Resolved = "resolved",
    }
}

impl Action {
    /// Whether a revision that it leaves verified supersedes what that displaces. Restoring vouches
    /// for nothing, and resolving names its own losers.
    pub fn supersedes(self) -> bool {
        match self {
            Self::Added | Self::Imported | Self::Approved | Self::Confirmed | Self::Edited => true,
            Self::Proposed
            | Self::Disputed
            | Self::MarkedStale
            | Self::Replaced
            | Self::Retired
            | Self::Rejected
            | Self::Restored
            | Self::Resolved => false,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Revision {
    pub id: RecordId,
    pub number: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub parent: Option<RecordId>,
    pub content: Content,
    /// Who wrote the words, on which device and when.
    pub author: Actor,
    pub device: String,
    pub created_at: Millis,
    /// The projects that an agent was working in when it proposed this for all of them. Only the
    /// owner is shown them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub proposed_in: Vec<crate::ProjectId>,
    /// Whether it was drawn from imported conversations.
    #[serde(default, skip_serializing_if = "is_default")]
    pub from_history: bool,
    /// The areas in which its cues were written, if it is not in those itself. Nobody approves a cue.
    #[serde(default, skip_serializing_if = "Areas::is_empty")]
    pub cued_in: Areas,
    /// The areas to which what replaced it has moved. Its words go no further than that does.
    #[serde(default, skip_serializing_if = "Areas::is_empty")]
    pub moved_to: Areas,
    /// Its place among the memories that were written at once, as by an import.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ordinal: u32,
    pub standing: Standing,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub verification: Option<Verification>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub watch: Option<Watch>,
    /// What its words named in the checkout where it was verified.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ties: Vec<Tie>,
    /// Where the files that it was imported from say it. Without any, it is a fact of its own.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lines: Vec<SourceLine>,
    /// Whether it was imported from a file that is not followed, and so is tied to no other of that
    /// name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cites_a_copy: bool,
    /// Why the owner rejected it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// Takes effect once this revision is verified.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub supersedes: Option<MemoryId>,
    /// Set on a verifier's replacement: what it supersedes is stale while it waits.
    #[serde(default, skip_serializing_if = "is_default")]
    pub disputes: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replaced_by: Option<MemoryId>,
    /// The facts that it seemed to update or repeat, and that the owner kept beside it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub kept_beside: Vec<MemoryId>,
    /// Set where it corrects the letter case of what it supersedes, and so is no twin of that.
    #[serde(default, skip_serializing_if = "is_default")]
    pub corrects_case: bool,
    /// Whether the owner has settled a conflict in this memory's favour.
    #[serde(default, skip_serializing_if = "is_default")]
    pub resolved: bool,
    /// How often these words had ended in this scope before. Twins share a generation.
    #[serde(default, skip_serializing_if = "is_default")]
    pub generation: u32,
    /// Tombstones of these words that the writer knew of, and so meant to overrule.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub revives: Vec<MemoryId>,
    /// The device that gave the memory these words, if it had a key then.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub worded_on: Option<DeviceId>,
    /// Who made this revision, on which device and when.
    pub action: Action,
    pub actor: Actor,
    pub acted_on: String,
    pub acted_at: Millis,
    /// Fields of a later version, carried into the revisions that this version writes.
    #[serde(flatten)]
    pub unknown: serde_json::Map<String, serde_json::Value>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Revision {
    /// The first revision of a memory. Every memory starts unverified.
    pub fn first(id: RecordId, content: Content, author: Actor, device: &str, now: Millis) -> Self {
        Self {
            id,
            number: 1,
            parent: None,
            content,
            author: author.clone(),
            device: device.to_owned(),
            created_at: now,
            proposed_in: Vec::new(),
            from_history: false,
            cued_in: Areas::new(),
            moved_to: Areas::new(),
            ordinal: 0,
            standing: Standing::Candidate,
            verification: None,
            watch: None,
            ties: Vec::new(),
            lines: Vec::new(),
            cites_a_copy: false,
            reason: None,
            supersedes: None,
            disputes: false,
            replaced_by: None,
            kept_beside: Vec::new(),
            corrects_case: false,
            resolved: false,
            generation: 0,
            revives: Vec::new(),
            worded_on: None,
            action: Action::Proposed,
            actor: author,
            acted_on: device.to_owned(),
            acted_at: now,
            unknown: serde_json::Map::new(),
        }
    }

    /// Makes it a fact of its own, which follows no file and is not tied to one again.
    pub fn stand_alone(&mut self) {
        self.lines.clear();
        if self.content.imported_from().is_some() {
            self.content.provenance.extraction_method = None;
        }
    }

    pub fn is_printable_time(time: Millis) -> bool {
        PRINTABLE.contains(&time)
    }

    /// Sorts verified revisions before the rest, and shorter shelf lives first. Times only break a
    /// tie, so that no clock decides which shelf life a merge keeps.
    pub(crate) fn shelf_life(&self) -> impl Ord + use<> {
        let verified_at = self.verification.as_ref().map(|checked| checked.at);
        (verified_at.is_none(), self.content.freshness.clone(), verified_at, self.id)
    }

    /// What is wrong with it. Checked on every write and every merge, so that neither can make a
    /// fact Current without a separate verification.
    pub(crate) fn fault(&self) -> Option<&'static str> {
        let verified_at = self.verification.as_ref().map(|verification| verification.at);
        let happened_at = self.content.journal.map(|entry| entry.at);
        let mut times =
            [self.created_at, self.acted_at].into_iter().chain(verified_at).chain(happened_at);
        if !self.content.within_limits() {
            Some("a field is empty or over its limit")
        } else if !times.all(Self::is_printable_time) {
            Some("a time is out of range")
        } else if self.content.journal.is_some() && self.standing != Standing::Retired {
            Some("a journal entry claims to be more than history")
        } else {
            self.verification_fault()
        }
    }

    fn verification_fault(&self) -> Option<&'static str> {
        let Some(Verification { verifier, method, .. }) = &self.verification else {
            return self.standing.is_live().then_some("it is marked as verified by nobody");
        };
        if self.standing == Standing::Candidate || *method == VerifiedBy::Unverified {
            Some("it is both verified and unverified")
        } else if *verifier == Actor::Owner {
            None
        } else if *verifier == self.author {
            Some("its author verified it")
        } else {
            (*method == VerifiedBy::Owner).then_some("an agent verified it as the owner")
        }
    }
}
