//! Cuts prose, configuration and command lines alike into words.

use std::cell::OnceCell;
use std::ops::Deref;

use crate::cue::{Cues, cues_of};

/// Each opening mark stands before its closing one.
const QUOTES: &str = "\"\"''``“”‘’„“«»「」";
/// How many words before its value a label may stand, and how many after it.
const REACH: usize = 14;
const REACH_AHEAD: usize = 9;
const LONGEST_QUOTE: usize = 200;

pub struct Word<'a> {
    pub text: &'a str,
    /// Where it starts, in bytes.
    pub start: usize,
    /// The spaces and punctuation since the word before.
    pub gap: &'a str,
    cues: OnceCell<Cues>,
}

impl Word<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    /// Whether it is given as a value, as after `:` or `=`, or in a table's next cell.
    pub fn follows_a_sign(&self) -> bool {
        let gap = self.gap.split('\n').next().unwrap_or_default();
        let is_cell = gap.contains('|') && gap == self.gap;
        let is_argument = gap.starts_with(['"', '\'']) && gap[1..].starts_with(',');
        let is_operator = ["::", "==", "</"].iter().any(|it| gap.contains(it));
        is_cell || is_argument || !is_operator && gap.contains([':', '=', '：', '→', '—', '–', '>'])
    }
}

pub struct Words<'a> {
    pub text: &'a str,
    words: Vec<Word<'a>>,
}

impl<'a> Deref for Words<'a> {
    type Target = [Word<'a>];

    fn deref(&self) -> &Self::Target {
        &self.words
    }
}

impl<'a> Words<'a> {
    pub fn of(text: &'a str) -> Self {
        let mut words: Vec<Word> = Vec::new();
        let (mut start, mut previous) = (0, ' ');
        for (at, c) in text.char_indices().chain([(text.len(), ' ')]) {
            let is_gap = separates(c, &text[at..]) || previous == '\\' && c == 'n';
            if is_gap || is_other_script(c) != is_other_script(previous) {
                let word = text[start..at].trim_start_matches('*');
                let from = at - word.len();
                let word = word.trim_end_matches(['.', '?', '*']);
                if word.contains(char::is_alphanumeric) {
                    let gap = &text[words.last().map_or(0, Word::end)..from];
                    words.push(Word { text: word, start: from, gap, cues: OnceCell::new() });
                }
                start = if is_gap { at + c.len_utf8() } else { at };
            }
            previous = c;
        }
        Self { text, words }
    }

    /// What the word at `index` says of its neighbours. Few words are ever asked.
    pub fn cues(&self, index: usize) -> Cues {
        let Some(word) = self.get(index) else { return 0 };
        let before = if word.gap == " " { self.before(index) } else { "" };
        *word.cues.get_or_init(|| cues_of(before, word.text))
    }

    /// The text from `at` to the next space or quote mark, since a password may hold punctuation.
    pub fn run_from(&self, at: usize, limit: usize) -> &'a str {
        let rest = &self.text[at..self.text.floor_char_boundary(at.saturating_add(limit))];
        let is_wide = rest.starts_with(is_other_script);
        let ends = |(at, c): &(usize, char)| {
            c.is_whitespace()
                || "\"'`»".contains(*c)
                || is_other_script(*c) != is_wide
                || rest[*at..].starts_with("</")
        };
        let end = rest.char_indices().find(ends).map_or(rest.len(), |(at, _)| at);
        rest[..end].trim_end_matches(['.', ',', ';', ':', ')', ']', '}', '>', '\\', '،', '؛'])
    }

    /// The text up to the closing mark on that line, if an opening one stands right before `at`.
    pub fn quote_from(&self, at: usize) -> Option<&'a str> {
        let opening = QUOTES.chars().step_by(2).position(|it| self.text[..at].ends_with(it))?;
        let rest = &self.text[at..self.text.floor_char_boundary(at + LONGEST_QUOTE)];
        let (quoted, _) = rest.split_once(QUOTES.chars().nth(opening * 2 + 1)?)?;
        Some(quoted).filter(|quoted| !quoted.contains('\n'))
    }

    pub fn value_from(&self, at: usize, limit: usize) -> &'a str {
        self.quote_from(at).unwrap_or_else(|| self.run_from(at, limit))
    }

    pub fn cues_in(&self, indexes: impl Iterator<Item = usize>) -> Cues {
        indexes.fold(0, |cues, it| cues | self.cues(it))
    }

    pub fn before(&self, index: usize) -> &'a str {
        self.get(index.wrapping_sub(1)).map_or("", |word| word.text)
    }

    /// The words of its sentence that are within reach, nearest first.
    pub fn sentence_before(&self, index: usize) -> impl Iterator<Item = usize> {
        (index.saturating_sub(REACH)..index).rev().take_while(|it| self.goes_on(it + 1))
    }

    pub fn sentence_after(&self, index: usize) -> impl Iterator<Item = usize> {
        (index + 1..self.len()).take(REACH_AHEAD).take_while(|it| self.goes_on(*it))
    }

    /// YAML puts `value:` on a line of its own.
    fn goes_on(&self, index: usize) -> bool {
        let word = &self[index];
        let before_a_sign = word.gap.split([':', '=', '：']).next().unwrap_or_default();
        !before_a_sign.contains(['\n', '.', '?', '。', '؟', '।']) || word.text == "value"
    }

    /// Whether punctuation, or the end of the text, follows the word at `index`.
    pub fn ends_a_clause(&self, index: usize) -> bool {
        self.get(index + 1).is_none_or(|next| next.gap.contains(|c| c != ' '))
    }
}

/// Whether it is of a script that may put no space around a Latin word or a number.
pub fn is_other_script(c: char) -> bool {
    c >= '\u{590}' && !('\u{1e00}'..='\u{1fff}').contains(&c)
}

/// `rest` begins with `c`.
fn separates(c: char, rest: &str) -> bool {
    match c {
        _ if c.is_ascii_alphanumeric() => false,
        // Between the parameters of a URL.
        '?' | '&' => {
            let is_in_name = |byte: &u8| byte.is_ascii_alphabetic() || b"_-".contains(byte);
            rest.bytes().skip(1).take(40).find(|byte| !is_in_name(byte)) == Some(b'=')
        }
        '\u{200c}' => false,
        '\u{2000}'..='\u{2bff}' | '\u{3000}'..='\u{303f}' | '\u{ff00}'..='\u{ff0f}' => true,
        _ => c.is_whitespace() || "\"'`=:,;|\\()[]{}<>«»،؛؟।：；".contains(c),
    }
}
