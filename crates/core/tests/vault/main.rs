//! The core on real vaults: SQLite and Automerge, with only the clock under the tests' control.

#![expect(clippy::unwrap_used, reason = "a test's helpers may fail as a test does")]

mod activity;
mod backups;
mod code;
mod consolidating;
mod contracts;
mod damage;
mod disagreements;
mod effects;
mod examining;
mod finding;
mod forgetting;
mod handing_over;
mod histories;
mod hooks;
mod journal;
mod laptop;
mod learning;
mod listing;
mod long_histories;
mod long_work;
mod merging;
mod moments;
mod news;
mod origins;
mod pairing;
mod privacy;
mod projects;
mod queue;
mod reviewing;
mod risks;
mod rules;
mod ties;
mod updating;
mod vectors;
mod watching;
