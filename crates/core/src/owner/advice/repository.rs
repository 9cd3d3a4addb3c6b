//! What a checkout states by itself: its README, and the tools and packages in its manifests.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use vouchsafe_platform::lock;

use super::wording::Words;

const MAX_FILE_BYTES: u64 = 256 << 10;
/// Long enough for one list or batch to share a reading.
const KEPT_FOR: Duration = Duration::from_secs(5);
/// Fewer words could match by chance.
const LEAST_QUOTED_WORDS: usize = 5;
const PROSE: &str = "README.md README.rst README CONTRIBUTING.md";
const MANIFESTS: &str = "package.json Cargo.toml pyproject.toml requirements.txt go.mod Gemfile";
/// A file, and the tools that it gives away.
const TELLTALES: &[(&str, &str)] = &[
    ("Cargo.toml", "rust cargo"),
    ("Dockerfile", "docker"),
    ("Gemfile", "ruby bundler"),
    ("build.gradle", "gradle"),
    ("bun.lock", "bun"),
    ("go.mod", "golang"),
    ("package-lock.json", "npm"),
    ("package.json", "node nodejs"),
    ("pnpm-lock.yaml", "pnpm"),
    ("poetry.lock", "poetry"),
    ("pom.xml", "maven java"),
    ("pyproject.toml", "python"),
    ("requirements.txt", "python"),
    ("tsconfig.json", "typescript"),
    ("uv.lock", "uv"),
    ("yarn.lock", "yarn"),
];

type Readings = BTreeMap<PathBuf, (Instant, Arc<Repository>)>;
static READINGS: Mutex<Readings> = Mutex::new(BTreeMap::new());

pub struct Repository {
    prose: Vec<(&'static str, Words)>,
    tools: BTreeSet<String>,
}

impl Repository {
    pub fn at(folder: PathBuf) -> Arc<Self> {
        let mut readings = lock(&READINGS);
        readings.retain(|_, (at, _)| at.elapsed() < KEPT_FOR);
        let read = |folder: &PathBuf| (Instant::now(), Arc::new(Self::read(folder)));
        Arc::clone(&readings.entry(folder).or_insert_with_key(read).1)
    }

    fn read(folder: &Path) -> Self {
        let text = |name: &'static str| Some((name, head_of(&folder.join(name))?));
        let present = TELLTALES.iter().filter(|(file, _)| folder.join(file).exists());
        let mut tools: BTreeSet<_> =
            present.flat_map(|(_, tools)| tools.split(' ').map(str::to_owned)).collect();
        for (_, manifest) in MANIFESTS.split(' ').filter_map(text) {
            tools.extend(manifest.lines().filter_map(dependency));
        }
        let prose = PROSE.split(' ').filter_map(text).map(|(name, it)| (name, Words::of(&it)));
        Self { prose: prose.collect(), tools }
    }

    /// Whether the words stand in a file other than the one that they were imported from.
    pub fn quotes(&self, words: &Words, source: Option<&str>) -> bool {
        let source = source.and_then(|source| source.split('#').next());
        words.count() >= LEAST_QUOTED_WORDS
            && self.prose.iter().any(|(name, text)| source != Some(*name) && text.quotes(words))
    }

    /// Whether the words only say that the project uses something that a manifest names.
    pub fn declares(&self, words: &Words) -> bool {
        words.names_what_is_used() && words.each().any(|word| self.tools.contains(word))
    }
}

fn head_of(path: &Path) -> Option<String> {
    // Opening a pipe would wait for a writer.
    let file = path.is_file().then(|| File::open(path))?.ok()?;
    let mut bytes = Vec::new();
    file.take(MAX_FILE_BYTES).read_to_end(&mut bytes).ok()?;
    Some(String::from_utf8_lossy(&bytes).into_owned())
}

/// In every manifest a dependency's line is its name, and then its version.
fn dependency(line: &str) -> Option<String> {
    let line = line.trim().trim_start_matches("gem ").trim_start_matches(['"', '\'']);
    let (name, rest) = line.split_once(|c: char| !c.is_alphanumeric() && !"@/-_.".contains(c))?;
    let version = rest.trim_start_matches(|c| "\"':=<>~^,{ ".contains(c));
    let has_version = version.starts_with("version")
        || version.trim_start_matches('v').starts_with(|c: char| c.is_ascii_digit());
    let name = name.rsplit('/').next()?.to_lowercase();
    let is_setting = ["version", "edition", "resolver", "go", "core"].contains(&name.as_str());
    (has_version && !is_setting).then_some(name)
}
