//! One client's connection to the vault. The vault is opened on demand, so that the handshake
//! works without it, and a fault that passes needs no restart.

use std::env::current_dir;
use std::path::{Path, PathBuf};

use vouchsafe_core::agent::{Agent, Connection};
use vouchsafe_core::crdt::Level;
use vouchsafe_core::{Result, Vault};
use vouchsafe_platform::as_typed;

use crate::place::{PROJECT_VARIABLE, Place, surroundings};

pub struct Options {
    pub open_vault: Box<dyn Fn() -> Result<Vault> + Send>,
    /// Without one, the client's own name.
    pub agent: Option<String>,
    pub project: Option<String>,
    pub workflow: Option<String>,
    pub ceiling: Option<Level>,
}

pub(crate) struct Session {
    options: Options,
    vault: Option<Vault>,
    connection: Option<Connection>,
    /// The roots from which the connection's projects were worked out.
    bound_to: Option<Vec<PathBuf>>,
    place: Option<Place>,
}

impl Session {
    pub fn new(options: Options) -> Self {
        Self { options, vault: None, connection: None, bound_to: None, place: None }
    }

    pub fn was_told_its_project(&self) -> bool {
        self.options.project.is_some() || std::env::var_os(PROJECT_VARIABLE).is_some()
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
        self.vault = vault.keep_if_healthy(&outcome);
        outcome
    }

    fn connection(
        &mut self,
        vault: &mut Vault,
        client: &str,
        roots: Option<Vec<PathBuf>>,
    ) -> Result<&mut Connection> {
        let Options { agent, project, workflow, ceiling, .. } = &self.options;
        let connection = match &mut self.connection {
            Some(connection) => connection,
            unset => {
                let mut connection = Connection::new(agent.as_deref().unwrap_or(client))
                    .with_ceiling(ceiling.unwrap_or(Level::Verifier));
                if let Some(workflow) = workflow {
                    connection = connection.in_workflow(workflow)?;
                }
                unset.insert(connection)
            }
        };
        if let Some(roots) = roots.filter(|roots| self.bound_to.as_ref() != Some(roots)) {
            self.place = match project {
                Some(_) => None,
                None => Place::of_client(vault, &roots, current_dir().ok())?,
            };
            let named = project.as_ref().map(|project| vault.project_named(project)).transpose()?;
            connection.bind_projects(Vec::from_iter(named));
            self.bound_to = Some(roots);
        }
        let named = project.iter().map(|project| as_typed(Path::new(project)));
        let roots = self.bound_to.iter().flatten().cloned();
        vault
            .work_in(named.chain(roots).chain(surroundings(current_dir().ok()).concat()).collect());
        if let Some(place) = &mut self.place {
            connection.bind_projects(place.projects(vault));
        }
        Ok(connection)
    }
}
