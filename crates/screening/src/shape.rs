//! What a value looks like, whatever stands around it.

use crate::cue::{LABEL, cues_of};
use crate::words::is_other_script;

/// What shows a value to stand for a secret that is kept elsewhere.
const PLACEHOLDERS: &str = "your- your_ yourp yourk yourt yours example placeholder redacted changeme change-me change_me replace \
    xxxxx ... … *** dummy fake- fake_ sample _here -here ${ {{ $( ://";
/// With a number, these name an algorithm, a product or a requirement.
const TERMS: &str = "argon sha md pbkdf base aes utf oauth bcrypt scrypt scram rsa hmac ed varchar \
    min max fa bytes fido auth log fail office microsoft windows win ubuntu python node route keepass \
    password char chars character characters bit bits byte digit digits day days hour hours";
const SYMBOLS: [char; 9] = ['!', '@', '#', '$', '%', '^', '&', '*', '?'];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// Letters with symbols among them, as only a password has.
    Symbols,
    /// Generated, and long enough for a key.
    Random,
    /// The same after a word, as services write ids and short keys: `cus_…`.
    Prefixed,
    /// The same, but beginning as public keys and JSON do in Base64.
    Encoded,
    /// Generated, and shorter.
    Jumble,
    /// Keys have this shape, but so have hashes.
    Hex,
    /// The same, as long as a commit or a UUID.
    Commit,
    /// Groups of one length, as in a licence key.
    Groups,
    /// A word with digits, as people make passwords up.
    MadeUp,
    /// The same, as a form that wants a capital and digits gets it: `Harbour_2291`.
    Chosen,
    /// A word with digits, but spelled as hosts and variables are: `web-01`, `INC0042`.
    Name,
    Number,
    Year,
    /// Three or more words run together.
    Compound,
    Plain,
}

/// Nothing for what no secret looks like: a placeholder, a path, code, a term or a short word.
pub fn shape_of(value: &str) -> Option<Shape> {
    use Shape::*;
    let has = |class: fn(char) -> bool| value.contains(class);
    let begins = |openings: &str| openings.split(' ').any(|it| value.starts_with(it));
    if value.trim_end_matches('#').chars().all(char::is_numeric) {
        return Some(if value.len() == 4 && begins("19 20") { Year } else { Number });
    }
    // A key that is meant to be published, or an account on a blockchain.
    let is_base58 =
        matches!(value.len(), 43 | 44) && !value.contains(['0', 'O', 'I', 'l', '-', '_']);
    let is_public =
        begins("pk_ npub1 age1 bc1") && value.len() > 20 || begins("0x") && value.len() == 42;
    if value.len() < 6 || has(is_other_script) || is_placeholder(value) || is_public || is_base58 {
        return None;
    }
    let (has_digit, has_lower) = (has(char::is_numeric), has(char::is_lowercase));
    let is_mixed = has_lower && has(char::is_uppercase);
    let groups = || value.split('-').map(str::len);
    let is_even = has(|c| c == '-') && groups().all(|it| it >= 4 && Some(it) == groups().next());
    let is_hex = value.trim_start_matches("0x").chars().all(|c| c.is_ascii_hexdigit() || c == '-');
    let inside =
        value.trim_start_matches(['#', '@', '!', '^', '&']).trim_end_matches(['!', '%', '$']);
    let has_symbols = inside.contains(SYMBOLS) || value.ends_with('!') && has_digit && is_mixed;
    let has_prefix =
        value.trim_start_matches(|c: char| c.is_ascii_lowercase()).starts_with(['_', '-']);
    let is_short = value.split_once(['_', '-']).is_some_and(|(_, id)| id.len() < 32);
    let (count, is_coded) = (pieces(value).count(), has_digit && !is_mixed);
    Some(match () {
        () if is_coded
            && is_even
            && value.len() > 9
            && (word_share(value) < 50 || groups().count() > 4) =>
        {
            Groups
        }
        () if !has(char::is_alphabetic) => return None,
        () if is_coded && is_hex && matches!(value.len(), 36 | 40) => Commit,
        () if is_coded && is_hex => Hex,
        () if is_reference(value) => return None,
        () if has_symbols && (is_mixed || has_digit && !value.contains('@')) => Symbols,
        () if is_random(value) && begins("AAAA MII MIG MFk eyJ") => Encoded,
        () if is_random(value) && has_prefix && is_short && cues_of("", value) & LABEL == 0 => {
            Prefixed
        }
        () if is_random(value) => Random,
        () if is_term(value) => return None,
        () if is_mixed && value.len() >= 8 && count > 3 && is_unpronounceable(value) => Jumble,
        // In capitals it is a variable, a ticket or an error.
        () if is_coded && value.contains(['-', '_']) => return has_lower.then_some(Name),
        () if is_coded && !has_lower => Name,
        () if is_coded && value.contains('/') => return None,
        () if is_chosen(value) => Chosen,
        () if has_digit || has_symbols => MadeUp,
        () if count >= 3 && has_lower && !value.contains('_') => Compound,
        () if has_lower && !value.contains(['-', '_']) => Plain,
        () => return None,
    })
}

/// Products and devices have a capital and a number too, but a short one.
fn is_chosen(value: &str) -> bool {
    let mut pieces = pieces(value);
    let is_word = |it: &str| it.len() >= 4 && it.starts_with(char::is_uppercase);
    let digits = value.chars().filter(char::is_ascii_digit).count();
    pieces.next().is_some_and(is_word) && (digits >= 3 || digits == 2 && value.contains('_'))
}

/// Whether it has a long stretch that nobody could pronounce.
pub fn is_random(value: &str) -> bool {
    let is_long = |text: &str| text.len() >= 16 && text.contains(char::is_alphabetic);
    let is_generated = |text: &str| is_long(text) && text.is_ascii() && is_unpronounceable(text);
    let parts = || value.split(['-', '_', '.', '/', '+']);
    let is_jumbled = pieces(value).count() >= parts().count() + value.len() / 4;
    !is_placeholder(value) && (parts().any(is_generated) || is_jumbled && is_generated(value))
}

fn is_unpronounceable(text: &str) -> bool {
    word_share(text) < 55 || pieces(text).count() * 3 > text.len()
}

pub fn is_placeholder(value: &str) -> bool {
    let lower = value.to_ascii_lowercase();
    let is_variable = value.strip_prefix(['$', '%']).is_some_and(|name| {
        let is_hash = name.split('$').next().is_some_and(|id| id.len() < 3 || is_term(id));
        name.chars().all(|c| c.is_ascii_alphanumeric() || "_%/".contains(c))
            && (word_share(name) >= 50 || !name.contains(char::is_lowercase))
            || is_hash && name.matches('$').count() > 1
    });
    let is_counted = ["abcdef", "1234567890", "000000000"].iter().any(|run| lower.contains(run));
    let is_bracketed = value.starts_with(['<', '{', '[']);
    let says_so = PLACEHOLDERS.split(' ').any(|word| lower.contains(word));
    is_variable || is_bracketed || says_so || is_counted && value.len() >= 16
}

/// A path, a file or its lines, a host, a mail address, a member of an object or a package's version.
fn is_reference(value: &str) -> bool {
    let is_lines = |lines: &str| lines.split("-L").all(|line| line.parse::<u32>().is_ok());
    if let Some((file, _)) = value.rsplit_once("#L").filter(|(_, lines)| is_lines(lines)) {
        return is_reference(file);
    }
    let is_lower = |part: &str| part.chars().all(|c| c.is_ascii_lowercase());
    let ending = value.rsplit_once('.').map(|(_, ending)| ending);
    let is_plain = !value.contains(['!', '#', '$', '%', '^', '&', '*']);
    let is_versioned = value.rsplit_once(['@', '#']).is_some_and(|(name, version)| {
        !name.contains(char::is_uppercase)
            && (name.contains(['/', '-']) || version.contains('.'))
            && !version.contains(char::is_uppercase)
    });
    let is_dotted = value.contains(['.', '/'])
        && !value.contains('@')
        && (!value.starts_with(char::is_uppercase)
            || !value.contains(char::is_numeric)
            || value.contains('/'))
        && word_share(value) >= 50
        && !is_random(value);
    is_versioned
        || value.starts_with("//")
        || is_dotted && (is_plain || word_share(value) >= 75)
        || is_plain && ending.is_some_and(|it| (2..=5).contains(&it.len()) && is_lower(it))
}

/// `Argon2id`, `12-character`, `v2.1`
fn is_term(value: &str) -> bool {
    let lower = value.to_ascii_lowercase();
    let mut words = lower.split(|c: char| !c.is_ascii_alphabetic()).filter(|it| !it.is_empty());
    let first = words.next().unwrap_or_default();
    // After its number it is a measure, and before one a password that many choose.
    let is_weak_password = first == "password" && lower.starts_with(first);
    let is_version = first == "v" && lower.contains('.');
    is_version || !is_weak_password && first != lower && TERMS.split(' ').any(|term| term == first)
}

/// How much of its letters and digits, in percent, is in pieces that could be words.
fn word_share(value: &str) -> usize {
    let is_word = |piece: &&str| {
        let consonants = || piece.split(|c: char| !c.is_ascii() || "aeiouyAEIOUY".contains(c));
        let has_vowels = (consonants().count() - 1) * 6 >= piece.len();
        piece.len() >= 3 && has_vowels && consonants().all(|run| run.len() <= 4)
    };
    let in_words: usize = pieces(value).filter(is_word).map(str::len).sum();
    in_words * 100 / pieces(value).map(str::len).sum::<usize>().max(1)
}

/// The words and numbers of a name, however it joins them: `db`, `API`, `Key` and `2` in `db_APIKey2`.
pub fn pieces(name: &str) -> impl Iterator<Item = &str> {
    let is_joint = |c: char| c.is_ascii() && !c.is_ascii_alphanumeric();
    let mut rest = name;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(is_joint);
        let mut chars = rest.char_indices().peekable();
        let (_, mut previous) = chars.next()?;
        let mut end = rest.len();
        while let Some((at, c)) = chars.next() {
            let opens_a_word = c.is_uppercase()
                && (previous.is_lowercase()
                    || chars.peek().is_some_and(|(_, it)| it.is_lowercase()));
            if is_joint(c) || opens_a_word || c.is_numeric() != previous.is_numeric() {
                end = at;
                break;
            }
            previous = c;
        }
        let piece;
        (piece, rest) = rest.split_at(end);
        Some(piece)
    })
}
