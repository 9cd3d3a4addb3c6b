//! Styled text, cut to a terminal's columns. All that is drawn passes through here, and comes out
//! as characters to look at: never as a code that a terminal would act on.

use ratatui::buffer::CellWidth;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use similar::{Algorithm, DiffTag, capture_diff_slices};
use unicode_segmentation::UnicodeSegmentation;

pub const PLAIN: Style = Style::new();
pub const STRONG: Style = Style::new().bold();
pub const MUTED: Style = Style::new().dim();
pub const KEY: Style = Style::new().cyan().bold();
pub const WARNING: Style = Style::new().yellow();
pub const DANGER: Style = Style::new().red().bold();
const REMOVED: Style = Style::new().red().underlined();
const ADDED: Style = Style::new().green().underlined();

/// A paragraph. Its lines after the first are indented as far as its `label` is wide.
#[derive(Clone, Default)]
pub struct Text {
    label: (String, Style),
    pieces: Vec<(String, Style)>,
}

/// A grapheme as it is drawn, and how many columns that takes.
pub fn shown(grapheme: &str) -> (&str, usize) {
    let shown = match grapheme.chars().next() {
        Some('\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}') => " ",
        // A direction that is left open would turn the rest of the terminal's line.
        Some('\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}') => return ("", 0),
        _ if grapheme.contains(char::is_control) => "\u{fffd}",
        _ => grapheme,
    };
    match shown.cell_width() {
        0 => ("", 0),
        columns => (shown, columns.into()),
    }
}

pub fn width(text: &str) -> usize {
    text.graphemes(true).map(|it| shown(it).1).sum()
}

/// One line of at most `columns`, which ends in `…` if there was more.
pub fn clipped(text: &str, columns: usize) -> String {
    let room = if width(text) <= columns { columns } else { columns.saturating_sub(1) };
    let (mut line, mut used) = (String::new(), 0);
    for (grapheme, width) in text.graphemes(true).map(shown) {
        used += width;
        if used > room {
            return line + &"…"[..if columns > 0 { '…'.len_utf8() } else { 0 }];
        }
        line.push_str(grapheme);
    }
    line
}

impl Text {
    pub fn new(text: impl Into<String>, style: Style) -> Self {
        Self::default().and(text, style)
    }

    pub fn and(mut self, text: impl Into<String>, style: Style) -> Self {
        self.pieces.push((text.into(), style));
        self
    }

    pub fn after(self, label: impl Into<String>, style: Style) -> Self {
        Self { label: (label.into(), style), ..self }
    }

    /// Both texts, whole, with the words that the other lacks marked.
    pub fn compared(before: &str, after: &str) -> [Self; 2] {
        let [old, new] = [before, after].map(|text| Vec::from_iter(text.split_word_bounds()));
        let mut texts = [Self::default().after("- ", DANGER), Self::default().after("+ ", KEY)];
        for change in capture_diff_slices(Algorithm::Myers, &old, &new) {
            let (tag, in_old, in_new) = change.as_tag_tuple();
            let sides = [(old[in_old].concat(), REMOVED), (new[in_new].concat(), ADDED)];
            for (text, (words, changed)) in texts.iter_mut().zip(sides) {
                text.pieces.push((words, if tag == DiffTag::Equal { PLAIN } else { changed }));
            }
        }
        texts
    }

    /// Its lines, broken between words where it can be.
    pub fn wrapped(&self, columns: usize) -> Vec<Line<'static>> {
        let label = clipped(&self.label.0, columns / 2);
        let room = columns.saturating_sub(width(&label)).max(1);
        let mut rows: Vec<Vec<(&str, usize, Style)>> = vec![Vec::new()];
        for (text, style) in &self.pieces {
            for grapheme in text.graphemes(true) {
                let ((drawn, width), Some(row)) = (shown(grapheme), rows.last_mut()) else { break };
                let is_full = row.iter().map(|it| it.1).sum::<usize>() + width > room;
                if grapheme.ends_with('\n') || is_full && drawn == " " {
                    rows.push(Vec::new());
                } else if is_full {
                    let word =
                        row.iter().rposition(|it| it.0 == " ").map_or(row.len(), |at| at + 1);
                    let mut next = row.split_off(word);
                    if next.iter().map(|it| it.1).sum::<usize>() + width > room {
                        row.append(&mut next);
                    }
                    next.push((drawn, width, *style));
                    rows.push(next);
                } else {
                    row.push((drawn, width, *style));
                }
            }
        }
        let mut labels = [Span::styled(label.clone(), self.label.1)].into_iter();
        let line = |row: Vec<(&str, usize, Style)>| {
            let label = labels.next().unwrap_or_else(|| Span::raw(" ".repeat(width(&label))));
            let runs = row.chunk_by(|one, next| one.2 == next.2);
            let spans = runs
                .map(|run| Span::styled(String::from_iter(run.iter().map(|it| it.0)), run[0].2));
            Line::from_iter([label].into_iter().chain(spans))
        };
        rows.into_iter().map(line).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(text: &str, columns: usize) -> Vec<String> {
        Text::new(text, PLAIN).wrapped(columns).iter().map(ToString::to_string).collect()
    }

    #[test]
    fn no_code_reaches_the_terminal() {
        let text = "a\u{1b}]0;x\u{7}b\u{9b}2J\u{202e}c\u{2067}\rd";
        assert_eq!(lines(text, 80), ["a\u{fffd}]0;x\u{fffd}b\u{fffd}2Jc d"]);
        assert_eq!([clipped(text, 80)], *lines(text, 80));
    }

    #[test]
    fn no_line_is_too_wide_and_no_letter_is_lost() {
        let text = "Use pnpm.\n日本語のテスト 👩\u{200d}👧 لا تتجاوز الاختبارات می\u{200c}خواهم https://a.example/a/long/one";
        for columns in 2..40 {
            let lines = lines(text, columns);
            assert!(lines.iter().all(|line| width(line) <= columns), "{lines:?}");
            assert_eq!(lines.concat().replace(' ', ""), text.replace([' ', '\n'], ""));
            assert!(width(&clipped(text, columns)) <= columns);
        }
        assert_eq!(lines("one two three", 8), ["one two ", "three"]);
    }
}
