//! What becomes of each turn: the journal gets it once, and never after it was forgotten.

use std::collections::{BTreeMap, BTreeSet};

use vouchsafe_crdt::{
    Actor, AgentId, Content, HISTORY_IMPORT, JournalEntry, JournalKind, MemoryId, Provenance,
    Revision, Scope, Speaker,
};
use vouchsafe_search::without_packs;
use vouchsafe_store::TurnKey;

use super::{Evidence, PastTurn};
use crate::Result;
use crate::agent::{source_of_conversation, without_facts};
use crate::memory::Draft;
use crate::tx::{Likeness, RecordedTurn, Transaction};

fn key_of(parts: &[&str]) -> TurnKey {
    let mut hasher = blake3::Hasher::new();
    for part in parts {
        hasher.update(part.as_bytes()).update(&[0]);
    }
    let mut key = TurnKey::default();
    hasher.finalize_xof().fill(&mut key);
    key
}

/// A turn that is redacted and fit to store.
pub(super) struct Screened {
    key: TurnKey,
    /// Set for a conversation once a transcript of it has been read.
    transcript: TurnKey,
    evidence: Evidence,
    author: Actor,
    source: String,
    content: Content,
    entry: JournalEntry,
    likeness: Likeness,
}

impl PastTurn {
    fn key(&self) -> TurnKey {
        key_of(&[self.client, &self.id, &self.speaker.to_string(), &self.text])
    }

    /// Nothing, if no word of it is left, or its time is none.
    pub(super) fn screened(&self, scope: Scope) -> Option<Screened> {
        let source = source_of_conversation(self.client, &self.conversation);
        let is_unconfirmed = self.evidence == Evidence::Unconfirmed;
        let draft = Draft::of(without_packs(&self.text)).for_journal();
        let mut content = draft.content(scope).ok()?;
        content.provenance = Provenance {
            source_class: Some(HISTORY_IMPORT.into()),
            source_ref: Some(source.clone()),
            extraction_method: is_unconfirmed.then(|| "unconfirmed format".into()),
            ..Provenance::default()
        };
        let (kind, speaker) = (JournalKind::Episode, Some(self.speaker));
        let author = Actor::Agent(AgentId::new(self.client));
        Revision::is_printable_time(self.at).then(|| Screened {
            key: self.key(),
            transcript: key_of(&[self.client, &self.conversation]),
            evidence: self.evidence,
            likeness: Likeness::new(author.clone(), self.speaker, &content.fact),
            entry: JournalEntry { kind, at: self.at, outcome: None, speaker },
            author,
            source,
            content,
        })
    }
}

/// What one import has met so far.
#[derive(Default)]
pub(super) struct Admission {
    /// What hooks had recorded of each conversation, when its first turn was met.
    recorded: BTreeMap<String, Vec<RecordedTurn>>,
    /// Each episode stands for one turn, though the owner may have said "yes" twice.
    matched: BTreeSet<MemoryId>,
}

enum Fate {
    New,
    Known,
    /// A hook has it, as this episode.
    Recorded(MemoryId),
}

impl Admission {
    fn fate(&mut self, tx: &Transaction, turn: &Screened) -> Result<Fate> {
        let is_logged = turn.evidence == Evidence::PromptLog;
        if has_read(tx, turn.key)?
            || is_logged && has_read(tx, turn.transcript)?
            || tx.has_forgotten_anything()?
                && tx.has_forgotten_turn(&turn.likeness, &turn.source, turn.entry.at)?
        {
            return Ok(Fate::Known);
        }
        // Turns of a transcript are known by their keys, so only a hook's can be this one.
        let of_hooks = |mut turns: Vec<RecordedTurn>| {
            turns.retain(|turn| !turn.is_history);
            turns
        };
        if !self.recorded.contains_key(&turn.source) {
            let recorded = of_hooks(tx.turns_of_conversation(&turn.source)?);
            self.recorded.insert(turn.source.clone(), recorded);
        }
        // A log has a stand-in for what was pasted, so its words may not be the hook's.
        if is_logged && !self.recorded[&turn.source].is_empty() {
            return Ok(Fate::Known);
        }
        let around = match is_logged {
            true => tx.turns_said_around(turn.entry.at)?,
            false => of_hooks(tx.turns_recorded_around(turn.entry.at)?),
        };
        let same = (self.recorded[&turn.source].iter().chain(&around))
            .find(|other| other.likeness == turn.likeness && !self.matched.contains(&other.id))
            .map(|other| other.id);
        self.matched.extend(same);
        Ok(same.map_or(Fate::New, Fate::Recorded))
    }

    /// Whether the turn is new. `met` takes the place of what a real import writes.
    pub fn preview(
        &mut self,
        tx: &Transaction,
        turn: &Screened,
        met: &mut BTreeSet<TurnKey>,
    ) -> Result<bool> {
        let is_covered = match turn.evidence {
            Evidence::PromptLog => met.contains(&turn.transcript),
            _ => {
                met.insert(turn.transcript);
                false
            }
        };
        Ok(!is_covered
            && met.insert(turn.key)
            && matches!(self.fate(tx, turn)?, Fate::New)
            && !tx.is_in_journal(&turn.content, turn.entry.kind, turn.entry.at)?)
    }

    /// Returns the episode, if it made one.
    pub fn admit(&mut self, tx: &mut Transaction, turn: &Screened) -> Result<Option<MemoryId>> {
        let (episode, is_new) = match self.fate(tx, turn)? {
            Fate::Known => return Ok(None),
            Fate::Recorded(episode) => (episode, false),
            Fate::New => {
                let content = Content { fact: words_to_keep(tx, turn)?, ..turn.content.clone() };
                // As after a restore, or from a laptop that has read the same files.
                if tx.is_in_journal(&content, turn.entry.kind, turn.entry.at)? {
                    return Ok(None);
                }
                (tx.append(content, turn.entry, turn.author.clone())?, true)
            }
        };
        tx.local().set_episode_of_turn(turn.key, episode)?;
        if turn.evidence != Evidence::PromptLog {
            tx.local().set_episode_of_turn(turn.transcript, episode)?;
        }
        Ok(is_new.then_some(episode))
    }
}

/// It still has, once the episode has expired or been forgotten, but not after an undo.
fn has_read(tx: &Transaction, key: TurnKey) -> Result<bool> {
    let Some(episode) = tx.local().episode_of_turn(key)? else { return Ok(false) };
    Ok(!tx.documents().is_only_undone(episode)?)
}

/// Without the facts that were forgotten since, or that a reply only repeats.
fn words_to_keep(tx: &Transaction, turn: &Screened) -> Result<String> {
    let has_forgotten = tx.has_forgotten_anything()?;
    let may_echo = turn.entry.speaker == Some(Speaker::Agent) && tx.index().has_facts()?;
    if !has_forgotten && !may_echo {
        return Ok(turn.content.fact.clone());
    }
    without_facts(&turn.content, |fact| {
        Ok(may_echo && tx.has_held(fact)? || has_forgotten && !tx.tombstones_of(fact)?.is_empty())
    })
}
