//! Keeps a memory's document short, however long its history.
//!
//! Automerge never forgets, so a long document is begun again under the same id, with its heads, its
//! newest revisions and the milestones among the rest. Each revision that is let go leaves a mark.
//! By the marks, a copy from before is told from one that was changed meanwhile.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use data_encoding::HEXLOWER;

use super::{AREA, HEAD, MemoryDocument, REVISION, had_private_source, weight};
use crate::document::BASE;
use crate::{
    Action, Actor, Areas, Content, Document, DocumentError, MemoryId, Provenance, RecordId,
    Revision, Standing,
};

/// The marks, as `MARK:NUMBER` with spaces between.
const DROPPED: &str = "dropped";
const LONG_REVISIONS: usize = 128;
const LONG_WEIGHT: usize = 512 << 10;
const KEPT_NEWEST: usize = 32;
const KEPT_MILESTONES: usize = 48;
/// For the newest, and as much again for the milestones.
const KEPT_WEIGHT: usize = 128 << 10;
/// A head that is older than these counts as concurrent, which can overrule nothing less cautious.
const KEPT_MARKS: usize = 8192;

impl MemoryDocument {
    /// What two copies of the memory `id` come to. It is the same whichever of them is `ours`.
    pub fn merge_copies(
        id: MemoryId,
        mut ours: Document,
        mut theirs: Document,
    ) -> Result<Document, DocumentError> {
        let rewritten = || Err(DocumentError::malformed("it rewrites history"));
        if ours.base()? == theirs.base()? || ours.is_newer()? || theirs.is_newer()? {
            let mut both = ours.merged(&mut theirs)?;
            if both.digest() == ours.digest() || both.is_newer()? {
                return Ok(both);
            }
            let mut both = Self::read(id, both)?;
            if Self::read(id, ours).is_ok_and(|ours| !both.extends(&ours)) {
                return rewritten();
            }
            if both.document.digest() != theirs.digest() {
                both.roll_over_if_long()?;
            }
            return Ok(both.document);
        }

        let theirs = Self::read(id, theirs)?;
        let Ok(ours) = Self::read(id, ours) else { return Ok(theirs.document) };
        let differs = |it: &Revision| theirs.revisions.get(&it.id).is_some_and(|same| same != it);
        if ours.revisions.values().any(differs) {
            return rewritten();
        }
        let (here, there) = (State::of(&ours)?, State::of(&theirs)?);
        match (here.covers(&there), there.covers(&here)) {
            (false, false) => here.joined(there).into_document(),
            (true, true) if theirs.document.base()? > ours.document.base()? => Ok(theirs.document),
            (true, _) => Ok(ours.document),
            (false, true) => Ok(theirs.document),
        }
    }

    /// Begins the document again. A write does so by itself once the history is long.
    pub fn roll_over(&mut self) -> Result<(), DocumentError> {
        *self = Self::read(self.id, State::of(self)?.into_document()?)?;
        Ok(())
    }

    pub(super) fn roll_over_if_long(&mut self) -> Result<(), DocumentError> {
        match self.revisions.len() > LONG_REVISIONS || self.weight > LONG_WEIGHT {
            true => self.roll_over(),
            false => Ok(()),
        }
    }
}

/// What a copy says, apart from how Automerge came by it.
#[derive(Default)]
struct State<'a> {
    /// Each with its text as it was written.
    revisions: BTreeMap<RecordId, (&'a Revision, String)>,
    heads: BTreeMap<RecordId, &'a Revision>,
    /// For each mark, the highest number of a revision that left it.
    dropped: BTreeMap<String, u32>,
    areas: Areas,
    /// The other keys and their values, a later version's among them.
    rest: BTreeSet<(String, String)>,
}

impl<'a> State<'a> {
    fn of(memory: &'a MemoryDocument) -> Result<Self, DocumentError> {
        let heads = memory.heads.iter().map(|head| (head.id, head)).collect();
        let mut state = Self { heads, areas: memory.lasting_areas(), ..Self::default() };
        for (key, values) in memory.document.entries()? {
            if let Some(id) = key.strip_prefix(REVISION) {
                let revision = id.parse().ok().and_then(|id| memory.revisions.get(&id));
                let written = revision.zip(values.into_iter().next());
                state.revisions.extend(written.map(|it| (it.0.id, it)));
            } else if key == DROPPED {
                let marks = values.iter().flat_map(|it| it.split(' '));
                for (mark, number) in marks.filter_map(|it| it.split_once(':')) {
                    if mark.len() == 2 * MARK_BYTES {
                        state.note(mark.to_owned(), number.parse().unwrap_or(0));
                    }
                }
            } else if key != HEAD && key != BASE && !key.starts_with(AREA) {
                state.rest.extend(values.into_iter().map(|value| (key.clone(), value)));
            }
        }
        Ok(state)
    }

    fn note(&mut self, mark: String, number: u32) {
        let highest = self.dropped.entry(mark).or_default();
        *highest = number.max(*highest);
    }

    fn has_seen(&self, revision: &Revision) -> bool {
        self.revisions.contains_key(&revision.id)
            || self.dropped.get(&mark(revision)).is_some_and(|highest| *highest >= revision.number)
    }

    fn has_overruled(&self, head: &Revision) -> bool {
        !self.heads.contains_key(&head.id) && self.has_seen(head)
    }

    /// Whether `other` has nothing to add.
    fn covers(&self, other: &Self) -> bool {
        other.heads.values().all(|head| self.has_seen(head))
            && other.areas.is_subset(&self.areas)
            && other.rest.is_subset(&self.rest)
    }

    fn joined(mut self, other: Self) -> Self {
        let ours = self.heads.values().filter(|head| !other.has_overruled(head));
        let theirs = other.heads.values().filter(|head| !self.has_overruled(head));
        self.heads = ours.chain(theirs).map(|head| (head.id, *head)).collect();
        self.revisions.extend(other.revisions);
        other.dropped.into_iter().for_each(|(mark, number)| self.note(mark, number));
        self.areas.extend(other.areas);
        self.rest.extend(other.rest);
        self
    }

    fn into_document(mut self) -> Result<Document, DocumentError> {
        let (kept, mut entries) = (self.worth_keeping(), BTreeMap::<_, Vec<_>>::new());
        for (id, (revision, json)) in std::mem::take(&mut self.revisions) {
            match kept.contains(&id) {
                true => entries.entry(format!("{REVISION}{id}")).or_default().push(json),
                false => self.note(mark(revision), revision.number),
            }
        }
        let mut marks = Vec::from_iter(self.dropped);
        marks.sort_by_key(|(_, number)| Reverse(*number));
        let marks = marks.iter().take(KEPT_MARKS).map(|(mark, number)| format!("{mark}:{number}"));
        entries.insert(DROPPED.into(), vec![Vec::from_iter(marks).join(" ")]);
        entries.insert(HEAD.into(), self.heads.keys().map(RecordId::to_string).collect());
        let areas = self.areas.iter().map(|area| (format!("{AREA}{}", area.0), true.to_string()));
        for (key, value) in areas.chain(self.rest) {
            entries.entry(key).or_default().push(value);
        }
        Document::rolled_over(&Vec::from_iter(entries))
    }

    fn worth_keeping(&self) -> BTreeSet<RecordId> {
        let mut all = Vec::from_iter(self.revisions.values().map(|(revision, _)| *revision));
        all.sort_by_key(|revision| revision.number);
        // The memory's origin, areas and privacy rest on these, and what restoring it gives.
        let firsts: [fn(&Revision) -> bool; 5] = [
            |_| true,
            |it| it.verification.is_some(),
            Revision::is_of_history,
            Revision::is_of_personal_journal,
            had_private_source,
        ];
        let firsts = firsts.into_iter().filter_map(|is_it| all.iter().find(|it| is_it(it)));
        let last_open = all.iter().rfind(|it| !it.standing.has_ended());
        let mut kept = BTreeSet::from_iter(firsts.chain(last_open).map(|it| it.id));
        kept.extend(self.heads.keys());
        kept.extend(self.first_few(all.iter().rev().copied(), KEPT_NEWEST));

        // A milestone is the first to say something, or the first step of its kind on those words.
        let (mut said, mut taken, mut wordings, mut steps) =
            (BTreeSet::new(), BTreeSet::new(), Vec::new(), Vec::new());
        for revision in all {
            let Content { fact, scope, memory_type, subject, topic, tags, .. } = &revision.content;
            let words = (fact, scope.key(), *memory_type, subject, topic, tags);
            let by_owner = revision.actor == Actor::Owner;
            if taken.insert((words.clone(), revision.standing, revision.action, by_owner)) {
                if said.insert(words) { &mut wordings } else { &mut steps }.push(revision);
            }
        }
        let milestones = wordings.into_iter().rev().chain(steps.into_iter().rev());
        let milestones =
            self.first_few(milestones.filter(|it| !kept.contains(&it.id)), KEPT_MILESTONES);
        kept.extend(milestones);
        kept
    }

    fn first_few(
        &self,
        revisions: impl Iterator<Item = &'a Revision>,
        most: usize,
    ) -> Vec<RecordId> {
        let mut total = 0;
        let fits = |revision: &&Revision| {
            total += weight(revision, &self.revisions[&revision.id].1);
            total <= KEPT_WEIGHT
        };
        revisions.take(most).take_while(fits).map(|revision| revision.id).collect()
    }
}

const MARK_BYTES: usize = 8;

/// Each revision has a mark of its own, but all confirmations of the same thing share one. So they
/// take no room, and a concurrent one gives way to those with higher numbers.
fn mark(revision: &Revision) -> String {
    let mut hasher = blake3::Hasher::new();
    if (revision.action, revision.standing) == (Action::Confirmed, Standing::Verified) {
        let mut confirmed = Revision {
            id: RecordId::from_bytes([0; 16]),
            number: 0,
            parent: None,
            verification: None,
            watch: None,
            actor: Actor::Owner,
            acted_on: String::new(),
            acted_at: 0,
            ..revision.clone()
        };
        confirmed.content.private = Some(revision.content.is_private());
        (confirmed.content.provenance, confirmed.content.confidence) =
            (Provenance::default(), None);
        confirmed.ties.iter_mut().for_each(|tie| tie.marks.clear());
        let mut json = serde_json::to_value(confirmed).unwrap_or_default();
        json.sort_all_objects();
        hasher.update(json.to_string().as_bytes());
    } else {
        hasher.update(revision.id.as_bytes());
    }
    HEXLOWER.encode(&hasher.finalize().as_bytes()[..MARK_BYTES])
}
