//! Finds what must never be stored: secrets, and characters that a reviewer could not see.
//!
//! This runs on every store, in a short-lived process, so it scans text directly and compiles no
//! regular expression.

mod commands;
mod hidden;
mod passwords;
mod persian;
mod redact;
mod secrets;
mod tokens;

pub use hidden::find_hidden;
pub use redact::{redact, redacted_to_fit};
pub use secrets::find_secret;
