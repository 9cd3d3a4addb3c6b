//! Native JSONL: one object a line, as `memory_store` takes it or as `export` writes it.

use jiff::Timestamp;
use serde_json::error::Category;
use serde_json::{Map, Value};

use super::{Contents, Entry, MAX_DEPTH, Source, dates};

/// Only these pass, so a file can never set an author, device, id, state or verification.
const STORE_FIELDS: &[&str] = &[
    "fact",
    "scope",
    "project_id",
    "workflow_id",
    "agent_id",
    "memory_type",
    "subject",
    "topic",
    "tags",
    "confidence",
    "freshness_policy",
    "idempotency_key",
    "replaces",
    "tier",
    "outcome",
];
const SCOPE_FIELDS: &[&str] = &["scope", "project_id", "workflow_id", "agent_id"];
const DATE_FIELDS: &[&str] = &["date", "created_at", "createdat", "timestamp"];

type Row = Map<String, Value>;

/// The lines that are neither blank nor comments, with their numbers.
pub fn rows(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..)
        .zip(text.lines().map(str::trim))
        .filter(|(_, row)| !row.is_empty() && !row.starts_with('#') && !row.starts_with("//"))
}

pub fn is_native(row: &Row) -> bool {
    row.keys().any(|key| key.trim().eq_ignore_ascii_case("fact"))
}

pub(super) fn read(source: &Source, text: &str) -> Contents {
    let mut contents = Contents::default();
    for (line, row) in rows(text) {
        match parse(row).and_then(|row| entry(source, line, row)) {
            Ok(entry) => contents.entries.push(entry),
            Err(why) => contents.left_out.push(source.left_out(line, why)),
        }
    }
    contents
}

/// The row's fields that have a value, with their names in lower case.
fn parse(row: &str) -> Result<Row, String> {
    let too_deep = || format!("It is nested more than {MAX_DEPTH} levels deep");
    // Parsing to a `Value` gives only syntax errors, whose messages quote nothing.
    match serde_json::from_str(row.trim_end_matches(',')) {
        Ok(value) if depth(&value) > MAX_DEPTH => Err(too_deep()),
        Ok(Value::Object(row)) => Ok(row
            .into_iter()
            .filter(|(_, value)| !is_absent(value))
            .map(|(key, value)| (key.trim().to_lowercase(), value))
            .collect()),
        Ok(_) => Err("It is not a JSON object".into()),
        Err(error) if error.classify() == Category::Eof => {
            Err("It is not valid JSON: the line ends before the object does".into())
        }
        Err(error) if error.to_string().starts_with("recursion limit") => Err(too_deep()),
        Err(error) => Err(format!("It is not valid JSON: {error}").replace(" line 1", "")),
    }
}

fn entry(source: &Source, line: usize, mut row: Row) -> Result<Entry, String> {
    if let Some(state) = withdrawn_state(&row) {
        return Err(format!("The file marks it as {state}"));
    }
    if !row.contains_key("fact") {
        return Err("It has no `fact`, or an empty one".into());
    }
    let date = date(&row)?;
    let provenance = provenance(&mut row, source.reference(line))?;
    flatten_scope(&mut row);
    // Other tools grade confidence in words, for which no number would be honest.
    if row.get("confidence").and_then(Value::as_str).is_some_and(is_word) {
        row.remove("confidence");
    }
    row.retain(|key, _| STORE_FIELDS.contains(&key.as_str()));
    row.insert("source_provenance".into(), provenance.into());
    Ok(Entry { place: source.place(line), date, fields: row, folder: None })
}

fn withdrawn_state(row: &Row) -> Option<&'static str> {
    let upper = |key| Some(row.get(key)?.as_str()?.trim().to_uppercase());
    ["lifecycle_state", "state", "status"].into_iter().find_map(|key| match upper(key)?.as_str() {
        // Every journal entry has this state, without having been retired.
        "HISTORICAL" if upper("tier").as_deref() == Some("JOURNAL") => None,
        "HISTORICAL" | "RETIRED" => Some("retired"),
        "SUPERSEDED" => Some("superseded"),
        "QUARANTINED" | "REJECTED" => Some("rejected"),
        _ => None,
    })
}

fn date(row: &Row) -> Result<Option<Timestamp>, String> {
    let Some((key, value)) = DATE_FIELDS.iter().find_map(|key| row.get_key_value(*key)) else {
        return Ok(None);
    };
    let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    dates::parse(&text).map(Some).map_err(|error| format!("Its `{key}` {error}"))
}

fn provenance(row: &mut Row, default_reference: String) -> Result<Row, String> {
    let not_an_object = || "Its `source_provenance` is not an object".to_owned();
    let mut provenance = match row.remove("source_provenance") {
        None => Row::new(),
        Some(Value::Object(object)) => object,
        Some(Value::String(json)) => serde_json::from_str(&json).map_err(|_| not_an_object())?,
        Some(_) => return Err(not_an_object()),
    };
    provenance.retain(|_, value| !is_absent(value));
    let reference = row
        .remove("source_ref")
        .or_else(|| provenance.remove("source_ref"))
        .or_else(|| row.remove("source").filter(Value::is_string));
    let reference = match reference {
        Some(Value::Number(number)) => number.to_string().into(),
        Some(reference) => reference,
        None => default_reference.into(),
    };
    provenance.insert("source_ref".into(), reference);
    provenance.entry("source_class").or_insert("IMPORT".into());
    provenance.entry("extraction_method").or_insert("jsonl".into());
    Ok(provenance)
}

/// A full record nests its scope; a call has the same fields side by side.
fn flatten_scope(row: &mut Row) {
    // An object that names no scope stays, for the core to refuse.
    let Some(Value::Object(scope)) = row.get("scope").cloned() else { return };
    let is_given =
        |(key, value): &(String, Value)| SCOPE_FIELDS.contains(&key.as_str()) && !is_absent(value);
    row.extend(scope.into_iter().filter(is_given));
}

fn is_absent(value: &Value) -> bool {
    value.is_null() || value.as_str().is_some_and(|text| text.trim().is_empty())
}

fn is_word(text: &str) -> bool {
    text.chars().all(|c| c.is_alphabetic() || c == ' ')
}

fn depth(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        Value::Object(fields) => 1 + fields.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}
