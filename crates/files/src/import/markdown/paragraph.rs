//! Tells a line break that only wraps the text from one that the author meant.

use super::blocks::Line;
use super::wording::{ends_sentence, ends_with_colon, is_unspaced, opens_own_line};

/// No editor wraps at fewer columns.
const NARROWEST_WRAP: usize = 40;

/// The paragraph's lines with wrapping undone, each with the number of its first.
pub fn unwrapped(lines: &[Line]) -> Vec<(usize, String)> {
    let is_punctuated =
        lines.last().is_some_and(|last| ends_sentence(&last.text) || ends_with_colon(&last.text));
    let is_capitalised = lines.first().is_some_and(|first| !starts_lowercase(&first.text));
    let mut joined: Vec<(usize, String)> = Vec::new();
    let (mut previous, mut is_broken) = ("", false);
    for line in lines {
        let next = line.text.as_str();
        // A link or code span moves to the next line whole.
        let ran_out_of_room = is_full(previous) || next.starts_with(['[', '`']);
        // Spaces are also left by chance, at the end of a full line in the middle of a sentence.
        let is_meant = is_broken && !(is_punctuated && is_full(previous) && starts_lowercase(next));
        let is_wrap = !ends_sentence(previous)
            && (!is_meant || previous.ends_with(','))
            && !opens_own_line(next)
            && !previous.ends_with(['|', '{', '}'])
            && (previous.ends_with([',', '，', '、', '،'])
                || (starts_lowercase(next) && (is_punctuated || is_capitalised))
                || (is_punctuated && ran_out_of_room && !ends_with_colon(previous)));
        match joined.last_mut() {
            Some((_, text)) if is_wrap => append(text, next),
            _ => joined.push((line.number, next.to_owned())),
        }
        (previous, is_broken) = (next, line.is_broken);
    }
    joined
}

/// The paragraph as one text. Sentences run on; lines that are not sentences stay lines.
pub fn text_of(lines: &[Line]) -> String {
    let mut text = String::new();
    for (_, line) in unwrapped(lines) {
        if ends_sentence(&text) && !opens_own_line(&line) {
            append(&mut text, &line);
        } else {
            text.extend([if text.is_empty() { "" } else { "\n" }, &line]);
        }
    }
    text
}

fn append(text: &mut String, next: &str) {
    if !(text.ends_with(is_unspaced) && next.starts_with(is_unspaced)) {
        text.push(' ');
    }
    text.push_str(next);
}

fn starts_lowercase(text: &str) -> bool {
    text.starts_with(char::is_lowercase)
}

fn is_full(line: &str) -> bool {
    line.chars().map(|c| 1 + usize::from(is_unspaced(c))).sum::<usize>() >= NARROWEST_WRAP
}
