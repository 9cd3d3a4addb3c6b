//! The `backup` commands.

use std::path::PathBuf;

use clap::Subcommand;
use vouchsafe_core::Result;
use vouchsafe_core::owner::Owner;
use vouchsafe_core::owner::backup::{BackupMade, Restored};

use crate::output::Output;
use crate::words::{lines, memories};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Write every memory, with its history, to one file. Agents can go on working
    Create {
        /// Where to write it
        file: PathBuf,
    },
    /// Merge a backup in. Nothing newer is lost, and nothing forgotten returns
    Restore {
        /// A file that `backup create` wrote
        file: PathBuf,
    },
}

pub fn run(owner: &mut Owner, command: Command) -> Result<Output> {
    match command {
        Command::Create { file } => Output::new(&owner.back_up(&file)?, backed_up),
        Command::Restore { file } => Output::new(&owner.restore_backup(&file)?, restored),
    }
}

fn backed_up(made: &BackupMade) -> String {
    format!("Backed up {} to {}. It is not encrypted.", memories(made.memories), made.path)
}

fn restored(report: &Restored) -> String {
    let others = [
        (report.unchanged, "already here"),
        (report.still_forgotten, "forgotten since, and not brought back"),
        (report.erased, "erased here, as the backup has them as forgotten"),
        (report.expired, "older than the journal is kept for"),
        (report.unreadable, "damaged before the backup, and left out"),
    ];
    let others = others
        .into_iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, what)| format!("  {count} {what}"));
    lines(
        [format!("Restored {} from the backup of {}.", memories(report.restored), report.made_at)]
            .into_iter()
            .chain(others),
    )
}
