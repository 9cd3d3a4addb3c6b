//! AI tools' configuration files: finding them, and adding or removing the bridge and hooks.

mod catalogue;
mod connect;
mod diagnostics;
mod entry;
mod file;
mod format;
mod hook;
mod machine;
mod probe;
mod program;
mod turn;

pub use catalogue::ClientId;
pub use connect::{ClientRow, Clients, ConnectionState, Outcome, Terms};
pub use file::Change;
pub use machine::{Machine, Platform};
pub use probe::Probe;
pub use program::{bridge_path, refresh_bridge_copy, stable_path};
pub use turn::{said_in, typed_in};
