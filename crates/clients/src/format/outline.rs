//! What a settings file says, apart from the spacing and the empty lists that editing it leaves.

use jsonc_parser::cst::CstNode;

use super::Dialect;

const HOOKS: &str = "hooks";
/// The lists that connecting adds where a file has none.
const OUR_LISTS: [&str; 7] =
    ["mcpServers", "servers", "context_servers", "mcp", HOOKS, "permissions", "allow"];

/// The words of a JSON text with its comments, or the lines of a TOML one.
#[derive(PartialEq)]
pub(crate) struct Outline(Vec<String>);

impl Outline {
    pub fn of_toml(text: &str) -> Self {
        Self(text.lines().filter(|line| !line.trim().is_empty()).map(Into::into).collect())
    }

    pub fn of_json(text: &str) -> Option<Self> {
        let (root, mut words) = (Dialect::Jsonc.parse(text).ok()?, Vec::new());
        for node in root.children() {
            let start = words.len();
            add(&node, false, &mut words);
            if words[start..] == ["{", "}"] {
                words.truncate(start);
            }
        }
        Some(Self(words))
    }

    /// opencode adds `$schema` to any file that it reads.
    pub fn is_blank(&self) -> bool {
        self.0.is_empty() || matches!(&self.0[..], [_, key, _, _, _] if key == r#""$schema""#)
    }
}

fn add(node: &CstNode, is_an_event: bool, words: &mut Vec<String>) {
    if node.is_whitespace() || node.is_newline() || node.is_comma() {
        return;
    }
    let (children, start) = (node.children(), words.len());
    let name = node.as_object_prop().and_then(|property| property.decoded_name());
    if children.is_empty() {
        words.push(node.to_string());
    }
    for child in &children {
        add(child, name.as_ref().map_or(is_an_event, |name| name == HOOKS), words);
    }
    let Some(name) = name else { return };
    // After the key and its colon.
    let value = words.get(start + 2..).unwrap_or_default();
    let is_empty = value == ["{", "}"] || value == ["[", "]"] || value == ["null"];
    let is_cursors_version = name == "version" && value == ["1"];
    if is_empty && (is_an_event || OUR_LISTS.contains(&name.as_str())) || is_cursors_version {
        words.truncate(start);
    }
}

/// Whether `now` has the line ends and the indentation of `before`.
pub(crate) fn is_laid_out_like(now: &str, before: &str) -> bool {
    let is_a_key = |line: &&str| line.starts_with([' ', '\t']) && line.trim().starts_with('"');
    let first_key = before.lines().find(is_a_key).and_then(|line| line.split(':').next());
    (!before.contains('\n') || now.contains("\r\n") == before.contains("\r\n"))
        && first_key.is_none_or(|key| now.lines().any(|line| line.starts_with(key)))
}
