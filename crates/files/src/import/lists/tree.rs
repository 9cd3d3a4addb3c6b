//! Builds nodes from a parser's events. A long list is walked and dropped as it grows.

use vouchsafe_core::refusal::ImportRefusal;

use super::node::{Field, Node, Shape, WRAPPED};
use super::walk::{Place, Walk};
use crate::import::names::{is_among, squashed};
use crate::import::reader::Reading;

const HELD_BYTES: usize = 256 << 10;
/// For a record that makes sense only as a whole.
const MAX_HELD_BYTES: usize = 16 << 20;
/// A longer list of numbers is an embedding, which is not read.
const MAX_NUMBERS: usize = 64;

pub struct Tree<'a> {
    walk: Walk<'a>,
    root: Place,
    open: Vec<Open>,
}

struct Open {
    node: Node,
    /// The key whose value comes next.
    key: Option<String>,
    has_text: bool,
}

impl Open {
    fn needs_all(&self) -> bool {
        let name = self.key.as_deref().map(squashed).unwrap_or_default();
        let is_entity = name == "observations" && self.node.field("name").is_some();
        is_entity || (self.has_text && !is_among(&name, WRAPPED))
    }
}

impl<'a> Tree<'a> {
    pub fn new(walk: Walk<'a>, root: Place) -> Self {
        Self { walk, root, open: Vec::new() }
    }

    pub fn open(&mut self, line: usize, empty: Shape) -> Reading {
        self.open.push(Open { node: Node::new(line, empty), key: None, has_text: false });
        if self.open.len() > ImportRefusal::MAX_DEPTH {
            Err(ImportRefusal::TooDeep)
        } else {
            Ok(())
        }
    }

    /// Ends the innermost list or map, for the caller to [`Tree::add`].
    pub fn close(&mut self) -> Option<Node> {
        self.open.pop().map(|open| open.node)
    }

    /// Adds an item, a key or a value.
    pub fn add(&mut self, node: Node) -> Reading {
        if self.open.len() + node.depth > ImportRefusal::MAX_DEPTH {
            return Err(ImportRefusal::TooDeep);
        }
        let Some(parent) = self.open.last_mut() else {
            return self.walk.node(node, &self.root).map(drop);
        };
        let (weight, depth) = (node.weight, node.depth);
        match (&mut parent.node.shape, parent.key.take()) {
            (Shape::List(items), _) => {
                let is_number = matches!(&node.shape, Shape::Scalar(value) if value.is_number());
                if is_number && items.len() >= MAX_NUMBERS {
                    return Ok(());
                }
                items.push(node);
            }
            // YAML's way of sharing fields.
            (Shape::Map(fields), Some(key)) if key == "<<" => {
                fields.extend_from_slice(node.fields())
            }
            (Shape::Map(fields), Some(key)) => {
                let field = Field::new(key, node);
                parent.has_text |= field.is_text();
                fields.push(field);
            }
            _ => parent.key = Some(node.text().unwrap_or_default().to_owned()),
        }
        parent.node.weight += weight;
        parent.node.depth = parent.node.depth.max(depth + 1);
        if parent.node.weight > HELD_BYTES { self.walk_what_is_held() } else { Ok(()) }
    }

    fn walk_what_is_held(&mut self) -> Reading {
        if self.open.iter().any(Open::needs_all) {
            let held: usize = self.open.iter().map(|open| open.node.weight).sum();
            return if held > MAX_HELD_BYTES { Err(ImportRefusal::LargeRecord) } else { Ok(()) };
        }
        let Some((last, outer)) = self.open.split_last_mut() else { return Ok(()) };
        // The document may name its project only after this list.
        let projects = self.walk.last_projects.map(|it| it.borrow().clone()).unwrap_or_default();
        let mut place = Some(self.root.clone().of_projects(&projects));
        for open in outer {
            place = place.and_then(|place| place.inside(&open.node).child(open.key.as_deref()));
        }
        let empty = match last.node.shape {
            Shape::List(_) => Shape::List(Vec::new()),
            _ => Shape::Map(Vec::new()),
        };
        let emptied = Node::new(last.node.line, empty);
        let held = std::mem::replace(&mut last.node, emptied);
        place.map_or(Ok(()), |place| self.walk.node(held, &place).map(drop))
    }
}
