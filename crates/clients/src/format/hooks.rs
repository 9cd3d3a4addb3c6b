//! A client's hooks: for each event, a list of commands.

use jsonc_parser::cst::{CstInputValue, CstNode, CstObject, CstRootNode};
use jsonc_parser::json;
use serde_json::Value;

use super::Parsed;
use super::tree::{
    array_in, is_empty, last_named, object_in, property_in, text_of, value_of, without,
};
use crate::Platform;
use crate::descriptor::{Event, HookList};
use crate::hook::Hook;
use crate::install::Installed;

const HOOKS: &str = "hooks";
const ARGS: &str = "args";

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Layout {
    /// An event lists groups, each with its own `hooks`. The unit of `timeout` is the client's.
    /// It shows `name` in place of the command.
    Grouped { timeout: u32, name: Option<&'static str> },
    /// An event lists commands, and the file has a `version`.
    Flat,
}

impl HookList {
    pub fn installed(&self, text: &str, events: &[Event], hook: &Hook) -> Parsed<Installed> {
        let root = self.dialect.parse(text)?;
        let mut installed = Installed { programs: Vec::new(), is_complete: true };
        for (event, ..) in events {
            let present = ours(&root, event, hook)?;
            installed.is_complete &= !present.is_empty();
            let commands = present.iter().filter_map(command_of);
            installed.programs.extend(commands.filter_map(|command| Hook::program_of(&command)));
        }
        Ok(installed)
    }

    /// A hook that is there already gets the present command, and keeps its other keys.
    pub fn with(
        &self,
        text: &str,
        events: &[Event],
        hook: &Hook,
        platform: Platform,
    ) -> Parsed<String> {
        let (command, args) = match hook.words.split_first() {
            Some((program, args)) if self.takes_args && platform == Platform::Windows => {
                (program.as_str(), Some(args))
            }
            _ => (hook.command.as_str(), None),
        };
        let list_of = |args: &[String]| {
            CstInputValue::Array(args.iter().map(|arg| arg.as_str().into()).collect())
        };
        let root = self.dialect.parse(text)?;
        let top = root.object_value_or_set();
        if self.layout == Layout::Flat && top.get("version").is_none() {
            top.insert(0, "version", json!(1));
        }
        for (event, _, tools) in events {
            let present = ours(&root, event, hook)?;
            if present.is_empty() {
                let events = property_in(&top, HOOKS).object_value_or_set();
                let item = self.item(command, args.map(list_of), *tools);
                property_in(&events, event).array_value_or_set().append(item);
            }
            for handler in present {
                let old = property_in(&handler, "command");
                if value_of(&old) != command {
                    old.set_value(command.into());
                }
                match (last_named(&handler, ARGS), args) {
                    (Some(old), Some(args)) if value_of(&old) == Value::from(args) => {}
                    (_, Some(args)) => property_in(&handler, ARGS).set_value(list_of(args)),
                    (Some(old), None) => old.remove(),
                    (None, None) => {}
                }
            }
        }
        Ok(text_of(&root))
    }

    /// Lists that held only our hook go with it.
    pub fn without(&self, text: &str, events: &[Event], hook: &Hook) -> Parsed<String> {
        let (mut root, mut had_ours) = (self.dialect.parse(text)?, false);
        for (event, ..) in events {
            while let Some(handler) = ours(&root, event, hook)?.pop() {
                root = self.dialect.parse(&without(&root, &with_its_group(handler)))?;
                had_ours = true;
                let list = lists(&root)?.and_then(|events| last_named(&events, event));
                if let Some(list) = list.filter(is_empty) {
                    root = self.dialect.parse(&without(&root, &list.into()))?;
                }
            }
        }
        let all = root.object_value().and_then(|top| last_named(&top, HOOKS));
        // Cursor's file is not valid without the key.
        Ok(match all.filter(|all| had_ours && is_empty(all) && self.layout != Layout::Flat) {
            Some(all) => without(&root, &all.into()),
            None => text_of(&root),
        })
    }

    fn item(
        &self,
        command: &str,
        args: Option<CstInputValue>,
        tools: Option<&str>,
    ) -> CstInputValue {
        let object = |fields: Vec<(&str, Option<CstInputValue>)>| {
            let set = fields.into_iter().filter_map(|(key, value)| Some((key.into(), value?)));
            CstInputValue::Object(set.collect())
        };
        let (command, matcher) = (Some(command.into()), tools.map(Into::into));
        let Layout::Grouped { timeout, name } = self.layout else {
            return object(vec![("command", command), ("matcher", matcher)]);
        };
        let handler = object(vec![
            ("type", Some("command".into())),
            ("name", name.map(Into::into)),
            ("command", command),
            (ARGS, args),
            ("timeout", Some(timeout.into())),
        ]);
        object(vec![("matcher", matcher), (HOOKS, Some(CstInputValue::Array(vec![handler])))])
    }
}

/// What a handler runs, as a shell would be told it.
fn command_of(handler: &CstObject) -> Option<String> {
    let value_in = |key| last_named(handler, key).map(|property| value_of(&property));
    let command = value_in("command")?.as_str()?.to_owned();
    let Some(args) = value_in(ARGS) else { return Some(command) };
    let words = std::iter::once(&*command).chain(args.as_array()?.iter().filter_map(Value::as_str));
    let quoted = words.map(|word| match word.chars().all(|c| c.is_ascii_lowercase() || c == '-') {
        true => word.to_owned(),
        false => format!("'{}'", word.replace('\'', r"'\''")),
    });
    Some(Vec::from_iter(quoted).join(" "))
}

fn lists(root: &CstRootNode) -> Parsed<Option<CstObject>> {
    root.object_value().map_or(Ok(None), |top| object_in(&top, HOOKS))
}

/// The objects under `event` whose command is our hook.
fn ours(root: &CstRootNode, event: &str, hook: &Hook) -> Parsed<Vec<CstObject>> {
    let list = lists(root)?.map_or(Ok(None), |events| array_in(&events, event))?;
    let items = list.iter().flat_map(|list| list.elements());
    let handlers =
        items.flat_map(|item| match item.as_object().and_then(|it| it.array_value(HOOKS)) {
            Some(group) => group.elements(),
            None => vec![item],
        });
    let is_ours = |handler: &CstObject| command_of(handler).is_some_and(|it| hook.is(&it));
    Ok(handlers.filter_map(|handler| handler.as_object()).filter(is_ours).collect())
}

/// The group that `handler` is alone in, or else itself.
fn with_its_group(handler: CstObject) -> CstNode {
    let group = || {
        let list = handler.parent()?.as_array().filter(|list| list.elements().len() == 1)?;
        let property = list.parent()?.as_object_prop()?;
        property.parent().filter(|_| property.decoded_name().as_deref() == Some(HOOKS))
    };
    group().map_or_else(|| handler.clone().into(), CstNode::from)
}
