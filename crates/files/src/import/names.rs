//! What the name of a file or a field says.

use std::path::Path;

const RULE_FILES: &str = ".cursorrules .windsurfrules .clinerules .rules .roorules global_rules.md";
pub const RULE_STEMS: &str = "claude agents agent gemini copilot-instructions";
const AGENT_FOLDERS: &str = ".claude .cursor .windsurf .roo .continue cline .amazonq .augment .trae \
    .kilocode .aiassistant .agent .junie";
/// Under the home folder, these hold what applies everywhere, even if they are kept in git.
pub const USER_LEVEL: &str = ".aim .claude .cline .codeium .codex .config .continue .copilot .cursor \
    .gemini .junie .kiro .openclaw .roo .windsurf .wolffish";
/// Squashed. Tools keep notes in these.
const MEMORY_FOLDERS: &str = "memory memories memorybank clinedocs knowledge";
pub const MARKDOWN_EXTENSIONS: &str = "md mdc markdown mdx";

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// The name up to its first dot, in lower case.
pub fn stem(path: &Path) -> String {
    file_name(path).split('.').next().unwrap_or_default().to_lowercase()
}

pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A field's name however it is spelt: `created_at`, `createdAt` and `Created At` are one.
pub fn squashed(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Whether `word` is one of a list of words parted by spaces.
pub fn is_among(word: &str, list: &str) -> bool {
    list.split_ascii_whitespace().any(|listed| listed == word)
}

pub fn has_markdown_extension(path: &Path) -> bool {
    is_among(&extension(path), MARKDOWN_EXTENSIONS)
}

/// Whether some agent loads a file of this name, in this folder, as its rules.
pub fn has_rule_name(path: &Path) -> bool {
    let lower = |path: &Path| file_name(path).to_lowercase();
    let (name, is_markdown) = (lower(path), has_markdown_extension(path));
    let in_rule_folder = path.ancestors().skip(1).any(|folder| match lower(folder).as_str() {
        "rules" => is_among(&lower(folder_of(folder)), AGENT_FOLDERS),
        "steering" => lower(folder_of(folder)) == ".kiro",
        ".junie" => stem(path) == "guidelines",
        name => name == ".clinerules",
    });
    is_among(&name, RULE_FILES)
        || name.ends_with(".mdc")
        || name.ends_with(".instructions.md")
        || (is_markdown && is_among(&stem(path), RULE_STEMS))
        || (in_rule_folder && (is_markdown || extension(path) == "txt"))
}

/// The folder of its repository that a rule file is limited to, as `web/**`.
pub fn governed_glob(path: &Path) -> Option<String> {
    let root = path.ancestors().skip(1).find(|folder| folder.join(".git").exists())?;
    let below = folder_of(path).strip_prefix(root).ok()?;
    let parts: Vec<_> = below.iter().map(|part| part.to_string_lossy()).collect();
    // Those in `web/.cursor/rules` are for `web`. Outside such a folder, no agent loads their kind.
    let agents_folder = parts.iter().position(|part| part.starts_with('.'));
    let needs_one = [".mdc", ".instructions.md"].iter().any(|it| file_name(path).ends_with(it));
    let parts = &parts[..agents_folder.unwrap_or(if needs_one { 0 } else { parts.len() })];
    let is_nested = !parts.is_empty() && !is_among(&file_name(root), USER_LEVEL);
    is_nested.then(|| format!("{}/**", parts.join("/")))
}

/// Whether an agent loads this file by itself, as its rules or as its memory. An export is neither.
pub fn is_loaded_by_agents(path: &Path) -> bool {
    let folder = file_name(folder_of(path));
    let is_memory = match has_markdown_extension(path) {
        true => {
            is_among(&file_name(path), "MEMORY.md USER.md")
                || is_among(&squashed(&folder), MEMORY_FOLDERS) && stem(path) != "readme"
        }
        false => {
            is_among(&extension(path), "json jsonl")
                && stem(path) == "memory"
                && folder.starts_with('.')
        }
    };
    !file_name(path).starts_with("._") && (is_memory || has_rule_name(path))
}

/// A file as facts cite it: from the root of its checkout, or else by its name.
pub fn cited_path(path: &Path) -> String {
    let home = std::env::home_dir();
    let root = path.ancestors().skip(1).find(|folder| folder.join(".git").exists());
    let root = root
        .filter(|root| Some(*root) != home.as_deref() && !is_among(&file_name(root), USER_LEVEL));
    let below = root.and_then(|root| folder_of(path).strip_prefix(root).ok());
    let mut parts =
        Vec::from_iter(below.into_iter().flatten().map(|part| part.to_string_lossy().into_owned()));
    parts.push(file_name(path));
    parts.join("/")
}
