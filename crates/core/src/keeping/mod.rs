//! Which laptops keep what. `docs/protocol.md` has the rules.
//!
//! [`Keepers`] says who may be sent a document. The other files are steps of a transaction: making
//! a choice, taking in what a laptop sends, and handing an area over before it is erased.

mod areas;
mod choosing;
mod ending;
mod handover;
mod intake;
mod keepers;
mod origins;
mod withdrawal;

pub(crate) use ending::Trace;
pub use handover::Handover;
pub(crate) use intake::Admission;
pub use keepers::Keepers;
pub(crate) use keepers::{KeepersCache, NEW_PROJECTS};
