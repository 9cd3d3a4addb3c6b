//! Drops the episodes that have outlived the owner's choice.

use std::ops::ControlFlow;

use vouchsafe_crdt::Millis;

use crate::tx::with_twins;
use crate::{Result, Vault};

const LAST_HORIZON: &str = "journal-horizon";
const BATCH: usize = 500;

impl Vault {
    /// Returns how many went. Summarise them first.
    pub fn expire_episodes(&mut self) -> Result<usize> {
        let (expired, horizon, last_horizon) = self.read(|tx| {
            let (mut expired, horizon) = (Vec::new(), tx.journal_horizon());
            tx.index().visit_journal(Millis::MIN..horizon, |row, _| {
                let entry = tx.index().memory_at(row)?;
                if tx.has_expired(&entry.heads) {
                    expired.extend(with_twins(&entry));
                }
                Result::Ok(ControlFlow::Continue(()))
            })?;
            Ok((expired, horizon, tx.local().get::<Millis>(LAST_HORIZON)?))
        })?;
        self.write(|tx| {
            if last_horizon.is_some_and(|last| horizon < last) {
                // The clock was wrong, or the owner now keeps more: the folder may still have it.
                tx.local().clear_folder_files()?;
            }
            Ok(tx.local().set(LAST_HORIZON, &horizon)?)
        })?;
        for batch in expired.chunks(BATCH) {
            self.write(|tx| batch.iter().try_for_each(|id| tx.expire(*id)))?;
        }
        self.finish_erasing()?;
        Ok(expired.len())
    }
}
