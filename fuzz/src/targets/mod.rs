//! One module for each thing that is parsed.

pub mod backup;
pub mod client_config;
pub mod document_columns;
pub mod document_values;
pub mod folder_file;
pub mod frames;
pub mod git_files;
pub mod hook_input;
pub mod import;
pub mod mcp;
pub mod mirror_page;
pub mod mirror_pass;
pub mod model_reply;
pub mod round_trip;
pub mod rule_file;
pub mod ticket;
pub mod transcript;
