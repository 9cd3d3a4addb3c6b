//! What is done without being asked, by the service or else by whoever comes by: finishing a
//! scrub, and the day's backup.

use std::collections::BTreeMap;
use std::path::PathBuf;

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use vouchsafe_crdt::Millis;
use vouchsafe_store::Mode;

use crate::owner::Owner;
use crate::tx::Transaction;
use crate::vault::progress::LongWork;
use crate::{Error, Result, Vault};

const DAYS_KEPT: usize = 7;
/// With the days, these reach back more than a month.
const WEEKS_KEPT: usize = 5;
/// A younger vault may be a script's, and about to be thrown away.
const SETTLED_AFTER: Millis = 60 * 60 * 1000;
const FILES_LOOKED_AT: &str = "files-looked-at";
const LOOK_AT_FILES_EVERY: Millis = 60 * 1000;

impl Vault {
    /// Whether [`Vault::run_upkeep`] has work that is worth a process, and room for it. Cheap enough
    /// for a hook.
    pub fn needs_upkeep(&mut self) -> Result<bool> {
        let (owes_scrub, has_settled, has_loose_ends, has_unfiled) = self.read(|tx| {
            let age = tx.index().early_change()?.map(|at| (tx.now - at).abs());
            Ok((
                tx.documents().needs_scrub()?,
                age > Some(SETTLED_AFTER),
                !tx.early_changes()?.is_empty() || !tx.own_endings()?.is_empty(),
                !tx.unfiled()?.is_empty(),
            ))
        })?;
        let is_untidy = has_unfiled || owes_scrub && self.database.has_room_to_scrub();
        Ok(has_loose_ends
            || is_untidy && !self.is_being_tidied()
            || has_settled && self.is_backup_due()?)
    }

    /// Whether a rule file or the mirror is kept, so that a fact which goes stale has to leave it.
    pub fn keeps_files(&mut self) -> Result<bool> {
        let mut owner = Owner::of(self);
        Ok(!owner.kept_rule_files()?.is_empty() || owner.mirrored().setup()?.is_some())
    }

    /// Whether a file is kept and nobody has looked for a minute. If so, the caller is to look.
    pub fn claim_look_at_files(&mut self) -> Result<bool> {
        let is_due = |tx: &Transaction| {
            let looked_at = tx.local().get::<Millis>(FILES_LOOKED_AT)?;
            Ok(looked_at.is_none_or(|at| (tx.now - at).abs() >= LOOK_AT_FILES_EVERY))
        };
        if !self.keeps_files()? || !self.read(is_due)? {
            return Ok(false);
        }
        self.note(|tx| Ok(tx.local().set(FILES_LOOKED_AT, &tx.now)?)).map(|()| true)
    }

    /// Whether the index is another version's, so that the next read has to rebuild it.
    pub fn needs_reindex(&mut self) -> Result<bool> {
        self.transact(Mode::Read, |tx| Ok(!tx.documents().projections_are_current()?))
    }

    /// Brings the index up to date, finishes any erasing, makes the day's backup if it is due, and
    /// prunes the old ones.
    pub fn run_upkeep(&mut self) -> Result<()> {
        if matches!(self.needs_reindex(), Ok(true)) {
            self.read(|_| Ok(()))?;
        }
        if self.read(|tx| tx.early_changes()).is_ok_and(|changes| !changes.is_empty()) {
            self.note(|tx| tx.settle_early())?;
        }
        let ended = Owner::of(self).finish_endings();
        let tidied = match self.is_being_tidied() {
            true => Ok(()),
            false => self.finish_regrouping().and(self.finish_erasing()),
        };
        tidied.and(ended).and(self.back_up_if_due())
    }

    /// A vault that has been emptied does not push out the backups of what it held.
    fn is_backup_due(&mut self) -> Result<bool> {
        Ok(!self.database.has_backup_of(&day_of(self.now()).to_string())
            && self.database.has_room_for_backup()
            && self.read(|tx| Ok(tx.index().early_change()?.is_some()))?)
    }

    fn back_up_if_due(&mut self) -> Result<()> {
        if !self.is_backup_due()? {
            return Ok(());
        }
        let (now, _shown) = (self.now(), self.show(LongWork::BackingUp));
        self.database.back_up_daily(&day_of(now).to_string(), now)?;
        let today = day_of(self.trusted_now()?);
        let dated = self.database.automatic_backups()?.into_iter().filter_map(|backup| {
            Some((backup.day?.parse().ok().filter(|day| *day <= today)?, backup.path))
        });
        surplus(dated.collect())
            .iter()
            .try_for_each(std::fs::remove_file)
            .map_err(Error::of_the_folder)
    }
}

/// In UTC, so that no hook has to read the time zones.
fn day_of(time: Millis) -> Date {
    TimeZone::UTC.to_datetime(Timestamp::from_millisecond(time).unwrap_or_default()).date()
}

/// All but the latest days, and the first of each of the weeks before. They are counted rather
/// than aged, so a laptop that lay in a drawer keeps as many as any other.
fn surplus(backups: BTreeMap<Date, PathBuf>) -> Vec<PathBuf> {
    let mut weeks = BTreeMap::<_, Vec<PathBuf>>::new();
    for (day, path) in backups.into_iter().rev().skip(DAYS_KEPT) {
        let week = day.iso_week_date();
        weeks.entry((week.year(), week.week())).or_default().push(path);
    }
    for newest_first in weeks.values_mut().rev().take(WEEKS_KEPT) {
        newest_first.pop();
    }
    weeks.into_values().flatten().collect()
}
