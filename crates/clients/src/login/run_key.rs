//! The user's `Run` key on Windows.

use std::io;

use auto_launch::{AutoLaunch, WindowsEnableMode};

use super::{Launch, NAME};

const PLACE: &str = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Run\Vouchsafe";

pub fn is_on() -> io::Result<bool> {
    entry("", &[]).is_enabled().map_err(io::Error::other)
}

pub(super) fn add(launch: &Launch) -> io::Result<String> {
    let entry = entry(&launch.program, &launch.arguments);
    entry.enable().map(|()| PLACE.into()).map_err(io::Error::other)
}

/// One that Task Manager has switched off goes too.
pub fn remove() -> io::Result<Option<String>> {
    let was_on = is_on()?;
    entry("", &[]).disable().map_err(io::Error::other)?;
    Ok(was_on.then(|| PLACE.into()))
}

fn entry(program: &str, arguments: &[String]) -> AutoLaunch {
    let arguments = Vec::from_iter(arguments.iter().map(|word| quoted(word)));
    // For an administrator, the library would otherwise start this vault at every user's login.
    AutoLaunch::new(NAME, &quoted(program), WindowsEnableMode::CurrentUser, &arguments)
}

/// The library joins the words as they are. Backslashes before a quote count as escapes.
fn quoted(word: &str) -> String {
    let last_backslashes = &word[word.trim_end_matches('\\').len()..];
    format!("\"{word}{last_backslashes}\"")
}
