//! The command line. Each enum of commands has `defer`, so that a bridge's start builds no other
//! command's arguments.

use std::net::SocketAddr;
use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueHint};
use vouchsafe_core::crdt::ProjectId;
use vouchsafe_core::crdt::{Level, Named};
use vouchsafe_core::memory::State;
use vouchsafe_core::owner::Owner;
use vouchsafe_core::replica::Keystore;

const FIRST_STEPS: &str = "\
First steps:
  vouchsafe setup       Connect your AI tools, and bring in your rule files
  vouchsafe add \"FACT\"  Tell every agent something
  vouchsafe review      Decide on what agents propose

`vouchsafe COMMAND --help` explains a command.";

/// One memory for all of your AI agents, on all of your laptops, that you control.
#[derive(Parser)]
#[command(name = "vouchsafe", version, after_help = FIRST_STEPS)]
pub struct Cli {
    /// The vault's folder [default: $VOUCHSAFE_HOME, else in your data folder]
    #[arg(long, global = true, value_name = "DIR", display_order = 100)]
    #[arg(value_hint = ValueHint::DirPath)]
    pub home: Option<PathBuf>,
    /// Print one JSON value
    #[arg(long, global = true, display_order = 101)]
    pub json: bool,
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Choose how the vault works on this laptop. Optional: any command makes a vault if there is none
    Init {
        /// Let programs without a terminal act as the owner. Agents with a shell then can too
        #[arg(long)]
        allow_scripts: bool,
        /// Need a terminal again
        #[arg(long, conflicts_with = "allow_scripts")]
        no_allow_scripts: bool,
        /// Where to keep the device key; `file` is for machines without a keyring
        #[arg(long, value_parser = named::<Keystore>(), ignore_case = true)]
        keystore: Option<Keystore>,
        /// What paired laptops call this one [default: the host name]
        #[arg(long, value_name = "NAME")]
        device_name: Option<String>,
    },
    #[command(flatten)]
    Owner(OwnerCommand),
    #[command(flatten)]
    Context(crate::context::Command),
    /// Speak MCP on stdin and stdout. AI tools start this themselves
    Mcp(BridgeOptions),
    /// Answer an AI tool's hook, read from stdin. It always exits 0
    Hook {
        /// claude-code, codex, gemini or cursor. It acts as the agent of that name
        client: String,
        /// For a plugin: do nothing if `connect` has installed this tool's hooks
        #[arg(long)]
        unless_connected: bool,
    },
    /// Sync and notify without a window, until stopped
    Serve(ServeOptions),
    /// Check the vault and all around it, and say how to mend each fault
    Doctor,
    /// Take Vouchsafe out of every tool, rule file and login item. Your memories stay
    Uninstall(crate::uninstall::Options),
    /// Make the day's backup, and finish forgetting. Hooks and bridges start this themselves
    #[command(hide = true)]
    Upkeep,
    #[command(flatten)]
    Manual(crate::manual::Command),
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum OwnerCommand {
    /// Start here: connect your AI tools, and choose what to bring in
    Setup(crate::setup::Options),
    /// Add a fact, which agents are served at once
    Add(crate::add::NewFact),
    /// List memories, newest first
    List {
        #[command(flatten)]
        filter: Filter,
    },
    /// Search memories of every scope
    Search {
        /// Plain words, in quotes
        query: String,
        /// The most to show
        #[arg(long, default_value_t = 10, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
        top_k: u32,
        #[command(flatten)]
        filter: Filter,
    },
    /// Show a memory with its history
    Show(Id),
    /// Decide on all that waits, with the window's keys
    Review,
    /// Accept proposed facts: each Candidate becomes Current
    Approve(crate::approve::Options),
    /// List the Current facts that may disagree or repeat
    Audit,
    /// Turn a proposed fact down
    Reject {
        #[command(flatten)]
        id: Id,
        /// Why; the agent is told
        #[arg(long)]
        reason: Option<String>,
    },
    /// Confirm that a fact is still true
    Reverify(Id),
    /// Let a fact hold whatever becomes of a path, script, target or dependency that it names
    Untie {
        #[command(flatten)]
        id: Id,
        /// What it is tied to, as `show` lists it
        name: String,
    },
    /// Withhold a fact until it is confirmed again
    MarkStale(Id),
    /// Supersede a fact with new words
    Replace {
        #[command(flatten)]
        id: Id,
        /// The new words, in quotes
        fact: String,
    },
    /// Stop serving a memory, but keep its history
    Retire(Id),
    /// Undo a retirement or a rejection
    Restore {
        #[command(flatten)]
        id: Id,
        /// Do not ask, even if another fact has its subject
        #[arg(long)]
        yes: bool,
    },
    /// Settle a conflict between versions of a fact
    Resolve {
        #[command(flatten)]
        id: Id,
        /// The version to keep, as `show` lists them
        #[arg(long, value_name = "RECORD_ID", required_unless_present = "text")]
        keep: Option<String>,
        /// Or new words, in place of them all
        #[arg(long, value_name = "FACT", conflicts_with = "keep")]
        text: Option<String>,
    },
    /// Erase a memory for good, on every paired laptop
    Forget {
        #[command(flatten)]
        id: Id,
        /// Do not ask first
        #[arg(long)]
        yes: bool,
        /// Also erase the memories that it replaced, and the journal's copies of its words
        #[arg(long)]
        with_replaced: bool,
    },
    /// Propose facts from rule files, other tools' memories, logs or lists
    Import(crate::import::Options),
    /// Read your AI tools' past conversations into the journal
    #[command(subcommand)]
    History(crate::history::Command),
    /// Write memories to a file
    Export(crate::export::Options),
    /// Keep memory as Markdown files that you can edit
    #[command(subcommand)]
    Mirror(crate::mirror::Command),
    /// Keep the main facts in CLAUDE.md, AGENTS.md and the like
    #[command(subcommand)]
    Rules(crate::rules::Command),
    /// Back up every memory with its history, or restore a backup
    #[command(subcommand)]
    Backup(crate::backup::Command),
    #[command(flatten)]
    Connect(crate::connect::Command),
    #[command(flatten)]
    Model(crate::model::Command),
    #[command(flatten)]
    Consolidate(crate::consolidate::Command),
    /// Read and write the journal of what happened
    #[command(subcommand)]
    Journal(crate::journal::Command),
    /// Name projects, and merge those that are one
    #[command(subcommand)]
    Projects(crate::projects::Command),
    /// See and set what agents may do
    #[command(subcommand)]
    Agents(AgentsCommand),
    /// Pair laptops, list them, or cut one off
    #[command(subcommand)]
    Devices(DevicesCommand),
    /// See how sync stands, sync now, or choose a folder or relay
    #[command(subcommand)]
    Sync(SyncCommand),
    /// Rebuild the lists and the search index from the memories
    Reindex,
}

#[derive(Args)]
pub struct Id {
    /// A memory's id as `list` shows it, or its first four or more characters
    pub id: String,
}

#[derive(Args)]
pub struct Filter {
    /// Which memories; `candidate` is those that wait for approval
    #[arg(long, default_value = "current", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(State::names().into_iter().chain(["all"])))]
    state: String,
    /// Only this project's: an id, a name, a git remote or a folder
    #[arg(long, value_name = "PROJECT")]
    project_id: Option<String>,
}

impl Filter {
    pub fn project(&self, owner: &mut Owner) -> vouchsafe_core::Result<Option<ProjectId>> {
        self.project_id.as_deref().map(|text| owner.known_project(text)).transpose()
    }

    /// Nothing, for all.
    pub fn state(&self) -> Option<State> {
        State::from_name(&self.state)
    }
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum AgentsCommand {
    /// List the agents that have connected or have a grant
    List,
    /// Set an agent's level. Limits that are not named stay as they are
    Grant {
        /// The agent, as `agents list` shows it. It need not have connected yet
        name: String,
        /// What it may do: "No access", "Read only", "Can propose" or "Can verify"
        #[arg(value_parser = level(), ignore_case = true)]
        level: Level,
        /// Limit it to this project. Repeat the flag for more
        #[arg(long, value_name = "PROJECT")]
        project_id: Vec<String>,
        /// Lift that limit
        #[arg(long, conflicts_with = "project_id")]
        all_projects: bool,
        /// Close your personal (GLOBAL_USER) memories to it
        #[arg(long)]
        hide_personal: bool,
        /// Open them again
        #[arg(long, conflicts_with = "hide_personal")]
        show_personal: bool,
        /// Let it read the journal, and record in it if it may propose
        #[arg(long)]
        journal: bool,
        /// Close the journal to it again
        #[arg(long, conflicts_with = "journal")]
        no_journal: bool,
        /// Only on this laptop, where it can have less than on the others but never more
        #[arg(long, conflicts_with_all = ["project_id", "all_projects", "journal", "no_journal"])]
        this_laptop: bool,
    },
    /// Shut every agent out, on every paired laptop, until resumed. Grants stay as they are
    Pause,
    /// Let agents in again
    Resume,
    /// Show what agents have done on this laptop, newest first
    Activity {
        /// Only this agent
        name: Option<String>,
        /// The most to show
        #[arg(long, default_value_t = 50, value_name = "N")]
        limit: u32,
        /// Empty the log instead
        #[arg(long, conflicts_with_all = ["name", "limit"])]
        clear: bool,
    },
    /// Take an agent off the list. If it connects again, it has the default level
    Remove {
        /// The agent, as `agents list` shows it
        name: String,
        /// Only lift what `grant --this-laptop` set
        #[arg(long)]
        this_laptop: bool,
    },
    /// Set the level of agents that have no grant
    Default {
        /// read-only or none
        #[arg(value_parser = level(), ignore_case = true, hide_possible_values = true)]
        level: Level,
    },
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum DevicesCommand {
    /// Make a ticket and a short code that let one other laptop join. It cancels any earlier one
    Invite {
        /// Cancel the open invitation, and make no new one
        #[arg(long)]
        cancel: bool,
    },
    /// Pair with the laptop that made a ticket or code, and merge both vaults
    Join {
        /// What `devices invite` printed there. The app, or `serve`, must be running on both
        #[arg(value_name = "TICKET_OR_CODE")]
        ticket: String,
    },
    /// List this laptop and those paired with it
    List,
    /// Cut a laptop off. It keeps what it already has
    Remove {
        /// Its id, the start of that, or its name
        #[arg(value_name = "DEVICE_ID")]
        device: String,
    },
    /// Unpair this laptop by dropping its key, so that it can pair anew. Its memories stay
    Reset,
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum SyncCommand {
    /// Say whether the service runs, and how each paired laptop stands
    Status,
    /// Sync with the folder and the laptops that can be reached, and return when done
    Now,
    /// Also sync through a folder that a cloud drive or a USB stick carries
    Folder {
        /// The folder. All that is put in it is encrypted
        #[arg(value_name = "DIR", value_hint = ValueHint::DirPath, required_unless_present = "off")]
        path: Option<PathBuf>,
        /// Join the vault in the folder, reading its recovery phrase from stdin
        #[arg(long)]
        recover: bool,
        /// Make a new recovery phrase, and revoke the old one
        #[arg(long, conflicts_with = "recover")]
        new_phrase: bool,
        /// Stop using the folder on this laptop
        #[arg(long, conflicts_with_all = ["path", "recover", "new_phrase"])]
        off: bool,
    },
    /// Let all paired laptops meet through a relay when they are on different networks
    Relay {
        /// `public` for iroh's relays, the URL of your own, or `off`
        relay: String,
    },
}

#[derive(Args)]
pub struct BridgeOptions {
    /// The agent's name on the settings screen [default: the client's own name]
    #[arg(long, value_name = "NAME")]
    pub agent_id: Option<String>,
    /// Stands in for --agent-id
    #[arg(long, value_name = "NAME")]
    pub host_id: Option<String>,
    /// An id, a git remote or a folder [default: the client's root or working folder]
    #[arg(long, value_name = "PROJECT")]
    pub project_id: Option<String>,
    /// The workflow of that project whose memories also apply
    #[arg(long, value_name = "WORKFLOW")]
    pub workflow_id: Option<String>,
    /// Lower the agent's grant for this connection. It never raises it
    #[arg(long, value_name = "LEVEL", value_parser = write_profile(), ignore_case = true)]
    pub write_profile: Option<Level>,
    /// For a plugin: offer nothing if `connect` has given that agent's tool a bridge
    #[arg(long, requires = "agent_id")]
    pub unless_connected: bool,
}

#[derive(Args)]
pub struct ServeOptions {
    /// Where to listen once pairing starts [default: every interface]
    #[arg(long, value_name = "ADDR:PORT")]
    pub listen: Option<SocketAddr>,
    /// Send nothing but to paired laptops' known addresses
    #[arg(long)]
    pub no_discovery: bool,
    /// Return once it runs, and leave it running in the background
    #[arg(long)]
    pub detach: bool,
    /// Stop the one that runs, or the app
    #[arg(long, conflicts_with_all = ["listen", "no_discovery", "detach"])]
    pub stop: bool,
}

/// A pair of flags that turn something on and off.
pub fn switch(on: bool, off: bool) -> Option<bool> {
    (on || off).then_some(on)
}

/// Left blank, as by an unset shell variable, it would widen the fact's scope.
pub fn identity(text: &str) -> Result<String, &'static str> {
    if text.trim().is_empty() { Err("it is empty") } else { Ok(text.into()) }
}

pub fn named<T: Named + Send + Sync>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::names()).try_map(|name| T::from_name(&name).ok_or("unknown name"))
}

/// A level by its name, or in the window's words, with spaces or with dashes.
pub fn level() -> impl TypedValueParser<Value = Level> {
    level_or(&[])
}

/// Levels, and the names that FactLane's configurations use for a verifier.
fn write_profile() -> impl TypedValueParser<Value = Level> {
    level_or(&["owner-current", "repo-verifier", "automated-verifier"])
}

fn level_or(verifiers: &'static [&'static str]) -> impl TypedValueParser<Value = Level> {
    let value = move |level: Level| {
        let more: &[&str] = match level {
            Level::None => &["no-access"],
            Level::ReadOnly => &[],
            Level::Propose => &["can-propose"],
            Level::Verifier => &["can-verify"],
        };
        let verifiers = verifiers.iter().filter(|_| level == Level::Verifier);
        PossibleValue::new(level.name()).alias(level.title()).aliases(more.iter().chain(verifiers))
    };
    PossibleValuesParser::new(Level::ALL.iter().copied().map(value)).map(move |typed| {
        let meant = Level::ALL.iter().copied().find(|level| value(*level).matches(&typed, true));
        meant.unwrap_or(Level::None)
    })
}
