//! Connects clients to one vault, and says how each stands.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use vouchsafe_core::agent::RuleFile;
use vouchsafe_core::crdt::{Level, Named};
use vouchsafe_core::owner::Owner;
use vouchsafe_core::owner::agents::GrantChange;
use vouchsafe_core::refusal::ClientsRefusal;
use vouchsafe_core::{Error, Result};

use crate::descriptor::On;
use crate::diagnostics::is_missing;
use crate::file::{Change, ConfigFile, shown};
use crate::footprint::Footprint;
use crate::probe::{Probe, probe};
use crate::rule_files::Loading;
use crate::server::ServerEntry;
use crate::{ClientId, Machine, bridge_path};

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum ConnectionState {
    NotConnected,
    Connected,
    /// Its entry is switched off, leads to another vault or to no program, or is missing from
    /// some of its profiles, or some of its hooks are. Connecting again mends that.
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
    /// Whether it has run one since they were written.
    pub hooks_have_run: bool,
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

/// How to connect a client.
#[derive(Clone, Copy, Debug, Default, Deserialize, TS)]
#[ts(optional_fields, rename = "ClientTerms")]
pub struct Terms {
    /// Without one, its rights stay as they are.
    pub level: Option<Level>,
    /// Whether the client is to call `vouchsafe hook` in each conversation. By default as was
    /// last chosen, and at first if it can.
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
            hooks: client
                .hooks()
                .map(|_| self.installed(client).is_ok_and(|it| !it.programs.is_empty())),
            hooks_have_run: self.hooks_have_run(client),
            hooks_need_trust: client.hooks().is_some_and(|hooks| hooks.needs_trust),
            recalls_with_prompts: client
                .hooks()
                .is_some_and(|hooks| hooks.takes_context(On::Prompt)),
        }
    }

    /// If one of the client's files is broken, none is written.
    pub fn connect(&self, owner: &mut Owner, client: ClientId, terms: Terms) -> Result<Outcome> {
        let mut files = read_all(&client.locations(&self.machine).files)?;
        let usual = client.hooks().is_some() && Footprint::of(&self.vault).wants_hooks(client);
        let with_hooks = terms.hooks.unwrap_or(usual);
        let hooks_change = self.edit_to_connect(client, with_hooks, &mut files)?;
        for shared in self.shared_files(client)? {
            files.iter_mut().filter(|it| it.path == shared.path).for_each(|it| shared.settle(it));
        }
        Footprint::change(&self.vault, |footprint| {
            files.iter().for_each(|file| footprint.note(&self.machine, &file.path));
            if with_hooks {
                footprint.for_plugin.extend(self.to_be_made_for_plugin(client));
            }
            terms.hooks.into_iter().for_each(|on| footprint.choose_hooks(client, on));
        });
        let outcome = save_all(client, &files)?;
        if hooks_change {
            self.forget_hooks_have_run(client);
        }
        if let Some(level) = terms.level {
            owner.grant(&GrantChange::to_level(client.name(), level))?;
        }
        Ok(outcome)
    }

    /// Connects a client as Can propose, unless the owner has chosen its level before.
    pub fn connect_as_usual(&self, owner: &mut Owner, client: ClientId) -> Result<Outcome> {
        let level = (!owner.has_grant(client.name())?).then_some(Level::Propose);
        self.connect(owner, client, Terms { level, hooks: None })
    }

    /// The clients that have been run here, or whose command is installed.
    pub fn present(&self) -> Vec<ClientId> {
        let is_present = |client: &ClientId| {
            client.locations(&self.machine).is_found || client.has_command(&self.machine)
        };
        ClientId::ALL.iter().copied().filter(is_present).collect()
    }

    /// The rule files that a client loads by itself when it starts in `folder`.
    pub fn loaded_by(&self, client: ClientId, folder: &Path) -> Vec<RuleFile> {
        let machine = &self.machine;
        Loading { machine, folder, touched: &[], subagent: None, transcript: None }.by(client)
    }

    /// Other files join `files` as they are needed. Says whether the hooks change.
    fn edit_to_connect(
        &self,
        client: ClientId,
        with_hooks: bool,
        files: &mut Vec<ConfigFile>,
    ) -> Result<bool> {
        let (wanted, format) = (self.entry(Some(client))?, client.format());
        let with_servers = client.locations(&self.machine).files;
        for file in files.iter_mut().filter(|file| with_servers.contains(&file.path)) {
            if file.parse(|text| format.entry(text))?.is_some_and(|it| it.needs_its_shell()) {
                return Err(ClientsRefusal::NeedsItsShell { file: shown(&file.path) }.into());
            }
            file.edit(|text| {
                format.with_entry(text, &wanted.in_place_of(format.entry(text)?.as_ref()))
            })?;
        }
        self.allow_reading(client, files)?;
        self.set_hooks(client, with_hooks, files)
    }

    /// The agent's grant stays, since other laptops share it.
    pub fn disconnect(&self, client: ClientId) -> Result<Outcome> {
        let mut files = Vec::new();
        for shared in self.shared_files(client)? {
            files.extend(shared.given_back(false)?);
        }
        self.remove_own_files(client, &mut files)?;
        let outcome = save_all(client, &files)?;
        Footprint::change(&self.vault, Footprint::remove_empty_folders);
        Ok(outcome)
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

    fn state(&self, client: ClientId, files: &[PathBuf]) -> Result<ConnectionState> {
        let (wanted, entries) = (self.entry(Some(client))?, entries(client, files)?);
        let works =
            |entry: &Option<ServerEntry>| entry.iter().any(|it| it.does_the_job_of(&wanted));
        let hooks = self.installed(client)?;
        let hooks_work = hooks.programs.iter().all(|it| hooks.is_complete && !is_missing(it));
        Ok(if entries.iter().all(works) && hooks_work {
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
