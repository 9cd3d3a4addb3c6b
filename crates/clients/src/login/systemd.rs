//! A unit of the user's systemd manager, for a login that has no desktop.

use std::io;
use std::path::{Path, PathBuf};

use super::{Launch, NAME};
use crate::Machine;

/// Not `vouchsafe.service`, which may be one that the user wrote.
const UNIT: &str = "vouchsafe-login.service";

/// The link that enables the unit, and the unit.
pub fn files(machine: &Machine) -> [PathBuf; 2] {
    let folder = machine.xdg_config().join("systemd").join("user");
    [folder.join("default.target.wants").join(UNIT), folder.join(UNIT)]
}

/// As `systemctl --user enable` does, which needs a manager that is running.
pub fn enable(unit: &Path, link: &Path) -> io::Result<()> {
    #[cfg(unix)]
    return std::os::unix::fs::symlink(unit, link);
    #[cfg(not(unix))]
    std::fs::hard_link(unit, link)
}

pub(super) fn unit(Launch { program, arguments, .. }: &Launch) -> String {
    // Variables are expanded in the arguments alone.
    let arguments = arguments.iter().map(|word| quoted(&word.replace('$', "$$")));
    let command = Vec::from_iter([quoted(program)].into_iter().chain(arguments)).join(" ");
    format!(
        "[Unit]\nDescription={NAME}\n\n[Service]\nExecStart={command}\nRestart=on-abnormal\n\n\
         [Install]\nWantedBy=default.target\n"
    )
}

fn quoted(word: &str) -> String {
    let text = word.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n");
    format!("\"{}\"", text.replace('%', "%%"))
}
