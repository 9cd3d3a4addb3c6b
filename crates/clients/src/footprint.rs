//! What the files that we write cannot tell: which folders we made for them, where variables had
//! moved them, and which clients the user wants without hooks. It is kept in the vault's folder.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use vouchsafe_core::crdt::Named;
use vouchsafe_platform::{read_at_most, replace_file};

use crate::{ClientId, Machine};

const FILE: &str = "footprint.json";
const MOVING_VARIABLES: [&str; 7] = [
    "CLAUDE_CONFIG_DIR",
    "CLINE_DATA_DIR",
    "CLINE_DIR",
    "CLINE_MCP_SETTINGS_PATH",
    "CODEX_HOME",
    "GEMINI_CLI_HOME",
    "XDG_CONFIG_HOME",
];

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Footprint {
    without_hooks: BTreeSet<String>,
    folders: BTreeSet<PathBuf>,
    /// What a client will make for our plugin, since it was not there before.
    pub for_plugin: BTreeSet<PathBuf>,
    /// Each setting of the moving variables under which something was written.
    moves: BTreeSet<BTreeMap<String, PathBuf>>,
}

impl Footprint {
    pub fn of(vault: &Path) -> Self {
        let bytes = read_at_most(&vault.join(FILE), 1).unwrap_or_default();
        serde_json::from_slice(&bytes).unwrap_or_default()
    }

    /// A client works without it, so a failure stops nothing.
    pub fn change(vault: &Path, change: impl FnOnce(&mut Self)) {
        let before = Self::of(vault);
        let mut after = before.clone();
        change(&mut after);
        if after != before
            && let Ok(json) = serde_json::to_vec_pretty(&after)
        {
            replace_file(&vault.join(FILE), &json).ok();
        }
    }

    pub fn clear(vault: &Path) {
        fs::remove_file(vault.join(FILE)).ok();
    }

    pub fn wants_hooks(&self, client: ClientId) -> bool {
        !self.without_hooks.contains(client.name())
    }

    pub fn choose_hooks(&mut self, client: ClientId, on: bool) {
        match on {
            true => self.without_hooks.remove(client.name()),
            false => self.without_hooks.insert(client.name().into()),
        };
    }

    /// For a file that is about to be written.
    pub fn note(&mut self, machine: &Machine, file: &Path) {
        let missing = file.ancestors().skip(1).take_while(|it| it.symlink_metadata().is_err());
        self.folders.extend(missing.map(PathBuf::from));
        let moved = |name: &&str| Some(((*name).to_owned(), machine.path_in(name)?));
        self.moves.insert(MOVING_VARIABLES.iter().filter_map(moved).collect());
    }

    /// Removes the folders that we made, the deepest first, unless something is in them.
    pub fn remove_empty_folders(&mut self) {
        for folder in self.folders.clone().iter().rev() {
            // On Windows it would remove a link to a folder that is full.
            if folder.is_symlink() || fs::remove_dir(folder).is_ok() || !folder.exists() {
                self.folders.remove(folder);
            }
        }
    }

    /// The machine as it is, and as it was whenever something was written.
    pub fn machines(&self, machine: &Machine) -> Vec<Machine> {
        let as_moved = |moves: &BTreeMap<String, PathBuf>| {
            let mut then = machine.clone();
            then.variables.retain(|name, _| !MOVING_VARIABLES.iter().any(|it| name == it));
            then.variables.extend(moves.iter().map(|(name, path)| (name.into(), path.into())));
            then
        };
        std::iter::once(machine.clone()).chain(self.moves.iter().map(as_moved)).collect()
    }
}
