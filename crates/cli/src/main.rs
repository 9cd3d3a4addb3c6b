//! The `vouchsafe` command. It never links a webview, so that a bridge starts in milliseconds.

mod args;
mod background;
mod output;
mod owner;
mod words;

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use args::{Cli, Command};
use clap::Parser;
use output::Output;
use vouchsafe_core::{Presence, Result, ServiceLink, Setup, Vault};
use vouchsafe_ipc::Client;

fn main() -> ExitCode {
    let Cli { home, json, command } = Cli::parse();
    let home = move || vault_folder(home.clone());
    match command {
        // Nothing but MCP may reach its stdout.
        Command::Mcp(options) => background::bridge(home, options),
        Command::Serve(options) => {
            output::finish(home().and_then(|h| background::serve(&h, &options)), json)
        }
        Command::Init { allow_scripts, no_allow_scripts, keystore, device_name } => {
            let allow_scripts = args::switch(allow_scripts, no_allow_scripts);
            let setup = Setup { allow_scripts, keystore, device_name };
            output::finish(home().and_then(|home| init(&home, &setup)), json)
        }
        Command::Owner(command) => {
            output::finish(home().and_then(|home| owner::run(&home, presence(), command)), json)
        }
    }
}

/// No shell reads a client's configuration, so a variable may come empty, and a `~` unexpanded.
fn vault_folder(flag: Option<PathBuf>) -> Result<PathBuf> {
    let variable = || std::env::var_os("VOUCHSAFE_HOME").filter(|set| !set.is_empty());
    let Some(folder) = flag.or_else(|| variable().map(PathBuf::from)) else {
        return vouchsafe_core::default_home();
    };
    Ok(match (folder.strip_prefix("~"), std::env::home_dir()) {
        (Ok(below_home), Some(home)) => home.join(below_home),
        _ => folder,
    })
}

fn presence() -> Presence {
    let has_terminal = std::io::stdin().is_terminal() || std::io::stderr().is_terminal();
    Presence::of_shell(has_terminal, |name| {
        std::env::var_os(name).is_some_and(|set| !set.is_empty())
    })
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
