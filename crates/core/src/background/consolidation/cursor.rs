//! Works out what a run must read, so that a night costs what is new and not the whole journal.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use vouchsafe_crdt::{Collection, MemoryId};
use vouchsafe_learn::leads_in;
use vouchsafe_search::Query;
use vouchsafe_store::{FilterRow, IndexedState, Memory};

use super::calendar::{Calendar, Week};
use super::journal::episode;
use crate::recall::{Lookup, MAX_QUERY_BYTES};
use crate::tx::Transaction;
use crate::{Result, Vault};

const CURSOR: &str = "consolidation-cursor";
/// A journal of up to this many is read whole: that finds more than looking up does.
const SMALL: u32 = 500;
/// Looking one episode up costs about as much as reading this many.
const COST_OF_A_LOOKUP: u32 = 40;
const EARLIER_FOR_A_LEAD: usize = 20;
/// How many of the lessons that were held back one run looks at again, and how many are kept.
const HELD_EACH_RUN: usize = 40;
const MOST_HELD: usize = 2000;

/// How far the rules have read.
#[derive(Default, Serialize, Deserialize)]
struct Cursor {
    change: i64,
    /// The episodes that lessons were held back from, best first.
    held: Vec<MemoryId>,
}

/// What has changed since. Nothing stands for everything.
#[derive(Default)]
pub(super) struct Due {
    /// The weeks whose summaries may be behind.
    pub weeks: Option<BTreeSet<Week>>,
    /// The new episodes, and the earlier ones that say something like them.
    pub episodes: Option<BTreeSet<MemoryId>>,
    change: i64,
    still_held: Vec<MemoryId>,
}

impl Due {
    pub fn of(vault: &mut Vault, calendar: &Calendar) -> Result<Self> {
        let (mut due, seeds) = vault.read(|tx| Self::changed(tx, calendar))?;
        if let Some(episodes) = &mut due.episodes {
            for id in seeds {
                episodes.extend(vault.read(|tx| like(tx, id))?);
            }
        }
        Ok(due)
    }

    /// Also gives the episodes to look up.
    fn changed(tx: &Transaction, calendar: &Calendar) -> Result<(Self, Vec<MemoryId>)> {
        let change = tx.documents().last_change()?;
        let everything = Ok((Self { change, ..Self::default() }, Vec::new()));
        let Some(mut cursor) = tx.local().get::<Cursor>(CURSOR)? else { return everything };
        let tallies = tx.index().tallies()?.into_iter();
        let size: u32 =
            tallies.filter(|it| it.state == IndexedState::Journal).map(|it| it.total).sum();
        if size <= SMALL || cursor.change > change {
            return everything;
        }
        let still_held = cursor.held.split_off(HELD_EACH_RUN.min(cursor.held.len()));
        let (mut weeks, mut seeds, mut is_regrouped) = (BTreeSet::new(), cursor.held, false);
        for entry in tx.documents().changes_since(cursor.change)? {
            match entry.collection {
                // What was drawn from a forgotten episode went with it, and is made again.
                Collection::Journal if entry.is_tombstone => return everything,
                Collection::Journal => {
                    let new = tx.index().episode(entry.id)?;
                    weeks.extend(new.iter().map(|new| calendar.week(new.at)));
                    seeds.extend(new.map(|new| new.id));
                }
                // Projects may have been merged or split.
                Collection::Settings => is_regrouped = true,
                Collection::Knowledge => {}
            }
        }
        if seeds.len() > (size / COST_OF_A_LOOKUP) as usize + HELD_EACH_RUN {
            return everything;
        }
        let (weeks, episodes) = (Some(weeks).filter(|_| !is_regrouped), Some(BTreeSet::new()));
        Ok((Self { weeks, episodes, change, still_held }, seeds))
    }

    /// Notes that all of it was read. Says whether lessons are left for a later run.
    pub fn settle(self, vault: &mut Vault, mut held: Vec<MemoryId>) -> Result<bool> {
        held.extend(self.still_held);
        let mut seen = BTreeSet::new();
        held.retain(|id| seen.len() < MOST_HELD && seen.insert(*id));
        let cursor = Cursor { change: self.change, held };
        vault.write(|tx| Ok(tx.local().set(CURSOR, &cursor)?))?;
        Ok(!cursor.held.is_empty())
    }
}

/// An episode, and those that have the words of one of its sentences.
fn like(tx: &Transaction, id: MemoryId) -> Result<Vec<MemoryId>> {
    let Some(memory) = tx.index().memory(id)? else { return Ok(Vec::new()) };
    let mut found = vec![id];
    for lead in BTreeSet::from_iter(leads_in(&episode(&memory))) {
        let near = nearest(tx, &lead, |state| state == IndexedState::Journal)?;
        found.extend(near.iter().map(|memory| memory.heads.id()));
    }
    Ok(found)
}

/// The memories in such a state that have most of a text's words.
pub(super) fn nearest(
    tx: &Transaction,
    text: &str,
    is_wanted: impl Fn(IndexedState) -> bool,
) -> Result<Vec<Memory>> {
    let text = &text[..text.floor_char_boundary(MAX_QUERY_BYTES)];
    let lookup = Lookup::new(text, Query::keywords, false)?;
    let hits = tx.hits(&lookup, |row: &FilterRow| is_wanted(row.state))?;
    hits.take(EARLIER_FOR_A_LEAD).map(|hit| hit?.memory(tx)).collect()
}
