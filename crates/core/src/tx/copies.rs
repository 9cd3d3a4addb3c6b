//! Where else a forgotten fact's words are: in the journal, and in corrupt copies of the vault.

use vouchsafe_crdt::{Action, Actor, Content, Heads, MemoryId, Scope};
use vouchsafe_search::Quotation;
use vouchsafe_store::Memory;

use super::Transaction;
use crate::Result;

/// Marks an entry that only the owner may still read. A tag syncs, and any version keeps it.
const WITHHELD: &str = "holds-forgotten-words";

/// Whether an entry was kept when a fact whose words it holds was forgotten.
pub(crate) fn holds_forgotten_words(content: &Content) -> bool {
    content.journal.is_some() && content.tags.iter().any(|tag| tag == WITHHELD)
}

impl Transaction<'_> {
    /// The entries that a fact was drawn from, or that repeat it. Episodes come before summaries.
    pub fn journal_copies(&self, memory: &Memory) -> Result<Vec<Memory>> {
        let mut copies = self.episodes_behind(memory)?;
        let project = |scope: &Scope| self.projects().resolve(scope).project().cloned();
        let facts = memory.heads.iter().map(|head| &head.content).filter(|it| it.journal.is_none());
        for Content { fact, scope, .. } in facts {
            let Some(quotation) = Quotation::of(fact) else { continue };
            for entry in self.index().entries_holding(quotation.terms())? {
                let said = &entry.heads.principal().content;
                let projects = project(scope).zip(project(&said.scope));
                if projects.is_none_or(|(ours, theirs)| ours == theirs)
                    && quotation.is_in(&said.fact)
                    && !copies.contains(&entry)
                {
                    copies.push(entry);
                }
            }
        }
        copies.sort_by_key(|entry| entry.heads.principal().content.basis.is_some());
        Ok(copies)
    }

    /// Whether an entry is kept from agents: it has expired, or holds forgotten words.
    pub fn is_withheld(&self, entry: &Heads) -> bool {
        self.has_expired(entry) || entry.iter().any(|head| holds_forgotten_words(&head.content))
    }

    /// For a memory that is being forgotten, here or on another laptop, while it is still filed.
    pub(super) fn reach_copies_of(&mut self, id: MemoryId) -> Result<()> {
        self.store.schedule_scrub_with_corrupt_copies()?;
        let Some(memory) = self.index().memory(id)? else { return Ok(()) };
        for entry in self.journal_copies(&memory)? {
            if !holds_forgotten_words(&entry.heads.principal().content) {
                self.revise(&entry, (Action::Edited, &Actor::Owner), |next| {
                    next.content.tags.truncate(Content::MAX_TAGS - 1);
                    next.content.tags.push(WITHHELD.into());
                })?;
            }
        }
        Ok(())
    }
}
