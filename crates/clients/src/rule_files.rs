//! The rule files that each client puts before its model by itself, so that no hook repeats them.
//! In doubt a file counts as not loaded: a rule said twice does less harm than one not said.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use vouchsafe_core::agent::RuleFile;
use vouchsafe_platform::read_at_most;

use crate::catalogue::{claude_folder, codex_folder, gemini_folder};
use crate::file::ConfigFile;
use crate::format::Dialect;
use crate::{ClientId, Machine};

const MAX_FILES: usize = 200;
const MAX_FILE_MEGABYTES: u64 = 1;
/// Of includes, and of folders of rules.
const MAX_DEPTH: usize = 4;
const CLAUDES_MEMORY_LINES: usize = 200;
const CLAUDES_MEMORY_BYTES: usize = 25_000;
/// The first version that was seen to fall back on `AGENTS.md`.
const CLAUDE_WITH_AGENTS_MD: [u32; 3] = [2, 1, 358];
const CLAUDES_BARE_SUBAGENTS: [&str; 2] = ["Explore", "Plan"];
/// For all of a project's files together.
const CODEXS_BYTES: usize = 32 << 10;

/// Where a client is at work.
pub(crate) struct Loading<'a> {
    pub machine: &'a Machine,
    pub folder: &'a Path,
    /// The files of a tool call. Some clients load the rules beside them.
    pub touched: &'a [PathBuf],
    /// The kind of subagent, if it is one.
    pub subagent: Option<&'a str>,
    pub transcript: Option<&'a Path>,
}

#[derive(Default)]
pub(crate) struct Files(Vec<RuleFile>);

pub(crate) fn claude_code(at: &Loading, files: &mut Files) {
    let project = at.machine.path_in("CLAUDE_PROJECT_DIR").unwrap_or_else(|| at.folder.into());
    let (own, home) = (claude_folder(at.machine), &at.machine.home);
    let root = root_of(&project);
    let is_bare = at.subagent.is_some_and(|kind| CLAUDES_BARE_SUBAGENTS.contains(&kind));
    let above = Vec::from_iter(project.ancestors().filter(|_| !is_bare));
    let folders = [above, at.folders_of_touched(&project)].concat();
    let named = |names: &[&str]| {
        let paths = folders.iter().flat_map(|folder| names.iter().map(|name| folder.join(name)));
        Vec::from_iter(paths.filter(|path| !path.starts_with(&own) && path.is_file()))
    };
    let mut found = named(&["CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"]);
    if found.is_empty() && claudes_version(at.machine) >= CLAUDE_WITH_AGENTS_MD.into() {
        found = named(&["AGENTS.md"]);
    }
    // It includes a file from outside the project only once the user has agreed.
    found.iter().for_each(|file| files.add_with_includes(file, &root, home, MAX_DEPTH));

    // A rule for some paths comes when such a file is read, which a new file never is.
    let is_reading = at.touched.iter().any(|path| path.is_file());
    let is_loaded = |text: &str| is_reading || front_matter(text, "paths").is_none();
    for folder in &folders {
        files.add_folder(&folder.join(".claude/rules"), "md", &is_loaded, MAX_DEPTH);
    }
    if !is_bare {
        files.add_with_includes(&own.join("CLAUDE.md"), Path::new(""), home, MAX_DEPTH);
        files.add_folder(&own.join("rules"), "md", &is_loaded, MAX_DEPTH);
    }
    if at.subagent.is_none() && !at.is_set("CLAUDE_CODE_DISABLE_AUTO_MEMORY") {
        let name = root.to_string_lossy().replace(|c: char| !c.is_ascii_alphanumeric(), "-");
        files.add_start(&own.join("projects").join(name).join("memory/MEMORY.md"), |text| {
            let lines = text.split_inclusive('\n').take(CLAUDES_MEMORY_LINES);
            lines.map(str::len).sum::<usize>().min(CLAUDES_MEMORY_BYTES)
        });
    }
}

/// From `claude-code_2-1-358_harness`. Empty if it does not say.
fn claudes_version(machine: &Machine) -> Vec<u32> {
    let mark = machine.variables.get(OsStr::new("AI_AGENT")).and_then(|mark| mark.to_str());
    let version = mark.and_then(|mark| mark.strip_prefix("claude-code_")).unwrap_or_default();
    version.split(['-', '_']).map_while(|part| part.parse().ok()).collect()
}

pub(crate) fn codex(at: &Loading, files: &mut Files) {
    let file_in = |folder: &Path| {
        let paths = ["AGENTS.override.md", "AGENTS.md"].map(|name| folder.join(name));
        paths.into_iter().find(|path| path.is_file())
    };
    file_in(&codex_folder(at.machine)).iter().for_each(|file| files.add(file));
    let mut room = CODEXS_BYTES;
    for file in at.folders_to_root().into_iter().rev().filter_map(file_in) {
        files.add_start(&file, |text| {
            let taken = text.len().min(room);
            room -= taken;
            taken
        });
    }
}

pub(crate) fn gemini(at: &Loading, files: &mut Files) {
    let (own, root, home) = (gemini_folder(at.machine), root_of(at.folder), &at.machine.home);
    let names_in = |folder: &PathBuf| {
        let file = ConfigFile::read(&folder.join("settings.json")).ok()?;
        let settings = Dialect::Comments.parse(file.text()).ok()?.to_serde_value()?;
        let names = &settings["context"]["fileName"];
        let one = names.as_str().map(|name| vec![name.to_owned()]);
        one.or_else(|| serde_json::from_value(names.clone()).ok())
    };
    let names = [at.folder.join(".gemini"), own.clone()].iter().find_map(names_in);
    let folders = [at.folders_to_root(), at.folders_of_touched(at.folder)].concat();
    for name in names.unwrap_or_else(|| vec!["GEMINI.md".into()]) {
        files.add_with_includes(&own.join(&name), &own, home, MAX_DEPTH);
        for folder in &folders {
            files.add_with_includes(&folder.join(&name), &root, home, MAX_DEPTH);
        }
    }
    // Its own notes on the project lie beside the folder of its conversations.
    if let Some(project) = at.transcript.and_then(|file| file.ancestors().nth(2)) {
        files.add(&project.join("memory/MEMORY.md"));
    }
}

pub(crate) fn opencode(at: &Loading, files: &mut Files) {
    let switches = ["OPENCODE_DISABLE_CLAUDE_CODE", "OPENCODE_DISABLE_CLAUDE_CODE_PROMPT"];
    let kinds = if switches.iter().any(|it| at.is_set(it)) { 1 } else { 2 };
    let own = at.machine.xdg_config().join("opencode/AGENTS.md");
    let users = [own, at.machine.home.join(".claude/CLAUDE.md")];
    users[..kinds].iter().find(|path| path.is_file()).into_iter().for_each(|it| files.add(it));
    // The first name that is found at all is the only one that counts.
    let mut add_first_found = |folders: &[&Path]| {
        let named = |name: &&str| {
            Vec::from_iter(folders.iter().map(|it| it.join(name)).filter(|it| it.is_file()))
        };
        let found = ["AGENTS.md", "CLAUDE.md"][..kinds].iter().map(named).find(|it| !it.is_empty());
        found.iter().flatten().for_each(|file| files.add(file));
    };
    add_first_found(&at.folders_to_root());
    at.folders_of_touched(at.folder).into_iter().for_each(|folder| add_first_found(&[folder]));
}

pub(crate) fn cursor(at: &Loading, files: &mut Files) {
    files.add(&at.folder.join("AGENTS.md"));
    let is_loaded = |text: &str| front_matter(text, "alwaysApply") == Some("true");
    files.add_folder(&at.folder.join(".cursor/rules"), "mdc", &is_loaded, MAX_DEPTH);
}

impl<'a> Loading<'a> {
    pub fn by(&self, client: ClientId) -> Vec<RuleFile> {
        let mut files = Files::default();
        (client.descriptor().rule_files)(self, &mut files);
        files.0
    }

    /// The working folder, and those above it within its checkout.
    fn folders_to_root(&self) -> Vec<&'a Path> {
        let root = root_of(self.folder);
        self.folder.ancestors().take_while(|folder| folder.starts_with(&root)).collect()
    }

    /// The folders below `top` that hold the touched files.
    fn folders_of_touched(&self, top: &Path) -> Vec<&'a Path> {
        let existing = self.touched.iter().take(MAX_FILES).filter(|path| path.is_file());
        let above = existing.flat_map(|path| path.ancestors().skip(1));
        let mut folders = Vec::from_iter(above.filter(|it| it.starts_with(top) && *it != top));
        folders.sort();
        folders.dedup();
        folders
    }

    fn is_set(&self, variable: &str) -> bool {
        self.machine.variables.get(OsStr::new(variable)).is_some_and(|it| it == "1" || it == "true")
    }
}

impl Files {
    fn add(&mut self, path: &Path) {
        self.add_start(path, str::len);
    }

    /// As many bytes of a file as `length` says, if it exists and is not here yet.
    fn add_start(&mut self, path: &Path, length: impl FnOnce(&str) -> usize) {
        let Ok(path) = vouchsafe_platform::real_path(path) else { return };
        if self.0.len() < MAX_FILES
            && !self.0.iter().any(|file| file.path == path)
            && let Ok(bytes) = read_at_most(&path, MAX_FILE_MEGABYTES)
        {
            let mut text = String::from_utf8_lossy(&bytes).into_owned();
            let length = text.floor_char_boundary(length(&text));
            let is_whole = length == text.len();
            text.truncate(length);
            self.0.extend((length > 0).then_some(RuleFile { path, text, is_whole }));
        }
    }

    /// With the files that it names as `@path` outside code, as long as they lie `within`.
    fn add_with_includes(&mut self, path: &Path, within: &Path, home: &Path, depth: usize) {
        let before = self.0.len();
        self.add(path);
        let Some(file) = self.0.get(before).filter(|_| depth > 0) else { return };
        let words = file.text.split('`').step_by(2).flat_map(str::split_whitespace);
        let targets = words.filter_map(|word| word.strip_prefix('@')).take(MAX_FILES);
        let targets = targets.map(|target| match target.strip_prefix("~/") {
            Some(below) => home.join(below),
            None => path.with_file_name("").join(target),
        });
        let bounds = vouchsafe_platform::real_path(within).unwrap_or_else(|_| within.into());
        let is_within = |it: &PathBuf| {
            vouchsafe_platform::real_path(it).is_ok_and(|it| it.starts_with(&bounds))
        };
        for target in Vec::from_iter(targets.filter(is_within)) {
            self.add_with_includes(&target, within, home, depth - 1);
        }
    }

    fn add_folder(
        &mut self,
        folder: &Path,
        kind: &str,
        wanted: &impl Fn(&str) -> bool,
        depth: usize,
    ) {
        for path in folder.read_dir().into_iter().flatten().flatten().take(MAX_FILES) {
            let path = path.path();
            if path.extension().is_some_and(|extension| extension == kind) {
                self.add_start(&path, |text| if wanted(text) { text.len() } else { 0 });
            } else if depth > 0 {
                self.add_folder(&path, kind, wanted, depth - 1);
            }
        }
    }
}

/// The top of the checkout that holds `folder`, or else the folder itself.
fn root_of(folder: &Path) -> PathBuf {
    folder.ancestors().find(|above| above.join(".git").exists()).unwrap_or(folder).into()
}

/// The rest of the line that sets `key` in a file's front matter.
fn front_matter<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    let mut lines = text.trim_start_matches('\u{feff}').lines().map(str::trim_end);
    lines.next().filter(|first| *first == "---")?;
    let mut matter = lines.take_while(|line| *line != "---");
    matter.find_map(|line| Some(line.strip_prefix(key)?.strip_prefix(':')?.trim()))
}
