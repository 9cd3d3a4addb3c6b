//! The steps of a memory's life: verified, disputed, superseded, ended, restored and resolved.

use std::collections::{BTreeSet, VecDeque};

use vouchsafe_crdt::{
    Action, Actor, Content, Heads, Link, MemoryId, RecordId, Revision, Standing, Verification,
    VerifiedBy,
};
use vouchsafe_store::Memory;

use super::projection::is_shown;
use super::{Transaction, with_twins};
use crate::Result;
use crate::refusal::MemoryRefusal;

impl Transaction<'_> {
    pub fn verification_by_owner(&self) -> Verification {
        Verification { at: self.now, verifier: Actor::Owner, method: VerifiedBy::Owner }
    }

    /// Makes a memory Current, with `adjust` applied, and supersedes what it displaces.
    pub fn verify(
        &mut self,
        memory: &Memory,
        verification: &Verification,
        adjust: impl Fn(&mut Revision),
    ) -> Result<()> {
        let action = match memory.verdict.standing {
            Standing::Candidate => Action::Approved,
            _ => Action::Confirmed,
        };
        // What was looked at is what is verified, on its twins too.
        let shown = Content {
            freshness: memory.verdict.freshness.clone(),
            ..memory.heads.merged().content
        };
        self.revise(memory, (action, &verification.verifier), |revision| {
            revision.content = shown.clone();
            adjust(revision);
            revision.standing = Standing::Verified;
            revision.verification = Some(verification.clone());
        })
    }

    /// The live memories that would have to go if the memory `id` were verified as `revision`.
    pub fn displaced_by(&self, id: MemoryId, revision: &Revision) -> Result<Vec<Memory>> {
        if revision.supersedes.is_none() && revision.content.subject.is_none() {
            return Ok(Vec::new());
        }
        let verification = Some(self.verification_by_owner());
        let verified = Revision { standing: Standing::Verified, verification, ..revision.clone() };
        let (filed, judged) = self.judge_with(Heads::single(id, verified))?;
        let rivals = judged.get(&id).map(|memory| &memory.verdict.rivals);
        let is_displaced = |old: &Memory| {
            let old_id = old.heads.id();
            let ends = judged.get(&old_id).is_some_and(|new| new.verdict.replaced_by.is_some());
            (old.verdict.standing.is_live() || old.verdict.diverged)
                && (ends || rivals.is_some_and(|rivals| rivals.contains(&old_id)))
                && !with_twins(old).contains(&id)
        };
        Ok(filed.into_values().filter(is_shown).filter(is_displaced).collect())
    }

    /// What verifying a memory, and so its twins, would supersede.
    pub fn would_displace(&self, memory: &Memory) -> Result<Vec<Memory>> {
        let mut displaced = Vec::new();
        for id in with_twins(memory) {
            let content = memory.heads.merged().content;
            for old in
                self.displaced_by(id, &Revision { content, ..self.memory(id)?.heads.merged() })?
            {
                if !displaced.contains(&old) {
                    displaced.push(old);
                }
            }
        }
        Ok(displaced)
    }

    pub fn supersede(&mut self, old: &Memory, new: MemoryId, actor: &Actor) -> Result<()> {
        let successor = self.memory(new)?;
        let (successors, moved_to) = (with_twins(&successor), self.moved_to(old, &successor)?);
        if moved_to.is_some() {
            self.move_predecessors(old, &successor)?;
        }
        self.revise(old, (Action::Replaced, actor), |revision| {
            revision.standing = Standing::Superseded;
            revision.replaced_by = Some(new);
            revision.moved_to.extend(moved_to);
            revision.supersedes.take_if(|id| successors.contains(id));
        })
    }

    /// Withholds a Current memory while a verifier's replacement waits.
    pub fn dispute(&mut self, old: &Memory, actor: &Actor) -> Result<()> {
        if old.verdict.standing != Standing::Verified {
            return Ok(());
        }
        self.revise(old, (Action::Disputed, actor), |r| r.standing = Standing::Disputed)
    }

    /// Serves again what `candidate`, which has just been turned down, was the last to dispute.
    pub fn lift_dispute(&mut self, candidate: &Revision, actor: &Actor) -> Result<()> {
        let Some(id) = candidate.supersedes.filter(|_| candidate.disputes) else { return Ok(()) };
        let still_disputes = |other: &Memory| {
            other.verdict.standing == Standing::Candidate && other.heads.principal().disputes
        };
        match self.index().memory(id)? {
            Some(old)
                if old.verdict.standing == Standing::Disputed
                    && !old.verdict.diverged
                    && !self.index().linked(Link::memory(id))?.iter().any(still_disputes) =>
            {
                let step = (Action::Restored, actor);
                self.revise(&old, step, |revision| revision.standing = Standing::Verified)
            }
            _ => Ok(()),
        }
    }

    /// Retires or rejects a memory, as the owner.
    pub fn end(&mut self, memory: &Memory, standing: Standing, reason: Option<&str>) -> Result<()> {
        self.end_as(&Actor::Owner, memory, standing, reason)
    }

    pub fn end_as(
        &mut self,
        actor: &Actor,
        memory: &Memory,
        standing: Standing,
        reason: Option<&str>,
    ) -> Result<()> {
        let action =
            if standing == Standing::Rejected { Action::Rejected } else { Action::Retired };
        self.revise(memory, (action, actor), |revision| {
            revision.standing = standing;
            revision.reason = reason.map(str::to_owned);
        })?;
        for id in with_twins(memory) {
            self.lift_dispute(self.memory(id)?.heads.principal(), actor)?;
        }
        Ok(())
    }

    /// Undoes [`Transaction::end`]. It verifies nothing: what was waiting or stale is so again.
    pub fn restore(&mut self, memory: &Memory) -> Result<()> {
        let mut was_marked_stale = false;
        for id in with_twins(memory) {
            let document = self.memory_document(id)?;
            let open = document.revisions().into_iter().find(|r| !r.standing.has_ended());
            was_marked_stale |= open.is_some_and(|open| open.standing > Standing::Verified);
        }
        self.revise(memory, (Action::Restored, &Actor::Owner), |revision| {
            if revision.standing == Standing::Rejected {
                revision.verification = None;
            }
            revision.reason = None;
            revision.standing =
                if was_marked_stale { Standing::MarkedStale } else { Standing::Verified };
        })
    }

    /// The memories of a conflict: `memory` and its rivals.
    pub fn contenders(&self, memory: &Memory) -> Result<Vec<Memory>> {
        let rivals = memory.verdict.rivals.iter().map(|id| self.memory(*id));
        [Ok(memory.clone())].into_iter().chain(rivals).collect()
    }

    /// Settles a conflict for the revision `keep`, and returns its memory.
    pub fn resolve(&mut self, memory: &Memory, keep: RecordId) -> Result<MemoryId> {
        let mut choice = None;
        for contender in self.contenders(memory)? {
            for id in with_twins(&contender) {
                let candidate = self.memory(id)?;
                let head = candidate.heads.iter().find(|head| head.id == keep).cloned();
                choice = choice.or(head.map(|head| (candidate, head)));
            }
        }
        let (winner, head) = choice.ok_or(MemoryRefusal::NotAVersion)?;

        let verification = self.verification_by_owner();
        let diverged = winner.verdict.diverged;
        self.revise(&winner, (Action::Resolved, &Actor::Owner), |revision| {
            if diverged {
                *revision = head.clone();
            }
            // Choosing a fact vouches for it; choosing between two proposals approves neither.
            if !diverged || head.standing.is_live() {
                revision.standing = Standing::Verified;
                revision.verification = Some(verification.clone());
                revision.replaced_by = None;
            }
            revision.resolved = true;
        })?;
        let id = winner.heads.id();
        for loser in self.memory(id)?.verdict.rivals {
            self.supersede(&self.memory(loser)?, id, &Actor::Owner)?;
        }
        Ok(id)
    }

    /// What `memory` replaced, and what those replaced in turn, nearest first.
    pub fn predecessors(&self, memory: &Memory) -> Result<Vec<Memory>> {
        let (mut found, mut waiting) = (Vec::new(), VecDeque::from(with_twins(memory)));
        let mut seen = BTreeSet::from_iter(with_twins(memory));
        while let Some(id) = waiting.pop_front() {
            let named = self.index().memory(id)?.and_then(|new| new.heads.merged().supersedes);
            let mut around = self.index().linked(Link::memory(id))?;
            around.retain(|old| old.heads.iter().any(|head| head.replaced_by == Some(id)));
            around.extend(named.map(|old| self.index().memory(old)).transpose()?.flatten());
            for old in around {
                if old.verdict.standing.has_ended() && !seen.contains(&old.heads.id()) {
                    seen.extend(with_twins(&old));
                    waiting.extend(with_twins(&old));
                    found.push(old);
                }
            }
        }
        Ok(found)
    }
}
