//! Starting the app, or the service alone, at login. The system's own entry is the setting, so its
//! tools can change it too. There is one entry at most, since the app has the service in it.

mod launchd;
#[cfg(windows)]
mod run_key;
mod systemd;
mod xdg;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{fs, io};

use vouchsafe_core::refusal::ServiceRefusal;
use vouchsafe_core::{Error, Result};
use vouchsafe_platform::replace_file;

use crate::file::shown;
use crate::footprint::Footprint;
use crate::{Machine, Platform};

const NAME: &str = "Vouchsafe";
/// Window managers that start no autostart entries.
const BARE_DESKTOPS: [&str; 4] = ["hyprland", "i3", "river", "sway"];

/// The command line that the system is to run.
struct Launch {
    program: String,
    arguments: Vec<String>,
    is_the_app: bool,
}

pub struct Login<'a> {
    machine: &'a Machine,
    vault: &'a Path,
    /// Whether a systemd manager starts when the user logs in.
    pub has_systemd: bool,
}

impl<'a> Login<'a> {
    pub fn new(machine: &'a Machine, vault: &'a Path) -> Self {
        Self { machine, vault, has_systemd: Path::new("/run/systemd/system").is_dir() }
    }

    pub fn is_on(&self) -> Result<bool> {
        match self.machine.platform {
            Platform::Linux => Ok(xdg::is_on(&xdg::file(self.machine))
                || systemd::files(self.machine).iter().all(|file| file.exists())),
            Platform::MacOs => Ok(launchd::file(self.machine).exists()),
            Platform::Windows => run_key::is_on().map_err(failed),
        }
    }

    /// Has the app start in the tray, with these flags besides. Returns where the entry is.
    pub fn start_app(&self, app: &Path, flags: Vec<String>) -> Result<String> {
        let own = ["--background".into(), "--home".into(), shown(self.vault)];
        let arguments = own.into_iter().chain(flags).collect();
        self.add(&Launch { program: shown(app), arguments, is_the_app: true })
    }

    /// Has `vouchsafe serve` start. Returns where the entry is.
    pub fn start_service(&self, command: &Path) -> Result<String> {
        let mut arguments = vec!["--home".into(), shown(self.vault), "serve".into()];
        // Windows gives a command a console window, for as long as it runs.
        arguments.extend((self.machine.platform == Platform::Windows).then(|| "--detach".into()));
        self.add(&Launch { program: shown(command), arguments, is_the_app: false })
    }

    /// Returns the entries that there were.
    pub fn remove(&self) -> Result<Vec<String>> {
        let machine = self.machine;
        let files = match machine.platform {
            Platform::Linux => [&[xdg::file(machine)][..], &systemd::files(machine)].concat(),
            Platform::MacOs => vec![launchd::file(machine)],
            Platform::Windows => return run_key::remove().map(Vec::from_iter).map_err(failed),
        };
        let removed = remove_files(files).map_err(failed)?;
        Ok(removed.iter().map(|file| shown(file)).collect())
    }

    fn add(&self, launch: &Launch) -> Result<String> {
        let machine = self.machine;
        let added = match machine.platform {
            Platform::Linux if !launch.is_the_app && self.needs_systemd() => {
                let [link, unit] = systemd::files(machine);
                remove_files([xdg::file(machine), link.clone()])
                    .and_then(|_| self.make_room_for(&link))
                    .and_then(|()| self.write(&unit, &systemd::unit(launch)))
                    .and_then(|place| systemd::enable(&unit, &link).map(|()| place))
            }
            Platform::Linux => remove_files(systemd::files(machine))
                .and_then(|_| self.write(&xdg::file(machine), &xdg::entry(launch))),
            Platform::MacOs => self.write(&launchd::file(machine), &launchd::agent(launch)),
            Platform::Windows => run_key::add(launch),
        };
        added.map_err(failed)
    }

    /// A desktop's own entry is better where there is one: it starts with the keyring unlocked,
    /// and with the session's display, `PATH` and proxies.
    fn needs_systemd(&self) -> bool {
        let desktop = self.machine.variables.get(OsStr::new("XDG_CURRENT_DESKTOP"));
        let desktop = desktop.map(|name| name.to_string_lossy().to_lowercase()).unwrap_or_default();
        self.has_systemd
            && desktop.split(':').any(|name| name.is_empty() || BARE_DESKTOPS.contains(&name))
    }

    fn write(&self, file: &Path, text: &str) -> io::Result<String> {
        self.make_room_for(file)?;
        replace_file(file, text.as_bytes()).map(|()| shown(file))
    }

    fn make_room_for(&self, file: &Path) -> io::Result<()> {
        Footprint::change(self.vault, |footprint| footprint.note(self.machine, file));
        file.parent().map_or(Ok(()), fs::create_dir_all)
    }
}

/// Returns those that were there.
fn remove_files(files: impl IntoIterator<Item = PathBuf>) -> io::Result<Vec<PathBuf>> {
    let present = files.into_iter().filter(|file| file.symlink_metadata().is_ok());
    present.map(|file| fs::remove_file(&file).map(|()| file)).collect()
}

fn failed(cause: io::Error) -> Error {
    ServiceRefusal::LoginEntryUnwritable { cause: cause.into() }.into()
}

/// Only Windows has a registry.
#[cfg(not(windows))]
mod run_key {
    use std::io::{ErrorKind, Result};

    pub fn is_on() -> Result<bool> {
        Ok(false)
    }

    pub(super) fn add(_: &super::Launch) -> Result<String> {
        Err(ErrorKind::Unsupported.into())
    }

    pub fn remove() -> Result<Option<String>> {
        Ok(None)
    }
}
