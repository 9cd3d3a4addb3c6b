//! What Vouchsafe knows of AI tools: their settings, their hooks and their terminals. Each tool is
//! one entry in `catalogue`. Starting at login is here too, as one more entry in the user's settings.

mod catalogue;
mod connect;
mod descriptor;
mod diagnostics;
mod event;
mod file;
mod footprint;
mod format;
mod headless;
mod history;
mod hook;
mod install;
mod login;
mod machine;
mod plugin;
mod probe;
mod program;
mod rule_files;
mod server;
mod shared;
mod unattended;
mod uninstall;

pub use catalogue::ClientId;
pub use connect::{ClientRow, Clients, ConnectionState, Outcome, Terms};
pub use descriptor::{agents_around_bridge, agents_of_terminal, presence_at};
pub use event::HookEvent;
pub use file::Change;
pub use headless::{ClientCommand, NO_HOOKS};
pub use history::history_places;
pub use install::note_hook_has_run;
pub use login::Login;
pub use machine::{Machine, Platform};
pub use probe::Probe;
pub use program::{bridge_path, refresh_bridge_copy, running_program, stable_path};
pub use uninstall::Uninstalled;
