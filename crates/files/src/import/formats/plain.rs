//! Plain text with a memory to a line or paragraph, as ChatGPT shows or recites them.

use jiff::Timestamp;
use vouchsafe_core::crdt::MemoryType;
use vouchsafe_core::owner::import::Origin;

use crate::import::dates;
use crate::import::lists::projects;
use crate::import::markdown::{
    ends_sentence, ends_with_colon, heading_level, is_about_someone, is_bullet, is_unspaced,
};
use crate::import::names::{has_markdown_extension, is_among, squashed};
use crate::import::prose::lines;
use crate::import::reader::{Claim, Format, Found, Reader, Reading, Sample};

pub const FORMAT: Format =
    Format { method: "text", extensions: "txt", ..Format::new("plain_text", claim, read) };

const TITLES: &str = "modelsetcontext savedmemories managememory managememories memory memories";
const PASTED_BULLETS: [char; 4] = ['•', '●', '◦', '・'];
/// No editor wraps at fewer columns.
const NARROWEST_WRAP: usize = 40;

fn claim(sample: &Sample) -> Option<Claim> {
    Claim::first_of([(Claim::Content, is_recital(sample.head)), (Claim::Wording, is_list(sample))])
}

/// Whether the model recited it, under its heading or as `1. [2024-04-26]. Text`.
fn is_recital(head: &str) -> bool {
    let mut lines = head.lines().filter(|line| !line.trim().is_empty());
    let is_entry = |line: &str| {
        line.starts_with(|c: char| c.is_numeric() || PASTED_BULLETS.contains(&c))
            && Memory::of(0, &with_plain_bullet(line)).date.is_some()
    };
    lines.clone().take(3).any(|line| squashed(line) == "modelsetcontext")
        || lines.next().is_some_and(is_entry)
}

/// Whether it is a list of memories rather than Markdown.
fn is_list(Sample { path, head, front, .. }: &Sample) -> bool {
    let lines: Vec<_> = head.lines().filter(|line| !line.trim().is_empty()).collect();
    if front.body_line > 1 || lines.iter().any(|line| heading_level(line).is_some()) {
        return false;
    }
    if !has_markdown_extension(path) {
        return !["```", "|--", "| --"].iter().any(|markup| head.contains(markup));
    }
    let is_about_user =
        |line: &&&str| is_about_someone(&Memory::of(0, &with_plain_bullet(line)).text);
    lines.iter().filter(is_about_user).count() * 2 > lines.len()
}

fn read(reader: &Reader) -> Reading {
    let mut open: Option<Memory> = None;
    let mut topic = None;
    let mut follows_blank = false;
    let close = |open: &mut Option<Memory>, topic: &Option<String>| {
        open.take().map_or(Ok(()), |memory| reader.fact(memory.found(topic.clone())))
    };
    lines::for_each(reader, |number, line| {
        let line = with_plain_bullet(line.trim_end());
        let heading =
            line.strip_prefix('#').and_then(|it| it.trim_start_matches('#').strip_prefix(' '));
        let heading = heading.or_else(|| is_project_label(&line).then_some(&line));
        let is_title = is_among(&squashed(&line), TITLES) && (open.is_none() || heading.is_some());
        let is_blank = !line.contains(char::is_alphanumeric) || line.starts_with("```");
        if is_title || heading.is_some() {
            close(&mut open, &topic)?;
            topic = heading.filter(|_| !is_title).map(str::to_owned);
        } else if !is_blank && !open.as_mut().is_some_and(|open| open.takes(&line, follows_blank)) {
            close(&mut open, &topic)?;
            open = Some(Memory::of(number, &line));
        }
        follows_blank = is_blank;
        Ok(())
    })?;
    close(&mut open, &topic)
}

/// A line that only names a project, as `Project: billing` does, heads those below it.
fn is_project_label(line: &str) -> bool {
    let is_name = |name: String| name.split(' ').count() <= 2 && !ends_sentence(&name);
    !is_bullet(line.trim_start()) && projects::named_by_label(line).is_some_and(is_name)
}

struct Memory {
    line: usize,
    text: String,
    date: Option<Timestamp>,
    indent: usize,
    /// The kind of mark that it stood behind, which its siblings have too.
    mark: Option<Mark>,
}

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Bullet,
    Number,
}

impl Memory {
    fn of(line: usize, written: &str) -> Self {
        let mut text = written.trim_start();
        let indent = written.len() - text.len();
        let mark = is_bullet(text).then(|| match text.starts_with(char::is_numeric) {
            true => Mark::Number,
            false => Mark::Bullet,
        });
        if mark.is_some() {
            text = text.split_once([' ', '、']).map_or(text, |(_, rest)| rest.trim_start());
        }
        let date = text.strip_prefix('[').and_then(|rest| rest.split_once(']'));
        let date = date.and_then(|(date, rest)| Some((dates::parse(date, None).ok()?, rest)));
        if let Some((_, rest)) = date {
            text = rest.trim_start_matches([' ', '.', ':', '-', '–', '—']);
        }
        Self { line, text: text.to_owned(), date: date.map(|(date, _)| date), indent, mark }
    }

    /// Adds the line if it is one of this memory's own bullets, or its wrapped rest.
    fn takes(&mut self, line: &str, follows_blank: bool) -> bool {
        let next = Self::of(0, line);
        let last = self.text.lines().next_back().unwrap_or_default();
        let leads_in = self.text.lines().next().is_some_and(ends_with_colon);
        let has_bullets = self.text.contains('\n');
        let is_deeper = next.indent > self.indent;
        let is_own = match next.mark {
            _ if next.date.is_some() => false,
            Some(mark) if Some(mark) == self.mark => is_deeper,
            Some(mark) => {
                let is_attached = !follows_blank && ends_sentence(last) || has_bullets;
                is_deeper
                    || leads_in
                    || self.mark == Some(Mark::Number)
                    || mark == Mark::Bullet && is_attached
            }
            None => {
                let is_unfinished = !(follows_blank || ends_sentence(last) || is_bullet(last));
                let is_listed = is_deeper || (is_unfinished && !is_about_someone(&next.text));
                ends_with_colon(last) || (leads_in && is_listed)
            }
        };
        let goes_on = last.ends_with([',', '，', '、', '،'])
            || (last.chars().count() >= NARROWEST_WRAP
                && next.text.starts_with(char::is_lowercase));
        let is_wrap = next.mark.is_none()
            && next.date.is_none()
            && !follows_blank
            && !ends_sentence(last)
            && (goes_on || is_deeper && !leads_in);
        match (is_wrap && !ends_with_colon(last), is_own) {
            (true, _) if last.ends_with(is_unspaced) => self.text.push_str(&next.text),
            (true, _) => self.text.extend([" ", &next.text]),
            (false, true) => self.text.extend(["\n", line]),
            (false, false) => return false,
        }
        true
    }

    fn found(self, topic: Option<String>) -> Found {
        let Self { line, text, date, .. } = self;
        let mentioned = topic.as_deref().and_then(projects::named_by_label);
        Found {
            origin: Origin { mentioned, ..Origin::default() },
            is_unplaced: is_about_someone(&text),
            line,
            text,
            topic,
            date,
            memory_type: Some(MemoryType::UserFact),
            ..Found::default()
        }
    }
}

fn with_plain_bullet(line: &str) -> String {
    let content = line.trim_start();
    match content.strip_prefix(PASTED_BULLETS) {
        Some(item) => format!("{}- {}", &line[..line.len() - content.len()], item.trim_start()),
        None => line.to_owned(),
    }
}
