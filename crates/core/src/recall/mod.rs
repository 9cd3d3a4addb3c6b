//! Finds the memories that bear on a query, or that matter most without one.
//!
//! A search goes through these stages, which `hits.rs` has in this order:
//!
//! 1. **Candidates.** The index gives the memories that hold the query's words, and the service how
//!    near each is in meaning.
//! 2. **Filter.** The caller says which it may see. That comes before any cut, so hidden memories
//!    crowd nothing out.
//! 3. **Rank.** `vouchsafe_search` scores what is left.
//! 4. **Diversify.** On request, a source that has had its share waits behind the others.
//! 5. **Budget.** The caller takes hits until it has enough.
//!
//! A prompt is no search: `volunteer.rs` picks its facts, by a stricter rule.

mod diversity;
mod filter;
mod hits;
mod importance;
mod lookup;
mod meaning;
mod reason;
mod volunteer;

pub(crate) use lookup::{Lookup, MAX_QUERY_BYTES};
pub use meaning::Similarities;
pub use reason::Reason;
pub(crate) use volunteer::Recalled;
