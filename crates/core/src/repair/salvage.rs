//! The way out of damage that new projections cannot mend. Only the owner takes it.

use std::path::{Path, PathBuf};

use vouchsafe_crdt::{Collection, Level, SettingsDocument};
use vouchsafe_store::{CORRUPT_COPY_PREFIX, Database, Mode, Store};

use crate::owner::restore::CheckedBackup;
use crate::owner::{ALLOW_SCRIPTS, Presence};
use crate::refusal::UpkeepRefusal;
use crate::tx::{begin_settings, salvage_settings};
use crate::vault::home;
use crate::{Result, Vault};

/// What was saved of a corrupt vault.
#[derive(Clone, Debug, PartialEq)]
pub struct Salvaged {
    /// The folder that now holds the damaged database. The next forgetting deletes it.
    pub set_aside_in: PathBuf,
    /// How many could still be read.
    pub memories: usize,
    /// Otherwise grants and paired laptops are lost, until a backup or a laptop brings them.
    pub has_settings: bool,
}

impl Vault {
    /// If the vault is corrupt, sets its database aside, and makes a new one of all that can still
    /// be read. A `backup` that is to be restored next must be sound, or nothing is done.
    pub fn salvage(
        home: &Path,
        presence: Presence,
        backup: Option<&Path>,
    ) -> Result<Option<Salvaged>> {
        if !Self::exists(home) || !is_corrupt(home)? {
            return Ok(None);
        }
        backup.map(CheckedBackup::read).transpose()?;
        let home = home::prepare(home)?;
        let now = jiff::Timestamp::now().strftime("%Y%m%d-%H%M%S%.3f").to_string();
        let set_aside_in = home.join(format!("{CORRUPT_COPY_PREFIX}{now}"));
        let complete = |saved: &Store| {
            let (memories, has_settings) = review(saved, presence)?;
            if !has_settings && backup.is_none() {
                begin_settings(saved, cautious_settings()?)?;
            }
            Result::Ok((memories, has_settings))
        };
        let (memories, has_settings) =
            Database::salvage(&home::database_in(&home), &set_aside_in, complete)?;
        Ok(Some(Salvaged { set_aside_in, memories, has_settings }))
    }
}

/// The usual settings might let in an agent that was shut out, or expire episodes that were kept.
fn cautious_settings() -> Result<SettingsDocument> {
    let mut settings = SettingsDocument::default();
    settings.set_default_level(Level::None)?;
    settings.set_journal_days(None)?;
    Ok(settings)
}

fn is_corrupt(home: &Path) -> Result<bool> {
    let check = Vault::open(home).and_then(|mut vault| {
        let is_sound = vault.transact(Mode::Read, |tx| {
            tx.documents().check_originals()?;
            tx.documents().projections_are_current()?;
            tx.documents().changes_since(0)?;
            Ok(tx.documents().check_integrity().is_ok())
        })?;
        if !is_sound {
            vault.rebuild_alone()?;
        }
        Ok(())
    });
    match check {
        Err(error) if error.is_damage() => Ok(true),
        check => check.map(|()| false),
    }
}

/// Returns how many memories were saved, and whether the settings were.
fn review(saved: &Store, presence: Presence) -> Result<(usize, bool)> {
    if presence.is_script() && !matches!(saved.local().get(ALLOW_SCRIPTS), Ok(Some(true))) {
        return Err(UpkeepRefusal::SalvageNeedsOwner.into());
    }
    salvage_settings(saved)?;
    let entries = saved.documents().changes_since(0)?;
    let (settings, memories): (Vec<_>, Vec<_>) = entries
        .into_iter()
        .filter(|entry| !entry.is_tombstone)
        .partition(|entry| entry.collection == Collection::Settings);
    Ok((memories.len(), settings.iter().any(|entry| entry.id == SettingsDocument::ID)))
}
