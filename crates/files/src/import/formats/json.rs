//! JSON, as one document.

use std::cell::{Cell, RefCell};
use std::io::{self, BufRead, Read};

use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::Value;
use vouchsafe_core::refusal::ImportRefusal;
use vouchsafe_platform::Cause;

use crate::import::lists::node::{Node, Shape};
use crate::import::lists::tree::Tree;
use crate::import::lists::walk::{Place, Walk, read_document};
use crate::import::names::has_rule_name;
use crate::import::reader::{Claim, Format, Reading, Sample};

pub const FORMAT: Format = Format {
    method: "json",
    extensions: "json",
    has_long_lines: true,
    ..Format::new("json", claim, |reader| read_document(reader, document))
};

#[derive(PartialEq)]
pub enum Layout {
    Document,
    Lines,
}

fn claim(sample: &Sample) -> Option<Claim> {
    Claim::first_of([
        (Claim::Content, layout(sample) == Some(Layout::Document)),
        (Claim::Name, sample.has_extension(FORMAT.extensions)),
    ])
}

/// Nothing, if it is not JSON at all.
pub fn layout(sample: &Sample) -> Option<Layout> {
    let head = sample.head;
    let mut rows = head.lines().map(str::trim).filter(|row| is_row(row));
    let is_named_lines = sample.has_extension("jsonl ndjson");
    let Some(first) = rows.next() else { return is_named_lines.then_some(Layout::Lines) };
    let opens_with = |bracket, next: &[char]| {
        let rest = first.strip_prefix(bracket).map(str::trim_start);
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(next))
    };
    let is_object = opens_with('{', &['"', '}']);
    let is_array = opens_with('[', &['{', '"']) || first == "[]" || first.starts_with("[[[");
    let is_whole =
        |row: &str| serde_json::from_str::<IgnoredAny>(row.trim_end_matches(',')).is_ok();
    if has_rule_name(sample.path) {
        // Many only look like JSON, and read better as text.
        return ((is_object || is_array) && is_whole(head)).then_some(Layout::Document);
    }
    if is_array || first == "{" {
        return Some(Layout::Document);
    }
    let has_more_lines = rows.take(3).any(|row| row.starts_with('{') && is_whole(row));
    let is_unfinished = !is_whole(first) && first.ends_with(['[', '{', ',']);
    match is_object {
        true if is_unfinished || !(has_more_lines || is_named_lines) => Some(Layout::Document),
        _ => (is_object || is_named_lines).then_some(Layout::Lines),
    }
}

pub fn is_row(row: &str) -> bool {
    !row.is_empty() && !row.starts_with('#') && !row.starts_with("//")
}

fn document(text: &mut dyn BufRead, walk: Walk) -> Reading {
    let line = Cell::new(1);
    let counted = Lines { text, line: &line, is_at_start: true };
    let tree = Tree::new(walk, Place::of_document());
    values(serde_json::Deserializer::from_reader(counted), tree, &line)
}

/// Reads one value after another, since files are also joined end to end.
pub fn values<'de, R: serde_json::de::Read<'de>>(
    mut parser: serde_json::Deserializer<R>,
    tree: Tree,
    line: &Cell<usize>,
) -> Reading {
    let builder = Builder { tree: RefCell::new(tree), line, refusal: Cell::new(None) };
    while parser.end().is_err() {
        if let Err(error) = (&builder).deserialize(&mut parser) {
            return Err(builder.refusal.take().unwrap_or_else(|| refusal(error, line.get())));
        }
    }
    Ok(())
}

/// Any value is accepted, so these are syntax errors, whose messages quote nothing.
fn refusal(error: serde_json::Error, line: usize) -> ImportRefusal {
    let cause = match error.classify() {
        serde_json::error::Category::Io => return io::Error::from(error).into(),
        serde_json::error::Category::Eof => "it ends before its last value does".to_owned(),
        _ => error.to_string().replace(&format!(" line {}", error.line()), ""),
    };
    ImportRefusal::Syntax { language: "JSON".into(), line, cause: Cause::other(cause) }
}

/// Counts lines as the parser takes bytes, which it does one at a time. Drops comment lines.
struct Lines<'a> {
    text: &'a mut dyn BufRead,
    line: &'a Cell<usize>,
    is_at_start: bool,
}

impl Read for Lines<'_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let Some(slot) = into.first_mut() else { return Ok(0) };
        *slot = match *self.text.fill_buf()? {
            [] => return Ok(0),
            [b'#', ..] | [b'/', b'/', ..] if self.is_at_start => {
                self.text.skip_until(b'\n')?;
                b'\n'
            }
            [byte, ..] => {
                self.text.consume(1);
                byte
            }
        };
        self.is_at_start = *slot == b'\n' || (self.is_at_start && slot.is_ascii_whitespace());
        self.line.update(|line| line + usize::from(*slot == b'\n'));
        Ok(1)
    }
}

struct Builder<'a> {
    tree: RefCell<Tree<'a>>,
    line: &'a Cell<usize>,
    /// The cause of an error that stops the parser, which could carry it only as text.
    refusal: Cell<Option<ImportRefusal>>,
}

impl Builder<'_> {
    fn step<E: de::Error>(&self, step: impl FnOnce(&mut Tree, usize) -> Reading) -> Result<(), E> {
        step(&mut self.tree.borrow_mut(), self.line.get()).map_err(|refusal| {
            self.refusal.set(Some(refusal));
            E::custom("refused")
        })
    }

    fn scalar<E: de::Error>(&self, value: impl Into<Value>) -> Result<(), E> {
        self.step(|tree, line| tree.add(Node::new(line, Shape::Scalar(value.into()))))
    }

    fn close<E: de::Error>(&self) -> Result<(), E> {
        self.step(|tree, _| tree.close().map_or(Ok(()), |node| tree.add(node)))
    }
}

impl<'de> DeserializeSeed<'de> for &Builder<'_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, parser: D) -> Result<(), D::Error> {
        parser.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &Builder<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("any value")
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        self.scalar(())
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<(), E> {
        self.scalar(value)
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<(), E> {
        self.scalar(value)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<(), E> {
        self.scalar(value)
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<(), E> {
        self.scalar(value)
    }

    fn visit_str<E: de::Error>(self, value: &str) -> Result<(), E> {
        self.scalar(value)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        self.step(|tree, line| tree.open(line, Shape::List(Vec::new())))?;
        while items.next_element_seed(self)?.is_some() {}
        self.close()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        self.step(|tree, line| tree.open(line, Shape::Map(Vec::new())))?;
        while fields.next_entry_seed(self, self)?.is_some() {}
        self.close()
    }
}
