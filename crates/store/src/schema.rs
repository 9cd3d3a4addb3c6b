//! The tables, and their versions.

use std::path::Path;

use rusqlite::Connection;

use crate::views::Documents;
use crate::{Result, Store, StoreError};

/// "VSAF".
pub(crate) const APPLICATION_ID: i32 = 0x5653_4146;

/// Each step takes the database to the next version. Never edit one that has shipped.
pub(crate) const MIGRATIONS: &[&str] = &[
    include_str!("../migrations/1-documents.sql"),
    include_str!("../migrations/2-watching.sql"),
    include_str!("../migrations/3-imports.sql"),
    include_str!("../migrations/4-mirror.sql"),
    include_str!("../migrations/5-vectors.sql"),
    include_str!("../migrations/6-sightings.sql"),
    include_str!("../migrations/7-rule-files.sql"),
    include_str!("../migrations/8-pairs.sql"),
    include_str!("../migrations/9-history.sql"),
    include_str!("../migrations/10-unread.sql"),
    include_str!("../migrations/11-keeping.sql"),
    include_str!("../migrations/12-garbled.sql"),
];

/// Raise it whenever the projections, or what is put into them, change.
const PROJECTION_VERSION: u32 = 10;
const PROJECTION_VERSION_KEY: &str = "projection-version";

const PROJECTIONS: &str = "
    CREATE TABLE memories (
        row INTEGER PRIMARY KEY,
        id BLOB NOT NULL UNIQUE,
        shelf TEXT NOT NULL,
        scope TEXT NOT NULL,
        memory_type TEXT NOT NULL,
        expires_at INTEGER,
        is_watched INTEGER NOT NULL,
        created_at INTEGER NOT NULL,
        changed_at INTEGER NOT NULL,
        agent TEXT,
        is_summary INTEGER NOT NULL,
        wording BLOB NOT NULL,
        verdict BLOB NOT NULL,
        heads BLOB NOT NULL
    ) STRICT;
    CREATE INDEX memories_by_age ON memories (created_at);
    CREATE INDEX memories_by_expiry ON memories (expires_at, scope, id) WHERE expires_at IS NOT NULL;
    CREATE INDEX memories_standing ON memories (scope, memory_type, created_at DESC)
        WHERE shelf = 'verified';
    CREATE INDEX memories_watched ON memories (scope) WHERE is_watched;
    CREATE INDEX memories_summaries ON memories (shelf, created_at, row, scope) WHERE is_summary;
    CREATE INDEX memories_by_agent ON memories (agent, shelf, changed_at) WHERE agent IS NOT NULL;
    CREATE TABLE tallies (
        shelf TEXT,
        scope TEXT,
        total INTEGER NOT NULL,
        PRIMARY KEY (shelf, scope)
    ) STRICT, WITHOUT ROWID;
    CREATE INDEX memories_by_creation ON memories (shelf, created_at, row, scope);
    CREATE INDEX memories_by_change ON memories (shelf, changed_at, row, scope);
    CREATE TABLE links (
        link BLOB,
        rank INTEGER,
        row INTEGER,
        PRIMARY KEY (link, rank, row)
    ) STRICT, WITHOUT ROWID;
    CREATE INDEX links_by_row ON links (row);
    CREATE TABLE epitaphs (
        salt BLOB,
        hash BLOB,
        memory BLOB,
        PRIMARY KEY (salt, hash, memory)
    ) STRICT, WITHOUT ROWID;
";

/// Projections too, but slow to fill again, so they are kept for as long as they are sound.
const VECTOR_TABLES: [&str; 2] = ["vectors", "vector_state"];

/// The tables that cannot be rebuilt, which are those that the migrations make.
pub(crate) fn original_tables() -> Result<Vec<String>> {
    let model = Connection::open_in_memory()?;
    MIGRATIONS.iter().try_for_each(|migration| model.execute_batch(migration))?;
    let query = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*'";
    let mut tables: Vec<String> =
        model.prepare(query)?.query_map([], |row| row.get(0))?.collect::<rusqlite::Result<_>>()?;
    tables.retain(|table| !VECTOR_TABLES.contains(&table.as_str()));
    Ok(tables)
}

/// Whether the database needs migrating. One from a newer version is refused.
pub(crate) fn is_behind(connection: &Connection) -> Result<bool> {
    match version(connection)?.cmp(&MIGRATIONS.len()) {
        std::cmp::Ordering::Less => Ok(true),
        std::cmp::Ordering::Equal => Ok(false),
        std::cmp::Ordering::Greater => Err(StoreError::Newer),
    }
}

fn version(connection: &Connection) -> Result<usize> {
    let version: u32 =
        connection.prepare_cached("PRAGMA user_version")?.query_row([], |row| row.get(0))?;
    Ok(version as usize)
}

/// Refuses a database that some other program made, before anything is written to it.
pub(crate) fn check_owner(connection: &Connection) -> Result<()> {
    let query = "SELECT application_id = ? OR NOT EXISTS (SELECT 1 FROM sqlite_schema)
                 FROM pragma_application_id";
    let ours = connection.query_row(query, [APPLICATION_ID], |row| row.get(0))?;
    if ours { Ok(()) } else { Err(StoreError::Foreign) }
}

impl Store<'_> {
    pub(crate) fn migrate(&self, database: &Path) -> Result<()> {
        let from = version(&self.sql)?;
        if from > 0 {
            self.back_up_before_migrating(database, from)?;
        }
        for (step, migration) in (1_u32..).zip(MIGRATIONS).skip(from) {
            self.sql.execute_batch(migration)?;
            self.sql.pragma_update(None, "user_version", step)?;
        }
        if from == 0 {
            self.sql.pragma_update(None, "application_id", APPLICATION_ID)?;
            self.create_projections()?;
        }
        Ok(())
    }

    pub(crate) fn outdate_projections(&self) -> Result<()> {
        self.local().clear(PROJECTION_VERSION_KEY)
    }

    /// Leaves the projections empty, for the caller to fill in the same transaction.
    pub fn reset_projections(&self) -> Result<()> {
        // Where documents are lost too, the old projections still serve reads.
        self.documents().check_originals()?;
        self.abandon_projections()?;
        self.create_projections()
    }

    /// Takes the projections out of the schema, and leaves their pages to the next scrub. `DROP
    /// TABLE` would walk those pages: garbage stops it, or leads it to free a page of documents.
    fn abandon_projections(&self) -> Result<()> {
        let mut kept = original_tables()?;
        let is_sound = |table: &&str| self.check_table(table).is_ok();
        kept.extend(VECTOR_TABLES.into_iter().filter(is_sound).map(String::from));
        self.sql.execute_batch("PRAGMA writable_schema = ON")?;
        let abandoned = self.sql.execute(
            "DELETE FROM sqlite_schema
             WHERE tbl_name NOT IN (SELECT value FROM json_each(?)) AND tbl_name NOT GLOB 'sqlite_*'",
            [serde_json::to_string(&kept)?],
        );
        self.sql.execute_batch("PRAGMA writable_schema = RESET")?;
        abandoned?;
        self.pending_tallies.take();
        self.pending_terms.take();
        self.clear_index_cache();
        self.schedule_vacuum()
    }

    fn create_projections(&self) -> Result<()> {
        for tables in [
            PROJECTIONS,
            crate::areas::TABLES,
            crate::source_lines::TABLES,
            crate::places::TABLES,
            crate::postings::TABLES,
            crate::filing::TABLES,
            crate::triggers::TABLES,
        ] {
            self.sql.execute_batch(tables)?;
        }
        self.recheck_vectors()?;
        self.local().set(PROJECTION_VERSION_KEY, &PROJECTION_VERSION)
    }
}

impl Documents<'_> {
    /// Whether the projections are of this version. Those of a newer one are refused, not rebuilt:
    /// an old bridge may outlive an upgrade.
    pub fn projections_are_current(&self) -> Result<bool> {
        match self.local().get::<u32>(PROJECTION_VERSION_KEY)? {
            Some(version) if version > PROJECTION_VERSION => Err(StoreError::Newer),
            version => Ok(version == Some(PROJECTION_VERSION)),
        }
    }
}
