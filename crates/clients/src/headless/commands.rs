//! Each client's way of being only a model. Its settings are still read, since they say which
//! provider the person uses.

use std::fs;
use std::io;
use std::process::Command;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use serde_json::json;
use toml_edit::{DocumentMut, InlineTable};

use super::{ClientCommand, Headless, process};
use crate::catalogue::{codex_folder, folders_in, gemini_folder};

/// In place of the client's own instructions, which are long and about writing code.
const ROLE: &str = "You read past conversations and answer in JSON, as the message asks.";
const ROLE_FILE: &str = "role.md";
/// Whatever gives Codex a tool, runs a hook, or keeps it trying for ever.
const CODEX_FEATURES: &str = "apps browser_use code_mode_host computer_use goals hooks \
    image_generation memories multi_agent plugins shell_tool sleep_tool tool_suggest \
    unbounded_connection_retries unified_exec view_image";

pub(crate) const CLAUDE: Headless =
    Headless { program: "claude", provider: Some("Anthropic"), prepare: claude, tidy: |_| {} };
pub(crate) const CODEX: Headless =
    Headless { program: "codex", provider: Some("OpenAI"), prepare: codex, tidy: |_| {} };
pub(crate) const GEMINI: Headless =
    Headless { program: "gemini", provider: Some("Google"), prepare: gemini, tidy: tidy_gemini };
pub(crate) const OPENCODE: Headless =
    Headless { program: "opencode", provider: None, prepare: opencode, tidy: |_| {} };

/// Not `--bare`, which cannot use a subscription's login.
fn claude(client: &ClientCommand, command: &mut Command) -> io::Result<()> {
    fs::write(client.folder.join("claude.json"), json!({"disableAllHooks": true}).to_string())?;
    command.args(["-p", "--tools", "", "--strict-mcp-config", "--disable-slash-commands"]);
    command.args([
        "--no-session-persistence",
        "--settings",
        "claude.json",
        "--system-prompt",
        ROLE,
    ]);
    command.env("CLAUDE_CODE_DISABLE_CLAUDE_MDS", "1").env("CLAUDE_CODE_DISABLE_AUTO_MEMORY", "1");
    command.env_remove("CLAUDECODE");
    Ok(())
}

/// It has no one switch for tools. Some models are still offered `exec`, which then runs nothing.
fn codex(client: &ClientCommand, command: &mut Command) -> io::Result<()> {
    fs::write(client.folder.join(ROLE_FILE), ROLE)?;
    command.args(["exec", "--ephemeral", "--skip-git-repo-check", "--sandbox", "read-only"]);
    // It refuses the name of a feature that its version lacks.
    let (mut list, stop) = (client.command(), AtomicBool::new(false));
    let listed = process::run(list.args(["features", "list"]), "", Duration::from_secs(60), &stop);
    let listed = listed.ok().filter(|it| it.is_success).map(|it| it.output);
    let has = |name: &str| {
        listed.as_ref().is_none_or(|all| all.lines().any(|it| it.split(' ').next() == Some(name)))
    };
    for feature in CODEX_FEATURES.split(' ').filter(|name| has(name)) {
        command.args(["--disable", feature]);
    }
    let settings = fs::read_to_string(codex_folder(&client.machine).join("config.toml"));
    let settings =
        settings.unwrap_or_default().trim_start_matches('\u{feff}').parse::<DocumentMut>();
    let settings = settings.map_err(|_| io::Error::other("its config.toml is not valid TOML"))?;
    let mut servers = InlineTable::new();
    for (name, _) in settings
        .get("mcp_servers")
        .and_then(|it| it.as_table_like())
        .iter()
        .flat_map(|it| it.iter())
    {
        servers.insert(name, InlineTable::from_iter([("enabled", false)]).into());
    }
    let role = toml_edit::Value::from(client.folder.join(ROLE_FILE).to_string_lossy().into_owned());
    let own = [format!("mcp_servers={servers}"), format!("model_instructions_file={role}")];
    let fixed = ["web_search='disabled'", "approval_policy='never'", "notify=[]"];
    let agents = has("multi_agent_v2").then_some("agents.enabled=false");
    for setting in own.iter().map(String::as_str).chain(fixed).chain(agents) {
        command.args(["-c", setting]);
    }
    command.arg("-");
    Ok(())
}

fn gemini(client: &ClientCommand, command: &mut Command) -> io::Result<()> {
    let settings = json!({
        "hooksConfig": {"enabled": false},
        // Google's API has refused an empty list of tools. This one sees only our folder.
        "tools": {"core": ["list_directory"]},
        "skills": {"enabled": false},
        "experimental": {"enableAgents": false},
    });
    fs::create_dir_all(client.folder.join(".gemini"))?;
    fs::write(client.folder.join(".gemini").join("settings.json"), settings.to_string())?;
    fs::write(client.folder.join(ROLE_FILE), ROLE)?;
    command.args(["--extensions", "none", "--allowed-mcp-server-names", "none", "-p", "Answer."]);
    // Or it would ignore the settings of this folder.
    command.env("GEMINI_CLI_TRUST_WORKSPACE", "true");
    command.env("GEMINI_SYSTEM_MD", client.folder.join(ROLE_FILE));
    // Its report of a failed request holds the whole prompt.
    let reports = client.folder.join("reports");
    fs::create_dir_all(&reports)?;
    command.envs(["TMPDIR", "TEMP"].map(|name| (name, &reports)));
    Ok(())
}

/// It files conversations by working folder, and nothing else works in ours.
fn tidy_gemini(client: &ClientCommand) {
    let Ok(ours) = vouchsafe_platform::real_path(&client.folder) else { return };
    fs::remove_dir_all(ours.join("reports")).ok();
    for project in folders_in(&gemini_folder(&client.machine).join("tmp")) {
        let root = fs::read_to_string(project.join(".project_root")).unwrap_or_default();
        if vouchsafe_platform::real_path(root.trim()).is_ok_and(|root| root == ours) {
            fs::remove_dir_all(project.join("chats")).ok();
        }
    }
}

fn opencode(_: &ClientCommand, command: &mut Command) -> io::Result<()> {
    let agent = json!({"mode": "primary", "prompt": ROLE, "permission": {"*": "deny"}});
    let settings = json!({"share": "disabled", "snapshot": false, "agent": {"vouchsafe": agent}});
    command.args(["run", "--pure", "--agent", "vouchsafe", "--title", "Vouchsafe"]);
    command.env("OPENCODE_CONFIG_CONTENT", settings.to_string()).env("OPENCODE_DB", ":memory:");
    command.env("OPENCODE_DISABLE_CLAUDE_CODE", "1").env("OPENCODE_DISABLE_PROJECT_CONFIG", "1");
    command.env_remove("OPENCODE_AUTO_SHARE");
    Ok(())
}
