//! The values of a JSON, TOML or YAML file, as one kind of tree.

use std::path::Path;

use serde_json::{Map, Value};
use toml_edit::{DocumentMut, Item};

/// Nothing, unless `text` is what the file's name says. A name that says nothing may be any of them.
pub(super) fn parse(file: &Path, text: &str) -> Option<Value> {
    let extension = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let tree = match extension.as_str() {
        "json" | "jsonc" | "json5" => json(text),
        "toml" => toml(text),
        "yaml" | "yml" => yaml(text),
        _ => json(text).or_else(|| toml(text)).or_else(|| yaml(text)),
    };
    tree.filter(|tree| tree.is_object() || tree.is_array())
}

/// With comments and trailing commas, as `tsconfig.json` has them.
fn json(text: &str) -> Option<Value> {
    serde_json::from_str(text).ok().or_else(|| {
        let parsed = jsonc_parser::cst::CstRootNode::parse(text, &Default::default()).ok()?;
        parsed.to_serde_value()
    })
}

/// A file of several documents is a list of them.
fn yaml(text: &str) -> Option<Value> {
    let mut documents: Vec<Value> = serde_saphyr::from_multiple(text).ok()?;
    if documents.len() > 1 { Some(documents.into()) } else { documents.pop() }
}

fn toml(text: &str) -> Option<Value> {
    let document: DocumentMut = text.parse().ok()?;
    Some(of_toml(&Item::Table(document.into_table()).into_value().ok()?))
}

fn of_toml(value: &toml_edit::Value) -> Value {
    use toml_edit::Value as Toml;
    match value {
        Toml::String(text) => text.value().as_str().into(),
        Toml::Integer(number) => (*number.value()).into(),
        Toml::Float(number) => (*number.value()).into(),
        Toml::Boolean(flag) => (*flag.value()).into(),
        Toml::Datetime(time) => time.value().to_string().into(),
        Toml::Array(items) => items.iter().map(of_toml).collect(),
        Toml::InlineTable(table) => {
            Map::from_iter(table.iter().map(|(key, value)| (key.into(), of_toml(value)))).into()
        }
    }
}

/// The same for a value however its file orders, spaces or quotes it.
pub(super) fn canonical(value: &Value) -> String {
    let mut value = value.clone();
    value.sort_all_objects();
    value.to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(file: &str, text: &str, pointer: &str) -> Option<String> {
        parse(Path::new(file), text)?.pointer(pointer).map(canonical)
    }

    #[test]
    fn one_value_is_the_same_in_each_format() {
        for (file, text) in [
            ("a.json", r#"{"on": {"a/b": [{"y": 2, "x": "one"}]}}"#),
            ("a.json", "// Ours.\n{\"on\": {\"a/b\": [{\"x\": \"one\", \"y\": 2,},],},}"),
            ("a.toml", "[[on.\"a/b\"]]\ny = 2 # two\nx = 'one'\n"),
            ("A.YML", "on:\n  a/b:\n    - x: one\n      y: 2\n"),
            ("a.yaml", "base: &b {x: one}\non:\n  a/b:\n    - <<: *b\n      y: 2\n"),
            (".toolrc", "on:\n  a/b: [{x: \"one\", y: 2}]"),
            ("Cargo.lock", "on = { 'a/b' = [{ x = \"one\", y = 2 }] }"),
        ] {
            let found = at(file, text, "/on/a~1b/0");
            assert_eq!(found.as_deref(), Some(r#"{"x":"one","y":2}"#), "{text}");
        }
        assert_eq!(at("a.yaml", "kind: A\n---\nkind: B\n", "/1/kind").unwrap(), "\"B\"");
    }

    #[test]
    fn what_is_cut_short_or_only_prose_has_no_values() {
        for (file, text) in
            [("a.json", "{\"a\": "), ("a.json", ""), ("a.toml", "a = "), ("a.txt", "Some words.")]
        {
            assert_eq!(parse(Path::new(file), text), None, "{text}");
        }
    }
}
