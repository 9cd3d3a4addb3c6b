//! Tells apart the ways in which a client's settings can be amiss.

use std::path::Path;

use crate::connect::entries;
use crate::file::ConfigFile;
use crate::server::NAME;
use crate::{ClientId, Clients};

impl Clients {
    /// The program that the client would start, if there is no such file.
    pub fn missing_program(&self, client: ClientId) -> Option<String> {
        let entries = entries(client, &client.locations(&self.machine).files).ok()?;
        let of_hooks = self.installed(client).unwrap_or_default().programs;
        let programs = entries.into_iter().flatten().map(|entry| entry.command);
        programs.chain(of_hooks).find(|program| is_missing(program))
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
