//! Files lessons as Candidates, a few each night.

use vouchsafe_crdt::{Content, MemoryId, MemoryType, Provenance, Revision, Scope};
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
const MOST_CITED: usize = 20;

pub(super) struct Proposal {
    pub lesson: Lesson,
    /// It would replace one of these, if one is a fact that says no more.
    pub contradicts: Vec<MemoryId>,
}

pub(super) fn method(ground: Ground) -> &'static str {
    match ground {
        Ground::Requested => "asked to remember",
        Ground::Repeated => "said more than once",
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
    let memory_type = match (lesson.topic, scope == Scope::GlobalUser) {
        (Topic::Decision, _) => MemoryType::DecisionRationale,
        _ if scope == Scope::CrossProjectWorkflow => MemoryType::WorkflowRule,
        (Topic::Preference, _) | (Topic::Rule, true) => MemoryType::Preference,
        (Topic::Rule, false) => MemoryType::WorkflowRule,
        (Topic::Fact | Topic::Person, true) => MemoryType::UserFact,
        (Topic::Fact | Topic::Person, false) => MemoryType::ProjectLearnedFact,
    };
    let draft = Draft {
        memory_type: Some(memory_type),
        confidence: Some((100.0 * lesson.merit / (lesson.merit + 1.0)).round() / 100.0),
        source_provenance: Some(Provenance {
            source_class: Some("journal".into()),
            extraction_method: Some(method(lesson.ground).into()),
            ..Provenance::default()
        }),
        ..Draft::of(&lesson.text)
    };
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
