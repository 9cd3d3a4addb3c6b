//! Connects clients to one vault, and says how each stands.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use vouchsafe_core::crdt::{Level, Named};
use vouchsafe_core::owner::Owner;
use vouchsafe_core::owner::agents::GrantChange;
use vouchsafe_core::refusal::ClientsRefusal;
use vouchsafe_core::{Error, Result};

use crate::diagnostics::is_missing;
use crate::file::{Change, ConfigFile, shown};
use crate::hook::Hook;
use crate::probe::{Probe, probe};
use crate::server::{ServerEntry, literal};
use crate::{ClientId, Machine, bridge_path};

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum ConnectionState {
    NotConnected,
    Connected,
    /// Its entry is switched off, leads to another vault or to no program, or is missing from
    /// some of its profiles. Connecting again mends that.
    Outdated,
    /// Its file cannot be read.
    Broken(Error),
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ClientRow {
    pub client: ClientId,
    pub title: &'static str,
    /// Whether it has been run on this machine.
    pub is_found: bool,
    pub standing: ConnectionState,
    pub files: Vec<String>,
    /// Whether its hooks are installed. Nothing, if it has none.
    pub hooks: Option<bool>,
    /// Whether it runs them only once the user has trusted them there.
    pub hooks_need_trust: bool,
    /// Whether they bring facts with each prompt, and not only at the start.
    pub recalls_with_prompts: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "ClientOutcome")]
pub struct Outcome {
    pub client: ClientId,
    /// Empty if all was as wanted already.
    pub changed: Vec<Change>,
}

/// What is left out stays as it is.
#[derive(Clone, Copy, Debug, Default, Deserialize, TS)]
#[ts(optional_fields, rename = "ClientTerms")]
pub struct Terms {
    pub level: Option<Level>,
    /// Whether the client is to call `vouchsafe hook` in each conversation.
    pub hooks: Option<bool>,
}

pub struct Clients {
    pub machine: Machine,
    /// The `vouchsafe` command.
    pub bridge: PathBuf,
    pub vault: PathBuf,
}

impl Clients {
    /// This user's clients, for the vault in the folder `vault`.
    pub fn here(vault: &Path) -> Result<Self> {
        Ok(Self { machine: Machine::this()?, bridge: bridge_path(vault)?, vault: vault.to_owned() })
    }

    pub fn list(&self) -> Vec<ClientRow> {
        ClientId::ALL.iter().map(|client| self.row(*client)).collect()
    }

    pub fn row(&self, client: ClientId) -> ClientRow {
        let locations = client.locations(&self.machine);
        ClientRow {
            client,
            title: client.title(),
            is_found: locations.is_found,
            standing: self.state(client, &locations.files).unwrap_or_else(ConnectionState::Broken),
            files: locations.files.iter().map(|file| shown(file)).collect(),
            hooks: self.has_hooks(client),
            hooks_need_trust: client.hooks().is_some_and(|hooks| hooks.needs_trust),
            recalls_with_prompts: client.hooks().is_some_and(|hooks| hooks.recalls_with_prompts()),
        }
    }

    /// If one of the client's files is broken, none is written.
    pub fn connect(&self, owner: &mut Owner, client: ClientId, terms: Terms) -> Result<Outcome> {
        let (wanted, format) = (self.entry(Some(client))?, client.format());
        let mut files = read_all(&client.locations(&self.machine).files)?;
        for file in &mut files {
            if file.parse(|text| format.entry(text))?.is_some_and(|it| it.needs_its_shell()) {
                return Err(ClientsRefusal::NeedsItsShell { file: shown(&file.path) }.into());
            }
            file.edit(|text| {
                format.with_entry(text, &wanted.in_place_of(format.entry(text)?.as_ref()))
            })?;
        }
        // Hooks that are there get the present path too.
        let has_hooks = self.has_hooks(client).filter(|has| *has);
        if let Some(on) = terms.hooks.or(has_hooks) {
            self.set_hooks(client, on, &mut files)?;
        }
        let outcome = save_all(client, &files)?;
        if let Some(level) = terms.level {
            owner.grant(&GrantChange::to_level(client.name(), level))?;
        }
        Ok(outcome)
    }

    /// The agent's grant stays, since other laptops share it.
    pub fn disconnect(&self, client: ClientId) -> Result<Outcome> {
        let (locations, format) = (client.locations(&self.machine), client.format());
        let mut files = read_all(&[locations.files, locations.former].concat())?;
        let with_servers = files.len();
        self.set_hooks(client, false, &mut files)?;
        for file in &mut files[..with_servers] {
            if let Some(entry) = file.parse(|text| format.entry(text))? {
                file.take_back(
                    |text| format.with_entry(text, &entry),
                    |text, before| format.without_entry(text, before),
                )?;
            }
        }
        save_all(client, &files)
    }

    /// Starts what the client's own file says, and asks it what the client would.
    pub fn test(&self, client: ClientId) -> Result<Probe> {
        let entries = entries(client, &client.locations(&self.machine).files)?;
        let tool = client.title().into();
        match entries.into_iter().flatten().next() {
            Some(entry) if !entry.is_off => probe(&self.machine, client, &entry),
            Some(_) => Err(ClientsRefusal::SwitchedOff { tool }.into()),
            None => Err(ClientsRefusal::NotConnected { tool }.into()),
        }
    }

    /// What to paste into the settings of `client`, or of a client that is not known here.
    pub fn snippet(&self, client: Option<ClientId>) -> Result<String> {
        // Claude Desktop's form is the one that other clients have taken up.
        let format = client.unwrap_or(ClientId::ClaudeDesktop).format();
        format.with_entry("", &self.entry(client)?).map_err(|error| error.in_file(&self.bridge))
    }

    fn entry(&self, client: Option<ClientId>) -> Result<ServerEntry> {
        ServerEntry::new(&self.bridge, &self.vault, client)
    }

    pub(crate) fn hook(&self, client: ClientId) -> Result<Hook> {
        Ok(Hook::new(
            &literal(&self.bridge)?,
            &literal(&self.vault)?,
            client,
            self.machine.platform,
        ))
    }

    /// Nothing, if the client has none.
    fn has_hooks(&self, client: ClientId) -> Option<bool> {
        let list = client.hooks()?;
        let path = (list.file)(&self.machine);
        let has = |hook| ConfigFile::read(&path)?.parse(|text| list.has(text, &hook));
        Some(self.hook(client).and_then(has).unwrap_or(false))
    }

    /// Edits the hooks' file, which joins `files` unless it is among them.
    fn set_hooks(&self, client: ClientId, on: bool, files: &mut Vec<ConfigFile>) -> Result<()> {
        let Some(list) = client.hooks() else {
            let tool = client.title().into();
            return if on { Err(ClientsRefusal::NoHooks { tool }.into()) } else { Ok(()) };
        };
        let (path, hook) = ((list.file)(&self.machine), self.hook(client)?);
        // A mistake in a file that holds nothing of ours is no reason to refuse.
        if !on && !ConfigFile::read(&path).is_ok_and(|file| hook.may_be_in(file.text())) {
            return Ok(());
        }
        if !files.iter().any(|file| file.path == path) {
            files.push(ConfigFile::read(&path)?);
        }
        let add = |text: &str| list.with(text, &hook);
        files.iter_mut().filter(|file| file.path == path).try_for_each(|file| match on {
            true => file.edit(add),
            false => file.take_back(add, |text, _| list.without(text, &hook)),
        })
    }

    fn state(&self, client: ClientId, files: &[PathBuf]) -> Result<ConnectionState> {
        let (wanted, entries) = (self.entry(Some(client))?, entries(client, files)?);
        let works =
            |entry: &Option<ServerEntry>| entry.iter().any(|it| it.does_the_job_of(&wanted));
        let has_dead_hook = self.hook_programs(client)?.iter().any(|program| is_missing(program));
        Ok(if entries.iter().all(works) && !has_dead_hook {
            ConnectionState::Connected
        } else if entries.iter().any(Option::is_some) {
            ConnectionState::Outdated
        } else {
            ConnectionState::NotConnected
        })
    }
}

pub(crate) fn entries(client: ClientId, files: &[PathBuf]) -> Result<Vec<Option<ServerEntry>>> {
    let format = client.format();
    files.iter().map(|path| ConfigFile::read(path)?.parse(|text| format.entry(text))).collect()
}

fn read_all(paths: &[PathBuf]) -> Result<Vec<ConfigFile>> {
    paths.iter().map(|path| ConfigFile::read(path)).collect()
}

fn save_all(client: ClientId, files: &[ConfigFile]) -> Result<Outcome> {
    let changed = files.iter().filter_map(|file| file.save().transpose());
    Ok(Outcome { client, changed: changed.collect::<Result<_>>()? })
}
