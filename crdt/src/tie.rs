//! What a fact names that was in its project's checkout when it was verified.

use serde::{Deserialize, Serialize};

use crate::{Digest, Revision, named_enum};

named_enum! {
    pub enum TieKind {
        Path = "path",
        Script = "script",
        MakeTarget = "make_target",
        JustRecipe = "just_recipe",
        Dependency = "dependency",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tie {
    pub kind: TieKind,
    /// A path is from the project's root, with `/`.
    pub name: String,
    /// The manifest that declared it, from the project's root. A path has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// Hashes by which it is known again under another name.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub marks: Vec<Digest>,
    /// The owner cut it. It is kept, so that no later verification ties it again.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub cut: bool,
}

impl Tie {
    pub const MAX_PER_FACT: usize = 16;

    pub fn is_to(&self, kind: TieKind, name: &str) -> bool {
        self.kind == kind && self.name == name
    }

    /// Those of every verified head, in an order that is the same on all devices. A cut wins.
    pub(crate) fn merged<'a>(heads: impl Iterator<Item = &'a Revision>) -> Vec<Self> {
        let mut heads: Vec<_> = heads.filter(|head| head.verification.is_some()).collect();
        heads.sort_by_key(|head| std::cmp::Reverse((head.number, head.id)));
        let mut merged: Vec<Self> = Vec::new();
        for tie in heads.iter().flat_map(|head| head.ties.iter().take(2 * Self::MAX_PER_FACT)) {
            match merged.iter_mut().find(|known| known.is_to(tie.kind, &tie.name)) {
                Some(known) => known.cut |= tie.cut,
                None => merged.push(tie.clone()),
            }
        }
        merged
    }
}
