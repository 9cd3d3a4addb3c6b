//! The files that hold the user's settings as well as ours, and how they are given back.
//!
//! A file's backup is its state from before Vouchsafe, for as long as only we have changed it. That
//! is told from the two texts alone, so it also holds for what an earlier version wrote.

use std::path::{Path, PathBuf};

use serde_json::Value;
use vouchsafe_core::Result;

use crate::descriptor::{Event, HookList, Install, Reading};
use crate::file::{ConfigFile, backup_of};
use crate::format::{
    Format, Outline, Parsed, is_laid_out_like, may_allow_reading, without_reading_allowed,
    without_trust,
};
use crate::hook::Hook;
use crate::{ClientId, Clients};

/// A file, and what of ours may be in it.
pub(crate) struct SharedFile {
    pub path: PathBuf,
    servers: Option<&'static dyn Format>,
    hooks: Option<(&'static HookList, &'static [Event], Hook)>,
    has_allow_list: bool,
    /// The names under which it notes that our hooks are trusted.
    trusted: Vec<String>,
}

/// What was there before we first wrote.
enum Original {
    NoFile,
    Text(String),
}

impl Clients {
    pub(crate) fn shared_files(&self, client: ClientId) -> Result<Vec<SharedFile>> {
        let locations = client.locations(&self.machine);
        let with_servers = [locations.files, locations.former].concat();
        let listed = client.hooks().and_then(|hooks| match &hooks.install {
            Install::Listed(list) => Some(((hooks.file)(&self.machine), list, hooks.events)),
            Install::Plugin => None,
        });
        let with_allow_list = match client.descriptor().reading {
            Some(Reading::AllowList(file)) => Some(file(&self.machine)),
            _ => None,
        };
        let mut paths = with_servers.clone();
        for other in listed.iter().map(|(path, ..)| path).chain(&with_allow_list) {
            if !paths.contains(other) {
                paths.push(other.clone());
            }
        }
        let shared = |path: PathBuf| {
            let hooks = match &listed {
                Some((file, list, events)) if *file == path => {
                    Some((*list, *events, self.hook(client)?))
                }
                _ => None,
            };
            let servers = with_servers.contains(&path).then(|| client.format());
            let has_allow_list = with_allow_list.as_ref() == Some(&path);
            let trusted = match client.hooks().filter(|it| it.needs_trust && servers.is_some()) {
                Some(hooks) => names_in_codex(&(hooks.file)(&self.machine), &self.hook(client)?),
                None => Vec::new(),
            };
            Ok(SharedFile { path, servers, hooks, has_allow_list, trusted })
        };
        paths.into_iter().map(shared).collect()
    }
}

/// Codex names a hook by its place: `FILE:pre_tool_use:GROUP:HOOK`.
fn names_in_codex(file: &Path, hook: &Hook) -> Vec<String> {
    let read = ConfigFile::read(file).ok().and_then(|it| serde_json::from_str(it.text()).ok());
    let (settings, mut names): (Value, _) = (read.unwrap_or_default(), Vec::new());
    for (event, groups) in settings["hooks"].as_object().into_iter().flatten() {
        let with_gap = |c: char| c.is_uppercase().then_some('_').into_iter().chain([c]);
        let event = event.chars().flat_map(with_gap).skip(1).collect::<String>().to_lowercase();
        for (group, handlers) in groups.as_array().into_iter().flatten().enumerate() {
            let handlers = handlers["hooks"].as_array().into_iter().flatten().enumerate();
            let ours =
                handlers.filter(|(_, it)| it["command"].as_str().is_some_and(|it| hook.is(it)));
            names.extend(ours.map(|(at, _)| format!("{}:{event}:{group}:{at}", file.display())));
        }
    }
    names
}

impl SharedFile {
    /// The file with all that is ours taken out, ready to be saved. One that we made is left
    /// empty, since scripts may read it, until the user `is_leaving`.
    pub fn given_back(&self, is_leaving: bool) -> Result<Option<ConfigFile>> {
        let mut file = match ConfigFile::read(&self.path) {
            // A mistake in a file that holds nothing of ours is no reason to refuse.
            Err(_)
                if self.servers.is_none()
                    && !ConfigFile::mentions_us(&self.path)
                    && !(is_leaving && backup_of(&self.path).exists()) =>
            {
                return Ok(None);
            }
            file => file?,
        };
        match self.original(&file) {
            Some(Original::NoFile) if !is_leaving => {
                file.edit(|text| self.without_ours(text, text))?;
            }
            Some(original) => original.restore(&mut file),
            None => {
                let backup = self.clean_backup(&file);
                let before = backup.as_ref().map_or("", ConfigFile::text);
                let rest = file.parse(|text| self.without_ours(text, before))?;
                if rest != file.text() {
                    file.set_keeping_its_mark(&rest);
                }
            }
        }
        Ok(Some(file))
    }

    /// For a file that connecting has edited: keeps its first backup, and goes back to that if
    /// nothing of ours is left.
    pub fn settle(&self, file: &mut ConfigFile) {
        if file.text() != file.saved_text()
            && let Some(original) = self.original(file)
        {
            match original {
                _ if self.holds_ours(file.text()) => file.keep_backup(),
                Original::Text(_) => original.restore(file),
                Original::NoFile => {}
            }
        }
    }

    /// Nothing, if the user has changed the file since, or it holds nothing of ours.
    fn original(&self, file: &ConfigFile) -> Option<Original> {
        let now = file.saved_text();
        let rest = self.without_ours(now, "").ok().filter(|_| file.exists())?;
        let Some(backup) = self.clean_backup(file) else {
            // A file that we made and emptied again is known by a backup that holds our part.
            let was_written = rest != now || file.as_backed_up().is_some();
            let is_ours = was_written && !self.path.is_symlink() && self.outline(&rest)?.is_blank();
            return is_ours.then_some(Original::NoFile);
        };
        let before = backup.text();
        let with_entry = |format: &dyn Format| {
            format.with_entry(before, &format.entry(now).ok()??).ok().filter(|text| text == now)
        };
        let says_the_same = || Some(self.outline(before)? == self.outline(&rest)?);
        let is_unchanged = rest != now
            && (self.servers.and_then(with_entry).is_some()
                || is_laid_out_like(now, before) && says_the_same()?);
        is_unchanged.then(|| Original::Text(backup.saved().into()))
    }

    fn clean_backup(&self, file: &ConfigFile) -> Option<ConfigFile> {
        file.as_backed_up().filter(|backup| !self.holds_ours(backup.text()))
    }

    fn holds_ours(&self, text: &str) -> bool {
        self.without_ours(text, "").is_ok_and(|rest| rest != text)
    }

    /// A list of servers that is left empty stays only if `before` had it.
    fn without_ours(&self, text: &str, before: &str) -> Parsed<String> {
        let mut text = text.to_owned();
        if let Some(format) = self.servers
            && format.entry(&text)?.is_some()
        {
            text = format.without_entry(&text, Some(before))?;
        }
        if let Some((list, events, hook)) = &self.hooks
            && hook.may_be_in(&text)
        {
            text = list.without(&text, events, hook)?;
        }
        if !self.trusted.is_empty() {
            text = without_trust(&text, &self.trusted)?;
        }
        if self.has_allow_list && may_allow_reading(&text) {
            text = without_reading_allowed(&text)?;
        }
        Ok(text)
    }

    fn outline(&self, text: &str) -> Option<Outline> {
        match self.path.extension().is_some_and(|extension| extension == "toml") {
            true => Some(Outline::of_toml(text)),
            false => Outline::of_json(text),
        }
    }
}

impl Original {
    fn restore(self, file: &mut ConfigFile) {
        file.keep_backup();
        match self {
            Self::NoFile => file.remove(),
            Self::Text(text) => file.set(text),
        }
    }
}
