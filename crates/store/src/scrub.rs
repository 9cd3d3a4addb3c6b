//! Takes erased text off the disk. What is owed is noted in the transaction that erases, so a kill
//! or a full disk only delays it.

use std::fs::{self, File, TryLockError};

use vouchsafe_crdt::MemoryId;

use crate::database::patiently;
use crate::views::Documents;
use crate::{Database, Mode, Result, Store, StoreError, corrupt_copies_in, disk};

const NEEDS_SCRUB: &str = "needs-scrub";
/// Each key that starts so says more of the scrub that is owed, and goes with it.
const DETAIL: &str = "scrub/";
const CORRUPT_COPIES: &str = "scrub/corrupt-copies";
const ABANDONED_PAGES: &str = "scrub/abandoned-pages";
/// A vacuum of no more than this keeps no writer waiting for long.
const QUICK_VACUUM_BYTES: u64 = 8 << 20;
const LOCK_FILE: &str = "upkeep.lock";

fn expiry_key(id: MemoryId) -> String {
    format!("{DETAIL}{id}")
}

impl Store<'_> {
    /// Records that deleted text must leave the disk.
    pub fn schedule_scrub(&self) -> Result<()> {
        // A new mark each time, so that a scrub which is already under way does not clear it.
        self.execute("REPLACE INTO local VALUES (?, abs(random() >> 1))", [NEEDS_SCRUB])
    }

    /// The same, and the corrupt copies go too. Nothing can be taken out of those reliably.
    pub fn schedule_scrub_with_corrupt_copies(&self) -> Result<()> {
        self.local().set(CORRUPT_COPIES, &true)?;
        self.schedule_scrub()
    }

    /// The same, for pages that nothing leads to any more. Only a vacuum reaches those.
    pub(crate) fn schedule_vacuum(&self) -> Result<()> {
        self.local().set(ABANDONED_PAGES, &true)?;
        self.schedule_scrub()
    }

    /// Drops a document without a tombstone, here and from the automatic backups.
    pub fn expire_document(&self, id: MemoryId) -> Result<()> {
        self.drop_document(id)?;
        self.expire_earlier_copies(id)
    }

    /// Has the automatic backups hold no other copy of a document than this vault's.
    pub fn expire_earlier_copies(&self, id: MemoryId) -> Result<()> {
        self.local().set(&expiry_key(id), &true)?;
        self.schedule_scrub()
    }
}

impl Documents<'_> {
    pub fn needs_scrub(&self) -> Result<bool> {
        Ok(self.local().get::<u64>(NEEDS_SCRUB)?.is_some())
    }

    /// Whether it has expired since the last scrub.
    pub fn has_just_expired(&self, id: MemoryId) -> Result<bool> {
        Ok(self.local().get::<bool>(&expiry_key(id))?.is_some())
    }
}

impl Database {
    /// Removes what [`Store::schedule_scrub`] marked from every file of the vault. It begins no
    /// step that would fill the disk, and fails as if the disk were full instead.
    pub fn scrub(&mut self) -> Result<()> {
        if !self.begin(Mode::Read)?.documents().needs_scrub()? {
            return Ok(());
        }
        let _upkeep = self.lock_upkeep()?;
        let store = self.begin(Mode::Read)?;
        let Some(marker) = store.local().get::<u64>(NEEDS_SCRUB)? else { return Ok(()) };
        let takes_corrupt_copies = store.local().get::<bool>(CORRUPT_COPIES)?.is_some();
        let has_abandoned_pages = store.local().get::<bool>(ABANDONED_PAGES)?.is_some();
        drop(store);
        // One that fails must not keep the text in the others. The first makes room.
        [
            self.remove_leftovers(takes_corrupt_copies),
            self.scrub_database(has_abandoned_pages),
            self.scrub_backups(takes_corrupt_copies),
        ]
        .into_iter()
        .collect::<Result<()>>()?;
        let store = self.begin(Mode::Write)?;
        if store.local().get(NEEDS_SCRUB)? == Some(marker) {
            store.local().clear(NEEDS_SCRUB)?;
            store.execute("DELETE FROM local WHERE key GLOB ? || '*'", [DETAIL])?;
        }
        store.commit()
    }

    /// Whether it has room even if it takes a vacuum.
    pub fn has_room_to_scrub(&self) -> bool {
        disk::has_room(self.path(), self.room_to_scrub())
    }

    /// A vacuum writes the whole database twice: to a temporary file, and from there to the log.
    pub(crate) fn room_to_scrub(&self) -> u64 {
        2 * self.size()
    }

    /// Held by whoever scrubs, or writes an automatic backup.
    pub(crate) fn lock_upkeep(&self) -> Result<File> {
        let lock = File::create(self.path().with_file_name(LOCK_FILE))?;
        patiently(|| match lock.try_lock() {
            Ok(()) => Ok(()),
            Err(TryLockError::WouldBlock) => Err(StoreError::Busy),
            Err(TryLockError::Error(error)) => Err(error.into()),
        })?;
        Ok(lock)
    }

    fn remove_leftovers(&self, with_corrupt_copies: bool) -> Result<()> {
        let Some(home) = self.path().parent() else { return Ok(()) };
        if with_corrupt_copies {
            corrupt_copies_in(home)?.iter().try_for_each(fs::remove_dir_all)?;
        }
        Ok(disk::remove_temporaries(home)?)
    }

    /// `secure_delete` has zeroed each deleted row, and since SQLite 3.55 at the latest also the
    /// copies that splitting a page leaves. That leaves the log, and pages that nothing leads to.
    fn scrub_database(&mut self, has_abandoned_pages: bool) -> Result<()> {
        let room = if has_abandoned_pages { self.room_to_scrub() } else { 0 };
        if !disk::has_room(self.path(), room) {
            return Err(StoreError::DiskFull);
        }
        self.purge_search_index()?;
        let in_use = self.size_in_use();
        let is_mostly_free = in_use <= QUICK_VACUUM_BYTES && 2 * in_use < self.size();
        let scrubbed = match has_abandoned_pages || is_mostly_free && self.has_room_to_scrub() {
            true => self.vacuum(),
            false => self.begin(Mode::Read).and_then(|store| store.documents().check_pages()),
        };
        // Also after a vacuum that failed, which leaves the log as large as it grew.
        scrubbed.and(self.empty_the_log())
    }
}
