//! The `context` command, which acts as an agent.

use std::path::Path;

use clap::{Args, Subcommand};
use vouchsafe_core::agent::{Connection, ContextPack};
use vouchsafe_core::crdt::ProjectId;
use vouchsafe_core::owner::Presence;
use vouchsafe_core::project::Naming;
use vouchsafe_core::{Result, Vault};
use vouchsafe_ipc::Client;

use crate::output::Output;

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Print what an agent should know now, under that agent's rights
    Context(Options),
}

#[derive(Args)]
pub struct Options {
    /// What the work is about [default: the standing preferences and rules]
    query: Option<String>,
    /// The agent whose rights apply. Without it, this is one of the owner's commands
    #[arg(long, value_name = "NAME")]
    agent_id: Option<String>,
    /// An id, a git remote or a folder [default: the working folder's repository]
    #[arg(long, value_name = "PROJECT")]
    project_id: Option<String>,
    /// The workflow of that project whose memories also apply
    #[arg(long, value_name = "WORKFLOW")]
    workflow_id: Option<String>,
    /// The most tokens to take [default: 2000]
    #[arg(long, value_name = "N")]
    max_tokens: Option<u32>,
    /// The size of the model's context window, of which to take up to 30%
    #[arg(long, value_name = "N", conflicts_with = "max_tokens")]
    window: Option<u32>,
}

pub fn run(home: &Path, presence: Presence, Command::Context(options): Command) -> Result<Output> {
    if options.agent_id.is_none() {
        presence.may_open(home)?;
    }
    let (mut vault, _) = Client::open_vault(home)?;
    vault.work_in(Vec::from_iter(std::env::current_dir().ok()));
    let connection = match &options.agent_id {
        Some(agent) => Connection::new(agent),
        None => vault.owner(presence)?.command_line(),
    };
    let mut connection = connection.in_terminal_of(&vouchsafe_clients::agents_of_terminal());
    if let Some(workflow) = &options.workflow_id {
        connection = connection.in_workflow(workflow)?;
    }
    connection.bind_projects(Vec::from_iter(project(&mut vault, &options)?));
    let max_tokens = options.max_tokens.or(options.window.map(ContextPack::share_of_window));
    let pack = vault.agent(&mut connection).context(options.query.as_deref(), max_tokens)?;
    crate::upkeep::start_if_stale(&mut vault);
    Output::new(&pack, |pack| pack.text.clone())
}

fn project(vault: &mut Vault, options: &Options) -> Result<Option<ProjectId>> {
    match (&options.project_id, std::env::current_dir()) {
        (Some(named), _) => vault.project_named(named).map(Some),
        (None, Ok(folder)) => vault.project_at(&folder, Naming::Incidental),
        (None, Err(_)) => Ok(None),
    }
}
