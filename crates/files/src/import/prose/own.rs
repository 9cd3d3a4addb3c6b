//! The Markdown that Vouchsafe writes: an export, or a page of the mirror. Each bullet is a whole
//! fact already, and the heading above it is its scope.

use std::io::BufRead;

use jiff::Timestamp;
use serde_json::{Map, Value, json};
use vouchsafe_core::crdt::{JournalKind, MemoryType, Named, ScopeKind, Tier};
use vouchsafe_core::memory::State;

use super::{logs, notes};
use crate::export::{DETAILS, JOURNAL, STAMP, STATE_MARKS};
use crate::import::markdown::{Fences, FrontMatter, heading_level, is_bullet};
use crate::import::reader::{Found, Reader, Reading};
use crate::import::{dates, is_among};

const MIRROR_STAMP: &str = "<!-- vouchsafe mirror ";
const ID: &str = "<!-- id:";
const ESCAPED_ID: &str = "<!--\\ id:";
/// Only these pass, so a file can never set an author, id or verification.
const DETAIL_FIELDS: &str =
    "scope project_id workflow_id agent_id journal_kind outcome made_from topic created_at";

type Fields = Map<String, Value>;

pub fn is_stamped(head: &str) -> bool {
    has_stamp(head, STAMP) || has_stamp(head, MIRROR_STAMP)
}

/// One that a file only quotes, in a section or as code, does not count.
fn has_stamp(head: &str, stamp: &str) -> bool {
    let is_top = |line: &&str| !["## ", "```", "~~~"].iter().any(|mark| line.starts_with(mark));
    head.lines().take_while(is_top).any(|line| line.starts_with(stamp))
}

struct Bullet {
    line: usize,
    indent: usize,
    text: String,
}

struct Page<'a> {
    reader: &'a Reader<'a>,
    is_export: bool,
    memory_type: Option<MemoryType>,
    /// For a page of the mirror's journal.
    period: Option<(JournalKind, Timestamp)>,
    section: String,
    scope: Fields,
    topic: Option<String>,
    fences: Fences,
    open: Option<Bullet>,
}

pub fn read(reader: &Reader) -> Reading {
    let front = FrontMatter::of(reader.head());
    let is_export = has_stamp(reader.head(), STAMP);
    let mut page = Page {
        reader,
        is_export,
        memory_type: notes::type_by_name(&reader.path, front.heading()).filter(|_| !is_export),
        period: logs::period_of_page(&reader.path, front.heading()).filter(|_| !is_export),
        section: String::new(),
        scope: Fields::new(),
        topic: None,
        fences: Fences::default(),
        open: None,
    };
    reader.stream(|text| {
        for (number, line) in (1..).zip(text.lines()).skip(front.body_line.saturating_sub(1)) {
            page.take(number, &line?)?;
        }
        page.close()
    })
}

impl Page<'_> {
    fn take(&mut self, number: usize, line: &str) -> Reading {
        let content = line.trim_start();
        let has_id = !self.is_export && line.contains(ID);
        if let Some(open) = &mut self.open {
            let spaces = line.bytes().take(open.indent).take_while(|byte| *byte == b' ').count();
            let is_inside = spaces >= 2 || line.starts_with('\t') || content.is_empty();
            let is_wrapped = content.starts_with(char::is_alphanumeric)
                && !is_bullet(content)
                && !open.text.ends_with('\n');
            let is_another = has_id && is_bullet(content);
            if (is_inside || is_wrapped) && !is_another {
                open.text.extend(["\n", &line[spaces..]]);
                return Ok(());
            }
        }
        self.close()?;
        let starts_bullet = is_bullet(content) && (has_id || !self.fences.is_open());
        if let Some((marker, text)) = content.split_once(' ').filter(|_| starts_bullet) {
            self.open = Some(Bullet { line: number, indent: marker.len() + 1, text: text.into() });
        } else if self.fences.pass(line) {
            return self.reader.leave_out(number, "It is code outside a bullet");
        } else if let Some(level) = heading_level(line) {
            self.enter(level, line[level..].trim());
        } else if let Some(details) = content.strip_prefix(DETAILS).and_then(details) {
            self.scope = details;
        } else if !content.is_empty() && !content.starts_with("<!--") {
            return self.reader.leave_out(number, "Only bullets are facts in this file");
        }
        Ok(())
    }

    fn enter(&mut self, level: usize, title: &str) {
        if level == 2 {
            let is_of_projects = self.memory_type == Some(MemoryType::ProjectLearnedFact);
            self.scope = scope_of(title, is_of_projects);
            self.section = title.to_owned();
            self.topic = self.scope.is_empty().then(|| title.to_owned());
        } else if level > 2 {
            self.topic = Some(title.to_owned());
        }
    }

    fn close(&mut self) -> Reading {
        let Some(Bullet { line, text, .. }) = self.open.take() else { return Ok(()) };
        let mirror_id = id_in(&text).map(str::to_owned);
        let (mut text, state) = if self.is_export { unmarked(&text) } else { untagged(&text) };
        if state == State::History {
            return self.reader.leave_out(line, "The file marks it as retired");
        }
        let (mut fields, mut topic, mut period) =
            (self.scope.clone(), self.topic.clone(), self.period);
        if self.is_export && self.section == JOURNAL {
            let day = topic.take().and_then(|day| dates::within(&day));
            fields.extend(take_details(&mut text).unwrap_or_default());
            let at = fields.remove("created_at").and_then(|at| at.as_str()?.parse().ok());
            period = at.or(day).map(|at| (JournalKind::Episode, at));
            fields.insert("tier".into(), Tier::Journal.name().into());
        } else if let Some((kind, _)) = period {
            fields.insert("tier".into(), Tier::Journal.name().into());
            fields.insert("journal_kind".into(), kind.name().into());
            fields.extend(mirror_id.map(|id| ("mirror_id".into(), id.into())));
            if kind == JournalKind::Summary {
                fields.insert("made_from".into(), "episodes".into());
            }
        }
        if state != State::Current {
            fields.insert("needs_review".into(), "yes".into());
        }
        // Only rules and decisions apply across projects, and a rule is the default there.
        let is_everywhere =
            fields.get("scope").is_some_and(|it| it == ScopeKind::CrossProjectWorkflow.name());
        let fits = |it: &MemoryType| !is_everywhere || *it == MemoryType::DecisionRationale;
        self.reader.fact(Found {
            line,
            text: text.trim().to_owned(),
            topic,
            memory_type: self.memory_type.filter(fits),
            date: period.map(|(_, at)| at),
            fields,
            is_unplaced: true,
            ..Found::default()
        })
    }
}

/// On the page of projects any heading names one, or its facts would reach every project.
fn scope_of(heading: &str, is_of_projects: bool) -> Fields {
    let of_project = |name: &str| match name.split_once(", workflow: ") {
        Some((project, workflow)) => json!({
            "scope": ScopeKind::Workflow.name(), "project_id": project, "workflow_id": workflow,
        }),
        None => json!({"scope": ScopeKind::Project.name(), "project_id": name}),
    };
    let (kind, name) = heading.split_once(':').unwrap_or((heading, ""));
    let scope = match (kind.to_lowercase().as_str(), name.trim()) {
        ("personal", "") => json!({"scope": ScopeKind::GlobalUser.name()}),
        ("every project", "") => json!({"scope": ScopeKind::CrossProjectWorkflow.name()}),
        ("project", name) => of_project(name),
        ("agent", name) => json!({"scope": ScopeKind::ToolEnvironment.name(), "agent_id": name}),
        _ if is_of_projects => of_project(heading),
        _ => Value::Null,
    };
    scope.as_object().cloned().unwrap_or_default()
}

/// The fields in what follows the opening of an export's comment.
fn details(comment: &str) -> Option<Fields> {
    let mut fields: Fields = serde_json::from_str(comment.trim_end().strip_suffix("-->")?).ok()?;
    fields.retain(|name, value| is_among(name, DETAIL_FIELDS) && !value.is_null());
    Some(fields)
}

/// Takes the comment off the end of the first line.
fn take_details(text: &mut String) -> Option<Fields> {
    let end = text.find('\n').unwrap_or(text.len());
    let start = text[..end].rfind(&format!(" {DETAILS}"))?;
    let fields = details(&text[start + 1 + DETAILS.len()..end])?;
    text.replace_range(start..end, "");
    Some(fields)
}

/// An export's bullet, without its state and escape.
fn unmarked(text: &str) -> (String, State) {
    let marked = |(state, mark): (State, &str)| Some((text.strip_prefix(mark)?, state));
    let (text, state) = STATE_MARKS.into_iter().find_map(marked).unwrap_or((text, State::Current));
    (text.strip_prefix('\\').unwrap_or(text).to_owned(), state)
}

fn id_in(bullet: &str) -> Option<&str> {
    bullet.split_once(ID)?.1.split_whitespace().next()
}

/// The mirror's bullet, without its id.
fn untagged(text: &str) -> (String, State) {
    let (mut kept, mut rest, mut state) = (String::new(), text, State::Current);
    while let Some((before, inside)) = rest.split_once(ID)
        && let Some((note, after)) = inside.split_once("-->")
    {
        if note.contains("waiting for review") {
            state = State::Candidate;
        }
        kept.push_str(before.strip_suffix(' ').unwrap_or(before));
        rest = after;
    }
    ((kept + rest).replace(ESCAPED_ID, ID), state)
}
