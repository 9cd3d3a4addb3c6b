//! What the formats that are written as prose share.

pub mod chunks;
pub mod lines;
pub mod note;
