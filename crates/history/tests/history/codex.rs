use serde_json::{Value, json};

use crate::*;

fn record(second: i64, kind: &str, payload: Value) -> Value {
    json!({"timestamp": at(second), "type": kind, "payload": payload})
}

fn meta(id: &str, more: Value) -> Value {
    record(0, "session_meta", with(json!({"id": id, "cwd": "/gone/bakery", "source": "cli"}), more))
}

fn item(second: i64, role: &str, text: &str) -> Value {
    let content = json!([{"type": "input_text", "text": text}]);
    record(second, "response_item", json!({"type": "message", "role": role, "content": content}))
}

/// With the words twice, as an item and as an event.
fn turn(second: i64, id: &str, prompt: &str, reply: &str) -> Vec<Value> {
    let event = |payload| record(second, "event_msg", payload);
    vec![
        event(json!({"type": "task_started", "turn_id": id})),
        item(second, "user", prompt),
        event(json!({"type": "user_message", "message": prompt})),
        event(json!({"type": "agent_message", "message": reply})),
        item(second, "assistant", reply),
        event(json!({"type": "task_complete", "last_agent_message": reply})),
    ]
}

#[test]
fn words_count_once_whether_they_are_events_or_items() {
    let typed = json!({"type": "UserMessage", "content": [{"type": "text", "text": "Use grams."}]});
    let with_events = turn(1, "t1", "Use grams.", "I will.");
    let paginated = vec![
        item(1, "user", "Use grams."),
        record(1, "event_msg", json!({"type": "item_completed", "item": typed})),
        item(2, "user", "Some new kind of notice."),
        item(2, "assistant", "I will."),
    ];
    let items_alone = vec![item(1, "user", "Use grams."), item(2, "assistant", "I will.")];
    for turn in [with_events, paginated, items_alone] {
        let start = vec![
            meta("one", json!({})),
            item(0, "developer", "Be brief."),
            item(0, "user", "# AGENTS.md instructions for /gone/bakery\n\nBe kind."),
            item(0, "user", "<environment_context>bash</environment_context>"),
        ];
        assert_eq!(
            Laptop::having_read("a.jsonl", &[start, turn].concat()).said(),
            ["> Use grams.", "I will."]
        );
    }
}

#[test]
fn a_script_or_a_subagent_is_no_person() {
    for source in [json!("exec"), json!({"subagent": "review"}), json!({"custom": "robot"})] {
        let metas = vec![meta("child", json!({"source": source})), meta("parent", json!({}))];
        let records = [metas, turn(1, "t1", "Review it.", "Fine.")].concat();
        assert!(Laptop::having_read("a.jsonl", &records).said().is_empty());
    }
}

#[test]
fn a_forks_copy_counts_once_though_its_times_are_new() {
    let mut laptop = Laptop::new();
    laptop.append(
        "a.jsonl",
        &[vec![meta("one", json!({}))], turn(1, "t1", "Use grams.", "I will.")].concat(),
    );
    laptop.import();
    let metas = vec![meta("two", json!({"forked_from_id": "one"})), meta("one", json!({}))];
    let turns = [turn(900, "t1", "Use grams.", "I will."), turn(901, "t2", "Use grams.", "Again?")];
    laptop.append("b.jsonl", &[metas, turns.concat()].concat());
    laptop.import();
    assert_eq!(laptop.said(), ["> Use grams.", "I will.", "> Use grams.", "Again?"]);
}

#[test]
fn an_answer_to_its_question_is_the_users() {
    let questions = json!({"questions": [{"id": "q", "question": "Which oven?"}]}).to_string();
    let answers = json!({"answers": {"q": {"answers": ["user_note: the small one"]}}}).to_string();
    let call = json!({"type": "function_call", "name": "request_user_input", "call_id": "c", "arguments": questions});
    let output = |id| json!({"type": "function_call_output", "call_id": id, "output": answers});
    let items = [call, output("other"), output("c")].map(|it| record(1, "response_item", it));
    let records = [&[meta("one", json!({}))][..], &items].concat();
    assert_eq!(Laptop::having_read("a.jsonl", &records).said(), ["Which oven?", "> the small one"]);
}

#[test]
fn the_remote_of_the_time_decides_over_what_the_folder_has_become() {
    let mut laptop = Laptop::new();
    let reused = laptop.checkout("work", "git@example.org:new/client.git");
    for (second, folder) in [(1, reused.as_str()), (2, "/gone/work")] {
        let git = json!({"repository_url": "https://me:word@example.org/old/client.git"});
        let meta = meta(folder, json!({"cwd": folder, "git": git}));
        laptop.append(&format!("{second}.jsonl"), &[meta, item(second, "user", "Bake.")]);
    }
    laptop.import();
    assert_eq!(laptop.projects(), ["example.org/old/client"; 2]);
}
