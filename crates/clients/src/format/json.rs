//! A list of servers in JSON, with or without comments.

use jsonc_parser::cst::{CstInputValue, CstObject, CstObjectProp, CstRootNode};
use serde_json::Value;

use super::tree::{
    Dialect, is_empty, last_named, object_in, property_in, text_of, value_of, without,
};
use super::{Format, OFF_SWITCHES, Parsed};
use crate::server::{NAME, READING_TOOLS, ServerEntry};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Shape {
    /// `command` and `args`.
    Plain,
    /// Those, and `"type": "stdio"`.
    Typed,
    /// As `Typed`. A new entry also asks for its tools to be loaded at the start: Claude Code
    /// otherwise hides them until the model thinks of searching for them.
    AlwaysLoaded,
    /// As `Plain`. A new entry also names the tools that need no approval.
    AutoApproving,
    /// `"type": "local"`, and the arguments within `command`.
    Opencode,
}

pub(crate) struct Json {
    /// The top-level key of the servers.
    pub key: &'static str,
    pub dialect: Dialect,
    pub shape: Shape,
}

impl Format for Json {
    fn entry(&self, text: &str) -> Parsed<Option<ServerEntry>> {
        let root = self.dialect.parse(text)?;
        let present = self.lists(&root)?.iter().find_map(|list| last_named(list, NAME));
        Ok(present.map(|property| self.read(&value_of(&property))))
    }

    fn with_entry(&self, text: &str, entry: &ServerEntry) -> Parsed<String> {
        let root = self.dialect.parse(text)?;
        let lists = self.lists(&root)?;
        let mut fields = self.fields(entry);
        match lists.iter().find_map(|list| last_named(list, NAME)) {
            Some(property) => match property.object_value() {
                Some(present) if present.get("command").is_some() => update(&present, fields),
                _ => property.set_value(object_of(fields)),
            },
            None => {
                let list = lists.into_iter().next().unwrap_or_else(|| {
                    property_in(&root.object_value_or_set(), self.key).object_value_or_set()
                });
                match self.shape {
                    Shape::AlwaysLoaded => fields.push(("alwaysLoad", true.into())),
                    Shape::AutoApproving => fields.push(("autoApprove", READING_TOOLS[..].into())),
                    _ => {}
                }
                list.append(NAME, object_of(fields));
            }
        }
        Ok(text_of(&root))
    }

    fn without_entry(&self, text: &str, original: Option<&str>) -> Parsed<String> {
        let mut root = self.dialect.parse(text)?;
        while let Some(ours) = self.lists(&root)?.iter().find_map(|list| last_named(list, NAME)) {
            root = self.dialect.parse(&without(&root, &ours.into()))?;
        }
        let original = original.and_then(|original| self.dialect.parse(original).ok());
        Ok(match self.list_property(&root).filter(is_empty) {
            Some(list) if original.is_some_and(|before| self.list_property(&before).is_none()) => {
                without(&root, &list.into())
            }
            _ => text_of(&root),
        })
    }
}

impl Json {
    fn list_property(&self, root: &CstRootNode) -> Option<CstObjectProp> {
        last_named(&root.object_value()?, self.key)
    }

    /// The objects that list servers, the one for new entries first.
    fn lists(&self, root: &CstRootNode) -> Parsed<Vec<CstObject>> {
        let list = root.object_value().map_or(Ok(None), |top| object_in(&top, self.key))?;
        let Some(list) = list else { return Ok(Vec::new()) };
        // opencode 2 lists them one level down, and still reads the older form.
        let is_a_server = |object: &CstObject| {
            object.get("type").is_some_and(|property| value_of(&property).is_string())
        };
        let nested = list.object_value("servers");
        let nested = nested.filter(|nested| self.shape == Shape::Opencode && !is_a_server(nested));
        Ok(nested.into_iter().chain([list]).collect())
    }

    fn read(&self, value: &Value) -> ServerEntry {
        let texts = |list: &Value| -> Vec<String> {
            list.as_array()
                .into_iter()
                .flatten()
                .filter_map(Value::as_str)
                .map(Into::into)
                .collect()
        };
        let (command, args, env) = match self.shape {
            Shape::Opencode => {
                let mut words = texts(&value["command"]).into_iter();
                (words.next(), words.collect(), &value["environment"])
            }
            // Zed's older form.
            _ if value["command"].is_object() => {
                let command = &value["command"];
                (command["path"].as_str().map(Into::into), texts(&command["args"]), &command["env"])
            }
            _ => (value["command"].as_str().map(Into::into), texts(&value["args"]), &value["env"]),
        };
        let env = env.as_object().into_iter().flatten();
        ServerEntry {
            command: command.unwrap_or_default(),
            args,
            env: env.filter_map(|(name, set)| Some((name.clone(), set.as_str()?.into()))).collect(),
            is_off: OFF_SWITCHES.iter().any(|(key, off)| value[key] == *off),
        }
    }

    fn fields(&self, ServerEntry { command, args, .. }: &ServerEntry) -> Vec<Field> {
        let plain = [("command", command.as_str().into()), ("args", args.as_slice().into())];
        match self.shape {
            Shape::Plain | Shape::AutoApproving => plain.into(),
            Shape::Typed | Shape::AlwaysLoaded => {
                [("type", "stdio".into())].into_iter().chain(plain).collect()
            }
            Shape::Opencode => {
                let words = std::iter::once(command).chain(args).map(String::as_str);
                vec![("type", "local".into()), ("command", words.collect())]
            }
        }
    }
}

type Field = (&'static str, Value);

fn update(entry: &CstObject, fields: Vec<Field>) {
    for (key, value) in fields {
        match last_named(entry, key) {
            Some(property) if value_of(&property) == value => {}
            Some(property) => property.set_value(input(&value)),
            None => drop(entry.append(key, input(&value))),
        }
    }
    for (key, off) in OFF_SWITCHES {
        if let Some(switch) = last_named(entry, key).filter(|switch| value_of(switch) == off) {
            switch.set_value((!off).into());
        }
    }
}

fn object_of(fields: Vec<Field>) -> CstInputValue {
    CstInputValue::Object(fields.iter().map(|(key, value)| ((*key).into(), input(value))).collect())
}

/// Fields are switches, texts, or lists of texts.
fn input(value: &Value) -> CstInputValue {
    match value {
        Value::Array(items) => CstInputValue::Array(items.iter().map(input).collect()),
        Value::Bool(is_on) => (*is_on).into(),
        text => text.as_str().unwrap_or_default().into(),
    }
}
