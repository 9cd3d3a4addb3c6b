//! A JSON or YAML value that knows its line.

use serde_json::{Map, Value};

use super::projects;
use crate::import::names::{is_among, squashed};

/// The first of these is the text. All names here are squashed.
pub const TEXT_FIELDS: &str = "fact memory content text facttext statement observation";
/// What a node takes up apart from its text.
const OVERHEAD: usize = 32;
/// An object with a list of one of these names wraps records, and is none itself.
pub const WRAPPED: &str = "facts memories results";

#[derive(Clone)]
pub struct Node {
    pub line: usize,
    /// Roughly its bytes in memory.
    pub weight: usize,
    pub depth: usize,
    pub shape: Shape,
}

#[derive(Clone)]
pub enum Shape {
    Scalar(Value),
    List(Vec<Node>),
    Map(Vec<Field>),
}

#[derive(Clone)]
pub struct Field {
    pub key: String,
    /// The key, squashed.
    pub name: String,
    pub node: Node,
}

impl Field {
    pub fn new(key: String, node: Node) -> Self {
        Self { name: squashed(&key), key, node }
    }

    pub fn is_text(&self) -> bool {
        is_among(&self.name, TEXT_FIELDS) && self.node.text().is_some()
    }
}

impl Node {
    pub fn new(line: usize, shape: Shape) -> Self {
        let (len, depth) = match &shape {
            Shape::Scalar(value) => (value.as_str().map_or(0, str::len), 0),
            Shape::List(_) | Shape::Map(_) => (0, 1),
        };
        Self { line, weight: OVERHEAD + len, depth, shape }
    }

    /// Its text, unless that is blank.
    pub fn text(&self) -> Option<&str> {
        let Shape::Scalar(value) = &self.shape else { return None };
        value.as_str().filter(|text| !text.trim().is_empty())
    }

    pub fn is_scalar(&self) -> bool {
        matches!(self.shape, Shape::Scalar(_))
    }

    pub fn fields(&self) -> &[Field] {
        if let Shape::Map(fields) = &self.shape { fields } else { &[] }
    }

    pub fn field(&self, name: &str) -> Option<&Node> {
        self.fields().iter().find(|field| field.name == name).map(|field| &field.node)
    }

    /// The projects that its own fields name.
    pub fn projects(&self) -> Vec<String> {
        let is_telling = |field: &&Field| match projects::rank_of_field(&field.name) {
            // Under `projects` stand the projects' own facts.
            Some(_) => {
                field.node.is_scalar() || !field.name.ends_with('s') && field.node.depth == 1
            }
            None => is_among(&field.name, projects::DETAILS),
        };
        let telling = self.fields().iter().filter(is_telling);
        let fields =
            Map::from_iter(telling.map(|it| (it.key.clone(), it.node.clone().into_value())));
        projects::named_in(fields.iter())
    }

    pub fn into_value(self) -> Value {
        match self.shape {
            Shape::Scalar(value) => value,
            Shape::List(items) => items.into_iter().map(Self::into_value).collect(),
            Shape::Map(fields) => {
                let fields = fields.into_iter().map(|field| (field.key, field.node.into_value()));
                Map::from_iter(fields).into()
            }
        }
    }
}
