//! When two texts count as the same words.

use caseless::Caseless;
use unicode_normalization::UnicodeNormalization;

/// The text with case, spacing and Unicode composition evened out. Tombstones hash the result, so
/// it must never change.
pub fn fold(text: &str) -> String {
    if is_plain(text) {
        return text.to_ascii_lowercase();
    }
    let spaced = text.split_whitespace().collect::<Vec<_>>().join(" ");
    if spaced.is_ascii() {
        return spaced.to_ascii_lowercase();
    }
    spaced.nfd().default_case_fold().nfc().collect()
}

/// Most texts are. It does not stop early, so that it can look at many bytes at once.
fn is_plain(text: &str) -> bool {
    text.bytes().fold(true, |all, byte| all & matches!(byte, b' '..=b'~'))
        && text.trim_ascii() == text
        && !text.contains("  ")
}

/// A hash of folded words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Wording(pub [u8; 16]);

impl Wording {
    pub fn of(text: &str) -> Self {
        Self(short_hash(blake3::Hasher::new().update(fold(text).as_bytes())))
    }
}

pub(crate) fn short_hash(hasher: &blake3::Hasher) -> [u8; 16] {
    let mut hash = [0; 16];
    hasher.finalize_xof().fill(&mut hash);
    hash
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_spacing_and_composition_are_ignored() {
        assert_eq!(Wording::of("Zoë  drinks\r\nTEA "), Wording::of("zoe\u{308} drinks tea"));
        assert_eq!(Wording::of("STRASSE"), Wording::of("Straße"));
    }

    #[test]
    fn a_near_match_is_other_words() {
        assert_ne!(Wording::of("Indent with 2 spaces."), Wording::of("Indent with 4 spaces."));
        assert_ne!(Wording::of("Use C."), Wording::of("Use C#."));
        assert_ne!(Wording::of("résumé"), Wording::of("resume"));
    }
}
