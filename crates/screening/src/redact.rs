//! Takes secrets out of text that is kept whatever it holds, as the journal's is.

use std::ops::RangeInclusive;

use super::hidden::{is_invisible, is_selector};
use super::passwords::QUOTES;
use super::persian::follows_its_value;
use super::{find_hidden, find_secret};

const MARK: &str = "[redacted]";
const MIN_REPEATED_BYTES: usize = 6;
/// In bytes. A private key is the longest.
const LONGEST_SECRET: usize = 4000;
/// A hook has no time to look through more.
const LONGEST_SCAN: usize = 256 << 10;

/// The text without its secrets, or characters that a reviewer could not see.
pub fn redact(text: &str) -> String {
    let mut text = text.replace("\r\n", "\n").replace('\r', "\n");
    if find_hidden(&text).is_some() {
        text = without_colours(&text);
        text.retain(|c| find_hidden(c.encode_utf8(&mut [0; 4])).is_none());
    }
    if find_hidden(&text).is_some() {
        // Each is ordinary writing alone, but not in a long run.
        text.retain(|c| !is_invisible(c) && !is_selector(c));
    }
    if find_secret(&text).is_none() {
        return text;
    }
    let text = without_private_keys(&text);
    let mut words = Vec::from_iter(text.split_inclusive(char::is_whitespace).map(str::to_owned));
    while let Some(last) = first_secret(&words) {
        let (first, at) = extent(&words[..=last]).into_inner();
        words[first..at].fill(String::new());
        let marked = |word: &str| format!("{MARK}{}", &word[word.trim_end().len()..]);
        let word = std::mem::take(&mut words[at]);
        if word != marked(&word) {
            words[at] = marked(&word);
            // A password may be said again with nothing beside it to show what it is.
            let value = word.rsplit(['=', ':']).next().unwrap_or_default();
            let value = value.trim_matches(|c: char| c.is_whitespace() || "\"'`.,;".contains(c));
            let is_telling = value.len() >= MIN_REPEATED_BYTES && !MARK.contains(value);
            for other in words.iter_mut().filter(|other| is_telling && other.contains(value)) {
                *other = marked(other);
            }
        }
    }
    words.concat()
}

/// Redacted, and cut to `limit` bytes. Up to `ending` of those are its last whole sentences.
pub fn redacted_to_fit(text: &str, limit: usize, ending: usize) -> String {
    // Redacted before it is cut, or the cut could leave half of a secret unrecognised.
    let start = redact(start_of(text, limit + LONGEST_SECRET));
    if start.len() <= limit {
        return start;
    }
    // What marks a secret in the ending may stand in the middle, which goes.
    let is_safe = text.len() <= LONGEST_SCAN && find_secret(text).is_none();
    let end = if is_safe { redact(end_of(text, ending)) } else { String::new() };
    let whole_sentences = ["\n", ". "].iter().filter_map(|mark| Some(end.find(mark)? + mark.len()));
    let end_at = whole_sentences.min().filter(|_| end.len() <= ending);
    let end = end_at.map_or(String::new(), |at| format!("\n{}", &end[at..]));
    format!("{}…{end}", start_of(&start, limit - '…'.len_utf8() - end.len()))
}

fn start_of(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}

fn end_of(text: &str, bytes: usize) -> &str {
    &text[text.ceil_char_boundary(text.len().saturating_sub(bytes))..]
}

/// The word with which the text comes to hold a secret. See [`extent`].
fn first_secret(words: &[String]) -> Option<usize> {
    let holds_one = |count: usize| find_secret(&words[..count].concat()).is_some();
    let (mut clean, mut tainted) = (0, Some(words.len()).filter(|all| holds_one(*all))?);
    while tainted - clean > 1 {
        let middle = clean.midpoint(tainted);
        *if holds_one(middle) { &mut tainted } else { &mut clean } = middle;
    }
    Some(clean)
}

/// Which of `words` are the secret that the last of them completes: that word, unless it is the verb
/// of a Persian sentence, or closes the quotes around a passphrase.
fn extent(words: &[String]) -> RangeInclusive<usize> {
    let mut last = words.len() - 1;
    if follows_its_value(&words[last]) {
        last = words[..last].iter().rposition(|word| !word.trim().is_empty()).unwrap_or(last);
    }
    let opening = QUOTES.iter().find_map(|(open, close)| {
        let (inside, after) = words[last].rsplit_once(*close)?;
        let unclosed = [&words[..last].concat(), inside, " ", &words[last + 1..].concat()].concat();
        let first = words[..=last].iter().enumerate().rposition(|(at, word)| {
            if at == last {
                word.matches([*open, *close]).count() > 1
            } else {
                word.contains(*open)
            }
        });
        first.filter(|_| !after.contains(char::is_alphanumeric) && find_secret(&unclosed).is_none())
    });
    opening.unwrap_or(last)..=last
}

/// Without a terminal's escape sequences, whose letters would otherwise stick to the words.
fn without_colours(text: &str) -> String {
    let mut parts = text.split("\u{1b}[");
    let first = parts.next().unwrap_or_default();
    let rests = parts.map(|part| {
        let after_numbers = part.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
        after_numbers.strip_prefix(|c: char| c.is_ascii_alphabetic()).unwrap_or(part)
    });
    [first].into_iter().chain(rests).collect()
}

/// A key spans many words, each harmless alone.
fn without_private_keys(text: &str) -> String {
    let mut parts = text.split("-----BEGIN");
    let mut kept = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        if find_secret(part).is_some() && part.lines().next().is_some_and(|l| l.contains("PRIVATE"))
        {
            let closing = part.split_once("-----END").map(|(_, closing)| closing);
            let after = closing.and_then(|closing| closing.split_once("-----"));
            kept.extend([MARK, after.map_or("", |(_, after)| after)]);
        } else {
            kept.extend(["-----BEGIN", part]);
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_secrets_go() {
        let token = ["gh", "p_q7Lm2Xv9Rt4Bn8Kd3Wp6Zs1Hy5Jc0Fg7Ua2E"].concat();
        let text = format!("Pushed with {token} and\u{202e} then\nwith {token}");
        assert_eq!(redact(&text), "Pushed with [redacted] and then\nwith [redacted]");
        assert_eq!(redact("Set password: Xk29!pq7Zr today"), "Set password: [redacted] today");
        assert_eq!(redact("\u{1b}[1;31merror\u{1b}[0m: redis"), "error: redis");
    }

    #[test]
    fn a_secret_goes_after_an_escape_and_wherever_it_is_repeated() {
        let token = ["gh", "p_q7Lm2Xv9Rt4Bn8Kd3Wp6Zs1Hy5Jc0Fg7Ua2E"].concat();
        for before in ["log\\n", "a%20", "\u{1b}[1;32m"] {
            assert_eq!(redact(&format!("See {before}{token}")), "See [redacted]");
        }
        assert!(!redact("My password is Xk29!pq7Zr. Try Xk29!pq7Zr again").contains("Xk29"));
    }

    #[test]
    fn a_passphrase_goes_whole_and_a_persian_verb_stays() {
        for (text, kept) in [
            ("The passphrase is \"purple monkey dish\" now", "The passphrase is [redacted] now"),
            ("Set PASSWORD='My dog has 3 legs' there", "Set [redacted] there"),
            (
                "Ann said \"my password is Xk29!pq7Zr\" today",
                "Ann said \"my password is [redacted] today",
            ),
            ("See \"a\" in \"PASSWORD=Xk29pq7Zr b\"", "See \"a\" in [redacted] b\""),
            ("mysql -u ann -pXk29pq7Zr shop", "mysql -u ann [redacted] shop"),
            ("رمز عبور من Xk29!pq7Zr است.", "رمز عبور من [redacted] است."),
        ] {
            assert_eq!(redact(text), kept);
        }
    }

    #[test]
    fn a_long_text_keeps_its_ending_unless_it_holds_a_secret() {
        for lines in [200, 2000] {
            let log = "INFO served in 12 ms\n".repeat(lines);
            let kept = redacted_to_fit(&format!("Why?\n{log}{log}Keep it short."), 4000, 1000);
            assert!(kept.starts_with("Why?\n") && kept.ends_with("ms\nKeep it short."), "{kept}");
            assert!(kept.len() <= 4000 && kept.contains("…\nINFO"));
            let told = format!("{log}The password is Xk29!pq7Zr\n{log}I typed Xk29!pq7Zr.");
            assert!(!redacted_to_fit(&told, 4000, 1000).contains("Xk29"));
        }
        assert_eq!(redacted_to_fit(&"é".repeat(9000), 9, 2), "ééé…");
    }

    #[test]
    fn a_private_key_goes_whole() {
        let body = "MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7\n".repeat(40);
        let key = format!("-----BEGIN {0}-----\n{body}-----END {0}-----", "PRIVATE KEY");
        assert_eq!(redact(&format!("Use {key} there.")), "Use [redacted] there.");
    }
}
