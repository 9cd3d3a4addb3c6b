//! Codex's TOML. Whole lines are added and cut where that will do, since writing a parsed document
//! out again moves some comments and changes line ends.

use std::ops::Range;

use toml_edit::{Array, Document, DocumentMut, InlineTable, Item, Key, Table, TableLike, Value};
use vouchsafe_core::refusal::clients::ConfigMistake;

use super::{Format, OFF_SWITCHES, ParseError, Parsed};
use crate::server::{NAME, ServerEntry};

const SERVERS: &str = "mcp_servers";

pub(crate) struct Toml;

impl Format for Toml {
    fn entry(&self, text: &str) -> Parsed<Option<ServerEntry>> {
        Ok(parse(text)?.get(SERVERS).and_then(|servers| servers.get(NAME)).map(read))
    }

    fn with_entry(&self, text: &str, entry: &ServerEntry) -> Parsed<String> {
        let document = parse(text)?;
        let servers = document.get(SERVERS);
        match servers.and_then(|servers| servers.get(NAME)) {
            Some(present) if present.get("command").is_none() => {
                self.with_entry(&self.without_entry(text, None)?, entry)
            }
            Some(present) if (ServerEntry { env: Vec::new(), ..read(present) }) == *entry => {
                Ok(text.to_owned())
            }
            None if !servers.is_some_and(Item::is_inline_table) => Ok(appended(text, entry)),
            _ => Ok(edited(document, |servers| {
                let ours = servers.entry(NAME).or_insert(InlineTable::new().into());
                ours.as_table_like_mut().into_iter().for_each(|ours| fill(ours, entry));
            })),
        }
    }

    fn without_entry(&self, text: &str, _original: Option<&str>) -> Parsed<String> {
        let document = parse(text)?;
        if document.get(SERVERS).is_some_and(Item::is_inline_table) {
            return Ok(edited(document, |servers| drop(servers.remove(NAME))));
        }
        let servers = document.get(SERVERS).and_then(Item::as_table);
        let ours = servers.and_then(|servers| servers.get_key_value(NAME));
        Ok(without_lines(text, &ours.map(spans).unwrap_or_default()))
    }
}

/// Without Codex's record that it trusts the hooks of these names.
pub(crate) fn without_trust(text: &str, names: &[String]) -> Parsed<String> {
    let document = parse(text)?;
    let hooks = document.get("hooks").and_then(Item::as_table);
    let Some((key, all)) = hooks.and_then(|hooks| hooks.get_key_value("state")) else {
        return Ok(text.to_owned());
    };
    let Some(table) = all.as_table() else { return Ok(text.to_owned()) };
    let ours = Vec::from_iter(names.iter().filter_map(|name| table.get_key_value(name)));
    let is_all = !ours.is_empty() && ours.len() == table.len();
    let gone = if is_all { vec![(key, all)] } else { ours };
    Ok(without_lines(text, &Vec::from_iter(gone.into_iter().flat_map(spans))))
}

fn parse(text: &str) -> Parsed<Document<&str>> {
    let at = |span: Option<Range<usize>>, mistake, detail: &str| {
        let start = span.map_or(0, |span| span.start);
        ParseError::after(text.as_bytes().get(..start).unwrap_or_default(), mistake, detail)
    };
    let document = Document::parse(text)
        .map_err(|error| at(error.span(), ConfigMistake::Syntax, error.message()))?;
    match document.get(SERVERS).filter(|servers| !servers.is_table_like()) {
        Some(other) => Err(at(other.span(), ConfigMistake::NotTable, SERVERS)),
        None => Ok(document),
    }
}

fn read(entry: &Item) -> ServerEntry {
    let args = entry.get("args").and_then(Item::as_array).into_iter().flatten();
    let env = entry.get("env").and_then(Item::as_table_like).into_iter().flat_map(|env| env.iter());
    ServerEntry {
        command: entry.get("command").and_then(Item::as_str).unwrap_or_default().into(),
        args: args.filter_map(Value::as_str).map(Into::into).collect(),
        env: env.filter_map(|(name, set)| Some((name.into(), set.as_str()?.into()))).collect(),
        is_off: OFF_SWITCHES
            .iter()
            .any(|(key, off)| entry.get(key).and_then(Item::as_bool) == Some(*off)),
    }
}

fn fill(table: &mut dyn TableLike, entry: &ServerEntry) {
    set(table, "command", entry.command.as_str().into());
    set(table, "args", Array::from_iter(&entry.args).into());
    for (key, off) in OFF_SWITCHES {
        if table.get(key).and_then(Item::as_bool) == Some(off) {
            set(table, key, (!off).into());
        }
    }
}

/// Keeps the comments around a value that is there already.
fn set(table: &mut dyn TableLike, key: &str, mut value: Value) {
    match table.get_mut(key).and_then(Item::as_value_mut) {
        Some(present) => {
            *value.decor_mut() = present.decor().clone();
            *present = value;
        }
        None => drop(table.insert(key, value.into())),
    }
}

fn appended(text: &str, entry: &ServerEntry) -> String {
    let mut table = Table::new();
    fill(&mut table, entry);
    let gap = match text {
        "" => "",
        _ if text.ends_with('\n') => "\n",
        _ => "\n\n",
    };
    text.to_owned() + &with_line_ends_of(text, &format!("{gap}[{SERVERS}.{NAME}]\n{table}"))
}

fn edited(document: Document<&str>, change: impl FnOnce(&mut dyn TableLike)) -> String {
    let text = document.raw().to_owned();
    let mut document: DocumentMut = document.into_mut();
    document.get_mut(SERVERS).and_then(Item::as_table_like_mut).map(change);
    with_line_ends_of(&text, &document.to_string())
}

fn with_line_ends_of(model: &str, text: &str) -> String {
    match model.contains("\r\n") {
        true => text.replace("\r\n", "\n").replace('\n', "\r\n"),
        false => text.to_owned(),
    }
}

/// Where an item's headers and values stand in the text.
fn spans((key, item): (&Key, &Item)) -> Vec<Range<usize>> {
    let of_table = |table: &Table| {
        let has_header = !table.is_implicit() && !table.is_dotted();
        let header = table.span().filter(|_| has_header).map(|span| span.start..span.start + 1);
        let children = table.iter().filter_map(|(name, _)| table.get_key_value(name));
        header.into_iter().chain(children.flat_map(spans)).collect::<Vec<_>>()
    };
    match item {
        Item::Table(table) => of_table(table),
        Item::ArrayOfTables(tables) => tables.iter().flat_map(of_table).collect(),
        _ => Vec::from_iter(key.span().zip(item.span()).map(|(key, value)| key.start..value.end)),
    }
}

/// Cuts the lines that `spans` touch, and the blank line before each header among them.
fn without_lines(text: &str, spans: &[Range<usize>]) -> String {
    let (mut kept, mut start) = (Vec::<&str>::new(), 0);
    for line in text.split_inclusive('\n') {
        let end = start + line.len();
        if !spans.iter().any(|span| span.start < end && start < span.end) {
            kept.push(line);
        } else if line.starts_with('[') {
            kept.pop_if(|before| before.trim().is_empty());
        }
        start = end;
    }
    kept.concat()
}
