//! When a client's plugin is to stand aside.

use std::fs;

use vouchsafe_clients::{ClientId, Platform, Terms};

use crate::Laptop;

const CLAUDE: ClientId = ClientId::ClaudeCode;

/// Whether the settings bring the tools, and the hooks.
fn in_settings(laptop: &Laptop) -> (bool, bool) {
    let machine = &laptop.clients.machine;
    (CLAUDE.starts_a_bridge(machine), CLAUDE.runs_hooks(machine))
}

#[test]
fn it_stands_aside_for_each_part_that_connect_has_written_and_that_still_starts() {
    for platform in [Platform::Linux, Platform::Windows] {
        let mut laptop = Laptop::running(platform);
        assert_eq!(in_settings(&laptop), (false, false));
        laptop.connect_on(CLAUDE, Terms { hooks: Some(false), level: None }).unwrap();
        assert_eq!(in_settings(&laptop), (true, false));
        laptop.connect_on(CLAUDE, Terms { hooks: Some(true), level: None }).unwrap();
        assert_eq!(in_settings(&laptop), (true, true));
        fs::remove_file(&laptop.clients.bridge).unwrap();
        assert_eq!(in_settings(&laptop), (false, false));
    }
}

#[test]
fn only_a_plugin_of_ours_that_is_switched_on_counts() {
    let laptop = Laptop::new();
    assert!(!laptop.clients.has_plugin(CLAUDE));
    for (plugins, expected) in [
        (r#""other@vouchsafe": true, "vouchsafe@vouchsafe": false"#, false),
        (r#""vouchsafe@a-team": true"#, true),
    ] {
        laptop.write(
            ".claude/settings.json",
            format!("\u{feff}{{\"enabledPlugins\": {{{plugins}}}}}"),
        );
        assert_eq!(laptop.clients.has_plugin(CLAUDE), expected, "{plugins}");
        assert!(!laptop.clients.has_plugin(ClientId::Codex));
    }
}
