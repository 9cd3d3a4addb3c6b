//! Secrets whose own form gives them away.

use bip39::Language;
use data_encoding::BASE64_NOPAD;

use crate::cue::{PASS, PASSWORD, REMARK, TOKEN, cues_of};
use crate::secrets::{Found, Secret};
use crate::shape::{Shape, is_placeholder, is_random, shape_of};
use crate::words::{Word, Words};

/// How issuers begin their tokens. One that is missing here is still found by its label or length.
const PREFIXES: &str = "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- gldt- glrt- glptt- glcbt- gloas- \
    sk- sk_ rk_live_ rk_test_ whsec_ AIza GOCSPX- ya29. xoxa- xoxb- xoxc- xoxe- xoxp- xoxr- xoxs- \
    xapp- npm_ pypi-Ag hf_ rubygems_ dckr_pat_ dop_v1_ doo_v1_ dor_v1_ SG. shpat_ shpss_ shpca_ \
    shppa_ gsk_ xai- pplx- r8_ lin_api_ ntn_ ATATT3 dapi sbp_ sb_secret_ sntrys_ sntryu_ glsa_ glc_ \
    PMAK- pul- key- nsec1 xprv hvs. hvb. tskey- AGE-SECRET-KEY-1";
/// In bytes, of a token or an address.
const LONGEST: usize = 2048;
const WORDS_OF_A_PHRASE: usize = 12;

/// The opening line alone is only talk about keys.
pub fn private_keys(text: &str) -> impl Iterator<Item = Found> {
    let openings = ["PRIVATE KEY-----", "PRIVATE KEY BLOCK-----", "Private-Lines:"];
    let mut openings = Vec::from_iter(openings.iter().flat_map(|it| text.match_indices(it)));
    openings.sort_unstable();
    let mut done = 0;
    openings.into_iter().filter_map(move |(at, opening)| {
        let (before, rest) = (&text[..at], &text[at + opening.len()..]);
        let line = &before[before.ceil_char_boundary(at.saturating_sub(30))..];
        let head = &rest[..rest.floor_char_boundary(300)];
        let mut runs = head.split(|c: char| !c.is_ascii_alphanumeric() && !"+/".contains(c));
        if at < done || line.contains("-----END") || !runs.any(is_random) {
            return None;
        }
        done = rest.find(opening).map_or(text.len(), |end| at + end + 2 * opening.len());
        let start = line.rfind("-----BEGIN").map_or(at, |start| at - line.len() + start);
        Some((Secret::PrivateKey, start..done))
    })
}

pub fn issued_tokens(text: &str) -> impl Iterator<Item = Found> {
    let (bytes, prefixes) = (text.as_bytes(), Vec::from_iter(PREFIXES.split(' ')));
    let mut done = 0;
    (0..bytes.len()).filter_map(move |at| {
        let opens_a_word =
            at == 0 || !bytes[at - 1].is_ascii_alphanumeric() || is_escape(&bytes[..at]);
        // Nearly every word ends here: no token is this short.
        let is_long =
            || bytes.get(at..at + 20).is_some_and(|it| it.iter().all(u8::is_ascii_graphic));
        if at < done || !bytes[at].is_ascii_alphanumeric() || !opens_a_word || !is_long() {
            return None;
        }
        let length = token_length(&text[at..], &prefixes)?;
        done = at + length;
        Some((Secret::Token, at..done))
    })
}

/// `\n` in pasted JSON and `%20` in an address end in a letter or digit.
fn is_escape(before: &[u8]) -> bool {
    matches!(
        before,
        [.., b'\\', b'n' | b'r' | b't'] | [.., b'%', _, _] | [.., b'\\', b'u', _, _, _, _]
    )
}

fn token_length(text: &str, prefixes: &[&str]) -> Option<usize> {
    let run = |text: &str, marks: &[u8]| {
        let is_body = |byte: &u8| byte.is_ascii_alphanumeric() || marks.contains(byte);
        text[..text.bytes().take(LONGEST).take_while(is_body).count()].trim_end_matches('.').len()
    };
    let is_generated =
        |body: &str| is_random(&body[..run(&body[..body.floor_char_boundary(100)], b"-_.")]);
    let issued = prefixes.iter().find_map(|prefix| text.strip_prefix(prefix));
    let is_aws = (text.starts_with("AKIA") || text.starts_with("ASIA")) && run(text, b"") == 20;
    let is_jwt = text.starts_with("eyJ") && text[run(text, b"-_")..].starts_with(".ey");
    let bot = text.trim_start_matches("bot");
    let after_bot = bot.trim_start_matches(|c: char| c.is_ascii_digit());
    if bot.len() - after_bot.len() >= 8 && after_bot.strip_prefix(":AA").is_some_and(is_generated) {
        return Some(run(text, b"-_:"));
    }
    let is_token = issued.is_some_and(is_generated)
        || is_aws && !is_placeholder(&text[..20])
        || is_jwt && is_generated(text);
    is_token.then(|| run(text, b"-_."))
}

/// A login before a host, and the last part of a webhook's address, which is all it takes to post.
pub fn url_credentials(text: &str) -> impl Iterator<Item = Found> {
    text.match_indices("://").filter_map(|(at, mark)| {
        let start = at + mark.len();
        let rest = &text[start..text.floor_char_boundary(start + LONGEST)];
        let url = rest.split(|c: char| c.is_whitespace() || "\"`".contains(c)).next()?;
        let url = url.split("://").next()?;
        if let Some((login, _)) = url.rsplit_once('@') {
            let (name, password) = login.split_once(':').unwrap_or((login, ""));
            let is_port = password.split_once('/').is_some_and(|(it, _)| it.parse::<u16>().is_ok());
            if !name.contains('/') && !is_port {
                let end = start + login.len();
                if name.len() >= 20 && is_random(name) {
                    return Some((Secret::UrlPassword, start..end));
                } else if is_password_of(name, password) {
                    return Some((Secret::UrlPassword, end - password.len()..end));
                }
            }
        }
        let (place, last) = url.trim_end_matches(['.', ',', ')', '/', '\'']).rsplit_once('/')?;
        let is_webhook = ["hooks.", "/webhook", "/hooks"].iter().any(|it| place.contains(it));
        let at = start + place.len() + 1;
        (is_webhook
            && last.len() >= 20
            && (is_random(last)
                || last.contains(char::is_numeric) && !last.contains(['-', '_', '.'])))
        .then(|| (Secret::Token, at..at + last.len()))
    })
}

/// The same without a scheme, as database drivers take it: `name:password@host`, or with a slash.
pub fn bare_logins(text: &str) -> impl Iterator<Item = Found> {
    text.match_indices('@').filter_map(|(at, _)| {
        let before = &text[text.ceil_char_boundary(at.saturating_sub(100))..at];
        let login = before.rsplit(|c: char| c.is_whitespace() || "\"'`=".contains(c)).next()?;
        let (name, password) = login.split_once([':', '/'])?;
        let is_made_up = matches!(
            shape_of(password)?,
            Shape::Symbols | Shape::Random | Shape::Jumble | Shape::Chosen
        );
        let is_login = name.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c))
            && !password.contains([':', '/'])
            && !text[at..].starts_with("@sha");
        (is_made_up && is_login).then(|| (Secret::UrlPassword, at - password.len()..at))
    })
}

/// One that repeats the name is a local default, and one that says "password" describes itself.
pub fn is_password_of(name: &str, password: &str) -> bool {
    let is_variable = password.chars().all(|c| c.is_ascii_uppercase() || c == '_');
    let describes_itself = !matches!(
        shape_of(password),
        Some(Shape::Symbols | Shape::Random | Shape::MadeUp | Shape::Chosen)
    ) && cues_of("", password) & (PASSWORD | PASS | TOKEN | REMARK) != 0;
    password.len() >= 3
        && password != name
        && !(is_variable || describes_itself || is_placeholder(password) || password == "xxx")
}

/// HTTP's Basic scheme: `name:password` in Base64.
pub fn basic_logins(words: &Words) -> impl Iterator<Item = Found> {
    let named = words.windows(2).filter(|pair| pair[0].text.eq_ignore_ascii_case("basic"));
    let logins = named.map(|pair| &pair[1]).filter(|word| is_encoded_login(word.text));
    logins.map(|word| (Secret::Token, word.start..word.end()))
}

fn is_encoded_login(text: &str) -> bool {
    let decoded = BASE64_NOPAD.decode(text.as_bytes()).unwrap_or_default();
    let login = str::from_utf8(&decoded).ok().filter(|it| it.chars().all(|c| c.is_ascii_graphic()));
    login
        .and_then(|it| it.split_once(':'))
        .is_some_and(|(name, password)| is_password_of(name, password))
}

/// Wallets, and Vouchsafe itself, write a key as words from BIP-39's list, which has none of the
/// small words that hold a sentence together.
pub fn recovery_phrases(words: &Words) -> Vec<Found> {
    let is_short = |word: &Word| word.text.len() <= 8 && word.text.is_ascii();
    let runs = words.chunk_by(|_, next| is_short(next) && next.gap.trim().is_empty());
    let is_unlisted = |word: &&Word| Language::English.find_word(word.text).is_none();
    // One may be mistyped.
    let is_varied =
        |words: &[Word]| words.windows(2).filter(|it| it[0].text == it[1].text).count() < 3;
    let is_phrase =
        |words: &[Word]| words.iter().filter(is_unlisted).nth(1).is_none() && is_varied(words);
    let phrases = runs.flat_map(|run| run.windows(WORDS_OF_A_PHRASE)).filter(|it| is_phrase(it));
    phrases.map(|it| (Secret::RecoveryCode, it[0].start..it[WORDS_OF_A_PHRASE - 1].end())).collect()
}
