//! Claude Code's auto-memory: topic files, and the `MEMORY.md` that indexes them.

use std::path::Path;

use vouchsafe_core::crdt::MemoryType;

use crate::import::markdown::{Fact, FrontMatter, Include};
use crate::import::names::{folder_of, has_markdown_extension, stem};
use crate::import::prose::note::Note;
use crate::import::reader::{Claim, Format, Reader, Reading, Sample};

pub const FORMAT: Format =
    Format { is_auto_memory: true, ..Format::new("claude_memory", claim, read) };

fn claim(Sample { path, front, .. }: &Sample) -> Option<Claim> {
    Claim::first_of([
        (Claim::Content, type_of(front).is_some()),
        (Claim::Place, is_index_or_beside_one(path, front.body)),
    ])
}

fn read(reader: &Reader) -> Reading {
    let mut note = Note::of(reader)?;
    note.title = note.front.get("name").map(str::to_owned);
    note.memory_type = type_of(&note.front).or(Some(MemoryType::ProjectLearnedFact));
    note.style.has_paragraphs = true;
    match note.front.get("description").filter(|_| note.front.body.trim().is_empty()) {
        Some(text) => {
            let fact =
                Fact { line: 1, prefix: String::new(), text: text.into(), headings: Vec::new() };
            reader.fact(note.found(fact))
        }
        None => note.read_with(|at, line| follow_index(reader, at, line), |fact| note.found(fact)),
    }
}

/// The type of a topic file.
fn type_of(front: &FrontMatter) -> Option<MemoryType> {
    front.get("name").or(front.get("description"))?;
    match front.get("type")?.to_lowercase().as_str() {
        "user" => Some(MemoryType::UserFact),
        "feedback" => Some(MemoryType::Preference),
        "project" | "reference" => Some(MemoryType::ProjectLearnedFact),
        _ => None,
    }
}

fn is_index_or_beside_one(path: &Path, body: &str) -> bool {
    let is_claudes = path.ancestors().any(|folder| folder.ends_with(".claude"));
    let is_index = stem(path) == "memory";
    (is_claudes && (is_index || folder_of(path).ends_with("memory")))
        || (is_index && body.lines().any(|line| index_entry(line).is_some()))
}

/// An index line gives way to its file. Without that file, its summary is all that there is.
fn follow_index(reader: &Reader, number: usize, line: String) -> String {
    let entry = index_entry(&line).filter(|_| stem(&reader.path) == "memory");
    let Some([title, target, summary]) = entry else { return line };
    let include = Include { line: number, target: target.replace("%20", " ") };
    if reader.include_if_readable(&include) {
        return String::new();
    }
    let indent = &line[..line.len() - line.trim_start().len()];
    match summary {
        "" => line.clone(),
        _ if has_markdown_extension(Path::new(title)) => format!("{indent}- {summary}"),
        _ => format!("{indent}- {title} — {summary}"),
    }
}

/// The parts of `- [title](file.md) — summary`.
fn index_entry(line: &str) -> Option<[&str; 3]> {
    let item = line.trim_start().strip_prefix(['-', '*', '+'])?.trim_start();
    let (title, rest) = item.trim_start_matches('*').strip_prefix('[')?.split_once("](")?;
    let (target, summary) = rest.split_once(')')?;
    let summary = summary.trim_start_matches('*').trim_start_matches([' ', '—', '–', '-', ':']);
    let is_local = has_markdown_extension(Path::new(target)) && !target.contains("://");
    is_local.then_some([title, target, summary.trim_end()])
}
