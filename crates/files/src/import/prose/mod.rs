//! What the formats that are written as prose share.

pub mod chunks;
mod globs;
pub mod lines;
pub mod note;
