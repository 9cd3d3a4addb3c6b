//! Finds the records and sentences in a node, however they are wrapped and grouped.

use std::cell::RefCell;
use std::io::BufRead;

use vouchsafe_core::refusal::ImportRefusal;

use super::node::{Field, Node, Shape, TEXT_FIELDS, WRAPPED};
use super::rows::{Group, KNOWN_FIELDS, Row, Rows, is_speaker};
use super::{graph, projects};
use crate::import::markdown::word_count;
use crate::import::names::{is_among, squashed};
use crate::import::reader::{Reader, Reading};

/// Where one of these holds a list, what stands beside it may only describe the export.
const COLLECTIONS: &str = "facts memories results entities relations observations";
const PLAIN_LISTS: &str = "data items entries records rows list notes rules statements knowledge";
const DESCRIPTIONS: &str = "meta metadata exportmeta exportmetadata tags keywords sources \
    provenance embedding links schema apps statushistory accesscontrols memorycategories";
const GROUP_NAMES: &str = "category topic title name";
const CAPTIONS: &str = "description comment source";
const WORDS_OF_A_STATEMENT: usize = 4;

/// Where a node stands.
#[derive(Clone, Default)]
pub struct Place {
    group: Group,
    /// Whether each name here is a project's, as under `projects`.
    lists_projects: bool,
    /// Whether a string here is a fact, whatever it says.
    takes_strings: bool,
    is_item: bool,
    /// Whether it is part of an item, and so more likely a detail than a list of facts.
    is_in_item: bool,
    /// Whether it stands beside the facts, so that having no text is no fault.
    is_aside: bool,
}

pub struct Inside {
    place: Place,
    has_collection: bool,
}

impl Place {
    pub fn of_document() -> Self {
        Self { takes_strings: true, ..Self::default() }
    }

    pub fn of_line() -> Self {
        Self { is_item: true, ..Self::of_document() }
    }

    pub fn of_projects(mut self, projects: &[String]) -> Self {
        self.group.projects.extend_from_slice(projects);
        self
    }

    pub fn inside(&self, node: &Node) -> Inside {
        let mut place = self.clone();
        place.is_in_item |= self.is_item && matches!(node.shape, Shape::Map(_));
        let name = GROUP_NAMES.split(' ').find_map(|name| node.field(name)?.text());
        place.group.topic.extend(name.map(str::to_owned));
        let listed = name.filter(|_| self.lists_projects).map(str::to_owned);
        place.group.projects.splice(..0, node.projects().into_iter().chain(listed));
        place.lists_projects &= name.is_none();
        let mut lists = node.fields().iter().filter(|field| !field.node.is_scalar());
        Inside { place, has_collection: lists.any(|field| is_among(&field.name, COLLECTIONS)) }
    }
}

impl Inside {
    /// The place of a list's item, or of the value of `key`. Nothing, if no fact can be there.
    pub fn child(&self, key: Option<&str>) -> Option<Place> {
        let mut place = Place { is_item: key.is_none(), ..self.place.clone() };
        let Some(key) = key else { return Some(place) };
        let name = squashed(key);
        let is_collection = is_among(&name, COLLECTIONS);
        if is_among(&name, DESCRIPTIONS) {
            return None;
        }
        if self.place.lists_projects && !is_collection {
            place.group.projects.insert(0, key.to_owned());
        }
        place.lists_projects = projects::rank_of_field(&name).is_some() && name.ends_with('s');
        place.is_aside |= self.has_collection && !is_collection;
        place.takes_strings =
            is_collection || is_among(&name, PLAIN_LISTS) || is_among(&name, TEXT_FIELDS);
        let is_id = name.chars().filter(|c| c.is_numeric()).count() * 3 > name.len();
        if !place.takes_strings && !is_id {
            place.group.topic.push(key.to_owned());
        }
        Some(place)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Walk<'a> {
    /// Without it, the walk only shows that the file can be read to its end.
    pub rows: Option<&'a Rows<'a>>,
    /// The projects of the last node of a walk without `rows`, which is the whole document.
    pub last_projects: Option<&'a RefCell<Vec<String>>>,
    /// In a rule file, every string is a rule.
    pub takes_all: bool,
    /// YAML reads `- Editor: vim` as a map, though its author meant a text.
    pub joins_pairs: bool,
}

/// Has `parse` go over the file twice, so that nothing is imported from a document that turns out to
/// be broken or too deep.
pub fn read_document(reader: &Reader, parse: fn(&mut dyn BufRead, Walk) -> Reading) -> Reading {
    let (rows, projects) = (Rows::new(reader), RefCell::default());
    let walk = Walk { last_projects: Some(&projects), ..Walk::default() };
    reader.look_over(|text| parse(text, walk))?;
    reader.stream(|text| {
        parse(text, Walk { rows: Some(&rows), takes_all: rows.is_rule_file, ..walk })
    })?;
    reader.leave_out_if_empty(ImportRefusal::NoTexts)
}

impl Walk<'_> {
    /// Returns whether it found or reported anything.
    pub fn node(&self, node: Node, place: &Place) -> Result<bool, ImportRefusal> {
        let Some(rows) = self.rows else {
            self.last_projects.inspect(|last| drop(last.replace(node.projects())));
            return Ok(true);
        };
        let line = node.line;
        if graph::is_part(&node) {
            return graph::read(rows.reader, &node, &place.group).map(|()| true);
        }
        if !is_record(&node) && wraps_a_chat_line(&node) {
            return rows.reader.leave_out(line, ImportRefusal::ChatLine).map(|()| true);
        }
        if is_record(&node) {
            return rows.row(line, Row::of_node(node), &place.group).map(|()| true);
        }
        if place.is_item && !place.is_in_item && !place.is_aside && is_bare_row(&node) {
            return rows.reader.leave_out(line, ImportRefusal::BareRow).map(|()| true);
        }
        let is_taken = place.is_item && (place.takes_strings || self.takes_all);
        let text = node.text().filter(|_| is_taken).map(str::to_owned);
        if let Some(text) = text.or_else(|| self.pair(&node).filter(|_| place.is_item)) {
            return rows.row(line, Row::of_text(text), &place.group).map(|()| true);
        }
        let is_marker =
            node.field("type").and_then(Node::text).is_some_and(|it| it.starts_with('_'));
        let is_row = place.takes_strings || !(place.is_in_item || node.is_scalar());
        let has_empty_text =
            !place.is_in_item && TEXT_FIELDS.split(' ').any(|it| node.field(it).is_some());
        let needs_text = (place.is_item && is_row && !is_marker) || has_empty_text;
        let has_found = self.children(node, place, rows)?;
        if needs_text && !has_found && !place.is_aside {
            rows.reader.leave_out(line, ImportRefusal::NoText)?;
        }
        Ok(has_found || needs_text)
    }

    fn children(&self, node: Node, place: &Place, rows: &Rows) -> Result<bool, ImportRefusal> {
        let (mut inside, mut has_found) = (place.inside(&node), false);
        match node.shape {
            Shape::Scalar(_) => {}
            Shape::List(items) => {
                inside.place.takes_strings |= !place.is_in_item && items.iter().any(is_sentence);
                let Some(place) = inside.child(None) else { return Ok(false) };
                for item in items {
                    has_found |= self.node(item, &place)?;
                }
            }
            Shape::Map(fields) => {
                for field in fields {
                    let Some(below) = inside.child(Some(&field.key)) else { continue };
                    let is_numbered = field.name.chars().all(char::is_numeric);
                    let text = field.node.text().and_then(|text| match self.takes_all {
                        _ if is_numbered && !place.is_item => Some(text.to_owned()),
                        true => Some(format!("{}: {text}", field.key)),
                        false => None,
                    });
                    has_found |= match text {
                        Some(text) => {
                            rows.row(field.node.line, Row::of_text(text), &place.group)?;
                            true
                        }
                        None if !inside.place.is_in_item && is_stray_sentence(&field) => {
                            rows.reader.leave_out(field.node.line, ImportRefusal::StrayValue)?;
                            false
                        }
                        None => self.node(field.node, &below)?,
                    };
                }
            }
        }
        Ok(has_found)
    }

    fn pair(&self, node: &Node) -> Option<String> {
        let [field] = node.fields() else { return None };
        let is_prose = self.joins_pairs && !is_among(&field.name, KNOWN_FIELDS);
        Some(format!("{}: {}", field.key, field.node.text().filter(|_| is_prose)?))
    }
}

fn is_record(node: &Node) -> bool {
    let wraps = |field: &Field| is_among(&field.name, WRAPPED) && !field.node.is_scalar();
    node.fields().iter().any(Field::is_text) && !node.fields().iter().any(wraps)
}

/// Such as `{"role": "user", "content": [{"text": …}]}`.
fn wraps_a_chat_line(node: &Node) -> bool {
    let names_a_speaker = |field: &Field| {
        let who = field.node.field("role").unwrap_or(&field.node).text();
        is_among(&field.name, "role sender speaker author") && who.is_some_and(is_speaker)
    };
    node.fields().iter().any(names_a_speaker)
        && ["content", "parts", "message"].iter().any(|name| node.field(name).is_some())
}

fn is_sentence(node: &Node) -> bool {
    node.text().is_some_and(|text| word_count(text) > 1)
}

/// Whether a value reads like a fact, and not like a setting or a caption of the file.
fn is_stray_sentence(Field { name, node, .. }: &Field) -> bool {
    node.text().is_some_and(|text| word_count(text) >= WORDS_OF_A_STATEMENT)
        && !is_among(name, GROUP_NAMES)
        && !is_among(name, CAPTIONS)
}

/// Such as `[19, "music", "Likes trance", 1.0]`. A list of nothing but sentences is a group.
fn is_bare_row(node: &Node) -> bool {
    let Shape::List(cells) = &node.shape else { return false };
    cells.iter().all(Node::is_scalar)
        && cells.iter().any(is_sentence)
        && cells.iter().any(|cell| cell.text().is_none())
}
