//! Words that have another written onto their front: the "Kamera" of German "Videokamera", and the
//! ספר of Hebrew והספר. What a word begins with needs no help, since the index is sorted.

use std::ops::RangeInclusive;

use crate::stem::letters;

/// Sets the tails of compounds apart from words in the index.
const TAIL: &str = "%%";
const LETTERS_OF_A_COMPOUND: RangeInclusive<usize> = 7..=40;
const SHORTEST_HEAD: usize = 3;
const SHORTEST_TAIL: usize = 4;
const LONGEST_TAIL: usize = 14;
/// Endings of number and case, which the English stemmer leaves on.
const ENDINGS: [&str; 5] = ["en", "er", "e", "n", "s"];

/// "And", "the", "in", "as", "to", "from" and "that".
const HEBREW_PREFIXES: &str = "והבכלמש";
const MAX_HEBREW_PREFIXES: usize = 3;
const SHORTEST_HEBREW_WORD: usize = 3;

/// Each word that `word` may end in. With no dictionary, most of them are none.
pub(crate) fn tails(word: &str) -> impl Iterator<Item = &str> {
    let may_be_one = LETTERS_OF_A_COMPOUND.contains(&word.len()) && is_latin(word);
    let starts = if may_be_one { SHORTEST_HEAD..word.len() - SHORTEST_TAIL + 1 } else { 0..0 };
    starts.map(|start| &word[start..]).filter(|tail| tail.len() <= LONGEST_TAIL)
}

/// The term under which the index has the compounds that end in `word`.
pub(crate) fn tail_term(word: &str) -> Option<String> {
    let mut bare = word;
    let shortened = |word: &'_ str| {
        let rests = ENDINGS.iter().filter_map(|ending| word.strip_suffix(ending));
        rests.map(str::len).find(|rest| *rest >= SHORTEST_TAIL)
    };
    while let Some(end) = shortened(bare) {
        bare = &bare[..end];
    }
    (bare.len() >= SHORTEST_TAIL && is_latin(word)).then(|| format!("{TAIL}{bare}"))
}

/// A stem without each number of letters that may be prefixes. They may as well be its own.
pub(crate) fn without_hebrew_prefixes(stem: &str) -> impl Iterator<Item = &str> {
    let prefixes = stem.char_indices().take_while(|(_, c)| HEBREW_PREFIXES.contains(*c));
    let rests = prefixes.take(MAX_HEBREW_PREFIXES).map(|(at, c)| &stem[at + c.len_utf8()..]);
    rests.filter(|rest| letters(rest) >= SHORTEST_HEBREW_WORD)
}

fn is_latin(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_lowercase())
}

#[cfg(test)]
mod tests {
    use crate::Query;

    #[test]
    fn a_word_is_found_at_the_end_of_a_compound_and_behind_prefixes() {
        for (query, text) in [
            ("Kamera", "Die Videokamera steht im Lager."),
            ("Rechnung", "Alle Stromrechnungen liegen bei Oma."),
            ("Lampen", "Schreibtischlampe: Keller"),
            ("Wo ist die Videokamera?", "Die Kamera steht im Lager."),
            ("sleutel", "De fietssleutel hangt in de gang."),
            ("מצלמה", "שמרתי את התמונות במצלמות הישנות"),
            ("שולחן", "והשולחנות בחוץ"),
            ("והספר", "ספר חדש"),
        ] {
            assert!(Query::keywords(query).matches(text), "{query}");
        }
    }

    #[test]
    fn an_english_word_is_no_compound() {
        assert!(!Query::keywords("ration").matches("The configuration is in the vault."));
        assert!(!Query::keywords("Who is the landlord?").matches("The lord is away."));
    }
}
