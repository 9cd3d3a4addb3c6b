//! The `vouchsafe` command. It never links a webview, so that a bridge starts in milliseconds.

mod add;
mod agents;
mod approve;
mod args;
mod background;
mod backup;
mod connect;
mod consolidate;
mod context;
mod doctor;
mod export;
mod forget;
mod history;
mod hook;
mod import;
mod journal;
mod keeping;
mod laptops;
mod learning;
mod manual;
mod mirror;
mod model;
mod output;
mod owner;
mod packaged;
mod progress;
mod projects;
mod prompt;
mod review;
mod rules;
mod salvage;
mod setup;
mod ties;
mod uninstall;
mod upkeep;
mod words;

use std::io::IsTerminal;
use std::path::Path;
use std::process::ExitCode;

use args::{Cli, Command};
use clap::Parser;
use output::Output;
use vouchsafe_core::owner::Presence;
use vouchsafe_core::owner::device::Setup;
use vouchsafe_core::vault::ServiceLink;
use vouchsafe_core::{Result, Vault, log};
use vouchsafe_ipc::Client;

fn main() -> ExitCode {
    let Cli { home, json, command } = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(usage) if hook::is_meant(std::env::args_os()) => {
            usage.print().ok();
            return ExitCode::SUCCESS;
        }
        Err(usage) => usage.exit(),
    };
    vouchsafe_files::follow_rule_files();
    let home = move || vouchsafe_core::vault::choose_home(home.clone());
    if !is_for_agents(&command)
        && let Ok(home) = home()
    {
        upkeep::relocate(&home);
    }
    if let Some(program) = unattended_as(&command)
        && let Ok(home) = home()
    {
        log::start(home, program);
    }
    if let Ok(home) = home() {
        packaged::refresh_copy(&home, &command);
    }
    match command {
        // Nothing but MCP may reach its stdout.
        Command::Mcp(options) => background::bridge(home, options),
        Command::Hook { client, unless_connected } => hook::run(home(), client, unless_connected),
        Command::Serve(options) => {
            output::finish(home().and_then(|h| background::serve(&h, &options)), json)
        }
        Command::Init { allow_scripts, no_allow_scripts, keystore, device_name } => {
            let allow_scripts = args::switch(allow_scripts, no_allow_scripts);
            let setup = Setup { allow_scripts, keystore, device_name };
            output::finish(home().and_then(|home| init(&home, &setup)), json)
        }
        Command::Uninstall(options) => output::finish(
            home().and_then(|home| uninstall::run(&home, presence(), &options)),
            json,
        ),
        Command::Doctor => output::finish(home().and_then(|home| doctor::run(&home)), json),
        Command::Upkeep => output::finish(home().and_then(|home| upkeep::run(&home)), json),
        Command::Manual(command) => output::finish(manual::run(command), json),
        Command::Context(command) => {
            output::finish(home().and_then(|home| context::run(&home, presence(), command)), json)
        }
        Command::Owner(command) => output::finish(
            home().and_then(|home| owner::run(&home, presence(), command, json)),
            json,
        ),
    }
}

/// Whether a client or its agent may be what runs it.
fn is_for_agents(command: &Command) -> bool {
    use Command::{Context, Doctor, Hook, Manual, Mcp, Upkeep};
    matches!(command, Mcp(_) | Hook { .. } | Upkeep | Context(_) | Doctor | Manual(_))
        || !vouchsafe_clients::agents_of_terminal().is_empty()
}

/// What the log calls a command whose complaints no person reads.
fn unattended_as(command: &Command) -> Option<&'static str> {
    match command {
        Command::Mcp(_) => Some("bridge"),
        Command::Hook { .. } => Some("hook"),
        Command::Serve(_) => Some("serve"),
        Command::Upkeep => Some("upkeep"),
        _ => None,
    }
}

fn presence() -> Presence {
    let has_terminal = std::io::stdin().is_terminal() || std::io::stderr().is_terminal();
    vouchsafe_clients::presence_at(has_terminal)
}

fn init(home: &Path, setup: &Setup) -> Result<Output> {
    let (vault, setup) = Vault::init(home, presence(), setup)?;
    Client::of(&vault).changed();
    let home = vault.home().to_string_lossy();
    let Setup { allow_scripts, keystore, device_name } = setup;
    let json = serde_json::json!({
        "home": home, "allow_scripts": allow_scripts, "keystore": keystore, "device_name": device_name,
    });
    Output::new(&json, |_| format!("The vault is ready in {home}."))
}
