//! The files of other memory tools.

use std::io::{Cursor, Write};

use jiff::tz::TimeZone;
use serde_json::json;
use vouchsafe_core::owner::import::ImportRow;

use crate::{Folder, facts, left_out, paste, read};

fn local_time(row: &ImportRow) -> jiff::civil::DateTime {
    TimeZone::system().to_datetime(jiff::Timestamp::from_millisecond(row.date.unwrap()).unwrap())
}

#[test]
fn claude_codes_index_gives_way_to_the_files_that_are_there() {
    let folder = Folder::with(&[
        (
            "MEMORY.md",
            "- [Tests](tests.md) — how to test\n- [Deploys](gone.md) — Fridays are frozen.\n",
        ),
        (
            "tests.md",
            "---\nname: Testing\nmetadata:\n  type: feedback\n  modified: 2025-01-02\n---\nMock nothing.\n\
             **Why:** Mocks lie.\n\n**How to apply:** Start a server.\n\n- Name tests well.\n- **Why:** They are docs.",
        ),
    ]);
    for reading in [folder.read(""), folder.read("MEMORY.md")] {
        assert_eq!(
            facts(&reading),
            [
                "Deploys — Fridays are frozen.",
                "Mock nothing.\n**Why:** Mocks lie.\n**How to apply:** Start a server.",
                "Name tests well.\n**Why:** They are docs.",
            ]
        );
        assert_eq!(
            reading.all("memory_type"),
            ["PROJECT_LEARNED_FACT", "PREFERENCE", "PREFERENCE"]
        );
        assert_eq!(reading.all("topic"), ["", "Testing", "Testing"]);
        assert_eq!(reading.dates()[1], "2025-01-02T00:00:00Z");
    }
}

#[test]
fn a_graph_gives_a_fact_for_each_observation_and_relation() {
    let entity =
        json!({"name": "Ann", "entityType": "person", "observations": ["Likes tea", "Is tall"]});
    let relation = json!({"from": "Ann", "to": "Acme", "relationType": "works_at"});
    let lines = format!("{}\n{entity}{relation}", json!({"type": "_aim"}));
    let whole = format!("{:#}", json!({"entities": [entity], "relations": [relation]}));
    for reading in [read("memory.json", lines), read("memory.json", whole)] {
        assert_eq!(facts(&reading), ["Ann: Likes tea", "Ann: Is tall", "Ann works_at Acme"]);
        assert_eq!(
            (reading.all("topic"), reading.all("subject")),
            (vec!["Ann".into(); 3], vec![String::new(); 3])
        );
        assert_eq!(crate::fields(&reading.entries[0])["tags"], json!(["person"]));
        assert!(reading.left_out.is_empty());
    }
}

#[test]
fn basic_memorys_observations_and_relations_stand_alone() {
    let reading = read(
        "queue.md",
        "---\ntitle: Queue\npermalink: queue\ntags: '[\"infra\"'\n---\n## Observations\n\
         - [status] implemented\n- [risk] Bursts can fill the disk in an hour #ops (seen in May)\n\
         - [x] Write the runbook for it.\n- [01:20] The talk starts.\n## Relations\n- depends_on [[SQLite]]",
    );
    assert_eq!(
        facts(&reading),
        [
            "Queue — status: implemented",
            "Bursts can fill the disk in an hour (seen in May)",
            "[x] Write the runbook for it.",
            "[01:20] The talk starts.",
            "Queue depends_on SQLite",
        ]
    );
    assert_eq!(crate::fields(&reading.entries[1])["tags"], json!(["risk", "ops", "infra"]));
    assert_eq!(reading.all("topic"), ["Queue"; 5]);
}

#[test]
fn another_tools_ids_set_no_scope_and_its_categories_are_tags() {
    let export = json!({"results": [{
        "id": "1", "memory": "Likes tea", "agent_id": "bot", "project_id": "x", "user_id": null,
        "categories": ["food"], "memory_type": "note", "created_at": 1_711_377_000.5, "embedding": vec![0.5; 999],
    }]});
    let markdown = "# Export\n\n---\nid: 1\ncreated_at: 2024-03-25\ncategories: [food, note]\n---\nLikes tea\n\n\
                    ---\nid: 2\ncreated_at: 2024-03-26\n---\n\nOne.\n---\nTwo.\n";
    for reading in [read("a.json", export.to_string()), read("a.md", markdown)] {
        let fields = &crate::fields(&reading.entries[0]);
        assert_eq!(
            (&fields["fact"], &fields["tags"]),
            (&json!("Likes tea"), &json!(["food", "note"]))
        );
        assert!(fields.get("agent_id").is_none() && fields.get("project_id").is_none());
        assert!(reading.dates()[0].starts_with("2024-03-25"));
    }
    let reading = read("a.md", markdown);
    assert_eq!(
        (facts(&reading), reading.lines()),
        (vec!["Likes tea", "One.\n---\nTwo."], vec![8, 15])
    );
}

#[test]
fn an_openmemory_archive_is_read_without_what_it_withdrew() {
    let export = json!({
        "apps": [{"id": "a", "name": "Cursor"}],
        "categories": [{"id": "c", "name": "food"}],
        "memories": [
            {"content": "Likes tea", "state": "active", "category_ids": ["c"]},
            {"content": "Liked jam", "state": "archived"},
        ],
    });
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file("memories.json", zip::write::SimpleFileOptions::default()).unwrap();
    archive.write_all(export.to_string().as_bytes()).unwrap();
    let reading = read("export.zip", archive.finish().unwrap().into_inner());
    assert_eq!(
        (facts(&reading), reading.all("tags")),
        (vec!["Likes tea"], vec![r#"["food"]"#.into()])
    );
    assert_eq!(left_out(&reading), ["export.zip:1 The file marks it as archived"]);
}

#[test]
fn a_long_memory_is_split_under_its_lead_in() {
    let content = format!("Setup notes:\n{}", "Run the installer.\n".repeat(300));
    let reading = read("a.json", json!([{"content": content}]).to_string());
    assert_eq!(reading.entries.len(), 2);
    assert!(
        facts(&reading).iter().all(|it| it.starts_with("Setup notes:\nRun") && it.len() <= 4000)
    );
}

#[test]
fn chatgpts_memories_are_one_to_a_line_with_their_own_bullets() {
    let copied = paste(
        "Saved memories\nWants a summary first.\nIs vegan\nHas two projects:\n• a game\n• a shop\n\n\
         Works on a long report about the history of\ncanals in France.",
    );
    assert_eq!(
        facts(&copied),
        [
            "Wants a summary first.",
            "Is vegan",
            "Has two projects:\n- a game\n- a shop",
            "Works on a long report about the history of canals in France.",
        ]
    );
    let recited =
        paste("# Model Set Context\n\n1. [2024-04-26]. Has dogs.\n- Rex\n2. [2024-04-30]. Swims.");
    assert_eq!(facts(&recited), ["Has dogs.\n- Rex", "Swims."]);
    assert_eq!(recited.dates(), ["2024-04-26T00:00:00Z", "2024-04-30T00:00:00Z"]);
    assert_eq!(recited.all("memory_type"), ["USER_FACT"; 2]);
}

#[test]
fn a_person_is_named_in_each_fact_and_a_plan_is_marked_as_one() {
    let folder = Folder::with(&[
        (
            "knowledge/people.md",
            "# People\n## Sarah\n- Leads the design team at Acme.\n- Sarah is vegan.",
        ),
        ("knowledge/people.md.bak", "- Old."),
        (
            "memory-bank/progress.md",
            "## What's Left to Build\n- Users can reset their passwords by mail.",
        ),
    ]);
    let reading = folder.read("");
    assert_eq!(
        facts(&reading),
        [
            "Sarah: Leads the design team at Acme.",
            "Sarah is vegan.",
            "What's Left to Build: Users can reset their passwords by mail.",
        ]
    );
    assert_eq!(reading.all("topic")[2], "progress > What's Left to Build");
    assert_eq!(reading.all("memory_type"), ["USER_FACT", "USER_FACT", "PROJECT_LEARNED_FACT"]);
}

#[test]
fn logs_give_a_journal_entry_for_each_section() {
    let folder = Folder::with(&[
        (
            "2026-05-16.md",
            "# 2026-05-16\n## 09:10 [mail] — Review\n- **User:** Look\n### More\nDone.\n## Empty",
        ),
        ("2026-05-17-trip.md", "Flew home."),
        (
            "2026-W20.md",
            "# 2026-W20\n## Compaction for 2026-05-14\nTidied.\n\nWeek in review: 47 turns.",
        ),
    ]);
    let reading = folder.read("");
    assert_eq!(
        facts(&reading),
        [
            "Review\n- **User:** Look\nMore\nDone.",
            "Flew home.",
            "Compaction for 2026-05-14\nTidied.",
            "Week in review: 47 turns.",
        ]
    );
    let kinds = Vec::from_iter(reading.entries.iter().map(|it| json!(it.journal)));
    assert_eq!(kinds, ["episode", "episode", "summary", "summary"]);
    let local = local_time(&reading.entries[0]);
    assert_eq!(local.to_string(), "2026-05-16T09:10:00");
    assert_eq!(
        reading.dates()[1..],
        ["2026-05-17T12:00:00Z", "2026-05-14T12:00:00Z", "2026-05-17T12:00:00Z"]
    );
}

#[test]
fn a_terse_note_says_what_it_is_about() {
    let text = "# Memory\n- Green tea\n## The human\n- Role: Founder of Acme Tools\n- Likes jam\n";
    assert_eq!(
        facts(&read("MEMORY.md", text)),
        ["Green tea", "The human — Role: Founder of Acme Tools", "Likes jam"]
    );
}

#[test]
fn a_logs_timed_headings_are_entries_at_any_depth() {
    let text =
        "# Log\n### Early\nWoke.\n## Work\n### 9:15 PM - Fix\nDNS.\n### 22:00-23:00 Call\nTalked.";
    let reading = read("2026-03-06.md", text);
    assert_eq!(facts(&reading), ["Early\nWoke.", "Fix\nDNS.", "Call\nTalked."]);
    let time = |row| local_time(row).time().to_string();
    assert_eq!(Vec::from_iter(reading.entries[1..].iter().map(time)), ["21:15:00", "22:00:00"]);
}

#[test]
fn the_mirrors_facts_come_back_as_they_are() {
    let page = "# Projects\n## shop\n- Bills by Stripe";
    assert_eq!(facts(&read("projects.md", page)), ["shop: Bills by Stripe"]);
    let mirrored = format!("{page} <!-- id:1a2b3c4d5e6f -->");
    assert_eq!(facts(&read("projects.md", mirrored)), ["Bills by Stripe"]);
}

#[test]
fn basic_memory_keeps_values_that_look_like_tags_and_resolves_link_labels() {
    let note = "---\ntitle: Shop\npermalink: shop\n---\n- [color] Brand is #ff0000 #design\n\
                - [chat] Ask in #general\n- [tip] Always serve [[Cake|the cake]] with `[[tea]]`.\n\
                - sells [[Cake|the cake]]";
    assert_eq!(
        facts(&read("shop.md", note)),
        [
            "Shop — color: Brand is #ff0000",
            "Shop — chat: Ask in #general",
            "Always serve the cake with `[[tea]]`.",
            "Shop sells Cake"
        ]
    );
}

#[test]
fn a_saved_session_is_one_entry_at_its_time_with_a_line_for_each_turn() {
    let turns = "assistant: What shall we do first?\nuser: the invoices";
    let log = format!(
        "# Session: 2026-03-18 16:13:46 UTC\n\n- **Session Key**: agent:main\n- **Source**: chat\n\n\
         ## Summary\n\n{turns}\n"
    );
    for reading in [read("memory/2026-03-18-1613.md", &log), read("journal/chat.md", &log)] {
        assert_eq!(facts(&reading), [format!("Summary\n{turns}")]);
        assert_eq!(reading.dates(), ["2026-03-18T16:13:46Z"]);
    }
}

#[test]
fn a_time_may_close_a_heading() {
    let log = "## Backups (17:43 GMT)\n- Done\n\n## Moved standup to 9:30\n- Agreed\n";
    let dates = read("memory/2026-02-10.md", log).dates();
    assert_eq!(dates, ["2026-02-10T17:43:00Z", "2026-02-10T12:00:00Z"]);
}

#[test]
fn other_tools_bookkeeping_gives_dates_and_no_words() {
    let promoted = "# Memory\n\n- Likes tea. [score=0.87 recalls=0 source=memory/a.md:3-3]\n";
    assert_eq!(facts(&read("MEMORY.md", promoted)), ["Likes tea."]);
    let recited = read("memories.md", "• [2025-04-04]. User is brief.\n");
    assert_eq!(facts(&recited), ["User is brief."]);

    let graph = r#"{"name": "App", "observations": [{"text": "Uses MVVM", "timestamp": "2025-05-06"}]}
{"from_entity": "Ann", "to_entity": "App", "relationType": "owns"}"#;
    let graph = read("memory.jsonl", graph);
    assert_eq!(facts(&graph), ["App: Uses MVVM", "Ann owns App"]);
    assert!(graph.dates()[0].starts_with("2025-05-06"));

    let rows = read("a.json", r#"{"facts": [[19, "music", "Likes trance", 1.0], ["Likes tea"]]}"#);
    assert_eq!((facts(&rows), rows.left_out.len()), (vec!["Likes tea"], 1));
}

#[test]
fn a_session_with_content_is_an_entry_and_any_heading_is_read_at_once() {
    let log =
        format!("## Session: planning\n- **Budget**: 40k\n\n## {}\nDone.", "( ".repeat(30_000));
    assert_eq!(
        facts(&read("memory/2026-02-10.md", log))[0],
        "Session: planning\n- **Budget**: 40k"
    );
}
