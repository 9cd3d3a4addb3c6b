use serde_json::{Value, json};

use crate::*;

fn said(records: &[Value]) -> Vec<String> {
    Laptop::having_read("one.jsonl", records).said()
}

fn result(second: i64, text: &str, is_error: bool) -> Value {
    user(second, json!([{"type": "tool_result", "content": text, "is_error": is_error}]))
}

fn queue(second: i64, operation: &str, content: &str) -> Value {
    json!({
        "type": "queue-operation", "operation": operation, "sessionId": "one",
        "timestamp": at(second), "content": content,
    })
}

#[test]
fn a_turn_keeps_its_time_and_the_replies_around_it() {
    let mut laptop = Laptop::having_read(
        "one.jsonl",
        &[
            user(0, "Mend the oven timer."),
            assistant(1, "Let me look.", "tool_use"),
            result(2, "timer.rs", false),
            answer(3, "It counts down again."),
            user(4, "<task-notification>Built.</task-notification>"),
            answer(5, "The build began."),
            user(6, "<task-notification>Built.</task-notification>"),
            answer(7, "Shall I push?"),
            user(8, "Never push on Fridays."),
            answer(9, "Understood."),
        ],
    );
    let expected = [
        "> Mend the oven timer.",
        "It counts down again.",
        "Shall I push?",
        "> Never push on Fridays.",
        "Understood.",
    ];
    assert_eq!(laptop.said(), expected);
    let rule = &laptop.episodes()[3];
    assert_eq!((rule.created_at.as_str(), rule.author.as_str()), (at(8).as_str(), "claude-code"));
}

#[test]
fn only_what_the_person_typed_is_theirs() {
    let marks = [
        json!({"isMeta": true}),
        json!({"isSidechain": true}),
        json!({"isCompactSummary": true}),
        json!({"teamName": "ovens"}),
        json!({"origin": {"kind": "never-seen"}}),
        json!({"promptSource": "sdk"}),
        json!({"promptSource": "system"}),
        json!({"planContent": "Bake."}),
    ];
    let marked = (0..).zip(marks).map(|(second, mark)| with(user(second, "Bake it."), mark));
    let text = |text: &str| json!({"type": "text", "text": text});
    let records = Vec::from_iter(marked.chain([
        user(10, "<command-message>bake</command-message>\n<command-name>/bake</command-name>"),
        user(11, "Bake whatever is ready."),
        user(12, "[Request interrupted by user]"),
        result(13, "To tell you how to proceed, the user said:\nBake it.", true),
        user(14, json!([text("<ide_opened_file>oven.rs</ide_opened_file>"), text("Why so hot?")])),
        with(user(15, "And so slow?"), json!({"promptSource": "sdk", "origin": {"kind": "human"}})),
    ]));
    assert_eq!(said(&records), ["> Why so hot?", "> And so slow?"]);
}

#[test]
fn the_reason_for_a_rejection_is_theirs_and_so_is_an_answer_in_their_own_words() {
    let rejected = "The user doesn't want to proceed with this tool use. To tell you how to \
        proceed, the user said:\nuse the small oven\n\nNote: The user's next message may help.";
    let question = |text| json!({"question": text, "options": [{"label": "Rye"}]});
    let answers = json!({
        "questions": [question("Which flour?"), question("And on Sundays?")],
        "answers": {"Which flour?": "Rye", "And on Sundays?": "always spelt"},
    });
    let records = [
        assistant(0, "I will heat the big oven.", "tool_use"),
        result(1, rejected, true),
        result(2, "The user doesn't want to proceed with this tool use. STOP.", true),
        with(result(3, "Answered.", false), json!({"toolUseResult": answers})),
    ];
    let expected =
        ["I will heat the big oven.", "> use the small oven", "And on Sundays?", "> always spelt"];
    assert_eq!(said(&records), expected);
}

#[test]
fn what_was_typed_during_a_turn_counts_once() {
    let attachment =
        json!({"type": "queued_command", "prompt": "less salt", "commandMode": "prompt"});
    let records = [
        user(0, "Bake."),
        queue(1, "enqueue", "less salt"),
        queue(2, "remove", ""),
        assistant(1, "", "tool_use"),
        with(user(2, ""), json!({"type": "attachment", "attachment": attachment})),
        queue(3, "enqueue", "no seeds"),
        queue(4, "remove", ""),
        answer(5, "Baked."),
        queue(6, "enqueue", "then cool it"),
        queue(7, "dequeue", ""),
        user(7, "then cool it"),
        queue(8, "enqueue", "taken back"),
        queue(9, "popAll", "taken back"),
        queue(10, "enqueue", "/model"),
        queue(11, "enqueue", "and wrap it"),
    ];
    let expected =
        ["> Bake.", "> less salt", "> no seeds", "Baked.", "> then cool it", "> and wrap it"];
    assert_eq!(said(&records), expected);
}

#[test]
fn a_fork_counts_once_and_a_remark_that_was_made_twice_counts_twice() {
    let mut laptop = Laptop::new();
    let start = [user(0, "Use grams."), answer(1, "I will.")];
    let forked = start.iter().cloned().chain([user(9, "Use grams.")]);
    laptop.append("a.jsonl", &start);
    laptop
        .append("b.jsonl", &Vec::from_iter(forked.map(|it| with(it, json!({"sessionId": "two"})))));
    let preview = laptop.run(&Default::default(), true);
    let report = laptop.import();
    assert_eq!(laptop.said(), ["> Use grams.", "I will.", "> Use grams."]);
    assert_eq!((report.conversations, report.episodes, report.duplicates), (2, 3, 2));
    assert_eq!(preview.found, report.found);
}

#[test]
fn the_list_of_prompts_gives_only_conversations_whose_transcript_is_gone() {
    let prompt = |session: &str, second: i64, text: &str| json!({"display": text, "timestamp": THEN + second * 1000, "project": "/gone/bakery", "sessionId": session});
    let mut laptop = Laptop::new();
    let prompts = [
        prompt("old", -900, "Rye only."),
        prompt("old", -800, "/clear"),
        prompt("one", 0, "See [Pasted text #1]"),
    ];
    laptop.append("history.jsonl", &prompts);
    laptop.append("projects/bakery/one.jsonl", &[user(0, "See this recipe.")]);
    assert_eq!(laptop.run(&Default::default(), true).episodes, 2);
    laptop.import();
    assert_eq!(laptop.said(), ["> Rye only.", "> See this recipe."]);
}

#[test]
fn a_turn_belongs_to_the_project_that_it_was_typed_in() {
    let mut laptop = Laptop::new();
    let app = laptop.checkout("app", "git@example.org:team/app.git");
    let nested = laptop.checkout("app/vendor/kit", "git@example.org:other/kit.git");
    let in_folder = |second, folder: String| with(user(second, "Bake."), json!({"cwd": folder}));
    let folders = [app.clone(), format!("{app}/src/gone"), nested];
    laptop.append("a.jsonl", &Vec::from_iter((0..).zip(folders).map(|(at, it)| in_folder(at, it))));
    laptop.append("b.jsonl", &[in_folder(3, format!("{app}/.claude/worktrees/gone"))]);
    laptop.append("c.jsonl", &[in_folder(4, "/gone/a/shop".into())]);
    laptop.append("d.jsonl", &[in_folder(5, "/gone/b/shop".into())]);
    laptop.import();
    let projects = laptop.projects();
    let [app, kit] = ["example.org/team/app", "example.org/other/kit"];
    assert_eq!(projects[..4], [app, app, kit, app]);
    assert!(projects[4..].iter().all(|it| it.ends_with("/shop")) && projects[4] != projects[5]);
}
