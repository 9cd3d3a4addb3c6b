//! Files as they really are: damaged, packed, and still growing.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use serde_json::{Value, json};

use crate::*;

fn conversation() -> [Value; 2] {
    [user(0, "استخدم الغرام"), answer(1, "I will.")]
}

#[test]
fn a_transcript_reads_the_same_however_it_was_saved() {
    let text = lines(&conversation());
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let variants: [Vec<u8>; 6] = [
        format!("\u{feff}{}", text.replace('\n', "\r\n\r\n")).into(),
        text.trim_end().into(),
        format!("{text}\0\0\0").into(),
        text.replace("\":", "\": ").into(),
        utf16,
        compress_to_vec(text.as_bytes(), CompressionLevel::Fastest),
    ];
    let mut laptop = Laptop::having_read("clean.jsonl", &conversation());
    for (number, bytes) in variants.into_iter().enumerate() {
        laptop.write(&format!("{number}.jsonl"), bytes);
        let report = laptop.import();
        assert_eq!((report.episodes, report.duplicates, report.skipped), (0, 2, 0), "{number}");
    }
}

#[test]
fn broken_and_unknown_records_are_counted_and_cost_no_other() {
    let [first, second] = conversation();
    let cut_emoji = user(2, "Nice X").to_string().replace('X', "\\ud83d");
    let unknown = json!({"type": "never-seen", "message": {"content": "Hello."}});
    let mut laptop = Laptop::new();
    laptop.write(
        "a.jsonl",
        format!("{{\"cut\n{first}\n{unknown}\n[1]\n{second}\n{cut_emoji}\n{{\"type\":\"us"),
    );
    assert_eq!(laptop.import().skipped, 4);
    let said = laptop.said();
    assert!(said.len() == 3 && said[2].starts_with("> Nice"), "{said:?}");
}

#[test]
fn what_holds_no_conversation_is_refused_with_its_cause() {
    let mut laptop = Laptop::new();
    laptop.write("notes/facts.jsonl", "{\"fact\": \"Rye rises slowly.\"}\n");
    for (name, cause) in [
        ("notes/facts.jsonl", "no conversations"),
        ("notes", "no conversations"),
        ("missing.jsonl", "no such file"),
    ] {
        let refusal = laptop.import_named(name).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
    assert_eq!(laptop.import().skipped, 0);
}

#[test]
fn only_the_end_of_a_file_that_has_grown_is_read_and_all_of_one_that_was_rewritten() {
    let turns = Vec::from_iter((0..20).map(|second| user(second, format!("Loaf {second}."))));
    let mut laptop = Laptop::having_read("a.jsonl", &turns[..10]);
    assert_eq!(laptop.import().duplicates, 0);
    laptop.append("a.jsonl", &turns[10..15]);
    let grown = laptop.import();
    assert_eq!((grown.episodes, grown.duplicates), (5, 0));
    laptop.write("a.jsonl", lines(&turns[4..]));
    let rewritten = laptop.import();
    assert_eq!((rewritten.episodes, rewritten.duplicates), (5, 11));
}

#[test]
fn a_turn_that_is_under_way_gives_no_reply_until_it_has_ended_or_rested() {
    let mut laptop = Laptop::new();
    laptop.set_clock(THEN + 5000);
    laptop.append("a.jsonl", &[user(0, "Bake."), assistant(1, "Let me look.", "tool_use")]);
    laptop.import();
    laptop.append(
        "a.jsonl",
        &[answer(2, "Baked."), user(3, "More."), assistant(4, "Mixing.", "tool_use")],
    );
    laptop.import();
    assert_eq!(laptop.said(), ["> Bake.", "Baked.", "> More."]);
    laptop.set_clock(THEN + DAY);
    assert_eq!(laptop.import().episodes, 1);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn reading_a_file_as_it_grows_gives_what_reading_it_whole_does(
        kinds in prop::collection::vec(0..4_u8, 1..12),
        cuts in prop::collection::vec(any::<prop::sample::Index>(), 1..4),
    ) {
        let record = |(second, kind): (i64, u8)| match kind {
            0 | 1 => user(second, "Go on."),
            2 => assistant(second, &format!("Step {second}."), "tool_use"),
            _ => user(second, "<task-notification>Built.</task-notification>"),
        };
        let records = Vec::from_iter((0..).zip(kinds).map(record).chain([answer(20, "Done.")]));
        let text = lines(&records);
        let mut ends = Vec::from_iter(cuts.iter().map(|cut| cut.index(text.len())));
        ends.sort();
        let mut laptop = Laptop::new();
        laptop.set_clock(THEN + 30_000);
        for end in ends.into_iter().chain([text.len()]) {
            laptop.write("a.jsonl", &text[..end]);
            laptop.import();
        }
        prop_assert_eq!(laptop.said(), Laptop::having_read("a.jsonl", &records).said());
    }
}
