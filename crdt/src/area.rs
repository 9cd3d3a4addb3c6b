//! The areas of a vault: what the owner can keep on some laptops only.
//!
//! A document belongs to every area that any of its revisions tells of, since it travels whole.
//! One that belongs to none, such as a preference, goes to every laptop.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::wording::short_hash;
use crate::{Content, HISTORY_IMPORT, MemoryId, MemoryType, ProjectId, Revision, Scope};

/// What the owner chooses laptops for.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Area {
    /// Personal facts, private preferences and the personal journal.
    AboutMe,
    /// Imported conversations, and what was drawn from them and is not verified.
    History,
    Project {
        project_id: ProjectId,
    },
}

impl Area {
    pub fn id(&self) -> AreaId {
        match self {
            Self::AboutMe => AreaId::ABOUT_ME,
            Self::History => AreaId::HISTORY,
            Self::Project { project_id } => AreaId::of(project_id),
        }
    }
}

/// Stands for an area without naming it. It is also the id of the document that says who keeps it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct AreaId(pub MemoryId);

pub type Areas = BTreeSet<AreaId>;

impl AreaId {
    pub const ABOUT_ME: Self = Self(SettingsKind::Keeping.id([1; 16]));
    pub const HISTORY: Self = Self(SettingsKind::Keeping.id([2; 16]));

    pub fn of(project: &ProjectId) -> Self {
        let mut hasher = blake3::Hasher::new_derive_key("vouchsafe area 1");
        hasher.update(project.as_str().as_bytes()).update(b"\n");
        Self(SettingsKind::Keeping.id(short_hash(&hasher)))
    }
}

/// The kinds of document in the collection `settings`, which their ids tell apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SettingsKind {
    /// What every laptop gets. It names no project.
    Common = 0,
    /// Who keeps one area.
    Keeping = 1,
    /// What is said of one project, or of two together.
    Projects = 2,
    /// That one memory is to leave some laptops.
    Withdrawal = 3,
}

impl SettingsKind {
    /// Every such id sorts before this one.
    pub const END: MemoryId =
        MemoryId::from_bytes([0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
    /// A memory's id is a UUID of version 4.
    const UUID_VERSION: u8 = 8;

    /// Nothing, for a memory.
    pub fn of(id: MemoryId) -> Option<Self> {
        match *id.as_bytes() {
            bytes if bytes == [0; 16] => Some(Self::Common),
            [0, 0, 0, kind, _, _, version, ..] if version >> 4 == Self::UUID_VERSION => {
                let kinds = [Self::Keeping, Self::Projects, Self::Withdrawal];
                kinds.into_iter().find(|it| *it as u8 == kind)
            }
            _ => None,
        }
    }

    pub(crate) const fn id(self, mut hash: [u8; 16]) -> MemoryId {
        (hash[0], hash[1], hash[2], hash[3]) = (0, 0, 0, self as u8);
        hash[6] = Self::UUID_VERSION << 4 | hash[6] & 0xf;
        MemoryId::from_bytes(hash)
    }
}

pub(crate) fn hash_of_areas<'a>(areas: impl IntoIterator<Item = &'a AreaId>) -> [u8; 16] {
    let mut hasher = blake3::Hasher::new_derive_key("vouchsafe areas 1");
    for area in areas {
        hasher.update(area.0.as_bytes());
    }
    short_hash(&hasher)
}

impl Content {
    /// The area that it is filed in. Preferences and rules for every project have none.
    pub fn area(&self) -> Option<AreaId> {
        let is_personal = match self.memory_type {
            MemoryType::UserFact => true,
            MemoryType::Preference | MemoryType::WorkflowRule => false,
            _ => self.scope == Scope::GlobalUser,
        };
        let is_about_me = is_personal || self.is_private() || self.journal.is_some();
        self.scope.project().map(AreaId::of).or(is_about_me.then_some(AreaId::ABOUT_ME))
    }
}

impl Revision {
    /// The areas of what it says, wherever that came from.
    pub fn own_areas(&self) -> Areas {
        self.content.area().into_iter().chain(self.own_projects().map(AreaId::of)).collect()
    }

    /// The project that it is filed in, and those whose files it watches or follows.
    pub fn own_projects(&self) -> impl Iterator<Item = &ProjectId> {
        let watched = self.watch.as_ref().and_then(|watch| watch.project.as_ref());
        let read_from = self.lines.iter().filter_map(|line| line.project.as_ref());
        self.content.scope.project().into_iter().chain(watched).chain(read_from)
    }

    /// Whether it was drawn from episodes, and from none of a project.
    pub(crate) fn is_of_personal_journal(&self) -> bool {
        self.content.basis.as_ref().is_some_and(|basis| !basis.episodes.is_empty())
            && self.content.scope.project().is_none()
            && self.proposed_in.is_empty()
    }

    /// Whether it has no words that `other` lacks.
    pub(crate) fn says_no_more_than(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.content, &other.content);
        let is_in = |ours: &Option<String>, theirs| ours.is_none() || ours == theirs;
        ours.fact == theirs.fact
            && is_in(&ours.subject, &theirs.subject)
            && is_in(&ours.topic, &theirs.topic)
            && is_in(&self.reason, &other.reason)
            && ours.tags.iter().all(|tag| theirs.tags.contains(tag))
            && ours.cues.iter().all(|cue| theirs.cues.contains(cue))
            && (ours.applies_to.is_empty() || ours.applies_to == theirs.applies_to)
            && ours.provenance == theirs.provenance
    }

    pub(crate) fn is_of_history(&self) -> bool {
        let class = self.content.provenance.source_class.as_deref();
        self.from_history || class == Some(HISTORY_IMPORT)
    }
}
