//! Where no service runs, whatever does run sees to the day's backup, to an unfinished Forget, and
//! to taking stale facts out of rule files and the mirror.

use std::path::Path;
use std::process::Command;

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

/// For the start of an owner's command.
pub fn relocate(home: &Path) {
    match vouchsafe_core::vault::relocate_home(home) {
        Ok(None) => {}
        Ok(Some(moved)) => eprintln!("The vault has moved to {}.", moved.display()),
        Err(error) => eprintln!(
            "Warning: The vault could not be moved out of AppData ({error}), and is used where it \
             is. Quit the app and your AI tools, then run any command or open the app."
        ),
    }
}

/// For a hook or a bridge, which a client waits on and may kill: another process does the work.
pub fn start_if_needed(vault: &mut Vault) {
    let may_have_turned = vault.claim_look_at_files().unwrap_or(false);
    let has_new_lines = vault.has_unnoticed_lines().unwrap_or(false);
    if may_have_turned || has_new_lines || vault.needs_upkeep().unwrap_or(false) {
        start_unless_served(vault);
    } else {
        start_if_stale(vault);
    }
}

/// For the start of a conversation, when a client reads its rule files.
pub fn start_for_kept_files(vault: &mut Vault) {
    match vault.keeps_files() {
        Ok(true) => {
            // That process is to know of this one's worktree.
            vault.has_unnoticed_lines().ok();
            start_unless_served(vault);
        }
        _ => start_if_needed(vault),
    }
}

/// For a bridge, ahead of its first answer: what an earlier version imported follows its files at once.
pub fn tie_imported_facts(vault: &mut Vault) {
    if vault.has_facts_to_tie().unwrap_or(false)
        && let Err(error) = vault.background().tend_files(|owner| owner.notice_lines())
    {
        log::fault("Imported facts were not tied to their files", &error);
    }
}

/// For the end of an agent's call, which may have found that a fact went stale.
pub fn start_if_stale(vault: &mut Vault) {
    if vault.has_seen_a_change() && vault.keeps_files().unwrap_or(false) {
        start_unless_served(vault);
    }
}

/// Starts the upkeep in another process, unless a service will see to it.
pub fn start_unless_served(vault: &Vault) {
    if !Client::of(vault).is_running()
        && let Err(error) = start(vault.home())
    {
        log::fault("The vault's upkeep did not start", &error);
    }
}

fn start(home: &Path) -> Result<()> {
    let mut command = Command::new(vouchsafe_clients::running_program()?);
    // Windows would not let the project's folder be moved or deleted meanwhile.
    command.current_dir(home);
    vouchsafe_platform::start_apart(command.arg("--home").arg(home).arg("upkeep"))
        .map_err(Error::unavailable)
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
    let done = existing(home).and_then(|vault| vault.map_or(Ok(()), tend));
    done.inspect_err(|error| log::fault("The vault's upkeep failed", error))?;
    Output::new(&serde_json::json!({}), |_| "Done.".into())
}

fn tend(mut vault: Vault) -> Result<()> {
    let files = vault.background().tend_files(vouchsafe_mirror::keep_up);
    let is_due = vault.needs_upkeep().unwrap_or(false);
    vault.run_upkeep().and(files.map(drop))?;
    if is_due {
        // After a large import it takes a while, so no command waits for it. The next one goes on.
        vault.audit_unless_under_way().ok();
    }
    Ok(())
}

fn existing(home: &Path) -> Result<Option<Vault>> {
    Vault::exists(home).then(|| Vault::open(home)).transpose()
}
