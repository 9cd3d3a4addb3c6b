use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::{facts, read};

const OPENINGS: &[&str] =
    &["", "\n", "- ", "  - ", "1. ", "> ", "\n    ", "\n```\n", "\n## Topic\n", "\n---\n\n"];
const MARKUP: &str = "(\n|\n\n|  |- |# |> |```|`|\\*\\*|\\||-\\|-|<a>|</a>|<x>|</x>|<!--|-->|\\[|\\]\\(#|\
                      \\)|\\\\|---|:|@|é|語|word ){0,60}";

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_sentence_is_lost_and_every_fact_fits(
        heading_words in 1..200_usize,
        lines in vec((select(OPENINGS), select(&[1, 5, 400, 900][..]), select(&[".", ":"][..])), 1..12),
    ) {
        let mut text = format!("# {}\n\nStart.\n\n", "標題 ".repeat(heading_words));
        for (index, (opening, words, end)) in lines.iter().enumerate() {
            text += &format!("{opening}Keep to the rule numbered r{index}x {}{end}\n", "é語 ".repeat(*words).trim());
        }
        let reading = read("AGENTS.md", &text);
        let all = facts(&reading).join(" ");
        for index in 0..lines.len() {
            prop_assert!(all.contains(&format!("r{index}x")), "lost line {index}");
        }
        for entry in &reading.entries {
            prop_assert!(entry.draft.fact.len() <= 4000);
            prop_assert!(entry.draft.topic.as_ref().unwrap().len() <= 400);
        }
    }

    #[test]
    fn any_markup_gives_facts_on_real_lines(text in MARKUP) {
        for entry in read("AGENTS.md", &text).entries {
            let line: usize = entry.place.rsplit(':').next().unwrap().parse().unwrap();
            prop_assert!((1..=text.lines().count()).contains(&line));
            prop_assert!(!entry.draft.fact.trim().is_empty());
        }
    }
}
