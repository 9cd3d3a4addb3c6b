//! What the service does while nobody is asking.

pub mod consolidation;
pub mod news;
mod retention;
pub mod vectors;
