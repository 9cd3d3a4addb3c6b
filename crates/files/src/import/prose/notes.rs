//! Markdown that holds facts: rule files, and the notes of each memory tool.

use std::path::Path;

use jiff::Timestamp;
use vouchsafe_core::crdt::{Content, MemoryType};
use vouchsafe_core::owner::import::Origin;

use super::{basic_memory, chunks, claude};
use crate::import::lists::projects;
use crate::import::markdown::{self, Fact, FrontMatter, Style, shorten};
use crate::import::reader::{Found, Reader, Reading};
use crate::import::{Format, Include, Refusal, dates, folder_of, format, places, stem};

const DATE_KEYS: &str = "date modified updated last_updated created created_at";

/// What holds for every fact of a file.
struct Note<'a> {
    reader: &'a Reader<'a>,
    front: FrontMatter<'a>,
    /// Comes first in each topic.
    title: Option<String>,
    /// Where or when its rules apply.
    reach: Option<String>,
    memory_type: Option<MemoryType>,
    date: Option<Timestamp>,
    /// Whether only the heading says which person or project is meant.
    has_entities: bool,
}

pub fn read(reader: &Reader) -> Reading {
    if let Some(link) = symlink_as_text(reader.head()) {
        return reader.include(&link);
    }
    let note = Note::of(reader)?;
    let style = Style {
        is_named_markdown: format::has_markdown_extension(&reader.path),
        has_paragraphs: matches!(reader.format, Format::ClaudeMemory | Format::BasicMemory),
        is_terse: reader.format != Format::Rules && !is_mirrored(reader),
    };
    if let Some(text) = claude::description_in_place_of_body(reader, &note.front) {
        let fact = Fact { line: 1, prefix: String::new(), text, headings: Vec::new() };
        return reader.fact(note.found(fact));
    }
    let mend = |number, line| match reader.format {
        Format::ClaudeMemory => claude::follow_index(reader, number, line),
        Format::BasicMemory if basic_memory::is_syntax_heading(&line) => String::new(),
        _ => line,
    };
    chunks::for_each(reader, note.front.body_line, mend, |text, first_line| {
        let document = markdown::parse(text, first_line, style)?;
        document.facts.into_iter().try_for_each(|fact| reader.fact(note.found(fact)))?;
        document.left_out.into_iter().try_for_each(|(line, why)| reader.leave_out(line, why))?;
        document.includes.iter().try_for_each(|include| reader.include(include))
    })
}

/// The type of one of the five knowledge files that Wolffish keeps, and the mirror too.
pub fn type_by_name(path: &Path, title: &str) -> Option<MemoryType> {
    let (stem, title) = (stem(path), title.trim().to_lowercase());
    let name =
        if folder_of(path).ends_with("knowledge") || stem == "people" { stem } else { title };
    Some(match name.as_str() {
        "people" => MemoryType::UserFact,
        "projects" => MemoryType::ProjectLearnedFact,
        "preferences" => MemoryType::Preference,
        "technical" => MemoryType::ToolEnvironmentFact,
        "decisions" => MemoryType::DecisionRationale,
        _ => return None,
    })
}

/// The date that the front matter gives. One that cannot be read is reported.
pub fn date_in(front: &FrontMatter, reader: &Reader) -> Result<Option<Timestamp>, Refusal> {
    let stated = DATE_KEYS.split(' ').find_map(|key| Some((key, front.get(key)?)));
    let Some((key, value)) = stated else { return Ok(None) };
    match reader.date(value) {
        Ok(date) => Ok(Some(date)),
        Err(error) => {
            let why = format!("The front matter's `{key}` was not used, as it {error}");
            reader.leave_out(1, why).map(|()| None)
        }
    }
}

/// The project of a heading such as `Project: app`, else that of the front matter.
pub fn origin_in(front: &FrontMatter, headings: &[String]) -> Origin {
    let of_heading = headings.iter().rev().find_map(|heading| projects::named_by_label(heading));
    let of_field = |(key, value)| projects::named_by_label(&format!("{key}:{value}"));
    Origin {
        mentioned: of_heading.or_else(|| front.fields().find_map(of_field)),
        ..Origin::default()
    }
}

impl<'a> Note<'a> {
    fn of(reader: &'a Reader) -> Result<Self, Refusal> {
        let front = FrontMatter::of(reader.head());
        let stated = front.get("title").map(str::to_owned);
        let file_stem = reader.path.file_stem().map(|stem| stem.to_string_lossy().into_owned());
        let file_stem = file_stem.filter(|_| !reader.source.is_pasted());
        let by_name = type_by_name(&reader.path, front.heading());
        let has_entities =
            matches!(by_name, Some(MemoryType::UserFact | MemoryType::ProjectLearnedFact));
        let of_project = Some(MemoryType::ProjectLearnedFact);
        let (title, memory_type) = match reader.format {
            Format::Rules => (stated, Some(MemoryType::WorkflowRule)),
            Format::MemoryBank => (file_stem, of_project),
            Format::ClaudeMemory => {
                (front.get("name").map(str::to_owned), claude::type_of(&front).or(of_project))
            }
            Format::BasicMemory => {
                let heading = Some(front.heading().to_owned()).filter(|it| !it.is_empty());
                (stated.or(heading).or(file_stem), None)
            }
            _ => (stated, by_name),
        };
        Ok(Self {
            reader,
            title,
            reach: reach(reader, &front),
            memory_type,
            date: date_in(&front, reader)?,
            has_entities: reader.format == Format::Notes && has_entities && !is_mirrored(reader),
            front,
        })
    }

    fn found(&self, mut fact: Fact) -> Found {
        if self.reader.format == Format::BasicMemory {
            fact.headings.retain(|heading| !basic_memory::is_syntax_heading(heading));
        }
        let date = dates::at_start(&fact.text)
            .or_else(|| dates::at_end(&fact.text))
            .or_else(|| fact.headings.iter().rev().find_map(|heading| dates::within(heading)));
        let mut found = Found {
            line: fact.line,
            origin: origin_in(&self.front, &fact.headings),
            topic: self.topic(&fact.headings),
            memory_type: self.memory_type,
            date: date.or(self.date),
            prefix: fact.prefix,
            text: fact.text,
            ..Found::default()
        };
        let entity = fact.headings.iter().find(|heading| *heading != self.front.heading());
        if self.has_entities && self.memory_type == Some(MemoryType::ProjectLearnedFact) {
            found.origin.mentioned = found.origin.mentioned.or(entity.cloned());
        }
        if let Some(entity) = entity.filter(|_| self.has_entities)
            && !found.prefix.contains(entity)
            && !found.text.contains(entity)
        {
            found.prefix = markdown::prefix(entity, &found.text) + &found.prefix;
        }
        if self.reader.format == Format::BasicMemory {
            basic_memory::interpret(
                &mut found,
                self.title.as_deref().unwrap_or_default(),
                &self.front,
            );
        }
        found
    }

    /// `Testing > Mocks (src/**/*.ts)`. When it is too long, the outer headings go first.
    fn topic(&self, headings: &[String]) -> Option<String> {
        let mut path: Vec<&str> = headings.iter().map(String::as_str).collect();
        if let Some(title) = self.title.as_deref().filter(|title| !path.contains(title)) {
            path.insert(0, title);
        }
        let description = self.front.get("description");
        if path.is_empty() {
            path.extend(description.filter(|_| !is_applied_on_request(&self.front)));
        }
        if path.is_empty() {
            return self.reach.clone();
        }
        let suffix = self.reach.as_ref().map(|reach| format!(" ({reach})")).unwrap_or_default();
        let room = Content::MAX_TOPIC_BYTES - suffix.len();
        while path.len() > 1 && path.join(" > ").len() > room {
            path.remove(0);
        }
        Some(shorten(&path.join(" > "), room) + &suffix)
    }
}

/// The mirror's bullets are whole facts already, and must come back as the same words.
fn is_mirrored(reader: &Reader) -> bool {
    reader.head().contains("<!-- id:")
}

/// Where links are not available, git checks one out as a file that holds the target's name.
fn symlink_as_text(text: &str) -> Option<Include> {
    let target = text.trim();
    let is_bare_path = !target.contains(char::is_whitespace) && !target.starts_with('@');
    is_bare_path
        .then(|| Include { line: 1, target: target.to_owned() })
        .filter(Include::is_clearly_a_file)
}

/// The folder of a nested rule file, and then its own globs or occasion.
fn reach(reader: &Reader, front: &FrontMatter) -> Option<String> {
    let is_rule_file = format::has_rule_name(&reader.path);
    let folder = is_rule_file.then(|| places::governed_glob(&reader.path)).flatten();
    let occasion = front.get("description").filter(|_| is_applied_on_request(front));
    let own = narrow_globs(front).or(occasion.map(String::from));
    let limits: Vec<_> = folder.into_iter().chain(own).collect();
    (!limits.is_empty()).then(|| shorten(&limits.join(": "), Content::MAX_TOPIC_BYTES / 2))
}

/// Cursor applies such a rule only when its description fits the task.
fn is_applied_on_request(front: &FrontMatter) -> bool {
    front.get("alwaysApply").is_some_and(|value| value.eq_ignore_ascii_case("false"))
        && front.get("globs").is_none_or(|globs| globs == "[]")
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
    is_narrow.then(|| shorten(list.trim(), Content::MAX_TOPIC_BYTES / 2))
}
