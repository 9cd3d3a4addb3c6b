//! JSON, as one document or as a value to a line.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::io::{self, BufRead, Read};

use serde::Deserialize;
use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

use super::node::{Node, Shape};
use super::rows::{Rows, as_text};
use super::tree::Tree;
use super::walk::{Place, Walk};
use crate::import::reader::{Reader, Reading};
use crate::import::{Format, Refusal, is_among};

pub fn recognise(head: &str, extension: &str, is_rule_file: bool) -> Option<Format> {
    let mut rows = head.lines().map(str::trim).filter(|row| is_row(row));
    let is_named_lines = is_among(extension, "jsonl ndjson");
    let Some(first) = rows.next() else { return is_named_lines.then_some(Format::Jsonl) };
    let opens_with = |bracket, next: &[char]| {
        let rest = first.strip_prefix(bracket).map(str::trim_start);
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(next))
    };
    let is_object = opens_with('{', &['"', '}']);
    let is_array = opens_with('[', &['{', '"']) || first == "[]" || first.starts_with("[[[");
    let is_whole =
        |row: &str| serde_json::from_str::<IgnoredAny>(row.trim_end_matches(',')).is_ok();
    if is_rule_file {
        // Many only look like JSON, and read better as text.
        return ((is_object || is_array) && is_whole(head)).then_some(Format::Json);
    }
    if is_array || first == "{" {
        return Some(Format::Json);
    }
    let has_more_lines = rows.take(3).any(|row| row.starts_with('{') && is_whole(row));
    let is_unfinished = !is_whole(first) && first.ends_with(['[', '{', ',']);
    match is_object {
        true if is_unfinished || !(has_more_lines || is_named_lines) => Some(Format::Json),
        _ => (is_object || is_named_lines).then_some(Format::Jsonl),
    }
}

pub fn read_document(reader: &Reader) -> Reading {
    // Nothing is imported from a document that turns out to be cut off or too deep.
    let projects = RefCell::default();
    let walk = Walk { last_projects: Some(&projects), ..Walk::default() };
    reader.look_over(|text| document(text, walk))?;
    let rows = Rows::new(reader);
    let walk = Walk { rows: Some(&rows), takes_all: rows.is_rule_file(), ..walk };
    reader.stream(|text| document(text, walk))
}

pub fn read_lines(reader: &Reader) -> Reading {
    let rows = Rows::new(reader);
    let walk = Walk { rows: Some(&rows), ..Walk::default() };
    reader.stream(|text| {
        for (number, line) in (1..).zip(text.lines()) {
            let line = line?;
            let row = line.trim().trim_end_matches(',');
            if !is_row(row) {
                continue;
            }
            let tree = Tree::new(walk, Place::of_line());
            match values(serde_json::Deserializer::from_str(row), tree, &Cell::new(number)) {
                Err(fault @ (Refusal::Syntax { .. } | Refusal::TooDeep | Refusal::LargeRecord)) => {
                    reader.leave_out(number, fault.to_string())?;
                }
                outcome => outcome?,
            }
        }
        Ok(())
    })
}

/// The names of an OpenMemory export's categories, by id.
pub fn categories(reader: &Reader) -> BTreeMap<String, String> {
    const MAX_BYTES: usize = 1 << 20;
    #[derive(Default, Deserialize)]
    struct Export {
        categories: Box<RawValue>,
    }
    let mut export = Export::default();
    let found = reader.look_over(|text| {
        export = serde_json::from_reader(text).unwrap_or_default();
        Ok(())
    });
    let named = |it: &Value| Some((as_text(it.get("id")?)?, as_text(it.get("name")?)?));
    let list = found.ok().map(|()| export.categories.get()).filter(|list| list.len() <= MAX_BYTES);
    let categories = list.and_then(|list| serde_json::from_str::<Vec<Value>>(list).ok());
    categories.iter().flatten().filter_map(named).collect()
}

fn is_row(row: &str) -> bool {
    !row.is_empty() && !row.starts_with('#') && !row.starts_with("//")
}

fn document(text: &mut dyn BufRead, walk: Walk) -> Reading {
    let line = Cell::new(1);
    let counted = Lines { text, line: &line, is_at_start: true };
    let tree = Tree::new(walk, Place::of_document());
    values(serde_json::Deserializer::from_reader(counted), tree, &line)
}

/// Reads one value after another, since files are also joined end to end.
fn values<'de, R: serde_json::de::Read<'de>>(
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
fn refusal(error: serde_json::Error, line: usize) -> Refusal {
    let cause = match error.classify() {
        serde_json::error::Category::Io => return io::Error::from(error).into(),
        serde_json::error::Category::Eof => "it ends before its last value does".to_owned(),
        _ => error.to_string().replace(&format!(" line {}", error.line()), ""),
    };
    Refusal::Syntax { language: "JSON", line, cause }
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
    refusal: Cell<Option<Refusal>>,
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
