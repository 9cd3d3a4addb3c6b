//! Splits text into words, and evens out the ways in which one word can be written.

use caseless::Caseless;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

const HALF_SPACE: char = '\u{200c}';
const NAMESAKES: [&str; 4] = ["IT", "US", "WHO", "علي"];

#[derive(Debug, PartialEq)]
pub(crate) struct Word {
    /// Folded. In a script without spaces, one character.
    pub text: String,
    /// What it is made of, if that is several things: `useAuthToken`, `oauth2`.
    pub parts: Vec<String>,
    /// Whether it goes on from the word before, as in `snake_case`, a path, or unspaced text.
    pub is_joined: bool,
    /// Whether it is a name that folds to a filler word: the `IT` department, or Ali.
    is_namesake: bool,
    is_plural_acronym: bool,
    /// Whether it has one capital and small letters, though no sentence starts with it.
    pub is_capitalised: bool,
}

impl Word {
    /// The `pdf` of `PDFs`. The stemmer leaves an ending on a word with so few vowels.
    pub fn singular_acronym(&self) -> Option<&str> {
        self.text.strip_suffix('s').filter(|_| self.is_plural_acronym)
    }

    /// The term that tells a namesake from its filler word.
    pub fn namesake_term(&self) -> Option<String> {
        self.is_namesake.then(|| format!("+{}", self.text))
    }

    pub fn is_unspaced(&self) -> bool {
        self.text.starts_with(is_unspaced)
    }
}

pub(crate) fn words(text: &str) -> Vec<Word> {
    let characters: Vec<char> = evened(text);
    let mut words: Vec<Word> = Vec::new();
    let mut rest = characters.as_slice();
    while let Some(start) = rest.iter().position(|c| c.is_alphanumeric() || is_unspaced(*c)) {
        let (gap, from_word) = rest.split_at(start);
        let (written, after) = from_word.split_at(word_length(from_word));
        let is_joined = words.last().is_some_and(|last| match is_unspaced(written[0]) {
            true => last.is_unspaced() && gap.is_empty(),
            false => !last.is_unspaced() && gap.len() <= 3 && gap.iter().all(is_connector),
        });
        let is_namesake = NAMESAKES.iter().any(|name| name.chars().eq(written.iter().copied()));
        let is_plural_acronym = matches!(written, [capitals @ .., 's']
            if capitals.len() > 1 && capitals.iter().all(char::is_ascii_uppercase));
        let opens_a_sentence = words.is_empty() || gap.iter().any(|c| ".!?:\n".contains(*c));
        let is_capitalised = !opens_a_sentence
            && matches!(written, [first, second, ..] if first.is_uppercase() && second.is_lowercase());
        let (text, parts) = (folded(written), parts(written));
        words.push(Word { text, parts, is_joined, is_namesake, is_plural_acronym, is_capitalised });
        rest = after;
    }
    words
}

/// The folded words of a text, with a name such as `date-fns` as one.
pub fn plain_words(text: &str) -> Vec<String> {
    let words = words(text);
    words.chunk_by(|_, next| next.is_joined && !next.is_unspaced()).map(whole).collect()
}

/// The runs of words that are written as one.
pub(crate) fn runs(words: &[Word]) -> impl Iterator<Item = &[Word]> {
    words.chunk_by(|_, next| next.is_joined)
}

/// A run without its connectors, so that `e-mail` is `email` and `auth_token` is `authToken`.
pub(crate) fn whole(run: &[Word]) -> String {
    run.iter().map(|word| word.text.as_str()).collect()
}

fn word_length(text: &[char]) -> usize {
    if is_unspaced(text[0]) {
        return 1;
    }
    let is_inside = |at: usize| match text[at] {
        '.' => text[at - 1].is_ascii_digit() && text.get(at + 1).is_some_and(char::is_ascii_digit),
        // Or "won't" would be a form of "win".
        '\'' => matches!(text[at - 1..], ['n' | 'N', _, 't' | 'T', ..]),
        c => (c.is_alphanumeric() || is_combining_mark(c)) && !is_unspaced(c),
    };
    let length = (1..text.len()).find(|at| !is_inside(*at)).unwrap_or(text.len());
    let sign = match text[length..] {
        ['+', '+', ..] if text[length - 1].is_ascii_alphabetic() => 2,
        ['#', ..] if length == 1 && text[0].is_ascii_alphabetic() => 1,
        _ => 0,
    };
    length + sign
}

fn is_connector(c: &char) -> bool {
    matches!(*c, '_' | '-' | '.' | '/' | '\\' | ':' | '@' | ',' | HALF_SPACE)
}

fn parts(word: &[char]) -> Vec<String> {
    if word.first().is_some_and(char::is_ascii_alphabetic)
        && word[1..].iter().all(char::is_ascii_lowercase)
    {
        return Vec::new();
    }
    let starts_a_part = |at: &usize| {
        let (before, c) = (word[at - 1], word[*at]);
        // "HTTPServer" has two parts, and "URLs" one.
        let opens_a_word = || word[at + 1..].iter().take_while(|c| c.is_lowercase()).count() > 1;
        before.is_alphabetic() && c.is_ascii_digit()
            || before.is_ascii_digit() && c.is_alphabetic()
            || c.is_uppercase()
                && (before.is_lowercase() || before.is_uppercase() && opens_a_word())
    };
    let mut ends: Vec<usize> = (1..word.len()).filter(starts_a_part).collect();
    ends.extend((!ends.is_empty()).then_some(word.len()));
    let starts = [0].into_iter().chain(ends.iter().copied());
    let pieces = starts.zip(&ends).map(|(start, end)| &word[start..*end]);
    // The single characters of `k8s` or of a hash would match anything.
    pieces.filter(|piece| piece.len() > 1).map(folded).collect()
}

fn folded(word: &[char]) -> String {
    let letters = word.iter().copied().filter(|c| *c != '\'');
    match word.iter().all(char::is_ascii) {
        true => letters.map(|c| c.to_ascii_lowercase()).collect(),
        false => letters.map(|c| if c == 'ى' { 'ي' } else { c }).default_case_fold().collect(),
    }
}

/// The text in one spelling: Western digits, no accents or vowel marks, and one form of each letter
/// that keyboards disagree on. Case and alef maqsura stay, as they tell names from other words.
pub fn evened<Text: FromIterator<char>>(text: &str) -> Text {
    match text.is_ascii() {
        true => text.chars().collect(),
        false => text.nfkd().filter_map(plain).nfc().collect(),
    }
}

/// Drops what writers of the same word often leave out, and picks one of the letters and digits
/// that keyboards disagree on. Decomposition has already taken the hamza off its seat.
fn plain(c: char) -> Option<char> {
    let digit = |zero: char| char::from_digit(c as u32 - zero as u32, 10);
    match c {
        '\u{300}'..='\u{36f}' | '\u{5b0}'..='\u{5bd}' | '\u{5c1}' | '\u{5c2}' => None,
        '\u{621}' | '\u{640}' | '\u{64b}'..='\u{65f}' | '\u{670}' | '\u{6d6}'..='\u{6ed}' => None,
        '\u{ad}' | '\u{200d}'..='\u{200f}' | '\u{61c}' | '\u{fe00}'..='\u{fe0f}' => None,
        '٠'..='٩' => digit('٠'),
        '۰'..='۹' => digit('۰'),
        '०'..='९' => digit('०'),
        'ٱ' => Some('ا'),
        'ی' | 'ے' => Some('ي'),
        'ک' | 'ڪ' => Some('ك'),
        'ة' | 'ە' | 'ہ' | 'ھ' => Some('ه'),
        '٫' => Some('.'),
        '٬' => Some(','),
        '’' => Some('\''),
        'ø' | 'Ø' => Some('o'),
        'ł' | 'Ł' => Some('l'),
        'đ' | 'Đ' => Some('d'),
        'ı' => Some('i'),
        _ => Some(c),
    }
}

pub(crate) fn is_arabic_script(word: &str) -> bool {
    word.starts_with(|c| ('\u{600}'..='\u{6ff}').contains(&c))
}

pub(crate) fn is_hiragana(word: &str) -> bool {
    word.starts_with(|c| ('\u{3041}'..='\u{309f}').contains(&c))
}

/// Han, kana and the scripts of South-East Asia. Korean has spaces, but joins its particles on.
pub(crate) fn is_unspaced(c: char) -> bool {
    matches!(c,
        '\u{e01}'..='\u{eff}' | '\u{1000}'..='\u{1049}' | '\u{1780}'..='\u{17d3}' | '\u{3005}'
        | '\u{3041}'..='\u{30fa}' | '\u{30fc}' | '\u{3400}'..='\u{9fff}' | '\u{ac00}'..='\u{d7a3}'
        | '\u{20000}'..='\u{323af}')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(text: &str) -> Vec<String> {
        words(text).into_iter().map(|word| word.text).collect()
    }

    #[test]
    fn spellings_of_one_word_are_the_same() {
        for (one, other) in [
            ("Zoë’s CAFÉ, Straße, İzmir, Łódź", "zoe's cafe strasse izmir lodz"),
            ("ＡＰＩ ｶﾀｶﾅ", "api カタカナ"),
            ("الإجاباتِ المُوجَـــزَةَ", "الاجابات الموجزه"),
            ("کتاب تاریخی ۴۰۷ ٣٫٥", "كتاب تاريخي 407 3.5"),
        ] {
            assert_eq!(texts(one), texts(other));
        }
    }

    #[test]
    fn punctuation_separates_unless_it_is_part_of_a_name() {
        assert_eq!(texts("\"npm\"; DROP--(x*)"), ["npm", "drop", "x"]);
        assert_eq!(texts("C++, C# and v0.1.3. Won't"), ["c++", "c#", "and", "v0.1.3", "wont"]);
    }

    #[test]
    fn identifiers_have_parts() {
        let parts = |word| words(word).remove(0).parts;
        assert_eq!(parts("useAuthToken"), ["use", "auth", "token"]);
        assert_eq!(parts("HTTPServer"), ["http", "server"]);
        assert_eq!(parts("v0.1.3"), ["0.1.3"]);
        assert!(parts("URLs").is_empty() && parts("k8s").is_empty());
    }
}
