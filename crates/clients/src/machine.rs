//! Where a user's programs keep their settings. It is a value, so that tests can pose as any system.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use vouchsafe_core::Result;
use vouchsafe_core::refusal::ClientsRefusal;
use vouchsafe_platform::as_typed;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Platform {
    Linux,
    MacOs,
    Windows,
}

#[derive(Clone, Debug)]
pub struct Machine {
    pub platform: Platform,
    pub home: PathBuf,
    pub variables: BTreeMap<OsString, OsString>,
}

impl Machine {
    pub fn this() -> Result<Self> {
        let home = std::env::home_dir()
            .filter(|home| home.is_absolute())
            .ok_or(ClientsRefusal::NoHomeFolder)?;
        let platform = match std::env::consts::OS {
            "macos" => Platform::MacOs,
            "windows" => Platform::Windows,
            _ => Platform::Linux,
        };
        Ok(Self { platform, home, variables: std::env::vars_os().collect() })
    }

    /// The path in a variable, unless that is unset or empty.
    pub(crate) fn path_in(&self, variable: &str) -> Option<PathBuf> {
        let set = self.variables.get(OsStr::new(variable))?;
        std::path::absolute(as_typed(set.as_ref())).ok()
    }

    /// The folder that a variable names, or else `usual` in the home folder.
    pub(crate) fn moved_by(&self, variable: &str, usual: &str) -> PathBuf {
        self.path_in(variable).unwrap_or_else(|| self.home.join(usual))
    }

    pub(crate) fn xdg_config(&self) -> PathBuf {
        self.moved_by("XDG_CONFIG_HOME", ".config")
    }

    /// Where desktop applications keep their settings.
    pub(crate) fn app_data(&self) -> PathBuf {
        match self.platform {
            Platform::Linux => self.xdg_config(),
            Platform::MacOs => self.home.join("Library").join("Application Support"),
            Platform::Windows => self.windows_folder("APPDATA", "Roaming"),
        }
    }

    pub(crate) fn windows_folder(&self, variable: &str, usual: &str) -> PathBuf {
        self.path_in(variable).unwrap_or_else(|| self.home.join("AppData").join(usual))
    }
}
