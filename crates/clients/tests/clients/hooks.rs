//! Installing and removing hooks among the user's own.

use serde_json::{Value, json};
use vouchsafe_clients::ClientId::*;
use vouchsafe_clients::{ConnectionState, Platform, Terms};

use crate::Laptop;

const ON: Terms = Terms { level: None, hooks: Some(true) };
const OFF: Terms = Terms { level: None, hooks: Some(false) };
const CLAUDE: &str = ".claude/settings.json";

fn installed_at(platform: Platform, bridge: &str, vault: &str) -> Laptop {
    let mut laptop = Laptop::running(platform);
    (laptop.clients.bridge, laptop.clients.vault) = (bridge.into(), vault.into());
    laptop
}

#[test]
fn each_client_gets_its_events_by_default_and_its_file_comes_back() {
    let usual = "PreToolUse SessionStart Stop SubagentStart UserPromptSubmit";
    let of_gemini = "AfterAgent AfterTool BeforeAgent BeforeTool SessionStart";
    let of_cursor = "afterAgentResponse beforeSubmitPrompt postToolUse preCompact sessionStart";
    for (client, file, events) in [
        (ClaudeCode, CLAUDE, usual),
        (Codex, ".codex/hooks.json", usual),
        (Gemini, ".gemini/settings.json", of_gemini),
        (Cursor, ".cursor/hooks.json", of_cursor),
    ] {
        for before in ["{\n  \"mine\": true\n}\n", r#"{"hooks":{},"permissions":{"allow":[]}}"#] {
            let mut laptop = Laptop::new();
            laptop.write(file, before);
            laptop.connect(client).unwrap();
            let written = laptop.json(file);
            let mut names = Vec::from_iter(written["hooks"].as_object().unwrap().keys().cloned());
            names.sort();
            assert_eq!(names.join(" "), events);
            assert_eq!(written["version"] == 1, client == Cursor);
            assert_eq!(laptop.row(client).hooks, Some(true));
            assert_eq!(laptop.state(client), ConnectionState::Connected);
            assert!(laptop.connect(client).unwrap().changed.is_empty());

            laptop.clients.disconnect(client).unwrap();
            assert_eq!(laptop.read(file), before, "{client}");
        }
    }
}

#[test]
#[cfg(unix)]
fn a_hook_runs_the_program_and_is_silent_where_there_is_none() {
    use std::os::unix::fs::PermissionsExt;
    let mut laptop = Laptop::new();
    let bridge = laptop.path("Ann's $apps/vouchsafe");
    laptop.clients.bridge = bridge.clone();
    laptop.connect(ClaudeCode).unwrap();
    let command = laptop.json(CLAUDE)["hooks"]["Stop"][0]["hooks"][0]["command"].take();
    let run = || {
        let line = format!("echo input | {}", command.as_str().unwrap());
        let done = std::process::Command::new("sh").args(["-c", &line]).output().unwrap();
        assert!(done.status.success() && done.stderr.is_empty(), "{done:?}");
        String::from_utf8(done.stdout).unwrap()
    };
    assert_eq!(run(), "");
    assert_eq!(laptop.clients.missing_program(ClaudeCode).as_deref(), bridge.to_str());
    laptop.write("Ann's $apps/vouchsafe", "#!/bin/sh\necho $3 $4 $(cat)");
    std::fs::set_permissions(&bridge, PermissionsExt::from_mode(0o700)).unwrap();
    assert_eq!(run(), "hook claude-code input\n");
}

#[test]
fn reading_is_allowed_beside_the_users_own_rules_and_writing_is_not() {
    let mut laptop = Laptop::new();
    let theirs = json!({"allow": ["Bash(ls)"], "deny": ["WebFetch"]});
    laptop.write(CLAUDE, json!({"permissions": theirs}).to_string());
    laptop.connect(ClaudeCode).unwrap();
    laptop.connect_on(ClaudeCode, OFF).unwrap();
    let [search, get, status] =
        ["search", "get", "status"].map(|it| format!("mcp__vouchsafe__memory_{it}"));
    assert_eq!(
        laptop.json(CLAUDE)["permissions"]["allow"],
        json!(["Bash(ls)", search, get, status])
    );
    laptop.clients.disconnect(ClaudeCode).unwrap();
    assert_eq!(laptop.json(CLAUDE), json!({"permissions": theirs}));

    const POLICY: &str = ".gemini/policies/vouchsafe.toml";
    laptop.connect(Gemini).unwrap();
    let policy: toml_edit::DocumentMut = laptop.read(POLICY).parse().unwrap();
    let rules = policy["rule"].as_array_of_tables().unwrap().iter();
    let tools = Vec::from_iter(rules.filter_map(|rule| rule["toolName"].as_str()));
    assert_eq!(tools, ["memory_search", "memory_get", "memory_status"]);
    laptop.clients.disconnect(Gemini).unwrap();
    assert!(!laptop.path(POLICY).exists());
}

#[test]
fn opencode_gets_a_plugin_that_is_kept_up_to_date_and_only_ours_is_removed() {
    const PLUGIN: &str = ".config/opencode/plugins/vouchsafe.js";
    const NPM: &str = ".config/opencode/.npmrc";
    let mut laptop = Laptop::new();
    laptop.connect(Opencode).unwrap();
    let written = laptop.read(PLUGIN);
    assert!(written.contains(&json!(laptop.clients.bridge).to_string()));
    assert_eq!(laptop.row(Opencode).hooks, Some(true));
    assert_eq!(laptop.state(Opencode), ConnectionState::Connected);
    laptop.write(PLUGIN, written.replace("PreToolUse", "Older"));
    assert_eq!(laptop.state(Opencode), ConnectionState::Outdated);
    laptop.connect_on(Opencode, OFF).unwrap();
    assert!(!laptop.path(PLUGIN).exists() && !laptop.path(NPM).exists());
    laptop.connect_on(Opencode, ON).unwrap();
    let added_to = laptop.read(NPM) + "fund=false";
    laptop.write(NPM, &added_to);
    laptop.connect(Opencode).unwrap();
    assert_eq!(laptop.read(NPM), added_to);
    laptop.clients.disconnect(Opencode).unwrap();
    assert_eq!(laptop.read(NPM), "fund=false");
    laptop.connect(Opencode).unwrap();
    assert_eq!(laptop.read(NPM), "fund=false");

    laptop.write(PLUGIN, "// The user's own");
    laptop.clients.disconnect(Opencode).unwrap();
    assert_eq!(laptop.read(PLUGIN), "// The user's own");
}

#[test]
fn hooks_of_an_earlier_version_are_outdated_and_changed_ones_have_not_run() {
    let mut laptop = Laptop::new();
    laptop.connect(Codex).unwrap();
    assert!(!laptop.row(Codex).hooks_have_run);
    vouchsafe_clients::note_hook_has_run(&laptop.clients.vault, "codex");
    laptop.connect(Codex).unwrap();
    assert!(laptop.row(Codex).hooks_have_run);

    let old = json!([{"hooks": [{"type": "command", "command": "vouchsafe hook codex"}]}]);
    laptop.write(".codex/hooks.json", json!({"hooks": {"SessionStart": old}}).to_string());
    assert_eq!(laptop.state(Codex), ConnectionState::Outdated);
    laptop.connect(Codex).unwrap();
    assert_eq!(laptop.state(Codex), ConnectionState::Connected);
    assert!(!laptop.row(Codex).hooks_have_run);
}

#[test]
fn ours_follow_the_program_and_go_alone() {
    let theirs = |command| json!({"type": "command", "command": command});
    let (lint, chained) = (theirs("lint"), theirs("log; vouchsafe hook claude-code"));
    let hooks = |shared: &[&Value]| json!({"hooks": {"Stop": [{"hooks": shared}], "SessionStart": [{"hooks": [chained]}], "Other": []}});
    let mut laptop = installed_at(Platform::Linux, "/old/vouchsafe", "/v");
    laptop.write(CLAUDE, hooks(&[&theirs("vouchsafe hook claude-code"), &lint]).to_string());
    laptop.connect_on(ClaudeCode, ON).unwrap();
    laptop.clients.bridge = "/new/vouchsafe".into();
    laptop.connect(ClaudeCode).unwrap();
    assert_eq!(laptop.read(CLAUDE).matches("/new/vouchsafe").count(), 5);
    assert!(!laptop.read(CLAUDE).contains("/old/"));

    laptop.connect_on(ClaudeCode, OFF).unwrap();
    assert_eq!(laptop.json(CLAUDE)["hooks"], hooks(&[&lint])["hooks"]);
    assert_eq!(laptop.row(ClaudeCode).hooks, Some(false));
    assert!(laptop.read(".claude.json").contains("/new/vouchsafe"));
}

#[test]
fn a_broken_hooks_file_stops_only_the_hooks() {
    let mut laptop = Laptop::new();
    laptop.write(CLAUDE, "{\"hooks\": {\n\"Stop\": \"lint\"}}");
    assert!(laptop.connect(ClaudeCode).unwrap_err().to_string().contains("line 2:"));
    assert!(!laptop.path(".claude.json").exists());
    for broken in ["{\"hooks\": {\n\"Stop\": \"lint\"}}", "{\"hooks\": "] {
        laptop.write(CLAUDE, broken);
        laptop.connect_on(ClaudeCode, OFF).unwrap();
        assert_eq!(laptop.state(ClaudeCode), ConnectionState::Connected);
        laptop.clients.disconnect(ClaudeCode).unwrap();
        assert_eq!(laptop.read(CLAUDE), broken);
    }
}

#[test]
fn a_client_without_hooks_says_so() {
    let mut laptop = Laptop::new();
    assert_eq!(laptop.row(Zed).hooks, None);
    assert!(laptop.connect_on(Zed, ON).unwrap_err().to_string().contains("no hooks"));
}

#[test]
fn on_windows_the_command_suits_the_clients_shell() {
    for (client, file, bridge, start) in [
        (Codex, ".codex/hooks.json", r"C:\bin\vouchsafe.exe", "C:/bin/vouchsafe.exe --home"),
        (Codex, ".codex/hooks.json", r"C:\O'Neil\vouchsafe.exe", "& 'C:/O''Neil/vouchsafe.exe' --"),
    ] {
        let mut laptop = installed_at(Platform::Windows, bridge, r"C:\v");
        laptop.connect_on(client, ON).unwrap();
        let command = laptop.json(file)["hooks"]["Stop"][0]["hooks"][0]["command"].take();
        assert!(command.as_str().unwrap().starts_with(start), "{command}");
    }
}

#[test]
fn on_windows_claude_code_needs_no_shell() {
    let mut laptop = installed_at(Platform::Windows, r"C:\My Apps\vouchsafe.exe", r"C:\v");
    let old = json!({"type": "command", "command": "'C:/Old/vouchsafe.exe' hook claude-code"});
    laptop.write(CLAUDE, json!({"hooks": {"Stop": [{"hooks": [old]}]}}).to_string());
    laptop.connect(ClaudeCode).unwrap();
    for list in laptop.json(CLAUDE)["hooks"].as_object().unwrap().values() {
        let handler = &list[0]["hooks"][0];
        assert_eq!((list.get(1), &handler["command"]), (None, &json!("C:/My Apps/vouchsafe.exe")));
        assert_eq!(handler["args"], json!(["--home", "C:/v", "hook", "claude-code"]));
    }
    assert!(laptop.connect(ClaudeCode).unwrap().changed.is_empty());
    laptop.connect_on(ClaudeCode, OFF).unwrap();
    assert_eq!(laptop.json(CLAUDE)["hooks"], Value::Null);
}
