use serde_json::json;

use crate::{facts, left_out, read};

#[track_caller]
fn assert_facts(markdown: &str, expected: &[&str]) {
    assert_eq!(facts(&read("AGENTS.md", markdown)), expected);
}

#[test]
fn a_rule_has_its_headings_globs_source_and_date() {
    let reading = read(
        "style.mdc",
        "---\nglobs: **/*.ts\ndate: 2024-03-05\n---\n# Style\n## `Names`\n\n- Use full words.\n",
    );
    let [entry] = &reading.entries[..] else { panic!("{reading:?}") };
    assert!(entry.place.ends_with("style.mdc:8"));
    assert_eq!(reading.dates()[0], "2024-03-05T00:00:00Z");
    assert_eq!(
        crate::fields(entry),
        json!({
            "fact": "Use full words.",
            "topic": "Style > Names (**/*.ts)",
            "applies_to": {"paths": ["**/*.ts"], "commands": []},
            "memory_type": "WORKFLOW_RULE",
            "source_provenance": {
                "source_ref": "style.mdc#L8",
                "extraction_method": "markdown",
            },
        })
    );
}

#[test]
fn globs_that_match_everything_are_no_topic() {
    let reading = read("a.instructions.md", "---\napplyTo: '**'\n---\nBe brief.");
    assert_eq!(crate::fields(&reading.entries[0]).get("topic"), None);
}

#[test]
fn an_entrys_own_date_comes_before_the_file_names() {
    let reading = read("rules-2023-01-09.md", "- Be brief.\n- [2024-02-03] Be kind.");
    assert_eq!(reading.dates(), ["2023-01-09T00:00:00Z", "2024-02-03T00:00:00Z"]);
}

#[test]
fn lead_ins_and_parents_keep_their_children() {
    assert_facts(
        "# A\nShip often.\n\n- Keep it small\n  - one change\n\nTo release:\n\n1. tag\n2. push\n\n\
         ## B\n发布前：\n- 运行测试\n",
        &[
            "Ship often.",
            "Keep it small\n- one change",
            "To release:\n1. tag\n2. push",
            "发布前：\n- 运行测试",
        ],
    );
}

#[test]
fn code_stays_with_what_introduces_it() {
    assert_facts(
        "# Build\n```sh\n# all\n- make\n```\n# Test\nUse cargo.\n\n```\ncargo test\n```\n\n\
         This takes a minute.",
        &[
            "Build:\n```sh\n# all\n- make\n```",
            "Use cargo.\n```\ncargo test\n```\nThis takes a minute.",
        ],
    );
}

#[test]
fn a_row_names_its_columns() {
    assert_facts(
        "# A\nPick by job:\n\n| Tool | Job | Note |\n|-|-|-|\n| `a\\|b` | pipes | - |\n| jq | JSON | new |",
        &["Pick by job:\nTool: `a|b`; Job: pipes", "Pick by job:\nTool: jq; Job: JSON; Note: new"],
    );
}

#[test]
fn a_heading_is_repeated_where_the_fact_needs_it() {
    assert_facts(
        "# Never\n## Git\n- Push to main.\n# Stack\n- Vite 6\n- We deploy daily.\n\
         # Adding a table\n1. Write a migration.\n# Api\n**Owner:** team red\n# Web\n**Owner:** team blue",
        &[
            "Never > Git: Push to main.",
            "Stack: Vite 6",
            "We deploy daily.",
            "Adding a table: Write a migration.",
            "Api — **Owner:** team red",
            "Web — **Owner:** team blue",
        ],
    );
}

#[test]
fn wrapping_is_undone_and_marks_are_kept() {
    assert_facts(
        "# A\n- Leave __init__.py empty,\n  always.\n- 不要提交密钥，\n  也不要记录。",
        &["Leave __init__.py empty, always.", "不要提交密钥，也不要记录。"],
    );
}

#[test]
fn comments_badges_and_contents_are_not_facts() {
    assert_facts(
        "# A\n[![CI](ci.svg)](ci)\n\n<!-- one\n\ntwo -->\n\n1. [Use](#use)\n   - [More](#more)\n\n\
         ## Use\nBe brief. <!-- really -->\n---\nBe kind.",
        &["Be brief.", "Be kind."],
    );
}

#[test]
fn rules_without_markdown_are_one_to_a_line() {
    for text in [
        "Use tabs.\nPrefer small functions.",
        "// Use tabs.\n// Prefer small functions.",
        "    Code Style\n    Use tabs.\n    Prefer small functions.",
        "• Use tabs.\n• Prefer small functions.",
        "<style_rules>\n    - Use tabs.\n    - Prefer small functions.\n</style_rules>",
        "---\nUse tabs.\n\nPrefer small functions.\n---",
    ] {
        let reading = read(".cursorrules", text);
        assert_eq!(facts(&reading), ["Use tabs.", "Prefer small functions."], "{text}");
    }
}

#[test]
fn a_long_list_is_split_between_children_under_its_lead_in() {
    let item = format!("- {}\n", "word ".repeat(300).trim());
    let reading = read("AGENTS.md", format!("Check these:\n{}", item.repeat(3)));
    let part = |count| format!("Check these:\n{}", item.repeat(count).trim());
    assert_eq!(facts(&reading), [part(2), part(1)]);
    assert!(reading.entries[1].place.ends_with(":4"));
}

#[test]
fn each_part_of_long_code_is_fenced() {
    let reading = read("AGENTS.md", format!("Run:\n```sh\n{}```", "make all\n".repeat(600)));
    assert_eq!(reading.entries.len(), 2);
    for fact in facts(&reading) {
        assert!(fact.starts_with("Run:\n```sh\nmake all\n") && fact.ends_with("make all\n```"));
    }
}

#[test]
fn deep_nesting_is_refused() {
    for mark in ["> ", "- "] {
        let reading = read("AGENTS.md", mark.repeat(50_000) + "deep");
        assert_eq!(left_out(&reading), ["AGENTS.md It is nested more than 100 levels deep"]);
    }
}

#[test]
fn a_block_is_read_apart_and_the_mirrors_ids_not_at_all() {
    let text = "- Mine. <!-- id:1a2b3c4d5e6f -->\n<!-- vouchsafe:begin 1 -->\n## Ours\n- Ours.\n\
                <!-- vouchsafe:end -->\n- Mine too.";
    let reading = read("AGENTS.md", text);
    assert_eq!(
        (facts(&reading), reading.lines()),
        (vec!["Ours.", "Mine.", "Mine too."], vec![4, 1, 6])
    );
    assert_eq!(
        Vec::from_iter(reading.entries.iter().map(|row| row.in_block)),
        [true, false, false]
    );
    assert_eq!(reading.all("topic"), ["", "", ""]);
}

#[test]
fn a_rule_file_written_as_json_gives_each_string() {
    let reading =
        read(".cursorrules", r#"{"style": {"quotes": "single", "rules": ["Be brief."]}}"#);
    assert_eq!(facts(&reading), ["quotes: single", "Be brief."]);
    assert_eq!(reading.all("memory_type"), ["WORKFLOW_RULE"; 2]);
}

#[test]
fn a_file_too_long_to_parse_at_once_keeps_its_headings_lines_and_columns() {
    let padding = "word ".repeat(200);
    let rows = |form: &dyn Fn(usize) -> String| (0..300).map(form).collect::<String>();
    let bullets = rows(&|n| format!("- Rule {n} {padding}holds.\n"));
    let table = rows(&|n| format!("| {n} | {padding}|\n"));
    let text =
        format!("# A\n## B\n{bullets}## C\n| Id | Text |\n|-|-|\n{table}## D\nCheck:\n{bullets}");
    let reading = read("AGENTS.md", text);
    let (facts, topics, lines) = (facts(&reading), reading.all("topic"), reading.lines());
    for n in 0..300 {
        assert!(facts[n].starts_with(&format!("Rule {n} ")));
        assert!(facts[300 + n].starts_with(&format!("Id: {n}; Text: word")));
        assert_eq!((&*topics[n], &*topics[300 + n]), ("A > B", "A > C"));
        assert_eq!((lines[n], lines[300 + n]), (3 + n, 306 + n));
    }
    assert!(facts[600..].iter().all(|fact| fact.starts_with("Check:\n- Rule")));
    assert_eq!(facts[600..].concat().matches("holds.").count(), 300);
}

#[test]
fn a_heading_that_commands_is_a_rule() {
    let text = "# Always answer in French\n## Never commit secrets\n## Run the linter\n\
                ## Use Cases\n## Notes On Style\n";
    let reading = read("AGENTS.md", text);
    let rules = ["Always answer in French", "Never commit secrets", "Run the linter"];
    assert_eq!(facts(&reading), rules);
    assert_eq!(left_out(&reading), ["AGENTS.md:5 It is a heading with no text under it"]);
}

#[test]
fn an_unclosed_comment_ends_with_its_line() {
    let reading = read("AGENTS.md", "- Be brief.\n<!-- todo\n- Be kind. <!-- ok -->\n- Be fair.");
    assert_eq!(facts(&reading), ["Be brief.", "Be kind.", "Be fair."]);
    assert!(left_out(&reading)[0].starts_with("AGENTS.md:2 Its comment is never closed"));
}

#[test]
fn a_nested_rule_file_keeps_its_folder() {
    let cases = [
        ("repo/AGENTS.md", "- Be brief.", ""),
        ("repo/.github/copilot-instructions.md", "- Be brief.", ""),
        ("repo/web/AGENTS.md", "- Be brief.", "web/**"),
        ("repo/apps/api/CLAUDE.md", "## Style\n- Be brief.", "Style (apps/api/**)"),
        ("repo/web/.cursor/rules/a.mdc", "---\nglobs: *.ts\n---\n- Be brief.", "web/**: *.ts"),
    ];
    let folder = crate::Folder::with(&[("repo/.git/HEAD", "")]);
    for (name, text, topic) in cases {
        folder.write(name, text);
        assert_eq!(folder.read(name).all("topic"), [topic]);
    }
}

#[test]
fn what_is_forbidden_never_becomes_an_order() {
    #[rustfmt::skip]
    let above = [
        "Never do any of the following.", "Be careful. The commands below are forbidden.",
        "以下の操作は禁止です。", "## Things you shouldn't do", "## Off limits", "## Qué NO hacer",
        "## Ne pas faire", "## Was du NICHT tun sollst", "## Чего не делать", "## やらないこと",
        "## 하지 말 것", "## لا تفعل", "## Never do these things in this repository\n\n### Git",
    ];
    for text in above {
        let reading = read("CLAUDE.md", format!("# Rules\n\n{text}\n\n- Push straight to main\n"));
        let words = text.lines().next().unwrap().trim_start_matches("## ");
        let last = facts(&reading).pop().unwrap();
        assert!(last.starts_with(words) && last.ends_with("Push straight to main"), "{last}");
    }
    let apart = read("CLAUDE.md", "# Rules\n\nNever push to main.\n\n- Run the tests first.\n");
    assert_eq!(facts(&apart), ["Never push to main.", "Run the tests first."]);
}

#[test]
fn no_rule_is_lost_to_what_only_looks_like_markup() {
    for (text, expected) in [
        ("## Table of Contents\n\n- Git\n\n**Git**\n\n- Never rebase.", "**Git**\n- Never rebase."),
        ("---\nIMPORTANT: Never push to main.\n---\n", "IMPORTANT: Never push to main."),
        (
            "| To | Run |\n|-|-|\n| Count | `ls | wc` `a \\| b` |",
            "To: Count; Run: `ls | wc` `a | b`",
        ),
    ] {
        assert_eq!(facts(&read("CLAUDE.md", text)), [expected]);
    }
}

#[test]
fn a_field_that_was_never_filled_in_is_left_out() {
    let reading = read("USER.md", "# User\n\n- **Name:**\n- Sam lives in Leeds.\n");
    assert_eq!(facts(&reading), ["Sam lives in Leeds."]);
    assert_eq!(left_out(&reading), ["USER.md:3 It is a label with no text under it"]);
}

#[test]
fn a_rule_that_is_applied_on_request_keeps_its_occasion() {
    let front = "---\ndescription: When writing migrations\nglobs:\nalwaysApply: false\n---\n";
    let reading =
        read("a.mdc", format!("{front}Write raw SQL.\n\n# Style\n\n- Never use the ORM."));
    let topics = ["When writing migrations", "Style (When writing migrations)"];
    assert_eq!(reading.all("topic"), topics);
}
