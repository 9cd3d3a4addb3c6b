//! The state of memories that bear on each other: twins, replacements and rivals.
//!
//! It depends on the set of documents alone, never on their order of arrival or on a clock.

use std::collections::{BTreeMap, BTreeSet};

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::unionfind::UnionFind;
use serde::{Deserialize, Serialize};

use crate::{
    Freshness, Heads, Link, MemoryId, Millis, Projects, Revision, SourceLine, Standing, Tie,
    Verification, Watch,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    pub standing: Standing,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub verification: Option<Verification>,
    pub freshness: Freshness,
    /// Whether it or any twin is private.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub private: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub watch: Option<Watch>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ties: Vec<Tie>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lines: Vec<SourceLine>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replaced_by: Option<MemoryId>,
    /// The twin that is shown in this memory's place: a verified one, if any is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shown_as: Option<MemoryId>,
    /// The other documents of the same fact.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub twins: Vec<MemoryId>,
    /// Other live memories that cannot be true together with this one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rivals: Vec<MemoryId>,
    /// Whether this memory's own heads say different things.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub diverged: bool,
}

impl Verdict {
    pub fn in_conflict(&self) -> bool {
        self.diverged || !self.rivals.is_empty()
    }

    /// Whether it is history: it has ended, and is in no conflict of its own.
    pub fn is_closed(&self) -> bool {
        self.standing.has_ended() && !self.diverged
    }

    /// Whether files have a say in whether it is Current.
    pub fn rests_on_files(&self) -> bool {
        self.watch.is_some() || !self.lines.is_empty() || self.ties.iter().any(|tie| !tie.cut)
    }

    /// Whether it came from a teammate's line of a block, and so is theirs to write and to take out.
    pub fn is_from_a_teammate(&self) -> bool {
        self.lines.first().is_some_and(|line| line.in_block)
    }

    pub fn expiry(&self) -> Option<Millis> {
        self.verification.as_ref()?.expiry(&self.freshness)
    }
}

/// A verdict for each of `memories`, which must hold all that they reach through [`Link`]s.
pub fn judge(memories: &[Heads], projects: &Projects) -> Vec<Verdict> {
    let replacements = replacements(memories);
    let mut facts = gather_twins(memories, &replacements, projects);
    let lineage = Lineage::new(&facts, &replacements);
    for at in lineage.deadlocked(&facts) {
        let own = facts[at].heads().map(|head| head.standing).max();
        facts[at].verdict.standing = own.filter(|own| own.is_live()).unwrap_or(Standing::Verified);
        facts[at].verdict.replaced_by = None;
    }
    let rivals = rivals(&facts, &lineage, projects);

    let mut verdicts = BTreeMap::new();
    for (fact, rivals) in facts.iter().zip(rivals) {
        for id in fact.ids() {
            let twins = fact.ids().filter(|twin| *twin != id).collect();
            let (shown_as, rivals) =
                (fact.ids().next().filter(|first| *first != id), rivals.clone());
            verdicts.insert(id, Verdict { shown_as, twins, rivals, ..fact.verdict.clone() });
        }
    }
    memories.iter().filter_map(|memory| verdicts.remove(&memory.id())).collect()
}

/// A label for each of `memories`, equal for those that descend from a common one.
pub(crate) fn families(memories: &[Heads], projects: &Projects) -> BTreeMap<MemoryId, usize> {
    let replacements = replacements(memories);
    let facts = gather_twins(memories, &replacements, projects);
    let labels = Lineage::new(&facts, &replacements).families();
    facts
        .iter()
        .zip(labels)
        .flat_map(|(fact, label)| fact.ids().map(move |id| (id, label)))
        .collect()
}

/// For each replaced memory, what replaced it. Either document's mark is enough.
type Replacements = BTreeMap<MemoryId, BTreeSet<MemoryId>>;

fn replacements(memories: &[Heads]) -> Replacements {
    let mut found = Replacements::new();
    for memory in memories {
        for head in memory.iter() {
            if let (Some(old), Some(_)) = (head.supersedes, &head.verification) {
                found.entry(old).or_default().insert(memory.id());
            }
            if let Some(new) = head.replaced_by {
                found.entry(memory.id()).or_default().insert(new);
            }
        }
    }
    found
}

/// One fact as the owner sees it: a memory and its twins, merged.
struct Fact<'a> {
    members: Vec<&'a Heads>,
    verdict: Verdict,
}

impl<'a> Fact<'a> {
    fn merge(mut members: Vec<&'a Heads>, replacements: &Replacements, diverged: bool) -> Self {
        let is_unverified = |member: &Heads| member.iter().all(|head| head.verification.is_none());
        members.sort_by_key(|member| (is_unverified(member), member.id()));
        let heads = || members.iter().flat_map(|member| member.iter());
        let first = members[0].principal();
        let cautious = heads().max_by_key(|head| (head.standing, head.id)).unwrap_or(first);
        let shortest = heads().min_by_key(|head| head.shelf_life()).unwrap_or(first);
        // Neither a time nor a file is the shorter, so where both were set, both hold.
        let watchers = heads().filter(|head| head.watch.is_some() && head.verification.is_some());
        let watcher = watchers.min_by_key(|head| head.shelf_life());
        let replaced_by =
            members.iter().filter_map(|member| replacements.get(&member.id())?.first()).min();
        let floor = if replaced_by.is_some() { Standing::Superseded } else { Standing::Candidate };
        let verdict = Verdict {
            standing: cautious.standing.max(floor),
            verification: shortest.verification.clone(),
            freshness: shortest.content.freshness.clone(),
            private: members.iter().any(|member| member.is_private()),
            watch: Watch::merged(watcher.unwrap_or(shortest), heads()),
            ties: Tie::merged(heads()),
            lines: SourceLine::merged(heads()),
            reason: cautious.reason.clone(),
            replaced_by: replaced_by.copied(),
            shown_as: None,
            twins: Vec::new(),
            rivals: Vec::new(),
            diverged: diverged && replaced_by.is_none(),
        };
        Self { members, verdict }
    }

    fn ids(&self) -> impl Iterator<Item = MemoryId> {
        self.members.iter().map(|member| member.id())
    }

    fn heads(&self) -> impl Iterator<Item = &'a Revision> {
        self.members.iter().flat_map(|member| member.iter())
    }

    fn is_live(&self) -> bool {
        self.verdict.standing.is_live()
            || self.verdict.diverged && self.heads().any(|head| head.standing.is_live())
    }
}

fn gather_twins<'a>(
    memories: &'a [Heads],
    replacements: &Replacements,
    projects: &Projects,
) -> Vec<Fact<'a>> {
    let mut facts = Vec::new();
    let mut generations: BTreeMap<_, Vec<&Heads>> = BTreeMap::new();
    for memory in memories {
        let Revision { content, generation, corrects_case, .. } = memory.principal();
        if memory.diverge(projects) {
            facts.push(Fact::merge(vec![memory], replacements, true));
        } else {
            let words = (Link::words(content, projects), corrects_case.then_some(&content.fact));
            generations.entry((words, *generation)).or_default().push(memory);
        }
    }
    // An ended generation stands apart, so that its words can be written again. The open ones,
    // which a concurrent restore can leave, are one fact.
    let mut open: BTreeMap<_, Vec<&Heads>> = BTreeMap::new();
    for ((words, _), members) in generations {
        let fact = Fact::merge(members, replacements, false);
        if fact.verdict.standing.has_ended() {
            facts.push(fact);
        } else {
            open.entry(words).or_default().extend(fact.members);
        }
    }
    facts.extend(open.into_values().map(|members| Fact::merge(members, replacements, false)));
    facts
}

/// Edges from each fact to its replacements. Node `n` is fact `n`; the nodes after those are
/// memories that were forgotten or have not arrived.
struct Lineage(DiGraph<(), ()>);

impl Lineage {
    fn new(facts: &[Fact], replacements: &Replacements) -> Self {
        let mut graph = DiGraph::new();
        let mut nodes = BTreeMap::new();
        for fact in facts {
            let node = graph.add_node(());
            nodes.extend(fact.ids().map(|id| (id, node)));
        }
        for (old, successors) in replacements {
            for new in successors {
                let [from, to] =
                    [old, new].map(|id| *nodes.entry(*id).or_insert_with(|| graph.add_node(())));
                graph.add_edge(from, to, ());
            }
        }
        Self(graph)
    }

    /// Facts replaced only by each other, as when two devices settle one conflict in opposite
    /// ways. Those not retired stand again, or the fact would vanish without a word.
    fn deadlocked(&self, facts: &[Fact]) -> Vec<usize> {
        let is_superseded = |node: &NodeIndex| {
            facts.get(node.index()).is_some_and(|Fact { verdict, .. }| {
                verdict.standing == Standing::Superseded && verdict.verification.is_some()
            })
        };
        let is_closed = |cycle: &[NodeIndex]| {
            let cycle = BTreeSet::from_iter(cycle.iter().copied());
            cycle.iter().flat_map(|node| self.0.neighbors(*node)).all(|next| cycle.contains(&next))
        };
        kosaraju_scc(&self.0)
            .into_iter()
            .filter(|cycle| cycle.len() > 1 && is_closed(cycle))
            .flatten()
            .filter(is_superseded)
            .map(NodeIndex::index)
            .collect()
    }

    /// A label for each node, equal for those that descend from a common memory.
    fn families(&self) -> Vec<usize> {
        let mut families = UnionFind::new(self.0.node_count());
        for edge in self.0.raw_edges() {
            families.union(edge.source().index(), edge.target().index());
        }
        families.into_labeling()
    }
}

/// What only one live fact may hold.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Seat {
    Family(usize),
    Subject(Link),
}

fn rivals(facts: &[Fact], lineage: &Lineage, projects: &Projects) -> Vec<Vec<MemoryId>> {
    let families = lineage.families();
    let mut seats: BTreeMap<Seat, BTreeSet<usize>> = BTreeMap::new();
    for (at, fact) in facts.iter().enumerate().filter(|(_, fact)| fact.is_live()) {
        let verified = fact.heads().filter(|head| head.verification.is_some());
        let subjects = verified.filter_map(|head| Link::subject(&head.content, projects));
        for seat in subjects.map(Seat::Subject).chain([Seat::Family(families[at])]) {
            seats.entry(seat).or_default().insert(at);
        }
    }
    let mut rivals = vec![BTreeSet::new(); facts.len()];
    for holders in seats.values() {
        for &holder in holders {
            let others = holders.iter().filter(|other| **other != holder);
            rivals[holder].extend(others.map(|other| facts[*other].members[0].id()));
        }
    }
    rivals.into_iter().map(Vec::from_iter).collect()
}
