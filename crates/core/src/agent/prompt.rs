//! Which facts a prompt gets. Nobody asked for them, so they are few, and Current facts alone: an
//! old prompt from the journal would read as if the person had just said it.

use vouchsafe_search::{Query, without_packs};

use super::permissions::Permissions;
use crate::memory::Record;
use crate::recall::{Lookup, MAX_QUERY_BYTES, Reason};
use crate::tx::Transaction;
use crate::{Result, Vault};

const FACTS_FOR_A_PROMPT: usize = 3;

/// What someone typed, ready to be looked up.
pub(crate) struct Prompt(Option<Lookup>);

/// A fact that a prompt gets.
pub(crate) struct Recalled {
    pub record: Record,
    pub reason: Reason,
}

impl Prompt {
    /// It may wait for the service, so it comes before the transaction.
    pub fn read(vault: &Vault, text: &str) -> Self {
        let text = without_packs(text);
        let text = &text[..text.floor_char_boundary(MAX_QUERY_BYTES)];
        let lookup = Lookup::new(text, Query::keywords, false).ok();
        Self(lookup.filter(|lookup| !lookup.lists_the_newest()).map(|l| l.with_meaning(vault)))
    }
}

impl Permissions<'_> {
    /// The facts that bear on a prompt, best first. One that `is_known` to the agent keeps its
    /// place, so that leaving it out lets no weaker one in. It writes nothing.
    pub(super) fn recall(
        &self,
        tx: &Transaction,
        prompt: &Prompt,
        is_known: impl Fn(&Record) -> bool,
    ) -> Result<Vec<Recalled>> {
        let Some(lookup) = &prompt.0 else { return Ok(Vec::new()) };
        let mut recalled = Vec::new();
        for hit in tx.hits(lookup, |row| self.serves(tx, row))?.take(FACTS_FOR_A_PROMPT) {
            let memory = hit?.memory(tx)?;
            let record = tx.record(&memory);
            if lookup.matches(&record) && !tx.is_withheld(&memory.heads) && !is_known(&record) {
                recalled.push(Recalled { record, reason: Reason::Meaning });
            }
        }
        Ok(recalled)
    }
}
