//! What waits for the owner, in its groups and its order.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use vouchsafe_crdt::{Action, AgentId, MemoryId, Millis, ProjectId, Scope, Speaker};
use vouchsafe_store::Memory;

use super::Owner;
use super::appraisal::{proposed_in, versions, would_replace};
use super::decide::Target;
use super::listing::{Listing, Sort};
use crate::Result;
use crate::freshness::Reference;
use crate::memory::{Operation, Record, StaleReason, State};
use crate::tx::{Transaction, speaker_of};

/// Which queue to make.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[ts(optional_fields)]
pub struct QueueRequest {
    /// Asks for the facts that run out soon, in place of what waits.
    pub expiring: Option<bool>,
    /// Without one, by origin.
    pub grouping: Option<Grouping>,
    /// How many items to give in all. Every group is given, and counted, whatever it is.
    pub limit: Option<u32>,
    /// Those of an earlier queue. They hold, so that no decision reorders the groups.
    pub approval_rates: Option<BTreeMap<String, f64>>,
}

/// What Candidates are grouped by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Grouping {
    /// The agent that proposed them, or the file that they were imported from.
    #[default]
    Origin,
    /// The source that they cite.
    Source,
    /// Where they would apply.
    Scope,
}

/// Risks lead. Agents' proposals are next, the best track record first, so that a long import never
/// hides one. Conflicts and stale facts follow. Imports come last, and then the lines that have left
/// a file.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Queue {
    /// None is empty, though the limit may leave out all its items.
    pub groups: Vec<Group>,
    /// For each proposer, the share of its proposals that the owner is expected to approve.
    pub approval_rates: BTreeMap<String, f64>,
}

/// Items that can be decided together.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Group {
    /// What they share. No other group of the queue has the same.
    pub heading: Heading,
    /// How many there are.
    pub total: u32,
    /// Whether they come from one file, and so are one item until the owner opens it.
    pub is_one_item: bool,
    /// Whether one decision can take several of them.
    pub is_selectable: bool,
    /// As many of the first as the limit left room for.
    pub items: Vec<Waiting>,
}

/// What the items of a group share.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[ts(rename = "GroupHeading")]
pub struct Heading {
    /// What sort of thing that is.
    pub kind: GroupKind,
    /// The agent, file or source, if the kind has one and they name it.
    pub origin: Option<String>,
    /// Their scope, or the project of their file: many projects have a `CLAUDE.md`.
    pub scope: Option<Scope>,
}

impl Heading {
    fn is_a_file(&self) -> bool {
        matches!(self.kind, GroupKind::Import | GroupKind::Left) && self.origin.is_some()
    }
}

/// The sorts of group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "named as in `Grouping` and `State`")]
pub enum GroupKind {
    /// Candidates that have a risk, wherever they came from.
    Risk,
    Agent,
    Import,
    Source,
    Scope,
    Conflict,
    Stale,
    /// Facts whose lines have left one file.
    Left,
    Expiring,
}

/// An item of Review. All the memories of a conflict are one.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Waiting {
    /// The memory.
    #[serde(flatten)]
    pub record: Record,
    /// As [`Record::offers`] gives them.
    pub offers: Vec<Operation>,
    /// The agent that proposed a Candidate, whoever edited it since. An import has none.
    pub proposer: Option<String>,
    /// The projects that a Candidate came from, if it would apply beyond them.
    pub proposed_in: Vec<ProjectId>,
    /// In a conflict, every version to choose from.
    pub heads: Vec<Record>,
    /// What approving a Candidate would supersede.
    pub would_replace: Vec<Record>,
    /// The fact that this Candidate probably makes false, and could replace.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub updates: Option<Record>,
    /// The other Candidates that say the same in other words. They are no items of their own.
    pub repeats: Vec<Record>,
    /// For a lesson, how many of the owner's own turns it rests on.
    pub times_told: u32,
}

impl Waiting {
    /// Whether a decision on many would take this one too.
    pub fn offers_in_bulk(&self, operation: Operation) -> bool {
        self.offers.contains(&operation)
            && (operation != Operation::Approve || self.record.risks.is_empty())
    }

    /// The item as it was shown, with its repeats.
    pub fn target(&self) -> Target {
        Target { with_repeats: Some(!self.repeats.is_empty()), ..Target::from(&self.record) }
    }
}

/// As much of an item as its place in the queue depends on.
pub(super) struct Queued {
    record: Record,
    proposer: Option<String>,
    created_at: Millis,
    times_told: u32,
}

impl Owner<'_> {
    /// The queue that Review shows.
    pub fn review(&mut self, request: &QueueRequest) -> Result<Queue> {
        let mut rates = request.approval_rates.clone().unwrap_or_default();
        let whole = |kind, items| (Heading { kind, origin: None, scope: None }, items);
        let ordered = if request.expiring == Some(true) {
            let (expiring, sort) = (Some(true), Some(Sort::Expiry));
            let listing = Listing { expiring, sort, ..Listing::default() };
            vec![whole(GroupKind::Expiring, self.queued(&listing)?)]
        } else {
            let candidates = self.queued(&State::Candidate.into())?;
            for agent in candidates.iter().filter_map(|item| item.proposer.as_ref()) {
                if !rates.contains_key(agent) {
                    rates.insert(agent.clone(), self.vault.read(|tx| approval_rate(tx, agent))?);
                }
            }
            let (plain, mut risks): (_, Vec<_>) =
                candidates.into_iter().partition(|item| item.record.risks.is_empty());
            risks.sort_by_key(|item| (item.proposer.is_none(), item.record.risks.first().copied()));
            let (mut groups, imports) =
                ordered_groups(plain, request.grouping.unwrap_or_default(), &rates);
            groups.insert(0, whole(GroupKind::Risk, risks));
            groups.push(whole(GroupKind::Conflict, self.queued(&State::Conflict.into())?));
            let (left, stale) = self.stale_by_file()?;
            groups.push(whole(GroupKind::Stale, stale));
            groups.into_iter().chain(imports).chain(left).collect()
        };

        self.vault.read(|tx| {
            let (mut groups, mut room) = (Vec::new(), request.limit.unwrap_or(u32::MAX) as usize);
            for (heading, queued) in ordered.iter().filter(|(_, queued)| !queued.is_empty()) {
                // A file is shown as one item, which its first stands for.
                let least = usize::from(heading.is_a_file());
                let items = queued
                    .iter()
                    .take(room.max(least))
                    .filter_map(|item| item.waiting(tx).transpose());
                let items = items.collect::<Result<_>>()?;
                room = room.saturating_sub(queued.len());
                groups.push(Group {
                    heading: heading.clone(),
                    total: queued.len() as u32,
                    is_one_item: heading.is_a_file() && queued.len() > 1,
                    is_selectable: heading.kind != GroupKind::Conflict,
                    items,
                });
            }
            Ok(Queue { groups, approval_rates: rates.clone() })
        })
    }

    /// A number that grows with each write, by any process. Asking costs far less than a queue.
    pub fn last_change(&mut self) -> Result<i64> {
        self.vault.replica().last_change()
    }

    /// The facts whose lines have left, by their file, and the other stale ones. One whose line was
    /// changed is in neither, as it is shown with the Candidate that would replace it.
    fn stale_by_file(&mut self) -> Result<(Groups, Vec<Queued>)> {
        let replaced = self.vault.read(|tx| tx.stale_lines_replaced())?;
        let (mut left, mut others) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
        for item in self.queued(&State::Stale.into())? {
            if item.record.stale_reason != Some(StaleReason::LineGone) {
                others.push(item);
            } else if !replaced.contains(&item.record.memory_id) {
                let heading = Heading { kind: GroupKind::Left, ..item.heading(Grouping::Origin) };
                left.entry(heading).or_default().push(item);
            }
        }
        Ok((
            left.into_iter().map(|(heading, items)| (heading, in_file_order(items))).collect(),
            others,
        ))
    }

    /// What a listing holds, with one item for all the memories of a conflict.
    pub(super) fn queued(&mut self, listing: &Listing) -> Result<Vec<Queued>> {
        let pager = self.pager(listing)?;
        self.vault.read(|tx| {
            let mut covered = BTreeSet::new();
            let page = pager.page(tx, |memory, record| {
                if !covered.insert(record.memory_id) {
                    return Ok(None);
                }
                covered.extend(&memory.verdict.rivals);
                covered.extend(tx.repeats_of(memory)?.iter().map(|repeat| repeat.heads.id()));
                let proposer = proposer(tx, memory, &record)?;
                let is_told = |it: &Memory| speaker_of(it) == Some(Speaker::Owner);
                let times_told =
                    tx.episodes_behind(memory)?.into_iter().filter(is_told).count() as u32;
                Ok(Some(Queued {
                    times_told,
                    record,
                    proposer,
                    created_at: memory.heads.principal().created_at,
                }))
            });
            Ok(page?.items)
        })
    }
}

impl Transaction<'_> {
    /// The stale facts whose changed line waits in Review.
    pub(super) fn stale_lines_replaced(&self) -> Result<BTreeSet<MemoryId>> {
        let mut replaced = self.index().replaced_by_waiting_lines()?;
        replaced.retain(|id| {
            self.memory(*id).is_ok_and(|old| {
                let record = self.record(&old);
                old.verdict.shown_as.is_none()
                    && record.state() == State::Stale
                    && record.stale_reason == Some(StaleReason::LineGone)
            })
        });
        Ok(replaced)
    }
}

/// The history says what was imported. A source is only a claim, which agents make too.
fn proposer(tx: &Transaction, memory: &Memory, record: &Record) -> Result<Option<String>> {
    if record.state() != State::Candidate {
        return Ok(None);
    }
    let first = tx.revisions(memory)?.pop();
    Ok(first.filter(|first| first.action != Action::Imported).map(|first| first.author))
}

/// An agent starts at one in two, so that a single decision does not settle its place.
fn approval_rate(tx: &Transaction, agent: &str) -> Result<f64> {
    let record = tx.track_record(&AgentId::new(agent))?;
    Ok(f64::from(record.approved + 1) / f64::from(record.approved + record.rejected + 2))
}

type Groups = Vec<(Heading, Vec<Queued>)>;

/// The groups that hold a proposal, and those that hold only imports. `candidates` are newest first.
fn ordered_groups(
    candidates: Vec<Queued>,
    grouping: Grouping,
    rates: &BTreeMap<String, f64>,
) -> (Groups, Groups) {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for candidate in candidates {
        groups.entry(candidate.heading(grouping)).or_default().push(candidate);
    }
    let best_rate = |items: &[Queued]| {
        let rates = items.iter().filter_map(|item| rates.get(item.proposer.as_ref()?));
        rates.copied().reduce(f64::max)
    };
    let (mut proposals, mut imports) = (Vec::new(), Vec::new());
    for (heading, mut items) in groups {
        if let Some(rate) = best_rate(&items) {
            items.sort_by_key(|item| std::cmp::Reverse(item.rank()));
            proposals.push((rate, (heading, items)));
        } else {
            imports.push((heading, in_file_order(items)));
        }
    }
    proposals.sort_by(|(one, _), (other, _)| other.total_cmp(one));
    imports.sort_by_cached_key(|(_, items)| {
        std::cmp::Reverse(items.iter().map(|item| item.created_at).max())
    });
    (proposals.into_iter().map(|(_, group)| group).collect(), imports)
}

fn in_file_order(mut items: Vec<Queued>) -> Vec<Queued> {
    items.reverse();
    let line = |item: &Queued| item.cited().map(|(_, line)| line);
    // A line that repeats means several files, which sorting would shuffle together.
    if items.iter().map(line).collect::<BTreeSet<_>>().len() == items.len() {
        items.sort_by_cached_key(line);
    }
    items
}

impl Queued {
    /// Lessons lead, the most often told first. Other proposals follow, the newest first.
    fn rank(&self) -> impl Ord + use<> {
        let confidence = self.record.confidence.filter(|_| !self.record.episodes.is_empty());
        let percent = confidence.map(|share| (share * 100.0) as u32);
        (self.proposer.is_some(), self.times_told, percent, self.created_at)
    }

    /// The file and line that its source names.
    fn cited(&self) -> Option<(&str, usize)> {
        let source = Reference::of(self.record.source_provenance.source_ref.as_ref()?);
        Some((source.path, source.lines?.start))
    }

    fn heading(&self, grouping: Grouping) -> Heading {
        let Record { scope, source_provenance: source, .. } = &self.record;
        let project = scope.project().cloned().map(|project_id| Scope::Project { project_id });
        let cited = || self.cited().map(|(file, _)| file.to_owned());
        let file = self.record.said_in.first().cloned().or_else(cited);
        let (kind, origin, scope) = match (grouping, &self.proposer) {
            (Grouping::Scope, _) => (GroupKind::Scope, None, Some(scope.clone())),
            (Grouping::Source, _) => {
                (GroupKind::Source, file.or(source.source_ref.clone()), project)
            }
            (Grouping::Origin, Some(agent)) => (GroupKind::Agent, Some(agent.clone()), None),
            (Grouping::Origin, None) => (GroupKind::Import, file, project),
        };
        Heading { kind, origin, scope }
    }

    /// Nothing, if it was forgotten after it was listed.
    fn waiting(&self, tx: &Transaction) -> Result<Option<Waiting>> {
        let Some(memory) = tx.index().memory(self.record.memory_id)? else { return Ok(None) };
        let record = self.record.clone();
        let (heads, would_replace) = match record.state() {
            State::Conflict => (versions(tx, &memory)?, Vec::new()),
            State::Candidate => (Vec::new(), would_replace(tx, &memory)?),
            State::Current | State::Stale | State::History => Default::default(),
        };
        let (offers, proposer) = (record.offers(), self.proposer.clone());
        let proposed_in = proposed_in(tx, &memory)?;
        let updates = tx.probable_update(&memory)?;
        let repeats = tx.repeats_of(&memory)?.iter().map(|repeat| tx.record(repeat)).collect();
        Ok(Some(Waiting {
            record,
            offers,
            proposer,
            proposed_in,
            heads,
            would_replace,
            updates,
            repeats,
            times_told: self.times_told,
        }))
    }
}
