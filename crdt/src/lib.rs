//! The model and its Automerge encoding. Nothing here does I/O or reads a clock, so devices that
//! hold the same documents derive the same state. `docs/formats.md` specifies the encoding.

mod applies_to;
mod area;
mod chunk;
mod content;
mod document;
mod grant;
mod heads;
mod ids;
mod journal;
mod keeping;
mod membership;
mod memory;
mod named;
mod neighbourhood;
pub mod privacy;
mod projects;
mod revision;
mod scope;
mod settings;
mod source_line;
mod tie;
mod tombstone;
mod verdict;
mod watch;
mod wording;

pub use applies_to::AppliesTo;
pub use area::{Area, AreaId, Areas, SettingsKind};
pub use content::{Content, Freshness, MemoryType, Provenance, Tier};
pub use document::{Collection, Digest, Document, DocumentError, MAX_DOCUMENT_BYTES};
pub use grant::{Grant, Level};
pub use heads::{Heads, Link};
pub use ids::{AgentId, DeviceId, MemoryId, ProjectId, RecordId, WorkflowId};
pub use journal::{Basis, HISTORY_IMPORT, JournalEntry, JournalKind, Outcome, Speaker};
pub use keeping::{Choice, Keeping, KeepingDocument, Mark};
pub use membership::{Claim, Member, Membership, Removal, Statement, Terms};
pub use memory::MemoryDocument;
pub use named::Named;
pub use neighbourhood::{Filed, Memory, Neighbourhood, Rejudged, rejudge, rejudge_whole};
pub use projects::{Kinship, ProjectPair, Projects};
pub use revision::{Action, Actor, DAY, Millis, Revision, Standing, Verification, VerifiedBy};
pub use scope::{Scope, ScopeKind};
pub use settings::{
    Relay, Settings, SettingsDocument, SettingsEntries, SettingsPart, Withdrawal, Writer,
};
pub use source_line::SourceLine;
pub use tie::{Tie, TieKind};
pub use tombstone::{Epitaph, Salt, Tombstone};
pub use verdict::{Verdict, judge};
pub use watch::{Fingerprint, Landmarks, Watch};
pub use wording::{Wording, fold};
