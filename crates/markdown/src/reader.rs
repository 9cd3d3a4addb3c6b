//! Reads a file by lines. A Markdown parser lets one unclosed fence hide every bullet below it,
//! which in the mirror would read as their deletion.

use crate::bullet::{Bullet, Details, ShortId, details_in};
use crate::heading::single_spaced;

/// The line by which an import knows an export.
pub const EXPORT_STAMP: &str = "<!-- vouchsafe export 1 -->";
pub(crate) const MIRROR_STAMP: &str = "<!-- vouchsafe mirror ";

/// Which of our files one is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dialect {
    /// An export, whose bullets may begin with their state.
    Export,
    /// A page of the mirror, whose bullets have ids.
    Mirror,
}

impl Dialect {
    /// By the stamp at the top. One that a file only quotes, in a section or as code, does not count.
    pub fn of(text: &str) -> Option<Self> {
        let is_top = |line: &&str| !line.starts_with("## ") && fence(line).is_none();
        text.lines().take_while(is_top).find_map(|line| match line.starts_with(EXPORT_STAMP) {
            true => Some(Self::Export),
            false => line.starts_with(MIRROR_STAMP).then_some(Self::Mirror),
        })
    }
}

/// What a line is. Only a bullet takes several.
pub enum Part<'a> {
    /// What the mirror's stamp says: its version and edition.
    Stamp(&'a str),
    /// A heading's level and title.
    Heading(usize, String),
    /// A comment that says exactly which scope the heading above it means.
    Details(Details),
    /// A memory.
    Bullet(Bullet),
    /// Text or code outside a bullet.
    Note,
    /// An empty line, front matter or a comment.
    Blank,
}

/// The parts of a file, each with the index of its first line.
pub fn read<'a>(lines: &'a [&'a str]) -> impl Iterator<Item = (usize, Part<'a>)> {
    // Front matter, code and comments hold no new facts. A line with an id counts anywhere.
    let (mut at, mut prose_from, mut is_visible) = (0, front_matter_lines(lines), false);
    std::iter::from_fn(move || {
        let (start, line) = (at, *lines.get(at)?);
        let (is_prose, is_comment) = (at >= prose_from, line.trim_start().starts_with("<!--"));
        at += 1;
        let part = if let Some(stamp) = line.trim_start().strip_prefix(MIRROR_STAMP) {
            Part::Stamp(stamp)
        } else if let Some((level, title)) = heading(line).filter(|_| is_prose) {
            Part::Heading(level, title)
        } else if !is_comment && (ShortId::find(line).is_some() || is_prose && is_item(line)) {
            at = start + bullet_lines(&lines[start..]);
            Part::Bullet(Bullet::read(&lines[start..at]))
        } else {
            if is_prose {
                let comment = is_comment.then(|| comment_lines(&lines[start..])).flatten();
                prose_from = start + comment.or(fenced_lines(&lines[start..])).unwrap_or(1);
                is_visible = !is_comment;
            }
            match details_in(line.trim()).filter(|_| is_prose) {
                Some(details) => Part::Details(details),
                None if is_visible && !line.trim().is_empty() => Part::Note,
                None => Part::Blank,
            }
        };
        Some((start, part))
    })
}

/// What makes this line a list item, with the space around it.
pub(crate) fn marker(line: &str) -> Option<&str> {
    let item = line.trim_start();
    let after_digits = item.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = match after_digits.len() < item.len() {
        true => after_digits.strip_prefix(['.', ')'])?,
        false => item.strip_prefix(['-', '*', '+', '•'])?,
    };
    let text = rest.trim_start();
    (rest.is_empty() || text.len() < rest.len()).then(|| &line[..line.len() - text.len()])
}

fn is_stamp(line: &str) -> bool {
    line.trim_start().starts_with(MIRROR_STAMP)
}

fn front_matter_lines(lines: &[&str]) -> usize {
    let is_rule = |line: &&str| line.trim_end() == "---";
    let is_field = |line: &&str| !is_stamp(line) && ShortId::find(line).is_none();
    let inside = lines.split_first().filter(|(first, _)| is_rule(first)).map(|(_, rest)| rest);
    inside
        .and_then(|rest| rest.iter().copied().take_while(is_field).position(|line| is_rule(&line)))
        .map_or(0, |last| last + 2)
}

/// How many lines the comment has that the first of these opens, if it is closed. A stamp or an id
/// closes none, or writing one would hide the bullets above it.
fn comment_lines(lines: &[&str]) -> Option<usize> {
    let closes = |(at, line): (usize, &&str)| {
        let ids = usize::from(at > 0 && ShortId::find(line).is_some());
        !is_stamp(line) && line.matches("-->").count() > ids
    };
    Some(lines.iter().enumerate().position(closes)? + 1)
}

fn indent(line: &str) -> usize {
    line.bytes()
        .map_while(|byte| {
            [(b' ', 1), (b'\t', 4)]
                .iter()
                .find(|(blank, _)| *blank == byte)
                .map(|(_, width)| *width)
        })
        .sum()
}

fn heading(line: &str) -> Option<(usize, String)> {
    let marks = line.trim_start();
    let title = marks.trim_start_matches('#');
    let level = marks.len() - title.len();
    let is_heading =
        (1..=6).contains(&level) && indent(line) < 4 && title.starts_with(char::is_whitespace);
    Some((level, single_spaced(title))).filter(|(_, title)| is_heading && !title.is_empty())
}

fn is_rule(line: &str) -> bool {
    let marks = || line.chars().filter(|c| !c.is_whitespace());
    marks().all(|mark| "-*_=".contains(mark)) && marks().count() >= 3
}

pub(crate) fn is_item(line: &str) -> bool {
    marker(line).is_some() && !is_rule(line)
}

/// How many of these lines belong to the bullet that the first begins.
fn bullet_lines(lines: &[&str]) -> usize {
    let (depth, mut has_id, mut length) = (indent(lines[0]), ShortId::find(lines[0]).is_some(), 1);
    for (at, line) in lines.iter().enumerate().skip(1).filter(|(_, line)| !line.trim().is_empty()) {
        let is_identified = ShortId::find(line).is_some();
        let is_wrapped = || {
            let begins_block = marker(line).is_some() || is_rule(line) || fence(line).is_some();
            let is_markup = line.trim_start().starts_with(['#', '<', '>', '|']) && !is_identified;
            at == length && !begins_block && !is_markup
        };
        if is_identified && (has_id || marker(line).is_some())
            || indent(line) < depth + 2 && !is_wrapped()
        {
            break;
        }
        (has_id, length) = (has_id || is_identified, at + 1);
    }
    length
}

/// The line of backticks or tildes that this line opens or closes a block of code with.
fn fence(line: &str) -> Option<&str> {
    let line = line.trim();
    let mark = line.chars().next().filter(|mark| matches!(mark, '`' | '~'))?;
    let (fence, rest) = line.split_at(line.len() - line.trim_start_matches(mark).len());
    (fence.len() >= 3 && !rest.contains('`')).then_some(fence)
}

/// How many lines the block of code has that begins with the first of `lines`, if it is closed.
pub fn fenced_lines(lines: &[&str]) -> Option<usize> {
    let opening = fence(lines.first()?)?;
    let closes = |line: &&str| fence(line) == Some(line.trim()) && line.trim().starts_with(opening);
    Some(lines[1..].iter().position(closes)? + 2)
}
