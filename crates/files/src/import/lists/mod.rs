//! Lists of strings or records, in CSV, JSON, JSONL and YAML.
//!
//! JSON and YAML build a `tree`, in which `walk` finds the records. `rows` makes facts of those.

pub mod csv;
mod graph;
pub mod json;
mod node;
pub mod projects;
mod records;
pub mod rows;
mod tree;
mod walk;
pub mod yaml;

pub use csv::guard_formula;
