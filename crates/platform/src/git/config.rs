//! What git's configuration files say of a repository.

use std::path::Path;

use gix_config::file::{Metadata, includes, init};
use gix_config::{File, Source};

use super::MAX_FILE_MEGABYTES;
use crate::read_at_most;

/// The user's files and then the repository's own, each with what it includes.
pub(super) struct Config(Vec<File>);

impl Config {
    /// A file that cannot be read says nothing.
    pub fn read(git_dir: Option<&Path>, home: Option<&Path>) -> Self {
        let mut variable = |name: &str| match name {
            "HOME" => home.map(Into::into),
            _ => std::env::var_os(name),
        };
        let global = [Source::Git, Source::User]
            .map(|source| Some((source, source.storage_location(&mut variable)?)));
        let local = git_dir.map(|folder| (Source::Local, folder.join("config")));

        let mut includes = includes::Options::follow_without_conditional(home);
        includes.conditional.git_dir = git_dir;
        let read = |(source, path): (Source, std::path::PathBuf)| {
            let bytes = read_at_most(&path, MAX_FILE_MEGABYTES).ok()?;
            let (origin, options) = (Metadata::from(source).at(path), init::Options::default());
            let mut file = File::from_bytes_no_includes(&bytes, origin, options).ok()?;
            file.resolve_includes(init::Options { includes, ..options }).ok();
            Some(file)
        };
        Self(global.into_iter().chain([local]).flatten().filter_map(read).collect())
    }

    /// One file, without what it includes.
    pub fn of_file(path: std::path::PathBuf) -> Self {
        let bytes = read_at_most(&path, MAX_FILE_MEGABYTES).unwrap_or_default();
        let origin = Metadata::from(Source::Worktree).at(path);
        Self(Vec::from_iter(File::from_bytes_no_includes(&bytes, origin, Default::default())))
    }

    /// The value that counts of a key such as `core.excludesFile`.
    pub fn last(&self, key: &str) -> Option<String> {
        self.0.iter().rev().find_map(|file| Some(file.string(key)?.to_string()))
    }

    /// The repository's own file, if it could be read.
    pub fn local(&self) -> Option<&File> {
        self.0.last().filter(|file| file.meta().source == Source::Local)
    }

    /// The URL of `origin`, or else of the first remote.
    pub fn remote_url(&self) -> Option<String> {
        let remotes = self.local()?.sections_by_name("remote")?.filter_map(|section| {
            let is_origin = section.header().subsection_name().is_some_and(|name| name == "origin");
            Some((!is_origin, section.value("url")?.to_string()))
        });
        remotes.min_by_key(|(is_other, _)| *is_other).map(|(_, url)| url)
    }

    /// `url` after the longest `insteadOf` that it begins with.
    pub fn rewrite(&self, url: &str) -> String {
        let mut rewrites = Vec::new();
        for section in self.0.iter().filter_map(|file| file.sections_by_name("url")).flatten() {
            let Some(base) = section.header().subsection_name() else { continue };
            let prefixes = section.values("insteadOf");
            let rests = prefixes.iter().filter_map(|prefix| url.strip_prefix(&prefix.to_string()));
            rewrites.extend(rests.map(|rest| (rest.len(), format!("{base}{rest}"))));
        }
        let longest = rewrites.into_iter().min_by_key(|(rest, _)| *rest);
        longest.map_or_else(|| url.to_owned(), |(_, rewritten)| rewritten)
    }
}
