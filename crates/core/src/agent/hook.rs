//! Whose rights a hook has, and what it does at each moment of a conversation.

use std::path::{Path, PathBuf};

use vouchsafe_crdt::{Grant, Speaker};

use super::prompt::Prompt;
use super::speech::{said_in, typed_in};
use super::{Agent, Connection, Turn, agent_id};
use crate::project::ClientFolders;
use crate::tx::Transaction;
use crate::{Result, Vault};

/// When a client calls a hook.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Moment {
    /// A conversation starts, or a subagent within one.
    #[default]
    Start,
    /// An earlier conversation goes on, and still holds what it was given.
    Resume,
    /// The conversation was summed up or cleared, and has lost what it was given.
    Compaction,
    /// Something is sent as the user's prompt.
    Prompt,
    /// An agent prompts a subagent.
    Delegation,
    /// The agent is about to use a tool.
    Action,
    /// The agent has replied.
    Reply,
}

/// What a tool is about to do.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ToolCall {
    /// A command line, as a shell will get it.
    pub command: Option<String>,
    /// The files that it names, made absolute.
    pub paths: Vec<PathBuf>,
    /// Whether it changes those files, rather than reads them.
    pub is_edit: bool,
}

/// One call of a hook.
#[derive(Clone, Debug, Default)]
pub struct HookCall {
    /// What has just happened.
    pub moment: Moment,
    /// The prompt or the reply, with whatever the client has added.
    pub text: String,
    /// The client's id for the conversation.
    pub conversation: Option<String>,
    /// The client's id for a subagent in it, which sees nothing that its parent was given.
    pub subagent: Option<String>,
    /// Empty but at [`Moment::Action`].
    pub tool: ToolCall,
    /// The folder that the agent works in.
    pub folder: Option<PathBuf>,
    /// The rule files that the client has put before its model by itself.
    pub loaded: Vec<super::RuleFile>,
    /// The id of the conversation's latest summary, from a client that has no event for one.
    pub summary: Option<String>,
    /// Whether the client has a place for context at this moment.
    pub takes_context: bool,
    /// Whether the client can be stopped at this moment, for the person to decide.
    pub takes_question: bool,
    /// Whether it can do so only by refusing the call, so that the agent has to ask.
    pub asks_by_refusing: bool,
    /// Whether the client runs without its interface, so that a script may have written the prompt.
    pub is_unattended: bool,
}

/// What a hook hands back. It has no way to allow anything: memory grants nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct HookAnswer {
    /// For the model.
    pub context: Option<String>,
    /// One line for the person.
    pub notice: Option<String>,
    /// Why the client should ask the person before the tool runs.
    pub ask: Option<String>,
}

impl HookCall {
    /// Who spoke, and what they said without what the client added.
    pub(super) fn words(&self) -> Option<(Speaker, String)> {
        Some(match self.moment {
            Moment::Start | Moment::Resume | Moment::Compaction | Moment::Action => {
                (Speaker::Agent, String::new())
            }
            Moment::Prompt if !self.is_unattended => (Speaker::Owner, typed_in(&self.text)?),
            Moment::Prompt | Moment::Delegation => (Speaker::Agent, typed_in(&self.text)?),
            Moment::Reply => (Speaker::Agent, said_in(&self.text)?.into()),
        })
    }
}

impl Vault {
    /// For a hook that has run out of time: spools what [`Agent::answer_hook`] would have recorded.
    /// It waits for nothing, so the project is worked out from the client's folders later.
    pub fn spool_hook(
        &mut self,
        connection: &Connection,
        call: &HookCall,
        roots: &[PathBuf],
        working: Option<&Path>,
    ) -> Result<()> {
        let (Moment::Prompt | Moment::Reply, Some((speaker, text))) = (call.moment, call.words())
        else {
            return Ok(());
        };
        let turn = Turn { conversation: call.conversation.as_deref(), speaker, text: &text };
        self.spool_turn(connection, &turn, ClientFolders::for_later(roots, working))
    }
}

impl Connection {
    /// For the hook of `agent`. Nothing if another client sent the call: some run each other's
    /// hooks, which must not lend them that agent's rights.
    pub fn for_hook(agent: &str, sender: Option<&str>) -> Option<Self> {
        sender.is_none_or(|sender| sender == agent).then(|| Self::new(agent))
    }

    /// For a hook at this moment. The one before a tool runs too often to write to the vault.
    pub fn at(self, moment: Moment) -> Self {
        Self { is_announced: moment != Moment::Action, ..self }
    }

    /// For a command in a terminal that these agents have marked. Whatever name it gives, it may do
    /// no more than each of them.
    pub fn in_terminal_of(self, agents: &[&str]) -> Self {
        let hosts = agents.iter().map(|agent| agent_id(agent)).filter(|host| *host != self.agent);
        Self { hosts: hosts.collect(), ..self }
    }

    /// The agent's grant, within those of the agents in whose terminal it runs.
    pub(super) fn grant(&self, tx: &Transaction) -> Grant {
        let hosts = self.hosts.iter().map(|host| tx.grant(host));
        hosts.fold(tx.grant(&self.agent), |own, host| Grant {
            level: own.level.min(host.level),
            projects: match (own.projects, host.projects) {
                (Some(own), Some(hosts)) => Some(&own & &hosts),
                (own, hosts) => own.or(hosts),
            },
            hide_personal: own.hide_personal || host.hide_personal,
            journal: own.journal && host.journal,
            unknown: own.unknown,
        })
    }
}

impl Agent<'_> {
    /// Hands `give` what bears on the moment, if anything does, and then records what was said.
    /// It fails only if the vault does: most agents have no journal, and that is no fault.
    pub fn answer_hook(&mut self, call: &HookCall, give: impl FnOnce(HookAnswer)) -> Result<()> {
        let Some((speaker, text)) = &call.words() else { return Ok(()) };
        let turn = Turn { conversation: call.conversation.as_deref(), speaker: *speaker, text };
        let answer = match call.moment {
            Moment::Start | Moment::Resume | Moment::Compaction => {
                self.deliver(call, |_, _, _| Ok(None))
            }
            Moment::Prompt | Moment::Delegation if call.takes_context => {
                let here = self.connection.source_of(&turn);
                let prompt = Prompt::read(self.vault, text);
                self.deliver(call, |tx, permissions, known| {
                    let facts = permissions.for_prompt(tx, &prompt, |it| known.has(tx, it))?;
                    let mut past = permissions.hand_over(tx, text, here.as_deref())?;
                    if past.iter().all(|entry| known.was_given(entry)) {
                        past.clear();
                    }
                    Ok(Some(facts.handing_over(past)))
                })
            }
            Moment::Action => self.before_tool(call),
            Moment::Prompt | Moment::Delegation | Moment::Reply => Ok(HookAnswer::default()),
        };
        if let Some(answer) = answer.ok().filter(|answer| *answer != HookAnswer::default()) {
            give(answer);
        }
        match call.moment {
            Moment::Prompt | Moment::Reply => self
                .record(&turn)
                .or_else(|error| if error.is_of_the_vault() { Err(error) } else { Ok(()) }),
            _ => Ok(()),
        }
    }
}
