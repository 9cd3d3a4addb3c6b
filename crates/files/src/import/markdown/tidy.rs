//! Mends what rule files hold that is not Markdown, without moving any line.

use std::collections::HashSet;

use super::blocks::{Block, Kind};
use super::html::{self, Tag};

const PASTED_BULLETS: [char; 6] = ['•', '●', '◦', '▪', '‣', '・'];

pub struct Tidied {
    pub text: String,
    /// Sections marked as `<rules>` … `</rules>`, which Markdown would take for opaque HTML.
    pub tags: Vec<Block>,
    /// The lines on which a comment opens and is never closed. It ends with its line.
    pub unclosed: Vec<usize>,
}

pub fn tidy(body: &str, first_line: usize) -> Tidied {
    let is_commented = body.trim_start().starts_with("//");
    let closed: HashSet<&str> =
        body.split("</").skip(1).filter_map(|rest| Some(rest.split_once('>')?.0)).collect();
    let text = String::with_capacity(body.len());
    let mut tidied = Tidied { text, tags: Vec::new(), unclosed: Vec::new() };
    let (mut fences, mut is_in_table) = (Fences::default(), false);
    // The indentation that all lines share since the start or the last tag. It is not code.
    let mut margin = usize::MAX;

    for ((number, mut line), closes_below) in (first_line..).zip(body.lines()).zip(closings(body)) {
        if is_commented && !fences.is_open() {
            line = line.trim_start().strip_prefix("//").unwrap_or(line);
        }
        line = without_score(line);
        let content = line.trim_start_matches([' ', '\t']);
        if !content.is_empty() {
            margin = margin.min(line.len() - content.len());
            line = &line[margin..];
        }
        let indent = &line[..line.len() - content.len()];
        is_in_table = content.contains('|') && (is_in_table || is_table_rule(content));

        if fences.pass(content) {
            tidied.text.push_str(line);
        } else if is_in_table && content.contains('`') {
            tidied.text.push_str(&with_bars_in_code_escaped(line));
        } else if let Some(before) = before_open_comment(content).filter(|_| !closes_below) {
            tidied.unclosed.push(number);
            tidied.text.extend([indent, before]);
        } else if let Some(tag) =
            Tag::alone(content).filter(|tag| closed.contains(tag.name) || tag.is_html())
        {
            margin = usize::MAX;
            if !tag.is_html() {
                let name = tag.name.replace(['_', '-'], " ");
                let kind = if tag.closes { Kind::CloseTag(name) } else { Kind::OpenTag(name) };
                // As a section within the tag's own, which ends with it.
                let kinds = [kind].into_iter().chain(tag.condition().map(Kind::OpenTag));
                tidied.tags.extend(kinds.map(|kind| Block { line: number, kind }));
                // Or a list would run on past the tag, and its items all count as before it.
                tidied.text.push_str("<!---->");
            }
        } else if let Some(item) = content.strip_prefix(PASTED_BULLETS) {
            tidied.text.extend([indent, "- ", item.trim_start()]);
        } else if let Some(heading) = html::heading_as_markdown(content) {
            tidied.text.push_str(&heading);
        } else {
            tidied.text.push_str(line);
        }
        tidied.text.push('\n');
    }
    tidied
}

/// OpenClaw ends what it promotes from a log with `[score=0.8 recalls=0 … source=…]`.
fn without_score(line: &str) -> &str {
    let scored = line.trim_end().strip_suffix(']').and_then(|rest| rest.rsplit_once(" [score="));
    scored.filter(|(_, notes)| notes.contains(" recalls=")).map_or(line, |(text, _)| text)
}

/// The `|---|---|` under a table's header.
fn is_table_rule(line: &str) -> bool {
    line.contains('-') && line.chars().all(|c| "|-: ".contains(c))
}

/// Markdown would end the cell at such a bar, and drop the end of the row.
fn with_bars_in_code_escaped(row: &str) -> String {
    let mut parts: Vec<String> = row.split('`').map(String::from).collect();
    let closed = if parts.len() % 2 == 1 { parts.len() } else { 0 };
    for code in parts[..closed].iter_mut().skip(1).step_by(2) {
        *code = code.replace("\\|", "|").replace('|', "\\|");
    }
    parts.join("`")
}

/// For each line, whether a comment ends below it before another begins.
fn closings(body: &str) -> Vec<bool> {
    let (mut closings, mut closes) = (Vec::new(), false);
    for line in body.lines().rev() {
        closings.push(closes);
        closes = match line.split_once("<!--") {
            Some((before, _)) => before.contains("-->"),
            None => closes || line.contains("-->"),
        };
    }
    closings.reverse();
    closings
}

/// What precedes a comment that the line leaves open. After plain text, one hides nothing.
fn before_open_comment(line: &str) -> Option<&str> {
    let from = line.rfind("-->").unwrap_or(0);
    let before = &line[..from + line[from..].find("<!--")?];
    let text = before.trim_start_matches(|c| "-*+>.) 0123456789".contains(c));
    (text.is_empty() || text.starts_with('<')).then_some(before)
}

/// Follows code fences from line to line.
#[derive(Default)]
pub struct Fences {
    opening: Option<String>,
}

impl Fences {
    pub fn is_open(&self) -> bool {
        self.opening.is_some()
    }

    /// Returns whether the line is code, or a fence of it.
    pub fn pass(&mut self, line: &str) -> bool {
        let content = line.trim();
        let Some(opening) = &self.opening else {
            let after_bullet = content.trim_start_matches(|c| "-*+. 0123456789".contains(c));
            self.opening = fence_of(after_bullet).map(str::to_owned);
            return self.is_open();
        };
        if fence_of(content).is_some_and(|marks| marks.starts_with(opening) && marks == content) {
            self.opening = None;
        }
        true
    }
}

pub fn heading_level(line: &str) -> Option<usize> {
    let title = line.trim_start_matches('#');
    Some(line.len() - title.len()).filter(|level| (1..=6).contains(level) && title.starts_with(' '))
}

/// The backticks or tildes with which a line opens or closes a code fence.
fn fence_of(line: &str) -> Option<&str> {
    let mark = line.chars().next().filter(|mark| "`~".contains(*mark))?;
    let rest = line.trim_start_matches(mark);
    Some(&line[..line.len() - rest.len()]).filter(|marks| marks.len() >= 3 && !rest.contains('`'))
}
