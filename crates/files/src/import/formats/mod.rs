//! Every format that is read. A new one is a file here with a `FORMAT`, and its place in the list.

mod basic_memory;
mod claude;
mod claude_export;
mod csv;
mod json;
mod jsonl;
mod logs;
mod mem0;
mod memory_bank;
mod notes;
mod own;
mod plain;
mod rules;
mod yaml;

/// Of two that claim a file equally, the first gets it.
pub const FORMATS: &[&super::reader::Format] = &[
    &own::FORMAT,
    &claude_export::FORMAT,
    &json::FORMAT,
    &jsonl::FORMAT,
    &csv::FORMAT,
    &yaml::FORMAT,
    &rules::FORMAT,
    &logs::FORMAT,
    &basic_memory::FORMAT,
    &memory_bank::FORMAT,
    &claude::FORMAT,
    &mem0::FORMAT,
    &plain::FORMAT,
    &notes::FORMAT,
];
