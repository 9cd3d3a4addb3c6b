//! Takes secrets out of text that is kept whatever it holds, as the journal's is.

use std::collections::HashSet;

use crate::find_hidden;
use crate::hidden::is_invisible;
use crate::secrets::secrets;
use crate::words::Words;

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
        text.retain(|c| !is_invisible(c));
    }
    // Taking one secret out can bring a label within reach of another value.
    for _ in 0..3 {
        match without_secrets(&text) {
            Some(less) => text = less,
            None => return text,
        }
    }
    MARK.into()
}

/// Nothing, if it holds none.
fn without_secrets(text: &str) -> Option<String> {
    let mut spans = Vec::from_iter(secrets(text).into_iter().map(|(_, span)| span));
    spans.first()?;
    // A password may be said again with nothing beside it to show what it is.
    let values = spans.iter().map(|span| &text[span.clone()]);
    let values: HashSet<_> = values.filter(|value| value.len() >= MIN_REPEATED_BYTES).collect();
    let words = Words::of(text);
    for word in words.iter() {
        let spellings =
            [word.text, word.text.trim_end_matches('!'), words.run_from(word.start, 200)];
        let repeated = spellings.into_iter().filter(|spelling| values.contains(spelling));
        spans.extend(repeated.map(|value| word.start..word.start + value.len()));
    }
    spans.sort_by_key(|span| span.start);
    let (mut kept, mut done) = (String::new(), 0);
    for span in spans {
        if span.start >= done {
            kept.extend([&text[done..span.start], MARK]);
        }
        done = done.max(span.end);
    }
    Some(kept + &text[done..])
}

/// Redacted, and cut to `limit` bytes. Up to `ending` of those are its last whole sentences.
pub fn redacted_to_fit(text: &str, limit: usize, ending: usize) -> String {
    // What marks a secret in the ending may stand in the middle, so only a text that is read whole
    // keeps its ending. It is redacted before it is cut, which could leave half of a secret.
    let is_read_whole = text.len() <= if ending > 0 { LONGEST_SCAN } else { limit };
    let text = redact(if is_read_whole { text } else { start_of(text, limit + LONGEST_SECRET) });
    if text.len() <= limit {
        return text;
    }
    let end = &text[text.ceil_char_boundary(text.len().saturating_sub(ending))..];
    let whole_sentences = ["\n", ". "].iter().filter_map(|mark| Some(end.find(mark)? + mark.len()));
    let end_at = whole_sentences.min().filter(|_| is_read_whole);
    let end = end_at.map_or(String::new(), |at| format!("\n{}", &end[at..]));
    // The cut can give a word another shape, or another neighbour.
    let cut = redact(&format!("{}…{end}", start_of(&text, limit - '…'.len_utf8() - end.len())));
    start_of(&cut, limit).into()
}

fn start_of(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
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
        for (before, kept) in [("log\\n", "log\\n"), ("a%20", "a%20"), ("\u{1b}[1;32m", "")] {
            assert_eq!(redact(&format!("See {before}{token}")), format!("See {kept}[redacted]"));
        }
        assert!(!redact("My password is Xk29!pq7Zr. Try Xk29!pq7Zr again").contains("Xk29"));
    }

    #[test]
    fn a_passphrase_goes_whole_and_a_persian_verb_stays() {
        for (text, kept) in [
            (
                "The passphrase is \"purple monkey dish\" now",
                "The passphrase is \"[redacted]\" now",
            ),
            ("Set PASSWORD='My dog has 3 legs' there", "Set PASSWORD='[redacted]' there"),
            (
                "Ann said \"my password is Xk29!pq7Zr\" today",
                "Ann said \"my password is [redacted]\" today",
            ),
            ("See \"a\" in \"PASSWORD=Xk29pq7Zr b\"", "See \"a\" in \"PASSWORD=[redacted] b\""),
            ("mysql -u ann -pXk29pq7Zr shop", "mysql -u ann -p[redacted] shop"),
            ("password: k9(Xw;2q<Lz, then", "password: [redacted], then"),
            ("SIM PIN 7391, PUK 03252926", "SIM PIN [redacted], PUK [redacted]"),
            ("See redis://app:swordfish@db/0", "See redis://app:[redacted]@db/0"),
            ("رمز عبور من Xk29!pq7Zr است.", "رمز عبور من [redacted] است."),
        ] {
            assert_eq!(redact(text), kept);
        }
    }

    #[test]
    fn a_long_text_keeps_its_ending_without_the_secrets_of_its_middle() {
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
