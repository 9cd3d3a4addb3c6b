//! Finds the sentences that someone wrote, among the code, logs and quotations that they pasted.

use crate::lexicon::*;
use crate::sentence::Sentence;
use crate::typed::typed;
use crate::{Episode, Voice};

#[rustfmt::skip]
const OWNER_LABELS: &[&str] = &["user", "human", "me", "owner", "prompt", "المستخدم", "کاربر"];
#[rustfmt::skip]
const AGENT_LABELS: &[&str] = &[
    "response", "assistant", "agent", "ai", "reply", "answer", "claude", "المساعد", "الرد",
    "دستیار", "پاسخ",
];
const MACHINE_LABELS: &[&str] = &["tools", "tool", "system", "result", "output"];
#[rustfmt::skip]
const LOG_STARTS: &[&str] = &[
    "$ ", "Traceback", "npm WARN", "npm ERR", "npm warn", "npm error", "error:", "error[",
    "warning:", "Warning:", "fatal:", "hint:", "remote:", "panic:", "diff --git", "@@",
];
const LOG_LEVELS: &[&str] = &["ERROR", "WARN", "WARNING", "INFO", "DEBUG", "FATAL", "FAIL"];
const CODE_STARTS: &[&str] = &["//", "/*", "#", "|", ">", "{", "}", "import ", "def ", "const "];
/// No title has these.
const ASKS_FOR_SOMETHING: Cues = REMEMBER | HENCEFORTH | ALWAYS | MUST | PREFER;
const WORDS_OF_A_FORMULA: usize = 4;
const NEVER_LAST: &str = "e.g. i.e. vs. mr. mrs. ms. dr. prof. st. approx. a.m. p.m.";
const SELDOM_LAST: &str = "etc. inc. ltd. co. jr. sr. dept. ave. rd. al. cf.";
const BEFORE_A_NUMBER: &str = "no. fig. eq. sec. ch. vol. p. pp. art. ref. tab.";

pub(crate) struct Passage {
    pub text: String,
    pub voice: Voice,
    /// The first line of a log's section, such as "Decisions".
    pub is_title: bool,
    pub is_bullet: bool,
}

/// The lines of prose, without their bullets and speakers' labels.
pub(crate) fn passages(episode: &Episode) -> Vec<Passage> {
    let is_log = episode.voice == Voice::Log;
    let has_title = is_log && episode.text.lines().nth(1).is_some();
    let (mut found, mut voice, mut paste) = (Vec::new(), Some(episode.voice), Paste::None);
    let own = (episode.voice == Voice::Owner).then(|| typed(episode.text));
    for (number, line) in own.as_deref().unwrap_or(episode.text).lines().enumerate() {
        let (bare, is_bullet) = without_bullet(line.trim());
        let mut text = bare.replace("**", "");
        let mut is_title = has_title
            && number == 0
            && !is_bullet
            && !text.ends_with('.')
            && !Sentence::read(&text).has(ASKS_FOR_SOMETHING);
        if is_log && let Some((speaker, said)) = labelled(&text) {
            (voice, text, paste, is_title) = (speaker, said.to_owned(), Paste::None, false);
        }
        let is_indented = line.starts_with("  ") || line.starts_with('\t');
        if !is_log && !found.is_empty() && is_salutation(&text) && !matches!(paste, Paste::Until(_))
        {
            paste = Paste::Letter;
            continue;
        }
        if paste.swallows(&text) || is_indented && !is_bullet {
            continue;
        }
        if let Some(request) = request_before_a_paste(&text) {
            text.truncate(request.len());
            paste = Paste::Block;
        }
        if let Some(voice) = voice {
            found.push(Passage { text, voice, is_title, is_bullet });
        }
    }
    found
}

enum Paste {
    None,
    /// Until a line holds this: a closing fence or tag.
    Until(String),
    /// Its first line is still to come.
    Announced,
    /// Until a blank line.
    Block,
    /// Until it is signed.
    Letter,
}

impl Paste {
    fn swallows(&mut self, line: &str) -> bool {
        match self {
            Self::Until(end) if line.contains(end.as_str()) => *self = Self::None,
            Self::Letter if is_formula(line, SIGNS) => *self = Self::Block,
            Self::Until(_) | Self::Letter => {}
            _ if line.starts_with("```") || line.starts_with("~~~") => {
                let is_closed = line[3..].contains(&line[..3]);
                *self = if is_closed { Self::None } else { Self::Until(line[..3].into()) };
            }
            Self::Announced if line.is_empty() => {}
            _ if line.is_empty() => *self = Self::None,
            Self::Announced | Self::Block => *self = Self::Block,
            Self::None => {
                if let Some(end) = closing_tag(line) {
                    *self = if line.contains(&end) { Self::None } else { Self::Until(end) };
                } else if is_log_line(line) {
                    *self = Self::Block;
                } else if !is_code(line) {
                    if line.ends_with(':') && Sentence::read(line).has(PASTES) {
                        *self = Self::Announced;
                    }
                    return false;
                }
            }
        }
        true
    }
}

/// "Dear Ann,"
fn is_salutation(line: &str) -> bool {
    line.ends_with([',', '،']) && is_formula(line, GREETS)
}

/// A line of a few words, that opens with such a cue.
fn is_formula(line: &str, cue: Cues) -> bool {
    line.split(' ').count() <= WORDS_OF_A_FORMULA && Sentence::read(line).starts_with(cue)
}

/// The start of "Summarise this email: Dear Ann, …".
fn request_before_a_paste(line: &str) -> Option<&str> {
    let (request, _) = line.split_once(": ")?;
    let last = Sentence::read(sentences(request).pop()?);
    let asks = last
        .tokens
        .windows(2)
        .any(|pair| pair[0].is(PASTES) && pair[0].is(TASK) && pair[1].is(POINTER));
    asks.then_some(request)
}

fn closing_tag(line: &str) -> Option<String> {
    let (tag, _) = line.strip_prefix('<')?.split_once('>')?;
    let name = tag.split(' ').next().filter(|name| name.starts_with(char::is_alphabetic))?;
    (!tag.ends_with('/')).then(|| format!("</{name}>"))
}

fn is_log_line(line: &str) -> bool {
    let mut first_words = line.split(' ').take(3);
    LOG_STARTS.iter().any(|start| line.starts_with(start))
        || line
            .split(' ')
            .next()
            .is_some_and(|w| ["Error:", "Exception:", "Warning:"].iter().any(|it| w.ends_with(it)))
        || first_words.any(|word| LOG_LEVELS.contains(&word.trim_matches(['[', ']', ':'])))
}

fn is_code(line: &str) -> bool {
    let outside_ticks = line.split('`').step_by(2).flat_map(str::chars);
    let symbols = outside_ticks.filter(|c| "{}[]()<>=;|\\$".contains(*c)).count();
    CODE_STARTS.iter().any(|start| line.starts_with(start))
        || line.ends_with(['{', '}'])
        || line.ends_with(");")
        || symbols > 3 && symbols * 10 > line.chars().count()
}

fn without_bullet(line: &str) -> (&str, bool) {
    let after_number = line.trim_start_matches(|c: char| c.is_numeric());
    let marks: &[&str] =
        if after_number.len() < line.len() { &[". ", ") "] } else { &["- ", "* ", "• "] };
    let bare = marks.iter().find_map(|mark| after_number.strip_prefix(mark));
    (bare.unwrap_or(line).trim_start(), bare.is_some())
}

/// Who speaks after a label such as "User:", and what they say. A tool's output is nobody's.
fn labelled(line: &str) -> Option<(Option<Voice>, &str)> {
    let (label, said) = line.split_once(':')?;
    let is_among = |labels: &[&str]| labels.iter().any(|known| known.eq_ignore_ascii_case(label));
    let speakers = [
        (OWNER_LABELS, Some(Voice::Owner)),
        (AGENT_LABELS, Some(Voice::Reply)),
        (MACHINE_LABELS, None),
    ];
    speakers.into_iter().find(|(labels, _)| is_among(labels)).map(|(_, voice)| (voice, said.trim()))
}

/// Splits a line at the ends of its sentences, except inside quotes and code.
pub(crate) fn sentences(line: &str) -> Vec<&str> {
    let (mut found, mut start, mut closer) = (Vec::new(), 0, None);
    for (at, c) in line.char_indices() {
        let end = at + c.len_utf8();
        if closer.is_some() {
            closer = closer.filter(|closer| *closer != c);
        } else if let Some(close) = closing_quote(c).filter(|close| line[end..].contains(*close)) {
            closer = Some(close);
        } else if "。！？".contains(c)
            || ".!?؟".contains(c)
                && line[end..].starts_with(' ')
                && !is_abbreviation(line.split_at(end))
        {
            found.push(line[start..end].trim());
            start = end;
        }
    }
    found.push(line[start..].trim());
    found.retain(|sentence| sentence.contains(char::is_alphanumeric));
    found
}

pub(crate) fn closing_quote(opening: char) -> Option<char> {
    match opening {
        '"' | '`' => Some(opening),
        '“' => Some('”'),
        '«' => Some('»'),
        _ => None,
    }
}

fn is_abbreviation((before, after): (&str, &str)) -> bool {
    let word = before.rsplit([' ', '(']).next().unwrap_or(before);
    let is_among = |list: &str| list.split(' ').any(|known| known.eq_ignore_ascii_case(word));
    let is_initials = word.len() > 2 && word.split_terminator('.').all(|part| part.len() == 1);
    let is_initial = word.chars().count() == 2
        && word.starts_with(|c: char| c.is_alphabetic() && !c.is_lowercase());
    let after = after.trim_start();
    is_among(NEVER_LAST)
        || (is_initials || is_among(SELDOM_LAST)) && after.starts_with(char::is_lowercase)
        || is_among(BEFORE_A_NUMBER) && after.starts_with(char::is_numeric)
        || is_initial && opens_with_a_name(after)
}

/// Tells "John F. Smith" from "plan B. Then".
fn opens_with_a_name(text: &str) -> bool {
    let first = Sentence::read(text.split(' ').next().unwrap_or_default());
    !text.starts_with(char::is_lowercase) && first.tokens.first().is_some_and(|it| it.cues == 0)
}
