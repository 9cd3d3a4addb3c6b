//! Makes the projections anew: in place while they work, and from nothing once they do not.

use std::fs::{File, TryLockError};
use std::time::{Duration, Instant};

use vouchsafe_store::{Mode, StoreError};

use super::progress::LongWork;
use crate::{Error, Result, Vault};

/// Held by whoever makes the projections from nothing. Writers wait for it, and are not refused.
const LOCK_FILE: &str = "rebuild.lock";
const PATIENCE: Duration = Duration::from_secs(10 * 60);
const LOOK_EVERY: Duration = Duration::from_millis(10);

impl Vault {
    /// Files every document again, while others read and write. Returns how many could not be read.
    /// Damaged pages that no query meets are for [`Vault::salvage`] to find.
    pub(crate) fn reindex(&mut self) -> Result<usize> {
        let in_place = self.transact(Mode::Read, |tx| tx.check_projections()).and_then(|()| {
            let ids = self.read(|tx| tx.documents_to_file())?;
            let all = self.batches(LongWork::Indexing, &ids);
            let are_read = self.write_each(all, |tx, id| tx.file_document(*id))?;
            let _shown = self.show(LongWork::Checking);
            self.write(|tx| tx.finish_filing())?;
            self.transact(Mode::Read, |tx| tx.check_nothing_else_is_filed())?;
            Ok(are_read.iter().filter(|is_read| !**is_read).count())
        });
        match in_place {
            Err(error) if error.is_damage() => self.rebuild_alone(),
            outcome => outcome,
        }
    }

    /// Runs `attempt`, and if the projections fail it, once more on new ones.
    pub(crate) fn once_mended<T>(
        &mut self,
        mut attempt: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<T> {
        match attempt(self) {
            Err(error) if error.is_damage() => self.mend().and_then(|()| attempt(self)),
            outcome => outcome,
        }
    }

    /// For a writer that found the vault busy. Returns whether that was a rebuild, which has ended.
    pub(super) fn wait_for_rebuild(&self) -> Result<bool> {
        Ok(self.home().join(LOCK_FILE).exists() && self.lock_rebuild()?.1)
    }

    /// Of all who meet the same fault, one mends it, and the others wait for that.
    fn mend(&mut self) -> Result<()> {
        let (_lock, has_waited) = self.lock_rebuild()?;
        // The other may have been killed.
        if !has_waited || self.needs_reindex()? {
            self.rebuild_and_vacuum()?;
            crate::log::note("the index was damaged or out of date, and was rebuilt");
        }
        Ok(())
    }

    /// Makes the projections from nothing. Returns how many documents could not be read.
    pub(crate) fn rebuild_alone(&mut self) -> Result<usize> {
        let _lock = self.lock_rebuild()?;
        self.rebuild_and_vacuum()
    }

    fn rebuild_and_vacuum(&mut self) -> Result<usize> {
        let unreadable = self.rebuild_projections()?;
        // It gives back the old projections' pages. If it cannot, the service does later.
        self.scrub().ok();
        Ok(unreadable)
    }

    fn rebuild_projections(&mut self) -> Result<usize> {
        let shown = self.show(LongWork::Indexing);
        let report = |done, total| shown.at(done, total);
        match self.transact(Mode::Write, |tx| tx.rebuild(&report)) {
            // The damage may be in the list of free pages, which a vacuum writes anew.
            Err(error) if error.is_damage() => {
                self.transact(Mode::Read, |tx| Ok(tx.documents().check_originals()?))?;
                self.database.vacuum().map_err(|_| error)?;
                self.transact(Mode::Write, |tx| tx.rebuild(&report))
            }
            outcome => outcome,
        }
    }

    /// Also says whether another had the lock. Without one, the rebuild says what is wrong.
    fn lock_rebuild(&self) -> Result<(Option<File>, bool)> {
        let Ok(lock) = File::create(self.home().join(LOCK_FILE)) else { return Ok((None, false)) };
        let (_shown, since, mut has_waited) =
            (self.show(LongWork::Indexing), Instant::now(), false);
        while matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) {
            if since.elapsed() > PATIENCE {
                return Err(Error::from(StoreError::Busy));
            }
            std::thread::sleep(LOOK_EVERY);
            has_waited = true;
        }
        Ok((Some(lock), has_waited))
    }
}
