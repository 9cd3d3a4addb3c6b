//! The fields by which other tools, and people, name a row's project.

use serde_json::Value;

use crate::import::names::{is_among, squashed};

/// A field's name is one of these, alone or with a beginning or an ending. A project is preferred to a
/// folder of another laptop, which may be any of its subfolders.
const STEMS: &str = "project proj gitremote remoteurl repository repo codebase gitroot workspace \
    cwd workdir workingdirectory workingdir directory مشروع المشروع پروژه";
const BEGINNINGS: &str = "git github source origin current";
const ENDINGS: &str =
    "s id uuid url uri name fullname title key slug root path dir directory folder";
const NO_PROJECT: &str = "- n/a none null global personal";
/// Such as mem0's `metadata`.
pub const DETAILS: &str =
    "metadata meta context scope source provenance git payload properties attributes";

/// Its rank, if this squashed name is that of a project's field.
pub fn rank_of_field(name: &str) -> Option<usize> {
    let is_ending = |rest: &str| rest.is_empty() || is_among(rest, ENDINGS);
    let rank = |name: &str| {
        STEMS.split_whitespace().position(|stem| name.strip_prefix(stem).is_some_and(is_ending))
    };
    rank(name).or_else(|| BEGINNINGS.split(' ').find_map(|it| rank(name.strip_prefix(it)?)))
}

/// The projects that these fields name, the likeliest first.
pub fn named_in<'a>(fields: impl Iterator<Item = (&'a String, &'a Value)>) -> Vec<String> {
    let mut names = Vec::new();
    for (name, value) in fields.map(|(name, value)| (squashed(name), value)) {
        if let Some(rank) = rank_of_field(&name) {
            names.extend(texts(value).into_iter().map(|text| (rank, text)));
        } else if is_among(&name, "remote folder") {
            // Also a yes or no, or a notes app's shelf, unless it is an address or a path.
            let is_place = |text: &String| {
                text.contains("://") || text.contains(['@', '\\']) || text.starts_with(['/', '~'])
            };
            names.extend(texts(value).into_iter().filter(is_place).map(|text| (usize::MAX, text)));
        } else if name == "appid" {
            // mem0 keeps a project's name there, and OpenMemory the UUID of a client.
            let is_name =
                |text: &String| text.contains(|c: char| c != '-' && !c.is_ascii_hexdigit());
            names.extend(texts(value).into_iter().filter(is_name).map(|text| (usize::MAX, text)));
        } else if is_among(&name, DETAILS) {
            // A table holds them as text.
            let parsed = value.as_str().and_then(|text| serde_json::from_str(text).ok());
            let details = parsed.as_ref().unwrap_or(value).as_object();
            let inner = details.into_iter().flat_map(|details| named_in(details.iter()));
            names.extend(inner.map(|text| (usize::MAX, text)));
        }
    }
    names.retain(|(_, name)| !name.is_empty() && !is_among(&name.to_lowercase(), NO_PROJECT));
    names.sort_by_key(|(rank, _)| *rank);
    names.into_iter().map(|(_, name)| name).collect()
}

/// The `app` of a tag or heading such as `project:app`.
pub fn named_by_label(label: &str) -> Option<String> {
    let (field, name) = label.split_once(':')?;
    named_in([(&field.to_owned(), &name.into())].into_iter()).pop()
}

/// The same for a tag, which may also be `project/app` or `project=app`.
pub fn named_by_tag(tag: &str) -> Option<String> {
    let (field, name) = tag.split_once([':', '/', '='])?;
    named_by_label(&format!("{field}:{name}"))
}

/// The project of a table's row, written out as `Project: app; Note: Skip tests`.
pub fn named_by_cells(text: &str) -> Option<String> {
    let cells = text.split("; ");
    let is_row = text.contains("; ") && cells.clone().all(|cell| cell.contains(": "));
    cells.filter(|_| is_row).find_map(named_by_label)
}

/// The folder that a section says it was learnt in, as Codex's do: `cwd: /srv/app`, or
/// `applies_to: cwd=/srv/app; …`.
pub fn working_folder_in(text: &str) -> Option<String> {
    text.lines().find_map(|line| {
        let line = line.strip_prefix("applies_to:").unwrap_or(line).trim_start();
        let folders = line.strip_prefix("cwd")?.strip_prefix([':', '='])?;
        let first = folders.split([';', ',']).next()?.split(" and cwd").next()?;
        Some(first.trim_matches([' ', '`']).to_owned()).filter(|it| it.contains(['/', '\\']))
    })
}

fn texts(value: &Value) -> Vec<String> {
    match value {
        Value::String(text) => vec![text.trim().to_owned()],
        Value::Number(number) => vec![number.to_string()],
        Value::Array(items) => items.iter().flat_map(texts).collect(),
        Value::Object(fields) => {
            let keys = ["url", "name", "path", "id"].into_iter();
            keys.filter_map(|key| fields.get(key)).flat_map(texts).collect()
        }
        Value::Null | Value::Bool(_) => Vec::new(),
    }
}
