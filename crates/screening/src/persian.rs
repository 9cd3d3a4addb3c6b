//! Passwords in Persian, which puts the verb after the value: «رمز عبور من … است».

use super::passwords::{first_value, is_code, is_made_up, is_stand_in};

const HALF_SPACE: char = '\u{200c}';
/// How many words after its name a value may come.
const REACH: usize = 6;

/// A name may go on, as in «رمزم» or «رمز عبور».
const NAMES: &[&str] = &["رمز", "رمزعبور", "پسورد", "پسوورد", "گذرواژه", "عبور"];
const POSSESSIVES: &[&str] = &["", "م", "ام", "ت", "ش", "اش", "مان", "مون", "تان", "تون", "ی"];
/// What may stand right before a value: "is", "equals", "I set".
const OPENERS: &[&str] = &["هست", "هستش", "اینه", "برابر", "میشه", "گذاشتم", "شد"];
/// The verbs that end a sentence which gives one.
const CLOSERS: &[&str] = &["است", "هست", "هستش", "بود", "باشد", "میباشد", "گذاشتم", "تغییر", "عوض"];
/// After these, a sentence tells where or how a password is kept, or is about another kind of «رمز».
const ASIDES: &[&str] = &[
    "در",
    "از",
    "با",
    "تو",
    "توی",
    "داخل",
    "روی",
    "برای",
    "مال",
    "مربوط",
    "مثل",
    "همان",
    "که",
    "و",
    "یا",
    "اگر",
    "باید",
    "ارز",
    "نگاری",
    "گذاری",
    "گشایی",
    "موفقیت",
];

pub fn has_persian_password(text: &str) -> bool {
    !text.is_ascii()
        && text.lines().filter(|line| NAMES.iter().any(|name| line.contains(name))).any(|line| {
            let words: Vec<&str> = line.split_whitespace().collect();
            (0..words.len())
                .any(|at| is_name(&words[..at], words[at]) && gives_value(line, &words[at..]))
        })
}

/// Whether a secret that this word completes is the word before it.
pub fn follows_its_value(word: &str) -> bool {
    CLOSERS.contains(&bare(word).as_str())
}

/// Without punctuation and half-spaces, and with Persian letters for their Arabic twins.
fn bare(word: &str) -> String {
    let letters = word.trim_matches(|c: char| !c.is_alphanumeric()).chars();
    let persian = |c| match c {
        'ي' => 'ی',
        'ك' => 'ک',
        _ => c,
    };
    letters.filter(|c| *c != HALF_SPACE).map(persian).collect()
}

fn is_name(before: &[&str], word: &str) -> bool {
    let word = bare(word);
    let is_spelled =
        |name: &&&str| word.strip_prefix(**name).is_some_and(|end| POSSESSIVES.contains(&end));
    match NAMES.iter().find(is_spelled) {
        Some(&"عبور") => before.last().is_some_and(|last| bare(last).starts_with("کلمه")),
        name => name.is_some(),
    }
}

/// `words` begin with the name.
fn gives_value(line: &str, words: &[&str]) -> bool {
    for at in 1..words.len().min(1 + REACH) {
        let (before, next) = (bare(words[at - 1]), words.get(at + 1).map(|word| bare(word)));
        let is_equals = before == "با" && words[..at].contains(&"برابر");
        if ASIDES.contains(&before.as_str()) && !is_equals
            || words[at - 1].ends_with(['.', '،', '؛', '؟', '!'])
        {
            return false;
        }
        // In Arabic, «رمز» is any code.
        let is_labelled = words[at - 1].ends_with([':', '='])
            && (!words[0].starts_with("رمز") || is_persian(line));
        let is_opened = is_labelled || is_equals || OPENERS.contains(&before.as_str());
        let is_closed = next.is_some_and(|next| {
            let is_change = matches!(next.as_str(), "تغییر" | "عوض");
            CLOSERS.contains(&next.as_str()) && is_change == (before == "به")
        });
        // Speech shortens «است» to one letter.
        let spoken = words[at].trim_end_matches('.').strip_suffix('ه');
        if spoken.is_some_and(is_password) || (is_opened || is_closed) && is_password(words[at]) {
            return true;
        }
    }
    false
}

fn is_persian(line: &str) -> bool {
    line.contains(['پ', 'چ', 'ژ', 'گ', 'ک', 'ی', HALF_SPACE]) || line.contains("عبور")
}

fn is_password(word: &str) -> bool {
    let (value, quote) = first_value(word.trim_end_matches(['،', '؛', '؟']));
    let is_number = value.chars().count() >= 6 && value.chars().all(char::is_numeric);
    let is_error_code = value.split_once('-').is_some_and(|(kind, number)| {
        kind.bytes().all(|b| b.is_ascii_uppercase()) && number.bytes().all(|b| b.is_ascii_digit())
    });
    let is_literal = !is_stand_in(value) && (quote.is_some() || !is_code(value));
    is_number || value.is_ascii() && is_literal && is_made_up(value) && !is_error_code
}
