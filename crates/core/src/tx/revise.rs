//! Writes new memories and revisions.

use vouchsafe_crdt::{
    Action, Actor, Areas, Content, Link, MemoryDocument, MemoryId, RecordId, Revision, Standing,
};
use vouchsafe_store::Memory;

use super::projection::is_shown;
use super::{Transaction, random, saved};
use crate::Result;
use crate::memory::short_id::namesakes;
use crate::memory::triggers::checked_cues;
use crate::memory::{Draft, Operation};

impl Transaction<'_> {
    /// The first revision of a new memory, to adjust and pass to [`Transaction::create`].
    pub fn first_revision(&self, content: Content, author: Actor) -> Result<Revision> {
        let id = RecordId::from_random(random()?);
        Ok(Revision::first(id, content, author, &self.device_name()?, self.now))
    }

    /// The content of a new fact, with the owner's default for its type if `draft` names none.
    pub fn with_usual_shelf_life(&self, draft: &Draft, content: Content) -> Content {
        let usual = self.settings.shelf_lives.get(&content.memory_type);
        match usual.filter(|_| draft.freshness_policy.is_none()) {
            Some(usual) => Content { freshness: usual.clone(), ..content },
            None => content,
        }
    }

    pub fn create(&mut self, mut first: Revision) -> Result<MemoryId> {
        let id = self.new_id()?;
        first.ordinal = self.created;
        self.created += 1;
        self.date_words(&mut first)?;
        self.note_origins(&mut first)?;
        self.write_memory(id, None, first)?;
        Ok(id)
    }

    /// No memory here has its short id. By chance alone, some two of 100,000 would share one.
    fn new_id(&self) -> Result<MemoryId> {
        loop {
            // The ids of one transaction share their first digit. Otherwise each batch of an import
            // would rewrite pages all over the indexes, and take longer as the vault grows.
            let mut bytes: [u8; 16] = random()?;
            bytes[0] = ((self.now as u8) << 4) | (bytes[0] >> 4);
            let id = MemoryId::from_random(bytes);
            let (low, high) = namesakes(id);
            if self.index().ids_between(low, high)?.is_empty() {
                return Ok(id);
            }
        }
    }

    /// Adds a revision to a memory and to each of its twins.
    pub fn revise(
        &mut self,
        memory: &Memory,
        (action, actor): (Action, &Actor),
        change: impl Fn(&mut Revision),
    ) -> Result<()> {
        if memory.heads.principal().content.journal.is_some() && action != Action::Edited {
            return Err(self.record(memory).cannot_be(Operation::TreatAsFact));
        }
        for id in with_twins(memory) {
            let document = self.memory_document(id)?;
            let heads = document.heads();
            let [ours, theirs] = [&memory.heads, &heads].map(|it| &it.principal().content.scope);
            if id != memory.heads.id()
                && self.projects().resolve(ours) != self.projects().resolve(theirs)
            {
                // Their projects were just parted, and it has yet to be filed anew.
                continue;
            }
            let mut next = heads.merged();
            if memory.verdict.verification.is_some()
                && next.verification.is_none()
                && !memory.verdict.diverged
            {
                // Nobody was asked whether this twin should replace anything.
                next.supersedes = None;
            }
            next.watch = memory.verdict.watch.clone().or(next.watch);
            next.ties.clone_from(&memory.verdict.ties);
            next.lines.clone_from(&memory.verdict.lines);
            change(&mut next);
            self.note_quoted_history(memory, &mut next)?;
            self.keep_cues_with_origin(memory, &heads, &mut next)?;
            keep_privacy(&mut next.content, memory.verdict.private, (action, actor));
            if next.standing.is_live() && next.verification.is_none() {
                // A twin that nobody verified: the verified one carries the state for both.
                next.standing = Standing::Candidate;
            }
            if !heads.iter().any(|head| self.same_words(&head.content, &next.content)) {
                next.corrects_case = false;
                self.date_words(&mut next)?;
                self.local().drop_pairs(id)?;
            }
            let next = Revision {
                id: RecordId::from_random(random()?),
                number: heads.next_number(),
                parent: Some(next.id),
                action,
                actor: actor.clone(),
                acted_on: self.device_name()?,
                acted_at: self.now,
                ..next
            };
            self.write_memory(id, Some(document), next)?;
        }
        Ok(())
    }

    /// Gives a fact that has no cues these, which were written in the areas `from`. No agent gets
    /// them, so nothing is verified anew.
    pub fn add_cues(
        &mut self,
        memory: &Memory,
        (cues, from): (&[String], &Areas),
        actor: &Actor,
    ) -> Result<()> {
        let is_open = !memory.verdict.in_conflict() && !memory.verdict.standing.has_ended();
        if cues.is_empty() || !is_open || !memory.heads.merged().content.cues.is_empty() {
            return Ok(());
        }
        let cues = checked_cues(cues)?;
        let Some(cued_in) = self.origin_of_cues(memory, from)? else { return Ok(()) };
        self.revise(memory, (Action::Edited, actor), |next| {
            (next.content.cues, next.cued_in) = (cues.clone(), cued_in.clone());
        })
    }

    /// Writes a revision. If it is a verified one, it supersedes what it displaces, in both
    /// documents: the old fact then stays superseded whichever of them a device has.
    fn write_memory(
        &mut self,
        id: MemoryId,
        document: Option<MemoryDocument>,
        mut revision: Revision,
    ) -> Result<()> {
        self.keep_project_id(&mut revision, document.as_ref())?;
        let supersedes = revision.action.supersedes();
        let is_verified_now = (supersedes || revision.action == Action::Resolved)
            && revision.verification.as_ref().is_some_and(|checked| checked.at == self.now);
        self.settle_lines(id, &mut revision, is_verified_now)?;
        self.take_fingerprint(id, &mut revision, is_verified_now)?;
        self.tie(id, &mut revision, is_verified_now)?;
        let displaced = match supersedes && revision.standing.is_live() {
            true => self.displaced_by(id, &revision)?,
            false => Vec::new(),
        };
        revision.supersedes = revision.supersedes.or(displaced.first().map(|old| old.heads.id()));
        let (actor, collection) = (revision.actor.clone(), revision.content.collection());
        if let Some(trail) = &mut self.trail {
            trail.entry(id).or_insert_with(|| document.as_ref().map(MemoryDocument::heads));
        }

        let mut document = match document {
            Some(mut document) => document.append(revision).map(|()| document),
            None => MemoryDocument::create(id, revision),
        }?;
        let before = self.copy_before_change(id)?;
        self.place_new_projects(document.heads().principal(), &document.areas())?;
        self.put_memory(&saved(id, collection, document.document())?, &document)?;
        self.withdraw_copies(id, before)?;
        displaced.iter().try_for_each(|old| self.supersede(old, id, &actor))
    }

    /// Records which earlier memories and tombstones of the same words this revision comes after.
    fn date_words(&self, revision: &mut Revision) -> Result<()> {
        let generation = |memory: &Memory| {
            let ended = u32::from(memory.verdict.standing.has_ended());
            memory.heads.principal().generation.saturating_add(ended)
        };
        let same = self.latest_holders_of(&revision.content)?;
        // A correction of case follows words that have yet to end.
        let latest = same.iter().map(generation).max();
        revision.generation =
            latest.map_or(0, |it| it.saturating_add(revision.corrects_case.into()));
        revision.revives = self.tombstones_of(&revision.content)?;
        revision.worded_on = self.device_id()?;
        Ok(())
    }

    pub fn same_words(&self, one: &Content, other: &Content) -> bool {
        Link::words(one, self.projects()) == Link::words(other, self.projects())
    }

    /// Every memory that says these words in this scope, twins and ended ones too.
    pub fn holders_of(&self, content: &Content) -> Result<Vec<Memory>> {
        let mut linked = self.index().linked(Link::words(content, self.projects()))?;
        linked.retain(|memory| memory.heads.iter().any(|h| self.same_words(&h.content, content)));
        Ok(linked)
    }

    /// The open ones of those, and the last to have ended. Words may have come and gone very often.
    fn latest_holders_of(&self, content: &Content) -> Result<Vec<Memory>> {
        let words = Link::words(content, self.projects());
        let mut linked = self.index().linked_open(words, None)?;
        linked.extend(self.index().linked_closed_until(words, |memory| {
            let said = &memory.heads.principal().content;
            is_shown(memory) && said.fact == content.fact && self.same_words(said, content)
        })?);
        linked.retain(|memory| memory.heads.iter().any(|h| self.same_words(&h.content, content)));
        Ok(linked)
    }

    /// The memory that says these words in this scope: the open one, else the last that ended.
    pub fn latest_with_words(&self, content: &Content) -> Result<Option<Memory>> {
        let order = |memory: &Memory| {
            let is_open = memory.verdict.diverged || !memory.verdict.standing.has_ended();
            let head = memory.heads.principal();
            (is_open, head.content.fact == content.fact, head.generation)
        };
        Ok(self.latest_holders_of(content)?.into_iter().filter(is_shown).max_by_key(order))
    }

    /// Whether any memory ever said these words in this scope.
    pub fn has_held(&self, content: &Content) -> Result<bool> {
        let words = Link::words(content, self.projects());
        if !self.index().is_linked(words)? {
            return Ok(false);
        }
        // Links also lead to projects that were merged with this one, or were about to be.
        let scope = self.projects().resolve(&content.scope);
        let is_here = |said: &Revision| self.projects().resolve(&said.content.scope) == scope;
        let mut linked = self.index().linked_open(words, None)?;
        linked.extend(self.index().linked_closed_until(words, |it| it.heads.iter().any(is_here))?);
        for Memory { heads, .. } in linked {
            if heads.iter().any(is_here)
                || self.memory_document(heads.id())?.revisions().into_iter().any(is_here)
            {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// A revision keeps `private` as it was, whatever its source and type become. It may set it, but
/// only the owner's edit clears it, or their undoing of the decision that set it.
fn keep_privacy(next: &mut Content, was_private: bool, step: (Action, &Actor)) {
    match (step, next.private) {
        ((Action::Restored, Actor::Owner), _) | ((Action::Edited, Actor::Owner), Some(_)) => {}
        _ if was_private => next.private = Some(true),
        (_, None) => next.set_private(false),
        (_, Some(_)) => {}
    }
}

/// What a memory says, with what it shares with its twins.
pub(crate) fn present_content(memory: &Memory) -> Content {
    let content = memory.heads.merged().content;
    let private = if memory.verdict.private { Some(true) } else { content.private };
    Content { freshness: memory.verdict.freshness.clone(), private, ..content }
}

pub(crate) fn with_twins(memory: &Memory) -> Vec<MemoryId> {
    [memory.heads.id()].into_iter().chain(memory.verdict.twins.iter().copied()).collect()
}
