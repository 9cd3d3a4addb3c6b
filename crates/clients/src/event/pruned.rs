//! JSON of any shape in bounded memory. As values, tiny objects take a hundred times their text.

use std::cell::Cell;
use std::fmt;

use serde::de::{DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

/// Of a longer text both ends are kept. No model writes a call of this length.
pub(super) const MAX_TEXT_BYTES: usize = 512 << 10;
const MAX_MEMBERS: usize = 256;
/// An event's fields, and the arguments of its tool. Nothing deeper can crowd these out.
const SURE_LEVELS: usize = 2;
const MAX_DEEPER_MEMBERS: usize = 4096;
const MAX_LEVELS: usize = 32;

/// What is past a limit is left out.
pub(super) fn parse(json: &str) -> Option<Value> {
    let mut parser = serde_json::Deserializer::from_str(json);
    let value = Pruned { level: 0, room: &Cell::new(MAX_DEEPER_MEMBERS) }.deserialize(&mut parser);
    value.ok().filter(|_| parser.end().is_ok())
}

#[derive(Clone, Copy)]
struct Pruned<'a> {
    level: usize,
    room: &'a Cell<usize>,
}

impl Pruned<'_> {
    /// How to read the member after `kept` others. Nothing, if there is no room for it.
    fn member(self, kept: usize) -> Option<Self> {
        if kept >= MAX_MEMBERS || self.level >= MAX_LEVELS {
            return None;
        }
        if self.level >= SURE_LEVELS {
            self.room.set(self.room.get().checked_sub(1)?);
        }
        Some(Self { level: self.level + 1, ..self })
    }
}

impl<'de> DeserializeSeed<'de> for Pruned<'_> {
    type Value = Value;

    fn deserialize<D: serde::Deserializer<'de>>(self, parser: D) -> Result<Value, D::Error> {
        parser.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Pruned<'_> {
    type Value = Value;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_i64<E>(self, value: i64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_u64<E>(self, value: u64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_f64<E>(self, value: f64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        if text.len() <= MAX_TEXT_BYTES {
            return Ok(text.into());
        }
        let start = &text[..text.floor_char_boundary(MAX_TEXT_BYTES / 2)];
        let end = &text[text.ceil_char_boundary(text.len() - MAX_TEXT_BYTES / 2)..];
        Ok(format!("{start}\n…\n{end}").into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        let mut kept = Vec::new();
        while let Some(member) = self.member(kept.len()) {
            let Some(item) = items.next_element_seed(member)? else { return Ok(kept.into()) };
            kept.push(item);
        }
        while items.next_element::<IgnoredAny>()?.is_some() {}
        Ok(kept.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Value, A::Error> {
        let mut kept = Map::new();
        while let Some(member) = self.member(kept.len()) {
            let Some(name) = fields.next_key()? else { return Ok(kept.into()) };
            kept.insert(name, fields.next_value_seed(member)?);
        }
        while fields.next_entry::<IgnoredAny, IgnoredAny>()?.is_some() {}
        Ok(kept.into())
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn an_ordinary_event_is_read_whole() {
        let event =
            json!({"a": [1, -2, 0.5, null, true], "b": {"c": {"d": [{"e": "é\n"}]}, "f": {}}});
        assert_eq!(parse(&event.to_string()), Some(event));
        assert_eq!([parse("{} {}"), parse(r#"{"a": [1"#)], [None, None]);
    }

    #[test]
    fn nothing_large_or_deep_crowds_out_a_later_field() {
        let (wide, deep) = (json!(vec![vec![json!({"a": 0}); 300]; 300]), "[".repeat(5000));
        let (deep, long) = (deep + &"]".repeat(5000), "é".repeat(MAX_TEXT_BYTES));
        let event = format!(
            r#"{{"x": {wide}, "y": {deep}, "tool_input": {{"z": {wide}, "command": "a{long}b"}}}}"#
        );
        let read = parse(&event).unwrap();
        let command = read["tool_input"]["command"].as_str().unwrap();
        assert!(command.starts_with("aé") && command.ends_with("éb"));
        assert!(read.to_string().len() < MAX_TEXT_BYTES + 50_000);
    }
}
