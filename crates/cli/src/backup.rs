//! The `backup` commands.

use std::path::{Path, PathBuf};

use clap::Subcommand;
use vouchsafe_core::Result;
use vouchsafe_core::crdt::MemoryId;
use vouchsafe_core::owner::Owner;
use vouchsafe_core::owner::backup::{AutomaticBackups, BackupMade};
use vouchsafe_core::owner::restore::{RestorePreview, Restored};
use vouchsafe_core::refusal::{Reason, UpkeepRefusal};

use crate::forget::deleted_copies;
use crate::output::Output;
use crate::prompt::unless_declined;
use crate::words::{lines, memories, moment, record};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Write every memory, with its history, to one file. Agents can go on working
    Create {
        /// Where to write it
        file: PathBuf,
        /// Do not ask before replacing an earlier backup
        #[arg(long)]
        yes: bool,
    },
    /// List the backups that the vault makes each day, newest first
    List,
    /// Merge a backup in. Later changes stand, and what this vault forgot stays forgotten
    Restore {
        /// A file that `backup create` wrote, or that `backup list` names
        file: PathBuf,
        /// Do not ask before erasing what the backup has as forgotten
        #[arg(long)]
        yes: bool,
    },
}

pub fn run(owner: &mut Owner, command: Command) -> Result<Output> {
    match command {
        Command::Create { file, yes } => Output::new(&create(owner, &file, yes)?, backed_up),
        Command::List => Output::new(&owner.automatic_backups()?, listed),
        Command::Restore { file, yes } => {
            let shown = (!yes).then(|| ask_to_restore(owner, &file)).transpose()?;
            Output::new(&owner.restore_as_shown(&file, shown.as_deref())?, restored)
        }
    }
}

fn create(owner: &mut Owner, file: &Path, may_replace: bool) -> Result<BackupMade> {
    owner.back_up(file, may_replace).or_else(|refusal| {
        let Reason::Upkeep(UpkeepRefusal::BackupExists { path }) = &*refusal.why else {
            return Err(refusal);
        };
        unless_declined(&format!("An earlier backup is at {}. Replace it?", path.display()))?;
        owner.back_up(file, true)
    })
}

/// Returns what may be erased.
fn ask_to_restore(owner: &mut Owner, file: &Path) -> Result<Vec<MemoryId>> {
    let RestorePreview { erased, corrupt_copies, .. } = owner.restore_preview(file)?;
    if !erased.is_empty() {
        let question = "The backup has these as forgotten. Restore it, and erase them for good?";
        let listed = erased.iter().map(record).chain(deleted_copies(corrupt_copies));
        unless_declined(&lines(listed.chain([question.into()])))?;
    }
    Ok(erased.iter().map(|record| record.memory_id).collect())
}

fn listed(AutomaticBackups { backups, lacks_room }: &AutomaticBackups) -> String {
    let note = match (lacks_room, backups.is_empty()) {
        (true, _) => "The disk is nearly full, so no more are made. Free some space.",
        (false, true) => "None yet. One is made on each day that the vault is used.",
        (false, false) => "Restore one with `vouchsafe backup restore FILE`.",
    };
    let rows = backups.iter().map(|backup| format!("{}  {}", moment(&backup.made_at), backup.path));
    lines(rows.chain([note.into()]))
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
