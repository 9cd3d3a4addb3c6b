//! What a new or changed bullet does to the vault.

use vouchsafe_crdt::{
    Action, Actor, Content, JournalKind, MemoryId, MemoryType, Millis, Provenance, Revision, Scope,
    Standing,
};
use vouchsafe_store::Memory;

use super::super::write::{affirm, change};
use super::mangling::{has_lost_letters, is_only_formatted, unescaped};
use super::{BulletState, Mirrored, Shown, mirror_author};
use crate::agent::agent_id;
use crate::memory::risk::risks_in;
use crate::memory::text::label;
use crate::memory::{Draft, Lifecycle, Operation, State};
use crate::project::project_id;
use crate::refusal::ExportRefusal;
use crate::tx::{Transaction, present_content};
use crate::vault::batches::Batches;
use crate::{Error, Result};

/// Where a bullet's page and headings file it. What is left out stays as it was.
#[derive(Clone, Debug, Default)]
pub struct Filing {
    /// By its `##` heading.
    pub scope: Option<Scope>,
    /// By its page.
    pub memory_type: Option<MemoryType>,
    /// Empty for none.
    pub topic: Option<String>,
    /// On a page of the journal, the kind and time of that page's entries.
    pub journal: Option<(JournalKind, Millis)>,
}

/// A bullet that is new, or not as it was noted.
#[derive(Clone, Debug)]
pub struct BulletEdit {
    /// Its words.
    pub text: String,
    /// The path of its page in the mirror.
    pub page: String,
    /// The memory that the bullet stood for.
    pub of: Option<MemoryId>,
    /// Whether it is marked as private. A file can set that, but not clear it.
    pub is_private: bool,
    /// Where it stands.
    pub filing: Filing,
    /// If it may be left over in an old copy of its page, the edition of that copy.
    pub left_over_from: Option<Millis>,
    /// Whether it applies at once, rather than wait for the owner.
    pub applies: bool,
}

/// What came of a [`BulletEdit`].
#[derive(Clone, Debug)]
pub enum EditOutcome {
    /// The bullet now stands for this memory, which if it waits may stand in another's place.
    Stands {
        /// The memory.
        shown: Box<Shown>,
        /// The fact in whose place it waits.
        corrects: Option<MemoryId>,
    },
    /// It only repeats what the vault has since moved on from.
    Outdated,
    /// It stays in its file, as does a change to the journal while it waits for the owner.
    Refused(Error),
}

impl Mirrored<'_> {
    /// Takes in each edit: at once if it applies, and otherwise as a Candidate.
    pub fn take(&mut self, edits: &[BulletEdit]) -> Result<Vec<EditOutcome>> {
        self.vault.write_each(Batches::of(edits), |tx, edit| match take(tx, edit) {
            Err(error) if !error.is_of_the_vault() => Ok(EditOutcome::Refused(error)),
            outcome => outcome,
        })
    }
}

/// Refuses before it writes anything.
fn take(tx: &mut Transaction, edit: &BulletEdit) -> Result<EditOutcome> {
    let old = match edit.of {
        None => None,
        Some(id) => match tx.index().memory(id)? {
            Some(memory) => Some(memory.verdict.shown_as.map_or(Ok(memory), |id| tx.memory(id))?),
            // Forgetting beats an edit, whose words would mostly be the forgotten ones.
            None => return Ok(EditOutcome::Outdated),
        },
    };
    let is_entry = old.as_ref().map(|old| tx.record(old).journal_kind.is_some());
    if is_entry.is_some_and(|is_entry| is_entry != edit.filing.journal.is_some()) {
        return Err(ExportRefusal::BulletLeftJournal.into());
    }
    let known = old.as_ref().map(|old| old.heads.merged().content);
    let fact = known.as_ref().map(|known| known.fact.as_str());
    let topic = known.as_ref().and_then(|known| known.topic.as_deref());
    let draft = Draft {
        private: edit.is_private.then_some(true),
        memory_type: edit.filing.memory_type,
        topic: edit.filing.topic.as_deref().map(|saved| meant(saved, topic)).transpose()?,
        ..Draft::of(meant(&edit.text, fact)?)
    };
    let scope = edit.filing.scope.as_ref().map(checked).transpose()?;
    let mut content = match &old {
        None => {
            tx.with_usual_shelf_life(&draft, draft.content(scope.unwrap_or(Scope::GlobalUser))?)
        }
        Some(old) => {
            let mut present = present_content(old);
            present.scope = scope.unwrap_or(present.scope);
            draft.correcting(&present)?
        }
    };
    content.provenance = Provenance {
        source_class: Some("mirror".into()),
        source_ref: Some(edit.page.clone()),
        ..Provenance::default()
    };

    match (edit.filing.journal, old) {
        (Some(entry), old) => take_entry(tx, edit, content, entry, old.as_ref()),
        (None, Some(old)) if tx.same_words(&content, &old.heads.merged().content) => {
            take_same_words(tx, edit, &draft, &old)
        }
        (None, _) if is_left_over(tx, edit, &content)? => Ok(EditOutcome::Outdated),
        (None, old) => take_new_words(tx, content, old, edit.applies),
    }
}

/// The text that was `saved` over the `known` one, without what no person changed.
fn meant(saved: &str, known: Option<&str>) -> Result<String> {
    if known.is_some_and(|known| has_lost_letters(saved, known)) {
        return Err(ExportRefusal::LettersLost.into());
    }
    Ok(known.filter(|known| is_only_formatted(saved, known)).unwrap_or(saved).into())
}

/// A scope that a heading names may be a new one.
fn checked(scope: &Scope) -> Result<Scope> {
    Ok(match scope {
        Scope::ToolEnvironment { agent_id: id } => {
            Scope::ToolEnvironment { agent_id: agent_id(&label("agent's name", id.as_str())?) }
        }
        Scope::Project { project_id: id } => scope.in_project(&project_id(id.as_str())?),
        Scope::Workflow { project_id: id, workflow_id } => {
            label("workflow's name", workflow_id.as_str())?;
            scope.in_project(&project_id(id.as_str())?)
        }
        Scope::GlobalUser | Scope::CrossProjectWorkflow => scope.clone(),
    })
}

/// Whether these words have gone since this copy of the page was written: an editor that saves them
/// once more does not mean to bring them back.
fn is_left_over(tx: &Transaction, edit: &BulletEdit, content: &Content) -> Result<bool> {
    let Some(edition) = edit.left_over_from else { return Ok(false) };
    Ok(match tx.latest_with_words(content)? {
        Some(same) => {
            let head = same.heads.principal();
            // Without an id, nothing tells a bullet that has stood there all along from a new one.
            let since = if edit.of.is_some() { head.created_at } else { head.acted_at };
            tx.record(&same).state() == State::History && since >= edition
        }
        None => {
            let plain = Content { fact: unescaped(&content.fact), ..content.clone() };
            tx.has_held(content)?
                || !tx.tombstones_of(content)?.is_empty()
                || !tx.tombstones_of(&plain)?.is_empty()
        }
    })
}

fn stands(tx: &Transaction, id: MemoryId, corrects: Option<MemoryId>) -> Result<EditOutcome> {
    let shown = Box::new(Shown::from(tx.record_of(id)?));
    Ok(EditOutcome::Stands { corrects: corrects.filter(|_| shown.is_waiting), shown })
}

/// The bullet was moved, respelled, or put back after it was deleted.
fn take_same_words(
    tx: &mut Transaction,
    edit: &BulletEdit,
    draft: &Draft,
    old: &Memory,
) -> Result<EditOutcome> {
    let (id, is_meant, applies) = (old.heads.id(), edit.left_over_from.is_none(), edit.applies);
    if is_meant && was_deleted_here(tx, old)? {
        if !applies && old.verdict.verification.is_some() {
            let waiting = propose(tx, old.heads.merged().content, None)?;
            return stands(tx, waiting, None);
        }
        tx.restore(old)?;
    }
    let old = tx.memory(id)?;
    let record = tx.record(&old);
    if !matches!(record.state(), State::Current | State::Candidate) {
        return Ok(EditOutcome::Outdated);
    }
    let present = old.heads.merged().content;
    let content = draft.applied_to(present.clone())?;
    if is_meant && content != present {
        if is_own_proposal(tx, &old) {
            reword(tx, &old, &content)?;
        } else if applies && record.state() == State::Current {
            change(tx, &old, draft, None, false)?;
        } else if !content.fact.split_whitespace().eq(present.fact.split_whitespace()) {
            return Err(ExportRefusal::CapitalsOnly.into());
        }
    }
    stands(tx, id, tx.mirror().bullet(id)?.and_then(|note| note.corrects))
}

fn take_new_words(
    tx: &mut Transaction,
    content: Content,
    old: Option<Memory>,
    applies: bool,
) -> Result<EditOutcome> {
    let same = tx.latest_with_words(&content)?.map(|same| tx.record(&same));
    let same = same.filter(|same| same.state() != State::History);
    let proposal = old.clone().filter(|old| is_own_proposal(tx, old));
    let old = old.filter(|old| old.verdict.standing != Standing::Candidate);
    let is_undone = old.as_ref().map(|old| was_deleted_here(tx, old)).transpose()? == Some(true);
    // The fact changed elsewhere meanwhile. Neither side may silently win, so the edit waits.
    let is_overtaken = !is_undone
        && old
            .as_ref()
            .is_some_and(|old| !old.verdict.standing.is_live() || old.verdict.in_conflict());
    let applies = applies && !is_overtaken && proposal.is_none() && risks_in(&content).is_empty();
    let replaced = old.map(|old| last_successor(tx, old)).transpose()?.flatten();

    let id = match (same, &proposal) {
        (Some(same), _)
            if same.state() == State::Conflict || same.state() == State::Stale && !applies =>
        {
            return Err(same.cannot_be(Operation::AddAgain));
        }
        (Some(same), _) if !applies || same.state() == State::Current && replaced.is_none() => {
            proposal.iter().try_for_each(|own| tx.end(own, Standing::Retired, None))?;
            same.memory_id
        }
        _ if applies => affirm(tx, &Draft::of(&content.fact), content, replaced.as_ref())?,
        (_, Some(own)) => {
            reword(tx, own, &content)?;
            let corrects = tx.mirror().bullet(own.heads.id())?.and_then(|note| note.corrects);
            return stands(tx, own.heads.id(), corrects);
        }
        (_, None) => propose(tx, content, replaced.as_ref())?,
    };
    let corrects = replaced.map(|old| old.heads.id()).filter(|_| !is_overtaken);
    let supersedes = tx.memory(id)?.heads.merged().supersedes;
    stands(tx, id, corrects.filter(|_| corrects == supersedes))
}

fn take_entry(
    tx: &mut Transaction,
    edit: &BulletEdit,
    content: Content,
    (kind, at): (JournalKind, Millis),
    old: Option<&Memory>,
) -> Result<EditOutcome> {
    if let Some(old) = old {
        let present = &old.heads.principal().content;
        // An old copy may show a summary as it was before its week went on.
        let is_rewritten = edit.left_over_from.is_some() && present.basis.is_some();
        if is_rewritten || content.fact.split_whitespace().eq(present.fact.split_whitespace()) {
            return stands(tx, old.heads.id(), None);
        }
        if present.basis.is_some() {
            return Err(ExportRefusal::SummaryEdited.into());
        }
    } else if tx.is_in_journal(&content, kind, at)? {
        return edit
            .left_over_from
            .map(|_| EditOutcome::Outdated)
            .ok_or(ExportRefusal::EntryKnown.into());
    }
    let id = match old {
        _ if !edit.applies => return Err(ExportRefusal::EntryWaits.into()),
        Some(old) => Some(tx.edit_episode(old, &content.fact)?),
        None => tx.add_to_journal(content, kind, at, Actor::Owner)?,
    };
    id.map_or(Ok(EditOutcome::Outdated), |id| stands(tx, id, None))
}

/// The memory itself while it is open, else what has taken its place, if anything has.
fn last_successor(tx: &Transaction, mut memory: Memory) -> Result<Option<Memory>> {
    let mut met = vec![memory.heads.id()];
    while memory.verdict.standing.has_ended() {
        let next = memory.verdict.replaced_by.filter(|next| !met.contains(next));
        let Some(next) = next.map(|id| tx.index().memory(id)).transpose()?.flatten() else {
            return Ok(None);
        };
        met.push(next.heads.id());
        memory = next;
    }
    Ok(Some(memory))
}

fn was_deleted_here(tx: &Transaction, memory: &Memory) -> Result<bool> {
    let note = tx.mirror().bullet(memory.heads.id())?;
    Ok(note.is_some_and(|note| note.state == BulletState::Deleted)
        && tx.record(memory).lifecycle_state == Lifecycle::Retired
        && memory.verdict.replaced_by.is_none())
}

/// Whether it came from the mirror and still waits, so that the mirror may change or withdraw it.
pub(super) fn is_own_proposal(tx: &Transaction, memory: &Memory) -> bool {
    tx.record(memory).state() == State::Candidate
        && memory.verdict.twins.is_empty()
        && memory.heads.principal().author == mirror_author()
}

fn propose(tx: &mut Transaction, content: Content, replaced: Option<&Memory>) -> Result<MemoryId> {
    let first = tx.first_revision(content, mirror_author())?;
    tx.create(Revision { supersedes: replaced.map(|old| old.heads.id()), ..first })
}

fn reword(tx: &mut Transaction, proposal: &Memory, content: &Content) -> Result<()> {
    tx.revise(proposal, (Action::Edited, &mirror_author()), |revision| {
        revision.content = content.clone()
    })
}
