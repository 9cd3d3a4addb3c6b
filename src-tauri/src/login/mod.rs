//! Starting at login. The system's own entry is the setting, so its tools can change it too.

#[cfg_attr(target_os = "linux", path = "xdg.rs")]
#[cfg_attr(not(target_os = "linux"), path = "native.rs")]
mod platform;

use std::io;

use vouchsafe_core::refusal::ServiceRefusal;
use vouchsafe_core::{Error, Result};

use crate::app::App;

const NAME: &str = "Vouchsafe";

/// The command line that the system is to run.
struct Launch {
    program: String,
    arguments: Vec<String>,
}

pub fn is_on(app: &App) -> Result<bool> {
    platform::is_on(&launch(app)?).map_err(failed)
}

pub fn set(app: &App, on: bool) -> Result<()> {
    platform::set(&launch(app)?, on).map_err(failed)
}

fn launch(app: &App) -> Result<Launch> {
    let home = app.vault(|vault| Ok(vault.home().to_string_lossy().into_owned()))?;
    let arguments = ["--background".into(), "--home".into(), home];
    Ok(Launch {
        program: vouchsafe_clients::stable_path()?.to_string_lossy().into_owned(),
        arguments: arguments.into_iter().chain(app.network.flags()).collect(),
    })
}

fn failed(cause: io::Error) -> Error {
    ServiceRefusal::LoginEntryUnwritable { cause: cause.into() }.into()
}
