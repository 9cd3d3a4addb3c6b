//! What a change would do to other facts, so that the owner can be told first.

use std::collections::BTreeMap;

use serde::Serialize;
use ts_rs::TS;
use vouchsafe_crdt::{Actor, Content, Link, MemoryId, Revision, Standing};
use vouchsafe_store::Memory;

use super::Owner;
use super::decide::{Decision, Target, destination};
use crate::Result;
use crate::memory::{Draft, Operation, Record, State};
use crate::tx::{Transaction, present_content};

/// The facts on the same subject, in the same scope, that a change would stop from being served.
#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct SideEffects {
    /// They would go to the history.
    pub replaced: Vec<Record>,
    /// They would be in a conflict with it, and so all be withheld until the owner keeps one.
    pub withheld: Vec<Record>,
}

impl Owner<'_> {
    /// What restoring or moving these memories would do to others, and to each other. Any other
    /// decision shows its effects in the item itself.
    pub fn effects_of_decision(
        &mut self,
        targets: &[Target],
        decision: &Decision,
    ) -> Result<SideEffects> {
        let moved_to = match decision {
            Decision::Move { scope, project_id } => Some(destination(*scope, project_id.as_ref())?),
            Decision::Restore => None,
            _ => return Ok(SideEffects::default()),
        };
        self.vault.read(|tx| {
            let (mut hit, mut subjects) = (BTreeMap::new(), BTreeMap::new());
            for target in targets {
                let Some(memory) = tx.index().memory(target.memory_id)? else { continue };
                let record = tx.record(&memory);
                let is_verified = match moved_to {
                    Some(_) => record.state() == State::Current,
                    None => {
                        record.offers().contains(&Operation::Restore)
                            && memory.verdict.standing == Standing::Retired
                            && memory.verdict.verification.is_some()
                    }
                };
                if !is_verified {
                    continue;
                }
                let mut content = present_content(&memory);
                content.scope = moved_to.clone().unwrap_or(content.scope);
                let subject = Link::subject(&content, tx.projects());
                let earlier = subject.and_then(|subject| subjects.insert(subject, record));
                for other in displaced(tx, Some(&memory), content)?.into_iter().chain(earlier) {
                    hit.insert(other.memory_id, other);
                }
            }
            let hit = hit.into_values().collect();
            Ok(match moved_to {
                Some(_) => SideEffects { replaced: hit, withheld: Vec::new() },
                None => SideEffects { replaced: Vec::new(), withheld: hit },
            })
        })
    }

    /// What saving a draft would replace, beyond what `target` is shown to replace as it stands.
    /// Without a target the draft is a new fact.
    pub fn effects_of_draft(
        &mut self,
        target: Option<Target>,
        draft: &Draft,
        verify: bool,
    ) -> Result<SideEffects> {
        let scope = match target {
            Some(_) => draft.scope.map(|_| self.scope_of(draft, None)).transpose()?,
            None => Some(self.scope_of_new(draft)?),
        };
        self.vault.read(|tx| {
            let memory = target.map(|target| target.memory(tx)).transpose()?;
            let (content, shown) = match (&memory, scope.clone()) {
                (Some(memory), _) if !verify && !memory.verdict.standing.is_live() => {
                    return Ok(SideEffects::default());
                }
                (Some(memory), scope) => {
                    let mut present = present_content(memory);
                    present.scope = scope.unwrap_or(present.scope);
                    (draft.applied_to(present)?, tx.would_displace(memory)?)
                }
                (None, Some(scope)) => (draft.content(scope)?, Vec::new()),
                (None, None) => return Ok(SideEffects::default()),
            };
            let mut replaced = displaced(tx, memory.as_ref(), content)?;
            replaced.retain(|other| shown.iter().all(|shown| shown.heads.id() != other.memory_id));
            Ok(SideEffects { replaced, withheld: Vec::new() })
        })
    }
}

/// The live facts that could not stand beside `memory`, or a new one, if it said `content`.
fn displaced(tx: &Transaction, memory: Option<&Memory>, content: Content) -> Result<Vec<Record>> {
    // Words that wait there already are approved, and bring their own subject.
    let same = tx.latest_with_words(&content)?;
    let waiting = same.filter(|same| same.verdict.standing == Standing::Candidate);
    let mut others = waiting.map(|same| tx.would_displace(&same)).transpose()?.unwrap_or_default();

    let id = memory.map_or(MemoryId::from_random([0; 16]), |memory| memory.heads.id());
    let generation = memory.map_or(0, |memory| memory.heads.principal().generation);
    let revision = Revision { generation, ..tx.first_revision(content.clone(), Actor::Owner)? };
    for other in tx.displaced_by(id, &revision)? {
        if !others.contains(&other) {
            others.push(other);
        }
    }
    others.retain(|other| {
        other.heads.id() != id && !tx.same_words(&other.heads.principal().content, &content)
    });
    Ok(others.iter().map(|other| tx.record(other)).collect())
}
