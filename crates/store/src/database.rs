//! Opening the database, and its transactions.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rusqlite::config::DbConfig;
use rusqlite::{Connection, Params, Row, ToSql, TransactionBehavior};

use crate::filing::Texts;
use crate::{IndexedState, Result, StoreError, WriteQueue, disk, schema};

const PATIENCE: Duration = Duration::from_secs(15);
const BRIEF_PATIENCE: Duration = Duration::from_millis(250);
/// Whoever writes again within this time lets those who wait go first.
const IN_A_ROW: Duration = Duration::from_secs(1);
/// SQLite's own back-off grows to 100 ms, which lets a busy writer starve the others.
const RETRY_EVERY: Duration = Duration::from_millis(1);
/// A checkpoint keeps writers waiting for as long as it waits for readers.
const CHECKPOINT_PATIENCE: Duration = Duration::from_millis(50);
const BULK_CACHE_KILOBYTES: i32 = 16 << 10;
const SHORT_LOG_BYTES: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Read,
    /// On disk when the commit returns.
    Write,
    /// For bookkeeping that a power cut may lose, and that must not hold up a read.
    Note,
}

pub struct Database {
    connection: Connection,
    path: PathBuf,
    file: Option<u64>,
    is_set_for_notes: bool,
    /// Why this connection can only read.
    obstacle: Option<StoreError>,
    queue: Arc<WriteQueue>,
    began_writing: Option<Instant>,
}

impl Database {
    /// Opens the database at `path`, making or migrating it if need be.
    pub fn open(path: &Path) -> Result<Self> {
        if !path.exists() {
            Self::create_in_place(path)?;
        }
        let mut database = Self::connect(path)?;
        if schema::is_behind(&database.connection)? {
            database.obstacle.clone().map_or(Ok(()), Err)?;
            database.migrate()?;
        }
        Ok(database)
    }

    /// It appears whole or not at all, so that an empty file is always known to be damage.
    fn create_in_place(path: &Path) -> Result<()> {
        let _place = disk::lock_place(path)?;
        if !path.exists() {
            let unfinished = path.with_extension("new");
            disk::remove_database(path)?;
            disk::remove_database(&unfinished)?;
            Self::create(&unfinished)?.close()?;
            vouchsafe_platform::rename(unfinished, path)?;
            path.parent().into_iter().for_each(vouchsafe_platform::sync_folder);
        }
        Ok(())
    }

    pub(crate) fn create(path: &Path) -> Result<Self> {
        let mut database = Self::over(Connection::open(path)?, path, None)?;
        database.migrate()?;
        Ok(Self { file: disk::identity(path)?, ..database })
    }

    /// Leaves all of a database that nobody else has open in its one file.
    pub(crate) fn close(mut self) -> Result<()> {
        self.empty_the_log()
    }

    /// The last to close a database folds the log into it, and syncs both. This leaves that to a
    /// later one while the log is short: whoever opens it next has to read it all.
    pub fn close_without_checkpoint(self) {
        let log = disk::with_suffix(&self.path, "-wal").metadata();
        if log.is_ok_and(|log| log.len() < SHORT_LOG_BYTES) {
            disk::leave_as_found(&self.connection).ok();
        }
    }

    /// On a disk that is full or read-only, it still connects for reading.
    fn connect(path: &Path) -> Result<Self> {
        let file = disk::identity(path)?;
        match disk::open_existing(path).and_then(|connection| Self::over(connection, path, file)) {
            Err(
                error @ (StoreError::ReadOnly
                | StoreError::DiskFull
                | StoreError::DiskFailed
                | StoreError::Other(_)),
            ) => {
                let obstacle = disk::check_room(path).err().unwrap_or(error);
                match disk::open_unshared(path).and_then(|reader| Self::over(reader, path, file)) {
                    Ok(database) => Ok(Self { obstacle: Some(obstacle), ..database }),
                    Err(error) => Err(if error.is_damage() { error } else { obstacle }),
                }
            }
            connected => connected,
        }
    }

    fn over(connection: Connection, path: &Path, file: Option<u64>) -> Result<Self> {
        connection.set_prepared_statement_cache_capacity(128);
        // Or SQLite plans a statement anew whenever a limit or a bound of it has another value.
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
        let obstacle = connection.is_readonly(rusqlite::MAIN_DB)?.then_some(StoreError::ReadOnly);
        let mut database = Self {
            connection,
            path: path.into(),
            file,
            is_set_for_notes: false,
            obstacle,
            queue: Arc::new(WriteQueue::beside(path)),
            began_writing: None,
        };
        database.configure()?;
        Ok(database)
    }

    fn configure(&mut self) -> Result<()> {
        let (sync, patience) =
            if self.is_set_for_notes { ("NORMAL", BRIEF_PATIENCE) } else { ("FULL", PATIENCE) };
        wait_while_busy(&mut self.connection, patience)?;
        // On macOS only `fullfsync` makes the drive itself write the data out.
        // By default each statement of a large write copies its pages, text and all, to /var/tmp.
        // `secure_delete` is what takes erased text out of the pages.
        let pragmas = format!(
            "PRAGMA synchronous = {sync}; PRAGMA fullfsync = ON; PRAGMA temp_store = MEMORY;
             PRAGMA secure_delete = ON"
        );
        Ok(self.connection.execute_batch(&pragmas)?)
    }

    fn migrate(&mut self) -> Result<()> {
        schema::check_owner(&self.connection)?;
        // Changing the journal mode can fail as busy without asking the busy handler.
        patiently(|| Ok(self.connection.pragma_update(None, "journal_mode", "WAL")?))?;
        let sql = self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let transaction = Store::new(sql);
        if schema::is_behind(&transaction.sql)? {
            transaction.migrate(&self.path)?;
        }
        transaction.commit()
    }

    pub fn begin(&mut self, mode: Mode) -> Result<Store<'_>> {
        if self.obstacle.is_some() {
            // It may have passed, and others may have written since. The old connection goes
            // first, or the new one would share its read-only view of the log.
            self.connection = Connection::open_in_memory()?;
            *self = Self { file: self.file, ..Self::connect(&self.path)? };
            self.obstacle.clone().filter(|_| mode != Mode::Read).map_or(Ok(()), Err)?;
        }
        if self.is_set_for_notes != (mode == Mode::Note) {
            self.is_set_for_notes = mode == Mode::Note;
            self.configure()?;
        }
        let sql = match mode {
            Mode::Read => self.connection.transaction()?,
            Mode::Write | Mode::Note => {
                if self.began_writing.is_some_and(|at| at.elapsed() < IN_A_ROW) {
                    self.queue.give_way();
                }
                let _place = self.queue.join();
                let sql = self.connection.transaction_with_behavior(TransactionBehavior::Immediate);
                self.began_writing = sql.is_ok().then(Instant::now);
                sql?
            }
        };
        // Checked each time: the vault may have been upgraded meanwhile, or deleted, and a write
        // to a deleted file would be acknowledged and lost.
        if disk::identity(&self.path)? != self.file || schema::is_behind(&sql)? {
            return Err(StoreError::Replaced);
        }
        Ok(Store::new(sql))
    }

    pub fn queue(&self) -> Arc<WriteQueue> {
        Arc::clone(&self.queue)
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// In bytes, with what is still in the log.
    pub(crate) fn size(&self) -> u64 {
        let query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size";
        self.connection.query_row(query, [], |row| row.get(0)).map_or(0, i64::unsigned_abs)
    }

    /// In bytes, without the free pages.
    pub(crate) fn size_in_use(&self) -> u64 {
        let query = "SELECT (page_count - freelist_count) * page_size
                     FROM pragma_page_count, pragma_freelist_count, pragma_page_size";
        self.connection.query_row(query, [], |row| row.get(0)).map_or(u64::MAX, i64::unsigned_abs)
    }

    /// Puts on disk what was written as a [note](Mode::Note), without keeping other writers waiting.
    pub fn sync_notes(&self) -> Result<()> {
        match std::fs::File::options().write(true).open(disk::with_suffix(&self.path, "-wal")) {
            // A copy made by `VACUUM INTO` has no log, and syncs each commit.
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => Ok(()),
            log => Ok(log?.sync_data()?),
        }
    }

    /// Fails as a write would, on a disk that is full or read-only.
    pub fn check_writable(&self) -> Result<()> {
        self.obstacle.clone().map_or_else(|| disk::check_room(&self.path), Err)
    }

    /// Copies every table to new pages, which leaves out those that nothing leads to.
    pub fn vacuum(&self) -> Result<()> {
        // The copy is as large as the vault.
        let vacuumed = self.connection.execute_batch("PRAGMA temp_store = FILE; VACUUM");
        self.connection.execute_batch("PRAGMA temp_store = MEMORY")?;
        Ok(vacuumed?)
    }

    pub(crate) fn empty_the_log(&mut self) -> Result<()> {
        wait_while_busy(&mut self.connection, CHECKPOINT_PATIENCE)?;
        let checkpoint = |mode: &str| {
            let query = format!("PRAGMA wal_checkpoint({mode})");
            let blocked = self.connection.query_row(&query, [], |row| row.get(0))?;
            if blocked { Err(StoreError::Busy) } else { Ok(()) }
        };
        let emptied = patiently(|| {
            // The first does the copying, and holds up nobody.
            checkpoint("PASSIVE")?;
            self.queue.give_way();
            let _place = self.queue.join();
            checkpoint("TRUNCATE")
        });
        self.configure().and(emptied)
    }
}

pub(crate) fn wait_while_busy(connection: &mut Connection, patience: Duration) -> Result<()> {
    let mut since = Instant::now();
    Ok(connection.busy_handler(Some(move |attempts| {
        if attempts == 0 {
            since = Instant::now();
        }
        std::thread::sleep(RETRY_EVERY);
        since.elapsed() < patience
    }))?)
}

pub(crate) fn patiently(attempt: impl FnMut() -> Result<()>) -> Result<()> {
    retry_while_busy(PATIENCE, attempt)
}

pub(crate) fn retry_while_busy(
    patience: Duration,
    mut attempt: impl FnMut() -> Result<()>,
) -> Result<()> {
    let since = Instant::now();
    loop {
        match attempt() {
            Err(StoreError::Busy) if since.elapsed() < patience => std::thread::sleep(RETRY_EVERY),
            outcome => return outcome,
        }
    }
}

/// One SQL transaction, and the only way to change documents and their projections. Whoever should
/// not do that is lent one of its [views](crate::views). It is rolled back if dropped.
pub struct Store<'a>(Sql<'a>);

/// What a [`Store`] and its views share.
pub struct Sql<'a> {
    pub(crate) sql: rusqlite::Transaction<'a>,
    pub(crate) pending_terms: RefCell<Texts>,
    pub(crate) unfiled: RefCell<Option<Rc<Texts>>>,
    pub(crate) last_block: Cell<Option<i64>>,
    /// How far the count of each state and scope has grown.
    pub(crate) pending_tallies: RefCell<BTreeMap<(IndexedState, String), i64>>,
}

impl<'a> std::ops::Deref for Store<'a> {
    type Target = Sql<'a>;

    fn deref(&self) -> &Sql<'a> {
        &self.0
    }
}

impl<'a> Store<'a> {
    fn new(sql: rusqlite::Transaction<'a>) -> Self {
        Self(Sql {
            sql,
            pending_terms: RefCell::default(),
            unfiled: RefCell::default(),
            last_block: Cell::default(),
            pending_tallies: RefCell::default(),
        })
    }

    pub fn commit(self) -> Result<()> {
        self.write_terms()?;
        self.write_tallies()?;
        Ok(self.0.sql.commit()?)
    }

    /// Gives this connection the cache for large writes from now on. Bridges do without.
    pub fn expect_many_writes(&self) -> Result<()> {
        Ok(self.sql.pragma_update(None, "cache_size", -BULK_CACHE_KILOBYTES)?)
    }
}

impl Sql<'_> {
    pub(crate) fn execute(&self, sql: &str, params: impl Params) -> Result<()> {
        self.sql.prepare_cached(sql)?.execute(params)?;
        Ok(())
    }

    /// Runs a `REPLACE`. Where nothing is in the way it is a plain insert, for which SQLite need not
    /// first copy each page that it changes.
    pub(crate) fn replace(&self, into: &str, params: &[&dyn ToSql]) -> Result<()> {
        if self.sql.prepare_cached(&["INSERT OR IGNORE INTO ", into].concat())?.execute(params)?
            == 0
        {
            self.execute(&["REPLACE INTO ", into].concat(), params)?;
        }
        Ok(())
    }

    pub(crate) fn all<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnMut(&Row) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.sql.prepare_cached(sql)?.query_and_then(params, read)?.collect()
    }

    pub(crate) fn first<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnMut(&Row) -> Result<T>,
    ) -> Result<Option<T>> {
        self.sql.prepare_cached(sql)?.query_and_then(params, read)?.next().transpose()
    }
}

/// A column's text, without copying it.
pub(crate) fn text<'r>(row: &'r Row, column: usize) -> Result<&'r str> {
    row.get_ref(column)?.as_str().map_err(|error| StoreError::Damaged(error.to_string()))
}

/// A column's bytes, without copying them.
pub(crate) fn blob<'r>(row: &'r Row, column: usize) -> Result<&'r [u8]> {
    row.get_ref(column)?.as_blob().map_err(|error| StoreError::Damaged(error.to_string()))
}

/// A column that holds the name of an enum's value.
pub(crate) fn named<T: vouchsafe_crdt::Named>(row: &Row, column: usize) -> Result<T> {
    let name = text(row, column)?;
    let value = T::ALL.iter().find(|value| value.name() == name);
    value.copied().ok_or_else(|| StoreError::Damaged("a stored name is unknown".into()))
}
