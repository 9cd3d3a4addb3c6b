//! The newest revisions of one memory: several, when devices changed it while apart.

use serde::{Deserialize, Serialize};

use crate::wording::short_hash;
use crate::{Content, MemoryId, Named, Projects, Revision, Scope, SourceLine, Tie, Watch, fold};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Heads {
    id: MemoryId,
    principal: Revision,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    others: Vec<Revision>,
}

/// Something that memories can share. A memory's state depends only on those that it reaches
/// through links, so only they need judging again when it changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Link(pub [u8; 16]);

impl Link {
    /// Shared by the same words in the same scope.
    pub fn words(content: &Content, projects: &Projects) -> Self {
        let scope = projects.resolve(&content.scope);
        match content.journal_key() {
            Some((key, words)) => Self::in_scope(&key, words, &scope),
            None => Self::in_scope("words", &content.fact, &scope),
        }
    }

    /// Shared by the same scope, type and subject.
    pub fn subject(content: &Content, projects: &Projects) -> Option<Self> {
        let scope = projects.resolve(&content.scope);
        Some(Self::in_scope(content.memory_type.name(), content.subject.as_ref()?, &scope))
    }

    /// Shared by a memory and those that name it.
    pub fn memory(id: MemoryId) -> Self {
        Self(*id.as_bytes())
    }

    /// Shared by what was drawn from one episode. No memory's state depends on it.
    pub fn drawn_from(episode: MemoryId) -> Self {
        Self(short_hash(blake3::Hasher::new().update(b"drawn from").update(episode.as_bytes())))
    }

    fn in_scope(kind: &str, text: &str, scope: &Scope) -> Self {
        let key = format!("{kind}\n{}\n{}", fold(text), scope.key());
        Self(short_hash(blake3::Hasher::new().update(key.as_bytes())))
    }

    pub fn all_of(revision: &Revision, projects: &Projects) -> impl Iterator<Item = Self> + use<> {
        let content = &revision.content;
        let memories = [revision.supersedes, revision.replaced_by].map(|id| id.map(Self::memory));
        [Some(Self::words(content, projects)), Self::subject(content, projects)]
            .into_iter()
            .chain(memories)
            .flatten()
    }
}

impl Heads {
    /// `revisions` must not be empty.
    pub(crate) fn new(id: MemoryId, mut revisions: Vec<Revision>) -> Self {
        revisions.sort_by_key(|head| std::cmp::Reverse((head.standing, head.number, head.id)));
        let principal = revisions.remove(0);
        Self { id, principal, others: revisions }
    }

    pub fn single(id: MemoryId, head: Revision) -> Self {
        Self::new(id, vec![head])
    }

    pub fn id(&self) -> MemoryId {
        self.id
    }

    /// The most cautious head, which stands for the memory.
    pub fn principal(&self) -> &Revision {
        &self.principal
    }

    pub fn iter(&self) -> impl Iterator<Item = &Revision> {
        std::iter::once(&self.principal).chain(&self.others)
    }

    /// What a next revision starts from: the most cautious standing, the shortest shelf life, and
    /// private if any head is.
    pub fn merged(&self) -> Revision {
        let shortest = self.iter().min_by_key(|head| head.shelf_life()).unwrap_or(&self.principal);
        let mut merged = self.principal.clone();
        merged.content.freshness = shortest.content.freshness.clone();
        if self.is_private() {
            merged.content.private = Some(true);
        }
        merged.watch = Watch::merged(shortest, self.iter());
        merged.lines = SourceLine::merged(self.iter());
        merged.ties = Tie::merged(self.iter());
        merged.verification.clone_from(&shortest.verification);
        merged.author.clone_from(&shortest.author);
        merged.supersedes = self.iter().find_map(|head| head.supersedes);
        merged.replaced_by = self.iter().find_map(|head| head.replaced_by);
        merged
    }

    pub fn is_private(&self) -> bool {
        self.iter().any(|head| head.content.is_private())
    }

    pub fn next_number(&self) -> u32 {
        self.iter().map(|head| head.number).max().unwrap_or(0).saturating_add(1)
    }

    /// Whether the heads say different things, and at least one of them still stands.
    pub fn diverge(&self, projects: &Projects) -> bool {
        let claim = |Revision { content, .. }: &Revision| {
            (Link::words(content, projects), Link::subject(content, projects), content.memory_type)
        };
        self.others.iter().any(|head| claim(head) != claim(&self.principal))
            && !self.iter().all(|head| head.standing.has_ended())
    }
}
