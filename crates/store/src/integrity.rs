//! Finds damage, and tells that of the projections from that of what cannot be rebuilt.

use crate::views::{Documents, Sql};
use crate::{Result, StoreError, schema};

/// True if any two projections disagree.
const DISAGREEMENTS: &str = "
    WITH counted AS (SELECT shelf, scope, count(*) FROM memories GROUP BY shelf, scope),
         tallied AS (SELECT shelf, scope, total FROM tallies WHERE total != 0),
         searched AS (SELECT row FROM filed EXCEPT SELECT row FROM unfiled
                      UNION SELECT row FROM unfiled WHERE terms NOT NULL)
    SELECT EXISTS (SELECT row FROM memories EXCEPT SELECT row FROM searched)
        OR EXISTS (SELECT row FROM searched EXCEPT SELECT row FROM memories)
        OR EXISTS (SELECT row FROM memories EXCEPT SELECT row FROM places)
        OR EXISTS (SELECT row FROM places EXCEPT SELECT row FROM memories)
        OR EXISTS (SELECT * FROM counted EXCEPT SELECT * FROM tallied)
        OR EXISTS (SELECT * FROM tallied EXCEPT SELECT * FROM counted)
";

impl Documents<'_> {
    /// SQLite's integrity check of the whole database.
    pub fn check_integrity(&self) -> Result<()> {
        self.expect_ok("PRAGMA integrity_check(1)")
    }

    /// Its quicker part: that each page is well formed, and that something leads to it.
    pub(crate) fn check_pages(&self) -> Result<()> {
        self.expect_ok("PRAGMA quick_check(1)")
    }

    /// The whole check, of the tables that are not projections.
    pub fn check_originals(&self) -> Result<()> {
        schema::original_tables()?.iter().try_for_each(|table| self.check_table(table))?;
        match self.first("SELECT 1 FROM local WHERE NOT json_valid(value)", [], |_| Ok(()))? {
            Some(()) => Err(StoreError::Damaged("a setting of this laptop cannot be read".into())),
            None => Ok(()),
        }
    }

    /// Whether the projections are true to each other.
    pub fn projections_agree(&self) -> Result<bool> {
        self.vectors().vector_state()?;
        Ok(self.first(DISAGREEMENTS, [], |row| Ok(row.get(0)?))? == Some(false)
            && self.postings_are_whole()?)
    }
}

impl Sql<'_> {
    pub(crate) fn check_table(&self, table: &str) -> Result<()> {
        self.expect_ok(&format!("PRAGMA integrity_check({table})"))
    }

    /// A finding names pages, rows and tables, and never a value.
    fn expect_ok(&self, check: &str) -> Result<()> {
        let findings: String = self.sql.query_row(check, [], |row| row.get(0))?;
        match findings.lines().find(|line| !line.starts_with("***")) {
            Some("ok") => Ok(()),
            finding => Err(StoreError::Damaged(finding.unwrap_or_default().into())),
        }
    }
}
