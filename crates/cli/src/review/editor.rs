//! A text that is being typed. It stays in memory: a file for `$EDITOR` would outlive Forget.

use ratatui::crossterm::event::KeyCode;
use unicode_segmentation::UnicodeSegmentation;

use super::keys::Key;
use super::text::shown;

/// Well over the longest fact, so that it is the core that explains the limit.
const MAX_BYTES: usize = 16_000;

#[derive(Clone)]
pub struct Editor {
    pub text: String,
    original: String,
    /// In bytes.
    caret: usize,
    /// How wide it was last drawn.
    pub columns: usize,
}

/// Where a grapheme starts: in bytes, and on the screen.
#[derive(Clone, Copy)]
struct Place {
    at: usize,
    row: usize,
    column: usize,
}

impl Editor {
    pub fn new(text: &str) -> Self {
        Self { text: text.into(), original: text.into(), caret: text.len(), columns: 80 }
    }

    pub fn is_edited(&self) -> bool {
        self.text != self.original
    }

    pub fn insert(&mut self, typed: &str) {
        let typed = typed.replace("\r\n", "\n").replace('\r', "\n");
        let typed = typed.replace(|c: char| c.is_control() && c != '\n' && c != '\t', "");
        let typed = &typed[..typed.floor_char_boundary(MAX_BYTES.saturating_sub(self.text.len()))];
        self.text.insert_str(self.caret, typed);
        self.caret += typed.len();
    }

    pub fn press(&mut self, key: Key) {
        let (before, after) = self.text.split_at(self.caret);
        let previous = self.caret - before.graphemes(true).next_back().map_or(0, str::len);
        let next = self.caret + after.graphemes(true).next().map_or(0, str::len);
        let start = before.rfind('\n').map_or(0, |at| at + 1);
        let end = self.caret + after.find('\n').unwrap_or(after.len());
        let word = before.trim_end().trim_end_matches(|c: char| !c.is_whitespace()).len();
        match key {
            Key::Char(letter) => self.insert(letter.encode_utf8(&mut [0; 4])),
            Key::Control('j') | Key::Shifted(KeyCode::Enter) => self.insert("\n"),
            Key::Plain(KeyCode::Backspace) | Key::Control('h') => self.remove(previous, self.caret),
            Key::Plain(KeyCode::Delete) | Key::Control('d') => self.remove(self.caret, next),
            Key::Control('w') => self.remove(word, self.caret),
            Key::Control('u') => self.remove(start, self.caret),
            Key::Control('k') => self.remove(self.caret, end),
            Key::Plain(KeyCode::Left) => self.caret = previous,
            Key::Plain(KeyCode::Right) => self.caret = next,
            Key::Plain(KeyCode::Home) | Key::Control('a') => self.caret = start,
            Key::Plain(KeyCode::End) | Key::Control('e') => self.caret = end,
            Key::Plain(KeyCode::Up) => self.change_row(-1),
            Key::Plain(KeyCode::Down) => self.change_row(1),
            _ => {}
        }
    }

    fn remove(&mut self, from: usize, to: usize) {
        self.text.replace_range(from..to, "");
        self.caret = from;
    }

    fn change_row(&mut self, step: isize) {
        let (row, column) = self.caret();
        let is_above_or_below =
            |it: &Place| Some(it.row) == row.checked_add_signed(step) && it.column <= column;
        let place = self.places().into_iter().rfind(is_above_or_below);
        self.caret = place.map_or(self.caret, |place| place.at);
    }

    /// That of each grapheme, and then of the end. A row that is full leaves room for the caret.
    fn places(&self) -> Vec<Place> {
        let (mut places, mut row, mut column) = (Vec::new(), 0, 0);
        for (at, grapheme) in self.text.grapheme_indices(true).chain([(self.text.len(), " ")]) {
            let width = shown(grapheme).1;
            if column + width > self.columns {
                (row, column) = (row + 1, 0);
            }
            places.push(Place { at, row, column });
            (row, column) =
                if grapheme.ends_with('\n') { (row + 1, 0) } else { (row, column + width) };
        }
        places
    }

    /// Its row and column.
    pub fn caret(&self) -> (usize, usize) {
        let place = self.places().into_iter().find(|place| place.at >= self.caret);
        place.map_or((0, 0), |place| (place.row, place.column))
    }

    pub fn rows(&self) -> Vec<String> {
        let mut rows = Vec::new();
        for (place, grapheme) in self.places().iter().zip(self.text.graphemes(true)) {
            rows.resize(place.row + 1, String::new());
            rows[place.row].push_str(shown(grapheme).0);
        }
        rows
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_moves_and_deletes_by_what_is_seen_as_one_letter() {
        let mut editor = Editor { columns: 4, ..Editor::new("日本語 e\u{301}") };
        assert_eq!(
            (editor.rows(), editor.caret()),
            (vec!["日本".into(), "語 e\u{301}".into()], (2, 0))
        );
        editor.press(Key::Plain(KeyCode::Backspace));
        editor.press(Key::Plain(KeyCode::Up));
        editor.insert("\u{1b}x\r\n");
        assert_eq!(editor.text, "日x\n本語 ");
    }
}
