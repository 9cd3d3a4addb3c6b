//! YAML, read as events so that aliases can be weighed before they are expanded.

use std::collections::HashMap;
use std::io::BufRead;

use serde_json::Value;
use serde_saphyr::granit_parser::{Event, Parser, ScalarStyle, ScanError};
use vouchsafe_core::refusal::ImportRefusal;
use vouchsafe_platform::Cause;

use crate::import::lists::node::{Node, Shape, TEXT_FIELDS, WRAPPED};
use crate::import::lists::tree::Tree;
use crate::import::lists::walk::{Place, Walk, read_document};
use crate::import::names::is_among;
use crate::import::reader::{Claim, Format, Reading, Sample};

pub const FORMAT: Format = Format {
    method: "yaml",
    extensions: "yaml yml",
    ..Format::new("yaml", claim, |reader| read_document(reader, documents))
};

/// Aliases may add this much, and this many times the text that is written out.
const FREE_ALIAS_BYTES: usize = 1 << 20;
const MAX_EXPANSION: usize = 10;

fn claim(sample: &Sample) -> Option<Claim> {
    let is_named = sample.has_extension(FORMAT.extensions);
    Claim::first_of([(Claim::Content, is_list(sample.head)), (Claim::Name, is_named)])
}

/// Whether the text is a YAML list of facts. Much Markdown is valid YAML, so it takes a telltale.
fn is_list(head: &str) -> bool {
    let is_content =
        |line: &&str| !line.trim().is_empty() && !line.starts_with('#') && *line != "---";
    let lines: Vec<&str> = head.lines().filter(is_content).take(8).collect();
    let key = |line: &str| {
        let (key, rest) = line.trim_start_matches([' ', '-']).split_once(':')?;
        let is_key = key.chars().all(|c| c.is_ascii_lowercase() || c == '_');
        (is_key && (rest.is_empty() || rest.starts_with(' '))).then(|| key.replace('_', ""))
    };
    let Some(first) = lines.first() else { return false };
    let opens_list = first.starts_with("- ")
        || first.trim_end().strip_suffix(':').is_some_and(|key| is_among(key, WRAPPED));
    let keys: Vec<_> = lines.iter().map_while(|line| key(line)).collect();
    let is_text = |key: &String| is_among(key, TEXT_FIELDS);
    // `- memory: 16 GB` among other bullets is Markdown.
    let has_records =
        keys.iter().all(is_text) || lines.iter().take(keys.len()).any(|it| it.starts_with("  "));
    let has_facts = keys
        .iter()
        .any(|key| key == "fact" || is_among(key, WRAPPED) || (has_records && is_text(key)));
    first.starts_with("%YAML") || (opens_list && has_facts)
}

fn documents(text: &mut dyn BufRead, walk: Walk) -> Reading {
    let mut failure = None;
    let lines = text.lines().map_while(|line| line.map_err(|error| failure = Some(error)).ok());
    let characters = lines.flat_map(|line| line.chars().chain(['\n']).collect::<Vec<_>>());
    let outcome =
        build(characters, Tree::new(Walk { joins_pairs: true, ..walk }, Place::of_document()));
    failure.map_or(outcome, |error| Err(error.into()))
}

fn build(characters: impl Iterator<Item = char>, mut tree: Tree) -> Reading {
    let mut anchored: HashMap<usize, Node> = HashMap::new();
    let mut open_anchors = Vec::new();
    let (mut written, mut expanded) = (0, 0);
    for event in Parser::new_from_iter(characters) {
        let (event, span) = event.map_err(refusal)?;
        let line = span.start.line();
        let (node, anchor) = match event {
            Event::SequenceStart { anchor_id, .. } | Event::MappingStart { anchor_id, .. } => {
                let is_list = matches!(event, Event::SequenceStart { .. });
                open_anchors.push(anchor_id);
                tree.open(line, if is_list { Shape::List(vec![]) } else { Shape::Map(vec![]) })?;
                continue;
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                (tree.close(), open_anchors.pop())
            }
            Event::Scalar { value, style, anchor_id, .. } => {
                let is_null = matches!(style, ScalarStyle::Plain { .. })
                    && is_among(&value, "~ null Null NULL");
                let value = if is_null { Value::Null } else { value.into() };
                let node = Node::new(line, Shape::Scalar(value));
                written += node.weight;
                (Some(node), Some(anchor_id))
            }
            Event::Alias { anchor_id, .. } => {
                // An alias that is not there yet stands inside the very node that it names.
                let node = anchored.get(&anchor_id).ok_or(ImportRefusal::Expands)?;
                expanded += node.weight;
                if expanded > FREE_ALIAS_BYTES + written * MAX_EXPANSION {
                    return Err(ImportRefusal::Expands);
                }
                (Some(node.clone()), None)
            }
            _ => continue,
        };
        let Some(node) = node else { continue };
        if let Some(anchor) = anchor.filter(|anchor| *anchor != 0) {
            anchored.insert(anchor, node.clone());
        }
        tree.add(node)?;
    }
    Ok(())
}

fn refusal(error: ScanError) -> ImportRefusal {
    let cause = error.info();
    match cause.contains("recursion limit") || cause.contains("nesting") {
        true => ImportRefusal::TooDeep,
        false => ImportRefusal::Syntax {
            language: "YAML".into(),
            line: error.marker().line(),
            cause: Cause::other(cause),
        },
    }
}
