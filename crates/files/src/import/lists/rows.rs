//! Makes a fact of a record: one of ours, one of another memory tool, or a row of a plain list.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use jiff::Timestamp;
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value};
use vouchsafe_core::Result;
use vouchsafe_core::crdt::{JournalKind, MemoryType, Named, ScopeKind, Tier};
use vouchsafe_core::owner::import::{ImportRow, Origin};
use vouchsafe_core::refusal::ImportRefusal;
use vouchsafe_wire::{Arguments, draft_from};

use super::node::{Node, Shape, TEXT_FIELDS};
use super::{projects, withdrawn};
use crate::import::markdown;
use crate::import::names::{has_rule_name, is_among, squashed};
use crate::import::reader::{Found, Reader, Reading};

pub const KNOWN_FIELDS: &str = "id memoryid source sourceref tags tag topic title subject category \
    categories date createdat timestamp type memorytype scope projectid state status confidence";
/// Whom a row is about. Without it, "Allergic to peanuts" would be said of the owner.
const NAME_FIELDS: &str = "name person entity";
const DATE_FIELDS: &str = "date createdat timestamp created";
const SPEAKER_FIELDS: &str = "role sender speaker from";
const SPEAKERS: &str = "user human assistant ai model bot gpt chatgpt claude system developer tool";
const NO_VALUE: &str = "- n/a na none null unknown";
/// Only these pass, so a file can never set an author, device, id, state or verification.
const OWN_FIELDS: &str = "scope project_id workflow_id agent_id subject freshness_policy \
    source_provenance journal_kind private cues applies_to ask_first";

/// The fields that have a value, by their squashed names.
#[derive(Default)]
pub struct Row(BTreeMap<String, Value>);

impl Row {
    /// Of two fields with one name, the first counts.
    pub fn of(fields: impl DoubleEndedIterator<Item = (String, Value)>) -> Self {
        Self(fields.rev().filter(|(_, value)| !is_absent(value)).collect())
    }

    pub fn of_node(node: Node) -> Self {
        let Shape::Map(fields) = node.shape else { return Self::default() };
        Self::of(fields.into_iter().map(|field| (field.name, field.node.into_value())))
    }

    pub fn of_text(text: String) -> Self {
        Self::of([("text".to_owned(), text.into())].into_iter())
    }

    pub(super) fn first(&self, names: &str) -> Option<&Value> {
        names.split_ascii_whitespace().find_map(|name| self.0.get(name))
    }

    pub(super) fn text(&self, names: &str) -> Option<String> {
        names.split_ascii_whitespace().find_map(|name| as_text(self.0.get(name)?))
    }

    pub(super) fn named<T: Named>(&self, names: &str) -> Option<T> {
        T::from_name(&self.text(names)?)
    }

    /// Other tools note who said a memory, too, but call it one.
    fn is_chat_line(&self) -> bool {
        let names_one = |name| {
            let who = self.0.get(name).map(|it| it.get("role").unwrap_or(it)).and_then(as_text);
            who.is_some_and(|who| is_speaker(&who))
        };
        SPEAKER_FIELDS.split(' ').any(names_one) && self.first("fact memory memoryid").is_none()
    }

    fn memory_type(&self) -> Option<MemoryType> {
        let is_decision = self.text("memorytype type").is_some_and(|it| it.ends_with("decision"));
        self.named("memorytype type").or(is_decision.then_some(MemoryType::DecisionRationale))
    }

    /// What it says in the fields of `memory_store`. Other tools have fields of the same names, which
    /// mean something else: so unless the row `is_native`, its scope or type must be one of ours.
    fn stated(&self, is_native: bool) -> Result<ImportRow> {
        let mut row = ImportRow::default();
        if self.0.contains_key("fact") {
            let arguments = Arguments::new(self.arguments(is_native));
            row.draft = draft_from(&arguments)?;
            // Other tools grade confidence in words or out of 100, for which no number would be honest.
            let confidence =
                self.text("confidence").and_then(|it| it.replace(',', ".").parse().ok());
            row.draft.confidence = confidence.filter(|it: &f64| (0.0..=1.0).contains(it));
            if let Some(source) = self.text("sourceref") {
                row.draft.source_provenance.get_or_insert_default().source_ref = Some(source);
            }
            if self.named("tier") == Some(Tier::Journal) {
                row.journal = Some(arguments.name("journal_kind")?.unwrap_or(JournalKind::Episode));
                (row.outcome, row.is_derived) =
                    (self.named("outcome"), self.0.contains_key("episodes"));
            }
        }
        // Anyone's row can make a fact private, but only one of ours the reverse.
        let mark = self.first("private isprivate").map(|it| as_text(it).unwrap_or(it.to_string()));
        let is_marked = mark.is_some_and(|it| !is_among(&it.to_lowercase(), "false no 0 - n/a"));
        row.draft.private = row.draft.private.or(is_marked.then_some(true));
        Ok(row)
    }

    fn arguments(&self, is_native: bool) -> Map<String, Value> {
        let scope = self.0.get("scope");
        let has_scope = scope.is_some_and(|it| it.get("scope").is_some())
            || self.named::<ScopeKind>("scope").is_some();
        let is_ours = is_native || has_scope || self.named::<MemoryType>("memorytype").is_some();
        let copy = |name: &str| {
            let nested = scope.and_then(|scope| scope.get(name)).filter(|it| !is_absent(it));
            Some((name.to_owned(), nested.or_else(|| self.0.get(&squashed(name)))?.clone()))
        };
        let mut fields = Map::from_iter([("fact".into(), "".into())]);
        match is_ours {
            true => fields.extend(OWN_FIELDS.split_ascii_whitespace().filter_map(copy)),
            false => fields.extend(copy("project_id").filter(|(_, id)| id.is_string())),
        }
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
    pub is_rule_file: bool,
    /// Whether a row with a `fact` is one of ours, as in JSONL.
    pub may_be_native: bool,
}

impl<'a> Rows<'a> {
    pub fn new(reader: &'a Reader<'a>) -> Self {
        let is_rule_file = has_rule_name(&reader.path);
        Self { reader, categories: OnceCell::new(), is_rule_file, may_be_native: false }
    }

    pub fn row(&self, line: usize, row: Row, group: &Group) -> Reading {
        match self.found(line, &row, group) {
            Ok(found) => self.reader.fact(found),
            Err(why) => self.reader.leave_out(line, why),
        }
    }

    fn found(&self, line: usize, row: &Row, group: &Group) -> Result<Found> {
        if let Some(state) = withdrawn::state_of(row) {
            return Err(ImportRefusal::Withdrawn { state }.into());
        }
        if row.is_chat_line() {
            return Err(ImportRefusal::ChatLine.into());
        }
        let text = row.text(TEXT_FIELDS).ok_or(ImportRefusal::NoText)?;
        let is_native = self.may_be_native && row.0.contains_key("fact");
        let stated = row.stated(is_native)?;
        let categories = self.categories_of(row);
        let subject = row.text("subject").filter(|_| stated.draft.subject.is_none());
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
            is_whole: is_native,
            // A row of ours may say where it applies, and another tool's export spans projects.
            is_unplaced: stated.draft.scope.is_some()
                || is_native && memory_type.is_some_and(MemoryType::is_personal)
                || row.first("memoryid userid appid contenthash hash").is_some(),
            row: stated,
        })
    }

    fn origin(&self, row: &Row, tags: &[String], group: &Group) -> Origin {
        let scope = row.text("scope");
        let mut named = projects::named_in(row.0.iter());
        named.extend(tags.iter().chain(&scope).filter_map(|it| projects::named_by_tag(it)));
        named.extend_from_slice(&group.projects);
        let is_of_one = scope.is_some_and(|it| projects::rank_of_field(&squashed(&it)).is_some());
        let unknown = is_of_one.then(|| self.reader.path.display().to_string());
        Origin { named, unknown, ..Origin::default() }
    }

    fn date(&self, row: &Row) -> Result<Option<Timestamp>> {
        let stated = row.text(DATE_FIELDS).filter(|it| !is_among(&it.to_lowercase(), NO_VALUE));
        let date = stated.map(|stated| self.reader.date(&stated)).transpose();
        Ok(date.map_err(|problem| ImportRefusal::BadDate { problem })?)
    }

    fn categories_of(&self, row: &Row) -> Vec<String> {
        let mut names = row.first("categories category").map(list).unwrap_or_default();
        for id in row.first("categoryids").map(list).unwrap_or_default() {
            let known = self.categories.get_or_init(|| categories_in(self.reader));
            names.extend(known.get(&id).cloned());
        }
        names
    }
}

/// The names of an OpenMemory export's categories, by id.
fn categories_in(reader: &Reader) -> BTreeMap<String, String> {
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

pub fn is_speaker(name: &str) -> bool {
    is_among(&name.to_lowercase(), SPEAKERS)
}

fn as_text(value: &Value) -> Option<String> {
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
