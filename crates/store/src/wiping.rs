//! Takes what is left of deleted rows out of the database's pages, while others write.
//!
//! `secure_delete` zeroes a deleted row, and each page that is freed. It misses the copies that stay
//! behind when rows move between pages. Those lie in the gap of a b-tree page, between its cell
//! pointers and its cells: <https://sqlite.org/fileformat.html#b_tree_pages>. Nothing reads a gap,
//! so zeroing it changes no row.

use std::ops::Range;

use rusqlite::params;

use crate::views::Sql;
use crate::{Database, Mode, Result, StoreError};

const PAGES_AT_ONCE: usize = 512;
/// How often the pages are read beside other writers, before they are made to wait for it.
const ROUNDS: usize = 4;
/// Other pages begin with a page's number. Below this, its first byte is none that a b-tree page has.
const MOST_PAGES: u32 = 1 << 25;
const FILE_HEADER_BYTES: usize = 100;

impl Database {
    /// Whether this build of SQLite gives access to the pages, and they can be told apart.
    pub(crate) fn can_wipe(&mut self) -> Result<bool> {
        let query = "SELECT sqlite_compileoption_used('ENABLE_DBPAGE_VTAB') AND page_count < ?
                     FROM pragma_page_count";
        let store = self.begin(Mode::Read)?;
        Ok(store.first(query, [MOST_PAGES], |row| Ok(row.get(0)?))? == Some(true))
    }

    /// Afterwards no page holds a copy that it held before. `report` gets how many pages of how many
    /// are done.
    pub(crate) fn wipe(&mut self, report: &dyn Fn(usize, usize)) -> Result<()> {
        for round in 0..ROUNDS {
            let soiled = self.begin(Mode::Read)?.soiled_pages()?;
            // SQLite renumbers the pages that it balances. So one that has changed since it was
            // listed may be elsewhere now, with its gap.
            let mut are_all_found = true;
            for (at, batch) in soiled.chunks(PAGES_AT_ONCE).enumerate() {
                if round == 0 {
                    report(at * PAGES_AT_ONCE, soiled.len());
                }
                let store = self.begin(Mode::Write)?;
                for (number, listed) in batch {
                    are_all_found &= store.wipe_page(*number)? == Some(*listed);
                }
                store.commit()?;
            }
            if are_all_found {
                return Ok(());
            }
        }
        let store = self.begin(Mode::Write)?;
        for (number, _) in store.soiled_pages()? {
            store.wipe_page(number)?;
        }
        store.commit()
    }
}

impl Sql<'_> {
    /// The pages with anything in their gap, each with a hash of all its bytes.
    fn soiled_pages(&self) -> Result<Vec<(u32, blake3::Hash)>> {
        let mut soiled = Vec::new();
        self.all("SELECT pgno, data FROM sqlite_dbpage", [], |row| {
            let (number, page) = (row.get(0)?, row.get_ref(1)?.as_blob().unwrap_or_default());
            if page[gap_of(number, page)?].iter().fold(0, |all, byte| all | byte) != 0 {
                soiled.push((number, blake3::hash(page)));
            }
            Ok(())
        })?;
        Ok(soiled)
    }

    /// Returns the hash that it had, if it is still there.
    fn wipe_page(&self, number: u32) -> Result<Option<blake3::Hash>> {
        let query = "SELECT data FROM sqlite_dbpage WHERE pgno = ?";
        let Some(mut page) = self.first(query, [number], |row| Ok(row.get::<_, Vec<u8>>(0)?))?
        else {
            return Ok(None);
        };
        let (hash, gap) = (blake3::hash(&page), gap_of(number, &page)?);
        page[gap].fill(0);
        self.execute("UPDATE sqlite_dbpage SET data = ? WHERE pgno = ?", params![page, number])?;
        Ok(Some(hash))
    }
}

/// Empty for a page of no b-tree. One that makes no sense is damage, and is never written to.
fn gap_of(number: u32, page: &[u8]) -> Result<Range<usize>> {
    let header = if number == 1 { FILE_HEADER_BYTES } else { 0 };
    let offset_at =
        |at: usize| Some(usize::from(u16::from_be_bytes(*page.get(at..)?.first_chunk()?)));
    let gap = || {
        let pointers = match page.get(header)? {
            0 | 1 => return Some(0..0),
            // Interior pages, then leaves.
            2 | 5 => header + 12,
            10 | 13 => header + 8,
            _ => return None,
        };
        let start = pointers + 2 * offset_at(header + 3)?;
        let end = Some(offset_at(header + 5)?).filter(|end| *end != 0).unwrap_or(1 << 16);
        let are_cells_behind = (pointers..start).step_by(2).all(|at| offset_at(at) >= Some(end));
        (start <= end && end <= page.len() && are_cells_behind).then_some(start..end)
    };
    gap().ok_or_else(|| StoreError::Damaged(format!("its page {number} cannot be read")))
}
