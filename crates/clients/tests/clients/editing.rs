//! What happens to a file that is there already.

use std::fs;

use serde_json::json;
use vouchsafe_clients::ClientId::*;
use vouchsafe_clients::{ConnectionState, Terms};
use vouchsafe_core::ErrorCode;
use vouchsafe_core::crdt::Level;
use vouchsafe_core::owner::Presence;

use crate::Laptop;

const CLAUDE: &str = ".claude.json";
const CODEX: &str = ".codex/config.toml";
const CURSOR: &str = ".cursor/mcp.json";
const ZED: &str = ".config/zed/settings.json";

#[test]
fn a_file_is_backed_up_and_comes_back_byte_for_byte() {
    for (client, file, before) in [
        (
            Zed,
            ZED,
            "// Mine\r\n{\r\n\t\"theme\": \"One\", /* dark */\r\n\t\"vim_mode\": true,\r\n}\r\n",
        ),
        (Zed, ZED, "// Only a comment"),
        (Cursor, CURSOR, r#"{"mcpServers":null,"big":12345678901234567890123,"é":"\u00e9"}"#),
        (ClaudeCode, CLAUDE, r#"{"history": ["cut \ud83d", "whole \ud83d\ude00", "C:\\udo"]}"#),
        (Codex, CODEX, "# Mine\r\nmodel = 'big'\r\n\r\n[tui]\r\n# theme = 'dark'"),
        (Codex, CODEX, "mcp_servers = { notes = { command = 'notes' } } # inline\n"),
        (Codex, CODEX, "mcp_servers.notes.command = 'notes'\nmodel = 'big'\n"),
    ] {
        let mut laptop = Laptop::new();
        laptop.write(file, before);
        laptop.connect(client).unwrap();
        assert_eq!(laptop.state(client), ConnectionState::Connected, "{before}");
        assert!(laptop.connect(client).unwrap().changed.is_empty(), "{before}");
        assert_eq!(laptop.read(&format!("{file}.vouchsafe-backup")), before);
        let after = laptop.read(file);
        assert!(!before.contains('\r') || !after.replace("\r\n", "").contains('\n'), "{after:?}");
        assert_eq!(after.contains(r#""cut \ud83d""#), before.contains("cut"));

        laptop.clients.disconnect(client).unwrap();
        assert_eq!(laptop.read(file), before);
        assert!(laptop.clients.disconnect(client).unwrap().changed.is_empty());
    }
}

#[test]
fn a_byte_order_mark_is_dropped_until_the_file_is_given_back() {
    for (client, file, text) in [(Cursor, CURSOR, r#"{"a": 1}"#), (Codex, CODEX, "a = 1\n")] {
        let mut laptop = Laptop::new();
        laptop.write(file, format!("\u{feff}{text}"));
        laptop.connect(client).unwrap();
        assert!(!laptop.read(file).contains('\u{feff}'));
        laptop.clients.disconnect(client).unwrap();
        assert_eq!(laptop.read(file), format!("\u{feff}{text}"));
    }
}

#[test]
fn a_broken_file_is_refused_by_its_line_and_nothing_changes() {
    for (client, file, contents, line) in [
        (Cursor, CURSOR, &b"{\n \"a\": 1\n \"b\": 2\n}"[..], 2),
        (Cursor, CURSOR, b"{\n \"a\": 1,\n \"mcpServers\": []\n}", 3),
        (Cursor, CURSOR, b"\n[]", 2),
        (Cursor, CURSOR, b"{}\n\n{}", 3),
        (Cursor, CURSOR, b"{\n \"a\": \"caf\xe9\"}", 2),
        (Cursor, CURSOR, b"\xff\xfe{\0}\0", 1),
        (ClaudeCode, CLAUDE, b"{\n\n \"a\": 1,}", 3),
        (ClaudeCode, CLAUDE, b"{\n // It takes no comments\n}", 2),
        (Codex, CODEX, b"a = 1\n\n[b\n", 3),
        (Codex, CODEX, b"a = 1\nmcp_servers = 2\n", 2),
    ] {
        let mut laptop = Laptop::new();
        laptop.write(file, contents);
        let terms = Terms { level: Some(Level::Verifier), hooks: Some(true) };
        let refusal = laptop.connect_on(client, terms).unwrap_err();
        assert_eq!(laptop.vault.owner(Presence::Window).unwrap().agents().unwrap(), []);
        assert!(refusal.to_string().contains(&format!("line {line}:")), "{line}: {refusal}");
        assert_eq!(laptop.clients.disconnect(client).unwrap_err(), refusal);
        assert_eq!(laptop.state(client), ConnectionState::Broken(refusal));
        assert_eq!(fs::read(laptop.path(file)).unwrap(), contents);
    }
}

#[test]
fn connecting_again_mends_the_entry_and_keeps_what_the_user_added() {
    let mut laptop = Laptop::new();
    let args = ["mcp", "--write-profile", "read-only", "--home=/old", "--agent-id", "me"];
    let old = json!({"command": "/gone", "args": args, "env": {"A": "1"}, "disabled": true});
    laptop.write(CURSOR, json!({"mcpServers": {"vouchsafe": old}}).to_string());
    assert_eq!(laptop.state(Cursor), ConnectionState::Outdated);

    laptop.connect(Cursor).unwrap();
    let args = [laptop.args(Cursor), vec!["--write-profile".into(), "read-only".into()]].concat();
    let command = &laptop.clients.bridge;
    assert_eq!(
        laptop.json(CURSOR)["mcpServers"]["vouchsafe"],
        json!({"type": "stdio", "command": command, "args": args, "env": {"A": "1"}, "disabled": false})
    );
    assert_eq!(laptop.state(Cursor), ConnectionState::Connected);
}

#[test]
fn a_lowered_right_outlasts_a_shell_around_it_and_an_older_form() {
    let lowered = ["--write-profile", "read-only"];
    let script = "vouchsafe mcp --home '/old vault' --write-profile read-only 2>/tmp/log";
    for old in [
        json!({"command": "bash", "args": ["-lc", script]}),
        json!({"command": "sh", "args": ["-c", "vouchsafe mcp --write-profile read-only; echo done"]}),
        json!({"command": {"path": "vouchsafe", "args": ["mcp", lowered[0], lowered[1]]}}),
    ] {
        let mut laptop = Laptop::new();
        laptop.write(CURSOR, json!({"mcpServers": {"vouchsafe": old}}).to_string());
        laptop.connect(Cursor).unwrap();
        let args = [laptop.args(Cursor), lowered.map(String::from).into()].concat();
        assert_eq!(laptop.json(CURSOR)["mcpServers"]["vouchsafe"]["args"], json!(args));
    }
}

#[test]
fn a_flag_that_needs_its_shell_is_not_made_literal() {
    let mut laptop = Laptop::new();
    let old = json!({"command": "sh", "args": ["-c", "vouchsafe mcp --project-id $PROJECT"]});
    laptop.write(CURSOR, json!({"mcpServers": {"vouchsafe": old}}).to_string());
    assert!(laptop.connect(Cursor).unwrap_err().to_string().contains("shell variable"));
}

#[test]
fn a_toml_entry_is_mended_and_removed_between_its_neighbours_comments() {
    let mut laptop = Laptop::new();
    let (above, below) = ("model = 'big'\n# Servers\n", "\n# Notes\n[mcp_servers.notes]\na = 1\n");
    let old = "[mcp_servers.vouchsafe]\ncommand = '/gone' # path\nargs = [\n 'mcp',\n]\n\
               enabled = false\n\n[mcp_servers.vouchsafe.env]\nA = '1'\n";
    laptop.write(CODEX, [above, old, below].concat());
    laptop.connect(Codex).unwrap();
    assert_eq!(laptop.state(Codex), ConnectionState::Connected);
    assert!(["# path", "A = '1'"].iter().all(|kept| laptop.read(CODEX).contains(kept)));

    laptop.clients.disconnect(Codex).unwrap();
    assert_eq!(laptop.read(CODEX), [above, below].concat());
}

#[test]
fn of_keys_that_repeat_the_last_is_written() {
    let mut laptop = Laptop::new();
    laptop.write(CURSOR, r#"{"mcpServers": {"a": {}}, "mcpServers": {"b": {}}}"#);
    laptop.connect(Cursor).unwrap();
    let read: serde_json::Value = serde_json::from_str(&laptop.read(CURSOR)).unwrap();
    assert_eq!(read["mcpServers"]["vouchsafe"]["args"], json!(laptop.args(Cursor)));
}

#[test]
#[cfg(unix)]
fn a_hard_link_stays_one_file() {
    let mut laptop = Laptop::new();
    laptop.write(CURSOR, "{}");
    fs::hard_link(laptop.path(CURSOR), laptop.path("dotfile")).unwrap();
    laptop.connect(Cursor).unwrap();
    assert_eq!(laptop.json("dotfile")["mcpServers"]["vouchsafe"]["type"], "stdio");
}

#[test]
fn a_read_only_file_is_left_alone() {
    let mut laptop = Laptop::new();
    laptop.write(CURSOR, "{}");
    let mut permissions = laptop.path(CURSOR).metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(laptop.path(CURSOR), permissions).unwrap();
    assert_eq!(laptop.connect(Cursor).unwrap_err().error_code, ErrorCode::UnwritableFile);
    assert_eq!(laptop.read(CURSOR), "{}");
}

#[test]
fn a_path_that_a_client_would_expand_is_refused() {
    let mut laptop = Laptop::new();
    laptop.clients.vault = laptop.path("${workspaceFolder}");
    assert!(laptop.connect(VsCode).unwrap_err().to_string().contains("variable"));
}
