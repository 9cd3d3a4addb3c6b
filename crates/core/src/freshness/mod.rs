//! How long a fact holds: watched files and their fingerprints, and suggested shelf lives.

mod check;
mod contents;
mod naming;
mod reference;
mod shelf_life;

pub use check::SourceState;
pub(crate) use check::Sources;
pub(crate) use reference::Reference;
pub use shelf_life::suggested_shelf_life;
