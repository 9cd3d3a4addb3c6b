//! What git's configuration files say of a repository.

use std::path::Path;

use gix_config::file::{Metadata, includes, init};
use gix_config::{File, Source};

use super::{MAX_ENTRIES, MAX_FILE_MEGABYTES, MAX_INCLUDES, entries_in, read_file};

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
            let bytes = read_file(&path)?;
            let (origin, options) = (Metadata::from(source).at(path), init::Options::default());
            let mut file = File::from_bytes_no_includes(&bytes, origin, options).ok()?;
            if Included::default().add(&file, &includes, includes.max_depth).is_some() {
                file.resolve_includes(init::Options { includes, ..options }).ok();
            }
            Some(file)
        };
        Self(global.into_iter().chain([local]).flatten().filter_map(read).collect())
    }

    /// One file, without what it includes.
    pub fn of_file(path: std::path::PathBuf) -> Self {
        let bytes = read_file(&path).unwrap_or_default();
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

/// How much a file would bring in, whatever the conditions. The library reads it without a limit.
#[derive(Default)]
struct Included {
    files: usize,
    bytes: u64,
    entries: usize,
}

impl Included {
    /// Nothing, once it is over a limit.
    fn add(&mut self, file: &File, options: &includes::Options, depth: u8) -> Option<()> {
        let Some(depth) = depth.checked_sub(1) else { return Some(()) };
        let folder = file.meta().path.as_deref()?.parent()?;
        let sections = ["include", "includeIf"].map(|name| file.sections_by_name(name));
        for named in sections.into_iter().flatten().flatten().flat_map(|it| it.values("path")) {
            self.files = Some(self.files + 1).filter(|files| *files <= MAX_INCLUDES)?;
            let path = gix_config::Path::from(named).interpolate(options.interpolate).ok();
            let Some(path) = path.map(|it| folder.join(it)).filter(|it| it.is_file()) else {
                continue;
            };
            let bytes = read_file(&path)?;
            self.bytes += bytes.len() as u64;
            self.entries += entries_in(&bytes);
            if self.bytes > MAX_FILE_MEGABYTES << 20 || self.entries > MAX_ENTRIES {
                return None;
            }
            let origin = Metadata::from(file.meta().source).at(path);
            if let Ok(inner) = File::from_bytes_no_includes(&bytes, origin, Default::default()) {
                self.add(&inner, options, depth)?;
            }
        }
        Some(())
    }
}
