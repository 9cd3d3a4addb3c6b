//! Every rule and use case, checked against its caller. The window, the CLI and the bridge only
//! translate.
//!
//! A [`Vault`] has four callers, and a module for what each may do: an [`agent`], the [`owner`],
//! the [`replica`] that sync reads and merges into, and the service's work in the [`background`].
//! Each takes typed requests, and gives typed outcomes or a [`refusal`]. All four are built of the
//! steps in the private module `tx`, which alone can change a document.

#![warn(missing_docs)]

mod action;
pub mod agent;
pub mod background;
pub mod freshness;
pub mod keeping;
pub mod log;
pub mod memory;
pub mod owner;
pub mod project;
pub mod recall;
pub mod refusal;
pub mod related;
pub mod repair;
pub mod replica;
mod tx;
pub mod vault;

pub use action::suggested_applies_to;
pub use refusal::{Error, ErrorCode, Result};
pub use vault::Vault;
pub use vouchsafe_crdt as crdt;
pub use vouchsafe_search::{one_line, single_spaced};
