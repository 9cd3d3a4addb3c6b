//! What there is to know of a client.

use std::path::{Path, PathBuf};

use serde_json::Value;
use vouchsafe_core::crdt::Named;
use vouchsafe_core::owner::Presence;

use crate::format::{Dialect, Format, Layout};
use crate::headless::Headless;
use crate::rule_files::{Files, Loading};
use crate::{ClientId, Machine};

/// By a convention among agents, it names whichever of them runs a command.
const ANY_AGENTS_MARK: &str = "AI_AGENT";

pub(crate) struct Descriptor {
    pub title: &'static str,
    /// The files and folders in which it keeps its conversations.
    pub history: fn(&Machine) -> Vec<PathBuf>,
    /// Where it lists its servers, and in what form.
    pub locations: fn(&Machine) -> Locations,
    pub format: &'static dyn Format,
    /// Nothing, unless it has hooks that Vouchsafe speaks.
    pub hooks: Option<Hooks>,
    /// How to tell it that reading memory needs no leave, if it would ask.
    pub reading: Option<Reading>,
    /// Finds the rule files that it loads by itself.
    pub rule_files: fn(&Loading, &mut Files),
    /// Nothing, unless its command can be run as a model.
    pub headless: Option<&'static Headless>,
    /// Variables that it sets for its agent's commands, and not in its user's own terminal.
    pub terminal_marks: &'static [&'static str],
    /// If it sets them for its MCP servers too, the name that it greets those with.
    pub marks_servers_as: Option<&'static str>,
    /// Whether the prompt in a hook's input came from a run without its interface.
    pub is_unattended: fn(&Value, &Machine) -> bool,
    /// For a client that also runs others' hooks: whether it sent this input to that agent's.
    pub sent: Option<fn(&Value, &str) -> bool>,
}

pub(crate) struct Hooks {
    pub file: fn(&Machine) -> PathBuf,
    pub install: Install,
    pub events: &'static [Event],
    /// The input's key for the reply.
    pub reply: &'static str,
    pub protocol: Protocol,
    /// Whether the user has to trust them in the client first.
    pub needs_trust: bool,
}

pub(crate) enum Install {
    /// As commands, among the user's own.
    Listed(HookList),
    /// As a script of ours, which reports the events.
    Plugin,
}

pub(crate) struct HookList {
    pub dialect: Dialect,
    pub layout: Layout,
    /// Whether it can start a program without a shell. On Windows its shell may be missing.
    pub takes_args: bool,
}

/// The client's name for an event, what that means, and which tools it is wanted for.
pub(crate) type Event = (&'static str, On, Option<&'static str>);

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum On {
    /// Its input says if the conversation is resumed, or was summed up.
    Start,
    SubagentStart,
    Prompt,
    BeforeTool,
    AfterTool,
    /// The conversation is about to be summed up.
    Compacting,
    Reply,
}

/// What a client takes from a hook, and in what form.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Protocol {
    /// Context and a question in `hookSpecificOutput`.
    Claude,
    /// The same, but it runs a call that it is told to ask about. It can only refuse one.
    Codex,
    /// A refusal before a tool, and context after it. Its `ask` is not used: it outranks the user's
    /// own rules that deny, and with no person there it waits for ever.
    Gemini,
    /// `additional_context` at the start and after a tool. A prompt waits for `continue`.
    Cursor,
}

impl Hooks {
    pub fn event(&self, name: &str) -> Option<On> {
        self.events.iter().find(|(known, ..)| *known == name).map(|(_, on, _)| *on)
    }

    pub fn takes_context(&self, on: On) -> bool {
        match on {
            On::Start | On::SubagentStart | On::AfterTool => true,
            On::Prompt => self.protocol != Protocol::Cursor,
            On::BeforeTool => self.protocol != Protocol::Gemini,
            On::Compacting | On::Reply => false,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Reading {
    /// In `permissions.allow` of this file.
    AllowList(fn(&Machine) -> PathBuf),
    /// In a policy file of our own.
    Policy(fn(&Machine) -> PathBuf),
}

/// A client's files on one machine.
pub(crate) struct Locations {
    /// The files that should each hold the bridge. There is at least one.
    pub files: Vec<PathBuf>,
    /// Other files that it may have been put in before.
    pub former: Vec<PathBuf>,
    /// Whether the client has left its own folder or file here.
    pub is_found: bool,
}

impl Locations {
    pub fn one(file: PathBuf, folder: &Path) -> Self {
        Self { is_found: folder.is_dir() || file.exists(), files: vec![file], former: Vec::new() }
    }

    pub fn within(folder: &Path, name: &str) -> Self {
        Self::one(folder.join(name), folder)
    }
}

impl ClientId {
    /// Each client's agent, with the name that is shown for it.
    pub fn titles() -> Vec<(&'static str, &'static str)> {
        Self::ALL.iter().map(|client| (client.name(), client.title())).collect()
    }

    pub fn title(self) -> &'static str {
        self.descriptor().title
    }

    pub(crate) fn format(self) -> &'static dyn Format {
        self.descriptor().format
    }

    pub(crate) fn hooks(self) -> Option<&'static Hooks> {
        self.descriptor().hooks.as_ref()
    }

    pub(crate) fn locations(self, machine: &Machine) -> Locations {
        (self.descriptor().locations)(machine)
    }
}

/// The agents that have marked this process's terminal as theirs. One may have started another.
pub fn agents_of_terminal() -> Vec<&'static str> {
    let is_marked = |client: &&ClientId| client.descriptor().terminal_marks.iter().any(is_set);
    ClientId::ALL.iter().filter(is_marked).map(|client| client.name()).collect()
}

/// The same for a bridge, whose client has given this name. A bridge that a client starts from its
/// own settings is in no terminal of that client's, and has the name that the owner wrote there.
pub fn agents_around_bridge(client_name: &str) -> Vec<&'static str> {
    let starter =
        ClientId::ALL.iter().find(|it| it.descriptor().marks_servers_as == Some(client_name));
    let mut agents = agents_of_terminal();
    agents.retain(|agent| starter.is_none_or(|starter| starter.name() != *agent));
    agents
}

/// Who is at this process's terminal, if it has one.
pub fn presence_at(has_terminal: bool) -> Presence {
    Presence::of_shell(has_terminal && !is_set(&ANY_AGENTS_MARK), &agents_of_terminal())
}

fn is_set(variable: &&str) -> bool {
    std::env::var_os(variable).is_some_and(|set| !set.is_empty())
}
