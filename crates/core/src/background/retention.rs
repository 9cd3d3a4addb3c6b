//! Drops the episodes that have outlived the owner's choice.

use vouchsafe_crdt::Millis;

use crate::tx::with_twins;
use crate::vault::progress::LongWork;
use crate::{Result, Vault};

const LAST_HORIZON: &str = "journal-horizon";

impl Vault {
    /// Returns how many went. Summarise them first.
    pub fn expire_episodes(&mut self) -> Result<usize> {
        let now = self.trusted_now()?;
        let (expired, days, horizon, last_horizon) = self.read(|tx| {
            let mut expired = Vec::new();
            let retention = (tx.settings.journal_days, now);
            tx.visit_expired(retention, |entry| expired.extend(with_twins(entry)))?;
            Ok((
                expired,
                retention.0,
                tx.journal_horizon(),
                tx.local().get::<Millis>(LAST_HORIZON)?,
            ))
        })?;
        self.write(|tx| {
            if last_horizon.is_some_and(|last| horizon < last) {
                // The clock was wrong, or the owner now keeps more: the folder may still have it.
                tx.local().clear_folder_files()?;
            }
            Ok(tx.local().set(LAST_HORIZON, &horizon)?)
        })?;
        let all = self.batches(LongWork::Forgetting, &expired);
        let have_gone = self.write_each(all, |tx, id| {
            // Since it was listed, the owner may have chosen another time, or forgotten it. Its
            // tombstone has to stay for the other laptops.
            let is_due =
                tx.settings.journal_days == days && tx.index().filter_row_of(*id)?.is_some();
            if is_due {
                tx.expire(*id)?;
            }
            Ok(is_due)
        })?;
        self.finish_erasing()?;
        Ok(have_gone.into_iter().filter(|has_gone| *has_gone).count())
    }
}
