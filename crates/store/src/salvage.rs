//! Puts a new database in the place of a corrupt one, with every row that can still be read.

use std::fs;
use std::path::{Path, PathBuf};

use rusqlite::types::Value;
use rusqlite::{Connection, params_from_iter};

use crate::documents::{SELECT_DOCUMENTS_FROM, document};
use crate::{Database, Mode, Result, Store, StoreError, disk, schema};

/// How many unreadable rows in a row end the search for documents, if the corrupt file no longer says
/// which was the last.
const LONGEST_GAP: i64 = 100_000;
/// How the name of a folder with a corrupt database starts.
pub const CORRUPT_COPY_PREFIX: &str = "damaged-";

/// The folders into which corrupt databases were moved.
pub fn corrupt_copies_in(home: &Path) -> Result<Vec<PathBuf>> {
    let found = disk::entries_in(home, CORRUPT_COPY_PREFIX)?;
    Ok(found.into_iter().filter(|path| path.is_dir()).collect())
}

impl Database {
    /// Moves the database at `path` into the new folder `aside`, and leaves what could be read of
    /// it at `path`, without projections. If `review` of that fails, nothing has changed.
    pub fn salvage<T, E: From<StoreError>>(
        path: &Path,
        aside: &Path,
        review: impl FnOnce(&Store) -> std::result::Result<T, E>,
    ) -> std::result::Result<T, E> {
        let _place = disk::lock_place(path)?;
        fs::create_dir(aside).map_err(StoreError::from)?;
        let salvaged = aside.join("unfinished.db");
        let fill = || {
            let corrupt = open_corrupt(path)?;
            let mut database = Self::create(&salvaged)?;
            let transaction = database.begin(Mode::Write)?;
            corrupt.iter().try_for_each(|corrupt| transaction.copy_from(corrupt))?;
            let reviewed = review(&transaction)?;
            transaction.commit()?;
            database.close()?;
            Ok::<_, E>((corrupt, reviewed))
        };
        let (corrupt, reviewed) = fill().inspect_err(|_| drop(fs::remove_dir_all(aside)))?;
        // Windows cannot move an open file. Elsewhere the corrupt file stays locked until it has gone.
        let _corrupt = corrupt.filter(|_| cfg!(unix));
        swap(path, &salvaged, aside)?;
        Ok(reviewed)
    }
}

/// Nothing, if SQLite can make nothing of the file.
fn open_corrupt(path: &Path) -> Result<Option<Connection>> {
    let open = || -> Result<Connection> {
        disk::identity(path)?;
        let corrupt = disk::open_existing(path)?;
        disk::leave_as_found(&corrupt)?;
        // This has SQLite bear with a file that is cut short, and with a damaged schema.
        corrupt.execute_batch("PRAGMA writable_schema = ON")?;
        // The lock keeps a bridge from having a write acknowledged that is then left behind.
        unless_damaged(corrupt.execute_batch("BEGIN IMMEDIATE").map_err(StoreError::from))?;
        schema::is_behind(&corrupt)?;
        Ok(corrupt)
    };
    unless_damaged(open())
}

fn unless_damaged<T>(outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(error) if error.is_damage() => Ok(None),
        outcome => outcome.map(Some),
    }
}

fn swap(path: &Path, salvaged: &Path, aside: &Path) -> Result<()> {
    for file in disk::files_of(path).iter().filter(|file| file.exists()) {
        vouchsafe_platform::rename(file, aside.join(file.file_name().unwrap_or_default()))?;
    }
    vouchsafe_platform::rename(salvaged, path)?;
    [aside].into_iter().chain(path.parent()).for_each(vouchsafe_platform::sync_folder);
    Ok(())
}

impl Store<'_> {
    fn copy_from(&self, corrupt: &Connection) -> Result<()> {
        unless_damaged(self.copy_documents(corrupt))?;
        for table in schema::original_tables()?.iter().filter(|table| *table != "documents") {
            unless_damaged(self.copy_rows(corrupt, table))?;
        }
        self.execute("DELETE FROM local WHERE NOT json_valid(value)", [])?;
        // The sync folder may hold what was lost, and must be read again.
        self.local().clear_folder_files()?;
        self.outdate_projections()
    }

    /// Each is sought by its number, which steps over a damaged page where a scan would end.
    fn copy_documents(&self, corrupt: &Connection) -> Result<()> {
        let query = "SELECT seq FROM sqlite_sequence WHERE name = 'documents'";
        let last: Option<i64> = corrupt.query_row(query, [], |row| row.get(0)).ok();
        let mut next = corrupt.prepare(SELECT_DOCUMENTS_FROM)?;
        let (mut sought, mut found) = (1_i64, 0_i64);
        while sought <= last.unwrap_or(found + LONGEST_GAP) {
            let read = |row: &rusqlite::Row| Ok((document(row)?, row.get::<_, u32>(5)?));
            match unless_damaged(next.query_and_then([sought], read)?.next().transpose())? {
                Some(None) => break,
                Some(Some((document, change))) if i64::from(change) >= sought => {
                    found = change.into();
                    self.put_document_at(found, &document)?;
                    sought = found + 1;
                }
                Some(Some(_)) | None => sought += 1,
            }
        }
        Ok(())
    }

    /// Copies as far as the first damaged page.
    fn copy_rows(&self, corrupt: &Connection, table: &str) -> Result<()> {
        let mut select = corrupt.prepare(&format!("SELECT * FROM {table} NOT INDEXED"))?;
        let columns = select.column_count();
        let insert = format!("REPLACE INTO {table} VALUES ({})", vec!["?"; columns].join(", "));
        let mut rows = select.query([])?;
        while let Some(row) = rows.next()? {
            let values: rusqlite::Result<Vec<Value>> = (0..columns).map(|at| row.get(at)).collect();
            if let Ok(values) = values {
                unless_damaged(self.execute(&insert, params_from_iter(values)))?;
            }
        }
        Ok(())
    }
}
