//! The rule and memory files on this machine. It looks only where tools keep them, and reads none.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use serde::Serialize;
use ts_rs::TS;

use crate::import::project_kept_in;

/// Below the home folder: the tool, the path, and whether it holds rules.
const USER_LEVEL: &[(&str, &str, bool)] = &[
    ("Claude Code", ".claude/CLAUDE.md", true),
    ("Claude Code", ".claude/rules", true),
    ("Codex", ".codex/AGENTS.md", true),
    ("Gemini CLI", ".gemini/GEMINI.md", true),
    ("Windsurf", ".codeium/windsurf/memories/global_rules.md", true),
    ("opencode", ".config/opencode/AGENTS.md", true),
    ("Kiro", ".kiro/steering", true),
    ("Cline", "Documents/Cline/Rules", true),
    ("OpenClaw", ".openclaw/workspace/MEMORY.md", false),
    ("OpenClaw", ".openclaw/workspace/memory", false),
    ("Wolffish", ".wolffish/workspace/brain/hippocampus", false),
    ("Basic Memory", "basic-memory", false),
    ("MCP memory", ".aim/memory.jsonl", false),
];
const IN_PROJECT: &[(&str, &str, bool)] = &[
    ("AGENTS.md", "AGENTS.md", true),
    ("Claude Code", "CLAUDE.md", true),
    ("Claude Code", "CLAUDE.local.md", true),
    ("Claude Code", ".claude/CLAUDE.md", true),
    ("Claude Code", ".claude/rules", true),
    ("Claude Code", ".claude/memory", false),
    ("Gemini CLI", "GEMINI.md", true),
    ("Copilot", ".github/copilot-instructions.md", true),
    ("Copilot", ".github/instructions", true),
    ("Cursor", ".cursor/rules", true),
    ("Cursor", ".cursorrules", true),
    ("Windsurf", ".windsurf/rules", true),
    ("Windsurf", ".windsurfrules", true),
    ("Kiro", ".kiro/steering", true),
    ("Junie", ".junie/guidelines.md", true),
    ("Junie", ".junie/AGENTS.md", true),
    ("Cline", ".clinerules", true),
    ("Cline", "memory-bank", false),
    ("MCP memory", ".aim/memory.jsonl", false),
    ("MCP memory", ".cursor/memory.json", false),
];
/// Where people keep their checkouts, below the home folder.
const CODE_FOLDERS: &str = "code dev developer git github projects repos source src work workspace";
/// Below the home folder, with a folder for each project.
const PER_PROJECT: [(&str, &str); 2] =
    [("Claude Code", ".claude/projects"), ("Gemini CLI", ".gemini/tmp")];
const MAX_FOUND: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct FoundFile {
    /// A file or a folder.
    pub path: String,
    /// The same, with `~` for the home folder.
    pub short_path: String,
    pub tool: String,
    pub holds_rules: bool,
    /// The name of its project's folder. Nothing, for a user-level file.
    pub project: Option<String>,
}

/// What is in `home`, and in the checkouts there and at `known_projects`. User-level files lead.
pub fn found_files(home: &Path, known_projects: &[PathBuf]) -> Vec<FoundFile> {
    let mut found = Vec::new();
    let mut seen = HashSet::new();
    let mut offer = |tool: &str, path: PathBuf, holds_rules, project: Option<&Path>| {
        let Ok(real) = vouchsafe_platform::real_path(&path) else { return };
        if has_content(&real) && seen.insert(real) {
            let short = path.strip_prefix(home).map_or(path.clone(), |it| Path::new("~").join(it));
            found.push(FoundFile {
                path: path.display().to_string(),
                short_path: short.display().to_string(),
                tool: tool.to_owned(),
                holds_rules,
                project: project.and_then(Path::file_name).map(|it| it.to_string_lossy().into()),
            });
        }
    };
    for (tool, path, holds_rules) in USER_LEVEL {
        offer(tool, home.join(path), *holds_rules, None);
    }
    let mut projects = BTreeSet::from_iter(known_projects.iter().cloned().chain(checkouts(home)));
    for (tool, store) in PER_PROJECT {
        for kept in folders_in(&home.join(store)) {
            let project = project_kept_in(&kept);
            let shown = Some(project.as_deref().unwrap_or(&kept)).filter(|it| *it != home);
            offer(tool, kept.join("memory"), false, shown);
            projects.extend(project.filter(|project| project != home));
        }
    }
    for project in &projects {
        for (tool, path, holds_rules) in IN_PROJECT {
            offer(tool, project.join(path), *holds_rules, Some(project));
        }
    }
    found.sort_by(|one, other| one.project.cmp(&other.project));
    found.truncate(MAX_FOUND);
    found
}

/// The folders under `home` in which tools keep rules and memories.
pub(crate) fn tool_folders(home: &Path) -> Vec<PathBuf> {
    let own =
        USER_LEVEL.iter().filter(|(_, path, _)| path.starts_with('.')).map(|it| home.join(it.1));
    let own =
        own.filter_map(
            |path| if path.is_file() { path.parent().map(Path::to_owned) } else { Some(path) },
        );
    let kept = PER_PROJECT.into_iter().flat_map(|(_, store)| folders_in(&home.join(store)));
    own.chain(kept.map(|kept| kept.join("memory"))).filter(|folder| folder.is_dir()).collect()
}

fn checkouts(home: &Path) -> impl Iterator<Item = PathBuf> {
    let name =
        |folder: &PathBuf| folder.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let holds_code = |folder: &&PathBuf| CODE_FOLDERS.split(' ').any(|it| it == name(folder));
    let is_checkout = |folder: &PathBuf| folder.join(".git").exists();
    let mut folders = folders_in(home);
    folders.retain(|folder| !name(folder).starts_with('.'));
    let below: Vec<_> = folders.iter().filter(holds_code).flat_map(|it| folders_in(it)).collect();
    // Many group their checkouts by owner.
    let grouped = below.iter().filter(|it| !is_checkout(it)).flat_map(|it| folders_in(it));
    let grouped: Vec<_> = grouped.collect();
    folders.into_iter().chain(below).chain(grouped).filter(is_checkout)
}

fn folders_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut folders: Vec<_> = entries.map(|entry| entry.path()).filter(|it| it.is_dir()).collect();
    folders.sort();
    folders
}

fn has_content(path: &Path) -> bool {
    match fs::read_dir(path) {
        Ok(mut entries) => entries.next().is_some(),
        Err(_) => path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0),
    }
}
