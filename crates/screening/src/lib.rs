//! Finds what must never be stored: secrets, and characters that a reviewer could not see. It also
//! finds the `risk`s that a reviewer must not overlook.
//!
//! A text is cut into `words`. Each may have a `shape`, such as random or made up, and may be a
//! `cue`, such as a label. A secret is a shape that its cues make one (`labelled`), or that needs
//! none (`formats`).
//!
//! This runs on every store, in a short-lived process, so it compiles no regular expression. Every
//! rule looks a bounded way around a word, which keeps the scan linear.

#![warn(missing_docs)]

mod cue;
mod formats;
mod hidden;
mod labelled;
mod redact;
mod risk;
mod secrets;
mod shape;
mod words;

pub use hidden::{Hidden, find_hidden};
pub use redact::{redact, redacted_to_fit};
pub use risk::{Risk, find_risks};
pub use secrets::{Secret, find_secret};
