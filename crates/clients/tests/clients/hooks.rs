//! Installing and removing hooks among the user's own.

use serde_json::{Value, json};
use vouchsafe_clients::ClientId::*;
use vouchsafe_clients::{Platform, Terms};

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
fn each_client_gets_its_events_and_its_file_comes_back() {
    let grouped = |client: &str, timeout: u32| {
        let command = format!("/bin/vouchsafe --home /v hook {client}");
        json!([{"hooks": [{"type": "command", "command": command, "timeout": timeout}]}])
    };
    let flat = json!([{"command": "/bin/vouchsafe --home /v hook cursor"}]);
    let usual = ["SessionStart", "UserPromptSubmit", "Stop"];
    let of_gemini = ["SessionStart", "BeforeAgent", "AfterAgent"];
    let of_cursor = ["sessionStart", "beforeSubmitPrompt", "afterAgentResponse"];
    for (client, file, events, list) in [
        (ClaudeCode, CLAUDE, usual, grouped("claude-code", 10)),
        (Codex, ".codex/hooks.json", usual, grouped("codex", 10)),
        (Gemini, ".gemini/settings.json", of_gemini, grouped("gemini", 10_000)),
        (Cursor, ".cursor/hooks.json", of_cursor, flat),
    ] {
        const BEFORE: &str = "{\n  \"mine\": true\n}\n";
        let mut laptop = installed_at(Platform::Linux, "/bin/vouchsafe", "/v");
        laptop.write(file, BEFORE);
        laptop.connect_on(client, ON).unwrap();
        let written = laptop.json(file);
        assert_eq!(written["hooks"], Value::from_iter(events.map(|event| (event, list.clone()))));
        assert_eq!(written["version"] == 1, client == Cursor);
        assert_eq!(laptop.row(client).hooks, Some(true));
        assert!(laptop.connect_on(client, ON).unwrap().changed.is_empty());

        laptop.clients.disconnect(client).unwrap();
        assert_eq!(laptop.read(file), BEFORE, "{client}");
    }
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
    assert_eq!(laptop.read(CLAUDE).matches("/new/vouchsafe").count(), 3);
    assert!(!laptop.read(CLAUDE).contains("/old/"));

    laptop.connect_on(ClaudeCode, OFF).unwrap();
    assert_eq!(laptop.json(CLAUDE), hooks(&[&lint]));
    assert_eq!(laptop.row(ClaudeCode).hooks, Some(false));
    assert!(laptop.read(".claude.json").contains("/new/vouchsafe"));
}

#[test]
fn a_broken_hooks_file_stops_only_the_hooks() {
    let mut laptop = Laptop::new();
    laptop.write(CLAUDE, "{\"hooks\": {\n\"Stop\": \"lint\"}}");
    assert!(laptop.connect_on(ClaudeCode, ON).unwrap_err().to_string().contains("line 2:"));
    assert!(!laptop.path(".claude.json").exists());
    assert_eq!(laptop.connect(ClaudeCode).unwrap().changed.len(), 1);
    assert_eq!(laptop.clients.disconnect(ClaudeCode).unwrap().changed.len(), 1);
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
        (ClaudeCode, CLAUDE, r"C:\My Apps\vouchsafe.exe", "'C:/My Apps/vouchsafe.exe' --home C:/v"),
    ] {
        let mut laptop = installed_at(Platform::Windows, bridge, r"C:\v");
        laptop.connect_on(client, ON).unwrap();
        let command = laptop.json(file)["hooks"]["Stop"][0]["hooks"][0]["command"].take();
        assert!(command.as_str().unwrap().starts_with(start), "{command}");
    }
}
