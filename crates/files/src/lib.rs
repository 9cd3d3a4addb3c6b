//! The files that people import and export.

mod block;
mod export;
mod found;
mod import;
mod into_vault;

pub use block::{BlockLine, block_lines};
pub use export::{ExportFormat, export_to};
pub use found::{FoundFile, found_files};
pub use import::follow_rule_files;
pub use import::{
    DateOrder, FileRead, Input, Item, MAX_IMPORT_BYTES, Progress, decode, read_input,
};
pub use into_vault::{ImportOutcome, import_input};
