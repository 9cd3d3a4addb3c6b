//! Claude Code's auto-memory: topic files, and the `MEMORY.md` that indexes them.

use std::path::Path;

use vouchsafe_core::crdt::MemoryType;

use crate::import::decode::Survey;
use crate::import::markdown::FrontMatter;
use crate::import::reader::Reader;
use crate::import::{Format, Include, folder_of, format, stem};

/// The type of a topic file.
pub fn type_of(front: &FrontMatter) -> Option<MemoryType> {
    front.get("name").or(front.get("description"))?;
    match front.get("type")?.to_lowercase().as_str() {
        "user" => Some(MemoryType::UserFact),
        "feedback" => Some(MemoryType::Preference),
        "project" | "reference" => Some(MemoryType::ProjectLearnedFact),
        _ => None,
    }
}

pub fn is_index_or_beside_one(path: &Path, body: &str) -> bool {
    let is_claudes = path.ancestors().any(|folder| folder.ends_with(".claude"));
    let is_index = stem(path) == "memory";
    (is_claudes && (is_index || folder_of(path).ends_with("memory")))
        || (is_index && body.lines().any(|line| index_entry(line).is_some()))
}

pub fn description_in_place_of_body(reader: &Reader, front: &FrontMatter) -> Option<String> {
    let is_empty = reader.format == Format::ClaudeMemory && front.body.trim().is_empty();
    front.get("description").filter(|_| is_empty).map(str::to_owned)
}

/// An index line gives way to its file. Without that file, its summary is all that there is.
pub fn follow_index(reader: &Reader, number: usize, line: String) -> String {
    let entry = index_entry(&line).filter(|_| stem(&reader.path) == "memory");
    let Some([title, target, summary]) = entry else { return line };
    let include = Include { line: number, target: target.replace("%20", " ") };
    let readable = include.resolve(reader.source).ok().flatten().filter(|topic| {
        topic.with_bytes(|bytes| Survey::of(bytes, None)).is_ok_and(|it| !it.head.trim().is_empty())
    });
    if let Some(topic) = readable {
        reader.read_later(topic);
        return String::new();
    }
    let indent = &line[..line.len() - line.trim_start().len()];
    match summary {
        "" => line.clone(),
        _ if format::has_markdown_extension(Path::new(title)) => format!("{indent}- {summary}"),
        _ => format!("{indent}- {title} — {summary}"),
    }
}

/// The parts of `- [title](file.md) — summary`.
fn index_entry(line: &str) -> Option<[&str; 3]> {
    let item = line.trim_start().strip_prefix(['-', '*', '+'])?.trim_start();
    let (title, rest) = item.trim_start_matches('*').strip_prefix('[')?.split_once("](")?;
    let (target, summary) = rest.split_once(')')?;
    let summary = summary.trim_start_matches('*').trim_start_matches([' ', '—', '–', '-', ':']);
    let is_local = format::has_markdown_extension(Path::new(target)) && !target.contains("://");
    is_local.then_some([title, target, summary.trim_end()])
}
