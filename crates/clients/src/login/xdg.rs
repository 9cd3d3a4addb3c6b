//! An XDG autostart entry. auto-launch would ignore `XDG_CONFIG_HOME`, and take an entry that the
//! desktop has switched off to be on.

use std::fs;
use std::path::{Path, PathBuf};

use super::{Launch, NAME};
use crate::Machine;

/// What desktops write into an entry to switch it off.
const OFF_SWITCHES: [(&str, &str); 2] =
    [("Hidden", "true"), ("X-GNOME-Autostart-enabled", "false")];

pub fn is_on(file: &Path) -> bool {
    let Ok(entry) = fs::read_to_string(file) else { return false };
    let mut keys = entry.lines().filter_map(|line| line.split_once('='));
    !keys.any(|(key, value)| OFF_SWITCHES.contains(&(key.trim(), value.trim())))
}

pub fn file(machine: &Machine) -> PathBuf {
    machine.xdg_config().join("autostart").join(format!("{NAME}.desktop"))
}

/// With `TryExec`, the desktop passes over the entry once the app is uninstalled.
pub(super) fn entry(Launch { program, arguments, .. }: &Launch) -> String {
    let words: Vec<_> = [program].into_iter().chain(arguments).map(|word| quoted(word)).collect();
    let (program, command) = (as_value(program), as_value(&words.join(" ")));
    format!(
        "[Desktop Entry]\nType=Application\nName={NAME}\nIcon=vouchsafe\nTryExec={program}\n\
         Exec={command}\nStartupNotify=false\nTerminal=false\n"
    )
}

/// One word of the command line.
fn quoted(word: &str) -> String {
    if word.chars().all(|c| c.is_alphanumeric() || "/-_.:".contains(c)) {
        return word.to_owned();
    }
    let escaped = |c| match c {
        '\\' | '"' | '`' | '$' => format!("\\{c}"),
        '%' => "%%".to_owned(),
        _ => c.to_string(),
    };
    format!("\"{}\"", word.chars().map(escaped).collect::<String>())
}

fn as_value(text: &str) -> String {
    text.replace('\\', r"\\").replace('\n', r"\n").replace('\r', r"\r").replace('\t', r"\t")
}
