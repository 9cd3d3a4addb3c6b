//! `memory_get`.

use vouchsafe_crdt::{Level, MemoryId};
use vouchsafe_store::CallKind;

use super::{Agent, CallContext};
use crate::Result;
use crate::memory::{Condition, Lifecycle, Record};

/// Asks for one memory.
#[derive(Clone, Debug, Default)]
pub struct GetRequest {
    /// The identities that the call names.
    pub context: CallContext,
    /// As the agent spelt it.
    pub memory_id: String,
    /// Whether to give every revision, in any state but rejected.
    pub with_history: bool,
}

/// What an agent gets of a memory that it may know of.
#[derive(Clone, Debug)]
pub enum Fetched {
    /// The record, or with history each revision, newest first.
    Records(Vec<Record>),
    /// Nothing of its text.
    Withheld {
        /// The memory that was asked for, or the twin that stands for it.
        memory_id: MemoryId,
        /// Why it is not served.
        condition: Condition,
    },
}

impl Agent<'_> {
    /// One memory in full.
    pub fn get(&mut self, request: &GetRequest) -> Result<Fetched> {
        self.logged(
            CallKind::Read,
            |agent| agent.fetch(request),
            |fetched| match fetched {
                Fetched::Records(records) => records.iter().map(|one| one.memory_id).collect(),
                Fetched::Withheld { .. } => Vec::new(),
            },
        )
    }

    fn fetch(&mut self, request: &GetRequest) -> Result<Fetched> {
        let call = self.call(&request.context)?;
        self.vault.read(|tx| {
            let permissions = call.permissions(tx, Level::ReadOnly)?;
            let memory = permissions.readable(tx, &request.memory_id)?;
            let record = permissions.shown(tx.record(&memory));
            Ok(match record.condition() {
                _ if request.with_history && record.lifecycle_state != Lifecycle::Rejected => {
                    // The owner may have moved it here from a scope that this call cannot see.
                    let mut revisions = tx.revisions(&memory)?;
                    revisions.retain(|revision| permissions.may_read_in(&revision.scope));
                    Fetched::Records(
                        revisions.into_iter().map(|it| permissions.shown(it)).collect(),
                    )
                }
                Condition::Current | Condition::JournalEntry => Fetched::Records(vec![record]),
                condition => Fetched::Withheld { memory_id: record.memory_id, condition },
            })
        })
    }
}
