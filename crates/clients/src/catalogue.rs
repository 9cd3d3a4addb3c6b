//! The clients that can be connected: where each keeps its servers, and in what form.

use std::path::{Path, PathBuf};

use vouchsafe_core::crdt::{Named, named_enum};

use crate::format::{Dialect, Format, HookList, Json, Layout, Shape, Toml};
use crate::machine::{Machine, Platform};

named_enum! {
    /// Also the name of the agent that the client connects as.
    pub enum ClientId {
        ClaudeCode = "claude-code",
        ClaudeDesktop = "claude-desktop",
        Cursor = "cursor",
        VsCode = "vscode",
        Codex = "codex",
        Gemini = "gemini",
        Windsurf = "windsurf",
        Zed = "zed",
        Opencode = "opencode",
        Cline = "cline",
    }
}

/// A client's files on one machine.
pub(crate) struct Locations {
    /// The files that should each hold the bridge. There is at least one.
    pub files: Vec<PathBuf>,
    /// Other files that it may have been put in before.
    pub former: Vec<PathBuf>,
    /// Whether the client has left its own folder or file here.
    pub is_found: bool,
}

impl ClientId {
    /// Each client's agent, with the name that is shown for it.
    pub fn titles() -> Vec<(&'static str, &'static str)> {
        Self::ALL.iter().map(|client| (client.name(), client.title())).collect()
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::ClaudeCode => "Claude Code",
            Self::ClaudeDesktop => "Claude Desktop",
            Self::Cursor => "Cursor",
            Self::VsCode => "VS Code",
            Self::Codex => "Codex",
            Self::Gemini => "Gemini CLI",
            Self::Windsurf => "Windsurf",
            Self::Zed => "Zed",
            Self::Opencode => "opencode",
            Self::Cline => "Cline",
        }
    }

    pub(crate) fn format(self) -> Box<dyn Format> {
        let (key, dialect, shape) = match self {
            Self::Codex => return Box::new(Toml),
            Self::ClaudeCode => ("mcpServers", Dialect::Strict, Shape::AlwaysLoaded),
            Self::ClaudeDesktop | Self::Windsurf | Self::Cline => {
                ("mcpServers", Dialect::Strict, Shape::Plain)
            }
            Self::Cursor => ("mcpServers", Dialect::Comments, Shape::Typed),
            Self::Gemini => ("mcpServers", Dialect::Comments, Shape::Plain),
            Self::VsCode => ("servers", Dialect::Jsonc, Shape::Typed),
            Self::Zed => ("context_servers", Dialect::Jsonc, Shape::Plain),
            Self::Opencode => ("mcp", Dialect::Jsonc, Shape::Opencode),
        };
        Box::new(Json { key, dialect, shape })
    }

    /// The file that holds its hooks, if it has any that Vouchsafe speaks.
    pub(crate) fn hooks(self, machine: &Machine) -> Option<(PathBuf, HookList)> {
        const SECONDS: u32 = 10;
        let (usual, grouped) =
            (["SessionStart", "UserPromptSubmit", "Stop"], Layout::Grouped { timeout: SECONDS });
        let beside_servers = |name| Some(self.locations(machine).files.pop()?.with_file_name(name));
        let (file, dialect, layout, events) = match self {
            Self::ClaudeCode => {
                (claude_folder(machine).join("settings.json"), Dialect::Strict, grouped, usual)
            }
            Self::Codex => (beside_servers("hooks.json")?, Dialect::Strict, grouped, usual),
            Self::Gemini => (
                beside_servers("settings.json")?,
                Dialect::Comments,
                Layout::Grouped { timeout: SECONDS * 1000 },
                ["SessionStart", "BeforeAgent", "AfterAgent"],
            ),
            Self::Cursor => (
                beside_servers("hooks.json")?,
                Dialect::Comments,
                Layout::Flat,
                ["sessionStart", "beforeSubmitPrompt", "afterAgentResponse"],
            ),
            _ => return None,
        };
        Some((file, HookList { dialect, layout, events }))
    }

    pub(crate) fn locations(self, machine: &Machine) -> Locations {
        let home = &machine.home;
        let moved =
            |variable, usual: &str| machine.path_in(variable).unwrap_or_else(|| home.join(usual));
        match self {
            Self::ClaudeCode => {
                let file = moved("CLAUDE_CONFIG_DIR", "").join(".claude.json");
                Locations::one(file, &claude_folder(machine))
            }
            Self::ClaudeDesktop => claude_desktop(machine),
            Self::Cursor => Locations::within(&home.join(".cursor"), "mcp.json"),
            Self::VsCode => vs_code(machine),
            Self::Codex => Locations::within(&moved("CODEX_HOME", ".codex"), "config.toml"),
            Self::Gemini => {
                Locations::within(&moved("GEMINI_CLI_HOME", "").join(".gemini"), "settings.json")
            }
            Self::Windsurf => windsurf(machine),
            Self::Zed => {
                let folder = match machine.platform {
                    Platform::Linux => machine.xdg_config().join("zed"),
                    Platform::MacOs => home.join(".config").join("zed"),
                    Platform::Windows => machine.app_data().join("Zed"),
                };
                Locations::within(&folder, "settings.json")
            }
            Self::Opencode => opencode(machine),
            Self::Cline => {
                let folder = moved("CLINE_DIR", ".cline");
                let data = machine.path_in("CLINE_DATA_DIR").unwrap_or_else(|| folder.join("data"));
                let usual = data.join("settings").join("cline_mcp_settings.json");
                Locations::one(machine.path_in("CLINE_MCP_SETTINGS_PATH").unwrap_or(usual), &folder)
            }
        }
    }
}

impl Locations {
    fn one(file: PathBuf, folder: &Path) -> Self {
        Self { is_found: folder.is_dir() || file.exists(), files: vec![file], former: Vec::new() }
    }

    fn within(folder: &Path, name: &str) -> Self {
        Self::one(folder.join(name), folder)
    }
}

fn claude_folder(machine: &Machine) -> PathBuf {
    machine.path_in("CLAUDE_CONFIG_DIR").unwrap_or_else(|| machine.home.join(".claude"))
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

fn folders_in(parent: &Path) -> Vec<PathBuf> {
    let entries = parent.read_dir().into_iter().flatten().flatten();
    let mut folders: Vec<_> =
        entries.map(|entry| entry.path()).filter(|path| path.is_dir()).collect();
    folders.sort();
    folders
}
