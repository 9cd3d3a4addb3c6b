//! An XDG autostart entry. auto-launch would ignore `XDG_CONFIG_HOME`, and take an entry that the
//! desktop has switched off to be on.

use std::path::PathBuf;
use std::{fs, io};

use super::{Launch, NAME};

/// What desktops write into an entry to switch it off.
const OFF_SWITCHES: [(&str, &str); 2] =
    [("Hidden", "true"), ("X-GNOME-Autostart-enabled", "false")];

pub fn is_on(_: &Launch) -> io::Result<bool> {
    let Ok(entry) = fs::read_to_string(file()?) else { return Ok(false) };
    let mut keys = entry.lines().filter_map(|line| line.split_once('='));
    Ok(!keys.any(|(key, value)| OFF_SWITCHES.contains(&(key.trim(), value.trim()))))
}

pub fn set(launch: &Launch, on: bool) -> io::Result<()> {
    let file = file()?;
    if on {
        file.parent().map_or(Ok(()), fs::create_dir_all)?;
        vouchsafe_platform::replace_file(&file, entry(launch).as_bytes())
    } else if file.exists() {
        fs::remove_file(file)
    } else {
        Ok(())
    }
}

fn file() -> io::Result<PathBuf> {
    let settings = dirs::config_dir().ok_or_else(|| io::Error::other("there is no home folder"))?;
    Ok(settings.join("autostart").join(format!("{NAME}.desktop")))
}

/// With `TryExec`, the desktop passes over the entry once the app is uninstalled.
fn entry(Launch { program, arguments }: &Launch) -> String {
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
