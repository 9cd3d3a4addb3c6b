//! Cuts a prompt down to what was typed. People paste reviews, logs and the agent's own words, and
//! those are full of instructions that are not theirs.

use crate::lexicon::*;
use crate::sentence::Sentence;

/// Few people type more than this without pasting.
const LONG: usize = 600;
/// After a paste of more, a closing line is as likely its writer's as the owner's.
const LONGEST_WITH_A_CLOSE: usize = 1500;
const CLOSING_LINE: usize = 200;
/// What terminals and agents' interfaces draw, and no keyboard has.
const GLYPHS: [char; 9] = ['❯', '⏺', '●', '│', '⎿', '✗', '✓', '❌', '➜'];
/// Text that is copied from a terminal brings its margin along.
const MARGIN: &str = "   ";

pub(crate) fn typed(turn: &str) -> String {
    let is_long = turn.len() > LONG;
    let (before, pasted) = turn.split_at(paste_start(turn, is_long).unwrap_or(turn.len()));
    let mut kept = before.to_owned();
    if is_long {
        let mut parts = paragraphs(before).into_iter();
        kept = parts.next().unwrap_or_default().to_owned();
        kept.extend(parts.filter(|it| asks_to_remember(it)).flat_map(|it| ["\n\n", it]));
    }
    let rest = if is_long { turn } else { pasted };
    if let [_, .., last] = paragraphs(rest)[..]
        && !kept.contains(last)
        && last.len() < CLOSING_LINE
        && !last.contains('\n')
        && !is_machine_made(last, is_long)
        && (turn.len() < LONGEST_WITH_A_CLOSE || asks_to_remember(last))
    {
        kept.extend(["\n\n", last]);
    }
    kept
}

/// Blank lines inside a fence end no paragraph.
fn paragraphs(text: &str) -> Vec<&str> {
    let (mut found, mut start, mut at, mut is_fenced) = (Vec::new(), 0, 0, false);
    for line in text.split_inclusive('\n') {
        is_fenced ^= is_fence(line);
        at += line.len();
        if line.trim().is_empty() && !is_fenced {
            found.push(text[start..at].trim());
            start = at;
        }
    }
    found.push(text[start..].trim());
    found.retain(|paragraph| !paragraph.is_empty());
    found
}

fn is_fence(line: &str) -> bool {
    line.matches("```").count() == 1
}

/// A paste without a fence has no mark at its end, so it is taken to run on.
fn paste_start(turn: &str, is_long: bool) -> Option<usize> {
    let (mut at, mut is_fenced) = (0, false);
    for line in turn.split_inclusive('\n') {
        is_fenced ^= is_fence(line);
        if !is_fenced {
            let margin = line.trim_end().find(MARGIN).filter(|at| !line[..*at].trim().is_empty());
            if is_machine_made(&line[..margin.unwrap_or(line.len())], is_long) {
                return Some(at);
            }
            if let Some(margin) = margin {
                return Some(at + margin);
            }
        }
        at += line.len();
    }
    None
}

fn is_machine_made(line: &str, is_long: bool) -> bool {
    let cites_a_line = |word: &str| {
        word.rsplit_once(':').is_some_and(|(file, number)| {
            file.contains('.') && !file.contains("://") && number.starts_with(char::is_numeric)
        })
    };
    let is_styled = line.starts_with('#') || line.contains("**") || line.starts_with("---");
    // A chat's "[11:28 AM]", or a log's time.
    let opening = line.trim_start().trim_start_matches('[').as_bytes();
    let is_time = |at: &[u8]| matches!(at, [b'0'..=b'9', b':', b'0'..=b'5', b'0'..=b'9']);
    let is_stamped = opening.windows(4).take(2).any(is_time);
    line.contains(GLYPHS)
        || is_stamped
        || line.starts_with("===")
        || line.split(' ').filter(|word| word.contains('=')).count() > 1
        || is_long && (is_styled || line.starts_with("  ") || line.split(' ').any(cites_a_line))
}

fn asks_to_remember(paragraph: &str) -> bool {
    let mut opening = Sentence::read(paragraph.lines().next().unwrap_or_default());
    opening.trim();
    opening.asides & (REMEMBER | HENCEFORTH) != 0
}
