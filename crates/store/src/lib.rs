//! The vault's SQLite database: documents, their projections, and what stays on this device.
//!
//! Any number of processes open it at once. It knows no rule about memories; those are the core's.

mod database;
mod documents;
mod error;
mod local;
mod memories;
mod schema;
mod terms;

pub use database::{Database, Mode, Transaction};
pub use documents::{DocumentEntry, StoredDocument};
pub use error::{Result, StoreError};
pub use local::{Checkout, Receipt};
pub use memories::{Card, Memory, Shelf, Tally};
