//! Tells which format a file has: by its content first, and its name second.

use std::path::Path;

use serde_json::{Map, Value};

use super::markdown::FrontMatter;
use super::{Refusal, Source, dates, extension, file_name, folder_of, jsonl};

pub enum Format {
    Rules,
    NativeJsonl,
}

/// What plain lists call their text.
const TEXT_COLUMNS: &[&str] =
    &["fact", "memory", "content", "text", "fact_text", "statement", "observation"];
const RULE_FILES: &[&str] = &[".cursorrules", ".windsurfrules", ".clinerules"];
const RULE_STEMS: &[&str] = &["claude", "agents", "agent", "gemini", "copilot-instructions"];
const AGENT_FOLDERS: &[&str] = &[".claude", ".cursor", ".windsurf", ".roo", ".continue"];

pub(super) fn recognise(source: &Source, text: &str) -> Result<Format, Refusal> {
    let path = &source.path;
    if let Some(format) = json_format(path, text) {
        return format.map_err(Refusal::OtherFormat);
    }
    let other = other_by_content(text).or_else(|| other_by_name(source, text));
    other.map_or(Ok(Format::Rules), |kind| Err(Refusal::OtherFormat(kind)))
}

pub fn has_markdown_extension(path: &Path) -> bool {
    matches!(extension(path).as_str(), "md" | "mdc" | "markdown" | "mdx")
}

/// Whether some agent loads a file of this name, in this folder, as its rules.
pub fn has_rule_name(path: &Path) -> bool {
    let name = file_name(path).to_lowercase();
    let stem = name.split('.').next().unwrap_or_default();
    let is_markdown = has_markdown_extension(path);
    let in_rule_folder = path.ancestors().skip(1).any(|folder| match file_name(folder).as_str() {
        "rules" => AGENT_FOLDERS.contains(&file_name(folder_of(folder)).as_str()),
        name => name == ".clinerules",
    });
    RULE_FILES.contains(&name.as_str())
        || name.ends_with(".mdc")
        || name.ends_with(".instructions.md")
        || (is_markdown && RULE_STEMS.contains(&stem))
        || (in_rule_folder && (is_markdown || extension(path) == "txt"))
}

/// `None` if the text is no kind of JSON.
fn json_format(path: &Path, text: &str) -> Option<Result<Format, &'static str>> {
    let named_jsonl = matches!(extension(path).as_str(), "jsonl" | "ndjson");
    let rows = || jsonl::rows(text).map(|(_, row)| row);
    let objects = || rows().filter_map(|row| serde_json::from_str::<Map<_, _>>(row).ok());
    let Some(first) = rows().next() else {
        return named_jsonl.then_some(Ok(Format::NativeJsonl));
    };
    let opens_with = |bracket, next: &[char]| {
        let rest = first.strip_prefix(bracket).map(str::trim_start);
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(next))
    };
    if opens_with('[', &['{', '"']) || first == "[]" || first.starts_with("[[[") {
        return Some(Err("A JSON array"));
    }
    if !named_jsonl && !opens_with('{', &['"', '}']) {
        return None;
    }
    if first != "{" && objects().any(|object| jsonl::is_native(&object)) {
        return Some(Ok(Format::NativeJsonl));
    }
    let is_graph = |object: Map<String, Value>| {
        object.contains_key("observations") || object.contains_key("relationType")
    };
    Some(if objects().any(is_graph) {
        Err("A server-memory graph")
    } else if first == "{" || (!named_jsonl && rows().nth(1).is_none()) {
        Err("A JSON document")
    } else {
        Err("JSONL in which no line is an object with a `fact`")
    })
}

fn other_by_content(text: &str) -> Option<&'static str> {
    let front = FrontMatter::of(text);
    let first = text.trim_start().lines().next()?.trim().to_lowercase();
    let is_text_column = |name: &str| TEXT_COLUMNS.contains(&name.trim_matches([' ', '"']));
    let is_header = |delimiter| {
        let mut names = first.split(delimiter);
        first.contains(delimiter)
            && names.clone().all(|name| name.split_whitespace().count() <= 2)
            && names.any(is_text_column)
    };
    let first_row = jsonl::rows(text).map(|(_, row)| row).find(|row| *row != "---");
    let is_memory_type = |kind| matches!(kind, "user" | "feedback" | "project" | "reference");

    let has_observations =
        text.contains("## Observations\n- [") || text.contains("## Observations\n\n- [");

    if (front.get("permalink").is_some() || has_observations) && !front.is_for_rules() {
        Some("A Basic Memory note")
    } else if front.get("name").is_some() && front.get("type").is_some_and(is_memory_type) {
        Some("Claude Code's auto-memory")
    } else if front.get("id").is_some() && front.get("created_at").is_some() {
        Some("A mem0 export")
    } else if first.trim_start_matches(['#', ' ']) == "model set context" {
        Some("A list of ChatGPT memories")
    } else if ["<?xml", "<!doctype", "<html"].iter().any(|start| first.starts_with(start)) {
        Some("HTML or XML")
    } else if first.starts_with("sep=") || [',', ';', '\t'].into_iter().any(is_header) {
        Some("CSV")
    } else if first.starts_with("%yaml") || first_row.is_some_and(|row| row.starts_with("- fact:"))
    {
        Some("YAML")
    } else {
        None
    }
}

fn other_by_name(source: &Source, text: &str) -> Option<&'static str> {
    let path = &source.path;
    if has_rule_name(path) {
        return None;
    }
    if has_markdown_extension(path) {
        return other_markdown(path);
    }
    let name = file_name(path).to_lowercase();
    let is_included = source.hops > 0 && !name.starts_with('.');
    let reads_as_rules = is_included
        || name.contains("rules")
        || name.contains("instructions")
        || text.lines().any(|line| ["## ", "- ", "* "].iter().any(|mark| line.starts_with(mark)));
    match extension(path).as_str() {
        "csv" | "tsv" => Some("CSV"),
        "json" => Some("JSON"),
        "yaml" | "yml" => Some("YAML"),
        "" | "txt" if reads_as_rules => None,
        "" | "txt" => Some("A plain list of memories"),
        // Such as `CLAUDE.md.orig`.
        _ if has_rule_name(&path.with_extension("")) => None,
        _ => Some("This kind of file"),
    }
}

/// Markdown that holds memories of other types or tiers, which must not become workflow rules.
fn other_markdown(path: &Path) -> Option<&'static str> {
    let name = file_name(path);
    let real = dunce::canonicalize(path).unwrap_or(path.to_owned());
    let folder = folder_of(&real);
    let is_weekly = name.get(..4).is_some_and(|year| year.parse::<u16>().is_ok())
        && name.get(4..6) == Some("-W");
    if real.ancestors().any(|folder| folder.ends_with("brain/hippocampus")) {
        Some("Wolffish's memory")
    } else if folder.ends_with("memory-bank") {
        Some("A Cline memory bank")
    } else if is_weekly || dates::at_start(&name).is_some() {
        Some("A daily or weekly log")
    } else if name == "MEMORY.md" || folder.ends_with("memory") {
        Some("The memory of Claude Code or OpenClaw")
    } else if name.starts_with("mem0-export-") {
        Some("A mem0 export")
    } else {
        None
    }
}
