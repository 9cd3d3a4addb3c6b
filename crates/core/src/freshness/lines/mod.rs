//! Facts that hold while a rule file, or a tool's memory file, says them.
//!
//! This part only reads, in whatever process asks. `owner::import::follow` writes what follows from
//! a change: Candidates for new lines, and what other laptops need to know.

mod check;
mod lists;
mod reader;
mod reading;
mod root;
mod standing;

pub(crate) use lists::List;
pub(crate) use reader::reader;
pub use reader::{Depth, FileReader, FileRows, set_file_reader};
pub(super) use reading::Readings;
pub(crate) use reading::{Probe, lists_in, marks_of};
pub(crate) use root::Root;
