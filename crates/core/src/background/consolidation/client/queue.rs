//! Keeps the list of what no agent has read for lessons.

use std::collections::BTreeMap;

use vouchsafe_crdt::{MemoryId, Millis, Scope, Speaker, Standing};
use vouchsafe_store::{Memory, Unread};

use crate::tx::Transaction;
use crate::vault::batches::Batches;
use crate::{Result, Vault};

/// The last change that the list has seen.
const LISTED: &str = "unread-through";

/// Adds what was written since the last time. Episodes come in any order, from imports and from
/// other laptops, so it goes by the documents' changes and not by time.
pub(crate) fn catch_up(vault: &mut Vault) -> Result<()> {
    let (through, changes) = vault.read(|tx| {
        let listed = tx.local().get(LISTED)?.unwrap_or(0);
        Ok((tx.documents().last_change()?, tx.documents().changes_since(listed)?))
    })?;
    vault.write_each(Batches::of(&changes), |tx, entry| {
        match tx.index().memory(entry.id)?.and_then(|memory| unread(tx, &memory)) {
            Some(unread) => Ok(tx.local().add_unread(&unread)?),
            None => Ok(tx.local().remove_unread(entry.id)?),
        }
    })?;
    match changes.is_empty() {
        true => Ok(()),
        false => vault.write(|tx| Ok(tx.local().set(LISTED, &through)?)),
    }
}

/// Whether a client has read this turn: the list has seen it, and no longer holds it.
pub(crate) fn was_read(tx: &Transaction, turn: MemoryId) -> Result<bool> {
    let is_listed = tx.documents().change_of(turn)? <= tx.local().get(LISTED)?;
    Ok(is_listed && !tx.local().is_unread(turn)?)
}

/// Nothing, unless it is a turn of the owner's or a verified fact without cues.
fn unread(tx: &Transaction, memory: &Memory) -> Option<Unread> {
    let head = memory.heads.principal();
    let content = &head.content;
    let is_wanted = match content.journal {
        Some(entry) => entry.speaker == Some(Speaker::Owner) && !tx.is_withheld(&memory.heads),
        None => memory.verdict.standing == Standing::Verified && content.cues.is_empty(),
    };
    let is_narrow = matches!(content.scope, Scope::Workflow { .. } | Scope::ToolEnvironment { .. });
    (is_wanted && !is_narrow && memory.verdict.shown_as.is_none()).then(|| Unread {
        memory: memory.heads.id(),
        scope: content.scope.clone(),
        is_turn: content.journal.is_some(),
        at: head.created_at,
        offered_at: Millis::default(),
        failures: 0,
    })
}

/// What is unread of one project, or of none, oldest first. No batch mixes two.
pub(crate) struct Share {
    pub scope: Scope,
    pub turns: Vec<Unread>,
    pub facts: Vec<Unread>,
}

impl Share {
    /// The largest first.
    pub fn all(tx: &Transaction, mut unread: Vec<Unread>) -> Vec<Self> {
        unread.sort_by_key(|it| it.at);
        let mut shares = BTreeMap::new();
        for unread in unread {
            let scope = tx.projects().resolve(&unread.scope);
            let new = Self { scope: scope.clone(), turns: Vec::new(), facts: Vec::new() };
            let share = shares.entry(scope).or_insert(new);
            if unread.is_turn { &mut share.turns } else { &mut share.facts }.push(unread);
        }
        let mut shares = Vec::from_iter(shares.into_values());
        shares.sort_by_key(|share| std::cmp::Reverse((share.turns.len(), share.facts.len())));
        shares
    }

    pub fn iter(&self) -> impl Iterator<Item = &Unread> {
        self.turns.iter().chain(&self.facts)
    }

    pub fn count(&self) -> u32 {
        self.iter().count() as u32
    }

    /// Takes out this many of the first turns, and of the first facts.
    pub fn remove(&mut self, turns: usize, facts: usize) -> Self {
        let (turns, facts) = (self.turns.drain(..turns), self.facts.drain(..facts));
        Self { scope: self.scope.clone(), turns: turns.collect(), facts: facts.collect() }
    }

    /// Those that go first by their place or by themselves, and the rest.
    pub fn split(self, goes_first: impl Fn(usize, &Unread) -> bool) -> (Self, Self) {
        let blank = || Self { scope: self.scope.clone(), turns: Vec::new(), facts: Vec::new() };
        let (mut first, mut rest) = (blank(), blank());
        for (at, unread) in self.turns.into_iter().chain(self.facts).enumerate() {
            let share = if goes_first(at, &unread) { &mut first } else { &mut rest };
            if unread.is_turn { &mut share.turns } else { &mut share.facts }.push(unread);
        }
        (first, rest)
    }
}
