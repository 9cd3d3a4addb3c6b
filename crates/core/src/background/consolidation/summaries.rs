//! One summary for each week and project. It changes only when the week gains an episode.

use std::collections::BTreeSet;

use vouchsafe_crdt::{
    Action, Basis, Content, Freshness, JournalEntry, JournalKind, MemoryId, MemoryType, Millis,
    Provenance, Scope,
};
use vouchsafe_learn::{Episode, Voice, highlights};
use vouchsafe_screening::redact;
use vouchsafe_store::Memory;

use super::author;
use super::journal::{Journal, Period, episode};
use crate::tx::Transaction;
use crate::vault::progress::LongWork;
use crate::{Result, Vault};

const EXTRACTIVE: &str = "extractive";
const BY_MODEL: &str = "model";
const MIXED: &str = "model and extractive";
/// A first summary leaves room for what comes later.
pub(super) const ROOM: usize = 3000;
/// Of a very long week it names the latest episodes, and those that it quotes.
const LATEST_NAMED: usize = Basis::MAX_EPISODES - 100;
/// A week with more is not read again for each episode that it gains.
const LONG_WEEK: usize = 500;

/// A week's summary as it is now.
pub(super) struct Summary {
    /// Without words.
    blank: Content,
    at: Millis,
    present: Option<Memory>,
    is_forgotten: bool,
    /// The episodes that it does not cover yet.
    gained: Vec<usize>,
    /// Whether every episode that it was made from is here. If not, it is only ever added to.
    is_remakable: bool,
}

impl Summary {
    pub fn of(tx: &Transaction, journal: &Journal, period: Period) -> Result<Self> {
        let (week, project) = period;
        let (scope, episodes) = (journal.scope(project), &journal.periods[&period]);
        let memory_type = match scope {
            Scope::GlobalUser => MemoryType::UserFact,
            _ => MemoryType::ProjectLearnedFact,
        };
        let (kind, at) = (JournalKind::Summary, week.moment());
        let blank = Content {
            journal: Some(JournalEntry { kind, at, outcome: None, speaker: None }),
            basis: Some(Basis { episodes: Vec::new(), agents: Vec::new() }),
            freshness: Freshness::Never,
            topic: Some(week.name()),
            ..Content::new("", scope, memory_type)
        };
        let present = tx.latest_with_words(&blank)?;
        let basis = present.as_ref().and_then(|old| old.heads.principal().content.basis.as_ref());
        let covered: BTreeSet<MemoryId> = basis.iter().flat_map(|b| b.episodes.clone()).collect();
        let mut gained = latest(episodes).to_vec();
        gained.retain(|at| !covered.contains(&journal.entries[*at].id));
        let still_here = journal.ids(episodes).filter(|id| covered.contains(id)).count();
        let is_forgotten = !tx.tombstones_of(&blank)?.is_empty();
        Ok(Self {
            blank,
            at,
            present,
            is_forgotten,
            gained,
            is_remakable: still_here == covered.len(),
        })
    }

    fn content(&self) -> Option<&Content> {
        self.present.as_ref().map(|memory| &memory.heads.principal().content)
    }

    fn method(&self) -> Option<&str> {
        self.content()?.provenance.extraction_method.as_deref()
    }

    pub fn is_by_model(&self) -> bool {
        self.method() == Some(BY_MODEL)
    }

    pub fn may_be_rewritten(&self) -> bool {
        self.is_remakable && !self.is_forgotten
    }

    /// Puts a model's words in the place of the extractive ones.
    pub fn rewrite(&self, vault: &mut Vault, text: &str, episodes: &[Memory]) -> Result<bool> {
        self.write(vault, (text, BY_MODEL), Transaction::basis_of(episodes), episodes)
    }

    fn extract(&self, vault: &mut Vault, journal: &Journal, week: &[usize]) -> Result<bool> {
        // A model's words are kept too, until a model can write better ones.
        let method =
            if matches!(self.method(), Some(BY_MODEL | MIXED)) { MIXED } else { EXTRACTIVE };
        if week.len() > LONG_WEEK && method == EXTRACTIVE && self.merge(vault, journal)? {
            return Ok(true);
        }
        let kept = self.content().filter(|_| !self.is_remakable || method == MIXED);
        let mut text = kept.map(|old| old.fact.clone()).unwrap_or_default();
        let basis = kept.and_then(|old| old.basis.clone()).unwrap_or_default();
        let vacancies = Basis::MAX_EPISODES - basis.episodes.len();
        let source =
            if kept.is_some() { &self.gained[..self.gained.len().min(vacancies)] } else { week };
        let loaded = vault.read(|tx| journal.load(tx, source))?;
        let Some(mut memories) = loaded.filter(|all| !all.is_empty()) else { return Ok(false) };

        let room = if kept.is_some() { Content::MAX_FACT_BYTES - text.len() } else { ROOM };
        let lines = highlights(&Vec::from_iter(memories.iter().map(episode)), room);
        for (_, line) in &lines {
            if !text.contains(line) {
                text += &format!("\n- {line}");
            }
        }
        let older = if kept.is_some() { 0 } else { week.len() - latest(week).len() };
        let mut is_named = (0..).map(|at| at >= older || lines.iter().any(|(of, _)| *of == at));
        memories.retain(|_| is_named.next() == Some(true));
        self.write(vault, (&text, method), joined(&basis, &memories), &memories)
    }

    /// Chooses anew among its own lines and the episodes that it has gained, if it can name them all.
    fn merge(&self, vault: &mut Vault, journal: &Journal) -> Result<bool> {
        let Some(Content { fact, tags, basis: Some(basis), .. }) = self.content() else {
            return Ok(false);
        };
        let fits = basis.episodes.len() + self.gained.len() <= Basis::MAX_EPISODES;
        if !(self.is_remakable && tags.is_empty() && fits) {
            return Ok(false);
        }
        let Some(gained) = vault.read(|tx| journal.load(tx, &self.gained))? else {
            return Ok(false);
        };
        let own = Episode { text: fact, voice: Voice::Log, succeeded: None };
        let all = Vec::from_iter([own].into_iter().chain(gained.iter().map(episode)));
        let lines = highlights(&all, ROOM).into_iter().map(|(_, line)| format!("\n- {line}"));
        self.write(vault, (&String::from_iter(lines), EXTRACTIVE), joined(basis, &gained), &gained)
    }

    /// It writes nothing if an episode was forgotten, or the summary changed, in the meantime.
    fn write(
        &self,
        vault: &mut Vault,
        (text, method): (&str, &str),
        basis: Basis,
        read: &[Memory],
    ) -> Result<bool> {
        let mut fact = redact(text.trim());
        fact.truncate(fact.floor_char_boundary(Content::MAX_FACT_BYTES));
        let provenance =
            Provenance { extraction_method: Some(method.into()), ..Provenance::default() };
        if fact.is_empty() {
            return Ok(false);
        }
        // One that is only added to still holds whatever it was withheld for.
        let kept = self.content().filter(|old| fact.starts_with(&old.fact));
        let tags = kept.map(|old| old.tags.clone()).unwrap_or_default();
        let content = Content { fact, tags, provenance, basis: Some(basis), ..self.blank.clone() };
        let revision = |summary: &Option<Memory>| summary.as_ref().map(|s| s.heads.principal().id);
        vault.write(|tx| {
            let present = tx.latest_with_words(&content)?;
            for episode in read {
                if tx.index().filter_row_of(episode.heads.id())?.is_none() {
                    return Ok(false);
                }
            }
            if revision(&present) != revision(&self.present) {
                return Ok(false);
            }
            let Some(old) = present else {
                let added =
                    tx.add_to_journal(content.clone(), JournalKind::Summary, self.at, author());
                return Ok(added?.is_some());
            };
            tx.revise(&old, (Action::Edited, &author()), |next| next.content = content.clone())?;
            Ok(true)
        })
    }
}

fn joined(basis: &Basis, more: &[Memory]) -> Basis {
    let Basis { episodes, agents } = Transaction::basis_of(more);
    let agents = BTreeSet::from_iter(basis.agents.iter().cloned().chain(agents));
    Basis { episodes: [&basis.episodes[..], &episodes].concat(), agents: Vec::from_iter(agents) }
}

pub(super) fn latest(episodes: &[usize]) -> &[usize] {
    &episodes[episodes.len().saturating_sub(LATEST_NAMED)..]
}

/// Returns the weeks whose summary it wrote.
pub(super) fn bring_up_to_date(vault: &mut Vault, journal: &Journal) -> Result<BTreeSet<Period>> {
    let mut written = BTreeSet::new();
    let shown = vault.show(LongWork::Consolidating);
    for (done, (period, episodes)) in journal.periods.iter().rev().enumerate() {
        shown.at(done, journal.periods.len());
        let summary = vault.read(|tx| Summary::of(tx, journal, *period))?;
        let is_behind = !summary.gained.is_empty() && !summary.is_forgotten;
        if is_behind && summary.extract(vault, journal, episodes)? {
            written.insert(*period);
        }
    }
    Ok(written)
}
