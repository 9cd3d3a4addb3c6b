//! Brings clients' past conversations into the journal, as the episodes that hooks would have
//! recorded. It happens only on request, and never makes a fact.

mod admission;
mod batch;
mod choice;
mod import;
mod report;
mod workplace;

pub use choice::{HistoryChoice, HistorySource};
pub use import::{Bookmark, HistoryImport};
pub use report::{HistoryFound, HistoryReport};
use vouchsafe_crdt::{Millis, Speaker};
pub use workplace::Workplace;

use super::Owner;
use crate::tx::{HISTORY_CHOICE, HISTORY_SOURCES};
use crate::{Result, Vault};

/// One thing that was said, as a client's files have it.
#[derive(Clone, Debug, PartialEq)]
pub struct PastTurn {
    /// The name of the client's agent.
    pub client: &'static str,
    /// The client's id for the conversation, as its hooks give it.
    pub conversation: String,
    /// Where it took place.
    pub workplace: Workplace,
    /// With its words, this is the same in every fork of the conversation.
    pub id: String,
    /// When it was said.
    pub at: Millis,
    /// Whose words they are.
    pub speaker: Speaker,
    /// The words alone, without what the client added.
    pub text: String,
    /// What kind of file it was found in.
    pub evidence: Evidence,
}

/// How far a turn's file can be relied on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Evidence {
    /// A transcript whose format is known from its client.
    Transcript,
    /// One whose format is known only from others' notes.
    Unconfirmed,
    /// A list of prompts, which counts only where the transcript was never read.
    PromptLog,
}

impl Owner<'_> {
    /// With `dry_run` it only reports what is new, and writes nothing.
    pub fn begin_history_import(
        &mut self,
        choice: &HistoryChoice,
        dry_run: bool,
    ) -> Result<HistoryImport<'_>> {
        let run = if dry_run { import::Run::Preview } else { import::Run::Asked };
        HistoryImport::begin(self.vault, choice.clone(), run)
    }

    /// What the owner last chose to read from the clients on this laptop.
    pub fn history_choice(&mut self) -> Result<Option<HistoryChoice>> {
        self.vault.read(|tx| Ok(tx.local().get(HISTORY_CHOICE)?))
    }

    /// The clients and projects that have been read, without counts. They are what there is to
    /// choose among while nothing is new.
    pub fn history_sources(&mut self) -> Result<Vec<HistoryFound>> {
        self.vault.read(|tx| Ok(tx.local().get(HISTORY_SOURCES)?.unwrap_or_default()))
    }

    /// Sets what is read from now on, if it `keeps_up`.
    pub fn set_history_choice(&mut self, choice: &HistoryChoice) -> Result<()> {
        self.vault.write(|tx| {
            tx.mark_changed();
            Ok(tx.local().set(HISTORY_CHOICE, choice)?)
        })
    }

    /// What has been read stays in the journal.
    pub fn stop_keeping_up(&mut self) -> Result<()> {
        let Some(choice) = self.history_choice()? else { return Ok(()) };
        self.set_history_choice(&HistoryChoice { keeps_up: false, ..choice })
    }
}

impl Vault {
    /// Whether the owner has asked that new conversations be read too.
    pub fn keeps_up_with_history(&mut self) -> Result<bool> {
        Ok(Owner::of(self).history_choice()?.is_some_and(|choice| choice.keeps_up))
    }

    /// Nothing, unless it [keeps up](Self::keeps_up_with_history).
    pub fn keep_up_with_history(&mut self) -> Result<Option<HistoryImport<'_>>> {
        let choice = Owner::of(self).history_choice()?.filter(|choice| choice.keeps_up);
        choice.map(|choice| HistoryImport::begin(self, choice, import::Run::KeepingUp)).transpose()
    }
}
