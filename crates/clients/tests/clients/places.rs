//! Which file each client reads on each system, and the form of the entry in it.

use std::fs;
use std::path::PathBuf;

use serde_json::json;
use vouchsafe_clients::ClientId::*;
use vouchsafe_clients::Platform::{Linux, MacOs, Windows};
use vouchsafe_clients::{ClientId, ConnectionState};

use crate::Laptop;

fn assert_writes(laptop: &mut Laptop, client: ClientId, files: &[&str]) {
    let changed = laptop.connect(client).unwrap().changed;
    // Without the files of its hooks.
    let with_servers = laptop.row(client).files;
    let written = changed.into_iter().map(|it| it.file).filter(|file| with_servers.contains(file));
    let written = Vec::from_iter(written.map(PathBuf::from));
    assert_eq!(written, Vec::from_iter(files.iter().map(|file| laptop.path(file))), "{client}");
    assert_eq!(laptop.state(client), ConnectionState::Connected);
}

#[test]
fn each_client_has_its_file_on_each_system() {
    for (platform, apps, zed) in [
        (Linux, ".config", ".config/zed"),
        (MacOs, "Library/Application Support", ".config/zed"),
        (Windows, "AppData/Roaming", "AppData/Roaming/Zed"),
    ] {
        let mut laptop = Laptop::running(platform);
        for (client, file) in [
            (ClaudeCode, ".claude.json"),
            (ClaudeDesktop, &format!("{apps}/Claude/claude_desktop_config.json")),
            (Cursor, ".cursor/mcp.json"),
            (VsCode, &format!("{apps}/Code/User/mcp.json")),
            (Codex, ".codex/config.toml"),
            (Gemini, ".gemini/settings.json"),
            (Windsurf, ".codeium/windsurf/mcp_config.json"),
            (Zed, &format!("{zed}/settings.json")),
            (Opencode, ".config/opencode/opencode.json"),
            (Cline, ".cline/data/settings/cline_mcp_settings.json"),
        ] {
            assert!(!laptop.row(client).is_found, "{client}");
            assert_writes(&mut laptop, client, &[file]);
            assert!(laptop.row(client).is_found, "{client}");
        }
    }
}

#[test]
fn variables_move_the_files_unless_they_are_empty() {
    for (client, variable, file) in [
        (ClaudeCode, "CLAUDE_CONFIG_DIR", "moved/.claude.json"),
        (Codex, "CODEX_HOME", "moved/config.toml"),
        (Gemini, "GEMINI_CLI_HOME", "moved/.gemini/settings.json"),
        (Zed, "XDG_CONFIG_HOME", "moved/zed/settings.json"),
        (Cline, "CLINE_DATA_DIR", "moved/settings/cline_mcp_settings.json"),
        (Cline, "CLINE_MCP_SETTINGS_PATH", "moved"),
    ] {
        let mut laptop = Laptop::new();
        let (usual, moved) = (laptop.row(client).files, laptop.path("moved"));
        laptop.clients.machine.variables.insert(variable.into(), "".into());
        assert_eq!(laptop.row(client).files, usual);
        laptop.clients.machine.variables.insert(variable.into(), moved.into());
        assert_writes(&mut laptop, client, &[file]);
    }
}

#[test]
fn each_client_gets_the_form_that_it_reads() {
    let mut laptop = Laptop::new();
    let command = laptop.clients.bridge.to_str().unwrap().to_owned();
    for (client, file, key, mut entry) in [
        (ClaudeCode, ".claude.json", "mcpServers", json!({"type": "stdio", "alwaysLoad": true})),
        (VsCode, ".config/Code/User/mcp.json", "servers", json!({"type": "stdio"})),
        (Gemini, ".gemini/settings.json", "mcpServers", json!({})),
        (Zed, ".config/zed/settings.json", "context_servers", json!({})),
    ] {
        laptop.connect(client).unwrap();
        (entry["command"], entry["args"]) = (json!(command), json!(laptop.args(client)));
        assert_eq!(laptop.json(file)[key], json!({"vouchsafe": entry}));
    }
}

#[test]
fn opencode_is_written_in_the_version_that_its_file_uses() {
    const FILE: &str = ".config/opencode/opencode.jsonc";
    for (before, list) in [
        ("{}", "/mcp"),
        (r#"{"mcp": {"servers": {}}}"#, "/mcp/servers"),
        (r#"{"mcp": {"servers": {"type": "remote", "url": "https://example.org"}}}"#, "/mcp"),
    ] {
        let mut laptop = Laptop::new();
        laptop.write(FILE, before);
        assert_writes(&mut laptop, Opencode, &[FILE]);
        let command = [vec![laptop.clients.bridge.to_str().unwrap().into()], laptop.args(Opencode)];
        let entry = json!({"type": "local", "command": command.concat()});
        assert_eq!(laptop.json(FILE).pointer(list).unwrap()["vouchsafe"], entry);
    }
}

#[test]
fn claude_desktop_from_the_store_is_written_in_its_package() {
    const PACKAGE: &str = "AppData/Local/Packages/Claude_pzs8sxrjxfjjc/LocalCache/Roaming/Claude";
    const USUAL: &str = "AppData/Roaming/Claude/claude_desktop_config.json";
    let mut laptop = Laptop::running(Windows);
    laptop.connect(ClaudeDesktop).unwrap();
    fs::create_dir_all(laptop.path(PACKAGE)).unwrap();
    assert_eq!(laptop.state(ClaudeDesktop), ConnectionState::NotConnected);
    assert_writes(&mut laptop, ClaudeDesktop, &[&format!("{PACKAGE}/claude_desktop_config.json")]);

    assert_eq!(laptop.clients.disconnect(ClaudeDesktop).unwrap().changed.len(), 2);
    assert!(!laptop.read(USUAL).contains("vouchsafe"));
}

#[test]
fn every_profile_of_vs_code_is_connected_or_none() {
    const WORK: &str = ".config/Code/User/profiles/-5d1a/mcp.json";
    let mut laptop = Laptop::new();
    laptop.write(WORK, "{ broken");
    assert!(laptop.connect(VsCode).is_err());
    assert!(!laptop.path(".config/Code/User/mcp.json").exists());

    laptop.write(WORK, "");
    assert_writes(&mut laptop, VsCode, &[".config/Code/User/mcp.json", WORK]);
    laptop.write(".config/Code - Insiders/User/settings.json", "{}");
    assert_eq!(laptop.state(VsCode), ConnectionState::Outdated);
    assert_writes(&mut laptop, VsCode, &[".config/Code - Insiders/User/mcp.json"]);
}

#[test]
fn windsurf_is_connected_under_its_new_name_too() {
    for (platform, settings) in
        [(Linux, ".config"), (MacOs, ".config"), (Windows, "AppData/Roaming")]
    {
        let mut laptop = Laptop::running(platform);
        let devin = format!("{settings}/devin/mcp_config.json");
        laptop.write(&devin, "{}");
        assert_writes(&mut laptop, Windsurf, &[&devin]);

        const OLD: &str = ".codeium/windsurf/mcp_config.json";
        laptop.write(OLD, "{}");
        assert_eq!(laptop.state(Windsurf), ConnectionState::Outdated);
        assert_writes(&mut laptop, Windsurf, &[OLD]);
        assert_eq!(laptop.clients.disconnect(Windsurf).unwrap().changed.len(), 2);
    }
}
