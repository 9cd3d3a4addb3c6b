//! The entities and relations of server-memory and its relatives.

use vouchsafe_core::owner::import::Origin;
use vouchsafe_core::refusal::ImportRefusal;

use super::node::{Node, Shape, TEXT_FIELDS};
use super::rows::{Group, Row};
use super::withdrawn;
use crate::import::dates;
use crate::import::names::{is_among, squashed};
use crate::import::reader::{Found, Reader, Reading};

pub fn is_part(node: &Node) -> bool {
    let is_entity = node.field("observations").or(node.field("entitytype")).is_some();
    (is_entity && entity_name(node).is_some()) || relation(node).is_some()
}

/// A fact for each observation, or one for a relation.
pub fn read(reader: &Reader, node: &Node, group: &Group) -> Reading {
    if let Some(why) = withdrawal(node) {
        return reader.leave_out(node.line, why);
    }
    let is_project = first_text(node, "entitytype")
        .is_some_and(|kind| is_among(&squashed(kind), "project repository repo codebase"));
    let mentioned = entity_name(node).filter(|_| is_project).map(str::to_owned);
    let of = |part: &Node| {
        let named = [part.projects(), node.projects(), group.projects.clone()].concat();
        Found {
            origin: Origin { named, mentioned: mentioned.clone(), ..Origin::default() },
            ..Found::default()
        }
    };
    let date_of = |node| reader.date(first_text(node, "createdat date timestamp")?).ok();
    let date = date_of(node);
    if let Some([from, verb, to]) = relation(node) {
        let (text, topic) = (format!("{from} {verb} {to}"), Some(from.to_owned()));
        return reader.fact(Found { line: node.line, text, topic, date, ..of(node) });
    }
    let name = entity_name(node).unwrap_or_default();
    let observations = match node.field("observations") {
        Some(Node { shape: Shape::List(items), .. }) => items.as_slice(),
        other => other.map(std::slice::from_ref).unwrap_or_default(),
    };
    if observations.is_empty() {
        return reader.leave_out(node.line, ImportRefusal::NoObservations);
    }
    for observation in observations {
        let line = observation.line;
        if let Some(why) = withdrawal(observation) {
            reader.leave_out(line, why)?;
            continue;
        }
        let Some(text) = observation.text().or_else(|| first_text(observation, TEXT_FIELDS)) else {
            reader.leave_out(line, ImportRefusal::NoText)?;
            continue;
        };
        reader.fact(Found {
            line,
            prefix: format!("{name}: "),
            text: text.to_owned(),
            topic: Some(name.to_owned()),
            tags: Vec::from_iter(first_text(node, "entitytype").map(str::to_owned)),
            date: date_of(observation).or_else(|| dates::at_start(text)).or(date),
            ..of(observation)
        })?;
    }
    Ok(())
}

fn withdrawal(node: &Node) -> Option<ImportRefusal> {
    let own = node.fields().iter().filter(|field| field.name != "observations");
    let row = Row::of(own.map(|field| (field.name.clone(), field.node.clone().into_value())));
    withdrawn::state_of(&row).map(|state| ImportRefusal::Withdrawn { state })
}

fn entity_name(node: &Node) -> Option<&str> {
    first_text(node, "name entityname")
}

fn relation(node: &Node) -> Option<[&str; 3]> {
    let verb = first_text(node, "relationtype relationship")?;
    let from = first_text(node, "from fromentity source")?;
    Some([from, verb, first_text(node, "to toentity target destination")?])
}

fn first_text<'n>(node: &'n Node, names: &str) -> Option<&'n str> {
    names.split_ascii_whitespace().find_map(|name| node.field(name)?.text()).map(str::trim)
}
