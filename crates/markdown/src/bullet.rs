//! One bullet: a memory's text, and the comments that say more of it.

use std::ops::Range;

use serde_json::Value;
use vouchsafe_crdt::MemoryId;

use crate::heading::single_spaced;
use crate::reader::{is_item, marker};

const OPENING: &str = "<!-- id:";
const DETAILS: &str = "<!-- details ";
const WAITING: &str = " waiting for review";
const PRIVATE: &str = " private";
const ID_BYTES: usize = 6;
const STATE_MARKS: [(StateMark, &str); 4] = [
    (StateMark::Waiting, "*(waiting for review)* "),
    (StateMark::Stale, "*(stale)* "),
    (StateMark::Conflict, "*(in conflict)* "),
    (StateMark::Ended, "*(no longer holds)* "),
];

/// Fields of a record that an export's headings leave unsaid.
pub type Details = serde_json::Map<String, Value>;

/// How an export marks a fact that is not Current.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "they name themselves")]
pub enum StateMark {
    Waiting,
    Stale,
    Conflict,
    Ended,
}

/// The first 12 digits of a memory's id, which the commands take in place of the whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ShortId(pub i64);

impl ShortId {
    /// The short id of this memory.
    pub fn of(memory: MemoryId) -> Self {
        Self(memory.as_bytes()[..ID_BYTES].iter().fold(0, |id, byte| id << 8 | i64::from(*byte)))
    }

    /// The lowest and highest id that begins so.
    pub fn bounds(self) -> [MemoryId; 2] {
        [0, 0xff].map(|fill| {
            let mut bytes = [fill; 16];
            bytes[..ID_BYTES].copy_from_slice(&self.0.to_be_bytes()[8 - ID_BYTES..]);
            MemoryId::from_bytes(bytes)
        })
    }

    /// The first id in `text`, and the comment that holds it.
    pub fn find(text: &str) -> Option<(Self, Range<usize>)> {
        text.match_indices(OPENING).find_map(|(start, _)| {
            let (inside, _) = text[start + OPENING.len()..].split_once("-->")?;
            let digits =
                inside.split_whitespace().next().filter(|digits| digits.len() == 2 * ID_BYTES)?;
            let id = i64::from_str_radix(digits, 16).ok().filter(|id| *id >= 0)?;
            Some((Self(id), start..start + OPENING.len() + inside.len() + "-->".len()))
        })
    }
}

impl std::fmt::Display for ShortId {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:012x}", self.0)
    }
}

/// An item of a list, with its further lines.
#[derive(Clone, Debug, Default)]
pub struct Bullet {
    /// As in the file, without the last line's end.
    pub source: String,
    /// Without its marker, indents and comments.
    pub text: String,
    /// The memory that it stands for in the mirror.
    pub id: Option<ShortId>,
    /// Whether its id says that it waits for review.
    pub is_waiting: bool,
    /// Whether its id says that it is private.
    pub is_private: bool,
    /// What the comment after its first line says, in an export.
    pub details: Details,
}

impl Bullet {
    pub(crate) fn read(lines: &[&str]) -> Self {
        let mut bullet = Self { source: lines.join("\n"), ..Self::default() };
        let marker = marker(lines[0]).unwrap_or_default();
        let mut text = lines[0][marker.len()..].to_owned();
        for line in &lines[1..] {
            text.extend(["\n", without_indent(line, marker.chars().count())]);
        }
        text.push('\n');
        // Joining two lines leaves two ids in one bullet. It is then the first one's.
        while let Some((found, comment)) = ShortId::find(&text) {
            bullet.is_waiting |= bullet.id.is_none() && text[comment.clone()].contains(WAITING);
            bullet.is_private |= text[comment.clone()].contains(PRIVATE);
            bullet.id = bullet.id.or(Some(found));
            let is_set_off = text[comment.end..].starts_with(|c: char| !c.is_alphanumeric());
            let start =
                comment.start - usize::from(is_set_off && text[..comment.start].ends_with(' '));
            text.replace_range(start..comment.end, "");
        }
        // Someone may have typed on after the comment, or wrapped the line before it.
        let comment = |(start, _): (usize, &str)| {
            let end = start + text[start..].find("-->")? + "-->".len();
            Some((
                start - usize::from(text[..start].ends_with(' '))..end,
                details_in(&text[start..end])?,
            ))
        };
        if let Some((comment, details)) = text.rmatch_indices(DETAILS).find_map(comment)
            && bullet.id.is_none()
        {
            text.replace_range(comment, "");
            bullet.details = details;
        }
        let unescaped = |rest: &str| rest.strip_prefix('\\').unwrap_or(rest).to_owned();
        Self { text: with_lookalikes(text.trim(), unescaped), ..bullet }
    }

    /// A bullet of the mirror.
    pub fn new(text: &str, id: ShortId, is_waiting: bool, is_private: bool) -> Self {
        Self { text: text.into(), id: Some(id), is_waiting, is_private, ..Self::default() }
            .after("- ")
    }

    /// `new` in this bullet's kind of list. Nothing, if this one already says the same.
    pub fn changed_to(&self, new: Self) -> Option<Self> {
        let said = |it: &Self| (single_spaced(&it.text), it.id, it.is_waiting, it.is_private);
        let marker =
            marker(&self.source).map_or("- ".into(), |marker| format!("{} ", marker.trim()));
        (said(self) != said(&new)).then(|| new.after(&marker))
    }

    /// The same bullet, tied to no memory.
    pub fn without_id(&self) -> Self {
        let mut source = self.source.clone();
        while let Some((_, comment)) = ShortId::find(&source) {
            source.replace_range(comment, "");
        }
        Self::read(&source.split('\n').map(str::trim_end).collect::<Vec<_>>())
    }

    /// A bullet of an export.
    pub fn exported(text: &str, state: Option<StateMark>, details: Details) -> Self {
        let mark = STATE_MARKS.iter().find(|(marked, _)| Some(*marked) == state);
        let is_markup =
            ["#", ">", "- ", "* ", "+ ", "*(", "\\"].iter().any(|it| text.starts_with(it))
                || !is_item(&format!("- {}", text.lines().next().unwrap_or_default()));
        let text = [mark.map_or("", |(_, mark)| mark), if is_markup { "\\" } else { "" }, text];
        Self { text: text.concat(), details, ..Self::default() }.after("- ")
    }

    /// The text and state that [`Bullet::exported`] was given.
    pub fn as_exported(&self) -> (&str, Option<StateMark>) {
        let marked = |(state, mark)| Some((self.text.strip_prefix(mark)?, Some(state)));
        let (text, state) = STATE_MARKS.into_iter().find_map(marked).unwrap_or((&self.text, None));
        (text.strip_prefix('\\').unwrap_or(text), state)
    }

    /// Writes its source.
    fn after(self, marker: &str) -> Self {
        let escaped = with_lookalikes(&self.text, |rest| format!("\\{rest}"));
        let mut lines = escaped.split('\n');
        let mut source = format!("{marker}{}", lines.next().unwrap_or_default());
        if let Some(id) = self.id {
            let waiting = if self.is_waiting { WAITING } else { "" };
            let private = if self.is_private { PRIVATE } else { "" };
            source += &format!(" {OPENING}{id}{waiting}{private} -->");
        } else if !self.details.is_empty() {
            source += &format!(" {}", details_comment(&self.details.clone().into()));
        }
        for line in lines {
            source.push('\n');
            if !line.is_empty() {
                source.extend(marker.chars().map(|_| ' ').chain(line.chars()));
            }
        }
        Self { source, ..self }
    }
}

/// Changes what follows `<!--` wherever a fact's own text looks like one of our comments, with or
/// without the backslashes that keep it from reading as one.
fn with_lookalikes(text: &str, change: impl Fn(&str) -> String) -> String {
    let part = |(at, rest): (usize, &str)| {
        let bare = rest.trim_start_matches('\\');
        let is_ours = at > 0 && [OPENING, DETAILS].iter().any(|it| bare.starts_with(&it[4..]));
        if is_ours { change(rest) } else { rest.to_owned() }
    };
    Vec::from_iter(text.split("<!--").enumerate().map(part)).join("<!--")
}

/// A comment that holds these fields as JSON.
pub fn details_comment(details: &Value) -> String {
    format!("{DETAILS}{} -->", details.to_string().replace('<', "\\u003c").replace('>', "\\u003e"))
}

pub(crate) fn details_in(comment: &str) -> Option<Details> {
    serde_json::from_str(comment.strip_prefix(DETAILS)?.strip_suffix("-->")?).ok()
}

fn without_indent(line: &str, width: usize) -> &str {
    let spaces = line.bytes().take(width).take_while(|byte| *byte == b' ').count();
    if spaces == 0 { line.strip_prefix('\t').unwrap_or(line) } else { &line[spaces..] }
}
