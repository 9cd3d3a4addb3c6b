//! A memory as callers write it (a [`Draft`]) and read it (a [`Record`], in some [`State`]).

mod days;
pub(crate) mod draft;
mod operation;
pub(crate) mod record;
pub(crate) mod risk;
pub(crate) mod short_id;
pub(crate) mod state;
pub(crate) mod text;
pub(crate) mod triggers;

pub use days::local_time;
pub use draft::{Draft, ttl};
pub use operation::{Actionable, Operation};
pub use record::{Brief, Condition, ContradictionState, Lifecycle, Record, StaleReason};
pub use risk::Risk;
pub use short_id::short_id;
pub use state::{Counts, State};
pub use text::{RULES_BEGIN, RULES_END};
