//! Secrets of no fixed shape, known by the name that they are given: `DB_PASSWORD=…`, or
//! "my password is …".

use super::tokens::looks_random;

/// How far after a name its value may start and end. This keeps the scan linear.
const REACH: usize = 400;
const PASSWORD_NAMES: &[&str] = &[
    "password",
    "passwd",
    "passphrase",
    "passcode",
    "passwort",
    "kennwort",
    "mot de passe",
    "contraseña",
    "senha",
    "пароль",
    "密码",
    "密碼",
    "パスワード",
    "비밀번호",
    "رمز عبور",
    "كلمة المرور",
    "كلمة السر",
];
/// These count only as a whole word or the last part of a name, unlike in `bypass`.
const SHORT_PASSWORD_NAMES: &[&str] = &["pass", "pwd", "pw"];
const KEY_NAMES: &[&str] =
    &["secret", "token", "apikey", "credential", "credentials", "sessionid", "sessid", "密钥"];
/// What makes a `key` a secret one, unlike a primary key or a cache key.
const KEY_KINDS: &[&str] = &[
    "api",
    "access",
    "secret",
    "private",
    "auth",
    "signing",
    "encryption",
    "license",
    "licence",
    "master",
    "account",
    "service",
    "admin",
    "app",
    "subscription",
];
const VERBS: &[&str] = &["is", "was", "to", "be", "ist", "lautet", "est", "es", "é", "هي", "هو"];
const FILLERS: &[&str] = &["now", "still", "currently", "always", "just", "set", "changed"];
const PREPOSITIONS: &[&str] = &["for", "of", "on", "to", "at", "in", "في", "الخاصة"];
/// Words that show a value to be a stand-in.
const STAND_INS: &[&str] = &[
    "your",
    "example",
    "placeholder",
    "redacted",
    "changeme",
    "change-me",
    "change_me",
    "xxx",
    "...",
    "…",
    "***",
    "dummy",
    "fake",
    "sample",
    "_here",
    "-here",
];
/// Values that describe a password, or are the default that every manual shows.
const NOT_PASSWORDS: &[&str] = &[
    "password",
    "pass",
    "passwd",
    "pwd",
    "secret",
    "string",
    "mypassword",
    "postgres",
    "root",
    "admin",
    "test",
    "guest",
    "user",
    "token",
    "true",
    "false",
    "null",
    "none",
    "undefined",
    "required",
    "optional",
    "hidden",
    "value",
    "empty",
];
/// Words that show a quoted phrase to be a label, a message or a pointer, and no passphrase.
const MESSAGE_WORDS: &str = "must should cannot enter type choose confirm repeat required invalid \
    incorrect wrong missing please character characters least match forgot forgotten reset change \
    changed expired short weak show hide see ask stored kept saved same vault keychain manager";
/// What people say of their passwords.
const REMARKS: &str = "strong secure insecure private random unique simple complex correct unknown";
const REMARK_ENDINGS: &[&str] =
    &["ed", "ing", "ble", "ent", "ial", "ary", "ory", "ic", "thy", "where"];
/// Each opening mark, and its closing one.
pub const QUOTES: [(char, char); 7] =
    [('"', '"'), ('\'', '\''), ('`', '`'), ('“', '”'), ('‘', '’'), ('«', '»'), ('「', '」')];
/// With a number, these name an algorithm, tool or requirement.
const TECHNICAL_TERMS: &[&str] = &[
    "argon", "sha", "md", "pbkdf", "base", "aes", "utf", "oauth", "bcrypt", "scram", "rsa", "hmac",
    "varchar", "min", "max", "bytes",
];

#[derive(Clone, Copy, PartialEq)]
enum Name {
    Password,
    /// A password's name that is also an ordinary word.
    Pass,
    Key,
    Pin,
}

/// How firmly the text ties the value to the name.
#[derive(Clone, Copy, PartialEq)]
enum Tie {
    /// `NAME=value`
    Variable,
    /// `name: value`, `name = value` or "name is value"
    Statement,
    /// `name value`
    Adjacent,
}

pub fn find_named_secret(text: &str) -> Option<&'static str> {
    let lower = text.to_ascii_lowercase();
    let families = [
        (Name::Password, PASSWORD_NAMES),
        (Name::Pass, SHORT_PASSWORD_NAMES),
        (Name::Key, KEY_NAMES),
        (Name::Key, &["key"][..]),
        (Name::Pin, &["pin", "pin code"][..]),
    ];
    for (name, spellings) in families {
        for (at, spelling) in spellings.iter().flat_map(|it| lower.match_indices(it)) {
            let (before, after) = (&lower[..at], &text[at + spelling.len()..]);
            let after = &after[..after.floor_char_boundary(REACH)];
            let is_name = match name {
                // In lower case it is mostly the verb, as in "pin to 2024".
                Name::Pin if spelling == "pin" && !text[at..].starts_with("PIN") => {
                    before.ends_with("my ")
                }
                Name::Pass | Name::Pin => !before.ends_with(|c: char| c.is_ascii_alphabetic()),
                // After the name of the password manager, quoted words name an item in it.
                Name::Password if before.ends_with('1') => {
                    let mut words = after.split([' ', '=', ':']).take(4);
                    words.any(|word| is_made_up(first_value(word).0))
                }
                _ if spelling == "key" => is_secret_key(before, &text[at..]),
                _ => true,
            };
            let rest = after.lines().next().unwrap_or_default();
            let is_variable =
                before.ends_with('_') && spelling != "pass" && rest.starts_with("=\"");
            let name = if name == Name::Pass && is_variable { Name::Password } else { name };
            let is_own = || name == Name::Password && is_plain_word_of_ones_own(before, rest);
            if is_name && (gives_value(name, rest) || fills_element(name, rest) || is_own()) {
                return Some(match name {
                    Name::Password | Name::Pass => "a password",
                    Name::Key => "a key or token",
                    Name::Pin => "a PIN",
                });
            }
        }
    }
    None
}

fn is_secret_key(before: &str, from_name: &str) -> bool {
    let kind = before.trim_end_matches(['_', '-', ' ']);
    let is_variable = before.ends_with('_') && from_name.starts_with("KEY");
    KEY_KINDS.iter().any(|it| kind.ends_with(it))
        || (is_variable && !["public", "publishable", "cache"].iter().any(|it| kind.ends_with(it)))
}

/// Whether `rest`, which follows a name, gives it a literal value.
fn gives_value(name: Name, rest: &str) -> bool {
    let rest = rest.trim_start_matches(['"', '\'', '`', '*', ']']);
    if let Some(value) = rest.strip_prefix('=').filter(|value| !value.starts_with(['=', '>', ' ']))
    {
        return is_secret_value(name, value, Tie::Variable);
    }
    let signs = [":=", "=>", ":", "：", "= ", "是", "为", "為", "は", "는"];
    if let Some(value) = signs.iter().find_map(|sign| rest.trim_start().strip_prefix(sign)) {
        let value = value.strip_prefix("** ").unwrap_or(value);
        return is_secret_value(
            name,
            value.trim_start_matches([' ', '\t', ':', '：']),
            Tie::Statement,
        );
    }
    rest.starts_with(' ') && prose_gives_value(name, rest.trim_start())
}

/// `<password>X</password>`
fn fills_element(name: Name, rest: &str) -> bool {
    let inside = rest.strip_prefix('>').and_then(|rest| rest.split_once("</"));
    inside.is_some_and(|(value, _)| is_secret_value(name, value, Tie::Variable))
}

/// "My Netflix password is bluebanana." Of any other password, a plain word is more likely a remark.
fn is_plain_word_of_ones_own(before: &str, rest: &str) -> bool {
    let Some(said) = rest.strip_prefix(" is ") else { return false };
    let (word, _) = first_value(said);
    let ends_sentence = said
        .strip_prefix(word)
        .is_some_and(|after| after.trim().is_empty() || after.starts_with(['.', ',', ';']));
    let lower = word.to_ascii_lowercase();
    let is_remark = is_message_word(&lower)
        || REMARK_ENDINGS.iter().any(|ending| lower.ends_with(ending))
        || REMARKS.split(' ').any(|remark| remark == lower);
    let opening = &before[before.floor_char_boundary(before.len().saturating_sub(REACH))..];
    opening.split_whitespace().rev().take(3).any(|word| word == "my")
        && ends_sentence
        && word.len() >= 6
        && word.bytes().all(|byte| byte.is_ascii_alphabetic())
        && !(is_remark || is_stand_in(word))
}

/// "… is X", "… for the staging database is now X", or just "… X".
fn prose_gives_value(name: Name, mut rest: &str) -> bool {
    if name != Name::Pass && is_secret_value(name, rest, Tie::Adjacent) {
        return true;
    }
    let mut in_aside = false;
    let mut after_verb = false;
    for _ in 0..9 {
        let Some((word, after)) = rest.split_once(' ') else { break };
        rest = after.trim_start();
        let bare = word.trim_end_matches(':');
        let is_verb = VERBS.contains(&bare) || (in_aside && (word.ends_with(':') || word == "="));
        after_verb = is_verb || (after_verb && FILLERS.contains(&bare));
        // Arabic writes "for" onto the next word.
        in_aside |= PREPOSITIONS.contains(&bare) || bare.starts_with('ل');
        if after_verb && name != Name::Pass && is_secret_value(name, rest, Tie::Statement) {
            return true;
        }
        let goes_on = after_verb || in_aside || FILLERS.contains(&bare);
        if !goes_on
            || word.ends_with(['.', ',', ';'])
            || (is_verb && bare != "to" && !starts_with_filler(rest))
        {
            break;
        }
    }
    false
}

fn starts_with_filler(text: &str) -> bool {
    text.split(' ').next().is_some_and(|word| FILLERS.contains(&word))
}

/// Whether `text` opens with a literal secret.
fn is_secret_value(name: Name, text: &str, tie: Tie) -> bool {
    let (value, quote) = first_value(text);
    if is_stand_in(value) || (quote.is_none() && is_code(value)) {
        return false;
    }
    let is_one_word = !value.contains(' ');
    match name {
        Name::Pin => {
            tie != Tie::Adjacent
                && (4..=8).contains(&value.len())
                && value.bytes().all(|byte| byte.is_ascii_digit())
        }
        Name::Key if tie == Tie::Adjacent => value.len() >= 24 && is_key(value) && !is_id(value),
        Name::Key if tie == Tie::Variable => is_key(value) || is_made_up(value) && value.len() >= 8,
        Name::Key => is_key(value),
        Name::Password | Name::Pass => {
            let is_string = matches!(quote, Some('"' | '\'' | '“')) && tie != Tie::Adjacent;
            let is_plain_literal = (tie == Tie::Variable || is_string)
                && name == Name::Password
                && value.len() >= 6
                && !value.to_ascii_lowercase().contains("password")
                && (is_string || !value.contains('_') && !value.contains(char::is_uppercase))
                && (is_one_word || value.chars().all(|c| c.is_ascii_lowercase() || c == ' '));
            let is_number = tie != Tie::Adjacent
                && value.len() >= 6
                && value.bytes().all(|byte| byte.is_ascii_digit());
            let is_phrase = name == Name::Password
                && quote.is_some_and(|mark| mark != '`')
                && is_passphrase(value, tie);
            is_plain_literal || is_phrase || is_number || (is_one_word && is_made_up(value))
        }
    }
}

/// Several quoted words. Two alone are as likely to be a label.
fn is_passphrase(value: &str, tie: Tie) -> bool {
    let lower = value.to_ascii_lowercase();
    let fewest = if tie == Tie::Variable { 2 } else { 3 };
    value.is_ascii()
        && value.split_whitespace().count() >= fewest
        && !value.starts_with([' ', ',', ':', ')'])
        && !lower.split(|c: char| !c.is_ascii_alphabetic()).any(is_message_word)
        && !PASSWORD_NAMES.iter().any(|name| lower.contains(name))
}

fn is_message_word(word: &str) -> bool {
    MESSAGE_WORDS.split(' ').any(|known| known == word)
}

/// The quoted text or the word that opens `text`, and its quote mark.
pub fn first_value(text: &str) -> (&str, Option<char>) {
    for (open, close) in QUOTES {
        if let Some((value, _)) = text.strip_prefix(open).and_then(|rest| rest.split_once(close)) {
            return (value, Some(open));
        }
    }
    let ends_word = |c: char| c.is_whitespace() || "\"'`,;".contains(c) || c >= '\u{2000}';
    let word = text.trim_start_matches("**").split(ends_word).next().unwrap_or_default();
    (word.trim_end_matches(['.', ':', ')', '}', '?', '*', '\\']), None)
}

/// Whether the value stands for a secret that is kept elsewhere.
pub fn is_stand_in(value: &str) -> bool {
    let lower = value.to_ascii_lowercase();
    let is_upper_name = |name: &str| {
        name.starts_with(|c: char| c.is_ascii_uppercase())
            && name.chars().all(|c| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '_')
    };
    let is_variable = value.strip_prefix('$').is_some_and(|name| {
        let is_lower_name = name.chars().all(|c| c.is_ascii_alphabetic() || "_:".contains(c));
        name.starts_with(['{', '(']) || is_lower_name || is_upper_name(name)
    });
    value.is_empty()
        || is_variable
        || value.starts_with(['<', '{', '[', '(', '/', '~', '\\'])
        || ["./", "../", "%(", "%s", "#{", "!vault", "env:"].iter().any(|it| lower.starts_with(it))
        || (value.starts_with('%') && value.ends_with('%'))
        || ["://", "${", "{{"].iter().any(|mark| value.contains(mark))
        || (is_upper_name(value) && (value.contains('_') || !value.contains(char::is_numeric)))
        || NOT_PASSWORDS.contains(&lower.as_str())
        || STAND_INS.iter().any(|word| lower.contains(word))
}

/// A call, a member, a type or a path.
pub fn is_code(value: &str) -> bool {
    let name = value.split(['(', '[', '<']).next().unwrap_or_default();
    let is_name = name.chars().all(|c| c.is_ascii_alphanumeric() || "_.:/?!&-".contains(c));
    let has_parts = name.len() < value.len() || name.contains(['.', '/']) || name.contains("::");
    is_name && has_parts && !(name.len() >= 24 && looks_random(name))
}

/// Letters with digits or symbols among them, as in no word or term.
pub fn is_made_up(value: &str) -> bool {
    let lower = value.to_ascii_lowercase();
    let is_term = TECHNICAL_TERMS.iter().filter_map(|term| lower.strip_prefix(term)).any(|rest| {
        rest.trim_start_matches(['-', '=']).starts_with(|c: char| c.is_ascii_digit() || c == 's')
            && !rest.contains(['!', '@', '#', '$'])
    });
    // `1Password`, `12-character`, `256-bit`, `16+chars`
    let after_number = lower.trim_start_matches(|c: char| c.is_ascii_digit() || "-+".contains(c));
    let is_measure = ["password", "char", "bit", "byte", "digit", "day", "word", "hour", "min"]
        .iter()
        .any(|unit| after_number.len() < lower.len() && after_number.starts_with(unit));
    let has_symbol = value.trim_end_matches('!').contains(['!', '@', '#', '$', '%', '^', '&', '*']);
    value.len() >= 6
        && value.contains(char::is_alphabetic)
        && (value.contains(|c: char| c.is_ascii_digit()) || has_symbol)
        && !(is_term || is_measure || is_file_or_address(&lower))
}

fn is_file_or_address(value: &str) -> bool {
    value.rsplit_once('.').is_some_and(|(_, ending)| {
        (2..=5).contains(&ending.len()) && ending.bytes().all(|byte| byte.is_ascii_lowercase())
    })
}

fn is_key(value: &str) -> bool {
    let is_publishable = value.starts_with("pk_");
    value.len() >= 12
        && value.bytes().all(|byte| byte.is_ascii_graphic())
        && !is_publishable
        && !is_type_name(value)
        && !is_file_or_address(value)
        && (looks_random(value) || is_uuid(value))
}

/// Capitalised words run together, like `OAuth2AccessToken`.
fn is_type_name(value: &str) -> bool {
    let runs = value.split(|c: char| !c.is_ascii_lowercase()).map(str::len);
    let in_words: usize = runs.filter(|len| (3..=12).contains(len)).sum();
    value.contains(char::is_uppercase)
        && value.matches(char::is_numeric).count() <= 2
        && in_words * 3 >= value.len() * 2
}

/// A commit or a UUID, which prose puts next to any word.
fn is_id(value: &str) -> bool {
    is_uuid(value) || (value.len() == 40 && value.bytes().all(|byte| byte.is_ascii_hexdigit()))
}

fn is_uuid(value: &str) -> bool {
    value.split('-').map(str::len).eq([8, 4, 4, 4, 12])
}
