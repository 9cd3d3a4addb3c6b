//! The vault's SQLite database: documents, their projections, and what stays on this device.
//!
//! Any number of processes open it at once. It knows no rule about memories; those are the core's.

mod activity;
mod areas;
mod automatic_backups;
mod backup;
mod database;
mod deliveries;
mod disk;
mod documents;
mod error;
mod freshness;
mod history;
mod imports;
mod integrity;
mod journal;
mod links;
mod listing;
mod local;
mod memories;
mod mirror;
mod most_used;
mod pairs;
mod places;
mod salvage;
mod schema;
mod scrub;
mod sightings;
mod source_lines;
mod tallies;
mod terms;
#[cfg(test)]
mod tests;
mod triggers;
mod unread;
mod vectors;
mod verified;
pub mod views;

pub use activity::{ActivityLog, CallKind, LoggedCall};
pub use areas::{LabelKind, Leaving};
pub use automatic_backups::AutomaticBackup;
pub use backup::{BackupError, BackupReader};
pub use database::{Database, Mode, Store};
pub use deliveries::{Held, Listener, LoggedDelivery, LoggedFact, Occasion};
pub use disk::{free_bytes, remove_database};
pub use documents::{DocumentEntry, StoredDocument};
pub use error::{Result, StoreError};
pub use freshness::{Event, Watched};
pub use history::TurnKey;
pub use imports::{Imported, MetWords, StoredImport};
pub use journal::{EpisodeRow, Side};
pub use listing::{Order, Part, Selection};
pub use local::{Checkout, Receipt};
pub use memories::{FilterRow, IndexedState, Memory};
pub use mirror::{BulletNote, BulletState, MIRROR_KEY};
pub use pairs::{Relation, StoredPair};
pub use places::Place;
pub use salvage::{CORRUPT_COPY_PREFIX, corrupt_copies_in};
pub use sightings::{SeenEarly, Sighting, Snapshot};
pub use source_lines::{FileMarks, FileSeen, RuleRoot, UNTIED};
pub use tallies::Tally;
pub use terms::{Among, Shape};
pub use triggers::{Trigger, TriggerKind, Triggered};
pub use unread::Unread;
pub use vectors::{ChangedMemory, VectorState};
