//! What the owner can do, and how a caller shows that it is the owner.

pub mod activity;
pub mod advice;
pub mod agents;
pub mod appraisal;
pub mod backup;
pub mod browse;
pub mod conversations;
pub mod decide;
pub mod device;
pub mod effects;
pub mod export;
pub mod forget;
pub mod forget_project;
pub mod history;
pub mod import;
pub mod insights;
pub mod journal;
pub mod keeping;
pub mod listing;
pub mod mirror;
pub mod pairs;
pub mod preferences;
pub mod projects;
pub mod restore;
pub mod review;
pub mod rule_files;
pub mod teammates;
pub mod this_laptop;
pub mod undo;
mod write;

use std::path::Path;

use vouchsafe_crdt::{Grant, Level};

use self::undo::Undo;
use crate::agent::agent_id;
use crate::refusal::{UpkeepRefusal, VaultRefusal};
use crate::tx::Transaction;
use crate::{Result, Vault};

pub(crate) const ALLOW_SCRIPTS: &str = "allow-scripts";

/// What shows that a person is asking. It stops an eager agent, not a hostile one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Presence {
    /// The app's window, or a button of its notifications.
    Window,
    /// A terminal that no agent has marked.
    Terminal,
    /// No terminal.
    Script,
    /// A shell that this agent has marked as its own.
    Agent(&'static str),
}

impl Presence {
    /// `agents` are those that have marked the shell.
    pub fn of_shell(has_terminal: bool, agents: &[&'static str]) -> Self {
        match agents.first() {
            Some(agent) => Self::Agent(agent),
            None if has_terminal => Self::Terminal,
            None => Self::Script,
        }
    }

    /// Whether it passes for the owner only where scripts are allowed.
    pub(crate) fn is_script(self) -> bool {
        matches!(self, Self::Script | Self::Agent(_))
    }

    /// For what is a person's alone, even where scripts are allowed.
    pub fn refuse_agents(self) -> Result<()> {
        match self {
            Self::Agent(_) => Err(UpkeepRefusal::ReviewByAgent.into()),
            Self::Window | Self::Terminal | Self::Script => Ok(()),
        }
    }

    /// Refuses a script before it makes a vault, which would shut `init --allow-scripts` out.
    pub fn may_open(self, home: &Path) -> Result<()> {
        if self.is_script() && !Vault::exists(home) {
            Err(VaultRefusal::OwnerRequired.into())
        } else {
            Ok(())
        }
    }
}

/// The vault as its owner may use it.
pub struct Owner<'a> {
    pub(crate) vault: &'a mut Vault,
    /// Gathered while [`Owner::undoably`] runs.
    decided: Option<Undo>,
}

impl Vault {
    /// Acts as the owner. Allowing scripts lets in no agent from which the owner has closed
    /// anything: all memories, the personal ones, or some projects.
    pub fn owner(&mut self, presence: Presence) -> Result<Owner<'_>> {
        let is_let_in = |tx: &Transaction| {
            let is_limited = |grant: Grant| {
                grant.level == Level::None || grant.hide_personal || grant.projects.is_some()
            };
            let is_shut_out = matches!(presence, Presence::Agent(agent)
                if is_limited(tx.grant(&agent_id(agent))));
            Ok(!is_shut_out && tx.local().get(ALLOW_SCRIPTS)? == Some(true))
        };
        if presence.is_script() && !self.read(is_let_in)? {
            return Err(VaultRefusal::OwnerRequired.into());
        }
        self.drain_spool();
        Ok(Owner::of(self))
    }
}

impl<'a> Owner<'a> {
    /// For a caller that has itself established that the owner acts.
    pub(crate) fn of(vault: &'a mut Vault) -> Self {
        Self { vault, decided: None }
    }

    /// The vault's folder.
    pub fn home(&self) -> &Path {
        self.vault.home()
    }
}
