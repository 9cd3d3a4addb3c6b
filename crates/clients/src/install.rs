//! What a client gets besides the bridge's entry: hooks or a plugin, and leave to read.

use std::fs;
use std::path::{Path, PathBuf};

use vouchsafe_core::Result;
use vouchsafe_core::crdt::Named;
use vouchsafe_core::refusal::ClientsRefusal;

use crate::descriptor::{Install, Reading};
use crate::file::ConfigFile;
use crate::format::with_reading_allowed;
use crate::hook::Hook;
use crate::server::{NAME, READING_TOOLS, literal};
use crate::uninstall::made_by_opencode;
use crate::{ClientId, Clients};

const PLUGIN: &str = include_str!("opencode-plugin.js");
/// The plugin's line that says what to run.
const PLUGINS_COMMAND: &str = "const COMMAND = ";
const NPM_SETTINGS: &str = ".npmrc";
/// In the first line of a file that is ours alone.
const OUR_MARK: &str = "Written by Vouchsafe";
/// In the vault: an empty file for each client whose hooks have run since they were written.
const HAVE_RUN: &str = "hooks-run";

/// Our hooks, as they stand in a client's files.
#[derive(Default)]
pub(crate) struct Installed {
    /// What each of them starts.
    pub programs: Vec<String>,
    /// Whether they are all that this version would install.
    pub is_complete: bool,
}

/// Notes, for the doctor, that the client does run its hooks.
pub fn note_hook_has_run(vault: &Path, agent: &str) {
    let mark = ClientId::from_name(agent).map(|client| mark_of(vault, client));
    if let Some(mark) = mark.filter(|mark| !mark.exists()) {
        fs::create_dir_all(vault.join(HAVE_RUN)).and_then(|()| fs::write(mark, "")).ok();
    }
}

fn mark_of(vault: &Path, client: ClientId) -> PathBuf {
    vault.join(HAVE_RUN).join(client.name())
}

impl Clients {
    pub(crate) fn hooks_have_run(&self, client: ClientId) -> bool {
        mark_of(&self.vault, client).exists()
    }

    /// Codex, for one, has to be told again to trust a hook that has changed.
    pub(crate) fn forget_hooks_have_run(&self, client: ClientId) {
        fs::remove_file(mark_of(&self.vault, client)).ok();
    }

    /// It fails if they are in a file that does not parse.
    pub(crate) fn installed(&self, client: ClientId) -> Result<Installed> {
        let Some(hooks) = client.hooks() else { return Ok(Installed::default()) };
        let (hook, file) =
            (self.hook(client)?, ConfigFile::read(&(hooks.file)(&self.machine)).ok());
        match (&hooks.install, file) {
            (Install::Listed(list), Some(file)) if hook.may_be_in(file.text()) => {
                file.parse(|text| list.installed(text, hooks.events, &hook))
            }
            (Install::Plugin, Some(file)) if is_ours(&file) => {
                let words = command_of(file.text()).unwrap_or_default();
                let is_complete = file.text().lines().eq(plugin(&words).lines());
                Ok(Installed { programs: words.into_iter().take(1).collect(), is_complete })
            }
            _ => Ok(Installed::default()),
        }
    }

    /// Edits the hooks' file, which joins `files` unless it is among them. Says if that changed it.
    pub(crate) fn set_hooks(
        &self,
        client: ClientId,
        on: bool,
        files: &mut Vec<ConfigFile>,
    ) -> Result<bool> {
        let Some(hooks) = client.hooks() else {
            let tool = client.title().into();
            return if on { Err(ClientsRefusal::NoHooks { tool }.into()) } else { Ok(false) };
        };
        let (path, hook) = ((hooks.file)(&self.machine), self.hook(client)?);
        let Install::Listed(list) = &hooks.install else {
            set_patience_for_packages(&path, on, files)?;
            return set_own_file(&path, on.then(|| plugin(&hook.words)), files);
        };
        // A mistake in a file that holds nothing of ours is no reason to refuse.
        if !on && !ConfigFile::read(&path).is_ok_and(|file| hook.may_be_in(file.text())) {
            return Ok(false);
        }
        // Read anew, so that a mistake is named by its line before any other edit.
        ConfigFile::read(&path)?.parse(|text| list.installed(text, hooks.events, &hook))?;
        let file = among(files, &path)?;
        let before = file.text().to_owned();
        file.edit(|text| match on {
            true => list.with(text, hooks.events, &hook, self.machine.platform),
            false => list.without(text, hooks.events, &hook),
        })?;
        Ok(file.text() != before)
    }

    /// Lets the client read memory without asking each time, where a file can tell it so.
    pub(crate) fn allow_reading(
        &self,
        client: ClientId,
        files: &mut Vec<ConfigFile>,
    ) -> Result<()> {
        match client.descriptor().reading {
            Some(Reading::AllowList(file)) => {
                let path = file(&self.machine);
                // The bridge works without this, so a broken file does not stop it.
                match ConfigFile::read(&path).is_ok_and(|it| it.parse(with_reading_allowed).is_ok())
                {
                    true => among(files, &path)?.edit(with_reading_allowed),
                    false => Ok(()),
                }
            }
            Some(Reading::Policy(file)) => {
                set_own_file(&file(&self.machine), Some(policy()), files).map(drop)
            }
            None => Ok(()),
        }
    }

    /// The files that are ours alone, whether or not they are there.
    pub(crate) fn own_files(&self, client: ClientId) -> Vec<PathBuf> {
        let plugin = self.plugin_file(client);
        let npm = plugin.as_deref().and_then(folder_of_plugin).map(|it| it.join(NPM_SETTINGS));
        [plugin, npm, self.policy_file(client)].into_iter().flatten().collect()
    }

    pub(crate) fn remove_own_files(
        &self,
        client: ClientId,
        files: &mut Vec<ConfigFile>,
    ) -> Result<()> {
        if self.plugin_file(client).is_some() {
            self.set_hooks(client, false, files)?;
        }
        self.policy_file(client).map_or(Ok(false), |it| set_own_file(&it, None, files)).map(drop)
    }

    /// What the client will add for a plugin that it does not have yet.
    pub(crate) fn to_be_made_for_plugin(&self, client: ClientId) -> Vec<PathBuf> {
        let plugin = self.plugin_file(client).filter(|plugin| !plugin.exists());
        let all = plugin.as_deref().and_then(folder_of_plugin).map(made_by_opencode);
        all.into_iter().flatten().filter(|path| path.symlink_metadata().is_err()).collect()
    }

    fn plugin_file(&self, client: ClientId) -> Option<PathBuf> {
        let hooks = client.hooks().filter(|hooks| matches!(hooks.install, Install::Plugin))?;
        Some((hooks.file)(&self.machine))
    }

    fn policy_file(&self, client: ClientId) -> Option<PathBuf> {
        match client.descriptor().reading? {
            Reading::Policy(file) => Some(file(&self.machine)),
            Reading::AllowList(_) => None,
        }
    }

    pub(crate) fn hook(&self, client: ClientId) -> Result<Hook> {
        let (bridge, vault) = (literal(&self.bridge)?, literal(&self.vault)?);
        Ok(Hook::new(&bridge, &vault, client, self.machine.platform))
    }
}

pub(crate) fn among<'a>(files: &'a mut Vec<ConfigFile>, path: &Path) -> Result<&'a mut ConfigFile> {
    let at = files.iter().position(|file| file.path == path).unwrap_or(files.len());
    if at == files.len() {
        files.push(ConfigFile::read(path)?);
    }
    Ok(&mut files[at])
}

/// Writes a file that is ours alone, or removes it. Says if that changes it.
fn set_own_file(path: &Path, text: Option<String>, files: &mut Vec<ConfigFile>) -> Result<bool> {
    match text {
        Some(text) => {
            let file = among(files, path)?;
            let differs = file.text() != text;
            if is_ours(file) {
                file.keep_backup();
            }
            file.edit(|_| Ok(text)).map(|()| differs)
        }
        None if ConfigFile::read(path).is_ok_and(|file| is_ours(&file)) => {
            let file = among(files, path)?;
            file.keep_backup();
            // The user may have had one of this name.
            match file.as_backed_up().filter(|backup| !is_ours(backup)) {
                Some(theirs) => file.set(theirs.saved().into()),
                None => file.remove(),
            }
            Ok(true)
        }
        None => Ok(false),
    }
}

/// Before it loads any plugin, opencode waits for a package of its own. If it has never been
/// online, npm's retries would hold up each start for over a minute.
fn set_patience_for_packages(plugin: &Path, on: bool, files: &mut Vec<ConfigFile>) -> Result<()> {
    let Some(folder) = folder_of_plugin(plugin) else { return Ok(()) };
    let path = folder.join(NPM_SETTINGS);
    let Some(file) = ConfigFile::read(&path).ok().filter(|it| is_ours(it) || !path.exists()) else {
        return Ok(());
    };
    let ours =
        format!("# {OUR_MARK}, so that opencode starts promptly offline.\nfetch-retries=0\n");
    // The user may have added a registry or a token to it since.
    let is_theirs = |line: &&str| !ours.lines().any(|our| our == line.trim());
    let theirs: String = file.text().split_inclusive('\n').filter(is_theirs).collect();
    let is_needed = on && !folder.join("node_modules").exists();
    let text = if is_needed { format!("{ours}{theirs}") } else { theirs };
    set_own_file(&path, Some(text).filter(|text| !text.trim().is_empty()), files).map(drop)
}

/// opencode's own folder.
fn folder_of_plugin(plugin: &Path) -> Option<&Path> {
    plugin.ancestors().nth(2)
}

fn is_ours(file: &ConfigFile) -> bool {
    file.text().lines().next().is_some_and(|line| line.contains(OUR_MARK))
}

fn plugin(command: &[String]) -> String {
    let line = |line: &str| match line.starts_with(PLUGINS_COMMAND) {
        true => format!("{PLUGINS_COMMAND}{};\n", serde_json::json!(command)),
        false => format!("{line}\n"),
    };
    PLUGIN.lines().map(line).collect()
}

fn command_of(plugin: &str) -> Option<Vec<String>> {
    let list = plugin.lines().find_map(|line| line.strip_prefix(PLUGINS_COMMAND))?;
    serde_json::from_str(list.trim_end_matches(';')).ok()
}

/// Of the lowest priority, so that any rule of the user's outranks it.
fn policy() -> String {
    let rule = |tool| {
        format!(
            "\n[[rule]]\nmcpName = \"{NAME}\"\ntoolName = \"{tool}\"\ndecision = \"allow\"\npriority = 0\n"
        )
    };
    let rules = READING_TOOLS.map(rule).concat();
    format!("# {OUR_MARK}. `vouchsafe disconnect gemini` removes it.\n{rules}")
}
