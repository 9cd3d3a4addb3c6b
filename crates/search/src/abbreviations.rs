//! What programmers write for short.

use std::sync::LazyLock;

use crate::stem::stem;

const PAIRS: [[&str; 2]; 18] = [
    ["a11y", "accessibility"],
    ["app", "application"],
    ["auth", "authentication"],
    ["config", "configuration"],
    ["db", "database"],
    ["dep", "dependency"],
    ["dev", "development"],
    ["dir", "directory"],
    ["doc", "documentation"],
    ["env", "environment"],
    ["js", "javascript"],
    ["k8s", "kubernetes"],
    ["lib", "library"],
    ["mail", "email"],
    ["pkg", "package"],
    ["prod", "production"],
    ["repo", "repository"],
    ["ts", "typescript"],
];

static STEMS: LazyLock<[[String; 2]; PAIRS.len()]> =
    LazyLock::new(|| PAIRS.map(|pair| pair.map(stem)));

/// The stem of the same word at its other length.
pub(crate) fn other_length(word_stem: &str) -> Option<&'static str> {
    // Not the other way round: most pulls are no pull requests.
    if matches!(word_stem, "pr" | "prs") {
        return Some("pull");
    }
    STEMS.iter().find_map(|[short, long]| match word_stem {
        _ if word_stem == short => Some(long.as_str()),
        _ if word_stem == long => Some(short.as_str()),
        _ => None,
    })
}
