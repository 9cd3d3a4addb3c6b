//! Readers of the files that people import.

mod import;
mod into_vault;

pub use import::{Entry, LeftOut, Reading, read_paths};
pub use into_vault::import_files;
