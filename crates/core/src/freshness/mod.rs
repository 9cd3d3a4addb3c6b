//! How long a fact holds: watched files and their fingerprints, ties to what it names in a checkout,
//! and suggested shelf lives.

mod cache;
mod check;
mod contents;
mod early;
pub(crate) mod lines;
mod look;
mod naming;
mod reference;
mod shelf_life;
mod sightings;
mod ties;
mod value;

pub(crate) use check::Sources;
pub use lines::{Depth, FileReader, FileRows, set_file_reader};
pub(crate) use look::Look;
pub use look::SourceState;
pub(crate) use reference::Reference;
pub use shelf_life::suggested_shelf_life;
pub use ties::{NewName, Renamed, TiedTo};
