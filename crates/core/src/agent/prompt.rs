//! Which facts a prompt gets. Nobody asked for them, so they are few, and Current facts alone: an
//! old prompt from the journal would read as if the person had just said it.

use vouchsafe_crdt::fold;
use vouchsafe_search::{count_tokens, without_packs};

use super::permissions::Permissions;
use crate::memory::Record;
use crate::recall::{Recalled, Similarities};
use crate::tx::Transaction;
use crate::{Result, Vault};

/// Each prompt pays for these.
const TOKENS: usize = 800;

/// What someone typed, ready to be looked up.
pub(crate) struct Prompt {
    /// Nothing for an acknowledgement.
    words: Option<vouchsafe_search::prompt::Prompt>,
    similarities: Option<Similarities>,
}

impl Prompt {
    /// It may wait for the service, so it comes before the transaction.
    pub fn read(vault: &Vault, text: &str) -> Self {
        let words = vouchsafe_search::prompt::Prompt::read(&without_packs(text));
        let similarities = words.as_ref().and_then(|words| vault.similarities(words.gist()));
        Self { words, similarities }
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
        let Some(words) = prompt.words.clone() else { return Ok(Vec::new()) };
        let similarities = prompt.similarities.as_ref();
        let mut recalled = tx.volunteer(words, similarities, |row| self.serves(tx, row))?;
        let (mut room, mut wordings) = (TOKENS, Vec::new());
        recalled.retain(|Recalled { record, .. }| {
            // Two scopes may hold the same words.
            let wording = fold(&record.fact);
            let is_new = !wordings.contains(&wording) && !is_known(record);
            wordings.push(wording);
            let left = room.checked_sub(count_tokens(&record.fact)).filter(|_| is_new);
            left.inspect(|left| room = *left).is_some()
        });
        Ok(recalled)
    }
}
