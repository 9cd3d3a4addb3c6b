//! What a manifest declares: scripts, make targets, just recipes and dependencies.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::Path;
use std::sync::Arc;

use serde_json::Value;
use vouchsafe_crdt::{Tie, TieKind};
use vouchsafe_platform::{FileStamp, read_at_most};

use crate::freshness::SourceState;
use crate::freshness::check::MAX_REMEMBERED;
use crate::freshness::contents::Contents;
use crate::freshness::value;

const MAX_MEGABYTES: u64 = 2;
const MAX_INCLUDES: usize = 32;

#[derive(Debug, Default)]
pub(super) struct Manifest {
    /// Its scripts, targets or recipes, each with what it runs.
    pub commands: BTreeMap<String, String>,
    /// Each under every name that it goes by, as [`dependency_key`] spells them.
    dependencies: BTreeSet<String>,
    /// The files whose commands are its own too, from its folder.
    includes: Vec<String>,
    /// Words that a rule of patterns or variables may make a target of.
    perhaps: Vec<String>,
}

/// The kinds of thing that a file of this name declares.
pub(super) fn kinds_in(name: &str) -> &'static [TieKind] {
    match name.to_lowercase().as_str() {
        "package.json" | "composer.json" => &[TieKind::Script, TieKind::Dependency],
        "cargo.toml" | "pyproject.toml" | "go.mod" | "gemfile" => &[TieKind::Dependency],
        "makefile" | "gnumakefile" => &[TieKind::MakeTarget],
        "justfile" | ".justfile" => &[TieKind::JustRecipe],
        name if name.starts_with("requirements") && name.ends_with(".txt") => {
            &[TieKind::Dependency]
        }
        _ => &[],
    }
}

/// Registries take `_` and `-` as one, in any case.
fn dependency_key(name: &str) -> String {
    name.to_lowercase().replace('_', "-")
}

impl Manifest {
    /// Nothing, if it does not parse, as in the middle of a merge.
    fn parse(file: &Path, kind: TieKind, text: &str) -> Option<Self> {
        let mut manifest = Self::default();
        let name = file.file_name()?.to_string_lossy().to_lowercase();
        if matches!(kind, TieKind::MakeTarget | TieKind::JustRecipe) {
            manifest.read_rules(&text.replace("\\\n", " "), kind);
        } else if name.ends_with(".json") || name.ends_with(".toml") {
            let tree = value::parse(file, text)?;
            let scripts = tree["scripts"].as_object().into_iter().flatten();
            manifest.commands.extend(scripts.map(|(name, runs)| (name.clone(), runs.to_string())));
            manifest.read_tables(&tree);
        } else {
            text.lines()
                .filter_map(|line| listed_in(&name, line))
                .for_each(|it| manifest.depend_on(it));
        }
        Some(manifest)
    }

    /// `@playwright/test` goes by Playwright too, and `github.com/spf13/cobra` by Cobra.
    fn depend_on(&mut self, name: &str) {
        let is_version =
            |part: &&str| part.strip_prefix('v').is_some_and(|it| it.parse::<u8>().is_ok());
        let short = match name.strip_prefix('@') {
            Some(scoped) => scoped.split('/').next().filter(|scope| *scope != "types"),
            None => name.rsplit('/').find(|part| !is_version(part)),
        };
        self.dependencies.extend([name].into_iter().chain(short).map(dependency_key));
    }

    /// Finds the tables of dependencies wherever they stand, as under `target` or `tool.poetry`.
    fn read_tables(&mut self, tree: &Value) {
        for (key, value) in tree.as_object().into_iter().flatten() {
            if key.to_lowercase().ends_with("dependencies")
                || ["require", "require-dev", "dependency-groups"].contains(&key.as_str())
            {
                let groups = value.as_object().into_iter().flatten();
                groups
                    .clone()
                    .filter(|(_, it)| !it.is_array())
                    .for_each(|(name, _)| self.depend_on(name));
                let lists = groups.map(|(_, list)| list).chain([value]).filter_map(Value::as_array);
                lists
                    .flatten()
                    .filter_map(Value::as_str)
                    .for_each(|it| self.depend_on(requirement(it)));
            } else if key != "scripts" {
                self.read_tables(value);
            }
        }
    }

    fn read_rules(&mut self, text: &str, kind: TieKind) {
        let (mut open, mut assigned, mut is_computed) = (Vec::new(), Vec::new(), false);
        for line in text.lines().filter(|line| !line.trim().is_empty() && !line.starts_with('#')) {
            if line.starts_with('\t') || kind == TieKind::JustRecipe && line.starts_with(' ') {
                for name in &open {
                    self.commands.entry(String::clone(name)).or_default().push_str(line.trim());
                }
                continue;
            }
            open.clear();
            let words = Vec::from_iter(line.split_whitespace());
            let (head, needs) = line.split_once(':').unwrap_or((line, "="));
            let is_rule = !needs.trim_start_matches(':').starts_with('=');
            match (kind, words[0]) {
                (TieKind::MakeTarget, "include" | "-include" | "sinclude")
                | (TieKind::JustRecipe, "import" | "import?") => {
                    self.includes
                        .extend(words[1..].iter().map(|it| it.trim_matches(['"', '\'']).into()));
                }
                (TieKind::JustRecipe, "alias" | "mod") => {
                    open.extend(words.get(1).map(|it| it.to_string()))
                }
                (TieKind::JustRecipe, first) if is_rule && !first.starts_with('[') => {
                    open.extend(first.trim_start_matches('@').split(':').next().map(str::to_owned));
                }
                (TieKind::MakeTarget, first)
                    if is_rule && !head.contains('=') && first != ".PHONY:" =>
                {
                    is_computed |= head.contains('$');
                    let patterns =
                        head.split_whitespace().filter(|it| it.contains('%') && *it != "%");
                    self.perhaps.extend(patterns.map(str::to_owned));
                    open.extend(
                        head.split_whitespace()
                            .filter(|it| !it.starts_with('.'))
                            .map(str::to_owned),
                    );
                }
                _ => assigned.extend(words.into_iter().map(str::to_owned)),
            }
            for name in &open {
                self.commands.entry(name.clone()).or_default().push_str(needs.trim());
            }
        }
        if is_computed {
            self.perhaps.extend(assigned);
        }
    }

    fn declares(&self, kind: TieKind, name: &str) -> bool {
        match kind {
            TieKind::Dependency => self.dependencies.contains(&dependency_key(name)),
            _ => self.commands.contains_key(name),
        }
    }

    fn may_make(&self, name: &str) -> bool {
        self.includes.iter().any(|file| file.contains(['$', '*']))
            || self.perhaps.iter().any(|word| match word.split_once('%') {
                Some((start, end)) => name.starts_with(start) && name.ends_with(end),
                None => word == name,
            })
    }
}

/// The package that one line of `go.mod`, a `Gemfile` or `requirements.txt` names.
fn listed_in<'a>(file: &str, line: &'a str) -> Option<&'a str> {
    let line = line.trim();
    match file {
        "go.mod" => {
            let mut words = line.trim_start_matches("require ").split_whitespace();
            words.next().filter(|_| words.next().is_some_and(|version| version.starts_with('v')))
        }
        "gemfile" => line.strip_prefix("gem ")?.split(['"', '\'']).nth(1),
        _ => line.starts_with(char::is_alphanumeric).then(|| requirement(line)),
    }
}

fn requirement(text: &str) -> &str {
    text.split(|c: char| !c.is_alphanumeric() && !"-_.".contains(c)).next().unwrap_or_default()
}

/// A manifest, or whether it is `Gone` or `Unchecked`.
type Reading = Result<Arc<Manifest>, SourceState>;

/// The manifests that a process has read. Each is looked at once in a transaction, and parsed only
/// if it has changed.
#[derive(Default)]
pub(super) struct Manifests {
    transaction: u64,
    read: HashMap<OsString, (u64, Option<FileStamp>, Reading)>,
}

impl Manifests {
    pub fn at(&mut self, transaction: u64) -> &mut Self {
        self.transaction = transaction;
        self
    }

    /// Whether the manifest at `file` still declares what `tie` names.
    pub fn state_of(&mut self, file: &Path, tie: &Tie) -> SourceState {
        let all = match self.with_includes(file, tie.kind) {
            Ok(all) => all,
            Err(state) => return state,
        };
        if all.iter().any(|manifest| manifest.declares(tie.kind, &tie.name)) {
            SourceState::Same
        } else if all.iter().any(|manifest| manifest.may_make(&tie.name)) {
            SourceState::Unchecked
        } else {
            SourceState::Gone
        }
    }

    pub fn declares(&mut self, file: &Path, kind: TieKind, name: &str) -> bool {
        self.with_includes(file, kind).is_ok_and(|all| all.iter().any(|it| it.declares(kind, name)))
    }

    /// Its commands, and those of the files that it includes.
    pub fn commands(&mut self, file: &Path, kind: TieKind) -> BTreeMap<String, String> {
        let all = self.with_includes(file, kind).unwrap_or_default();
        all.iter().flat_map(|manifest| manifest.commands.clone()).collect()
    }

    fn with_includes(
        &mut self,
        file: &Path,
        kind: TieKind,
    ) -> Result<Vec<Arc<Manifest>>, SourceState> {
        let (mut all, mut next) = (vec![self.read(file, kind)?], 0);
        while let Some(manifest) = all.get(next).cloned().filter(|_| all.len() < MAX_INCLUDES) {
            for included in manifest.includes.iter().take(MAX_INCLUDES) {
                match self.read(&file.with_file_name(included), kind) {
                    Err(SourceState::Gone) => {}
                    reading => all.push(reading?),
                }
            }
            next += 1;
        }
        Ok(all)
    }

    fn read(&mut self, file: &Path, kind: TieKind) -> Reading {
        let known = self.read.get_mut(file.as_os_str());
        if let Some((_, _, reading)) = known.as_ref().filter(|it| it.0 == self.transaction) {
            return reading.clone();
        }
        let stamp = file.metadata().ok().map(|it| FileStamp::of(&it)).filter(FileStamp::is_settled);
        if let Some((transaction, _, reading)) = known.filter(|it| stamp.is_some() && it.1 == stamp)
        {
            *transaction = self.transaction;
            return reading.clone();
        }
        let reading = match read_at_most(file, MAX_MEGABYTES).map_err(|error| error.kind()) {
            Ok(bytes) => Manifest::parse(file, kind, &Contents::new(bytes).text())
                .map(Arc::new)
                .ok_or(SourceState::Unchecked),
            Err(ErrorKind::NotFound | ErrorKind::NotADirectory) => Err(SourceState::Gone),
            Err(_) => Err(SourceState::Unchecked),
        };
        if self.read.len() >= MAX_REMEMBERED {
            self.read.clear();
        }
        self.read.insert(file.into(), (self.transaction, stamp, reading.clone()));
        reading
    }
}
