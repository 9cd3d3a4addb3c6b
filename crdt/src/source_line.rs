//! Where a rule file, or a tool's memory file, says a fact. The fact holds while one of them does.

use serde::{Deserialize, Serialize};

use crate::wording::short_hash;
use crate::{Digest, ProjectId, Revision};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SourceLine {
    /// The project whose root `path` is relative to. A path in the home folder has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub project: Option<ProjectId>,
    /// With `/`. One in the home folder starts with `~/`.
    pub path: String,
    /// The file whose includes lead to `path`, if no agent would load that by itself.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub included_by: Option<String>,
    /// The [`SourceLine::mark_of`] the words as the file has them.
    pub mark: Digest,
    /// The globs that the file limits its rules to. None, if they hold everywhere.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub globs: Vec<String>,
    /// For a file that git does not carry, the key of the one folder on one device that has it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub only_in: Option<String>,
    /// Whether the line had left the file when this was written. With `only_in`, other devices go
    /// by that.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub dropped: bool,
    /// Whether it is a teammate's line of the block that vaults write.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub in_block: bool,
    /// Whether it was noticed in its file, and not imported by the owner. Anyone may have written it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub noticed: bool,
}

impl SourceLine {
    pub const MAX_PER_FACT: usize = 32;

    /// Equal however a text is wrapped, and in whatever order its bullets stand. Letter case counts,
    /// as `-d` is not `-D`. It is stored, so it must never change.
    pub fn mark_of(text: &str, in_block: bool) -> Digest {
        let mut parts = match text.contains("```") {
            true => vec![unwrapped(text)],
            false => text.split("\n- ").map(unwrapped).collect(),
        };
        parts[1..].sort();
        let mut hasher = blake3::Hasher::new();
        hasher.update(&[in_block.into()]).update(parts.join(" - ").as_bytes());
        Digest(short_hash(&hasher))
    }

    /// The file that an agent loads.
    pub fn entry(&self) -> &str {
        self.included_by.as_ref().unwrap_or(&self.path)
    }

    /// Whether the two name the same words in the same file.
    pub fn is_same(&self, other: &Self) -> bool {
        (&self.project, &self.path, &self.included_by, &self.only_in, self.mark)
            == (&other.project, &other.path, &other.included_by, &other.only_in, other.mark)
    }

    /// The files that last said a fact with these lines, each once.
    pub fn files_of(lines: &[Self]) -> Vec<String> {
        let has_left = lines.iter().all(|line| line.dropped);
        let mut files = Vec::new();
        for line in lines.iter().filter(|line| has_left || !line.dropped) {
            if !files.contains(&line.path) {
                files.push(line.path.clone());
            }
        }
        files
    }

    /// The globs of a fact that stands in these lines: none, if any of them holds everywhere.
    pub fn globs_of(lines: &[Self]) -> Vec<String> {
        let mut globs = Vec::new();
        for line in lines.iter().filter(|line| !line.dropped) {
            if line.globs.is_empty() {
                return Vec::new();
            }
            globs.extend(line.globs.iter().cloned());
        }
        let mut seen = std::collections::BTreeSet::new();
        globs.retain(|glob| seen.insert(glob.clone()));
        globs
    }

    /// Those of every head that counts, in an order that is the same on all devices. A head that has
    /// none is a fact of its own, and that wins.
    pub(crate) fn merged<'a>(heads: impl Iterator<Item = &'a Revision>) -> Vec<Self> {
        let mut heads: Vec<_> = heads.collect();
        if heads.iter().any(|head| head.verification.is_some()) {
            heads.retain(|head| head.verification.is_some());
        }
        if heads.iter().any(|head| head.lines.is_empty()) {
            return Vec::new();
        }
        heads.sort_by_key(|head| (head.lines[0].in_block, head.id));
        let mut merged: Vec<Self> = Vec::new();
        for line in heads.iter().flat_map(|head| head.lines.iter().take(Self::MAX_PER_FACT)) {
            match merged.iter_mut().find(|known| known.is_same(line)) {
                Some(known) => known.dropped |= line.dropped,
                None => merged.push(line.clone()),
            }
        }
        merged
    }
}

/// With single spaces, and none beside a script that is written without them.
fn unwrapped(text: &str) -> String {
    let is_unspaced = |c: char| matches!(c, '\u{2e80}'..='\u{9fff}' | '\u{ff00}'..='\u{ffef}');
    let mut joined = String::with_capacity(text.len());
    for word in text.split_whitespace() {
        if !(joined.is_empty() || joined.ends_with(is_unspaced) || word.starts_with(is_unspaced)) {
            joined.push(' ');
        }
        joined.push_str(word);
    }
    joined
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mark(text: &str) -> Digest {
        SourceLine::mark_of(text, false)
    }

    #[test]
    fn wrapping_and_the_order_of_bullets_are_no_change() {
        assert_eq!(mark("Keep commits\n  small."), mark("Keep commits small."));
        assert_eq!(mark("テストを\n書く。"), mark("テストを書く。"));
        assert_eq!(mark("Run:\n- lint\n- test"), mark("Run:\n- test\n- lint"));
    }

    #[test]
    fn case_spaces_and_the_order_of_steps_are() {
        assert_ne!(mark("git branch -d"), mark("git branch -D"));
        assert_ne!(mark("rm -rf /tmp"), mark("rm -rf / tmp"));
        assert_ne!(mark("Then:\n1. lint\n2. test"), mark("Then:\n1. test\n2. lint"));
        assert_ne!(mark("Use tabs."), SourceLine::mark_of("Use tabs.", true));
    }
}
