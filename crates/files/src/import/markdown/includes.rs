//! `@path` in a rule file, which includes another file.

use std::path::Path;

use crate::import::names::has_markdown_extension;

pub struct Include {
    pub line: usize,
    pub target: String,
}

/// The includes among the words of `prose`, a line without its code spans.
pub fn find(line: usize, prose: &str) -> impl Iterator<Item = Include> {
    prose.split_whitespace().filter_map(move |word| {
        let target = word.trim_start_matches(['(', '"', '\'']).strip_prefix('@')?;
        let target = target.split(['#', '。', '、', '，', '）']).next()?;
        let target = target.trim_end_matches(['.', ',', ';', ':', '!', '?', ')', '"', '\'']);
        (!target.is_empty()).then(|| Include { line, target: target.replace('\\', "/") })
    })
}

impl Include {
    /// Tells `@docs/style.md` from `@alice` and `@types/node` without looking at the disk.
    pub fn is_clearly_a_file(&self) -> bool {
        has_markdown_extension(Path::new(&self.target))
            || ["./", "../", "~/"].iter().any(|start| self.target.starts_with(start))
    }
}
