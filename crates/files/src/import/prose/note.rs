//! Markdown that holds facts: rule files, and the notes of each memory tool.

use jiff::Timestamp;
use vouchsafe_core::crdt::{AppliesTo, Content, MemoryType};
use vouchsafe_core::owner::import::{ImportRow, Origin};
use vouchsafe_core::refusal::ImportRefusal;

use super::{chunks, globs};
use crate::import::dates;
use crate::import::lists::rows::Row;
use crate::import::lists::{projects, withdrawn};
use crate::import::markdown::{self, Fact, FrontMatter, Include, Style, shorten};
use crate::import::names::{governed_glob, has_markdown_extension, has_rule_name, squashed};
use crate::import::reader::{Found, Reader, Reading};

const DATE_KEYS: &str = "date modified updated last_updated created created_at";

/// What holds for every fact of a file. A format changes what differs, and then has it read.
pub struct Note<'a> {
    reader: &'a Reader<'a>,
    pub front: FrontMatter<'a>,
    pub style: Style,
    /// Comes first in each topic.
    pub title: Option<String>,
    pub memory_type: Option<MemoryType>,
    /// Where or when its rules apply.
    applies_to: Option<String>,
    paths: Option<AppliesTo>,
    date: Option<Timestamp>,
}

/// The date that the front matter gives. One that cannot be read is reported.
fn date_in(front: &FrontMatter, reader: &Reader) -> Result<Option<Timestamp>, ImportRefusal> {
    let stated = DATE_KEYS.split(' ').find_map(|key| Some((key, front.get(key)?)));
    let Some((key, value)) = stated else { return Ok(None) };
    match reader.date(value) {
        Ok(date) => Ok(Some(date)),
        Err(problem) => {
            let why = ImportRefusal::BadFrontMatterDate { key: key.into(), problem };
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
    pub fn of(reader: &'a Reader) -> Result<Self, ImportRefusal> {
        let front = FrontMatter::of(reader.head());
        let folder = has_rule_name(&reader.path).then(|| governed_glob(&reader.path)).flatten();
        Ok(Self {
            reader,
            style: Style {
                is_named_markdown: has_markdown_extension(&reader.path),
                has_paragraphs: false,
                is_terse: !is_mirrored(reader),
            },
            title: front.get("title").map(str::to_owned),
            memory_type: None,
            applies_to: applies_to(folder.clone(), &front),
            paths: globs::applies_to(folder.as_deref(), narrow_globs(&front).as_deref()),
            date: date_in(&front, reader)?,
            front,
        })
    }

    pub fn file_stem(&self) -> Option<String> {
        let stem = self.reader.path.file_stem().filter(|_| !self.reader.source.is_pasted());
        Some(stem?.to_string_lossy().into_owned())
    }

    pub fn read(&self) -> Reading {
        self.read_with(|_, line| line, |fact| self.found(fact))
    }

    /// `mend` may rewrite any line that is not code, and `found` takes the place of [`Note::found`].
    pub fn read_with(
        &self,
        mend: impl FnMut(usize, String) -> String,
        found: impl Fn(Fact) -> Found,
    ) -> Reading {
        let reader = self.reader;
        if let Some(link) = symlink_as_text(reader.head()) {
            return reader.include(&link);
        }
        let fields = self.front.fields().map(|(key, value)| (squashed(key), value.into()));
        if let Some(state) = withdrawn::state_of(&Row::of(fields)) {
            return reader.leave_out(1, ImportRefusal::Withdrawn { state });
        }
        // The last folder that was stated, and the headings of the section that stated it.
        let mut stated: Option<(String, Vec<String>)> = None;
        let mut placed = |fact: Fact| {
            if let Some(folder) = projects::working_folder_in(&fact.text) {
                stated = Some((folder, fact.headings.clone()));
            }
            stated.take_if(|(_, section)| !fact.headings.starts_with(section));
            let mut found = found(fact);
            found.origin.mentioned = projects::named_by_cells(&found.text)
                .or_else(|| stated.as_ref().map(|(folder, _)| folder.clone()))
                .or(found.origin.mentioned);
            found
        };
        chunks::for_each(reader, self.front.body_line, mend, |text, first_line| {
            let document = markdown::parse(text, first_line, self.style)?;
            document.facts.into_iter().try_for_each(|fact| reader.fact(placed(fact)))?;
            document
                .left_out
                .into_iter()
                .try_for_each(|(line, why)| reader.leave_out(line, why))?;
            document.includes.iter().try_for_each(|include| reader.include(include))
        })
    }

    pub fn found(&self, fact: Fact) -> Found {
        let date = dates::at_start(&fact.text)
            .or_else(|| dates::at_end(&fact.text))
            .or_else(|| fact.headings.iter().rev().find_map(|heading| dates::within(heading)));
        let mut row = ImportRow::default();
        row.draft.applies_to.clone_from(&self.paths);
        Found {
            row,
            line: fact.line,
            origin: origin_in(&self.front, &fact.headings),
            topic: self.topic(&fact.headings),
            memory_type: self.memory_type,
            date: date.or(self.date),
            prefix: fact.prefix,
            text: fact.text,
            ..Found::default()
        }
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
            return self.applies_to.clone();
        }
        let suffix = self
            .applies_to
            .as_ref()
            .map(|applies_to| format!(" ({applies_to})"))
            .unwrap_or_default();
        let room = Content::MAX_TOPIC_BYTES - suffix.len();
        while path.len() > 1 && path.join(" > ").len() > room {
            path.remove(0);
        }
        Some(shorten(&path.join(" > "), room) + &suffix)
    }
}

/// The mirror's bullets are whole facts already, and must come back as the same words.
pub fn is_mirrored(reader: &Reader) -> bool {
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
fn applies_to(folder: Option<String>, front: &FrontMatter) -> Option<String> {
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
    let list = ["globs", "applyTo", "paths", "fileMatchPattern"]
        .into_iter()
        .find_map(|key| front.get(key))?;
    let list = list.strip_prefix('[').and_then(|list| list.strip_suffix(']')).unwrap_or(list);
    let list = list.replace(['"', '\''], "");
    let matches_all = |glob: &str| glob.contains('*') && glob.chars().all(|c| "*/. ".contains(c));
    let is_narrow = !list.trim().is_empty() && !list.split(',').any(matches_all);
    is_narrow.then(|| list.trim().to_owned())
}
