//! The owner's reads, across every scope.

use serde::Serialize;
use ts_rs::TS;
use vouchsafe_crdt::{Level, MemoryId, ProjectId};
use vouchsafe_store::Memory;

use super::Owner;
use super::appraisal::{proposed_in, related_to, versions, would_replace};
use super::listing::{Listing, Page};
use super::pairs::open_pairs;
use super::projects::open_questions;
use crate::Result;
use crate::freshness::Renamed;
use crate::memory::short_id::ids_starting;
use crate::memory::state::EXPIRING_WITHIN;
use crate::memory::{Counts, Record, State};
use crate::project::ProjectRow;
use crate::recall::Similarities;
use crate::refusal::MemoryRefusal;
use crate::related::Related;
use crate::tx::{Transaction, not_found};

const MIN_ID_PREFIX: usize = 4;
const MOST_PAIRS_COUNTED: u32 = 500;

/// A record, with what a decision on it needs.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Detail {
    /// The memory as it stands.
    #[serde(flatten)]
    pub record: Record,
    /// Newest first.
    pub revisions: Vec<Record>,
    /// In a conflict, every version to choose from.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<Vec<Record>>", optional)]
    pub heads: Vec<Record>,
    /// What approving this Candidate would supersede.
    pub would_replace: Vec<Record>,
    /// The fact that this Candidate probably makes false, and could replace.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub updates: Option<Record>,
    /// The facts nearest to it, and what it seems to do to each.
    pub related: Vec<Related>,
    /// The projects that a Candidate came from, if it would apply beyond them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<Vec<ProjectId>>", optional)]
    pub proposed_in: Vec<ProjectId>,
    /// What this memory replaced, and what that replaced, nearest first.
    pub replaced: Vec<Record>,
    /// The episodes that a fact was drawn from. Forgetting offers to erase them with `replaced`.
    pub drawn_from: Vec<Record>,
}

/// What every screen of the window needs.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Overview {
    /// Of the whole vault.
    pub counts: Counts,
    /// The items in Review, where all the memories of a conflict are one.
    pub waiting: u32,
    /// The facts that run out within two weeks.
    pub expiring: u32,
    /// The pairs of Current facts that may disagree or repeat, up to 500.
    pub pairs: u32,
    /// Every known project.
    pub projects: Vec<ProjectRow>,
    /// The level of an agent that has no grant.
    pub default_level: Level,
}

impl Owner<'_> {
    /// The counts and projects as they are now.
    pub fn overview(&mut self) -> Result<Overview> {
        let conflicts = self.queued(&State::Conflict.into())?.len() as u32;
        self.vault.read(|tx| {
            let counts = tx.counts(|_| true)?;
            Ok(Overview {
                counts,
                waiting: counts.candidate + counts.stale + tx.count_stale_elsewhere()? + conflicts
                    - tx.stale_lines_replaced()?.len() as u32
                    + open_questions(tx).len() as u32,
                expiring: tx.index().count_running_out(tx.now, tx.now + EXPIRING_WITHIN)?,
                pairs: open_pairs(tx, MOST_PAIRS_COUNTED)?.len() as u32,
                projects: tx.known_projects()?,
                default_level: tx.settings.default_level,
            })
        })
    }

    /// One record for each memory.
    pub fn list(&mut self, listing: &Listing) -> Result<Page<Record>> {
        let pager = self.pager(listing)?;
        self.vault.read(|tx| pager.page(tx, |_, record| Ok(Some(record))))
    }

    /// One memory, with its history and the memories that bear on it.
    pub fn show(&mut self, id: MemoryId) -> Result<Detail> {
        let meaning = self.meaning_of(id)?;
        self.vault.read(|tx| detail(tx, &tx.memory_meant(id)?, meaning.as_ref()))
    }

    /// What the things that a fact named, and that have gone, are called now.
    pub fn renamed(&mut self, id: MemoryId) -> Result<Option<Renamed>> {
        self.vault.read(|tx| tx.renamed(&tx.memory_meant(id)?))
    }

    /// The id that `text` spells, whole or by its first few characters.
    pub fn id_from(&mut self, text: &str) -> Result<MemoryId> {
        if let Ok(id) = text.parse() {
            return Ok(id);
        }
        let (low, high) = ids_starting(text, MIN_ID_PREFIX).ok_or_else(not_found)?;
        match self.vault.read(|tx| Ok(tx.index().ids_between(low, high)?))?.as_slice() {
            [] => Err(not_found()),
            [id] => Ok(*id),
            _ => Err(MemoryRefusal::AmbiguousId.into()),
        }
    }
}

fn detail(tx: &Transaction, memory: &Memory, meaning: Option<&Similarities>) -> Result<Detail> {
    let record = tx.record(memory).with_risks();
    let (heads, would_replace) = match record.state() {
        State::Conflict => (versions(tx, memory)?, Vec::new()),
        State::Candidate => (Vec::new(), would_replace(tx, memory)?),
        State::Current | State::Stale | State::History => Default::default(),
    };
    let replaced = tx.predecessors(memory)?.iter().map(|old| tx.record(old)).collect();
    let drawn_from = tx.episodes_behind(memory)?.iter().map(|e| tx.record(e)).collect();
    let revisions = tx.revisions(memory)?;
    let proposed_in = proposed_in(tx, memory)?;
    let related = related_to(tx, memory, meaning)?.iter().map(Related::from).collect();
    let updates = tx.probable_update(memory)?;
    Ok(Detail {
        revisions,
        record,
        heads,
        would_replace,
        updates,
        related,
        proposed_in,
        replaced,
        drawn_from,
    })
}
