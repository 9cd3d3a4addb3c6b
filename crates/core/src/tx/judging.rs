//! Judges memories with those that they bear on, as the projections have them.

use std::collections::BTreeSet;

use vouchsafe_crdt::{
    Filed, Heads, Link, Memory, MemoryId, Projects, Rejudged, rejudge, rejudge_whole,
};

use super::Transaction;
use crate::{Error, Result};

impl Filed for Transaction<'_> {
    type Error = Error;

    fn naming(&self, id: MemoryId) -> Result<Vec<Memory>> {
        Ok(self.index().linked(Link::memory(id))?)
    }

    fn sharing(&self, link: Link, generation: Option<u32>) -> Result<Vec<Memory>> {
        Ok(self.index().linked_open(link, generation)?)
    }
}

impl Transaction<'_> {
    /// The memories around `heads` as they are filed, and as they would be with `heads` in place.
    pub(super) fn judge_with(&self, heads: Heads) -> Result<Rejudged> {
        rejudge(self, self.projects(), heads.id(), Some(heads))
    }

    /// The same, but heads that are filed already keep their verdict.
    pub(super) fn judge_if_changed(&self, heads: Heads) -> Result<Rejudged> {
        match self.index().memory(heads.id())?.filter(|filed| filed.heads == heads) {
            Some(filed) => Ok((Default::default(), [(heads.id(), filed)].into())),
            None => self.judge_with(heads),
        }
    }

    /// Judges memories anew once projects have been merged or split, which changes their links.
    pub(super) fn relink(&self, ids: &[MemoryId]) -> Result<()> {
        for &id in ids {
            let Some(memory) = self.index().memory(id)? else { continue };
            self.add_links(&memory, self.projects())?;
            // So that the mirror moves it to its project's page.
            self.mirror().mark_due(id)?;
        }
        let mut done = BTreeSet::new();
        for &id in ids {
            if !done.contains(&id) && self.index().filter_row_of(id)?.is_some() {
                let (filed, judged) = rejudge_whole(self, self.projects(), id)?;
                self.refile(&filed, &judged)?;
                done.extend(judged.into_keys());
            }
        }
        Ok(())
    }

    /// Gives a memory the links that it has among `projects`. That alone changes no verdict.
    pub(super) fn add_links(&self, memory: &Memory, projects: &Projects) -> Result<()> {
        let id = memory.heads.id();
        let Some(row) = self.index().filter_row_of(id)? else { return Ok(()) };
        let has_a_past = memory.heads.next_number() > 2;
        let document = has_a_past.then(|| self.memory_document(id)).transpose()?;
        let revisions = document.iter().flat_map(|it| it.revisions()).chain(memory.heads.iter());
        for link in BTreeSet::from_iter(revisions.flat_map(|it| Link::all_of(it, projects))) {
            self.store.add_link(link, row.rowid, memory)?;
        }
        Ok(())
    }

    /// Whether the filed verdict follows from the filed heads. `judged` are those that were found
    /// so together with another, and need no second look.
    pub(super) fn is_judged_truly(
        &self,
        memory: &Memory,
        judged: &mut BTreeSet<MemoryId>,
    ) -> Result<bool> {
        let id = memory.heads.id();
        if judged.remove(&id) {
            return Ok(true);
        }
        let (filed, due) = rejudge_whole(self, self.projects(), id)?;
        judged.extend(due.keys().filter(|other| **other != id));
        Ok(due.get(&id) == Some(memory) && filed == due)
    }
}
