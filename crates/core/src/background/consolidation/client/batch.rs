//! Gathers what one batch holds: turns, the replies before them, and the facts that are known.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use vouchsafe_crdt::{MemoryId, Scope};
use vouchsafe_learn::{Batch, Known, KnownAs, Turn};
use vouchsafe_store::{IndexedState, Memory, Order, Part, Selection, Side};

use super::queue::Share;
use crate::Result;
use crate::agent::conversation_of;
use crate::background::consolidation::calendar::Calendar;
use crate::memory::{Lifecycle, State};
use crate::tx::Transaction;

const FACTS_FOR_CUES: usize = 60;
/// The newest of each state. A fact that is left out can be proposed again, and nothing worse.
const KNOWN: [(IndexedState, usize); 3] =
    [(IndexedState::Verified, 200), (IndexedState::Candidate, 100), (IndexedState::Rejected, 60)];

/// A batch, with the memories behind its turns and its known facts.
pub(crate) struct Assembled {
    pub batch: Batch,
    pub scope: Scope,
    pub turns: Vec<MemoryId>,
    pub known: Vec<MemoryId>,
    /// How many of the share's first turns and facts it accounts for. Some may have gone since.
    pub taken: (usize, usize),
    /// Whether the agent may use the personal scope.
    pub has_personal: bool,
}

impl Assembled {
    /// Of as many of the first turns as fit in `room` bytes, and at least one.
    pub fn of(
        tx: &Transaction,
        share: &Share,
        room: usize,
        is_open: impl Fn(&Scope) -> bool,
    ) -> Result<Self> {
        let mut assembled = Self {
            batch: Batch::default(),
            scope: share.scope.clone(),
            turns: Vec::new(),
            known: Vec::new(),
            taken: (0, 0),
            has_personal: is_open(&Scope::GlobalUser),
        };
        assembled.add_turns(tx, share, room)?;
        // A small window must hold the facts too.
        let mut room = room / 4;
        for unread in share.facts.iter().take(FACTS_FOR_CUES) {
            if room > 0 {
                assembled.taken.1 += 1;
                let fact = tx.index().memory(unread.memory)?;
                let is_here = |it: &Memory| tx.record(it).scope == share.scope;
                fact.filter(is_here).inspect(|it| assembled.add_known(tx, it, true, &mut room));
            }
        }
        if !assembled.turns.is_empty() {
            assembled.add_facts(tx, is_open, room)?;
        }
        Ok(assembled)
    }

    pub fn asks_something(&self) -> bool {
        !self.turns.is_empty() || self.batch.known.iter().any(|known| known.needs_cues)
    }

    fn add_turns(&mut self, tx: &Transaction, share: &Share, room: usize) -> Result<()> {
        let (calendar, mut conversations) = (Calendar::local(), BTreeMap::new());
        let (mut turns, mut size) = (Vec::new(), 0);
        for unread in &share.turns {
            let memory = tx.index().memory(unread.memory)?;
            if let Some(memory) = memory.filter(|memory| !tx.is_withheld(&memory.heads)) {
                let content = &memory.heads.principal().content;
                let before = tx.reply_beside(&memory, Side::Before)?;
                let reply = before.as_ref().map(|it| it.heads.principal().content.fact.as_str());
                let turn = Turn::new(&content.fact, reply);
                size += turn.size();
                if size > room && !turns.is_empty() {
                    break;
                }
                let (date, next) = (calendar.date(unread.at), conversations.len());
                let name = conversation_of(content).map_or_else(|| date.clone(), String::from);
                let conversation = *conversations.entry(name).or_insert(next);
                turns.push((unread, Turn { conversation, date, ..turn }));
            }
            self.taken.0 += 1;
        }
        turns.sort_by_key(|(unread, _)| unread.at);
        let mut starts = BTreeMap::new();
        for (unread, turn) in &turns {
            starts.entry(turn.conversation).or_insert(unread.at);
        }
        turns.sort_by_key(|(_, turn)| (starts[&turn.conversation], turn.conversation));
        for (number, (unread, turn)) in (1..).zip(turns) {
            self.turns.push(unread.memory);
            self.batch.turns.push(Turn { id: format!("T{number}"), ..turn });
        }
        Ok(())
    }

    /// The project's own, and then those that hold everywhere.
    fn add_facts(
        &mut self,
        tx: &Transaction,
        is_open: impl Fn(&Scope) -> bool,
        mut room: usize,
    ) -> Result<()> {
        let aliases = self.scope.project().map(|id| tx.projects().aliases(id));
        let own = Vec::from_iter(aliases.iter().flatten().map(|id| self.scope.in_project(id)));
        let mut everywhere = vec![Scope::GlobalUser, Scope::CrossProjectWorkflow];
        everywhere.retain(is_open);
        for (scopes, (state, most)) in
            [own, everywhere].iter().flat_map(|it| KNOWN.map(|k| (it, k)))
        {
            let selection = Selection {
                parts: vec![Part::All(state)],
                scopes: Some(scopes.clone()),
                memory_type: None,
                author: None,
                rows: None,
            };
            let mut seen = 0;
            tx.index().visit_selection(&selection, Order::Newest, |row| -> Result<_> {
                let fact = tx.index().memory_at(row)?;
                let head = fact.heads.principal();
                // Of what nobody approved, only lessons: the rest may be a long import. One that
                // waits to hold everywhere may tell of another project.
                let is_lesson = head.content.basis.is_some()
                    && (head.content.scope.project().is_some()
                        || head.proposed_in.iter().all(|id| self.scope.project() == Some(id)));
                if state == IndexedState::Verified || is_lesson {
                    self.add_known(tx, &fact, false, &mut room);
                }
                seen += 1;
                let goes_on = seen < most && room > 0;
                Ok(if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
            })?;
        }
        Ok(())
    }

    fn add_known(&mut self, tx: &Transaction, fact: &Memory, for_cues: bool, room: &mut usize) {
        let record = tx.record(fact);
        let standing = match record.state() {
            State::Current => KnownAs::Current,
            State::Candidate => KnownAs::Waiting,
            _ if record.lifecycle_state == Lifecycle::Rejected => KnownAs::Rejected,
            _ => return,
        };
        if !self.known.contains(&record.memory_id) {
            let needs_cues = for_cues && standing == KnownAs::Current && record.cues.is_empty();
            let id = format!("F{}", self.known.len() + 1);
            let known = Known { id, text: record.fact, standing, needs_cues };
            *room = room.saturating_sub(known.size());
            self.known.push(record.memory_id);
            self.batch.known.push(known);
        }
    }
}
