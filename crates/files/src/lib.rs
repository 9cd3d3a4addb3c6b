//! Readers of the files that people import.

mod import;

pub use import::{Entry, LeftOut, Reading, read_paths};
