//! Vouchsafe as a client's own plugin or extension, which stands aside for what Connect has written.

use std::path::PathBuf;

use serde_json::Value;

use crate::catalogue::claude_folder;
use crate::connect::entries;
use crate::diagnostics::is_missing;
use crate::file::ConfigFile;
use crate::server::NAME;
use crate::{ClientId, Clients, Machine};

impl ClientId {
    /// Whether its settings start a bridge, on whichever vault.
    pub fn starts_a_bridge(self, machine: &Machine) -> bool {
        let entries = entries(self, &self.locations(machine).files).unwrap_or_default();
        entries.iter().flatten().any(|entry| !is_missing(&entry.command))
    }

    /// Whether its settings run a hook of ours, on whichever vault.
    pub fn runs_hooks(self, machine: &Machine) -> bool {
        let any = Clients { machine: machine.clone(), bridge: NAME.into(), vault: PathBuf::new() };
        any.installed(self).unwrap_or_default().programs.iter().any(|it| !is_missing(it))
    }
}

impl Clients {
    /// Whether the client has our plugin switched on, and so keeps its memory when it is
    /// disconnected.
    pub fn has_plugin(&self, client: ClientId) -> bool {
        let enabled = || {
            let file =
                ConfigFile::read(&claude_folder(&self.machine).join("settings.json")).ok()?;
            let settings: Value = serde_json::from_str(file.text()).ok()?;
            let mut plugins = settings["enabledPlugins"].as_object()?.iter();
            Some(plugins.any(|(id, on)| id.split('@').next() == Some(NAME) && *on == true))
        };
        client == ClientId::ClaudeCode && enabled() == Some(true)
    }
}
