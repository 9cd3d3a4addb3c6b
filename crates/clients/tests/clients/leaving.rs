//! Uninstalling: what is ours goes, and what is the user's stays.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::json;
use vouchsafe_clients::ClientId::{self, *};
use vouchsafe_clients::{Login, Platform, Terms, Uninstalled};
use vouchsafe_core::crdt::{Level, Named};
use vouchsafe_core::owner::Presence;

use crate::Laptop;

const OFF: Terms = Terms { level: None, hooks: Some(false) };
const ON: Terms = Terms { level: None, hooks: Some(true) };

/// Each folder, and each file with its text.
type Tree = BTreeMap<PathBuf, Option<String>>;

impl Laptop {
    /// Of the home folder, without the vault.
    fn tree(&self) -> Tree {
        fn add(folder: &Path, tree: &mut Tree) {
            for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
                if !path.ends_with("vault") {
                    tree.insert(path.clone(), fs::read_to_string(&path).ok());
                    path.is_dir().then(|| add(&path, tree));
                }
            }
        }
        let mut tree = Tree::new();
        add(self.folder.path(), &mut tree);
        tree
    }

    fn uninstall(&self) -> Uninstalled {
        let mut done = Uninstalled::default();
        self.clients.uninstall(&mut done);
        done
    }
}

#[test]
fn the_home_folder_comes_back_to_the_byte_however_often_we_wrote() {
    let shapes = [
        None,
        None,
        Some(""),
        Some("{}"),
        Some("\u{feff}{\r\n\t\"token\": \"t\",\r\n\t\"hooks\": {\"Stop\": []}\r\n}"),
        Some(r#"{"mcpServers":{"notes":{"command":"n"}},"permissions":{"allow":["Bash"]}}"#),
        Some("{\n    \"mcpServers\": {},\n    \"a\": [1,2]\n}\n\n"),
    ];
    for (shape, is_disconnected) in shapes.into_iter().zip([true, false].into_iter().cycle()) {
        let mut laptop = Laptop::new();
        fs::create_dir(laptop.path(".cline")).unwrap();
        if let Some(text) = shape {
            let others = [".claude/settings.json", ".codex/hooks.json", ".cursor/hooks.json"];
            let files = laptop.clients.list().into_iter().flat_map(|row| row.files);
            files.chain(others.map(Into::into)).for_each(|file| laptop.write(&file, text));
            laptop.write(".codex/config.toml", "# mine\r\nmodel = 'big'");
        }
        let before = laptop.tree();
        for client in ClientId::ALL {
            laptop.connect(*client).unwrap();
            laptop.clients.bridge = format!("/{client}/vouchsafe").into();
            let has_hooks = laptop.clients.row(*client).hooks.is_some();
            for terms in [OFF, ON].into_iter().filter(|_| has_hooks) {
                laptop.connect_on(*client, terms).unwrap();
            }
            laptop.connect(*client).unwrap();
            if is_disconnected {
                laptop.clients.disconnect(*client).unwrap();
            }
        }
        let login = Login::new(&laptop.clients.machine, &laptop.clients.vault);
        login.start_service(&laptop.clients.bridge).unwrap();

        assert_eq!(laptop.uninstall().failures, []);
        assert_eq!(laptop.tree(), before, "{shape:?}");
        let again = laptop.uninstall();
        assert!(again.changed.is_empty() && again.removed.is_empty(), "{again:?}");
    }
}

#[test]
fn what_the_user_has_changed_since_stays() {
    let mut laptop = Laptop::new();
    laptop.write(".claude.json", "{\n  \"theme\": \"dark\"\n}\n");
    laptop.write(".cursor/mcp.json", "{\n  \"a\": 1\n}\n");
    for client in [ClaudeCode, Cursor, Codex] {
        laptop.connect(client).unwrap();
    }
    let edit = |file: &str, from: &str, to: &str| {
        laptop.write(file, laptop.read(file).replace(from, to));
    };
    edit(".claude.json", "dark", "light");
    edit(".cursor/mcp.json", "  ", "\t");
    edit(".claude/settings.json", "\"permissions\": {", "\"permissions\": {\"deny\": [],");
    edit(".codex/config.toml", "[mcp", "model = 'big'\n[mcp");

    assert_eq!(laptop.uninstall().failures, []);
    assert_eq!(laptop.read(".claude.json"), "{\n  \"theme\": \"light\"\n}\n");
    assert_eq!(laptop.read(".cursor/mcp.json"), "{\n\t\"a\": 1\n}\n");
    assert_eq!(laptop.json(".claude/settings.json"), json!({"permissions": {"deny": []}}));
    assert_eq!(laptop.read(".codex/config.toml"), "model = 'big'\n");
    assert_eq!(laptop.tree().values().flatten().count(), 5, "with the program, and no backup");
}

#[test]
fn what_the_first_version_wrote_goes_too() {
    let entry =
        json!({"mcpServers": {"vouchsafe": {"command": "/old/vouchsafe", "args": ["mcp"]}}});
    let hook = json!({"type": "command", "command": "/old/vouchsafe --home /v hook claude-code"});
    for is_connected_again in [false, true] {
        let mut laptop = Laptop::new();
        laptop.write(".claude/settings.json", r#"{"model":"big"}"#);
        fs::create_dir(laptop.path(".cursor")).unwrap();
        fs::create_dir_all(laptop.path(".config/autostart")).unwrap();
        let before = laptop.tree();

        laptop.write(".claude/settings.json.vouchsafe-backup", r#"{"model":"big"}"#);
        let hooked = json!({"model": "big", "hooks": {"Stop": [{"hooks": [hook]}]}});
        laptop.write(".claude/settings.json", format!("{hooked:#}"));
        laptop.write(".claude.json", format!("{entry:#}"));
        laptop.write(".cursor/mcp.json", "{\n  \"mcpServers\": {\n  }\n}");
        laptop.write(".cursor/mcp.json.vouchsafe-backup", format!("{entry:#}"));
        laptop.write(".config/autostart/Vouchsafe.desktop", "[Desktop Entry]\n");
        if is_connected_again {
            laptop.connect(ClaudeCode).unwrap();
        }
        laptop.uninstall();
        assert_eq!(laptop.tree(), before);
    }
}

#[test]
fn codex_forgets_that_it_trusted_our_hooks_and_not_the_users() {
    const CONFIG: &str = ".codex/config.toml";
    for has_own_hook in [false, true] {
        let mut laptop = Laptop::new();
        let hooks = laptop.path(".codex").join("hooks.json");
        let trust = |place: &str| {
            format!("\n[hooks.state.'{}:{place}']\ntrusted_hash = 'x'\n", hooks.display())
        };
        let (mut before, mut added) =
            ("model = 'big'\n".to_owned(), "\n[hooks.state]\n".to_owned());
        if has_own_hook {
            let own = json!({"hooks": {"Stop": [{"hooks": [{"command": "lint"}]}]}});
            laptop.write(".codex/hooks.json", own.to_string());
            before += &(std::mem::take(&mut added) + &trust("stop:0:0"));
        }
        laptop.write(CONFIG, &before);
        laptop.connect(Codex).unwrap();
        added +=
            &(trust("pre_tool_use:0:0") + &trust(&format!("stop:{}:0", u8::from(has_own_hook))));
        laptop.write(CONFIG, laptop.read(CONFIG) + &added);
        laptop.uninstall();
        assert_eq!(laptop.read(CONFIG), before);
    }
}

#[test]
fn a_file_is_found_where_a_variable_had_moved_it() {
    let mut laptop = Laptop::running(Platform::MacOs);
    let before = laptop.tree();
    let moved = laptop.path("work/claude");
    laptop.clients.machine.variables.insert("CLAUDE_CONFIG_DIR".into(), moved.into());
    laptop.connect(ClaudeCode).unwrap();
    laptop.clients.machine.variables.clear();
    laptop.uninstall();
    assert_eq!(laptop.tree(), before);
}

#[test]
fn a_broken_file_keeps_its_backup_and_holds_up_no_other() {
    let mut laptop = Laptop::new();
    laptop.write(".claude.json", "{}");
    laptop.write(".cursor/mcp.json", "{ not ours, and broken");
    laptop.connect(ClaudeCode).unwrap();
    let connected = laptop.read(".claude.json");
    laptop.write(".claude.json", format!("{connected},"));

    let failures = laptop.uninstall().failures;
    assert!(matches!(&failures[..], [only] if only.to_string().contains(".claude.json")));
    assert_eq!(laptop.read(".claude.json.vouchsafe-backup"), "{}");
    assert!(!laptop.path(".claude").exists());
    laptop.write(".claude.json", connected);
    assert_eq!(laptop.uninstall().failures, []);
    assert_eq!(laptop.read(".claude.json"), "{}");
}

#[test]
fn what_opencode_fetched_for_our_plugin_goes_unless_the_user_needs_it() {
    let manifest = |name: &str| json!({"dependencies": {name: "1"}}).to_string();
    for theirs in
        [None, Some(("plugins/mine.js", String::new())), Some(("package.json", manifest("zod")))]
    {
        let mut laptop = Laptop::new();
        let before = laptop.tree();
        laptop.connect(Opencode).unwrap();
        let write =
            |name: &str, text: &str| laptop.write(&format!(".config/opencode/{name}"), text);
        let settings = laptop.read(".config/opencode/opencode.json");
        write("opencode.json", &settings.replacen('{', r#"{"$schema": "https://example.org","#, 1));
        write("node_modules/a/index.js", "");
        write("package.json", &manifest("@opencode-ai/plugin"));
        write(".gitignore", "node_modules\npackage.json");
        theirs.iter().for_each(|(name, text)| write(name, text));

        laptop.uninstall();
        match theirs {
            None => assert_eq!(laptop.tree(), before),
            Some(_) => assert!(laptop.path(".config/opencode/node_modules/a").exists()),
        }
    }
}

#[test]
fn doing_without_hooks_and_a_chosen_level_outlast_later_connections() {
    let mut laptop = Laptop::new();
    laptop.connect_on(Codex, Terms { level: Some(Level::ReadOnly), ..OFF }).unwrap();
    laptop.clients.disconnect(Codex).unwrap();
    let owner = &mut laptop.vault.owner(Presence::Window).unwrap();
    for (client, level, hooks) in [(Codex, Level::ReadOnly, false), (Gemini, Level::Propose, true)]
    {
        laptop.clients.connect_as_usual(owner, client).unwrap();
        assert_eq!(owner.agent_named(client.name()).unwrap().write_profile, level);
        assert_eq!(laptop.clients.row(client).hooks, Some(hooks));
    }
    laptop.connect_on(Codex, ON).unwrap();
    laptop.connect(Codex).unwrap();
    assert_eq!(laptop.row(Codex).hooks, Some(true));
}
