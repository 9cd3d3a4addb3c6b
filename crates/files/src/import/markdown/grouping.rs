//! Decides which blocks make one fact.

use std::iter::Peekable;
use std::vec::IntoIter;

use vouchsafe_core::refusal::import::{ImportRefusal, WithdrawnAs};

use super::blocks::{Block, Item, Kind, Line, Row};
use super::drafts::{self, Draft};
use super::headings::{Headings, PLAIN_TITLE};
use super::passage::Passage;
use super::{Document, Style, paragraph, wording};

/// A longer lead-in is a fact itself, instead of being repeated on each row of its table.
const MAX_ROW_LEAD_IN_BYTES: usize = 200;
const MAX_NOTE_WORDS: usize = 4;

pub fn facts_of(blocks: Vec<Block>, style: Style) -> Document {
    let has_headings = style.has_paragraphs
        || blocks.iter().any(|block| matches!(block.kind, Kind::Heading { .. }));
    let mut grouper = Grouper {
        blocks: blocks.into_iter().peekable(),
        has_headings,
        style,
        headings: Headings::default(),
        awaits_contents: false,
        open: None,
        drafts: Vec::new(),
        left_out: Vec::new(),
    };
    while let Some(block) = grouper.blocks.next() {
        grouper.take(block);
    }
    grouper.close();
    Document {
        facts: drafts::finish(grouper.drafts),
        left_out: grouper.left_out,
        includes: Vec::new(),
    }
}

struct Grouper {
    blocks: Peekable<IntoIter<Block>>,
    has_headings: bool,
    style: Style,
    headings: Headings,
    /// Whether the next list is a table of contents.
    awaits_contents: bool,
    /// The latest passage, which the next block may still join.
    open: Option<(Passage, Origin)>,
    drafts: Vec<Draft>,
    left_out: Vec<(usize, ImportRefusal)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Paragraph,
    Item,
    /// A numbered item of the procedure that the heading names.
    Step,
    Row,
    Code,
}

impl Grouper {
    fn take(&mut self, block: Block) {
        let was_at_contents = self.headings.is_table_of_contents();
        match &block.kind {
            Kind::Heading { level, title } => self.heading(block.line, *level, title),
            Kind::OpenTag(name) => {
                self.close();
                self.headings.open_tag(name);
            }
            Kind::CloseTag(name) => {
                self.close();
                self.headings.close_tag(name);
            }
            Kind::Divider => self.close(),
            Kind::Paragraph(lines) => self.paragraph(block.line, lines),
            Kind::Code { language, .. } if wording::is_drawn(language) => {}
            Kind::Code { .. } => self.code(&block),
            Kind::List(items) => self.list(&block, items),
            Kind::Table { columns, rows } => self.table(columns, rows),
        }
        self.awaits_contents =
            self.headings.is_table_of_contents() && (self.awaits_contents || !was_at_contents);
    }

    fn heading(&mut self, line: usize, level: usize, title: &str) {
        self.close();
        let is_empty_section = self.blocks.peek().is_none_or(
            |next| matches!(next.kind, Kind::Heading { level: next, .. } if next <= level),
        );
        let has_no_text =
            self.blocks.peek().is_none_or(|next| matches!(next.kind, Kind::Heading { .. }));
        let words = wording::word_count(title);
        // Some write their rules as headings, or as `#` comments.
        let is_rule = !wording::is_label(title)
            || wording::is_order(title)
            || (wording::opens_with_verb(title) && !is_title_case(title));
        if is_empty_section && is_rule && words > 1 {
            self.headings.enter(level, "");
            return self.start(Passage::new(line, title.to_owned()), Origin::Paragraph);
        }
        if has_no_text && words > 2 && wording::is_order(title) {
            self.headings.enter(level, "");
            self.start(Passage::new(line, title.to_owned()), Origin::Paragraph);
            self.close();
        } else if is_empty_section && words > 2 {
            self.left_out.push((line, ImportRefusal::EmptyHeading));
        }
        self.headings.enter(level, title);
    }

    fn paragraph(&mut self, line: usize, lines: &[Line]) {
        let unwrapped = paragraph::unwrapped(lines);
        let is_wrapped = unwrapped.len() < lines.len();
        let is_plain_text = !self.has_headings || (!self.style.is_named_markdown && !is_wrapped);
        let looks_like_code = lines.iter().any(|line| {
            line.text.ends_with(['{', '}', '[', ']'])
                || line.text.contains("-->")
                || line.text.starts_with('|')
        });
        if is_plain_text && unwrapped.len() > 1 && !looks_like_code && !self.awaits_more() {
            return self.plain_lines(unwrapped);
        }
        let passage = Passage::new(line, paragraph::text_of(lines));
        let follows_code = self.open.as_ref().is_some_and(|(open, _)| {
            open.children.last().is_some_and(|last| last.is_code)
                && passage.text.starts_with(char::is_lowercase)
                && !looks_like_code
        });
        let joins = match &self.open {
            Some((_, origin)) if wording::explains(&passage.text) => *origin != Origin::Row,
            Some((_, Origin::Paragraph | Origin::Code)) => {
                let is_label = wording::is_bold(&passage.text) && wording::is_label(&passage.text);
                (self.awaits_more() && !is_label)
                    || follows_code
                    || (self.has_headings && wording::refers_back(&passage.text))
            }
            _ => false,
        };
        if joins { self.join([passage]) } else { self.start(passage, Origin::Paragraph) }
    }

    /// A rule to a line, under an optional title. A lead-in keeps the lines after it.
    fn plain_lines(&mut self, lines: Vec<(usize, String)>) {
        let has_sentences = lines.iter().all(|(line, text)| {
            *line == lines[0].0 || wording::ends_sentence(text) || wording::ends_with_colon(text)
        });
        let mut under_lead_in = false;
        for (index, (line, text)) in lines.into_iter().enumerate() {
            let leads_in = wording::ends_with_colon(&text);
            let is_title = wording::is_label(&text)
                && !text.contains([':', '：'])
                && (has_sentences || is_title_case(&text));
            if index == 0 && is_title {
                self.close();
                self.headings.enter(PLAIN_TITLE, text.trim_matches('*'));
            } else if (under_lead_in && (!leads_in || self.awaits_more()))
                || (self.open.is_some() && wording::explains(&text))
            {
                self.join([Passage::new(line, text)]);
            } else {
                under_lead_in = leads_in;
                self.start(Passage::new(line, text), Origin::Paragraph);
            }
        }
    }

    fn code(&mut self, block: &Block) {
        for code in Passage::all_of(block, 0) {
            match &self.open {
                Some((_, origin)) if *origin != Origin::Row => self.join([code]),
                _ => self.start(code, Origin::Code),
            }
        }
    }

    fn list(&mut self, block: &Block, items: &[Item]) {
        if std::mem::take(&mut self.awaits_contents) {
            return;
        }
        let has_lead_in = self.open.as_ref().is_some_and(|(open, origin)| {
            let leads_in =
                !wording::ends_sentence(&open.text) || wording::prohibits_what_follows(&open.text);
            self.awaits_more()
                || (*origin == Origin::Paragraph && open.children.is_empty() && leads_in)
        });
        // `1. Naming` with bullets below it that were not indented.
        let is_under_number = matches!(&self.open, Some((open, Origin::Item))
            if open.children.is_empty() && wording::is_label(&open.text))
            && items.first().is_some_and(|item| item.marker == "-");
        let explains =
            |item| Passage::of_item(item, 0).is_some_and(|it| wording::explains(&it.text));
        if has_lead_in
            || is_under_number
            || (self.open.is_some() && items.first().is_some_and(explains))
        {
            return self.join(Passage::all_of(block, 0));
        }
        let is_numbered = items.first().is_some_and(|item| item.marker != "-");
        let origin = if is_numbered && self.headings.names_procedure() {
            Origin::Step
        } else {
            Origin::Item
        };
        for passage in items.iter().filter_map(|item| Passage::of_item(item, 0)) {
            match self.open.is_some() && wording::explains(&passage.text) {
                true => self.join([passage]),
                false => self.start(passage, origin),
            }
        }
    }

    fn table(&mut self, columns: &[String], rows: &[Row]) {
        let awaits_more = self.awaits_more();
        let lead_in = self.open.take_if(|(open, _)| {
            let is_short = open.children.is_empty() && open.text.len() <= MAX_ROW_LEAD_IN_BYTES;
            awaits_more && is_short && !rows.is_empty()
        });
        for row in rows.iter().filter_map(|row| Passage::of_row(columns, row)) {
            let passage = match &lead_in {
                Some((lead_in, _)) => {
                    let lead_in = Passage::new(row.line, lead_in.text.clone());
                    Passage { children: vec![row], ..lead_in }
                }
                None => row,
            };
            self.start(passage, Origin::Row);
        }
    }

    /// Whether the open passage ends in a lead-in.
    fn awaits_more(&self) -> bool {
        self.open.as_ref().is_some_and(|(open, origin)| {
            let last = open.last_text();
            let is_bold_label = wording::is_bold(last) && wording::is_label(last);
            *origin != Origin::Row && (wording::ends_with_colon(last) || is_bold_label)
        })
    }

    fn start(&mut self, passage: Passage, origin: Origin) {
        self.close();
        self.open = Some((passage, origin));
    }

    fn join(&mut self, passages: impl IntoIterator<Item = Passage>) {
        if let Some((open, _)) = &mut self.open {
            open.children.extend(passages);
        }
    }

    fn close(&mut self) {
        let is_dangling = self.awaits_more();
        let Some((passage, origin)) = self.open.take() else { return };
        let stands_alone = passage.children.is_empty();
        if is_dangling
            && stands_alone
            && matches!(origin, Origin::Paragraph | Origin::Item)
            && wording::ends_with_colon(&passage.text)
            && wording::is_label(&passage.text)
        {
            self.left_out.push((passage.line, ImportRefusal::EmptyLabel));
            return;
        }
        if wording::is_struck_out(&passage.text) {
            let why = ImportRefusal::Withdrawn { state: WithdrawnAs::Retired };
            return self.left_out.push((passage.line, why));
        }
        let is_note =
            self.style.is_terse && self.headings.is_below_title() && is_note(&passage.text);
        let is_fragment = passage.is_code
            || origin == Origin::Step
            || wording::refers_back(&passage.text)
            || (stands_alone && origin != Origin::Row && (is_fragment(&passage.text) || is_note));
        let is_asked_for = wording::is_asked_for(&passage.text);
        self.drafts.push(Draft {
            label: label_of(&passage.text).filter(|_| origin != Origin::Row).map(str::to_owned),
            passage,
            headings: self.headings.path(),
            context: self.headings.context(is_fragment, is_asked_for),
            context_if_ambiguous: self.headings.context(true, is_asked_for),
        });
    }
}

/// The `Triggers` of `**Triggers:** …`.
fn label_of(text: &str) -> Option<&str> {
    let (label, _) = text.split_once([':', '：'])?;
    Some(label.trim_matches('*')).filter(|label| wording::is_label(label))
}

/// A name, path or version, with no statement about it.
fn is_fragment(text: &str) -> bool {
    let is_short_compound = text.chars().all(wording::is_unspaced) && text.chars().count() <= 8;
    !wording::ends_sentence(text) && (wording::word_count(text) <= 1 || is_short_compound)
}

/// A few words, or `Role: Founder of Acme`, which do not say of whom or what.
fn is_note(text: &str) -> bool {
    let said = text.split_once(": ").or(text.split_once(":** ")).map_or(text, |(_, value)| value);
    let words = wording::word_count(said).max(said.split(' ').count());
    words <= MAX_NOTE_WORDS && !wording::ends_sentence(text) && !wording::is_about_someone(text)
}

fn is_title_case(text: &str) -> bool {
    let mut long_words = text.split_whitespace().filter(|word| word.len() > 3).peekable();
    long_words.peek().is_some() && long_words.all(|word| word.starts_with(char::is_uppercase))
}
