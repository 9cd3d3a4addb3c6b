//! What storing the same words again can add to them.

use vouchsafe_crdt::{Action, AreaId, Content, MemoryId, ProjectId, Revision};

use crate::Result;
use crate::memory::{Draft, State};
use crate::tx::{Transaction, present_content};

/// Adds to the memory `id` what it may take from a repeat, which would have been stored as `first`.
/// Returns whether that amended the agent's own Candidate.
pub(super) fn add_to_stored(
    tx: &mut Transaction,
    id: MemoryId,
    draft: &Draft,
    first: &Revision,
    working_in: &[ProjectId],
) -> Result<bool> {
    if draft.private == Some(true) {
        tx.make_private(&tx.memory(id)?)?;
    }
    let same = tx.memory(id)?;
    let head = same.heads.merged();
    // What the owner has edited meanwhile is no longer the agent's to change.
    let is_its_own = head.author == first.author && head.actor == first.author;
    let is_for_all = head.content.scope.project().is_none();
    let would_leak = tx.travels_beyond(id, working_in)?;
    match tx.record(&same).state() {
        State::Candidate if is_its_own && same.verdict.twins.is_empty() => {}
        State::Current if !would_leak => {
            let cues = draft.cues.as_deref().unwrap_or_default();
            let from = working_in.iter().filter(|_| is_for_all).map(AreaId::of).collect();
            return tx.add_cues(&same, (cues, &from), &first.author).map(|()| false);
        }
        _ => return Ok(false),
    }

    let supersedes = first.supersedes.filter(|old| *old != id).or(head.supersedes);
    let old = present_content(&same);
    let new = if would_leak { &old } else { &first.content };
    let content = Content {
        cues: if new.cues.is_empty() { &old.cues } else { &new.cues }.clone(),
        applies_to: if new.applies_to.is_empty() { &old } else { new }.applies_to.clone(),
        ask_first: old.ask_first || first.content.ask_first,
        ..old.clone()
    };
    // A verifier's replacement has already withheld the fact that it names.
    if (&content, supersedes) == (&old, head.supersedes) || head.disputes {
        return Ok(false);
    }
    tx.revise(&same, (Action::Proposed, &first.author), |next| {
        (next.content, next.supersedes) = (content.clone(), supersedes);
        for project in working_in.iter().filter(|_| is_for_all && content != old) {
            if !next.proposed_in.contains(project) {
                next.proposed_in.push(project.clone());
            }
        }
    })?;
    Ok(true)
}
