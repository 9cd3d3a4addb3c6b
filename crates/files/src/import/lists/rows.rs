//! Makes a fact of a record: one of ours, one of another memory tool, or a row of a plain list.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use jiff::Timestamp;
use serde_json::{Map, Value};
use vouchsafe_core::crdt::{MemoryType, Named, Outcome, ScopeKind, Tier};
use vouchsafe_core::owner::import::Origin;

use super::node::Node;
use super::{graph, json, projects};
use crate::import::reader::{Found, Reader, Reading};
use crate::import::{Format, format, is_among, markdown, squashed};

/// The first of these is the text. All names here are squashed.
pub const TEXT_FIELDS: &str = "fact memory content text facttext statement observation";
pub const KNOWN_FIELDS: &str = "id memoryid source sourceref tags tag topic title subject category \
    categories date createdat timestamp type memorytype scope projectid state status confidence";
pub const NO_TEXT: &str =
    "It has no text: `fact`, `memory`, `content` or `text` is missing or empty";
/// Whom a row is about. Without it, "Allergic to peanuts" would be said of the owner.
const NAME_FIELDS: &str = "name person entity";
const DATE_FIELDS: &str = "date createdat timestamp created";
const NO_VALUE: &str = "- n/a na none null unknown";
/// Only these pass, so a file can never set an author, device, id, state or verification.
const SCOPE_FIELDS: [&str; 4] = ["scope", "project_id", "workflow_id", "agent_id"];
const OTHER_FIELDS: [&str; 4] =
    ["subject", "freshness_policy", "source_provenance", "journal_kind"];

/// The fields that have a value, by their squashed names.
#[derive(Default)]
pub struct Row(BTreeMap<String, Value>);

impl Row {
    /// Of two fields with one name, the first counts.
    pub fn of(fields: impl DoubleEndedIterator<Item = (String, Value)>) -> Self {
        Self(fields.rev().filter(|(_, value)| !is_absent(value)).collect())
    }

    pub fn of_text(text: String) -> Self {
        Self::of([("text".to_owned(), text.into())].into_iter())
    }

    fn first(&self, names: &str) -> Option<&Value> {
        names.split_ascii_whitespace().find_map(|name| self.0.get(name))
    }

    fn text(&self, names: &str) -> Option<String> {
        names.split_ascii_whitespace().find_map(|name| as_text(self.0.get(name)?))
    }

    fn named<T: Named>(&self, names: &str) -> Option<T> {
        T::from_name(&self.text(names)?)
    }

    fn withdrawn_state(&self) -> Option<&'static str> {
        let of_field = |name| match self.text(name)?.to_uppercase().as_str() {
            // Every journal entry has this state, without having been retired.
            "HISTORICAL" if self.named("tier") == Some(Tier::Journal) => None,
            "HISTORICAL" | "RETIRED" => Some("retired"),
            "SUPERSEDED" => Some("superseded"),
            "QUARANTINED" | "REJECTED" => Some("rejected"),
            "DELETED" => Some("deleted"),
            "ARCHIVED" => Some("archived"),
            _ => None,
        };
        let is_deleted =
            self.first("deleted isdeleted").is_some_and(|it| it == true || it == "true");
        let stated = ["lifecyclestate", "state", "status"].into_iter().find_map(of_field);
        stated.or(is_deleted.then_some("deleted"))
    }

    fn memory_type(&self) -> Option<MemoryType> {
        let is_decision = self.text("memorytype type").is_some_and(|it| it.ends_with("decision"));
        self.named("memorytype type").or(is_decision.then_some(MemoryType::DecisionRationale))
    }

    /// The arguments of `memory_store`. Other tools have fields of the same names, which mean
    /// something else: so unless the row `is_native`, its scope or type must be one of ours.
    fn arguments(&self, is_native: bool) -> Map<String, Value> {
        let scope = self.0.get("scope");
        let has_scope = scope.is_some_and(|it| it.get("scope").is_some())
            || self.named::<ScopeKind>("scope").is_some();
        let is_ours = is_native || has_scope || self.named::<MemoryType>("memorytype").is_some();
        let copy = |name: &str| {
            let nested = scope.and_then(|scope| scope.get(name)).filter(|it| !is_absent(it));
            Some((name.to_owned(), nested.or_else(|| self.0.get(&squashed(name)))?.clone()))
        };
        let mut fields = Map::new();
        match self.0.contains_key("fact") {
            true if is_ours => {
                fields.extend(SCOPE_FIELDS.into_iter().chain(OTHER_FIELDS).filter_map(copy))
            }
            true => fields.extend(copy("project_id").filter(|(_, id)| id.is_string())),
            false => return fields,
        }
        fields.extend(self.named::<Tier>("tier").map(|tier| ("tier".into(), tier.name().into())));
        if self.named("tier") == Some(Tier::Journal) {
            let outcome = self.named::<Outcome>("outcome");
            fields.extend(outcome.map(|it| ("outcome".into(), it.name().into())));
            fields.extend(self.0.get("episodes").map(|_| ("made_from".into(), "episodes".into())));
        }
        // Other tools grade confidence in words or out of 100, for which no number would be honest.
        let confidence = self.text("confidence").and_then(|it| it.replace(',', ".").parse().ok());
        let confidence = confidence.filter(|it: &f64| (0.0..=1.0).contains(it));
        fields.extend(confidence.map(|it| ("confidence".into(), it.into())));

        let stated = fields.remove("source_provenance").map(|stated| match &stated {
            Value::String(json) => serde_json::from_str(json).unwrap_or(stated),
            _ => stated,
        });
        let mut provenance = stated.unwrap_or(Map::new().into());
        if let Value::Object(provenance) = &mut provenance {
            provenance.retain(|_, value| !is_absent(value));
            provenance.extend(self.text("sourceref").map(|it| ("source_ref".into(), it.into())));
        }
        fields.insert("source_provenance".into(), provenance);
        fields
    }
}

/// What the lists and maps around a row say of it.
#[derive(Clone, Default)]
pub struct Group {
    /// The path of keys and names under which it was found.
    pub topic: Vec<String>,
    pub projects: Vec<String>,
}

pub struct Rows<'a> {
    pub reader: &'a Reader<'a>,
    /// OpenMemory's categories, by id.
    categories: OnceCell<BTreeMap<String, String>>,
    is_rule_file: bool,
}

impl<'a> Rows<'a> {
    pub fn new(reader: &'a Reader<'a>) -> Self {
        let is_rule_file = format::has_rule_name(&reader.path);
        Self { reader, categories: OnceCell::new(), is_rule_file }
    }

    pub fn is_rule_file(&self) -> bool {
        self.is_rule_file
    }

    pub(super) fn record(&self, node: Node, group: &Group) -> Reading {
        match graph::is_part(&node) {
            true => graph::read(self, &node, group),
            false => self.row(node.line, node.into_row(), group),
        }
    }

    pub fn row(&self, line: usize, row: Row, group: &Group) -> Reading {
        match self.found(line, &row, group) {
            Ok(found) => self.reader.fact(found),
            Err(why) => self.reader.leave_out(line, why),
        }
    }

    fn found(&self, line: usize, row: &Row, group: &Group) -> Result<Found, String> {
        if let Some(state) = row.withdrawn_state() {
            return Err(format!("The file marks it as {state}"));
        }
        let text = row.text(TEXT_FIELDS).ok_or(NO_TEXT)?;
        let is_native = self.reader.format == Format::Jsonl && row.0.contains_key("fact");
        let mut fields = row.arguments(is_native);
        if is_native {
            // As in `memory_store`, one that is too long is refused, not split.
            fields.insert("fact".into(), text.as_str().into());
        }
        let categories = self.categories_of(row);
        let subject = row.text("subject").filter(|_| !fields.contains_key("subject"));
        let name = row.text(NAME_FIELDS).filter(|name| !is_native && markdown::is_label(name));
        let topic = row.text("topic title").or(subject).or(categories.first().cloned());
        let topic = topic.or(name.clone());
        let unsaid = name.filter(|name| !text.to_lowercase().contains(&name.to_lowercase()));
        let topic = group.topic.iter().cloned().chain(topic).collect::<Vec<_>>().join(" > ");

        let memory_type = row.memory_type();
        let in_metadata = row.0.get("metadata").and_then(|metadata| metadata.get("tags"));
        let mut tags = row.first("tags tag").or(in_metadata).map(list).unwrap_or_default();
        tags.extend(categories);
        tags.extend(row.text("memorytype").filter(|_| memory_type.is_none()));
        Ok(Found {
            origin: self.origin(row, &tags, group),
            line,
            prefix: unsaid.map(|name| markdown::prefix(&name, &text)).unwrap_or_default(),
            text,
            topic: Some(topic).filter(|topic| !topic.is_empty()),
            memory_type: memory_type.or(self.is_rule_file.then_some(MemoryType::WorkflowRule)),
            tags,
            date: self.date(row)?,
            source: row.text("source"),
            fields,
            // Native rows state their own scope, and another tool's export spans projects.
            is_unplaced: is_native || row.first("memoryid userid appid contenthash hash").is_some(),
        })
    }

    fn origin(&self, row: &Row, tags: &[String], group: &Group) -> Origin {
        let scope = row.text("scope");
        let mut named = projects::named_in(row.0.iter());
        named.extend(tags.iter().chain(&scope).filter_map(|it| projects::named_by_label(it)));
        named.extend_from_slice(&group.projects);
        let is_of_one = scope.is_some_and(|it| projects::rank_of_field(&squashed(&it)).is_some());
        let unknown = is_of_one.then(|| self.reader.path.display().to_string());
        Origin { named, unknown, ..Origin::default() }
    }

    fn date(&self, row: &Row) -> Result<Option<Timestamp>, String> {
        let stated = row.text(DATE_FIELDS).filter(|it| !is_among(&it.to_lowercase(), NO_VALUE));
        let date = stated.map(|stated| self.reader.date(&stated)).transpose();
        date.map_err(|error| format!("Its date {error}"))
    }

    fn categories_of(&self, row: &Row) -> Vec<String> {
        let mut names = row.first("categories category").map(list).unwrap_or_default();
        for id in row.first("categoryids").map(list).unwrap_or_default() {
            let known = self.categories.get_or_init(|| json::categories(self.reader));
            names.extend(known.get(&id).cloned());
        }
        names
    }
}

pub fn as_text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.trim().to_owned()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}

/// The items of a list, which may be written out as one text.
pub fn list(value: &Value) -> Vec<String> {
    match value {
        Value::Array(items) => {
            items.iter().filter_map(|item| as_text(item.get("name").unwrap_or(item))).collect()
        }
        Value::String(text) => match serde_json::from_str(text) {
            Ok(items @ Value::Array(_)) => list(&items),
            _ => {
                let bare = |item: &str| item.trim_matches([' ', '[', ']', '"', '\'']).to_owned();
                text.split([',', ';', '،']).map(bare).filter(|item| !item.is_empty()).collect()
            }
        },
        other => Vec::from_iter(as_text(other)),
    }
}

fn is_absent(value: &Value) -> bool {
    value.is_null() || value.as_str().is_some_and(|text| text.trim().is_empty())
}
