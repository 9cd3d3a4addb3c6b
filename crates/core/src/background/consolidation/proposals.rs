//! Files lessons as Candidates, a few each night.

use vouchsafe_crdt::{
    Action, Content, MemoryId, MemoryType, Millis, Provenance, Revision, Scope, Standing,
};
use vouchsafe_learn::{Gist, Ground, Lesson, Topic};
use vouchsafe_store::{IndexedState, Memory};

use super::calendar::Calendar;
use super::journal::{Journal, present};
use super::{Trigger, agent, author};
use crate::memory::Draft;
use crate::tx::Transaction;
use crate::{Result, Vault};

const EACH_NIGHT: usize = 10;
/// An owner who is away comes back to no more than this.
pub(super) const MOST_WAITING: u32 = 100;
pub(super) const MOST_CITED: usize = 50;

pub(super) struct Proposal {
    pub lesson: Lesson,
    /// It would replace one of these, if one is a fact that says no more.
    pub contradicts: Vec<MemoryId>,
}

pub(super) fn method(ground: Ground) -> &'static str {
    match ground {
        Ground::Requested => "asked to remember",
        Ground::Repeated => "said more than once",
        Ground::Custom => "stated as a custom",
        Ground::Decision => "decision with its reason",
        Ground::Failure => "failed approach",
        Ground::Model => "model",
    }
}

/// How many more may be proposed. Other laptops' proposals count, once they have arrived. An owner
/// who has reviewed tonight's and asks for more gets them.
pub(super) fn room(vault: &mut Vault, calendar: &Calendar, trigger: Trigger) -> Result<usize> {
    let states: &[IndexedState] = match trigger {
        Trigger::Request => &[IndexedState::Candidate],
        Trigger::Night => {
            &[IndexedState::Candidate, IndexedState::Verified, IndexedState::Rejected]
        }
    };
    vault.read(|tx| {
        let is_tonight = |own: &&Memory| {
            calendar.night(own.heads.principal().created_at) == calendar.night(tx.now)
        };
        let mut tonight = 0;
        for state in states {
            let latest = tx.index().latest_by_agent(&agent(), *state, MOST_WAITING)?;
            tonight += latest.iter().filter(is_tonight).count();
        }
        let vacancies = MOST_WAITING
            .saturating_sub(tx.index().count_by_agent(&agent(), IndexedState::Candidate)?);
        Ok(EACH_NIGHT.saturating_sub(tonight).min(vacancies as usize))
    })
}

/// Returns how many were made.
pub(super) fn propose(vault: &mut Vault, journal: &Journal, proposals: &[Proposal]) -> Result<u32> {
    if proposals.is_empty() {
        return Ok(0);
    }
    vault.write(|tx| {
        let mut made = 0;
        // Lists show the newest first.
        for proposal in proposals.iter().rev() {
            if let Some(first) = first_revision(tx, journal, proposal)? {
                tx.create(first)?;
                made += 1;
            }
        }
        Ok(made)
    })
}

/// Nothing, if an episode has gone or the words have arrived since the journal was read.
fn first_revision(
    tx: &Transaction,
    journal: &Journal,
    proposal: &Proposal,
) -> Result<Option<Revision>> {
    let Proposal { lesson, contradicts } = proposal;
    let Some(episodes) = journal.load(tx, &lesson.cited(MOST_CITED))? else { return Ok(None) };
    let scope = journal.scope(lesson.project);
    let confidence = (100.0 * lesson.merit / (lesson.merit + 1.0)).round() / 100.0;
    let draft = draft_of(&lesson.text, (lesson.topic, &scope), method(lesson.ground), confidence);
    let content = tx.with_usual_shelf_life(&draft, draft.content(scope.clone())?);
    let is_open = |same: Memory| !same.verdict.standing.has_ended();
    if tx.latest_with_words(&content)?.is_some_and(is_open) {
        return Ok(None);
    }
    // A fact that says more than the one sentence, or holds elsewhere too, is not replaced by it.
    let is_replaced = |old: &Memory| {
        let old_content = &old.heads.principal().content;
        old.verdict.standing.is_live()
            && tx.projects().resolve(&old_content.scope) == scope
            && Gist::all_in(&old_content.fact).len() == 1
    };
    let old = present(tx, contradicts.iter().copied())?.into_iter().rfind(is_replaced);
    // Under the id of the project where it was said, in case that was merged into another.
    let mut said_in = episodes.iter().map(|episode| &episode.heads.principal().content.scope);
    let scope = said_in.rfind(|own| tx.projects().resolve(own) == scope).unwrap_or(&scope).clone();
    let content = Content { basis: Some(Transaction::basis_of(&episodes)), scope, ..content };
    let first = tx.first_revision(content, author())?;
    Ok(Some(Revision { supersedes: old.map(|old| old.heads.id()), ..first }))
}

pub(super) fn draft_of(
    text: &str,
    (topic, scope): (Topic, &Scope),
    method: &str,
    confidence: f64,
) -> Draft {
    let memory_type = match (topic, *scope == Scope::GlobalUser) {
        (Topic::Decision, _) => MemoryType::DecisionRationale,
        _ if *scope == Scope::CrossProjectWorkflow => MemoryType::WorkflowRule,
        (Topic::Preference, _) | (Topic::Rule, true) => MemoryType::Preference,
        (Topic::Rule, false) => MemoryType::WorkflowRule,
        (Topic::Fact | Topic::Person, true) => MemoryType::UserFact,
        (Topic::Fact | Topic::Person, false) => MemoryType::ProjectLearnedFact,
    };
    Draft {
        memory_type: Some(memory_type),
        confidence: Some(confidence),
        source_provenance: Some(Provenance {
            source_class: Some("journal".into()),
            extraction_method: Some(method.into()),
            ..Provenance::default()
        }),
        ..Draft::of(text)
    }
}

/// Whether it is a proposal of consolidation's that waits as it was made.
pub(super) fn is_untouched(memory: &Memory) -> bool {
    let head = memory.heads.principal();
    memory.verdict.standing == Standing::Candidate
        && !memory.verdict.in_conflict()
        && [&head.author, &head.actor] == [&author(); 2]
}

/// Has a waiting proposal cite these episodes too, so that Review counts each time it was said.
pub(super) fn reinforce(tx: &mut Transaction, waiting: &Memory, said: &[Memory]) -> Result<()> {
    let old = waiting.heads.principal().content.basis.clone().unwrap_or_default();
    let (mut basis, new) = (old.clone(), Transaction::basis_of(said));
    basis.episodes.extend(new.episodes.into_iter().filter(|id| !old.episodes.contains(id)));
    basis.episodes.truncate(MOST_CITED.max(old.episodes.len()));
    basis.agents.extend(new.agents.into_iter().filter(|agent| !old.agents.contains(agent)));
    if basis.episodes == old.episodes {
        return Ok(());
    }
    tx.revise(waiting, (Action::Edited, &author()), |next| next.content.basis = Some(basis.clone()))
}

/// What was drawn from episodes is as old as the latest of them, not as its proposal.
pub(super) fn said_at(tx: &Transaction, fact: &Revision) -> Result<Millis> {
    let mut latest = None;
    for id in fact.content.basis.iter().flat_map(|basis| &basis.episodes) {
        latest = latest.max(tx.index().episode(*id)?.map(|episode| episode.at));
    }
    Ok(latest.unwrap_or(fact.created_at))
}

/// Whether these words were forgotten or edited away, in one of these scopes or the personal one.
pub(super) fn was_erased(
    tx: &Transaction,
    text: &str,
    scopes: impl IntoIterator<Item = Scope>,
) -> Result<bool> {
    for scope in scopes.into_iter().chain([Scope::GlobalUser]) {
        let content = Content::new(text, scope, MemoryType::UserFact);
        let was_edited = tx.has_held(&content)? && tx.latest_with_words(&content)?.is_none();
        if was_edited || !tx.tombstones_of(&content)?.is_empty() {
            return Ok(true);
        }
    }
    Ok(false)
}
