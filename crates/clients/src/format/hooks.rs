//! A client's hooks: for each event, a list of commands.

use jsonc_parser::cst::{CstInputValue, CstNode, CstObject, CstRootNode};
use jsonc_parser::json;

use super::Parsed;
use super::tree::{
    array_in, is_empty, last_named, object_in, property_in, text_of, value_of, without,
};
use crate::descriptor::Hooks;
use crate::hook::Hook;

const HOOKS: &str = "hooks";

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Layout {
    /// An event lists groups, each with its own `hooks`. The unit of `timeout` is the client's.
    Grouped { timeout: u32 },
    /// An event lists commands, and the file has a `version`.
    Flat,
}

impl Hooks {
    pub fn has(&self, text: &str, hook: &Hook) -> Parsed<bool> {
        let root = self.dialect.parse(text)?;
        self.events
            .iter()
            .try_fold(true, |all, event| Ok(all && !ours(&root, event, hook)?.is_empty()))
    }

    /// The commands of those that are there.
    pub fn commands(&self, text: &str, hook: &Hook) -> Parsed<Vec<String>> {
        let (root, mut commands) = (self.dialect.parse(text)?, Vec::new());
        for event in self.events {
            let named =
                ours(&root, event, hook)?.into_iter().filter_map(|it| last_named(&it, "command"));
            commands
                .extend(named.filter_map(|command| value_of(&command).as_str().map(String::from)));
        }
        Ok(commands)
    }

    /// A hook that is there already gets the present command, and keeps its other keys.
    pub fn with(&self, text: &str, hook: &Hook) -> Parsed<String> {
        let root = self.dialect.parse(text)?;
        let top = root.object_value_or_set();
        if self.layout == Layout::Flat && top.get("version").is_none() {
            top.insert(0, "version", json!(1));
        }
        for event in self.events {
            let present = ours(&root, event, hook)?;
            if present.is_empty() {
                let events = property_in(&top, HOOKS).object_value_or_set();
                property_in(&events, event).array_value_or_set().append(self.item(&hook.command));
            }
            let commands = present.iter().filter_map(|handler| last_named(handler, "command"));
            for command in commands.filter(|command| value_of(command) != hook.command) {
                command.set_value(hook.command.as_str().into());
            }
        }
        Ok(text_of(&root))
    }

    /// Lists that held only our hook go with it.
    pub fn without(&self, text: &str, hook: &Hook) -> Parsed<String> {
        let (mut root, mut had_ours) = (self.dialect.parse(text)?, false);
        for event in self.events {
            while let Some(handler) = ours(&root, event, hook)?.pop() {
                root = self.dialect.parse(&without(&root, &with_its_group(handler)))?;
                had_ours = true;
                let list = events(&root)?.and_then(|events| last_named(&events, event));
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

    fn item(&self, command: &str) -> CstInputValue {
        match self.layout {
            Layout::Flat => json!({"command": command}),
            Layout::Grouped { timeout } => {
                json!({"hooks": [{"type": "command", "command": command, "timeout": timeout}]})
            }
        }
    }
}

fn events(root: &CstRootNode) -> Parsed<Option<CstObject>> {
    root.object_value().map_or(Ok(None), |top| object_in(&top, HOOKS))
}

/// The objects under `event` whose command is our hook.
fn ours(root: &CstRootNode, event: &str, hook: &Hook) -> Parsed<Vec<CstObject>> {
    let list = events(root)?.map_or(Ok(None), |events| array_in(&events, event))?;
    let items = list.iter().flat_map(|list| list.elements());
    let handlers =
        items.flat_map(|item| match item.as_object().and_then(|it| it.array_value(HOOKS)) {
            Some(group) => group.elements(),
            None => vec![item],
        });
    let is_ours = |handler: &CstObject| {
        let command = last_named(handler, "command").map(|command| value_of(&command));
        command.is_some_and(|command| command.as_str().is_some_and(|text| hook.is(text)))
    };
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
