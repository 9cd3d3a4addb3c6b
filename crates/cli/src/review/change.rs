//! What a choice does to the vault.

use vouchsafe_core::crdt::{Kinship, RecordId};
use vouchsafe_core::memory::{Draft, Record};
use vouchsafe_core::owner::Owner;
use vouchsafe_core::owner::decide::{Conflict, Decision, Target};
use vouchsafe_core::owner::mirror::DeletionChoice;
use vouchsafe_core::owner::projects::ProjectQuestion;
use vouchsafe_core::{Error, Result};
use vouchsafe_mirror::Resumption;

use crate::words::{counted, scope};

/// The revisions that were shown: one by itself, or a selection or a file.
#[derive(Clone)]
pub enum Targets {
    One(Target),
    Many(Vec<Target>),
}

#[derive(Clone)]
pub enum Change {
    Decide(Targets, Decision),
    /// New words, which are verified.
    Edit(Target, String),
    KeepVersion(Conflict, RecordId),
    NewText(Conflict, String),
    Answer(ProjectQuestion, Kinship),
    Resume(Resumption),
    /// With how many were shown.
    Deletions(DeletionChoice, u32),
}

impl Change {
    /// What the owner must agree to first, line by line. Mostly nothing.
    pub fn warning(&self, owner: &mut Owner) -> Result<Vec<String>> {
        let replaced = match self {
            Self::Decide(Targets::One(target), decision) => {
                owner.effects_of_decision(&[*target], decision)?.replaced
            }
            Self::Decide(Targets::Many(targets), decision) => {
                owner.effects_of_decision(targets, decision)?.replaced
            }
            Self::Edit(target, fact) => {
                owner.effects_of_draft(Some(*target), &Draft::of(fact), true)?.replaced
            }
            Self::Answer(ProjectQuestion { from, to, .. }, Kinship::Moved) => {
                let effects = crate::projects::effects(&owner.preview_merge(to, from)?);
                let question = format!("{from} and {to} become one project, on every laptop.");
                return Ok([question].into_iter().chain(effects).collect());
            }
            Self::Answer(ProjectQuestion { from, to, .. }, Kinship::Forked) => {
                return Ok(vec![format!("{from} and {to} are two projects, on every laptop.")]);
            }
            Self::Deletions(DeletionChoice::Forget { .. }, count) => {
                let memories = crate::words::memories(*count);
                return Ok(vec![format!(
                    "This erases {memories} for good, on every paired laptop."
                )]);
            }
            _ => Vec::new(),
        };
        let title =
            (!replaced.is_empty()).then(|| "This replaces, as it has their subject:".into());
        Ok(title.into_iter().chain(replaced.into_iter().map(|old| old.fact)).collect())
    }

    /// Makes it, and says what came of it.
    pub fn make(&self, owner: &mut Owner) -> Result<String> {
        let placed = |done: &str, record: Record| format!("{done} [{}].", scope(&record.scope));
        Ok(match self {
            Self::Decide(Targets::One(target), decision) => {
                placed(done(decision), owner.decide(*target, decision)?)
            }
            Self::Decide(Targets::Many(targets), decision) => {
                let refusals = owner.decide_each(targets, decision)?;
                let count = counted(targets.len() - refusals.len(), "fact", "facts");
                with_refusals(format!("{}: {count}.", done(decision)), &refusals)
            }
            Self::Edit(target, fact) => {
                placed("Saved", owner.edit(*target, &Draft::of(fact), true)?)
            }
            Self::KeepVersion(conflict, keep) => {
                placed("Resolved", owner.resolve(conflict.clone(), *keep)?)
            }
            Self::NewText(conflict, fact) => {
                placed("Resolved", owner.resolve_with(conflict.clone(), fact)?)
            }
            Self::Answer(ProjectQuestion { from, to, .. }, kinship) => {
                owner.answer_project_question(from, to, *kinship)?;
                "Answered.".into()
            }
            Self::Resume(answer) => {
                vouchsafe_mirror::sync_mirror(owner, Some(*answer))?;
                "The mirror is up to date.".into()
            }
            Self::Deletions(choice, count) => {
                vouchsafe_mirror::decide_on_deletions(owner, *choice, None, Some(*count))?;
                "Done.".into()
            }
        })
    }
}

pub fn with_refusals(message: String, refusals: &[Error]) -> String {
    match refusals.first() {
        None => message,
        Some(first) => format!("{message} Left as before: {}. {first}", refusals.len()),
    }
}

fn done(decision: &Decision) -> &'static str {
    match decision {
        Decision::Approve => "Approved",
        Decision::Replace { .. } => "Replaced",
        Decision::KeepBoth { .. } => "Kept both",
        Decision::Reject { .. } => "Rejected",
        Decision::Reverify => "Confirmed",
        Decision::Retire => "Retired",
        Decision::ShelfLife { .. } => "Shelf life set",
        Decision::Private { private: true } => "Made private",
        Decision::Move { .. } => "Moved",
        _ => "Changed",
    }
}
