use serde_json::{Value, json};

use crate::{facts, left_out, read};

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
    assert_eq!(reading.entries[0].date.unwrap().to_string(), "2024-05-06T07:00:00Z");
    assert_eq!(
        Value::from(reading.entries[0].fields.clone()),
        json!({
            "fact": "Use pnpm.", "scope": "PROJECT", "project_id": "app", "tags": ["build"],
            "source_provenance": {
                "source_ref": "notes#3", "source_class": "IMPORT", "extraction_method": "jsonl",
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
["private"]
{"text": "private"}
{"fact": "private", "lifecycle_state": "HISTORICAL"}
{"fact": "private", "lifecycle_state": "superseded"}
{"fact": "private", "lifecycle_state": "QUARANTINED"}
{"fact": "private", "date": "01/02/2024"}

{"fact": "Shipped it.", "lifecycle_state": "HISTORICAL", "tier": "JOURNAL"}"#,
    );
    assert_eq!(facts(&reading), ["Shipped it."]);
    assert_eq!(reading.entries[0].fields["source_provenance"]["source_ref"], "a.jsonl#L11");
    assert_eq!(
        left_out(&reading),
        [
            "a.jsonl:2 It is not valid JSON: the line ends before the object does",
            "a.jsonl:3 It is not valid JSON: expected value at column 10",
            "a.jsonl:4 It is not a JSON object",
            "a.jsonl:5 It has no `fact`, or an empty one",
            "a.jsonl:6 The file marks it as retired",
            "a.jsonl:7 The file marks it as superseded",
            "a.jsonl:8 The file marks it as rejected",
            "a.jsonl:9 Its `date` could be day first or month first: write it as YYYY-MM-DD",
        ]
    );
}

#[test]
fn dates_are_read_as_people_write_them() {
    let date_of = |date: Value| {
        let reading = read("a.jsonl", json!({"fact": "Tea.", "date": date}).to_string());
        Some(reading.entries.first()?.date?.to_string())
    };
    for day in
        ["2024-03-25", "20240325", "2024/3/25", "25.03.2024", "3/25/2024", "March 25th, 2024"]
    {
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
    for unreadable in [json!("2024-02-30"), json!("soon"), json!(45_000), json!("25/03/24")] {
        assert_eq!(date_of(unreadable.clone()), None, "{unreadable}");
    }
}
