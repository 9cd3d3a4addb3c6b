//! Tells conversations, and the folders in which clients keep them, from what holds facts.

use std::path::Path;

use super::lists::rows::is_speaker;
use super::markdown::Fences;
use super::names::{file_name, folder_of, is_among};

const CLIENT_FOLDERS: &str = ".claude .codex .gemini .cursor .copilot .kiro .junie";
/// What a client installs or copies there is not its owner's, whatever it is named.
const BORROWED: &str = "plugins extensions skills cache marketplaces vendor_imports \
    file-history snapshot tool-results subagents .tmp";
/// In a client's folder, these hold nothing that its owner wrote as a note.
const STORES: &str = "projects sessions archived_sessions tmp chats session-state";

/// Whether a folder is a client's own, a store within it, or a data export.
/// Only rules and memories are read there.
pub fn is_a_clients(folder: &Path) -> bool {
    let (name, has) = (file_name(folder), |name: &str| folder.join(name).exists());
    let is_in_one = is_among(&file_name(folder_of(folder)), CLIENT_FOLDERS);
    let is_copy = (has("projects") || has("sessions")) && has("history.jsonl")
        || has("sessions") && has("config.toml")
        || has(".project_root")
        || ["opencode.db", "conversations.json", "conversations-000.json"].into_iter().any(has);
    // Claude Code's name for a project's folder is its path, with dashes.
    let is_of_a_project = name.starts_with('-') && file_name(folder_of(folder)) == "projects";
    is_among(&name, CLIENT_FOLDERS)
        || is_in_one && is_among(&name, STORES)
        || is_among(&name, "workspaceStorage globalStorage")
        || is_copy
        || is_of_a_project
}

/// Whether a folder lies in a client's store, however deep.
pub fn is_in_a_store(folder: &Path) -> bool {
    let is_store =
        |above: &Path| !is_among(&file_name(above), CLIENT_FOLDERS) && is_a_clients(above);
    folder.ancestors().any(is_store)
}

pub fn is_borrowed(folder: &Path) -> bool {
    is_among(&file_name(folder), BORROWED)
}

/// Whether a text is a chat that was saved or pasted: `User: …`, `## Assistant`, `You said:`.
pub fn is_saved_chat(text: &str) -> bool {
    const LINES_BEFORE_THE_FIRST: usize = 12;
    let mut fences = Fences::default();
    let lines = text.lines().filter(|line| !fences.pass(line) && !line.trim().is_empty());
    let mut speakers = (0..).zip(lines).filter_map(|(at, line)| Some((at, speaker_of(line)?)));
    let is_person = |who: &str| is_among(who, "user human you me");
    if !speakers.next().is_some_and(|(at, who)| at < LINES_BEFORE_THE_FIRST && is_person(&who)) {
        return false;
    }
    // A note may have a section on a user, and one on a model.
    let (people, others): (Vec<_>, Vec<_>) = speakers.map(|it| it.1).partition(|it| is_person(it));
    others.iter().any(|who| !people.is_empty() || is_among(who, "assistant chatgpt"))
}

fn speaker_of(line: &str) -> Option<String> {
    let is_set_apart = line.starts_with(['#', '*', '_']) && !line.starts_with("* ");
    let label = line.split_once(':').map(|(label, _)| label).or(is_set_apart.then_some(line))?;
    let who = label.trim_matches(['#', '*', '_', ' ']).trim_end_matches(" said").to_lowercase();
    (is_speaker(&who) || is_among(&who, "you me gemini copilot cursor")).then_some(who)
}
