//! Weighs what the journal teaches against what the vault already holds.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use vouchsafe_crdt::{Action, MemoryId, Millis, Scope, Standing};
use vouchsafe_learn::{Gist, GistIndex, Ground, Lesson, Relation, distinct};
use vouchsafe_search::Statement;
use vouchsafe_store::{IndexedState, Memory, Order, Part, Selection};

use super::cursor::nearest;
use super::journal::{Journal, READ_AT_ONCE, present};
use super::proposals::{
    MOST_CITED, MOST_WAITING, Proposal, is_untouched, method, reinforce, said_at, was_erased,
};
use super::{agent, author};
use crate::memory::text::screen;
use crate::tx::Transaction;
use crate::{Result, Vault};

const FACTS: [IndexedState; 6] = {
    use IndexedState::*;
    [Verified, Candidate, Stale, Conflict, History, Rejected]
};
/// Each lesson is compared with this many of the latest facts, and with older ones like it.
const LATEST_COMPARED: usize = 1000;

/// What has been found out about a lesson.
#[derive(Clone, Default)]
struct Finding {
    is_settled: bool,
    /// The facts and proposals that it takes back.
    contradicts: Vec<MemoryId>,
    /// The waiting proposal that it says again.
    repeats: Option<MemoryId>,
}

/// How often the owner approved and rejected each kind of proposal.
#[derive(Default)]
struct TrackRecord(BTreeMap<String, (f64, f64)>);

impl TrackRecord {
    fn count(&mut self, fact: &Memory) {
        let head = fact.heads.principal();
        let method = head.content.provenance.extraction_method.clone();
        if let Some(method) = method.filter(|_| head.content.basis.is_some()) {
            let (approved, rejected) = self.0.entry(method).or_default();
            *approved += f64::from(fact.verdict.verification.is_some());
            *rejected += f64::from(fact.verdict.standing == Standing::Rejected);
        }
    }

    /// One, until the owner has decided on some.
    fn weight(&self, lesson: &Lesson) -> f64 {
        let (approved, rejected) = self.0.get(method(lesson.ground)).copied().unwrap_or_default();
        2.0 * (approved + 2.0) / (approved + rejected + 4.0)
    }
}

/// The lessons that are not known, waiting, rejected or forgotten, best first. On the way, it
/// retires the waiting proposals that repeat another memory, or that the owner has taken back.
pub(super) fn what_is_new(
    vault: &mut Vault,
    journal: &Journal,
    lessons: Vec<Lesson>,
) -> Result<Vec<Proposal>> {
    let waiting = vault.read(|tx| {
        Ok(tx.index().latest_by_agent(&agent(), IndexedState::Candidate, MOST_WAITING)?)
    })?;
    if lessons.is_empty() && waiting.is_empty() {
        return Ok(Vec::new());
    }
    let (mut taught, mut proposed) = (GistIndex::default(), GistIndex::default());
    for (at, lesson) in lessons.iter().enumerate() {
        lesson.wordings.iter().for_each(|(_, gist)| taught.add(at, gist));
    }
    let gists: Vec<Vec<Gist>> = waiting.iter().map(gists_of).collect();
    for (at, gists) in gists.iter().enumerate() {
        gists.iter().for_each(|gist| proposed.add(at, gist));
    }

    let (mut findings, mut record) =
        (vec![Finding::default(); lessons.len()], TrackRecord::default());
    let mut outdated = Vec::new();
    let texts = lessons.iter().map(|lesson| &lesson.text);
    let texts = texts.chain(waiting.iter().map(|own| &own.heads.principal().content.fact));
    let ids = facts_like(vault, texts)?;
    for batch in ids.chunks(READ_AT_ONCE) {
        let (facts, settings) = vault.read(|tx| {
            let mut facts = Vec::new();
            for fact in present(tx, batch.iter().copied())? {
                facts.push((said_at(tx, fact.heads.principal())?, fact));
            }
            Ok((facts, tx.settings.clone()))
        })?;
        let scope_of =
            |fact: &Memory| settings.projects.resolve(&fact.heads.principal().content.scope);
        for (said_at, fact) in &facts {
            record.count(fact);
            let scope = scope_of(fact);
            for gist in gists_of(fact) {
                for (at, relation) in taught.related(&gist) {
                    let lesson = &lessons[at];
                    if scopes(journal, lesson).iter().any(|place| covers(&scope, place)) {
                        findings[at].note(journal, lesson, (fact, *said_at), relation);
                    }
                    // Episodes of one project are no grounds for another's proposal.
                    let is_its_own = is_untouched(fact) && scope == journal.scope(lesson.project);
                    if relation == Relation::Same && is_its_own && findings[at].is_settled {
                        findings[at].repeats = Some(fact.heads.id());
                    }
                }
                for (at, relation) in proposed.related(&gist) {
                    let (own, own_scope) = (&waiting[at], scope_of(&waiting[at]));
                    if relation == Relation::Same
                        && covers(&scope, &own_scope)
                        && outranks(fact, own, covers(&own_scope, &scope))
                    {
                        outdated.push(own.heads.id());
                    }
                }
            }
        }
    }

    let mut fresh = Vec::new();
    vault.read(|tx| {
        fresh.clear();
        for (lesson, finding) in lessons.iter().zip(&findings) {
            if !finding.is_settled && may_be_said(tx, journal, lesson)? {
                let lesson =
                    Lesson { merit: lesson.merit * record.weight(lesson), ..lesson.clone() };
                fresh.push(Proposal { lesson, contradicts: finding.contradicts.clone() });
            }
        }
        Ok(())
    })?;
    for (lesson, finding) in lessons.iter().zip(&findings) {
        let Some(id) = finding.repeats else { continue };
        vault.write(|tx| {
            let said = journal.load(tx, &lesson.cited(MOST_CITED))?;
            match tx.index().memory(id)?.filter(is_untouched).zip(said) {
                Some((own, said)) => reinforce(tx, &own, &said),
                None => Ok(()),
            }
        })?;
    }
    let is_waiting = |id: &MemoryId| waiting.iter().any(|own| own.heads.id() == *id);
    outdated
        .extend(findings.into_iter().flat_map(|finding| finding.contradicts).filter(is_waiting));
    retire(vault, &outdated)?;
    Ok(distinct(fresh, |proposal| &proposal.lesson))
}

/// The facts, in any state, that may say one of these texts or its opposite.
fn facts_like<'a>(
    vault: &mut Vault,
    texts: impl Iterator<Item = &'a String>,
) -> Result<Vec<MemoryId>> {
    let parts = FACTS.map(Part::All).into();
    let selection = Selection { parts, scopes: None, memory_type: None, author: None, rows: None };
    let mut ids = vault.read(|tx| {
        let mut ids = Vec::new();
        tx.index().visit_selection(&selection, Order::LastChanged, |row| -> Result<_> {
            ids.push(tx.index().memory_at(row)?.heads.id());
            let goes_on = ids.len() < LATEST_COMPARED;
            Ok(if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
        })?;
        Ok(ids)
    })?;
    if ids.len() == LATEST_COMPARED {
        let mut seen = BTreeSet::from_iter(ids.clone());
        for text in texts {
            let near = vault.read(|tx| nearest(tx, text, |state| FACTS.contains(&state)))?;
            ids.extend(near.iter().map(|fact| fact.heads.id()).filter(|id| seen.insert(*id)));
        }
    }
    ids.reverse();
    Ok(ids)
}

impl Finding {
    fn note(
        &mut self,
        journal: &Journal,
        lesson: &Lesson,
        (fact, said_at): (&Memory, Millis),
        relation: Relation,
    ) {
        let last_said = journal.entries[lesson.latest()].at;
        let (head, standing) = (fact.heads.principal(), fact.verdict.standing);
        // One small word, such as "over" for "under", makes a repeat a correction.
        let corrects = || {
            let (new, old) = (Statement::of(&lesson.text), Statement::of(&head.content.fact));
            new.relation_to(&old, None) == vouchsafe_search::Relation::Updates
        };
        let is_correction =
            relation == Relation::Same && lesson.ground == Ground::Requested && corrects();
        match if is_correction { Relation::Opposed } else { relation } {
            // What was retired can be learnt again, once it has been said again.
            Relation::Same if matches!(standing, Standing::Retired | Standing::Superseded) => {
                self.is_settled |= last_said <= head.acted_at;
            }
            Relation::Same => self.is_settled = true,
            Relation::Opposed if standing.has_ended() => {}
            Relation::Opposed if said_at <= last_said => {
                self.contradicts.push(fact.heads.id());
            }
            Relation::Opposed => {
                self.is_settled |= standing.is_live() || head.content.basis.is_some();
            }
            Relation::Unrelated => {}
        }
    }
}

fn gists_of(fact: &Memory) -> Vec<Gist> {
    fact.heads.iter().flat_map(|head| Gist::all_in(&head.content.fact)).collect()
}

fn covers(scope: &Scope, place: &Scope) -> bool {
    scope == place || matches!(scope, Scope::GlobalUser | Scope::CrossProjectWorkflow)
}

/// Where a lesson would hold, and where it was said.
fn scopes(journal: &Journal, lesson: &Lesson) -> Vec<Scope> {
    lesson.projects().into_iter().map(|project| journal.scope(project)).collect()
}

/// Two laptops may have proposed one thing in different words. Both keep the same one.
fn outranks(fact: &Memory, proposal: &Memory, reach_as_far: bool) -> bool {
    let (head, own) = (fact.heads.principal(), proposal.heads.principal());
    head.content.basis.is_some()
        && match fact.verdict.standing {
            Standing::Candidate if reach_as_far => {
                (head.created_at, fact.heads.id()) < (own.created_at, proposal.heads.id())
            }
            Standing::Retired | Standing::Superseded => false,
            _ => true,
        }
}

/// Whether its words are safe to store, and none of its wordings was forgotten or edited away.
fn may_be_said(tx: &Transaction, journal: &Journal, lesson: &Lesson) -> Result<bool> {
    for (text, _) in &lesson.wordings {
        if was_erased(tx, text, scopes(journal, lesson))? {
            return Ok(false);
        }
    }
    Ok(screen("fact", &lesson.text).is_ok())
}

/// Retired rather than erased: the owner may be approving it on another laptop.
fn retire(vault: &mut Vault, proposals: &[MemoryId]) -> Result<()> {
    for id in proposals {
        vault.write(|tx| {
            tx.index().memory(*id)?.filter(is_untouched).map_or(Ok(()), |own| {
                tx.revise(&own, (Action::Retired, &author()), |next| {
                    next.standing = Standing::Retired
                })
            })
        })?;
    }
    Ok(())
}
