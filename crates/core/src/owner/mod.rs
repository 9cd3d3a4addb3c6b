//! What the owner can do, and how a caller shows that it is the owner.

pub mod activity;
pub mod advice;
pub mod agents;
pub mod backup;
pub mod browse;
pub mod decide;
pub mod device;
pub mod export;
pub mod forget;
pub mod import;
pub mod inbox;
pub mod insights;
pub mod journal;
pub mod listing;
pub mod mirror;
pub mod preferences;
pub mod projects;
pub mod restore;
pub mod rule_files;
pub mod undo;
mod write;

use std::path::Path;

use self::undo::Undo;
use crate::refusal::VaultRefusal;
use crate::{Result, Vault};

pub(crate) const ALLOW_SCRIPTS: &str = "allow-scripts";
/// Long work is committed in batches of this many memories, so that bridges can write between.
const BATCH: usize = 500;

/// Variables that agents set in the terminals that they drive. `CLAUDECODE` is not among them, as
/// the owner's own terminal can carry it.
const AGENT_MARKS: [&str; 5] =
    ["GEMINI_CLI", "CURSOR_AGENT", "CLINE_ACTIVE", "COPILOT_AGENT", "CLAUDE_CODE_CHILD_SESSION"];

/// What shows that a person is asking. It stops an eager agent, not a hostile one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Presence {
    Window,
    Terminal,
    Script,
}

impl Presence {
    pub fn of_shell(has_terminal: bool, is_set: impl Fn(&str) -> bool) -> Self {
        match has_terminal && !AGENT_MARKS.into_iter().any(is_set) {
            true => Self::Terminal,
            false => Self::Script,
        }
    }

    /// Refuses a script before it makes a vault, which would shut `init --allow-scripts` out.
    pub fn may_open(self, home: &Path) -> Result<()> {
        if self == Self::Script && !Vault::exists(home) {
            Err(VaultRefusal::OwnerRequired.into())
        } else {
            Ok(())
        }
    }
}

pub struct Owner<'a> {
    pub(crate) vault: &'a mut Vault,
    /// Gathered while [`Owner::undoably`] runs.
    decided: Option<Undo>,
}

impl Vault {
    pub fn owner(&mut self, presence: Presence) -> Result<Owner<'_>> {
        if presence == Presence::Script
            && self.read(|tx| Ok(tx.local().get(ALLOW_SCRIPTS)?))? != Some(true)
        {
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

/// Long enough for a waiting writer to ask for the lock again.
pub(crate) fn let_others_write() {
    std::thread::sleep(std::time::Duration::from_millis(3));
}
