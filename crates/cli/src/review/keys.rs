//! Keys, and the sheet that lists them.

use ratatui::crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers};

/// What Arabic and Persian layouts type at the places of the keys in `LATIN`.
const PLACES: &str = "ضثقفغعخحشسبلتنمطءرذﻻدى؟";
const LATIN: &str = "qertyuopasfgjklxxvbbnn?";

pub const SHEET: [(&str, &str); 19] = [
    ("↓ ↑ j k", "Move. Also PgDn, PgUp, Home and End"),
    ("→ ← Space", "Scroll the details"),
    ("a", "Approve, or confirm that it is still true"),
    ("e", "Edit and approve, correct, or write a new text"),
    ("r R", "Reject, with a reason or without. Retire"),
    ("b", "Keep both facts"),
    ("1 2 3", "Approve in place of that fact, or keep that version"),
    ("l t", "Set the shelf life. Take the suggested one"),
    ("s p", "Change the scope. Keep it to its project"),
    ("P", "Make private"),
    ("x J K", "Select one, or a run"),
    ("g Ctrl+A", "Select the group, or all"),
    ("Esc", "Select none"),
    ("o f F", "Open a file or group, fold it, unfold all"),
    ("v", "Waiting, May disagree, Expiring soon"),
    ("G", "Group by origin, source or scope"),
    ("u Ctrl+Z", "Undo"),
    ("Ctrl+L", "Draw the screen again"),
    ("q Ctrl+C", "Quit"),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Key {
    Char(char),
    Control(char),
    Plain(KeyCode),
    /// With Shift or Alt.
    Shifted(KeyCode),
}

impl Key {
    pub fn of(event: &Event) -> Option<Self> {
        let Event::Key(key) = event else { return None };
        let has = |modifier| key.modifiers.contains(modifier);
        Some(match (key.code, has(KeyModifiers::CONTROL), has(KeyModifiers::ALT)) {
            _ if key.kind == KeyEventKind::Release => return None,
            (KeyCode::Char(letter), true, false) => Self::Control(letter),
            (KeyCode::Char(_), false, true) => return None,
            // Windows reports AltGr as both.
            (KeyCode::Char(letter), ..) => Self::Char(letter),
            (code, _, is_alt) if is_alt || has(KeyModifiers::SHIFT) => Self::Shifted(code),
            (code, ..) => Self::Plain(code),
        })
    }

    /// As a command, a key is known by its place, whatever the layout types there.
    pub fn by_place(self) -> Self {
        let Self::Char(typed) = self else { return self };
        let digit = |zero: char| char::from_digit(u32::from(typed) - u32::from(zero), 10);
        let latin = match typed {
            '٠'..='٩' => digit('٠'),
            '۰'..='۹' => digit('۰'),
            _ => PLACES.chars().zip(LATIN.chars()).find(|(it, _)| *it == typed).map(|it| it.1),
        };
        Self::Char(latin.unwrap_or(typed))
    }
}
