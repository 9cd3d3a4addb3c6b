//! Tells apart the ways in which a client's settings can be amiss.

use std::path::Path;

use vouchsafe_core::Result;

use crate::connect::entries;
use crate::file::ConfigFile;
use crate::hook::Hook;
use crate::server::NAME;
use crate::{ClientId, Clients};

impl Clients {
    /// The program that the client would start, if there is no such file.
    pub fn missing_program(&self, client: ClientId) -> Option<String> {
        let entries = entries(client, &client.locations(&self.machine).files).ok()?;
        let of_hooks = self.hook_programs(client).unwrap_or_default();
        let programs = entries.into_iter().flatten().map(|entry| entry.command);
        programs.chain(of_hooks).find(|program| is_missing(program))
    }

    /// The programs that our hooks start. It fails if they are in a file that does not parse.
    pub(crate) fn hook_programs(&self, client: ClientId) -> Result<Vec<String>> {
        let Some(list) = client.hooks() else { return Ok(Vec::new()) };
        let (path, hook) = ((list.file)(&self.machine), self.hook(client)?);
        let file = ConfigFile::read(&path).ok().filter(|file| hook.may_be_in(file.text()));
        let commands =
            file.map(|file| file.parse(|text| list.commands(text, &hook))).transpose()?;
        Ok(commands.iter().flatten().filter_map(|command| Hook::program_of(command)).collect())
    }

    /// Whether settings that do not parse could hold an entry.
    pub fn may_be_connected(&self, client: ClientId) -> bool {
        let files = client.locations(&self.machine).files;
        files
            .iter()
            .any(|path| ConfigFile::read(path).ok().is_none_or(|it| it.text().contains(NAME)))
    }
}

pub(crate) fn is_missing(program: &str) -> bool {
    Path::new(program).is_absolute() && !Path::new(program).is_file()
}
