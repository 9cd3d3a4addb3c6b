//! Which facts are private: kept out of every file that may be committed or shared.

use std::collections::BTreeSet;

use crate::{Content, Heads, MemoryId, MemoryType, Provenance};

/// The `source_class` of what was imported from a file that its owner shares with no one.
pub const PRIVATE_IMPORT: &str = "PRIVATE_IMPORT";

/// Whether a name marks a file that stays out of its repository, or an assistant's notes on its owner.
pub fn is_private_file_name(name: &str) -> bool {
    let name = name.to_lowercase();
    let is_notes = |part: &str| ["user.md", "memory.md"].iter().any(|it| part.starts_with(it));
    name.contains(".local.md") || name.split(['/', '\\']).any(is_notes)
}

impl Provenance {
    /// Whether what is learnt from this source starts out private.
    pub fn is_private(&self) -> bool {
        self.source_class.as_deref() == Some(PRIVATE_IMPORT)
            || self.source_ref.as_deref().is_some_and(is_private_file_name)
    }
}

impl Content {
    /// The rule for a new fact: one about the owner, or from a private source, is private.
    pub fn starts_private(&self) -> bool {
        self.memory_type == MemoryType::UserFact || self.provenance.is_private()
    }

    /// The field, or for a fact of 0.1.0, which had none, what it would have been set to.
    pub fn is_private(&self) -> bool {
        self.private.unwrap_or_else(|| self.starts_private())
    }

    /// Sets the field so that [`Content::is_private`] gives `private`. `false` is stored only where
    /// it is needed, since it also stops a fact from inheriting the field.
    pub fn set_private(&mut self, private: bool) {
        self.private = (private || self.starts_private()).then_some(private);
    }
}

/// Those of `memories` that replace a private one, or are meant to, and have yet to inherit the field.
pub fn heirs(memories: &[&Heads]) -> BTreeSet<MemoryId> {
    let is_private = |memory: &&&Heads| memory.iter().any(|it| it.content.private == Some(true));
    let private = || memories.iter().filter(is_private);
    let ids: BTreeSet<_> = private().map(|old| old.id()).collect();
    let named: BTreeSet<_> =
        private().flat_map(|old| old.iter()).filter_map(|head| head.replaced_by).collect();
    let inherits = |new: &&&Heads| {
        new.iter().any(|head| head.content.private.is_none())
            && (named.contains(&new.id())
                || new.iter().filter_map(|head| head.supersedes).any(|old| ids.contains(&old)))
    };
    memories.iter().filter(inherits).map(|new| new.id()).collect()
}
