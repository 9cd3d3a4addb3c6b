//! Claude Code's list of the tools that it runs without asking.

use jsonc_parser::cst::{CstArray, CstNode, CstObject, CstRootNode};

use super::tree::{array_in, is_empty, last_named, object_in, property_in, text_of, without};
use super::{Dialect, Parsed};
use crate::server::{NAME, READING_TOOLS};

const PERMISSIONS: &str = "permissions";
const ALLOW: &str = "allow";

pub(crate) fn with_reading_allowed(text: &str) -> Parsed<String> {
    let root = Dialect::Strict.parse(text)?;
    for rule in rules() {
        if find(&root, &rule)?.is_none() {
            let all = property_in(&root.object_value_or_set(), PERMISSIONS).object_value_or_set();
            property_in(&all, ALLOW).array_value_or_set().append(rule.into());
        }
    }
    Ok(text_of(&root))
}

/// What held only our rules goes with them.
pub(crate) fn without_reading_allowed(text: &str) -> Parsed<String> {
    let mut root = Dialect::Strict.parse(text)?;
    let cut = |root: &CstRootNode, part: CstNode| Dialect::Strict.parse(&without(root, &part));
    for rule in rules() {
        while let Some(ours) = find(&root, &rule)? {
            root = cut(&root, ours)?;
            let list = permissions(&root)?.and_then(|all| last_named(&all, ALLOW));
            if let Some(list) = list.filter(is_empty) {
                root = cut(&root, list.into())?;
            }
            let all = root.object_value().and_then(|top| last_named(&top, PERMISSIONS));
            if let Some(all) = all.filter(is_empty) {
                root = cut(&root, all.into())?;
            }
        }
    }
    Ok(text_of(&root))
}

/// Whether `text`, which need not parse, could allow any of them.
pub(crate) fn may_allow_reading(text: &str) -> bool {
    rules().iter().any(|rule| text.contains(rule))
}

fn rules() -> [String; READING_TOOLS.len()] {
    READING_TOOLS.map(|tool| format!("mcp__{NAME}__{tool}"))
}

fn permissions(root: &CstRootNode) -> Parsed<Option<CstObject>> {
    root.object_value().map_or(Ok(None), |top| object_in(&top, PERMISSIONS))
}

fn find(root: &CstRootNode, rule: &str) -> Parsed<Option<CstNode>> {
    let list = permissions(root)?.map_or(Ok(None), |all| array_in(&all, ALLOW))?;
    let mut items = list.iter().flat_map(CstArray::elements);
    Ok(items.find(|item| item.to_serde_value().is_some_and(|value| value == rule)))
}
