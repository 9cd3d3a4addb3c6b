//! Markdown as a tree of blocks that keep their line numbers and their text as written.

use std::iter::Peekable;
use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, LinkType, OffsetIter, Options, Parser, Tag, TagEnd};
use vouchsafe_core::refusal::ImportRefusal;

use super::includes::{self, Include};
use super::{html, wording};

const BREAKS: [&str; 3] = ["<br>", "<br/>", "<br />"];

pub struct Block {
    pub line: usize,
    pub kind: Kind,
}

pub enum Kind {
    Heading { level: usize, title: String },
    Paragraph(Vec<Line>),
    Code { language: String, code: String },
    List(Vec<Item>),
    Table { columns: Vec<String>, rows: Vec<Row> },
    Divider,
    OpenTag(String),
    CloseTag(String),
}

pub struct Item {
    pub line: usize,
    /// `-` or `3.`.
    pub marker: String,
    pub blocks: Vec<Block>,
}

pub struct Row {
    pub line: usize,
    pub cells: Vec<String>,
}

#[derive(Default)]
pub struct Line {
    pub number: usize,
    pub text: String,
    /// Whether its author ended it with two spaces, a backslash or `<br>`.
    pub is_broken: bool,
    /// Without markup. Code spans are kept.
    plain: String,
    /// Without markup and code spans.
    prose: String,
    /// Whether it has words apart from images and links to its own headings.
    has_content: bool,
}

/// The blocks of `text`, which starts at `first_line`, and the files that it includes.
pub fn parse(text: &str, first_line: usize) -> Result<(Vec<Block>, Vec<Include>), ImportRefusal> {
    let mut builder = Builder::new(text, first_line);
    Ok((builder.blocks(0)?, builder.includes))
}

struct Builder<'a> {
    source: &'a str,
    events: Peekable<OffsetIter<'a>>,
    first_line: usize,
    line_ends: Vec<usize>,
    includes: Vec<Include>,
}

impl<'a> Builder<'a> {
    fn new(source: &'a str, first_line: usize) -> Self {
        let events = Parser::new_ext(source, Options::ENABLE_TABLES).into_offset_iter().peekable();
        let line_ends = source.match_indices('\n').map(|(offset, _)| offset).collect();
        Self { source, events, first_line, line_ends, includes: Vec::new() }
    }

    fn line_at(&self, offset: usize) -> usize {
        self.first_line + self.line_ends.partition_point(|end| *end < offset)
    }

    /// Reads up to and including the end of the enclosing container.
    fn blocks(&mut self, depth: usize) -> Result<Vec<Block>, ImportRefusal> {
        if depth > ImportRefusal::MAX_DEPTH {
            return Err(ImportRefusal::TooDeep);
        }
        let mut blocks = Vec::new();
        loop {
            // The items of a tight list hold their text without a paragraph around it.
            if self.events.peek().is_some_and(|(event, _)| is_inline(event)) {
                let lines = self.lines();
                blocks.extend(self.paragraph(lines));
                continue;
            }
            let Some((event, range)) = self.events.next() else { break };
            let line = self.line_at(range.start);
            let kind = match event {
                Event::End(_) => break,
                Event::Start(Tag::Heading { level, .. }) => {
                    let lines = self.lines_to_end();
                    if !self.source[range].starts_with('#') && is_text_above_divider(&lines) {
                        blocks.extend(self.paragraph(lines));
                        Kind::Divider
                    } else {
                        let title: String = lines.into_iter().map(|line| line.plain).collect();
                        Kind::Heading { level: level as usize, title: title.trim().to_owned() }
                    }
                }
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) => {
                    Kind::Code { language: language.to_string(), code: self.raw_text() }
                }
                Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)) => {
                    let code = self.raw_text();
                    if !wording::is_bullet(code.trim_start()) {
                        Kind::Code { language: String::new(), code }
                    } else {
                        let mut overindented = Builder::new(&code, line);
                        blocks.extend(overindented.blocks(depth + 1)?);
                        self.includes.append(&mut overindented.includes);
                        continue;
                    }
                }
                Event::Start(Tag::List(start)) => Kind::List(self.items(start, depth)?),
                Event::Start(Tag::Table(_)) => self.table(),
                Event::Start(Tag::BlockQuote(_)) => {
                    blocks.extend(self.blocks(depth + 1)?);
                    continue;
                }
                Event::Start(Tag::HtmlBlock) => {
                    let text = html::visible_text(&self.raw_text());
                    let lines = (line..).zip(text.lines().map(str::trim)).map(Line::of_text);
                    blocks.extend(self.paragraph(lines.collect()));
                    continue;
                }
                Event::Start(_) => {
                    let lines = self.lines_to_end();
                    blocks.extend(self.paragraph(lines));
                    continue;
                }
                _ => Kind::Divider,
            };
            blocks.push(Block { line, kind });
        }
        Ok(blocks)
    }

    fn items(&mut self, start: Option<u64>, depth: usize) -> Result<Vec<Item>, ImportRefusal> {
        let mut items = Vec::new();
        let mut number = start;
        while let Some((Event::Start(Tag::Item), range)) = self.events.next() {
            let marker = number.map_or("-".to_owned(), |number| format!("{number}."));
            number = number.map(|number| number + 1);
            let line = self.line_at(range.start);
            let blocks = self.blocks(depth + 1)?;
            if blocks
                .iter()
                .any(|block| !matches!(&block.kind, Kind::List(list) if list.is_empty()))
            {
                items.push(Item { line, marker, blocks });
            }
        }
        Ok(items)
    }

    fn table(&mut self) -> Kind {
        let mut rows = Vec::new();
        while let Some((Event::Start(_), range)) = self.events.next() {
            let mut cells = Vec::new();
            while let Some((Event::Start(_), _)) = self.events.next() {
                let text: String = self.lines_to_end().into_iter().map(|line| line.text).collect();
                cells.push(text.replace("\\|", "|"));
            }
            rows.push(Row { line: self.line_at(range.start), cells });
        }
        let columns = if rows.is_empty() { Vec::new() } else { rows.remove(0).cells };
        Kind::Table { columns, rows }
    }

    fn raw_text(&mut self) -> String {
        let mut raw = String::new();
        while let Some((Event::Text(text) | Event::Html(text), _)) = self.events.next() {
            raw.push_str(&text);
        }
        raw.trim_end().to_owned()
    }

    /// Notes the includes, and leaves out what only points elsewhere: includes, badges, contents.
    fn paragraph(&mut self, mut lines: Vec<Line>) -> Option<Block> {
        lines.retain(|line| {
            let found: Vec<_> = includes::find(line.number, &line.prose).collect();
            let only_includes = found.len() == line.plain.split_whitespace().count()
                && !found.is_empty()
                && found.iter().all(|it| it.is_clearly_a_file() || it.target.starts_with("README"));
            self.includes.extend(found);
            !only_includes && !line.text.is_empty() && !wording::is_directive(&line.text)
        });
        let line = lines.first()?.number;
        let has_content = lines.iter().any(|line| line.has_content);
        has_content.then_some(Block { line, kind: Kind::Paragraph(lines) })
    }

    fn lines_to_end(&mut self) -> Vec<Line> {
        let lines = self.lines();
        self.events.next();
        lines
    }

    /// Copies the source rather than the parsed text, which would lose the marks of `__init__.py`.
    fn lines(&mut self) -> Vec<Line> {
        let mut lines = Vec::new();
        let mut line = Line::default();
        let mut copied_to = None;
        // For each open link or image: whether its words are content, and an address to add.
        let mut links: Vec<(bool, Option<String>)> = Vec::new();

        while let Some((event, range)) = self.events.next_if(|(event, _)| is_inline(event)) {
            let from = copied_to.unwrap_or_else(|| {
                line.number = self.line_at(range.start);
                let is_escaped = self.source[..range.start].ends_with('\\');
                match event {
                    Event::End(_) => range.end - 1,
                    _ => range.start - usize::from(is_escaped),
                }
            });
            let (copy, next) = span_to_copy(&event, &range, from);
            line.text.push_str(self.source.get(copy).unwrap_or_default());
            copied_to = next;
            let is_content = links.last().is_none_or(|(is_content, _)| *is_content);
            match event {
                Event::SoftBreak | Event::HardBreak => {
                    let before = BREAKS.iter().find_map(|it| line.text.strip_suffix(it));
                    line.is_broken = event == Event::HardBreak || before.is_some();
                    line.text.truncate(before.map_or(usize::MAX, str::len));
                    lines.push(std::mem::take(&mut line));
                }
                Event::Text(text) => {
                    line.has_content |= is_content && text.contains(char::is_alphanumeric);
                    line.plain.push_str(&text);
                    line.prose.push_str(&text);
                }
                Event::Code(code) => {
                    line.has_content |= is_content;
                    line.plain.push_str(&code);
                    line.prose.push('`');
                }
                Event::Start(Tag::Image { .. }) => links.push((false, None)),
                Event::Start(Tag::Link { link_type, dest_url, .. }) => {
                    let is_defined_elsewhere = matches!(
                        link_type,
                        LinkType::Reference | LinkType::Collapsed | LinkType::Shortcut
                    );
                    let address = is_defined_elsewhere.then(|| format!(" ({dest_url})"));
                    links.push((is_content && !dest_url.starts_with('#'), address));
                }
                Event::End(TagEnd::Link | TagEnd::Image) => {
                    line.text.extend(links.pop().and_then(|(_, address)| address));
                }
                _ => {}
            }
        }
        lines.push(line);
        for line in &mut lines {
            // A code span may itself be wrapped.
            line.text = line.text.lines().map(str::trim).collect::<Vec<_>>().join(" ");
        }
        lines
    }
}

impl Line {
    fn of_text((number, text): (usize, &str)) -> Self {
        let has_content = text.contains(char::is_alphanumeric);
        let (plain, prose) = (text.into(), text.into());
        Self { number, text: text.into(), is_broken: false, plain, prose, has_content }
    }
}

/// The source that an event adds to its line, and where the line goes on, if it does.
fn span_to_copy(event: &Event, range: &Range<usize>, from: usize) -> (Range<usize>, Option<usize>) {
    match event {
        Event::SoftBreak | Event::HardBreak => (from..range.start, None),
        Event::InlineHtml(html) if html.starts_with("<!--") => (from..range.start, Some(range.end)),
        Event::Start(_) => (from..from, Some(from)),
        _ => (from..range.end, Some(range.end.max(from))),
    }
}

/// `---` right under a sentence was meant as a divider, though Markdown makes a heading of it.
fn is_text_above_divider(lines: &[Line]) -> bool {
    lines.len() > 1
        || lines.iter().any(|line| {
            wording::ends_sentence(&line.text)
                || wording::word_count(&line.text) > 7
                || line.text.starts_with('@')
        })
}

fn is_inline(event: &Event) -> bool {
    let is_span =
        |tag| matches!(tag, TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link | TagEnd::Image);
    match event {
        Event::Start(tag) => is_span(tag.to_end()),
        Event::End(tag) => is_span(*tag),
        Event::Rule | Event::Html(_) => false,
        _ => true,
    }
}
