//! Changes to a bullet that a formatter or an encoding made, not a person.

/// People do put a `?` in place of these.
const SENTENCE_ENDS: [char; 5] = ['？', '؟', '…', '。', '！'];

/// The languages of the code blocks that Prettier lays out anew.
const FORMATTED_CODE: &str = "js javascript jsx mjs cjs ts typescript tsx json jsonc json5 css scss \
    less html vue yaml yml graphql";

/// Whether `saved` differs from `known` in more than spacing, but only as a formatter respells it.
pub fn is_only_formatted(saved: &str, known: &str) -> bool {
    let same = |one: &str, other: &str| one.split_whitespace().eq(other.split_whitespace());
    let plain = unformatted(&unescaped(saved));
    !same(saved, known)
        && (same(&plain, &unformatted(known)) || same(&plain, &unformatted(&unescaped(known))))
}

/// With one spelling for emphasis, bullets, numbering, tables and fences. It is only for comparing.
fn unformatted(text: &str) -> String {
    let mut in_code: Option<bool> = None;
    let mut plain = String::new();
    for line in text.lines() {
        let fence = ["```", "~~~"].iter().any(|it| line.trim_start().starts_with(it));
        let language = line.trim().trim_start_matches(['`', '~']);
        match in_code {
            _ if fence => {
                let is_formatted = FORMATTED_CODE.split(' ').any(|known| known == language);
                in_code = in_code.is_none().then_some(is_formatted);
                plain.extend(["\n```", language, "\n"]);
            }
            Some(true) => plain.extend(line.chars().filter(|c| !" \t\"';,()".contains(*c))),
            Some(false) => plain.extend([line, "\n"]),
            None => plain.extend([&unformatted_line(line.trim()), "\n"]),
        }
    }
    plain
}

fn unformatted_line(line: &str) -> String {
    if line.len() >= 3 && line.chars().all(|c| "|:-*_ ".contains(c)) {
        return "---".into();
    }
    let (marker, rest) = line.split_once(' ').unwrap_or_default();
    let is_number =
        marker.strip_suffix(['.', ')']).is_some_and(|it| it.len() < 3 && it.parse::<u8>().is_ok());
    let line = match marker {
        "*" | "+" => format!("- {rest}"),
        _ if is_number => format!("1. {rest}"),
        _ => line.into(),
    };
    let line = line.replace("``", "`");
    let respelt = |(at, part): (usize, &str)| match at % 2 {
        0 => part.replace('_', "*").replace('|', " | "),
        _ => part.into(),
    };
    Vec::from_iter(line.split('`').enumerate().map(respelt)).join("`")
}

/// Between backticks, a backslash is no escape.
pub fn unescaped(text: &str) -> String {
    let (mut plain, mut rest) = (String::new(), text);
    while let Some(at) = rest.find(['\\', '`']) {
        plain += &rest[..at];
        rest = &rest[at..];
        let kept = match rest.strip_prefix('\\') {
            Some(after) if after.starts_with(|c: char| c.is_ascii_punctuation()) => 1..2,
            Some(_) => 0..1,
            None => {
                let ticks = rest.len() - rest.trim_start_matches('`').len();
                0..rest[ticks..].find(&rest[..ticks]).map_or(ticks, |code| code + 2 * ticks)
            }
        };
        plain += &rest[kept.clone()];
        rest = &rest[kept.end..];
    }
    plain + rest
}

/// Whether a word of `known` stands in `saved` with marks for what an encoding could not hold.
pub fn has_lost_letters(saved: &str, known: &str) -> bool {
    let is_mark = |c: char| matches!(c, '?' | char::REPLACEMENT_CHARACTER);
    let is_lost = |c: char| !c.is_ascii() && !saved.contains(c);
    // One letter may have become several marks, one for each of its bytes.
    let outline = |word: &str| {
        let mut outline: Vec<_> =
            word.chars().map(|c| if is_mark(c) || is_lost(c) { '?' } else { c }).collect();
        outline.dedup_by(|one, other| (*one, *other) == ('?', '?'));
        outline
    };
    let marks = |text: &str| text.chars().filter(|c| is_mark(*c)).count();
    let is_garbled = |word: &str| {
        let lost = word.chars().filter(|c| is_lost(*c) && !SENTENCE_ENDS.contains(c)).count();
        let stands_for_it = |other: &str| marks(other) >= lost && outline(other) == outline(word);
        lost > 0 && saved.split_whitespace().any(stands_for_it)
    };
    marks(saved) > marks(known)
        && (saved.contains(char::REPLACEMENT_CHARACTER) || known.split_whitespace().any(is_garbled))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_prettier_makes_of_a_fact_is_no_edit() {
        for (known, saved) in [
            ("Keep __init__.py *really* ***empty***.", "Keep **init**.py _really_ _**empty**_."),
            ("Lint src/**/*.ts", "Lint src/**/\\*.ts"),
            ("Steps:\n* one\n1) a\n7. b", "Steps:\n- one\n1. a\n2. b"),
            ("|a|b|\n|-|:-:|", "| a   |  b  |\n| --- | :-: |"),
            ("~~~js\nf({b:'x'}, y=>y)\n~~~", "```js\nf({ b: \"x\" }, (y) => y);\n```"),
        ] {
            assert!(is_only_formatted(saved, known), "{saved}");
        }
    }

    #[test]
    fn what_a_person_changes_is() {
        for (known, saved) in [
            ("Call it foo_bar.", "Call it foobar."),
            ("Never push.", "**Never** push."),
            ("Match `a_b`.", "Match `a*b`."),
            ("```sh\necho '$A'\n```", "```sh\necho \"$A\"\n```"),
        ] {
            assert!(!is_only_formatted(saved, known), "{saved}");
        }
    }
}
