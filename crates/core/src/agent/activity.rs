//! The note that each of an agent's calls leaves in the activity log.

use vouchsafe_crdt::{Level, MemoryId};
use vouchsafe_store::{CallKind, LoggedCall};

use super::Agent;
use super::permissions::Call;
use crate::refusal::call::Limit;
use crate::refusal::{CallRefusal, Reason};
use crate::{Error, Result};

/// In the log, it follows the code of a call that the pause refused.
pub(crate) const PAUSED: &str = "PAUSED";

impl Agent<'_> {
    /// The refusal of a call whose arguments could not be read. An agent without access hears that
    /// first, whatever else is wrong.
    pub fn refuse_unreadable(&mut self, kind: CallKind, unreadable: Error) -> Error {
        let needed = match kind {
            CallKind::Searched | CallKind::Read | CallKind::AskedContext => Level::ReadOnly,
            CallKind::Proposed | CallKind::Repeated => Level::Propose,
            CallKind::Updated => Level::Verifier,
            CallKind::AskedStatus => Level::None,
        };
        let call = Call::of(self.connection);
        let error = self.vault.read(|tx| call.permissions(tx, needed)).err().unwrap_or(unreadable);
        self.log(kind, Err(&error));
        error
    }

    /// Runs a call, and notes the memories that it was given or why it was refused.
    pub(super) fn logged<T>(
        &mut self,
        kind: CallKind,
        work: impl FnOnce(&mut Self) -> Result<T>,
        memories: impl FnOnce(&T) -> Vec<MemoryId>,
    ) -> Result<T> {
        let outcome = work(self);
        self.log(kind, outcome.as_ref().map(memories));
        outcome
    }

    pub(super) fn log(
        &mut self,
        kind: CallKind,
        outcome: std::result::Result<Vec<MemoryId>, &Error>,
    ) {
        let call = self.logged_call(kind, outcome);
        self.vault.log(call);
    }

    pub(super) fn logged_call(
        &self,
        kind: CallKind,
        outcome: std::result::Result<Vec<MemoryId>, &Error>,
    ) -> LoggedCall {
        if let Some(error) = outcome.as_ref().err().filter(|error| error.is_of_the_vault()) {
            crate::log::fault("An agent's call failed", error);
        }
        let (at, agent) = (self.vault.now(), self.connection.agent.clone());
        let refusal = outcome.as_ref().err().map(|error| match *error.why {
            Reason::Call(
                CallRefusal::ReadDenied { limit: Limit::Paused, .. }
                | CallRefusal::WriteDenied { limit: Limit::Paused, .. },
            ) => format!("{} {PAUSED}", error.error_code),
            _ => error.error_code.to_string(),
        });
        let mut memories = outcome.unwrap_or_default();
        memories.dedup();
        LoggedCall { at, agent, kind, refusal, memories }
    }
}
