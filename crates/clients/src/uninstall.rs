//! Takes all that is ours out of every client, with the backups.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use serde::Serialize;
use vouchsafe_core::crdt::Named;
use vouchsafe_core::refusal::ClientsRefusal;
use vouchsafe_core::{Error, Result};

use crate::file::{ConfigFile, backup_of, shown};
use crate::footprint::Footprint;
use crate::login::Login;
use crate::program::files_of_copy;
use crate::{ClientId, Clients};

#[derive(Debug, Default, Serialize)]
pub struct Uninstalled {
    /// The user's files that something was taken out of.
    pub changed: BTreeSet<String>,
    /// What was there only because of us.
    pub removed: BTreeSet<String>,
    /// Why a file still holds something of ours. Its backup stays too.
    #[serde(skip)]
    pub failures: Vec<Error>,
}

impl Uninstalled {
    /// Notes a file that was edited, and may be gone for it.
    pub fn note(&mut self, file: &Path) {
        if file.exists() { &mut self.changed } else { &mut self.removed }.insert(shown(file));
    }

    pub fn attempt<T>(&mut self, outcome: Result<T>) -> Option<T> {
        let failure = outcome.as_ref().err().filter(|it| !self.failures.contains(it));
        self.failures.extend(failure.cloned());
        outcome.ok()
    }

    fn save(&mut self, file: &ConfigFile) -> Result<()> {
        if file.save()?.is_some() {
            self.note(&file.path);
        }
        Ok(())
    }

    fn remove(&mut self, path: &Path) {
        let Ok(found) = path.symlink_metadata() else { return };
        let removal = if found.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) };
        let failed = |error: std::io::Error| {
            ClientsRefusal::Unwritable { file: shown(path), cause: error.into() }.into()
        };
        if self.attempt(removal.map_err(failed)).is_some() {
            self.note(path);
        }
    }
}

impl Clients {
    /// Disconnects every client and ends the start at login, wherever variables had moved their
    /// files. What fails holds up nothing else.
    pub fn uninstall(&self, done: &mut Uninstalled) {
        let mut footprint = Footprint::of(&self.vault);
        for machine in footprint.machines(&self.machine) {
            let then = Self { machine, bridge: self.bridge.clone(), vault: self.vault.clone() };
            for client in ClientId::ALL {
                let outcome = then.leave(*client, done);
                done.attempt(outcome);
                self.forget_hooks_have_run(*client);
            }
            let entries = done.attempt(Login::new(&then.machine, &self.vault).remove());
            done.removed.extend(entries.into_iter().flatten());
        }
        footprint.remove_empty_folders();
        let leftovers = footprint.for_plugin.iter().filter(|it| is_unused_by_opencode(it));
        Vec::from_iter(leftovers).into_iter().for_each(|path| done.remove(path));
        footprint.remove_empty_folders();
        // Otherwise both are needed for the next try.
        if done.failures.is_empty() {
            Footprint::clear(&self.vault);
            for file in files_of_copy(&self.vault) {
                // Windows keeps a program that is running. It then stays with the vault.
                if fs::remove_file(&file).is_ok() {
                    done.note(&file);
                    file.parent().map(fs::remove_dir);
                }
            }
        }
    }

    fn leave(&self, client: ClientId, done: &mut Uninstalled) -> Result<()> {
        for shared in self.shared_files(client)? {
            let outcome = shared.given_back(true).and_then(|file| {
                file.map_or(Ok(()), |mut file| {
                    file.keep_backup();
                    done.save(&file)
                })
            });
            // A broken file that never had anything of ours is not our concern.
            let backup = backup_of(&shared.path);
            let is_ours = backup.exists() || ConfigFile::mentions_us(&shared.path);
            if is_ours && done.attempt(outcome).is_some() {
                done.remove(&backup);
            }
        }
        let mut own = Vec::new();
        self.remove_own_files(client, &mut own)?;
        own.iter().try_for_each(|file| done.save(file))?;
        self.own_files(client).iter().for_each(|file| done.remove(&backup_of(file)));
        Ok(())
    }
}

/// What opencode puts beside its settings so that plugins can import its package.
pub(crate) fn made_by_opencode(folder: &Path) -> [PathBuf; 5] {
    ["node_modules", "package.json", "package-lock.json", "bun.lock", ".gitignore"]
        .map(|name| folder.join(name))
}

/// False once the user has a plugin, a tool, a package or an ignored file of their own there.
fn is_unused_by_opencode(leftover: &Path) -> bool {
    let Some(folder) = leftover.parent() else { return false };
    let text_of = |name| fs::read_to_string(folder.join(name)).unwrap_or_default();
    let has_code = ["plugin", "plugins", "tool", "tools"]
        .iter()
        .any(|name| folder.join(name).read_dir().is_ok_and(|mut files| files.next().is_some()));
    let manifest = text_of("package.json");
    let is_bare = manifest.is_empty()
        || serde_json::from_str::<BTreeMap<String, BTreeMap<String, String>>>(&manifest).is_ok_and(
            |manifest| {
                manifest
                    .values()
                    .flat_map(|list| list.keys())
                    .all(|name| name == "@opencode-ai/plugin")
            },
        );
    let is_its_own = |line: &str| made_by_opencode(folder).contains(&folder.join(line));
    let is_as_made = !leftover.ends_with(".gitignore")
        || text_of(".gitignore").lines().all(is_its_own) && !folder.join(".git").exists();
    !has_code && is_bare && is_as_made
}
