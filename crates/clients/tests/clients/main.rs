//! Connecting clients, on real files in a scratch home folder.

#![allow(clippy::unwrap_used)]

mod editing;
mod events;
mod headless;
mod hooks;
mod leaving;
mod login;
mod places;
mod plugin;
mod properties;
mod rule_files;

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;
use vouchsafe_clients::{
    ClientId, ClientRow, Clients, ConnectionState, HookEvent, Machine, Outcome, Platform, Terms,
};
use vouchsafe_core::owner::Presence;
use vouchsafe_core::{Result, Vault};

struct Laptop {
    folder: TempDir,
    vault: Vault,
    clients: Clients,
}

impl Laptop {
    fn running(platform: Platform) -> Self {
        let folder = TempDir::new().unwrap();
        let vault = Vault::open(&folder.path().join("vault")).unwrap();
        let bridge = folder.path().join("vouchsafe");
        fs::write(&bridge, "").unwrap();
        let machine = Machine { platform, home: folder.path().into(), variables: [].into() };
        let clients = Clients { machine, bridge, vault: vault.home().into() };
        Self { folder, vault, clients }
    }

    fn new() -> Self {
        Self::running(Platform::Linux)
    }

    fn path(&self, below_home: &str) -> PathBuf {
        self.folder.path().join(below_home)
    }

    fn write(&self, below_home: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(below_home).parent().unwrap()).unwrap();
        fs::write(self.path(below_home), contents).unwrap();
    }

    fn read(&self, below_home: &str) -> String {
        fs::read_to_string(self.path(below_home)).unwrap()
    }

    fn json(&self, below_home: &str) -> serde_json::Value {
        let text = self.read(below_home);
        let root = jsonc_parser::cst::CstRootNode::parse(&text, &Default::default()).unwrap();
        root.to_serde_value().unwrap()
    }

    fn connect(&mut self, client: ClientId) -> Result<Outcome> {
        self.connect_on(client, Terms::default())
    }

    fn connect_on(&mut self, client: ClientId, terms: Terms) -> Result<Outcome> {
        self.clients.connect(&mut self.vault.owner(Presence::Window)?, client, terms)
    }

    fn row(&self, client: ClientId) -> ClientRow {
        self.clients.list().into_iter().find(|row| row.client == client).unwrap()
    }

    fn state(&self, client: ClientId) -> ConnectionState {
        self.row(client).standing
    }

    /// What a client's hook makes of this input, in the folder `app`.
    fn event(&self, client: ClientId, name: &str, fields: serde_json::Value) -> Option<HookEvent> {
        let mut input = serde_json::json!({"hook_event_name": name, "session_id": "s", "cwd": self.path("app")});
        input.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        HookEvent::read(&input.to_string(), &client.to_string(), &self.clients.machine)
    }

    fn args(&self, client: ClientId) -> Vec<String> {
        let vault = self.clients.vault.to_str().unwrap();
        ["mcp", "--home", vault, "--agent-id", &client.to_string()].map(Into::into).into()
    }
}
