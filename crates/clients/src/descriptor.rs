//! What there is to know of a client.

use std::path::{Path, PathBuf};

use serde_json::Value;
use vouchsafe_core::crdt::Named;
use vouchsafe_core::owner::Presence;

use crate::format::{Dialect, Format, Layout};
use crate::{ClientId, Machine};

/// By a convention among agents, it names whichever of them runs a command.
const ANY_AGENTS_MARK: &str = "AI_AGENT";

pub(crate) struct Descriptor {
    pub title: &'static str,
    /// Where it lists its servers, and in what form.
    pub locations: fn(&Machine) -> Locations,
    pub format: &'static dyn Format,
    /// Nothing, unless it has hooks that Vouchsafe speaks.
    pub hooks: Option<Hooks>,
    /// Variables that it sets for its agent's commands, and not in its user's own terminal.
    pub terminal_marks: &'static [&'static str],
    /// For a client that also runs others' hooks: whether it sent this input to that agent's.
    pub sent: Option<fn(&Value, &str) -> bool>,
}

pub(crate) struct Hooks {
    pub file: fn(&Machine) -> PathBuf,
    pub dialect: Dialect,
    pub layout: Layout,
    /// When a conversation starts, when a prompt is sent, and when the reply is there.
    pub events: [&'static str; 3],
    /// The input's key for the reply.
    pub reply: &'static str,
    pub answers: Answers,
    /// Whether the user has to trust them in the client first.
    pub needs_trust: bool,
    /// On Windows. The others use PowerShell.
    pub uses_git_bash: bool,
}

/// How a client takes context from a hook.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Answers {
    /// In `hookSpecificOutput`, at the start and with each prompt.
    Nested,
    /// As `additional_context`, at the start alone. A prompt waits for `continue`.
    AtStart,
}

impl Hooks {
    pub fn recalls_with_prompts(&self) -> bool {
        self.answers == Answers::Nested
    }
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

/// Who is at this process's terminal, if it has one.
pub fn presence_at(has_terminal: bool) -> Presence {
    Presence::of_shell(has_terminal && !is_set(&ANY_AGENTS_MARK), &agents_of_terminal())
}

fn is_set(variable: &&str) -> bool {
    std::env::var_os(variable).is_some_and(|set| !set.is_empty())
}
