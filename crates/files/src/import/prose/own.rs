//! The Markdown that Vouchsafe writes: an export, or a page of the mirror. Each bullet is a whole
//! fact already, and the heading above it is its scope.

use std::io::BufRead;

use jiff::Timestamp;
use serde_json::json;
use vouchsafe_core::crdt::{JournalKind, MemoryType, Named, ScopeKind, Tier};
use vouchsafe_markdown::{Bullet, Details, Dialect, Part, StateMark, heading};

use super::{logs, notes};
use crate::import::markdown::FrontMatter;
use crate::import::reader::{Found, Reader, Reading};
use crate::import::{dates, is_among};

/// Only these pass, so a file can never set an author, id or verification.
const DETAIL_FIELDS: &str =
    "scope project_id workflow_id agent_id journal_kind outcome made_from topic created_at private";
/// A long file is read in pieces, each cut before a bullet once it has this many lines.
const PIECE_LINES: usize = 10_000;

pub fn is_stamped(head: &str) -> bool {
    Dialect::of(head).is_some()
}

struct Page<'a> {
    reader: &'a Reader<'a>,
    is_export: bool,
    memory_type: Option<MemoryType>,
    /// For a page of the mirror's journal.
    period: Option<(JournalKind, Timestamp)>,
    section: String,
    scope: Details,
    topic: Option<String>,
}

pub fn read(reader: &Reader) -> Reading {
    let front = FrontMatter::of(reader.head());
    let is_export = Dialect::of(reader.head()) == Some(Dialect::Export);
    let mut page = Page {
        reader,
        is_export,
        memory_type: notes::type_by_name(&reader.path, front.heading()).filter(|_| !is_export),
        period: logs::period_of_page(&reader.path, front.heading()).filter(|_| !is_export),
        section: String::new(),
        scope: Details::new(),
        topic: None,
    };
    reader.stream(|text| {
        let (mut piece, mut first) = (Vec::new(), 1);
        for line in text.lines() {
            let line = line?;
            if piece.len() >= if line.starts_with("- ") { PIECE_LINES } else { 2 * PIECE_LINES } {
                page.take(first, &piece)?;
                first += std::mem::take(&mut piece).len();
            }
            piece.push(line);
        }
        page.take(first, &piece)
    })
}

impl Page<'_> {
    fn take(&mut self, first_line: usize, lines: &[String]) -> Reading {
        let lines = Vec::from_iter(lines.iter().map(String::as_str));
        for (at, part) in vouchsafe_markdown::read(&lines) {
            let line = first_line + at;
            match part {
                Part::Heading(2, title) => self.enter_scope(title),
                Part::Heading(3.., title) => self.topic = Some(title),
                Part::Details(details) => self.scope = details,
                Part::Bullet(bullet) => self.take_bullet(line, &bullet)?,
                Part::Note => self.reader.leave_out(line, "Only bullets are facts in this file")?,
                Part::Heading(..) | Part::Stamp(_) | Part::Blank => {}
            }
        }
        Ok(())
    }

    /// On the page of projects any heading names one, or its facts would reach every project.
    fn enter_scope(&mut self, title: String) {
        let is_of_projects = self.memory_type == Some(MemoryType::ProjectLearnedFact);
        let scope = heading::scope(&title).or(heading::project(&title).filter(|_| is_of_projects));
        self.scope = json!(scope).as_object().cloned().unwrap_or_default();
        self.topic = scope.is_none().then(|| title.clone());
        self.section = title;
    }

    fn take_bullet(&self, line: usize, bullet: &Bullet) -> Reading {
        let (text, state) = match self.is_export {
            true => bullet.as_exported(),
            false => (&*bullet.text, bullet.is_waiting.then_some(StateMark::Waiting)),
        };
        if state == Some(StateMark::Ended) {
            return self.reader.leave_out(line, "The file marks it as retired");
        }
        let (mut fields, mut topic, mut period) =
            (self.scope.clone(), self.topic.clone(), self.period);
        fields.extend(bullet.details.clone());
        fields.retain(|name, value| is_among(name, DETAIL_FIELDS) && !value.is_null());
        if self.is_export && self.section == heading::JOURNAL {
            let day = topic.take().and_then(|day| dates::within(&day));
            let at = fields.remove("created_at").and_then(|at| at.as_str()?.parse().ok());
            period = at.or(day).map(|at| (JournalKind::Episode, at));
            fields.insert("tier".into(), Tier::Journal.name().into());
        } else if let Some((kind, _)) = period {
            fields.insert("tier".into(), Tier::Journal.name().into());
            fields.insert("journal_kind".into(), kind.name().into());
            fields.extend(bullet.id.map(|id| ("mirror_id".into(), id.to_string().into())));
            if kind == JournalKind::Summary {
                fields.insert("made_from".into(), "episodes".into());
            }
        }
        fields.extend(bullet.is_private.then(|| ("private".into(), true.into())));
        if state.is_some() {
            fields.insert("needs_review".into(), "yes".into());
        }
        // Only rules and decisions apply across projects, and a rule is the default there.
        let is_everywhere =
            fields.get("scope").is_some_and(|it| it == ScopeKind::CrossProjectWorkflow.name());
        let fits = |it: &MemoryType| !is_everywhere || *it == MemoryType::DecisionRationale;
        self.reader.fact(Found {
            line,
            text: text.to_owned(),
            topic,
            memory_type: self.memory_type.filter(fits),
            date: period.map(|(_, at)| at),
            fields,
            is_unplaced: true,
            ..Found::default()
        })
    }
}
