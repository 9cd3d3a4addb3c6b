//! Gemini CLI, opencode, VS Code, Cursor and the web exports.

use std::io::{Cursor, Write};

use rusqlite::{Connection, params};
use serde_json::{Value, json};

use crate::*;

const APP: &str = "example.org/team/app";
const REMOTE: &str = "git@example.org:team/app.git";

fn gemini(second: i64, kind: &str, content: Value) -> Value {
    json!({"id": format!("g{second}"), "timestamp": at(second), "type": kind, "content": content})
}

#[test]
fn geminis_log_is_replayed_and_its_older_copy_counts_once() {
    let mut laptop = Laptop::new();
    laptop.write("tmp/app/.project_root", laptop.checkout("app", REMOTE));
    let header = json!({"sessionId": "one", "projectHash": "x", "kind": "main"});
    let first = gemini(1, "user", json!([{"text": "Use grams."}]));
    let old = with(header.clone(), json!({"messages": [first]}));
    laptop.write("tmp/app/chats/session-1.json", format!("{old:#}"));
    let log = [
        header.clone(),
        gemini(0, "user", json!("<session_context>Linux</session_context>")),
        first,
        gemini(2, "gemini", json!("I")),
        gemini(2, "gemini", json!("I will.")),
        gemini(3, "user", json!([{"functionResponse": {}}, {"text": "Output."}])),
        gemini(4, "user", json!("/stats")),
        gemini(5, "user", json!("A mistake.")),
        json!({"$rewindTo": "g5"}),
        with(gemini(6, "user", json!("The whole file.")), json!({"displayContent": "See @a.md"})),
        json!({"$set": {"messages": [gemini(7, "user", json!("<state_snapshot>…"))]}}),
    ];
    laptop.append("tmp/app/chats/session-1.jsonl", &log);
    let subagent = [with(header, json!({"kind": "subagent"})), gemini(9, "user", json!("Search."))];
    laptop.append("tmp/app/chats/one/two.jsonl", &subagent);
    assert_eq!(laptop.import().skipped, 0);
    assert_eq!(laptop.said(), ["> Use grams.", "I will.", "> See @a.md"]);
    assert_eq!(laptop.projects(), [APP; 3]);
}

#[test]
fn a_run_of_gemini_that_nobody_typed_into_is_left_out() {
    let mut laptop = Laptop::new();
    let long = "Weigh \"everything\" in grams, also the water, the salt and the yeast. See @a";
    let typed = json!([
        {"sessionId": "first", "message": "/command"},
        {"sessionId": "first", "message": long},
    ]);
    laptop.write("tmp/app/logs.json", format!("{typed:#}"));
    laptop.write("tmp/scripts/logs/.keep", "");
    let after_clear = format!("{long}/**");
    let sessions = [
        ("app", "first", "Expanded."),
        ("app", "after-clear", &after_clear),
        ("app", "script", "Weigh"),
        ("scripts", "nightly", "Always deploy."),
    ];
    for (second, (project, id, prompt)) in (0..).zip(sessions) {
        let log =
            [json!({"sessionId": id, "projectHash": "x"}), gemini(second, "user", json!(prompt))];
        laptop.append(&format!("tmp/{project}/chats/session-{id}.jsonl"), &log);
    }
    laptop.import();
    assert_eq!(laptop.said(), ["> Expanded.".to_owned(), format!("> {after_clear}")]);
}

#[test]
fn vs_codes_log_is_replayed() {
    let mut laptop = Laptop::new();
    let folder = url::Url::from_file_path(laptop.checkout("my app", REMOTE)).unwrap();
    laptop
        .write("workspaceStorage/1/workspace.json", json!({"folder": folder.as_str()}).to_string());
    let request = |second: i64, text: &str| json!({"requestId": format!("r{second}"), "timestamp": THEN + second * 1000, "message": {"text": text}});
    let link = json!({"kind": "inlineReference", "inlineReference": {"path": "/a/oven.rs"}});
    let pieces =
        json!([{"value": "Looking."}, {"kind": "toolInvocationSerialized"}, {"value": "Half"}]);
    let state = json!({"version": 3, "sessionId": "one", "requests": [request(0, "Use grams.")]});
    let automatic = with(request(3, "It ended."), json!({"isSystemInitiated": true}));
    let log = [
        json!({"kind": 0, "v": state}),
        json!({"kind": 1, "k": ["inputState", "inputText"], "v": "An unsent draft."}),
        json!({"kind": 2, "k": ["requests", 0, "response"], "v": pieces}),
        json!({"kind": 2, "k": ["requests", 0, "response"], "i": 2, "v": [{"value": "See "}, link, {"kind": "thinking", "value": "Hm"}]}),
        json!({"kind": 2, "k": ["requests"], "v": [request(1, "A mistake.")]}),
        json!({"kind": 2, "k": ["requests"], "i": 1, "v": [request(2, "@agent Try Again"), automatic, request(4, "Thanks.")]}),
    ];
    laptop.append("workspaceStorage/1/chatSessions/one.jsonl", &log);
    let without_folder = with(state, json!({"requests": [request(9, "Hello.")]}));
    laptop.write("globalStorage/emptyWindowChatSessions/two.json", format!("{without_folder:#}"));
    laptop.import();
    assert_eq!(laptop.said(), ["> Use grams.", "See oven.rs", "> Thanks.", "> Hello."]);
    assert_eq!(laptop.projects(), [APP, APP, APP, ""]);
}

#[test]
fn opencodes_database_gives_what_is_new_and_its_export_adds_nothing() {
    let mut laptop = Laptop::new();
    let app = laptop.checkout("app", REMOTE);
    let db = Connection::open(laptop.path("opencode.db")).unwrap();
    db.execute_batch(
        "PRAGMA journal_mode = WAL;
         CREATE TABLE session (id PRIMARY KEY, parent_id, directory, time_created, time_updated, permission);
         CREATE TABLE message (id, session_id, time_created, data);
         CREATE TABLE part (id INTEGER PRIMARY KEY, message_id, data)",
    )
    .unwrap();
    let text = |text: &str| json!({"type": "text", "text": text});
    let say = |session: &str, second: i64, role: &str, parts: &[Value]| {
        let (id, at) = (format!("{session}{second}"), THEN + second * 1000);
        let parent = (session == "child").then_some("one");
        let rules = r#"[{"permission":"question","pattern":"*","action":"deny"}]"#;
        let rules = (session == "script").then_some(rules);
        let info = json!({"role": role, "time": {"created": at}});
        db.execute(
            "REPLACE INTO session VALUES (?, ?, ?, 0, ?, ?)",
            params![session, parent, app, at, rules],
        )
        .unwrap();
        db.execute(
            "INSERT INTO message VALUES (?, ?, ?, ?)",
            params![id, session, at, info.to_string()],
        )
        .unwrap();
        for part in parts {
            db.execute("INSERT INTO part VALUES (NULL, ?, ?)", [&id, &part.to_string()]).unwrap();
        }
        json!({"info": info, "parts": parts})
    };
    let error = "The user rejected permission to use this specific tool call with the following \
        feedback: not the big oven";
    let first = say(
        "one",
        0,
        "user",
        &[text("Use grams."), with(text("A file."), json!({"synthetic": true}))],
    );
    say(
        "one",
        1,
        "assistant",
        &[text("Heating."), json!({"type": "tool", "state": {"error": error}})],
    );
    say("script", 0, "user", &[text("Always deploy.")]);
    say("child", 2, "user", &[text("Search.")]);
    say("fork", 0, "user", &[text("Use grams.")]);
    laptop.import();
    say("one", 3, "user", &[text("Thanks.")]);
    let export = json!({"info": {"id": "one", "directory": app}, "messages": [first]});
    laptop.write("export.json", format!("{export:#}"));
    assert_eq!(laptop.import_named("export.json").unwrap().duplicates, 1);
    assert_eq!(laptop.import().episodes, 1);
    assert_eq!(laptop.said(), ["> Use grams.", "Heating.", "> not the big oven", "> Thanks."]);
    assert_eq!(laptop.projects(), [APP; 4]);
}

#[test]
fn cursors_stores_are_read_once_and_marked_as_unconfirmed() {
    let mut laptop = Laptop::new();
    let app = laptop.checkout("app", REMOTE);
    let editor = Connection::open(laptop.path("User/globalStorage/state.vscdb")).unwrap();
    editor.execute_batch("CREATE TABLE cursorDiskKV (key TEXT UNIQUE, value BLOB)").unwrap();
    let chat = json!({
        "createdAt": THEN, "workspaceIdentifier": {"uri": {"fsPath": app}},
        "fullConversationHeadersOnly": [{"bubbleId": "z"}, {"bubbleId": "a"}],
    });
    for (key, value) in [
        ("composerData:one", chat),
        ("bubbleId:one:a", json!({"type": 2, "text": "I will."})),
        ("bubbleId:one:z", json!({"type": 1, "text": "Use grams."})),
    ] {
        editor
            .execute("INSERT INTO cursorDiskKV VALUES (?, ?)", [key, &value.to_string()])
            .unwrap();
    }
    let message =
        |role: &str, text: &str| json!({"role": role, "content": [{"type": "text", "text": text}]});
    let line = |role, text| json!({"role": role, "message": message(role, text)});
    let query = "<user_info>Linux</user_info>\nBe brief.\n<user_query>\nUse grams.\n</user_query>";
    laptop.write("projects/x/.workspace-trusted", json!({"workspacePath": app}).to_string());
    let lines = [line("user", query), line("assistant", "I will."), line("user", "Thanks.")];
    laptop.append("projects/x/agent-transcripts/one/one.jsonl", &lines);
    let old =
        "user:\n<user_query>\nNo seeds.\n</user_query>\n\nassistant:\n[Tool call] Read\n  a.rs\n";
    laptop.write("projects/x/agent-transcripts/two.txt", old);
    let store = Connection::open(laptop.path("chats/hash/three/store.db")).unwrap();
    store.execute_batch("CREATE TABLE meta (key); CREATE TABLE blobs (data); INSERT INTO blobs VALUES (x'0a01')").unwrap();
    for text in [
        &format!("<user_info>\nWorkspace Path: {app}\n</user_info>"),
        "<user_query>Less salt.</user_query>",
    ] {
        store
            .execute(
                "INSERT INTO blobs VALUES (?)",
                [message("user", text).to_string().into_bytes()],
            )
            .unwrap();
    }
    let found = laptop.import().found;
    assert!(matches!(&found[..], [it] if it.is_unconfirmed && it.project == APP), "{found:?}");
    let mut said = laptop.said();
    said.sort();
    assert_eq!(said, ["> Less salt.", "> No seeds.", "> Thanks.", "> Use grams.", "I will."]);
}

#[test]
fn chatgpts_export_gives_the_branch_that_was_kept() {
    let node = |parent: &str, second: i64, role: &str, kind: &str, text: &str| {
        let content = json!({"content_type": kind, "parts": [{"asset_pointer": "x"}, text]});
        let message = json!({"author": {"role": role}, "create_time": (THEN / 1000 + second) as f64 + 0.5, "content": content});
        json!({"parent": parent, "message": message})
    };
    let mapping = json!({
        "a": node("c", 0, "user", "user_editable_context", "I bake."),
        "b": node("a", 1, "user", "multimodal_text", "Use grams."),
        "c": node("b", 3, "assistant", "text", "I will."),
        "d": node("a", 2, "user", "text", "An edit that was given up."),
    });
    let export = json!([{"id": "one", "current_node": "c", "mapping": mapping}, 7]);
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("conversations-000.json", zip::write::SimpleFileOptions::default()).unwrap();
    zip.write_all(export.to_string().as_bytes()).unwrap();
    let mut laptop = Laptop::new();
    laptop.write("export.zip", zip.finish().unwrap().into_inner());
    assert_eq!(laptop.import_named("export.zip").unwrap().skipped, 1);
    assert_eq!(laptop.said(), ["> Use grams.", "I will."]);
    assert_eq!(laptop.projects(), ["", ""]);
}

#[test]
fn claudes_export_that_is_cut_short_keeps_what_came_before_and_says_so() {
    let chat = |id: &str, second, text: &str| {
        let thought =
            json!([{"type": "thinking", "thinking": "Hm"}, {"type": "text", "text": "I will."}]);
        json!({"uuid": id, "chat_messages": [
            {"sender": "human", "text": text, "created_at": at(second), "attachments": [{"extracted_content": "A file."}]},
            {"sender": "assistant", "text": "Hm I will.", "content": thought},
        ]})
    };
    let export =
        format!("{:#}", json!([chat("one", 0, "Use \"grams\" ]}\\"), chat("two", 9, "No seeds.")]));
    let mut laptop = Laptop::new();
    laptop.write("conversations.json", &export[..export.len() - 20]);
    let report = laptop.import_named("conversations.json").unwrap();
    assert!(report.unreadable[0].why.to_string().contains("ends before"));
    assert_eq!(laptop.said(), ["> Use \"grams\" ]}\\", "I will."]);
}
