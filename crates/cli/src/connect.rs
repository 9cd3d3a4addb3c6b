//! The `connect` and `disconnect` commands.

use clap::Subcommand;
use serde_json::json;
use vouchsafe_clients::{
    Change, ClientId, ClientRow, Clients, ConnectionState, Outcome, Probe, Terms,
};
use vouchsafe_core::Result;
use vouchsafe_core::crdt::{Level, Named};
use vouchsafe_core::owner::Owner;

use crate::args::{named, switch};
use crate::output::Output;
use crate::words::{counted, lines};

const STILL_HAS_PLUGIN: &str = "Claude Code still has its memory through the plugin. \
    Remove that with `claude plugin uninstall vouchsafe`.";

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Add Vouchsafe to an AI tool's settings, or list how each tool stands
    Connect {
        /// The tool. Restart it afterwards
        #[arg(value_parser = named::<ClientId>(), ignore_case = true)]
        client: Option<ClientId>,
        /// What it may do; `can-propose` lets it propose facts [default: as it is, at first read-only]
        #[arg(long, value_parser = crate::args::level(), ignore_case = true, requires = "client")]
        level: Option<Level>,
        /// Install its hooks, so that it recalls without being asked [default: as you last chose, at first on]
        #[arg(long, requires = "client")]
        hooks: bool,
        /// Connect it without hooks, or take them out
        #[arg(long, requires = "client", conflicts_with = "hooks")]
        no_hooks: bool,
        /// Change nothing, but start the bridge as the tool would
        #[arg(long, requires = "client", conflicts_with_all = ["level", "hooks", "no_hooks", "print"])]
        test: bool,
        /// Change nothing, but print what to paste: for that tool, or for any other
        #[arg(long, conflicts_with_all = ["level", "hooks", "no_hooks"])]
        print: bool,
    },
    /// Take Vouchsafe out of an AI tool's settings
    Disconnect {
        /// The tool. Its grant stays, since your other laptops share it
        #[arg(value_parser = named::<ClientId>(), ignore_case = true)]
        client: ClientId,
    },
}

pub fn run(owner: &mut Owner, command: Command) -> Result<Output> {
    let clients = Clients::here(owner.home())?;
    match command {
        Command::Connect { client, print: true, .. } => {
            let snippet = clients.snippet(client)?;
            Output::new(&json!({"snippet": snippet}), |_| snippet.trim_end().into())
        }
        Command::Connect { client: None, .. } => {
            Output::new(&clients.list(), |rows| listed(rows, &clients))
        }
        Command::Connect { client: Some(client), test: true, .. } => {
            Output::new(&clients.test(client)?, tested)
        }
        Command::Connect { client: Some(client), level, hooks, no_hooks, .. } => {
            let terms = Terms { level, hooks: switch(hooks, no_hooks) };
            let outcome = clients.connect(owner, client, terms)?;
            let level = owner.agent_named(client.name())?.write_profile;
            Output::new(&outcome, |outcome| connected(outcome, level, &clients.row(client)))
        }
        Command::Disconnect { client } => Output::new(&clients.disconnect(client)?, |outcome| {
            let of_plugin = clients.has_plugin(client).then(|| STILL_HAS_PLUGIN.to_owned());
            lines([disconnected(outcome)].into_iter().chain(of_plugin))
        }),
    }
}

fn listed(rows: &[ClientRow], clients: &Clients) -> String {
    lines(rows.iter().map(|row| {
        let state = match &row.standing {
            ConnectionState::Connected if row.hooks == Some(true) => "connected, with hooks",
            ConnectionState::Connected => "connected",
            ConnectionState::Outdated => "needs connecting again",
            ConnectionState::Broken(refusal) => &refusal.to_string(),
            ConnectionState::NotConnected if clients.has_plugin(row.client) => "has the plugin",
            ConnectionState::NotConnected if row.is_found => "not connected",
            ConnectionState::NotConnected => "not found",
        };
        format!("{:<15} {state}", row.client)
    }))
}

fn tested(Probe { agent_id, write_profile, tools, facts }: &Probe) -> String {
    format!(
        "It works. The bridge offers {} to {agent_id}, which is {write_profile} and can read {} \
         outside any project.",
        counted(*tools, "tool", "tools"),
        counted(*facts as usize, "fact", "facts")
    )
}

fn connected(Outcome { client, changed }: &Outcome, level: Level, row: &ClientRow) -> String {
    let summary = match changed.is_empty() {
        true => format!("{} is already connected, as \"{}\".", client.title(), level.title()),
        false => format!(
            "{} is connected, as \"{}\". Restart it to begin.",
            client.title(),
            level.title()
        ),
    };
    let hint = (level < Level::Propose)
        .then(|| "To let it propose facts, add --level can-propose.".to_owned());
    let of_hooks = match row.hooks {
        Some(false) => Some("Without hooks, it recalls only when it thinks of searching.".into()),
        Some(true) if row.hooks_need_trust && !row.hooks_have_run => {
            Some(format!("{} runs the hooks once you trust them in /hooks.", row.title))
        }
        _ => None,
    };
    lines(changed.iter().map(change).chain([summary]).chain(hint).chain(of_hooks))
}

fn disconnected(Outcome { client, changed }: &Outcome) -> String {
    let summary = match changed.is_empty() {
        true => format!("{} was not connected.", client.title()),
        false => format!("{} is disconnected from its next start.", client.title()),
    };
    lines(changed.iter().map(change).chain([summary]))
}

fn change(Change { file, backup }: &Change) -> String {
    match backup {
        Some(backup) => format!("Changed {file}. The old file is kept as {backup}."),
        None if std::path::Path::new(file).exists() => format!("Wrote {file}."),
        None => format!("Removed {file}."),
    }
}
