//! Text with what belongs under it, and how to split it when it is too long for one fact.

use super::blocks::{Block, Item, Kind, Row};
use super::{paragraph, wording};

/// With less room than this, repeating the lead-in would crowd out what it introduces.
const LEAST_ROOM: usize = 500;

pub struct Passage {
    pub line: usize,
    /// Already indented as it will be shown.
    pub text: String,
    pub is_code: bool,
    pub children: Vec<Passage>,
}

/// A text that fits, and the line on which it starts.
type Part = (usize, String);

impl Passage {
    pub fn new(line: usize, text: String) -> Self {
        Self { line, text, is_code: false, children: Vec::new() }
    }

    /// A block as it reads under a lead-in: a passage for each paragraph, fence, item or row.
    pub fn all_of(block: &Block, indent: usize) -> Vec<Self> {
        let one = |text: &str| Self::new(block.line, indented(text, indent));
        match &block.kind {
            Kind::Paragraph(lines) => vec![one(&paragraph::text_of(lines))],
            Kind::Heading { title, .. } if !title.is_empty() => vec![one(title)],
            Kind::Code { language, code } if !code.is_empty() => {
                let longest = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
                let fence = "`".repeat(longest.max(2) + 1);
                vec![Self { is_code: true, ..one(&format!("{fence}{language}\n{code}\n{fence}")) }]
            }
            Kind::List(items) => {
                items.iter().filter_map(|it| Self::of_bullet(it, indent)).collect()
            }
            Kind::Table { columns, rows } => rows
                .iter()
                .filter_map(|row| Self::of_row(columns, row))
                .map(|row| Self { text: indented(&format!("- {}", row.text), indent), ..row })
                .collect(),
            _ => Vec::new(),
        }
    }

    /// An item without its marker, with all that it holds under its first paragraph.
    pub fn of_item(item: &Item, indent: usize) -> Option<Self> {
        let mut passages = item.blocks.iter().flat_map(|block| Self::all_of(block, indent));
        let mut first = passages.next()?;
        first.line = item.line;
        first.children.extend(passages);
        Some(first)
    }

    fn of_bullet(item: &Item, indent: usize) -> Option<Self> {
        let mut bullet = Self::of_item(item, indent + item.marker.len() + 1)?;
        bullet.text = format!("{:indent$}{} {}", "", item.marker, bullet.text.trim_start());
        Some(bullet)
    }

    /// `Column: value; Column: value`, without the empty cells.
    pub fn of_row(columns: &[String], row: &Row) -> Option<Self> {
        let cells: Vec<String> = columns
            .iter()
            .zip(&row.cells)
            .filter(|(_, cell)| !cell.chars().all(|c| "-–—.… ".contains(c)))
            .map(|(column, cell)| match column.trim_matches(['*', ':', '：']) {
                "" => cell.clone(),
                column => format!("{column}: {cell}"),
            })
            .collect();
        (!cells.is_empty()).then(|| Self::new(row.line, cells.join("; ")))
    }

    /// The last words of the passage, which say whether something is to follow.
    pub fn last_text(&self) -> &str {
        self.children.last().map_or(&self.text, Self::last_text)
    }

    /// Texts of at most `room` bytes, split between children, each under the same lead-in.
    pub fn parts(&self, room: usize) -> Vec<Part> {
        let whole = self.whole();
        if whole.len() <= room {
            return vec![(self.line, whole)];
        }
        if room < 2 * LEAST_ROOM && !self.children.is_empty() {
            return split_text(&whole, room).map(|text| (self.line, text.to_owned())).collect();
        }
        if self.children.is_empty() {
            return self.own_parts(room);
        }
        let lead_in = shorten(&self.text, room / 2);
        let mut parts = if lead_in == self.text { Vec::new() } else { self.own_parts(room) };
        let mut is_open = false;
        for (line, text) in self.children.iter().flat_map(|it| it.parts(room - lead_in.len() - 1)) {
            match parts.last_mut() {
                Some((_, part)) if is_open && part.len() + 1 + text.len() <= room => {
                    part.extend(["\n", &text]);
                }
                Some(_) => parts.push((line, format!("{lead_in}\n{text}"))),
                None => parts.push((self.line, format!("{lead_in}\n{text}"))),
            }
            is_open = true;
        }
        parts
    }

    fn whole(&self) -> String {
        let mut whole = self.text.clone();
        for child in &self.children {
            whole.extend(["\n", &child.whole()]);
        }
        whole
    }

    /// Each part of a code block gets a fence of its own.
    fn own_parts(&self, room: usize) -> Vec<Part> {
        let fenced = self.text.split_once('\n').and_then(|(opening, rest)| {
            let (code, closing) = rest.rsplit_once('\n')?;
            let fences_len = opening.len() + closing.len() + 2;
            (self.is_code && fences_len < room / 2).then_some((opening, code, closing, fences_len))
        });
        let Some((opening, code, closing, fences_len)) = fenced else {
            return split_text(&self.text, room).map(|text| (self.line, text.to_owned())).collect();
        };
        let mut line = self.line;
        split_text(code, room - fences_len)
            .map(|code| {
                let part = (line, format!("{opening}\n{code}\n{closing}"));
                line += code.lines().count();
                part
            })
            .collect()
    }
}

/// The text, or as much as fits before `…`.
pub fn shorten(text: &str, room: usize) -> String {
    if text.len() <= room {
        return text.to_owned();
    }
    format!("{}…", text[..break_within(text, room - '…'.len_utf8())].trim_end())
}

fn split_text(mut text: &str, room: usize) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let end = if text.len() <= room { text.len() } else { break_within(text, room) };
        let (part, rest) = text.split_at(end);
        text = rest;
        (!part.is_empty()).then(|| part.trim_end())
    })
    .filter(|part| !part.is_empty())
}

/// The best place to break in the second half of `room`: after a line, a sentence or a word.
fn break_within(text: &str, room: usize) -> usize {
    let head = &text[..text.floor_char_boundary(room)];
    let after_last = |is_break: &dyn Fn(usize, char) -> bool| {
        let mut late = head.char_indices().rev().take_while(|(at, _)| *at >= room / 2);
        late.find(|(at, c)| is_break(*at, *c)).map(|(at, c)| at + c.len_utf8())
    };
    after_last(&|_, c| c == '\n')
        .or_else(|| {
            after_last(&|at, c| {
                "。！？".contains(c) || (c == ' ' && wording::ends_sentence(&head[..at]))
            })
        })
        .or_else(|| after_last(&|_, c| c.is_whitespace()))
        .unwrap_or(head.len())
}

fn indented(text: &str, indent: usize) -> String {
    let lines = text.lines().map(|line| match line {
        "" => String::new(),
        _ => format!("{:indent$}{line}", ""),
    });
    lines.collect::<Vec<_>>().join("\n")
}
