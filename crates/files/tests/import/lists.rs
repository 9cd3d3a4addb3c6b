use serde_json::{Value, json};

use crate::{facts, left_out, read};

const NO_TEXT: &str = "It has no text: `fact`, `memory`, `content` or `text` is missing or empty";

#[test]
fn a_full_record_keeps_only_what_a_store_may_set() {
    let record = json!({
        "fact": "Use pnpm.", "memory_id": "m1", "record_id": "r1", "revision": 2, "author": "owner",
        "device": "d1", "lifecycle_state": "VALIDATED_CURRENT", "verified_by": "OWNER",
        "requested_lifecycle_state": "VALIDATED_CURRENT", "supersedes": "m0", "subject": null,
        "scope": {"scope": "PROJECT", "project_id": "app", "agent_id": null, "author": "owner"},
        "tags": ["build"], "source_ref": "notes#3", "created_at": "2024-05-06T09:00:00+02:00",
    });
    let reading = read("a.jsonl", record.to_string());
    assert_eq!(reading.dates()[0], "2024-05-06T07:00:00Z");
    assert_eq!(
        crate::fields(&reading.entries[0]),
        json!({
            "fact": "Use pnpm.", "scope": "PROJECT", "project_id": "app", "tags": ["build"],
            "source_provenance": {
                "source_ref": "notes#3", "extraction_method": "jsonl",
            },
        })
    );
}

#[test]
fn bad_and_withdrawn_rows_are_named_and_the_rest_is_read() {
    let reading = read(
        "a.jsonl",
        r#"# A comment
{"fact": "cut off
{"fact": private}
42
{"topic": "private"}
{"fact": "private", "lifecycle_state": "HISTORICAL"}
{"fact": "private", "lifecycle_state": "superseded"}
{"fact": "private", "lifecycle_state": "QUARANTINED"}
{"fact": "private", "date": "01/02/2024"}

{"fact": "Shipped it.", "lifecycle_state": "HISTORICAL", "tier": "JOURNAL"}"#,
    );
    assert_eq!(facts(&reading), ["Shipped it."]);
    assert_eq!(
        crate::fields(&reading.entries[0])["source_provenance"]["source_ref"],
        "a.jsonl#L11"
    );
    assert_eq!(
        left_out(&reading),
        [
            "a.jsonl:2 It is not valid JSON: it ends before its last value does",
            "a.jsonl:3 It is not valid JSON: expected value at column 10",
            &format!("a.jsonl:4 {NO_TEXT}"),
            &format!("a.jsonl:5 {NO_TEXT}"),
            "a.jsonl:6 The file marks it as retired",
            "a.jsonl:7 The file marks it as superseded",
            "a.jsonl:8 The file marks it as rejected",
            "a.jsonl:9 Its date could be day first or month first: choose the date order, or write it as YYYY-MM-DD",
        ]
    );
}

#[test]
fn dates_are_read_as_people_write_them() {
    let date_of = |date: Value| {
        let reading = read("a.jsonl", json!({"fact": "Tea.", "date": date}).to_string());
        reading.dates().pop()
    };
    for day in [
        "2024-03-25",
        "20240325",
        "2024/3/25",
        "25.03.2024",
        "3/25/2024",
        "March 25th, 2024",
        "25-Mar-24",
        "3/25/24",
        "45376",
        "٢٥/٠٣/٢٠٢٤",
        "٢٥ مارس ٢٠٢٤",
        "۱۴۰۳/۰۱/۰۶",
        "2024年3月25日",
    ] {
        assert_eq!(date_of(day.into()).as_deref(), Some("2024-03-25T00:00:00Z"), "{day}");
    }
    for time in [
        json!("2024-03-25 14:30"),
        json!("25 Mar 2024 2:30 PM"),
        json!("Mon, 25 Mar 2024 15:30:00 +0100"),
        json!(1_711_377_000),
        json!(1_711_377_000_000_u64),
    ] {
        assert_eq!(date_of(time.clone()).as_deref(), Some("2024-03-25T14:30:00Z"), "{time}");
    }
    for unreadable in [json!("2024-02-30"), json!("soon"), json!(7), json!("1402/12/30")] {
        assert_eq!(date_of(unreadable.clone()), None, "{unreadable}");
    }
}

#[test]
fn lists_are_found_however_they_are_wrapped() {
    for (name, text) in [
        ("a.json", r#"["Likes tea.", "Likes jam."]"#),
        (
            "a.json",
            r#"{"count": 2, "data": [{"Statement": "Likes tea."}, {"factText": "Likes jam."}]}"#,
        ),
        (
            "a.json",
            r#"{"a1": {"by": {"text": "Ann"}, "fact": "Likes tea."}, "b2": {"fact": "Likes jam."}}"#,
        ),
        ("a.json", "{\n\"1\": \"Likes tea.\",\n// A comment\n\"2\": \"Likes jam.\"}"),
        ("a.json", "{\n\"fact\": \"Likes tea.\"\n}\n{\n\"fact\": \"Likes jam.\"\n}"),
        ("a.jsonl", "\"Likes tea.\"\n{\"text\": \"Likes jam.\", \"timestamp\": 1711377000}"),
        (
            "a.yaml",
            "title: My food\nfacts:\n  - Likes tea.\n  - text: >\n      Likes\n      jam.\n",
        ),
        ("a.yaml", "fact: Likes tea.\ntags: [a b, c]\n---\nfact: Likes jam.\n"),
        ("a.yaml", "- &first {fact: Likes tea., topic: Food}\n- {fact: Likes jam., <<: *first}\n"),
    ] {
        let reading = read(name, text);
        assert_eq!(
            (facts(&reading), left_out(&reading)),
            (vec!["Likes tea.", "Likes jam."], vec![]),
            "{text}"
        );
    }
}

#[test]
fn groups_are_topics_and_each_fact_knows_its_line() {
    let json = "{\"cats\": [\n\"Cats purr.\"\n],\n\"more\": [{\"category\": \"dogs\", \"facts\": [\n{\n\"fact\": \"Dogs bark.\"}]}]}";
    let yaml = "cats:\n  - Cats purr.\nmore:\n- facts:\n  - fact: Dogs bark.\n  category: dogs\n";
    for reading in [read("a.json", json), read("a.yml", yaml)] {
        assert_eq!(reading.all("topic"), ["cats", "more > dogs"]);
        assert_eq!(reading.lines(), [2, 5]);
    }
    assert_eq!(facts(&read("a.yml", "- Editor: vim")), ["Editor: vim"]);
}

#[test]
fn a_list_too_long_to_hold_gives_every_fact_once() {
    let texts: Vec<_> = (0..6000).map(|n| format!("Fact {n} holds.")).collect();
    let rows: Vec<_> = texts.iter().map(|it| json!({"memory": it, "tags": ["a b"]})).collect();
    let reading =
        read("a.json", format!("{:#}", json!({"results": rows, "status_history": texts})));
    assert_eq!(facts(&reading), texts);
}

#[test]
fn a_broken_deep_or_expanding_document_gives_nothing() {
    let bomb: String =
        (1..30).map(|n| format!("a{n}: &a{n} [*a{0}, *a{0}, *a{0}]\n", n - 1)).collect();
    let nested = format!("[\"Tea is good.\", {}{}]", "[".repeat(100), "]".repeat(100));
    for (name, text, why) in [
        ("a.json", "[\n\"Tea.\",\n\"Jam.\" \"x\"]".into(), "a.json:3 It is not valid JSON"),
        ("a.yml", "- Tea.\n- \"Jam.\" x\n".into(), "a.yml:2 It is not valid YAML"),
        ("a.json", nested.clone(), "a.json It is nested more than 100"),
        ("a.yml", "- ".repeat(101) + "Tea.", "a.yml It is nested more than 100"),
        ("a.yml", format!("a: {}", "[".repeat(5000)), "a.yml It is nested more than 100"),
        ("a.yml", format!("a0: &a0 [Tea is good.]\n{bomb}"), "a.yml Its YAML aliases expand"),
        ("a.yml", "&a [*a]".into(), "a.yml Its YAML aliases expand"),
    ] {
        let reading = read(name, text);
        assert!(
            reading.entries.is_empty() && left_out(&reading)[0].starts_with(why),
            "{reading:?}"
        );
    }
}

#[test]
fn facts_beside_the_main_list_are_read_and_what_describes_it_is_not() {
    let file = json!({
        "apps": [{"id": 1}], "facts": ["Likes tea.", {"fact": "Gone.", "deleted": true}],
        "owners": [{"name": "Ann"}], "wishes": ["Wants jam."],
    });
    let reading = read("a.json", file.to_string());
    assert_eq!(facts(&reading), ["Likes tea.", "Wants jam."]);
    assert_eq!(left_out(&reading), ["a.json:1 The file marks it as deleted"]);
}

#[test]
fn a_row_says_whom_it_is_about() {
    let reading = read("a.csv", "name,fact\nAnn,Allergic to nuts\nBo,Allergic to nuts\nCy,Cy rows");
    assert_eq!(facts(&reading), ["Ann: Allergic to nuts", "Bo: Allergic to nuts", "Cy rows"]);
    assert_eq!(reading.all("topic"), ["Ann", "Bo", "Cy"]);
}

#[test]
fn a_sentence_outside_any_list_is_not_dropped_in_silence() {
    let text = "title: What I want you to know\nversion: 2\nfacts:\n  - I like tea.\n\
                style:\n  language: Always answer in British English\n";
    let reading = read("a.yaml", text);
    assert_eq!(facts(&reading), ["I like tea."]);
    let why = "It is the value of a key. Only list items, and records with a text, are read";
    assert_eq!(left_out(&reading), [format!("a.yaml:6 {why}")]);
}
