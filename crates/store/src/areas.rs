//! The areas that each document is in, and what sync notes of those that are not for everyone.

use rusqlite::{Row, params};
use vouchsafe_crdt::{AreaId, Areas, Collection, DeviceId, Digest, MemoryId, Named, named_enum};

use crate::compression::plain;
use crate::database::blob;
use crate::documents::entry;
use crate::views::{Documents, Local};
use crate::{DocumentEntry, Result, Store, StoreError};

pub(crate) const TABLES: &str = "
    CREATE TABLE labels (id BLOB PRIMARY KEY, areas BLOB NOT NULL, kind TEXT NOT NULL)
        STRICT, WITHOUT ROWID;
    CREATE INDEX labels_by_areas ON labels (areas, kind);
    CREATE TABLE declined (
        peer BLOB,
        id BLOB,
        collection TEXT NOT NULL,
        digest BLOB NOT NULL,
        areas BLOB NOT NULL,
        PRIMARY KEY (peer, id)
    ) STRICT, WITHOUT ROWID;
";

named_enum! {
    /// What a document is, as far as its areas are concerned.
    pub enum LabelKind {
        Memory = "memory",
        /// A verified memory whose past is in more areas than it is now.
        Outgrown = "outgrown",
        Tombstone = "tombstone",
        Settings = "settings",
    }
}

/// A document that is to be handed over.
pub struct Leaving {
    pub entry: DocumentEntry,
    pub areas: Option<Areas>,
    pub bytes: usize,
}

fn packed(areas: &Areas) -> Vec<u8> {
    areas.iter().flat_map(|area| *area.0.as_bytes()).collect()
}

fn areas(row: &Row, column: usize) -> Result<Option<Areas>> {
    let blob = row.get_ref(column)?.as_blob_or_null();
    let blob = blob.map_err(|error| StoreError::Damaged(error.to_string()))?;
    let area = |bytes: &[u8; 16]| AreaId(MemoryId::from_bytes(*bytes));
    Ok(blob.map(|blob| blob.as_chunks().0.iter().map(area).collect()))
}

fn id(row: &Row) -> Result<MemoryId> {
    Ok(MemoryId::from_bytes(row.get(0)?))
}

impl Store<'_> {
    /// With no `areas`, nothing is known of the document.
    pub fn label(&self, id: MemoryId, areas: Option<&Areas>, kind: LabelKind) -> Result<()> {
        match areas {
            Some(areas) => {
                let values = params![id.as_bytes(), packed(areas), kind.name()];
                self.replace("labels VALUES (?, ?, ?)", values)
            }
            None => self.execute("DELETE FROM labels WHERE id = ?", [id.as_bytes()]),
        }
    }
}

impl Documents<'_> {
    pub fn areas_of(&self, id: MemoryId) -> Result<Option<Areas>> {
        let query = "SELECT areas FROM labels WHERE id = ?";
        Ok(self.first(query, [id.as_bytes()], |row| areas(row, 0))?.flatten())
    }

    /// Shows `visit` the documents of a collection, or of all, that were written after a change.
    pub fn visit_labelled(
        &self,
        after: i64,
        collection: Option<Collection>,
        mut visit: impl FnMut(DocumentEntry, Option<Areas>),
    ) -> Result<()> {
        let query = "SELECT id, collection, is_tombstone, digest, areas
                     FROM documents LEFT JOIN labels USING (id)
                     WHERE change > ?1 AND (?2 IS NULL OR collection = ?2) ORDER BY change";
        let each =
            |row: &Row| Ok((entry(row)?, areas(row, 4)?)).map(|(it, areas)| visit(it, areas));
        self.all(query, params![after, collection.map(Named::name)], each).map(drop)
    }

    /// Whether any memory or tombstone is in just these areas. It costs one look-up.
    pub fn has_label(&self, areas: &Areas) -> Result<bool> {
        let query = "SELECT 1 FROM labels WHERE areas = ? AND kind != 'settings'";
        Ok(self.first(query, [packed(areas)], |_| Ok(()))?.is_some())
    }

    /// Each set of areas that some memory or tombstone is in.
    pub fn labels(&self) -> Result<Vec<Areas>> {
        // Steps through the index from one set to the next, however many documents have each.
        let query = "WITH RECURSIVE next (areas) AS (
                         SELECT min(areas) FROM labels
                         UNION ALL SELECT (SELECT min(areas) FROM labels WHERE areas > next.areas)
                         FROM next WHERE areas IS NOT NULL
                     ) SELECT areas FROM next WHERE EXISTS
                         (SELECT 1 FROM labels WHERE areas = next.areas AND kind != 'settings')";
        self.all(query, [], |row| Ok(areas(row, 0)?.unwrap_or_default()))
    }

    /// How many memories and journal entries are in each set of areas.
    pub fn count_by_areas(&self) -> Result<Vec<(Areas, u32)>> {
        let query = "SELECT areas, count(*) FROM labels WHERE kind IN ('memory', 'outgrown')
                     GROUP BY areas";
        self.all(query, [], |row| Ok((areas(row, 0)?.unwrap_or_default(), row.get(1)?)))
    }

    pub fn in_area(&self, area: AreaId) -> Result<Vec<MemoryId>> {
        self.all("SELECT id FROM labels WHERE instr(areas, ?)", [area.0.as_bytes()], id)
    }

    pub fn outgrown_in(&self, areas: &Areas) -> Result<Vec<MemoryId>> {
        self.all("SELECT id FROM labels WHERE areas = ? AND kind = 'outgrown'", [packed(areas)], id)
    }
}

impl Local<'_> {
    /// Notes the copy of a document that a peer holds, and that is not taken from it.
    pub fn decline(&self, peer: DeviceId, entry: DocumentEntry, areas: &Areas) -> Result<()> {
        let DocumentEntry { id, collection, digest, .. } = entry;
        let values = params![peer.0, id.as_bytes(), collection.name(), digest.0, packed(areas)];
        self.execute("REPLACE INTO declined VALUES (?, ?, ?, ?, ?)", values)
    }

    pub fn declined(&self, peer: DeviceId, from: Collection) -> Result<Vec<(MemoryId, Digest)>> {
        let query = "SELECT id, digest FROM declined WHERE peer = ? AND collection = ?";
        self.all(query, params![peer.0, from.name()], |row| Ok((id(row)?, Digest(row.get(1)?))))
    }

    pub fn declined_copy(&self, peer: DeviceId, id: MemoryId) -> Result<Option<Digest>> {
        let query = "SELECT digest FROM declined WHERE peer = ? AND id = ?";
        self.first(query, params![peer.0, id.as_bytes()], |row| Ok(Digest(row.get(0)?)))
    }

    /// The areas in which a peer has memories of its own that were not taken.
    pub fn declined_areas(&self, peer: DeviceId) -> Result<Areas> {
        let query = "SELECT DISTINCT areas FROM declined WHERE peer = ?";
        Ok(self
            .all(query, [peer.0], |row| areas(row, 0))?
            .into_iter()
            .flatten()
            .flatten()
            .collect())
    }

    pub fn clear_declined(&self, peer: DeviceId, id: MemoryId) -> Result<()> {
        let values = params![peer.0, id.as_bytes()];
        self.execute("DELETE FROM declined WHERE peer = ? AND id = ?", values)
    }

    pub fn clear_declined_in(&self, peer: DeviceId, area: AreaId) -> Result<()> {
        let values = params![peer.0, area.0.as_bytes()];
        self.execute("DELETE FROM declined WHERE peer = ? AND instr(areas, ?)", values)
    }

    pub fn set_leaving(&self, area: AreaId, id: MemoryId, is_leaving: bool) -> Result<()> {
        let statement = match is_leaving {
            true => "REPLACE INTO leaving VALUES (?, ?)",
            false => "DELETE FROM leaving WHERE area = ? AND id = ?",
        };
        self.execute(statement, [area.0.as_bytes(), id.as_bytes()])
    }

    pub fn clear_leaving(&self, area: AreaId) -> Result<()> {
        self.execute("DELETE FROM leaving WHERE area = ?", [area.0.as_bytes()])
    }

    pub fn is_leaving(&self, area: AreaId) -> Result<bool> {
        let query = "SELECT 1 FROM leaving WHERE area = ?";
        Ok(self.first(query, [area.0.as_bytes()], |_| Ok(()))?.is_some())
    }

    /// By id, without those that have gone meanwhile.
    pub fn leaving(&self, area: AreaId) -> Result<Vec<Leaving>> {
        let query = "SELECT id, collection, is_tombstone, digest, areas, bytes
                     FROM leaving JOIN documents USING (id) LEFT JOIN labels USING (id)
                     WHERE area = ? ORDER BY id";
        self.all(query, [area.0.as_bytes()], |row| {
            let bytes = plain(blob(row, 5)?).len();
            Ok(Leaving { entry: entry(row)?, areas: areas(row, 4)?, bytes })
        })
    }
}
