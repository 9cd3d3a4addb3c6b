//! Lists of strings or records, as CSV, JSON and YAML hold them.
//!
//! A parser builds a `tree` of `node`s, in which `walk` finds the records. `rows` and `graph` make
//! facts of those.

mod graph;
pub mod node;
pub mod projects;
pub mod records;
pub mod rows;
pub mod tree;
pub mod walk;
pub mod withdrawn;
