//! What a prompt or a tool call would get, for the owner to try. It goes the way of a real hook.

use std::path::Path;

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use vouchsafe_crdt::{Level, ProjectId};
use vouchsafe_store::Occasion;

use super::action::Takes;
use super::delivery::Known;
use super::permissions::Call;
use super::prompt::Prompt;
use super::{Connection, HookCall, RuleFile, ToolCall};
use crate::Result;
use crate::action::Action;
use crate::owner::Owner;
use crate::owner::conversations::GivenFact;
use crate::project::Naming;

/// What is tried.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum TrialKind {
    /// The person types it.
    Prompt,
    /// The agent runs it.
    Command,
    /// The agent edits the file, named from the project's root.
    File,
}

/// Something that might happen in a conversation that has been given nothing yet.
#[derive(Clone, Debug, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Trial {
    /// Whose conversation it is.
    pub agent_id: String,
    /// Without one, it is outside any project.
    pub project_id: Option<ProjectId>,
    /// What `text` is.
    pub kind: TrialKind,
    /// The prompt, the command line or the path.
    pub text: String,
}

/// What a [`Trial`] would get.
#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct TrialOutcome {
    /// Whether the agent may read anything at all just now.
    pub may_read: bool,
    /// In the order in which they would come.
    pub facts: Vec<GivenFact>,
    /// About how many they would take.
    pub tokens: u32,
}

impl Owner<'_> {
    /// The project of an agent that works in `folder`.
    pub fn project_worked_in(&mut self, folder: &Path) -> Result<Option<ProjectId>> {
        self.vault.project_at(folder, Naming::Incidental)
    }

    /// The pack that an agent would start with in `folder`, if its client has `loaded` these.
    pub fn try_start(
        &mut self,
        agent: &str,
        folder: &Path,
        loaded: Vec<RuleFile>,
    ) -> Result<String> {
        let connection = Connection::preview(agent, self.project_worked_in(folder)?.as_ref());
        let call = HookCall { folder: Some(folder.into()), loaded, ..HookCall::default() };
        self.vault.read(|tx| {
            let Ok(permissions) = Call::of(&connection).permissions(tx, Level::ReadOnly) else {
                return Ok(String::new());
            };
            let known = Known::at_start(&call.loaded);
            Ok(permissions.for_start(tx, Occasion::Start, &call, &known, &[])?.text)
        })
    }

    /// It leaves no trace, since the agent has not been given anything.
    pub fn try_out(&mut self, trial: &Trial) -> Result<TrialOutcome> {
        let Trial { agent_id, project_id, kind, text } = trial;
        let connection = Connection::preview(agent_id, project_id.as_ref());
        let prompt = (*kind == TrialKind::Prompt).then(|| Prompt::read(self.vault, text));
        let tool = ToolCall {
            command: (*kind == TrialKind::Command).then(|| text.clone()),
            paths: Vec::from_iter((*kind == TrialKind::File).then(|| text.trim().into())),
            is_edit: true,
        };
        self.vault.read(|tx| {
            let Ok(permissions) = Call::of(&connection).permissions(tx, Level::ReadOnly) else {
                return Ok(TrialOutcome::default());
            };
            let delivery = match &prompt {
                Some(prompt) => permissions.for_prompt(tx, prompt, |_| false)?,
                None => {
                    let matches = permissions.matches(tx, &Action::typed(&tool))?;
                    let takes = Takes { context: true, question: true };
                    permissions.for_action(tx, &matches, takes, |_| false)?
                }
            };
            let tokens = delivery.tokens();
            let facts =
                delivery.facts.into_iter().map(|it| GivenFact::of(it.record, it.why, it.asks));
            Ok(TrialOutcome { may_read: true, facts: facts.collect(), tokens })
        })
    }
}
