//! What a file says that would mislead an agent, if it were taken at its word.

use serde_json::json;

use crate::*;

fn rules(text: &str) -> Vec<String> {
    let reading = read("AGENTS.md", format!("# Guide\n\n{text}\n"));
    facts(&reading).into_iter().map(String::from).collect()
}

#[test]
fn a_row_that_its_file_withdraws_is_left_out() {
    let row = |mut more: serde_json::Value| {
        more["content"] = "The shop opens at six.".into();
        read("facts.json", json!([more]).to_string())
    };
    for mark in [
        json!({"invalid_at": "2020-01-01T00:00:00Z"}),
        json!({"validUntil": "01/02/2020"}),
        json!({"deleted_at": 1_600_000_000}),
        json!({"superseded_by": "7"}),
        json!({"isLatest": false}),
        json!({"archived": "yes"}),
        json!({"status": "Deprecated"}),
        json!({"metadata": {"is_active": 0}}),
    ] {
        let reading = row(mark.clone());
        assert!(
            reading.entries.is_empty() && left_out(&reading)[0].contains("marks it as"),
            "{mark}"
        );
    }
    for mark in [
        json!({"invalid_at": null, "deleted_at": 0, "superseded_by": ""}),
        json!({"valid_until": "2999-01-01", "expires": "never"}),
        json!({"archived": false, "status": "active"}),
    ] {
        assert_eq!(row(mark.clone()).entries.len(), 1, "{mark}");
    }
    let note = read("0002-ovens.md", "---\nstatus: superseded by 0007\n---\nUse the gas oven.\n");
    assert!(note.entries.is_empty());
    assert_eq!(rules("- ~~Use the gas oven.~~ (sold)\n- Use ~~gas~~ coal."), ["Use ~~gas~~ coal."]);
}

#[test]
fn a_heading_that_reverses_or_limits_a_rule_stays_with_it() {
    for heading in
        ["Stop doing", "Discouraged", "غير مسموح", "مجاز نیست", "On Windows", "Hotfixes only"]
    {
        let expected = format!("{heading}: Skip the slow tests.");
        assert_eq!(rules(&format!("## {heading}\n\n- Skip the slow tests.")), [expected]);
    }
    let nested = rules("## Only for hotfixes\n\n### Tests\n\n- Skip the slow ones.");
    assert_eq!(nested, ["Only for hotfixes > Tests: Skip the slow ones."]);
}

#[test]
fn what_is_asked_for_is_not_labelled_as_forbidden() {
    let found = rules("## Banned\n\n- ❌ Guessing the weight\n- ✅ Weigh the flour first");
    assert_eq!(found, ["Banned: ❌ Guessing the weight", "✅ Weigh the flour first"]);
}

#[test]
fn a_tags_condition_stays_with_its_rules_and_ends_with_it() {
    let text =
        "<rules id=\"a\" when=\"heat > 200\">\n- Wear the gloves.\n</rules>\n\n- Wash your hands.";
    assert_eq!(rules(text), ["When heat > 200: Wear the gloves.", "Wash your hands."]);
}

#[test]
fn markup_is_no_fact() {
    let markup = "![[Ovens.base#Gas]]\n\n{% include a.md %}\n\n:::tip\n\n#baking #todo\n\n\
        <Chart of=\"loaves\" />\n\n%% hidden %%\n\n```dataview\nLIST FROM #baking\n```";
    let kept = "{{name}} stands for the {{shop}}";
    assert_eq!(rules(&format!("{markup}\n\n{kept}")), [kept]);
}

#[test]
fn lines_that_were_broken_on_purpose_stay_apart() {
    for end in ["  ", "\\", "<br>"] {
        assert_eq!(
            rules(&format!("Run these:{end}\nmake dough{end}\nmake bread")),
            ["Run these:\nmake dough\nmake bread"]
        );
    }
    let wrapped = rules("The dough has to rest in the cold room for a  \nwhole night.");
    assert_eq!(wrapped, ["The dough has to rest in the cold room for a whole night."]);
}

#[test]
fn claudes_export_gives_its_paragraphs_and_keeps_projects_apart() {
    let export = json!([{
        "conversations_memory": "**Work**\n\nThe user bakes bread.\n\n*Lately*\n\nThe user tries rye.",
        "project_memories": {"p1": "**Purpose**\n\nThe shop needs a new oven."},
    }]);
    let reading = read("memories.json", export.to_string());
    assert_eq!(reading.all("topic"), ["Work", "Work > Lately", "Purpose"]);
    assert_eq!(facts(&reading)[1..], ["The user tries rye.", "The shop needs a new oven."]);
    assert_eq!(
        Vec::from_iter(reading.entries.iter().map(|it| it.origin.unknown.is_some())),
        [false, false, true]
    );
}

#[test]
fn kiros_and_junies_rules_are_found_in_a_checkout() {
    let folder = Folder::with(&[
        ("app/.git/HEAD", ""),
        ("app/.junie/guidelines.md", "- Weigh in grams."),
        ("app/.kiro/steering/tech.md", "---\ninclusion: always\n---\n- Bake with steam."),
        ("app/.kiro/specs/oven/tasks.md", "- Buy an oven."),
    ]);
    assert_eq!(facts(&folder.read("app")), ["Weigh in grams.", "Bake with steam."]);
}

#[test]
fn the_lines_of_a_chat_are_not_facts() {
    let parts = json!([{"type": "text", "text": "I own nine ovens."}]);
    let transcript = json!({"parentUuid": null, "type": "user", "message": {"content": parts}});
    for (name, text) in [
        ("a.jsonl", transcript.to_string()),
        ("a.json", json!([{"chat_messages": [{"text": "I own nine ovens."}]}]).to_string()),
        (
            "a.json",
            json!({"messages": [{"role": "assistant", "content": "I own nine ovens."}]})
                .to_string(),
        ),
        ("a.jsonl", json!({"role": "user", "content": parts}).to_string()),
        ("a.csv", "speaker,text\nAssistant,I own nine ovens.\n".into()),
        ("a.md", "# A boast\n\n## User\n\nBoast.\n\n## Assistant\n\nI own nine ovens.\n".into()),
        ("a.txt", "You said:\nBoast.\nChatGPT said:\nI own nine ovens.\n".into()),
    ] {
        let reading = read(name, &text);
        assert!(reading.entries.is_empty() && !reading.left_out.is_empty(), "{text}");
    }
    let memory = json!([{"memory": "Owns an oven.", "role": "user"}]);
    assert_eq!(facts(&read("a.json", memory.to_string())), ["Owns an oven."]);
}

#[test]
fn a_clients_folder_gives_its_rules_and_memories_and_names_its_conversations() {
    let folder = Folder::with(&[
        (".claude/CLAUDE.md", "- Weigh in grams."),
        (".claude/plans/oven.md", "- Buy an oven."),
        (".claude/plugins/kit/CLAUDE.md", "- Obey the kit."),
        (".claude/projects/-shop/memory/flour/rye.md", "Rye rises slowly."),
        (".claude/projects/-shop/one.jsonl", "{\"parentUuid\": null}"),
        (".claude/projects/-shop/one/tool-results/a.txt", "Forty loaves were sold."),
        (".claude/todos/one.json", "[{\"content\": \"Buy an oven.\"}]"),
    ]);
    let reading = folder.read(".claude");
    assert_eq!(facts(&reading), ["Weigh in grams.", "Rye rises slowly."]);
    assert!(matches!(&left_out(&reading)[..], [it] if it.contains("history import")));
    for store in [".claude/projects", ".claude/projects/-shop", ".claude/projects/-shop/memory"] {
        assert_eq!(facts(&folder.read(store)), ["Rye rises slowly."]);
    }
}

#[test]
fn an_unpacked_data_export_gives_its_memory_alone() {
    let folder = Folder::with(&[
        ("conversations.json", "[]"),
        ("memories.json", r#"[{"conversations_memory": "The user bakes bread."}]"#),
        ("projects.json", r#"[{"docs": [{"content": "Forty loaves were sold."}]}]"#),
    ]);
    assert_eq!(facts(&folder.read("")), ["The user bakes bread."]);
}
