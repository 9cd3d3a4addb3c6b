//! One bullet's text, and the id that ties it to a memory.

use std::ops::Range;

use vouchsafe_core::crdt::MemoryId;
use vouchsafe_core::single_spaced;

use crate::hash;

const OPENING: &str = "<!-- id:";
/// How a fact's own text is kept from reading as an id.
const ESCAPED_OPENING: &str = "<!--\\ id:";
const WAITING: &str = "waiting for review";
const TAG_BYTES: usize = 6;

/// The first 12 digits of a memory's id, which the commands take in place of the whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tag(pub i64);

impl Tag {
    pub fn of(memory: MemoryId) -> Self {
        Self(memory.as_bytes()[..TAG_BYTES].iter().fold(0, |tag, byte| tag << 8 | i64::from(*byte)))
    }

    /// The lowest and highest id with this tag.
    pub fn bounds(self) -> [MemoryId; 2] {
        [0, 0xff].map(|fill| {
            let mut bytes = [fill; 16];
            bytes[..TAG_BYTES].copy_from_slice(&self.0.to_be_bytes()[8 - TAG_BYTES..]);
            MemoryId::from_bytes(bytes)
        })
    }

    /// The first tag in `text`, and the comment that holds it.
    pub fn find(text: &str) -> Option<(Self, Range<usize>)> {
        text.match_indices(OPENING).find_map(|(start, _)| {
            let (inside, _) = text[start + OPENING.len()..].split_once("-->")?;
            let digits =
                inside.split_whitespace().next().filter(|digits| digits.len() == 2 * TAG_BYTES)?;
            let tag = i64::from_str_radix(digits, 16).ok().filter(|tag| *tag >= 0)?;
            Some((Self(tag), start..start + OPENING.len() + inside.len() + "-->".len()))
        })
    }
}

/// Ignores spacing, which editors and formatters change unasked.
pub fn words(text: &str) -> i64 {
    hash([single_spaced(text)])
}

/// What makes this line a list item, with the space around it.
pub fn marker(line: &str) -> Option<&str> {
    let item = line.trim_start();
    let after_digits = item.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = match after_digits.len() < item.len() {
        true => after_digits.strip_prefix(['.', ')'])?,
        false => item.strip_prefix(['-', '*', '+', '•'])?,
    };
    let text = rest.trim_start();
    (rest.is_empty() || text.len() < rest.len()).then(|| &line[..line.len() - text.len()])
}

#[derive(Clone, Debug)]
pub struct Bullet {
    /// As in the file, without the last line's end.
    pub source: String,
    pub text: String,
    pub words: i64,
    pub tag: Option<Tag>,
    pub is_waiting: bool,
}

impl Bullet {
    pub fn read(lines: &[&str]) -> Self {
        let marker = lines.first().and_then(|first| marker(first)).unwrap_or_default();
        let mut text = String::new();
        for (at, line) in lines.iter().enumerate() {
            text += if at == 0 {
                &line[marker.len()..]
            } else {
                without_indent(line, marker.chars().count())
            };
            text.push('\n');
        }
        let (mut tag, mut is_waiting) = (None, false);
        // Joining two lines leaves two ids in one bullet. It is then the first one's.
        while let Some((found, comment)) = Tag::find(&text) {
            is_waiting |= tag.is_none() && text[comment.clone()].contains(WAITING);
            tag = tag.or(Some(found));
            let is_set_off = text[comment.end..].starts_with(|c: char| !c.is_alphanumeric());
            let start =
                comment.start - usize::from(is_set_off && text[..comment.start].ends_with(' '));
            text.replace_range(start..comment.end, "");
        }
        let text = text.trim().replace(ESCAPED_OPENING, OPENING);
        Self { source: lines.join("\n"), words: words(&text), text, tag, is_waiting }
    }

    pub fn new(text: &str, tag: Tag, is_waiting: bool) -> Self {
        Self::with_marker("- ", text, tag, is_waiting)
    }

    /// Keeps this bullet's kind of list, and all of it if it already says the same.
    pub fn saying(&self, text: &str, tag: Tag, is_waiting: bool) -> Option<Self> {
        let is_same =
            (self.words, self.tag, self.is_waiting) == (words(text), Some(tag), is_waiting);
        let marker =
            marker(&self.source).map_or("- ".into(), |marker| format!("{} ", marker.trim()));
        (!is_same).then(|| Self::with_marker(&marker, text, tag, is_waiting))
    }

    /// The same bullet, tied to no memory.
    pub fn untagged(&self) -> Self {
        let mut source = self.source.clone();
        while let Some((_, comment)) = Tag::find(&source) {
            source.replace_range(comment, "");
        }
        Self::read(&source.split('\n').map(str::trim_end).collect::<Vec<_>>())
    }

    fn with_marker(marker: &str, text: &str, tag: Tag, is_waiting: bool) -> Self {
        let escaped = text.replace(OPENING, ESCAPED_OPENING);
        let mut lines = escaped.split('\n');
        let note = if is_waiting { format!(" {WAITING}") } else { String::new() };
        let first = lines.next().unwrap_or_default();
        let mut source = format!("{marker}{first} {OPENING}{:012x}{note} -->", tag.0);
        for line in lines {
            source.push('\n');
            if !line.is_empty() {
                source.extend(marker.chars().map(|_| ' ').chain(line.chars()));
            }
        }
        // As it will be read, which for text that holds the escape itself is not quite `text`.
        let words = words(&escaped.replace(ESCAPED_OPENING, OPENING));
        Self { source, text: text.into(), words, tag: Some(tag), is_waiting }
    }
}

fn without_indent(line: &str, width: usize) -> &str {
    let spaces = line.bytes().take(width).take_while(|byte| *byte == b' ').count();
    if spaces == 0 { line.strip_prefix('\t').unwrap_or(line) } else { &line[spaces..] }
}
