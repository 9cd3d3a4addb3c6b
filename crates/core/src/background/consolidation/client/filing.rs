//! Files what a client found. Nothing of it is trusted: a lesson is only ever a Candidate.

use vouchsafe_crdt::{
    Action, AgentId, AppliesTo, Areas, Content, MemoryId, Revision, Scope, Standing,
};
use vouchsafe_learn::{Finding, Findings, Topic};
use vouchsafe_search::{Relation, Statement};
use vouchsafe_store::Memory;

use super::batch::Assembled;
use crate::Result;
use crate::background::consolidation::author;
use crate::background::consolidation::journal::present;
use crate::background::consolidation::proposals::{
    MOST_CITED, draft_of, is_untouched, reinforce, said_at, was_erased,
};
use crate::memory::Draft;
use crate::memory::triggers::{checked_applies_to, checked_cues};
use crate::tx::Transaction;

impl Assembled {
    /// Returns how many lessons it proposed, and how many facts it gave cues.
    pub(super) fn file(
        &self,
        tx: &mut Transaction,
        findings: &Findings,
        reader: &AgentId,
    ) -> Result<(u32, u32)> {
        let (mut proposed, mut cued) = (0, 0);
        // Lists show the newest first.
        for (rank, finding) in findings.lessons.iter().enumerate().rev() {
            // The model's order, for lessons that were said equally often.
            let confidence = (80 - rank) as f64 / 100.0;
            proposed += u32::from(self.file_lesson(tx, finding, confidence, reader)?);
        }
        for (at, cues) in &findings.cues {
            let (fact, cues) = (tx.index().memory(self.known[*at])?, usable_cues(cues));
            let is_as_sent = |it: &Memory| {
                let content = &it.heads.principal().content;
                content.fact == self.batch.known[*at].text && content.cues.is_empty()
            };
            if let Some(fact) = fact.filter(|fact| is_as_sent(fact) && !cues.is_empty()) {
                tx.add_cues(&fact, (&cues, &Areas::new()), &author())?;
                cued += 1;
            }
        }
        Ok((proposed, cued))
    }

    fn file_lesson(
        &self,
        tx: &mut Transaction,
        finding: &Finding,
        confidence: f64,
        reader: &AgentId,
    ) -> Result<bool> {
        let mut episodes = present(tx, finding.turns.iter().map(|at| self.turns[*at]))?;
        // Something was forgotten while the client read.
        let is_gone = |it: &Memory| tx.is_withheld(&it.heads);
        if episodes.len() < finding.turns.len() || episodes.iter().any(is_gone) {
            return Ok(false);
        }
        let Some(content) = self.content_of(tx, finding, confidence, reader) else {
            return Ok(false);
        };
        if was_erased(tx, &content.fact, [self.scope.clone()])? {
            return Ok(false);
        }
        let known = |at: Option<usize>| match at {
            Some(at) => tx.index().memory(self.known[at]),
            None => Ok(None),
        };
        let old = known(finding.replaces)?.filter(|old| !old.verdict.standing.has_ended());
        let same = self.same_as(finding);
        let same = tx.latest_with_words(&content)?.or(known(same)?);
        if same.is_some() || finding.same_as.is_some() {
            if let Some(same) = same.filter(is_untouched) {
                reinforce(tx, &same, &episodes)?;
                if !tx.travels_beyond(same.heads.id(), self.scope.project())? {
                    let mut from = Areas::new();
                    for episode in &episodes {
                        from.extend(
                            tx.documents().areas_of(episode.heads.id())?.unwrap_or_default(),
                        );
                    }
                    tx.add_cues(&tx.memory(same.heads.id())?, (&content.cues, &from), &author())?;
                }
            }
            return Ok(false);
        }

        let last_said = episodes.iter().map(|it| it.heads.principal().created_at).max();
        let mut supersedes: Option<MemoryId> = None;
        if let Some(old) = old {
            let is_here = tx.record(&old).scope == tx.projects().resolve(&content.scope);
            let was_read =
                tx.episodes_behind(&old)?.iter().any(|it| self.turns.contains(&it.heads.id()));
            if last_said < Some(said_at(tx, old.heads.principal())?) && !was_read {
                // The last word stands.
                return Ok(false);
            } else if is_untouched(&old) && is_here {
                supersedes = old.heads.principal().supersedes;
                let retire = |next: &mut Revision| next.standing = Standing::Retired;
                tx.revise(&old, (Action::Retired, &author()), retire)?;
            } else if old.verdict.standing.is_live() && is_here {
                supersedes = Some(old.heads.id());
            }
        }
        episodes.sort_by_key(|it| it.heads.principal().created_at);
        episodes.drain(..episodes.len().saturating_sub(MOST_CITED));
        let mut basis = Transaction::basis_of(&episodes);
        // It must not verify what its own model wrote.
        basis.agents.extend(Some(reader.clone()).filter(|it| !basis.agents.contains(it)));
        let (mut scope, mut proposed_in) = (content.scope.clone(), Vec::new());
        match (scope.project(), episodes.last()) {
            // Under the id of the project where it was said, in case that was merged into another.
            (Some(_), Some(last)) => scope = last.heads.principal().content.scope.clone(),
            _ => proposed_in.extend(self.scope.project().cloned()),
        }
        let first =
            tx.first_revision(Content { basis: Some(basis), scope, ..content }, author())?;
        tx.create(Revision { supersedes, proposed_in, ..first })?;
        Ok(true)
    }

    /// The known fact that it repeats, whether or not the model noticed.
    fn same_as(&self, finding: &Finding) -> Option<usize> {
        let said = Statement::of(&finding.text);
        let repeats = |known: &str| said.relation_to(&Statement::of(known), None) == Relation::Same;
        let found = || self.batch.known.iter().position(|known| repeats(&known.text));
        finding.same_as.or_else(|| found().filter(|_| finding.replaces.is_none()))
    }

    /// Nothing, if its words may not be stored. A bad cue or path is only left out.
    fn content_of(
        &self,
        tx: &Transaction,
        finding: &Finding,
        confidence: f64,
        reader: &AgentId,
    ) -> Option<Content> {
        let is_usable = |paths: &[String], commands: &[String]| {
            checked_applies_to(&AppliesTo { paths: paths.into(), commands: commands.into() })
                .is_ok()
        };
        let mut applies_to =
            AppliesTo { paths: finding.paths.clone(), commands: finding.commands.clone() };
        applies_to.paths.retain(|path| is_usable(std::slice::from_ref(path), &[]));
        applies_to.commands.retain(|command| is_usable(&[], std::slice::from_ref(command)));
        let is_personal =
            finding.topic == Topic::Person && self.has_personal && applies_to.paths.is_empty();
        let scope = if is_personal { Scope::GlobalUser } else { self.scope.clone() };
        let topic = if finding.topic == Topic::Person { Topic::Preference } else { finding.topic };
        let draft = Draft {
            cues: Some(usable_cues(&finding.cues)),
            applies_to: Some(applies_to),
            // What a model says of the person stays out of shared files until they say otherwise.
            private: is_personal.then_some(true),
            ..draft_of(&finding.text, (topic, &scope), &format!("read by {reader}"), confidence)
        };
        Some(tx.with_usual_shelf_life(&draft, draft.content(scope).ok()?))
    }
}

/// As many of them as a memory takes.
fn usable_cues(cues: &[String]) -> Vec<String> {
    let mut kept = Vec::new();
    for cue in cues {
        kept = checked_cues(&[&kept[..], std::slice::from_ref(cue)].concat()).unwrap_or(kept);
    }
    kept
}
