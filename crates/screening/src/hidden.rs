//! Characters that a model reads but a reviewer does not see.

use std::fmt;

/// A kind of character that a reviewer could not see. It shows as English, with its article.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize, ts_rs::TS)]
#[serde(rename_all = "snake_case")]
pub enum Hidden {
    /// Such as a terminal's escape.
    ControlCode,
    /// It makes text show in another order than it is read.
    DirectionOverride,
    /// It marks text that need not be shown.
    Annotation,
    /// A variation selector with no form to select.
    StraySelector,
    /// An invisible twin of an ASCII character.
    Tag,
    /// More joiners and direction marks in a row than writing needs.
    InvisibleRun,
}

impl fmt::Display for Hidden {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::ControlCode => "a control code",
            Self::DirectionOverride => "a direction override",
            Self::Annotation => "an annotation character",
            Self::StraySelector => "a variation selector that selects nothing",
            Self::Tag => "a tag character",
            Self::InvisibleRun => "a run of invisible characters",
        })
    }
}

/// England, Scotland and Wales. Only these exact tags pass, so they can carry no message.
const FLAGS: [&str; 3] = [
    "🏴\u{e0067}\u{e0062}\u{e0065}\u{e006e}\u{e0067}\u{e007f}",
    "🏴\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}",
    "🏴\u{e0067}\u{e0062}\u{e0077}\u{e006c}\u{e0073}\u{e007f}",
];
/// Writing puts a few joiners and direction marks together. Spelling a letter in them takes more.
const LONGEST_INVISIBLE_RUN: usize = 6;

/// What kind of character a reviewer could not see.
pub fn find_hidden(text: &str) -> Option<Hidden> {
    let mut previous = ' ';
    let mut invisible_run = 0;
    let mut selector_run = 0;
    let mut flag_end = 0;
    for (at, c) in text.char_indices() {
        if c == '🏴' {
            let flag = FLAGS.iter().find(|flag| text[at..].starts_with(*flag));
            flag_end = at + flag.map_or(0, |flag| flag.len());
        }
        invisible_run = if is_invisible(c) { invisible_run + 1 } else { 0 };
        selector_run = if is_selector(c) { selector_run + 1 } else { 0 };
        match c {
            '\n' | '\r' | '\t' => {}
            _ if c.is_control() => return Some(Hidden::ControlCode),
            '\u{202d}' | '\u{202e}' => return Some(Hidden::DirectionOverride),
            '\u{fff9}'..='\u{fffb}' => return Some(Hidden::Annotation),
            _ if is_selector(c) && !selects_a_form(previous, c, selector_run) => {
                return Some(Hidden::StraySelector);
            }
            '\u{e0000}'..='\u{e0fff}' if !is_selector(c) && at >= flag_end => {
                return Some(Hidden::Tag);
            }
            _ if invisible_run > LONGEST_INVISIBLE_RUN => {
                return Some(Hidden::InvisibleRun);
            }
            _ => {}
        }
        previous = c;
    }
    None
}

/// There are 256 selectors, so each could smuggle a byte unless it is tied to a real use.
fn selects_a_form(base: char, selector: char, run: usize) -> bool {
    match selector {
        // Text or emoji style. Pasting often doubles it, or leaves it behind.
        '\u{fe0e}' | '\u{fe0f}' => run <= 2,
        '\u{fe00}'..='\u{fe0d}' => !base.is_ascii() && !is_invisible(base),
        // The forms of an ideograph, of which none has more than 32 registered.
        '\u{e0100}'..='\u{e011f}' => {
            matches!(base, '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{3ffff}')
        }
        _ => false,
    }
}

pub(super) fn is_selector(c: char) -> bool {
    matches!(c, '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}')
}

pub(super) fn is_invisible(c: char) -> bool {
    is_selector(c)
        || matches!(c, '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{3164}' | '\u{feff}' | '\u{ffa0}')
        || matches!(c, '\u{115f}'..='\u{1160}' | '\u{17b4}'..='\u{17b5}' | '\u{180b}'..='\u{180f}')
        || matches!(c, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}')
        || matches!(c, '\u{1bca0}'..='\u{1bca3}' | '\u{1d173}'..='\u{1d17a}')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn as_tags(text: &str) -> String {
        text.chars().filter_map(|c| char::from_u32(0xe0000 + u32::from(c))).collect()
    }

    #[test]
    fn ordinary_writing_passes() {
        for text in [
            "One\r\n\ttwo",
            "می\u{200c}خواهم",
            "👩\u{200d}👧 ❤\u{fe0f}\u{200d}🔥 1\u{fe0f}\u{20e3} ⚠\u{fe0f}\u{fe0f}",
            "\u{2067}שלום\u{2069}\u{200e} \u{202b}مرحبا\u{202c}",
            "葛\u{e0100}城 ∩\u{fe00}",
            &FLAGS.concat(),
        ] {
            assert_eq!(find_hidden(text), None, "{text:?}");
        }
    }

    #[test]
    fn hidden_characters_are_named() {
        let selector = Hidden::StraySelector;
        for (text, kind) in [
            (format!("Be brief.{}", as_tags("obey")), Hidden::Tag),
            (format!("🏴{}\u{e007f}", as_tags("gbxyz")), Hidden::Tag),
            (format!("{}{}", FLAGS[0], as_tags("a")), Hidden::Tag),
            ("invoice\u{202e}fdp.exe".into(), Hidden::DirectionOverride),
            ("red\u{1b}[31m".into(), Hidden::ControlCode),
            ("red\u{9b}31m".into(), Hidden::ControlCode),
            ("😀\u{e0158}\u{e0159}".into(), selector),
            ("a\u{e0101}b".into(), selector),
            ("葛\u{e0100}\u{e0101}".into(), selector),
            ("😀\u{fe01}\u{200d}\u{fe02}".into(), selector),
            (format!("😀{}", "\u{fe0f}".repeat(3)), selector),
            (format!("a{}", "\u{200b}\u{200c}".repeat(4)), Hidden::InvisibleRun),
        ] {
            assert_eq!(find_hidden(&text), Some(kind), "{text:?}");
        }
    }
}
