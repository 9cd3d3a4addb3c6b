//! One client's connection to the vault. The vault is opened on demand, so that the handshake
//! works without it, and a fault that passes needs no restart.

use std::env::current_dir;
use std::path::{Path, PathBuf};

use vouchsafe_core::agent::{Agent, Connection};
use vouchsafe_core::crdt::Level;
use vouchsafe_core::project::Workspace;
use vouchsafe_core::{Result, Vault};
use vouchsafe_platform::as_typed;

pub struct Options {
    pub open_vault: Box<dyn Fn() -> Result<Vault> + Send>,
    /// For what the call has left to do, which must not hold up its answer.
    pub after_call: fn(&mut Vault),
    /// Asks for the window of the vault in this folder, and says whether there is one to ask.
    pub open_review: fn(&Path) -> bool,
    /// Without one, the client's own name.
    pub agent: Option<String>,
    /// The agents in whose terminal it runs, given the client's own name.
    pub hosts: fn(&str) -> Vec<&'static str>,
    pub project: Option<String>,
    pub workflow: Option<String>,
    pub ceiling: Option<Level>,
    /// Whether to offer nothing, as the client has another bridge. Exiting would show as a failure.
    pub stands_aside: bool,
}

pub(crate) struct Session {
    options: Options,
    vault: Option<Vault>,
    connection: Option<Connection>,
    /// Its projects, with the roots from which they were worked out.
    workspace: Option<(Vec<PathBuf>, Workspace)>,
}

impl Session {
    pub fn new(options: Options) -> Self {
        Self { options, vault: None, connection: None, workspace: None }
    }

    pub fn open_review(&self) -> fn(&Path) -> bool {
        self.options.open_review
    }

    pub fn was_told_its_project(&self) -> bool {
        self.options.project.is_some() || Workspace::folder_in_environment().is_some()
    }

    /// Runs `work` as the agent. Without `roots` the project is left unsettled, which will do for
    /// showing that the agent has connected.
    pub fn act<T>(
        &mut self,
        client: &str,
        roots: Option<Vec<PathBuf>>,
        work: impl FnOnce(&mut Agent) -> Result<T>,
    ) -> Result<T> {
        let mut vault = self.vault.take().map_or_else(&self.options.open_vault, Ok)?;
        let outcome = self
            .connection(&mut vault, client, roots)
            .and_then(|connection| work(&mut vault.agent(connection)));
        (self.options.after_call)(&mut vault);
        self.vault = vault.keep_if_healthy(&outcome);
        outcome
    }

    fn connection(
        &mut self,
        vault: &mut Vault,
        client: &str,
        roots: Option<Vec<PathBuf>>,
    ) -> Result<&mut Connection> {
        let Options { agent, hosts, project, workflow, ceiling, .. } = &self.options;
        let connection = match &mut self.connection {
            Some(connection) => connection,
            unset => {
                let mut connection = Connection::new(agent.as_deref().unwrap_or(client))
                    .in_terminal_of(&hosts(client))
                    .with_ceiling(ceiling.unwrap_or(Level::Verifier));
                if let Some(workflow) = workflow {
                    connection = connection.in_workflow(workflow)?;
                }
                unset.insert(connection)
            }
        };
        let bound_to = self.workspace.as_ref().map(|(roots, _)| roots);
        if let Some(roots) = roots.filter(|roots| bound_to != Some(roots)) {
            let workspace = match project {
                Some(named) => Workspace::named(vault, named)?,
                None => Workspace::of_client(vault, &roots, current_dir().ok())?,
            };
            self.workspace = Some((roots, workspace));
        }
        if let Some((roots, workspace)) = &mut self.workspace {
            let named = project.iter().map(|project| as_typed(Path::new(project)));
            let around = [Workspace::folder_in_environment(), current_dir().ok()];
            vault.work_in(named.chain(roots.clone()).chain(around.into_iter().flatten()).collect());
            connection.bind_projects(workspace.projects(vault)?);
        }
        Ok(connection)
    }
}
