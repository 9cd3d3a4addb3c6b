//! Which memories are judged again when one changes.
//!
//! A verdict can depend on memories at any distance along a chain of replacements: on a cycle, and
//! on another branch that still stands. Reading the chain at each change would cost its square. So a
//! walk goes one way only, which is enough to meet any cycle, and stops at the first closed memory
//! the other way. The filed verdicts say what lies behind that. Where they do not, all is read.

#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};

use crate::verdict::families;
use crate::{Heads, Link, MemoryId, Projects, Revision, Verdict, judge};

/// How far the first walks may go. Each further pair goes four times as far.
const FIRST_REACH: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub struct Memory {
    pub heads: Heads,
    pub verdict: Verdict,
}

pub type Neighbourhood = BTreeMap<MemoryId, Memory>;
/// Some memories as they are filed, and as they are to be. No other's verdict changes.
pub type Rejudged = (Neighbourhood, Neighbourhood);

/// The memories with their present verdicts. Each method may give more than is asked.
pub trait Filed {
    type Error;

    /// The memory `id`, and those that name it as what they replace or were replaced by.
    fn naming(&self, id: MemoryId) -> Result<Vec<Memory>, Self::Error>;
    /// The open memories with this link, and the [closed](Verdict::is_closed) ones of `generation`.
    fn sharing(&self, link: Link, generation: Option<u32>) -> Result<Vec<Memory>, Self::Error>;
}

/// What follows if the memory `id` has `heads` from now on, or with none is gone.
pub fn rejudge<F: Filed>(
    filed: &F,
    projects: &Projects,
    id: MemoryId,
    heads: Option<Heads>,
) -> Result<Rejudged, F::Error> {
    let change = Change { projects, id, heads };
    let (mut way, mut reach) = (Way::Newer, FIRST_REACH);
    loop {
        (way, reach) = match change.walk(filed, way, reach)? {
            Some(part) => {
                let judged = change.judge(&part.found);
                if way == Way::Both || part.is_enough(&judged, projects) {
                    return Ok(part.with(judged));
                }
                (Way::Both, usize::MAX)
            }
            None if way == Way::Newer => (Way::Older, reach),
            None => (Way::Newer, reach.saturating_mul(4)),
        };
    }
}

/// All that the memory `id` bears on, judged without trust in any filed verdict.
pub fn rejudge_whole<F: Filed>(
    filed: &F,
    projects: &Projects,
    id: MemoryId,
) -> Result<Rejudged, F::Error> {
    let own = filed.naming(id)?.into_iter().find(|memory| memory.heads.id() == id);
    let change = Change { projects, id, heads: own.map(|own| own.heads) };
    let whole = change.walk(filed, Way::Both, usize::MAX)?.unwrap_or_default();
    let judged = change.judge(&whole.found);
    Ok(whole.with(judged))
}

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Newer,
    Older,
    Both,
}

impl Way {
    /// The memory that `head` names this way, and the one that it names the other way.
    fn named(self, head: &Revision) -> [Option<MemoryId>; 2] {
        match self {
            Self::Older => [head.supersedes, head.replaced_by],
            Self::Newer | Self::Both => [head.replaced_by, head.supersedes],
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Lead {
    Sharing(Link, Option<u32>),
    /// The flag says whether the walk goes on through that memory, should it be closed.
    Naming(MemoryId, bool),
}

struct Change<'a> {
    projects: &'a Projects,
    id: MemoryId,
    heads: Option<Heads>,
}

#[derive(Default)]
struct Part {
    found: Neighbourhood,
    /// The closed memories at which the walk stopped.
    border: BTreeSet<MemoryId>,
}

impl Change<'_> {
    /// Nothing, if that would go through more than `reach` memories.
    fn walk<F: Filed>(&self, filed: &F, way: Way, reach: usize) -> Result<Option<Part>, F::Error> {
        let mut leads = vec![Lead::Naming(self.id, true)];
        leads.extend(self.heads.iter().flat_map(|heads| self.leads(heads, way)));
        let (mut found, mut followed, mut passed) =
            (Neighbourhood::new(), BTreeSet::new(), BTreeSet::new());
        while let Some(lead) = leads.pop() {
            if !followed.insert(lead) {
                continue;
            }
            let mut memories = match lead {
                Lead::Sharing(link, generation) => filed.sharing(link, generation)?,
                Lead::Naming(id, _) => filed.naming(id)?,
            };
            // What else names a memory of the border lies behind it.
            if let Lead::Naming(id, false) = lead
                && let Some(at) = memories.iter().position(|it| it.heads.id() == id)
            {
                memories = vec![memories.swap_remove(at)];
            }
            for memory in memories {
                let (id, heads) = (memory.heads.id(), &memory.heads);
                let is_onward = match lead {
                    Lead::Sharing(..) => true,
                    Lead::Naming(named, goes_on) if named == id => goes_on,
                    Lead::Naming(named, _) => {
                        heads.iter().any(|it| way.named(it)[1] == Some(named))
                    }
                };
                if (is_onward || way == Way::Both || !memory.verdict.is_closed())
                    && passed.insert(id)
                {
                    leads.extend(self.leads(heads, way));
                }
                found.insert(id, memory);
            }
            if passed.len() > reach {
                return Ok(None);
            }
        }
        let border = found.keys().filter(|id| !passed.contains(id)).copied().collect();
        Ok(Some(Part { found, border }))
    }

    fn leads(&self, heads: &Heads, way: Way) -> Vec<Lead> {
        let mut leads = vec![Lead::Naming(heads.id(), true)];
        let may_have_rivals = way == Way::Both || has_a_live_head(heads);
        for head in heads.iter() {
            let words = Link::words(&head.content, self.projects);
            leads.push(Lead::Sharing(words, Some(head.generation)));
            let subject = Link::subject(&head.content, self.projects).filter(|_| may_have_rivals);
            leads.extend(subject.map(|subject| Lead::Sharing(subject, None)));
            let [onward, back] = way.named(head);
            leads.extend(onward.map(|id| Lead::Naming(id, true)));
            leads.extend(back.map(|id| Lead::Naming(id, heads.id() == self.id)));
        }
        leads
    }

    fn judge(&self, found: &Neighbourhood) -> Neighbourhood {
        let others = found.values().map(|it| &it.heads).filter(|heads| heads.id() != self.id);
        let all = Vec::from_iter(others.chain(&self.heads).cloned());
        let verdicts = judge(&all, self.projects);
        let memory = |(heads, verdict): (Heads, Verdict)| (heads.id(), Memory { heads, verdict });
        all.into_iter().zip(verdicts).map(memory).collect()
    }
}

impl Part {
    /// Whether what was not read can neither change one of these verdicts, nor be changed.
    fn is_enough(&self, judged: &Neighbourhood, projects: &Projects) -> bool {
        // It stands again for being in a cycle, and its subject was not looked up.
        let is_revived = |it: &Memory| {
            it.verdict.standing.is_live()
                && !has_a_live_head(&it.heads)
                && it.heads.iter().any(|head| head.verification.is_some())
        };
        if self.found.values().chain(judged.values()).any(is_revived) {
            return false;
        }
        if self.border.is_empty() {
            return true;
        }
        if self.found.values().any(|it| !it.verdict.rivals.is_empty())
            || self.border.iter().any(|id| judged.get(id).is_none_or(|it| !it.verdict.is_closed()))
        {
            return false;
        }
        // A live memory that was filed without rivals was the only one of its family.
        let known = self.bordering(&self.found, projects, |it| it.standing.is_live());
        let needed = self.bordering(judged, projects, |it| it.standing.is_live() || it.diverged);
        known.zip(needed).is_some_and(|(known, needed)| needed.is_subset(&known))
    }

    /// Those of the border that are of one family with a memory which is `wanted`. Nothing, if a
    /// family meets the border at two facts, and so might join or part what lies behind them.
    fn bordering(
        &self,
        memories: &Neighbourhood,
        projects: &Projects,
        wanted: impl Fn(&Verdict) -> bool,
    ) -> Option<BTreeSet<MemoryId>> {
        let heads = Vec::from_iter(memories.values().map(|it| it.heads.clone()));
        let (family, mut met) = (families(&heads, projects), BTreeMap::new());
        for id in &self.border {
            let fact = self.found[id].verdict.shown_as.unwrap_or(*id);
            if *met.entry(family[id]).or_insert(fact) != fact {
                return None;
            }
        }
        let wanted = memories.iter().filter(|(_, it)| wanted(&it.verdict));
        let wanted = BTreeSet::from_iter(wanted.map(|(id, _)| family[id]));
        Some(self.border.iter().filter(|id| wanted.contains(&family[id])).copied().collect())
    }

    /// The border was judged without what lies behind it, so its filed verdicts hold.
    fn with(self, mut judged: Neighbourhood) -> Rejudged {
        judged.extend(self.border.iter().map(|id| (*id, self.found[id].clone())));
        (self.found, judged)
    }
}

fn has_a_live_head(heads: &Heads) -> bool {
    heads.iter().any(|head| head.standing.is_live())
}
