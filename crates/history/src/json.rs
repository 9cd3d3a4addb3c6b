//! JSON that is parsed only as far as it is asked for. Nearly all of a transcript is tool output,
//! which is then never copied, and a field of an unexpected type is merely absent.

use std::borrow::Cow;
use std::fmt;

use serde::Deserializer;
use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;
use vouchsafe_core::crdt::Millis;

/// No record has more. It bounds the memory that a line of tiny values takes.
const MOST_MEMBERS: usize = 200_000;
/// As seconds, this is the year 5138, and as milliseconds 1973.
const FIRST_IN_MILLISECONDS: f64 = 1e11;

/// The text of one value. It is empty for a value that is absent.
#[derive(Clone, Copy, Default)]
pub struct Json<'a>(pub &'a str);

/// The members of an object.
#[derive(Default)]
pub struct Fields<'a>(pub Vec<(Cow<'a, str>, Json<'a>)>);

impl<'a> Json<'a> {
    pub fn is_some(self) -> bool {
        !matches!(self.0, "" | "null")
    }

    pub fn is_true(self) -> bool {
        self.0 == "true"
    }

    /// Whether it is this string, which has nothing to escape.
    pub fn is(self, word: &str) -> bool {
        self.word() == word
    }

    /// A string as it is written, for comparing with a plain word.
    pub fn word(self) -> &'a str {
        self.0.strip_prefix('"').and_then(|it| it.strip_suffix('"')).unwrap_or_default()
    }

    /// A quick look before parsing.
    pub fn mentions(self, text: &str) -> bool {
        memchr::memmem::find(self.0.as_bytes(), text.as_bytes()).is_some()
    }

    /// Clients cut strings between the halves of an emoji, which strict JSON would refuse.
    pub fn string(self) -> Option<Cow<'a, str>> {
        let mut parser = serde_json::Deserializer::from_str(self.0);
        self.0.starts_with('"').then(|| Lossy.deserialize(&mut parser).ok()).flatten()
    }

    pub fn number(self) -> Option<f64> {
        self.0.parse().ok()
    }

    /// From RFC 3339, seconds or milliseconds.
    pub fn time(self) -> Option<Millis> {
        match self.number() {
            Some(seconds) if seconds < FIRST_IN_MILLISECONDS => Some((seconds * 1000.0) as Millis),
            Some(milliseconds) => Some(milliseconds as Millis),
            None => self.word().parse().ok().map(jiff::Timestamp::as_millisecond),
        }
    }

    /// Nothing, unless it is a whole object.
    pub fn object(self) -> Option<Fields<'a>> {
        let (mut parser, mut fields) = (serde_json::Deserializer::from_str(self.0), Vec::new());
        parser.deserialize_map(Members(&mut fields)).and_then(|()| parser.end()).ok()?;
        Some(Fields(fields))
    }

    /// Those that it has, as far as it is sound. A value that is cut off is absent.
    pub fn fields(self) -> Fields<'a> {
        let mut fields = Vec::new();
        if self.is_some() {
            serde_json::Deserializer::from_str(self.0).deserialize_map(Members(&mut fields)).ok();
        }
        Fields(fields)
    }

    pub fn get(self, name: &str) -> Self {
        self.fields().get(name)
    }

    pub fn items(self) -> Vec<Self> {
        let mut items = Vec::new();
        if self.0.starts_with('[') {
            serde_json::Deserializer::from_str(self.0).deserialize_seq(Members(&mut items)).ok();
        }
        items.into_iter().map(|(_, item)| item).collect()
    }

    /// The texts of a message's content: a string, a part with a `text`, or a list of those.
    pub fn parts(self) -> Vec<Cow<'a, str>> {
        let text = |part: Self| {
            part.string().or_else(|| {
                let part = part.fields();
                let is_text = matches!(
                    part.get("type").word(),
                    "" | "text" | "Text" | "input_text" | "output_text"
                );
                let is_hidden =
                    ["thought", "synthetic", "ignored"].map(|it| part.get(it).is_true());
                part.get("text").string().filter(|_| is_text && !is_hidden.contains(&true))
            })
        };
        let parts = if self.0.starts_with('[') { self.items() } else { vec![self] };
        parts.into_iter().filter_map(text).collect()
    }

    /// Those texts, each on lines of its own.
    pub fn prose(self) -> String {
        self.parts().join("\n")
    }
}

impl<'a> Fields<'a> {
    pub fn get(&self, name: &str) -> Json<'a> {
        self.0.iter().find(|(key, _)| key == name).map(|(_, value)| *value).unwrap_or_default()
    }

    /// Whether it has all of these, parted by spaces.
    pub fn has(&self, names: &str) -> bool {
        names.split(' ').all(|name| self.0.iter().any(|(key, _)| key == name))
    }

    pub fn text(&self, name: &str) -> Option<String> {
        self.get(name).string().map(Cow::into_owned).filter(|text| !text.is_empty())
    }
}

struct Members<'m, 'a>(&'m mut Vec<(Cow<'a, str>, Json<'a>)>);

impl<'a> Visitor<'a> for Members<'_, 'a> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object or a list")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<(), A::Error> {
        while self.0.len() < MOST_MEMBERS
            && let Some(key) = map.next_key_seed(Lossy)?
        {
            let value = map.next_value::<&RawValue>();
            self.0.push((key, value.as_ref().map(|it| Json(it.get())).unwrap_or_default()));
            value?;
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<(), A::Error> {
        while self.0.len() < MOST_MEMBERS
            && let Some(item) = items.next_element::<&RawValue>()?
        {
            self.0.push((Cow::default(), Json(item.get())));
        }
        Ok(())
    }
}

struct Lossy;

impl<'a> DeserializeSeed<'a> for Lossy {
    type Value = Cow<'a, str>;

    fn deserialize<D: Deserializer<'a>>(self, parser: D) -> Result<Self::Value, D::Error> {
        parser.deserialize_bytes(self)
    }
}

impl<'a> Visitor<'a> for Lossy {
    type Value = Cow<'a, str>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a string")
    }

    fn visit_borrowed_bytes<E: de::Error>(self, bytes: &'a [u8]) -> Result<Self::Value, E> {
        Ok(std::str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::from))
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<Self::Value, E> {
        Ok(String::from_utf8_lossy(bytes).into_owned().into())
    }
}
