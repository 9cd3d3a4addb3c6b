//! The command with which a client calls `vouchsafe hook`.

use crate::{ClientId, Platform};

/// Settings travel, into containers and onto other laptops. Where the program is missing, this
/// takes the input and says nothing, so that the client has no failure to show in each turn.
const IF_INSTALLED: &str = r#"/bin/sh -c '[ -x "$0" ] && exec "$0" "$@"; cat >/dev/null' "#;

pub(crate) struct Hook {
    /// The program and its arguments, for a client that needs no shell.
    pub words: Vec<String>,
    /// The same for the client's shell: PowerShell on Windows.
    pub command: String,
    ending: String,
}

impl Hook {
    /// A command that its shell cannot parse exits with 2, which blocks the user's prompt.
    pub fn new(bridge: &str, vault: &str, client: ClientId, platform: Platform) -> Self {
        let is_windows = platform == Platform::Windows;
        let [bridge, vault] = [bridge, vault]
            .map(|path| if is_windows { path.replace('\\', "/") } else { path.to_owned() });
        let words = [&bridge, "--home", &vault, "hook", &client.to_string()].map(Into::into).into();
        let [bridge, vault] = [bridge, vault].map(|path| {
            match path.chars().all(|c| c.is_ascii_alphanumeric() || "/:._-".contains(c)) {
                true => path,
                false if is_windows => format!("'{}'", doubled_quotes(&path)),
                false => format!("'{}'", path.replace('\'', r"'\''")),
            }
        });
        let call = match is_windows {
            true if bridge.starts_with('\'') => "& ",
            true => "",
            false => IF_INSTALLED,
        };
        let ending = format!(" hook {client}");
        Self { words, command: format!("{call}{bridge} --home {vault}{ending}"), ending }
    }

    /// Whether `command` is this hook, from any installation. One that the user has chained to
    /// another command is theirs.
    pub fn is(&self, command: &str) -> bool {
        let plain = command.trim_start_matches("& ").replace(r"'\''", "");
        let is_chained = plain.split('\'').step_by(2).any(|bare| bare.contains(['&', '|', ';']));
        let is_alike = command.ends_with(&self.ending) && command.contains("vouchsafe");
        command == self.command || is_alike && !is_chained
    }

    /// The program that `command` starts.
    pub fn program_of(command: &str) -> Option<String> {
        let call = command.trim_start_matches("& ").trim_start_matches(IF_INSTALLED);
        shlex::split(call)?.into_iter().next()
    }

    /// Whether it could be in `text`, which need not parse.
    pub fn may_be_in(&self, text: &str) -> bool {
        text.contains(&self.ending) || text.contains("\"hook\"") && text.contains("vouchsafe")
    }
}

/// PowerShell takes curly quotes for straight ones.
fn doubled_quotes(text: &str) -> String {
    let times = |c: char| if "'‘’‚‛".contains(c) { 2 } else { 1 };
    text.chars().flat_map(|c| std::iter::repeat_n(c, times(c))).collect()
}
