//! What the command does for the npm package, the Claude Code plugin and the bundle.

use std::path::Path;

use vouchsafe_clients::{ClientId, Machine, refresh_bridge_copy};
use vouchsafe_core::crdt::Named;
use vouchsafe_core::log;

use crate::args::Command;

/// Keeps the vault's copy of the command as new as any that runs on that vault, which an older one
/// may then refuse to open. A hook leaves that to its client's bridge.
pub fn refresh_copy(home: &Path, command: &Command) {
    if matches!(command, Command::Hook { .. }) {
        return;
    }
    match refresh_bridge_copy(home) {
        Ok(true) => start_again(),
        Ok(false) => {}
        Err(error) => log::fault("The vault's copy of the command was not renewed", &error),
    }
}

/// As the new version. Where that cannot be done, this run is the old one's last.
fn start_again() {
    #[cfg(unix)]
    if let Ok(program) = vouchsafe_clients::running_program() {
        let mut command = std::process::Command::new(program);
        let _ = std::os::unix::process::CommandExt::exec(command.args(std::env::args_os().skip(1)));
    }
}

pub fn has_bridge(agent: &str) -> bool {
    client_here(agent).is_some_and(|(client, machine)| client.starts_a_bridge(&machine))
}

pub fn has_hooks(agent: &str) -> bool {
    client_here(agent).is_some_and(|(client, machine)| client.runs_hooks(&machine))
}

fn client_here(agent: &str) -> Option<(ClientId, Machine)> {
    ClientId::from_name(agent).zip(Machine::this().ok())
}
