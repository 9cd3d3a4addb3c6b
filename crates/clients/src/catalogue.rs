//! The clients that can be connected. A new one is one entry in the list at the top.

use std::path::{Path, PathBuf};

use vouchsafe_core::crdt::named_enum;

use crate::descriptor::{Descriptor, HookList, Hooks, Install, Locations, On, Protocol, Reading};
use crate::format::{Dialect, Json, Layout, Shape, Toml};
use crate::headless::commands;
use crate::history;
use crate::machine::{Machine, Platform};
use crate::{rule_files, unattended};

macro_rules! clients {
    ($($client:ident = $name:literal { $($field:ident: $value:expr,)* })*) => {
        named_enum! {
            /// Also the name of the agent that the client connects as.
            pub enum ClientId { $($client = $name,)* }
        }

        impl ClientId {
            pub(crate) fn descriptor(self) -> &'static Descriptor {
                match self {
                    $(Self::$client => &const { Descriptor { $($field: $value,)* ..USUAL } },)*
                }
            }
        }
    };
}

clients! {
    ClaudeCode = "claude-code" {
        title: "Claude Code",
        history: |machine| history::within(claude_folder(machine), &["projects", "history.jsonl"]),
        locations: |machine| {
            let file = machine.moved_by("CLAUDE_CONFIG_DIR", "").join(".claude.json");
            Locations::one(file, &claude_folder(machine))
        },
        format: &Json { shape: Shape::AlwaysLoaded, ..USUAL_JSON },
        hooks: Some(CLAUDE_HOOKS),
        reading: Some(Reading::AllowList(CLAUDE_HOOKS.file)),
        rule_files: rule_files::claude_code,
        // Not `CLAUDECODE`, which its editor extensions set in the user's terminal too.
        terminal_marks: &["CLAUDE_CODE_CHILD_SESSION"],
        headless: Some(&commands::CLAUDE),
        is_unattended: unattended::claude_code,
    }
    ClaudeDesktop = "claude-desktop" {
        title: "Claude Desktop",
        locations: claude_desktop,
    }
    Cursor = "cursor" {
        title: "Cursor",
        history: history::cursor,
        locations: |machine| Locations::within(&machine.home.join(".cursor"), "mcp.json"),
        format: &Json { dialect: Dialect::Comments, shape: Shape::Typed, ..USUAL_JSON },
        hooks: Some(Hooks {
            file: |machine| machine.home.join(".cursor").join("hooks.json"),
            install: listed(Dialect::Comments, Layout::Flat),
            // Nothing before a tool: such a hook has to answer, and `allow` is not ours to say.
            events: &[
                ("sessionStart", On::Start, None),
                ("beforeSubmitPrompt", On::Prompt, None),
                ("postToolUse", On::AfterTool, Some("Shell|Read|Write|StrReplace|Delete")),
                ("preCompact", On::Compacting, None),
                ("afterAgentResponse", On::Reply, None),
            ],
            reply: "text",
            protocol: Protocol::Cursor,
            ..CLAUDE_HOOKS
        }),
        rule_files: rule_files::cursor,
        terminal_marks: &["CURSOR_AGENT"],
        sent: Some(|input, _| input.get("cursor_version").is_some()),
    }
    VsCode = "vscode" {
        title: "VS Code",
        history: history::vs_code,
        locations: vs_code,
        format: &Json { key: "servers", dialect: Dialect::Jsonc, shape: Shape::Typed },
        terminal_marks: &["COPILOT_AGENT"],
        // It runs Claude Code's, which itself sends no timestamp, and always names its project.
        sent: Some(|input, agent| {
            agent == "claude-code"
                && input.get("timestamp").is_some()
                && std::env::var_os("CLAUDE_PROJECT_DIR").is_none()
        }),
    }
    Codex = "codex" {
        title: "Codex",
        history: |machine| history::within(codex_folder(machine), &["sessions", "archived_sessions"]),
        locations: |machine| Locations::within(&codex_folder(machine), "config.toml"),
        format: &Toml,
        hooks: Some(Hooks {
            file: |machine| codex_folder(machine).join("hooks.json"),
            install: listed(Dialect::Strict, Layout::Grouped { timeout: HOOK_SECONDS, name: None }),
            events: &[
                ("SessionStart", On::Start, None),
                ("SubagentStart", On::SubagentStart, None),
                ("UserPromptSubmit", On::Prompt, None),
                ("PreToolUse", On::BeforeTool, Some("Bash|apply_patch")),
                ("Stop", On::Reply, None),
            ],
            protocol: Protocol::Codex,
            needs_trust: true,
            ..CLAUDE_HOOKS
        }),
        rule_files: rule_files::codex,
        terminal_marks: &["CODEX_THREAD_ID", "CODEX_SANDBOX", "CODEX_CI"],
        headless: Some(&commands::CODEX),
        is_unattended: unattended::codex,
    }
    Gemini = "gemini" {
        title: "Gemini CLI",
        history: |machine| history::in_each(gemini_folder(machine).join("tmp"), "chats"),
        locations: |machine| Locations::within(&gemini_folder(machine), "settings.json"),
        format: &Json { dialect: Dialect::Comments, ..USUAL_JSON },
        hooks: Some(Hooks {
            file: |machine| gemini_folder(machine).join("settings.json"),
            install: listed(
                Dialect::Comments,
                Layout::Grouped { timeout: HOOK_SECONDS * 1000, name: Some("vouchsafe") },
            ),
            events: &[
                ("SessionStart", On::Start, None),
                ("BeforeAgent", On::Prompt, None),
                (
                    "BeforeTool",
                    On::BeforeTool,
                    Some("^(run_shell_command|write_file|replace|invoke_agent)$"),
                ),
                (
                    "AfterTool",
                    On::AfterTool,
                    Some("^(run_shell_command|read_file|write_file|replace)$"),
                ),
                ("AfterAgent", On::Reply, None),
            ],
            reply: "prompt_response",
            protocol: Protocol::Gemini,
            ..CLAUDE_HOOKS
        }),
        reading: Some(Reading::Policy(|machine| {
            gemini_folder(machine).join("policies").join("vouchsafe.toml")
        })),
        rule_files: rule_files::gemini,
        terminal_marks: &["GEMINI_CLI"],
        marks_servers_as: Some("gemini-cli-mcp-client"),
        headless: Some(&commands::GEMINI),
        is_unattended: unattended::gemini,
    }
    Windsurf = "windsurf" {
        title: "Windsurf",
        locations: windsurf,
        terminal_marks: &["WINDSURF_CASCADE_TERMINAL"],
    }
    Zed = "zed" {
        title: "Zed",
        locations: zed,
        format: &Json { key: "context_servers", dialect: Dialect::Jsonc, shape: Shape::Plain },
    }
    Opencode = "opencode" {
        title: "opencode",
        history: history::opencode,
        locations: opencode,
        format: &Json { key: "mcp", dialect: Dialect::Jsonc, shape: Shape::Opencode },
        hooks: Some(Hooks {
            file: |machine| {
                machine.xdg_config().join("opencode").join("plugins").join("vouchsafe.js")
            },
            install: Install::Plugin,
            protocol: Protocol::Codex,
            ..CLAUDE_HOOKS
        }),
        rule_files: rule_files::opencode,
        terminal_marks: &["OPENCODE"],
        marks_servers_as: Some("opencode"),
        headless: Some(&commands::OPENCODE),
        is_unattended: unattended::opencode,
    }
    Cline = "cline" {
        title: "Cline",
        locations: cline,
        format: &Json { shape: Shape::AutoApproving, ..USUAL_JSON },
        terminal_marks: &["CLINE_ACTIVE"],
    }
}

/// What an entry leaves out. Claude Desktop's form is the one that other clients have taken up.
const USUAL: Descriptor = Descriptor {
    title: "",
    history: |_| Vec::new(),
    locations: claude_desktop,
    format: &USUAL_JSON,
    hooks: None,
    reading: None,
    rule_files: |_, _| {},
    headless: None,
    terminal_marks: &[],
    marks_servers_as: None,
    is_unattended: |_, _| false,
    sent: None,
};
const USUAL_JSON: Json = Json { key: "mcpServers", dialect: Dialect::Strict, shape: Shape::Plain };
const HOOK_SECONDS: u32 = 10;
const CLAUDE_HOOKS: Hooks = Hooks {
    file: |machine| claude_folder(machine).join("settings.json"),
    install: Install::Listed(HookList {
        dialect: Dialect::Strict,
        layout: Layout::Grouped { timeout: HOOK_SECONDS, name: None },
        takes_args: true,
    }),
    events: &[
        ("SessionStart", On::Start, None),
        ("SubagentStart", On::SubagentStart, None),
        ("UserPromptSubmit", On::Prompt, None),
        (
            "PreToolUse",
            On::BeforeTool,
            Some("Bash|PowerShell|Monitor|Read|Edit|MultiEdit|Write|NotebookEdit"),
        ),
        ("Stop", On::Reply, None),
    ],
    reply: "last_assistant_message",
    protocol: Protocol::Claude,
    needs_trust: false,
};

const fn listed(dialect: Dialect, layout: Layout) -> Install {
    Install::Listed(HookList { dialect, layout, takes_args: false })
}

pub(crate) fn claude_folder(machine: &Machine) -> PathBuf {
    machine.moved_by("CLAUDE_CONFIG_DIR", ".claude")
}

pub(crate) fn codex_folder(machine: &Machine) -> PathBuf {
    machine.moved_by("CODEX_HOME", ".codex")
}

pub(crate) fn gemini_folder(machine: &Machine) -> PathBuf {
    machine.moved_by("GEMINI_CLI_HOME", "").join(".gemini")
}

fn zed(machine: &Machine) -> Locations {
    let folder = match machine.platform {
        Platform::Linux => machine.xdg_config().join("zed"),
        Platform::MacOs => machine.home.join(".config").join("zed"),
        Platform::Windows => machine.app_data().join("Zed"),
    };
    Locations::within(&folder, "settings.json")
}

fn cline(machine: &Machine) -> Locations {
    let folder = machine.moved_by("CLINE_DIR", ".cline");
    let data = machine.path_in("CLINE_DATA_DIR").unwrap_or_else(|| folder.join("data"));
    let usual = data.join("settings").join("cline_mcp_settings.json");
    Locations::one(machine.path_in("CLINE_MCP_SETTINGS_PATH").unwrap_or(usual), &folder)
}

/// Installed as an MSIX package, it reads a private copy of the roaming folder.
fn claude_desktop(machine: &Machine) -> Locations {
    const FILE: &str = "claude_desktop_config.json";
    let usual = Locations::within(&machine.app_data().join("Claude"), FILE);
    let files: Vec<_> =
        folders_in(&machine.windows_folder("LOCALAPPDATA", "Local").join("Packages"))
            .into_iter()
            .filter(|package| {
                package
                    .file_name()
                    .is_some_and(|name| name.to_string_lossy().starts_with("Claude_"))
            })
            .map(|package| package.join("LocalCache").join("Roaming").join("Claude").join(FILE))
            .collect();
    if files.is_empty() {
        return usual;
    }
    Locations { files, former: usual.files, is_found: true }
}

/// Each edition, and each of its profiles, has its own list.
fn vs_code(machine: &Machine) -> Locations {
    let [stable, insiders] = ["Code", "Code - Insiders"].map(|name| machine.app_data().join(name));
    let is_found = stable.is_dir() || insiders.is_dir();
    let editions = match (stable.is_dir(), insiders.is_dir()) {
        (true, true) => vec![stable, insiders],
        (false, true) => vec![insiders],
        (_, false) => vec![stable],
    };
    let profiles = editions.into_iter().flat_map(|edition| {
        let user = edition.join("User");
        let others = folders_in(&user.join("profiles"));
        std::iter::once(user).chain(others.into_iter().filter(|other| !other.ends_with("builtin")))
    });
    let files = profiles.map(|profile| profile.join("mcp.json")).collect();
    Locations { files, former: Vec::new(), is_found }
}

/// Since it became Devin Desktop it reads another file. Each version that has run here gets ours.
fn windsurf(machine: &Machine) -> Locations {
    let settings = match machine.platform {
        Platform::Windows => machine.app_data(),
        Platform::Linux | Platform::MacOs => machine.xdg_config(),
    };
    let [old, new] = [machine.home.join(".codeium").join("windsurf"), settings.join("devin")]
        .map(|folder| Locations::within(&folder, "mcp_config.json"));
    match (old.is_found, new.is_found) {
        (true, true) => Locations { files: [old.files, new.files].concat(), ..new },
        (false, true) => new,
        (_, false) => old,
    }
}

/// It reads both files, and the `.jsonc` has the last word.
fn opencode(machine: &Machine) -> Locations {
    let folder = machine.xdg_config().join("opencode");
    let [json, jsonc] = ["opencode.json", "opencode.jsonc"].map(|name| folder.join(name));
    match jsonc.exists() {
        true => Locations { former: vec![json], ..Locations::one(jsonc, &folder) },
        false => Locations::one(json, &folder),
    }
}

pub(crate) fn folders_in(parent: &Path) -> Vec<PathBuf> {
    let entries = parent.read_dir().into_iter().flatten().flatten();
    let mut folders: Vec<_> =
        entries.map(|entry| entry.path()).filter(|path| path.is_dir()).collect();
    folders.sort();
    folders
}
