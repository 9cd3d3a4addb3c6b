//! Where no service runs, whatever does run sees to the day's backup and to an unfinished Forget.

use std::path::Path;
use std::process::{Command, Stdio};

use vouchsafe_core::refusal::VaultRefusal;
use vouchsafe_core::vault::ServiceLink;
use vouchsafe_core::{Error, Result, Vault, log};
use vouchsafe_ipc::Client;

use crate::output::{Output, printable};

/// For the end of an owner's command. A command that failed has said what is wrong.
pub fn after_command(vault: &mut Vault, has_succeeded: bool) {
    if let Err(error) = vault.run_upkeep()
        && has_succeeded
        && !matches!(error.of_the_vault(), Some(VaultRefusal::Busy | VaultRefusal::ReadOnly))
    {
        eprintln!("Warning: The vault's upkeep failed. {}", printable(&error.to_string()));
    }
}

/// For a hook or a bridge, which a client waits on and may kill: another process does the work.
pub fn start_if_needed(vault: &mut Vault) {
    if vault.needs_upkeep().unwrap_or(false) {
        start_unless_served(vault);
    }
}

/// Starts the upkeep in another process, unless a service will see to it.
pub fn start_unless_served(vault: &Vault) {
    if !Client::of(vault).is_running()
        && let Err(error) = start(vault.home())
    {
        log::fault("The vault's upkeep did not start", &Error::unavailable(error));
    }
}

fn start(home: &Path) -> std::io::Result<()> {
    let mut command = Command::new(std::env::current_exe()?);
    command.arg("--home").arg(home).arg("upkeep");
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    // A client may kill its hook's whole group.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let mut child = command.spawn()?;
    std::thread::spawn(move || child.wait());
    Ok(())
}

/// For a bridge, which may stay open for days.
pub fn look_every_hour(home: impl Fn() -> Result<std::path::PathBuf> + Send + 'static) {
    std::thread::spawn(move || {
        loop {
            std::thread::sleep(std::time::Duration::from_secs(60 * 60));
            if let Ok(Some(mut vault)) = home().and_then(|home| existing(&home)) {
                start_if_needed(&mut vault);
            }
        }
    });
}

/// The hidden `upkeep` command. It shows nothing and decides nothing, so it needs no owner.
pub fn run(home: &Path) -> Result<Output> {
    let done = existing(home).and_then(|vault| vault.map_or(Ok(()), |mut it| it.run_upkeep()));
    done.inspect_err(|error| log::fault("The vault's upkeep failed", error))?;
    Output::new(&serde_json::json!({}), |_| "Done.".into())
}

fn existing(home: &Path) -> Result<Option<Vault>> {
    Vault::exists(home).then(|| Vault::open(home)).transpose()
}
