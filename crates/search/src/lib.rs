//! Text analysis and ranking. The index itself is the store's; nothing here does I/O.

mod query;
mod rank;
mod terms;

pub use query::Query;
pub use rank::{Hit, Posting, rank};
pub use terms::terms;
