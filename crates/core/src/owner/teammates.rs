//! Whose the lines of a block are. A team shares one through git, each from a vault of their own.

use std::collections::BTreeSet;

use vouchsafe_crdt::{Content, Link, MemoryType, ProjectId, Scope};
use vouchsafe_store::Memory;

use super::Owner;
use crate::Result;
use crate::tx::Transaction;

/// Equal for two lines that differ only as a formatter would make them. It is too short to confirm a
/// guess at the words.
pub fn line_key(words: &str) -> u32 {
    let plain: String =
        words.chars().filter(|c| !c.is_whitespace() && !"\\*_".contains(*c)).collect();
    let [a, b, c, d, ..] = *blake3::hash(plain.as_bytes()).as_bytes();
    u32::from_le_bytes([a, b, c, d])
}

/// The words of a line, and the same without the escapes that a formatter may have added.
pub fn spellings(words: &str) -> Vec<String> {
    let plain = ["*", "_", "[", "]", "<", "#"]
        .iter()
        .fold(words.to_owned(), |words, mark| words.replace(&format!("\\{mark}"), mark));
    vec![words.into(), plain]
}

impl Owner<'_> {
    /// For each line of a block, whether this vault may have written it. A line is given by each way
    /// in which it can be read, and `project` is the one whose facts the block holds.
    pub fn are_ours(
        &mut self,
        lines: &[Vec<String>],
        project: Option<&ProjectId>,
    ) -> Result<Vec<bool>> {
        let scope =
            project.map_or(Scope::GlobalUser, |id| Scope::Project { project_id: id.clone() });
        self.vault.read(|tx| {
            let ours = tx.our_lines()?;
            lines.iter().map(|readings| ours.include(tx, readings, &scope)).collect()
        })
    }
}

/// What a vault's own lines are known by.
pub(super) struct OurLines {
    written: BTreeSet<u32>,
    scopes: BTreeSet<Scope>,
}

impl Transaction<'_> {
    pub(super) fn our_lines(&self) -> Result<OurLines> {
        let written =
            self.kept_rule_files()?.into_iter().flat_map(|file| file.written.lines).collect();
        // A block may have been another project's, as before a merge was undone.
        let mut scopes = BTreeSet::from([Scope::GlobalUser, Scope::CrossProjectWorkflow]);
        scopes.extend(self.index().tallies()?.into_iter().map(|tally| tally.scope));
        scopes.extend(
            self.local()
                .projects_with_folders()?
                .into_iter()
                .map(|project_id| Scope::Project { project_id }),
        );
        Ok(OurLines { written, scopes })
    }

    /// What was never verified was never written.
    fn may_have_written(&self, memory: &Memory) -> Result<bool> {
        if memory.verdict.is_from_a_teammate() {
            return Ok(false);
        }
        Ok(memory.verdict.verification.is_some()
            || memory.heads.next_number() > 2
                && self
                    .memory_document(memory.heads.id())?
                    .revisions()
                    .iter()
                    .any(|it| it.verification.is_some()))
    }
}

impl OurLines {
    pub fn include(&self, tx: &Transaction, readings: &[String], scope: &Scope) -> Result<bool> {
        if readings.iter().any(|words| self.written.contains(&line_key(words))) {
            return Ok(true);
        }
        // The block's own scope comes first, and settles it for a line that was offered before.
        for scope in [scope].into_iter().chain(self.scopes.iter().filter(|other| *other != scope)) {
            let mut is_theirs = false;
            for words in BTreeSet::from_iter(readings) {
                let content = Content::new(words, scope.clone(), MemoryType::WorkflowRule);
                let holders = tx.index().linked(Link::words(&content, tx.projects()))?;
                for holder in &holders {
                    if tx.may_have_written(holder)? {
                        return Ok(true);
                    }
                }
                if !tx.tombstones_of(&content)?.is_empty() {
                    return Ok(true);
                }
                is_theirs |= holders.iter().any(|holder| holder.verdict.is_from_a_teammate());
            }
            if is_theirs {
                break;
            }
        }
        Ok(false)
    }
}
