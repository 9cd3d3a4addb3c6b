//! What a client's hooks ask for as a conversation goes on: recall, and a record of each turn.

use std::cell::Cell;
use std::ops::ControlFlow;

use vouchsafe_crdt::{
    Actor, Content, JournalEntry, JournalKind, Level, MemoryId, Outcome, Provenance, Scope,
    ScopeKind, Speaker, Tier, fold,
};
use vouchsafe_search::{Query, without_packs};
use vouchsafe_store::{CallKind, Mode};

use super::context::Packer;
use super::permissions::{Call, Permissions};
use super::spool::PendingEpisode;
use super::{Agent, Connection, ContextPack};
use crate::memory::record::OWNER;
use crate::memory::{Draft, Record};
use crate::project::ClientFolders;
use crate::recall::{Lookup, MAX_QUERY_BYTES};
use crate::refusal::{CallRefusal, VaultRefusal};
use crate::tx::Transaction;
use crate::{Result, Vault};

/// Each prompt pays for these, so they are few.
const TOKENS_FOR_A_PROMPT: u32 = 800;
const HITS_FOR_A_PROMPT: usize = 6;
/// A prompt is often several requests, of which a fact bears on one.
const SENTENCES_AT_EACH_END: usize = 2;
const HITS_FOR_A_SENTENCE: usize = 2;
const ENTRIES_TOLD: usize = 3;
const ENTRIES_LOOKED_AT: usize = 40;
/// An episode with less than this beyond the prompt's own words only repeats it.
const MIN_NEW_CHARACTERS: usize = 8;
const IN_PLACE_OF_A_FACT: &str = "[a remembered fact]";
/// In an episode's source, what stands between the agent and its conversation.
const CONVERSATION: &str = " conversation ";

/// The conversation in which a hook recorded this episode.
pub(crate) fn conversation_of(episode: &Content) -> Option<&str> {
    episode.provenance.source_ref.as_deref().filter(|source| source.contains(CONVERSATION))
}

/// One thing said in a conversation.
#[derive(Clone, Copy, Debug)]
pub struct Turn<'a> {
    /// The client's id for the conversation.
    pub conversation: Option<&'a str>,
    /// Whose words they are.
    pub speaker: Speaker,
    /// The words alone, without what the client added.
    pub text: &'a str,
}

impl Agent<'_> {
    /// What bears on a prompt. Nobody asked for it, so of the journal it holds only the owner's own
    /// words and this agent's, and nothing that this conversation has already said.
    pub fn recall_for(&mut self, prompt: &Turn) -> Result<ContextPack> {
        let (text, here) = (without_packs(prompt.text), self.connection.source_of(prompt));
        let lookup = |text: &str| {
            Lookup::new(&text[..text.floor_char_boundary(MAX_QUERY_BYTES)], Query::keywords, false)
        };
        let mut lookups = vec![(lookup(&text)?.with_meaning(self.vault), HITS_FOR_A_PROMPT)];
        // What is asked stands before or after whatever was pasted.
        let mut ends = Vec::from_iter(sentences(&text).filter(|part| *part != text));
        let kept = SENTENCES_AT_EACH_END.min(ends.len());
        ends.drain(kept..ends.len().saturating_sub(kept).max(kept));
        for sentence in ends {
            lookups.push((lookup(sentence)?, HITS_FOR_A_SENTENCE));
        }
        lookups.retain(|(lookup, _)| !lookup.lists_the_newest());

        let (call, said) = (Call::of(self.connection), fold(&text));
        let outcome = self.vault.read(|tx| {
            let permissions = call.permissions(tx, Level::ReadOnly)?;
            let is_worth_telling = |entry: &Record| {
                permissions.may_inject(entry)
                    && (here.is_none() || entry.source_provenance.source_ref != here)
                    && adds_to(&said, &entry.fact)
            };
            let mut packer = Packer::within(TOKENS_FOR_A_PROMPT);
            // Counted apart from facts, so that no number of episodes crowds one of those out.
            let (to_tell, to_look_at) = (Cell::new(ENTRIES_TOLD), Cell::new(ENTRIES_LOOKED_AT));
            let wants_journal = || to_tell.get() > 0 && to_look_at.get() > 0;
            for (lookup, hits) in &lookups {
                let mut facts_left = *hits;
                permissions.visit_relevant(tx, lookup, wants_journal, |record| {
                    if record.tier == Tier::Knowledge {
                        facts_left -= 1;
                        packer.offer(record)?;
                    } else if wants_journal() {
                        to_look_at.update(|left| left - 1);
                        if is_worth_telling(&record) {
                            to_tell.update(|left| left - 1);
                            packer.offer(record)?;
                        }
                    }
                    if facts_left == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
                })?;
            }
            Ok(packer.finish())
        });
        self.log(CallKind::AskedContext, outcome.as_ref().map(ContextPack::memories));
        outcome
    }

    /// Adds a turn to the journal, if this agent was given it. The user is waiting on the hook, so
    /// if the vault is busy for long, the turn is spooled.
    pub fn record(&mut self, turn: &Turn) -> Result<()> {
        let mut episode = PendingEpisode {
            agent: self.connection.agent.clone(),
            // With several projects open, a turn goes to the first.
            project: self.connection.projects.first().cloned(),
            folders: None,
            source: self.connection.source_of(turn),
            speaker: turn.speaker,
            at: self.vault.now(),
            text: String::new(),
        };
        // Recording gives nothing away, so it takes the agent's own grant, whoever started it.
        let connection = episode.connection().with_ceiling(self.connection.ceiling);
        let call = Call::of(&connection);
        episode.text = self.vault.read(|tx| {
            let scope = call.permissions(tx, Level::Propose)?.journal_scope(None)?;
            let content = Draft::of(without_packs(turn.text)).for_journal().content(scope)?;
            match turn.speaker {
                Speaker::Owner => Ok(content.fact),
                Speaker::Agent => without_facts(&content, |fact| tx.has_held(fact)),
            }
        })?;
        self.vault.drain_spool();
        match self.vault.note(|tx| episode.record(tx, |_, content| Ok(content.fact.clone()))) {
            Err(error) if error.of_the_vault() == Some(&VaultRefusal::Busy) => {
                self.vault.spool(&episode)
            }
            outcome => outcome,
        }
    }
}

impl Vault {
    /// Spools a turn of an agent that has the journal. It needs neither the lock nor the index.
    pub(super) fn spool_turn(
        &mut self,
        connection: &Connection,
        turn: &Turn,
        folders: ClientFolders,
    ) -> Result<()> {
        let own = Connection::new(connection.agent.as_str()).with_ceiling(connection.ceiling);
        let has_journal = self.transact(Mode::Read, |tx| {
            Ok(Call::of(&own).level(tx) >= Level::Propose && own.grant(tx).journal)
        })?;
        if !has_journal {
            return Ok(());
        }
        let content =
            Draft::of(without_packs(turn.text)).for_journal().content(Scope::GlobalUser)?;
        self.spool(&PendingEpisode {
            agent: own.agent,
            project: None,
            folders: Some(folders),
            source: connection.source_of(turn),
            speaker: turn.speaker,
            at: self.now(),
            text: content.fact,
        })
    }
}

impl Connection {
    /// Clients' ids are long and random, and would be taken for secrets.
    fn source_of(&self, turn: &Turn) -> Option<String> {
        let id = blake3::hash(turn.conversation?.as_bytes()).to_hex();
        Some(format!("{}{CONVERSATION}{}", self.agent, &id[..8]))
    }
}

impl PendingEpisode {
    fn connection(&self) -> Connection {
        let mut connection = Connection::new(self.agent.as_str());
        connection.bind_projects(Vec::from_iter(self.project.clone()));
        connection
    }

    /// Under the grant as it stands, with the text that `words` makes of its content.
    fn record(
        &self,
        tx: &mut Transaction,
        words: impl Fn(&Transaction, &Content) -> Result<String>,
    ) -> Result<()> {
        let connection = self.connection();
        let scope = Call::of(&connection).permissions(tx, Level::Propose)?.journal_scope(None)?;
        let source = Provenance { source_ref: self.source.clone(), ..Provenance::default() };
        let draft = Draft { source_provenance: Some(source), ..Draft::of(&*self.text) };
        let mut content = draft.for_journal().content(scope)?;
        content.fact = words(tx, &content)?;
        let (kind, speaker) = (JournalKind::Episode, Some(self.speaker));
        let entry = JournalEntry { kind, at: self.at, outcome: None, speaker };
        tx.append(content, entry, Actor::Agent(self.agent.clone())).map(drop)
    }

    /// What kept the vault busy may have been the forgetting of a fact that this episode quotes.
    pub(super) fn record_late(&self, tx: &mut Transaction) -> Result<()> {
        self.record(tx, |tx, content| {
            without_facts(content, |fact| {
                let is_echo = self.speaker == Speaker::Agent && tx.has_held(fact)?;
                Ok(is_echo || !tx.tombstones_of(fact)?.is_empty())
            })
        })
    }
}

impl Permissions<'_> {
    /// A conversation that had no project is no business of one that has.
    fn may_inject(&self, entry: &Record) -> bool {
        let is_astray =
            entry.author != OWNER && entry.scope.project().is_none() && !self.projects.is_empty();
        !is_astray
            && match entry.speaker {
                Some(Speaker::Owner) => true,
                Some(Speaker::Agent) => entry.author == self.agent.as_str(),
                None => false,
            }
    }

    /// Where this call's episodes go: its project, unless it asks for another kind of scope.
    pub(super) fn journal_scope(&self, asked: Option<ScopeKind>) -> Result<Scope> {
        if !self.has_journal() {
            return Err(CallRefusal::JournalClosedToWrites { agent: self.agent.clone() }.into());
        }
        let usual =
            if self.projects.is_empty() { ScopeKind::GlobalUser } else { ScopeKind::Project };
        self.scope_to_write(asked.unwrap_or(usual))
    }

    pub(super) fn record_episode(
        &self,
        tx: &mut Transaction,
        content: Content,
        speaker: Speaker,
        outcome: Option<Outcome>,
    ) -> Result<MemoryId> {
        let (kind, speaker) = (JournalKind::Episode, Some(speaker));
        let entry = JournalEntry { kind, at: tx.now, outcome, speaker };
        tx.append(content, entry, Actor::Agent(self.agent.clone()))
    }
}

fn adds_to(said: &str, entry: &str) -> bool {
    let entry = fold(entry);
    let new = entry.split(|c: char| !c.is_alphanumeric()).filter(|word| !said.contains(word));
    new.map(|word| word.chars().count()).sum::<usize>() >= MIN_NEW_CHARACTERS
}

/// An episode without the facts that it repeats word for word. In the journal they would go on being
/// served after they had gone stale or been forgotten.
fn without_facts(reply: &Content, is_fact: impl Fn(&Content) -> Result<bool>) -> Result<String> {
    let scopes = [reply.scope.clone(), Scope::GlobalUser, Scope::CrossProjectWorkflow];
    let mut text = reply.fact.clone();
    for part in reply.fact.lines().chain(sentences(&reply.fact)) {
        let part = part.trim().trim_start_matches(['-', '*', '>', ' ']);
        for scope in scopes.iter().filter(|_| part.len() >= IN_PLACE_OF_A_FACT.len()) {
            if is_fact(&Content::new(part, scope.clone(), reply.memory_type))? {
                text = text.replace(part, IN_PLACE_OF_A_FACT);
            }
        }
    }
    Ok(text)
}

fn sentences(text: &str) -> impl Iterator<Item = &str> {
    let parts = text.split_inclusive(['\n', '?', '!', '؟', '。', '？']);
    parts.flat_map(|part| part.split_inclusive(". ")).map(str::trim).filter(|part| !part.is_empty())
}
