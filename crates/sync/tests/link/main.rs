//! The sync protocol on real vaults, against strangers and against peers that misbehave.
//!
//! `VOUCHSAFE_SEEDS` and `VOUCHSAFE_FIRST_SEED` make a longer search of the seeded tests.

#![expect(clippy::unwrap_used, reason = "a test's helpers may fail as a test does")]

mod admission;
mod areas;
#[path = "../common/mod.rs"]
mod common;
mod documents;
mod frames;
mod keeping;
mod moving;
mod settings;
mod traffic;
mod wire;
