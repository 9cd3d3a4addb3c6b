//! `reindex` and `backup restore` are the commands that also work on a corrupt vault.

use std::path::Path;

use vouchsafe_core::owner::Presence;
use vouchsafe_core::repair::Salvaged;
use vouchsafe_core::vault::progress::LongWork;
use vouchsafe_core::{Result, Vault};

use crate::args::OwnerCommand;
use crate::output::printable;
use crate::{backup, progress};

pub fn before(command: &OwnerCommand, home: &Path, presence: Presence) -> Result<()> {
    let backup = match command {
        OwnerCommand::Reindex => None,
        OwnerCommand::Backup(backup::Command::Restore { file, .. }) => Some(&**file),
        _ => return Ok(()),
    };
    let salvage = || Vault::salvage(home, presence, backup);
    if let Some(salvaged) = progress::during(LongWork::Checking, salvage)? {
        eprintln!("Warning: {}", printable(&notice(&salvaged)));
    }
    Ok(())
}

fn notice(Salvaged { set_aside_in, memories, has_settings }: &Salvaged) -> String {
    let settings = match has_settings {
        true => "",
        false => {
            " Its settings could not be, so check `vouchsafe agents list` and `vouchsafe devices \
             list`. Unless a backup is restored with this, agents without a grant are now shut \
             out, and episodes are kept for ever."
        }
    };
    format!(
        "The vault was damaged, and {memories} of its memories could be saved.{settings} The \
         damaged file is now in {}. It is deleted when you next forget something, so move it out \
         of the vault if you miss anything. Restart the app or service if it runs.",
        set_aside_in.display()
    )
}
