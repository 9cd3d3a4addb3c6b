//! Facts as Markdown that cannot open a comment, pass for a marker or include a file by `@path`.
//! Code is never changed, since agents run it: what would need that is not written at all.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag};
use vouchsafe_core::single_spaced;

const MARKERS: [&str; 2] = ["vouchsafe:begin", "vouchsafe:end"];

pub fn heading(topic: &str) -> Option<String> {
    inert(&format!("### {}", single_spaced(topic)))
}

/// Further lines are indented, so that whatever they open ends with the bullet.
pub fn bullet(fact: &str) -> Option<String> {
    let mut bullet = String::new();
    for line in fact.trim().replace("\r\n", "\n").split(['\n', '\r']) {
        let indent = if line.is_empty() { "\n" } else { "\n  " };
        bullet.extend([if bullet.is_empty() { "- " } else { indent }, line]);
    }
    inert(&bullet)
}

fn inert(markdown: &str) -> Option<String> {
    // An escape can change what counts as code, so the result is read once more.
    let once = escaped(markdown)?;
    let has_marker = MARKERS.iter().any(|marker| once.contains(marker));
    (!has_marker && escaped(&once)? == once).then_some(once)
}

fn escaped(markdown: &str) -> Option<String> {
    let code = code_in(markdown)?;
    let mut text = String::new();
    for (at, c) in markdown.char_indices() {
        let (before, rest) = markdown.split_at(at);
        let is_in_marker = || {
            before.ends_with("vouchsafe")
                && (rest.starts_with(":begin") || rest.starts_with(":end"))
        };
        match c {
            _ if code.iter().any(|span| span.contains(&at)) => text.push(c),
            '<' if rest.starts_with("<!--") => text += "&lt;",
            ':' if is_in_marker() => text += "\\:",
            '@' if could_include(before) => text += "\\@",
            _ => text.push(c),
        }
    }
    Some(text)
}

/// Where the code is. Nothing, if tools might disagree on that to some harm: a fence is left open,
/// or a block that no backticks mark has an `@path`.
fn code_in(markdown: &str) -> Option<Vec<Range<usize>>> {
    let mut code = Vec::new();
    for (event, span) in Parser::new_ext(markdown, Options::ENABLE_TABLES).into_offset_iter() {
        match event {
            Event::Code(_) => code.push(span),
            Event::Start(Tag::CodeBlock(kind)) => {
                let block = markdown[span.clone()].trim();
                let is_closed = block.contains('\n')
                    && block.get(..3).is_some_and(|fence| block.ends_with(fence));
                let has_backticks = kind.is_fenced() && block.starts_with('`');
                let has_path = block.match_indices('@').any(|(at, _)| could_include(&block[..at]));
                if kind.is_fenced() && !is_closed || has_path && !has_backticks {
                    return None;
                }
                code.push(span);
            }
            _ => {}
        }
    }
    Some(code)
}

/// Whether an `@` after this text is neither escaped nor part of a word.
fn could_include(before: &str) -> bool {
    let is_escaped = (before.len() - before.trim_end_matches('\\').len()) % 2 == 1;
    !is_escaped && !before.ends_with(|last: char| last.is_ascii_alphanumeric())
}
