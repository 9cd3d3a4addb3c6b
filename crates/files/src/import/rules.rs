//! Rule files: `CLAUDE.md`, `AGENTS.md`, `.cursorrules` and the like.

use jiff::Timestamp;
use serde_json::{Map, json};

use super::markdown::{self, Fact, FrontMatter, shorten};
use super::{Contents, Entry, Include, Refusal, Source, dates, file_name, format};

const MAX_TOPIC_BYTES: usize = 400;
const DATE_KEYS: &[&str] =
    &["date", "modified", "updated", "last_updated", "created", "created_at"];

pub(super) fn read(source: &Source, text: &str) -> Result<Contents, Refusal> {
    let mut contents = Contents::default();
    if let Some(link) = symlink_as_text(text) {
        contents.includes.push(link);
        return Ok(contents);
    }
    let front = FrontMatter::of(text);
    let is_markdown = format::has_markdown_extension(&source.path);
    let document = markdown::parse(front.body, front.body_line, is_markdown)?;
    let file_date = file_date(source, &front, &mut contents);
    let globs = narrow_globs(&front);

    for fact in document.facts {
        let mut fields = Map::new();
        if let Some(topic) = topic(&fact, &front, globs.as_deref()) {
            fields.insert("topic".into(), topic.into());
        }
        let date = dates::at_start(&fact.text)
            .or_else(|| fact.headings.iter().rev().find_map(|heading| dates::within(heading)))
            .or(file_date);
        let provenance = json!({
            "source_ref": source.reference(fact.line),
            "source_class": "IMPORT",
            "extraction_method": "markdown",
        });
        fields.insert("fact".into(), fact.text.into());
        fields.insert("memory_type".into(), "WORKFLOW_RULE".into());
        fields.insert("source_provenance".into(), provenance);
        contents.entries.push(Entry {
            place: source.place(fact.line),
            date,
            fields,
            folder: Some(source.root.clone()),
        });
    }
    let left_out = document.left_out.into_iter().map(|(line, why)| source.left_out(line, why));
    contents.left_out.extend(left_out);
    contents.includes = document.includes;
    Ok(contents)
}

/// Where links are not available, git checks one out as a file that holds the target's name.
fn symlink_as_text(text: &str) -> Option<Include> {
    let target = text.trim();
    let is_bare_path = !target.contains(char::is_whitespace) && !target.starts_with('@');
    is_bare_path
        .then(|| Include { line: 1, target: target.to_owned() })
        .filter(Include::is_clearly_a_file)
}

fn file_date(source: &Source, front: &FrontMatter, contents: &mut Contents) -> Option<Timestamp> {
    if let Some((key, value)) = DATE_KEYS.iter().find_map(|key| Some((key, front.get(key)?))) {
        match dates::parse(value) {
            Ok(date) => return Some(date),
            Err(error) => {
                let why = format!("The front matter's `{key}` was not used, as it {error}");
                contents.left_out.push(source.left_out(1, why));
            }
        }
    }
    dates::within(&file_name(&source.path))
}

/// The files that the rules are limited to, unless that is all of them.
fn narrow_globs(front: &FrontMatter) -> Option<String> {
    if front.get("alwaysApply").is_some_and(|value| value.eq_ignore_ascii_case("true")) {
        return None;
    }
    let list = ["globs", "applyTo", "paths"].into_iter().find_map(|key| front.get(key))?;
    let list = list.strip_prefix('[').and_then(|list| list.strip_suffix(']')).unwrap_or(list);
    let list = list.replace(['"', '\''], "");
    let matches_all = |glob: &str| glob.contains('*') && glob.chars().all(|c| "*/. ".contains(c));
    let is_narrow = !list.trim().is_empty() && !list.split(',').any(matches_all);
    is_narrow.then(|| shorten(list.trim(), MAX_TOPIC_BYTES / 2))
}

/// `Testing > Mocks (src/**/*.ts)`. When it is too long, the outer headings go first.
fn topic(fact: &Fact, front: &FrontMatter, globs: Option<&str>) -> Option<String> {
    let mut path: Vec<&str> = fact.headings.iter().map(String::as_str).collect();
    if let Some(title) = front.get("title").filter(|title| !path.contains(title)) {
        path.insert(0, title);
    }
    if path.is_empty() {
        path.extend(front.get("description"));
    }
    if path.is_empty() {
        return globs.map(str::to_owned);
    }
    let suffix = globs.map(|globs| format!(" ({globs})")).unwrap_or_default();
    let room = MAX_TOPIC_BYTES - suffix.len();
    while path.len() > 1 && path.join(" > ").len() > room {
        path.remove(0);
    }
    Some(shorten(&path.join(" > "), room) + &suffix)
}
