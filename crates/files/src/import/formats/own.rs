//! The Markdown that Vouchsafe writes: an export, or a page of the mirror. Each bullet is a whole
//! fact already, and the heading above it is its scope.

use std::io::BufRead;

use jiff::Timestamp;
use serde_json::json;
use vouchsafe_core::Result;
use vouchsafe_core::crdt::{JournalKind, MemoryType, ScopeKind};
use vouchsafe_core::owner::import::ImportRow;
use vouchsafe_core::refusal::import::{ImportRefusal, WithdrawnAs};
use vouchsafe_markdown::{Bullet, Details, Dialect, Part, StateMark, heading};
use vouchsafe_wire::{Arguments, draft_from};

use super::{logs, notes};
use crate::import::dates;
use crate::import::markdown::FrontMatter;
use crate::import::names::is_among;
use crate::import::reader::{Claim, Format, Found, Reader, Reading};

pub const FORMAT: Format =
    Format::new("notes", |sample| Dialect::of(sample.head).map(|_| Claim::Content), read);

/// Only these pass, so a file can never set an author, id or verification.
const DETAIL_FIELDS: &str = "scope project_id workflow_id agent_id journal_kind outcome made_from \
    topic created_at private cues applies_to ask_first";
/// A long file is read in pieces, each cut before a bullet once it has this many lines.
const PIECE_LINES: usize = 10_000;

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

fn read(reader: &Reader) -> Reading {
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
                Part::Bullet(bullet) => match self.found(line, &bullet) {
                    Ok(found) => self.reader.fact(found)?,
                    Err(why) => self.reader.leave_out(line, why)?,
                },
                Part::Note => self.reader.leave_out(line, ImportRefusal::NotABullet)?,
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

    fn found(&self, line: usize, bullet: &Bullet) -> Result<Found> {
        let (text, state) = match self.is_export {
            true => bullet.as_exported(),
            false => (&*bullet.text, bullet.is_waiting.then_some(StateMark::Waiting)),
        };
        if state == Some(StateMark::Ended) {
            return Err(ImportRefusal::Withdrawn { state: WithdrawnAs::Retired }.into());
        }
        let mut details =
            Details::from_iter(self.scope.clone().into_iter().chain(bullet.details.clone()));
        details.retain(|name, _| is_among(name, DETAIL_FIELDS));
        details.insert("fact".into(), text.into());
        let details = Arguments::new(details);
        let mut row = ImportRow {
            draft: draft_from(&details)?,
            outcome: details.name("outcome")?,
            needs_review: state.is_some(),
            ..ImportRow::default()
        };
        row.draft.private = bullet.is_private.then_some(true).or(row.draft.private);
        let (mut topic, mut date) = (self.topic.clone(), None);
        if self.is_export && self.section == heading::JOURNAL {
            let day = topic.take().and_then(|day| dates::within(&day));
            date = details.text("created_at")?.and_then(|at| at.parse().ok()).or(day);
            row.journal = Some(details.name("journal_kind")?.unwrap_or(JournalKind::Episode));
            row.is_derived = details.text("made_from")?.is_some();
        } else if let Some((kind, at)) = self.period {
            (date, row.journal, row.is_derived) =
                (Some(at), Some(kind), kind == JournalKind::Summary);
            row.mirror_id = bullet.id.map(|id| id.to_string());
        }
        // Only rules and decisions apply across projects, and a rule is the default there.
        let is_everywhere = row.draft.scope == Some(ScopeKind::CrossProjectWorkflow);
        let fits = |it: &MemoryType| !is_everywhere || *it == MemoryType::DecisionRationale;
        let memory_type = self.memory_type.filter(fits);
        let text = text.to_owned();
        Ok(Found {
            line,
            text,
            topic,
            memory_type,
            date,
            row,
            is_unplaced: true,
            ..Found::default()
        })
    }
}
