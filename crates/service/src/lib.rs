//! What runs in the background: sync, and telling the owner of stale facts. One service runs for
//! each vault, inside the app or as `vouchsafe serve`. The doctor checks on all of it.

mod announcer;
mod audit;
mod clock;
mod consolidation;
pub mod doctor;
mod history;
mod meaning;
mod mirror;
mod requests;
mod service;
mod sources;
mod upkeep;
mod watcher;
mod window;

pub use consolidation::{Consolidation, ConsolidationStatus, Learning, LearningOffer, ModelChoice};
pub use meaning::{ModelSetup, ModelStatus};
pub use service::Service;
pub use vouchsafe_sync::Network;
