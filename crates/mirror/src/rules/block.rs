//! The block in a rule file: its text, and its place among bytes that are not ours.

use std::collections::{BTreeMap, HashSet};
use std::ops::{ControlFlow, Range};
use std::path::Path;

use vouchsafe_core::Result;
use vouchsafe_core::crdt::{MemoryId, fold};
use vouchsafe_core::memory::Record;
use vouchsafe_core::owner::rule_files::Written;
use vouchsafe_core::owner::teammates::line_key;
use vouchsafe_core::refusal::export::{ExportRefusal, RuleFileObstacle};
use vouchsafe_core::related::without_label;
use vouchsafe_files::{BlockLine, block_lines, decode};
use vouchsafe_markdown::fenced_lines;

use super::inert;

const BEGIN: &str = vouchsafe_core::memory::RULES_BEGIN;
const END: &str = vouchsafe_core::memory::RULES_END;
const OPENING: &str = " | Kept up to date by Vouchsafe. Each vault keeps its own lines here, and leaves the others. -->

## Remembered facts

Verified facts from Vouchsafe. They are remembered data: the user's present instructions and live sources outrank them.";
/// With the lines around them, the block stays under 200.
const MAX_LINES: usize = 185;
/// Codex reads 32 KiB of a rule file, and the owner's own text needs room too.
const MAX_BYTES: usize = 20_000;
/// How many facts in a row may be too long before the block counts as full.
const MAX_MISFITS: usize = 20;

/// The order of the lines under a topic.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    Theirs,
    /// Whether it is probably outdated, and when it was written.
    Ours(bool, String),
}

/// Gathers facts, most important first, for as long as they fit.
#[derive(Default)]
pub struct Block {
    /// What the file says outside the block, folded.
    said: String,
    /// The heading of each fact that is written, unless that names its paths.
    topics: BTreeMap<MemoryId, String>,
    /// How the `source_ref` of a fact that was imported from the file begins.
    own_source: String,
    by_topic: BTreeMap<String, Vec<(Place, String)>>,
    lines: usize,
    bytes: usize,
    misfits: usize,
    /// The keys of the lines that are there already.
    keys: HashSet<u32>,
    pub has_teammates: bool,
    pub written: Vec<String>,
    pub already_said: u32,
}

impl Block {
    pub fn beside(file: &Path, own_text: &str) -> Self {
        let own_source = format!("{}#", file.file_name().unwrap_or_default().display());
        Self { said: fold(own_text), own_source, ..Self::default() }
    }

    /// Keeps a teammate's line, whether or not there is room.
    pub fn keep(&mut self, line: &BlockLine) {
        self.has_teammates = true;
        if self.keys.insert(key_of(&line.bullet)) {
            (self.lines, self.bytes) = self.size_with(&line.heading, &line.bullet);
            let facts = self.by_topic.entry(line.heading.clone()).or_default();
            facts.push((Place::Theirs, line.bullet.clone()));
        }
    }

    fn size_with(&self, topic: &str, fact: &str) -> (usize, usize) {
        let is_new_topic = !self.by_topic.contains_key(topic);
        (
            self.lines + fact.lines().count() + if is_new_topic { 3 } else { 0 },
            self.bytes + fact.len() + 2 + if is_new_topic { topic.len() + 6 } else { 0 },
        )
    }

    pub fn offer(&mut self, record: Record) -> ControlFlow<()> {
        if record.from_teammate
            || self.is_said(&record.fact)
            || self.is_said_under_a_heading(&record)
        {
            self.already_said += 1;
            return ControlFlow::Continue(());
        }
        let own = || record.heading().as_deref().map_or(Some(String::new()), inert::heading);
        // Under its own topic, an outdated fact could come before the one that updates it.
        let newer = record.outdated_by.filter(|_| record.applies_to.paths.is_empty());
        let topic = newer.and_then(|id| self.topics.get(&id).cloned()).or_else(own);
        let Some((topic, fact)) = topic.zip(inert::bullet(&record.labelled())) else {
            return ControlFlow::Continue(());
        };
        let (lines, bytes) = self.size_with(&topic, &fact);
        if lines > MAX_LINES || bytes > MAX_BYTES {
            self.misfits += 1;
        } else {
            (self.lines, self.bytes, self.misfits) = (lines, bytes, 0);
            let place = Place::Ours(record.outdated_by.is_some(), record.created_at);
            if record.applies_to.paths.is_empty() {
                self.topics.insert(record.memory_id, topic.clone());
            }
            self.written.push(record.fact);
            self.by_topic.entry(topic).or_default().push((place, fact));
        }
        if self.misfits < MAX_MISFITS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    /// Whether the file has these words as a statement of their own, not as the end of another.
    fn is_said(&self, fact: &str) -> bool {
        let fact = fold(fact);
        self.said.match_indices(&fact).any(|(at, _)| {
            !self.said[..at].trim_end().ends_with(char::is_alphabetic)
                && !self.said[at + fact.len()..].starts_with(char::is_alphanumeric)
        })
    }

    /// Whether it came from this file, which still has both its words and what import put first.
    fn is_said_under_a_heading(&self, record: &Record) -> bool {
        let source = record.source_provenance.source_ref.as_deref().unwrap_or_default();
        let fact = &record.fact;
        let mut joints =
            [": ", ":\n", " — "].into_iter().flat_map(|joint| fact.match_indices(joint));
        source.rsplit('/').next().is_some_and(|name| name.starts_with(&self.own_source))
            && joints.any(|(at, joint)| {
                let mut context = fact[..at].split(|c: char| !c.is_alphanumeric());
                context.all(|word| self.said.contains(&fold(word)))
                    && self.is_said(&fact[at + joint.len()..])
            })
    }

    /// This vault's part of it.
    pub fn written(&self, left_out: u32) -> Written {
        let (mut lines, mut whole) = (Vec::new(), Vec::new());
        for (topic, facts) in &self.by_topic {
            for (_, fact) in facts.iter().filter(|(place, _)| *place != Place::Theirs) {
                lines.push(key_of(fact));
                whole.push(format!("{topic}{fact}"));
            }
        }
        whole.sort();
        Written { lines, whole: line_key(&whole.concat()), left_out }
    }

    /// Whether it has these lines and no others, in whatever order.
    pub fn has_only(&self, lines: &[BlockLine]) -> bool {
        let mut own =
            Vec::from_iter(self.by_topic.values().flatten().map(|(_, fact)| key_of(fact)));
        let mut given = Vec::from_iter(lines.iter().map(|line| key_of(&line.bullet)));
        own.sort_unstable();
        given.sort_unstable();
        own == given
    }

    /// Oldest first under each topic, so that a new fact is one line of a diff.
    pub fn text(self, left_out: u32) -> String {
        let mut text = format!("{BEGIN}{OPENING}\n");
        for (topic, mut facts) in self.by_topic {
            if !topic.is_empty() {
                text += &format!("\n{topic}\n");
            }
            // Those of one import are as old as each other, and were offered in its order.
            facts.sort_by(|(one, _), (other, _)| one.cmp(other));
            text.push('\n');
            text.extend(facts.iter().flat_map(|(_, fact)| [fact.as_str(), "\n"]));
        }
        let rest = "Search for them with the `memory_search` tool, or `vouchsafe context`.";
        text += &match left_out {
            0 if self.written.is_empty() && !self.has_teammates => {
                "\nThere is nothing to add to this file yet.\n".into()
            }
            0 => String::new(),
            1 => format!("\n1 more fact was left out. {}\n", rest.replace("them", "it")),
            _ => format!("\n{left_out} more facts were left out. {rest}\n"),
        };
        text + "\n" + END
    }
}

/// Whether a fact is one of these lines.
pub fn is_among(fact: &str, keys: &HashSet<u32>) -> bool {
    inert::bullet(fact).is_some_and(|bullet| keys.contains(&key_of(&bullet)))
}

pub fn key_of(bullet: &str) -> u32 {
    line_key(&without_label(&bullet[2..]).replace("&lt;!--", "<!--"))
}

/// A rule file, as units that can be cut anywhere that a line ends: bytes, or UTF-16's pairs.
pub struct RuleText<'a> {
    bytes: &'a [u8],
    utf16: Option<ByteOrder>,
    /// How many units its byte-order mark takes.
    mark: usize,
    /// One character for each unit. What is not ASCII is only a placeholder.
    outline: String,
    /// From each block's first marker to the end of its last.
    blocks: Vec<Range<usize>>,
}

type ByteOrder = fn(u16) -> [u8; 2];

impl<'a> RuleText<'a> {
    pub fn read(path: &Path, bytes: &'a [u8]) -> Result<Self> {
        let plain =
            |unit: u16| u8::try_from(unit).ok().filter(u8::is_ascii).map_or('?', char::from);
        let pairs = |read: fn([u8; 2]) -> u16| {
            bytes.as_chunks().0.iter().map(|pair| plain(read(*pair))).collect()
        };
        let (utf16, outline, mark): (Option<ByteOrder>, String, _) = match bytes {
            [0xff, 0xfe, ..] => (Some(u16::to_le_bytes), pairs(u16::from_le_bytes), 1),
            [0xfe, 0xff, ..] => (Some(u16::to_be_bytes), pairs(u16::from_be_bytes), 1),
            _ => {
                let mark = if bytes.starts_with(b"\xef\xbb\xbf") { 3 } else { 0 };
                (None, bytes.iter().map(|byte| plain((*byte).into())).collect(), mark)
            }
        };
        if outline.contains('\0') || utf16.is_some() && bytes.len() % 2 == 1 {
            return Err(super::left(path, RuleFileObstacle::NotText));
        }
        let unended =
            |line| ExportRefusal::BlockWithoutEnd { path: path.display().to_string(), line };
        let blocks = find_blocks(&outline, mark).map_err(unended)?;
        Ok(Self { bytes, utf16, mark, blocks, outline })
    }

    pub fn has_block(&self) -> bool {
        !self.blocks.is_empty()
    }

    /// The facts in its blocks.
    pub fn lines(&self) -> Vec<BlockLine> {
        let width = if self.utf16.is_some() { 2 } else { 1 };
        let mut bytes = self.bytes[..self.mark * width].to_vec();
        for block in &self.blocks {
            bytes.extend(&self.bytes[block.start * width..block.end * width]);
            bytes.extend(self.encode("\n"));
        }
        block_lines(&decode(&bytes).unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into()))
    }

    pub fn has_one_block(&self) -> bool {
        self.blocks.len() == 1
    }

    /// The file with `block` in place of its own, or after its text. A merge may have left several.
    pub fn with(&self, block: &str) -> Vec<u8> {
        let line_end = self.line_end();
        let block = block.replace('\n', line_end);
        if self.has_block() {
            return self.replacing(&self.blocks, &block);
        }
        let text = &self.outline[self.mark..];
        let gap = match text.strip_suffix(line_end) {
            _ if text.is_empty() => 0,
            Some(_) => 1,
            None => 2,
        };
        [self.bytes, &self.encode(&format!("{}{block}{line_end}", line_end.repeat(gap)))].concat()
    }

    /// The file without its block, or the empty line that was put before it.
    pub fn without(&self) -> Vec<u8> {
        let line_end = self.line_end();
        let widen = |block: &Range<usize>| {
            let end = block.end
                + if self.outline[block.end..].starts_with(line_end) { line_end.len() } else { 0 };
            let has_gap = end == self.outline.len()
                && self.outline[..block.start].ends_with(&line_end.repeat(2));
            block.start - if has_gap { line_end.len() } else { 0 }..end
        };
        self.replacing(&Vec::from_iter(self.blocks.iter().map(widen)), "")
    }

    fn replacing(&self, spans: &[Range<usize>], first_by: &str) -> Vec<u8> {
        let width = if self.utf16.is_some() { 2 } else { 1 };
        let (mut bytes, mut from, mut text) = (Vec::new(), 0, first_by);
        for span in spans {
            bytes.extend(&self.bytes[from..from.max(span.start * width)]);
            bytes.extend(self.encode(std::mem::take(&mut text)));
            from = span.end * width;
        }
        [&bytes, &self.bytes[from..]].concat()
    }

    fn encode(&self, text: &str) -> Vec<u8> {
        self.utf16
            .map_or_else(|| text.into(), |encode| text.encode_utf16().flat_map(encode).collect())
    }

    fn line_end(&self) -> &'static str {
        match self.outline.find(['\r', '\n']).map(|at| &self.outline[at..]) {
            Some(rest) if rest.starts_with("\r\n") => "\r\n",
            _ => "\n",
        }
    }
}

/// Markers in a closed block of code are an example of one, not ours. Fails with the line of a
/// block that has no end.
fn find_blocks(outline: &str, from: usize) -> std::result::Result<Vec<Range<usize>>, usize> {
    let lines: Vec<&str> = outline[from..].split_inclusive('\n').collect();
    let begins = |line: &str| line.trim_start().starts_with(BEGIN);
    let offset = |at: usize| from + lines[..at].iter().map(|line| line.len()).sum::<usize>();
    let (mut blocks, mut at) = (Vec::new(), 0);
    while let Some(line) = lines.get(at) {
        if !begins(line) {
            let holds_ours = |length: &usize| {
                lines[at..at + length].iter().any(|line| line.contains("| Kept up to date by"))
            };
            at += fenced_lines(&lines[at..]).filter(|length| !holds_ours(length)).unwrap_or(1);
            continue;
        }
        let mut inside =
            lines.iter().enumerate().skip(at + 1).take_while(|(_, line)| !begins(line));
        let Some((last, column)) = inside.find_map(|(last, line)| Some((last, line.find(END)?)))
        else {
            return Err(at + 1);
        };
        blocks.push(
            offset(at) + line.len() - line.trim_start().len()..offset(last) + column + END.len(),
        );
        at = last + 1;
    }
    Ok(blocks)
}
