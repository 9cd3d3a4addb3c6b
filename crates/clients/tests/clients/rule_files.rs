//! Which rule files each client is taken to have loaded by itself.

use serde_json::{Value, json};
use vouchsafe_clients::ClientId::{self, *};

use crate::Laptop;

/// Each file says its own path, then what it is given here.
fn with_files(files: &[(&str, &str)]) -> Laptop {
    let laptop = Laptop::new();
    laptop.write("app/.git/HEAD", "");
    files.iter().for_each(|(path, head)| laptop.write(path, format!("{head}\n{path}")));
    laptop
}

fn loaded(laptop: &Laptop, client: ClientId, name: &str, fields: Value) -> Vec<String> {
    let files = laptop.event(client, name, fields).unwrap().call.loaded;
    let mut names =
        Vec::from_iter(files.iter().map(|it| it.text.lines().last().unwrap().to_owned()));
    names.sort();
    names
}

#[test]
fn each_client_loads_its_own_from_the_working_folder_upwards() {
    let laptop = with_files(&[
        (".claude/CLAUDE.md", ""),
        (".codex/AGENTS.md", ""),
        (".gemini/GEMINI.md", ""),
        ("AGENTS.md", ""),
        ("app/AGENTS.md", ""),
        ("app/CLAUDE.md", "See @docs/style.md, @~/outside.md and `@docs/code.md`. @docs/style.md"),
        ("app/GEMINI.md", ""),
        ("app/docs/style.md", "@../CLAUDE.md"),
        ("app/docs/code.md", ""),
        ("outside.md", ""),
        ("app/.claude/rules/deep/all.md", ""),
        ("app/.claude/rules/some.md", "\u{feff}---\r\npaths:\r\n  - src/**\r\n---"),
        ("app/api/AGENTS.md", ""),
        ("app/api/AGENTS.override.md", ""),
        ("app/api/CLAUDE.local.md", ""),
        ("app/web/CLAUDE.md", ""),
    ]);
    let in_api =
        |client| loaded(&laptop, client, "SessionStart", json!({"cwd": laptop.path("app/api")}));
    let of_claude = [
        ".claude/CLAUDE.md",
        "app/.claude/rules/deep/all.md",
        "app/CLAUDE.md",
        "app/api/CLAUDE.local.md",
        "app/docs/style.md",
    ];
    assert_eq!(in_api(ClaudeCode), of_claude);
    assert_eq!(in_api(Codex), [".codex/AGENTS.md", "app/AGENTS.md", "app/api/AGENTS.override.md"]);
    assert_eq!(in_api(Gemini), [".gemini/GEMINI.md", "app/GEMINI.md"]);
    assert_eq!(in_api(Opencode), [".claude/CLAUDE.md", "app/AGENTS.md", "app/api/AGENTS.md"]);

    let explore = json!({"agent_id": "two", "agent_type": "Explore"});
    assert!(loaded(&laptop, ClaudeCode, "SubagentStart", explore).is_empty());
    laptop.write("app/web/page.ts", "");
    let read = json!({"tool_name": "Read", "tool_input": {"file_path": "web/page.ts"}});
    assert!(loaded(&laptop, ClaudeCode, "PreToolUse", read).contains(&"app/web/CLAUDE.md".into()));
}

#[test]
fn settings_and_versions_change_what_is_loaded() {
    let mut laptop = with_files(&[
        ("app/AGENTS.md", ""),
        ("app/GEMINI.md", ""),
        ("app/.cursor/rules/always.mdc", "---\nalwaysApply: true\n---"),
        ("app/.cursor/rules/asked.mdc", "---\nalwaysApply: false\n---"),
    ]);
    let at_start = |laptop: &Laptop, client| loaded(laptop, client, "SessionStart", json!({}));
    assert_eq!(at_start(&laptop, Cursor), ["app/.cursor/rules/always.mdc", "app/AGENTS.md"]);
    laptop.write(".gemini/settings.json", r#"{/* Mine */ "context": {"fileName": "AGENTS.md"}}"#);
    assert_eq!(at_start(&laptop, Gemini), ["app/AGENTS.md"]);
    assert!(at_start(&laptop, ClaudeCode).is_empty());
    laptop.clients.machine.variables.insert("AI_AGENT".into(), "claude-code_2-10-0_harness".into());
    assert_eq!(at_start(&laptop, ClaudeCode), ["app/AGENTS.md"]);
}

#[test]
fn what_a_client_cuts_off_is_not_loaded() {
    let laptop = with_files(&[("app/AGENTS.md", &"قاعده\n".repeat(5000))]);
    let files = laptop.event(Codex, "SessionStart", json!({})).unwrap().call.loaded;
    assert!(!files[0].is_whole && !files[0].text.contains("AGENTS.md"));
}
