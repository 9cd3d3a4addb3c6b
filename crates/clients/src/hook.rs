//! The shell command with which a client calls `vouchsafe hook`.

use crate::{ClientId, Platform};

pub(crate) struct Hook {
    pub command: String,
    ending: String,
}

impl Hook {
    /// A command that its shell cannot parse exits with 2, which blocks the user's prompt.
    pub fn new(bridge: &str, vault: &str, client: ClientId, platform: Platform) -> Self {
        let is_windows = platform == Platform::Windows;
        let in_powershell = is_windows && client.hooks().is_some_and(|hooks| !hooks.uses_git_bash);
        let [bridge, vault] = [bridge, vault].map(|path| {
            let path = if is_windows { path.replace('\\', "/") } else { path.to_owned() };
            match path.chars().all(|c| c.is_ascii_alphanumeric() || "/:._-".contains(c)) {
                true => path,
                false if in_powershell => format!("'{}'", doubled_quotes(&path)),
                false => format!("'{}'", path.replace('\'', r"'\''")),
            }
        });
        let call = if in_powershell && bridge.starts_with('\'') { "& " } else { "" };
        let ending = format!(" hook {client}");
        Self { command: format!("{call}{bridge} --home {vault}{ending}"), ending }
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
        shlex::split(command.trim_start_matches("& "))?.into_iter().next()
    }

    /// Whether it could be in `text`, which need not parse.
    pub fn may_be_in(&self, text: &str) -> bool {
        text.contains(&self.ending)
    }
}

/// PowerShell takes curly quotes for straight ones.
fn doubled_quotes(text: &str) -> String {
    let times = |c: char| if "'‘’‚‛".contains(c) { 2 } else { 1 };
    text.chars().flat_map(|c| std::iter::repeat_n(c, times(c))).collect()
}
