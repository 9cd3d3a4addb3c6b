//! JSON as a tree that keeps every comment and space.

use jsonc_parser::ParseOptions;
use jsonc_parser::cst::{CstArray, CstInputValue, CstNode, CstObject, CstObjectProp, CstRootNode};
use serde_json::Value;
use vouchsafe_core::refusal::clients::ConfigMistake;

use super::{ParseError, Parsed};

/// Where JavaScript has cut a text within an emoji, it saves half of a surrogate pair. Clients read
/// that back, but this parser does not, so such escapes are masked while it has them.
const SURROGATE: &str = "\\ud";
const MASKED_SURROGATE: &str = "\\u0000\u{10ffff}";

/// What the client's own parser takes. A file beyond that is broken, however well we could read it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Dialect {
    Strict,
    Comments,
    /// Comments and trailing commas.
    Jsonc,
}

impl Dialect {
    pub fn parse(self, text: &str) -> Parsed<CstRootNode> {
        let options = ParseOptions {
            // The tree is built with comments whatever this says, so they are looked for below.
            allow_comments: true,
            allow_trailing_commas: self == Self::Jsonc,
            allow_loose_object_property_names: false,
            allow_missing_commas: false,
            allow_single_quoted_strings: false,
            allow_hexadecimal_numbers: false,
            allow_unary_plus_numbers: false,
            allow_bare_decimal_point_numbers: false,
            allow_non_finite_numbers: false,
            allow_extended_string_escapes: false,
        };
        let root = CstRootNode::parse(text, &options)
            .or_else(|_| CstRootNode::parse(&text.replace(SURROGATE, MASKED_SURROGATE), &options))
            .map_err(|error| ParseError {
                line: error.line_display(),
                mistake: ConfigMistake::Syntax,
                detail: error.kind().to_string(),
            })?;
        if self == Self::Strict
            && let Some(comment) = first_comment(root.children())
        {
            return Err(error_at(&comment, ConfigMistake::Comment, ""));
        }
        match root.value().filter(|value| value.as_object().is_none()) {
            Some(other) => Err(error_at(&other, ConfigMistake::RootNotObject, "")),
            None => Ok(root),
        }
    }
}

pub fn text_of(root: &CstRootNode) -> String {
    unmasked(&root.to_string())
}

fn unmasked(text: &str) -> String {
    text.replace(MASKED_SURROGATE, SURROGATE)
}

/// The object under `key`, unless that is missing or null.
pub fn object_in(parent: &CstObject, key: &str) -> Parsed<Option<CstObject>> {
    node_in(parent, key, CstNode::as_object, ConfigMistake::NotObject)
}

pub fn array_in(parent: &CstObject, key: &str) -> Parsed<Option<CstArray>> {
    node_in(parent, key, CstNode::as_array, ConfigMistake::NotList)
}

fn node_in<T>(
    parent: &CstObject,
    key: &str,
    as_kind: fn(&CstNode) -> Option<T>,
    mistake: ConfigMistake,
) -> Parsed<Option<T>> {
    let value = last_named(parent, key).and_then(|property| property.value());
    let value = value.filter(|value| value.as_null_keyword().is_none());
    let of_kind = |value| as_kind(&value).ok_or_else(|| error_at(&value, mistake, key));
    value.map(of_kind).transpose()
}

/// The property `key`, added as null if it is missing.
pub fn property_in(parent: &CstObject, key: &str) -> CstObjectProp {
    last_named(parent, key).unwrap_or_else(|| parent.append(key, CstInputValue::Null))
}

/// Whether it holds an object or a list with nothing in it, not even a comment.
pub fn is_empty(property: &CstObjectProp) -> bool {
    let bare = property.value().map(|value| value.to_string().replace(char::is_whitespace, ""));
    matches!(bare.as_deref(), Some("{}" | "[]"))
}

/// Of keys that repeat, clients take the last.
pub fn last_named(object: &CstObject, name: &str) -> Option<CstObjectProp> {
    object.properties().into_iter().rfind(|each| each.decoded_name().as_deref() == Some(name))
}

pub fn value_of(property: &CstObjectProp) -> Value {
    property.value().and_then(|value| value.to_serde_value()).unwrap_or_default()
}

fn first_comment(nodes: Vec<CstNode>) -> Option<CstNode> {
    let within = |node: CstNode| match node.is_comment() {
        true => Some(node),
        false => first_comment(node.children()),
    };
    nodes.into_iter().find_map(within)
}

/// The text less a property or an element, and its comma. The parser's own removal also takes comments nearby.
pub fn without(root: &CstRootNode, part: &CstNode) -> String {
    let mut text = root.to_string();
    let mut start = text_before(part).len();
    let comma = part.trailing_comma().map(CstNode::from);
    if let Some(comma) = comma.or_else(|| part.previous_siblings().find(CstNode::is_comma)) {
        let at = text_before(&comma).len();
        text.remove(at);
        start -= usize::from(at < start);
    }
    let after = &text[start + part.to_string().len()..];
    let ends_its_line = after.trim_start_matches([' ', '\t']).starts_with(['\r', '\n']);
    let before = match ends_its_line {
        true => text[..start].trim_end(),
        false => &text[..start],
    };
    unmasked(&[before, after].concat())
}

fn text_before(node: &CstNode) -> String {
    let levels = std::iter::once(node.clone()).chain(node.ancestors().map(CstNode::from));
    let earlier: Vec<_> = levels.flat_map(|at| Vec::from_iter(at.previous_siblings())).collect();
    earlier.iter().rev().map(CstNode::to_string).collect()
}

fn error_at(node: &CstNode, mistake: ConfigMistake, detail: &str) -> ParseError {
    ParseError::after(text_before(node).as_bytes(), mistake, detail)
}
