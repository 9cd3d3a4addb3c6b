//! The document of one memory: immutable revisions, and a register that points at the head.

mod rollover;
#[cfg(test)]
pub(crate) mod tests;

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use crate::{
    AreaId, Areas, Collection, Document, DocumentError, Heads, MemoryId, RecordId, Revision,
};

const ID: &str = "id";
const HEAD: &str = "head";
/// Present once the memory has been made private without a revision. 0.1.0 passes it on unread.
const PRIVATE: &str = "private";
const REVISION: &str = "revision/";
/// An area that the memory has been in, noted when it rolled over.
const AREA: &str = "area/";
/// In all the fields of a later version. Each can take a hundred times the memory of its text.
const MAX_UNKNOWN_VALUES: usize = 1 << 16;

pub struct MemoryDocument {
    id: MemoryId,
    document: Document,
    revisions: BTreeMap<RecordId, Revision>,
    heads: Vec<Revision>,
    is_marked_private: bool,
    earlier_areas: Areas,
    /// Of all its revisions: see [`weight`].
    weight: usize,
}

impl MemoryDocument {
    pub fn create(id: MemoryId, first: Revision) -> Result<Self, DocumentError> {
        let mut document = Document::new()?;
        document.put(ID, id.to_string())?;
        let mut memory = Self::blank(id, document);
        memory.append(first)?;
        Ok(memory)
    }

    fn blank(id: MemoryId, document: Document) -> Self {
        let (revisions, heads, earlier_areas) = Default::default();
        Self { id, document, revisions, heads, is_marked_private: false, earlier_areas, weight: 0 }
    }

    /// Reads and checks a document that should hold the memory `id`.
    pub fn read(id: MemoryId, document: Document) -> Result<Self, DocumentError> {
        if document.is_newer()? {
            return Err(DocumentError::Newer);
        }
        let (entries, mut memory) = (document.entries()?, Self::blank(id, document));
        let (mut head_ids, mut named, mut unknown) = (Vec::new(), false, 0);
        for (key, values) in entries {
            if key == ID {
                named = values == [id.to_string()];
            } else if key == HEAD {
                head_ids = values;
            } else if key == PRIVATE {
                memory.is_marked_private = true;
            } else if let Some(area) = key.strip_prefix(AREA) {
                memory.earlier_areas.extend(area.parse().map(AreaId));
            } else if let Some(record_id) = key.strip_prefix(REVISION) {
                let revision = decode_revision(record_id, &values)?;
                unknown += unknown_values(&revision);
                if unknown > MAX_UNKNOWN_VALUES {
                    return Err(DocumentError::TooLarge);
                }
                memory.weight += weight(&revision, &values[0]);
                memory.revisions.insert(revision.id, revision);
            }
        }
        if !named {
            return Err(DocumentError::malformed("it belongs to another memory"));
        }
        let head = |id: &String| memory.revisions.get(&id.parse().ok()?).cloned();
        match head_ids.iter().map(head).collect::<Option<Vec<_>>>() {
            Some(heads) if !heads.is_empty() => Ok(Self { heads, ..memory }),
            _ => Err(DocumentError::malformed("its head is missing")),
        }
    }

    pub fn load(id: MemoryId, bytes: &[u8]) -> Result<Self, DocumentError> {
        Self::read(id, Document::load(bytes)?)
    }

    /// Adds a revision that follows every present head.
    pub fn append(&mut self, revision: Revision) -> Result<(), DocumentError> {
        if let Some(fault) = revision.fault() {
            return Err(DocumentError::malformed(fault));
        }
        let json = serde_json::to_string(&revision).map_err(DocumentError::malformed)?;
        self.weight += weight(&revision, &json);
        self.document.put(&format!("{REVISION}{}", revision.id), json)?;
        self.document.put(HEAD, revision.id.to_string())?;
        self.heads = vec![revision.clone()];
        self.revisions.insert(revision.id, revision);
        self.roll_over_if_long()
    }

    pub fn id(&self) -> MemoryId {
        self.id
    }

    pub fn heads(&self) -> Heads {
        self.as_heads(self.heads.clone())
    }

    /// Makes private every revision that does not say. It adds none, so that devices which do it
    /// while apart, or while another edits, make no conflict.
    pub fn mark_private(&mut self) -> Result<(), DocumentError> {
        self.is_marked_private = true;
        self.document.put(PRIVATE, true.to_string())?;
        self.roll_over_if_long()
    }

    fn as_heads(&self, mut heads: Vec<Revision>) -> Heads {
        if self.is_marked_private || self.revisions.values().any(had_private_source) {
            for head in &mut heads {
                head.content.private.get_or_insert(true);
            }
        }
        Heads::new(self.id, heads)
    }

    /// The memory as it stood when these revisions were its heads.
    pub fn heads_at(&self, ids: &[RecordId]) -> Option<Heads> {
        let heads =
            ids.iter().map(|id| self.revisions.get(id).cloned()).collect::<Option<Vec<_>>>()?;
        (!heads.is_empty()).then(|| self.as_heads(heads))
    }

    /// Every revision that it keeps, newest first.
    pub fn revisions(&self) -> Vec<&Revision> {
        let mut revisions: Vec<_> = self.revisions.values().collect();
        revisions.sort_by_key(|revision| std::cmp::Reverse(revision.number));
        revisions
    }

    /// The episodes that any revision was drawn from.
    pub fn episodes(&self) -> BTreeSet<MemoryId> {
        let bases = self.revisions.values().filter_map(|revision| revision.content.basis.as_ref());
        bases.flat_map(|basis| &basis.episodes).copied().collect()
    }

    /// Every area that a laptop would learn something of, if it were sent this document.
    pub fn areas(&self) -> Areas {
        let (all, mut areas) = (|| self.revisions.values(), self.lasting_areas());
        areas.extend(self.heads().iter().flat_map(Revision::own_areas));
        // An approval releases the words that were approved, and no others.
        let is_approved = |said: &Revision| {
            all().any(|it| it.verification.is_some() && said.says_no_more_than(it))
        };
        for said in all().filter(|it| it.verification.is_none()) {
            let (is_of_history, is_personal) =
                (said.is_of_history(), said.is_of_personal_journal());
            if (is_of_history || is_personal) && !is_approved(said) {
                areas.extend(is_of_history.then_some(AreaId::HISTORY));
                areas.extend(is_personal.then_some(AreaId::ABOUT_ME));
            }
        }
        areas
    }

    /// Those that it stays in whatever becomes of it.
    fn lasting_areas(&self) -> Areas {
        let (all, mut areas) = (|| self.revisions.values(), self.earlier_areas.clone());
        areas.extend(all().flat_map(Revision::own_areas));
        areas.extend(all().flat_map(|it| &it.proposed_in).map(AreaId::of));
        areas.extend(all().flat_map(|it| it.cued_in.iter().chain(&it.moved_to)));
        areas
    }

    /// Whether every revision belongs in `collection`.
    pub fn is_of(&self, collection: Collection) -> bool {
        self.revisions.values().all(|revision| revision.content.collection() == collection)
    }

    /// Whether all of `earlier`'s history is here, unchanged.
    fn extends(&self, earlier: &Self) -> bool {
        earlier.revisions.iter().all(|(id, revision)| self.revisions.get(id) == Some(revision))
            && earlier.earlier_areas.is_subset(&self.earlier_areas)
    }

    pub fn document(&mut self) -> &mut Document {
        &mut self.document
    }
}

/// A laptop with 0.1.0 may since have changed the source that made the fact private.
fn had_private_source(revision: &Revision) -> bool {
    revision.content.private.is_none() && revision.content.provenance.is_private()
}

/// About how many bytes a revision takes.
fn weight(revision: &Revision, json: &str) -> usize {
    json.len() + 8 * unknown_values(revision)
}

fn unknown_values(revision: &Revision) -> usize {
    count_values(revision.unknown.values().chain(revision.content.unknown.values()))
}

fn count_values<'a>(values: impl Iterator<Item = &'a Value>) -> usize {
    let inside = |value: &Value| match value {
        Value::Array(items) => count_values(items.iter()),
        Value::Object(fields) => count_values(fields.values()),
        _ => 0,
    };
    values.map(|value| 1 + inside(value)).sum()
}

fn decode_revision(id: &str, values: &[String]) -> Result<Revision, DocumentError> {
    let [json] = values else {
        return Err(DocumentError::malformed("a revision was rewritten"));
    };
    // The parser's own message could quote the memory's text.
    let revision: Revision = serde_json::from_str(json)
        .map_err(|_| DocumentError::malformed("a revision cannot be read"))?;
    match revision.fault() {
        Some(fault) => Err(DocumentError::malformed(fault)),
        None if revision.id.to_string() == id => Ok(revision),
        None => Err(DocumentError::malformed("a revision is filed under another id")),
    }
}
