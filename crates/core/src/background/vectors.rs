//! The memories' embeddings, which the service makes and scans.

use vouchsafe_crdt::{Content, MemoryId};
use vouchsafe_store::ChangedMemory;

use super::Background;
use crate::owner::Owner;
use crate::{Result, Vault};

/// Memories that changed after their vectors were made.
pub struct Backlog {
    /// Those whose words are new. The others need nothing.
    pub texts: Vec<Unembedded>,
    /// The [`Vectors::epoch`] in which the rows were read.
    pub epoch: i64,
    through: i64,
}

/// A memory that needs a vector.
pub struct Unembedded {
    /// Its row in the index, by which vectors are scanned.
    pub row: i64,
    /// What to embed.
    pub text: String,
    /// Its cues as one text, which gets a vector of its own.
    pub cues: Option<String>,
    id: MemoryId,
}

/// How far the service has got with embedding.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Coverage {
    /// Memories that have a vector.
    pub embedded: u32,
    /// Memories that wait for one.
    pub pending: u32,
}

/// A vault's vectors of one kind, for the service to fill and to scan. They are never synced.
pub struct Vectors<'a> {
    vault: &'a mut Vault,
    kind: &'a str,
}

impl<'a> Background<'a> {
    /// `kind` names the model that makes them.
    pub fn vectors(self, kind: &'a str) -> Vectors<'a> {
        Vectors { vault: self.vault, kind }
    }
}

impl Vectors<'_> {
    /// Differs once a copy of the vectors that is held by row must be thrown away.
    pub fn epoch(&mut self) -> Result<i64> {
        self.vault.read(|tx| Ok(tx.vectors().vector_state()?.epoch))
    }

    /// Shows `visit` each vector with its row, and returns their epoch.
    pub fn visit(&mut self, mut visit: impl FnMut(i64, &[u8])) -> Result<i64> {
        self.vault.read(|tx| {
            let state = tx.vectors().vector_state()?;
            if state.kind == self.kind {
                tx.vectors().visit_vectors(&mut visit)?;
            }
            Ok(state.epoch)
        })
    }

    /// The oldest part of the backlog, if there is any. Vectors of another kind are dropped first.
    pub fn backlog(&mut self, limit: u32) -> Result<Option<Backlog>> {
        if self.vault.read(|tx| Ok(tx.vectors().vector_state()?.kind))? != self.kind {
            self.vault.write(|tx| Ok(tx.vectors().clear_vectors(self.kind)?))?;
        }
        self.vault.read(|tx| {
            let state = tx.vectors().vector_state()?;
            let changed = tx.vectors().memories_changed_since(state.through, limit)?;
            Ok(changed.last().map(|last| Backlog {
                texts: changed.iter().filter_map(unembedded).collect(),
                epoch: state.epoch,
                through: last.change,
            }))
        })
    }

    /// Keeps each memory's vectors, laid end to end. It keeps none if something was forgotten
    /// meanwhile, since that may be among them.
    pub fn keep(&mut self, backlog: &Backlog, vectors: &[Vec<u8>]) -> Result<()> {
        self.vault.note(|tx| {
            if tx.vectors().vector_state()?.epoch != backlog.epoch {
                return Ok(());
            }
            for (memory, vector) in backlog.texts.iter().zip(vectors) {
                tx.vectors().put_vector(memory.id, &memory.hash(), vector)?;
            }
            Ok(tx.vectors().set_vectors_through(backlog.through)?)
        })
    }
}

impl Owner<'_> {
    /// How many memories have a vector of this kind, and how many wait for one.
    pub fn coverage(&mut self, kind: &str) -> Result<Coverage> {
        self.vault.read(|tx| {
            let (state, all) = (tx.vectors().vector_state()?, tx.index().count_memories()?);
            let pending = match state.kind == kind {
                true => tx.vectors().count_memories_changed_since(state.through)?,
                false => all,
            };
            Ok(Coverage { embedded: all - pending, pending })
        })
    }

    /// Deletes every vector, as when the model is removed.
    pub fn drop_vectors(&mut self) -> Result<()> {
        self.vault.write(|tx| {
            tx.mark_changed();
            Ok(tx.vectors().clear_vectors("")?)
        })
    }
}

fn unembedded(memory: &ChangedMemory) -> Option<Unembedded> {
    let content = &memory.heads.principal().content;
    let cues = (!content.cues.is_empty()).then(|| content.cues.join("; "));
    let found =
        Unembedded { row: memory.row, text: embedded_text(content), cues, id: memory.heads.id() };
    (memory.text_hash.as_deref() != Some(&found.hash())).then_some(found)
}

/// A fact often makes sense only under its heading.
fn embedded_text(content: &Content) -> String {
    let parts = content.topic.iter().chain(&content.subject).chain([&content.fact]);
    parts.map(String::as_str).collect::<Vec<_>>().join(": ")
}

impl Unembedded {
    /// What gets a vector, in the order in which those are kept.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        [&self.text].into_iter().chain(&self.cues).map(String::as_str)
    }

    fn hash(&self) -> Vec<u8> {
        blake3::hash(Vec::from_iter(self.texts()).join("\0").as_bytes()).as_bytes()[..16].into()
    }
}
