//! Basic Memory's observations, `- [category] text #tag`, and relations, `- type [[Target]]`.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::import::dates;
use crate::import::lists::rows::list;
use crate::import::markdown::{FrontMatter, ends_sentence, word_count};
use crate::import::names::{has_markdown_extension, is_among};
use crate::import::prose::note::Note;
use crate::import::reader::{Claim, Format, Found, Reader, Reading, Sample};

pub const FORMAT: Format = Format { collects, ..Format::new("basic_memory", claim, read) };

const FRONT_MATTER_BYTES: u64 = 2048;
/// An observation this short is a value, which means nothing without its note and category.
const MAX_VALUE_WORDS: usize = 4;
/// After one of these, `#general` is what the sentence is about.
const UNFINISHED: &str = "is are was were be in to at of as and or the use uses called named =";

fn claim(sample: &Sample) -> Option<Claim> {
    is_note(&sample.front).then_some(if sample.is_prose() { Claim::Place } else { Claim::Name })
}

fn collects(path: &Path) -> bool {
    let mut start = Vec::new();
    let read = |file: File| file.take(FRONT_MATTER_BYTES).read_to_end(&mut start);
    if !has_markdown_extension(path) || !path.is_file() || File::open(path).and_then(read).is_err()
    {
        return false;
    }
    let start = String::from_utf8_lossy(&start);
    let front = FrontMatter::of(start.trim_start_matches('\u{feff}'));
    // Static sites have permalinks too, but no types.
    front.get("type").is_some() && is_note(&front)
}

fn read(reader: &Reader) -> Reading {
    let mut note = Note::of(reader)?;
    let heading = Some(note.front.heading().to_owned()).filter(|it| !it.is_empty());
    note.title = note.title.take().or(heading).or(note.file_stem());
    note.style.has_paragraphs = true;
    let mend = |_, line: String| if is_syntax_heading(&line) { String::new() } else { line };
    note.read_with(mend, |mut fact| {
        fact.headings.retain(|heading| !is_syntax_heading(heading));
        let mut found = note.found(fact);
        interpret(&mut found, note.title.as_deref().unwrap_or_default(), &note.front);
        found
    })
}

pub fn is_note(front: &FrontMatter) -> bool {
    let items =
        || front.body.lines().filter_map(|line| line.strip_prefix(['-', '*'])).map(str::trim);
    let has_section = front.body.lines().any(|it| is_syntax_heading(it.trim_start_matches('#')));
    (front.get("permalink").is_some() && front.get("layout").is_none())
        || has_section && items().any(|item| observation(item).or(relation(item)).is_some())
}

/// Whether a heading names only the syntax below it, and so no topic.
fn is_syntax_heading(heading: &str) -> bool {
    is_among(&heading.trim_matches([' ', '*', ':']).to_lowercase(), "observations relations")
}

fn interpret(found: &mut Found, title: &str, front: &FrontMatter) {
    let written = std::mem::take(&mut found.text);
    let (text, own_tags) = without_tags(&written);
    found.text = if let Some((verb, target)) = relation(&text) {
        found.prefix.clear();
        format!("{title} {verb} {}", with_links_as(target, |target, _| target))
    } else if let Some((category, text)) = observation(&text) {
        let is_value = word_count(text) <= MAX_VALUE_WORDS || !text.starts_with(char::is_uppercase);
        let is_value = is_value && (text.is_ascii() || word_count(text) <= MAX_VALUE_WORDS);
        found.prefix = match is_value && !(ends_sentence(text) && word_count(text) > 2) {
            true => format!("{title} — {}: ", category.replace('_', " ")),
            false => String::new(),
        };
        found.tags.push(category.to_owned());
        text.to_owned()
    } else {
        if is_syntax_heading(found.prefix.trim_end_matches([':', '—', ' ', '\n'])) {
            found.prefix = format!("{title} — ");
        }
        text
    };
    found.text = with_links_as(&found.text, |_, label| label);
    found.tags.extend(own_tags);
    found.tags.extend(front.get("tags").map(|tags| list(&tags.into())).unwrap_or_default());
}

fn observation(item: &str) -> Option<(&str, &str)> {
    let (category, text) = item.strip_prefix('[')?.split_once(']')?;
    let category = category.trim();
    // Checkboxes, links, timecodes and dates stand in brackets too.
    let is_category = category.chars().count() > 1
        && category.contains(char::is_alphabetic)
        && !category.contains(['[', '(', '\n'])
        && dates::within(category).is_none()
        && text.starts_with(' ');
    is_category.then(|| (category, text.trim()))
}

fn relation(item: &str) -> Option<(&str, &str)> {
    let (verb, rest) = item.split_once("[[")?;
    let (_, after) = rest.split_once("]]")?;
    let verb = verb.trim().trim_matches(['"', ':']);
    let is_verb = verb.split(' ').count() <= 3
        && verb.chars().all(|c| c.is_lowercase() || "_- ".contains(c) || !c.is_ascii());
    let ends_there = after.trim().is_empty() || after.trim().starts_with('(');
    let target = &item[item.len() - rest.len() - "[[".len()..];
    (is_verb && ends_there).then_some((if verb.is_empty() { "links_to" } else { verb }, target))
}

/// Takes the tags off the end of the first line. One inside a sentence is a word of it too.
fn without_tags(text: &str) -> (String, Vec<String>) {
    let (line, below) = text.split_at(text.find('\n').unwrap_or(text.len()));
    let context = line.rfind(" (").filter(|_| line.ends_with(')'));
    let (statement, context) = line.split_at(context.unwrap_or(line.len()));
    let mut words: Vec<&str> = statement.split(' ').collect();
    let tags = words.iter().filter(|word| is_tag(word)).flat_map(|word| word.split('#').skip(1));
    let tags = tags.map(|tag| tag.trim_end_matches([',', '.', ';', ':']).to_owned()).collect();
    while let [.., before, last] = words[..]
        && is_tag(last)
        && !awaits_value(before)
    {
        words.pop();
    }
    ([&words.join(" "), context, below].concat(), tags)
}

fn is_tag(word: &str) -> bool {
    let Some(name) = word.strip_prefix('#') else { return false };
    let digits = name.trim_end_matches([',', '.', ';', ':']);
    // `#cafe` and `#add` are words, but `#fff` and `#f00` are not.
    let is_no_word = digits.contains(|c: char| c.is_ascii_digit())
        || digits.chars().all(|c| digits.starts_with(c));
    let is_colour = digits.chars().all(|c| c.is_ascii_hexdigit())
        && (matches!(digits.len(), 6 | 8) || matches!(digits.len(), 3 | 4) && is_no_word);
    name.starts_with(char::is_alphabetic) && !is_colour
}

fn awaits_value(word: &str) -> bool {
    let is_category = word.starts_with('[') && word.ends_with(']') && !word.ends_with("]]");
    is_category || word.ends_with(':') || is_among(word, UNFINISHED)
}

/// Puts one half of each `[[target|label]]` outside code in its place.
fn with_links_as(text: &str, half: for<'a> fn(&'a str, &'a str) -> &'a str) -> String {
    let plain = |(at, mut rest): (usize, &str)| {
        let mut plain = String::new();
        while at.is_multiple_of(2)
            && let Some((before, inside)) = rest.split_once("[[")
            && let Some((link, after)) = inside.split_once("]]")
        {
            let (target, label) = link.split_once('|').unwrap_or((link, link));
            plain.extend([before, half(target.trim_end_matches('\\'), label).trim()]);
            rest = after;
        }
        plain + rest
    };
    Vec::from_iter(text.split('`').enumerate().map(plain)).join("`")
}
