//! The journal's record of each turn of a conversation.

use vouchsafe_crdt::{
    Actor, Content, JournalEntry, JournalKind, Level, MemoryId, Outcome, Provenance, Scope,
    ScopeKind, Speaker,
};
use vouchsafe_search::without_packs;
use vouchsafe_store::Mode;

use super::delivery::without_id;
use super::permissions::{Call, Permissions};
use super::spool::PendingEpisode;
use super::{Agent, Connection};
use crate::memory::Draft;
use crate::project::ClientFolders;
use crate::refusal::{CallRefusal, VaultRefusal};
use crate::tx::Transaction;
use crate::{Result, Vault};

const IN_PLACE_OF_A_FACT: &str = "[a remembered fact]";
/// In an episode's source, what stands between the agent and its conversation.
const CONVERSATION: &str = " conversation ";

/// The conversation in which a hook recorded this episode.
pub(crate) fn conversation_of(episode: &Content) -> Option<&str> {
    episode.provenance.source_ref.as_deref().filter(|source| source.contains(CONVERSATION))
}

/// Clients' ids are long and random, and would be taken for secrets.
pub(crate) fn source_of_conversation(agent: &str, id: &str) -> String {
    format!("{agent}{CONVERSATION}{}", &blake3::hash(id.as_bytes()).to_hex()[..8])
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
    /// Adds a turn to the journal, if this agent was given it. The user is waiting on the hook, so
    /// if the vault is busy for long, the turn is spooled.
    pub fn record(&mut self, turn: &Turn) -> Result<()> {
        let mut episode = PendingEpisode {
            agent: self.connection.agent.clone(),
            hosts: self.connection.hosts.clone(),
            // With several projects open, a turn goes to the first.
            project: self.connection.projects.first().cloned(),
            folders: None,
            source: self.connection.source_of(turn),
            speaker: turn.speaker,
            at: self.vault.now(),
            text: String::new(),
        };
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
        match self
            .vault
            .write_unless_busy(|tx| episode.record(tx, |_, content| Ok(content.fact.clone())))
        {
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
        let own = Connection { projects: Vec::new(), ..connection.clone() };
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
            hosts: own.hosts,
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
    pub(super) fn source_of(&self, turn: &Turn) -> Option<String> {
        Some(source_of_conversation(self.agent.as_str(), turn.conversation?))
    }
}

impl PendingEpisode {
    fn connection(&self) -> Connection {
        let mut connection =
            Connection { hosts: self.hosts.clone(), ..Connection::new(self.agent.as_str()) };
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

/// An episode without the facts that it repeats word for word. In the journal they would go on being
/// served after they had gone stale or been forgotten.
pub(crate) fn without_facts(
    reply: &Content,
    is_fact: impl Fn(&Content) -> Result<bool>,
) -> Result<String> {
    let scopes = [reply.scope.clone(), Scope::GlobalUser, Scope::CrossProjectWorkflow];
    let mut text = reply.fact.clone();
    for part in reply.fact.lines().chain(sentences(&reply.fact)) {
        let part = without_id(part.trim()).trim_start_matches(['-', '*', '>', ' ']);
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
